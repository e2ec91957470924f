"""A scene's geometry as arrays, with the room that it implies."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any, TypeVar, cast

import numpy as np

from whichone.arrays import Floats, Indices, Mask, sigmoid, unit
from whichone.files import bundled
from whichone.scene.axes import Plan, squared
from whichone.scene.labels import unnumbered
from whichone.scene.neighbours import nearest
from whichone.scene.people import Viewer
from whichone.scene.scenes import Scene
from whichone.words.nouns import Nouns

X, Y, Z = range(3)
FLAT = slice(X, Z)
COMPASS = np.array([[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]])
_TO_THE_RIGHT = np.roll(np.arange(len(COMPASS)), 1)  # of each direction

# Landmarks that every room has, listed or not. Their rows follow the things' rows.
SITES = ("speaker", "listener", "room", "floor", "ceiling", *["wall"] * 4, *["corner"] * 4)
_SITE_PLACES = {site: np.flatnonzero(np.array(SITES) == site) for site in SITES}

_UNSEEN_WALL = 0.3  # metres from the last thing to a wall that the scene does not list
_ROOM_GAP = 3.0  # metres; things further than this, and than the room is long, are not in it
_SPECK = 0.04  # a thing under this share of the longest does not stretch the room
_SQUARE_SLOPE = 8  # how fast a footprint stops being square, by the logarithm of its aspect
_LEAST_HALF = 0.01  # metres
_STACK_SLACK = 0.2  # of a thing's height
_HANDFUL = 0.15  # metres
_WALL_OVERLAP = 0.05  # metres
_KINDS = bundled(__file__, "holders.toml")
NEIGHBOURS = 16  # the walls, doors or pieces of furniture that each thing is compared with

_Derived = TypeVar("_Derived")


class Layout:
    """Boxes of things and sites. Arrays are [row] or [row, axis]."""

    is_picture = False

    def __init__(self, scene: Scene, nouns: Nouns, labels: Sequence[str] = ()) -> None:
        """`labels` are the things' nouns, where their own labels say more than that."""
        things = scene.things
        people = [person for person in (scene.viewer, scene.listener) if person] or [Viewer()]
        self._nouns = nouns
        self.count = count = len(things)
        labels = labels or [thing.label for thing in things]
        self.labels = [unnumbered(label.lower()) for label in labels] + list(SITES)
        self._distinct = tuple(sorted(set(self.labels[:count])))
        places = {label: place for place, label in enumerate(self._distinct)}
        label_of = [places[label] for label in self.labels[:count]]
        # Each row's place among the distinct labels. The sites' place comes after those.
        self.label_of = np.array(label_of + [len(places)] * len(SITES))
        self.sites = {site: count + places for site, places in _SITE_PLACES.items()}
        self.speaker = count + SITES.index("speaker")
        self.listener = self.speaker + len(people) - 1  # a lone person's row stands for both
        self.people = range(self.speaker, self.listener + 1)
        self.sites["listener"] = np.array([self.listener])
        positions = [thing.position for thing in things] + [person.position for person in people]
        facings = [thing.facing for thing in things] + [person.facing for person in people]
        self.centre, self.placed = self._rows(positions, 3)
        size, self.sized = self._rows([thing.size for thing in things], 3)
        facing, self.faced = self._rows(facings, 2)
        self.pictured: Mask = np.zeros(len(size), dtype=bool)  # placed only by a picture's box
        self.pictured[:count] = [t.box is not None and t.position is None for t in things]
        self.posed: Mask = self.placed | self.faced
        self.is_viewed = bool(self.posed[self.people].any())
        self.half, self.facing = size / 2, unit(facing)
        plan = Plan(self.centre[:, FLAT], self.half[:, FLAT], self.facing)
        furnished = self.placed & (np.arange(len(self.placed)) < count)  # people are no clue
        plan = squared(plan, furnished, self.of_kind)
        self.centre[:, FLAT], self.half[:, FLAT], self.facing = plan
        self._add_room()
        self.low, self.high = self.centre - self.half, self.centre + self.half
        self.boxed: Mask = self.placed & (self.sized | (np.arange(len(self.placed)) >= count))

    def _rows(self, values: Sequence[tuple[float, ...] | None], width: int) -> tuple[Floats, Mask]:
        rows = np.zeros((self.count + len(SITES), width), order="F")  # see `take`
        known = np.zeros(len(rows), dtype=bool)
        known[: len(values)] = [value is not None for value in values]
        rows[known] = np.fromiter(chain(*filter(None, values)), float).reshape(-1, width)
        return rows, known

    def _add_room(self) -> None:
        """Take the room to be the box around the things, and put its middle at the origin."""
        if not self.placed.any():
            self.room_half: Floats = np.ones(3)
            return
        low, high = _room(
            (self.centre - self.half)[self.placed], (self.centre + self.half)[self.placed]
        )
        origin = np.append((low + high)[FLAT] / 2, low[Z])
        # Rounding keeps exact ties exact, wherever the scene's own origin was.
        self.centre[self.placed] = (self.centre[self.placed] - origin).round(6)
        self.room_half = half = ((high - low) / 2).round(6)
        sites, middle = self.sites, np.array([0, 0, half[Z]])
        self.centre[sites["room"][0] :] = middle
        self.placed[sites["room"][0] :] = True
        for site, side in (("floor", -1), ("ceiling", 1)):
            self.centre[sites[site], Z] += side * half[Z]
            self.half[sites[site], FLAT] = half[FLAT]
        self.centre[sites["wall"], FLAT] = COMPASS * half[FLAT]
        self.half[sites["wall"], FLAT] = (1 - abs(COMPASS)) * half[FLAT]
        self.centre[sites["corner"], FLAT] = (COMPASS + COMPASS[_TO_THE_RIGHT]) * half[FLAT]
        self.half[np.concatenate([sites["wall"], sites["corner"], sites["room"]]), Z] = half[Z]

    def of_kind(self, *kinds: str) -> Mask:
        """Which things are of one of these kinds."""
        return np.logical_or.reduce(self.of_each_kind(*kinds), axis=1)

    def of_each_kind(self, *kinds: str) -> Mask:
        """[row, kind]"""
        if (table := self._derived.get(kinds)) is None:
            table = self._derived[kinds] = _kinds_table(self._nouns, self._distinct, kinds)
        return cast(Mask, table[self.label_of])

    def derived(self, work: Callable[["Layout"], _Derived]) -> _Derived:
        """What a matcher works out from the rows, once for each layout."""
        if work not in self._derived:
            self._derived[work] = work(self)
        return self._derived[work]

    @cached_property
    def _derived(self) -> dict[object, Any]:
        return {}

    @cached_property
    def structural(self) -> Mask:
        mask = self.of_kind(*self._nouns.structural)
        mask[self.count :] = True
        return mask

    @cached_property
    def enclosing(self) -> Mask:
        return self.of_kind(*_KINDS["enclosing"])

    @cached_property
    def shallow(self) -> Mask:
        return self.of_kind(*_KINDS["shallow"])

    @cached_property
    def shelving(self) -> Mask:
        return self.of_kind(*_KINDS["shelving"])

    @cached_property
    def small(self) -> Mask:
        """Things that fit in a hand."""
        return self.placed & self.sized & (2 * self.half.max(axis=1) <= _HANDFUL)

    @cached_property
    def radius(self) -> Floats:
        """Half the side of a square with the same footprint."""
        return np.sqrt(self.half[:, X] * self.half[:, Y])

    @cached_property
    def length(self) -> Floats:
        return 2 * self.half[:, FLAT].max(axis=1)

    @cached_property
    def breadth(self) -> Floats:
        return 2 * self.half[:, FLAT].min(axis=1)

    @cached_property
    def height(self) -> Floats:
        return 2 * self.half[:, Z]

    @cached_property
    def bottom(self) -> Floats:
        return self.low[:, Z]

    @cached_property
    def top(self) -> Floats:
        return self.high[:, Z]

    @cached_property
    def along_x(self) -> Floats:
        """Near 1 for a thing that is long in x, near 0 for one long in y, 0.5 for a square."""
        ratio = np.log((self.half[:, X] + _LEAST_HALF) / (self.half[:, Y] + _LEAST_HALF))
        return sigmoid(_SQUARE_SLOPE * ratio)

    @cached_property
    def stack_feet(self) -> Indices:
        """[row]: the lowest of the things of its label that it stands on; else the row itself."""
        below = np.arange(len(self.centre))
        boxed = np.flatnonzero(self.placed & self.sized & ~self.structural)
        soles, crowns = self.centre[boxed], self.centre[boxed]
        soles[:, Z], crowns[:, Z] = self.low[boxed, Z], self.high[boxed, Z]
        upper, lower = boxed[:, None], boxed[nearest(soles, crowns, 3)]
        offset = self.centre[upper] - self.centre[lower]
        slack = _STACK_SLACK * self.height[upper]
        stands = (self.label_of[upper] == self.label_of[lower]) & (offset[..., Z] > slack)
        stands &= (abs(offset) <= self.half[lower])[..., FLAT].all(axis=-1)
        stands &= self.low[upper, Z] - self.high[lower, Z] <= slack  # plates nest
        if not stands.any():
            return below
        upper, lower = np.broadcast_arrays(upper, lower)
        below[upper[stands]] = lower[stands]
        while (below[below] != below).any():
            below = below[below]
        return below

    @cached_property
    def wall_gaps(self) -> Floats:
        """[row, compass direction]: the clear distance to the next wall that way."""
        walls = np.flatnonzero(self.of_kind("wall") & self.placed)
        reach, extent = self.centre[:, FLAT] @ COMPASS.T, self.half[:, FLAT] @ abs(COMPASS).T
        bounds = abs(COMPASS) @ self.room_half[FLAT]
        gaps: Floats = bounds - reach - extent + (_UNSEEN_WALL if len(walls) else 0)
        aside, width = reach[:, _TO_THE_RIGHT], extent[:, _TO_THE_RIGHT]
        if len(walls):
            walls = walls[nearest(self.centre, self.centre[walls], NEIGHBOURS)]
            walls = walls.T  # NumPy is slow to reduce a short middle axis
            ahead = reach[walls] - reach  # [wall, row, direction]
            blocks = abs(aside[walls] - aside) < width[walls] + width / 2
            blocks &= (width > extent)[walls] & (ahead > -_WALL_OVERLAP)
            clear = np.where(blocks, ahead - extent[walls] - extent, np.inf)
            gaps = np.minimum(gaps, clear.min(axis=0))
        return np.maximum(gaps, 0)

    @cached_property
    def corner_gap(self) -> Floats:
        nearer = np.minimum(self.wall_gaps[:, :2], self.wall_gaps[:, 2:])
        return np.hypot(nearer[:, X], nearer[:, Y])


def _room(low: Floats, high: Floats) -> tuple[Floats, Floats]:
    """The box that grows from the longest thing, taking in whatever is not far beyond it."""
    span = (high - low).max(axis=1)
    counted = (span >= _SPECK * span.max()) | (span == 0)  # a point may be of any size
    low, high, inside = low[counted], high[counted], (span == span.max())[counted]
    while True:
        least, most = low[inside].min(axis=0), high[inside].max(axis=0)
        gap = np.maximum(least - high, low - most).max(axis=1)
        if (grown := gap <= max(_ROOM_GAP, (most - least).max())).sum() == inside.sum():
            return least, most
        inside = grown


def _kinds_table(nouns: Nouns, labels: tuple[str, ...], kinds: tuple[str, ...]) -> Mask:
    """[label, kind], and then a line for the sites."""
    lines = [*map(_lines_for(nouns, kinds), labels), bytes(len(kinds))]
    return np.frombuffer(b"".join(lines), dtype=bool).reshape(len(lines), len(kinds))


@lru_cache(256)  # a robot builds a new scene, with much the same labels, for every frame
def _lines_for(nouns: Nouns, kinds: tuple[str, ...]) -> Callable[[str], bytes]:
    return lru_cache(4096)(nouns.sorter(kinds))
