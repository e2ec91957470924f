"""Part numbers and sizes, such as M8, AA, 10 mm and size 9, however they were written or said."""

import re
from collections.abc import Container, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from whichone.value import Value
from whichone.words.numbers import respell
from whichone.words.spelling import FUNCTION_WORDS
from whichone.words.text import SPELLING, Word, digits, tokenize

_TABLES = SPELLING["codes"]
_NAMED = {way: name for name, ways in _TABLES["named"].items() for way in ways.split(", ")}
_UNITS = {
    way: (ways.split()[0], measure, Fraction(str(size)))
    for measure, units in _TABLES["units"].items()
    for ways, size in units.items()
    for way in ways.split()
}
LENGTH_UNITS = frozenset(way for way, (_, measure, _) in _UNITS.items() if measure == "length")
_FRACTIONS = {way: n for n, ways in _TABLES["fractions"].items() for way in ways.split()}
_LETTERS: dict[str, str] = _TABLES["letters"]
_SERIES, _CELLS, _LETTERED = (
    frozenset(_TABLES[k].split()) for k in ("series", "cells", "lettered")
)
_NOT_SERIES = (FUNCTION_WORDS - {"a"}) | frozenset(_TABLES["not_series"].split())
_NOUGHTS, _POWERS = frozenset(_TABLES["noughts"].split()), _TABLES["powers"]
_NUMBER = re.compile(r"[0-9]{1,12}(\.[0-9]{1,6})?")
_LONGEST_NAME, _LONGEST_SERIES, _LONGEST_NUMBER = 4, 2, 8  # words; letters; words
_DIGIT_BY_DIGIT = 3  # fewer digits in a row may be a count and a size
_MILLIMETRES = 1000  # in a metre
_CACHED, _MOST_CAPITALS = 4096, 3


class Code(Value, frozen=True):
    text: str  # in one spelling: "m 8", "10 mm", "aa", "608"
    number: str = ""  # as written
    series: str = ""  # what the number is of: "m", "size", "length"; empty for a bare number
    value: str = ""  # in the series' own unit, so that 1 cm is 10 mm

    @property
    def is_serial(self) -> bool:
        """Whether it may only say which one this is, as in "chair 3"."""
        return not self.series and len(self.number) < _DIGIT_BY_DIGIT

    def is_same(self, other: "Code") -> bool:
        if self.series and other.series:
            return (self.series, self.value) == (other.series, other.value)
        return self.number == other.number != ""


def find_codes(words: Sequence[Word], series: Container[str] = ()) -> Iterator[tuple[slice, Code]]:
    """Each code, and its words. "A 4" is one only if it was written A4, or "a" is a `series`."""
    texts, at, last = [digits(w.text) if w.text.isalpha() else w.text for w in words], 0, -1
    while at < len(texts):
        is_joined = at + 1 < len(words) and words[at].span[1] == words[at + 1].span[0]
        if at == last and texts[at] == _TABLES["times"]:
            texts[at] = "x"  # "M8 by 20"
        is_digit = len("".join(texts[at + 1 : at + 2])) == 1  # not "a 608 bearing"
        may_lead = texts[at] != "a" or is_joined or ("a" in series and is_digit)
        found = _named(texts, at) or _amount(texts, at) or (may_lead and _in_series(texts, at))
        if found:
            yield slice(at, last := found[0]), found[1]
        at = found[0] if found else at + 1


@lru_cache(_CACHED)
def split_codes(phrase: str) -> tuple[str, tuple[Code, ...]]:
    """Plain words without their codes, and the codes."""
    if phrase in _CELLS:
        return "", (Code(phrase, "", phrase),)
    words = [Word(word, (0, 0)) for word in phrase.split()]
    found = list(find_codes(words))
    for place, _ in reversed(found):
        del words[place]
    return " ".join(word.text for word in words), tuple(code for _, code in found)


def metres_in(said: str) -> float | None:
    """0.5 for "about half a metre". None if it is no one length, as "a few inches" is not."""
    words = respell(tokenize(said))
    if words[-2:-1] in (["a"], ["an"]):
        words[-2:-1] = [] if "half" in words else ["1"]
    rest, codes = split_codes(" ".join(words))
    is_plain = len(rest.split()) <= 1 and [code.series for code in codes] == ["length"]
    return float(Fraction(codes[0].value)) / _MILLIMETRES if is_plain else None


def _named(texts: list[str], at: int) -> tuple[int, Code] | None:
    """Those with no number: AA, USB-C, size M, and the D of "D battery"."""
    for end in range(min(at + _LONGEST_NAME, len(texts)), at, -1):
        if name := _NAMED.get(" ".join(texts[at:end])):
            return end, Code(name, "", name)
    word, following = texts[at], "".join(texts[at + 1 : at + 2])
    if word in _CELLS and following in _LETTERED:
        return at + 1, Code(word, "", word)
    if word in _SERIES and len(following) == 1 and following.isalpha():
        return at + 2, Code(f"{word} {following}", "", word, following)
    return None


