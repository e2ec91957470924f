"""What the sentence network is given: a description's words, and the things that they name.

The first side that is said counts as positive, so a mirrored room with mirrored words gives the
same input.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from whichone.arrays import Floats, Indices, length
from whichone.caching import new_memory, remembered
from whichone.ground.context import Context
from whichone.ground.learned.thing_features import squash
from whichone.ground.matchers.words import Candidates
from whichone.ground.nodes import Node
from whichone.layers import Array
from whichone.scene.colour import LIGHTNESS
from whichone.scene.layout import FLAT, SITES, X, Z
from whichone.scene.sightlines import CUES, DIRECTIONS
from whichone.words.senses import BROADER, CONFUSED

PADDING, UNKNOWN_WORD, START, FIRST_WORD = range(4)
MOST_CANDIDATES, MOST_LANDMARKS, MOST_WORDS = 12, 10, 40
MARGIN = 2  # the words that each sees on either side

_LEAST_FIT = 0.55  # of the best fit, for a word to count as naming a thing
_KIN, _LOOSE, _MOST_LOOSE = 0.2, 0.01, 3  # shares of the best candidate's weight; things
_NO_SITE = np.zeros(len(SITES))
_SIDES = {"left": -1, "right": 1}
_SQUARE_ON = slice(None, None, 2)  # four of the eight sightlines
_TURNS = np.arange(DIRECTIONS // 2)
_CUES = [at for at, cue in enumerate(CUES) if cue not in ("square", "viewer")]
# Metres added to a length, so that rounding it changes little.
_SIZE_SLACK, _GAP_SLACK, _REACH_SLACK = 0.15, 0.05, 0.1
_HALF_ROOM, _FAR = 1.5, 99  # metres
# A difference that people would notice: in the logarithm of length, height and volume; in nearness
# to a wall, a corner and the middle; in metres of height and of depth; and in Lab colour.
_NOTICED = np.array([0.15, 0.15, 0.25, 0.3, 0.25, 0.12, 0.15, 0.2, 8, 5, 5], np.float32)
_NOTICED_ACROSS, _NOTICED_NEARER = 0.2, 0.06


class Inputs(NamedTuple):
    """One description, or a batch of them. The candidates are the first things."""

    words: Array  # [word], with a margin of padding at both ends
    roles: Array  # [word, feature]
    labels: Array  # [thing]: the last word of each
    mentions: Array  # [word, thing]: each thing's shares add up to 1
    kin: Array  # [thing, thing]: likewise
    things: Array  # [direction, thing, feature]
    pairs: Array  # [direction, landmark, thing, feature]


def contenders(node: Node, context: Context) -> Indices:
    """The rows that a target's noun leaves in the running; if too many, its likeliest."""
    if not (node.found and node.concept.noun):
        return node.rows[:0]
    own, found = node.hand_set or node, context.words.candidates(node.concept.noun)
    weight = found.weight[found.rows.searchsorted(own.rows)]
    is_kin = weight >= _KIN * weight.max()
    order = np.lexsort((context.precedence[own.rows], -own.belief.round(9), ~is_kin))
    order = order[weight[order] >= _LOOSE * weight.max()]
    return np.sort(own.rows[order[: min(MOST_CANDIDATES, is_kin.sum() + _MOST_LOOSE)]])


def named(found: Candidates) -> Indices:
    """The rows that a word names well enough to be in the graph."""
    is_named = found.fit > max(_LEAST_FIT * min(found.best, BROADER), CONFUSED)
    return found.rows[is_named & (found.weight >= _KIN / 2 * found.weight.max(initial=0))]


def spelled(said: Sequence[str], context: Context) -> tuple[list[str], dict[int, str], int]:
    """The words; the nouns, by the place of their last word; and the first side said, or 0."""
    words, nouns, first = [], {}, 0
    for token in said:
        for word in token.split():
            for side, sign in _SIDES.items():
                if word in context.glossary.adjectives_for[side]:
                    first = first or sign
                    word = word.replace(side, "<side>" if sign == first else "<other side>")
            words.append(word)
        if len(words) <= MOST_WORDS and context.words.is_noun(token):
            nouns[len(words)] = token  # START takes place 0
    return words[:MOST_WORDS], nouns, first


