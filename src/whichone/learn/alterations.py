"""Other ways in which the same room might be listed. None should change what a speaker means."""

from collections.abc import Callable
from random import Random

import numpy as np
from msgspec.structs import replace

from whichone.scene import Scene, Thing
from whichone.scene.colour import nearest_name

_STEP = 0.05  # metres
_LARGE = 410  # things
_SPECK = (0.03, 0.03, 0.02)
_PARTLY = 0.1  # the share of things that lose their boxes


def _each(scene: Scene, change: Callable[[Thing], Thing]) -> Scene:
    return Scene(map(change, scene), scene.viewer)


def rounded(scene: Scene, chance: Random) -> Scene:
    """Sizes in steps of 5 cm."""

    def stepped(thing: Thing) -> Thing:
        size = thing.size and tuple(max(1, round(side / _STEP)) * _STEP for side in thing.size)
        return replace(thing, size=size)

    return _each(scene, stepped)


def partly_boxed(scene: Scene, chance: Random) -> Scene:
    def stripped(thing: Thing) -> Thing:
        position = chance.choice((None, thing.position))
        return replace(thing, position=position, size=None) if chance.random() < _PARTLY else thing

    return _each(scene, stripped)


def padded(scene: Scene, chance: Random) -> Scene:
    """With paperclips strewn over the floor, up to 410 things."""
    positions = np.array([thing.position for thing in scene if thing.position] or [(0, 0, 0)])
    (west, south, floor), (east, north, _) = positions.min(axis=0), positions.max(axis=0)
    specks = (
        Thing(
            f"pad{n}",
            "paperclip",
            (chance.uniform(west, east), chance.uniform(south, north), floor),
            _SPECK,
        )
        for n in range(len(scene), _LARGE)
    )
    return Scene((*scene, *specks), scene.viewer)


def with_named_colours(scene: Scene, chance: Random) -> Scene:
    return _each(scene, lambda t: replace(t, color=t.color and nearest_name(t.color)))
