"""A cache for the methods of objects that are short-lived and large.

`lru_cache` on a bound method makes a cycle, which keeps a dropped scene until a full collection.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

_Method = TypeVar("_Method", bound=Callable[..., Any])

_MOST_ANSWERS = 4096
_MOST_VALUES = 2_000_000  # over all the answers


class Memory(dict[object, Any]):
    def __init__(self, values_each: int = 1) -> None:
        self.limit = min(_MOST_ANSWERS, _MOST_VALUES // max(values_each, 1))


def remembered(method: _Method) -> _Method:
    """Keeps the method's answers in its object's `memory`, which is emptied when it is full."""

    @wraps(method)
    def recall(self: Any, *arguments: object) -> Any:
        memory, key = self.memory, (method, arguments)
        answer = memory.get(key, memory)
        if answer is memory:
            if len(memory) >= memory.limit:
                memory.clear()
            answer = memory[key] = method(self, *arguments)
        return answer

    return cast(_Method, recall)