class SceneTables:
    """What the network may know of each row, as [feature, direction, row]."""

    def __init__(self, context: Context) -> None:
        self.context, layout, lines = context, context.layout, context.sightlines
        self.memory = new_memory(layout.count)
        across, depth = lines.position.T[:, _SQUARE_ON]

        def table(*columns: Array) -> Floats:
            whole = np.empty((len(columns), *across.shape), np.float32)
            for at, column in enumerate(columns):
                whole[at] = column
            return whole

        self._centre = table(across, depth, layout.centre[:, Z])
        self._half = table(*lines.extent.T[:, _SQUARE_ON], layout.half[:, Z])
        sizes = np.log(np.array([layout.length, layout.breadth, layout.height]) + _SIZE_SLACK)
        levels = np.minimum([layout.low[:, Z], layout.high[:, Z]], 3)
        walls = squash(np.sort(layout.wall_gaps, axis=1).T + _GAP_SLACK)
        corner, cues = squash(layout.corner_gap + _GAP_SLACK), lines.cues.T[_CUES, _SQUARE_ON]
        off_centre = length(layout.centre[:, FLAT] / (layout.room_half[FLAT] + _REACH_SLACK))
        lab, seen = context.palette.lab.T, context.detections
        lightness, hue = lab[LIGHTNESS], lab[LIGHTNESS + 1 :]
        looks = (lightness / 25 - 2, *np.tanh(hue / 12), context.palette.known, layout.faced)
        in_room = (*levels, *walls, corner, off_centre)
        self._plain = table(*sizes, *in_room, *looks, seen.is_seen, 1 - seen.confidence, *cues)
        sideways = (cues[:, _TURNS - 1] - cues[:, (_TURNS + 1) % len(_TURNS)]) / 2
        self._sided = table(*sideways, np.tanh(across / _HALF_ROOM))
        (log_length, _, log_height), (nearest_wall, *_) = sizes, walls
        shape = (log_length, log_height, sizes.sum(axis=0))
        in_room = (nearest_wall, corner, off_centre)
        self._scales = table(*shape, *in_room, layout.centre[:, Z], depth, *lab)
        self._scales /= _NOTICED[:, None, None]

    def inputs(
        self, said: Sequence[str], noun: str, rows: Indices, numbers: Mapping[str, int]
    ) -> tuple[Indices, Inputs]:
        """With the rows of its things. `rows` are the candidates for the target's `noun`."""
        words, nouns, side = spelled(said, self.context)
        groups = [self._named(noun) for noun in nouns.values()]
        graph = np.array([*rows.tolist(), *self._landmarks(rows, groups)], dtype=np.intp)
        if not len(graph):
            return graph, Inputs._make([None] * len(Inputs._fields))
        fit = np.concatenate([self.context.fit_to(noun), _NO_SITE])[graph] * bool(noun)
        names = np.zeros((len(words) + 1, len(graph)), np.float32)
        for at, group in zip(nouns, map(set, groups), strict=True):
            names[at] = [row in group for row in graph.tolist()]
        is_candidate = (np.arange(len(graph)) < len(rows)).astype(np.float32)
        is_kin = is_candidate * (fit >= _LEAST_FIT * fit.max())
        itself = np.eye(len(graph), dtype="f")
        alike = np.minimum(names.T @ names + is_kin[:, None] * is_kin + itself, 1)
        times, meanings, crowd = names.sum(axis=0), names.sum(axis=1), alike.sum(axis=1)
        roles = [names @ is_kin / max(1, is_kin.sum()), np.sign(meanings), np.log1p(meanings)]
        own = np.array([is_candidate, fit, np.sign(times), np.log1p(times), np.log(crowd)])
        centre, half = self._centre.take(graph, axis=2), self._half.take(graph, axis=2)
        across, kin = centre[X], alike / crowd[:, None]
        lateral = np.array([across * side, abs(across - across @ kin.T)]) / _NOTICED_ACROSS
        scales = np.concatenate([self._scales.take(graph, axis=2), lateral])
        things = [
            self._plain.take(graph, axis=2),
            self._sided.take(graph, axis=2) * side,
            own[:, None].repeat(len(across), axis=1),
            _ranks(scales, alike - itself),
            np.tanh((scales - scales @ kin.T) / 3),
        ]
        known, margin = [numbers.get(word, UNKNOWN_WORD) for word in words], [PADDING] * MARGIN
        heads = (self.context.layout.labels[row].rpartition(" ")[2] for row in graph.tolist())
        return graph, Inputs(
            np.array([*margin, START, *known, *margin]),
            np.array(roles, np.float32).T,
            np.array([numbers.get(word, UNKNOWN_WORD) for word in heads]),
            names / np.maximum(times, 1),
            kin,
            np.concatenate(things, dtype=np.float32).transpose(1, 2, 0),
            _pairs(centre, half, alike, side),
        )

    @remembered
    def _named(self, noun: str) -> list[int]:
        return named(self.context.words.landmarks(noun)).tolist()

    def _landmarks(self, rows: Indices, groups: list[list[int]]) -> list[int]:
        """Things that the words name. If too many: each word's nearest, then its next nearest."""
        boxed = self.context.layout.boxed
        others = {row for group in groups for row in group if boxed[row]} - {*rows.tolist()}
        if len(others) <= MOST_LANDMARKS:
            return list(others)
        centre, turn = self.context.layout.centre, dict.fromkeys(others, np.inf)
        for group in groups:
            each = [row for row in group if row in others]
            distance = length(centre[each, None] - centre[rows]).min(axis=1, initial=_FAR).round(4)
            rank = np.sort(distance).searchsorted(distance) + distance / (1 + distance)
            turn.update({row: min(turn[row], at) for row, at in zip(each, rank, strict=True)})
        cut = sorted(turn.values())[MOST_LANDMARKS]
        return [row for row, at in turn.items() if at < cut]  # things that tie go together


