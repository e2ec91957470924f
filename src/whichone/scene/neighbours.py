"""Finds what is near each thing, so that work grows with a scene's size and not its square."""

import numpy as np
from numpy.typing import NDArray
from pykdtree.kdtree import KDTree


def nearest(
    points: NDArray[np.floating], others: NDArray[np.floating], most: int
) -> NDArray[np.intp]:
    """[point, option]: the positions in `others` of the `most` nearest to each point.

    If there are no more than that, all of them, as a single row.
    """
    if len(others) <= most:
        return np.arange(len(others))[None]
    tree = KDTree(np.ascontiguousarray(others))
    found = tree.query(np.ascontiguousarray(points), k=most)[1]
    return found.astype(np.intp).reshape(len(points), most)
