"""What a question says of a thing, reworded as a description, which is all the grammar reads."""

from whichone.read.lists import WORDS
from whichone.words.text import Word


def of_any_one(predicate: list[Word]) -> list[Word]:
    """Makes "the one that is open" of "open"."""
    return [*(Word(text, predicate[0].span) for text in ("the", "one", "that", "is")), *predicate]


def split_partitive(theme: list[Word]) -> tuple[bool, list[Word]]:
    """Whether it is about some "of them", and the words with "ones" in their place."""
    at = int(bool(theme) and theme[0].text == "of")
    is_part = (
        len(theme) > at + 1 and theme[at].text in WORDS.them and theme[at + 1].text in WORDS.be
    )
    return is_part, [Word("ones", theme[at].span), *theme[at + 1 :]] if is_part else theme


def as_description(theme: list[Word]) -> list[Word]:
    """Makes "lamp that is on" of "lamp is on". What is "left in the box" is on no side."""
    said = [word.text for word in theme]
    at = next((at for at, text in enumerate(said) if text in WORDS.be), 0)
    if not at or not WORDS.relatives.isdisjoint(said[:at]):
        return theme
    rest = theme[at + 1 :]
    if said[at + 1 : at + 2] == ["left"] and said[at + 2 : at + 3] != ["of"]:
        rest = rest[1:]
    return [*theme[:at], Word("that", theme[at].span), theme[at], *rest] if rest else theme[:at]


def state_in(said: list[str]) -> int:
    """The place of the "off" that ends "the lamp that is off", where it is no particle; or 0."""
    at = len(said) - 1 - (len(said) > 1 and said[-1] in WORDS.pauses)
    is_state = at > 1 and said[at] in WORDS.switched and said[at - 1] in WORDS.be
    return at if is_state and said[at - 2] in WORDS.relatives else 0
