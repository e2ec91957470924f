"""Turns a click on a thing into the speaker's pointing."""

from itertools import product

import numpy as np
from msgspec.structs import replace

from whichone.arrays import length, unit
from whichone.scene import Pointing, Scene, Thing, Viewer

_WAYS = unit(np.array([way for way in product((-1.0, 0.0, 1.0), repeat=3) if any(way)]))
_STAND_OFF = 0.5  # times the thing's diagonal
_LEAST_DIAGONAL = 0.1  # metres


def pointing_at(scene: Scene, thing: Thing) -> Scene:
    """The standard scene, with its speaker pointing at the thing if that has a place."""
    if thing.position:
        pointing = _clearest_ray(scene, thing)
    elif thing.box:
        left, top, right, bottom = thing.box
        pointing = Pointing(at=((left + right) / 2, (top + bottom) / 2))
    else:
        return scene
    return scene.with_people(replace(scene.viewer or Viewer(), pointing=pointing))


def _clearest_ray(scene: Scene, thing: Thing) -> Pointing:
    """A click singles out one thing, where an arm's ray would pass others on its way."""
    diagonal = max(float(length(np.array(thing.size or (0, 0, 0)))), _LEAST_DIAGONAL)
    origins = thing.position - _WAYS * _STAND_OFF * diagonal  # [way, axis]
    others = [each.position for each in scene if each.position and each is not thing]
    bearings = unit(np.reshape(others, (1, -1, 3)) - origins[:, None])  # [way, thing, axis]
    best = (bearings * _WAYS[:, None]).sum(axis=-1).max(axis=1, initial=-1).argmin()
    return Pointing(tuple(origins[best].tolist()), tuple(_WAYS[best].tolist()))
