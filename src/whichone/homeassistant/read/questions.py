"""Finds a question about the home in a turn, and reads what it asks."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby, pairwise

from whichone.homeassistant.read.cues import Mark, as_word, marked, table, value_of
from whichone.homeassistant.read.mentions import mention_of
from whichone.homeassistant.read.orders import Mention, Query
from whichone.words.text import Word

_PERSONS = ("i", "we", "you")
_ALSO_VERBS = ("do", "have", "give me")
_ORDERING = "turn turning switch switching put putting shut dim make".split()
_ABOUT_THE_PAST = ("did", "has", "have", "was")


def question_in(words: list[Word]) -> tuple[int, int]:
    """Where the first question starts and ends; (0, 0) if there is none."""
    said = [word.text for word in words]
    if _openers().isdisjoint(said):
        return 0, 0
    at, is_start, is_first = 0, True, True
    for mark in _marks(words, "orders"):
        if mark.has("pause", "and"):
            is_start = True
        elif is_start and not mark.has("filler", "fix", "near"):
            end = next((i for i in range(at, len(said)) if said[i] in ",."), len(said))
            if _is_question(words[at:end]):
                return (0 if is_first else at), end
            is_start = is_first = False
        at += len(mark.words)
    return 0, 0


@cache
def _openers() -> frozenset[str]:
    cues = table("questions").roles
    return frozenset(cue[0] for cue, roles in cues.items() if "ask" in roles or "any" in roles)


def _marks(words: list[Word], name: str) -> list[Mark]:
    return marked(words, table(name), frozenset(), lambda _: False)


def _is_question(words: list[Word]) -> bool:
    first, *rest = _marks(words, "questions")
    if first.text in _ALSO_VERBS:
        return bool(rest) and (rest[0].text in _PERSONS or rest[0].has("scale"))
    if not (first.has("ask") or first.text == "any"):
        return False
    return first.text in _ABOUT_THE_PAST or not _has_order(_marks(words[1:], "orders"))


def _has_order(marks: list[Mark]) -> bool:
    """True of "is it possible to switch on the fan", and not of "is the switch on"."""
    return any(
        mark.text in _ORDERING and (before.has("to", "filler") or before.text in _PERSONS)
        for before, mark in pairwise(marks)
    )


def queries_of(marks: list[Mark]) -> list[Query]:
    """One for each part of "is the lamp on and is the door locked"."""
    parts = [list(run) for is_joint, run in groupby(marks, lambda m: m.has("and")) if not is_joint]
    queries = list(map(_query, parts))
    return [
        query._replace(
            form=query.form if any(mark.has("ask") for mark in part) else queries[0].form,
            state=query.state or queries[-1].state * (not query.scale),
            scale=query.scale or queries[0].scale * (not query.state),
        )
        for query, part in zip(queries, parts, strict=True)
    ]


def _query(whole: Sequence[Mark]) -> Query:
    end = next((at for at, mark in enumerate(whole) if mark.has("except")), len(whole))
    marks, forms = whole[:end], [mark.roles["ask"] for mark in whole if "ask" in mark.roles]
    form = next((form for form in forms if form != "whether"), "whether")
    if form == "whether" and any(mark.has("any") for mark in marks):
        form = "any"
    scale = value_of("scale", marks)
    states = [mark.roles["state"] for mark in whole if "state" in mark.roles]
    if scale or len(set(states)) > 1:  # "is the window on the landing open"
        states = [state for state in states if state != "on"]
    if any(mark.has("unit") for mark in marks):
        states = []  # "is it half open" gets the level, and no yes or no
    return Query(
        form,
        _mention(marks),
        states[0] if states else "",
        scale,
        any(mark.has("aim") for mark in marks),
        (_mention(whole[end:]),) * bool(whole[end:]),
        any(mark.has("not") for mark in marks) and form != "whether",
    )


def _mention(marks: Sequence[Mark]) -> Mention:
    naming = [as_word(m.words[0]) if m.roles.keys() == {"number"} else m for m in marks]
    return mention_of([mark for mark in naming if not mark.has("state", "there")])
