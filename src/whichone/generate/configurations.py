"""Traversal, sister and ancestor features: the configurations around each node of a tree.

They are found bottom-up. A node needs only its children's outlines, so equal subtrees share the
work, and an outline forgets whatever cannot grow into a wanted feature.
"""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, pairwise

CACHE_SIZE = 8192
_UNWANTED = "\0"  # stands for labels that are no part of any wanted feature


@dataclass(eq=False, slots=True)
class Outline:
    """What the nodes above a subtree need to know of it. Equal ones are shared, to hash fast."""

    label: str
    traversals: tuple[str, ...]  # in preorder, by depth; the last holds for greater depths too
    paths: tuple[str, ...]  # from each node of the subtree up to its root


class _Everything:
    def __contains__(self, _: object) -> bool:
        return True


class Family:
    """The features whose names share a prefix: all of them, or those that are `wanted`."""

    def __init__(self, prefix: str, wanted: Collection[str] | None) -> None:
        self.prefix = prefix
        own = {name[len(prefix) :] for name in wanted or () if name.startswith(prefix)}
        self.used = wanted is None or bool(own)
        self._endings = _Everything() if wanted is None else own
        runs = {
            (start, "*".join(labels[start:stop]))
            for labels in (ending.split("*") for ending in own)
            for start, stop in combinations(range(len(labels) + 1), 2)
        }
        # The runs of labels that begin a wanted feature, and those that come later in one.
        self.openings = _Everything() if wanted is None else {r for at, r in runs if not at}
        self.sequels = _Everything() if wanted is None else {r for at, r in runs if at}

    def names(self, endings: list[str]) -> list[str]:
        return [self.prefix + ending for ending in endings if ending in self._endings]


class Configurations:
    """The local features of one way of labelling one kind of tree."""

    def __init__(self, prefix: str, wanted: Collection[str] | None) -> None:
        self._traversal = Family(f"{prefix}-traversal-", wanted)
        self._sisters = Family(f"{prefix}-sisters-", wanted)
        self._ancestor = Family(f"{prefix}-ancestor-", wanted)
        self._outline = lru_cache(CACHE_SIZE)(Outline)
        self.at = lru_cache(CACHE_SIZE)(self._at)

    def _at(self, label: str, *children: Outline) -> tuple[Outline, tuple[str, ...]]:
        """A node's outline, and the features that the node completes."""
        traversals = self._traversals(label, children)
        paths = [f"{path}*{label}" for child in children for path in child.paths]
        sisters = [f"{left.label}*{right.label}" for left, right in pairwise(children)]
        names = (
            *self._traversal.names(traversals),
            *self._sisters.names(sisters),
            *self._ancestor.names(paths),
        )
        traversals = [t if t in self._traversal.sequels else _UNWANTED for t in traversals]
        while traversals[-2:] == [_UNWANTED, _UNWANTED]:
            traversals.pop()
        open_paths = tuple([path for path in [label, *paths] if path in self._ancestor.openings])
        if label not in self._sisters.openings and label not in self._sisters.sequels:
            label = _UNWANTED
        return self._outline(label, tuple(traversals), open_paths), names

    def _traversals(self, label: str, children: tuple[Outline, ...]) -> list[str]:
        traversals = [label]
        for depth in range(max([len(child.traversals) for child in children], default=0)):
            below = [c.traversals[depth if depth < len(c.traversals) else -1] for c in children]
            traversals.append("*".join([label, *below]))
        return traversals
