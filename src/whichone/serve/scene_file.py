"""A scene that follows its file."""

from functools import lru_cache
from pathlib import Path

from whichone.errors import InputError
from whichone.scene import Scene


class SceneFile:
    """Gives the same `Scene` until the file changes, so that resolvers find it warm."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._load = lru_cache(1)(lambda _version: Scene.load(path))

    def current(self) -> Scene:
        """The scene as the file now has it. A broken file is an error, never a stale room."""
        try:
            status = self._path.stat()
        except OSError as error:
            raise InputError(f"{self._path}: cannot be read: {error.strerror}") from None
        return self._load((status.st_ino, status.st_size, status.st_mtime_ns))
