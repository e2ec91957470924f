"""Turn a scene, to measure how much a model relies on rooms being square to the axes."""

import math

from msgspec.structs import replace

from whichone.scene import Scene, Thing, Viewer


def turned(scene: Scene, radians: float) -> Scene:
    """The scene turned anticlockwise about z, with each box refitted to the axes."""
    cos, sin = math.cos(radians), math.sin(radians)

    def turn(x: float, y: float) -> tuple[float, float]:
        return cos * x - sin * y, sin * x + cos * y

    def pose(part: Thing | Viewer) -> dict[str, tuple[float, ...] | None]:
        return {
            "position": part.position and (*turn(*part.position[:2]), part.position[2]),
            "facing": part.facing and turn(*part.facing),
        }

    def refit(width: float, depth: float, height: float) -> tuple[float, float, float]:
        return width * abs(cos) + depth * abs(sin), width * abs(sin) + depth * abs(cos), height

    return Scene(
        (replace(thing, size=thing.size and refit(*thing.size), **pose(thing)) for thing in scene),
        scene.viewer and replace(scene.viewer, **pose(scene.viewer)),
    )
