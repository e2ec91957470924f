"""The report's arithmetic, on resolutions that each test dictates."""

import json
from types import SimpleNamespace

import pytest
from pytest import approx

from whichone.errors import InputError
from whichone.learn.evaluate import evaluate


def resolution(decision="act", chosen="a", things=None, graphs=()):
    """Ids are single letters, and a graph is its target followed by its landmarks."""
    things = {"a": 0.9, "b": 0.1} if things is None else things
    candidates = [SimpleNamespace(id=id_, probability=p) for id_, p in things.items()]
    groundings = [
        SimpleNamespace(target=ids[0], landmarks=tuple(ids[1:]), probability=p) for ids, p in graphs
    ]
    return SimpleNamespace(
        decision=decision,
        reason="clear" if decision == "act" else "unsure",
        chosen=tuple(chosen) if decision == "act" else (),
        candidates=candidates,
        ranking=lambda: candidates,
        groundings=lambda limit: groundings[:limit],
    )


@pytest.fixture
def run(tmp_path):
    """Evaluates pairs of a row's labels and the resolution, or exception, that it gets."""
    objects = [{"id": id_, "label": "mug"} for id_ in "abcd"]
    (tmp_path / "room.json").write_text(json.dumps({"objects": objects}))

    def run(*cases):
        def resolve(text, scene):
            result = cases[int(text)][1]
            if isinstance(result, Exception):
                raise result
            return result

        rows = [{"scene": "room.json", "text": str(n), **case[0]} for n, case in enumerate(cases)]
        (tmp_path / "corpus.jsonl").write_text("\n".join(map(json.dumps, rows)))
        return evaluate(tmp_path / "corpus.jsonl", SimpleNamespace(resolve=resolve, signature="s"))

    return run


def test_accuracy_covers_rows_with_targets_whatever_the_decision(run):
    report = run(
        ({"targets": ["a"], "tags": ["easy"]}, resolution("ask")),
        ({"targets": ["b", "a"], "tags": ["easy", "plural"]}, resolution()),
        ({"targets": ["b"], "tags": ["hard"]}, resolution()),
        ({"targets": ["b"], "tags": ["easy"]}, resolution("none", things={})),
        ({"targets": [], "tags": ["absent"]}, resolution("none")),
        ({}, resolution()),
    )
    assert (report.rows, report.signature) == (6, "s")
    assert (report.accuracy.count, report.accuracy.total) == (2, 4)
    by_tag = {tag: (rate.count, rate.total) for tag, rate in report.accuracy_by_tag.items()}
    assert by_tag == {"easy": (2, 3), "hard": (0, 1), "plural": (1, 1)}


@pytest.mark.parametrize(
    ("labels", "decision", "chosen", "outcome"),
    [
        ({"targets": ["a"]}, "act", "a", "right"),
        ({"targets": ["a"]}, "act", "b", "wrong"),
        ({"targets": ["a"]}, "act", "ab", "wrong"),
        ({"targets": ["a"]}, "ask", "", "asked"),
        ({"targets": ["a"]}, "none", "", "refused"),
        ({"targets": ["a", "b"]}, "act", "ba", "right"),
        ({"targets": ["a", "b"]}, "act", "a", "wrong"),
        ({"targets": ["a", "b"], "tags": ["any"]}, "act", "b", "right"),
        ({"targets": ["a", "b"], "tags": ["any"]}, "act", "c", "wrong"),
        ({"targets": ["a", "b"], "tags": ["any"]}, "act", "ab", "wrong"),
        ({"targets": ["a"], "decision": "ask"}, "act", "a", "wrong"),
        ({"targets": ["a"], "decision": "ask"}, "ask", "", "asked"),
        ({"decision": "none"}, "act", "a", "wrong"),
        ({"targets": []}, "act", "a", "wrong"),
    ],
)
def test_outcome(run, labels, decision, chosen, outcome):
    outcomes = run((labels, resolution(decision, chosen))).outcomes
    assert {name: rate.count for name, rate in outcomes.items() if rate.count} == {outcome: 1}


