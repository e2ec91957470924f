"""What the network knows of one thing, alone and among others of its kind."""

from collections import Counter
from itertools import compress
from math import log

import numpy as np

from whichone.arrays import Floats, Indices, length, unit
from whichone.ground import WORDS
from whichone.ground.context import Context
from whichone.ground.matchers import TUNED, relations
from whichone.ground.matchers.appearance import SCALES
from whichone.ground.matchers.rivals import ahead_of
from whichone.scene.layout import FLAT, Layout, Z
from whichone.scene.neighbours import nearest
from whichone.scene.pairs import Pairs
from whichone.tuning import tuned

KINDS: list[str] = WORDS["network"]["kinds"]
SURROUNDINGS = len(KINDS) + 3
THING_FEATURES = 24 + len(KINDS) + SURROUNDINGS
STANDING_FEATURES = 41
UNITS = tuned(__file__, "features.toml")
_THING, _NOTICED = UNITS.thing, UNITS.noticed


def squash(distance: Floats) -> Floats:
    """Metres on a scale that is fine close up and coarse far off."""
    return np.log(distance + UNITS.squash.finest) * UNITS.squash.gain


def thing_features(context: Context) -> Floats:
    """[row, feature]. The last columns are left for `surroundings`, which costs more."""
    layout, (lightness, redness, yellowness) = context.layout, context.palette.lab.T
    room, outward = layout.room_half, unit(layout.centre[:, FLAT], _THING.at_centre)
    walls = np.sort(layout.wall_gaps, axis=1)
    is_sure = context.detections.confidence > TUNED.rivals.sure
    likely = Counter(compress(layout.labels, is_sure.tolist()))
    namesakes = np.array([likely[label] or 1 for label in layout.labels])
    rows = np.arange(len(namesakes))
    named = {
        "length": squash(layout.length),
        "breadth": squash(layout.breadth),
        "height": squash(layout.height),
        "bottom": np.minimum(layout.low[:, Z], _THING.highest),
        "on the floor": np.exp(-np.maximum(layout.bottom, 0) / _THING.off_floor),
        "top": np.minimum(layout.high[:, Z], _THING.highest) - 1,
        "lightness": (lightness - _THING.mid_grey) / _THING.lightness,
        "redness": np.tanh(redness / _THING.redness) * 2,
        "yellowness": np.tanh(yellowness / _THING.yellowness) * 2,
        "chroma": np.log1p(np.hypot(redness, yellowness)) - 2,
        "nearest wall": squash(walls[:, 0]),
        "second wall": squash(walls[:, 1]),
        "furthest wall": squash(walls[:, 3]),
        "corner": squash(layout.corner_gap),
        "off centre": layout.derived(_off_centre),
        "towards a corner": abs(_way_out(layout)).min(axis=1) * 2,
        "room size": np.full(len(rows), np.log(room[FLAT].sum() / 2 + 0.5) - 1),
        "has a front": layout.faced,
        "faces outward": (layout.facing * outward).sum(axis=1),
        "structural": layout.structural,
        "site": rows >= layout.count,
        "group": [context.is_group(row) for row in rows.tolist()],
        "namesakes": np.log(np.minimum(namesakes, _THING.most_kin)),
        "only one": namesakes == 1,
    }
    features = np.zeros((len(rows), THING_FEATURES), np.float32)
    features[:, : len(named)] = np.array([*named.values()]).T
    features[:, len(named) : -SURROUNDINGS] = layout.of_each_kind(*KINDS)
    return features


def _way_out(layout: Layout) -> Floats:
    return layout.centre[:, FLAT] / (layout.room_half[FLAT] + TUNED.room.margin)


def _off_centre(layout: Layout) -> Floats:
    return 2 * length(_way_out(layout)) - 1


def surroundings(context: Context, features: Floats, rows: Indices) -> Floats:
    """[row, kind + 3]: how near each kind is, how much lies on the thing, under it and about it."""
    layout, kinds = context.layout, features[:, -SURROUNDINGS - len(KINDS) : -SURROUNDINGS]
    bulk = np.interp(2 * layout.half[: layout.count].max(axis=1), _THING.clutter, (0, 1))
    bulk *= context.detections.confidence[: layout.count]
    others = np.flatnonzero(bulk * layout.boxed[: layout.count])
    others = others[nearest(layout.centre[rows], layout.centre[others], _THING.neighbours)]
    weight = bulk[others] * (rows[:, None] != others)
    pairs = Pairs(layout, rows[:, None], others)
    near, holds, rests = (
        measure(pairs) * weight for measure in (relations.near, relations.supporting, relations.on)
    )
    loose = ~layout.structural[others]
    amounts = np.log1p(np.vecdot([holds, rests, near], loose))
    # [other, row, kind], as NumPy is slow to reduce a short last axis.
    nearness = near.T.astype(np.float32)[..., None] * kinds[others.T]
    return np.concatenate([nearness.max(axis=0, initial=0), amounts.T], axis=1)


def thing_scales(context: Context) -> Floats:
    """[row, scale], each in units of a difference that people would just notice."""
    layout, sizes = context.layout, ("big", "tall", "wide", "long")
    scales = [
        *(context.log_size(SCALES[name][0]) / _NOTICED.size for name in sizes),
        layout.centre[:, Z] / _NOTICED.height,
        context.palette.lab / _NOTICED.colour,
        squash(layout.wall_gaps.min(axis=1)) / _NOTICED.wall,
        squash(layout.corner_gap) / _NOTICED.place,
        layout.derived(_off_centre) / _NOTICED.place,
    ]
    return np.column_stack(scales)


def standing_features(context: Context, rows: Indices, scales: Floats, kin: Floats) -> Floats:
    """[thing, feature]: where each falls among its kind, on each of several scales."""
    centre, crowd = context.layout.centre[rows], float(kin.sum())
    from_middle = length(centre - kin @ centre / crowd)
    apart = context.measure(relations.remoteness, rows[:, None], rows[None])
    counts = (rows[:, None] != rows) & (kin > TUNED.rivals.near)
    isolation = np.where(counts, apart, _THING.no_kin).min(axis=1)
    among_kin = squash(np.array([isolation, from_middle])) / _NOTICED.place
    scales = np.concatenate([scales[rows], among_kin.T], axis=1)
    ahead = ahead_of(scales.astype(np.float32), kin, 0.5)
    behind = crowd - kin[:, None] - ahead
    deviation = np.tanh((scales - kin @ scales / crowd) / _NOTICED.far_out)
    amount = np.full((len(rows), 1), log(min(crowd, _THING.most_kin)))
    columns = [np.exp(-ahead), np.exp(-behind), deviation, kin[:, None], amount]
    return np.concatenate(columns, axis=1)
