"""For one target: the first reason not to act, if there is one."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from whichone.arrays import Floats, Indices
from whichone.ground import WORDS
from whichone.ground.beliefs import Belief, exceptions_of
from whichone.ground.context import Context
from whichone.ground.detections import FAINT
from whichone.ground.learned.evidence import SHORTLIST
from whichone.ground.matchers import EQUAL, TRUE, UNKNOWN, VIOLATED
from whichone.ground.matchers.names import is_in_name, is_unconfirmed
from whichone.ground.matchers.table import is_selective
from whichone.policy.findings import (
    UPRIGHT,
    facts_for,
    is_nearly_true,
    is_simple,
    ruled_out,
    unchecked,
)
from whichone.words.senses import ALIKE, BROADER, NARROWER
from whichone.words.spelling import is_english

_EVEN, _UNEVEN = 0.7, 0.25  # the least fit, and share of the best score, in a bare plural
_AS_TRUE = 0.8  # of the chosen thing's fit
_SILENT = 0.5  # the weight of rivals with nothing to show for themselves, beside a thing that has
_MISREAD = 4  # how much more rivals weigh where the description is not simple, and may be misread
# And how much less for the situation network, which learned its doubt from writers who often slip.
_WATCHED = 0.6
_STRAY_PER_FACT = 3  # unread words that one true constraint makes up for


class Case:
    """A belief, with the things that acting on it would take."""

    def __init__(self, belief: Belief, order: Indices, context: Context, confidence: float) -> None:
        self.belief, self.context, self.confidence = belief, context, confidence
        self.concept = concept = belief.concept
        fitting = order[(belief.fit >= VIOLATED)[order]]
        self.score = belief.score
        self.is_learned = belief.hand_set is not None or belief.is_situated
        self.equals = _equals(self.score, fitting)
        if not self.equals and concept.quantity != "all":
            self.equals = [
                row for row in order[:1].tolist() if is_nearly_true(belief, row, context)
            ]
        is_set = concept.quantity == "all" or concept.number > 1
        is_set |= concept.quantity == "several" and not self._is_one_group()
        # The network tells one thing from its rivals. A set is whatever the words are true of.
        if is_set and belief.hand_set is not None:
            many = _equals(belief.hand_set, fitting)
            if len(many) > (concept.quantity != "all"):
                self.score, self.is_learned, self.equals = belief.hand_set, False, many
        is_plain = not concept.noun and (belief.fit >= TRUE).sum() == 1 and is_simple(belief)
        if is_plain and belief.hand_set is not None and (belief.fit[self.equals[:1]] >= TRUE).any():
            self.score, self.is_learned = belief.hand_set, False  # "whatever is in the tray"
        takes_all = is_set and concept.quantity != "any"
        self.wanted = self.equals if takes_all else self.equals[: max(concept.number, 1)]

    def _is_one_group(self) -> bool:
        """A plural may be one thing, such as Porch Lights; but not a kitchen's three lights."""
        areas = {self.context.vocabulary.wordings[row].area for row in self.equals}
        is_one_area = len(areas) == 1 and "" not in areas
        return bool(areas) and self.context.is_group(self.equals[0]) and not is_one_area

    @cached_property
    def sureness(self) -> float:
        """The share that the wanted things have, against their rivals and anything absent."""
        belief, wanted, rest = self.belief, self.wanted, self.score.copy()
        if not wanted:
            return 0.0
        rest[wanted] = 0
        if self.concept.quantity == "any":  # another that fits as plainly would do as well
            as_plain = belief.fit >= min(TRUE, max(VIOLATED, _AS_TRUE * belief.fit[wanted].min()))
            rest[as_plain if self.is_learned else self.equals] = 0
            rest *= self.is_learned or belief.fit[wanted].min() < TRUE
        twins = self.context.twins_of(wanted[0], rest) if len(wanted) == 1 else []
        own, rest[twins] = rest[twins].sum(), 0
        if not self.is_learned:
            # Things with nothing to show for themselves are one rival between them, however many.
            # Beside a device named Floodlight, that is true of one that is merely a light.
            is_named = (
                self.context.words.named[wanted].all() and belief.fit[wanted].min() >= BROADER
            )
            least = ALIKE if belief.fit[wanted].min() >= BROADER else UNKNOWN
            shown = belief.fit > (NARROWER if is_named else least)
            rivals = rest[shown].sum() + rest[~shown].max(initial=0) * (
                _SILENT if shown[wanted].all() else 1
            )
        else:
            rivals = np.sort(rest)[-SHORTLIST:].sum()  # the network's scores are probabilities
        is_hard = self.is_learned and not (belief.is_answer or is_simple(belief))
        doubt = _WATCHED if belief.is_situated else _MISREAD if is_hard else 1
        weight = self.score[wanted].sum() / len(wanted) + own
        return float(weight / (weight + doubt * (rivals + belief.nothing) + belief.gone))


def _equals(score: Floats, rows: Indices) -> list[int]:
    """Those of the rows that score about as well as the best thing."""
    return rows[score[rows] > EQUAL * score.max(initial=0)].tolist()


def _gone(case: Case) -> bool:
    return case.belief.gone > 0 and not case.belief.score.any()


def _absent(case: Case) -> bool:
    belief, noun = case.belief, case.concept.noun
    if case.equals:
        return False
    kind = belief.node.noun_fit if belief.node else case.context.fit_to(noun)
    return not belief.score.any() or kind.max(initial=0) < VIOLATED


