"""Makes a clean scene look like a scan."""

import tomllib
from importlib.resources import files
from random import Random

from msgspec.structs import replace

from whichone.scene import Scene, Thing
from whichone.scene.colour_names import hex_to_rgb

_COLOURS = tomllib.loads(files("whichone.scene").joinpath("data/colours.toml").read_text("utf-8"))
_KEPT_FACINGS = 0.1


def roughened(scene: Scene, rng: Random) -> Scene:
    """The scene with jittered boxes, dull and noisy hex colours, and few facings."""
    return Scene([_scanned(thing, rng) for thing in scene], scene.viewer)


def _scanned(thing: Thing, rng: Random) -> Thing:
    if thing.position and thing.size:
        # Small things move less, so that a row keeps its order.
        noise = min(0.025, 0.06 * max(thing.size))
        x, y, z = (at + rng.gauss(0, noise) for at in thing.position)
        dx, dy, dz = (max(0.01, side + rng.gauss(noise / 2, noise)) for side in thing.size)
        thing = replace(thing, position=(x, y, z), size=(dx, dy, dz))
    if isinstance(thing.color, str) and thing.color in _COLOURS:
        rgb = hex_to_rgb(_COLOURS[thing.color]["rgb"][0])
        light, wash = rng.uniform(0.65, 0.9), rng.uniform(0.2, 0.45)
        dull = (light * ((1 - wash) * c + wash * 130) + rng.gauss(0, 5) for c in rgb)
        thing = replace(thing, color="#" + "".join(f"{min(255, max(0, int(c))):02x}" for c in dull))
    return thing if rng.random() < _KEPT_FACINGS else replace(thing, facing=None)
