"""Writes to the terminal. Labels and ids are other people's text, so they are escaped."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from time import monotonic
from typing import TypeVar

# Control codes, line separators, and the marks that reverse the direction of text.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_SECONDS_BETWEEN_UPDATES = 0.2

_Item = TypeVar("_Item")


def escape(text: str) -> str:
    """One line, with control characters spelt out."""
    return _CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def escape_lines(text: str) -> str:
    """As `escape`, but keeps line breaks."""
    return "\n".join(map(escape, text.split("\n")))


def warn(message: str) -> None:
    """Tells the user of a problem."""
    print(f"whichone: {escape_lines(message)}", file=sys.stderr)


def table(rows: Sequence[Sequence[str]], align: str) -> str:
    """Lines up cells. `align` has a `<` or `>` for each column."""
    cells = [[escape(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = (
        "  ".join(
            f"{cell:{side}{width}}" for cell, side, width in zip(row, align, widths, strict=True)
        )
        for row in cells
    )
    return "\n".join(line.rstrip() for line in lines)


def with_progress(rows: Iterable[_Item]) -> Iterator[_Item]:
    """Passes rows through, counting them on stderr if that is a terminal."""
    if not sys.stderr.isatty():
        yield from rows
        return
    line, due = "", 0.0
    try:
        for count, row in enumerate(rows, start=1):
            if monotonic() >= due:
                line, due = f"row {count:,}", monotonic() + _SECONDS_BETWEEN_UPDATES
                print(f"\r{line}", end="", file=sys.stderr, flush=True)
            yield row
    finally:
        print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)
