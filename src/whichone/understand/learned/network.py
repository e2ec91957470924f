"""The network that scores a match, written once for NumPy and for PyTorch.

It uses only operations that the two spell alike. Leading axes are free.
"""

from collections.abc import Mapping
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np

Array = Any  # a NumPy array or a PyTorch tensor
Weights = Mapping[str, Array]

# A match's final score is its hand-set score and its learned one, each to a power. In a drawn
# scene the hand-set matchers are right, and in a measured one they are only evidence.
DRAWN, ROUGH = (1.0, 0.25), (0.0, 1.0)


class Steering(NamedTuple):
    """What a match's cues add to each layer."""

    first: Array
    second: Array
    output: Array
    direct: Array
    direction: Array
    chance: Array
    fit: Array


def steering(weights: Weights, cue: Array) -> Steering:
    """`cue` is the sum of a match's cue vectors."""
    whole = cue @ weights["steer"]
    options, width = weights["option"].shape[-2:]
    edges = [0, *accumulate(steering_widths(options, width, weights["direction"].shape[-1]))]
    return Steering(*[whole[..., start:stop] for start, stop in pairwise(edges)])


def steering_widths(options: int, width: int, direction_width: int) -> Steering:
    return Steering(width, width, width, options, *[direction_width] * 3)


def _relu(layer: Array) -> Array:
    # PyTorch's own has a gradient several times faster than `clip`'s.
    return layer.relu_() if hasattr(layer, "relu_") else np.maximum(layer, 0, out=layer)


def logit(
    weights: Weights,
    steer: Steering,
    options: Array,
    ends: Array,
) -> Array:
    """The log-odds that a match holds. `ends` is the first layer's input from both things."""
    first = _relu(options @ weights["option"] + ends + steer.first)
    second = _relu(first @ weights["second"] + steer.second) + first
    return (second * steer.output).sum(-1) + (options * steer.direct).sum(-1)


def by_direction(weights: Weights, steer: Steering, directions: Array) -> tuple[Array, Array]:
    """For each direction: the log-odds of looking that way, and of the match holding if so.

    Here `steer` is [..., 1, unit].
    """
    first = _relu(directions @ weights["direction"] + steer.direction)
    second = _relu(first @ weights["direction.second"]) + first
    return (second @ steer.chance.mT)[..., 0], (second @ steer.fit.mT)[..., 0]
