"""Writes a batch's results: a line of JSON for each row, whatever goes wrong with it."""

import json
from collections.abc import Callable, Iterable
from typing import TypeVar

from whichone.cli.terminal import warn
from whichone.errors import WhichoneError

_Row = TypeVar("_Row")


def write_results(
    rows: Iterable[tuple[str, _Row]], result_of: Callable[[_Row], object], *, is_piped: bool
) -> None:
    """Each row comes with its place, which an error names."""
    failures = 0
    for place, row in rows:
        try:
            line = json.dumps(result_of(row), allow_nan=False)
        except Exception as error:
            # Not even a bug that one row hits may cost the caller the rows after it.
            problem = error if isinstance(error, WhichoneError) else f"internal error: {error!r}"
            line = json.dumps({"error": f"{place}: {problem}"})
            failures += 1
        # A program that writes rows to stdin may wait for each result before it writes the next.
        print(line, flush=is_piped)
    if failures:
        warn(f'{failures:,} of the rows gave an "error"')
