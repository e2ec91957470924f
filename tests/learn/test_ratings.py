"""Ratings files, sheets and the cross-validation, on plans whose merit is known."""

import gzip
import os

import pytest

from whichone.errors import InputError
from whichone.generate.acts import Act
from whichone.generate.planner import Alternative
from whichone.generate.plans import SentencePlan
from whichone.generate.trees import DeepTree
from whichone.learn.rating_sheet import read_sheet, unfinished, write_sheet
from whichone.learn.ratings import Rating, Ratings, RatingsFile, Turn, read_ratings
from whichone.papers.spot_experiment import cross_validate

MERITS = {"period": 1, "conjunction": 2, "adjective": 3, "merge": 5, "x": 3, "y": 3, "z": 4}
TREE = DeepTree("be", "verb")


def make_turn(number, context=(), label=str):
    leaves = (SentencePlan("inform", TREE),) * 2
    alternatives = [Alternative(op, SentencePlan(label(op), TREE, leaves), 0) for op in MERITS]
    return Turn.of([Act("inform", "n", (str(number),))], context, alternatives)


def rated(turns, **judges):
    ratings = Ratings()
    for turn in turns:
        ratings.add(turn)
        for judge, rate in judges.items():
            for index, alternative in enumerate(turn.alternatives):
                ratings.add(Rating(judge, turn.id, index, rate(alternative.text)))
    return ratings


TURN = make_turn(0, ["User: héllo\n1-abc: 11111 11"])
CODE = f"1-{TURN.id[:3]}"


@pytest.fixture
def file(tmp_path):
    file = RatingsFile(tmp_path / "ratings.jsonl")
    file.append([TURN, make_turn(1)])
    return file


def test_the_last_word_counts_and_judges_are_averaged(file):
    file.append([Rating("a", TURN.id, 0, 1), Rating("b", TURN.id, 0, 5)])
    file.append([Rating("a", TURN.id, 0, 4)])
    assert [mean for _, mean in read_ratings(file.path).averaged(TURN)] == [4.5]


def test_a_rating_is_written_and_then_synced(file, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda _: synced.append(read_ratings(file.path).by_judge))
    file.append([Rating("a", TURN.id, 0, 4)])
    assert synced == [{"a": {TURN.id: {0: 4}}}]


def test_a_line_torn_anywhere_loses_nothing_else(file):
    file.append([Rating("a", TURN.id, 0, 4)])
    before = file.path.read_bytes()
    file.append([Rating("é", TURN.id, 1, 2)])
    whole = file.path.read_bytes()
    for end in range(len(before) + 1, len(whole) - 1):
        file.path.write_bytes(whole[:end])
        RatingsFile(file.path).append([Rating("a", TURN.id, 2, 3)])
        ratings = read_ratings(file.path)
        assert (ratings.by_judge, ratings.torn_lines) == ({"a": {TURN.id: {0: 4, 2: 3}}}, [5])


def test_an_archived_file_can_be_read_but_not_added_to(file):
    archive = file.path.with_suffix(".jsonl.gz")
    archive.write_bytes(gzip.compress(b"\r\n" + file.path.read_bytes()))
    assert read_ratings(archive) == file.ratings
    with pytest.raises(InputError, match="cannot be added to a gzipped file"):
        RatingsFile(archive)


def test_files_can_be_concatenated(file):
    file.path.write_bytes(file.path.read_bytes() * 2)
    assert read_ratings(file.path) == file.ratings


@pytest.mark.parametrize(("index", "rating"), [(0, 0), (0, 6), (-1, 3), (7, 3)])
def test_a_bad_rating_writes_nothing(file, index, rating):
    with pytest.raises(InputError):
        file.append([Rating("a", TURN.id, 0, 3), Rating("a", TURN.id, index, rating)])
    assert not read_ratings(file.path).by_judge


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b'"version":1', b'"version":2', ":1: the format is version 2"),
        (b'"acts"', b'"arts"', ":2: .*acts"),
        (b"whichone-ratings", b"other", ":1: Invalid value"),
        (b'"type"', b'"kind"', "not a ratings file"),
    ],
)
def test_faults_are_named(file, old, new, message):
    file.path.write_bytes(file.path.read_bytes().replace(old, new))
    with pytest.raises(InputError, match=message):
        RatingsFile(file.path)


def test_a_filled_in_sheet_rates_the_texts_that_it_shows(file):
    sheet = write_sheet(file.ratings, file.ratings.turns.values())
    shown = [line[4:] for line in sheet.splitlines() if line[2:4] == ". "][:7]
    digits = "".join(str(MERITS[text]) for text in shown)
    filled = sheet.replace("_____ __", f"{digits[:5]} {digits[5:]}", 1)
    file.append(read_sheet(filled, file.ratings, "a"))
    assert {plan.label: mean for plan, mean in file.ratings.averaged(TURN)} == MERITS
    assert len(unfinished(file.ratings, "a")) == 1


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        (f"{CODE}: 1234 512", r"line 1.*must have \[5, 2\] digits, but have \[4, 3\]"),
        (f"{CODE}: 12345", "must have"),
        (f"{CODE}: 12345 60", "from 1 to 5"),
        (f"2-{TURN.id[:3]}: 12345 12", "no such turn"),
        (f"{CODE}: 12345 12\n{CODE}: 12345 11", "differently"),
        ("Here you are.", "no answers"),
    ],
)
def test_a_miscount_is_refused(file, answers, message):
    with pytest.raises(InputError, match=message):
        read_sheet(answers, file.ratings, "a")


def test_a_steady_preference_is_learned():
    turns = map(make_turn, range(20))
    results = cross_validate(rated(turns, a=MERITS.get, b=lambda text: min(4, MERITS[text])))
    means = {name: system.mean for name, system in results.systems.items()}
    assert means == pytest.approx({"BEST": 4.5, "OURS": 4.5, "RANDOM": 20.5 / 7})
    assert results.comparisons["BEST"].t is None
    (pair,) = results.agreements
    assert (pair.alternatives, pair.exact, pair.within_one) == (140, pytest.approx(6 / 7), 1)


def test_a_text_plan_is_never_tested_on_a_ranker_that_saw_it():
    # Each text plan has features of its own, so only a leak could do better than chance.
    turns = [
        make_turn(number, [str(repeat)], label=f"{{}}{number}".format)
        for number in range(5)
        for repeat in range(15)
    ]
    results = cross_validate(rated(turns, a=MERITS.get))
    assert results.systems["OURS"].mean == pytest.approx(results.systems["RANDOM"].mean)


def test_too_few_turns():
    with pytest.raises(InputError, match="needs 5 text plans"):
        cross_validate(rated([TURN], a=MERITS.get))
