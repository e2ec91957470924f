"""Relations between two boxes in a picture, which may be seen from the side or from above."""

from typing import cast

import numpy as np

from whichone.arrays import Floats, length, unit
from whichone.scene.layout import X, Z
from whichone.scene.pairs import MILLIMETRE, Pairs
from whichone.scene.picture import EDGES, FACE, RIGHTWARD, PictureLayout
from whichone.tuning import fading, floored, tuned

MY = tuned(__file__, "picture.toml")


def _layout(pairs: Pairs) -> PictureLayout:
    return cast(PictureLayout, pairs.layout)


def _overlap(pairs: Pairs) -> Floats:
    """[..., axis]: the length that the boxes share."""
    return np.clip(-pairs.gaps, 0, 2 * np.minimum(pairs.thing_half, pairs.landmark_half))


def _is_smaller(pairs: Pairs) -> Floats:
    return 1.0 * (_layout(pairs).side[pairs.thing] < _layout(pairs).side[pairs.landmark])


def _covered(pairs: Pairs) -> Floats:
    share = _overlap(pairs) / (2 * pairs.thing_half + MILLIMETRE)
    return MY.inside.covered(share[..., X] * share[..., Z]) * _is_smaller(pairs)


def _plumb(pairs: Pairs) -> Floats:
    narrower = 2 * np.minimum(pairs.thing_half, pairs.landmark_half)[..., X] + MILLIMETRE
    return MY.on.over(_overlap(pairs)[..., X] / narrower)


def _in_line(pairs: Pairs) -> Floats:
    """Whether one is straight above the other in the picture, more or less."""
    narrower = np.minimum(pairs.thing_half, pairs.landmark_half)[..., X]
    astray = np.maximum(pairs.gaps[..., X] + narrower, 0)
    reach = MY.above.reach + MY.above.widening * abs(pairs.offset[..., Z]) + narrower / 2
    return fading(astray, reach, 3)


def _in_heights(pairs: Pairs, rise: Floats) -> Floats:
    return rise / (2 * pairs.landmark_half[..., Z] + MILLIMETRE)


def _arms_length(pairs: Pairs) -> Floats:
    my, sides = MY.near, (_layout(pairs).side[pairs.thing], _layout(pairs).side[pairs.landmark])
    return my.least + my.of_smaller * np.minimum(*sides) + my.of_larger * np.maximum(*sides)


def near(pairs: Pairs) -> Floats:
    return fading(pairs.gap, MY.near.arms * _arms_length(pairs))


def at(pairs: Pairs) -> Floats:
    return fading(pairs.gap, _arms_length(pairs))


def next_to(pairs: Pairs) -> Floats:
    gap = length(np.maximum(pairs.gaps[..., FACE], 0) * [1, MY.next_to.upright])
    held = np.maximum(on(pairs), on(pairs.swapped()))
    return fading(gap, _arms_length(pairs)) * (1 - MY.next_to.held_cost * held)


def _standing(pairs: Pairs) -> Floats:
    """Its foot is within the landmark's box, or on its top edge."""
    my, is_rider = MY.on, _layout(pairs).is_rider[pairs.thing]
    touching = fading(np.maximum(pairs.clearance, 0), my.slack, 4)
    raised = my.raised(_in_heights(pairs, pairs.lift) + my.astride * is_rider)
    is_cut = _layout(pairs).is_cut[:, EDGES.index("bottom")]
    raised = np.where(is_cut[pairs.thing] & is_cut[pairs.landmark], my.feet_unseen, raised)
    higher = np.maximum(_is_smaller(pairs), my.higher(pairs.overhang))
    return _plumb(pairs) * touching * raised * higher


def _between_legs(pairs: Pairs) -> Floats:
    layout, my = _layout(pairs), MY.under
    low = my.grounded(_in_heights(pairs, pairs.lift)) * my.lower(_in_heights(pairs, pairs.overhang))
    is_sure = layout.shows_legs[pairs.landmark] | layout.is_kept_low[pairs.thing]
    sureness = np.where(is_sure, 1, my.perhaps) * layout.is_legged[pairs.landmark]
    return low * _covered(pairs) * sureness


