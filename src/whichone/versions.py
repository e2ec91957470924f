"""What a stored file says it is, and whether this whichone can read that."""

import msgspec

from whichone.errors import InputError, show


class Header(msgspec.Struct):
    format: str
    version: int


def check_format(found: Header, newest: Header) -> None:
    if found.format != newest.format:
        raise InputError(f"it is a {show(found.format)} file, not {show(newest.format)}")
    check_version(found.version, newest.version)


def check_version(found: int, newest: int) -> None:
    if found > newest:
        raise InputError(
            f"the format is version {found}, and this whichone reads up to version {newest}; "
            "upgrade whichone"
        )
