"""The sentence-plan ranker (SPR): weighted rules over a plan's features, kept as JSON."""

import math
from codecs import BOM_UTF8
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from whichone.errors import InputError, located
from whichone.files import write_atomically
from whichone.generate.features import Extractor
from whichone.generate.plans import SentencePlan
from whichone.versions import Header, check_format

FORMAT, VERSION = "whichone ranker", 1
DEFAULT_PATH = Path(__file__).parent / "data" / "ranker.json"


class Rule(NamedTuple):
    """Add `weight` (the paper's alpha) to the score if `feature` is at least `threshold`."""

    feature: str
    threshold: float
    weight: float

    def fires(self, features: Mapping[str, float]) -> bool:
        """The indicator function h. A feature that is absent has the value 0."""
        return features.get(self.feature, 0) >= self.threshold


class _File(Header):
    rules: list[Rule]


class Ranker:
    """Scores sentence plans. It does not change once made, so threads may share it."""

    def __init__(self, rules: Iterable[Rule] = ()) -> None:
        weights: dict[tuple[str, float], float] = defaultdict(float)
        for feature, threshold, weight in rules:
            weights[feature, threshold] += weight
        summed = (Rule(*condition, weight) for condition, weight in weights.items())
        # One rule for each condition, the weightiest first.
        self.rules = tuple(sorted(summed, key=lambda rule: -abs(rule.weight)))
        self._by_feature: dict[str, list[Rule]] = {}
        for rule in self.rules:
            # A plan's features are never negative, so any other threshold would always be met.
            if not (0 < rule.threshold < math.inf and math.isfinite(rule.weight)):
                raise InputError(
                    f"the rule for {rule.feature!r} needs a threshold above 0 and a finite weight"
                )
            self._by_feature.setdefault(rule.feature, []).append(rule)
        self._features = Extractor(self._by_feature)

    @staticmethod
    @cache
    def default() -> "Ranker":
        """The ranker that comes with whichone, which suits any phrasebook."""
        return Ranker.load(DEFAULT_PATH)

    @classmethod
    def load(cls, path: str | Path) -> "Ranker":
        with located(path):
            text = Path(path).read_bytes().removeprefix(BOM_UTF8)
            try:
                check_format(msgspec.json.decode(text, type=Header), Header(FORMAT, VERSION))
                return cls(msgspec.json.decode(text, type=_File).rules)
            except (UnicodeError, RecursionError, msgspec.DecodeError) as error:
                raise InputError(f"damaged, or not a ranker: {error}") from None

    def save(self, path: str | Path) -> None:
        """Write one rule a line, so that the file can be read, edited and compared."""
        header = msgspec.json.encode(Header(FORMAT, VERSION)).removesuffix(b"}")
        rules = b",\n".join(map(msgspec.json.encode, self.rules))
        with write_atomically(Path(path)) as file:
            file.write(b'%s,"rules":[\n%s\n]}\n' % (header, rules))

    def score(self, plan: SentencePlan) -> float:
        """The paper's F(x). Only differences between plans for the same acts mean anything."""
        found = self._features(plan)
        rules = [rule for name in found for rule in self._by_feature.get(name, ())]
        # An exact sum, so that plans that fire the same rules tie.
        return math.fsum([rule.weight for rule in rules if rule.fires(found)])

    def fired(self, plan: SentencePlan) -> list[Rule]:
        """The rules whose weights make up the plan's score, the weightiest first."""
        features = self._features(plan)
        return [rule for rule in self.rules if rule.fires(features)]
