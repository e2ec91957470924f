"""The short cuts for a new frame change no result."""

import gc
import weakref
from pathlib import Path

import numpy as np
import pytest

from whichone import Resolver, Scene
from whichone.ground.learned import rescorer
from whichone.ground.learned.pair_features import pair_features
from whichone.ground.matchers.relations import RELATIONS
from whichone.scene.pairs import Pairs
from whichone.speech.transcript import Transcript

KITCHEN = Scene.load(Path(__file__).parents[2] / "examples/kitchen.yaml")
SAID = [
    "the mug on the big table",
    "the chair next to the table",
    "the mug near the laptop",
    "the table with a laptop on it",
    "the chair closest to the plant",
    "the left chair",
    "the mug between the laptop and the kettle",
]


def again(scene):
    return Scene.from_dict(scene.to_dict())


@pytest.mark.parametrize("measure", [*dict.fromkeys(RELATIONS.values()), pair_features])
def test_a_measure_is_the_same_before_and_after_it_is_tabulated(measure):
    context, others = Resolver().context(again(KITCHEN)), np.arange(len(KITCHEN))
    for row in range(3):
        things = np.array([[row], [row + 1]])
        expected = measure(Pairs(context.layout, things, others))
        for _ in range(3):
            found = context.measure(measure, things, others)
            np.testing.assert_allclose(found, expected, atol=1e-6)
            found[:] = -1  # a caller may write over what it is given


def test_a_new_frame_is_ranked_as_a_known_scene_is():
    resolver = Resolver()
    for said in SAID * 2:
        known, new = (dict(resolver.resolve(said, s).ranking()) for s in (KITCHEN, again(KITCHEN)))
        assert new == pytest.approx(known, abs=1e-5)


@pytest.mark.parametrize("said", SAID)
def test_readings_score_the_same_in_one_pass_as_in_one_each(said, monkeypatch):
    heard = [Transcript(said, 0.6), Transcript(f"{said} by the window, on the left", 0.4)]
    together = dict(Resolver().resolve(heard, KITCHEN).ranking())
    monkeypatch.setattr(rescorer, "_FULL_PASS", 0)
    assert dict(Resolver().resolve(heard, KITCHEN).ranking()) == pytest.approx(together, abs=1e-5)


def test_frames_with_the_same_labels_keep_their_own_things():
    def frame(*labels):
        return Scene({"id": str(at), "label": label} for at, label in enumerate(labels))

    resolver = Resolver()
    assert resolver.resolve("the mug", frame("mug", "lamp")).chosen == ("0",)
    assert resolver.resolve("the mug", frame("lamp", "lamp", "mug")).chosen == ("2",)


def test_frames_with_the_same_words_are_still_told_apart():
    def frame(first, second):
        names = {"a": first, "b": second}
        return Scene({"id": id_, "label": "lamp", "name": name} for id_, name in names.items())

    resolver = Resolver()
    assert resolver.resolve("zorble", frame("Zorble", "Quux")).chosen == ("a",)
    assert resolver.resolve("zorble", frame("Quux", "Zorble")).chosen == ("b",)
    assert not resolver.resolve("zorble", frame("Quux", "Frob")).chosen


def test_a_frame_is_let_go_without_a_collection():
    resolver, frame = Resolver(), again(KITCHEN)
    gc.disable()
    try:
        resolver.resolve(SAID[0], frame)
        layout = weakref.ref(resolver.context(frame).layout)
        del frame
        assert layout() is None
    finally:
        gc.enable()
