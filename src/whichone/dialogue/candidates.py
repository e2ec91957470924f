"""Overgenerates the sets of traits that rule out all of a thing's rivals, best first."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import combinations, count

import numpy as np

from whichone.dialogue import whereabouts
from whichone.dialogue.landmarks import landmarks_around
from whichone.dialogue.traits import Trait, qualities, sizes
from whichone.scene.layout import Indices
from whichone.understand.context import Context

Traits = tuple[Trait, ...]

_MOST_COMBINED = 8  # the cheapest traits, which are tried together and before a rank
_LEAST_RANK = 1.5  # no rank costs less, so until then none needs working out
_SECOND_PHRASE = 1.0


def cost(traits: Traits) -> float:
    phrases = sum(trait.phrase is not None for trait in traits)
    return sum(trait.cost for trait in traits) + _SECOND_PHRASE * (phrases > 1)


class Candidates:
    """One thing against its rivals.

    A fact, such as "red" or "on the desk", holds whatever the rivals are. A rank, such as
    "tallest", holds among the rivals that the facts before it have spared.
    """

    def __init__(self, context: Context, row: int, rivals: Indices) -> None:
        self._context, self._row, self._rivals = context, row, rivals
        self.facts: list[Trait] = []
        if len(rivals):
            self._around = landmarks_around(context, row)
            facts = (
                *qualities(context, row, rivals),
                *whereabouts.stated(context, row, rivals),
                *whereabouts.contacts(context, row, rivals, self._around),
            )
            self.facts = sorted((f for f in facts if not f.spared.all()), key=lambda f: f.cost)

    def __iter__(self) -> Iterator[Traits]:
        if not len(self._rivals):
            yield ()
            return
        heap: list[tuple[float, int, Traits, bool]] = []
        order = count()

        def push(traits: Traits, is_enough: bool) -> None:
            bound = cost(traits) + (0 if is_enough else _LEAST_RANK)
            heappush(heap, (bound, next(order), traits, is_enough))

        push((), False)
        partial = [fact for fact in self.facts if fact.spared.any()][:_MOST_COMBINED]
        for fact in self.facts:
            if not fact.spared.any():
                push((fact,), True)
        for fact in partial:
            push((fact,), False)
        for first, second in combinations(partial, 2):
            if not (first.spared & second.spared).any() and _may_follow(first, second):
                push((first, second), True)
        while heap:
            _, _, traits, is_enough = heappop(heap)
            if is_enough:
                yield traits
                continue
            for rank in self._ranks(self._rivals[traits[0].spared] if traits else self._rivals):
                if not traits or _may_follow(traits[0], rank):
                    push((*traits, rank), True)

    def _ranks(self, rivals: Indices) -> Iterator[Trait]:
        context, row, around = self._context, self._row, self._around
        yield from sizes(context, row, rivals)
        if not context.layout.placed[np.append(row, rivals)].all():
            return
        yield from whereabouts.heights(context, row, rivals)
        yield from whereabouts.sides(context, row, rivals)
        if around.each:
            yield from whereabouts.distances(context, row, rivals, around)
            flanked = whereabouts.between(context, row, rivals, around)
            yield from (trait for trait in flanked if not trait.spared.any())


def _may_follow(first: Trait, second: Trait) -> bool:
    """Not "on a desk closest to the door", nor "on the desk closest to the desk"."""
    if second.phrase is None or first.phrase is None:
        return True
    nouns = {noun for _, noun in first.mentions}
    return not first.is_open and nouns.isdisjoint(noun for _, noun in second.mentions)
