"""Weights in a file: a NumPy `.npz` archive, read without pickle, whose `meta` entry is JSON."""

import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

from whichone.errors import InputError, located
from whichone.files import write_atomically
from whichone.versions import Header, check_format

_LARGEST = 200_000_000  # bytes, unpacked

Arrays = dict[str, NDArray[Any]]


_Meta = TypeVar("_Meta", bound=Header)
_Built = TypeVar("_Built")


def write_archive(path: Path, meta: Header, arrays: Mapping[str, NDArray[Any]]) -> None:
    """Floats are kept at half precision. They hardly compress, and would be slow to unpack."""
    halves = {
        name: a.astype(np.float16) if a.dtype.kind == "f" else a for name, a in arrays.items()
    }
    text = np.frombuffer(msgspec.json.encode(meta), np.uint8)
    with write_atomically(path) as file:
        np.savez(file, allow_pickle=False, meta=text, **halves)


def read_archive(
    path: Path, newest: Header, kind: type[_Meta], build: Callable[[_Meta, Arrays], _Built]
) -> _Built:
    """What `build` makes of the file. Any error in that is put down to damage."""
    try:
        with path.open("rb") as file, zipfile.ZipFile(file) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > _LARGEST:
                raise ValueError(f"it unpacks to more than {_LARGEST:,} bytes")
            arrays = dict(np.lib.npyio.NpzFile(file))
        text = arrays.pop("meta").tobytes()
        with located(path):
            check_format(msgspec.json.decode(text, type=Header), newest)
        return build(msgspec.json.decode(text, type=kind), arrays)
    except InputError:
        raise
    except Exception as error:  # zipfile and NumPy have a dozen ways to reject damage
        name = newest.format.removeprefix("whichone ")
        raise InputError(f"{path}: damaged, or not a {name} model: {error}") from None
