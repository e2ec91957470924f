"""Names and deeds in words, and sentences by the planner."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from whichone.dialogue.replies import reply_planner
from whichone.generate.acts import Act
from whichone.generate.planner import Planner
from whichone.homeassistant.act.deeds import Deed
from whichone.homeassistant.home import Entity, Home
from whichone.refer.phrases import counted, joined
from whichone.scene.labels import POSSESSIVE, spoken
from whichone.words.inflection import is_plural

MOST_NAMED, _MOST_DONE = 5, 3
_MOST_VITAL = 30  # no one should agree to cut a switch that was not named
_LONGEST_NAME, _LONGEST_VALUE = 80, 1000  # characters


@cache
def _planner() -> Planner:
    return reply_planner(Path(__file__).parent / "data" / "replies.yaml")


def say(kind: str, slot: str, *values: str) -> str:
    """One act to a sentence, so that no two facts are merged into a third."""
    text = _planner().say([Act(kind, slot, tuple(value[:_LONGEST_VALUE] for value in values))])
    return text[0].upper() + text[1:]


def warm_up() -> None:
    say("acknowledge", "done", joined("and", ["this", "that"]))


class Namer:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._uses = Counter((e.domain, self._own(e).lower()) for e in home.entities.values())

    def _own(self, entity: Entity) -> str:
        """The first name without a model number, since that is the one that people use."""
        plain = (name for name in entity.names if all(map(_is_sayable, name.split())))
        return next(plain, entity.names[0])[:_LONGEST_NAME]

    def name(self, entity: Entity, with_area: bool = False) -> str:
        name = self._own(entity)
        if not (entity.area and (with_area or self._uses[entity.domain, name.lower()] > 1)):
            return name
        area = self._home.areas[entity.area].names[0]
        return name if area.lower() in name.lower() else f"{name} in {self.place(entity.area)}"

    def place(self, area: str) -> str:
        name = spoken(self._home.areas[area].names[0][:_LONGEST_NAME])
        return name if POSSESSIVE.search(name) or name[-1:].isdecimal() else f"the {name}"

    def names(
        self, entities: Sequence[Entity], with_area: bool = False, most: int = MOST_NAMED
    ) -> str:
        if len(entities) <= most:
            return joined("and", [*dict.fromkeys(self.name(each, with_area) for each in entities)])
        nouns = Counter(each.noun for each in entities)
        kinds = joined("and", [counted(count, noun) for noun, count in nouns.items()])
        areas = {each.area for each in entities}
        return (
            f"{kinds} in {self.place(area)}" if len(areas) == 1 and (area := areas.pop()) else kinds
        )

    def fact(self, entities: Sequence[Entity], state: str, most: int = MOST_NAMED) -> str:
        """ "Desk Lamp is on"."""
        is_many = len(entities) > 1 or is_plural(self._own(entities[0]).lower())
        return f"{self.names(entities, most=most)} {'are' if is_many else 'is'} {state}"

    def deeds(self, deeds: Iterable[Deed], is_done: bool = False, with_area: bool = False) -> str:
        """ "turn on Desk Lamp and close Blind"."""
        alike: dict[str, dict[str, Entity]] = {}
        for deed in deeds:
            alike.setdefault(deed.words[is_done], {})[deed.entity.id] = deed.entity
        is_vital = any(e.is_vital for own in alike.values() for e in own.values())
        most = _MOST_DONE if is_done else _MOST_VITAL if is_vital else MOST_NAMED
        phrases = [
            w.replace("{}", self.names([*e.values()], with_area, most)) for w, e in alike.items()
        ]
        return joined("and", phrases)


def _is_sayable(word: str) -> bool:
    return word.isdecimal() or not any(letter.isdecimal() or letter in "_[]{}" for letter in word)
