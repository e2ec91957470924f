"""Builds noun phrases for the realizer.

>>> table = noun_phrase("table", "the", ["small"])
>>> realize_phrase(noun_phrase("mug", "a", ["orange"], [prepositional("on", table)]))
'an orange mug on the small table'
"""

from collections.abc import Iterable, Sequence

from whichone.generate.english import LISTS
from whichone.generate.template import realize_phrase
from whichone.generate.trees import DeepTree, leaf
from whichone.words import inflection

__all__ = ["coordinate", "noun_phrase", "prepositional", "realize_phrase"]


def noun_phrase(
    noun: str,
    determiner: str = "",
    adjectives: Iterable[str] = (),
    after: Iterable[DeepTree] = (),
    *,
    plural: bool = False,
) -> DeepTree:
    """The determiner "a" becomes "an" or "some" where needed, and is dropped before a plural."""
    if determiner in LISTS["a"]:
        if not plural and inflection.is_uncountable(noun):
            determiner = "some"
        elif plural or inflection.is_plural(noun):
            determiner = ""
    children = (
        *([leaf(determiner, "determiner", "determiner")] if determiner else []),
        *(leaf(adjective, "adjective", "modifier") for adjective in adjectives),
        *(phrase.in_role("adjunct") for phrase in after),
    )
    return DeepTree(noun, "noun", "", children, inflection.plural(noun) if plural else noun)


def prepositional(preposition: str, phrase: DeepTree) -> DeepTree:
    """The preposition may have several words: "to the left of"."""
    return leaf(preposition, "preposition", "adjunct").adding(phrase.in_role("object"))


def coordinate(conjunction: str, phrases: Sequence[DeepTree]) -> DeepTree:
    """As in "a, b or c". A single phrase is returned as it is."""
    if len(phrases) == 1:
        return phrases[0]
    conjuncts = (phrase.in_role("conjunct") for phrase in phrases)
    return leaf(conjunction, "conjunction", phrases[0].role).adding(*conjuncts)


def both(*phrases: DeepTree) -> DeepTree:
    """The phrases under a single "and", in the role of the first."""
    flat = [p for each in phrases for p in (each.children if each.lexeme == "and" else [each])]
    return coordinate("and", flat).in_role(phrases[0].role)
