"""Grounds each role of a request on its own, and lets the scene settle where a theme ends."""

from collections.abc import Sequence
from itertools import compress
from math import prod
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from whichone.dialogue import edits
from whichone.dialogue.hearer import Hearer
from whichone.dialogue.state import State
from whichone.dialogue.tasks import Job, Slot
from whichone.ground import MOVING, WORDS
from whichone.ground.framing import is_picture
from whichone.ground.matchers import FLOOR, TRUE, UNKNOWN
from whichone.ground.matchers.worded import is_area
from whichone.ground.readings import Heard, edited, is_pointed
from whichone.meaning.concepts import PEOPLE, SPEAKER, Concept, Constraint, Span
from whichone.meaning.requests import Role, StepReading
from whichone.pipeline import Pipeline
from whichone.policy.decide import Outcome
from whichone.scene import Scene
from whichone.speech.transcript import Transcript
from whichone.words.senses import BROADER

Ids = tuple[str, ...]
Ways = Sequence[tuple[Transcript, StepReading]]  # one reading of a step, in each transcript

_UNSETTLED = 0.5  # the weight of a reading with a role that needs a question
_ROLES: tuple[Role, ...] = ("theme", "goal", "tool")


class Attempt(NamedTuple):
    """A slot, and how its grounding went. One with no outcome needed none, or had no words."""

    slot: Slot[State]
    outcome: Outcome | None = None

    @property
    def evidence(self) -> float:
        """How true the words are of what they come to."""
        if self.outcome is None or self.outcome.belief is None:
            return 1.0 if self.slot.is_settled else UNKNOWN
        fit = float(self.outcome.belief.fit[self.outcome.order[:1]].max(initial=0))
        return max(min(1, fit / TRUE), FLOOR) * (1 if self.slot.ids else _UNSETTLED)


