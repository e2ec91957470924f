"""The paper's equations 1 to 5: how the stages' and the attributes' scores combine."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np

from whichone.arrays import TINY, Floats

Scheme = Literal["multiplicative", "additive"]
_Number = TypeVar("_Number", float, Floats)


class StageWeights(NamedTuple):
    """W_t, W_p, W_u and W_i."""

    text: float = 1
    parse: float = 1
    concept: float = 1
    grounding: float = 1


class AttributeWeights(NamedTuple):
    """W_lex, W_col, W_siz and W_loc."""

    lexical: float = 1
    colour: float = 1
    size: float = 1
    location: float = 1


class ParseNorm(NamedTuple):
    """The mean and standard deviation of the parser's probabilities over a corpus."""

    mean: float
    deviation: float

    def adjust(self, probability: Floats | float) -> Floats:
        """The sigmoid of the z-score."""
        return np.asarray(1 / (1 + np.exp((self.mean - probability) / self.deviation)))


# From scripts/measure_parse_norm.py, on the Nr3D training descriptions.
PARSE_NORM = ParseNorm(0.298, 0.330)


@dataclass(frozen=True)
class Scoring:
    """The defaults are the `rules` model's; `Scoring.paper` gives the paper's."""

    stages: StageWeights = StageWeights()  # noqa: RUF009
    attributes: AttributeWeights = AttributeWeights()  # noqa: RUF009
    scheme: Scheme = "multiplicative"
    normalised: bool = False  # equation 4; the additive scheme always has equation 5
    parse_norm: ParseNorm | None = None

    @classmethod
    def paper(cls, scheme: Scheme) -> "Scoring":
        """The paper's Unity system under one of its schemes."""
        return cls(StageWeights(), AttributeWeights(), scheme, True, PARSE_NORM)

    @property
    def sums_landmarks(self) -> bool:
        """Whether a thing scores as the sum of its groundings, rather than as the best of them.

        Normalising leaves even a bad grounding a fair score, so a sum would count landmarks.
        """
        return self.scheme == "multiplicative" and not self.normalised

    @cached_property
    def is_plain_product(self) -> bool:
        """Whether a grounding's score is just its matches' scores, multiplied."""
        return self.attributes == AttributeWeights() and self.power(2) == self.power(1) == 1

    def prior(self, text: _Number, parse: _Number, concept: _Number) -> _Number:
        """The first three factors of equation 1."""
        adjusted: Any = parse if self.parse_norm is None else self.parse_norm.adjust(parse)
        weights = self.stages
        return text**weights.text * adjusted**weights.parse * concept**weights.concept

    def terms(self, scores: Floats) -> Floats:
        """Match scores on the scale where the scheme takes their weighted sum."""
        return scores if self.scheme == "additive" else np.log(np.maximum(scores, TINY))

    def normalise(self, total: Floats, phi: Floats | float) -> Floats:
        """The last factor of equation 1, by equation 4 or 5, from the weighted sum of `terms`."""
        mean = total / phi
        return (mean if self.scheme == "additive" else np.exp(mean)) ** self.stages.grounding

    def power(self, phi: float) -> float:
        """What SC_MULT is raised to in equation 1, given the sum of the weights mentioned."""
        return self.stages.grounding / phi if self.normalised else self.stages.grounding

    def weights(self, attributes: list[int]) -> Floats:
        """[match]: its exponent in the product, or its share of the additive scheme's sum."""
        weights = np.array(self.attributes, dtype=float)[attributes]
        phi = float(weights.sum())
        return weights / phi if self.scheme == "additive" else weights * self.power(phi)

    def grounding(self, scores: Floats, attributes: list[int]) -> Floats:
        """The last factor of equation 1, for `scores` [grounding, match]."""
        weights = self.weights(attributes)
        if self.scheme == "additive":
            return np.asarray((scores @ weights) ** self.stages.grounding)
        return np.asarray(np.prod(scores**weights, axis=1))
