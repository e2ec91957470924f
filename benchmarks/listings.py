"""Ways to list a room that training never sees, for the benchmarks and the tests."""

import math
from collections import Counter
from random import Random

from msgspec.structs import replace

from whichone.scene import Scene, Thing, Viewer


def with_boxless_thing(scene: Scene, chance: Random) -> Scene:
    return scene.with_thing(Thing("boxless", "paperclip"))


def numbered(scene: Scene, chance: Random) -> Scene:
    """Labels such as "chair 2"."""
    counts = Counter[str]()

    def with_number(thing: Thing) -> Thing:
        counts[thing.label] += 1
        return replace(thing, label=f"{thing.label} {counts[thing.label]}")

    return Scene(map(with_number, scene), scene.viewer)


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
