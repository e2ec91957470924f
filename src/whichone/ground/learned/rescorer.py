"""Replaces hand-set scores with learned ones. The graph, its candidates and its fits stay.

The network knows boxes. A thing without one keeps its hand-set scores, as does any match that
the scene's own statements settle.
"""

from functools import reduce
from math import exp
from operator import mul
from typing import NamedTuple

import numpy as np

from whichone.arrays import TINY, Floats, Indices, Mask
from whichone.ground.learned.blend import HAND_SET, Blend, blend_for
from whichone.ground.learned.evidence import SHORTLIST, Subject, match_key, shortlist
from whichone.ground.learned.scene_network import SceneNetwork
from whichone.ground.learned.wording import WordingMatches
from whichone.ground.nodes import Match, Node, View
from whichone.meaning.utterances import Derivation, Parse
from whichone.speech.transcript import Transcript

_MOST_LOG_ODDS = 50.0
_FULL_PASS = 1000  # options; a larger pass saves no more time, and takes more memory


class _Case(NamedTuple):
    """A match for the network to score, cut down to its node's shortlist."""

    subject: Subject
    is_open: Mask
    kept: Indices
    whole: Match


class Rescorer:
    """For one description, whose readings share nodes and matches."""

    def __init__(self, network: SceneNetwork) -> None:
        self.network, self._context = network, network.context
        self._wording = WordingMatches()
        self._nodes: dict[tuple[Node, Blend], Node] = {}
        self._keys: dict[Node, tuple[Indices, list[object]]] = {}  # a shortlist; each match's key
        self._scores: dict[object, Floats] = {}
        self._cases: dict[object, _Case] = {}
        self.waiting: dict[Node, Blend] = {}
        self.blends: dict[Transcript, Blend] = {}

    def odds(self, derivation: Derivation) -> float:
        """By how much a reading is likelier than the grammar's costs say."""
        learned = self.network.learned
        log_odds = sum(learned.scalars(derivation.cues())) + derivation.cost * learned.cost_weight
        return exp(max(-_MOST_LOG_ODDS, min(_MOST_LOG_ODDS, log_odds)))

    def admit(self, node: Node, view: View, parse: Parse, transcript: Transcript) -> Node:
        """The target as it is, or else as it waits to be `rescored`."""
        if not self._context.layout.boxed[node.rows].any():
            return node
        if transcript not in self.blends:  # its likeliest reading sets it for them all
            self.blends[transcript] = blend_for(node, parse.utterance, self.network)
        if (blend := self.blends[transcript]) is HAND_SET:
            return node
        node = self._wording.added(node, parse.derivation)
        self.waiting[node] = blend
        self._gather(node, view)
        return node

    @property
    def is_full(self) -> bool:
        return sum(case.is_open.size for case in self._cases.values()) >= _FULL_PASS

    def rescored(self) -> dict[Node, Node]:
        """What each of the targets that were waiting becomes."""
        waiting, cases, self.waiting, self._cases = self.waiting, self._cases, {}, {}
        scores = self.network.scores([case.subject for case in cases.values()]) if cases else []
        for (key, case), learned in zip(cases.items(), scores, strict=True):
            self._scores[key] = score = case.whole.score.copy()
            score[case.kept] = np.where(case.is_open, learned, case.subject.match.score)
            if case.whole.is_noun:
                self.network.noun_scores[key] = score
        return {node: self._rescored(node, blend) for node, blend in waiting.items()}

    def _gather(self, node: Node, view: View) -> None:
        """Add the matches, here and in the landmarks, that the network has yet to score."""
        if node in self._keys:
            return
        network, kept = self.network, shortlist(node, self._context)
        short = node if len(kept) == len(node.rows) else node.only(kept)
        keys = [match_key(node, match, kept) for match in node.matches]
        self._keys[node] = kept, keys
        for key, whole, match in zip(keys, node.matches, short.matches, strict=True):
            for landmark in match.bound:
                self._gather(landmark, view)
            if (known := network.noun_scores.get(key)) is not None:
                self._scores[key] = known
            is_new = key not in self._scores and key not in self._cases
            if is_new and (is_open := network.open_options(match)).any():
                self._cases[key] = _Case(Subject(short, match, view), is_open, kept, whole)

    def _rescored(self, node: Node, blend: Blend) -> Node:
        if known := self._nodes.get((node, blend)):
            return known
        kept, keys = self._keys[node]
        noun, *others = matches = [
            match.replace(
                score=blend.of(match.score, self._scores.get(key)),
                landmarks=tuple([self._rescored(each, blend) for each in match.bound])
                or match.landmarks,
            )
            for key, match in zip(keys, node.matches, strict=True)
        ]
        belief = reduce(mul, [match.message() for match in matches])
        if len(kept) == SHORTLIST:
            # Those left off the shortlist come after it, in their hand-set order.
            rest = self._context.layout.boxed[node.rows]
            rest[kept] = False
            most = max(belief[rest].max(initial=0), least := belief[kept].min(), TINY)
            lowered = np.where(rest, least / most, 1)
            noun, belief = noun.replace(score=noun.score * lowered[:, None]), belief * lowered
        rescored = Node(node.concept, node.rows, (noun, *others), belief, node.found, node)
        return self._nodes.setdefault((node, blend), rescored)
