"""The served scene, as each request has rearranged it."""

from functools import lru_cache

from whichone.scene import Listener, Scene, Viewer
from whichone.scene.people import checked_listener, checked_viewer
from whichone.serve.messages import Changes

_MOST_KEPT = 16
_MOST_THINGS_KEPT = 20_000  # over all of the kept arrangements

_Point = tuple[float, float, float]


class Rooms:
    """Gives the same `Scene` for the same recent changes, so that resolvers find it warm."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        kept = max(1, min(_MOST_KEPT, _MOST_THINGS_KEPT // max(1, len(scene))))
        self._arranged = lru_cache(kept)(_arranged)

    def after(self, changes: Changes) -> Scene:
        scene = self.scene.standard if changes.standard else self.scene
        if changes.is_unchanged:
            return scene
        people = changes.model_dump(include={"viewer", "listener"})
        return self._arranged(
            scene,
            frozenset((changes.moved or {}).items()),
            checked_viewer(people["viewer"], scene.frame),
            checked_listener(people["listener"], scene, scene.frame),
        )


def _arranged(
    scene: Scene,
    moves: frozenset[tuple[str, _Point]],
    viewer: Viewer | None,
    listener: Listener | None,
) -> Scene:
    return scene.rearranged(dict(moves)).with_people(viewer, listener)
