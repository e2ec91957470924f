"""Words the rows of a JSON Lines file, each of which names its own phrasebook."""

import gzip
import json
import zlib
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from whichone.errors import InputError
from whichone.generate.planner import Planner
from whichone.generate.ranker import Ranker

_CACHED_PHRASEBOOKS = 256


def read_lines(path: Path) -> Iterator[bytes]:
    """The lines of a file, which is gzipped if its name ends in `.gz`."""
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as lines:
            yield from lines
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}") from error


class Batch:
    """Keeps a planner for each phrasebook. Their paths are relative to `folder`."""

    def __init__(self, folder: Path, ranker: Ranker | None = None, seed: int = 0) -> None:
        self._planner = lru_cache(_CACHED_PHRASEBOOKS)(
            lambda name: Planner(folder / name, ranker=ranker, seed=seed)
        )

    def read(self, line: bytes) -> tuple[Planner, list[Any]]:
        """A row's planner and acts."""
        try:
            # Numbers stay as they were written: 4.50 must not become 4.5.
            row = json.loads(line.decode("utf-8-sig"), parse_float=str, parse_int=str)
        except (ValueError, RecursionError) as error:
            raise InputError(f"not valid JSON: {error}") from None
        if not isinstance(row, dict) or not isinstance(row.get("phrasebook"), str):
            raise InputError('a row needs "phrasebook", a path, and "acts"')
        if not isinstance(row.get("acts"), list):
            raise InputError('a row needs "acts", a list')
        return self._planner(row["phrasebook"]), row["acts"]
