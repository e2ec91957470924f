"""The fields of the scene format. Each value is put in standard form, and msgspec checks it."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from itertools import product
from numbers import Integral
from typing import Annotated, Any, NamedTuple, TypeVar

import msgspec
from msgspec import Meta

from whichone.errors import InputError, is_slip, located, show
from whichone.formats.foreign import LEAST_PERCENT, MAX_MAGNITUDE, PERCENT, Number
from whichone.formats.lengths import SYMBOLS
from whichone.scene.loose_fields import LOOSE, SYNONYMS, tidied

MAX_CHARACTERS = 500  # in one text; the work of indexing a name grows with its length squared
_SHORTEST_ABBREVIATION = 3  # letters
_CACHED_SPELLINGS = 1024
# Fields that other words resemble by chance.
_NO_SLIPS = ("at", "box", "camera_frame", "image", "labels", "orientation", "units", "up", "yaw")
_WHITE = 255
_EMPTY = ()
_ROUNDED = 1.001  # how far rounding may take a number past its bound, as a factor
_CORNERS = ("xmin ymin xmax ymax", "x1 y1 x2 y2", "left top right bottom")
_DEGREES = re.compile(r"(.*?)\s*(?:°|deg|degrees?)", re.IGNORECASE)

# JSON can escape half of a surrogate pair, but UTF-8 cannot hold it.
Text = Annotated[str, Meta(max_length=MAX_CHARACTERS, pattern=r"\A(?=\s*\S)[^\ud800-\udfff]*\Z")]
Position = tuple[Number, Number, Number]
_Extent = Annotated[float, Meta(ge=0, le=MAX_MAGNITUDE)]
Size = tuple[_Extent, _Extent, _Extent]
Chance = Annotated[float, Meta(ge=0, le=1)]
Pixels = Annotated[float, Meta(gt=0, le=MAX_MAGNITUDE)]
Box = tuple[Number, Number, Number, Number]
Facing = tuple[Number, ...]  # two numbers, or three in a camera's frame
Quaternion = tuple[Number, Number, Number, Number]  # x, y, z, w
Tilt = Annotated[float, Meta(ge=-math.pi / 2 * _ROUNDED, le=math.pi / 2 * _ROUNDED)]
Pixel = tuple[Number, Number]
_Channel = Annotated[float, Meta(ge=0, le=255)]
Rgb = tuple[_Channel, _Channel, _Channel]

_Record = TypeVar("_Record", bound=msgspec.Struct)
# Text that is meant as the code of a colour, and is neither "#rgb" nor "#rrggbb".
_FAILED_CODE = re.compile(
    r"(?is)(?!#(?:[0-9a-f]{3}){1,2}\Z)(?:#.*|(?:0x)?[0-9a-f]{6}|(?:rgb|hsl)a?\(.*|[\W\d_]*)"
)


def _text(value: Any) -> Any:
    if type(value) in (str, bool):  # a bool is an Integral, but no text
        return value
    return str(value) if isinstance(value, (str, Integral)) else value


def _optional_text(value: Any) -> Any:
    return str.strip(_text(value)) or None


def _texts(value: Any) -> Any:
    items = value if isinstance(value, (list, tuple)) else (value,)
    return [text for item in items if item is not None and (text := _optional_text(item))]


def _numbers(value: Any) -> Any:
    """Takes NumPy arrays, and numerals such as `.5`, which even msgspec's lax mode does not."""
    if isinstance(value, (str, bytes, dict, set)) or bool in map(type, value):
        raise TypeError
    return tuple(map(float, value))


def _vector(value: Any, axes: Sequence[str] = "xyz") -> Any:
    return _numbers([value[axis] for axis in axes] if isinstance(value, dict) else value)


def _facing(value: Any, vertical: str | None = "z") -> Any:
    x, y, *z = facing = _vector(value)
    if z and vertical:
        facing = (x, y) if vertical == "z" else (x, *z)
    if not any(facing) or len(z) > 1:
        raise ValueError
    return facing


def _quaternion(value: Any) -> Any:
    return None if isinstance(value, str) else _vector(value, "xyzw")  # "upright" is only a remark


def _angle(value: Any, most: float = math.tau) -> Any:
    """Radians. A number that is too large for them is in degrees."""
    degrees = _DEGREES.fullmatch(value) if isinstance(value, str) else None
    (angle,) = _numbers([degrees[1] if degrees else value])
    return math.radians(angle) if degrees or abs(angle) > most * _ROUNDED else angle


