"""A whole request in the course of being settled. It is part of a conversation's state."""

from typing import Generic, Literal, TypeVar

import msgspec

from whichone.meaning.requests import StepReading

_State = TypeVar("_State")
# A doubtful task is to be confirmed once its roles are settled.
Stage = Literal["settling", "doubtful", "confirming", "done"]


class Slot(msgspec.Struct, Generic[_State], frozen=True, omit_defaults=True):
    """One role of one step. It is settled once it has ids, an area or a person."""

    step: int
    role: Literal["theme", "goal", "source", "tool"]
    state: _State | None = None  # of the talk about it alone; None until something is said of it
    ids: tuple[str, ...] = ()
    area: str = ""
    person: str = ""
    link: int | None = None  # the earlier slot that it stands for, as "it" does

    @property
    def is_settled(self) -> bool:
        return bool(self.ids or self.area or self.person or self.link is not None)


class Job(msgspec.Struct, frozen=True, omit_defaults=True):
    """One step, apart from its roles."""

    action: str
    verb: str = ""
    relation: str = ""  # between its theme and its goal
    value: str = ""
    wishes: tuple[tuple[str, str], ...] = ()  # further relations and ids, for a place in the goal
    side: str = ""  # the half of its goal, such as "left_of"; a corner is in two
    distance: str = ""  # from its goal or, if it has wishes, from the first of those; as said
    view: str = ""  # whose left its goal goes by, if said: "speaker", "listener" or "other"
    takes_all: bool = False  # its theme is whatever the words fit, as "everything" is
    holds: tuple[str, ...] = ()  # the ids of which a question's claim is true...
    fails: tuple[str, ...] = ()  # ...and false

    def placed_as(self, reading: StepReading) -> "Job":
        """With what the reading says of where, about its goal, the theme is to go."""
        return msgspec.structs.replace(
            self, relation=reading.relation, wishes=(), side=reading.side, distance=reading.distance
        )

    @property
    def has_direction(self) -> bool:
        """Whether its value may say where to, as "to the left" does and "gently" does not."""
        return not all(word.endswith("ly") or word == "and" for word in self.value.lower().split())


class Task(msgspec.Struct, Generic[_State], frozen=True, omit_defaults=True):
    force: Literal["request", "description", "question"]
    jobs: tuple[Job, ...]
    slots: tuple[Slot[_State], ...]
    focus: int = 0  # the slot that was last spoken of
    stage: Stage = "settling"

    def __post_init__(self) -> None:
        has_steps = all(0 <= slot.step < len(self.jobs) for slot in self.slots)
        looks_back = all(0 <= (s.link or 0) < max(at, 1) for at, s in enumerate(self.slots))
        if not (has_steps and looks_back and 0 <= self.focus < max(1, len(self.slots))):
            raise ValueError("a task refers to a step or a slot that it does not have")

    @property
    def role(self) -> str:
        """The one that was last spoken of."""
        return self.slots[self.focus].role if self.slots else ""

    def filler(self, step: int, role: str) -> Slot[_State] | None:
        """The slot that holds a role's things."""
        slot = next((each for each in self.slots if (each.step, each.role) == (step, role)), None)
        for _ in self.slots:
            slot = self.slots[slot.link] if slot and slot.link is not None else slot
        return slot

    def with_slot(self, at: int, slot: Slot[_State]) -> "Task[_State]":
        return msgspec.structs.replace(self, slots=(*self.slots[:at], slot, *self.slots[at + 1 :]))

    def with_job(self, at: int, job: Job) -> "Task[_State]":
        return msgspec.structs.replace(self, jobs=(*self.jobs[:at], job, *self.jobs[at + 1 :]))
