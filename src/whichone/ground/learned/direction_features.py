"""What the network knows of a thing under each direction in which the speaker may be looking.

Offsets across the view are signed towards the side that was said, so that left and right share
one function, and a mirrored room with mirrored words gets the same answer.
"""

import numpy as np
from numpy.typing import NDArray

from whichone.arrays import Floats, Indices, length, unit
from whichone.ground.learned.thing_features import UNITS
from whichone.ground.matchers.query import Query
from whichone.ground.matchers.rivals import ahead_of
from whichone.ground.matchers.viewpoint import SIDES, attention, looked_at, neighbourhood
from whichone.ground.nodes import Node
from whichone.scene.layout import FLAT
from whichone.scene.sightlines import CUES, DIRECTIONS

DIRECTIONAL = {*SIDES, *"front back top bottom middle end nearest furthest front_of behind".split()}

_UNIT = UNITS.direction
_ACROSS, _ALONG = range(2)
_WIDTHS = {  # two columns are across the view, then along it
    "own anchor viewed": len(CUES),
    "to_viewed from_standpoint beside_viewed beside_standpoint": (),
    "off_viewed beyond_viewed beyond_standpoint": (),
    "in_room": 2,
    "at_rank": (),
    "first last offset scaled bearing clear extent": 2,
}
_COLUMNS = np.dtype([(name, "f4", n) for names, n in _WIDTHS.items() for name in names.split()])
DIRECTION_FEATURES = _COLUMNS.itemsize // np.float32().itemsize


def direction_features(query: Query, slot: Indices | None) -> Floats:
    """[thing, option, direction, feature]. With no landmark, the anchor is the group of rivals."""
    context, rows = query.context, query.rows
    lines, layout = context.sightlines, context.layout
    side = SIDES.get(query.constraint.matcher, 0)
    sign = np.array([side, 1.0])
    own = lines.position[rows]  # [thing, direction, across or along]
    features = np.zeros((len(rows), 1 if slot is None else slot.shape[1], DIRECTIONS), _COLUMNS)
    focus = layout.centre[rows, FLAT]
    if slot is None:
        group = neighbourhood(query)
        flat = own.reshape(len(rows), -1)
        middle = group @ flat
        offset = (flat - middle).reshape(len(rows), 1, DIRECTIONS, 2)
        extent = np.sqrt(np.maximum(group @ flat**2 - middle**2, 0)).reshape(-1, 1, DIRECTIONS, 2)
        features["own"] = lines.cues[rows, None]
        features["anchor"], focus = _mean_cues(query, group, rows), group @ focus
    else:
        things, others = query.ends(slot)
        offset, extent = lines.position[things] - lines.position[others], lines.extent[others]
        features["own"], features["anchor"] = lines.cues[things], lines.cues[others]
    features["clear"] = np.tanh(2 * (abs(offset) - extent))
    features["extent"] = extent / (extent.sum(axis=-1, keepdims=True) + _UNIT.margin)
    signed = offset * sign
    features["offset"] = np.tanh(signed)
    features["scaled"] = np.tanh(signed / (extent + _UNIT.margin))
    features["bearing"] = signed / (length(offset)[..., None] + _UNIT.margin)
    features["in_room"] = np.tanh(own * sign / _UNIT.in_room)[:, None]
    _add_ranks(features, query, own * (side or 1, 1), bool(side))
    _add_view(features, query, focus, side)
    return features[..., None].view(np.float32)


def _mean_cues(query: Query, weights: Floats, rows: Indices) -> Floats:
    cues = query.context.sightlines.cues[rows].reshape(len(rows), -1)
    return (weights @ cues).reshape(-1, 1, DIRECTIONS, len(CUES))


def _add_ranks(features: NDArray[np.void], query: Query, position: Floats, sided: bool) -> None:
    rivals = query.rivals
    ahead = ahead_of(position.reshape(len(rivals), -1).astype(np.float32), rivals, _UNIT.tolerance)
    ahead = ahead.reshape(-1, 1, DIRECTIONS, 2)
    behind = (rivals.sum() - rivals)[:, None, None, None] - ahead
    if not sided:
        # With no side said, all that counts across the view is how near a thing is to either end.
        ends = ahead[..., _ACROSS], behind[..., _ACROSS]
        ahead[..., _ACROSS], behind[..., _ACROSS] = np.minimum(*ends), np.maximum(*ends)
    features["first"], features["last"] = np.exp(-ahead), np.exp(-behind)
    ordinal, axis = query.constraint.ordinal, _ACROSS if sided else _ALONG
    counted = (behind if ordinal < 0 else ahead)[..., axis]
    features["at_rank"] = np.exp(-2 * abs(counted - max(abs(ordinal) - 1, 0)))


def _add_view(features: NDArray[np.void], query: Query, focus: Floats, side: int) -> None:
    lines, centre = query.context.sightlines, query.context.layout.centre[:, FLAT]

    def seen_from(node: Node) -> tuple[Floats, Floats, Floats]:
        """Which of the node's candidates is meant, and how far each thing is beside and beyond."""
        meant = attention(query, node)
        axes = lines.across, lines.depth
        beside, beyond = ((at[query.rows] - meant @ at[node.rows])[:, None] for at in axes)
        return meant, beside, beyond

    if (looking := looked_at(query)) is not None:
        meant, beside, beyond = seen_from(looking)
        spot = meant @ centre[looking.rows]
        features["viewed"] = _mean_cues(query, meant, looking.rows)
        features["to_viewed"] = (unit(spot - focus, _UNIT.at_viewed) @ lines.ahead)[:, None]
        features["beside_viewed"] = np.tanh(side * beside)
        features["off_viewed"] = np.tanh(abs(beside) / 2)
        features["beyond_viewed"], focus = np.tanh(beyond / 2), spot
    if (standing := query.view.standing) is not None:
        meant, beside, beyond = seen_from(standing)
        towards = unit(focus - meant @ centre[standing.rows], 0.5)
        features["from_standpoint"] = (towards @ lines.ahead)[:, None]
        features["beside_standpoint"] = np.tanh(side * beside)
        features["beyond_standpoint"] = np.tanh(beyond)
