"""Finds what is near each thing, so that work grows with a scene's size and not its square."""

import numpy as np
from pykdtree.kdtree import KDTree

from whichone.arrays import Floats, Indices


def squared_distances(points: Floats, others: Floats) -> Floats:
    """[point, other], by one matrix product."""
    squares = -2 * points @ others.T
    squares += (points * points).sum(axis=1)[:, None]
    squares += (others * others).sum(axis=1)
    return np.maximum(squares, 0, out=squares)


def nearest(points: Floats, others: Floats, most: int) -> Indices:
    """[point, option]: the positions in `others` of the `most` nearest to each point.

    If there are no more than that, all of them, as a single row.
    """
    if len(others) <= most:
        return np.arange(len(others))[None]
    tree = KDTree(np.ascontiguousarray(others))
    found = tree.query(np.ascontiguousarray(points), k=most)[1]
    return found.astype(np.intp).reshape(len(points), most)
