"""A concept with its candidate things, and how well each fits everything said of it.

Arrays are [thing] or [thing, option], where an option is one choice of landmarks.
"""

from dataclasses import dataclass
from functools import reduce
from operator import mul
from typing import NamedTuple

import numpy as np

from whichone.arrays import TINY, Floats, Indices, Mask
from whichone.meaning.concepts import Concept, Constraint
from whichone.value import Value

# The paper's descriptive attributes.
ATTRIBUTES = ("lexical", "colour", "size", "location")
LEXICAL, COLOUR, SIZE, LOCATION = range(4)
DETECTION = Constraint("detection")
_LEAST_RIVAL = 1e-3  # so that a subset always has some


class Match(Value, frozen=True):
    """One matcher's verdict on every candidate of a node."""

    constraint: Constraint
    attribute: int
    score: Floats  # ranks things; may take rivals into account
    fit: Floats  # whether the words are true of a thing at all
    landmarks: tuple["Node", ...] = ()
    slots: tuple[Indices, ...] = ()  # for each landmark, the candidate that each option picks
    rivals: Floats | None = None  # [thing]: who it was compared with; None for the noun
    stated: Mask | None = None  # [thing]: settled by what the scene states of it
    is_by_hand: bool = False  # it is of a kind that the network did not learn from

    def terms(self, score: Floats, beliefs: list[Floats]) -> Floats:
        """Each option's score times its landmarks' beliefs."""
        for belief, slot in zip(beliefs, self.slots, strict=True):
            score = score * belief[slot]
        return score

    def message(self) -> Floats:
        """[thing]: the score, with landmarks summed out."""
        if not self.slots:
            return self.score[:, 0]
        return self.terms(self.score, [node.belief for node in self.landmarks]).sum(axis=1)

    def best_fit(self) -> Floats:
        """[thing]: the fit, with the landmarks that suit each best."""
        fit = self.fit
        for landmark, slot in zip(self.bound, self.slots, strict=True):
            fit = np.minimum(fit, landmark.fit()[slot])
        return fit.max(axis=1) if self.slots else fit[:, 0]

    @property
    def is_noun(self) -> bool:
        return self.rivals is None

    @property
    def bound(self) -> tuple["Node", ...]:
        """The landmarks that an option binds. A negated relation binds none."""
        return self.landmarks if self.slots else ()


@dataclass(slots=True, eq=False)
class Node:
    concept: Concept
    rows: Indices  # the candidates, as rows of the layout
    matches: tuple[Match, ...]  # the noun's comes first
    belief: Floats  # the product of the matches, with landmarks summed out
    found: bool = True  # False when the scene has nothing of this kind
    hand_set: "Node | None" = None  # the same, before a network rescored it

    _fit: Floats | None = None

    @property
    def noun_fit(self) -> Floats:
        return self.matches[0].fit[:, 0]

    @property
    def noun_score(self) -> Floats:
        return self.matches[0].score[:, 0]

    @property
    def said(self) -> tuple[Match, ...]:
        """The matches of its constraints, without the noun's or any that a network adds."""
        return self.matches[1 : 1 + len(self.concept.constraints)]

    def said_fit(self) -> Floats:
        """Each candidate's weakest constraint; 1 if there are none."""
        return reduce(np.minimum, map(Match.best_fit, self.said), np.ones(len(self.rows)))

    def fit(self) -> Floats:
        """Each candidate's weakest match."""
        if self._fit is None:
            own = map(Match.best_fit, self.matches)
            self._fit = self.hand_set.fit() if self.hand_set else reduce(np.minimum, own)
        return self._fit

    def chance(self) -> Floats:
        """That each candidate is there, and of this kind, as a detector gave it."""
        seen = (m for m in (self.hand_set or self).matches if m.constraint == DETECTION)
        return next((match.score[:, 0] for match in seen), np.ones(len(self.rows)))

    def only(self, kept: Indices) -> "Node":
        """The node with fewer candidates."""
        matches = [
            match.replace(
                score=match.score[kept],
                fit=match.fit[kept],
                slots=tuple([slot[kept] if len(slot) > 1 else slot for slot in match.slots]),
                rivals=None if match.rivals is None else match.rivals[kept] + _LEAST_RIVAL,
                stated=None if match.stated is None else match.stated[kept],
            )
            for match in self.matches
        ]
        return Node(self.concept, self.rows[kept], tuple(matches), self.belief[kept], self.found)


def likelihood(landmarks: tuple[Node, ...], slots: tuple[Indices, ...]) -> Floats:
    """[thing or 1, option]: how well each option's landmarks fit, against the best that do."""
    shares = (
        n.belief[s] / max(n.belief.max(), TINY) for n, s in zip(landmarks, slots, strict=True)
    )
    return reduce(mul, shares)


class View(NamedTuple):
    """The grounded viewpoint clauses."""

    looking: Node | None = None
    standing: Node | None = None
