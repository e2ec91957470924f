"""Everything that a conversation remembers between turns, as one small value."""

from typing import Any, Literal

import msgspec

from whichone.errors import InputError

VERSION = 1


class Question(msgspec.Struct, frozen=True, omit_defaults=True):
    kind: Literal["confirm", "offer", "choice", "open"]
    about: str  # what was asked, so that it is not asked again
    options: tuple[str, ...] = ()  # ids, in the order in which they were said
    # The relations and landmarks that it spoke of, so that "the laptop" can mean "by the laptop".
    landmarks: tuple[tuple[str, str], ...] = ()


class State(msgspec.Struct, frozen=True, omit_defaults=True):
    noun: str = ""  # what the talk is about
    belief: dict[str, float] = {}  # the chance that each thing is the one meant
    fitting: tuple[str, ...] = ()  # those of which everything said is true
    settled: tuple[str, ...] = ()  # targets that are clear, while another is asked about
    question: Question | None = None  # the one that awaits an answer
    asked: tuple[str, ...] = ()
    acted: tuple[str, ...] = ()  # what "it" or "them" means

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values."""
        return {"version": VERSION, **msgspec.json.decode(msgspec.json.encode(self))}

    @classmethod
    def from_dict(cls, data: object) -> "State":
        if isinstance(data, dict) and data.get("version", VERSION) != VERSION:
            raise InputError(f"conversation state: version {data['version']!r} is not {VERSION}")
        try:
            state = msgspec.convert(data, cls)
        except msgspec.ValidationError as error:
            raise InputError(f"conversation state: {error}") from None
        if not all(0 < chance <= 1 for chance in state.belief.values()):
            raise InputError("conversation state: each `belief` must be above 0 and at most 1")
        return state
