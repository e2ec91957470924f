"""The items of a list."""

from collections.abc import Sequence
from itertools import pairwise

from whichone.generate.noun_phrases import coordinate
from whichone.generate.realizer import spelling
from whichone.generate.trees import DeepTree

Phrases = tuple[DeepTree, ...]

_TAKEN_IN = {"described": ("bare",), "counted": ("bare", "described")}  # see `traits`


def are_alike(phrases: Sequence[DeepTree | None]) -> bool:
    return len({phrase and spelling(phrase) for phrase in phrases}) == 1


def is_bare_amount(phrase: DeepTree) -> bool:
    if phrase.role == "adjunct":
        return phrase.lexeme not in ("at", "on") and is_bare_amount(phrase.children[0])
    return phrase.trait == "amount" and not phrase.children and phrase.word == "{}"


def run_together(phrases: Sequence[DeepTree]) -> bool:
    """Whether words of one could be heard to take in the next, as in "12 folders and staplers"."""
    nouns = [p.children[0] if p.category == "preposition" and p.children else p for p in phrases]
    forms = [each.form * (not each.children) for each in nouns]
    return any(
        after in _TAKEN_IN.get(form, ()) or form == "tailed" != after
        for form, after in pairwise(forms)
    )


def as_list(conjunction: str, items: Sequence[Phrases] | Sequence[DeepTree]) -> DeepTree:
    """The items under one conjunction, after their preposition if they share it."""
    phrases = [
        item if isinstance(item, DeepTree) else item[0] if len(item) == 1 else _phrases(item)
        for item in items
    ]
    first = phrases[0]
    if first.category == "preposition" and len({each.lexeme for each in phrases}) == 1:
        return first.with_children(coordinate(conjunction, [each.children[0] for each in phrases]))
    return coordinate(conjunction, phrases)


def _phrases(item: Phrases) -> DeepTree:
    return DeepTree("phrases", "phrases", item[0].role, item)
