"""Whether an utterance asks for something to be done now, whichever things it is about."""

from collections.abc import Iterable, Sequence

from whichone.errors import InputError
from whichone.meaning.concepts import Span
from whichone.meaning.requests import Request
from whichone.meaning.utterances import Utterance
from whichone.read.lists import WORDS

_LEAST_SURENESS = 0.35  # under this, it does not even ask whether that was meant


def hindrance(said: Utterance, spare: Sequence[Span], is_timed: bool = False) -> str | None:
    """The reason not to, as a key of data/reasons.toml.

    `spare` are the words that whoever carries it out has no use for. A task that `is_timed`, such
    as setting a timer, may use a time.
    """
    if said.force == "refusal":
        return "withdrawn"
    if said.condition and (not is_timed or _overlap([said.condition], spare)):
        return "not_now"
    if said.force in ("remark", "question"):
        return "not_requested"
    needed = (*said.unread, *(step.settings for step in said.steps))
    return "unread_words" if _overlap(needed, spare) else None


def obstacle(request: Request, sureness: float, can: frozenset[str] | None) -> str | None:
    """The reason not even to look for a request's things, as a key of data/reasons.toml."""
    if sureness < _LEAST_SURENESS:
        return "not_requested"
    if request.condition:
        return "not_now" if request.force != "question" else "unanswerable"
    is_beyond = can is not None and any(ways[0].action not in can for ways in request.steps)
    return "unable" if is_beyond and request.force == "request" else None


def abilities(can: Iterable[str] | None, known: Sequence[str]) -> frozenset[str] | None:
    """What a machine can do, checked against the `known` actions."""
    if can is None:
        return None
    able = frozenset([can] if isinstance(can, str) else can)
    check_actions(able, known, "can")
    return able | {"identify"}


def check_actions(actions: Iterable[str], known: Sequence[str], place: str) -> None:
    if unknown := sorted(map(str, set(actions).difference(known))):
        raise InputError(f"{place}: {unknown[0]!r} is no action; they are {', '.join(known)}")


def names_a_task(said: Utterance) -> bool:
    """False of "the red one" and "I want the red one", which may only say which thing is meant."""
    return any(step.verb and WORDS.selecting.isdisjoint(step.verb.split()) for step in said.steps)


def _overlap(some: Sequence[Span], others: Sequence[Span]) -> bool:
    return any(a[0] < b[1] and b[0] < a[1] for a in some for b in others)
