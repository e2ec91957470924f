"""The resolver's accuracy on rooms: both models, turned rooms, speech, and ablations.

python benchmarks/accuracy.py ROOMS_DIR [SPOKEN_DIR] [--model FILE]

SPOKEN_DIR is a folder that `whichone speak` wrote.
"""

import argparse
import math
import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from listings import numbered, turned, with_boxless_thing
from msgspec import structs

from whichone import Resolver, Scene
from whichone.ground.learned.weights import Learned
from whichone.ground.model import Model
from whichone.learn import alterations
from whichone.learn.corpus import Row, read_corpus
from whichone.learn.evaluate import evaluate

ALTERATIONS = {
    "Sizes rounded to 5 cm": alterations.rounded,
    "A thing with no box added": with_boxless_thing,
    "Padded to 410 things": alterations.padded,
    "Numbered labels": numbered,
    "Named colours": alterations.with_named_colours,
}


def rows_of(path: Path) -> list[Row]:
    return [row for row in read_corpus(path) if isinstance(row, Row)]


def with_scenes(rows: list[Row], change: Callable[[Scene], Scene]) -> list[Row]:
    scenes = {row.scene_path: row.scene for row in rows}
    changed = {path: change(scenes[path]) for path in sorted(scenes)}
    return [replace(row, scene=changed[row.scene_path]) for row in rows]


def without_field(field: str) -> Callable[[Scene], Scene]:
    return lambda scene: Scene(structs.replace(thing, **{field: None}) for thing in scene)


def without_cues(learned: Learned, unwanted: Callable[[str], bool]) -> Learned:
    vectors = np.array([not unwanted(cue) for cue in learned.vector_cues])
    scalars = np.array([not unwanted(cue) for cue in learned.scalar_cues])
    arrays = learned.arrays | {
        "cue": learned.arrays["cue"] * vectors[:, None],
        "bias": learned.arrays["bias"] * scalars,
    }
    return Learned(arrays, learned.vector_cues, learned.scalar_cues)


def show(name: str, rows: list[Row], model: Model | str) -> None:
    report = evaluate(rows, Resolver(model))
    assert report.accuracy and report.timing and report.calibration_error is not None
    outcomes = " | ".join(f"{100 * rate.rate:.1f}" for rate in report.outcomes.values())
    print(
        f"| {name} | {100 * report.accuracy.rate:.1f} | {report.calibration_error:.3f} "
        f"| {outcomes} | {report.timing.median_ms:.2f} |",
        flush=True,
    )


def ablations(rows: list[Row], model: Model) -> None:
    learned = model.learned
    assert learned is not None
    readings = {cue for cue in learned.scalar_cues if "=" not in cue}
    for name, unwanted in {
        "No wording match": lambda cue: cue.startswith("said:"),
        "No cue words in relations": lambda cue: cue.startswith(("word:", "after:", "not:")),
        "No learned scores for readings": readings.__contains__,
    }.items():
        show(name, rows, replace(model, learned=without_cues(learned, unwanted)))
    show("No sentence network", rows, replace(model, sentence=None))
    show("Scenes without colours", with_scenes(rows, without_field("color")), model)
    show("Scenes without facings", with_scenes(rows, without_field("facing")), model)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rooms", type=Path)
    parser.add_argument("spoken", type=Path, nargs="?")
    parser.add_argument("--model")
    options = parser.parse_args()
    model = Model.load(options.model)
    print(
        "| Run | Top-1 | ECE | Right | Asked | Refused | Wrong | Median ms |\n" + "|---" * 8 + "|"
    )
    for corpus in ("nr3d", "sr3d", "scanrefer"):
        rows = rows_of(options.rooms / f"{corpus}-dev.jsonl")
        show(f"{corpus}-dev, default", rows, model)
        show(f"{corpus}-dev, rules", rows, "rules")
    rows, chance = rows_of(options.rooms / "nr3d-dev.jsonl"), random.Random(0)
    askew = with_scenes(rows, lambda scene: turned(scene, chance.uniform(0, math.tau)))
    show("Turned rooms", askew, model)
    for name, alter in ALTERATIONS.items():
        show(name, with_scenes(rows, partial(alter, chance=chance)), model)
    for name in ("typed", "corpus", "top") if options.spoken else ():
        show(f"Spoken, {name}.jsonl", rows_of(options.spoken / f"{name}.jsonl"), model)
    ablations(rows, model)


if __name__ == "__main__":
    main()
