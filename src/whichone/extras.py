"""Report an optional dependency that is not installed."""

from collections.abc import Iterator
from contextlib import contextmanager

from whichone.errors import MissingExtraError


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import in the block into advice on what to install."""
    try:
        yield
    except ImportError as error:
        raise MissingExtraError(extra) from error
