"""Deep syntactic trees."""

from __future__ import annotations

from typing import NamedTuple


class DeepTree(NamedTuple):
    """A node of a deep syntactic structure (DSyntS): a content word and what depends on it."""

    lexeme: str  # a lemma; for a value, `<slot>`, never its text
    category: str  # word class
    role: str = ""  # relation to the parent
    children: tuple[DeepTree, ...] = ()
