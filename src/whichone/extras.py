"""Report an optional dependency that is not installed."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from whichone.errors import MissingExtraError


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import in the block into advice on what to install."""
    try:
        yield
    except MissingExtraError:
        raise
    except ImportError as error:
        raise MissingExtraError(
            f"this needs whichone's '{extra}' extra; {_advice(extra)}"
        ) from error


def _advice(extra: str) -> str:
    """Names the extra's own requirements: on an index, `whichone` may be someone else's package."""
    from importlib.metadata import distributions  # slow to import, and seldom needed

    installed = next(iter(distributions(name="whichone")), None)
    declared = [line.partition(";") for line in (installed and installed.requires) or ()]
    needed = [name.strip() for name, _, marker in declared if extra in re.findall(r"\w+", marker)]
    if not needed:
        return "install the packages that its pyproject.toml lists under that name"
    # Double quotes work in every shell.
    words = (
        f'"{word}"' if re.search(r"[\s<>]", word) else word for word in [sys.executable, *needed]
    )
    return f"to add it, run: {next(words)} -m pip install {' '.join(words)}"