class Filler:
    """For one turn. `attempts` grows by the slots of each step that is added."""

    def __init__(self, pipeline: Pipeline, scene: Scene, state: State) -> None:
        self._pipeline, self._scene, self._context = pipeline, scene, pipeline.context(scene)
        self._state, self._held = state, scene.listener.holding if scene.listener else ()
        self.jobs: list[Job] = []
        self.attempts: list[Attempt] = []
        self.sureness = 1.0  # that each theme ends where it is taken to
        self._said: dict[tuple[Concept, ...], int] = {}

    def add(self, readings: Sequence[Ways]) -> None:
        """The one reading of a step that the scene bears out best."""
        tried = [(ways[0][1], *self._step(ways)) for ways in readings]
        weights = [
            reading.prior * prod(map(self._evidence, attempts)) for reading, _, attempts in tried
        ]
        reading, job, attempts = tried[int(np.argmax(weights))]
        # It does no harm to cut "the pizza with the knife" with that knife.
        ids = [[a.slot.ids for a in own if a.slot.role != "tool"] for *_, own in tried]
        chosen = ids[int(np.argmax(weights))]
        rival = max(
            (w for w, own in zip(weights, ids, strict=True) if all(own) and own != chosen),
            default=0,
        )
        self.sureness *= max(weights) / (max(weights) + rival)
        for attempt in attempts:
            if attempt.slot.role != "source" and (parses := reading.roles.get(attempt.slot.role)):
                self._said.setdefault(parses[0].utterance.graph.targets, len(self.attempts))
            self.attempts.append(attempt)
        self.jobs.append(job)
        if job.action == "put" and _is_each(reading) and attempts[-1].slot.ids[1:]:
            self.sureness *= _UNSETTLED  # a step cannot say which thing goes to which place
        if job.action in MOVING and attempts:  # "get the door" is an idiom
            is_fixed = self._context.layout.of_kind(*WORDS["fixed"])
            if is_fixed[self._context.rows_of(attempts[0].slot.ids)].any():
                self.sureness *= _UNSETTLED

    def _evidence(self, attempt: Attempt) -> float:
        """Nobody says where a thing is that the listener holds."""
        belief = attempt.outcome and attempt.outcome.belief
        is_held = attempt.slot.ids and set(attempt.slot.ids) <= set(self._held)
        is_placed = belief and any(each.landmarks for each in belief.concept.constraints)
        return attempt.evidence * (FLOOR if is_held and is_placed else 1)

    def _step(self, ways: Ways) -> tuple[Job, list[Attempt]]:
        reading, step = ways[0][1], len(self.jobs)
        job = Job(reading.action, reading.verb, value=reading.value).placed_as(reading)
        heard = {
            role: [Heard(each, own.roles[role]) for each, own in ways]
            for role in _ROLES
            if role in reading.roles
        }
        found = []
        if "theme" in heard or job.action not in WORDS["without_theme"]:
            found.append(self._theme(Slot(step, "theme"), heard.get("theme", ()), job))
        themes = found[0].slot.ids if found else ()
        job = replace(job, takes_all=_takes_all(_concepts(heard.get("theme", ()))))
        if reading.source and found and (source := self._source(found[0], reading.source)):
            found.append(Attempt(source))
        if "goal" in heard:
            job, goal = self.goal(Slot(step, "goal"), heard["goal"], job, themes)
            found.append(goal)
        elif _lacks_goal(job):
            found.append(Attempt(Slot(step, "goal")))
        if "tool" in heard:
            tool, at_hand = Slot[State](step, "tool"), State(acted=self._held or self._state.acted)
            found.append(
                self._linked(tool, heard["tool"]) or self.ground(tool, heard["tool"], at_hand)
            )
        return job, found

    def ground(self, slot: Slot[State], heard: Sequence[Heard], state: State) -> Attempt:
        hearer = Hearer(self._pipeline, self._scene, state)
        outcome = hearer.hear(heard)
        ids = tuple(self._context.ids[row] for row in outcome.chosen)
        return Attempt(Slot(slot.step, slot.role, hearer.state, ids), outcome)

    def _linked(self, slot: Slot[State], heard: Sequence[Heard]) -> Attempt | None:
        link = self._said.get(_concepts(heard)) if heard else None
        return None if link is None else Attempt(replace(slot, link=link))

    def _theme(self, slot: Slot[State], heard: Sequence[Heard], job: Job) -> Attempt:
        if linked := self._linked(slot, heard):
            return linked
        concepts, state = _concepts(heard), self._state
        is_pronoun = all(c.reference == "same" and not c.constraints for c in concepts)
        if is_pronoun and concepts and self._is_pointed(concepts[0], heard):
            return self._pointed(slot, heard)
        if is_pronoun and self._held and (job.action in WORDS["carrying"] or not state.acted):
            state = State(acted=self._held)
            if not concepts and len(state.acted) == 1 and job.action == "put":
                return Attempt(replace(slot, state=state, ids=state.acted))
        if not concepts:
            return Attempt(slot)
        if job.action in WORDS["of_areas"] and (area := self._whole_area(heard)):
            return Attempt(replace(slot, area=area))
        heard = self._suited(heard, job.action)
        # An open question is about this theme only if the words can be an answer to it.
        attempt = self.ground(slot, heard, state if not self.attempts else State(acted=state.acted))
        is_unrelated = attempt.outcome and attempt.outcome.reason in ("unanswered", "lost")
        attempt = self.ground(slot, heard, State(acted=state.acted)) if is_unrelated else attempt
        if is_pronoun and attempt.outcome and attempt.outcome.reason == "nothing_described":
            return Attempt(slot)  # so it asks what "it" is
        if job.action not in WORDS["opening"]:
            return attempt
        # In "put it in the fridge and close the door", there may be no other door.
        goals = [
            at for at, each in enumerate(self.attempts) if each.slot.role in ("goal", "source")
        ]
        is_absent = attempt.outcome and attempt.outcome.reason == "absent"
        if (
            is_absent
            and goals
            and concepts[0].noun in WORDS["closures"]
            and not concepts[0].constraints
        ):
            return Attempt(replace(slot, link=goals[-1]))
        return self._or_whole(attempt, heard)

    def _suited(self, heard: Sequence[Heard], action: str) -> Sequence[Heard]:
        """ "Turn off everything" leaves out the sofa."""
        context, concepts = self._context, _concepts(heard)
        kinds = context.nouns.suited.get(action)
        if not (kinds and _takes_all(concepts)) or concepts[0].noun or concepts[0].reference:
            return heard
        ids = tuple(compress(context.rows, context.layout.of_kind(*kinds)))
        return edited(heard, lambda concept: concept.replace(among=ids)) if ids else heard

    def _whole_area(self, heard: Sequence[Heard]) -> str:
        """That of "tidy the kitchen". A scene that has a vacuum takes the verb to be about that."""
        (step, *_), concepts = heard[0].parses[0].utterance.steps, _concepts(heard)
        return "" if step.device or concepts[1:] else self._area(concepts[0])

    def _or_whole(self, attempt: Attempt, heard: Sequence[Heard]) -> Attempt:
        """ "The fridge door" and "the top shelf of the fridge" may be all one with the fridge."""
        if attempt.slot.ids or _whole(_concepts(heard)[0]) is _concepts(heard)[0]:
            return attempt
        whole = self.ground(attempt.slot, edited(heard, _whole), State())
        return whole if whole.evidence > attempt.evidence else attempt

    def goal(
        self, slot: Slot[State], heard: Sequence[Heard], job: Job, themes: Ids
    ) -> tuple[Job, Attempt]:
        if not (concepts := _concepts(heard)):
            return job, Attempt(slot)
        (first, *others), job = concepts, replace(job, view=_view(heard))
        if linked := self._linked(slot, heard):
            earlier = self.attempts[linked.slot.link or 0].slot
            relation = self.jobs[earlier.step].relation * (earlier.role == "goal")
            return replace(job, relation=job.relation or relation), linked
        if first == SPEAKER:
            return job, Attempt(replace(slot, person="speaker"))
        if first.reference in ("there", "same") and not (first.noun or first.constraints):
            return self._there(slot, heard, job, themes)
        is_asked = job.action == "contents" and self._context.picture
        if is_asked and is_picture(first, Constraint(job.relation), self._context):
            return job, Attempt(replace(slot, area=first.noun))
        if not others and (area := self._area(first)):
            return job, Attempt(replace(slot, area=area))
        return self._thing_as_goal(slot, heard, job, themes)

    def _thing_as_goal(
        self, slot: Slot[State], heard: Sequence[Heard], job: Job, themes: Ids
    ) -> tuple[Job, Attempt]:
        first = _concepts(heard)[0]
        state = State(acted=themes) if first.reference == "other" else State()
        if (
            first.reference == "kind"
            and not first.noun
            and (alike := self._alike(slot, heard, themes))
        ):
            return job, alike
        whole = heard
        if not (state.acted or job.takes_all):
            heard = self._other_than(themes, heard)
        attempt = self._or_whole(self.ground(slot, heard, state), heard)
        is_missing = heard is not whole and attempt.outcome and attempt.outcome.decision == "none"
        if is_missing and (itself := self.ground(slot, whole, state)).slot.ids:
            return job, itself
        if job.relation not in ("on", "in") or not any(map(_is_finer_place, first.constraints)):
            return job, attempt
        job = replace(job, wishes=self._wishes(attempt))
        if attempt.evidence < TRUE:
            attempt = max(
                attempt, self.ground(slot, edited(heard, _holding), state), key=lambda a: a.evidence
            )
        return job, attempt

    def _alike(self, slot: Slot[State], heard: Sequence[Heard], themes: Ids) -> Attempt | None:
        """In "put the red block behind the green one", that is a block too, if one fits."""
        nouns = {self._context.layout.labels[row] for row in self._context.rows_of(themes)}
        if len(nouns) != 1:
            return None
        rest = tuple(id_ for id_ in self._context.rows if id_ not in themes)
        of_kind = edited(heard, lambda concept: edits.of_kind(concept, min(nouns), rest))
        attempt = self.ground(slot, of_kind, State())
        return attempt if attempt.evidence == 1 else None

    def _other_than(self, themes: Ids, heard: Sequence[Heard]) -> Sequence[Heard]:
        """In "put the red block on the block", the goal is another block, if there is one."""
        is_kind = self._context.fit_to(_concepts(heard)[0].noun) >= BROADER
        if not 0 < is_kind[self._context.rows_of(themes)].sum() < is_kind.sum():
            return heard
        rest = tuple(id_ for id_ in self._context.rows if id_ not in themes)
        return edited(heard, lambda concept: concept.replace(among=rest))

    def _there(
        self, slot: Slot[State], heard: Sequence[Heard], job: Job, themes: Ids
    ) -> tuple[Job, Attempt]:
        """Where the speaker points, or else the last place or thing that was spoken of."""
        (concept, *_), state = _concepts(heard), self._state
        if self._is_pointed(concept, heard):
            return job, self._pointed(slot, heard, themes)
        if concept.reference == "there" and state.there:
            relation, *ids = state.there
            job = replace(job, relation=job.relation or relation)
        else:
            ids = [id_ for id_ in state.acted if id_ not in themes] or [*state.there[1:]]
        if len(ids) == 1 and ids[0] not in self._scene and (area := self._area(Concept(ids[0]))):
            return job, Attempt(replace(slot, area=area))
        is_there = all(id_ in self._scene and id_ not in themes for id_ in ids)
        return job, Attempt(replace(slot, ids=tuple(ids) * is_there))

    def _is_pointed(self, concept: Concept, heard: Sequence[Heard]) -> bool:
        return is_pointed(concept, heard[0].transcript.text, self._context)

    def _pointed(self, slot: Slot[State], heard: Sequence[Heard], other_than: Ids = ()) -> Attempt:
        among = tuple(id_ for id_ in self._context.rows if id_ not in other_than)
        return self.ground(slot, edited(heard, lambda _: Concept("", among=among)), State())

    def _area(self, concept: Concept) -> str:
        """The area or the part of the room that a bare noun names, unless a thing goes by it."""
        context, words = self._context, self._context.words
        if not concept.noun or words.candidates(concept.noun).best >= BROADER:
            return ""
        if is_area(concept, context) and (fit := words.area(concept.noun)) is not None:
            areas = {
                context.things[row].area for row in np.flatnonzero(fit[: len(context.things)] == 1)
            }
            return areas.pop() or "" if len(areas) == 1 else ""
        return "floor" if WORDS["sites"].get(concept.noun, concept.noun) == "floor" else ""

    def _source(self, theme: Attempt, span: Span) -> Slot[State] | None:
        """With every thing that its words fit. The theme, once settled, picks among them."""
        node = theme.outcome and theme.outcome.belief and theme.outcome.belief.node
        said = node.said if node else ()
        marks = (mark for match in said for mark in match.landmarks)
        mark = next((m for m in marks if span[0] <= m.concept.span[0] < span[1]), None)
        if mark is None:
            return None
        fits = mark.fit() >= max(UNKNOWN, mark.fit().max(initial=0) * TRUE)
        rows = mark.rows[fits & (mark.rows < len(self._scene))]
        ids, area = tuple(self._context.ids[row] for row in rows), self._area(mark.concept)
        slot = Slot[State](theme.slot.step, "source", None, ids * (not area), area)
        return slot if slot.is_settled else None

    def _wishes(self, goal: Attempt) -> tuple[tuple[str, str], ...]:
        node = goal.outcome and goal.outcome.belief and goal.outcome.belief.node
        said = (m for m in (node.said if node else ()) if _is_finer_place(m.constraint))
        marks = [(match.constraint.matcher, mark) for match in said for mark in match.landmarks[:1]]
        return tuple(
            (matcher, self._context.ids[mark.rows[mark.belief.argmax()]])
            for matcher, mark in marks
            if mark.found and mark.rows[mark.belief.argmax()] < len(self._scene)
        )


