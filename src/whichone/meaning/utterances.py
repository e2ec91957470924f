"""A whole turn: what the speaker is doing by it, and the steps that they speak of."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, Protocol, get_args

from whichone.meaning.concepts import (
    UNSAID,
    Concept,
    ConceptGraph,
    Reference,
    Span,
    Viewpoint,
)
from whichone.value import Value

# A refusal forbids, rules out or calls off. A remark asks for nothing and describes nothing.
Force = Literal["request", "description", "question", "remark", "refusal"]
# What a turn, or its opening, says to the turn before. "Also" is "yes, and...", and
# "instead" is "actually...".
Response = Literal["", "yes", "also", "no", "instead", "repeat", "unsure", "thanks"]
CORRECTING: tuple[Response, ...] = ("no", "instead")
Action = Literal[
    "go", "take", "put", "bring", "find", "open", "close", "turn_on", "turn_off", "set", "clean",
    "heat", "cool", "cut", "identify", "other",
]  # fmt: skip
ACTIONS: tuple[str, ...] = get_args(Action)
# What a question asks. "Ask" is anything else about a thing.
Query = Literal["where", "count", "exists", "contents", "which", "colour", "whether", "ask"]


class Device(NamedTuple):
    """The kind of thing that a command implies, such as a player for "pause"."""

    kinds: tuple[str, ...]  # nouns, likeliest first
    ground: frozenset[str]  # what it works on: the lawn
    roams: bool  # whether it works in areas other than its own
    is_hint: bool  # it only chooses among things that were named: "open"


class Step(Value, frozen=True):
    """One thing to do, and what it is done to. A bare description is one step, with no verb."""

    themes: tuple[Concept, ...] = ()  # what it is done to
    verb: str = ""  # as said
    action: str = "identify"  # an `Action`, a `Query`, or a user's own
    device: Device | None = None
    span: Span = UNSAID  # of the verb
    settings: Span = UNSAID  # of a level, an amount or a direction


class Utterance(Value, frozen=True):
    force: Force
    steps: tuple[Step, ...] = ()
    viewpoint: Viewpoint = Viewpoint()
    response: Response = ""
    condition: Span | None = None  # a time or condition, before which nothing is to be done
    unread: tuple[Span, ...] = ()  # words with a meaning of their own that nothing here holds
    is_too_complex: bool = False  # it passes a limit, such as of nesting, so it has no steps

    @property
    def graph(self) -> ConceptGraph:
        """Every step's themes."""
        themes = [theme for step in self.steps for theme in step.themes]
        return ConceptGraph(tuple(themes), self.viewpoint)

    def refers_to(self, reference: Reference) -> bool:
        """Whether some theme leans on earlier talk in this way."""
        return any(theme.reference == reference for theme in self.graph.targets)


class Outline(NamedTuple):
    """A line of a tree, for drawing."""

    text: str
    children: Sequence["Outline"] = ()
    figure: str = ""


class Derivation(Protocol):
    """How a reader came by an utterance."""

    @property
    def cost(self) -> float:
        """A negative log probability, up to a constant."""

    def cues(self) -> list[str]:
        """The choices made, for each of which a model may have a weight."""

    def words(self) -> list[str]:
        """All that were read, in order."""

    def outline(self) -> list[Outline]: ...


class Parse(Value, frozen=True):
    """One way to read a text."""

    utterance: Utterance
    probability: float  # Pr(P|T)
    derivation: Derivation

    def with_themes(self, edit: Callable[[Concept], tuple[Concept, ...]]) -> "Parse":
        """The same, with what `edit` gives in place of each theme."""
        steps = [
            step.replace(themes=tuple([new for old in step.themes for new in edit(old)]))
            for step in self.utterance.steps
        ]
        return self.replace(utterance=self.utterance.replace(steps=tuple(steps)))
