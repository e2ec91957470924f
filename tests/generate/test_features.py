"""Plan features, against figures 5 to 9 of the SPoT paper."""

import random

import pytest

from whichone.generate.features import Extractor, features
from whichone.generate.plans import SentencePlan
from whichone.generate.trees import DeepTree

CONFIRM, GENERAL = "implicit-confirm", "soft-merge-general"


def word(lexeme, category, *children):
    return DeepTree(lexeme, category, children=children)


def phrase(preposition, slot):
    return word(preposition, "preposition", word(f"<{slot}>", "value"))


def verb(lexeme, *children):
    return word(lexeme, "verb", *children)


def period(*children):
    return word("PERIOD", "period", *children)


YOU = word("PRONOUN", "pronoun")
WHEN = word("at", "preposition", word("time", "noun", word("what", "determiner")))
FROM, TO = phrase("from", "orig-city"), phrase("to", "dest-city")
ON, IN = phrase("on", "day-number"), phrase("in", "month")


def join(operation, left, right, tree=YOU):
    return SentencePlan(operation, tree, (left, right))


DAY, MONTH, ORIGIN, DESTINATION = (
    SentencePlan(CONFIRM, YOU, slot=slot)
    for slot in ("day-number", "month", "orig-city", "dest-city")
)
TIME = SentencePlan("request", YOU, slot="depart-time")

A0 = join(
    GENERAL,
    join("soft-merge", DAY, MONTH),
    join(GENERAL, TIME, join(GENERAL, DESTINATION, ORIGIN)),
    verb("like", YOU, verb("travel", WHEN, ON, TO, FROM)),
)
A5 = join(
    "period",
    join(GENERAL, DAY, MONTH),
    join(GENERAL, join(GENERAL, ORIGIN, DESTINATION), TIME),
    period(verb("leave", YOU, ON), verb("like", YOU, verb("travel", WHEN, FROM, TO))),
)
A8 = join(
    "period",
    join("period", MONTH, DAY),
    join("relative-clause", join(GENERAL, ORIGIN, DESTINATION), TIME),
    period(
        period(verb("leave", YOU, IN), verb("leave", YOU, ON)),
        verb(
            "like", word("PRONOUN", "pronoun", verb("travel", YOU, FROM, TO)), verb("leave", WHEN)
        ),
    ),
)

# Where figure 9 contradicts the trees of figures 5 to 7, the trees win and a comment gives its row.
FIGURE_9 = [
    (1, f"sp-leaf-{CONFIRM}", (1, 1, 1)),
    (2, "dsynt-lex-traversal-PRONOUN", (1, 2, 4)),
    (5, "dsynt-traversal-pronoun", (1, 2, 4)),
    (3, f"sp-leaf-{CONFIRM}*{CONFIRM}*request*{CONFIRM}", (1, 0, 0)),
    (4, "dsynt-lex-traversal-in", (0, 0, 1)),
    (6, f"sp-lex-ancestor-{CONFIRM}(orig-city)*{GENERAL}*{GENERAL}", (1, 1, 0)),
    (7, f"sp-ancestor-{GENERAL}*period", (0, 2, 0)),  # 0, 1, 0; figure 6 has two
    (8, "dsynt-lex-ancestor-in*leave", (0, 0, 1)),
    (9, f"sp-lex-traversal-{CONFIRM}(day-number)", (1, 1, 1)),
    (10, f"sp-traversal-soft-merge*{CONFIRM}*{CONFIRM}", (1, 0, 0)),
    (11, "sp-global-relative-clause-avg", (0, 0, 3)),
    (12, "sp-global-period-avg", (0, 5, 3.5)),
    (13, "dsynt-lex-ancestor-travel*like", (1, 1, 0)),  # 1, 0, 0; but 5 is "like to travel" too
    (14, "dsynt-lex-sisters-PRONOUN*on", (0, 1, 1)),
    (15, f"sp-leaf-{CONFIRM}*{CONFIRM}*request", (1, 0, 0)),
    (16, "sp-global-relative-clause-min", (0, 0, 3)),
    (17, f"sp-sisters-{CONFIRM}*{CONFIRM}", (2, 2, 2)),
    (18, "sp-global-relative-clause-max", (0, 0, 3)),
    (19, f"sp-ancestor-{CONFIRM}*soft-merge*{GENERAL}", (2, 0, 0)),  # 1, 0, 0; figure 5 has two
]


@pytest.mark.parametrize(("row", "name", "values"), FIGURE_9)
def test_figure_9(row, name, values):
    assert tuple(features(plan).get(name, 0) for plan in (A0, A5, A8)) == values


def test_the_global_features_that_the_text_gives_for_alternative_8():
    found = features(A8)
    assert [found[f"sp-global-period-{kind}"] for kind in ("min", "max", "avg")] == [2, 5, 3.5]
    assert [found[f"sp-global-{GENERAL}-{kind}"] for kind in ("min", "max", "avg")] == [2, 2, 2]


def test_traversals_cover_every_depth_and_ancestors_every_length():
    plan = SentencePlan("inform", word("a", "x", word("b", "x", word("c", "x")), word("d", "x")))
    names = {n.removeprefix("dsynt-lex-") for n in features(plan) if n.startswith("dsynt-lex-")}
    assert names == {
        *(f"traversal-{labels}" for labels in "a a*b*d a*b*c*d b b*c c d".split()),
        *(f"ancestor-{labels}" for labels in "b*a d*a c*b c*b*a".split()),
        "sisters-b*d",
    }


def test_plain_features_name_no_slot():
    assert not [name for name in features(A8) if "city" in name and "-lex-" not in name]


@pytest.mark.parametrize("seed", range(40))
def test_asking_for_some_features_does_not_change_their_values(seed):
    plans = (A0, A5, A8)
    names = sorted({name for plan in plans for name in features(plan)})
    wanted = set(random.Random(seed).sample(names, 1 + seed))
    extract = Extractor(wanted)
    for plan in plans:
        found, everything = extract(plan), features(plan)
        assert {n: found.get(n) for n in wanted} == {n: everything.get(n) for n in wanted}
