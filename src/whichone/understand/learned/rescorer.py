"""Replaces hand-set scores with learned ones. The graph, its candidates and its fits stay."""

from math import exp

import numpy as np

from whichone.scene.layout import Floats
from whichone.scene.sightlines import DIRECTIONS
from whichone.understand.context import Context
from whichone.understand.learned import network
from whichone.understand.learned.cues import reading_cues
from whichone.understand.learned.evidence import Witness, match_key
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


class Rescorer:
    """For one description, whose readings share nodes and matches."""

    def __init__(self, scene: SceneNetwork) -> None:
        self._scene = scene
        self._wording = Wording()
        self._nodes: dict[Node, Node] = {}
        self._matches: dict[object, tuple[Match, Floats]] = {}

    def odds(self, tree: ParseTree) -> float:
        """By how much a tree is likelier than the grammar's costs say."""
        learned = self._scene.learned
        log_odds = sum(learned.scalars(reading_cues(tree))) + tree.cost * learned.cost_weight
        return exp(max(-50.0, min(50.0, self._scene.blend[1] * log_odds)))

    def target(self, node: Node, view: View, tree: ParseTree) -> Node:
        return self._node(self._wording.added(node, tree), view)

    def _node(self, node: Node, view: View) -> Node:
        if node not in self._nodes:
            matches, belief = [], None
            for match in node.matches:
                key = match_key(node, match)
                known = self._scene.nouns if match.rivals is None else self._matches
                if (entry := known.get(key)) is None:
                    entry = known[key] = self._match(node, match, view)
                matches.append(entry[0])
                belief = entry[1] if belief is None else belief * entry[1]
            assert belief is not None  # there is always the noun's match
            self._nodes[node] = Node(node.concept, node.rows, tuple(matches), belief, node.found)
        return self._nodes[node]

    def _match(self, node: Node, match: Match, view: View) -> tuple[Match, Floats]:
        score = match.score
        if self._scene.witness.is_open(node, match):
            hand_set, learned = self._scene.blend
            own = self._score(node, match, view)
            score = own**learned * score**hand_set if hand_set else own * (score > 0)
        bound = tuple([self._node(landmark, view) for landmark in match.bound])
        rescored = match.replace(score=score, landmarks=bound or match.landmarks)
        return rescored, match.terms(score, [landmark.belief for landmark in bound]).sum(axis=1)

    def _score(self, node: Node, match: Match, view: View) -> Floats:
        """[thing, option]: the geometric mean of the members' scores."""
        scene, weights = self._scene, self._scene.learned.arrays
        evidence = scene.witness.evidence(node, match, view)
        steer = network.steering(weights, scene.learned.vector(evidence.cues))
        ends = scene.things(node)  # [member, thing, option, unit]
        if evidence.landmarks is not None:
            ends = ends + scene.landmarks[:, evidence.landmarks]
        members, count = len(ends), match.score.size
        options, ends = evidence.options.reshape(count, -1), ends.reshape(members, count, -1)
        logit = network.logit(weights, steer, options, ends)
        if evidence.labels is not None:
            logit += scene.learned.scalars(evidence.labels)
        if evidence.directions is None:
            log_scores = -np.logaddexp(0, -logit)
        else:
            directions = evidence.directions.reshape(count * DIRECTIONS, -1)
            chance, fit = network.by_direction(weights, steer, directions)
            chance = np.exp(chance.reshape(members, count, -1).clip(-30, 30))
            fit = 1 + np.exp(-(logit[..., None] + fit.reshape(chance.shape)).clip(-30, 30))
            log_scores = np.log((chance / fit).sum(axis=-1) / chance.sum(axis=-1))
        return np.exp(log_scores.sum(axis=0, dtype=float) / members).reshape(match.score.shape)