def _concepts(heard: Sequence[Heard]) -> tuple[Concept, ...]:
    return heard[0].parses[0].utterance.graph.targets if heard else ()


def _view(goal: Sequence[Heard]) -> str:
    graph = goal[0].parses[0].utterance.graph
    sides = (each for each in graph.targets[0].constraints if each.matcher in WORDS["viewed"])
    marks = {mark for each in sides for mark in each.marks}
    standing = graph.viewpoint.standing
    for mark, noun in PEOPLE.items():
        if standing.noun == noun if standing else mark in marks:
            return mark
    return "other" * any(graph.viewpoint)


def _whole(part: Concept) -> Concept:
    """The thing that it is a part of; or else itself."""
    kind, _, head = part.noun.rpartition(" ")
    if head not in WORDS["holding_parts"] and part.noun not in WORDS["holding_parts"]:
        return part
    part = part.replace(quantity="one") if part.quantity == "several" else part
    for said in part.constraints:
        if said.matcher in ("of", "in") and not (said.negated or said.inverse):
            return said.landmarks[0]
        if said.matcher == "attribute" and not kind:
            rest = tuple(each for each in part.constraints if each is not said)
            return part.replace(noun=" ".join(said.words), constraints=rest)
    return part.replace(noun=kind) if kind and head in WORDS["holding_parts"] else part


