"""Takes a task on: asks about the first role that is in doubt, or else sets it off."""

from collections.abc import Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from whichone.dialogue.answers import confirmation
from whichone.dialogue.filling import Attempt
from whichone.dialogue.queries import Queries
from whichone.dialogue.responder import Responder
from whichone.dialogue.results import Acts, Result, declined
from whichone.dialogue.state import Question, State
from whichone.dialogue.steps import relation_of, steps_of
from whichone.dialogue.tasks import Job, Task
from whichone.generate.acts import Act
from whichone.ground import MOVING
from whichone.ground.bearing import with_bearers
from whichone.pipeline import Pipeline
from whichone.policy.findings import unchecked
from whichone.refer.deeds import Deed, deeds_phrase
from whichone.refer.describer import Describer
from whichone.scene import Scene


class Settler:
    """For one turn, which began in the state `before`."""

    def __init__(self, pipeline: Pipeline, scene: Scene, before: State) -> None:
        self._pipeline, self._scene, self._before = pipeline, scene, before
        self._describer, self._context = Describer(pipeline, scene), pipeline.context(scene)
        self.queries = Queries(self._describer, before)

    def proceed(self, task: Task[State], fresh: Mapping[int, Attempt]) -> Result:
        """`fresh` are this turn's attempts, by slot. One that is declined is spoken of first."""
        attempts, replies = dict(fresh), dict[int, Acts]()
        is_alone = sum(slot.state is not None for slot in task.slots) == 1
        for at, (slot, outcome) in fresh.items():
            if outcome and slot.state:
                barred = partial(self._barred, task, slot.step) if slot.role == "theme" else None
                own = Responder(self._pipeline, self._scene, slot.state, outcome, is_alone, barred)
                ids = tuple(self._context.ids[row] for row in own.outcome.chosen)
                task = task.with_slot(at, replace(slot, state=own.state, ids=ids))
                attempts[at], replies[at] = Attempt(task.slots[at], own.outcome), own.acts
        unsettled = [at for at, slot in enumerate(task.slots) if not slot.is_settled]
        if not unsettled:
            return self._finished(task, [*attempts.values()])
        outcomes = {at: each.outcome for at, each in attempts.items() if each.outcome}
        at = min(unsettled, key=lambda at: at not in outcomes or outcomes[at].decision != "none")
        if at not in replies and not (task.slots[at].state or State()).question:
            # Nothing came of its words in an earlier turn, so it is as if they were never said.
            task = task.with_slot(at, replace(task.slots[at], state=None))
        state = task.slots[at].state or State(question=_for_missing(task, at))
        standing = "unsure" if task.slots[at].state else "incomplete"
        reason = outcomes[at].reason if at in outcomes else standing
        is_kept = state.question and task.force != "description"
        state = replace(state, task=replace(task, focus=at) if is_kept else None)
        acts = replies.get(at, lambda: [*state.question.acts] if state.question else [])
        in_order = [attempts[each] for each in sorted(attempts, key=at.__ne__)]
        return Result(reason, task.force, replace(state, there=self._before.there), acts, in_order)

    def identified(self, attempt: Attempt) -> Result:
        """For a bare description."""
        return self.proceed(Task("description", (Job("identify"),), (attempt.slot,)), {0: attempt})

    def _barred(self, task: Task[State], step: int, ids: Sequence[str]) -> set[str]:
        """What cannot be a step's theme: its source, its goal, and any `ids` that bear the goal."""
        source = task.filler(step, "source")
        origin = source.ids if source and len(source.ids) == 1 else ()
        return {*origin, *self._under_goal(task, step, ids)}

    def _under_goal(self, task: Task[State], step: int, ids: Sequence[str]) -> set[str]:
        goal = task.filler(step, "goal")
        if not goal or task.jobs[step].action not in MOVING:
            return set()
        # After an earlier step, the scene no longer shows what is on what.
        return with_bearers(self._context, goal.ids, () if self._has_moved(task, step) else ids)

    def _has_moved(self, task: Task[State], step: int) -> bool:
        goal, earlier = task.filler(step, "goal"), (task.filler(at, "theme") for at in range(step))
        return any(goal and each and set(each.ids) & set(goal.ids) for each in earlier)

    def _without_goals(self, task: Task[State]) -> Task[State] | None:
        """ "Everything" leaves out where it is to go. None if a thing is to be put on itself."""
        for step, job in enumerate(task.jobs):
            theme = task.filler(step, "theme")
            barred = self._under_goal(task, step, theme.ids) if theme else set()
            if not theme or barred.isdisjoint(theme.ids):
                continue
            rest = tuple(id_ for id_ in theme.ids if id_ not in barred)
            if not (rest and job.takes_all):
                return None
            task = task.with_slot(task.slots.index(theme), replace(theme, ids=rest))
        return task

    def _finished(self, task: Task[State], attempts: list[Attempt]) -> Result:
        if not all(id_ in self._scene for slot in task.slots for id_ in slot.ids):
            return declined("gone", task.force, self._before)
        if task.force == "question":
            return self.queries.about_one(task, attempts)
        if (possible := self._without_goals(task)) is None:
            return declined("circular", task.force, self._before)
        task = possible
        if task.stage == "doubtful":
            act = Act("confirm", "deeds", (deeds_phrase(self._deeds(task), self._describer),))
            question = Question("confirm", str(act), acts=(act,))
            task = replace(task, stage="confirming")
            state = replace(self._before, question=question, task=task)
            return Result("unsure_request", task.force, state, lambda: [act], attempts)

        def acts() -> list[Act]:
            said = confirmation(self._deeds(task), self._describer)
            for case in (case for _, own in attempts if own for _, case in own.rulings):
                if doubts := unchecked(case.belief, case.wanted):
                    words = self._describer.unchecked(doubts, case.concept.noun)
                    said.append(Act("inform", "unchecked", (words,)))
            return said

        return Result("clear", task.force, self._after(task), acts, attempts, task=task)

    def _deeds(self, task: Task[State]) -> list[Deed]:
        steps = steps_of(task, self._context, has_points=False)
        pairs = zip(steps, task.jobs, strict=True)
        return [step.as_deed()._replace(view=job.view) for step, job in pairs]

    def _after(self, task: Task[State]) -> State:
        """ "It" is the last theme, and "there" the last goal."""
        state, there = State(acted=self._before.acted), self._before.there
        for at, job in enumerate(task.jobs):
            if theme := task.filler(at, "theme"):
                state = replace(theme.state or State(), acted=theme.ids)
            if (goal := task.filler(at, "goal")) and not goal.person:
                relation = relation_of(job, goal, self._context) * (job.action != "go")
                there = (relation, *(goal.ids or (goal.area.lower(),)))
                state = replace(state, acted=state.acted or goal.ids)
        is_kept = task.slots and task.force == "request"
        return replace(state, there=there, task=replace(task, stage="done") if is_kept else None)


def _for_missing(task: Task[State], at: int) -> Question:
    slot = task.slots[at]
    job = task.jobs[slot.step]
    lacking = "holder" if slot.role == "goal" and job.has_direction else slot.role
    act = Act("request", "route" if job.action == "go" else lacking)
    return Question("open", str(act), acts=(act,))
