import json
import re

import pytest

from whichone.dialogue.resolver import Resolver

CLEAR = {"text": "the blue mug on the big table", "targets": ["mug03"], "tags": ["on"]}
VAGUE = {"text": "the blue mug", "decision": "ask"}


def test_text(whichone, corpus):
    code, out, err = whichone("evaluate", corpus(CLEAR, VAGUE, *[b"{oops"] * 7))
    assert (code, err) == (0, "")
    for line in [
        r"Top-1 accuracy +100\.0% +20\.7% to 100\.0% +1 of 1",
        r"  on +100\.0%.*",
        r"Asked +50\.0%.*",
        r"Decision as expected +100\.0%.*",
        r"  NDCG( +1\.000){5}",
        r"Rows +2 scored, 7 bad",
        r"Warm time +median .*",
        r"  .*corpus\.jsonl:3: JSON is malformed.*",
        r"  and 2 more.*",
    ]:
        assert re.search(f"^{line}$", out, re.MULTILINE), line


def test_failed_requests_and_unknown_actions_are_named(whichone, corpus):
    rows = [{**CLEAR, "steps": [{"action": action}]} for action in ("identify", "open", "pick")]
    path = corpus(*rows)
    report = json.loads(whichone("evaluate", path, "--json").out)
    assert [row["place"][-2:] for row in report["failures"]] == [":2"]
    assert report["bad_rows"][0]["problem"].startswith("steps[0].action: 'pick' is no action")
    assert re.search(r"Rows that failed:\n.*:2: .*act \(clear\)", whichone("evaluate", path).out)


def test_json(whichone, corpus):
    report = json.loads(whichone("evaluate", corpus(CLEAR, VAGUE, b"{oops"), "--json").out)
    assert (report["rows"], len(report["bad_rows"]), report["graphs"]) == (2, 1, None)
    assert report["accuracy_by_tag"]["on"]["rate"] == report["things"]["ndcg"]["10"] == 1


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"model": "rules", "scheme": "multiplicative"},
        {"scheme": "additive", "search": "anytime"},
        {"search": "anytime", "iterations": 30, "seed": 1},
    ],
)
def test_options_and_their_defaults_are_the_resolvers(whichone, corpus, options):
    flags = [f"--{name}={value}" for name, value in options.items()]
    report = json.loads(whichone("evaluate", corpus(CLEAR), "--json", *flags).out)
    assert report["signature"] == Resolver(**options).signature


def test_whole_graphs(whichone, corpus, tmp_path):
    objects = [
        {"id": "m1", "label": "mug", "relations": {"on": "t"}},
        {"id": "m2", "label": "mug", "relations": {"on": "s"}},
        {"id": "t", "label": "table"},
        {"id": "s", "label": "shelf"},
    ]
    (tmp_path / "room.json").write_text(json.dumps({"objects": objects}))
    row = {
        "scene": "room.json",
        "text": "the mug on the table",
        "targets": ["m1"],
        "anchors": ["t"],
    }
    out = whichone("evaluate", corpus(row)).out
    assert re.search(r"Whole graphs, n=1 .*\n  FRecall( +1\.000){5}\n", out)


def test_an_unlabelled_corpus_says_so(whichone, corpus):
    assert "No row has `targets`" in whichone("evaluate", corpus({"text": "the mug"})).out


@pytest.mark.parametrize("rows", [[], [b"{oops"]])
def test_no_usable_rows_is_an_error(whichone, corpus, rows):
    code, out, err = whichone("evaluate", corpus(*rows))
    assert (code, out) == (1, "")
    assert "no usable rows" in err


def test_requests(whichone, corpus):
    steps = [{"action": ["open"], "theme": ["door01"]}]
    path = corpus({"text": "open the door", "steps": steps, "tags": ["doors"]}, CLEAR)
    out = whichone("evaluate", path).out
    assert re.search(r"^Requests right +100\.0%.* 1 of 1\n  doors +100\.0%", out, re.MULTILINE)
    assert json.loads(whichone("evaluate", path, "--json", "--can=go").out)["requests"]["rate"] == 0
