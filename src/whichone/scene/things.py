"""Things, the viewer, and the scene that holds them."""

import os
from collections.abc import Iterable, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any, Self

import msgspec

from whichone.errors import InputError
from whichone.scene import fields
from whichone.scene.reader import read_document

MAX_THINGS = 100_000
_SUPPORTS = frozenset({"on", "on top of", "in", "inside", "inside of"})


class Thing(msgspec.Struct, frozen=True, omit_defaults=True):
    """Something that can be referred to. Its fields are checked when a Scene is built."""

    id: str
    label: str  # its kind, such as "mug"
    position: tuple[float, float, float] | None = None  # the box's centre, in metres, z up
    size: tuple[float, float, float] | None = None  # the box's full extent
    color: str | tuple[float, float, float] | None = None  # a name, "#rrggbb" or 0-255 RGB
    facing: tuple[float, float] | None = None  # where its front points; of any length
    name: str | None = None
    aliases: tuple[str, ...] = ()
    area: str | None = None
    attributes: tuple[str, ...] = ()
    relations: Mapping[str, str | tuple[str, ...]] = {}  # msgspec copies an empty default
    floor: str | None = None  # the storey that its area is on

    def related(self) -> Iterator[tuple[str, str]]:
        """Each stated (relation, id), with the relation as it was written."""
        for relation, others in self.relations.items():
            for other in (others,) if isinstance(others, str) else others:
                yield relation, other

    def __hash__(self) -> int:
        return hash(self.id)  # the generated hash would fail on `relations`


class Viewer(msgspec.Struct, frozen=True, omit_defaults=True):
    """The speaker, who settles "left", "near me" and "in here"."""

    position: tuple[float, float, float] | None = None
    facing: tuple[float, float] | None = None
    area: str | None = None


class Scene:
    """An immutable, validated set of things. Scenes compare and hash by identity."""

    __slots__ = ("__weakref__", "_by_id", "_things", "_viewer")

    def __init__(
        self,
        things: Iterable[Thing | Mapping[str, Any]],
        viewer: Viewer | Mapping[str, Any] | None = None,
    ) -> None:
        self._by_id = _index(things)
        self._things = tuple(self._by_id.values())
        self._viewer = None if viewer is None else _viewer(viewer)
        _check_relations(self._by_id)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Read a JSON or YAML scene file."""
        try:
            return cls.from_dict(read_document(path))
        except InputError as error:
            raise InputError(f"{os.fspath(path)}: {error}") from None

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """Build a scene from data in the file format."""
        parts = fields.SCENE.read(data)
        return cls(parts["objects"], parts.get("viewer"))

    def to_dict(self) -> dict[str, Any]:
        """The scene in the file format, as plain lists and dicts."""
        viewer = {} if self._viewer is None else {"viewer": self._viewer}
        encoded = msgspec.json.encode({**viewer, "objects": self._things})
        return msgspec.json.decode(encoded, type=dict[str, Any])

    @property
    def things(self) -> tuple[Thing, ...]:
        return self._things

    @property
    def viewer(self) -> Viewer | None:
        return self._viewer

    def __getitem__(self, id: str) -> Thing:
        return self._by_id[id]

    def __contains__(self, id: object) -> bool:
        return id in self._by_id

    def __iter__(self) -> Iterator[Thing]:
        return iter(self._things)

    def __len__(self) -> int:
        return len(self._things)

    def __repr__(self) -> str:
        return f"<Scene of {len(self)} things>"


def _index(records: Iterable[object]) -> dict[str, Thing]:
    by_id: dict[str, Thing] = {}
    for index, record in enumerate(records):
        if index == MAX_THINGS:
            raise InputError(f"a scene may hold at most {MAX_THINGS:,} objects")
        try:
            thing = Thing(**fields.THING.read(record))
        except InputError as error:
            raise InputError(f"{_place(index, fields.id_of(record))}: {error}") from None
        if thing.id in by_id:
            first = list(by_id).index(thing.id)
            raise InputError(f"{_place(index, thing.id)}: id: already used by objects[{first}]")
        by_id[thing.id] = thing
    return by_id


def _viewer(record: object) -> Viewer:
    try:
        return Viewer(**fields.VIEWER.read(record))
    except InputError as error:
        raise InputError(f"viewer: {error}") from None


def _check_relations(by_id: dict[str, Thing]) -> None:
    def error(id: str, problem: str) -> InputError:
        return InputError(f"{_place(list(by_id).index(id), id)}: relations: {problem}")

    supports: TopologicalSorter[str] = TopologicalSorter()
    for thing in by_id.values():
        for relation, other in thing.related():
            if other == thing.id:
                raise error(thing.id, f"{relation!r} refers to the object itself")
            if other not in by_id:
                raise error(thing.id, f"{relation!r} refers to {other!r}, which is no object's id")
            if relation.lower().replace("_", " ") in _SUPPORTS:
                supports.add(thing.id, other)
    try:
        supports.prepare()
    except CycleError as cycle:
        ids = cycle.args[1][::-1]
        raise error(ids[0], f"a cycle of things on or in each other: {fields.show(ids)}") from None


def _place(index: int, id: object) -> str:
    return f"objects[{index}]" if id is None else f"object {fields.show(id)} (objects[{index}])"
