"""The websocket to Home Assistant: signs in, follows changes, and reconnects."""

import asyncio
import json
import logging
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Any, NoReturn
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from whichone.errors import InputError, WhichoneError
from whichone.homeassistant.home import Home, Status, has_new_outline
from whichone.homeassistant.wyoming.registries import read_home

POLL_SECONDS = 60.0  # no event tells of exposing an entity that is outside the registry
SETTLE_SECONDS = 0.2  # changes come in bursts
RETRY_SECONDS = (0.5, 30.0)  # the first wait and the longest
_ANSWER_SECONDS, _CATCH_UP_SECONDS = 30, 1
_LARGEST_MESSAGE = 128 * 2**20  # all the states of a large home come as one
_REGISTRIES = [f"{kind}_registry_updated" for kind in ("entity", "device", "area", "floor")]
_EVENTS = (*_REGISTRIES, "homeassistant_started", "state_changed", "call_service")
_LOST = (OSError, WebSocketException, json.JSONDecodeError)

_log = logging.getLogger(__name__)
# At DEBUG, websockets logs each frame, and the first frame holds the token.
_frames_log = logging.getLogger(f"{__name__}.frames")
_frames_log.setLevel(logging.WARNING)

_Record = dict[str, Any]


def websocket_url(url: str) -> str:
    """Of the address that a browser would use."""
    with suppress(ValueError):
        parts = urlsplit(url)
        scheme = {"http": "ws", "https": "wss"}.get(parts.scheme)
        if scheme and parts.hostname and parts.port != 0 and "@" not in parts.netloc:
            return f"{scheme}://{parts.netloc}{parts.path.rstrip('/')}/api/websocket"
    raise InputError("Home Assistant's address must look like http://homeassistant.local:8123")


class Link:
    """`on_operated` hears of each entity that is operated, other than by an automation."""

    def __init__(self, url: str, token: str) -> None:
        self._url, self._token = url, token
        self.states: dict[str, Status] = {}
        self.on_operated: Callable[[str], None] = lambda _: None
        self._socket: ClientConnection | None = None
        self._ids, self._is_stale = count(1), asyncio.Event()
        self._answers: dict[int, asyncio.Future[_Record]] = {}

    async def follow(self, on_change: Callable[[Home], None]) -> NoReturn:
        """Reports the home, and again whenever it differs. Only a refused token ends this."""
        home, wait = None, RETRY_SECONDS[0]
        while True:
            try:
                async with connect(
                    self._url, max_size=_LARGEST_MESSAGE, logger=_frames_log, proxy=None
                ) as socket:
                    await self._sign_in(socket)
                    listening = asyncio.create_task(self._listen(socket))
                    try:
                        await self._subscribe()
                        while True:
                            if (latest := await read_home(self.call, self.states)) != home:
                                on_change(home := latest)
                            wait = RETRY_SECONDS[0]
                            await self._changed()
                    finally:
                        listening.cancel()
            except _LOST as error:
                cause = str(error) or type(error).__name__
                _log.warning("no connection to Home Assistant (%s); retrying in %g s", cause, wait)
            await asyncio.sleep(wait)
            wait = min(2 * wait, RETRY_SECONDS[1])

    async def caught_up(self) -> None:
        """Returns once every change so far has arrived, or if Home Assistant cannot be reached."""
        with suppress(*_LOST):
            async with asyncio.timeout(_CATCH_UP_SECONDS):
                await self.call("ping")

    async def call(self, command: str, **fields: object) -> Any:
        if self._socket is None:
            raise ConnectionError("the connection was closed")
        id_ = next(self._ids)
        self._answers[id_] = asyncio.get_running_loop().create_future()
        try:
            await self._socket.send(json.dumps({"id": id_, "type": command, **fields}))
            message = await asyncio.wait_for(self._answers[id_], _ANSWER_SECONDS)
        finally:
            del self._answers[id_]
        if message.get("success") or message.get("type") == "pong":
            return message.get("result")
        code = message.get("error", {}).get("code", "the connection was closed")
        if code == "unauthorized":
            raise WhichoneError("the token must be an administrator's, to list what is exposed")
        # While Home Assistant starts, it does not know every command yet.
        raise ConnectionError(f"{command}: {code}")

    async def _sign_in(self, socket: ClientConnection) -> None:
        async with asyncio.timeout(_ANSWER_SECONDS):
            _parsed(await socket.recv())  # auth_required
            await socket.send(json.dumps({"type": "auth", "access_token": self._token}))
            if _parsed(await socket.recv()).get("type") != "auth_ok":
                raise WhichoneError("Home Assistant refused the token")
        self._socket = socket

    async def _subscribe(self) -> None:
        for event in _EVENTS:
            await self.call("subscribe_events", event_type=event)
        self.states.clear()
        for each in await self.call("get_states"):
            self.states.setdefault(each["entity_id"], _status(each))  # an event may be newer

    async def _changed(self) -> None:
        """Returns when the home may have changed."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._is_stale.wait(), POLL_SECONDS)
        await asyncio.sleep(SETTLE_SECONDS)
        self._is_stale.clear()

    async def _listen(self, socket: ClientConnection) -> None:
        try:
            with suppress(*_LOST):
                async for raw in socket:
                    if (message := _parsed(raw)).get("type") == "event":
                        self._note(message["event"])
                    elif answer := self._answers.get(message.get("id", 0)):
                        _settle(answer, message)
        finally:
            self._socket = None
            self._is_stale.set()
            for answer in self._answers.values():
                _settle(answer, {})

    def _note(self, event: _Record) -> None:
        kind, data = event.get("event_type"), event.get("data", {})
        if kind == "call_service":
            ids = data.get("service_data", {}).get("entity_id", ())
            if not event["context"].get("parent_id"):  # an automation's call has one
                for id_ in [ids] if isinstance(ids, str) else ids:
                    self.on_operated(id_)
            return
        if kind == "state_changed":
            old = self.states.pop(data["entity_id"], None)
            if data["new_state"]:
                new = self.states[data["entity_id"]] = _status(data["new_state"])
                if old and not has_new_outline(old.attributes, new.attributes):
                    return
        self._is_stale.set()


def _settle(answer: asyncio.Future[_Record], message: _Record) -> None:
    if not answer.done():
        answer.set_result(message)


def _status(state: _Record) -> Status:
    return Status(state["state"], state["attributes"])


def _parsed(raw: str | bytes) -> _Record:
    message = json.loads(raw)
    if not isinstance(message, dict):
        raise ConnectionError("this is not Home Assistant's websocket API")
    return message
