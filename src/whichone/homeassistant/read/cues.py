"""Marks each word of a turn with what it does: a cue, a number, or a word for a thing."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise
from string import ascii_lowercase
from typing import NamedTuple

from hassil import parse_sentence
from hassil.sample import sample_sentence
from msgspec import Struct

from whichone.files import bundled
from whichone.words.numbers import respelt
from whichone.words.text import Word, digits, spanned

_TABLES = bundled(__file__, "cues.toml")
_SIGNS = re.compile(r"(°)|(?<![\w)])-(?=\d)")
NUMBER = re.compile(r"\d{1,15}(\.\d+)?")  # more digits are no level, and may overflow a float
_LETTERS = frozenset(ascii_lowercase) - {"i"}
_STATES: Mapping[str, str] = _TABLES["before_nouns"]
# A cue of these roles may be a thing's word instead: "the lock", "the red lamp".
_MAY_NAME = frozenset(
    {"verb", "colour", "way", "number", "scale", "extreme", "keep", "home", "filler", "near"}
)
_OF_NUMBERS = frozenset({"number", "unit", "after_number", "half"})

Roles = Mapping[str, str]


class _Table(NamedTuple):
    roles: Mapping[tuple[str, ...], Roles]
    openings: frozenset[tuple[str, ...]]  # every way in which a cue begins, and the whole of it


class Mark(Struct, gc=False):
    roles: Roles  # as in data/cues.toml; a word that is no cue has the role `word`
    words: tuple[Word, ...]
    # These two follow from those, and are read too often to be properties.
    text: str = ""
    is_word: bool = False  # it was said as a word for a thing, and not implied by a cue

    def __post_init__(self) -> None:
        words = self.words
        self.text = words[0].text if len(words) == 1 else " ".join([each.text for each in words])
        self.is_word = len(self.roles) == 1 and "word" in self.roles

    def has(self, *roles: str) -> bool:
        return not self.roles.keys().isdisjoint(roles)


NO_MARK = Mark({}, ())


def roles_in(marks: Iterable[Mark]) -> set[str]:
    return {role for mark in marks for role in mark.roles}


class UnclearError(Exception):
    """The words do not add up to something that may be done. It holds the policy's reason."""


def value_of(role: str, marks: Sequence[Mark]) -> str:
    """What the marks of a role agree on."""
    value = ""
    for mark in marks:
        if role in mark.roles:
            value, other = mark.roles[role] or mark.text, value
            if other not in ("", value):
                raise UnclearError("unread_words")
    return value


def words_in(text: str) -> list[Word]:
    spelt = _SIGNS.sub(lambda sign: " degrees " if sign[1] else " minus ", text)
    words, last = list[Word](), ""
    for word in respelt(spanned(spelt)):
        if last in _LETTERS and word.text in _LETTERS:  # "the a c"
            words[-1] = words[-1].through(word, words[-1].text + word.text)
        else:
            words.append(word)
        last = word.text
    return words


@cache
def table(name: str) -> _Table:
    """The cues of orders, or those of questions over them."""
    cues = {} if name == "orders" else dict(table("orders").roles)
    for key, templates in _TABLES[name].items():
        roles = dict(role.partition("=")[::2] for role in key.split())
        for template in re.split(r"(?<!\\),\s+", templates):
            for phrase in sample_sentence(parse_sentence(template)):
                cues[tuple(phrase.split())] = roles
    return _Table(cues, frozenset(cue[: at + 1] for cue in cues for at in range(len(cue))))


def marked(
    words: Sequence[Word], cues: _Table, in_names: frozenset[int], is_known: Callable[[str], bool]
) -> list[Mark]:
    """`in_names` are the places of words that are not cues. `is_known` tells the home's words."""
    marks = _with_fractions(_cues_in(words, cues, in_names))
    for at, mark in enumerate(marks):
        may_name = len(mark.words) == 1 and not _MAY_NAME.isdisjoint(mark.roles)
        if may_name and _is_naming(marks, at, is_known):
            state = None if is_known(mark.text) else _STATES.get(mark.text)
            marks[at] = Mark({"state": state}, mark.words) if state else as_word(mark.words[0])
    return _unslipped(marks)


