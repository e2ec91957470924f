"""Starts a real Home Assistant core on loopback, and talks to whichone through it.

Run it with Home Assistant's Python, and give it the whichone command:

    PYTHON tests/homeassistant/real_core.py .venv/bin/whichone
"""

import asyncio
import os
import re
import socket
import sys
import tempfile
from datetime import timedelta
from unittest.mock import patch

from homeassistant import auth, bootstrap, config_entries, core, loader
from homeassistant.components import conversation
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.helpers import area_registry, entity_registry
from homeassistant.setup import async_setup_component

SWITCHES = {"kitchen": "Heater", "study": "Heater", "odd": "Kettle {{ 7 * 7 }}", "hidden": "Boiler"}


async def start_core(folder, port):
    hass = core.HomeAssistant(folder)
    hass.config.skip_pip = True
    loader.async_setup(hass)
    hass.config_entries = config_entries.ConfigEntries(hass, {})
    await bootstrap.async_load_base_functionality(hass)
    hass.auth = await auth.auth_manager_from_config(hass, [], [])
    config = {
        "http": {"server_host": ["127.0.0.1"], "server_port": port},
        "input_boolean": {key: {"name": name} for key, name in SWITCHES.items()},
    }
    for name in ("homeassistant", "http", "websocket_api", "config", "input_boolean", "wyoming"):
        assert await async_setup_component(hass, name, config), name
    await hass.async_start()
    assert hass.http.server_host == ["127.0.0.1"]
    for key in ("kitchen", "study"):
        area = area_registry.async_get(hass).async_create(key.title())
        entity_registry.async_get(hass).async_update_entity(f"input_boolean.{key}", area_id=area.id)
    for key in SWITCHES:
        async_expose_entity(hass, "conversation", f"input_boolean.{key}", key != "hidden")
    return hass


async def new_token(hass):
    user = await hass.auth.async_create_user("Test", group_ids=["system-admin"])
    refresh = await hass.auth.async_create_refresh_token(
        user,
        client_name="whichone",
        token_type="long_lived_access_token",
        access_token_expiration=timedelta(hours=1),
    )
    return hass.auth.async_create_access_token(refresh)


async def converse(hass, port):
    flow = await hass.config_entries.flow.async_init("wyoming", context={"source": "user"})
    address = {"host": "127.0.0.1", "port": port}
    await hass.config_entries.flow.async_configure(flow["flow_id"], address)
    await hass.async_block_till_done()

    async def say(text, after=None):
        id_ = after and after.conversation_id
        result = await conversation.async_converse(
            hass, text, id_, core.Context(), "en", "conversation.whichone"
        )
        print(f"> {text}\n  {speech(result)}")
        return result

    def switched_on():
        return {key for key in SWITCHES if hass.states.is_state(f"input_boolean.{key}", "on")}

    question = await say("turn on the heater")
    assert question.continue_conversation
    assert not switched_on()
    answer = await say("the one in the kitchen", question)
    assert switched_on() == {"kitchen"}
    await say("turn it off", answer)
    assert not switched_on()

    assert re.search(r"\d:\d\d", speech(await say("what time is it")))
    assert "49" not in speech(await say("turn on the kettle"))
    assert "\n" not in speech(await say("turn on both heaters"))  # one acknowledgement
    assert switched_on() >= {"kitchen", "study"}
    await say("turn on the boiler")
    assert "hidden" not in switched_on()
    async_expose_entity(hass, "conversation", "input_boolean.hidden", True)
    await asyncio.sleep(2)
    assert speech(await say("turn on the boiler")) == "Turned on the switch"
    assert "hidden" in switched_on()


def speech(result):
    return result.response.speech["plain"]["speech"]


async def main(whichone):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        hass = await start_core(folder, port)
        command = [whichone, "homeassistant", f"http://127.0.0.1:{port}", "--port", "0"]
        environment = {**os.environ, "HASS_TOKEN": await new_token(hass)}
        agent = await asyncio.create_subprocess_exec(
            *command, env=environment, stdout=asyncio.subprocess.PIPE
        )
        try:
            async with asyncio.timeout(60):
                announced = await agent.stdout.readline()
                await converse(hass, int(re.search(rb"port (\d+)", announced)[1]))
        finally:
            if agent.returncode is None:
                agent.terminate()
            await agent.wait()
            await hass.async_stop()
    print("passed")


if __name__ == "__main__":
    # The core would look for its own address by way of a public one.
    with patch("homeassistant.components.network.util.async_get_source_ip", lambda _: "127.0.0.1"):
        asyncio.run(main(sys.argv[1]))
