"""The playground page and the JSON API."""

import asyncio
import json
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse

from whichone.serve import messages
from whichone.serve.app import page
from whichone.serve.service import Json, Service

MAX_BODY = 8 << 20  # holds 30 seconds of 48 kHz stereo WAV

_PROBLEMS: dict[int | str, dict[str, Any]] = {"4XX": {"model": messages.Problem}}
_AUDIO = {"audio/*": {"schema": {"type": "string", "format": "binary"}}}


def playground_router(service: Service) -> APIRouter:
    """The page at `/`, and the calls under `/api`. Plain `def` handlers run in threads."""
    router = APIRouter(tags=["playground"], responses=_PROBLEMS)
    # Recordings wait here, where they hold none of the threads that other calls need.
    recogniser = asyncio.Lock()

    @router.post("/api/resolve", response_model=messages.Resolved)
    async def resolve(request: messages.ResolveRequest) -> Response:
        """Which thing a description means."""
        if service.is_quick(request):
            return _json(service.resolve(request))
        return _json(await run_in_threadpool(service.resolve, request))

    @router.post("/api/turn", response_model=messages.Answered)
    def turn(request: messages.TurnRequest) -> Response:
        """The next turn of a conversation. Leave out `state` to start one."""
        return _json(service.turn(request))

    @router.post("/api/describe", response_model=messages.Described)
    def describe(request: messages.DescribeRequest) -> Response:
        """Words that single a thing out."""
        return _json(service.describe(request))

    @router.post("/api/say", response_model=messages.Worded)
    def say(request: messages.SayRequest) -> Response:
        """Dialogue acts as one turn, from the server's phrasebook."""
        return _json(service.say(request))

    @router.post(
        "/api/transcribe",
        response_model=messages.Transcribed,
        openapi_extra={"requestBody": {"required": True, "content": _AUDIO}},
    )
    async def transcribe(request: Request) -> Response:
        """The bytes of a WAV, FLAC, MP3 or Ogg file to an `nbest` for `resolve` or `turn`."""
        audio = await request.body()
        async with recogniser:
            return _json(await run_in_threadpool(service.transcribe, audio))

    @router.get("/api/scene", response_model=Json)
    def scene() -> Response:
        """The scene that the server was started with, in the file format."""
        return _json(service.scene.to_dict())

    @router.get("/", include_in_schema=False)
    def playground_page() -> FileResponse:
        return page("playground")

    return router


def _json(result: Json) -> Response:
    """FastAPI sends a ready response as it is, without checking it against the model again."""
    return Response(json.dumps(result, allow_nan=False), media_type="application/json")
