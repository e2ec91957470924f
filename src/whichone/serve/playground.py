"""The playground page and the JSON API."""

import asyncio

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from whichone.dialogue.conversation import Conversation
from whichone.dialogue.describe import Describer
from whichone.dialogue.replies import default_planner
from whichone.dialogue.resolver import Resolver
from whichone.dialogue.state import State
from whichone.errors import InputError, show
from whichone.generate.planner import Planner
from whichone.scene import Scene
from whichone.serve import messages
from whichone.serve.app import Json, json_response, page
from whichone.serve.limits import counting_route
from whichone.serve.play.calls import PageCalls
from whichone.serve.results import result_of
from whichone.serve.served import ServedScene
from whichone.serve.turns import turn_fields
from whichone.serve.uploads import as_file

MAX_BODY = 8 << 20  # holds 30 seconds of 48 kHz stereo WAV

# Up to these sizes a description takes a few milliseconds at most.
_FEW_THINGS = 500
_FEW_CHARACTERS = 300
_AUDIO = {"audio/*": {"schema": {"type": "string", "format": "binary"}}}


class Service:
    """Answers requests about one scene, and remembers nothing of any speaker.

    Its public methods are the API's handlers. Those that are no coroutines run in threads.
    """

    def __init__(
        self,
        scene: Scene | ServedScene,
        resolver: Resolver | None = None,
        planner: Planner | None = None,
    ) -> None:
        self.served = scene if isinstance(scene, ServedScene) else ServedScene(scene)
        self._resolver = resolver or Resolver()
        self._planner = planner or default_planner()
        self.page = PageCalls(self.served, self._resolver, self._planner)
        # Recordings wait here, where they hold none of the threads that other calls need.
        self._recogniser = asyncio.Lock()
        self._resolver.resolve("the thing", self.served.scene)  # so the first caller does not wait

    async def resolve(self, request: messages.ResolveRequest) -> Response:
        """Which thing a description means."""
        is_plain = request.is_unchanged and not (request.full or request.explain)
        is_short = request.text is not None and len(request.text) <= _FEW_CHARACTERS
        if is_plain and is_short and len(self.served.scene) <= _FEW_THINGS:
            return self._resolve(request)  # too brief to hold up other callers
        return await run_in_threadpool(self._resolve, request)

    def _resolve(self, request: messages.ResolveRequest) -> Response:
        resolution = self._resolver.resolve(request.said(), self.served.rooms.after(request))
        return json_response(result_of(resolution, full=request.full, explain=request.explain))

    def interpret(self, request: messages.ResolveRequest) -> Response:
        """What a request asks to be done."""
        result = self._resolver.interpret(request.said(), self.served.rooms.after(request))
        return json_response(result_of(result, full=request.full, explain=request.explain))

    def turn(self, request: messages.TurnRequest) -> Response:
        """The next turn of a conversation. Leave out `state` to start one."""
        talk = Conversation(
            self.served.rooms.after(request),
            phrasebook=self._planner,
            resolver=self._resolver,
            state=State.from_dict(request.state or {}),
            only_things=request.only_things,
            stable_ids=True if request.moved else None,  # things are moved by their ids
        )
        resolution = talk.hear(request.said())
        result = result_of(resolution, full=request.full, explain=request.explain)
        return json_response(result | turn_fields(resolution, talk))

    def describe(self, request: messages.DescribeRequest) -> Response:
        """Words that single a thing out."""
        if request.id not in self.served.scene:
            raise InputError(f"id: the scene has no object {show(request.id)}")
        description = Describer(self._resolver, self.served.rooms.after(request)).describe(
            request.id
        )
        return json_response(
            {"id": request.id, "text": description.text, "unique": description.unique}
        )

    def say(self, request: messages.SayRequest) -> Response:
        """Dialogue acts as one turn, from the server's phrasebook."""
        return json_response({"text": self._planner.say(request.acts)})

    async def transcribe(self, request: Request) -> Response:
        """The bytes of a recording, such as WAV, m4a or webm, to an `nbest` for the other calls."""
        audio = await request.body()
        async with self._recogniser:
            return await run_in_threadpool(self._transcribe, audio)

    def _transcribe(self, audio: bytes) -> Response:
        with as_file(audio, "audio") as path:
            transcripts = self._resolver.transcribe(path, self.served.scene)
        return json_response({"nbest": [transcript._asdict() for transcript in transcripts]})

    def scene(self, standard: bool = False) -> Response:
        """The served scene, read again if its file has changed. `standard` is metres, z up."""
        scene = self.served.read_again()
        return json_response((scene.standard if standard else scene).to_dict())


def playground_router(service: Service) -> APIRouter:
    """The page at `/`, and the calls under `/api`."""
    router = APIRouter(
        tags=["playground"],
        responses={"4XX": {"model": messages.Problem}},
        route_class=counting_route(lambda: len(service.served.scene)),
    )
    router.post("/api/resolve", response_model=messages.Resolved)(service.resolve)
    router.post("/api/interpret", response_model=messages.Interpreted)(service.interpret)
    router.post("/api/turn", response_model=messages.Answered)(service.turn)
    router.post("/api/describe", response_model=messages.Described)(service.describe)
    router.post("/api/say", response_model=messages.Worded)(service.say)
    audio = {"requestBody": {"required": True, "content": _AUDIO}}
    router.post("/api/transcribe", response_model=messages.Transcribed, openapi_extra=audio)(
        service.transcribe
    )
    router.get("/api/scene", response_model=Json)(service.scene)
    service.page.add_to(router)
    router.get("/", include_in_schema=False)(lambda: page("playground"))
    return router
