"""Sentences and scenes, through only what every release has in its public API."""

import json
import random
from functools import cache
from itertools import count, cycle, pairwise, product
from pathlib import Path
from typing import NamedTuple

import whichone
from whichone import Scene

EXAMPLES = Path(__file__).parents[2] / "examples"
KITCHEN, TRAVEL = (str(EXAMPLES / name) for name in ("kitchen.yaml", "travel.yaml"))
HAS_REQUESTS = hasattr(whichone, "interpret")  # 0.1.0 has no requests, pictures or live scenes
_COLOURS = ["", "blue ", "red ", "white ", "black "]
_RELATIONS = ["on", "near", "nearest", "left of", "behind", "next to", "in front of"]
_CITIES = ["Newark", "Dallas", "Boston", "Denver", "Miami", "Austin", "Seattle"]


class Row(NamedTuple):
    text: str
    scene: Scene


def lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def records(path, most):
    """About `most` rows of a corpus: all of those of some scenes, and no sentence twice in one."""
    by_scene = {}
    for row in lines(path):
        row["scene"] = str((path.parent / row["scene"]).resolve())
        by_scene.setdefault(row["scene"], {})[row["text"]] = row
    groups = random.Random(0).sample([*by_scene.values()], len(by_scene))
    return [row for group in groups for row in group.values()][:most]


def rows(path, most):
    @cache
    def scene(file, listener):
        loaded, listener = Scene.load(file), json.loads(listener)
        return loaded.with_people(listener=listener) if listener else loaded

    return [
        Row(row["text"], scene(row["scene"], json.dumps(row.get("listener"))))
        for row in records(path, most)
    ]


def sentences(labels, most, form="the {}{} {} the {}"):
    """Distinct descriptions, or requests, about things with these labels."""
    labels = sorted(set(labels))
    every = [form.format(*each) for each in product(_COLOURS, labels, _RELATIONS, labels)]
    return random.Random(0).sample(every, min(most, len(every)))


def kitchen_sentences(most, *form):
    return sentences((thing.label for thing in Scene.load(KITCHEN)), most, *form)


def travel_turns():
    return [
        [f"confirm(orig-city={origin})", f"confirm(dest-city={destination})"]
        for origin, destination in product(_CITIES, repeat=2)
    ]


def next_frame(things, chance):
    """The things as a detector might give them a moment later, as plain data."""
    moved = (
        {**thing, "position": [each + chance.gauss(0, 0.003) for each in thing["position"]]}
        for thing in chance.sample(things, len(things))
    )
    return {"objects": [*moved]}


def detected_rooms(data, size):
    """A real detector's boxes, made up to `size` with those of the next room."""
    paths = sorted({row["scene"] for row in records(data / "perception/detected-dev.jsonl", None)})
    rooms = [json.loads(Path(path).read_text())["objects"] for path in paths]
    for room, more in pairwise(rooms):
        yield [{**thing, "id": f"d{at}"} for at, thing in enumerate([*room, *more][:size])]


def tiled_rooms(data, size):
    """Real rooms side by side, as the things of one scene."""
    things, side = [], int((size / 33) ** 0.5) + 1
    for room, path in zip(count(), cycle(sorted((data / "rooms/scenes").iterdir()))):
        for thing in json.loads(path.read_text())["objects"]:
            x, y, z = thing["position"]
            position = [x + 12 * (room % side), y + 12 * (room // side), z]
            things.append({**thing, "id": f"b{len(things)}", "position": position})
        if len(things) >= size:
            break
    return things[:size]
