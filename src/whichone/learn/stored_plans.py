"""Sentence plans as ratings files keep them.

Features are not stored: they are many times larger than the two trees that they come from, and
would go out of date. These types are the file format, so they do not follow the generator's own.
"""

from __future__ import annotations

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from whichone.generate.plans import SentencePlan
from whichone.generate.trees import DeepTree

_NOT_KEPT = DeepTree("", "")
# A node's other fields go by name, so that the generator can gain or lose some. No feature
# reads the last two.
_DETAILS = {
    name: default
    for name, default in asdict(_NOT_KEPT).items()
    if name not in ("lexeme", "category", "role", "children", "event", "later")
}


class StoredTree(Struct, frozen=True, array_like=True):
    """A deep syntactic tree."""

    lexeme: str
    category: str
    role: str
    children: tuple[StoredTree, ...]
    details: dict[str, Any]

    @classmethod
    def of(cls, tree: DeepTree) -> StoredTree:
        details = {name: v for name, v in asdict(tree).items() if _DETAILS.get(name, v) != v}
        children = tuple(map(cls.of, tree.children))
        return cls(tree.lexeme, tree.category, tree.role, children, details)

    def restore(self) -> DeepTree:
        children = tuple(child.restore() for child in self.children)
        details = {
            name: value
            for name, value in self.details.items()
            if name in _DETAILS and isinstance(value, type(_DETAILS[name]))
        }
        return DeepTree(self.lexeme, self.category, role=self.role, children=children, **details)


class StoredPlan(Struct, frozen=True, array_like=True):
    """A sentence plan tree without its deep trees, of which features read only the root's."""

    label: str
    slot: str
    children: tuple[StoredPlan, ...]

    @classmethod
    def of(cls, plan: SentencePlan) -> StoredPlan:
        return cls(plan.label, plan.slot, tuple(map(cls.of, plan.children)))

    def restore(self, tree: DeepTree = _NOT_KEPT) -> SentencePlan:
        children = tuple(child.restore() for child in self.children)
        return SentencePlan(self.label, tree, children=children, slot=self.slot)
