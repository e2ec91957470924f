"""The rules that RankBoost learns, and how they score a set of features."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple


class Rule(NamedTuple):
    """Add `weight` (the paper's alpha) to the score if `feature` is at least `threshold`."""

    feature: str
    threshold: float
    weight: float

    def fires(self, features: Mapping[str, float]) -> bool:
        """The indicator function h. A feature that is absent has the value 0."""
        return features.get(self.feature, 0) >= self.threshold


def merged(rules: Iterable[Rule]) -> list[Rule]:
    """One rule for each condition, with the sum of its weights; the weightiest first."""
    weights: dict[tuple[str, float], float] = {}
    for feature, threshold, weight in rules:
        weights[feature, threshold] = weights.get((feature, threshold), 0) + weight
    summed = (Rule(*condition, weight) for condition, weight in weights.items())
    return sorted(summed, key=lambda rule: -abs(rule.weight))
