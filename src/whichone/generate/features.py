"""The features of a sentence plan, as in section 4.3 of the SPoT paper.

`sp-` features describe the sentence plan tree and `dsynt-` features the deep syntactic tree at its
root. Plain ones name operations, act types and word classes; `-lex-` ones add slots and lexemes.
"""

from collections import Counter
from collections.abc import Callable, Collection
from functools import cache, lru_cache
from operator import attrgetter

from whichone.generate.configurations import CACHE_SIZE, Configurations, Family, Outline
from whichone.generate.plans import SentencePlan
from whichone.generate.trees import DeepTree


def features(plan: SentencePlan) -> dict[str, float]:
    """Every feature whose value is not 0."""
    return _everything()(plan)


class Extractor:
    """Finds a plan's features, with no work for families that have none of the `wanted` ones."""

    def __init__(self, wanted: Collection[str] | None = None) -> None:
        self._plan_views = [
            view
            for view in (
                _PlanView("sp", attrgetter("label"), wanted),
                _PlanView("sp-lex", _with_slot, wanted),
            )
            if view.configurations.used or view.leaf.used
        ]
        self._tree_views = [
            view
            for view in (
                _TreeView("dsynt", attrgetter("category"), wanted),
                _TreeView("dsynt-lex", attrgetter("lexeme"), wanted),
            )
            if view.configurations.used
        ]
        self._global = Family("sp-global-", wanted)

    def __call__(self, plan: SentencePlan) -> dict[str, float]:
        names: list[str] = []
        for plan_view in self._plan_views:
            names += plan_view.names(plan)
        for tree_view in self._tree_views:
            names += tree_view.walk(plan.tree)[1]
        found: dict[str, float] = dict(Counter(names))
        if self._global.used:
            spans: dict[str, list[int]] = {}
            _count_leaves(plan, spans)
            for operation, sizes in spans.items():
                name = self._global.prefix + operation
                found[f"{name}-min"], found[f"{name}-max"] = min(sizes), max(sizes)
                found[f"{name}-avg"] = sum(sizes) / len(sizes)
        return found


class _PlanView:
    """The local and leaf features of sentence plan trees under one labelling."""

    def __init__(
        self, prefix: str, label: Callable[[SentencePlan], str], wanted: Collection[str] | None
    ) -> None:
        self.configurations = Configurations(prefix, wanted)
        self.leaf = Family(f"{prefix}-leaf-", wanted)
        self._label = label

    def names(self, plan: SentencePlan) -> list[str]:
        names: list[str] = []
        frontier: list[str] = []
        self._walk(plan, names, frontier)
        beginnings = frontier[:1]
        for label in frontier[1:]:
            if not self.leaf.may_contain(beginnings[-1]):
                break
            beginnings.append(f"{beginnings[-1]}*{label}")
        return names + self.leaf.names(beginnings)

    def _walk(self, plan: SentencePlan, names: list[str], frontier: list[str]) -> Outline:
        label = self._label(plan)
        if plan.children:
            children = [self._walk(child, names, frontier) for child in plan.children]
            outline, own = self.configurations.at(label, *children)
        else:
            frontier.append(label)
            outline, own = self.configurations.at(label)
        names += own
        return outline


class _TreeView:
    """The local features of deep syntactic trees under one labelling."""

    def __init__(
        self, prefix: str, label: Callable[[DeepTree], str], wanted: Collection[str] | None
    ) -> None:
        self.configurations = Configurations(prefix, wanted)
        self._label = label
        # Trees hold slots, not values, so the same subtrees come back in turn after turn.
        self.walk = lru_cache(CACHE_SIZE)(self._walk)

    def _walk(self, tree: DeepTree) -> tuple[Outline, tuple[str, ...]]:
        children = []
        names: tuple[str, ...] = ()
        for child in tree.children:
            outline, below = self.walk(child)
            children.append(outline)
            names += below
        outline, own = self.configurations.at(self._label(tree), *children)
        return outline, names + own


def _with_slot(plan: SentencePlan) -> str:
    return f"{plan.label}({plan.slot})" if plan.slot else plan.label


def _count_leaves(plan: SentencePlan, spans: dict[str, list[int]]) -> int:
    """The number of acts under a node. `spans` collects that number for every operation."""
    leaves = 0
    for child in plan.children:
        leaves += _count_leaves(child, spans) if child.children else 1
    if leaves:
        spans.setdefault(plan.label, []).append(leaves)
    return leaves


@cache
def _everything() -> Extractor:
    return Extractor()
