"""Where a thing stands among its rivals: by distance, and from left to right."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from whichone.arrays import Floats, Indices
from whichone.ground.context import Context
from whichone.meaning.concepts import SPEAKER, Concept
from whichone.refer.landmarks import Landmarks
from whichone.refer.phrases import THEM
from whichone.refer.traits import ORDINAL_COST, Trait, count_ahead, margin_for, rank
from whichone.refer.whereabouts import is_by_wall
from whichone.scene.layout import COMPASS, FLAT, X, Y
from whichone.scene.pairs import Pairs

# Costs. A view's is for saying which way to face.
_DISTANCES = {"closest": 2.3, "farthest": 2.9}
_SIDE, _VIEW, _CLOSE_CALL, _EACH_METRE = 2.3, 1.5, 3.0, 0.25
_SIDE_OF_PICTURE = 1.4

# As `margin_for` takes them; and shares of the distance itself, which are added.
_NEARER, _PLAINLY_NEARER, _ASIDE = (0.03, 0.15, 0.045), (0.1, 0.8, 0.25), (0.03, 0.5, 0.2)
_SURE_SHARE, _PLAIN_SHARE = 0.02, 0.25
_MOST_LANDMARKS = 6
_BY_WALL, _IN_ONE_VIEW, _WITHIN_REACH = 1.0, 4.0, 0.5  # metres
_BETWEEN_BOXES = 1  # of the two measures in `_distances`


def _distances(pairs: Pairs) -> Floats:
    """[..., 2]: between centres and between boxes. A listener may go by either."""
    return np.stack([pairs.distance, pairs.gap], axis=-1)


def distances(context: Context, row: int, rivals: Indices, around: Landmarks) -> Iterator[Trait]:
    """Closest to a landmark or farthest from it, or second or third so."""
    if not around.each:
        return
    rows, radius = np.append(row, rivals), float(context.layout.radius[row])
    measured = _distances(Pairs(context.layout, rows[:, None], around.rows))
    distance = -around.most(-np.moveaxis(measured, -1, 0))  # [measure, thing, landmark]
    own, leads = distance[:, :1], distance[:, 1:] - distance[:, :1]
    (gap,) = own[_BETWEEN_BOXES]
    margin = margin_for(radius, *_NEARER) + _SURE_SHARE * own
    plain_margin = margin_for(radius, *_PLAINLY_NEARER) + _PLAIN_SHARE * own[_BETWEEN_BOXES]
    # A door is seen from across the room, and a bag only from beside it.
    spans = around.most(2 * context.layout.half[around.rows].max(axis=1))
    reach = np.maximum(_WITHIN_REACH, spans**2)
    costs = around.cost + _CLOSE_CALL / np.maximum((abs(leads) / margin).min(axis=(0, 1)), 1)
    is_apart = around.apart_from(rows)
    for sign, (matcher, cost) in zip((1, -1), _DISTANCES.items(), strict=True):
        ahead = count_ahead(sign * leads, margin)
        usable = (ahead >= 0) & is_apart
        usable &= around.definite | ((ahead == 0) & (sign > 0))
        is_plain = (sign * leads >= plain_margin).all(axis=(0, 1)) & around.definite
        is_plain &= (gap < reach) & (sign > 0)
        total = cost + costs + ORDINAL_COST * ahead + (sign > 0) * _EACH_METRE * gap
        for at in sorted(np.flatnonzero(usable), key=total.__getitem__)[:_MOST_LANDMARKS]:
            marks = (around.each[at].concept,)
            yield rank("distance", total[at], matcher, rivals, is_plain[at], int(ahead[at]), marks)


def sides(context: Context, row: int, rivals: Indices) -> Iterator[Trait]:
    """Left and right, as the viewer sees them, or else as one who faces a row along a wall does."""
    view = view_of(context, np.append(row, rivals))
    if view is None:
        return
    leads, margin = view.places[:, 1:] - view.places[:, :1], _margin_aside(context, row)
    for sign, side in ((1, "left"), (-1, "right")):
        if (ahead := int(count_ahead(sign * leads, margin))) >= 0:
            cost = _SIDE_OF_PICTURE if context.layout.is_picture else _SIDE
            cost += ORDINAL_COST * ahead / 2 + _VIEW * len(view.facing)
            side, ahead = ("middle", 0) if 2 * ahead == len(rivals) else (side, ahead)
            yield rank("side", cost, side, rivals, view.is_plain and ahead <= 1, ahead, view.facing)


class View(NamedTuple):
    places: Floats  # [measure, thing], from left to right
    facing: tuple[Concept, ...] = ()  # what a person has to be told to face, or whose view it is
    is_plain: bool = True


def view_of(context: Context, rows: Indices) -> View | None:
    """None unless it is clear which of these things is on the left."""
    layout = context.layout
    spots = layout.centre[rows, FLAT]
    if layout.is_picture:
        return View(spots[None, :, X])
    if layout.placed[layout.speaker] and layout.faced[layout.speaker]:
        offset, look = spots - layout.centre[layout.speaker, FLAT], layout.facing[layout.speaker]
        depth, across = offset @ look, offset @ (look[Y], -look[X])
        # Both across the room and across the field of view.
        places = np.stack([across, np.arctan2(across, depth) * depth[0]])
        whose = (SPEAKER,) * (len(layout.people) > 1)  # the listener's left may be another
        return View(places, whose) if depth.min() > _margin_aside(context, rows[0]) else None
    gaps = layout.wall_gaps[rows]
    wall = int(gaps.max(axis=0).argmin())
    across, depth = spots @ COMPASS[wall - 1], spots @ COMPASS[wall]
    is_row = max(gaps[:, wall].max(), np.ptp(depth)) < _BY_WALL < gaps[:, wall - 2].min()
    if not (is_row and np.ptp(across) < _IN_ONE_VIEW and is_by_wall(context, rows[0], _BY_WALL)):
        return None
    # Things that stand one behind the other change sides with a step to the left.
    is_abreast = np.ptp(depth) < np.diff(np.sort(across)).min(initial=np.inf)
    return View(across[None], (THEM,), bool(is_abreast))


def _margin_aside(context: Context, row: int) -> float:
    return margin_for(float(context.layout.radius[row]), *_ASIDE)
