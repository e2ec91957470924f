"""The layout of the things that have only a box in a picture."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from whichone.arrays import Floats, Mask, mask_of
from whichone.scene.images import Image
from whichone.scene.layout import Layout, X, Y, Z
from whichone.scene.things import Thing
from whichone.tuning import tuned

FACE = [X, Z]  # the picture's own axes: rightward and upward
RIGHTWARD, UPWARD = range(len(FACE))
EDGES = ("left", "bottom", "right", "top")
_MY = tuned(__file__, "picture.toml")


class PictureLayout(Layout):
    """The picture as a wall that the speaker faces, with its middle at the origin.

    Its rows are those of the room's layout, but only pictured things are placed. Lengths are in
    nominal metres, so that tolerances hold at any resolution; they are never given out.
    """

    is_picture = True

    def __init__(self, room: Layout, things: Sequence[Thing], image: Image | None) -> None:
        self._nouns, self._distinct, self.count = room._nouns, room._distinct, room.count
        self.labels, self.label_of, self.sites = room.labels, room.label_of, room.sites
        self.speaker = self.listener = room.speaker  # both see what the camera sees
        self.people, self.is_viewed = range(room.speaker, room.speaker + 1), True
        self.pictured = self.placed = self.sized = self.boxed = room.pictured
        self.faced = np.arange(len(room.pictured)) == room.speaker
        self.posed, self.facing = self.placed | self.faced, np.outer(self.faced, [0.0, 1.0])
        boxes = self._rows([thing.box for thing in things], 4)[0]
        starts, ends = boxes[self.placed, :2], boxes[self.placed, 2:]
        # With no size given, the picture is taken to have even margins around its things.
        margin = np.minimum(starts.min(axis=0), _MY.margin * ends.max(axis=0)).clip(0)
        pixels = np.array([image.width, image.height]) if image else ends.max(axis=0) + margin
        self._pixels = np.maximum(pixels, _MY.least_pixels)
        self._scale = _MY.longer_side / self._pixels.max()
        self.centre, self.half = (np.zeros((len(boxes), 3), order="F") for _ in range(2))
        self.centre[self.placed] = self.spot((starts + ends) / 2)
        self.half[self.placed] = self._solid(
            np.maximum(self._scale * (ends - starts) / 2, _MY.least_half)
        )
        self.room_half = self._solid(self._scale * self._pixels / 2)
        self.low, self.high = self.centre - self.half, self.centre + self.half

    def spot(self, pixels: Floats) -> Floats:
        """[..., axis] from [..., x and y]."""
        x, y = np.moveaxis((self._scale * (pixels - self._pixels / 2)).round(6), -1, 0)
        return np.stack([x, 0 * x, -y], axis=-1)

    @staticmethod
    def _solid(half: Floats) -> Floats:
        """A thing is taken to be as thick as its shorter side."""
        return np.insert(half, Y, half.min(axis=-1), axis=-1)

    @cached_property
    def small(self) -> Mask:
        """As on a table, all is seen at a glance, so nearness is a matter of comparison."""
        return self.pictured

    @cached_property
    def side(self) -> Floats:
        """That of a square with the same area."""
        return 2 * np.sqrt(self.half[:, X] * self.half[:, Z])

    @cached_property
    def outward(self) -> Floats:
        """[row, rightward and upward]: 0 in the middle of the picture, and 1 or -1 at its edge."""
        return self.centre[:, FACE] / self.room_half[FACE]

    @cached_property
    def is_cut(self) -> Mask:
        """[row, edge]: whether the picture's edge may hide part of it."""
        reach = np.concatenate([-self.low[:, FACE], self.high[:, FACE]], axis=1)
        return reach > np.tile(self.room_half[FACE], 2) - _MY.border

    @cached_property
    def nearness(self) -> Floats:
        """To the camera: a nearer thing's foot is lower, and it is large for its kind."""
        size = np.log(self.side, out=np.zeros(len(self.side)), where=self.placed)
        counts = np.maximum(np.bincount(self.label_of, self.placed), 1)
        size -= (np.bincount(self.label_of, size) / counts)[self.label_of]
        foot = self.low[:, Z] * ~self.is_aloft
        return _MY.by_size * size - foot

    @cached_property
    def is_aloft(self) -> Mask:
        return self.of_kind(*_MY.aloft)

    @cached_property
    def is_surface(self) -> Mask:
        return self.of_kind(*_MY.surfaces)

    @cached_property
    def is_legged(self) -> Mask:
        return self.of_kind(*_MY.legged)

    @cached_property
    def is_grounded(self) -> Mask:
        return self.of_kind(*_MY.grounded)

    @cached_property
    def is_rider(self) -> Mask:
        return self.of_kind(*_MY.riders)

    @cached_property
    def is_kept_low(self) -> Mask:
        return self.of_kind(*_MY.kept_low)

    @cached_property
    def shows_legs(self) -> Mask:
        """Whether it is seen whole and from the side, as something stands out over its top edge."""
        is_whole = self.placed & ~self.is_cut[:, EDGES.index("bottom")]
        bases = np.flatnonzero(self.is_legged & is_whole)[:, None]
        rows = np.flatnonzero(self.placed & ~self.is_legged)
        stands = abs(self.centre[rows, X] - self.centre[bases, X]) < self.half[bases, X]
        stands &= self.high[rows, Z] > self.high[bases, Z] + _MY.border
        stands &= self.low[rows, Z] < self.high[bases, Z] + _MY.border
        stands &= self.low[rows, Z] > self.centre[bases, Z]
        return mask_of(bases[stands.any(axis=1)], len(self.placed))
