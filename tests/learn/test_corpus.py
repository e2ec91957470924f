import gzip
import json
from unittest.mock import patch

import pytest

from whichone.errors import InputError
from whichone.learn import corpus
from whichone.learn.corpus import BadRow, Row, parse_corpus, read_corpus
from whichone.scene import Scene

GOOD = b'{"scene": "room.json", "text": "the mug"}\n'


@pytest.fixture
def read(tmp_path):
    (tmp_path / "room.json").write_text('{"objects": [{"id": "7", "label": "mug"}]}')

    def read(content, name="corpus.jsonl"):
        (tmp_path / name).write_bytes(content)
        return list(read_corpus(tmp_path / name))

    return read


def line(**fields):
    return json.dumps({"scene": "room.json", **fields}).encode() + b"\n"


def test_every_field(read):
    labels = {"targets": [7, "7"], "anchors": ["8"], "tags": ["easy"], "decision": "ask"}
    [row] = read(line(text="the mug", answers=["that one"], notes="ignored", **labels))
    assert row.scene["7"].label == "mug"
    assert (row.text, row.nbest, row.audio) == ("the mug", None, None)
    assert (row.targets, row.anchors, row.tags) == (("7",), ("8",), ("easy",))
    assert (row.decision, row.answers) == ("ask", ("that one",))


def test_no_targets_differs_from_unknown_targets(read):
    rows = read(line(text="", targets=[]) + line(text="", targets=None, tags=None) + line(text=""))
    assert [row.targets for row in rows] == [(), None, None]


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"target": ["7"]}, "unknown field 'target'; did you mean 'targets'?"),
        ({"anchor": ["7"]}, "unknown field 'anchor'; did you mean 'anchors'?"),
        ({"anyof": ["7"]}, "unknown field 'anyof'; did you mean 'any_of'?"),
        (
            {"steps": [{"action": "put", "goals": ["7"]}]},
            "steps[0]: unknown field 'goals'; did you mean 'goal'?",
        ),
    ],
)
def test_a_near_miss_of_a_field_is_named(read, fields, problem):
    [row] = read(line(text="the mug", **fields))
    assert row.problem == problem


def test_other_extra_fields_are_allowed(read):
    [row] = read(line(nbest=["a mug"], targets=["7"], target="mug", name="1", test=True, image="a"))
    assert row.targets == ("7",)


def test_nbest(read):
    [row] = read(line(nbest=[{"text": "the mug", "probability": 1}]))
    assert row.nbest == (("the mug", 1.0),)


def test_paths_are_absolute_or_start_at_the_corpus(read, tmp_path):
    relative, absolute = read(line(audio="a.wav") + line(audio=str(tmp_path / "a.wav")))
    assert relative.audio == absolute.audio == tmp_path / "a.wav"


def test_gzip(read):
    assert [row.text for row in read(gzip.compress(GOOD * 2), "c.jsonl.gz")] == ["the mug"] * 2


def test_bom_crlf_and_blank_lines(read, tmp_path):
    rows = read(b"\xef\xbb\xbf" + GOOD.replace(b"\n", b"\r\n") + b"\r\n  \n" + GOOD.strip())
    assert all(isinstance(row, Row) for row in rows)
    assert [row.place for row in rows] == [f"{tmp_path / 'corpus.jsonl'}:{n}" for n in (1, 4)]


def test_a_scene_is_loaded_once(read):
    first, second = read(GOOD * 2)
    assert first.scene is second.scene


def test_a_bad_scene_is_read_once_too_until_it_is_mended(tmp_path):
    (tmp_path / "room.json").write_text("{")
    rows = parse_corpus([GOOD] * 3, "corpus", tmp_path)
    with patch.object(Scene, "load", wraps=Scene.load) as load:
        first = next(rows)
        assert (next(rows), load.call_count) == (BadRow("corpus:2", first.problem), 1)
    (tmp_path / "room.json").write_text('{"objects": []}')
    assert isinstance(next(rows), Row)


@pytest.mark.parametrize("useless", [b"\n", b"x\n"])
def test_reading_stops_after_a_long_run_of_useless_lines(read, monkeypatch, useless):
    monkeypatch.setattr(corpus, "MAX_USELESS_LINES", 3)
    assert sum(isinstance(row, Row) for row in read((useless * 3 + GOOD) * 2)) == 2
    with pytest.raises(InputError, match=r"corpus\.jsonl:2: no usable row in 3 lines"):
        read(GOOD + useless * 4 + GOOD)


def test_rows_are_read_on_demand(read, tmp_path):
    lines = iter([GOOD, b"unread"])
    next(parse_corpus(lines, "corpus", tmp_path))
    assert list(lines) == [b"unread"]


@pytest.mark.parametrize(
    ("bad", "problem"),
    [
        (b"{oops\n", "malformed"),
        (b"[]\n", "write one JSON object a line"),
        (b'{"scene": "room.json", "text": "caf\xe9"}\n', "UTF-8"),
        (b'{"text": "the mug"}\n', "`scene`"),
        (line(), "exactly one of"),
        (line(text="the mug", audio="a.wav"), "exactly one of"),
        (line(text=3), "$.text"),
        (line(nbest="the mug"), "nbest"),
        (line(text="the mug", targets="7"), "$.targets"),
        (line(text="the mug", decision="maybe"), "$.decision"),
        (line(text="the mug", scene="absent.json"), "absent.json"),
        (line(text="the mug", scene="nul\0.json"), "null"),
        pytest.param(b'{"nbest": ' + b"[" * 100_000 + b"\n", "recursion", id="deep"),
    ],
)
def test_a_bad_row_names_its_line_and_spares_the_rest(read, bad, problem):
    before, row, after = read(GOOD + bad + GOOD)
    assert isinstance(before, Row) and isinstance(row, BadRow) and isinstance(after, Row)
    assert "corpus.jsonl:2: " in str(row)
    assert problem in row.problem


@pytest.mark.parametrize("content", [GOOD, gzip.compress(GOOD)[:-12]], ids=["plain", "cut short"])
def test_a_broken_archive_is_an_error(read, content):
    with pytest.raises(InputError, match=r"c\.jsonl\.gz: "):
        read(content, "c.jsonl.gz")


def test_a_missing_file_is_an_error(tmp_path):
    with pytest.raises(InputError, match=r"absent\.jsonl: No such file"):
        list(read_corpus(tmp_path / "absent.jsonl"))


def test_a_scene_that_changes_between_rows_is_read_again(tmp_path):
    def lines():
        for label in "mug", "pen":
            (tmp_path / "room.csv").write_text(f"id,label\na,{label}")
            yield b'{"scene": "room.csv", "text": "it"}'

    rows = parse_corpus(lines(), "<stdin>", tmp_path)
    assert [row.scene["a"].label for row in rows] == ["mug", "pen"]
