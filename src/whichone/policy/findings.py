"""What the matches show for certain, whatever the scores are."""

import numpy as np

from whichone.arrays import Floats, Mask, is_about, mask_of
from whichone.ground.beliefs import Belief, has_evidence
from whichone.ground.context import Context
from whichone.ground.matchers import MISMATCH, TRUE, UNKNOWN, VIOLATED
from whichone.ground.matchers.table import is_selective
from whichone.ground.nodes import COLOUR, LEXICAL, SIZE, Match
from whichone.meaning.concepts import Constraint
from whichone.words.senses import CONFUSED

# The matchers that need to know which way is up.
UPRIGHT = frozenset(
    "on in under above supporting top bottom stacked tall tallest short shortest".split()
)
_PLAINLY_FALSE = 0.03
_SUSPECTED = 0.01  # the odds at which the network, too, suspects that nothing here is meant
_NOT_UNKNOWN = MISMATCH + (1 - MISMATCH) * (1 - UNKNOWN) ** 2  # the fit of "not red", if unknown


def ruled_out(belief: Belief, context: Context) -> Mask:
    """[thing]: those of which something said is false beyond doubt.

    A scene's own statements are beyond doubt. Boxes are rough and long sentences get misread, so
    geometry counts only in a description with one landmark, all of which was read.
    """
    node, concept = belief.node, belief.concept
    if node is None:
        return belief.fit < VIOLATED
    is_plain, is_pictured = is_simple(belief), context.layout.pictured[node.rows]
    is_tilted = any(context.things[row].may_be_tilted for row in node.rows[:1].tolist())
    is_suspected = belief.hand_set is None or belief.nothing >= _SUSPECTED * belief.score.sum()
    possible = node.noun_fit >= VIOLATED
    if not concept.noun and concept.among is None and concept.constraints:
        possible &= has_evidence(node)
    for match in node.said:
        fit = match.best_fit()
        least = CONFUSED if belief.is_situated else VIOLATED
        is_missing = any(each.noun_fit.max(initial=0) < least for each in match.landmarks)
        is_missing |= bool(match.landmarks and not match.slots)
        # A picture shows only part of a room, and a detector finds only part of that.
        is_refuted = (is_plain and is_missing and concept.size == 1) & ~is_pictured
        certain = is_refuted | (False if match.stated is None else match.stated)
        is_seen = (
            is_plain and is_suspected and not (is_tilted and match.constraint.matcher in UPRIGHT)
        )
        if match.attribute == COLOUR:
            is_bare = concept.size == 1 and not belief.unread
            certain = certain | is_bare | ((fit < _PLAINLY_FALSE) & is_suspected)
        elif is_seen and not is_selective(match.constraint):
            # A landmark with no box has no edges to be outside of.
            is_boxed = all(context.layout.boxed[each.rows].all() for each in match.bound)
            certain = certain | ((fit < _PLAINLY_FALSE) & (is_boxed or not belief.is_situated))
        if match.landmarks and match.stated is None:  # the detector may have missed the landmark
            certain = certain & ~context.detections.is_seen[node.rows]
        possible &= ~(certain & (fit < VIOLATED))
    return (belief.fit < VIOLATED) & (belief.spread(possible) == 0)


def is_nearly_true(belief: Belief, row: int, context: Context) -> bool:
    """Part of the description is borne out, and the rest fails only tests that may be wrong."""
    if belief.is_situated:
        is_kind = context.fit_to(belief.concept.noun)[row] >= VIOLATED
        return bool(is_kind) and not ruled_out(belief, context)[row]
    if belief.hand_set is None:
        return False
    return bool(facts_for(belief, True)[row]) and not ruled_out(belief, context)[row]


def facts_for(belief: Belief, ranks_too: bool = False) -> Floats:
    """[thing]: how many of the colours, attributes and places said are plainly true of it.

    Something is always the biggest or the leftmost, and most things are not red, so those tell
    little.
    """
    facts = np.zeros(len(belief.score))
    for match in belief.node.said if belief.node else ():
        is_idle = match.constraint.negated or match.constraint.matcher == "is"
        if not is_idle and (ranks_too or not _is_rank(match)):
            facts += belief.spread(match.best_fit() >= TRUE)
    return facts


def unchecked(belief: Belief, rows: list[int]) -> list[Constraint]:
    """What was said of these things, and is neither known to be true nor known to be false."""
    if belief.node is None or (belief.fit[rows] > _NOT_UNKNOWN).all():
        return []
    chosen, found = mask_of(rows, len(belief.fit))[belief.node.rows], []
    for match in belief.node.said:
        fit = match.best_fit()[chosen]
        is_unknown = is_about(fit, _NOT_UNKNOWN) if match.constraint.negated else fit <= UNKNOWN
        # One mug is known to be Anna's, so silence about the others is telling.
        is_exception = (
            match.constraint.negated and match.stated is not None and match.attribute == LEXICAL
        )
        is_unknown &= not (is_exception and match.fit.min() < VIOLATED)
        found += [match.constraint] * bool(is_unknown.any())
    return found


def is_simple(belief: Belief) -> bool:
    """It has one landmark at most, and every word of it was read."""
    _, *landmarks = belief.concept.walk()
    return sum(bool(each.noun) for each in landmarks) <= 1 and not belief.unread


def _is_rank(match: Match) -> bool:
    return is_selective(match.constraint) or match.attribute == SIZE
