"""Overgenerates the sets of traits that rule out all of a thing's rivals, best first."""

from collections.abc import Iterator
from functools import cached_property
from heapq import heappop, heappush
from itertools import combinations, count
from typing import NamedTuple

import numpy as np

from whichone.arrays import Indices, Mask
from whichone.ground.context import Context
from whichone.meaning.concepts import Concept
from whichone.refer import orderings, whereabouts
from whichone.refer.landmarks import landmarks_around
from whichone.refer.traits import Trait, captioned, heights, qualities, shades, sizes, tiers

Traits = tuple[Trait, ...]

ADJECTIVES = ("colour", "attribute", "size", "height")  # kinds of trait; the rest are phrases
_GIVEN = ("area", "colour", "attribute", "height")
_MEASURED = 2.0  # a measured colour costs more than this, and so does a height in a room
_MOST_TRAITS, _MOST_PHRASES = 3, 2
_MOST_COMBINED = 10  # the most promising facts, which are tried together and before a rank
_LEAST_RANK = 1.5  # no rank costs less, so until then none needs working out
_SECOND_PHRASE, _WHOLE_JOB = 1.0, 4.0  # costs


class Draft(NamedTuple):
    noun: str
    traits: Traits

    @property
    def concept(self) -> Concept:
        return Concept(self.noun, tuple(trait.constraint for trait in self.traits))


def cost(traits: Traits) -> float:
    phrases = sum(trait.kind not in ADJECTIVES for trait in traits)
    return sum(trait.cost for trait in traits) + _SECOND_PHRASE * (phrases > 1)


def promise(fact: Trait) -> float:
    """Its cost, plus a guess at that of ruling out the rivals that it leaves."""
    return fact.cost + _WHOLE_JOB * float(fact.spared.mean())


class Candidates:
    """One thing against its rivals. `at_a_glance` keeps to what is short and plain to see.

    A fact, such as "red" or "on the desk", holds whatever the rivals are. A rank, such as
    "tallest", holds among the rivals that the facts before it have spared.
    """

    def __init__(self, context: Context, row: int, rivals: Indices, at_a_glance: bool = False):
        self._context, self._row, self._rivals = context.placing(row), row, rivals
        self._at_a_glance, self._may_say = at_a_glance, _is_plain if at_a_glance else agree
        self._ranks: dict[bytes, list[Trait]] = {}  # many sets of facts spare the same rivals

    @cached_property
    def facts(self) -> list[Trait]:
        """Those that rule out some rival, or with no rivals all of them; cheapest first."""
        context, row, rivals = self._context, self._row, self._rivals
        around = landmarks_around(context, row, self._at_a_glance)
        facts = (
            *qualities(context, row, rivals),
            *captioned(context, row, rivals),
            *whereabouts.stated(context, row, rivals),
            *whereabouts.corner(context, row, rivals),
            *whereabouts.contacts(context, row, rivals, around),
            *tiers(context, row, rivals),
        )
        useful = (f for f in facts if self._may_say((f,)) and not (len(rivals) and f.spared.all()))
        return sorted(useful, key=lambda fact: fact.cost)

    def drafts(self, noun: str) -> Iterator[Draft]:
        order = count()
        heap: list[tuple[float, int, Traits, Mask]] = sorted(
            (cost(traits) + _LEAST_RANK * spared.any(), next(order), traits, spared)
            for traits, spared in self._sets_of_facts()
        )
        while heap:
            _, _, traits, spared = heappop(heap)
            if not spared.any():
                yield Draft(noun, traits)
                continue
            if (left := spared.tobytes()) not in self._ranks:
                self._ranks[left] = list(self.ranks(self._rivals[spared]))
            for rank in self._ranks[left]:
                if self._may_say(whole := (*traits, rank)):
                    heappush(heap, (cost(whole), next(order), whole, rank.spared))

    def _sets_of_facts(self) -> Iterator[tuple[Traits, Mask]]:
        yield (), np.ones(len(self._rivals), dtype=bool)
        facts = self.facts if len(self._rivals) else []
        partial = sorted((f for f in facts if f.spared.any()), key=promise)[:_MOST_COMBINED]
        for fact in (*(fact for fact in facts if not fact.spared.any()), *partial):
            yield (fact,), fact.spared
        for pair in filter(self._may_say, combinations(partial, 2)):
            spared = pair[0].spared & pair[1].spared
            if all(spared.sum() < fact.spared.sum() for fact in pair):
                yield pair, spared

    def ranks(self, rivals: Indices) -> Iterator[Trait]:
        """The ranks that the thing clearly has among these rivals."""
        context, row = self._context, self._row
        yield from sizes(context, row, rivals)
        yield from shades(context, row, rivals)
        yield from heights(context, row, rivals)
        if context.layout.placed[np.append(row, rivals)].all():
            around = landmarks_around(context, row, self._at_a_glance)
            yield from orderings.sides(context, row, rivals)
            yield from orderings.distances(context, row, rivals, around)


def agree(traits: Traits) -> bool:
    """Whether they read well together: few phrases, and nothing named or said twice."""
    nouns = [mark.noun for trait in traits for mark in trait.constraint.landmarks]
    kinds = [trait.kind for trait in traits if trait.kind in ADJECTIVES]
    if "height" in kinds and any(t.constraint.ordinal and t.kind == "side" for t in traits):
        return False  # "the third bottom book from the left"
    is_short = len(traits) <= min(_MOST_TRAITS, len(kinds) + _MOST_PHRASES)
    return is_short and len(set(nouns)) == len(nouns) and len(set(kinds)) == len(kinds)


def is_simple(traits: Traits) -> bool:
    """One trait, with nothing to count, and no landmark that is the farthest or is described."""
    said = traits[0].constraint
    is_hard = (
        said.ordinal or said.matcher == "farthest" or any(m.constraints for m in said.landmarks)
    )
    return len(traits) == 1 and not is_hard


def _is_plain(traits: Traits) -> bool:
    """One trait; or two, if one of them is what the scene itself gives."""
    is_given = any(trait.kind in _GIVEN and trait.cost < _MEASURED for trait in traits)
    is_short = len(traits) <= 1 + is_given
    return is_short and all(trait.is_plain for trait in traits) and agree(traits)
