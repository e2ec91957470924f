"""Layers of small networks, each written once for NumPy and for PyTorch."""

from collections.abc import Mapping
from types import ModuleType
from typing import Any

import numpy as np

Array = Any  # of either library
Weights = Mapping[str, Array]

NEVER = 1e4  # a logit this much lower is out of the running
REACH = 8  # words further apart than this are just far apart
_ORDER_GAIN = 5  # so that word order is learned as fast as the rest
_LEAST_VARIANCE = 1e-5


def linear(weights: Weights, name: str, x: Array) -> Array:
    if x.ndim > 3:
        # One product for each row of a batch is small enough that BLAS starts no threads, which
        # stall on a busy machine.
        return linear(weights, name, x.reshape(len(x), -1, x.shape[-1])).reshape(*x.shape[:-1], -1)
    product = x @ weights[name]
    product += weights[name + ".bias"]
    return product


def relu(x: Array) -> Array:
    return np.maximum(x, 0, out=x) if isinstance(x, np.ndarray) else x.relu()


def normed(x: Array) -> Array:
    squares = np.vecdot(x, x) if isinstance(x, np.ndarray) else (x * x).sum(-1)
    return x * (squares[..., None] / x.shape[-1] + _LEAST_VARIANCE) ** -0.5


def word_order(order: Array, count: int) -> Array:
    """[head, word, word]: logits for attention, from those for each distance, [head, distance]."""
    places = np.arange(count)
    apart = np.minimum(np.maximum(places[:, None] + REACH - places, 0), 2 * REACH)
    order = order * _ORDER_GAIN
    return order.take(apart, axis=1) if isinstance(order, np.ndarray) else order[:, apart]


def attention(projected: Array, bias: Array, xp: ModuleType) -> Array:
    """[..., word, unit] from queries, keys and values. `bias` is [..., head, word, word]."""
    heads, shape = bias.shape[-3], projected.shape[:-1]
    parts = projected.reshape(*shape, 3 * heads, -1).swapaxes(-2, -3)
    query, key = parts[..., :heads, :, :], parts[..., heads : 2 * heads, :, :]
    odds = (query * key.shape[-1] ** -0.5) @ key.mT
    odds += bias
    odds = xp.exp(odds - (odds.max(-1, keepdims=True) if xp is np else odds.amax(-1, True)))
    heard = odds @ parts[..., 2 * heads :, :, :] / odds.sum(-1)[..., None]
    return heard.swapaxes(-2, -3).reshape(*shape, -1)
