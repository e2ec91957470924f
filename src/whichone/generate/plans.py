"""Sentence plans: a record of how elementary speech acts were combined."""

from __future__ import annotations

from collections.abc import Sequence

from whichone.generate.trees import DeepTree, period
from whichone.value import Value


class SentencePlan(Value, frozen=True):
    """A node of a sentence plan tree (sp-tree)."""

    label: str  # a clause-combining operation, such as "soft-merge"; at a leaf, the act's type
    tree: DeepTree  # all that is said by the acts under this node
    children: tuple[SentencePlan, ...] = ()  # two, but any number in a list, and none at a leaf
    slot: str = ""  # at a leaf, the act's slot

    @property
    def name(self) -> str:
        return f"{self.label}({self.slot})" if self.slot else self.label


def periods(parts: Sequence[SentencePlan]) -> SentencePlan:
    """The sentences one after another, in a balanced tree."""
    if len(parts) == 1:
        return parts[0]
    middle = (len(parts) + 1) // 2
    first, second = periods(parts[:middle]), periods(parts[middle:])
    return SentencePlan("period", period(first.tree, second.tree), (first, second))
