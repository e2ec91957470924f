from collections import Counter
from itertools import groupby
from random import Random

import pytest

from whichone import Resolver, Scene, Thing
from whichone.learn.synthetic import generate, roughened
from whichone.learn.synthetic.truth import TESTS


@pytest.fixture(scope="module")
def rows():
    return list(generate(4000, seed=0))


def test_a_seed_fixes_the_rows():
    def drawn(seed):
        return [(row.scene.to_dict(), *row[1:]) for row in generate(50, seed)]

    assert drawn(1) == drawn(1) != drawn(2)
    assert len(drawn(1)) == 50


def test_rows_of_a_room_are_adjacent(rows):
    runs = [scene for scene, _ in groupby(row.scene for row in rows)]
    assert len(runs) == len(set(runs))
    assert 17 < len(rows) / len(runs) <= 20


def test_the_mix_and_its_coverage(rows):
    tags = Counter(tag for row in rows for tag in row.tags)
    shares = {"rivals": 0.65, "unique": 0.15, "plural": 0.06, "ambiguous": 0.06, "absent": 0.08}
    assert {use: tags[use] / len(rows) for use in shares} == pytest.approx(shares, abs=0.03)
    assert {*TESTS, "nested", "view"} <= tags.keys()


def test_targets_suit_the_kind_of_row(rows):
    for scene, text, targets, (use, *_) in rows:
        assert min(len(targets), 2) == {"absent": 0, "plural": 2, "ambiguous": 2}.get(use, 1)
        assert not set(text) & set("{}()|")
        if targets:
            kin = [thing for thing in scene if thing.label == scene[targets[0]].label]
            assert (len(kin) == 1) == (use == "unique")


def test_the_rules_mostly_agree(rows):
    resolver = Resolver("rules")
    single = [row for row in rows if len(row.targets) == 1 and "clean" in row.tags][:200]
    agreed = [resolver.resolve(r.text, r.scene).candidates[0].id == r.targets[0] for r in single]
    assert sum(agreed) > 180


def test_roughening_blurs_what_is_known_and_invents_nothing():
    mug = Thing("mug", "mug", (1, 2, 0.8), (0.1, 0.1, 0.1), "red")
    rough = roughened(Scene([mug, Thing("lamp", "lamp")]), Random(0))
    assert rough["mug"].position != mug.position
    assert rough["mug"].position == pytest.approx(mug.position, abs=0.05)
    assert rough["mug"].color.startswith("#")
    assert rough["lamp"] == Thing("lamp", "lamp")