def test_agreement_covers_rows_with_a_decision(run):
    agreement = run(
        ({"decision": "ask"}, resolution("ask")),
        ({"decision": "act"}, resolution("none")),
        ({"targets": ["a"]}, resolution()),
    ).decision_agreement
    assert (agreement.count, agreement.total) == (1, 2)


def test_rankings_of_things_are_averaged(run):
    things = run(
        ({"targets": ["a"]}, resolution(things={"a": 0.5, "b": 0.5})),
        ({"targets": ["c"]}, resolution(things={"a": 0.5, "b": 0.3, "c": 0.2})),
    ).things
    assert things.frecall == {"1": 0.25, "3": 1, "10": 1, "20": 1, "all": 1}
    assert things.ndcg["all"] == approx((1 + 0.63093) / 2, abs=1e-5)


def test_a_graph_needs_its_target_and_exactly_its_anchors_in_any_order(run):
    graphs = [("ab", 0.4), ("dbc", 0.3), ("acb", 0.2), ("abc", 0.1)]
    report = run(
        ({"targets": ["a"], "anchors": ["b", "c"]}, resolution(graphs=graphs)),
        ({"targets": ["a"]}, resolution()),
    )
    assert (report.things.rows, report.graphs.rows) == (2, 1)
    assert report.graphs.frecall == {"1": 0, "3": 1, "10": 1, "20": 1, "all": 1}
    assert report.graphs.ndcg["all"] == approx(0.63093, abs=1e-5)


def test_calibration_covers_rows_with_one_target(run):
    report = run(
        ({"targets": ["a"]}, resolution()),
        ({"targets": ["b"]}, resolution()),
        ({"targets": ["a", "b"]}, resolution(things={"a": 0.5, "b": 0.5})),
    )
    assert report.calibration_error == approx(0.9 - 0.5)


def test_the_first_row_of_a_scene_is_not_timed(run):
    assert run(({}, resolution())).timing is None
    timing = run(*[({}, resolution())] * 3).timing
    assert timing.rows == 2
    assert 0 < timing.median_ms <= timing.p99_ms


def test_other_people_make_another_scene_whose_first_row_is_not_timed(run):
    posed = [({"listener": {"position": [x, 0, 0]}}, resolution()) for x in (1, 2, 2, 3)]
    assert run(({}, resolution()), *posed).timing.rows == 1


def test_an_unlabelled_corpus_has_no_figures(run):
    report = run(({}, resolution()))
    assert report.accuracy is report.things is report.graphs is report.calibration_error is None
    assert report.outcomes == {}


def test_bad_rows_are_reported_and_not_scored(run):
    report = run(
        ({"text": 1}, None),
        ({"targets": ["z"]}, resolution()),
        ({"targets": ["a"]}, InputError("too long")),
        ({"targets": ["a"]}, resolution()),
    )
    assert (report.rows, report.accuracy.total) == (1, 1)
    assert [row.place[-2:] for row in report.bad_rows] == [":1", ":2", ":3"]
    assert "'z'" in report.bad_rows[1].problem


def test_the_rows_that_failed_are_named(run):
    report = run(
        ({"targets": ["a"]}, resolution()),
        ({"targets": ["b"]}, resolution()),
        ({"targets": ["a"]}, resolution("ask")),
        ({"targets": ["a", "b"], "decision": "ask"}, resolution("ask")),
        ({"targets": []}, resolution("none")),
        ({"targets": []}, resolution()),
        ({}, resolution()),
    )
    failures = [(row.place[-2:], row.decision, row.chosen) for row in report.failures]
    assert failures == [(":2", "act", ("a",)), (":3", "ask", ()), (":6", "act", ("a",))]


def test_a_bug_is_not_taken_for_a_bad_row(run):
    with pytest.raises(KeyError, match=r"corpus\.jsonl:1"):
        run(({}, KeyError("bug")))
