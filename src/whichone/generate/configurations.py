"""Traversal, sister and ancestor features: the configurations around each node of a tree.

They are found bottom-up. A node needs only its children's outlines, so equal subtrees share the
work, and an outline forgets whatever cannot grow into a wanted feature.
"""

from collections.abc import Collection
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

CACHE_SIZE = 8192
_UNWANTED = "\0"  # stands for a traversal that is no part of any wanted feature


class Outline(NamedTuple):
    """What the nodes above a subtree need to know of it."""

    label: str
    traversals: tuple[str, ...]  # in preorder, by depth; the last holds for greater depths too
    paths: tuple[str, ...]  # from each node of the subtree up to its root


class Family:
    """The features whose names share a prefix: all of them, or those that are `wanted`."""

    def __init__(self, prefix: str, wanted: Collection[str] | None) -> None:
        self.prefix = prefix
        self._wanted = wanted
        self._endings = "\n".join(n[len(prefix) :] for n in wanted or () if n.startswith(prefix))
        self.used = wanted is None or bool(self._endings)

    def may_contain(self, labels: str) -> bool:
        return self._wanted is None or labels in self._endings

    def names(self, endings: list[str]) -> list[str]:
        names = [self.prefix + ending for ending in endings]
        return names if self._wanted is None else [n for n in names if n in self._wanted]


class Configurations:
    """The local features of one way of labelling one kind of tree."""

    def __init__(self, prefix: str, wanted: Collection[str] | None) -> None:
        self._traversal = Family(f"{prefix}-traversal-", wanted)
        self._sisters = Family(f"{prefix}-sisters-", wanted)
        self._ancestor = Family(f"{prefix}-ancestor-", wanted)
        self.used = self._traversal.used or self._sisters.used or self._ancestor.used
        self.at = lru_cache(CACHE_SIZE)(self._at)

    def _at(self, label: str, *children: Outline) -> tuple[Outline, tuple[str, ...]]:
        """A node's outline, and the features that the node completes."""
        traversals = [label]
        for depth in range(max([len(child.traversals) for child in children], default=0)):
            below = [own[min(depth, len(own) - 1)] for _, own, _ in children]
            traversals.append("*".join([label, *below]))
        paths = [f"{path}*{label}" for child in children for path in child.paths]
        sisters = [f"{left.label}*{right.label}" for left, right in pairwise(children)]
        names = (
            *self._traversal.names(traversals),
            *self._sisters.names(sisters),
            *self._ancestor.names(paths),
        )
        traversals = [t if self._traversal.may_contain(t) else _UNWANTED for t in traversals]
        while traversals[-2:] == [_UNWANTED, _UNWANTED]:
            traversals.pop()
        open_paths = tuple(filter(self._ancestor.may_contain, [label, *paths]))
        return Outline(label, tuple(traversals), open_paths), names
