"""How a thing stands among its rivals: the others that fit the rest of the description."""

import numpy as np

from whichone.arrays import Floats
from whichone.understand.matchers import FLOOR

_MOST_RIVALS = 48  # no one counts further than this, so the rest cannot change a rank
_OUT_OF_SIGHT = 8  # beyond this, tanh is 1
_HALF_RIVAL = 0.3  # a thing that fits this well, relative to the best, counts as half a rival


def rivalry(belief: Floats) -> Floats:
    """How fully each candidate counts as a rival, from how well it fits so far."""
    share = ((belief + 1e-300) / (belief.max() + 1e-300)) ** 3
    return np.asarray(share * (1 + _HALF_RIVAL**3) / (share + _HALF_RIVAL**3))


def ahead_of(value: Floats, rivals: Floats, tolerance: float) -> Floats:
    """The expected number of rivals with a greater value. `value` is [thing, case]."""
    value = value * (0.5 / tolerance)
    if len(value) <= _MOST_RIVALS:
        # The sigmoid is written as a tanh, so that the sum over rivals is one product.
        beats = rivals @ np.tanh(value - value[:, None])
        return 0.5 * (beats + (rivals.sum() - rivals)[:, None])
    return np.stack([_behind_leaders(case, rivals) for case in value.T.copy()]).T


def _behind_leaders(value: Floats, rivals: Floats) -> Floats:
    """[thing]: `ahead_of` in a crowd, where only the leaders count."""
    leaders = np.argpartition(np.where(rivals > 0.2, -value, np.inf), _MOST_RIVALS)[:_MOST_RIVALS]
    weight = rivals[leaders]
    beats = np.full(len(value), weight.sum())
    close = value > value[leaders].min() - _OUT_OF_SIGHT
    levels, level_of = np.unique(value[close], return_inverse=True)
    beats[close] = (np.tanh(value[leaders] - levels[:, None]) @ weight)[level_of]
    return 0.5 * (beats + weight.sum() - rivals)


def standing(value: Floats, rivals: Floats, tolerance: float, ordinal: int, places: int) -> Floats:
    """How well each thing is the nth greatest, or one of the first `places`."""
    if ordinal < 0:
        value, ordinal = -value, -ordinal
    ahead = ahead_of(value, rivals, tolerance)
    if ordinal > 1:
        return FLOOR + (1 - FLOOR) * np.exp(-3.5 * abs(ahead - (ordinal - 1)))
    # Where several tie for the lead they all fit, and the answer is a question.
    lead = np.maximum((ahead + 4 * (1 - rivals[:, None])).min(axis=0), places - 1)
    behind = np.maximum(ahead - lead, 0)
    return np.asarray((1 - FLOOR) * np.exp(-3.5 * behind) + FLOOR / (1 + behind))


def contrast(fit: Floats, rivals: Floats, likely: Floats | float = 1.0) -> Floats:
    """Lower a fit that some rival betters, as the speaker would then have said something else."""
    best = ((fit * likely).max(axis=1) * rivals).max()
    return np.asarray(fit * np.clip(fit / max(best, 1e-9), 0.1, 1))
