"""Constraints that a scene's words settle where its boxes cannot."""

import numpy as np

from whichone.arrays import Floats, mask_of
from whichone.ground.context import Context
from whichone.ground.matchers import ABSENT, TUNED, UNKNOWN
from whichone.ground.matchers.picture_places import may_be_out_of_view
from whichone.ground.matchers.query import Query, Verdict
from whichone.ground.nodes import Node
from whichone.meaning.concepts import Concept, Constraint
from whichone.words.senses import MARGINAL

_UNSAID = TUNED.word.unsaid
_PLACING = frozenset({"in", "at", "of", "on", "near", "next_to"})  # these may take an area
_NAMING = _PLACING | {"above", "under", "behind", "with"}  # a name may hold their landmark


def without_landmark(query: Query) -> Verdict | None:
    """The verdict where a landmark is an area, or is not among the scene's things."""
    for landmark in query.landmarks:
        if verdict := _in_area(query, landmark) or _as_contents(query, landmark):
            return verdict
        if not landmark.found:
            return _absent(query, landmark)
    return None


def is_area(concept: Concept, context: Context) -> bool:
    """Whether the concept names a place, in a scene that has areas, and not a kind of thing."""
    vocabulary, noun = context.vocabulary, concept.noun
    if not (noun and vocabulary.areas) or noun in vocabulary.labels or noun in vocabulary.names:
        return False
    return context.words.area(noun) is not None


def _in_area(query: Query, landmark: Node) -> Verdict | None:
    context, noun = query.context, landmark.concept.noun
    if query.constraint.matcher not in _PLACING or not noun or noun in context.vocabulary.labels:
        return None
    area = context.words.area(_area_name(landmark.concept, context))
    area = _qualified_area(landmark.concept, context) if area is None else area
    if area is None:
        return None
    fit = area[query.rows, None]
    known = fit[:, 0] != UNKNOWN
    # A room is a place for things that have one, though a device such as Bedroom Light is named so.
    is_room = context.nouns.singular(noun) in context.nouns.rooms
    is_place = known.any() and (area.max() == 1 or is_room)
    is_thing = landmark.found and landmark.rows[0] < context.layout.count
    # A stove in a picture does not show how far the kitchen reaches.
    is_thing &= not (is_room and context.layout.pictured[landmark.rows].all())
    return Verdict(fit, fit, (), known) if is_place or not is_thing else None


def _as_contents(query: Query, landmark: Node) -> Verdict | None:
    """ "The jar of jam" is the one that is called jam."""
    said, noun = query.constraint, landmark.concept.noun
    stated = query.context.words.stated(noun) if said.matcher == "of" and noun else None
    if said.matcher == "of" and noun and stated is None:  # "the can of spam", of potted meat
        found = query.context.words.candidates(noun)
        stated = mask_of(found.rows[found.fit == MARGINAL], len(query.context.ids))
        stated &= query.context.layout.of_kind(*query.context.nouns.packages)
    if stated is None or said.inverse or not (stated[query.rows] & query.is_kin).any():
        return None
    fit = np.where(stated[query.rows], 1.0, ABSENT)[:, None]
    return Verdict(fit, fit, (), stated[query.rows])


def _qualified_area(concept: Concept, context: Context) -> Floats | None:
    """No area has all of these words, so each is tested: "the upstairs bathroom", "bedroom 3"."""
    area = context.words.area(concept.noun)
    if area is not None:
        for word in _qualifiers(concept):
            area = np.minimum(area, context.words.attribute(word))
    return area


def _qualifiers(concept: Concept) -> list[str]:
    return [
        str(c.ordinal) if c.matcher == "nth" else c.words[-1]
        for c in concept.constraints
        if (c.words or c.matcher == "nth") and not c.landmarks
    ]


def _area_name(concept: Concept, context: Context) -> str:
    """The landmark's words as one name: "guest" and "room", or "bedroom" and "2"."""
    words, areas = _qualifiers(concept), context.vocabulary.areas
    if not words or not areas:
        return concept.noun
    wanted, joined = {*words, *concept.noun.split()}, " ".join((*words, concept.noun))
    return next((area for area in areas if wanted <= set(area.split())), joined)


