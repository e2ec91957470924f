"""The scene that a server answers about, and the file that it came from."""

from collections.abc import Callable
from pathlib import Path
from typing import Self

from whichone.files import kept_until_changed
from whichone.scene import Scene
from whichone.serve.rooms import Rooms


class ServedScene:
    """`load` reads a file as the server's options say, such as with a detector's class names."""

    def __init__(self, scene: Scene, load: Callable[[Path], Scene] = Scene.load) -> None:
        self.load, self.name = load, "scene"
        self.rooms = Rooms(scene)
        self._latest: Callable[[], Scene] = lambda: scene

    @classmethod
    def of_file(cls, path: Path, load: Callable[[Path], Scene] = Scene.load) -> Self:
        latest = kept_until_changed(load, 1)
        served = cls(latest(path), load)
        served.name, served._latest = path.name, lambda: latest(path)
        return served

    @property
    def scene(self) -> Scene:
        return self.rooms.scene

    def read_again(self) -> Scene:
        """Takes up any edit of the file. If that fails, the last good scene is still served."""
        if (scene := self._latest()) is not self.scene:
            self.rooms = Rooms(scene)
        return scene
