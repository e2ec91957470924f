"""Stage 4: every concept of a graph against the scene's things."""

from itertools import groupby

import numpy as np

from whichone.arrays import Floats, mask_of
from whichone.ground import PRIORS, WORDS
from whichone.ground.context import Context
from whichone.ground.matchers import ABSENT, EQUAL, MISMATCH, TRUE, TUNED
from whichone.ground.matchers.captions import with_clauses
from whichone.ground.matchers.picture_places import PICTURE_TESTS
from whichone.ground.matchers.query import Query, Verdict
from whichone.ground.matchers.rivals import rivalry
from whichone.ground.matchers.table import MATCHERS, Phase
from whichone.ground.matchers.worded import is_area, with_stated_words, without_landmark
from whichone.ground.matchers.words import Candidates
from whichone.ground.nodes import DETECTION, LEXICAL, LOCATION, Match, Node, View
from whichone.meaning.concepts import PEOPLE, UNSAID, Concept, Constraint, Viewpoint
from whichone.tuning import floored

_MOST_VIEWED = 128
_CROWD, _PROMISING = 200, 0.05  # among more candidates than this, those under this share go
_WRONG_KIND = 0.002  # the word fit of a thing that is only ranked because nothing else is there
_MOST_OF_WRONG_KIND = 1000  # those nearest the viewer


