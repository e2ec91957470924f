"""Reading files a line at a time, and writing them so that a crash never leaves half of one."""

import gzip
import os
import shutil
import stat
import time
import tomllib
import zlib
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from whichone.errors import InputError

MAX_LINE_BYTES = 64 * 2**20
_COARSEST_CLOCK = 2  # seconds within which a file system may give two writes the same time

_Loaded = TypeVar("_Loaded")


def bundled(beside: str, name: str) -> dict[str, Any]:
    """A TOML file in the `data` folder beside a module's `__file__`."""
    return tomllib.loads((Path(beside).parent / "data" / name).read_text("utf-8"))


def kept_until_changed(load: Callable[[Path], _Loaded], most: int) -> Callable[[Path], _Loaded]:
    """`load`, giving the same result until the file changes, for the `most` latest paths."""
    latest = lru_cache(most)(lambda path: lru_cache(1)(lambda _version: load(path)))
    return lambda path: latest(path)(_version(path))


def _version(path: Path) -> object:
    with suppress(OSError, ValueError):  # `load` says what is wrong
        if stat.S_ISREG((status := path.stat()).st_mode):
            if abs(time.time() - status.st_mtime) > _COARSEST_CLOCK:
                return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
            from hashlib import file_digest  # it loads OpenSSL, which a start seldom needs

            with path.open("rb") as file:
                return file_digest(file, "sha256").digest()
    return None


def is_gzipped(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def read_lines(path: Path) -> Iterator[bytes]:
    """The lines of a file, which is gzipped if its name ends in `.gz`."""
    try:
        with gzip.open(path) if is_gzipped(path) else path.open("rb") as file:
            yield from lines_of(file, str(path))
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}") from error


def lines_of(file: BinaryIO | gzip.GzipFile, name: str) -> Iterator[bytes]:
    for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_BYTES + 1), b""), start=1):
        if len(line) > MAX_LINE_BYTES:
            raise InputError(f"{name}:{number}: a line may be at most {MAX_LINE_BYTES >> 20} MiB")
        yield line.removeprefix(BOM_UTF8)  # on any line, as files may be concatenated


def numbered(lines: Iterable[bytes], name: object) -> Iterator[tuple[str, bytes]]:
    """The lines that are not blank, each after its place."""
    return ((f"{name}:{number}", line) for number, line in enumerate(lines, 1) if line.strip())


@contextmanager
def write_atomically(path: Path) -> Iterator[BinaryIO]:
    """A file that replaces `path`, or what it links to, once it has been written whole."""
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        raise InputError(f"cannot write {path}: it is a folder, a device or a pipe")
    partial = target.with_name(f".{target.name}.{os.urandom(4).hex()}.partial")
    try:
        with partial.open("xb") as file:
            with suppress(OSError):  # there is no old file, or the file system has no modes
                shutil.copymode(target, partial)
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from error
    finally:
        with suppress(OSError):
            partial.unlink()
    _sync_folder(target.parent)


def _sync_folder(folder: Path) -> None:
    """Makes a new file's name survive a power cut, where folders can be opened at all."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
