"""The steps of a settled task, as a machine is given them."""

from typing import Any

import msgspec
import numpy as np

from whichone.dialogue.state import State
from whichone.dialogue.tasks import Job, Slot, Task
from whichone.formats.turns import Point
from whichone.ground import MOVING, WORDS
from whichone.ground.bearing import may_come_from
from whichone.ground.context import Context
from whichone.ground.placement import free_point
from whichone.refer.deeds import Deed
from whichone.scene.pairs import Pairs
from whichone.words.codes import metres_in


class Role(msgspec.Struct, frozen=True, omit_defaults=True):
    """It has `ids`, or an `area`, or a `person`. The other fields are only for a goal."""

    relation: str = ""
    ids: tuple[str, ...] = ()
    area: str = ""
    person: str = ""
    distance: str = ""  # as said, in "10 cm behind the cup"
    point: Point | None = None  # where the first theme's centre, or the machine, would be
    points: tuple[Point, ...] = ()  # one for each theme, if there are several


class Step(msgspec.Struct, frozen=True, omit_defaults=True):
    action: str
    verb: str = ""
    theme: Role | None = None
    goal: Role | None = None
    source: Role | None = None
    tool: Role | None = None
    value: str = ""  # a setting, amount or direction, as said

    def to_dict(self) -> dict[str, Any]:
        return {"action": self.action, "verb": self.verb} | msgspec.json.decode(
            msgspec.json.encode(self)
        )

    def as_deed(self) -> Deed:
        theme, goal, tool = (each or Role() for each in (self.theme, self.goal, self.tool))
        value = f"the {theme.area} {self.value}".strip() if theme.area else self.value
        place = goal.area or goal.person
        deed = Deed(
            self.verb, self.action, theme.ids, goal.relation, goal.ids, place, tool.ids, value
        )
        return deed._replace(distance=goal.distance)


def steps_of(task: Task[State], context: Context, has_points: bool = True) -> tuple[Step, ...]:
    steps, taken, moved = [], list[tuple[int, Point]](), set[str]()
    for at, job in enumerate(task.jobs):
        theme, goal, source, tool = (
            _role(task.filler(at, role)) for role in ("theme", "goal", "source", "tool")
        )
        action = job.action
        if goal and action in MOVING:
            action = "bring" if action != "put" or goal.person else "put"
        elif action == "bring":
            goal = Role(person="speaker")
        if goal:
            relation = relation_of(job, goal, context)
            distance = job.distance * (job.distance not in job.value)
            goal = msgspec.structs.replace(goal, relation=relation, distance=distance)
        if goal and has_points and action in ("go", *WORDS["carrying"]):
            goal = _with_points(goal, theme, job, taken, context)
        if source and theme and source.ids[1:]:
            source = Role(ids=_nearest(source.ids, theme.ids, context))
        if source and theme and source.ids and theme.ids and moved.isdisjoint(theme.ids):
            source = source if may_come_from(context, theme.ids, source.ids) else None
        moved.update(theme.ids if theme and goal else ())
        steps.append(Step(action, job.verb, theme, goal, source, tool, job.value))
    return tuple(steps)


def relation_of(job: Job, goal: Role | Slot[State], context: Context) -> str:
    """A bare "there", or "to", means what suits the thing."""
    if goal.area:
        return "on" if goal.area == "floor" else "in"
    if job.relation not in ("", "at") or job.action != "put" or goal.person:
        return job.relation or "at"
    rows, layout = context.rows_of(goal.ids), context.layout
    if (layout.enclosing | layout.of_kind(*WORDS["vessels"]))[rows].all():
        return "in"
    return "on" if layout.of_kind(*WORDS["surfaces"])[rows].all() else "at"


def _role(slot: Slot[State] | None) -> Role | None:
    return Role(ids=slot.ids, area=slot.area, person=slot.person) if slot else None


def _with_points(
    goal: Role, theme: Role | None, job: Job, taken: list[tuple[int, Point]], context: Context
) -> Role:
    layout, marks = context.layout, context.rows_of(goal.ids).tolist()
    if goal.person and not theme:
        marks.append(layout.speaker)
    if goal.area == "floor":
        marks.append(int(layout.sites["floor"][0]))
    gap = metres_in(job.distance) if job.distance else None
    if not marks or (job.distance and gap is None):
        return goal
    way = "near" if goal.relation == "at" or (gap and goal.relation == "from") else goal.relation
    wishes = [(relation, context.rows[id_]) for relation, id_ in job.wishes if id_ in context.rows]
    wishes += [(side, marks[0]) for side in job.side.split()]
    points: list[Point] = []
    for row in context.rows_of(theme.ids).tolist() if theme else [None]:
        point = free_point(context, way, marks, row, taken, wishes, job.view, gap)
        if point is None:
            return goal
        points.append(context.frame.own_point(point))
        taken += [] if row is None else [(row, point)]
    several = tuple(points) * (len(points) > 1)
    return msgspec.structs.replace(goal, point=next(iter(points), None), points=several)


def _nearest(ids: tuple[str, ...], themes: tuple[str, ...], context: Context) -> tuple[str, ...]:
    rows, things = context.rows_of(ids), context.rows_of(themes)
    layout = context.placing(np.append(rows, things)).layout
    if not (len(things) and layout.placed[np.append(rows, things)].all()):
        return ids
    gaps = Pairs(layout, things[:, None], rows).reach
    return tuple(dict.fromkeys(context.ids[row] for row in rows[gaps.argmin(axis=1)]))
