"""What the words of one phrase say about a thing, apart from any landmark."""

from dataclasses import dataclass, field

from whichone.understand.graph import Constraint, Quantity
from whichone.understand.syntax.grammar import Grammar
from whichone.understand.syntax.phrases import Phrase
from whichone.words.nouns import Nouns
from whichone.words.text import digits

_FREE_WORDS = frozenset({"WORD", "TRAIT", "NOUN", "NAME", "TAG"})
_SINGLE_GROUPS = frozenset({"pair", "piece", "roll", "kind", "sort", "type", "section"})
_AMOUNTS: dict[tuple[str, ...], Quantity] = {
    ("more",): "most",
    ("most",): "most",
    **{(word,): "fewest" for word in ("fewer", "fewest", "less", "least")},
}
_MOST = {
    "big": "biggest",
    "small": "smallest",
    "tall": "tallest",
    "short": "shortest",
    "long": "longest",
    "wide": "widest",
    "narrow": "narrowest",
    "thick": "thickest",
    "thin": "thinnest",
}


@dataclass(slots=True)
class Mention:
    """A concept while it is being put together."""

    noun: str = ""
    qualities: list[Constraint] = field(default_factory=list)
    quantity: Quantity = "one"
    number: int = 0
    ordinal: int = 0
    absent: bool = False  # "no chairs"
    other: bool = False  # "the other chairs"
    indefinite: bool = False  # "a chair"
    pointed: bool = False  # "this chair"
    anaphor: bool = False  # "the other one" takes its noun from earlier; "something" does not


def read_mention(phrase: Phrase, grammar: Grammar, nouns: Nouns) -> Mention:
    words, labels = phrase.words, phrase.labels
    mention = Mention(phrase.noun, read_qualities(phrase, grammar), absent="NO" in labels)
    last = mention.noun or words[-1]
    plural = nouns.is_plural(last) if mention.noun else last in _PLURAL_PRONOUNS
    for word, label in zip(words, labels, strict=True):
        if label == "ORDINAL":
            mention.ordinal = grammar.ordinals[word]
        elif label == "NUMBER" and (plural or word == last) and len(word) < 12:
            mention.number = int(digits(word))
        elif label == "NUMBER" and word != "one":
            mention.qualities.append(Constraint("attribute", (digits(word),)))
    mention.other = "OTHER" in labels
    mention.indefinite, mention.pointed = labels[0] == "A", words[0] in ("this", "these")
    if "last" in labels:  # "second to last"
        mention.ordinal = -(mention.ordinal or 2)
    mention.anaphor = last in ("one", "ones") or labels[-1] != "ONE"
    if words[0] == "both":
        mention.number = 2
    mention.quantity = _quantity(phrase, plural, mention.number)
    return mention


def _quantity(phrase: Phrase, plural: bool, number: int) -> Quantity:
    words, labels = phrase.words, phrase.labels
    if "ALL" in labels or words[-1] == "everything":
        return "all"
    if plural and words[-2:-1] in _AMOUNTS:
        return _AMOUNTS[words[-2:-1]]
    if number > 1 or (plural and _SINGLE_GROUPS.isdisjoint(words)):
        return "several"
    return "any" if labels[0] == "A" or words[-1] in ("something", "anything") else "one"


_PLURAL_PRONOUNS = frozenset({"ones", "things", "objects", "items", "others", "stuff"})


def read_qualities(phrase: Phrase, grammar: Grammar) -> list[Constraint]:
    qualities: list[Constraint] = []
    colour: tuple[str, ...] = ()
    words = phrase.words
    for index, (word, label) in enumerate(zip(words, phrase.labels, strict=True)):
        before = words[index - 1] if index else ""
        if label in ("COLOUR", "SHADE"):
            colour += (word,)
        elif label in ("ADJECTIVE", "UPRIGHT", "SIDE", "CORNER"):
            if word in grammar.adjectives and not _only_strengthens(words, index):
                matcher = grammar.adjectives[word]
                matcher = _MOST.get(matcher, matcher) if before in ("more", "most") else matcher
                said = (before, word) if before in _STRENGTHENERS else (word,)
                qualities.append(Constraint(matcher, said, negated=before in ("less", "least")))
        elif label in _FREE_WORDS:
            qualities.append(Constraint("attribute", (digits(word),)))
    if colour:
        qualities.insert(0, Constraint("colour", colour))
    return qualities


_STRENGTHENERS = frozenset({"far", "furthest", "farthest", "very", "most", "extreme"})


def _only_strengthens(words: tuple[str, ...], index: int) -> bool:
    """True of "far" in "the far left chair"."""
    after = words[index + 1 : index + 2]
    return words[index] in _STRENGTHENERS and after in (("left",), ("right",), ("back",))
