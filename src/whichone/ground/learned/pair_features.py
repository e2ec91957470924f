"""What the network knows of a thing and a landmark, from any viewpoint."""

import numpy as np

from whichone.arrays import Floats, stacked
from whichone.ground.learned.thing_features import UNITS, squash
from whichone.ground.matchers import relations
from whichone.ground.matchers.rivals import ahead_of
from whichone.scene.layout import X, Y, Z
from whichone.scene.pairs import Pairs

_RELATIONS = (
    "on", "in", "under", "above", "supporting", "near", "next_to", "against", "facing", "back_to",
    "across", "middle_of", "end_of", "corner_of", "foot_of", "beside_wall",
)  # fmt: skip

# Rivals are compared on the first features.
_GAP, _DISTANCE, COMPARED = 0, 1, 5
PAIR_FEATURES, _UNIT = 41, UNITS.pair
RIVALRY_FEATURES = 3 * (COMPARED + 2) + 2


def pair_features(pairs: Pairs) -> Floats:
    """[..., feature]"""
    layout, thing, landmark = pairs.layout, pairs.thing, pairs.landmark
    along, crosswise = pairs.spread
    gaps = pairs.gaps[..., X], pairs.gaps[..., Y]
    named = {
        "gap": squash(pairs.gap),
        "distance": squash(pairs.distance),
        "reach": squash(pairs.reach),
        "metres": np.minimum(pairs.distance, _UNIT.farthest) / 2,
        "flat gap": squash(pairs.flat_gap),
        "flat distance": squash(pairs.flat_distance),
        "flat metres": np.minimum(pairs.flat_gap, _UNIT.farthest) / 2,
        "rise": np.tanh(pairs.offset[..., Z] * _UNIT.rise),
        "clearance": np.tanh(pairs.clearance * 2),
        "touching top": np.exp(-abs(pairs.clearance) / _UNIT.touching),
        "lift": np.tanh(pairs.lift * 2),
        "overhang": np.tanh(pairs.overhang * 2),
        "footprint share": pairs.footprint_share,
        "inside share": pairs.inside_share,
        "plumb": pairs.plumb,
        "lesser gap": np.tanh(np.minimum(*gaps) * 2),
        "greater gap": np.tanh(np.maximum(*gaps) * 2),
        "misalignment": squash(abs(pairs.offset[..., :Z]).min(axis=-1)),
        "along": np.tanh(along / _UNIT.spread),
        "crosswise": np.tanh(crosswise / _UNIT.spread),
        "aim": pairs.aim,
        "landmark's aim": -(layout.facing[landmark] * pairs.heading).sum(axis=-1),
        "same facing": (layout.facing[thing] * layout.facing[landmark]).sum(axis=-1),
        "parallel": (2 * layout.along_x[thing] - 1) * (2 * layout.along_x[landmark] - 1),
        "opposite sides": np.tanh(
            (layout.centre[thing] * layout.centre[landmark])[..., :Z].sum(-1) / 2
        ),
    }
    known = [pairs.measure(relations.RELATIONS[name]) for name in _RELATIONS]
    return stacked([*named.values(), *known], np.float32)


def rivalry_features(pair: Floats, rivals: Floats, likely: Floats) -> Floats:
    """[thing, option, feature]: a pair's distances against its rivals' and its other options'."""
    things, options, _ = pair.shape
    doubted = pair[..., _GAP] + 0.5 * (1 - likely)
    least = doubted.min(axis=1, keepdims=True)
    total = likely.sum(axis=1, keepdims=True)
    # Two more distances treat all the options as one landmark: "closest to the windows".
    distances = np.empty((things, options, COMPARED + 2), np.float32)
    distances[..., :COMPARED], distances[..., -2] = pair[..., :COMPARED], least
    summed = (pair[..., _DISTANCE] * likely).sum(axis=1, keepdims=True)
    distances[..., -1] = summed / (total + _UNIT.least_likely)
    cases, crowd = distances.reshape(things, -1), rivals.sum()
    farther = ahead_of(cases, rivals, _UNIT.tolerance)
    nearer = (crowd - rivals)[:, None] - farther
    columns = [np.exp(-nearer), np.exp(-farther), cases - rivals @ cases / crowd]
    columns += [doubted - least, np.log(total + 0.5) + np.zeros((things, options))]
    return np.concatenate([column.reshape(things, options, -1) for column in columns], axis=-1)