class Grounder:
    """Scores concepts in one context. Readings of one description share most of their work."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._nodes: dict[tuple[Concept, Viewpoint, bool], Node] = {}
        self._bare: dict[tuple[str, Candidates], tuple[tuple[Match, ...], Floats]] = {}
        self._views: dict[Viewpoint, View] = {}
        self._matches: dict[tuple[object, ...], tuple[Match, Floats]] = {}

    def view(self, viewpoint: Viewpoint) -> View:
        if viewpoint not in self._views:
            self._views[viewpoint] = View(*map(self._viewed, viewpoint))
        return self._views[viewpoint]

    def _viewed(self, concept: Concept | None) -> Node | None:
        if concept is None:
            return None
        node = self.node(concept, Viewpoint(), True)
        placed = np.flatnonzero(self._context.layout.placed[node.rows])
        # To face one of hundreds of windows says nothing of a direction.
        if not 0 < len(placed) <= _MOST_VIEWED:
            return None
        return node if len(placed) == len(node.rows) else node.only(placed)

    def node(self, concept: Concept, viewpoint: Viewpoint, is_landmark: bool = False) -> Node:
        key = (concept, viewpoint, is_landmark)
        if (node := self._nodes.get(key)) is None:
            node = self._nodes[key] = self._build(concept, viewpoint, is_landmark)
        return node

    def _build(self, concept: Concept, viewpoint: Viewpoint, is_landmark: bool) -> Node:
        candidates = self._candidates(concept, is_landmark)
        found = len(candidates.rows) > 0
        if not found and not is_landmark:
            anything = self._context.words.candidates("")
            anything = anything.only(self._context.precedence[anything.rows] < _MOST_OF_WRONG_KIND)
            candidates = Candidates(
                anything.rows, anything.fit * _WRONG_KIND, chance=anything.chance
            )
        rows, ((noun, *seen), belief) = candidates.rows, self._by_noun(concept.noun, candidates)
        matches = [noun]
        if not len(rows) or not concept.constraints:
            return Node(concept, rows, (*matches, *seen), belief, found)
        kin, view = candidates.kin, self.view(viewpoint)
        is_involved = self._context.layout.small[rows].any() and _is_involved(concept)
        presence = self._in_view(candidates) if self._context.is_shared_view else 1
        kin = rivalry(belief * presence) if self._context.is_shared_view else kin
        bare = concept.replace(constraints=(), span=UNSAID)
        history: tuple[object, ...] = (bare, viewpoint, rows.tobytes(), is_involved)
        for _, group in groupby(sorted(concept.constraints, key=_phase), _phase):
            batch, rivals = tuple(group), rivalry(belief * presence) if len(matches) > 1 else kin
            for constraint in batch:
                known = self._matches.get((history, constraint))
                if known is None:
                    query = Query(self._context, concept, constraint, rows, rivals, kin, (), view)
                    match = self._match(query, viewpoint)
                    if is_involved and match.is_by_hand and match.attribute == LOCATION:
                        match = match.replace(score=match.score**TUNED.tabletop.doubt)
                    known = self._matches[history, constraint] = match, match.message()
                matches.append(known[0])
                belief = belief * known[1]
            history += batch
        return Node(concept, rows, (*matches, *seen), belief, found)

    def _by_noun(self, noun: str, found: Candidates) -> tuple[tuple[Match, ...], Floats]:
        """The noun's match and any detector's, with their product."""
        if (noun, found) not in self._bare:
            word, named = Constraint("word", (noun,)), self._context.words.named[found.rows]
            own = Match(word, LEXICAL, found.belief[:, None], found.fit[:, None], stated=named)
            seen = () if found.chance is None else (_detected(found.chance),)
            self._bare[noun, found] = (own, *seen), found.weight
        return self._bare[noun, found]

    def _in_view(self, candidates: Candidates) -> Floats:
        """From the listener's place, "the left one" is of those at hand, or else of those ahead."""
        presence = self._context.presence[candidates.rows]
        at_hand = (presence > PRIORS.reach.at_hand) & (
            candidates.belief >= EQUAL * candidates.belief.max()
        )
        return presence if at_hand.sum() > 1 else self._context.ahead[candidates.rows]

    def _candidates(self, concept: Concept, is_landmark: bool) -> Candidates:
        words = self._context.words
        found = (words.landmarks if is_landmark else words.candidates)(concept.noun)
        if concept.among is not None:
            among = self._context.rows_of(concept.among)
            found = found.only(mask_of(among, len(self._context.ids))[found.rows])
            if not concept.noun:
                found = Candidates(found.rows, np.ones(len(found.rows)), chance=found.chance)
        if not concept.noun and _is_arranged(concept):  # the table is not one of the things on it
            found = found.only(~np.isin(found.rows, self._context.supports))
        if len(found.rows) <= _CROWD:
            return found
        # Only those that their nouns and colours leave in the running.
        promise = found.belief
        for constraint in concept.constraints:
            if constraint.matcher == "colour" and not constraint.negated:
                promise = promise * self._context.palette.fit(constraint.words)[found.rows]
        return found.only(promise >= _PROMISING * promise.max(initial=0))

    def _match(self, query: Query, viewpoint: Viewpoint) -> Match:
        constraint, landmarks = query.constraint, query.landmarks
        if constraint.landmarks:
            constraint = self._in_this_scene(constraint, viewpoint)
            landmarks = self._landmarks(query.concept, constraint, viewpoint)
            query = query.replace(constraint=constraint, landmarks=landmarks)
        matcher, rivals = MATCHERS[constraint.matcher], query.rivals
        verdict = without_landmark(query) or _where_placed(query)
        if verdict.slots and not verdict.fit.any():  # the landmark could only be the thing itself
            fit = np.full((len(query.rows), 1), ABSENT)
            verdict = Verdict(fit, fit)
        seen = with_stated_words(query, verdict)
        verdict = with_clauses(query, seen)
        is_captioned = verdict is not seen  # the network learned from plain labels
        if constraint.negated:
            verdict = _negated(query, verdict)
        score, fit, slots, stated = verdict.score, verdict.fit, verdict.slots, verdict.stated
        match = Match(constraint, matcher.attribute, score, fit, landmarks, slots, rivals, stated)
        is_by_hand = is_captioned or _is_unlearned(query, fit)
        return match.replace(is_by_hand=True) if is_by_hand else match

    def _in_this_scene(self, constraint: Constraint, viewpoint: Viewpoint) -> Constraint:
        """What a relation comes to, given what its landmark turns out to be."""
        if len(constraint.landmarks) != 1:
            return constraint
        matcher, (landmark,) = constraint.matcher, constraint.landmarks
        if matcher == "is" and is_area(landmark, self._context):
            matcher = "in"  # "all the lights but the kitchen"
        if matcher in ("on", "in", "at") and landmark.noun in PEOPLE.values():
            matcher = "near"  # "on your side"
        if matcher == "in" and landmark.noun in self._context.nouns.rooms:
            matcher = "near"
        if matcher == "at" and WORDS["sites"].get(landmark.noun, landmark.noun) == "floor":
            matcher = "on"  # "the floor lamp"
        if matcher == "across" and "far" in constraint.marks and self._context.layout.is_viewed:
            matcher = "edge_of"  # "on the far side of the table"
        if matcher == "between" and len(self.node(landmark, viewpoint, True).rows) == 1:
            matcher = "middle_of"  # "between the curtains", which the scene lists as one thing
        return constraint if matcher == constraint.matcher else constraint.replace(matcher=matcher)

    def _landmarks(
        self, concept: Concept, constraint: Constraint, viewpoint: Viewpoint
    ) -> tuple[Node, ...]:
        landmarks = constraint.landmarks
        if constraint.matcher in ("is", "either"):
            landmarks = tuple([c.replace(noun=c.noun or concept.noun) for c in landmarks])
        elif constraint.matcher == "between" and len(landmarks) == 1:
            landmarks *= 2
        return tuple([self.node(landmark, viewpoint, True) for landmark in landmarks])


