"""A whole request: what is to be done, and the ways to read the words that fill each role."""

from collections.abc import Mapping, Sequence
from typing import Literal

from whichone.meaning.concepts import UNSAID, Span
from whichone.meaning.utterances import Force, Parse, Response
from whichone.value import Value

# A source is part of its theme's description. A claim is what a question asks to be true of it.
Role = Literal["theme", "goal", "tool", "claim"]
AmendmentKind = Literal[
    "left_of", "right_of", "front_of", "behind", "opposite", "amount", "likewise"
]


class StepReading(Value, frozen=True):
    """One way to divide the words of a step among its roles."""

    action: str  # an `Action`, a `Query`, or a user's own
    verb: str = ""  # as said
    roles: Mapping[Role, Sequence[Parse]] = {}  # best first; the themes of each fill the role
    relation: str = ""  # the matcher that is to hold of the theme and the goal
    source: Span | None = None
    value: str = ""  # a setting, amount or direction, as said
    prior: float = 1.0  # against the likeliest way, from the words alone
    side: str = ""  # the half of the goal, in "on the left side of the table"
    place: Span = UNSAID  # the words of the goal
    distance: str = ""  # from the goal's landmark, as said


class Amendment(Value, frozen=True):
    """What a short turn would change in the request before it."""

    kind: AmendmentKind
    view: str = ""  # whose side: "speaker" or "listener", if that was said
    amount: str = ""  # as said


class Request(Value, frozen=True):
    force: Force
    parses: Sequence[Parse]  # as `resolve` reads it: the themes of every step
    steps: Sequence[Sequence[StepReading]] = ()  # for each step, its likeliest ways
    sureness: float = 1.0  # of the force and the actions
    response: Response = ""
    condition: Span | None = None
    amendment: Amendment | None = None
