"""The kinds of array in use, and small operations on them."""

from collections.abc import Iterable, Sequence
from math import prod
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Floats = NDArray[np.floating[Any]]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

TINY = 1e-300  # keeps a division or a logarithm finite, and changes nothing else
_ROUNDING = 1e-6


def take(table: Floats, rows: Indices) -> Floats:
    """`table[rows]`, with each column in one block of memory: NumPy is slow along short axes."""
    return table.T.take(rows, axis=-1).transpose(*range(1, rows.ndim + 1), 0)


def stacked(columns: Sequence[Any], dtype: DTypeLike = float) -> Floats:
    """`np.stack(columns, axis=-1)`, which takes several times as long over small arrays."""
    whole = np.array(columns, dtype)
    return np.ascontiguousarray(whole.transpose(*range(1, whole.ndim), 0))


def mask_of(rows: Indices | list[int], count: int) -> Mask:
    """`np.isin(np.arange(count), rows)`, likewise."""
    mask = np.zeros(count, dtype=bool)
    mask[rows] = True
    return mask


def is_about(values: Floats, number: float) -> Mask:
    """`np.isclose` for numbers under 1, likewise."""
    return abs(values - number) < _ROUNDING


def clipped(values: Floats, least: float, most: float) -> Floats:
    """`np.clip`, likewise."""
    return np.minimum(np.maximum(values, least), most)


def pieces(joined: Floats, shapes: Iterable[tuple[int, ...]]) -> list[Floats]:
    """Views of one run of rows after another, each with one of these shapes for its first axis."""
    found, end = [], 0
    for shape in shapes:
        start, end = end, end + prod(shape)
        found.append(joined[start:end].reshape(shape + joined.shape[1:]))
    return found


def length(vectors: Floats) -> Floats:
    return np.sqrt(np.add.reduce(vectors * vectors, axis=-1))


def unit(vectors: Floats, softness: float = 1e-9) -> Floats:
    """Vectors scaled to length 1; those no longer than `softness` stay short."""
    return vectors / np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True) + softness**2)


def sigmoid(x: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(0.5 * x)
