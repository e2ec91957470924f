"""Training the sentence-plan ranker from rated alternatives."""

from collections.abc import Iterable

from whichone.errors import InputError
from whichone.generate.ranker import Ranker
from whichone.learn.rankboost import Group, Settings, rankboost

# The paper drops features seen fewer than 10 times, as they belong to particular text plans.
SETTINGS = Settings(rounds=300, shrinkage=0.5, min_count=10)


def train_ranker(groups: Iterable[Group], settings: Settings = SETTINGS) -> Ranker:
    """A ranker from groups that each hold one turn's alternatives, as features and a rating."""
    ranker = Ranker(rankboost(groups, settings))
    if not ranker.rules:
        raise InputError(
            "too few ratings to learn from: rate more turns, and give different ratings to the "
            f"alternatives of a turn (a feature must occur in {settings.min_count} alternatives)"
        )
    return ranker
