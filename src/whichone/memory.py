"""A cache for the methods of objects that are short-lived and large."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, TypeVar
from weakref import proxy

_Method = TypeVar("_Method", bound=Callable[..., Any])

_MOST_ANSWERS = 1024
_MOST_VALUES = 2_000_000  # over all the answers of one method


def remembered(method: _Method, values_each: int = 1) -> _Method:
    """A bound method's latest answers. It holds its object weakly, so that no cycle keeps it."""
    bound: Any = method
    cache: Any = lru_cache(min(_MOST_ANSWERS, _MOST_VALUES // max(values_each, 1)))
    return cache(partial(bound.__func__, proxy(bound.__self__)))
