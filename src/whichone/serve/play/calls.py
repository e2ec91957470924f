"""The page's own calls. They are no part of the documented API, and may change with the page."""

import json
from functools import lru_cache
from typing import Any

from fastapi import APIRouter, Response

from whichone.dialogue.conversation import Conversation
from whichone.dialogue.describe import Describer
from whichone.dialogue.resolver import Resolver
from whichone.dialogue.state import State
from whichone.errors import InputError, show
from whichone.examples import SCENES, example
from whichone.generate.planner import Planner
from whichone.ground import WORDS
from whichone.scene import Scene
from whichone.serve.app import Json, json_response
from whichone.serve.messages import Body, Words
from whichone.serve.play import documents
from whichone.serve.play.pointing import pointing_at
from whichone.serve.play.reasons import LEAST_SHOWN, Reasons
from whichone.serve.play.suggestions import Suggestions
from whichone.serve.served import ServedScene
from whichone.serve.turns import turn_fields

MOST_THINGS = 2000  # or as many as the served scene has

_SCENES_KEPT = 4
_SERVED = "served"


class Document(Body):
    name: str
    text: str


class Staged(Body):
    scene: dict[str, Any]
    state: dict[str, Any] | None = None
    clicked: str | None = None  # the id of the thing that the speaker points at


class Turn(Staged, Words):
    pass


class PageCalls:
    """Its public methods are handlers, which run in threads and remember nothing of any speaker."""

    def __init__(self, served: ServedScene, resolver: Resolver, planner: Planner) -> None:
        self._served, self._resolver, self._planner = served, resolver, planner
        # The same text gives the same `Scene`, which the resolver then finds prepared.
        self._parsed = lru_cache(_SCENES_KEPT)(
            lambda text: Scene.from_dict(json.loads(text)).standard
        )

    def add_to(self, router: APIRouter) -> None:
        router.get("/api/page/scenes", include_in_schema=False)(self.scenes)
        for handler in (self.read, self.write, self.turn, self.suggest):
            router.post(f"/api/page/{handler.__name__}", include_in_schema=False)(handler)

    def scenes(self) -> Response:
        """What there is to pick from. The served scene is first, unless its file has a fault."""
        examples = {name: Scene.load(example(name)) for name in SCENES}
        listed = [
            {"key": name, "title": SCENES[name], "name": example(name).name}
            | {"text": example(name).read_text("utf-8")}
            | self._drawn(scene)
            for name, scene in examples.items()
        ]
        try:
            served = self._served.read_again()
        except InputError as error:
            return json_response({"scenes": listed, "fault": str(error)})
        name, drawn = self._served.name, self._drawn(served)
        own = {"key": _SERVED, "title": name, "name": name} | drawn
        first = next((each for each in listed if each["scene"] == drawn["scene"]), own)
        return json_response({"scenes": [first, *(each for each in listed if each is not first)]})

    def read(self, document: Document) -> Response:
        scene = documents.read(document.text, document.name, self._served.load)
        self._check_size(len(scene))
        return json_response(self._drawn(scene))

    def write(self, request: Staged) -> Response:
        return json_response({"text": documents.written(self._scene(request))})

    def turn(self, request: Turn) -> Response:
        scene, before = self._scene(request), State.from_dict(request.state or {})
        talk = Conversation(
            scene, phrasebook=self._planner, resolver=self._resolver, state=before, stable_ids=True
        )
        result = talk.hear(request.said())
        reasons = Reasons(result, before, self._resolver, scene)
        # Once a subject is closed, its old belief is no longer worth showing.
        is_open = result.decision != "none" or talk.is_asking
        likely = result.ranking(round(1 / LEAST_SHOWN)) if is_open else ()
        more = {
            "chances": [[id_, chance] for id_, chance in likely if chance >= LEAST_SHOWN],
            "reasons": reasons.sentences(),
            "graphs": reasons.graphs(),
        }
        return json_response(result.to_dict() | turn_fields(result, talk) | more)

    def suggest(self, request: Staged) -> Response:
        scene, clicked = self._scene(request), request.clicked
        state = State.from_dict(request.state or {})
        texts = Suggestions(self._resolver, scene, state, clicked).texts()
        unpointed = self._parsed(json.dumps(request.scene))
        description = clicked and Describer(self._resolver, unpointed).describe(clicked).text
        return json_response({"texts": texts, "description": description})

    def _scene(self, request: Staged) -> Scene:
        things = request.scene.get("objects")
        if not isinstance(things, list):
            raise InputError("scene: expected a list in 'objects'")
        self._check_size(len(things))
        scene = self._parsed(json.dumps(request.scene))
        if request.clicked is None:
            return scene
        if request.clicked not in scene:
            raise InputError(f"clicked: the scene has no object {show(request.clicked)}")
        return pointing_at(scene, scene[request.clicked])

    def _check_size(self, count: int) -> None:
        if count > (most := max(MOST_THINGS, len(self._served.scene))):
            raise InputError(
                f"the page opens up to {most:,} things; give a larger scene to `whichone serve`"
            )

    def _drawn(self, scene: Scene) -> Json:
        """In metres with z up. What is `fixed`, such as a wall, cannot be dragged."""
        context = self._resolver.context(scene)
        layout = context.layout

        def ids(mask: Any) -> list[str]:
            return [id_ for id_, is_one in zip(context.ids, mask, strict=False) if is_one]

        hollow = layout.enclosing | layout.of_kind(*WORDS["vessels"])
        return {
            "scene": scene.standard.to_dict(),
            "fixed": ids(layout.structural),
            "hollow": ids(hollow),
        }
