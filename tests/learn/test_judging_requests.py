"""What counts as right for a whole request, on interpretations that each test dictates."""

import json
from types import SimpleNamespace

import pytest

from whichone import Resolver, Role, Step
from whichone.learn.corpus import parse_corpus
from whichone.learn.evaluate import evaluate
from whichone.learn.judge import judge_request

TAKE = {"action": ["take"], "theme": ["a", "b"]}
PUT = {"action": ["put", "bring"], "theme_all": ["a", "b"], "goal": ["c"]}

UNJUDGED = {"reason": "", "chosen": (), "candidates": ()}  # a failure only reports these


def step(action, **roles):
    """Ids are single letters."""
    return Step(action, **{role: Role(ids=tuple(ids)) for role, ids in roles.items()})


@pytest.fixture
def rows(tmp_path):
    objects = [{"id": id_, "label": "mug"} for id_ in "abc7"]
    (tmp_path / "room.json").write_text(json.dumps({"objects": objects}))

    def read(*labels):
        lines = [json.dumps({"scene": "room.json", "text": "hello", **each}) for each in labels]
        return list(parse_corpus(map(str.encode, lines), "corpus", tmp_path))

    return read


@pytest.mark.parametrize(
    ("labels", "steps", "outcome"),
    [
        ({"steps": [TAKE]}, [step("take", theme="b")], "right"),
        ({"steps": [TAKE]}, [step("take", theme="ab", source="c")], "right"),
        ({"steps": [TAKE]}, [step("go", goal="c"), step("take", theme="a")], "right"),
        ({"steps": [TAKE]}, [step("take", theme="ac")], "wrong"),
        ({"steps": [TAKE]}, [step("take", theme="")], "wrong"),
        ({"steps": [TAKE]}, [step("find", theme="a")], "wrong"),
        ({"steps": [TAKE, TAKE]}, [step("take", theme="a")], "wrong"),
        ({"steps": [PUT]}, [step("bring", theme="ba", goal="c")], "right"),
        ({"steps": [PUT]}, [step("put", theme="a", goal="c")], "wrong"),
        ({"steps": [PUT]}, [step("put", theme="ab")], "wrong"),
        (
            {"steps": [TAKE, PUT]},
            [step("put", theme="ab", goal="c"), step("take", theme="a")],
            "wrong",
        ),
        (
            {"steps": [{"action": "cut", "tool": [7], "goal": None}]},
            [step("cut", tool="7")],
            "right",
        ),
        ({"steps": []}, [step("take", theme="a")], "wrong"),
        ({"decisions": ["act"]}, [step("take", theme="a")], "right"),
        ({"decisions": ["ask", "none"]}, [step("take", theme="a")], "wrong"),
        ({"answer": ["a"]}, [step("identify", theme="a")], "wrong"),
    ],
)
def test_an_action(rows, labels, steps, outcome):
    result = SimpleNamespace(decision="act", steps=steps, answer=(), **UNJUDGED)
    assert judge_request(*rows(labels), result).outcome == outcome


@pytest.mark.parametrize(
    ("labels", "decision", "answer", "outcome"),
    [
        ({"steps": [TAKE]}, "ask", "", "asked"),
        ({"steps": [TAKE]}, "none", "", "refused"),
        ({"steps": [TAKE]}, "answer", "a", "refused"),
        ({"decisions": ["ask", "none"]}, "ask", "", "right"),
        ({"decisions": ["none"]}, "ask", "", "asked"),
        ({"decisions": ["answer"]}, "answer", "a", "right"),
        ({"decisions": ["answer"], "answer": ["a", "b"]}, "answer", "ba", "right"),
        ({"decisions": ["answer"], "answer": ["a", "b"]}, "answer", "a", "wrong"),
        ({"answer": []}, "answer", "", "right"),
        ({"answer": []}, "none", "", "refused"),
    ],
)
def test_any_other_decision(rows, labels, decision, answer, outcome):
    result = SimpleNamespace(decision=decision, steps=(), answer=tuple(answer), **UNJUDGED)
    assert judge_request(*rows(labels), result).outcome == outcome


def test_mistyped_labels_make_bad_rows(rows):
    mistakes = {
        "`steps[1].goal` has 'z'": {"steps": [TAKE, {**PUT, "goal": ["z"]}]},
        "`steps[0].theme_all` has 'z'": {"steps": [{**PUT, "theme_all": ["z"]}]},
        "`answer` has 'z'": {"answer": ["z"]},
        "$.decisions[0]": {"decisions": ["do"]},
        "$.steps[0].action": {"steps": [{"action": []}]},
    }
    report = evaluate(rows(*mistakes.values(), {"decisions": ["none"]}), Resolver("rules"))
    assert (report.rows, report.requests.count) == (1, 1)
    for message, row in zip(mistakes, report.bad_rows, strict=True):
        assert message in row.problem
