"""The directions in which a speaker may be looking, and where things fall under each."""

from functools import cached_property

import numpy as np

from whichone.arrays import Floats, stacked, unit
from whichone.scene.layout import COMPASS, FLAT, NEIGHBOURS, Layout
from whichone.scene.neighbours import nearest
from whichone.tuning import tuned

DIRECTIONS = 8

_TUNED = tuned(__file__, "sightlines.toml")
# Reasons to think that someone who looks at a thing looks one way rather than another.
CUES = tuple(_TUNED.cues)


class Sightlines:
    """Arrays are [row, direction]. Direction 0 is the viewer's own, if that is known."""

    def __init__(self, layout: Layout, viewer: int) -> None:
        self._layout, self._viewer = layout, viewer
        x, y = layout.facing[viewer] if layout.faced[viewer] else COMPASS[0]
        angles = np.arctan2(y, x) + np.arange(DIRECTIONS) * 2 * np.pi / DIRECTIONS
        self.ahead: Floats = np.array([np.cos(angles), np.sin(angles)])  # [axis, direction]
        rightward = np.array([np.sin(angles), -np.cos(angles)])
        centre, half = layout.centre[:, FLAT], layout.half[:, FLAT]
        self.across: Floats = np.asfortranarray((centre @ rightward).round(6))  # see `take`
        self.depth: Floats = np.asfortranarray((centre @ self.ahead).round(6))
        self.half_across: Floats = np.asfortranarray(np.sqrt(half**2 @ rightward**2))
        self.half_depth: Floats = np.asfortranarray(np.sqrt(half**2 @ self.ahead**2))
        self.position: Floats = stacked([self.across, self.depth])
        self.extent: Floats = stacked([self.half_across, self.half_depth])
        self.has_viewer = bool(layout.posed[viewer])
        self.cues: Floats = self._cues()  # [row, direction, cue]

    # The log-odds of each direction, for someone who looks at a thing or seeks its front.
    @cached_property
    def by_room(self) -> Floats:
        return self._odds(_TUNED.by_room)

    @cached_property
    def by_viewer(self) -> Floats:
        return self._odds(_TUNED.by_viewer)

    @cached_property
    def looking_at(self) -> Floats:
        return self.by_room + self.by_viewer

    @cached_property
    def front(self) -> Floats:
        return self._odds(_TUNED.front) + self.by_viewer * ~self._layout.faced[:, None]

    def _odds(self, weights: object) -> Floats:
        odds = self.cues.reshape(-1, len(CUES)) @ [getattr(weights, cue, 0.0) for cue in CUES]
        return np.asfortranarray(odds.reshape(-1, DIRECTIONS))

    def _cues(self) -> Floats:
        layout = self._layout
        centre = layout.centre[:, FLAT]
        wall = np.exp(-layout.wall_gaps / _TUNED.wall_reach) @ COMPASS
        breadth = self.half_across + self.half_depth + _TUNED.margin
        square = abs(self.ahead).max(axis=0) ** _TUNED.squareness
        cues = {
            "outward": unit(centre, _TUNED.at_centre) @ self.ahead,
            "wall": wall @ self.ahead,
            "back": -layout.facing @ self.ahead,
            "broadside": (self.half_across - self.half_depth) / breadth,
            "door": self._from_door() @ self.ahead,
            "square": square + np.zeros_like(self.depth),
            "viewer": self._from_viewer() @ self.ahead,
        }
        cues["support"] = self._of_support(cues["back"] + 0.5 * cues["wall"] + cues["broadside"])
        return stacked([cues[name] for name in CUES])

    def _from_door(self) -> Floats:
        layout = self._layout
        doors = layout.centre[layout.of_kind("door") & layout.placed, FLAT]
        if not len(doors):
            return np.zeros((len(layout.centre), 2))
        doors = doors[nearest(layout.centre[:, FLAT], doors, NEIGHBOURS)]
        return unit(layout.centre[:, None, FLAT] - doors, 0.5).mean(axis=1)

    def _from_viewer(self) -> Floats:
        """The viewer's own facing for what is ahead; they would turn to look at the rest."""
        layout, viewer = self._layout, self._viewer
        facing = layout.facing[viewer, None].repeat(len(layout.centre), axis=0)
        if not layout.placed[viewer]:
            return facing
        sight = unit(layout.centre[:, FLAT] - layout.centre[viewer, FLAT])
        in_view = (sight * facing).sum(axis=1, keepdims=True) > _TUNED.in_view
        in_view[viewer] = True
        return np.where(in_view, facing, sight)

    def _of_support(self, cue: Floats) -> Floats:
        """For each thing, the cue of the furniture that it rests on."""
        layout, my = self._layout, _TUNED.support
        bases = np.flatnonzero(~layout.structural & layout.placed & (layout.radius > my.radius))
        rows = np.arange(len(cue))[:, None]
        bases = bases[nearest(layout.centre, layout.centre[bases], NEIGHBOURS)]
        bottom = layout.bottom[:, None]
        rests = bottom > layout.bottom[bases] + my.lowest_shelf
        rests &= bottom < layout.top[bases] + my.above
        rests &= layout.radius[rows] < layout.radius[bases]
        for centre, half in zip(layout.centre.T[FLAT], layout.half.T[FLAT], strict=True):
            rests &= abs(centre[:, None] - centre[bases]) < half[bases] + my.margin
        share = rests / np.maximum(rests.sum(axis=1, keepdims=True), 1)
        return (share[:, None] @ cue[bases])[:, 0]
