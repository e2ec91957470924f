"""Finds the things that answer a question about the scene."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from whichone.dialogue.answers import answer
from whichone.dialogue.filling import Attempt
from whichone.dialogue.results import Result, declined
from whichone.dialogue.state import State
from whichone.dialogue.steps import relation_of
from whichone.dialogue.tasks import Job, Task
from whichone.ground.detections import FAINT
from whichone.ground.framing import framed
from whichone.ground.grounder import Grounder
from whichone.ground.matchers import EQUAL, TRUE, UNKNOWN
from whichone.meaning.concepts import Concept, Constraint, Viewpoint
from whichone.meaning.requests import StepReading
from whichone.refer.describer import Describer

ABOUT_ONE = ("contents", "whether")  # these may need a question of their own first


class _Truth(NamedTuple):
    true: tuple[str, ...]
    unknown: tuple[str, ...] = ()


class Queries:
    """For one turn, which began in the state `before`."""

    def __init__(self, describer: Describer, before: State) -> None:
        self._describer, self._context, self._before = describer, describer.context, before

    def about_any(self, asked: StepReading, attempt: Attempt) -> Result:
        """A question about whichever things fit. `attempt` took its theme for one thing."""
        kind, belief = asked.action, attempt.outcome and attempt.outcome.belief
        said = asked.roles["theme"][0].utterance if "theme" in asked.roles else None
        if kind == "ask" or not (said and said.graph.targets):
            return declined("unanswerable", "question", self._before)._replace(attempts=[attempt])
        concept = belief.concept if belief and belief.node else said.graph.targets[0]
        if (part := said.graph.targets[0]).reference == "same" and part.constraints:
            concept = self._among_the_last(part)
        is_pronoun = concept.reference == "same"
        if attempt.slot.ids and (is_pronoun or kind not in ("count", "exists")):
            return self._answer(kind, concept, _Truth(attempt.slot.ids), [attempt])
        if is_pronoun:
            return declined("nothing_described", "question", self._before)
        return self._answer(kind, concept, self._truth(concept, said.viewpoint), [attempt])

    def _among_the_last(self, part: Concept) -> Concept:
        """For "how many of them are red"."""
        noun, ids = self._before.noun, self._before.acted
        return part.replace(noun=noun, among=ids, reference="") if ids else part

    def with_claim(self, job: Job, asked: StepReading) -> Job:
        """Its claim is tested of every thing, as it is not yet known which is meant."""
        said = asked.roles["claim"][0].utterance if "claim" in asked.roles else None
        if not said or said.unread or len(said.graph.targets) != 1:
            return job
        every = tuple(self._context.rows)
        found = self._truth(said.graph.targets[0].replace(among=every), said.viewpoint)
        possible = {*found.true, *found.unknown}
        return replace(job, holds=found.true, fails=tuple(i for i in every if i not in possible))

    def about_one(self, task: Task[State], attempts: Sequence[Attempt]) -> Result:
        job, context = task.jobs[0], self._context
        slot = task.filler(0, "goal" if job.action == "contents" else "theme")
        if slot is None or not (slot.ids or slot.area):
            return declined("unanswerable", "question", self._before)
        if job.action == "whether":
            is_true = set(slot.ids) <= set(job.holds)
            is_false = not set(slot.ids).isdisjoint(job.fails)
            holds = is_true if is_true or is_false else None
            return self._answer(job.action, Concept(""), _Truth(slot.ids), attempts, holds)
        noun = (
            context.vocabulary.wordings[context.rows[slot.ids[0]]].label if slot.ids else slot.area
        )
        place = Concept(noun.lower(), among=slot.ids or None)
        relation = relation_of(replace(job, action="put"), slot, context)
        concept = Concept("", (Constraint(relation, (), (place,)),), "all")
        return self._answer(job.action, concept, self._truth(concept, Viewpoint()), attempts)

    def _truth(self, concept: Concept, viewpoint: Viewpoint) -> _Truth:
        """The things that go by its noun, and of which the rest is true, or may be."""
        context = self._context
        if not (context.viewer and context.viewer.area):  # then all of the scene is "in here"
            kept = (each for each in concept.constraints if each.matcher != "here")
            concept = concept.replace(constraints=tuple(kept))
        node = Grounder(context).node(framed(concept, context), viewpoint)
        by_noun, score = node.noun_fit, node.noun_score
        is_kind = (by_noun > EQUAL) & (score >= EQUAL * score.max(initial=0)) & node.found
        fit = node.said_fit()
        is_unknown = np.isclose(fit, UNKNOWN) | ((fit > EQUAL) & (fit < TRUE))
        is_true = (fit >= TRUE) & (node.chance() >= FAINT)
        is_unknown |= (fit >= TRUE) & ~is_true  # a faint detection may be there
        found = (node.rows[is_kind & each] for each in (is_true, is_unknown))
        return _Truth(*(tuple(context.ids[row] for row in rows) for rows in found))

    def _answer(
        self,
        kind: str,
        concept: Concept,
        found: _Truth,
        attempts: Sequence[Attempt],
        holds: bool | None = None,
    ) -> Result:
        state = State(noun=concept.noun, acted=found.true, there=self._before.there)
        acts = partial(answer, kind, concept, *found, self._describer, holds=holds)
        return Result("answered", "question", state, acts, attempts, found.true)
