"""Builds noun phrases for the realizer.

>>> table = noun_phrase("table", "the", ["small"])
>>> realize_phrase(noun_phrase("mug", "a", ["orange"], [prepositional("on", table)]))
'an orange mug on the small table'
"""

from collections.abc import Iterable, Sequence

from whichone.generate import morphology
from whichone.generate.trees import DeepTree, leaf
from whichone.generate.wording import realize_phrase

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
    if determiner in ("a", "an"):
        if plural or morphology.is_plural(noun.partition(" of ")[0]):
            determiner = ""
        elif morphology.is_uncountable(noun):
            determiner = "some"
    children = (
        *([leaf(determiner, "determiner", "determiner")] if determiner else []),
        *(leaf(adjective, "adjective", "modifier") for adjective in adjectives),
        *(phrase.in_role("adjunct") for phrase in after),
    )
    return DeepTree(noun, "noun", "", children, morphology.plural(noun) if plural else noun)


def prepositional(preposition: str, phrase: DeepTree) -> DeepTree:
    """The preposition may have several words: "to the left of"."""
    return leaf(preposition, "preposition", "adjunct").adding(phrase.in_role("object"))


def coordinate(conjunction: str, phrases: Sequence[DeepTree]) -> DeepTree:
    """As in "a, b or c". A single phrase is returned as it is."""
    if len(phrases) == 1:
        return phrases[0]
    conjuncts = (phrase.in_role("conjunct") for phrase in phrases)
    return leaf(conjunction, "conjunction", phrases[0].role).adding(*conjuncts)