def _in_series(texts: list[str], at: int) -> tuple[int, Code] | None:
    """M8, CR2032, size 9."""
    name = _LETTERS.get(texts[at], texts[at])
    is_short = len(name) <= _LONGEST_SERIES and name.isascii() and name.isalpha()
    if not (name in _SERIES or (is_short and name not in _NOT_SERIES)):
        return None
    found = _amount(texts, at + 1)
    if found is None or (found[1].series and name == "a"):  # "a 10 mm wrench"
        return None
    end, code = found
    return found if code.series else (end, Code(f"{name} {code.text}", code.text, name, code.text))


def _amount(texts: list[str], at: int) -> tuple[int, Code] | None:
    """A number, with its unit if it has one."""
    end, number = _fraction(texts, at) or _number(texts, at)
    if not number:
        return None
    word, following = (*texts[end : end + 2], "", "")[:2]
    is_series = len(word) == 1 and _NUMBER.fullmatch(following)  # "two M8 bolts"
    if not is_series and (unit := _UNITS.get(word)):
        name, measure, size = unit
        top, _, bottom = number.partition(" ")
        value = Fraction(top) / Fraction(bottom or 1) * size
        return end + 1, Code(f"{number} {name}", number, measure, str(value))
    return end, Code(number, number)


def _fraction(texts: list[str], at: int) -> tuple[int, str] | None:
    """Before a unit: "3/8", which loses its stroke; "three eighths"; "half"."""
    first, second, third = (*texts[at : at + 3], "", "", "")[:3]
    if first in _FRACTIONS and second in _UNITS:
        return at + 1, f"1 {_FRACTIONS[first]}"
    is_written = second in _FRACTIONS.values() and _UNITS.get(third, ("",))[0] == "inch"
    if _NUMBER.fullmatch(first) and third in _UNITS and (is_written or second in _FRACTIONS):
        return at + 2, f"{first} {_FRACTIONS.get(second, second)}"
    return None


def _number(texts: list[str], at: int) -> tuple[int, str]:
    """608, "six oh eight", "six hundred and eight", "6,008", "two point five"; or else empty."""
    rest = texts[at : at + _LONGEST_NUMBER]
    if not (rest and _NUMBER.fullmatch(rest[0])):
        return at, ""
    first, second, third = (*rest, "", "")[:3]
    if second == _TABLES["point"] and _NUMBER.fullmatch(f"{first}.{third}"):
        return at + 3, f"{first}.{third}"
    if second == "," and len(third) == _DIGIT_BY_DIGIT and _NUMBER.fullmatch(first + third):
        return at + 3, first + third
    if second in _POWERS and first.isdecimal() and third not in _UNITS:
        return _in_hundreds(rest, at)
    run = ["0" if word in _NOUGHTS else word for word in rest]
    run = run[: next((n for n, word in enumerate(run) if not _is_small(word)), len(run))]
    if len(run) >= _DIGIT_BY_DIGIT or (len(run) == 2 and min(map(len, run)) == 2):
        return at + len(run), "".join(run)
    return at + 1, digits(first)


def _in_hundreds(rest: list[str], at: int) -> tuple[int, str]:
    total, latest, end = 0, 0, at
    for count, word in enumerate(rest, 1):
        if word in _POWERS:
            total, latest = total + latest * _POWERS[word], 0
        elif word.isdecimal() and not latest:
            latest = int(word)
        elif word != "and":
            break
        end = end if word == "and" else at + count
    return end, str(total + latest)


def _is_small(word: str) -> bool:
    return word.isascii() and word.isdecimal() and len(word) < _DIGIT_BY_DIGIT


def agree(said: Sequence[Code], own: Sequence[Code]) -> bool:
    """Whether a thing with these codes has every one that was said."""
    return all(any(each.is_same(other) for other in own) for each in said)


def may_agree(said: Sequence[Code], own: Sequence[Code]) -> bool:
    """Whether its codes leave that open: "bolt 3" may be an M8, and an M8x20 "the 20 mm"."""
    if all(code.is_serial for code in own):
        return all(code.series for code in said)
    others = {code.number for code in own if code.series not in _TABLES["units"]}
    return all(code.series == "length" and code.number in others for code in said)


def written(phrase: str) -> str:
    """A code as people write it: "M8" for "m 8". Any other phrase stays as it is."""
    rest, codes = split_codes(phrase)
    if rest or len(codes) != 1 or not codes[0].series:
        return phrase
    if not codes[0].number:
        return " ".join(w.upper() if len(w) <= _MOST_CAPITALS else w for w in phrase.split())
    if len(codes[0].series) <= _LONGEST_SERIES:
        return phrase.replace(" ", "").upper()
    return phrase.replace(codes[0].number, codes[0].number.replace(" ", "/"))
