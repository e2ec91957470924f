"""Questions about how things are, what comes from where, and turns that build on the last."""

import pytest

from whichone import Conversation, Scene


def thing(id_, label, position, size, **fields):
    return {"id": id_, "label": label, "position": position, "size": size, **fields}


BENCH = Scene(
    [
        thing("bench", "table", [0, 1, 0.45], [2.2, 0.9, 0.9]),
        thing("blue", "tray", [-0.3, 1.25, 0.915], [0.35, 0.25, 0.03], color="blue"),
        thing("grey", "tray", [0.3, 1.25, 0.915], [0.35, 0.25, 0.03], color="grey"),
        thing("bolt1", "bolt", [-0.38, 1.25, 0.936], [0.012, 0.05, 0.012]),
        thing("bolt2", "bolt", [-0.3, 1.25, 0.936], [0.012, 0.05, 0.012]),
        thing("loose", "bolt", [-0.08, 1.05, 0.906], [0.012, 0.05, 0.012]),
        thing("big", "wrench", [0.5, 0.78, 0.91], [0.05, 0.3, 0.02], color="red"),
        thing("small", "wrench", [0.62, 0.75, 0.905], [0.025, 0.13, 0.01], color="green"),
        thing("lit", "lamp", [1, 1.3, 1.15], [0.15, 0.15, 0.5], attributes=["on"]),
        thing("dark", "lamp", [-2, 2, 0.8], [0.3, 0.3, 1.6], attributes=["off"]),
        thing("fan", "fan", [2, 2, 0.6], [0.4, 0.4, 1.2], attributes=["off"]),
        thing("window", "window", [0, 3, 1.5], [1.4, 0.08, 1.2], attributes=["open"]),
        thing("radio", "radio", [-0.9, 0.8, 1], [0.2, 0.1, 0.2]),
        thing("bin", "trash can", [-1.5, 0.8, 0.3], [0.35, 0.35, 0.6]),
    ],
    {"position": [0, 0, 1.6], "facing": [0, 1]},
)


def last(*turns):
    talk = Conversation(BENCH)
    return [talk.hear(each) for each in turns][-1]


@pytest.mark.parametrize(
    ("said", "reply"),
    [
        ("is the window open", "Yes."),
        ("is the window closed", "No."),
        ("is the fan off", "Yes."),
        ("is the fan still on", "No."),
        ("is the radio on", "I can't tell."),
        ("how many lamps are on", "There is one lamp switched on."),
        ("how many bolts are left", "There are three bolts."),
        ("are we out of bolts", "There are three bolts."),
    ],
)
def test_an_answer_goes_by_what_the_scene_states(said, reply):
    assert last(said).reply == reply


@pytest.mark.parametrize(
    ("turns", "ids"),
    [
        (["which lamp is on"], {"lit"}),
        (["which lamp is off?"], {"dark"}),
        (["how many radios are on"], set()),
        (["how many bolts are left on the blue tray"], {"bolt1", "bolt2"}),
        (["how many bolts are there", "how many of them are on the blue tray"], {"bolt1", "bolt2"}),
    ],
)
def test_a_question_is_about_the_things_that_its_predicate_fits(turns, ids):
    assert set(last(*turns).answer) == ids


@pytest.mark.parametrize("theme", ["the bolts", "everything", "all the bolts"])
def test_what_lies_beside_the_source_is_not_from_it(theme):
    said = f"move {theme} from the blue tray to the grey tray"
    assert set(last(said).chosen) == {"bolt1", "bolt2"}


@pytest.mark.parametrize(
    "said", ["empty the blue tray into the bin", "tip the blue tray in the bin"]
)
def test_a_container_that_is_emptied_is_not_put_anywhere(said):
    (step,) = last(said).steps
    assert (step.action, step.goal.point) == ("other", None)


def test_a_correction_that_fits_only_what_was_turned_down_is_asked_about():
    assert last("pass me the big wrench", "no, the bigger one").decision == "ask"


@pytest.mark.parametrize(
    "said",
    ["sorry, green", "sorry, the green one", "I meant the green one", "the green one as well"],
)
def test_a_short_turn_keeps_the_request(said):
    (step,) = last("put the red wrench on the grey tray", said).steps
    assert (step.action, step.theme.ids, step.goal.ids) == ("put", ("small",), ("grey",))


@pytest.mark.parametrize("said", ["we should get a new radio", "move the radio down one shelf"])
def test_no_action_is_made_up(said):
    assert last(said).decision != "act"
