"""Scenes with too many things to compare each with every other."""

import gc
import random
import weakref

import numpy as np
import pytest

from whichone import Resolver, Scene
from whichone.caching import new_memory, remembered
from whichone.ground.matchers.rivals import ahead_of

VIEWER = {"position": [0, -40, 1.6], "facing": [0, 1]}
RESOLVER = Resolver()


def thing(id_, label, position, size, **more):
    return {"id": id_, "label": label, "position": position, "size": size, **more}


def row_of_boxes(count):
    places = ([n / 2 - count / 4, 0, 0.15] for n in range(count))
    return Scene((thing(f"b{n}", "box", at, [0.3] * 3) for n, at in enumerate(places, 1)), VIEWER)


def chosen(text, scene):
    return set(RESOLVER.resolve(text, scene).chosen)


@pytest.mark.parametrize(
    ("ordinal", "number"), [("eleventh", 11), ("twenty-first", 21), ("49th", 49), ("102nd", 102)]
)
def test_any_ordinal_counts(ordinal, number):
    assert chosen(f"the {ordinal} box from the left", row_of_boxes(120)) == {f"b{number}"}


def test_an_ordinal_past_the_end_is_not_acted_on():
    assert not chosen("the 5000th box from the left", row_of_boxes(25))


@pytest.mark.parametrize("count", [40, 100, 500])
def test_those_on_the_left_are_half_of_any_row(count):
    left = {f"b{n}" for n in range(1, count // 2 + 1)}
    assert chosen("the boxes on the left", row_of_boxes(count)) == left


@pytest.mark.parametrize("seed", range(5))
def test_a_rank_in_a_crowd_is_close_to_the_sum_over_pairs(seed):
    chance = np.random.default_rng(seed)
    value, rivals = chance.uniform(0, 30, 200).round(1), chance.uniform(size=200)
    by_pairs = (1 + np.tanh((value - value[:, None]) * 10)) @ rivals / 2 - rivals / 2
    assert ahead_of(value[:, None], rivals, 0.05)[:, 0] == pytest.approx(by_pairs, abs=0.3)


def test_the_cases_of_a_rank_in_a_crowd_do_not_touch_each_other():
    chance = np.random.default_rng(0)
    values, rivals = chance.uniform(size=(100, 4)) * [30, 0, 0.1, -1e4], chance.uniform(size=100)
    apart = np.hstack([ahead_of(case[:, None], rivals, 0.05) for case in values.T])
    assert ahead_of(values, rivals, 0.05) == pytest.approx(apart, abs=1e-6)


@pytest.mark.parametrize("count", [10, 30, 500])
def test_a_long_table_is_found_among_nearer_centres(count):
    things = [
        thing("long", "table", [0, 0, 0.4], [8, 1, 0.8]),
        thing("on", "mug", [3.8, 0, 0.85], [0.1] * 3),
        thing("off", "mug", [0, -9, 0.05], [0.1] * 3),
    ]
    spots = ([3 + n % 4 * 0.7, 1.2 + n // 4 * 0.6, 0.4] for n in range(count))
    things += [thing(f"t{n}", "table", at, [0.5, 0.5, 0.8]) for n, at in enumerate(spots)]
    assert chosen("the mug on a table", Scene(things, VIEWER)) == {"on"}


def shelves(counts):
    things = []
    for n, count in enumerate(counts):
        things.append(thing(f"s{count}", "shelf", [0, 3 * n, 1], [3, 0.5, 0.04]))
        spots = ([b * 0.14 - 1.4, 3 * n, 1.07] for b in range(count))
        things += [thing(f"b{n}-{b}", "box", at, [0.1] * 3) for b, at in enumerate(spots)]
    return things


def test_many_landmarks_are_counted():
    scene = Scene(shelves([12, 14, 20]), VIEWER)
    assert chosen("the shelf with the most boxes", scene) == {"s20"}
    assert chosen("the shelf with 14 boxes", scene) == {"s14"}
    assert not chosen("the shelf with 11 boxes", scene)


def test_the_one_landmark_that_fits_is_tried_by_every_thing():
    things = shelves([12, 14, 20])
    things[-1]["attributes"] = ["fragile"]
    assert chosen("the shelf that the fragile box is on", Scene(things, VIEWER)) == {"s20"}


@pytest.mark.parametrize("text", ["the second chair from the right", "the chair by itself"])
@pytest.mark.parametrize("count", [100, 450])
def test_the_order_of_a_crowd_does_not_matter(text, count):
    chance = random.Random(1)
    things = [
        thing(f"c{n}", "chair", [chance.uniform(0, 30), chance.uniform(0, 30), 0.4], [width] * 3)
        for n, width in enumerate(chance.uniform(0.1, 1) for _ in range(count))
    ]
    first, second = (RESOLVER.resolve(text, Scene(each, VIEWER)) for each in (things, things[::-1]))
    assert first.decision == second.decision
    assert dict(first.ranking()) == pytest.approx(dict(second.ranking()), abs=1e-4)


def test_a_dropped_scene_is_freed_without_a_collection():
    scene = row_of_boxes(30)
    gc.disable()
    try:
        RESOLVER.resolve("the red box on the left", scene)
        layout = weakref.ref(RESOLVER.context(scene).layout)
        del scene
        assert layout() is None
    finally:
        gc.enable()


def test_what_is_remembered_of_a_scene_is_bounded():
    class Squares:
        memory, worked_out = new_memory(values_each=200_000), 0

        @remembered
        def of(self, number):
            self.worked_out += 1
            return number**2

    squares = Squares()
    assert [squares.of(n // 2) for n in range(100)] == [(n // 2) ** 2 for n in range(100)]
    assert squares.worked_out == 50
    assert squares.memory.cache_info().currsize <= 10
