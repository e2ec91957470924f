"""The check on every plan, and properties of the plans for generated phrasebooks."""

import re
from random import Random

import pytest

from whichone import Act, Phrasebook, Planner
from whichone.generate import generator
from whichone.generate.noun_phrases import coordinate
from whichone.generate.parser import parse
from whichone.generate.recovery import says_all
from whichone.generate.trees import period

SUBJECTS = (
    "The lamp|The lamps|All the doors|Nobody|Some guests|Your aunt|I|No alarm|Two cats".split("|")
)
VERBS = "is|is not|was|was not|will stay|can stay|stayed|never stayed|rarely stayed|forgot to stay"
PLACES = "in the {}|under the {}|at the {}|on {}".split("|")
KINDS = ("inform", "inform", "confirm", "offer")


def random_turn(random):
    """Acts with the subject and verb of each, and a value that no other has."""
    kind = random.choice(KINDS)
    subjects, verbs = random.sample(SUBJECTS, 2), random.sample(VERBS.split("|"), 2)
    forms = [
        (random.choice(subjects), random.choice(verbs), random.choice(PLACES)) for _ in range(3)
    ]
    book = Phrasebook({f"{kind}(s{at})": " ".join(form) + "." for at, form in enumerate(forms)})
    picks = random.choices(range(3), k=random.randint(2, 5))
    acts = [Act(kind, f"s{pick}", [f"w{at}x"]) for at, pick in enumerate(picks)]
    return book, acts, [forms[pick] for pick in picks]


def hear(text, value):
    """The words from the last subject before a value up to it, and the sentence so far."""
    before = text[: text.index(value)].lower()
    return before, re.split(r"[.:] ", before)[-1]


@pytest.mark.parametrize("seed", range(6))
def test_each_act_can_be_heard_in_every_plan(seed):
    random = Random(seed)
    named = re.compile("|".join(rf"\b{subject.lower()}\b" for subject in SUBJECTS))
    for _ in range(60):
        book, acts, forms = random_turn(random)
        for text, _, _ in Planner(book).alternatives(acts):
            for act, (subject, verb, _) in zip(acts, forms, strict=True):
                assert text.count(act.values[0]) == 1, text
                before, sentence = hear(text, act.values[0])
                assert named.findall(before)[-1] == subject.lower(), text
                clause = re.split(r"\b(?:but|(?<=, )which|(?<=, )who)\b", sentence)[-1]
                for word in "not", "never", "rarely", "forgot":
                    assert word in clause.split() or word not in verb.split(), text
                    is_heard = (
                        word in clause.split() and " and " not in clause and "," not in clause
                    )
                    assert word in verb.split() or not is_heard, text
            steps = [
                a.values[0] for a, f in zip(acts, forms, strict=True) if "is" not in f[1].split()
            ]
            is_story = acts[0].type == "inform"
            assert not is_story or sorted(steps, key=text.index) == steps, text


def reduced(first, second):
    one, other = parse(first), parse(second)
    return coordinate("and", [one, other.swapping(other.child("subject"), None)])


@pytest.mark.parametrize(
    ("first", "second", "is_safe"),
    [
        ("The door is closed.", "The door is locked.", True),
        ("All the windows are closed.", "All the doors are locked.", False),
        ("Nobody is at home.", "Nobody answered the door.", False),
        ("I forgot to close it.", "I put it on the table.", False),
        ("I did not close it.", "I locked it.", False),
        ("I can close it.", "I lock it.", False),
    ],
)
def test_a_lost_subject_or_scope_is_caught(first, second, is_safe):
    assert says_all(reduced(first, second), [parse(first), parse(second)]) == is_safe


@pytest.mark.parametrize(
    ("acts", "plan"),
    [
        (
            ["I looked in the box.", "I looked under the bed."],
            ["I looked in the box under the bed."],
        ),
        (["Turn left.", "Go on.", "Turn left."], ["Turn left.", "Go on."]),
        (["I washed it.", "I dried it."], ["I dried it.", "I washed it."]),
        (["The door is not locked."], ["The door is locked."]),
        (["The door was locked."], ["The door is locked."]),
        (["You leave from {}."], ["You leave to {}."]),
    ],
)
def test_a_changed_fact_is_caught(acts, plan):
    trees = list(map(parse, acts))
    assert says_all(period(*trees), trees)
    assert not says_all(period(*map(parse, plan)), trees)


def test_a_faulty_operation_costs_only_its_plans(monkeypatch):
    monkeypatch.setitem(generator._JOINING, "conjunction", lambda first, _: [first.tree])
    book = Phrasebook({"inform(a)": "The kiln is lit.", "inform(b)": "A fuse has blown."})
    texts = [each.text for each in Planner(book).alternatives(["inform(a)", "inform(b)"])]
    assert texts == ["The kiln is lit. A fuse has blown."]
