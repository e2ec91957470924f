"""The feedback loop from end to end, with the real generator."""

import json
import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from msgspec.structs import replace

from whichone.generate.features import features
from whichone.generate.planner import Planner
from whichone.generate.ranker import Ranker
from whichone.generate.trees import NO_EVENT
from whichone.learn.ratings import Turn, read_ratings
from whichone.learn.text_plans import read_text_plans

EXPERIMENT = Path(__file__).parents[2] / "experiments" / "spot" / "turns.jsonl"


@pytest.fixture
def turns(tmp_path, monkeypatch):
    """The experiment's first turns, in a new working directory."""
    monkeypatch.chdir(tmp_path)
    rows = [
        {"phrasebook": str(plan.phrasebook), "acts": [act.to_dict() for act in plan.acts]}
        for plan in read_text_plans(EXPERIMENT)[:12]
    ]
    Path("turns.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return "turns.jsonl"


def answer(sheet):
    """A judge who likes few sentences."""
    for section in sheet.split("## Turn ")[1:]:
        texts = re.findall(r"^ ?\d+\. (.*)", section, re.M)
        digits = "".join(str(max(1, 5 - text.count(". "))) for text in texts)
        yield f"{section.split()[0]}: {' '.join(re.findall('.{1,5}', digits))}\n"


def test_the_experiment_has_100_text_plans_that_can_be_said():
    plans = read_text_plans(EXPERIMENT)
    assert len({tuple(act.name for act in plan.acts) for plan in plans}) == len(plans) == 100
    planner = Planner(plans[0].phrasebook)
    assert all(planner.say(plan.acts) for plan in plans)


def without_events(tree):
    return replace(tree, event=NO_EVENT, children=tuple(map(without_events, tree.children)))


def test_a_stored_plan_has_the_features_of_the_original():
    plan = read_text_plans(EXPERIMENT)[0]
    for alternative in Planner(plan.phrasebook).alternatives(plan.acts):
        (stored,) = Turn.of(plan.acts, [], [alternative]).alternatives
        assert stored.sentence_plan().tree == without_events(alternative.plan.tree)
        assert features(stored.sentence_plan()) == features(alternative.plan)


def test_export_import_train_and_evaluate(whichone, turns):
    assert whichone("rate", turns, "--out", "r", "--sheet", "sheet").code == 0
    stored = Path("r").read_bytes()
    assert whichone("rate", turns, "--out", "r", "--sheet", "sheet", "--alternatives", 2).code == 0
    assert Path("r").read_bytes() == stored

    Path("sheet").write_text("".join(answer(Path("sheet").read_text())))
    assert "may hold answers" in whichone("rate", "--out", "r", "--sheet", "sheet").err
    for judge in "ab":
        assert whichone("rate", "--out", "r", "--from-sheet", "sheet", "--judge", judge).code == 0

    assert whichone("train", "r", "--out", "ranker.json").code == 0
    assert Ranker.load("ranker.json").rules
    assert "100% equal" in whichone("evaluate", "r", "--plot", "plot.png").out
    assert Path("plot.png").read_bytes().startswith(b"\x89PNG")
    versus_random = json.loads(whichone("evaluate", "r", "--json").out)["comparisons"]["RANDOM"]
    assert versus_random["difference"] > 0
    assert versus_random["p"] < 0.05


@pytest.mark.parametrize("above", ["# rated on Monday\n", "// a\n\n" * 20, "Ann's ratings\n"])
def test_ratings_are_known_under_a_comment(whichone, turns, above):
    whichone("rate", turns, "--out", "r", "--sheet", "sheet")
    Path("sheet").write_text("".join(answer(Path("sheet").read_text())))
    whichone("rate", "--out", "r", "--from-sheet", "sheet", "--judge", "a")
    Path("r").write_text(above + Path("r").read_text())
    assert "of 12 turns" in whichone("train", "r", "--out", "ranker.json").out
    assert "12 turns" in whichone("evaluate", "r").out


def test_a_kill_loses_no_acknowledged_rating(turns):
    command = [sys.executable, "-m", "whichone", "rate", turns, "--out", "r", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = process.stdout.readline().split()[-1].removesuffix("/rate")
            turn = next(iter(read_ratings(Path("r")).turns))
            vote = {"judge": "a", "turn": turn, "alternative": 0, "rating": 4}
            httpx.post(f"{url}/api/rating/ratings", json=vote, trust_env=False).raise_for_status()
        finally:
            process.kill()
    assert read_ratings(Path("r")).by_judge == {"a": {turn: {0: 4}}}


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("rate --out missing", "does not exist"),
        ("rate turns.jsonl --out turns.jsonl", "not a ratings file"),
        ("rate turns.jsonl --out r --sheet r", "overwrite"),
        ("rate turns.jsonl --out r --sheet .", "it is a folder"),
        ("rate --out r --from-sheet s", "needs --judge"),
        ("evaluate turns.jsonl --plot p.png", "not a ratings file"),
    ],
)
def test_mistakes_are_named(whichone, turns, args, message):
    result = whichone(*args.split())
    assert result.code
    assert message in result.err


@pytest.fixture
def greetings(whichone, tmp_path, monkeypatch):
    """Puts up a greeting from each phrasebook named, and gives the texts to rate."""
    monkeypatch.chdir(tmp_path)
    Path("a").write_text('{"welcome": "Hello."}')
    Path("b").write_text('{"welcome": "Good day."}')

    def rate(books, out="r"):
        rows = (json.dumps({"phrasebook": book, "acts": ["welcome"]}) for book in books)
        Path("turns").write_text("\n".join(rows))
        Path("sheet").unlink(missing_ok=True)
        assert whichone("rate", "turns", "--out", out, "--sheet", "sheet").code == 0
        return re.findall(r"^ 1\. (.*)", Path("sheet").read_text(), re.M)

    return rate


def test_turns_that_differ_only_in_their_phrasebook_are_both_rated(greetings):
    assert greetings("a") == ["Hello."]
    assert greetings("b") == ["Good day."]
    Path("a").write_text('{"welcome": "Hi."}')
    assert greetings("bab") == ["Good day.", "Hello."]
    Path("moved").mkdir()
    assert greetings("ab", Path("r").rename("moved/r")) == ["Hello.", "Good day."]


def test_a_turn_that_names_no_phrasebook_is_resumed(greetings):
    greetings("a")
    Path("r").write_text(unnamed := Path("r").read_text().replace(',"phrasebook":"a"', ""))
    assert "phrasebook" not in unnamed
    Path("a").write_text('{"welcome": "Hi."}')
    assert greetings("ab") == ["Hello.", "Good day."]
    assert greetings("ba") == ["Good day.", "Hello."]


def test_files_made_in_different_folders_can_be_joined(greetings):
    Path("other").mkdir()
    assert greetings("a") == greetings("a", "other/r")
    Path("both").write_text(Path("r").read_text() + Path("other/r").read_text())
    assert len(read_ratings(Path("both")).turns) == 1
