"""The tables of acts.toml, and a search for the cue that starts at a word."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache

from whichone.files import bundled
from whichone.read.lists import CACHED_PHRASES, DATA
from whichone.read.syntax.patterns import Patterns, Symbols
from whichone.read.syntax.tokens import VERBS, Token
from whichone.words.codes import LENGTH_UNITS
from whichone.words.text import Word, digits, is_number

_ACTS, COMMANDS = bundled(DATA, "acts.toml"), bundled(DATA, "commands.toml")
END = frozenset({"END"})
_NAMING = frozenset({"NOUN", "TRAIT"})

_Test = Callable[[str, int, int], bool]  # of a kind, a start and an end


class Cues:
    """Patterns of several kinds. What follows a ">" in one must come next, but is not consumed."""

    def __init__(self, table: Mapping[str, list[str]], macros: Mapping[str, str]) -> None:
        listed = [(kind, *p.partition(" > ")[::2]) for kind, each in table.items() for p in each]
        rules = [(own, (rank, kind, ahead)) for rank, (kind, own, ahead) in enumerate(listed)]
        self._patterns = Patterns(rules, macros)
        self._ahead = cache(lambda pattern: Patterns([(pattern, None)], macros))
        self.openers = self._patterns.openers

    def at(
        self, symbols: Sequence[Symbols], start: int, fits: _Test | None = None
    ) -> tuple[str, int]:
        """The kind of the longest cue that starts here and `fits`, if any, and where it ends."""
        if hits := self._patterns.matches(symbols, start):
            for length, (_, kind, ahead) in sorted([(-len(h.labels), h.meaning) for h in hits]):
                end = start - length
                is_followed = not ahead or self._ahead(ahead).matches(symbols, end)
                if is_followed and (fits is None or fits(kind, start, end)):
                    return kind, end
        return "", start


@cache
def cues(table: str) -> Cues:
    return Cues(_ACTS[table], _ACTS["macros"])


def words_in(tables: object) -> frozenset[str]:
    return frozenset(re.findall(r"'s\b|\w+|[%,.]", str(tables)))


_USED = words_in([_ACTS, COMMANDS])  # other words are left out, so that they share their matches


def symbols_for(tokens: Sequence[Token]) -> list[Symbols]:
    return [*[symbols_of(token.text, token.symbols) for token in tokens], END]


def plain_symbols_for(words: Sequence[Word]) -> list[Symbols]:
    """For tables whose only classes are numbers and units of length."""
    return [*map(_plain_symbols, words), END]


def _plain_symbols(word: Word) -> Symbols:
    classes = {"LENGTH": word.text in LENGTH_UNITS, "NUMBER": is_number(word.text)}
    return symbols_of(word.text, frozenset(filter(classes.get, classes)))


@lru_cache(CACHED_PHRASES)
def symbols_of(word: str, classes: Symbols) -> Symbols:
    symbols, number = {word, "ANY", *classes}, digits(word)
    if not VERBS.isdisjoint(classes) and _NAMING.isdisjoint(classes):
        symbols.add("VERB")
    if number.isdecimal():
        symbols.update(["NUMBER"], ["AMOUNT"] * (len(number) > 1))
    return _USED & symbols
