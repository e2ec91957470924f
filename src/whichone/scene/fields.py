"""The fields of the scene format, and how each value is checked and put in standard form."""

import re
import reprlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from numbers import Integral
from typing import Any

import msgspec

from whichone.errors import InputError

# Far beyond any room, and small enough that squares and volumes cannot overflow.
MAX_MAGNITUDE = 1e9
MAX_CHARACTERS = 500  # in one text; the work of indexing a name grows with its length squared

_SURROGATE = re.compile(r"[\ud800-\udfff]")  # JSON can escape one, but UTF-8 cannot hold it
_HEX_COLOUR = re.compile(r"#(?:[0-9a-f]{3}){1,2}", re.IGNORECASE)
_FAILED_COLOUR_CODE = re.compile(
    r"#.*|(?:0x)?[0-9a-f]{6}|(?:rgb|hsl)a?\(.*|[\W\d_]*", re.IGNORECASE | re.DOTALL
)

# Abridges a value, so that a message stays short whatever the input.
_abridger = reprlib.Repr()
_abridger.maxstring, _abridger.maxlevel = 80, 2
show = _abridger.repr


def _expected(what: str, value: object) -> InputError:
    return InputError(f"expected {what}, got {show(value)}")


def _text(value: object) -> str:
    if not isinstance(value, (str, Integral)) or isinstance(value, bool):
        raise _expected("text", value)
    text = str(value)
    if len(text) > MAX_CHARACTERS:
        raise _expected(f"at most {MAX_CHARACTERS} characters", text)
    if not text.isascii() and _SURROGATE.search(text):
        raise _expected("whole Unicode characters", text)
    return text


def _required_text(value: object) -> str:
    text = _text(value)
    if not text.strip():
        raise InputError("must not be empty")
    return text


def _optional_text(value: object) -> str | None:
    return _text(value).strip() or None


def _texts(value: object) -> tuple[str, ...]:
    items = value if isinstance(value, (list, tuple)) else (value,)
    return tuple(text for item in items if item is not None and (text := _optional_text(item)))


def _numbers(value: Any, lengths: tuple[int, ...], form: str) -> tuple[float, ...]:
    """Takes NumPy arrays too, and numerals, which is how the YAML reader gives numbers."""
    if isinstance(value, (str, bytes, dict, set)):
        raise _expected(form, value)
    try:
        numbers = tuple(map(float, value))
    except (TypeError, ValueError, OverflowError):
        raise _expected(form, value) from None
    if len(numbers) not in lengths or bool in map(type, value):
        raise _expected(form, value)
    for number in numbers:
        if not -MAX_MAGNITUDE <= number <= MAX_MAGNITUDE:  # NaN fails every comparison
            raise _expected(f"finite numbers within ±{MAX_MAGNITUDE:g}", value)
    return numbers


def _position(value: object) -> tuple[float, ...]:
    return _numbers(value, (3,), "three numbers [x, y, z]")


def _size(value: object) -> tuple[float, ...]:
    size = _position(value)
    if min(size) < 0:
        raise _expected("no negative extent", size)
    return size


def _facing(value: object) -> tuple[float, ...]:
    facing = _numbers(value, (2, 3), "a direction [x, y]")[:2]
    if not any(facing):
        raise _expected("a direction whose x and y are not both zero", value)
    return facing


def _colour(value: object) -> str | tuple[float, ...]:
    form = "a colour name, '#rrggbb' or [r, g, b]"
    if isinstance(value, str):
        text = value.strip()
        if not _HEX_COLOUR.fullmatch(text) and _FAILED_COLOUR_CODE.fullmatch(text):
            raise _expected(form, value)
        return text
    rgb = _numbers(value, (3,), form)
    # Channels scaled to 0-1 would otherwise pass silently as black.
    fractions = max(rgb) <= 1 and not all(channel.is_integer() for channel in rgb)
    if fractions or min(rgb) < 0 or max(rgb) > 255:
        raise _expected("[r, g, b] on a scale of 0 to 255", rgb)
    return rgb


def _relations(value: object) -> dict[str, str | tuple[str, ...]]:
    if not isinstance(value, Mapping):
        raise _expected("a mapping such as {on: table1}", value)
    relations: dict[str, str | tuple[str, ...]] = {}
    for relation, others in value.items():
        if not isinstance(relation, str) or not relation.strip():
            raise _expected("the name of a relation, such as 'on'", relation)
        if isinstance(others, (list, tuple)):
            relations[relation] = tuple(map(_text, others))
        elif others is not None:
            relations[relation] = _text(others)
    return relations


def _list(value: object) -> object:
    if not isinstance(value, (list, tuple)):
        raise _expected("a list", value)
    return value


def _standard_key(key: object) -> str:
    return str(key).lower().replace("colour", "color")


@lru_cache(maxsize=1024)
def _resembles(key: str, field: str) -> bool:
    from rapidfuzz.distance import OSA  # few scenes have unknown fields, so few pay the import

    abbreviates = len(key) >= 3 and field.startswith(key)
    return abbreviates or OSA.distance(key, field) <= (2 if len(field) > 8 else 1)


@dataclass(frozen=True)
class Form:
    """The fields of one kind of record, each with the function that checks its value."""

    checks: Mapping[str, Callable[[Any], object]]
    required: tuple[str, ...] = ()

    def read(self, record: object) -> dict[str, Any]:
        """The known fields of a mapping or a struct, checked. A null counts as absent."""
        given = self._named(record)
        values = {}
        for field, value in given.items():
            if field not in self.checks:
                self._reject_misspelling(field, given)
            elif value is not None:
                try:
                    values[field] = self.checks[field](value)
                except InputError as error:
                    raise InputError(f"{field}: {error}") from None
        for field in self.required:
            if field not in values:
                raise InputError(f"{field}: this field is required")
        return values

    def _named(self, record: object) -> Mapping[str, object]:
        if isinstance(record, msgspec.Struct):
            return msgspec.structs.asdict(record)
        if not isinstance(record, Mapping):
            raise _expected(f"a mapping with {' and '.join(self.required) or 'fields'}", record)
        if record.keys() <= self.checks.keys():
            return record
        named = {}
        for key, value in record.items():
            field = _standard_key(key)
            if field in named and field in self.checks:
                raise InputError(f"{field}: given twice")
            named[field] = value
        return named

    def _reject_misspelling(self, key: str, given: Mapping[str, object]) -> None:
        # Beside a real "id", a "uid" is an extra field and not a slip.
        for field in self.checks:
            if field not in given and _resembles(key, field):
                raise InputError(f"unknown field {key!r}; did you mean {field!r}?")


def id_of(record: object) -> object:
    """The id of a record that may be invalid, to name it in an error."""
    if isinstance(record, Mapping):
        return next((value for key, value in record.items() if _standard_key(key) == "id"), None)
    return getattr(record, "id", None)


SCENE = Form({"objects": _list, "viewer": lambda viewer: viewer}, required=("objects",))
VIEWER = Form({"position": _position, "facing": _facing, "area": _optional_text})
THING = Form(
    {
        "id": _required_text,
        "label": _required_text,
        "position": _position,
        "size": _size,
        "color": _colour,
        "facing": _facing,
        "name": _optional_text,
        "aliases": _texts,
        "area": _optional_text,
        "floor": _optional_text,
        "attributes": _texts,
        "relations": _relations,
    },
    required=("id", "label"),
)
