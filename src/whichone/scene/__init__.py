"""Scenes: the things that a speaker might mean, and where the speaker stands."""

from whichone.scene.things import Scene, Thing, Viewer

__all__ = ["Scene", "Thing", "Viewer"]
