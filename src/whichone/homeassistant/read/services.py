"""Timers, lists, searches and the like, read with hassil and Home Assistant's own templates."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, cast

from hassil import Intents, RecognizeResult, recognize, recognize_all, recognize_best
from hassil.expression import TextChunk
from hassil.intents import IntentData, SlotList, TextSlotList, TextSlotValue
from home_assistant_intents import get_intents

from whichone.files import bundled
from whichone.homeassistant.act.commands import Command
from whichone.homeassistant.home import Home
from whichone.homeassistant.read.orders import Change
from whichone.words.text import Word

DELAYED = "conversation_command"  # the slot of a timer that holds a command
_ENGLISH = cast("dict[str, Any]", get_intents("en"))
_MINE = bundled(__file__, "services.toml")
_LIST_WORDS = frozenset(_MINE["lists"]["words"].split())
_SLOTS = ("name", "area", "floor")


@cache
def _templates(pattern: str, without: frozenset[str] = frozenset()) -> Intents:
    """Leaving out the blocks that need one of the slots `without` saves most of hassil's work."""
    if pattern == "" and not without:
        intents = {
            name: {"data": [*intent["data"], *_MINE["more"].get(name, ())]}
            for name, intent in _ENGLISH["intents"].items()
        }
        rules = _ENGLISH["expansion_rules"] | _MINE["rules"]
        return Intents.from_dict({**_ENGLISH, "intents": intents, "expansion_rules": rules})

    def can_match(block: IntentData) -> bool:
        return not any(all(slot in text for text in block.sentence_texts) for slot in without)

    whole = _templates("")
    kept = {
        name: replace(intent, data=list(filter(can_match, intent.data)))
        for name, intent in whole.intents.items()
        if re.search(pattern, name)
    }
    return replace(whole, intents=kept)


@cache
def _list_templates() -> Intents:
    own = {"language": "en", "skip_words": _ENGLISH["skip_words"], **_MINE["lists"]["templates"]}
    return Intents.from_dict(own)


@cache
def _triggers(table: str) -> dict[str, frozenset[str]]:
    return {pattern: frozenset(words.split()) for pattern, words in _MINE[table].items()}


class Services:
    def __init__(self, home: Home) -> None:
        uses = Counter(n for e in home.entities.values() for n in set(map(str.lower, e.names)))
        self._values = {
            # A shared name is left out, or the first of its entities would win.
            "name": [
                _value(name, entity.id, domain=entity.domain, device_class=entity.device_class)
                for entity in home.entities.values()
                for name in entity.names
                if uses[name.lower()] == 1
            ],
            # Home Assistant says these back, so they are names and not ids.
            "area": [_value(name, at.names[0]) for at in home.areas.values() for name in at.names],
            "floor": [
                _value(name, at.names[0]) for at in home.floors.values() for name in at.names
            ],
        }
        self._home = home
        _warm_up()

    def read(
        self, text: str, words: Sequence[Word], here: str | None, table: str
    ) -> Command | None:
        """By the intents of one table of data/services.toml."""
        said = {word.text for word in words}
        patterns = [key for key, own in _triggers(table).items() if not said.isdisjoint(own)]
        if not patterns:
            return None
        return self.match(re.sub(_MINE["hesitation"], " ", text), here, "|".join(patterns))

    def match(self, text: str, here: str | None, pattern: str = "") -> Command | None:
        """As Home Assistant's own agent reads it, by the intents whose names match."""
        said = text.lower()
        lists: dict[str, SlotList] = {}
        without = {f"{{{slot}}}" for slot in self._values}
        for slot, values in self._values.items():
            lists[slot] = TextSlotList(slot, found := [v for name, v in values if name in said])
            without -= {f"{{{slot}}}"} if found else set()
        area = self._home.areas[here].names[0] if here else None
        context = {"area": {"value": area, "text": area}} if area else None
        source = _templates(pattern, frozenset(without))
        result = recognize_best(text, source, lists, intent_context=context, best_slot_name="name")
        return _command(result) if result else None


def list_orders(text: str, words: Sequence[Word]) -> Iterator[tuple[int, Change, str]]:
    """Each way to read an order for a list, the shortest name first: its start, change and list."""
    lists = _MINE["lists"]
    for at in (at for at, word in enumerate(words) if word.text in _LIST_WORDS):
        start = re.search(rf"(?i)\b{words[at].text}\b", text)
        results = recognize_all(text[start.start() if start else 0 :], _list_templates())
        ways = [
            (r.entities["list"].text.strip(), r.entities["item"].text.strip(), r) for r in results
        ]
        for name, item, result in sorted(ways, key=lambda way: (len(way[0]), len(way[1]))):
            if item.lower() in lists["pronouns"]:  # "we are out of milk, add it to the list"
                item = lacked[1] if (lacked := re.search(lists["lacking"], text)) else ""
            if item:
                yield at, Change(result.intent.name, text=item), name
        return


@cache
def _warm_up() -> None:
    """hassil parses a template on first use, which would hold up a turn."""
    recognize("", _templates(""), {slot: TextSlotList(slot, []) for slot in _SLOTS})
    recognize("", _list_templates())


def _value(name: str, value: str, **context: str | None) -> tuple[str, TextSlotValue]:
    # A chunk is literal, where a string would be parsed as a template.
    return name.lower(), TextSlotValue(TextChunk(name), value, context)


def _command(result: RecognizeResult) -> Command:
    slots = {slot: _plain(entity.value) for slot, entity in result.entities.items()}
    templates: Mapping[str, str] = _ENGLISH["responses"]["intents"].get(result.intent.name, {})
    template = templates.get(result.response or "default", templates.get("default", ""))
    if "." in str(slots.get("name")) and "Timer" not in result.intent.name:
        template = template.replace("slots.name", "state.name")  # the slot holds an id
    return Command(result.intent.name, slots, template)


def _plain(value: Any) -> Any:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))  # the templates compare with "1", to choose "hour" or "hours"
    return value.strip() if isinstance(value, str) else value
