"""How a scene happens to be listed must not change what a description comes to."""

from random import Random

import pytest
from msgspec.structs import replace

from benchmarks.listings import numbered, with_boxless_thing
from whichone import Resolver, Scene, Thing
from whichone.learn import alterations
from whichone.learn.synthetic import generate

# Any thing at all bears on "the table with nothing on it".
ROWS = [row for row in generate(240, seed=7) if len(row.targets) == 1 and "bare" not in row.tags]
RESOLVER = Resolver()


def with_named_device(scene, _):
    return scene.with_thing(Thing("hub", "router", name="Attic Hub", area="Attic"))


def with_recoloured_stranger(scene, _):
    return Scene(
        [*scene, *(Thing(f"p{n}", "paperclip", color="#7d7468") for n in range(99))], scene.viewer
    )


def with_far_building(scene, _):
    crates = [
        Thing(f"c{n}", "pallet", (90 + n % 20, n // 20, 0.1), (0.8, 0.8, 0.2)) for n in range(400)
    ]
    return Scene([*scene, *crates], scene.viewer)


def results(alter):
    chance = Random(0)
    altered = {scene: alter(scene, chance) for scene in dict.fromkeys(row.scene for row in ROWS)}
    return [RESOLVER.resolve(row.text, altered[row.scene]) for row in ROWS]


@pytest.fixture(scope="module")
def before():
    return results(lambda scene, _: scene)


@pytest.mark.parametrize(
    "alter",
    [
        with_boxless_thing,
        with_named_device,
        with_recoloured_stranger,
        with_far_building,
    ],
)
def test_an_unrelated_thing_changes_nothing(before, alter):
    for row, old, new in zip(ROWS, before, results(alter), strict=True):
        assert new.candidates[0].probability == pytest.approx(
            old.candidates[0].probability, abs=0.02
        ), row.text
        assert new.chosen == old.chosen, row.text


@pytest.mark.parametrize(
    "alter",
    [alterations.rounded, alterations.padded, numbered, alterations.with_named_colours],
)
def test_another_listing_adds_no_wrong_action(before, alter):
    def tally(outcomes):
        pairs = list(zip(ROWS, outcomes, strict=True))
        first = sum(result.candidates[0].id == row.targets[0] for row, result in pairs)
        return first, sum(result.chosen not in ((), row.targets) for row, result in pairs)

    (first, wrong), (now_first, now_wrong) = tally(before), tally(results(alter))
    assert now_first >= first - 0.02 * len(ROWS)
    assert now_wrong <= wrong + 1


def test_a_crowd_is_ranked_whole_though_the_network_sees_a_shortlist():
    chairs = [Thing(f"c{n}", "chair", (n % 20, n // 20, 0.45), (0.5, 0.5, 0.9)) for n in range(300)]
    scene = Scene(
        [
            *chairs,
            replace(
                chairs[137], id="p", label="piano", position=(17, 6.45, 0.45), size=(0.5, 0.3, 0.9)
            ),
        ]
    )
    result = RESOLVER.resolve("the chair closest to the piano", scene)
    assert result.candidates[0].id == "c137"
    assert "wording" in result.explain()
    assert all(probability > 0 for _, probability in result.ranking()[:300])
    assert len(RESOLVER.resolve("all the chairs", scene).chosen) == 300
