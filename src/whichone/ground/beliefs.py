"""From how every reading scores every thing, to one belief for each target."""

from dataclasses import dataclass
from math import prod
from typing import NamedTuple

import numpy as np

from whichone.arrays import TINY, Floats, Mask
from whichone.ground import PRIORS, situation
from whichone.ground.context import Context
from whichone.ground.matchers import UNKNOWN, VIOLATED
from whichone.ground.nodes import Match, Node
from whichone.ground.priors import by_likeness, priors
from whichone.ground.readings import Reading
from whichone.meaning.concepts import Concept

# The chance that a speaker means nothing in the scene, by what their noun is.
_OTHER_OF_KIND, _MISSING_KIND, _NO_KIND = 0.01, 0.03, 0.002
_NEGLIGIBLE = 0.01  # of the best score


@dataclass(slots=True)
class Belief:
    """Which thing one target may be. Arrays are [thing]."""

    concept: Concept
    score: Floats
    fit: Floats  # whether all that was said is true of it
    nothing: float = 0.0  # the score of something that the scene does not have
    node: Node | None = None  # the best reading's matches
    hand_set: Floats | None = None  # the score without the network, if that had a say
    gone: float = 0.0  # the score of things that have left the scene since they were spoken of
    is_left_over: bool = False  # the speaker only turned others down
    is_answer: bool = False  # it joins an answer to what was believed before
    is_situated: bool = False  # it weighs what the listener has at hand
    unread: tuple[str, ...] = ()  # the words that had no use

    @property
    def chance(self) -> Floats:
        return self.score / (self.score.sum() + self.nothing + self.gone + TINY)

    def spread(self, values: Floats | Mask) -> Floats:
        """[thing] from the node's [candidate]."""
        whole = np.zeros(len(self.score))
        whole[self.node.rows if self.node else []] = values
        return whole


class Understanding(NamedTuple):
    """What a description came to, before anything is decided."""

    readings: list[Reading]
    best: Reading | None  # the one that carries most weight
    beliefs: list[Belief]  # one for each of its targets


def mass(reading: Reading) -> float:
    """Its prior, times the scores of all the things that it may mean."""
    return reading.prior * prod([float(s.sum()) for s in reading.scores]) * bool(reading.scores)


def nothing_score(reading: Reading, context: Context) -> float:
    """The score of meaning nothing in the scene, beside those of its things."""
    if not reading.graph.targets and reading.parse.utterance.force != "description":
        return 1.0
    return min([_absent(target, context) for target in reading.graph.targets], default=_NO_KIND)


def _absent(concept: Concept, context: Context) -> float:
    """Nothing is known of a thing that the scene does not have."""
    if len((found := context.words.candidates(concept.noun)).rows):
        chance = _OTHER_OF_KIND if found.chance is None else PRIORS.detections.missed * found.best
    else:
        chance = _MISSING_KIND if context.words.is_everyday(concept.noun) else _NO_KIND
    return float(chance * UNKNOWN**concept.size)


def understood(readings: list[Reading], context: Context) -> Understanding:
    if not readings:
        return Understanding([], None, [])
    masses = [mass(reading) for reading in readings]
    nothings = [reading.prior * nothing_score(reading, context) for reading in readings]
    # Readings about something in the scene stand against all the others together.
    sides: dict[bool, dict[Reading, float]] = {True: {}, False: {}}
    for reading, own, nothing in zip(readings, masses, nothings, strict=True):
        sides[any(node.found for node in reading.targets)][reading] = own + nothing
    side = max(sides.values(), key=lambda side: (sum(side.values()), len(side)))
    best = max(side, key=side.__getitem__)
    if len(best.targets) > 1:
        rest = sum(sum(each.values()) for each in sides.values() if each is not side)
        beliefs = [
            _belief([best], at, best, best.prior * _absent(node.concept, context) + rest, context)
            for at, node in enumerate(best.targets)
        ]
    elif best.graph.targets:
        single = [reading for reading in readings if len(reading.targets) == 1]
        others = sum(m for r, m in zip(readings, masses, strict=True) if len(r.targets) > 1)
        beliefs = [_belief(single, 0, best, sum(nothings) + others, context)]
    else:
        beliefs = []
    return Understanding(readings, best, beliefs)


def _belief(
    readings: list[Reading], target: int, best: Reading, nothing: float, context: Context
) -> Belief:
    score: Floats
    hand_set: Floats
    score, fit, hand_set = np.zeros((3, context.layout.count))
    nodes = [reading.targets[target] for reading in readings]
    shares = [reading.prior * reading.scores[target] for reading in readings]
    for reading, node, share in zip(readings, nodes, shares, strict=True):
        score[node.rows] += share
        hand_set[node.rows] += reading.prior * (node.hand_set or node).belief
    for node, share in zip(nodes, shares, strict=True) if best.targets else ():
        # A thing fits if it does under a reading that accounts for a fair part of its score.
        counts = share * len(readings) * 2 >= score[node.rows]
        if (counts & (share >= _NEGLIGIBLE * score.max(initial=0))).any():
            fit[node.rows] = np.maximum(fit[node.rows], node.fit() * counts)
    concept, own = best.graph.targets[target], best.targets[target] if best.targets else None
    if own and concept.quantity != "one":
        for match in exceptions_of(own):  # no lesser reading brings back what the best leaves out
            out = own.rows[match.best_fit() < VIOLATED]
            score[out] = fit[out] = hand_set[out] = 0
    action = next((step.action for step in best.parse.utterance.steps if step.themes), "")
    is_rescored = any(node.hand_set for node in nodes)
    if is_situated := bool(own and situation.is_situated(own, context)):
        # The other transcripts keep the share that the words alone leave them.
        elsewhere = nothing - sum(
            r.prior * nothing_score(r, context) for r in readings if r.transcript == best.transcript
        )
        doubt = max(elsewhere, 0) / (score.sum() + TINY)
        score = situation.odds(own or nodes[0], action, context)
        nothing, hand_set = 1 + doubt * score.sum(), score
    if own and context.picture and own.noun_fit.max(initial=0) < VIOLATED:
        score = by_likeness(score, concept, context)
    weight = priors(score, fit, concept, action, context, is_situated)
    belief = Belief(
        concept, score * weight, fit, nothing, own, hand_set * weight if is_rescored else None
    )
    belief.is_situated = is_situated
    belief.unread = tuple(
        [best.transcript.text[start:end] for start, end in best.parse.utterance.unread]
    )
    if own and not concept.noun and concept.constraints and concept.among is None:
        # Where any kind of thing could be meant, one of unknown colour is not "the red one".
        belief.fit *= belief.spread(has_evidence(own))
    return belief


def exceptions_of(node: Node) -> list[Match]:
    return [each for each in node.said if each.constraint.is_exception]


def has_evidence(node: Node) -> Mask:
    """[candidate]: whether it fits some constraint better than an unknown thing would."""
    known = np.zeros(len(node.rows), dtype=bool)
    for match in node.said:
        known |= match.best_fit() > UNKNOWN
    return known
