"""Where a thing is to go: how far, on which part, with what left out, and as amended."""

import numpy as np
import pytest

from whichone import Conversation, Scene, example
from whichone.dialogue.state import State
from whichone.speech.transcript import Transcript
from whichone.words.codes import metres_in

TABLE, KITCHEN = (Scene.load(example(name)) for name in ("tabletop", "kitchen"))
ROOM = Scene(
    [
        {"id": "bed", "label": "bed", "position": [0, 2, 0.3], "size": [1, 2, 0.6]},
        {"id": "chair", "label": "chair", "position": [-1.2, 2, 0.45], "size": [0.5, 0.5, 0.9]},
        {"id": "lamp", "label": "lamp", "position": [2, 3, 0.8], "size": [0.3, 0.3, 1.6]},
        {"id": "fan", "label": "fan", "position": [-2, 3, 0.6], "size": [0.4, 0.4, 1.2]},
        {"id": "tv", "label": "tv", "position": [0, 4, 1], "size": [1, 0.1, 0.6]},
        {"id": "door", "label": "door", "position": [2, -1, 1], "size": [0.9, 0.05, 2]},
    ],
    {"position": [0, 0, 1.6], "facing": [0, 1]},
)


def last(*turns, scene=TABLE):
    talk = Conversation(scene)
    return [talk.hear(each) for each in turns][-1]


def gap(step, mark):
    theme, mark = TABLE[step.theme.ids[0]], TABLE[mark]
    apart = abs(np.subtract(step.goal.point, mark.position)) - np.add(theme.size, mark.size) / 2
    return np.linalg.norm(apart[:2].clip(0))


@pytest.mark.parametrize(
    ("said", "metres"),
    [
        ("10 cm", 0.1),
        ("about twenty five centimetres", 0.25),
        ("half a metre", 0.5),
        ("a foot", 0.3048),
        ("2.5 inches", 0.0635),
        ("a few inches", None),
        ("two or three cm", None),
        ("two and a half inches", None),
        ("a metre and a half", None),
        ("a quarter of a metre", None),
        ("two spaces", None),
    ],
)
def test_lengths(said, metres):
    assert metres_in(said) == pytest.approx(metres)


@pytest.mark.parametrize(
    ("distance", "way", "relation", "metres"),
    [
        ("10 cm", "to the left of", "left_of", 0.1),
        ("ten centimetres", "left of", "left_of", 0.1),
        ("two inches", "behind", "behind", 0.0508),
        ("about 15 cm", "in front of", "front_of", 0.15),
        ("20 cm", "from", "from", 0.2),
        ("20 cm", "away from", "from", 0.2),
    ],
)
def test_a_point_keeps_the_distance(distance, way, relation, metres):
    place = f"{distance} {way} the bowl"
    for result in (last(f"put the red block {place}"), last("put the red block", place)):
        (step,) = result.steps
        assert (step.goal.relation, step.goal.distance) == (relation, distance)
        assert gap(step, "bowl") == pytest.approx(metres, abs=1e-3)
        assert distance in result.reply


def test_distances_within_a_goal_and_in_several_steps():
    (step,) = last("put the red block on the table 10 cm left of the bowl").steps
    assert (step.goal.ids, gap(step, "bowl")) == (("table",), pytest.approx(0.1))
    steps = last("put the red block 5 cm left of the bowl and the green one 8 cm right of it").steps
    assert [gap(each, "bowl") for each in steps] == pytest.approx([0.05, 0.08])


@pytest.mark.parametrize("distance", ["two spaces", "a few inches", "2 metres"])
def test_a_distance_that_cannot_be_kept_gets_no_point(distance):
    (step,) = last(f"put the red block {distance} to the left of the bowl").steps
    assert (step.goal.ids, step.goal.distance, step.goal.point) == (("bowl",), distance, None)


@pytest.mark.parametrize("degree", ["a little", "slightly", "just a bit"])
def test_a_slight_distance_is_the_usual_one(degree):
    said = "put the red block {} to the left of the bowl"
    assert last(said.format(degree)).steps == last(said.format("")).steps


@pytest.mark.parametrize(
    ("part", "signs"),
    [
        ("on the left end", (-1, None)),
        ("at the right edge", (1, None)),
        ("in the far right corner", (1, 1)),
        ("on the front left corner", (-1, -1)),
        ("on the far side", (None, 1)),
        ("on your side", (None, 1)),
        ("on my side", (None, -1)),
        ("on the other side", (None, 1)),
    ],
)
def test_a_part_of_a_surface_is_on_it(part, signs):
    x, y, z = last(f"put the red block {part} of the table").steps[0].goal.point
    assert z == pytest.approx(0.775)
    assert all(sign in (None, np.sign(at)) for sign, at in zip(signs, (x, y - 1), strict=True))


def test_the_other_side_is_away_from_where_it_is():
    assert (
        last("move the chair to the other side of the bed", scene=ROOM).steps[0].goal.point[0] > 0
    )


def test_a_rank_is_no_place():
    assert last("push the chair closer to the tv", scene=ROOM).steps[0].goal.relation == "near"
    assert "away from the bed" in last("move the chair away from the bed", scene=ROOM).reply
    assert last("put the chair behind my back", scene=ROOM).decision == "ask"


def test_a_thing_that_is_moved_away_stays_on_its_table():
    (step,) = last("move the red block away from the bowl").steps
    assert step.goal.point[2] == pytest.approx(0.775)
    assert gap(step, "bowl") > 0.5


