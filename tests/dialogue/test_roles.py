"""What an arm is given to do: each role is settled, is true, and differs from the others."""

from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

from whichone import Conversation, Resolver, Scene

SEEN = Scene.load(Path(__file__).with_name("arm.yaml"))
KNOWN = Scene([replace(each, confidence=None) for each in SEEN.things], SEEN.viewer, SEEN.listener)
STATED = Scene.load(Path(__file__).with_name("bench.yaml"))
ARM = Resolver(can=["take", "put", "bring"])

either_scene = pytest.mark.parametrize("scene", [SEEN, KNOWN], ids=["seen", "known"])


def last(*turns, scene=SEEN):
    talk = Conversation(scene, resolver=ARM)
    return [talk.hear(each) for each in turns][-1]


@pytest.mark.parametrize(
    "said",
    [
        "move the pliers 10 cm to the left",
        "move the pliers to the left",
        "put the pliers on my left",
        "put the pliers in front of me",
        "put the pliers down on my left",
        "bring the pliers to the left",
    ],
)
def test_a_direction_is_no_goal(said):
    for result in (last(said), last(said, "to the left")):
        assert result.reason == "incomplete"
        assert result.reply == "What should I put it on, in or next to?"
    (step,) = last(said, "to the left", "in the bin").steps
    assert (step.theme.ids, step.goal.ids, step.value) == (("pliers",), ("bin",), "")


def test_putting_down_needs_no_goal():
    result = last("pick up the hammer", "put it down")
    assert result.reply == "OK, I'll put down the hammer."
    assert [(step.action, step.goal) for step in result.steps] == [("put", None)]
    assert last("put the hammer down gently").reply == "OK, I'll put down the hammer gently."


def test_everything_leaves_out_the_goal_and_what_bears_it():
    said = "move everything except the hammer into the bin"
    for result in (last(said, "all of them"), last(said, scene=KNOWN)):
        assert {"sdA", "pliers", "tray"} <= set(result.chosen)
        assert {"bin", "bench", "hammer"}.isdisjoint(result.chosen)
    chosen = last("put everything on the circuit board", scene=KNOWN).chosen
    assert set(chosen) == {each.id for each in KNOWN.things} - {"pcb", "tray", "bench"}


def test_a_goal_that_is_settled_later_is_left_out_too():
    scene = KNOWN.with_thing(replace(KNOWN["bin"], id="red", color="red", position=(2, 1, 0.1)))
    (step,) = last("put everything in the bin", "the blue one", scene=scene).steps
    assert step.goal.ids == ("bin",)
    assert "red" in step.theme.ids
    assert {"bin", "bench"}.isdisjoint(step.theme.ids)


@either_scene
@pytest.mark.parametrize(
    "said",
    [
        "put the tray on the tray",
        "put the tray on the circuit board",
        "put the workbench in the bin",
        "put the hammer and the tray on the tray",
    ],
)
def test_nothing_is_put_on_itself(said, scene):
    assert last(said, scene=scene).reason == "circular"


def test_stated_relations_show_what_bears_a_goal():
    assert last("put the shelf on the drill", scene=STATED).reason == "circular"
    assert last("put the drill on the workbench", scene=STATED).chosen == ("drill",)
    said = "put the yellow screwdriver next to the yellow screwdriver"
    assert last(said, scene=STATED).reason == "circular"


@either_scene
@pytest.mark.parametrize("said", ["take the PCB off the tray", "put the grey thing on the tray"])
def test_a_source_or_a_goal_is_not_offered_as_the_theme(said, scene):
    assert "mean the tray" not in last(said, scene=scene).reply
    assert "tray" not in last(said, "yes", scene=scene).chosen


@either_scene
@pytest.mark.parametrize(
    ("turns", "source"),
    [
        (["take the screwdrivers out of the bin", "yes"], None),
        (["take the hammer out of the bin", "yes"], None),
        (["take the hammer from the bin"], None),
        (["take the circuit board off the tray", "no, the hammer"], None),
        (["take the circuit board off the tray"], ("tray",)),
        (["take the hammer from the workbench"], ("bench",)),
    ],
)
def test_a_source_is_given_only_if_the_theme_is_there(turns, source, scene):
    (step,) = last(*turns, scene=scene).steps
    assert (step.source and step.source.ids) == source


