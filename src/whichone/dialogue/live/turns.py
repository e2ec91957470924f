"""A turn while some thing that was spoken of is out of sight, or may have been mixed up."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from whichone.dialogue.filling import Attempt
from whichone.dialogue.live.mentions import mentioned, renamed
from whichone.dialogue.live.tracks import PATIENCE, Track, Trust, is_detected
from whichone.dialogue.responder import CLOSINGS
from whichone.dialogue.results import Result
from whichone.dialogue.settling import Settler
from whichone.dialogue.state import State
from whichone.dialogue.tasks import Slot, Task
from whichone.errors import InputError
from whichone.generate.acts import Act
from whichone.ground import MOVING
from whichone.ground.beliefs import Understanding
from whichone.ground.matchers import EQUAL
from whichone.pipeline import Pipeline
from whichone.policy.decide import without_target
from whichone.refer.names import label_of
from whichone.scene import Scene
from whichone.scene.things import in_frame

Hear = Callable[[Scene, State], Result]
_MOST_IMAGINED = 16


class Taken(NamedTuple):
    result: Result
    scene: Scene  # the one that it was judged in, which may have things that are out of sight
    tracks: tuple[Track, ...]


class LiveTurn:
    def __init__(
        self, pipeline: Pipeline, scene: Scene, state: State, tracks: Sequence[Track]
    ) -> None:
        self._pipeline, self._scene, self._state, self._tracks = pipeline, scene, state, tracks
        spoken_of = set(mentioned(state))
        self._missed = {t.thing.id: t for t in tracks if t.missed and t.thing.id in spoken_of}
        self._doubts = {
            track.thing.id: rivals
            for track in tracks
            if (rivals := tuple(id_ for id_ in track.mixed_with if id_ in scene))
        }
        self._mixed = {track.thing.id for track in tracks if track.mixed_with}

    def take(self, hear: Hear) -> Taken:
        result, scene = self._with_missed(hear)
        state, tracks = self._state, self._tracks
        is_gone = result.reason == "gone"
        if is_gone and (names := self._stand_ins()):
            state, tracks = renamed(state, names), [t for t in tracks if t.thing.id not in names]
            other = hear(self._scene, state)
            if other.task and self._doubted(other):
                result, scene, is_gone = other, self._scene, False
        if is_gone:  # nothing is forgotten, since the thing may come back
            told = (replace(t, is_let_go=bool(t.missed)) for t in self._tracks)
            act, _ = CLOSINGS["gone"]
            return Taken(Result("gone", result.force, self._state, lambda: [act]), scene, (*told,))
        doubted = self._doubted(result)
        if not doubted:
            return Taken(*self._cleared(result, scene, self._tracks, self._described(result)))
        result = self._asked_again(result, doubted, scene, state)
        return Taken(*self._cleared(result, scene, tracks, self._described(result)))

    def _with_missed(self, hear: Hear) -> tuple[Result, Scene]:
        """The speaker may still see what the camera has missed, so the words are tried on both."""
        imagined, state = self._imagined(), self._state
        if imagined is self._scene:
            return self._noting_there(hear(imagined, state)), imagined
        result = hear(imagined, state)
        if result.task:
            wished = (id_ for job in result.task.jobs for _, id_ in job.wishes)
            meant = (id_ for slot in result.task.slots for id_ in slot.ids)
            is_seen = all(id_ in self._scene for id_ in (*meant, *wished))
            return (result, imagined) if is_seen else (result._replace(reason="gone"), self._scene)
        if result.state.question and result.reason != "gone":
            least = EQUAL * max(result.state.belief.values(), default=0)
            likely = [id_ for id_, chance in result.state.belief.items() if chance >= least]
            unseen = [id_ for id_ in likely if id_ not in self._scene and id_ in imagined]
            if not unseen:
                return result, imagined
            if len(unseen) == len(likely):
                return result._replace(reason="gone"), self._scene
            is_pair = len(likely) == 2 and not state.question
            if is_pair and set(likely) & set(self._missed[unseen[0]].stand_ins):
                return hear(self._scene, state), self._scene  # "the knife" is the one in sight
            label = self._label(unseen[0], imagined)
            return _opening_with(Act("inform", "one_unseen", (label,)), result), imagined
        seen = hear(self._scene, state)
        is_about_missed = not self._missed.keys().isdisjoint(result.answer)
        if seen.task or (is_about_missed and seen.reason != "answered"):
            return seen._replace(reason="gone"), self._scene
        return seen, self._scene

    def _noting_there(self, result: Result) -> Result:
        """It asks for a place when "there" has gone, and should say why."""
        is_lost = not self._missed.keys().isdisjoint(self._state.there[1:])
        has_said_there = any(
            slot.role == "goal" and not (slot.is_settled or slot.state)
            for slot, _ in result.attempts
        )
        if not (is_lost and has_said_there and result.reason == "incomplete"):
            return result
        return _opening_with(Act("inform", "place_gone"), result)

    def _imagined(self) -> Scene:
        """The frame, with the things that it has missed where they are expected to be."""
        scene, carried = self._scene, set(_carried(self._state.task))
        expected = [
            track.thing
            for id_, track in self._missed.items()
            if self._state.question
            or (track.missed <= PATIENCE and _may_flicker(track))
            or not (track.missed > PATIENCE or track.is_let_go or id_ in carried)
        ]
        for thing in expected[:_MOST_IMAGINED]:
            with suppress(InputError):  # the camera may have left its place behind
                scene = scene.with_thing(in_frame(thing, scene.frame))
        return scene

    def _stand_ins(self) -> dict[str, str]:
        """For each thing that is missed, one in sight that may be it, and is then in doubt."""
        names = {}
        for id_, track in self._missed.items():
            if ids := [i for i in (*track.stand_ins, *track.mixed_with) if i in self._scene]:
                names[id_] = ids[0]
                self._doubts[ids[0]] = (*self._doubts.get(ids[0], ()), *ids[1:])
                self._mixed.add(ids[0])
        return names

    def _doubted(self, result: Result) -> dict[int, tuple[str, ...]]:
        """The slots that are about to be acted on by a memory in doubt, and what each may be."""
        if not (result.task and self._mixed):
            return {}
        fresh = {(each.slot.step, each.slot.role): each for each in result.attempts}
        doubted = {}
        for at, slot in enumerate(result.task.slots):
            attempt = fresh.get((slot.step, slot.role), Attempt(slot))
            recalled = [id_ for id_ in _recalled(attempt) if id_ in self._mixed]
            if recalled and slot.role != "source":
                rivals = (other for id_ in slot.ids for other in self._doubts.get(id_, ()))
                doubted[at] = tuple(dict.fromkeys((*slot.ids, *rivals)))
                weighed = attempt.slot.state.belief.keys() if attempt.slot.state else ()
                if _is_answer(attempt) and doubted[at][1:] and set(doubted[at]) <= set(weighed):
                    del doubted[at]  # the answer has just told it from those very things
        return doubted

    def _asked_again(
        self, result: Result, doubted: dict[int, tuple[str, ...]], scene: Scene, before: State
    ) -> Result:
        task, context, fresh = result.task, self._pipeline.context(scene), {}
        assert task
        task = replace(task, stage="settling")
        outcome = without_target("lost_track", Understanding([], None, []), context)
        for at, ids in doubted.items():
            slot = task.slots[at]
            sure = tuple(id_ for id_ in slot.ids if id_ not in self._mixed and slot.ids[1:])
            ids = tuple(id_ for id_ in ids if id_ not in sure) or ids
            state = State(
                noun=context.vocabulary.wordings[context.rows[ids[0]]].label,
                number=count if (count := len(slot.ids) - len(sure)) > 1 else 0,
                belief=dict.fromkeys(ids, 1 / len(ids)),
                fitting=ids,
                settled=sure,
            )
            if count > 1 and len(ids) == count:  # they were only mixed up with each other
                continue
            fresh[at] = Attempt(Slot(slot.step, slot.role, state), outcome)
            task = task.with_slot(at, fresh[at].slot)
        if not fresh:
            return result
        asked = Settler(self._pipeline, scene, before).proceed(task, fresh)
        return _opening_with(Act("inform", "lost_track"), asked._replace(force=result.force))

    def _described(self, result: Result) -> set[str]:
        """The ids that this turn has found by their looks or places, or is asking about."""
        found: set[str] = set()
        for attempt in result.attempts:
            slot, outcome = attempt
            is_asked = outcome and outcome.reason == "lost_track"
            if slot.state and outcome and (is_asked or _is_fresh(attempt)):
                found.update(slot.ids or slot.state.belief)
        task = result.state.task
        heard = {(each.slot.step, each.slot.role) for each in result.attempts if each.outcome}
        earlier = (s for s in (task.slots if task else ()) if (s.step, s.role) not in heard)
        return found.difference(id_ for slot in earlier for id_ in slot.ids)

    def _cleared(
        self, result: Result, scene: Scene, tracks: Sequence[Track], ids: Collection[str]
    ) -> tuple[Result, Scene, tuple[Track, ...]]:
        """What has been picked out afresh is in doubt no more, but an older "there" still is."""
        there = result.state.there
        is_kept = there == self._state.there and not (result.task and _has_goal(result.task))
        if is_kept and any(id_ in ids and id_ in self._mixed for id_ in there[1:]):
            result = result._replace(state=replace(result.state, there=()))
        cleared = (replace(t, mixed_with=()) if t.thing.id in ids else t for t in tracks)
        return result, scene, tuple(cleared)

    def _label(self, id_: str, scene: Scene) -> str:
        context = self._pipeline.context(scene)
        return label_of(context, context.rows[id_])


def _may_flicker(track: Track) -> bool:
    return is_detected(track.thing) or track.trust < Trust.COUNT


def _carried(task: Task[State] | None) -> Iterator[str]:
    """Things that were to be moved, and so may well have left the scene."""
    for slot in task.slots if task and task.stage == "done" else ():
        if task and slot.role == "theme" and task.jobs[slot.step].action in MOVING:
            yield from slot.ids


def _has_goal(task: Task[State]) -> bool:
    return any(slot.role == "goal" and not slot.person for slot in task.slots)


def _is_answer(attempt: Attempt) -> bool:
    return bool(attempt.outcome and attempt.outcome.belief and attempt.outcome.belief.is_answer)


def _is_fresh(attempt: Attempt) -> bool:
    belief = attempt.outcome and attempt.outcome.belief
    return bool(belief and belief.node)


def _recalled(attempt: Attempt) -> Iterator[str]:
    """The remembered ids that it rests on: its own, or that of the "it" in "next to it"."""
    outcome = attempt.outcome
    if not _is_fresh(attempt) or _is_answer(attempt):
        yield from attempt.slot.ids
    elif attempt.slot.state and outcome and outcome.earlier:
        yield from attempt.slot.ids[: len(outcome.earlier)]
    for _, case in outcome.rulings if outcome else ():
        for concept in case.concept.walk():
            is_relative = concept.reference in ("same", "other")
            yield from (concept.among or ()) if is_relative else ()


def _opening_with(act: Act, result: Result) -> Result:
    return result._replace(acts=lambda: [act, *result.acts()])
