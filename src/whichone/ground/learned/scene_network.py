"""A learned model in one context: from matches to their final scores."""

from collections.abc import Sequence
from functools import cached_property
from math import prod

import numpy as np

from whichone.arrays import Floats, Mask, clipped, pieces
from whichone.ground import WORDS
from whichone.ground.context import Context
from whichone.ground.learned import network
from whichone.ground.learned.cues import matcher_cue
from whichone.ground.learned.evidence import (
    OPTION_FEATURES,
    Evidence,
    Subject,
    Witness,
    open_options,
)
from whichone.ground.learned.sentence import SentenceNetwork
from whichone.ground.learned.sentence_inputs import SceneTables
from whichone.ground.learned.weights import Learned
from whichone.ground.nodes import Match, Node
from whichone.scene.sightlines import DIRECTIONS

_REMEMBERED = 256


class SceneNetwork:
    """Keeps the parts of the first layer that queries share."""

    def __init__(
        self, learned: Learned, sentence: SentenceNetwork | None, context: Context
    ) -> None:
        self.learned, self.sentence, self.context = learned, sentence, context
        self.noun_scores: dict[object, Floats] = {}  # a noun scores the same in any sentence
        self._things: dict[tuple[str, bytes], Floats] = {}

    @cached_property
    def witness(self) -> Witness:
        return Witness(self.context)

    @cached_property
    def tables(self) -> SceneTables:
        return SceneTables(self.context)

    def open_options(self, match: Match) -> Mask:
        """[thing, option]: those to score. None are, if the weights lack the match's cue."""
        is_known = self.learned.knows(matcher_cue(match.constraint, match.landmarks))
        is_known &= match.constraint.matcher not in WORDS["network"]["by_hand"]
        return open_options(match, self.context) & is_known

    def scores(self, subjects: Sequence[Subject]) -> list[Floats]:
        """Each match's [thing, option]. One pass of the network serves them all."""
        weights, found = self.learned.arrays, self.witness.evidence(subjects)
        shapes = [each.match.score.shape for each in subjects]
        steer = self.learned.vectors([each.cues for each in found]) @ weights["steer"]
        by_option = network.steering(weights, steer.repeat([*map(prod, shapes)], axis=0))
        options = np.concatenate([each.options.reshape(-1, OPTION_FEATURES) for each in found])
        joined = network.logit(weights, by_option, options, self._ends(subjects, found))
        logits = pieces(joined, shapes)
        for logit, each in zip(logits, found, strict=True):
            if each.labels is not None:
                logit[:, 0] += self.learned.scalars(each.labels)
        scores = pieces(np.exp(-np.logaddexp(0, -joined), dtype=float), shapes)
        for at, each in enumerate(found):
            if each.directions is not None:
                scores[at][:] = self._mixed(steer[at, None], each.directions, logits[at])
        return scores

    def _mixed(self, steer: Floats, directions: Floats, logit: Floats) -> Floats:
        """[thing, option]: scores, over the ways in which the speaker may be looking."""
        weights, rows = self.learned.arrays, directions.reshape(-1, directions.shape[-1])
        chance, fit = network.by_direction(weights, network.steering(weights, steer), rows)
        chance = np.exp(clipped(chance.reshape(*logit.shape, DIRECTIONS), -30, 30))
        odds_against = np.exp(-clipped(logit[..., None] + fit.reshape(chance.shape), -30, 30))
        return (chance / (1 + odds_against)).sum(axis=-1) / chance.sum(axis=-1)

    def _ends(self, subjects: Sequence[Subject], found: list[Evidence]) -> Floats:
        """[every option, unit]: the first layer's input from each thing and its landmark."""
        marks = [each.landmarks for each in found if each.landmarks is not None]
        shapes = [each.shape for each in marks]
        # The candidates are asked for too, as one survey costs less than several.
        rows = np.concatenate([*marks, *(each.node.rows for each in subjects)], axis=None)
        features = self.witness.things(rows)[: sum(map(prod, shapes))]
        of_marks, ends = iter(pieces(features @ self.learned.arrays["landmark"], shapes)), []
        for subject, each in zip(subjects, found, strict=True):
            own = self._of_things(subject.node)
            both = own if each.landmarks is None else own[:, None] + next(of_marks)
            ends.append(both.reshape(-1, own.shape[1]))
        return np.concatenate(ends)

    def _of_things(self, node: Node) -> Floats:
        key = (node.concept.noun, node.rows.tobytes())
        if key not in self._things:
            if len(self._things) > _REMEMBERED:
                self._things, self.noun_scores = {}, {}
            self._things[key] = self.witness.standing(node) @ self.learned.arrays["thing"]
        return self._things[key]
