"""The errors that whichone raises on purpose, and what helps to word them."""

import reprlib
from collections.abc import Iterator
from contextlib import contextmanager

# Abridges a value, so that a message stays short whatever the input.
_abridger = reprlib.Repr()
_abridger.maxstring, _abridger.maxlevel = 80, 2
show = _abridger.repr
_TWO_SLIPS_FROM = 9  # letters


class WhichoneError(Exception):
    """Something that the user can put right. The message names the cause and the place."""


class InputError(WhichoneError, ValueError):
    """A scene, description, corpus or other input that cannot be used."""


class MissingExtraError(WhichoneError, ImportError):
    """A feature whose optional dependencies are not installed."""


def is_slip(name: str, field: str) -> bool:
    """Whether an unknown name is probably this field, mistyped."""
    from rapidfuzz.distance import OSA  # little input has unknown fields, so little pays the import

    return OSA.distance(name, field) <= (2 if len(field) >= _TWO_SLIPS_FROM else 1)


@contextmanager
def located(place: object) -> Iterator[None]:
    """Names the place of bad input in the block, or of a file that the system refuses."""
    try:
        yield
    except (InputError, OSError) as error:
        raise InputError(f"{place}: {getattr(error, 'strerror', None) or error}") from None
