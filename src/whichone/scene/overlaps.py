"""Finds the boxes that may be one thing, seen twice."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from whichone.scene.neighbours import nearest
from whichone.scene.things import Thing

LEAST_SHARE = 0.25
_COMPARED = 12  # the nearest boxes, in a crowd
ALL_COMPARED = 128
_THINNEST = 0.005  # metres; so that flat things can overlap


class Overlap(NamedTuple):
    first: int
    second: int
    share: float  # the intersection, over the union


def overlaps(things: Sequence[Thing]) -> list[Overlap]:
    """The pairs of places in `things` that share at least `LEAST_SHARE`, each pair once."""
    places, boxes = [], []
    for at, thing in enumerate(things):
        if box := _box(thing):
            places.append(at)
            boxes.append(box)
    if len(boxes) < 2:
        return []
    centre, size = np.array(boxes).T.reshape(2, 3, -1)  # [axis, box]
    others = nearest(centre.T, centre.T, len(boxes) if len(boxes) <= ALL_COMPARED else _COMPARED)
    own, other = size[..., None], size.take(others, axis=1)
    reach = (own + other) / 2 - abs(centre[..., None] - centre.take(others, axis=1))
    common = np.minimum(np.maximum(reach, 0), np.minimum(own, other)).prod(axis=0)
    volume = size.prod(axis=0)
    share = common / (volume[:, None] + volume[others] - common)
    first, column = np.nonzero((share >= LEAST_SHARE) & (np.arange(len(boxes))[:, None] < others))
    found = first, others[first % len(others), column], share[first, column]
    pairs = zip(*(each.tolist() for each in found), strict=True)
    return [Overlap(places[one], places[other], share) for one, other, share in pairs]


def _box(thing: Thing) -> tuple[float, ...] | None:
    """Its centre, then its size."""
    if thing.position and thing.size:
        return *thing.position, *[max(side, _THINNEST) for side in thing.size]
    if thing.box:
        left, top, right, bottom = thing.box
        return (left + right) / 2, (top + bottom) / 2, 0, right - left + 1, bottom - top + 1, 1
    return None
