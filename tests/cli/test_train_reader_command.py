import json

import pytest

from whichone.learn.reading import train
from whichone.read.tagging.tagger import Tagger

THINGS = ["the pan", "a plate", "the big pot", "my cup", "the soup", "that bowl"]


@pytest.fixture
def lesson(tmp_path, monkeypatch):
    """A few lines with a new verb. The bundled sentences are cut to a sample, to save time."""
    sample = tmp_path / "text"
    sample.mkdir()
    for path in train.TEXT.glob("*.txt"):
        lines = path.read_text("utf-8").splitlines()[::100]
        (sample / path.name).write_text("\n".join(lines), "utf-8")
    monkeypatch.setattr(train, "TEXT", sample)
    monkeypatch.setattr(train, "_PHRASES", 20)
    monkeypatch.setattr(train, "_OWN_SHARE", 1)
    path = tmp_path / "lesson.txt"
    path.write_text("".join(f"{{clean}} [v frob] [t {thing}]\n" for thing in THINGS))
    return path


def test_it_learns_a_new_verb_and_keeps_the_old(whichone, kitchen, lesson, tmp_path):
    def actions(text, *options):
        result = json.loads(whichone("interpret", kitchen, text, "--json", *options).out)
        return [step["action"] for step in result["steps"]]

    reader = tmp_path / "reader.npz"
    code, out, _ = whichone("train-reader", lesson, "--out", reader, "--epochs", 12)
    assert (code, out) == (0, f"Wrote {reader}\n")
    assert actions("frob the kettle") != ["clean"]
    assert actions("frob the kettle", "--reader", reader) == ["clean"]
    assert actions("open the door", "--reader", reader) == ["open"]


def test_it_starts_from_nothing_or_from_a_given_reader(whichone, lesson, tmp_path):
    first, second, talk = (tmp_path / name for name in ("first.npz", "second.npz", "talk.jsonl"))
    talk.write_text('{"text": "play some jazz"}\n')
    assert whichone("train-reader", "--from-scratch", "--out", first, "--epochs", 1).code == 0
    assert (
        whichone("train-reader", talk, "--reader", first, "--out", second, "--epochs=1").code == 0
    )
    assert Tagger.load(second).words == Tagger.load(first).words != Tagger.load().words


@pytest.mark.parametrize(
    ("args", "code", "message"),
    [
        ("--out new.npz", 2, "give a FILE"),
        ("bad.txt --out new.npz --from-scratch --reader old.npz", 2, "not allowed"),
        ("bad.txt --out new.npz --epochs 0", 2, "--epochs"),
        ("bad.txt --out new.npz --seed -1", 2, "--seed"),
        ("bad.txt --out bad.txt", 2, "overwrite"),
        ("bad.txt --out absent/new.npz", 1, "cannot write"),
        ("bad.txt --out new.npz --reader old.npz", 1, "old.npz"),
        ("absent.txt --out new.npz", 1, "absent.txt"),
        ("bad.txt --out new.npz", 1, "bad.txt:1"),
    ],
)
def test_bad_input(whichone, lesson, tmp_path, monkeypatch, args, code, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bad.txt").write_text("{fly} [v fly] [g home]\n")
    result = whichone("train-reader", *args.split())
    assert (result.code, result.out) == (code, "")
    assert message in result.err


@pytest.mark.parametrize(
    ("name", "line", "message"),
    [
        ("talk.jsonl", '{"text": null}', "a row of other talk is JSON with a `text`"),
        ("talk.jsonl", '{"text": ["hi"]}', "a row of other talk is JSON with a `text`"),
        ("own.txt", "{take}[v  ]", "'[v  ]' has no words"),
    ],
)
def test_a_line_without_its_words_is_named(whichone, lesson, tmp_path, name, line, message):
    (tmp_path / name).write_text(line)
    result = whichone("train-reader", tmp_path / name, "--out", tmp_path / "new.npz")
    assert result.code == 1
    assert f"{name}:1: {message}" in result.err