def _lacks_goal(job: Job) -> bool:
    """False of "put it down" and "turn left". A direction is no place to put a thing."""
    if job.action in WORDS["carrying"] and job.has_direction:
        return True
    if job.action == "put":
        return set(job.verb.split()).isdisjoint(WORDS["letting_go"])
    return job.action == "go" and not job.value


def _is_each(reading: StepReading) -> bool:
    goals = (
        goal for each in reading.roles.get("goal", ())[:1] for goal in each.utterance.graph.targets
    )
    return reading.relation in ("on", "in") and any(goal.quantity == "all" for goal in goals)


def _takes_all(themes: Sequence[Concept]) -> bool:
    return len(themes) == 1 and themes[0].quantity in ("all", "several") and not themes[0].number


def _is_finer_place(said: Constraint) -> bool:
    """As in "on the table, left of the laptop", which may be where the theme is to go."""
    return said.matcher in WORDS["finer_places"] and not (said.negated or said.inverse)


def _holding(goal: Concept) -> Concept:
    """Makes that table the one that the laptop is at."""
    kept = [each for each in goal.constraints if not _is_finer_place(each)]
    marks = (m for each in goal.constraints if _is_finer_place(each) for m in each.landmarks)
    return goal.replace(
        constraints=(*kept, *[Constraint("at", (), (m,), span=m.span) for m in marks])
    )