def _absent(query: Query, landmark: Node) -> Verdict:
    """A missing guitar tells against the description; a missing handle is just not listed."""
    nouns, noun = query.context.nouns, landmark.concept.noun
    expected = nouns.singular(noun) not in nouns.parts and nouns.is_thing(noun)
    fit = np.full((len(query.rows), 1), ABSENT if expected else UNKNOWN)
    if picture := query.context.picture:
        fit[may_be_out_of_view(query.replace(context=picture))] = UNKNOWN
    fit[query.context.detections.is_seen[query.rows]] = UNKNOWN  # a detector misses things
    stated = query.context.words.stated(noun) if query.constraint.matcher == "with" else None
    if stated is not None:
        fit[stated[query.rows]] = 1.0
    colours = [c.words for c in landmark.concept.constraints if c.matcher == "colour"]
    if colours and query.constraint.matcher == "with" and not expected:
        # A thing with a yellow handle is likelier to be listed as yellow.
        fit = np.maximum(_UNSAID * fit, query.context.palette.fit(colours[0])[query.rows, None])
        return Verdict(fit, fit, (), query.context.palette.named[query.rows])
    if stated is None:
        return Verdict(fit, fit)
    return Verdict(fit, fit, (), (stated & query.context.words.worded)[query.rows])


def with_stated_words(query: Query, verdict: Verdict) -> Verdict:
    """What a thing's name or attributes say outranks its box: Left Lamp, Sofa Lamp."""
    words, constraint = query.context.words, query.constraint
    has_words = words.worded[query.rows, None]
    if constraint.matcher == "attribute" or not has_words.any():
        return verdict
    if constraint.landmarks:
        noun = constraint.landmarks[0].noun
        may_be_named = constraint.matcher in _NAMING and noun not in ("", query.concept.noun)
        return _landmark_in_name(query, verdict) if may_be_named else verdict
    said = _wording(constraint)
    if said and words.stated(said) is not None:
        worded = words.attribute(said)[query.rows, None]
        settles = has_words & ((worded == 1) | (verdict.fit == UNKNOWN))
    else:
        worded = words.graded(constraint.matcher)[query.rows, None]
        # With no geometry to go on, "the back door" is a name, and Garage Door has another.
        if constraint.matcher in ("front", "back") and len(constraint.words) == 1:
            worded = np.where(worded == UNKNOWN, words.attribute(said)[query.rows, None], worded)
        settles = (worded != UNKNOWN) & (verdict.fit == UNKNOWN) & (not constraint.ordinal)
    score, fit = (np.where(settles, worded, seen) for seen in (verdict.score, verdict.fit))
    stated = settles[:, 0] if verdict.stated is None else settles[:, 0] | verdict.stated
    return Verdict(score, fit, (), stated)


def _landmark_in_name(query: Query, verdict: Verdict) -> Verdict:
    landmark = query.landmarks[0]
    named = query.context.words.in_name(landmark.concept.noun)[query.rows, None]
    is_place = is_area(landmark.concept, query.context)
    for word in _qualifiers(landmark.concept) if is_place else ():
        # Master Bedroom Light is not in "bedroom four".
        named = named & (query.context.words.attribute(word)[query.rows, None] == 1)
    placed, everyone = query.context.layout.placed, np.ones(len(named), dtype=bool)
    is_seen = placed[query.rows].all() and (placed[landmark.rows] & (landmark.fit() > 0.5)).any()
    if is_seen or not named.any():
        return verdict
    if is_place and (verdict.fit == 1).any():
        # The area settles it, though of those in it a singular prefers one that is named for it.
        fit = np.where(named & (verdict.fit == UNKNOWN), 1.0, verdict.fit)
        is_preferred = named | (query.concept.quantity != "one")
        return Verdict(np.where(is_preferred, fit, np.minimum(fit, ABSENT)), fit, (), everyone)
    fit = np.where(named, 1.0, np.minimum(verdict.fit.max(axis=1, keepdims=True), ABSENT))
    return Verdict(fit, fit, (), everyone)


def _wording(constraint: Constraint) -> str:
    """The words that a name would use for a quality or a place."""
    if constraint.matcher == "nth":
        return str(constraint.ordinal)
    if constraint.matcher == "colour":
        return " ".join(constraint.words)
    if constraint.matcher in constraint.words:
        return constraint.matcher
    return constraint.words[-1] if constraint.words else ""
