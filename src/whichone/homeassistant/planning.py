"""Takes a turn's steps to deeds, or to the first question that stands in their way."""

from collections.abc import Sequence
from itertools import starmap

from whichone.homeassistant.act.deeds import Deed, deed_of
from whichone.homeassistant.act.replies import Reply, refusal
from whichone.homeassistant.act.wording import MOST_NAMED, Namer, say
from whichone.homeassistant.find.choice import Chooser
from whichone.homeassistant.find.narrowing import Choice
from whichone.homeassistant.home import DEVICES, holds
from whichone.homeassistant.memory import Memory, Step
from whichone.homeassistant.read.orders import Change, Order
from whichone.homeassistant.selecting import implies_kind, steps_of
from whichone.policy.devices import reason_for
from whichone.refer.phrases import joined

Turn = tuple[Reply, Memory]
_MOST_QUESTIONS, _MOST_OPTIONS = 3, 3
_WORTH_SAYING = ("unavailable", "range")  # even of one thing in a set


class Planning:
    """For one turn."""

    def __init__(self, chooser: Chooser, namer: Namer, memory: Memory) -> None:
        self.chooser, self.namer, self.memory = chooser, namer, memory
        self._states = chooser.states

    def begin(self, orders: Sequence[Order]) -> Turn:
        return self.proceed(steps_of(orders, self.chooser, self.memory))

    def proceed(self, steps: Sequence[Step]) -> Turn:
        """Asks the first question, or does all that can be done and says what cannot."""
        memory = self.memory
        planned = [(step, self._deeds(step)) for step in steps]
        if question := next(filter(None, starmap(self._question, planned)), ""):
            if memory.asked >= _MOST_QUESTIONS:
                return refusal("lost"), Memory()
            waiting = memory._replace(
                waiting=tuple(steps), question=question, asked=memory.asked + 1
            )
            fits = self.chooser.directory.fits
            is_guess = any(s.order.mention.words and not fits(s.order.mention.words) for s in steps)
            return Reply("question", question, is_guess=is_guess and not memory.asked), waiting
        deeds = [*{(d.entity, d.words): d for _, own in planned for d in own}.values()]
        missing = [self._missing(step.order) for step in steps if not step.choice.entities]
        closing = " ".join(dict.fromkeys(each.closing for each in missing))
        if not deeds:
            return missing[0]._replace(closing=closing), Memory()
        meant = [pair for pair in planned if not pair[0].is_taking_back] or planned
        done = tuple(deed for _, own in meant for deed in own)
        topic = tuple(dict.fromkeys(deed.entity for deed in done))
        if not any(deed.commands for deed in deeds):
            return Reply("refusal", closing, deeds, (), self.namer), Memory(topic=topic)
        reply = Reply("done", closing or self._left_on(steps[-1]), deeds, (), self.namer)
        return reply, Memory(last=meant[-1][0], deeds=done, topic=topic)

    def _deeds(self, step: Step) -> list[Deed]:
        change, entities = step.change, step.choice.entities
        lit = [each for each in entities if holds("on", each, self._states(each.id))]
        if step.choice.is_set and change.action == "toggle" and lit:
            entities = tuple(lit)  # as a wall switch would
        if step.choice.is_set and change.way:
            entities = tuple(lit) or entities  # a lamp that is off is not dimmed
        deeds = [deed_of(change, each, self._states(each.id)) for each in entities]
        if step.choice.is_set and any(deed.commands for deed in deeds):
            return [deed for deed in deeds if deed.commands or deed.obstacle in _WORTH_SAYING]
        return deeds

    def is_clear(self, step: Step) -> bool:
        return self._reason(step, self._deeds(step)) == "clear"

    def _reason(self, step: Step, planned: list[Deed]) -> str:
        """The policy's: "clear", or why it has to ask."""
        if step.is_agreed or not step.choice.entities:
            return "clear"
        found, deeds = step.choice.findings, [deed for deed in planned if deed.commands]
        if not (deeds or found.is_guess or found.has_rivals):
            return "clear"  # all that it can do is to say why not
        is_other_verb = step.change.action == "toggle" or any(
            deed.entity.domain == "lock" and step.change.action == "open" for deed in deeds
        )
        found = found._replace(
            is_guess=found.is_guess or step.order.is_doubtful or any(d.is_doubtful for d in deeds),
            is_elsewhere=found.is_elsewhere or self._is_far_step(step),
            is_vital=any(deed.entity.is_vital for deed in deeds),
            is_way_in=any(deed.is_way_in for deed in deeds),
            is_exact=found.is_exact and step.order.is_imperative and not is_other_verb,
        )
        return reason_for(found)

    def _is_far_step(self, step: Step) -> bool:
        """Whether "turn the thermostat down" would move one of several, in another room."""
        change, choice, here = step.change, step.choice, self.chooser.here
        if not (here and change.way) or change.size or change.number:
            return False
        is_far = all(each.domain == "climate" and each.area != here for each in choice.entities)
        return is_far and len(choice.rivals) > 1 and len(step.order.mention.words) == 1

    def _question(self, step: Step, deeds: list[Deed]) -> str:
        if (reason := self._reason(step, deeds)) == "clear":
            return ""
        if reason == "unsure" and step.choice.entities[1:]:  # "both lamps" may find only one
            return self._which(step.choice)
        is_far = len(deeds) == 1 and deeds[0].entity.area != self.chooser.here
        return say("confirm", "deeds", self.namer.deeds(deeds, with_area=is_far))

    def _which(self, choice: Choice) -> str:
        areas = [area for area in dict.fromkeys(each.area for each in choice.entities) if area]
        names = [self.namer.name(each) for each in choice.entities]
        if len(areas) > 1 and (choice.is_set or len(names) > _MOST_OPTIONS):
            places = [f"in {self.namer.place(area)}" for area in areas]
            return (
                say("request", "area")
                if areas[_MOST_OPTIONS:]
                else say("request", "choice", *places)
            )
        if len(names) <= _MOST_OPTIONS:
            return say("request", "choice", *names)
        return (
            say("request", "thing")
            if names[MOST_NAMED:]
            else say("request", "among", joined("or", names))
        )

    def _missing(self, order: Order) -> Reply:
        mention = order.mention
        if order.spared:
            return refusal("no_exception")
        if not mention.words and not (mention.is_sweep or implies_kind(order.change or Change())):
            return Reply("refusal", say("inform", "unclear"))
        if not self.chooser.directory.things_in(mention.words):
            return refusal("no_target")
        fits = self.chooser.fitting(mention, lambda _: True)
        if unable := [fit.entity for fit in fits if fit.is_whole or fit.kind]:
            return refusal("unable", f"do that with {self.namer.names(unable)}")
        return refusal("missing", f"the {mention.phrase}", kind="not_found")

    def _left_on(self, step: Step) -> str:
        """Names what "turn everything off" has left on in a room, to be asked for by name."""
        areas = {entity.area for entity in step.choice.entities}
        if not (step.order.mention.is_sweep and step.change.action == "off") or len(areas) > 1:
            return ""
        rest = [
            each
            for each in self.chooser.home.entities.values()
            if each.area in areas and each.domain in DEVICES["named_after_sweep"]
            if each not in step.choice.entities and holds("on", each, self._states(each.id))
        ]
        return say("inform", "left_on", self.namer.names(rest)) if rest else ""
