"""How a thing stands among its rivals: the others that fit the rest of the description."""

import numpy as np

from whichone.arrays import TINY, Floats
from whichone.ground.matchers import FLOOR, TUNED
from whichone.tuning import floored

_RANK = TUNED.rank
_CROWD = 48  # above this, things are sorted, and not compared in pairs
_RAMP = 1.5  # a straight line to this far either side stands in for tanh
_HALF_RIVAL = 0.3  # a thing that fits this well, relative to the best, counts as half a rival


def rivalry(belief: Floats) -> Floats:
    """How fully each candidate counts as a rival, from how well it fits so far."""
    share = ((belief + TINY) / (belief.max() + TINY)) ** 3
    return share * (1 + _HALF_RIVAL**3) / (share + _HALF_RIVAL**3)


def ahead_of(value: Floats, rivals: Floats, tolerance: float) -> Floats:
    """The expected number of rivals with a greater value. `value` is [thing, case].

    It is as precise as `value`, and several times quicker for float32.
    """
    value = value * (0.5 / tolerance)
    if len(value) <= _CROWD:
        # The sigmoid is written as a tanh, so that the sum over rivals is one product.
        leads = np.tanh(value[:, None] - value).reshape(len(value), -1)
        beats = (rivals.astype(value.dtype) @ leads).reshape(value.shape)
        return 0.5 * (beats + (rivals.sum() - rivals)[:, None])
    return _ahead_in_crowd(value.T.astype(float), rivals).T


def _ahead_in_crowd(value: Floats, rivals: Floats) -> Floats:
    """Both `value` and the result are [case, thing]."""
    cases, order = np.arange(len(value))[:, None], value.argsort()
    rising, weight = value[cases, order], rivals[order]
    rising -= rising[:, -1:].copy()
    # At each value, the rivals' summed lead over it; this is linear in between.
    knots = np.concatenate([rising[:, :1] - _RAMP, rising], axis=1)
    lead, at_or_above = np.zeros(knots.shape), weight[:, ::-1].cumsum(axis=1)
    lead[:, -2::-1] = (np.diff(knots)[:, ::-1] * at_or_above).cumsum(axis=1)
    # The cases are laid end to end, so that one interpolation serves them all.
    shift = (_RAMP - knots[:, :1]).cumsum(axis=0)
    ends = np.array([rising - _RAMP, np.minimum(rising + _RAMP, 0)]) + shift
    below, above = np.interp(ends, (knots + shift).ravel(), lead.ravel())
    ahead = np.empty(value.shape)
    ahead[cases, order] = below - above
    return ahead / (2 * _RAMP) - rivals / 2


def _tiers_ahead(value: Floats, rivals: Floats, tolerance: float) -> Floats:
    """[thing]: as `ahead_of`, but things that are level count once, like a row of desks."""
    levels, level_of = np.unique(value.round(4), return_inverse=True)
    weight = np.minimum(np.bincount(level_of, rivals), 1)
    return ahead_of(levels[:, None], weight, tolerance)[level_of, 0]


def levelled(value: Floats, rivals: Floats, within: float) -> Floats:
    """[thing]: one value for each run of rivals that are nearly level."""
    counted = np.sort(value[rivals >= 0.5 * rivals.max()])
    firsts = counted[np.diff(counted, prepend=-np.inf) > within]
    lasts = counted[np.diff(counted, append=np.inf) > within]
    run = (firsts.searchsorted(value + within / 2, side="right") - 1).clip(0)
    outside = abs(value - value.clip(firsts[run], lasts[run]))
    return np.where(outside < within / 2, firsts[run], value)


def standing(value: Floats, rivals: Floats, tolerance: float, ordinal: int, places: int) -> Floats:
    """How well each thing is the nth greatest, or one of the first `places`."""
    if ordinal < 0:
        value, ordinal = -value, -ordinal
    if ordinal > 1:
        ahead = np.stack([_tiers_ahead(case, rivals, tolerance) for case in value.T], axis=1)
        return floored(np.exp(-_RANK.decay * abs(ahead - (ordinal - 1))), FLOOR)
    ahead = ahead_of(value, rivals, tolerance)
    # Where several tie for the lead they all fit, and the answer is a question.
    lead = np.maximum((ahead + _RANK.no_rival * (1 - rivals[:, None])).min(axis=0), places - 1)
    behind = np.maximum(ahead - lead, 0)
    return (1 - FLOOR) * np.exp(-_RANK.decay * behind) + FLOOR / (1 + behind)


def contrast(fit: Floats, rivals: Floats, likely: Floats | float = 1.0) -> Floats:
    """Lower a fit that some rival betters, as the speaker would then have said something else."""
    best = ((fit * likely).max(axis=1) * rivals).max()
    return fit * np.minimum(np.maximum(fit / max(best, TINY), _RANK.least_contrast), 1)