def test_what_is_taken_out_of_a_thing_is_in_it():
    scene = SEEN.moved("sdB", (-0.6, 1.22, 0.925))
    (step,) = last("take the screwdriver out of the bin", scene=scene).steps
    assert (step.theme.ids, step.source.ids) == (("sdB",), ("bin",))


@pytest.mark.parametrize(
    ("answer", "chosen"),
    [
        ("the one next to the hammer", ("sdA",)),
        ("next to the hammer", ("sdA",)),
        ("the one by the multimeter", ("sdB",)),
        ("the screwdriver", ()),
    ],
)
def test_repeating_an_option_settles_it(answer, chosen):
    assert last("put the screwdriver on the tray", answer).chosen == chosen


@pytest.mark.parametrize("answer", ["the one far from the hammer", "not next to the hammer"])
def test_an_options_landmark_alone_does_not_pick_it(answer):
    assert "sdA" not in last("put the screwdriver on the tray", answer).chosen


def test_an_option_said_word_for_word_is_taken_among_many_rivals():
    scene = Scene.load(Path(__file__).parents[1] / "cases" / "own" / "classroom.yaml")
    talk = Conversation(Scene([replace(t, confidence=0.9) for t in scene.things], scene.viewer))
    talk.hear("find the left chair")
    asked = talk.state
    for id_, words in zip(asked.question.options, asked.question.acts[-1].values, strict=True):
        assert Conversation(talk.scene, state=asked).hear(words).chosen == (id_,)


def test_repeating_a_lone_offer_takes_it():
    assert last("bring me the tape measure").decision == "ask"
    assert last("bring me the tape measure", "the tape measure").chosen == ("tape",)


@pytest.mark.parametrize(
    ("said", "way"),
    [
        ("put the pliers to the left of the tray", (-1, 0)),
        ("put the pliers to the left of the tray from my point of view", (-1, 0)),
        ("put the pliers to my left of the tray", (-1, 0)),
        ("put the pliers to the left of the tray from your point of view", (1, 0)),
        ("put the pliers on your left of the tray", (1, 0)),
        ("put the pliers on your right of the tray", (-1, 0)),
        ("from your point of view, put the pliers left of the tray", (1, 0)),
        ("put the pliers left of the tray as you see it", (1, 0)),
        ("put the pliers left of the tray from your side", (1, 0)),
        ("put the pliers left of the tray, your left", (1, 0)),
        ("put the pliers on the workbench to the left of the tray from your side", (1, 0)),
        ("put the pliers in front of the tray, from your perspective", (0, 1)),
    ],
)
def test_a_point_takes_the_view_that_is_said(said, way):
    talk = Conversation(KNOWN, resolver=ARM)
    result = talk.hear(said)
    (step,) = (talk.hear("yes") if result.reason == "unsure_request" else result).steps
    offset = np.subtract(step.goal.point, KNOWN["tray"].position)[:2]
    assert offset @ way > 0.14


@pytest.mark.parametrize(
    ("side", "sign"), [("the left", -1), ("the right", 1), ("your left", 1), ("my left", -1)]
)
def test_a_point_is_on_the_side_of_its_goal_that_is_said(side, sign):
    (step,) = last(f"put the pliers on {side} side of the workbench", scene=KNOWN).steps
    assert (step.goal.relation, step.goal.ids) == ("on", ("bench",))
    assert 0.3 < step.goal.point[0] * sign < 0.9


def test_the_view_holds_for_the_theme_and_is_said_back():
    result = last("from your point of view, put the left screwdriver to the right of the tray")
    assert result.chosen == ("sdB",)
    assert result.reply.endswith("to the right of the tray as I see it.")


def test_a_view_that_is_not_known_gives_no_point():
    scene = Scene(KNOWN.things, KNOWN.viewer, {"holding": ["pliers"]})
    (step,) = last("put the pliers on your left of the tray", scene=scene).steps
    assert (step.goal.relation, step.goal.point) == ("left_of", None)


def test_the_goal_is_asked_for_again_when_nothing_was_heard():
    asked = last("put the pliers")
    assert asked.reason == "incomplete"
    assert last("put the pliers", []).reply == asked.reply
    (step,) = last("put the pliers", [], "in the bin").steps
    assert (step.theme.ids, step.goal.ids) == (("pliers",), ("bin",))
