"""The served scene, as each request has rearranged it."""

from functools import lru_cache

from whichone.scene import Scene, Viewer
from whichone.serve.messages import Changes

_MOST_KEPT = 16
_MOST_THINGS_KEPT = 20_000  # over all of the kept arrangements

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
        return self._scene.rearranged(dict(moves)).with_viewer(viewer)
