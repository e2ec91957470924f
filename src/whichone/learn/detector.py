"""Turns a room of true boxes into what a 3D detector might give for it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from math import log
from random import Random
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from whichone.arrays import Floats
from whichone.scene import Scene, Thing
from whichone.scene.overlaps import overlaps
from whichone.words.nouns import default_nouns

_UNDETECTED = frozenset({"wall", "floor", "ceiling"})
_KEPT = 50  # the surest boxes
_SPLIT, _FUSED, _GHOST = 0.15, 0.06, 0.25  # chances, for each thing
_COMMON = 0.015  # a label with this share of all things is seldom got wrong
_MISSED, _RIGHT = (0.2, 0.05), (0.35, 0.93)  # chances, for a rare label and a common one
_SURE, _UNSURE, _OF_PART = (9, 0.6), (2.5, 1.2), (1.5, 1.5)  # beta distributions of confidence
_GUESS_AGAIN, _GUESSED_RIGHT = (0.75, 0.25), 0.4  # the former, at a confidence of 0 and of 1
_PART = (0.2, 0.7)  # the least and the greatest share of a box
_LEAST_SIDE = 0.05  # metres
_JITTER, _LOOSE_JITTER, _LOOSE = 0.04, 0.22, 0.25  # shares of a side; the chance of the latter
_COMPARED = 150  # things that a mistaken label is drawn from
_KINDRED = 0.8  # how much nearer a label seems if people confuse it too


class Detected(NamedTuple):
    scene: Scene
    boxes: dict[str, tuple[str, ...]]  # for each true id, the detections that overlap it enough


class Detector:
    """It mistakes a label for that of a thing of like size and height in these rooms."""

    def __init__(self, rooms: Iterable[Scene], seed: int) -> None:
        things = [thing for room in rooms for thing in _findable(room)]
        self._labels, self._shapes = [t.label for t in things], np.array([*map(_shape, things)])
        self._share = cache(lambda label: self._labels.count(label) / len(things))
        self._chance, self._rng = Random(seed), np.random.default_rng(seed)

    def detect(self, room: Scene) -> Detected:
        true = _findable(room)
        found = [each for thing in true for each in self._boxes(thing, true)]
        found.sort(key=lambda each: -(each.confidence or 0))
        kept = [replace(each, id=f"d{at}") for at, each in enumerate(found[:_KEPT])]
        boxes: dict[str, tuple[str, ...]] = {thing.id: () for thing in room}
        for thing in true:
            found_too = (each.second for each in overlaps([thing, *kept]) if each.first == 0)
            boxes[thing.id] = tuple(kept[at - 1].id for at in found_too)
        return Detected(Scene(kept, room.viewer), boxes)

    def _boxes(self, thing: Thing, room: Sequence[Thing]) -> Iterator[Thing]:
        chance = self._chance
        known = min(1, self._share(thing.label) / _COMMON) ** 0.5
        if chance.random() < np.interp(known, (0, 1), _MISSED):
            return
        is_loose = chance.random() < _LOOSE
        box = self._shaken(thing, _LOOSE_JITTER if is_loose else _JITTER)
        if chance.random() < _FUSED and (near := _beside(thing, room)):
            box, is_loose = _around(thing, near), True
        is_right = chance.random() < np.interp(known, (0, 1), _RIGHT)
        sure = chance.betavariate(*(_SURE if is_right and not is_loose else _UNSURE))
        yield replace(box, label=thing.label if is_right else self._mistaken(box), confidence=sure)
        while chance.random() < np.interp(sure, (0, 1), _GUESS_AGAIN):
            label = thing.label if chance.random() < _GUESSED_RIGHT else self._mistaken(box)
            yield replace(box, label=label, confidence=sure * chance.betavariate(1, 3))
        if chance.random() < _SPLIT:
            yield replace(self._part(thing), confidence=chance.betavariate(*_OF_PART))
        if chance.random() < _GHOST:
            ghost = self._shaken(self._part(thing), 1)
            yield replace(ghost, label=self._mistaken(ghost), confidence=chance.betavariate(1, 2))

    def _shaken(self, thing: Thing, share: float) -> Thing:
        centre, size = np.array(thing.position), np.array(thing.size)
        moved = self._rng.normal(0, share, (2, 3)) * (1, 1, 0.5)
        return _boxed(thing, centre + size * moved[0] / 2, size * np.exp(moved[1]))

    def _part(self, thing: Thing) -> Thing:
        centre, size = np.array(thing.position), np.array(thing.size)
        axis, share = size.argmax(), self._chance.uniform(*_PART)
        centre[axis] += size[axis] * (1 - share) / 2 * self._chance.choice((-1, 1))
        size[axis] *= share
        return _boxed(thing, centre, size)

    def _mistaken(self, thing: Thing) -> str:
        drawn, fit = self._rng.integers(len(self._labels), size=_COMPARED), default_nouns().fit
        kindred = [fit(thing.label, self._labels[at]) > 0 for at in drawn]
        apart = np.linalg.norm(self._shapes[drawn] - _shape(thing), axis=1)
        labels = (
            self._labels[at] for at in drawn[(apart - _KINDRED * np.array(kindred)).argsort()]
        )
        return next((label for label in labels if label != thing.label), thing.label)


def _findable(room: Scene) -> list[Thing]:
    return [t for t in room if t.position and t.size and t.label not in _UNDETECTED]


def _shape(thing: Thing) -> list[float]:
    *flat, height = thing.size or (0, 0, 0)
    level = (thing.position or (0, 0, 0))[2]
    return [*(log(side + _LEAST_SIDE) for side in (*sorted(flat), height)), 2 * level]


def _beside(thing: Thing, room: Sequence[Thing]) -> Thing | None:
    """One of its kind that it touches."""
    for other in room:
        apart = abs(np.subtract(thing.position or (), other.position or ()))
        is_touching = (apart < np.add(thing.size or (), other.size or ()) / 2).all()
        if other is not thing and other.label == thing.label and is_touching:
            return other
    return None


def _around(*things: Thing) -> Thing:
    centres, sizes = np.array([(each.position, each.size) for each in things]).swapaxes(0, 1)
    low, high = (centres - sizes / 2).min(axis=0), (centres + sizes / 2).max(axis=0)
    return _boxed(things[0], (low + high) / 2, high - low)


def _boxed(thing: Thing, centre: Floats, size: Floats) -> Thing:
    """A detector gives a colour, but no front."""
    return Thing(thing.id, thing.label, (*centre.tolist(),), (*size.tolist(),), thing.color)
