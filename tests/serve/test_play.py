"""What the server works out for the playground: reasons, chips and scene files."""

import pytest

from whichone import Conversation, InputError, Scene, example
from whichone.examples import SCENES
from whichone.serve.play import documents
from whichone.serve.play.pointing import pointing_at
from whichone.serve.play.reasons import Reasons
from whichone.serve.play.suggestions import Suggestions

KITCHEN = Scene.load(example("kitchen"))


def reasons(*turns):
    talk = Conversation(KITCHEN)
    for turn in turns:
        before = talk.state
        result = talk.hear(turn)
    return Reasons(result, before, talk.resolver, KITCHEN)


def chips(scene, *turns):
    talk = Conversation(scene)
    for turn in turns:
        talk.hear(turn)
    return Suggestions(talk.resolver, scene, talk.state, None).texts()


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        (["the blue mug"], "You said it is blue, which counts against Anna's mug and the white"),
        (["the blue mug", "the first one"], "Your answer picks the blue mug on the brown table."),
        (["a guitar"], "I looked for a guitar. I did nothing, because the scene has no such"),
        (["take the kettle", "put it in the fridge"], "I took you to mean the kettle."),
        (["the chair", "never mind"], "you called it off"),
        (["the chair nearest me"], "I looked for the chair closest to you."),
    ],
)
def test_reasons_are_sentences(turns, expected):
    assert expected in " ".join(reasons(*turns).sentences())


def test_a_missing_thing_has_no_graph():
    assert not reasons("a guitar").graphs()


@pytest.mark.parametrize(
    ("turn", "expected"),
    [
        ("the mug", {"red", "blue", "white"}),
        ("the chair", {"the brown one", "the black one"}),
        ("put the kettle", {"on the brown table"}),
    ],
)
def test_chips_answer_the_question(turn, expected):
    assert expected | {"never mind"} <= set(chips(KITCHEN, turn))


@pytest.mark.parametrize("name", SCENES)
def test_examples_act_ask_and_answer(name):
    scene = Scene.load(example(name))
    decisions = {Conversation(scene).hear(text).decision for text in chips(scene)}
    assert decisions == {"act", "ask", "answer"}


def test_an_empty_scene_has_no_examples():
    assert not chips(Scene([]))


def test_a_click_singles_out_any_thing():
    for thing in KITCHEN:
        talk = Conversation(pointing_at(KITCHEN, thing))
        assert talk.hear(f"that {thing.label}").chosen == (thing.id,)


@pytest.mark.parametrize("name", SCENES)
def test_a_written_scene_reads_back(name):
    scene = Scene.load(example(name))
    assert documents.read(documents.written(scene), "a", Scene.load).to_dict() == scene.to_dict()


def test_a_long_file_is_refused():
    with pytest.raises(InputError, match=r"big\.yaml: .* 1 MiB"):
        documents.read(" " * (documents.MAX_BYTES + 1), "big.yaml", Scene.load)
