"""The network's inputs for one match. Training and inference both start here."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple, cast

import numpy as np

from whichone.arrays import Floats, Indices, Mask, pieces
from whichone.caching import new_memory, remembered
from whichone.ground.context import Context
from whichone.ground.learned.cues import companions, label_cue, match_cues
from whichone.ground.learned.direction_features import DIRECTIONAL, direction_features
from whichone.ground.learned.pair_features import (
    PAIR_FEATURES,
    RIVALRY_FEATURES,
    pair_features,
    rivalry_features,
)
from whichone.ground.learned.thing_features import (
    SURROUNDINGS,
    standing_features,
    surroundings,
    thing_features,
    thing_scales,
)
from whichone.ground.matchers.location import bearings
from whichone.ground.matchers.query import Query
from whichone.ground.matchers.rivals import rivalry
from whichone.ground.measures import MOST_TABULATED
from whichone.ground.nodes import Match, Node, View, likelihood
from whichone.value import Value

# The columns of `Evidence.options`.
LOG_SCORE, SCORE, LOG_FIT, FIT, RIVAL, RIVALS, LIKELY, NAMED, EXACT, AGREES, OPPOSED = range(11)
_LEAST_SCORE, _LEAST_NAMED = 1e-3, 0.02  # they keep the logarithms in a range that is learnable
# LOG_SCORE and LOG_FIT, then SCORE and FIT, as slices because lists of columns are slow.
_LOGS, _PLAIN = slice(LOG_SCORE, FIT, 2), slice(SCORE, FIT + 1, 2)
_PAIR = slice(OPPOSED + 1, OPPOSED + 1 + PAIR_FEATURES)
_RIVALRY = slice(_PAIR.stop, _PAIR.stop + RIVALRY_FEATURES)
OPTION_FEATURES = _RIVALRY.stop

SHORTLIST = 64  # the most candidates of one concept that the network looks at
_SEEN_AT_A_GLANCE = 6  # people count more things than this, and seldom say how many


class Subject(NamedTuple):
    """A match to gather evidence for."""

    node: Node
    match: Match
    view: View


class Evidence(Value, frozen=True):
    cues: list[str]
    options: Floats  # [thing, option, feature]
    landmarks: Indices | None  # [thing or 1, option]: rows
    directions: Floats | None  # [thing, option, direction, feature]
    labels: list[str] | None  # [thing]: a cue for each candidate of a noun


def shortlist(node: Node, context: Context) -> Indices:
    """The positions of the candidates that the network looks at: the best that have boxes."""
    kept = context.layout.boxed[node.rows].nonzero()[0]
    if len(kept) <= SHORTLIST:
        return kept
    order = np.lexsort((context.precedence[node.rows[kept]], -node.belief[kept]))
    return np.sort(kept[order[:SHORTLIST]])


def open_options(match: Match, context: Context) -> Mask:
    """[thing, option]: false where the scene's statements or its viewer settle the match, or
    counting does, and where a landmark has no box.
    """
    layout, is_open = context.layout, match.score > 0
    if match.constraint.matcher in DIRECTIONAL and layout.is_viewed:
        is_open[:] = False
    if match.is_by_hand:
        is_open[:] = False
    if match.stated is not None:
        is_open[match.stated] = False
    for landmark, slot in zip(match.bound, match.slots, strict=True):
        is_counted = landmark.concept.quantity in ("most", "fewest")
        is_counted |= landmark.concept.number > _SEEN_AT_A_GLANCE
        is_open &= not is_counted and layout.boxed[landmark.rows[slot]]
    return is_open


def match_key(node: Node, match: Match, kept: Indices) -> object:
    """Within one description, matches with equal keys have equal evidence."""
    concept, rows = node.concept, (node.rows.tobytes(), kept.tobytes())
    if match.is_noun:
        return concept.noun, concept.quantity, rows, match.fit.tobytes()
    return id(match), rows, () if match.constraint.matcher == "wording" else companions(concept)


def _ends(node: Node, match: Match) -> Indices:
    """[subject or object, landmark, thing, option]: the rows of each pair that the match binds."""
    ends = np.empty((2, len(match.slots), *match.score.shape), dtype=np.intp)
    ends[0] = node.rows[:, None]
    for at, (landmark, slot) in enumerate(zip(match.landmarks, match.slots, strict=True)):
        ends[1, at] = landmark.rows[slot]
    return ends[::-1] if match.constraint.inverse and len(match.slots) == 1 else ends


class Witness:
    """Gathers evidence in one context. The nodes that it is given have only boxed candidates."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self._things, self._scales = thing_features(context), thing_scales(context)
        self._unsurveyed = np.ones(len(self._things), dtype=bool)
        self.memory = new_memory()

    def things(self, rows: Indices) -> Floats:
        """[..., feature]. A frame seldom gets a second call, at which a room is surveyed whole."""
        if np.count_nonzero(wanted := self._unsurveyed[rows]):
            is_whole = len(self._things) <= MOST_TABULATED and not self._unsurveyed.all()
            new = np.flatnonzero(self._unsurveyed) if is_whole else np.unique(rows[wanted])
            self._things[new, -SURROUNDINGS:] = surroundings(self.context, self._things, new)
            self._unsurveyed[new] = False
        return self._things.take(rows, axis=0)

    def standing(self, node: Node) -> Floats:
        """[thing, feature]: the node's candidates, alone and among each other."""
        kin = rivalry(node.noun_score)
        among = standing_features(self.context, node.rows, self._scales, kin)
        return np.concatenate([self.things(node.rows), among], axis=1, dtype=np.float32)

    def evidence(self, subjects: Sequence[Subject]) -> list[Evidence]:
        """What is worked out alike for every option is worked out for all the matches at once."""
        matches = [each.match for each in subjects]
        options = np.zeros((sum(m.score.size for m in matches), OPTION_FEATURES), dtype=np.float32)
        options[:, SCORE] = np.concatenate([match.score for match in matches], axis=None)
        options[:, FIT] = np.concatenate([match.fit for match in matches], axis=None)
        options[:, _LOGS] = np.log(options[:, _PLAIN] + _LEAST_SCORE) / 2
        blocks = pieces(options, [match.score.shape for match in matches])
        self._add_pairs([(s, b) for s, b in zip(subjects, blocks, strict=True) if s.match.slots])
        return [self._completed(*s, b) for s, b in zip(subjects, blocks, strict=True)]

    def _completed(self, node: Node, match: Match, view: View, options: Floats) -> Evidence:
        context, constraint, rows = self.context, match.constraint, node.rows
        cues = match_cues(node.concept, constraint, match.landmarks, view, context.nouns)
        if np.count_nonzero(context.detections.is_seen[rows]):
            cues += ["detected", f"detected {cues[0]}"]
        if match.rivals is None:
            labels, options[:, 0, EXACT], options[:, 0, AGREES] = self._labels(
                node.concept.noun, rows.tobytes()
            )
            return Evidence(cues, options, None, None, labels)
        rivals = match.rivals
        options[..., RIVAL], options[..., RIVALS] = rivals[:, None], log(min(rivals.sum(), 12))
        if not (match.landmarks or constraint.matcher in DIRECTIONAL):
            return Evidence(cues, options, None, None, None)
        query = Query(
            context, node.concept, constraint, rows, rivals, rivals, match.landmarks, view
        )
        slot = match.slots[0] if match.slots else None
        for landmark in match.landmarks:
            options[..., NAMED] += log(landmark.noun_fit.max(initial=_LEAST_NAMED))
        directions = None
        located = slot is not None or not match.landmarks
        if constraint.matcher in DIRECTIONAL and located and not constraint.negated:
            directions = direction_features(query, slot)
        landmarks = None if slot is None else match.landmarks[0].rows[slot]
        return Evidence(cues, options, landmarks, directions, None)

    def _add_pairs(self, related: list[tuple[Subject, Floats]]) -> None:
        """Fills in the options of matches that bind landmarks."""
        if not related:
            return
        ends = [_ends(node, match) for (node, match, _), _ in related]
        every = np.concatenate([each.reshape(2, -1) for each in ends], axis=1)
        measured = self.context.measure(pair_features, *every)
        pairs = pieces(measured, [each.shape[1:] for each in ends])
        for ((_, match, _), options), rows, each in zip(related, ends, pairs, strict=True):
            pair = each[0] if len(each) == 1 else np.add(*each) / 2
            if len(each) > 1:
                first, second = self.context.measure(bearings, *rows)
                options[..., OPPOSED] = -2 * (first * second).sum(axis=-1)
            likely = likelihood(match.landmarks, match.slots)
            likely = likely * self.context.layout.boxed[match.landmarks[0].rows[match.slots[0]]]
            options[..., LIKELY], options[..., _PAIR] = likely, pair
            options[..., _RIVALRY] = rivalry_features(pair, cast(Floats, match.rivals), likely)

    @remembered
    def _labels(self, noun: str, rows: bytes) -> tuple[list[str], list[bool], list[bool]]:
        context, nouns = self.context, self.context.nouns
        labels = [context.layout.labels[row] for row in np.frombuffer(rows, np.intp).tolist()]
        singular = nouns.singular(noun)
        return (
            [label_cue(singular, label) for label in labels],
            [label == noun for label in labels],
            [nouns.is_plural(label) == (singular != noun) for label in labels],
        )