def _chance(value: Any) -> Any:
    if isinstance(value, str) and (value := value.replace(",", ".")).endswith("%"):
        return float(value[:-1]) / PERCENT
    chance = float(value)
    return chance / PERCENT if chance >= LEAST_PERCENT else 1.0 if 1 < chance < _ROUNDED else chance


def _word(value: Any) -> Any:
    return value.strip().lower().removeprefix("+")


def _axis(value: Any) -> Any:
    return (
        _word(value) if isinstance(value, str) else {(0, 1, 0): "y", (0, 0, 1): "z"}[_vector(value)]
    )


def _direction(value: Any) -> Any:
    if not any(direction := _vector(value)):
        raise ValueError
    return direction


def _colour(value: Any) -> Any:
    if isinstance(value, str):
        if _FAILED_CODE.fullmatch(value.strip()):
            raise ValueError
        return value.strip()
    rgb = _numbers(value)
    if max(rgb) > 1:
        return rgb
    rgb = tuple(round(channel * _WHITE) for channel in rgb)
    return (0, 0, 0) if max(rgb) == 1 else rgb  # or it would be scaled again when it is next read


def _box(value: Any) -> Any:
    if isinstance(value, (str, int)) and not re.search(r"\d\W+\d+\W+\d", str(value)):
        return None  # the name of the box that it is kept in
    if isinstance(value, dict):
        [value] = [_vector(value, keys) for keys in map(str.split, _CORNERS) if keys[0] in value]
    x1, y1, x2, y2 = box = _numbers(value)
    if x2 < x1 or y2 < y1:
        raise ValueError
    return box


def _chances(value: Any) -> Any:
    if isinstance(value, (str, list, tuple)) and all(isinstance(tag, str) for tag in value):
        return None  # tags, with no chances
    return {_text(label): _chance(chance) for label, chance in dict(value).items()}


def _relations(value: Any) -> Any:
    return {
        relation: list(map(_text, others)) if isinstance(others, (list, tuple)) else _text(others)
        for relation, others in value.items()
        if others is not None
    }


_TEXT = f"text of 1 to {MAX_CHARACTERS} whole Unicode characters"
_XYZ = "three finite numbers [x, y, z]"
# What puts each field's value in standard form, and what an error says that it should be.
_FIELDS: dict[str, tuple[Callable[[Any], Any], str]] = {
    **dict.fromkeys(("id", "label"), (_text, _TEXT)),
    **dict.fromkeys(("name", "area", "floor"), (_optional_text, _TEXT)),
    **dict.fromkeys(("aliases", "attributes"), (_texts, f"a list, each item {_TEXT}")),
    "holding": (_texts, "a list of ids"),
    **dict.fromkeys(("position", "origin"), (_vector, f"{_XYZ} within ±{MAX_MAGNITUDE:g}")),
    "direction": (_direction, f"{_XYZ} that are not all zero"),
    "size": (_vector, f"{_XYZ} from 0 to {MAX_MAGNITUDE:g}"),
    "facing": (_facing, "a direction [x, y] of finite numbers that are not both zero"),
    "color": (_colour, "a colour name, '#rrggbb' or [r, g, b] from 0 to 255, or from 0 to 1"),
    "relations": (_relations, "a mapping of relations to ids, such as {on: table1}"),
    "may_be_tilted": (partial(msgspec.convert, type=bool, strict=False), "true or false"),
    "confidence": (_chance, "a number from 0 to 1, or a percentage"),
    "yaw": (_angle, "an angle in radians, or such as '30 deg'"),
    "tilt": (partial(_angle, most=math.pi / 2), "an angle within 90 degrees of level"),
    "orientation": (_quaternion, "a quaternion [x, y, z, w]"),
    "units": (lambda unit: SYMBOLS[_word(unit)], "m, cm, mm, in or ft"),
    "up": (_axis, "y or z"),
    "handedness": (lambda hand: re.sub(r"[\W_]*handed$", "", _word(hand)), "right or left"),
    "labels": (_chances, "a mapping of labels to numbers from 0 to 1, such as {mug: 0.6}"),
    "box": (_box, "corners [x1, y1, x2, y2] in pixels, with x1 <= x2 and y1 <= y2"),
    "at": (_numbers, "two finite numbers [x, y], in pixels"),
    **dict.fromkeys(("width", "height"), (float, "a number of pixels above 0")),
    "objects": (lambda objects: objects, "a list"),
    **dict.fromkeys(
        ("viewer", "listener", "pointing", "image", "camera_frame"),
        (lambda part: part, "a mapping"),
    ),
}
# Fields whose usual forms msgspec takes as they are, which saves a third of a scene's time.
_PLAIN = frozenset({"id", "label", "position", "size", "confidence"})