def _ranks(scales: Floats, rivals: Floats) -> Floats:
    """For each scale, near 1 if a thing is above all its rivals; then likewise for below."""
    lead = np.vecdot(np.tanh(scales[..., None] - scales[..., None, :]), rivals)
    return np.exp((np.concatenate([lead, -lead]) - rivals.sum(axis=-1)) / 2)


def _pairs(centre: Floats, half: Floats, alike: Floats, side: int) -> Floats:
    """[direction, landmark, thing, feature], from boxes as [axis, direction, thing]."""
    offset = centre[:, :, None] - centre[..., None]
    apart, own, other = abs(offset), half[:, :, None], half[..., None]
    offset[X] *= side
    beyond = apart - other
    gaps, jutting = beyond - own, beyond + own
    top = offset[Z:] - other[Z:]
    clearance, overhang = top - own[Z:], top + own[Z:]
    spans = np.sqrt((np.array([apart[:, 0], np.maximum(gaps[:, 0], 0)]) ** 2).sum(axis=1))
    remoteness, distinct = squash(spans + _GAP_SLACK), 1 - np.eye(len(alike), dtype=np.float32)
    ranks = _ranks(remoteness / _NOTICED_NEARER, alike * distinct * distinct[:, None])
    any_way = [remoteness, np.minimum(spans, 9) / 3, ranks, ranks.mT, [alike, 1 - distinct]]
    lengths = [apart, offset, 2 * gaps, 2 * beyond, 2 * jutting, 3 * clearance, 3 * overhang]
    features = [
        np.tanh(np.concatenate([*lengths, offset / (other + _REACH_SLACK)])),
        offset / (spans[0] + _REACH_SLACK),
        np.concatenate(any_way)[:, None].repeat(centre.shape[1], axis=1),
    ]
    return np.concatenate(features).transpose(1, 2, 3, 0)