def as_word(word: Word) -> Mark:
    return Mark({"word": digits(word.text)}, (word,))


def _cues_in(words: Sequence[Word], cues: _Table, in_names: frozenset[int]) -> Iterator[Mark]:
    said, at = tuple([word.text for word in words]), 0
    while at < len(said):
        end = 0
        for last in range(at, len(said)):
            if last in in_names or (phrase := said[at : last + 1]) not in cues.openings:
                break
            end = last + 1 if phrase in cues.roles else end
        if end:
            yield Mark(cues.roles[said[at:end]], tuple(words[at:end]))
        elif at not in in_names and NUMBER.fullmatch(number := digits(said[at])):
            yield Mark({"number": number}, (words[at],))
        else:
            yield as_word(words[at])
        at = end or at + 1


def _with_fractions(marks: Iterator[Mark]) -> list[Mark]:
    """Joins "twenty point five" and "twenty and a half", and takes "one percent" for a number."""
    kept: list[Mark] = []
    for mark in marks:
        if _OF_NUMBERS.isdisjoint(mark.roles):
            kept.append(mark)
            continue
        if mark.roles.keys() == {"unit"} and kept and kept[-1].text == "one":
            kept[-1] = Mark({"number": "1"}, kept[-1].words)
        if mark.has("after_number") and not (kept and kept[-1].has("number")):
            mark = as_word(mark.words[0])
        is_decimal = len(kept) > 1 and kept[-1].text == "point" and mark.has("number")
        whole = kept[-1 - is_decimal].roles.get("number", "") if kept else ""
        if whole.isdecimal() and (is_decimal or mark.has("half")):
            words = [word for each in (*kept[-1 - is_decimal :], mark) for word in each.words]
            number = f"{whole}.{mark.roles.get('number', '5').replace('.', '')}"
            kept[-1 - is_decimal :] = [Mark({"number": number}, tuple(words))]
        else:
            kept.append(mark)
    return kept


def _is_naming(marks: Sequence[Mark], at: int, is_known: Callable[[str], bool]) -> bool:
    mark, after = marks[at], marks[at + 1] if at + 1 < len(marks) else NO_MARK
    opens_phrase = at > 0 and marks[at - 1].has("article", "all")
    modifies = after.is_word or "one" in after.roles
    if mark.roles.keys() == {"number"}:
        return False
    if mark.has("filler", "near"):
        return is_known(mark.text) and (opens_phrase or (modifies and mark.has("filler")))
    if mark.has("verb") and is_known(mark.text):
        for earlier in reversed(marks[:at]):
            if earlier.has("and", "pause", "fix", "verb"):
                return opens_phrase or (earlier.has("verb") and not _starts_order(marks[at + 1 :]))
        return opens_phrase
    if mark.has("act"):
        return opens_phrase and modifies and mark.text in _STATES  # "the open blind"
    return opens_phrase and (modifies or (is_known(mark.text) and mark.has("way", "home")))


def _starts_order(after: Sequence[Mark]) -> bool:
    """In "close the blinds switch on the TV", "switch" is a verb for all that."""
    leading = after[1:2] if after and after[0].has("act") else after[:1]
    return any(each.has("article", "it") for each in leading)


def _unslipped(marks: list[Mark]) -> list[Mark]:
    """Recognisers write "turn of the lamp" and "bench light to", and leave out commas."""
    for at, (before, mark) in enumerate(pairwise(marks), 1):
        if mark.text == "of" and before.text in ("turn", "switch"):
            marks[at] = Mark({"act": "off", "slip": ""}, mark.words)
        elif (
            mark.text == "not"
            and before.is_word
            and any(m.has("article") for m in marks[at + 1 : at + 2])
        ):
            marks[at] = Mark({"except": ""}, mark.words)  # "the kettle not the toaster"
        elif mark.text == "to" and before.is_word and all(m.has("pause") for m in marks[at + 1 :]):
            marks[at] = (
                Mark({"word": "2"}, mark.words) if any(m.has("act") for m in marks) else mark
            )
    return marks
