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
    centre, size = np.array(boxes).T.copy().reshape(2, 3, -1)  # [axis, box]
    size = np.maximum(size, _THINNEST)
    others = nearest(centre.T, centre.T, len(boxes) if len(boxes) <= ALL_COMPARED else _COMPARED)
    reach = (size[..., None] + size.take(others, axis=1)) / 2
    reach -= abs(centre[..., None] - centre.take(others, axis=1))
    is_meeting = (reach.min(axis=0) > 0) & (np.arange(len(boxes))[:, None] < others)
    first, column = is_meeting.nonzero()
    second, volume = others[first % len(others), column], size.prod(axis=0)
    most = np.minimum(size[:, first], size[:, second])
    common = np.minimum(reach[:, first, column], most).prod(axis=0)
    shares = common / (volume[first] + volume[second] - common)
    pairs = zip(first.tolist(), second.tolist(), shares.tolist(), strict=True)
    return [Overlap(places[a], places[b], share) for a, b, share in pairs if share >= LEAST_SHARE]


def _box(thing: Thing) -> tuple[float, ...] | None:
    """Its centre, then its size."""
    if thing.position and thing.size:
        return *thing.position, *thing.size
    if thing.box:
        left, top, right, bottom = thing.box
        return (left + right) / 2, (top + bottom) / 2, 0, right - left + 1, bottom - top + 1, 1
    return None
