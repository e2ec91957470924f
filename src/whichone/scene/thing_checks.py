"""Checks a scene's things, with errors that name the record."""

from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter

from whichone.errors import InputError, show
from whichone.files import bundled
from whichone.formats.foreign import Row
from whichone.scene import fields
from whichone.scene.frames import Frame
from whichone.scene.images import Image, box_problem
from whichone.scene.things import Thing

MAX_THINGS = 100_000
_SUPPORTS = frozenset(bundled(__file__, "relations.toml")["supports"])


def indexed(records: Iterable[object], frame: Frame) -> dict[str, Thing]:
    by_id: dict[str, Thing] = {}
    for index, record in enumerate(records):
        check_count(index + 1)
        thing = checked_thing(record, frame, index)
        if thing.id in by_id:
            first = list(by_id).index(thing.id)
            raise InputError(f"{_place(index, record)}: id: already used by objects[{first}]")
        by_id[thing.id] = thing
    return by_id


def check_count(count: int) -> None:
    if count > MAX_THINGS:
        raise InputError(f"a scene may hold at most {MAX_THINGS:,} objects")


def checked_thing(record: object, frame: Frame, index: int | None = None) -> Thing:
    try:
        return fields.read(record, Thing, frame.vertical)
    except InputError as error:
        raise InputError(f"{_place(index, record)}: {error}") from None


def check_boxes(by_id: dict[str, Thing], image: Image | None) -> None:
    if image and (found := box_problem({t.id: t.box for t in by_id.values() if t.box}, image)):
        id_, problem = found
        raise InputError(f"{_place(list(by_id).index(id_), by_id[id_])}: box: {problem}")


def check_relations(by_id: dict[str, Thing]) -> None:
    def error(id: str, problem: str) -> InputError:
        return InputError(f"{_place(list(by_id).index(id), by_id[id])}: relations: {problem}")

    supports: TopologicalSorter[str] = TopologicalSorter()
    for thing in by_id.values():
        for relation, other in thing.related() if thing.relations else ():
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
        raise error(ids[0], f"a cycle of things on or in each other: {show(ids)}") from None


def _place(index: int | None, record: object) -> str:
    """Names a record that may be invalid."""
    if isinstance(record, Row):
        return f"line {record.line}"
    id = getattr(record, "id", None)
    if isinstance(record, Mapping):
        id = next((value for key, value in record.items() if str(key).lower() == "id"), None)
    if index is None:
        return "object" if id is None else f"object {show(id)}"
    return f"objects[{index}]" if id is None else f"object {show(id)} (objects[{index}])"
