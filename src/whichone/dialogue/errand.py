"""One turn of a conversation about whole requests."""

from collections.abc import Sequence

from msgspec.structs import replace

from whichone.dialogue.amending import amended
from whichone.dialogue.filling import Filler
from whichone.dialogue.queries import ABOUT_ONE
from whichone.dialogue.results import Result, declined
from whichone.dialogue.settling import Settler
from whichone.dialogue.state import State
from whichone.dialogue.tasks import Slot, Stage, Task
from whichone.dialogue.turn_kinds import Hearing, Turn, agreed, is_answer, slot_meant
from whichone.ground.readings import Heard
from whichone.meaning.requests import Amendment, Request
from whichone.meaning.utterances import CORRECTING
from whichone.pipeline import Pipeline
from whichone.policy.readiness import obstacle
from whichone.scene import Scene

_REOPENED: dict[Stage, Stage] = {"done": "settling", "confirming": "doubtful"}


class Errand:
    def __init__(self, pipeline: Pipeline, scene: Scene, state: State) -> None:
        self._pipeline, self._state, self._context = pipeline, state, pipeline.context(scene)
        # What the first theme of a new request may lean on.
        task, self._leaning = state.task, replace(state, task=None)
        if task and (task.stage == "confirming" or (state.question and task.role != "theme")):
            theme = task.filler(task.slots[task.focus].step, "theme") if task.slots else None
            self._leaning = State(acted=theme.ids if theme else state.acted, there=state.there)
        self._filler = Filler(pipeline, scene, self._leaning)
        self._settler = Settler(pipeline, scene, state)

    def hear(self, heard: Sequence[Hearing]) -> Result:
        turn, state = agreed(heard), self._state
        request, task = turn.request, state.task
        if task and request.amendment and (result := self._amended(task, turn, request.amendment)):
            return result
        if request.steps and request.force != "description" and not is_answer(request, state):
            return self._begin(turn)
        if task and task.stage == "confirming" and not request.steps:
            return self._confirmed(task, turn)
        if task and (at := slot_meant(task, request, state, self._context)) is not None:
            return self._continue(task, at, turn)
        if request.steps and (reason := obstacle(request, request.sureness, None)):
            return declined(reason, request.force, state)
        return self.identify(turn.about_things())._replace(force=request.force)

    def identify(self, heard: Sequence[Heard]) -> Result:
        """For a bare description, or a turn that asks for nothing."""
        result = self._settler.identified(
            self._filler.ground(Slot(0, "theme"), heard, self._leaning)
        )
        if result.reason in ("nothing_described", "acknowledged") and not self._state.question:
            result = result._replace(state=self._state)
        return result._replace(force=heard[0].parses[0].utterance.force if heard else "remark")

    def _begin(self, turn: Turn) -> Result:
        request, filler, queries = turn.request, self._filler, self._settler.queries
        if reason := obstacle(request, turn.sureness, self._pipeline.can):
            return declined(reason, request.force, self._state)
        first, is_question = request.steps[0][0], request.force == "question"
        if is_question and first.action not in ABOUT_ONE:
            known = State(acted=self._state.acted)
            return queries.about_any(
                first, filler.ground(Slot(0, "theme"), turn.about_things(), known)
            )
        for at in range(1 if is_question else len(request.steps)):
            filler.add(turn.readings(at))
        task = Task("request", tuple(filler.jobs), tuple(each.slot for each in filler.attempts))
        if is_question:
            task = replace(task, force="question", jobs=(queries.with_claim(task.jobs[0], first),))
        elif turn.sureness * filler.sureness < self._pipeline.confidence:
            task = replace(task, stage="doubtful")
        return self._settler.proceed(task, dict(enumerate(filler.attempts)))

    def _amended(self, task: Task[State], turn: Turn, said: Amendment) -> Result | None:
        request = turn.request
        if task.stage not in _REOPENED or request.condition:
            return None
        if said.kind == "likewise":
            themes = [at for at, s in enumerate(task.slots) if s.role == "theme" and s.link is None]
            is_plain = request.steps and request.force == "description" and task.stage == "done"
            return self._continue(task, themes[0], turn) if is_plain and len(themes) == 1 else None
        if request.response not in CORRECTING or not (changed := amended(task, said)):
            return None
        # The recogniser has to be sure of a number that it is to act on.
        is_sure = turn.share(lambda own: own.amendment == said) >= self._pipeline.confidence
        return self._settler.proceed(changed if is_sure else replace(changed, stage="doubtful"), {})

    def _continue(self, task: Task[State], at: int, turn: Turn) -> Result:
        """An answer, or a correction, about one role."""
        slot, request = task.slots[at], turn.request
        job, reading = task.jobs[slot.step], request.steps[0][0] if request.steps else None
        is_correction = request.response in CORRECTING
        if request.condition:
            return declined("not_now", request.force, self._state)
        if slot.role == "goal" and not (slot.state or slot.is_settled) and _is_direction(request):
            return self._settler.proceed(task, {})
        if (
            slot.role == "goal"
            and reading
            and (not slot.state or (is_correction and reading.relation))
        ):
            theme = task.filler(slot.step, "theme")
            place = [Heard(turn.agreeing[0][0], reading.roles.get("goal") or request.parses)]
            if not slot.state and job.has_direction:  # the place is given in its stead
                job = replace(job, value="")
            job, attempt = self._filler.goal(
                Slot(slot.step, "goal"), place, job.placed_as(reading), theme.ids if theme else ()
            )
        elif slot.state or reading:
            attempt = self._filler.ground(slot, turn.about_things(slot.role), slot.state or State())
        elif request.force == "refusal" or is_correction:
            return declined("withdrawn", request.force, self._state)
        else:
            return self._settler.proceed(task, {})
        task = task.with_slot(at, attempt.slot).with_job(slot.step, job)
        stage = _REOPENED.get(task.stage, task.stage)
        if task.stage == "done" and _may_be_of_place(request, task, slot):
            stage = "doubtful"
        return self._settler.proceed(replace(task, focus=at, stage=stage), {at: attempt})

    def _confirmed(self, task: Task[State], turn: Turn) -> Result:
        """Only a plain "yes" will do, and the recogniser has to be sure of it."""
        agreeing = turn.share(_is_yes)
        if agreeing >= self._pipeline.confidence > 0:
            return self._settler.proceed(replace(task, stage="settling"), {})
        if agreeing or turn.request.response in ("repeat", "unsure"):
            return self._settler.proceed(replace(task, stage="doubtful"), {})
        return declined("withdrawn", turn.request.force, self._state)


def _may_be_of_place(request: Request, task: Task[State], corrected: Slot[State]) -> bool:
    """After "put it in the bowl", "no, the other side" need not mean another thing."""
    is_bare = request.amendment and request.amendment.kind != "likewise"
    goal = task.filler(corrected.step, "goal")
    return bool(is_bare and corrected.role == "theme" and goal and not goal.person)


def _is_direction(request: Request) -> bool:
    """True of "to the left", which names no thing, and false of "the left one"."""
    if not request.steps:
        return False
    themes = request.parses[0].utterance.graph.targets
    is_bare = not any(each.noun or each.reference for theme in themes for each in theme.walk())
    return is_bare and not request.steps[0][0].roles.get("goal")


def _is_yes(request: Request) -> bool:
    is_plain = request.force == "remark" and not request.parses[0].utterance.unread
    return is_plain and request.response == "yes"
