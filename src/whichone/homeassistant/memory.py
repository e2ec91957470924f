"""What one conversation remembers between turns."""

from typing import NamedTuple

from whichone.homeassistant.act.deeds import Deed
from whichone.homeassistant.find.narrowing import Choice
from whichone.homeassistant.home import Entity
from whichone.homeassistant.read.orders import Change, Order, Query


class Step(NamedTuple):
    """An order, and as much as is known of the entities that it is for."""

    order: Order
    choice: Choice
    is_agreed: bool = False
    is_taking_back: bool = False  # it undoes something that is being corrected

    @property
    def change(self) -> Change:
        return self.order.change or Change()


class Memory(NamedTuple):
    waiting: tuple[Step, ...] = ()  # nothing of these is done until every one is clear
    question: str = ""  # about the first of them that is not
    asked: int = 0
    last: Step | None = None  # what was last done
    deeds: tuple[Deed, ...] = ()  # all that the last order did, for "undo that"
    query: Query | None = None  # what was last asked instead
    topic: tuple[Entity, ...] = ()  # what "it" and "them" mean
    is_topic_doubtful: bool = False  # something else has been operated, or spoken of, since
    is_delayed: bool = False  # the last order waits on a timer

    @property
    def is_guessing(self) -> bool:
        """Whether a step that waits rests on a guess at the words."""
        return any(step.choice.findings.is_guess for step in self.waiting)

    @property
    def entities(self) -> list[Entity]:
        steps = filter(None, (*self.waiting, self.last))
        chosen = [e for step in steps for e in (*step.choice.entities, *step.choice.rivals)]
        return [*chosen, *self.topic]
