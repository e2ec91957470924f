import subprocess
import sys

import pytest

from whichone.errors import InputError
from whichone.speech.nbest import parse_nbest, read_nbest
from whichone.speech.transcript import Transcript


def entry(text, probability):
    return {"text": text, "probability": probability}


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ([], {}),
        ({"nbest": []}, {}),
        ([entry("a", 0.1), entry("b", 0.3)], {"b": 0.75, "a": 0.25}),
        (["a", "b", "c"], {"a": 4 / 7, "b": 2 / 7, "c": 1 / 7}),
        ({"nbest": [entry("a", 0.2), {"text": "b"}]}, {"a": 2 / 3, "b": 1 / 3}),
        ((Transcript("a", 1), Transcript("b", 3)), {"b": 0.75, "a": 0.25}),
        ([entry("a", 2), entry("b", 3), entry("a ", 3)], {"a": 5 / 8, "b": 3 / 8}),
        ([entry("b", 1e308), entry("a", 1e308), entry("c", 0)], {"b": 0.5, "a": 0.5}),
    ],
)
def test_lists_are_merged_scaled_and_ranked(data, expected):
    nbest = parse_nbest(data)
    assert [transcript.text for transcript in nbest] == list(expected)
    assert dict(nbest) == pytest.approx(expected)


@pytest.mark.parametrize("bad", [float("nan"), float("inf"), -0.1, "0.5", True, 10**400])
def test_a_bad_probability_names_its_entry(bad):
    with pytest.raises(InputError, match=r"nbest\[1\]: 'probability'"):
        parse_nbest(["a", entry("b", bad)])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("the mug", "expected a list"),
        ({"text": "the mug"}, "expected a list"),
        (["a", 3], r"nbest\[1\]"),
        ([{"probability": 1}], r"nbest\[0\].*'text'"),
        ([entry("a", 0), entry("b", 0)], "every probability is zero"),
        (["a"] * 101, "limit of 100"),
    ],
)
def test_bad_lists_are_refused(data, message):
    with pytest.raises(InputError, match=message):
        parse_nbest(data)


def test_a_file_may_start_with_a_byte_order_mark(tmp_path):
    path = tmp_path / "heard.json"
    path.write_text('["the mug"]', encoding="utf-8-sig")
    assert read_nbest(path) == (Transcript("the mug", 1.0),)


@pytest.mark.parametrize("content", [None, b"", b"[", b"\xff\xfe", b"[3]"])
def test_errors_name_the_file(tmp_path, content):
    path = tmp_path / "heard.json"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(InputError, match=r"heard\.json"):
        read_nbest(path)


def test_reading_lists_loads_no_speech_library():
    code = "import sys, whichone.speech.nbest; sys.exit('ctranslate2' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
