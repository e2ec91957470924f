"""Everything that a conversation remembers between turns, as one small value."""

from collections.abc import Collection
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from whichone.dialogue.live.tracks import Track
from whichone.dialogue.tasks import Task
from whichone.errors import InputError
from whichone.generate.acts import Act
from whichone.ground.matchers import EQUAL

VERSION = 1

QuestionKind = Literal["confirm", "offer", "choice", "open"]


class Question(msgspec.Struct, frozen=True, omit_defaults=True):
    kind: QuestionKind
    about: str  # what was asked, so that it is not asked again
    options: tuple[str, ...] = ()  # ids, in the order in which they were said
    # The relations and landmarks that it spoke of, so that "the laptop" can mean "by the laptop".
    landmarks: tuple[tuple[str, str], ...] = ()
    together: bool = False  # the options are one set, which "yes" takes whole
    acts: tuple[Act, ...] = ()  # what asks it
    row: tuple[str, ...] = ()  # the ids, from left to right, if it asks for a place among them
    has_sides: bool = False  # it spoke of the speaker's left or right

    @property
    def offered(self) -> tuple[str, ...]:
        """What "yes" takes: nothing, after "A, or B?"."""
        return self.options if self.together or len(self.options) == 1 else ()


class State(msgspec.Struct, frozen=True, omit_defaults=True):
    noun: str = ""  # what the talk is about
    said: tuple[str, ...] = ()  # the words of the last description, whose repetition tells nothing
    number: int = 0  # how many were asked for, if several
    belief: dict[str, float] = {}  # the chance that each thing is the one meant
    fitting: tuple[str, ...] = ()  # those of which everything said is true
    settled: tuple[str, ...] = ()  # targets that are clear, while another is asked about
    question: Question | None = None  # the one that awaits an answer
    asked: tuple[str, ...] = ()
    listed: tuple[str, ...] = ()  # the options last listed, which "the second" counts
    landmarks: tuple[tuple[str, str], ...] = ()  # the last question's, for a later correction
    acted: tuple[str, ...] = ()  # what "it" or "them" means
    there: tuple[str, ...] = ()  # the last goal: its relation, and then its ids or its area
    task: "Task[State] | None" = None  # the whole request; the other fields are of one of its roles
    tracks: tuple[Track, ...] = ()  # how to know those things again in another frame

    @property
    def equals(self) -> tuple[str, ...]:
        """The things that fit, and are about as likely as the best."""
        least = EQUAL * max(self.belief.values(), default=0)
        return tuple(id_ for id_ in self.fitting if self.belief.get(id_, -1) >= least)

    def without(self, ids: Collection[str]) -> "State":
        """The belief that is left when these things are turned down."""
        rest = 1 - sum(chance for id_, chance in self.belief.items() if id_ in ids)
        belief = {i: min(1.0, p / max(rest, p)) for i, p in self.belief.items() if i not in ids}
        return replace(self, belief=belief, fitting=tuple(i for i in self.fitting if i in belief))

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values."""
        return {"version": VERSION, **msgspec.json.decode(msgspec.json.encode(self))}

    @classmethod
    def from_dict(cls, data: object) -> "State":
        if isinstance(data, dict) and data.get("version", VERSION) != VERSION:
            raise InputError(f"conversation state: version {data['version']!r} is not {VERSION}")
        try:
            state = msgspec.convert(data, cls)
        except (msgspec.ValidationError, UnicodeEncodeError) as error:
            raise InputError(f"conversation state: {error}") from None
        if not all(0 < chance <= 1 for chance in state.belief.values()):
            raise InputError("conversation state: each `belief` must be above 0 and at most 1")
        return state
