"""What the readers of other programs' files share."""

from typing import Annotated, Any, TypeVar

import msgspec

from whichone.errors import InputError
from whichone.files import bundled

# Far beyond any room, and small enough that squares and volumes cannot overflow.
MAX_MAGNITUDE = 1e9
PERCENT, LEAST_PERCENT = 100, 2  # from 1 to 2, a number may as well be a score of another kind
UNLABELLED = "object"
RELATIONS: list[str] = bundled(__file__, "csv.toml")["relations"]

Number = Annotated[float, msgspec.Meta(ge=-MAX_MAGNITUDE, le=MAX_MAGNITUDE)]

_Message = TypeVar("_Message")


class Vector(msgspec.Struct):
    x: Number
    y: Number
    z: Number


class Row(dict[str, object]):
    """A thing that knows which line it came from, so that an error can name it."""

    line: int


def detection_id(index: int) -> str:
    """The id of a detection that has none. It says nothing about another frame."""
    return f"detection{index}"


def corners_of(xywh: Any) -> list[float]:
    left, top, width, height = map(float, xywh)
    return [left, top, left + width, top + height]


def checked(data: object, kind: type[_Message], name: str) -> _Message:
    """`data` as a `kind`. Numerals count as numbers, which is how the YAML reader gives them."""
    try:
        return msgspec.convert(data, kind, strict=False)
    except (msgspec.ValidationError, UnicodeEncodeError) as error:
        raise InputError(f"not valid {name}: {error}") from None
