"""The served scene, as each request has rearranged it."""

from functools import lru_cache
from math import dist

from msgspec.structs import replace

from whichone.errors import InputError
from whichone.scene import Scene, Thing, Viewer
from whichone.scene.fields import show
from whichone.serve.messages import Changes

_MOST_KEPT = 16
_MOST_THINGS_KEPT = 20_000  # over all of the kept arrangements
_SAME_SHIFT = 0.01  # metres

_Point = tuple[float, float, float]


class Rooms:
    """Gives the same `Scene` for the same recent changes, so that resolvers find it warm."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        kept = max(1, min(_MOST_KEPT, _MOST_THINGS_KEPT // max(1, len(scene))))
        self._arranged = lru_cache(kept)(self._arrange)

    def after(self, changes: Changes) -> Scene:
        if not changes.moved and changes.viewer is None:
            return self._scene
        viewer = self._scene.viewer if changes.viewer is None else Viewer(**dict(changes.viewer))
        return self._arranged(frozenset((changes.moved or {}).items()), viewer)

    def _arrange(self, moves: frozenset[tuple[str, _Point]], viewer: Viewer | None) -> Scene:
        moved = dict(moves)
        for id_ in moved:
            if id_ not in self._scene:
                raise InputError(f"moved: the scene has no object {show(id_)}")
        if not moved:
            return self._scene.with_viewer(viewer)
        return Scene((self._placed(thing, moved) for thing in self._scene), viewer)

    def _placed(self, thing: Thing, moved: dict[str, _Point]) -> Thing:
        """Stated relations outrank geometry, so those of things that have parted must go."""
        relations: dict[str, tuple[str, ...]] = {}
        for relation, other in thing.related():
            if dist(_shift(thing, moved), _shift(self._scene[other], moved)) < _SAME_SHIFT:
                relations[relation] = (*relations.get(relation, ()), other)
        return replace(thing, position=moved.get(thing.id, thing.position), relations=relations)


def _shift(thing: Thing, moved: dict[str, _Point]) -> list[float]:
    before = thing.position or (0, 0, 0)
    return [new - old for new, old in zip(moved.get(thing.id, before), before, strict=True)]
