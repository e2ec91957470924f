"""A vector for any word, from those of its pieces. Vectors may rank words, but not equate them."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import count
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from whichone.archives import Arrays, read_archive
from whichone.arrays import Floats, unit
from whichone.versions import Header

FORMAT, PATH = Header("whichone pieces", 1), Path(__file__).parent / "data" / "pieces.npz"
STEPS = 32  # the stored numbers are whole, with this many to a unit
LATER = "##"  # before a piece that does not start a word
_LONGEST_PIECE, _MOST_PIECES = 18, 8


class Meta(Header):
    pieces: str  # with a space between them


def summed(word: str) -> tuple[Floats, int]:
    """Its vector, and how many pieces it has."""
    rows, vectors = _pieces()
    found = [*_split(word, rows)]
    return vectors[found].sum(axis=0) / STEPS / max(1, len(found)) ** 0.5, len(found)


@lru_cache(maxsize=4096)
def direction_of(phrase: str) -> Floats:
    """The product of two of these is how alike their phrases are."""
    return unit(np.sum([unit(summed(word)[0]) for word in phrase.split() or [""]], axis=0))


def _split(word: str, rows: dict[str, int]) -> Iterator[int]:
    """The longest piece first, as in BERT, for as far as there are pieces."""
    before = ""
    for _ in range(_MOST_PIECES):
        ends = range(min(len(word), _LONGEST_PIECE), 0, -1)
        if not (end := next((end for end in ends if before + word[:end] in rows), 0)):
            return
        yield rows[before + word[:end]]
        before, word = LATER, word[end:]


@cache
def _pieces() -> tuple[dict[str, int], NDArray[np.int8]]:
    def build(meta: Meta, arrays: Arrays) -> tuple[dict[str, int], NDArray[np.int8]]:
        return dict(zip(meta.pieces.split(), count())), arrays["vectors"]

    return read_archive(PATH, FORMAT, Meta, build)
