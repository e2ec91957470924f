"""Reads the turns that people wrote, and takes the values out of them."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from whichone.errors import InputError, located
from whichone.files import numbered, read_lines
from whichone.generate.acts import MAX_TEXT, Act
from whichone.generate.batch import Row
from whichone.generate.phrasebook import Phrasebook


class Written(NamedTuple):
    """One person's words for a turn."""

    path: Path  # of the phrasebook
    phrasebook: Phrasebook
    acts: tuple[Act, ...]
    text: str


def read_transcripts(paths: Sequence[Path]) -> Iterator[Written]:
    """Rows as for `say --batch`, with `human`, a text, or `humans`, several."""
    load = cache(Phrasebook.load)
    for path in paths:
        for place, line in numbered(read_lines(path), path):
            with located(place):
                row = Row.parse(line)
                phrasebook = load(source := path.parent / row.phrasebook)
                texts = [row.human] if isinstance(row.human, str) else row.human
                if not isinstance(texts, list) or not all(isinstance(t, str) for t in texts):
                    raise InputError('a row needs "human", the words that a person used')
                for act in row.acts:
                    phrasebook.entry(act)
            yield from (Written(source, phrasebook, row.acts, " ".join(t.split())) for t in texts)


def without_values(text: str, values: Sequence[str]) -> str | None:
    """The text with `{0}`, `{1}` and so on, if it has each value just once."""
    if "{" in text or "}" in text or len(text) > MAX_TEXT or len(set(values)) < len(values):
        return None
    places: list[tuple[int, int, int]] = []
    # "2" is also in "2 pm", so longer values are placed first.
    for number, value in sorted(enumerate(values), key=lambda each: -len(each[1])):
        free = [
            (start, end)
            for start, end in _occurrences(value, text)
            if all(end <= first or last <= start for first, last, _ in places)
        ]
        if len(free) != 1:
            return None
        places.append((*free[0], number))
    for start, end, number in sorted(places, reverse=True):
        text = f"{text[:start]}{{{number}}}{text[end:]}"
    return text


_JOINED = re.compile(r"\w|[.,:]\d")


def _occurrences(value: str, text: str) -> Iterator[tuple[int, int]]:
    start = text.find(value)
    while start >= 0:
        end = start + len(value)
        if not (_JOINED.match(text[max(start - 2, 0) : start][::-1]) or _JOINED.match(text, end)):
            yield start, end
        start = text.find(value, end)
