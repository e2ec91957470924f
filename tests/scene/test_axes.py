"""A room recorded at an angle is turned back; any other is left exactly as it was."""

import math
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

from benchmarks.listings import turned
from whichone import Scene
from whichone.scene import Thing, Viewer
from whichone.scene.layout import FLAT, Layout
from whichone.words.nouns import default_nouns

ROOT = Path(__file__).parents[2]
WRITTEN = sorted([*ROOT.glob("tests/cases/*/*.json"), ROOT / "examples/kitchen.yaml"])
ROOM = Scene(
    [
        Thing("north", "wall", (0, 2, 1.2), (6, 0.2, 2.4)),
        Thing("south", "wall", (0, -2, 1.2), (6, 0.2, 2.4)),
        Thing("east", "wall", (3, 0, 1.2), (0.2, 4, 2.4)),
        Thing("west", "wall", (-3, 0, 1.2), (0.2, 4, 2.4)),
        Thing("floor", "floor", (0, 0, 0), (6, 4, 0.02)),
        Thing("door", "door", (2.9, 1, 1), (0.1, 0.9, 2)),
        Thing("sofa", "sofa", (-1, 1.4, 0.4), (2, 0.9, 0.8), facing=(0, -1)),
        Thing("desk", "desk", (-2.5, -0.7, 0.4), (0.7, 1.4, 0.8)),
        Thing("mug", "mug", (-2.5, -0.5, 0.85)),
        Thing("rug", "rug", size=(2, 1, 0.01)),
        Thing("keys", "keys"),
    ],
    Viewer((1, -1, 1.6), (0, 1)),
)


def lay_out(scene):
    return Layout(scene, default_nouns())


def assert_alike(first, second, metres):
    for member in ("centre", "half", "facing"):
        np.testing.assert_allclose(getattr(first, member), getattr(second, member), atol=metres)


def assert_untouched(scene):
    layout = lay_out(scene)
    for row, thing in enumerate(scene):
        assert tuple(2 * layout.half[row]) == (thing.size or (0, 0, 0))
    given = np.array([thing.position for thing in scene if thing.position])
    kept = layout.centre[: layout.count][layout.placed[: layout.count]]
    np.testing.assert_allclose((kept - kept[:1]).ravel(), (given - given[:1]).ravel(), atol=1e-5)


def test_turning_moves_things_and_the_viewer_and_refits_boxes():
    scene = turned(ROOM, math.pi / 2)
    assert scene["sofa"].position == pytest.approx((-1.4, -1, 0.4))
    assert scene["sofa"].size == pytest.approx((0.9, 2, 0.8))
    assert scene["sofa"].facing == pytest.approx((1, 0))
    assert scene.viewer.position == pytest.approx((1, 1, 1.6))
    assert scene["keys"] == ROOM["keys"]


@pytest.mark.parametrize("degrees", [10, 25, 44, 46, 120, 200, -30])
def test_a_turned_room_is_turned_back(degrees):
    square = turned(ROOM, round(degrees / 90) * math.pi / 2)
    assert_alike(lay_out(turned(ROOM, math.radians(degrees))), lay_out(square), metres=0.15)


def test_at_45_degrees_walls_lie_along_the_sides():
    layout = lay_out(turned(ROOM, math.pi / 4))
    assert sorted(layout.room_half[FLAT]) == pytest.approx([2.2, 3.2], abs=0.25)
    assert (layout.length[:4] > 4 * layout.breadth[:4]).all()


def test_order_origin_and_quarter_turns_do_not_matter():
    scene = turned(ROOM, 0.5)

    def moved(part):
        return replace(part, position=part.position and tuple(x + 40 for x in part.position))

    layout = lay_out(scene)
    assert_alike(lay_out(Scene(map(moved, scene), moved(scene.viewer))), layout, metres=1e-5)
    backwards = lay_out(Scene(scene.things[::-1], scene.viewer))
    np.testing.assert_allclose(backwards.centre[: len(scene)][::-1], layout.centre[: len(scene)])
    quarter = lay_out(turned(scene, math.pi / 2))
    np.testing.assert_allclose(quarter.half[: len(scene), [1, 0, 2]], layout.half[: len(scene)])


@pytest.mark.parametrize("path", WRITTEN, ids=lambda path: path.stem)
def test_written_scenes_are_untouched(path):
    assert_untouched(Scene.load(path))


@pytest.mark.parametrize("size", [None, (0, 0, 0), (0.5, 0.5, 0.5)])
def test_a_diagonal_row_is_untouched(size):
    labels = enumerate(["door", "chair", "chair", "chair", "window"])
    assert_untouched(
        Scene(Thing(str(n), label, (n, n, 0), size, facing=(1, 1)) for n, label in labels)
    )


@pytest.mark.parametrize("degrees", [20, 45])
def test_boxes_that_were_not_refitted_are_untouched(degrees):
    scene = turned(ROOM, math.radians(degrees))
    assert_untouched(Scene(replace(thing, size=ROOM[thing.id].size) for thing in scene))
