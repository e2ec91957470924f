"""What the readers of other programs' messages share."""

from typing import TypeVar

import msgspec

from whichone.errors import InputError

_Message = TypeVar("_Message")


class Vector(msgspec.Struct):
    x: float
    y: float
    z: float


def checked(data: object, kind: type[_Message], name: str) -> _Message:
    """`data` as a `kind`. Numerals count as numbers, which is how the YAML reader gives them."""
    try:
        return msgspec.convert(data, kind, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"not valid {name}: {error}") from None
