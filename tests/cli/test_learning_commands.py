import json
import sys
from types import SimpleNamespace

import pytest

from whichone.ground.model import Model
from whichone.ground.scoring import StageWeights
from whichone.learn.corpus import read_corpus

TYPED = [
    {"text": "the blue mug on the big table", "targets": ["mug03"], "anchors": ["table02"]},
    {"text": "the red mug", "targets": ["mug02"], "tags": ["colour"]},
    {"text": "the kettle", "targets": ["kettle01"]},
]
# The likeliest transcript is right, but a simpler one outscores it until the text weighs more.
HEARD = {
    "nbest": [
        {"text": "the blue mug on the big table", "probability": 0.6},
        {"text": "the kettle", "probability": 0.4},
        {"text": "the laptop", "probability": 0.4},
    ],
    "targets": ["mug03"],
}


@pytest.mark.parametrize("method", ["sa", "ga"])
@pytest.mark.parametrize("scheme", ["multiplicative", "additive"])
def test_weights_learned_from_text_can_be_used(whichone, corpus, kitchen, tmp_path, method, scheme):
    out = tmp_path / "model"
    args = ["train", corpus(*TYPED), "--out", out, "--method", method, "--scheme", scheme]
    assert whichone(*args).code == 0
    scoring = Model.load(out).scoring
    assert (scoring.scheme, scoring.stages) == (scheme, StageWeights())
    assert set(scoring.attributes) <= {1, 2, 3, 4}
    result = whichone("resolve", kitchen, "the red mug", "--model", out, "--json")
    assert json.loads(result.out)["candidates"][0]["id"] == "mug02"


def test_stage_weights_come_from_the_recognisers_output(whichone, corpus, tmp_path):
    out = tmp_path / "model"
    result = whichone("train", corpus(*TYPED, HEARD), "--out", out, "--method", "ga")
    assert "3 typed, 1 heard" in result.out
    assert "1.000, against 0." in result.out
    assert Model.load(out).scoring.stages != StageWeights()


def test_unusable_rows_are_reported(whichone, corpus, tmp_path):
    path = corpus(b"{", {"text": "the mug"}, {"text": "the mug", "targets": ["nothing"]})
    result = whichone("train", path, "--out", tmp_path / "model", "--method", "sa")
    assert result.code == 1
    assert "left out 3 " in result.err
    assert not (tmp_path / "model").exists()


@pytest.mark.parametrize("out", [".", "missing/model"])
def test_the_output_is_checked_first(whichone, tmp_path, out):
    result = whichone("train", tmp_path / "missing.jsonl", "--out", tmp_path / out)
    assert result.code == 1
    assert "cannot write" in result.err


@pytest.mark.parametrize(
    "options",
    [
        "--range 4",
        "--method sa --range 0",
        "--method ga --from-scratch",
        "--model a --from-scratch",
    ],
)
def test_options_that_do_not_apply_are_refused(whichone, corpus, tmp_path, options):
    assert whichone("train", corpus(*TYPED), "--out", tmp_path / "m", *options.split()).code == 2


@pytest.mark.parametrize(
    ("options", "expected"), [("--model rules", ("rules", 7)), ("--from-scratch", ("new", 7))]
)
def test_gradient_is_the_default_method(whichone, corpus, tmp_path, monkeypatch, options, expected):
    calls = []
    trainers = SimpleNamespace(
        fine_tune=lambda corpora, start, seed: calls.append((start.name, seed)) or start,
        retrain=lambda corpora, seed: calls.append(("new", seed)) or Model("new"),
    )
    monkeypatch.setitem(sys.modules, "whichone.learn.gradient.train", trainers)
    result = whichone("train", corpus(), "--out", tmp_path / "m", "--seed", 7, *options.split())
    assert (result.code, calls) == (0, [expected])


def test_a_missing_extra_is_named(whichone, corpus, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "whichone.learn.gradient.train", None)
    monkeypatch.setitem(sys.modules, "joblib", None)
    monkeypatch.delitem(sys.modules, "whichone.papers.experiments", raising=False)
    for command in (["train", corpus()], ["experiment", "a", "b"]):
        result = whichone(*command, "--out", tmp_path / "out")
        assert result.code == 1
        assert "'train' extra" in result.err


def test_a_corpus_is_spoken_once_and_experimented_on(whichone, corpus, tmp_path, monkeypatch):
    path, spoken, out = corpus(*TYPED), tmp_path / "spoken", tmp_path / "results"
    assert whichone("speak", path, "--out", spoken, "--snr", 30).code == 0
    heard, typed, top = (
        list(read_corpus(spoken / f"{n}.jsonl")) for n in ("corpus", "typed", "top")
    )
    assert {row.text for row in typed} == {row["text"] for row in TYPED}
    for full, true, best in zip(heard, typed, top, strict=True):
        assert [each.text for each in best.nbest] == [full.nbest[0].text]
        assert (full.targets, full.anchors, full.tags) == (true.targets, true.anchors, true.tags)

    result = whichone("experiment", spoken, spoken, "--out", out, "--folds", 3, "--jobs", 1)
    assert result.code == 0
    page = (out / "results.md").read_text()
    assert [plot.name in page for plot in out.glob("*.png")] == [True] * 5
    assert "cannot make 10 folds" in whichone("experiment", spoken, spoken, "--out", out).err

    lines = (spoken / "corpus.jsonl").read_text().splitlines()
    monkeypatch.setattr("whichone.learn.spoken.Voice", pytest.fail)
    with (spoken / "heard.cache").open("a") as cache:
        cache.write('\n["cut sho')
    assert whichone("speak", path, "--out", spoken, "--snr", 30, "--rows", 2).code == 0
    assert (spoken / "corpus.jsonl").read_text().splitlines() == lines[:2]


@pytest.mark.parametrize("name", ["corpus.jsonl", "typed.jsonl", "top.jsonl"])
def test_speaking_does_not_overwrite_its_corpus(whichone, corpus, tmp_path, name):
    path = corpus(*TYPED).rename(tmp_path / name)
    before = path.read_bytes()
    result = whichone("speak", path, "--out", tmp_path)
    assert (result.code, path.read_bytes()) == (2, before)
    assert f"would overwrite an input, {path}" in result.err


def test_speaking_keeps_every_label_and_names_a_bad_row(whichone, corpus, tmp_path):
    labels = {
        "any_of": ["a", "b"],
        "viewer": {"position": [0, -2, 1.5], "facing": [0, 1]},
        "listener": {"position": [1, 1, 0]},
        "steps": [{"action": "take", "theme": ["a"]}],
        "decisions": ["act", "ask"],
        "answer": [],
    }
    path, out = corpus({"text": "take a mug", "audio": None, **labels}, b"{"), tmp_path / "spoken"
    result = whichone("speak", path, "--out", out, "--snr", 30)
    assert f"left out 1 of the rows; the first is {path}:2" in result.err
    for name, said in ("corpus", "nbest"), ("typed", "text"), ("top", "nbest"):
        row = json.loads((out / f"{name}.jsonl").read_text())
        assert row.pop("scene") and row.pop(said)
        assert row == labels
