"""Whether noun phrases name one thing, and the same one."""

from whichone.generate.english import LISTS
from whichone.generate.realizer import spelling
from whichone.generate.trees import DeepTree
from whichone.words.inflection import is_plural

_PLAIN = {*LISTS["plain"], ""}


def is_indefinite(phrase: DeepTree) -> bool:
    return phrase.determiner in LISTS["indefinite"]


def is_it(phrase: DeepTree | None) -> bool:
    return phrase is not None and phrase.category == "pronoun" and phrase.lexeme in LISTS["it"]


def is_several(phrase: DeepTree) -> bool:
    return phrase.category == "conjunction" or phrase.trait == "plural" or is_plural(phrase.word)


def is_definite(phrase: DeepTree) -> bool:
    """Whether it means the same things each time, as "the lamp" does and "two lamps" may not."""
    return phrase.lexeme != "there" and not any(map(is_quantity, phrase.walk()))


def is_quantity(node: DeepTree) -> bool:
    if node.category == "value":
        return node.trait in ("amount", "quantity", "denial")
    return node.lexeme in LISTS["quantifiers"] or any(map(str.isdigit, node.word[:2]))


def same_thing(first: DeepTree | None, second: DeepTree | None) -> bool:
    """Whether two noun phrases are sure to name one thing. "The return flight" is no "flight"."""
    if first is None or second is None:
        return first is second
    if not (is_definite(first) and is_definite(second)):
        return False
    if {first.determiner, second.determiner} <= _PLAIN:
        first, second = (each.with_children(*each.modifiers) for each in (first, second))
    return spelling(first) == spelling(second)


def refers_to(mention: DeepTree, phrase: DeepTree) -> bool:
    """Whether a plain "the bus" can mean a phrase such as "a red bus"."""
    plain = mention.determiner in _PLAIN and not mention.modifiers
    if not plain or mention.category != "noun":
        return False
    words = [phrase, *(child for child in phrase.children if child.role == "modifier")]
    if any(word.lexeme in LISTS["far_end"] for word in words):
        return False
    named = phrase.category == "value" and any(word.word == mention.word for word in words)
    return named or phrase.word == mention.word
