"""The MCP tools: resolve, interpret, describe and say."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.metadata import version
from typing import Annotated, Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import BaseModel, Field

from whichone.dialogue.conversation import Conversation
from whichone.dialogue.describe import Describer
from whichone.dialogue.resolver import Resolver
from whichone.dialogue.state import State
from whichone.errors import InputError, WhichoneError
from whichone.generate.planner import Planner
from whichone.meaning.utterances import Force
from whichone.policy.decide import Decision
from whichone.scene import Scene
from whichone.serve.messages import AnswerIds, Described, Steps

MAX_TURNS = 1000
MAX_DESCRIBED = 100

_INSTRUCTIONS = (
    "Finds which real objects the user means, and what they want done. Never guess an id: call "
    "resolve or interpret with the user's own words, and act only on `chosen` or `steps`."
)
_RESOLVE = (
    "Find the object that the user means. If `decision` is `act`, use the ids in `chosen`. "
    "Otherwise do not act: tell the user `reply`. To pass on their answer, a correction, or words "
    "such as 'it' and 'the other one', call again with `after` set to this result's `turn`."
)
_INTERPRET = (
    "Work out what the user wants done, and to which objects. If `decision` is `act`, carry out "
    "`steps` in order. Otherwise do not act: tell the user `reply`, which may answer a question "
    "about the room. To go on, call again with `after` set to this result's `turn`."
)
_DESCRIBE = "Get a short phrase that tells the user which object an id is."
_SAY = (
    "Word dialogue acts as one fluent turn that keeps every value. Write an act as type, "
    "type(slot), type(slot=value) or type(slot=value|value). The acts and their sentences are:"
)


# Some clients must send every argument, and send null for one that they leave out.
_After = Annotated[str | None, Field(description="The `turn` that these words follow")]
_Ids = Annotated[tuple[str, ...] | None, Field(description="Leave out for every object")]


class _Turn(BaseModel):
    """Has no ranked candidates: a model that is shown them acts on the first."""

    decision: Decision
    reply: str = Field(description="What to say to the user")
    asking: bool = Field(description="Whether the reply is a question")
    turn: str = Field(description="Pass as `after` to go on from here")


class Resolved(_Turn):
    chosen: list[str] = Field(description="The ids to act on; empty unless the decision is act")


class Interpreted(_Turn):
    force: Force
    steps: Steps
    answer: AnswerIds


class Descriptions(BaseModel):
    objects: list[Described]
    omitted: int = Field(description="How many more there are")


class _Tools:
    """The methods are coroutines so that the SDK runs them one at a time, not in threads."""

    def __init__(self, scene: Callable[[], Scene], resolver: Resolver, planner: Planner) -> None:
        self._scene, self._resolver, self._planner = scene, resolver, planner
        self._turns: dict[str, State] = {}

    async def resolve(
        self,
        text: Annotated[str, Field(description="The user's own words, such as 'the blue mug'")],
        after: _After = None,
    ) -> Resolved:
        return Resolved.model_validate(self._hear(text, after, only_things=True))

    async def interpret(
        self,
        text: Annotated[str, Field(description="The user's own words, such as 'open the door'")],
        after: _After = None,
    ) -> Interpreted:
        return Interpreted.model_validate(self._hear(text, after, only_things=False))

    async def describe(self, ids: _Ids = None) -> Descriptions:
        with _reported():
            describer = Describer(self._resolver, self._scene())
            wanted = ids or describer.furnishings()
            found = [(id_, describer.describe(id_)) for id_ in wanted[:MAX_DESCRIBED]]
        objects = [Described(id=id_, text=said.text, unique=said.unique) for id_, said in found]
        return Descriptions(objects=objects, omitted=len(wanted) - len(objects))

    async def say(self, acts: list[str]) -> str:
        with _reported():
            return self._planner.say(acts)

    def _hear(self, text: str, after: str | None, *, only_things: bool) -> dict[str, Any]:
        with _reported():
            if after and after not in self._turns:
                raise InputError("after: no such turn is remembered; leave it out to start again")
            state = self._turns[after] if after else None
            talk = Conversation(
                self._scene(), resolver=self._resolver, state=state, only_things=only_things
            )
            result = talk.hear(text)
            turn = self._remember(talk.state)
            return result.to_dict() | {
                "reply": result.reply,
                "asking": talk.is_asking,
                "turn": turn,
            }

    def _remember(self, state: State) -> str:
        # Random, so that a turn from before a restart cannot answer some other question.
        turn = secrets.token_hex(4)
        self._turns[turn] = state
        if len(self._turns) > MAX_TURNS:
            del self._turns[next(iter(self._turns))]
        return turn


@contextmanager
def _reported() -> Iterator[None]:
    """The SDK shows the model the message of a ToolError only."""
    try:
        yield
    except WhichoneError as error:
        raise ToolError(str(error)) from None


def create_server(scene: Callable[[], Scene], resolver: Resolver, planner: Planner) -> MCPServer:
    """A server about what `scene` gives at each call. `planner` words the acts of `say`."""
    server = MCPServer(
        "whichone", version=version("whichone"), instructions=_INSTRUCTIONS, log_level="WARNING"
    )
    tools = _Tools(scene, resolver, planner)
    hints = ToolAnnotations(read_only_hint=True, open_world_hint=False)
    acts = "".join(f"\n{entry.key}: {entry.texts[0]}" for entry in planner.phrasebook)
    server.add_tool(tools.resolve, description=_RESOLVE, annotations=hints)
    server.add_tool(tools.interpret, description=_INTERPRET, annotations=hints)
    server.add_tool(tools.describe, description=_DESCRIBE, annotations=hints)
    server.add_tool(tools.say, description=_SAY + acts, annotations=hints)
    return server
