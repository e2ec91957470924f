"""Large scenes, each at two sizes, to show how time and memory grow."""

import random
import resource
from functools import partial

from timing import inputs
from timing.inputs import HAS_REQUESTS
from timing.samples import Sample, timed
from whichone import Scene, describe, resolve

SIZES = (1000, 10_000)
_TURNS = ["the box", "the box on the box", "the red box", "the shelf with a box on it"]


def _stock_list(_, size):
    chance = random.Random(size)
    return [
        {
            "id": f"b{at}",
            "label": "".join(chance.choices("abcdefghiklmnoprstu", k=8)) + " box",
            "position": [at % 90 * 0.6, at // 90 * 0.6, 0.25],
            "size": [0.5] * 3,
        }
        for at in range(size)
    ]


def _shelves(_, size):
    shelves = [{"id": f"s{at}", "label": "shelf"} for at in range(size // 2)]
    return shelves + [_box_on(at, f"s{at}") for at in range(size // 2)]


def _pallet(_, size):
    return [{"id": "p", "label": "pallet"}, *(_box_on(at, "p") for at in range(size - 1))]


def _box_on(number, base):
    return {"id": f"b{number}", "label": "box", "relations": {"on": base}}


SHAPES = {
    "things in rooms": inputs.tiled_rooms,
    "distinct labels": _stock_list,
    "boxes and their shelves": _shelves,
    "boxes on a pallet": _pallet,
}


def lines_of(shape, size):
    return f"{size:,} {shape}: loading and indexing", f"{size:,} {shape}: `describe` or a reply"


def _talk(scene):
    yield from (partial(describe, f"b{at}", scene) for at in range(5, 13))
    yield from (lambda text=text: resolve(text, scene).reply for text in _TURNS)


def _indexed(things, scenes):
    scenes.append(Scene.from_dict({"objects": things}))
    return resolve("the nearest thing", scenes[0]).candidates


def growth(data):
    if not HAS_REQUESTS:  # 0.1.0 runs out of memory
        return
    for shape, things_of in SHAPES.items():
        for turn in _talk(Scene(things_of(data, 40))):
            turn()
        for size in SIZES:
            (first, later), scenes = lines_of(shape, size), []
            yield timed(first, _indexed, things_of(data, size), scenes)
            yield from (timed(later, turn) for turn in _talk(scenes[0]))


def large(data):
    texts = [row["text"] for row in inputs.lines(data / "rooms/nr3d-dev.jsonl")]
    for size in SIZES:
        work, scenes = f"An Nr3D description, among {size:,} things", []
        _indexed(inputs.tiled_rooms(data, size), scenes)
        for text in random.Random(size).sample(texts, 200):
            yield timed(work, lambda *said: resolve(*said).candidates, text, scenes[0])
        yield Sample(work, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, "MB")
