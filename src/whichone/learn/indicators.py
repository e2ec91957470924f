"""Threshold indicators, h(x) = [feature(x) >= threshold], over sparse examples.

Only non-zero values are stored, sorted by feature and value. The examples on the side of a
threshold away from zero are then one slice, and a running sum totals every slice at once.
"""

from array import array
from collections.abc import Mapping

import numpy as np

from whichone.arrays import Floats, Indices, Mask
from whichone.errors import InputError


class Examples:
    """Feature values, gathered an example at a time so that its mapping need not be kept."""

    def __init__(self) -> None:
        self.columns: dict[str, int] = {}  # by feature name
        self.sizes: list[int] = []  # how many features each example has
        self.features = array("i")
        self.values = array("d")

    def add(self, features: Mapping[str, float]) -> None:
        columns = self.columns
        self.sizes.append(len(features))
        self.features.extend([columns.setdefault(name, len(columns)) for name in features])
        self.values.extend(features.values())


class Indicators:
    """Up to `thresholds` indicators for each feature that `min_count` examples have."""

    def __init__(self, examples: Examples, thresholds: int, min_count: int) -> None:
        self.example_count = len(examples.sizes)
        self.conditions: list[tuple[str, float]] = []  # each indicator's feature and threshold
        names = list(examples.columns)
        self._rows, features, values = _sorted_entries(examples, min_count)
        spans: list[tuple[int, int]] = []
        present, firsts, counts = np.unique(features, return_index=True, return_counts=True)
        for feature, first, count in zip(present, firsts, counts, strict=True):
            column = values[first : first + count]
            for threshold in _thresholds(column, count < self.example_count, thresholds):
                cut = first + int(column.searchsorted(threshold))
                spans.append((cut, first + count) if threshold > 0 else (first, cut))
                self.conditions.append((names[feature], threshold))
        self._spans = np.array(spans, dtype=np.intp).reshape(-1, 2)  # [indicator, start or stop]
        # Zero passes a threshold that is not positive, so its span holds the examples that fail.
        self._inverted = np.array([threshold <= 0 for _, threshold in self.conditions], dtype=bool)
        self._cuts, places = np.unique(np.append(self._spans, len(values)), return_inverse=True)
        self._starts, self._stops = places[:-1].reshape(-1, 2).T

    def holds(self, indicator: int) -> Mask:
        """One indicator's value for every example."""
        start, stop = self._spans[indicator]
        within = np.zeros(self.example_count, dtype=bool)
        within[self._rows[start:stop]] = True
        return within ^ self._inverted[indicator]

    def totals(self, amounts: Floats) -> Floats:
        """For every indicator, the sum of `amounts` over the examples for which it holds."""
        running = np.zeros(len(self._cuts))
        np.cumsum(np.add.reduceat(amounts.take(self._rows), self._cuts[:-1]), out=running[1:])
        within = running[self._stops] - running[self._starts]
        return np.where(self._inverted, amounts.sum() - within, within)


def _sorted_entries(examples: Examples, min_count: int) -> tuple[Indices, Indices, Floats]:
    """The example, feature and value of each non-zero entry of a common enough feature."""
    rows = np.repeat(np.arange(len(examples.sizes)), examples.sizes)
    features, values = np.asarray(examples.features), np.asarray(examples.values)
    if not np.isfinite(values).all():
        name = list(examples.columns)[features[~np.isfinite(values)][0]]
        raise InputError(f"the feature {name!r} has a value that is not a finite number")
    counts = np.bincount(features[values != 0], minlength=len(examples.columns))
    kept = np.flatnonzero((values != 0) & (counts >= min_count)[features])
    kept = kept[np.lexsort((values[kept], features[kept]))]
    return rows[kept], features[kept], values[kept]


def _thresholds(column: Floats, has_zero: bool, most: int) -> list[float]:
    """Values of a feature that split the examples, spread evenly if there are too many."""
    levels = np.unique(np.append(column, 0) if has_zero else column)[1:]
    if len(levels) > most:
        levels = levels[np.arange(most) * len(levels) // most]
    return levels.tolist()
