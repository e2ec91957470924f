"""A small network that labels a turn, and each of its words."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

import numpy as np

from whichone.archives import read_archive, write_archive
from whichone.arrays import Floats
from whichone.errors import InputError
from whichone.layers import NEVER, Array, Weights, attention, linear, normed, relu, word_order
from whichone.read.lists import DATA
from whichone.read.tagging.labels import DEEDS, KINDS, PARTS
from whichone.read.tagging.vectors import vector_of
from whichone.versions import Header

FORMAT, DEFAULT_PATH = Header("whichone reader", 1), Path(DATA).parent / "data" / "reader.npz"
BLOCKS = 3
# The rows of the table of words that come before those for the words themselves.
PADDING, START, RARE, FIRST_WORD = range(4)
OUTPUTS = tuple(accumulate([0, len(KINDS), len(PARTS), 2, len(DEEDS)]))
_STRIDE = 4  # BLAS multiplies this many rows sooner than it does one or two fewer


class Tags(NamedTuple):
    """Logits. In training, each has a first axis for the batch."""

    kind: Array  # [kind]
    parts: Array  # [word, part]
    opens: Array  # [word, 2]: whether it goes on with a step, or opens one
    deeds: Array  # [word, deed]: that of its step


def logits(
    weights: Weights,
    numbers: Array,
    vectors: Array,
    xp: ModuleType = np,
    drop: Callable[[Array], Array] = lambda x: x,
) -> Tags:
    """`numbers` [..., word] and `vectors` [..., word, unit] open with START. `drop` is dropout."""
    text = linear(weights, "embed", drop(vectors)) + weights["words"][numbers]
    is_word = (numbers != PADDING)[..., None]
    edge, absent = text[..., :1, :] * 0, ~is_word.mT[..., None, :, :] * np.float32(-NEVER)
    order = word_order(weights["order"], numbers.shape[-1]) + absent
    heads = order.shape[-3] // BLOCKS
    for at in range(BLOCKS):
        # Each word sees its two neighbours, and then attends to the whole turn.
        row = xp.concatenate([edge, normed(text) * is_word, edge], axis=-2)
        window = xp.concatenate([row[..., :-2, :], row[..., 1:-1, :], row[..., 2:, :]], axis=-1)
        text = text + drop(linear(weights, f"mix{at}", relu(linear(weights, f"see{at}", window))))
        bias = order[..., at * heads : (at + 1) * heads, :, :]
        heard = attention(linear(weights, f"ask{at}", normed(text)), bias, xp)
        text = text + drop(linear(weights, f"hear{at}", heard))
    found = linear(weights, "label", relu(linear(weights, "think", normed(text))))
    kind, *rest = [found[..., start:end] for start, end in pairwise(OUTPUTS)]
    return Tags(kind[..., 0, :], *[each[..., 1:, :] for each in rest])


class _Meta(Header):
    words: tuple[str, ...]  # those that have a row of their own


class Tagger:
    def __init__(self, arrays: Mapping[str, Floats], words: Sequence[str], name: str = "") -> None:
        self.arrays = {key: np.asarray(array, np.float32) for key, array in arrays.items()}
        self.words, self.name = tuple(words), name
        self._numbers = {word: at for at, word in enumerate(words, FIRST_WORD)}

    def inputs(self, words: Sequence[str], spare: int = 0) -> tuple[Array, Array]:
        numbers = [START, *[self._numbers.get(word, RARE) for word in words], *[PADDING] * spare]
        return np.array(numbers), np.array([*map(vector_of, ("", *words, *[""] * spare))])

    def tag(self, words: Sequence[str]) -> Tags:
        end = len(words)
        kind, parts, opens, deeds = logits(self.arrays, *self.inputs(words, -(end + 1) % _STRIDE))
        return Tags(kind, parts[:end], opens[:end], deeds[:end])

    def save(self, path: str | Path) -> None:
        write_archive(Path(path), _Meta(FORMAT.format, FORMAT.version, self.words), self.arrays)

    @classmethod
    def load(cls, source: "str | Path | Tagger | None" = None) -> "Tagger":
        """The bundled reader, or the one in a file."""
        if source is None or isinstance(source, Tagger):
            return source or _default()
        if not Path(source).is_file():
            raise InputError(f"there is no reader {str(source)!r}")
        return _read(Path(source), Path(source).name)


@cache
def _default() -> Tagger:
    return _read(DEFAULT_PATH, "")


def _read(path: Path, name: str) -> Tagger:
    def build(meta: _Meta, arrays: Mapping[str, Floats]) -> Tagger:
        tagger = Tagger(arrays, meta.words, name)
        if not np.isfinite(tagger.tag(meta.words[-1:]).deeds.reshape(len(DEEDS))).all():
            raise ValueError("its weights should be finite numbers")
        return tagger

    return read_archive(path, FORMAT, _Meta, build)