def on(pairs: Pairs) -> Floats:
    layout, base = _layout(pairs), pairs.landmark
    held = np.maximum(_standing(pairs), _covered(pairs))
    is_unlikely = layout.is_grounded[pairs.thing] & layout.is_grounded[base]
    is_unlikely &= ~layout.is_rider[pairs.thing] | layout.of_kind("table", "desk")[base]
    held = held * (1 - _between_legs(pairs))
    return held * np.where(is_unlikely, MY.on.unlikely, 1)


def inside(pairs: Pairs) -> Floats:
    """Within its box or, like a spoon in a cup, with its foot there."""
    sunk = MY.inside.sunk(-pairs.clearance / (2 * pairs.thing_half[..., Z] + MILLIMETRE))
    sticking_out = MY.inside.sticking_out * _standing(pairs) * sunk
    return np.maximum(_covered(pairs), sticking_out)


def _higher(pairs: Pairs) -> Floats:
    lesser = 2 * np.minimum(pairs.thing_half, pairs.landmark_half)[..., Z] + MILLIMETRE
    # Either's near end may reach past the other's, but not past its middle.
    clear = pairs.offset[..., Z] - np.maximum(pairs.thing_half, pairs.landmark_half)[..., Z]
    return MY.above.higher(clear / lesser) * _in_line(pairs)


def above(pairs: Pairs) -> Floats:
    is_borne = on(pairs) * _layout(pairs).is_surface[pairs.landmark]
    return _higher(pairs) * (1 - MY.above.held_cost * is_borne)


def under(pairs: Pairs) -> Floats:
    other = pairs.swapped()
    return np.maximum.reduce([_higher(other), on(other), _between_legs(pairs)])


def front_of(pairs: Pairs) -> Floats:
    """Its foot is lower, and it hides part of the landmark or would if it were taller."""
    layout, other = _layout(pairs), pairs.swapped()
    is_kin = layout.label_of[pairs.thing] == layout.label_of[pairs.landmark]
    lead = layout.nearness[pairs.thing] - layout.nearness[pairs.landmark]
    borne = np.maximum(*(on(each) * layout.is_surface[each.landmark] for each in (pairs, other)))
    nearer = MY.ahead.nearer(np.where(is_kin, lead, -pairs.lift))
    return nearer * _in_line(pairs) * (1 - MY.ahead.held_cost * borne)


def behind(pairs: Pairs) -> Floats:
    return front_of(pairs.swapped())


def closeness(pairs: Pairs) -> Floats:
    """On the scale of the thing alone, so that it tells neighbours of a large landmark apart."""
    reach = MY.near.least + MY.near.of_own * _layout(pairs).side[pairs.thing]
    return fading(pairs.gap + MY.near.by_centre * pairs.reach, reach)


def level(pairs: Pairs) -> Floats:
    """Whether one is straight across from the other, more or less."""
    my, taller = MY.beside, np.maximum(pairs.thing_half, pairs.landmark_half)[..., Z]
    astray = np.maximum(abs(pairs.offset[..., Z]) - taller, 0)
    reach = my.reach + my.widening * abs(pairs.offset[..., X])
    return floored(fading(astray, reach, 3), my.least_level)


def outward(pairs: Pairs) -> Floats:
    """[..., rightward and upward]: 0 at the landmark's centre, and 1 or -1 at its rim."""
    return (pairs.offset / (pairs.landmark_half + MILLIMETRE))[..., FACE]


def middle_of(pairs: Pairs) -> Floats:
    out = outward(pairs)
    # What stands on its top edge can only be in the middle from left to right.
    aside = np.where(pairs.overhang > 0, abs(out[..., RIGHTWARD]), length(out))
    return fading(aside, MY.part.middle_reach) * at(pairs)


def corner_of(pairs: Pairs) -> Floats:
    return MY.part.corner(abs(outward(pairs))).prod(axis=-1) * at(pairs)


def bearings(pairs: Pairs) -> Floats:
    """[..., axis]: towards the landmark."""
    return -unit(pairs.offset, MILLIMETRE)
