"""`whichone mcp`, driven over stdio by the SDK's own client."""

import asyncio
import json
import os
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

from whichone.cli.app import main

TRAVEL = Path(__file__).parents[2] / "examples" / "travel.yaml"


def write_mugs(path, *colours):
    mugs = [{"id": f"mug-{colour}", "label": "mug", "color": colour} for colour in colours]
    path.write_text(json.dumps({"objects": mugs}))


@pytest.fixture
def scene(tmp_path):
    write_mugs(tmp_path / "room.json", "red", "blue")
    return tmp_path / "room.json"


def run(script, *arguments):
    async def session():
        args = ["-m", "whichone", "mcp", *map(str, arguments)]
        env = {"PYTHONPATH": os.environ.get("PYTHONPATH", "")}  # the SDK would drop it
        server = StdioServerParameters(command=sys.executable, args=args, env=env)
        async with Client(server) as client:
            await script(client)

    asyncio.run(asyncio.wait_for(session(), 60))


async def call(client, tool, **arguments):
    """The result, or the text of an error."""
    result = await client.call_tool(tool, arguments)
    return result.content[0].text if result.is_error else result.structured_content


def test_tools(scene):
    async def script(client):
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        arguments = {name: list(tool.input_schema["properties"]) for name, tool in tools.items()}
        assert arguments == {
            "resolve": ["text", "after"],
            "interpret": ["text", "after"],
            "describe": ["ids"],
            "say": ["acts"],
        }
        assert "inform(price)" in tools["say"].description

        asked = await call(client, "resolve", text="the mug")
        assert (asked["decision"], asked["chosen"], asked["asking"]) == ("ask", [], True)
        assert (await call(client, "resolve", text="the piano"))["decision"] == "none"
        answered = await call(client, "resolve", text="the blue one", after=asked["turn"])
        assert answered["chosen"] == ["mug-blue"]
        other = await call(client, "resolve", text="no, the other one", after=answered["turn"])
        assert other["chosen"] == ["mug-red"]

        described = (await call(client, "describe"))["objects"]
        assert [each["text"] for each in described] == ["the red mug", "the blue mug"]
        assert "$49" in (await call(client, "say", acts=["inform(price=$49)"]))["result"]

        assert client.server_info.version == version("whichone")
        assert (await call(client, "describe", ids=None))["objects"] == described
        assert (await call(client, "resolve", text="red mug", after=None))["chosen"] == ["mug-red"]

        assert "no such turn" in await call(client, "resolve", text="yes", after="7")
        assert "mug-pink" in await call(client, "describe", ids=["mug-pink"])
        assert "nothing for" in await call(client, "say", acts=["sing"])

    run(script, scene, "--phrasebook", TRAVEL)


def test_interpret(kitchen):
    async def script(client):
        asked = await call(client, "interpret", text="put the blue mug next to the kettle")
        assert (asked["decision"], asked["steps"], asked["asking"]) == ("ask", [], True)
        assert "candidates" not in asked
        done = await call(client, "interpret", text="by the laptop", after=asked["turn"])
        (step,) = done["steps"]
        assert (step["theme"]["ids"], step["goal"]["ids"]) == (["mug04"], ["kettle01"])
        found = await call(client, "interpret", text="where is the apple")
        assert (found["force"], found["answer"]) == ("question", ["apple01"])
        assert (await call(client, "interpret", text="open the door"))["decision"] == "none"
        assert (await call(client, "resolve", text="open the door"))["chosen"] == ["door01"]

    run(script, kitchen, "--can", "take,put")


def test_follows_the_file(scene):
    async def script(client):
        assert (await call(client, "resolve", text="the green mug"))["chosen"] == []
        scene.write_text('{"objects": [')
        assert "not valid JSON" in await call(client, "resolve", text="the red mug")
        write_mugs(scene, "red", "green")
        assert (await call(client, "resolve", text="the green mug"))["chosen"] == ["mug-green"]

    run(script, scene)


def test_a_bad_scene_stops_the_command(tmp_path, capsys):
    assert main(["mcp", str(tmp_path / "missing.json")]) == 1
    assert "cannot be read" in capsys.readouterr().err


def test_a_missing_extra_says_how_to_install_it(scene, monkeypatch, capsys):
    monkeypatch.delitem(sys.modules, "whichone.serve.mcp_server", raising=False)
    monkeypatch.setitem(sys.modules, "mcp.server", None)
    assert main(["mcp", str(scene)]) == 1
    assert '-m pip install "mcp' in capsys.readouterr().err