def _contradicted(case: Case) -> bool:
    node = case.belief.node
    if case.equals or node is None:
        return False
    by_noun = node.noun_score
    return bool(
        ruled_out(case.belief, case.context)[node.rows[by_noun >= EQUAL * by_noun.max()]].all()
    )


def _too_few(case: Case) -> bool:
    concept = case.concept
    is_short = len(case.wanted) < concept.number and concept.bound != "most"
    return is_short and int((~ruled_out(case.belief, case.context)).sum()) < concept.number


def _unfit(case: Case) -> bool:
    return len(case.wanted) < max(1, case.concept.number)


def _too_many(case: Case) -> bool:
    return bool(case.concept.bound) or len(case.wanted) > case.concept.number > 1


def _stray_words(case: Case) -> bool:
    unknown = [each for each in unchecked(case.belief, case.wanted) if each.matcher == "attribute"]
    if not case.belief.unread and len(unknown) < 2:
        return False
    names = [case.context.vocabulary.wordings[row].names for row in case.wanted]
    stray = [
        word for word in case.belief.unread if not any(is_in_name(word, each) for each in names)
    ]
    labels = {word for row in case.wanted for word in case.context.things[row].label.split()}
    stray = [word for word in stray if word not in labels]  # "that slice of pizza"
    is_named = " " in case.concept.noun and case.concept.noun in case.context.vocabulary.names
    facts = facts_for(case.belief, True)[case.wanted].min() + is_named + case.belief.is_situated
    return len(stray) + len(unknown) // 2 > _STRAY_PER_FACT * facts * bool(case.concept.noun)


def _sound_alike(case: Case) -> bool:
    is_guess = case.belief.node and case.context.words.candidates(case.concept.noun).is_guess
    return bool(is_guess) and not facts_for(case.belief, True)[case.equals].any()


def _faint(case: Case) -> bool:
    node = case.belief.node
    return bool(node and case.belief.spread(node.chance() < FAINT)[case.wanted].any())


def _tilted(case: Case) -> bool:
    """In a frame that may be tilted, what is higher or on top may only be further off."""
    if not any(case.context.things[row].may_be_tilted for row in case.wanted):
        return False
    said = case.concept.all_constraints()
    return any(each.matcher in UPRIGHT for each in said) and bool((case.belief.score > 0).sum() > 1)


def _unconfirmed_name(case: Case) -> bool:
    context, concept = case.context, case.concept
    words = [word for each in concept.constraints for word in each.words]
    if not concept.noun and words and set(words) <= set(WORDS["generic"]):
        concept = concept.replace(noun=words[-1])  # "the power" is read as "the power one"
    named = [row for row in case.wanted if context.things[row].name]  # an alias is just a synonym
    if not (named and case.belief.node and concept.noun and concept.among is None):
        return False
    # "The old kettle" may be some other device than Kettle; a maker's name says nothing against it.
    if any(is_english(word) for each in unchecked(case.belief, named) for word in each.words):
        return True
    is_elsewhere = context.areas.with_viewer < 0
    return any(
        is_unconfirmed(context.vocabulary, concept, case.belief.unread, row, is_elsewhere[row])
        for row in named
        if case.belief.fit[row] < 1 or is_elsewhere[row] or concept.noun in WORDS["generic"]
    )


def _idle_exception(case: Case) -> bool:
    node = case.belief.node
    exceptions = exceptions_of(node) if node and len(case.wanted) > 1 else ()
    return any(match.fit.min(initial=1) >= VIOLATED for match in exceptions)


def _doubtful_set(case: Case) -> bool:
    belief, concept, wanted = case.belief, case.concept, case.wanted
    if len(wanted) < 2 or belief.node is None:
        return False
    if belief.fit[wanted].max() <= (NARROWER if " " in concept.noun else UNKNOWN):
        return True  # "the outside lights" or "the bedside lamps", and nothing says which they are
    if belief.hand_set is None:
        return False
    if concept.quantity != "all" and not is_simple(belief):
        return True  # a long description often names a group, and then one of it
    if concept.quantity != "several" or concept.number:
        return False
    # A scan may list "the cabinets" as one thing or as five, so the set has to be plain.
    is_uneven = belief.score[wanted].min() < _UNEVEN * belief.score.max()
    is_uneven |= any(map(is_selective, concept.constraints))
    return bool(is_uneven or belief.fit[wanted].min() < _EVEN)


def _unlike_things(case: Case) -> bool:
    """True of a bare "the third" or "the left one", unless it is known what is being counted."""
    concept, wordings = case.concept, case.context.vocabulary.wordings
    if concept.noun or concept.among is not None or len(concept.constraints) != 1:
        return False
    (said,) = concept.constraints
    is_explicit = said.landmarks or "extreme" in said.marks
    if is_explicit or not is_selective(said):
        return False
    return len({wordings[row].label for row in np.flatnonzero(case.belief.score)}) > 1


# In the order in which they are tried. data/reasons.toml has each one's decision.
RULES: dict[str, Callable[[Case], bool]] = {
    "gone": _gone,
    "absent": _absent,
    "contradicted": _contradicted,
    "sound_alike": _sound_alike,
    "too_few": _too_few,
    "unfit": _unfit,
    "too_many": _too_many,
    "idle_exception": _idle_exception,
    "doubtful_set": _doubtful_set,
    "unlike_things": _unlike_things,
    "unsure": lambda case: case.sureness < case.confidence,
    "faint": _faint,
    "left_over": lambda case: case.belief.is_left_over,
    "stray_words": _stray_words,
    "tilted": _tilted,
    "unconfirmed_name": _unconfirmed_name,
    "clear": lambda case: True,
}