def test_one_is_of_the_themes_kind_only_if_that_fits():
    assert last("put the red block behind the green one").steps[0].goal.ids == ("green",)
    assert last("put the red block in the white one").steps[0].goal.ids == ("bowl",)


@pytest.mark.parametrize(
    "said",
    [
        "put all the blocks on the tray except the green one",
        "put all the blocks in the bowl, apart from the green block",
        "put all the blocks in the bowl other than the green one",
        "put all the blocks in the bowl, all but the green one",
        "take all the blocks off the table except the green one",
        "take all the blocks except the green one off the table",
    ],
)
def test_an_exception_after_the_place_is_the_themes(said):
    assert last(said).chosen == ("red",)


def test_no_lesser_reading_undoes_an_exception():
    assert set(last("take everything on the table except the bowl").chosen) == {
        "tray",
        "red",
        "green",
    }


def test_everything_is_what_the_action_suits():
    assert set(last("turn off everything but the tv", scene=ROOM).chosen) == {"lamp", "fan"}


@pytest.mark.parametrize(
    "said",
    [
        "put the dishes on the counter, I'm still using the bowl though",
        "put the apple in each bowl and mug",
        "put a plate on each table",
    ],
)
def test_a_set_in_doubt_is_not_acted_on(said):
    assert last(said, scene=KITCHEN).decision != "act"


def test_but_first():
    steps = last("close the door but first turn off the lamp", scene=ROOM).steps
    assert [each.action for each in steps] == ["turn_off", "close"]
    steps = last("put the apple on the counter, but first wash it", scene=KITCHEN).steps
    assert [(s.action, s.theme.ids) for s in steps] == [
        ("clean", ("apple01",)),
        ("put", ("apple01",)),
    ]


@pytest.mark.parametrize("said", ["no, your left", "no, to the right", "no, the other side"])
def test_a_correction_of_the_side_keeps_the_things(said):
    (step,) = last("put the red block left of the bowl", said).steps
    assert (step.theme.ids, step.goal.ids) == (("red",), ("bowl",))
    assert step.goal.point[0] > TABLE["bowl"].position[0]


@pytest.mark.parametrize(
    ("said", "value"),
    [("no, fifty", "to fifty percent"), ("no, 50%", "to 50%"), ("no, make it 50", "to 50 percent")],
)
def test_a_correction_of_the_amount_keeps_the_things(said, value):
    (step,) = last("dim the lamp to 30 percent", said, scene=ROOM).steps
    assert (step.theme.ids, step.value) == (("lamp",), value)


def test_a_correction_gives_a_side_that_was_left_open():
    (step,) = last("put the red block next to the bowl", "no, to the left").steps
    assert (step.theme.ids, step.goal.relation, step.goal.ids) == (("red",), "left_of", ("bowl",))


@pytest.mark.parametrize(
    ("place", "said"),
    [
        ("at the near edge of the table", "no, the other side"),
        ("next to the bowl", "no, the other way"),
        ("next to the bowl", "no, fifty"),
        ("in the far right corner of the table", "no, the left"),
    ],
)
def test_a_side_that_may_be_the_places_moves_no_other_thing(place, said):
    assert last(f"put the red block {place}", said).decision == "ask"


def test_a_distance_is_corrected_after_the_state_is_stored():
    talk = Conversation(TABLE)
    talk.hear("put the red block 10 cm left of the bowl")
    talk = Conversation(TABLE, state=State.from_dict(talk.state.to_dict()))
    assert gap(talk.hear("no, 20 cm").steps[0], "bowl") == pytest.approx(0.2)


def test_an_amendment_in_doubt_is_confirmed():
    heard = [Transcript("no, fifty", 0.6), Transcript("no, fifteen", 0.4)]
    assert last("dim the lamp to 30 percent", heard, scene=ROOM).reason == "unsure_request"
    assert (
        last(
            "put the block on the right in front of the tray", "the green one", "no, left"
        ).decision
        == "ask"
    )


@pytest.mark.parametrize("aside", ["on your way out", "on your way past", "while you're there"])
def test_an_aside_is_no_part_of_the_verb(aside):
    (step,) = last(f"shut the door {aside}", scene=ROOM).steps
    assert (step.action, step.theme.ids) == ("close", ("door",))


@pytest.mark.parametrize("said", ["can you reach the lamp", "did you close the door"])
def test_a_question_about_the_machine_is_no_request(said):
    assert last(said, scene=ROOM).decision != "act"


@pytest.mark.parametrize("said", ["and the fan too", "same with the fan", "not the lamp, the fan"])
def test_the_same_is_done_to_another_thing(said):
    (step,) = last("turn off the lamp", said, scene=ROOM).steps
    assert (step.action, step.theme.ids) == ("turn_off", ("fan",))


def test_a_reply_keeps_a_verb_that_says_which_way():
    assert last("lower the bed a little", scene=ROOM).reply == "OK, I'll lower the bed a little."


def test_two_of_several_are_not_both():
    assert "both" not in last("bring me the red mug and the white mug", scene=KITCHEN).reply


def test_a_goal_that_was_absent_is_asked_for_once_the_theme_is_settled():
    turns = "put the purple bowl on the guitar", "yes"
    assert last(*turns).reply == "Where should I put it?"
    assert last(*turns, "on the tray").steps[0].goal.ids == ("tray",)
