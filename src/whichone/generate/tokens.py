"""Splits an author's text into sentences of words, and gives the closed classes their category."""

import re
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from whichone.generate.english import (
    ATTRIBUTES,
    AUXILIARIES,
    CLASSES,
    CLITICS,
    KINDS,
    LISTS,
    PATTERNS,
)
from whichone.generate.trees import DeepTree
from whichone.generate.verbs import KNOWN_VERBS
from whichone.words.inflection import singular

PLACEHOLDER = re.compile(r"\{(month|ordinal|)\}")

_SENTENCE_BREAK = re.compile(PATTERNS["sentence_break"])
_CONTRACTION = re.compile(rf"(\w+)(['\u2019](?:{'|'.join(c[1:] for c in CLITICS)}))", re.I)
_DANGLING = re.compile(PATTERNS["dangling"], re.I)
_COMMON = {*CLASSES, *AUXILIARIES, *KNOWN_VERBS, *ATTRIBUTES, *LISTS["leads"], *LISTS["events"]}


class Sentence(NamedTuple):
    words: list[DeepTree]
    end: str  # its final punctuation
    capitalised: bool  # whether the author began it as a sentence


def gap_count(text: str) -> int:
    return len(PLACEHOLDER.findall(text))


def name_words(name: str) -> list[str]:
    """The words in a name such as `return_date` or `returnDate`."""
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", name)]


def tokenize(text: str, slot: str) -> Iterator[Sentence]:
    """Placeholders are numbered from 0."""
    numbers = count()
    text = _DANGLING.sub("", " ".join(text.split())) or text
    for sentence in _SENTENCE_BREAK.split(text):
        body = sentence.rstrip(".?! ") or sentence
        words = [_word(word, slot, numbers) for part in body.split() for word in _split(part)]
        words = [*map(_as_rank, words, words[1:]), words[-1]]
        first = words[0].word
        common = first.lower() in _COMMON or first.lower() in name_words(slot)
        if common and first == first.capitalize() and first != "I":
            words[0] = words[0].replace(word=first.lower())
        yield Sentence(words, sentence[len(body) :].strip(), first[0].isupper())


def _as_rank(word: DeepTree, following: DeepTree) -> DeepTree:
    """The ordinal of "the 3rd floor" is no date."""
    is_rank = "{ordinal}" in word.word and following.category == "word"
    return word.replace(kind="") if is_rank and following.lexeme not in LISTS["periods"] else word


def _split(part: str) -> list[str]:
    if len(part) > 1 and part[-1] in ",:;":
        return [*_split(part[:-1]), part[-1]] if part[-2] not in ",:;" else [part]
    contraction = _CONTRACTION.fullmatch(part)
    if contraction and contraction[1].lower() in LISTS["contracting"]:
        return list(contraction.groups())
    return [part]


def _word(word: str, slot: str, numbers: Iterator[int]) -> DeepTree:
    if styles := PLACEHOLDER.findall(word):
        number, *later = (next(numbers) for _ in styles)
        kind = {"month": "month", "ordinal": "date", "": kind_of_slot(slot)}[styles[0]]
        return DeepTree(
            f"<{slot}>", "value", word=word, value=number, kind=kind, later=tuple(later)
        )
    lower = word.lower().replace("\u2019", "'")
    if word in ",:;":
        return DeepTree(word, "punctuation", word=word)
    if lower in AUXILIARIES:
        return DeepTree(AUXILIARIES[lower], "auxiliary", word=word)
    if lower in CLASSES:
        return DeepTree(lower, CLASSES[lower], word=word)
    return DeepTree(singular(lower), "word", word=word)


def kind_of_slot(slot: str) -> str:
    words = name_words(slot)
    if words[:1] == ["number"] and len(words) > 1:
        return "count"
    return next((kind for kind, names in KINDS.items() if names.intersection(words)), "")
