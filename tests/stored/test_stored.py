"""Files that earlier releases wrote or accepted still open, whole."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from whichone import Conversation, Resolver, Scene
from whichone.dialogue.state import State
from whichone.generate.phrasebook import Phrasebook
from whichone.generate.planner import Planner
from whichone.generate.ranker import Ranker
from whichone.ground.model import Model
from whichone.learn.corpus import read_corpus
from whichone.learn.ratings import read_ratings
from whichone.learn.stored_plans import StoredPlan, StoredTree
from whichone.scene import Thing, Viewer

V1 = Path(__file__).parent / "v1"


@pytest.fixture
def scene():
    return Scene.load(V1 / "scene.yaml")


@pytest.mark.parametrize(
    ("name", "brown"),
    [("scene.yaml", "#8b5a2b"), ("scene.csv", "#8b5a2b"), ("scene.json", (139, 90, 43))],
)
def test_scene(name, brown):
    scene, near = Scene.load(V1 / name), pytest.approx
    table, blue, red = scene
    assert scene.viewer == Viewer(near((0, 0, 1.6)), (0, 1), "Kitchen")
    assert table == Thing(
        "table02", "table", near((0.3, 2.4, 0.375)), near((1.8, 0.9, 0.75)), brown
    )
    assert blue == Thing("mug03", "mug", near((0.8, 2.3, 0.8)), near((0.09, 0.09, 0.1)), "blue")
    assert (red.id, red.label, red.color, red.facing) == ("mug02", "mug", "red", (0, -1))
    assert (red.position, red.size) == (near((-0.2, 2.3, 0.8)), blue.size)
    assert (red.name, red.aliases) == ("Anna's mug", ("café mug",))
    assert (red.area, red.floor, red.attributes) == ("Kitchen", "Downstairs", ("ceramic", "empty"))
    relations = {(relation.replace("_", " "), other) for relation, other in red.related()}
    assert relations == {("on", "table02"), ("next to", "mug03")}


def test_words(scene):
    assert Resolver().resolve("yoink the grubstand", scene).chosen == ()
    resolver = Resolver(words=[V1 / "words.toml"])
    assert resolver.resolve("yoink the grubstand", scene).chosen == ("table02",)


def test_phrasebook():
    phrasebook = Phrasebook.load(V1 / "phrasebook.yaml")
    assert [(str(entry.key), *entry.texts) for entry in phrasebook] == [
        ("implicit-confirm(orig-city)", "You are leaving from {}."),
        ("implicit-confirm(dest-city)", "You are traveling to {}."),
        ("request(depart-time)", "What time would you like to leave?"),
        ("inform(nonstop=True)", "Your flight is nonstop."),
        ("request(date)", "When do you want to leave?"),
        ("request(date)", "Do you want to leave on {} or {}?"),
    ]
    assert Planner(phrasebook).say(["inform(nonstop=True)"]) == "Your flight is nonstop."


def test_wordings():
    planner = Planner(V1 / "phrasebook.yaml", wordings=V1 / "wordings.yaml")
    acts = ["implicit-confirm(orig-city=Oslo)", "implicit-confirm(dest-city=Rome)"]
    assert planner.say(acts) == "So that is Oslo to Rome."
    assert planner.say(["request(date=May 1|May 2)"]) == "Do you want to leave on May 1 or May 2?"


def test_corpus():
    typed, heard, answered, absent = read_corpus(V1 / "corpus.jsonl")
    assert (typed.text, typed.scene_path) == ("the blue mug on the table", V1 / "scene.yaml")
    assert (typed.targets, typed.anchors) == (("mug03",), ("table02",))
    assert (typed.tags, typed.decision) == (("colour",), "act")
    assert heard.nbest == (("the red mug", 0.75), ("the red rug", 0.25))
    assert answered.answers == ("the blue one",)
    assert (absent.targets, absent.decision) == ((), "none")
    [spoken] = read_corpus(V1 / "audio.jsonl.gz")
    assert (spoken.audio, spoken.targets) == (V1 / "mug.wav", None)


def test_ratings():
    ratings = read_ratings(V1 / "ratings.jsonl")
    turn, *_ = turns = ratings.turns.values()
    assert ([len(each.alternatives) for each in turns], ratings.torn_lines) == ([6, 6, 6], [])
    assert turn.acts[1:] == ("implicit-confirm(dest-city=Dallas)", "request(depart-time)")
    assert turn.context == ("User: From Newark to Dallas.",)
    assert turn.alternatives[2].text == "What time would you like to travel to Dallas from Newark?"
    assert ratings.given(turn, "other") == {0: 2}
    assert [mean for _, mean in ratings.averaged(turn)] == [1.5, 3, 5, 2, 4, 1]
    for stored in (alternative for each in turns for alternative in each.alternatives):
        plan = stored.sentence_plan()
        assert (StoredPlan.of(plan), StoredTree.of(plan.tree)) == (stored.plan, stored.tree)


def test_ranker():
    ranker = Ranker.load(V1 / "ranker.json")
    assert len(ranker.rules) == 6
    assert ranker.rules[0] == ("dsynt-traversal-pronoun", 2, pytest.approx(-6.7296155))
    turns = read_ratings(V1 / "ratings.jsonl").turns.values()
    plans = [each.sentence_plan() for turn in turns for each in turn.alternatives]
    # A rule whose feature has been renamed would load, and never fire.
    assert {rule for plan in plans for rule in ranker.fired(plan)} == set(ranker.rules)


@pytest.mark.parametrize("scheme", ["additive", "multiplicative"])
def test_a_scheme_keeps_learned_weights(scheme):
    model = Model.load(V1 / "weights.npz")
    assert Resolver(model, scheme=scheme).scoring == replace(model.scoring, scheme=scheme)


def test_weights_of_the_papers_equations(scene):
    model = Model.load(V1 / "weights.npz")
    assert (model.scoring.scheme, model.learned) == ("additive", None)
    assert model.scoring.attributes._asdict() == {
        "lexical": 4,
        "colour": 4,
        "size": 1,
        "location": 3,
    }
    assert model.scoring.stages._asdict() == {"text": 2, "parse": 4, "concept": 1, "grounding": 3}
    assert Resolver(model).resolve("the red mug", scene).candidates[0].id == "mug02"


def test_network(scene):
    learned = Model.load(V1 / "network.npz").learned
    assert (len(learned.vector_cues), len(learned.scalar_cues)) == (120, 4)
    assert sum(abs(array).sum() for array in learned.arrays.values()) == pytest.approx(126.8708)
    best = Resolver(V1 / "network.npz").resolve("the mug on the left of the table", scene)
    assert best.candidates[0] == ("mug02", pytest.approx(0.85, abs=0.05))


def test_conversation(scene):
    saved = json.loads((V1 / "conversation.json").read_bytes())
    state = State.from_dict(saved)
    assert state.to_dict() | {"version": 1} == saved
    assert Conversation(scene, state=state).hear("the second one").chosen == ("mug03",)
