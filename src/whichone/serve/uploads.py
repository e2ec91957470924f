"""Hands what a client has sent to a reader of files."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from whichone.errors import InputError


@contextmanager
def as_file(content: bytes, name: str, suffix: str = "") -> Iterator[Path]:
    """A temporary file. An error in the block calls it `name`, which is no part of its path."""
    with TemporaryDirectory() as folder:
        path = Path(folder, f"upload{suffix}")
        path.write_bytes(content)
        try:
            yield path
        except InputError as error:
            raise InputError(str(error).replace(str(path), name)) from None
