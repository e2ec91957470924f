"""Replies to questions, and what is said on acting."""

from pathlib import Path

import pytest

from whichone import InputError, Resolver, Scene
from whichone.dialogue.answers import KINDS, Deed, answer, confirmation
from whichone.dialogue.describe import Describer
from whichone.dialogue.replies import default_planner, reply_planner
from whichone.generate.phrasebook import Phrasebook
from whichone.meaning.concepts import Concept, Constraint

RESOLVER = Resolver()
KITCHEN = Scene.load(Path(__file__).parents[2] / "examples" / "kitchen.yaml")
PANTRY = Scene(
    [
        {"id": "fridge", "label": "fridge"},
        {"id": "tray", "label": "tray", "color": "blue"},
        {"id": "bowl", "label": "bowl", "relations": {"in": "fridge"}},
        {"id": "apple", "label": "apple", "relations": {"in": ["fridge", "bowl"]}},
        {"id": "egg1", "label": "egg", "relations": {"in": "fridge"}},
        {"id": "egg2", "label": "egg", "relations": {"in": "fridge"}},
        {"id": "cup1", "label": "cup", "relations": {"on": "tray"}, "color": "red"},
        {"id": "cup2", "label": "cup", "relations": {"next to": "fridge"}},
        {"id": "scissors", "label": "scissors", "relations": {"on": "tray"}},
        {"id": "bread", "label": "bread", "relations": {"on": "tray"}},
        {"id": "keys", "label": "keys", "area": "Hall"},
        {"id": "odd", "label": "{0} {} <b>|", "relations": {"on": "tray"}},
    ]
)


def to(relation, noun, *more, **fields):
    return Constraint(relation, landmarks=(Concept(noun, more, **fields),))


def say(kind, concept, ids, unsure="", **more):
    ids, unsure = ids.split(), unsure.split()
    scene = KITCHEN if ids and ids[0] in KITCHEN else PANTRY
    concept = Concept(concept[0], concept[1:]) if isinstance(concept, tuple) else Concept(concept)
    return default_planner().say(
        answer(kind, concept, ids, unsure, Describer(RESOLVER, scene), **more)
    )


RED, ANNAS = Constraint("colour", ("red",)), Constraint("attribute", ("anna",))
ON_TRAY, IN_FRIDGE = to("on", "tray"), to("in", "fridge")
CASES = [
    ("where", "plate", "plate02", "The plate is in the microwave."),
    ("where", "mug", "mug02", "Anna's mug is on the brown table."),
    ("where", "bin", "bin01", "The trash can is next to the counter."),
    ("where", "table", "table01", "The table is to your left."),
    ("where", "apple", "apple", "The apple is in the bowl."),
    ("where", "keys", "keys", "The keys are in the hall."),
    ("where", "eggs", "egg1 egg2", "The eggs are in the fridge."),
    ("where", "cups", "cup1 cup2", "One is on the tray, and one is next to the fridge."),
    ("where", "tray", "tray", "I don't know where the tray is."),
    ("where", "thing", "odd", "The {0} {} <b>| is on the tray."),
    ("where", "rice", "", "I don't see any rice."),
    ("count", "cups", "cup1 cup2", "There are two cups."),
    ("count", ("cups", ON_TRAY), "cup1", "There is one cup on the tray."),
    ("count", ("eggs", ON_TRAY), "", "There are no eggs on the tray."),
    ("count", ("cups", RED.replace(negated=True)), "", "There are no cups like that."),
    ("count", ("cups", to("on", "piano")), "", "I don't see a piano."),
    ("count", ("mugs", ANNAS), "mug02", "There is one mug like that."),
    ("count", "scissors", "scissors", "There is one pair of scissors."),
    ("count", "keys", "keys", "There is one set of keys."),
    ("count", "rice", "", "There is no rice."),
    ("exists", "kettle", "kettle01", "Yes, there is one on the counter."),
    ("exists", "bread", "bread", "Yes, there is some on the tray."),
    ("exists", "eggs", "egg1 egg2", "Yes, there are two in the fridge."),
    ("exists", ("", ON_TRAY), "scissors", "Yes, there are some scissors on the tray."),
    ("exists", ("banana", ON_TRAY), "", "No, I don't see a banana on the tray."),
    (
        "contents",
        ("", IN_FRIDGE),
        "apple egg1 egg2",
        "There is an apple and two eggs in the fridge.",
    ),
    ("contents", ("", IN_FRIDGE), "", "I don't see anything in the fridge."),
    (
        "contents",
        "",
        "egg1 egg2 bread apple bowl cup1 cup2 keys",
        "There are two eggs, some bread, an apple, a bowl and three other things.",
    ),
    ("which", ("mug", to("on", "table")), "mug04", "The mug on the white table."),
    ("colour", "tray", "tray", "The tray is blue."),
    ("colour", "scissors", "scissors", "I can't tell what colour the scissors are."),
    ("colour", "cups", "cup1 cup2", "One is red. I can't tell about one more."),
]


