"""Measures of pairs of things, worked out for the few that are needed, or for all."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property

import numpy as np

from whichone.arrays import Floats, Indices
from whichone.scene.layout import Layout
from whichone.scene.pairs import Pairs

Measure = Callable[[Pairs], Floats]

MOST_TABULATED = 128  # rows
_MOST_KEPT = 8  # sets of pairs
_CALL = 600  # however few pairs are measured, it takes about as long as this many more


class Measures:
    """A measure gets a table of every pair once doing without has cost as much as that will."""

    def __init__(self, layout: Layout) -> None:
        self._layout, self._count = layout, len(layout.centre)
        self._spent: Counter[Measure] = Counter()
        self._tables: dict[Measure, Floats] = {}
        self._pairs: dict[object, Pairs] = {}

    def of(self, measure: Measure, things: Indices, landmarks: Indices) -> Floats:
        """The two arrays of rows broadcast."""
        if (table := self._tables.get(measure)) is not None:
            return table[things, landmarks]
        if self._count > MOST_TABULATED:
            return measure(Pairs(self._layout, things, landmarks))
        if self._spent[measure] > self._count**2:
            table = self._tables[measure] = measure(self._all)
            self._all.forget()
            return table[things, landmarks]
        key = (things.shape, landmarks.shape, things.tobytes(), landmarks.tobytes())
        if (pairs := self._pairs.get(key)) is None:
            self._pairs = self._pairs if len(self._pairs) < _MOST_KEPT else {}
            pairs = self._pairs[key] = Pairs(self._layout, things, landmarks)
        self._spent[measure] += _CALL + pairs.thing.size
        return pairs.measure(measure).copy()

    @cached_property
    def _all(self) -> Pairs:
        rows = np.arange(self._count)
        return Pairs(self._layout, rows[:, None], rows[None, :])
