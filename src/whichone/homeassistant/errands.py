"""Turns that may hold any words: lists, timers, delayed commands, searches and the like."""

import re
from collections.abc import Callable, Sequence

from whichone.homeassistant.act.commands import Command
from whichone.homeassistant.act.deeds import Deed
from whichone.homeassistant.act.replies import Reply, refusal
from whichone.homeassistant.act.wording import say
from whichone.homeassistant.memory import Memory
from whichone.homeassistant.planning import Planning, Turn
from whichone.homeassistant.read.orders import Mention, Order
from whichone.homeassistant.read.reader import Reader
from whichone.homeassistant.read.services import DELAYED, Services, list_orders
from whichone.refer.phrases import counted, joined
from whichone.scene.labels import plain
from whichone.words.text import Word

_CLEAN_AREA = 16384  # the feature of a vacuum that knows the rooms
# "and eggs"
_ONE_MORE = (
    r"(?i)(?:oh,? )?and (?:also )?([\w'-]+(?: [\w'-]+){0,2}?)"
    r"(?:,? (?:too|as well|please))?\W*"
)
_TO_DO = r"(?i)\bto[ -]do(?=s?\b( list|\W*$))"
_TWO_TIMES = r"(?i)\b(now|then)\b.*\w"
_UNITS = ("hour", "minute", "second")


class Errands:
    """`hear` takes a text as an order for devices."""

    def __init__(
        self,
        services: Services,
        reader: Reader,
        hear: Callable[[str, Planning], Turn],
        runs_delayed: bool,
    ) -> None:
        self._services, self._reader = services, reader
        self._hear, self._runs_delayed = hear, runs_delayed

    def first(self, text: str, words: list[Word], planning: Planning) -> Turn | None:
        """These are tried before devices, whose names an item or a timer may hold."""
        if planning.memory.is_delayed and self._reader.calls_off(words):
            return refusal("cannot_cancel"), Memory()
        if order := self._for_list(text, words, planning):
            return planning.begin([order])
        command = self._services.read(text, words, planning.chooser.here, "intents")
        if not command and words and words[0].text == "play" and self._reader.has_title(words):
            return self.last(text, words, planning)
        if command is None or (
            command.intent == "HassVacuumCleanArea" and not _can_clean(planning)
        ):
            return None
        reply = (
            self._delayed(command, planning) if DELAYED in command.slots else _passed_on(command)
        )
        return reply, Memory(is_delayed=DELAYED in command.slots and reply.kind == "done")

    def last(self, text: str, words: list[Word], planning: Planning) -> Turn | None:
        command = self._services.read(text, words, planning.chooser.here, "last_intents")
        return command and (_passed_on(command), Memory())

    def _for_list(self, text: str, words: list[Word], planning: Planning) -> Order | None:
        chooser, topic, last = planning.chooser, planning.memory.topic, planning.memory.last
        more = re.fullmatch(_ONE_MORE, text) if last and last.change.action == "add" else None
        if (
            last
            and more
            and not self._reader.is_about_home(words)
            and not any(list_orders(text, words))
        ):
            return Order(last.change._replace(text=more[1]), Mention(reference="it"))
        for start, change, name in list_orders(re.sub(_TO_DO, "todo", text), words):
            if name.lower() == "it" and topic and topic[0].domain == "todo":
                return Order(change, Mention(reference="it"))
            said = Mention(
                tuple(word for word in plain(name).split() if word not in ("too", "please"))
            )
            if chooser.fitting(said, lambda entity: entity.domain == "todo"):
                is_asked = not start or self._reader.is_request(words)
                return Order(change, said._replace(is_single=True)) if is_asked else None
        return None

    def _delayed(self, timer: Command, planning: Planning) -> Reply:
        """It passes the same checks now, and is worded so that it means the same when it runs."""
        inner, namer = timer.slots[DELAYED], planning.namer
        if re.search(_TWO_TIMES, inner):
            return refusal("two_times")
        reply = self._hear(inner, planning)[0]
        if reply.kind in ("not_found", "not_understood"):
            is_known = self._services.match(inner, planning.chooser.here) is not None
            return reply if is_known else reply._replace(kind="refusal")
        deeds = [deed for deed in reply.deeds if deed.commands]
        if len({deed.words for deed in deeds}) > 1:
            return refusal("two_times")  # the delay may be of the last command alone
        if reply.kind != "done" or any(deed.is_way_in for deed in deeds):
            return reply if reply.kind == "refusal" else refusal("cannot_wait")
        spelt_out = " and ".join(d.words[0].replace("{}", d.entity.names[0]) for d in deeds)
        for text in (inner, namer.deeds(deeds, with_area=True), spelt_out):
            if self._would_do(text, planning) == _effects(deeds):
                amounts = [(timer.slots.get(f"{unit}s"), unit) for unit in _UNITS]
                wait = joined("and", [counted(int(n), unit) for n, unit in amounts if n])
                closing = say("acknowledge", "delayed", namer.deeds(deeds), wait)
                command = Command(timer.intent, {**timer.slots, DELAYED: text})
                return Reply("done", f"{closing} {reply.closing}".strip(), (), [command])
        return refusal("cannot_wait")

    def _would_do(self, text: str, planning: Planning) -> set[tuple[str, str]]:
        """When the timer ends, with nothing remembered."""
        chooser = planning.chooser
        if self._runs_delayed:
            return _effects(self._hear(text, Planning(chooser, planning.namer, Memory()))[0].deeds)
        # Home Assistant's own agent will run it, with none of our checks.
        theirs = self._services.match(text, chooser.here)
        if theirs is None or theirs.slots.keys().isdisjoint(("name", "domain")):
            return set()
        return {(theirs.intent, entity.id) for entity in chooser.home.reached_by(theirs.slots)}


def _can_clean(planning: Planning) -> bool:
    chooser = planning.chooser
    vacuums = [id_ for id_, entity in chooser.home.entities.items() if entity.domain == "vacuum"]
    return any(chooser.states(id_).has(_CLEAN_AREA) for id_ in vacuums)


def _effects(deeds: Sequence[Deed]) -> set[tuple[str, str]]:
    return {(command.intent, deed.entity.id) for deed in deeds for command in deed.commands}


def _passed_on(command: Command) -> Reply:
    return Reply("answer" if command.is_query else "done", "", (), [command])
