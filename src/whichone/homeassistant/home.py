"""A home: its exposed entities, where they and the satellites are, and their states."""

import re
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass, field
from math import isfinite
from typing import Any, NamedTuple

from whichone.files import bundled

DEVICES = bundled(__file__, "devices.toml")
_LIGHTING = DEVICES["lighting"]
_OUTLINE = ("friendly_name", "device_class", "group_entities", "entity_id")


class Place(NamedTuple):
    """An area or a floor."""

    names: tuple[str, ...]  # the name, then the aliases
    floor: str | None = None  # an area's floor, by id
    sensors: tuple[str, ...] = ()  # an area's own thermometer and hygrometer

    @classmethod
    def of(
        cls,
        name: str,
        aliases: Iterable[str],
        floor: str | None = None,
        sensors: Iterable[str | None] = (),
    ) -> "Place":
        names = _distinct([name, *sorted(aliases)]) or ("unnamed",)
        return cls(names, floor, tuple(filter(None, sensors)))


class Entity(NamedTuple):
    id: str
    names: tuple[str, ...]  # the name, then the aliases
    area: str | None = None  # by id
    device_class: str | None = None
    members: tuple[str, ...] = ()  # a group's

    @property
    def domain(self) -> str:
        return self.id.partition(".")[0]

    @property
    def kinds(self) -> tuple[str, str]:
        """As devices.toml has them, the narrower first."""
        return f"{self.domain}.{self.device_class}", self.domain

    @property
    def noun(self) -> str:
        is_classed = self.device_class and self.domain in ("cover", "binary_sensor", "media_player")
        kind = self.kinds[0] if is_classed else self.domain
        return DEVICES["nouns"].get(kind, kind.rpartition(".")[2].replace("_", " ")).split(",")[0]

    @property
    def is_lighting(self) -> bool:
        """A switch may work a lamp. A lamp that keeps something alive is no light for the room."""
        if self.domain not in ("light", "switch") or re.search(_LIGHTING["not"], self.names[0]):
            return False
        return self.domain == "light" or bool(re.search(_LIGHTING["switches"], self.names[0]))

    @property
    def is_vital(self) -> bool:
        """It may power anything, so it is operated only when little is left to guess."""
        return self.is_of(DEVICES["vital"]) and not self.is_lighting

    def is_of(self, kinds: Container[str]) -> bool:
        return self.kinds[0] in kinds or self.domain in kinds

    @classmethod
    def of(
        cls, id_: str, names: list[str], area: str | None, attributes: Mapping[str, Any]
    ) -> "Entity":
        """From what Home Assistant says of it."""
        kind = attributes.get("device_class")
        now = Status("", {} if id_.startswith("scene.") else attributes)
        members = tuple(sorted(now.listed("group_entities") or now.listed("entity_id")))
        return cls(id_, _distinct(names), area, str(kind) if kind else None, members)


def has_new_outline(old: Mapping[str, Any], new: Mapping[str, Any]) -> bool:
    """Whether a change of attributes may change the `Entity`."""
    return old is not new and any(old.get(key) != new.get(key) for key in _OUTLINE)


def _distinct(names: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(" ".join(name.split()) for name in names if name.strip()))


@dataclass(frozen=True)
class Home:
    """What seldom changes. Each mapping is by Home Assistant's id."""

    entities: Mapping[str, Entity] = field(default_factory=dict)
    areas: Mapping[str, Place] = field(default_factory=dict)
    floors: Mapping[str, Place] = field(default_factory=dict)
    speakers: Mapping[str, str] = field(default_factory=dict)  # a satellite's or device's area

    def floor_of(self, entity: Entity) -> str | None:
        return self.areas[entity.area].floor if entity.area else None

    def reached_by(self, slots: Mapping[str, Any]) -> list[Entity]:
        """The entities that an intent with these slots selects. A place is an id or a name."""

        def has(entity: Entity) -> dict[str, tuple[str | None, ...]]:
            area, floor = entity.area, self.floor_of(entity)
            return {
                "name": (entity.id,),
                "area": (area, *(self.areas[area].names if area else ())),
                "floor": (floor, *(self.floors[floor].names if floor else ())),
                "domain": (entity.domain,),
                "device_class": (entity.device_class,),
            }

        return [
            entity
            for entity in self.entities.values()
            if all(slots[slot] in own for slot, own in has(entity).items() if slot in slots)
        ]


class Status(NamedTuple):
    """An entity as it is now. What it does not report is not held against it."""

    state: str = "unknown"
    attributes: Mapping[str, Any] = {}

    @property
    def is_available(self) -> bool:
        return self.state != "unavailable"

    @property
    def features(self) -> int | None:
        features = self.attributes.get("supported_features")
        return features if isinstance(features, int) else None

    def has(self, feature: int) -> bool:
        return not feature or self.features is None or bool(self.features & feature)

    def number(self, attribute: str) -> float | None:
        value = self.attributes.get(attribute)
        return value if isinstance(value, int | float) and isfinite(value) else None

    def listed(self, attribute: str) -> list[str]:
        value = self.attributes.get(attribute)
        return [*map(str, value)] if isinstance(value, list | tuple | set | frozenset) else []


States = Callable[[str], Status]  # by entity id
Test = Callable[[Entity], bool]


def features_by_domain(listed: str) -> dict[str, int]:
    """From "cover:4 valve", as devices.toml has it."""
    parts = (each.partition(":") for each in listed.split())
    return {domain: int(feature or 0) for domain, _, feature in parts}


def sayable(entity: Entity) -> Mapping[str, str]:
    """The words for this entity's states, each with the states of which it is true."""
    table = DEVICES["states"]
    return next(table[kind] for kind in (*entity.kinds, "*") if kind in table)


def holds(word: str, entity: Entity, status: Status) -> bool:
    """Whether it is known to be "on", "open" and so on."""
    if status.state in ("unavailable", "unknown"):
        return False
    states = sayable(entity).get(word, "").split()
    return (status.state in states) != ("!" in states)