@pytest.mark.parametrize(("kind", "concept", "ids", "text"), CASES)
def test_answers(kind, concept, ids, text):
    assert say(kind, concept, ids) == text


def test_what_the_scene_cannot_tell_is_not_counted_or_denied():
    counted = say("count", ("cups", RED), "cup1", "cup2")
    assert counted == "There is at least one red cup. I can't tell about one more."
    for kind in KINDS:
        assert say(kind, ("egg", RED), "", "egg1") == "I can't tell whether there are any red eggs."


@pytest.mark.parametrize(
    ("holds", "text"), [(True, "Yes."), (False, "No."), (None, "I can't tell.")]
)
def test_whether(holds, text):
    assert say("whether", "scissors", "scissors", holds=holds) == text


def test_an_unknown_kind_is_refused():
    with pytest.raises(InputError, match="kind"):
        say("why", "cup", "cup1")


@pytest.mark.parametrize("kind", KINDS)
def test_a_crowd_with_long_labels_can_be_spoken_of(kind):
    scene = Scene({"id": f"t{n}", "label": f"kind{n % 9} " * 80} for n in range(40))
    acts = answer(kind, Concept(""), [t.id for t in scene], [], Describer(RESOLVER, scene))
    assert default_planner().say(acts).endswith(".")


@pytest.mark.parametrize(
    ("steps", "text"),
    [
        ([Deed("pop", "put", ("bread",), "next_to", ("bowl",))], "put the bread next to the bowl"),
        (
            [Deed("opening", "open", ("fridge",)), Deed("grab", "take", ("apple",))],
            "open the fridge and then pick up the apple",
        ),
        ([Deed("fetch", "bring", ("keys",), place="speaker")], "bring you the keys"),
        (
            [Deed("", action, ("keys",)) for action in ("find", "take")]
            + [Deed("", "bring", ("keys",), place="speaker")],
            "find the keys, pick them up and then bring them to you",
        ),
        ([Deed("head", "go", relation="in", place="Living Room")], "go to the living room"),
        ([Deed("", "set", ("fridge",), value="to 4 degrees")], "set the fridge to 4 degrees"),
        ([Deed("", "cut", ("bread",), tools=("scissors",))], "cut the bread with the scissors"),
        (
            [Deed(verb, "other", ("bowl",)) for verb in ("taping", "swinging", "throw away")],
            "tape the bowl, swing it and then throw it away",
        ),
    ],
)
def test_confirmations(steps, text):
    acts = confirmation(steps, Describer(RESOLVER, PANTRY))
    assert default_planner().say(acts) == f"OK, I'll {text}."


def test_a_phrasebook_may_reword_an_answer():
    planner = reply_planner(Phrasebook({"acknowledge(deeds)": "Let me {}."}))
    describer = Describer(RESOLVER, PANTRY)
    assert (
        planner.say(confirmation([Deed("", "open", ("fridge",))], describer))
        == "Let me open the fridge."
    )
    assert (
        planner.say(confirmation([Deed("", "identify", ("fridge",))], describer))
        == "OK, the fridge."
    )
