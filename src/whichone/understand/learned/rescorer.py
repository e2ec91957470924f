"""Replaces hand-set scores with learned ones. The graph, its candidates and its fits stay."""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from math import exp

import numpy as np

from whichone.scene.layout import Floats
from whichone.scene.sightlines import DIRECTIONS
from whichone.understand.context import Context
from whichone.understand.learned import network
from whichone.understand.learned.cues import reading_cues
from whichone.understand.learned.evidence import Evidence, OPTION_FEATURES, Witness, match_key
from whichone.understand.learned.weights import Learned
from whichone.understand.learned.wording import Wording
from whichone.understand.nodes import Match, Node, View
from whichone.understand.syntax.parser import ParseTree

_REMEMBERED = 256


class SceneNetwork:
    """A learned model in one context, with the parts of its first layer that queries share."""

    def __init__(self, learned: Learned, context: Context) -> None:
        self.learned, self.witness = learned, Witness(context)
        self.landmarks = self.witness.things.astype(np.float32) @ learned.arrays["landmark"]
        self.blend = network.ROUGH if context.is_rough else network.DRAWN
        self._things: dict[tuple[str, bytes], Floats] = {}
        self.nouns: dict[
            object, tuple[Match, Floats]
        ] = {}  # a noun scores the same in any sentence

    def things(self, node: Node) -> Floats:
        key = (node.concept.noun, node.rows.tobytes())
        known = self._things.get(key)
        if known is None:
            if len(self._things) > _REMEMBERED:
                self._things, self.nouns = {}, {}
            features = self.witness.standing(node).astype(np.float32)
            known = self._things[key] = (features @ self.learned.arrays["thing"])[:, :, None]
        return known

    def scores(self, cases: list[tuple[Node, Match]], view: View) -> list[Floats]:
        """Each match's final score [thing, option]. One pass of the network serves them all."""
        weights = self.learned.arrays
        found = [self.witness.evidence(node, match, view) for node, match in cases]
        counts = [match.score.size for _, match in cases]
        steer = self.learned.vectors([evidence.cues for evidence in found]) @ weights["steer"]
        options = np.concatenate([e.options.reshape(-1, OPTION_FEATURES) for e in found])
        ends = np.concatenate([self._ends(n, e) for (n, _), e in zip(cases, found)], axis=1)
        logit = network.logit(weights, network.split(weights, steer.repeat(counts, axis=1)), options, ends)
        spans = [slice(*edges) for edges in pairwise([0, *accumulate(counts)])]
        for span, evidence in zip(spans, found):
            if evidence.labels is not None:
                logit[:, span] += self.learned.scalars(evidence.labels)
        log_scores = -np.logaddexp(0, -logit)
        for at, (span, evidence) in enumerate(zip(spans, found)):
            if evidence.directions is not None:
                own = network.split(weights, steer[:, at : at + 1])
                log_scores[:, span] = _over_directions(weights, own, evidence.directions, logit[:, span])
        hand_set, learned = self.blend
        own = np.exp(log_scores.sum(axis=0, dtype=float) * (learned / len(logit)))
        before = np.concatenate([match.score.ravel() for _, match in cases])
        own *= before**hand_set if hand_set else before > 0
        return [own[span].reshape(m.score.shape) for span, (_, m) in zip(spans, cases)]

    def _ends(self, node: Node, evidence: Evidence) -> Floats:
        """[member, thing and option, unit]"""
        ends = self.things(node)
        if evidence.landmarks is not None:
            ends = ends + self.landmarks[:, evidence.landmarks]
        return ends.reshape(len(ends), -1, ends.shape[-1])


def _over_directions(weights, steer, directions, logit):
    chance, fit = network.by_direction(weights, steer, directions.reshape(-1, directions.shape[-1]))
    chance = np.exp(chance.reshape(*logit.shape, DIRECTIONS).clip(-30, 30))
    fit = 1 + np.exp(-(logit[..., None] + fit.reshape(chance.shape)).clip(-30, 30))
    return np.log((chance / fit).sum(axis=-1) / chance.sum(axis=-1))


class Rescorer:
    """For one description, whose readings share nodes and matches."""

    def __init__(self, scene: SceneNetwork) -> None:
        self._scene = scene
        self._wording = Wording()
        self._scores = {}
        self._nodes: dict[Node, Node] = {}
        self._matches: dict[object, tuple[Match, Floats]] = {}

    def odds(self, tree: ParseTree) -> float:
        """By how much a tree is likelier than the grammar's costs say."""
        learned = self._scene.learned
        log_odds = sum(learned.scalars(reading_cues(tree))) + tree.cost * learned.cost_weight
        return exp(max(-50.0, min(50.0, self._scene.blend[1] * log_odds)))

    def target(self, node: Node, view: View, tree: ParseTree) -> Node:
        node = self._wording.added(node, tree)
        cases = {key: case for key, case in self._unscored(node)}
        if cases:
            self._scores |= zip(cases, self._scene.scores(list(cases.values()), view), strict=True)
        return self._rescored(node)

    def _known(self, match: Match) -> dict[object, tuple[Match, Floats]]:
        return self._scene.nouns if match.rivals is None else self._matches

    def _unscored(self, node: Node) -> Iterator[tuple[object, tuple[Node, Match]]]:
        for match in node.matches if node not in self._nodes else ():
            key = match_key(node, match)
            if key not in self._known(match):
                if self._scene.witness.is_open(node, match):
                    yield key, (node, match)
                for landmark in match.bound:
                    yield from self._unscored(landmark)

    def _rescored(self, node: Node) -> Node:
        if node not in self._nodes:
            matches, belief = [], None
            for match in node.matches:
                key, known = match_key(node, match), self._known(match)
                if (entry := known.get(key)) is None:
                    entry = known[key] = self._match(match, self._scores.get(key, match.score))
                matches.append(entry[0])
                belief = entry[1] if belief is None else belief * entry[1]
            assert belief is not None  # there is always the noun's match
            self._nodes[node] = Node(node.concept, node.rows, tuple(matches), belief, node.found)
        return self._nodes[node]

    def _match(self, match: Match, score: Floats) -> tuple[Match, Floats]:
        bound = tuple([self._rescored(landmark) for landmark in match.bound])
        rescored = match.replace(score=score, landmarks=bound or match.landmarks)
        return rescored, rescored.message()