def _where_placed(query: Query) -> Verdict:
    """Each thing is tested in the room or in the picture, and against the others that are there."""
    name, picture = query.constraint.matcher, query.context.picture
    in_room, is_pictured = MATCHERS[name].test, query.context.layout.pictured[query.rows]
    if picture is None or not is_pictured.any():
        return in_room(query)
    seen = PICTURE_TESTS.get(name, in_room)(query.replace(context=picture, view=View()))
    return seen if is_pictured.all() else in_room(query).unless(is_pictured, seen)


def _detected(chance: Floats) -> Match:
    """How sure the detector is weighs a thing, but says nothing of whether the words fit it."""
    ones = np.ones((len(chance), 1))
    return Match(DETECTION, LEXICAL, chance[:, None], ones, rivals=rivalry(chance))


def _phase(constraint: Constraint) -> Phase:
    phase = MATCHERS[constraint.matcher].phase
    return min(phase, Phase.GROUP) if constraint.group or "line" in constraint.marks else phase


def _is_unlearned(query: Query, fit: Floats) -> bool:
    """The network learned from scans, which have no people, few small things and no tidy grids."""
    layout, said = query.context.layout, query.constraint
    if len(layout.people) > 1 and any(each.noun in PEOPLE.values() for each in said.landmarks):
        return True
    ranks = [each for landmark in said.landmarks for each in landmark.constraints]
    if layout.is_viewed and any(each.ordinal for each in ranks):
        return True
    if query.concept.noun:
        return query.has_small_rivals
    true_of = query.rows[fit.max(axis=1) >= TRUE]  # with no noun, even the table is a rival
    return bool(len(true_of) and layout.small[true_of].all())


def _is_involved(concept: Concept) -> bool:
    """Whether it has a landmark and another place, so that it is unsure which is said of what."""
    said = concept.all_constraints()
    places = [each for each in said if MATCHERS[each.matcher].attribute == LOCATION]
    nouns = {landmark.noun for each in places for landmark in each.landmarks}
    return len(places) > 1 and not nouns.issubset(PEOPLE.values())


def _is_arranged(concept: Concept) -> bool:
    return any(_phase(each) is Phase.GROUP for each in concept.all_constraints())


def _negated(query: Query, verdict: Verdict) -> Verdict:
    """Not true with any choice of landmarks."""
    holds = verdict.fit
    if verdict.slots:
        for landmark, slot in zip(query.landmarks, verdict.slots, strict=True):
            holds = np.minimum(holds, landmark.fit()[slot])
    holds = holds.max(axis=1, keepdims=True)
    # Where something holds of one rival only weakly, it is still the one that is being ruled out.
    strongest = max(float((holds[:, 0] * query.rivals).max()), TUNED.negated.least_held)
    fit = floored((1 - holds) ** 2, MISMATCH)
    score = floored((1 - np.minimum(holds / strongest, 1)) ** 2, TUNED.negated.least)
    return Verdict(score, fit, (), verdict.stated)
