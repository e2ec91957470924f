"""Pools two clauses' prepositional phrases."""

from collections.abc import Sequence

from whichone.generate.english import LISTS
from whichone.generate.trees import DeepTree

Adjuncts = Sequence[DeepTree]

TEMPORAL = ("time", "date", "month")
_OF_TIME = LISTS["periods"] | {"before", "after", "during"}


def kind_of(adjunct: DeepTree) -> str:
    """What the phrase's value is: "time", "date", "month", "place", "count" or ""."""
    phrase = adjunct.children[0] if adjunct.children else adjunct
    return phrase.kind or next((child.kind for child in phrase.children if child.kind), "")


def is_time(phrase: DeepTree) -> bool:
    """Whether it says when, by its slot's name or by its words."""
    if phrase.role != "adjunct":
        return False
    is_named = any(node.lexeme in _OF_TIME or node.trait == "time" for node in phrase.walk())
    is_hour = phrase.lexeme == "at" and any(each.trait == "amount" for each in phrase.children)
    return is_named or is_hour or kind_of(phrase) in TEMPORAL


def is_place(phrase: DeepTree) -> bool:
    return phrase.lexeme in LISTS["places"] and bool(phrase.children) and not is_time(phrase)


def narrows(first: DeepTree, second: DeepTree) -> bool:
    """Whether two places are one, as in "in the centre near the station"."""
    return is_place(first) and first.lexeme in ("in", "on", "at") and second.lexeme == "near"


def clash(first: Adjuncts, second: Adjuncts) -> bool:
    """Whether a listener could not tell what each phrase is about, were they in one clause."""
    if not all(adjunct.children for adjunct in (*first, *second)):
        return True  # nothing may follow a stranded preposition
    return any(_clash(one, other) for one in first for other in second)


def _clash(one: DeepTree, other: DeepTree) -> bool:
    kinds = kind_of(one), kind_of(other)
    if one.lexeme == other.lexeme or {one.lexeme, other.lexeme} <= LISTS["goals"]:
        # "at Sino at 5" and "for Dumbo for 2 people" are clear; "for 2 days for 3 rooms" is not.
        return kinds[0] == kinds[1] or not {*TEMPORAL, "count"}.intersection(kinds)
    bounded = {one.lexeme, other.lexeme} <= LISTS["bounds"]
    return kinds[0] == kinds[1] and kinds[0] in TEMPORAL and not bounded


def pool(first: Adjuncts, second: Adjuncts) -> list[DeepTree]:
    """Both lists in the usual order: a source before its goal, a place before a time."""
    at = len(first)
    if len(second) == 1:  # several may depend on each other: "to a hotel in Rome"
        at = next((at for at, other in enumerate(first) if _precedes(second[0], other)), at)
    return join_date([*first[:at], *second, *first[at:]])


def _precedes(adjunct: DeepTree, other: DeepTree) -> bool:
    if adjunct.lexeme == "from" and other.lexeme == "to":
        return True
    located = kind_of(adjunct) == "place" or adjunct.lexeme in LISTS["ends"]
    return located and kind_of(adjunct) not in TEMPORAL and kind_of(other) in TEMPORAL


def join_date(adjuncts: list[DeepTree]) -> list[DeepTree]:
    """Makes "on September the 1st" of "in September" and "on the 1st"."""
    month = _first(adjuncts, "in", "month")
    day = month and _first(adjuncts, "on", "date")
    if not month or not day or not day.children[0].child("determiner"):
        return adjuncts
    date = day.with_children(*month.children, *day.children)
    return [date if each is day else each for each in adjuncts if each is not month]


def _first(adjuncts: Adjuncts, preposition: str, kind: str) -> DeepTree | None:
    return next((a for a in adjuncts if a.lexeme == preposition and kind_of(a) == kind), None)