def read(
    record: object, kind: type[_Record], vertical: str | None = "z", **parts: type[msgspec.Struct]
) -> _Record:
    """A mapping or a struct as a checked `kind`. A null counts as absent.

    A facing loses its `vertical` axis. `parts` gives the kind of each field that is a record.
    """
    if isinstance(record, msgspec.Struct):
        given = msgspec.structs.asdict(record).items()
        record = {key: value for key, value in given if value is not None and value is not _EMPTY}
    if not isinstance(record, (dict, Mapping)):
        first = kind.__struct_fields__[0]
        raise InputError(f"expected a mapping with {first} and so on, got {show(record)}")
    if (plan := _plan(tuple(record), kind.__struct_fields__, vertical)) is None:
        return read(tidied(record, kind.__struct_fields__), kind, vertical, **parts)
    for field, part in parts.items():
        if field in plan.keys and record[plan.keys[field]] is not None:
            with located(field):
                record = {**record, plan.keys[field]: read(record[plan.keys[field]], part)}
    try:
        return _converted(record, kind, plan.quick)
    except InputError:
        return _converted(record, kind, plan.thorough)


_Steps = list[tuple[str, object, Callable[[Any], Any] | None]]  # a field, its key, what tidies it


class _Plan(NamedTuple):
    keys: dict[str, object]
    quick: _Steps
    thorough: _Steps


def _converted(record: Mapping[Any, Any], kind: type[_Record], steps: _Steps) -> _Record:
    values = {}
    try:
        for field, key, tidy in steps:
            value = record[key]
            if value is not None and (tidy is None or (value := tidy(value)) is not None):
                values[field] = value
        if labels := values.get("labels"):
            values.setdefault("label", max(labels, key=labels.get))
        return msgspec.convert(values, kind)
    except msgspec.ValidationError as error:
        field = re.findall(r"(?:`\$\.|required field `)(\w+)", str(error))[-1]
    except (AttributeError, KeyError, OverflowError, TypeError, ValueError):
        pass
    key = next((key for name, key, _ in steps if name == field), None)
    if (value := record.get(key)) is None:
        raise InputError(f"{field}: this field is required")
    name = key if key in SYNONYMS else field
    raise InputError(f"{name}: expected {_FIELDS[field][1]}, got {show(value)}")


@lru_cache(_CACHED_SPELLINGS)  # most records of a scene have the same keys
def _plan(keys: tuple[object, ...], fields: tuple[str, ...], vertical: str | None) -> _Plan | None:
    """How to read a record with these keys; None if it must be tidied first."""
    names = [str(key).lower().replace("colour", "color") for key in keys]
    for name in names:
        if name in fields and names.count(name) > 1:
            raise InputError(f"{name}: given twice")
    if LOOSE.intersection(names):
        return None
    names = [name if SYNONYMS.get(name) in names else SYNONYMS.get(name, name) for name in names]
    for name, field in product(names, fields):  # beside a real "id", a "uid" is extra and no slip
        if name not in fields and field not in (*names, *_NO_SLIPS) and _resembles(name, field):
            raise InputError(f"unknown field {name!r}; did you mean {field!r}?")
    by_field = {name: key for name, key in zip(names, keys, strict=True) if name in fields}
    tidiers = {field: _FIELDS[field][0] for field in by_field}
    tidiers["facing"] = partial(_facing, vertical=vertical)
    steps: _Steps = [(field, key, tidiers[field]) for field, key in by_field.items()]
    return _Plan(
        by_field, [(f, key, None if f in _PLAIN else tidy) for f, key, tidy in steps], steps
    )


def _resembles(name: str, field: str) -> bool:
    abbreviates = len(name) >= _SHORTEST_ABBREVIATION and field.startswith(name)
    return abbreviates or is_slip(name, field)
