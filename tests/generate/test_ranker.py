"""Scoring plans with rules, and the ranker's file."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from whichone.errors import InputError
from whichone.generate.features import features
from whichone.generate.plans import SentencePlan
from whichone.generate.ranker import Ranker, Rule
from whichone.generate.trees import DeepTree

CLAUSE = DeepTree("leave", "verb", children=(DeepTree("you", "pronoun"),))
RULES = [
    Rule("sp-traversal-period", 1, -0.5),
    Rule("sp-traversal-period", 3, -1),
    Rule("dsynt-lex-ancestor-you*leave", 2, 0.25),
    Rule("sp-global-period-avg", 2.5, 0.125),
]


def sentences(count):
    plan = leaf = SentencePlan("inform", CLAUSE, slot="time")
    for _ in range(count - 1):
        tree = DeepTree(".", "period", children=(plan.tree, CLAUSE))
        plan = SentencePlan("period", tree, (plan, leaf))
    return plan


def test_the_score_is_the_sum_of_the_rules_that_fire():
    ranker = Ranker(RULES)
    assert [ranker.score(sentences(n)) for n in (1, 2, 3, 4)] == [0, -0.25, -0.125, -1.125]
    assert ranker.fired(sentences(2)) == [RULES[0], RULES[2]]


def test_rules_with_one_condition_are_merged():
    assert Ranker([RULES[0], RULES[0]]).rules == (Rule("sp-traversal-period", 1, -1),)


def test_threads_get_the_scores_that_all_the_features_give():
    ranker, plans = Ranker.default(), [sentences(n) for n in range(1, 31)] * 4
    with ThreadPoolExecutor(4) as pool:
        scores = list(pool.map(ranker.score, plans))
    for found, score in zip(map(features, plans), scores, strict=True):
        assert score == pytest.approx(sum(r.weight for r in ranker.rules if r.fires(found)))


@pytest.mark.parametrize("rules", [RULES, []])
def test_a_saved_ranker_loads_unchanged(tmp_path, rules):
    Ranker(rules).save(tmp_path / "mine.json")
    assert Ranker.load(tmp_path / "mine.json").rules == Ranker(rules).rules
    assert [path.name for path in tmp_path.iterdir()] == ["mine.json"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b"", "damaged"),
        (b'{"format": "\xff", "version": 1}', "damaged"),
        (b'{"format": "whichone ranker", "version": 1, "rules": [["a", 1', "damaged"),
        (b'{"format": "whichone ranker", "version": 1, "rules": [["a", 1]]}', r"rules\[0\]"),
        (b'{"format": "whichone ranker", "version": 1, "rules": [["a", 0, 1]]}', "above 0"),
        (b'{"format": "whichone resolver", "version": 1}', "'whichone resolver' file"),
        (b'{"format": "whichone ranker", "version": 2, "rules": 7}', "upgrade whichone"),
    ],
)
def test_a_bad_file_is_named_and_explained(tmp_path, text, message):
    (tmp_path / "bad.json").write_bytes(text)
    with pytest.raises(InputError, match=rf"bad\.json: .*{message}"):
        Ranker.load(tmp_path / "bad.json")


def test_a_missing_file_or_folder_is_named(tmp_path):
    for use in (Ranker.load, Ranker().save):
        with pytest.raises(InputError, match=r"mine\.json"):
            use(tmp_path / "absent" / "mine.json")


def test_ranking_does_not_import_numpy():
    code = "import sys, whichone.generate.ranker; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
