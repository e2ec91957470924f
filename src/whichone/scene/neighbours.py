"""Finds what is near each thing, so that work grows with a scene's size and not its square."""

import numpy as np

from whichone.arrays import Floats, Indices, length

_MOST_PAIRS = 100_000  # up to this many distances are simply all worked out
_FEW_POINTS = 64  # as they are for so few points, which halving would hardly narrow down


def squared_distances(points: Floats, others: Floats) -> Floats:
    """[point, other], by one matrix product."""
    squares = -2 * points @ others.T
    squares += (points * points).sum(axis=1)[:, None]
    squares += (others * others).sum(axis=1)
    return np.maximum(squares, 0, out=squares)


def nearest(points: Floats, others: Floats, most: int) -> Indices:
    """[point, option]: the positions in `others` of the `most` nearest to each point, in order.

    If there are no more than that, all of them, as a single row.
    """
    if len(others) <= most:
        return np.arange(len(others))[None]
    if len(points) * len(others) <= _MOST_PAIRS or len(points) <= _FEW_POINTS:
        squares = squared_distances(points - others[0], others - others[0])
        found, lines = squares.argpartition(most, axis=1)[:, :most], np.arange(len(points))[:, None]
        return found[lines, squares[lines, found].argsort(axis=1)]
    # Halve the points, and give each half only the others that can be among its nearest.
    order = points[:, np.ptp(points, axis=0).argmax()].argsort()
    found = np.empty((len(points), most), dtype=np.intp)
    for half in np.array_split(order, 2):
        low, high = points[half].min(axis=0), points[half].max(axis=0)
        least, utmost = others - others.clip(low, high), np.maximum(others - low, high - others)
        reach = length(utmost)
        sure = reach.argpartition(most)[: most + 1]
        is_near = length(least) < reach[sure].max()
        is_near[sure] = True
        near = np.flatnonzero(is_near)
        found[half] = near[nearest(points[half], others[near], most)]
    return found
