"""Relations that a scene states outright. They outrank its geometry."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np

from whichone.arrays import Floats, Indices, Mask, mask_of
from whichone.caching import new_memory, remembered
from whichone.files import bundled
from whichone.ground.matchers import MISMATCH, TUNED
from whichone.scene import Thing
from whichone.scene.layout import SITES
from whichone.words.glossary import Glossary

_MOST_BASES = 16  # the places of a holder that its contents are loosely in too
_NO_PAIR = -1  # so that a table of pairs is never empty


@cache  # few scenes state a relation
def _rules() -> dict[str, Any]:
    return bundled(__file__, "stated.toml")


@cache
def support_for(relation: str) -> dict[str, float]:
    """How far each relation that is stated bears out one that is said."""
    rules = _rules()
    support = dict.fromkeys(rules["close"] if relation in rules["met_by_close"] else (), 0.5)
    return support | rules["borne_out_by"].get(relation, {}) | {relation: 1}


class _Bearing(NamedTuple):
    """What the facts say of one relation."""

    otherwise: Floats  # [row]: its fit with a landmark that is not listed; 0 if geometry decides
    pairs: Indices  # in order, each as one number: thing * count + landmark
    degrees: Floats  # [pair]


class StatedRelations:
    def __init__(self, things: Sequence[Thing], glossary: Glossary) -> None:
        rows = {thing.id: row for row, thing in enumerate(things)}
        self._facts: dict[int, list[tuple[str, int]]] = {}
        self._own: dict[int, set[str]] = {}
        for row, thing in enumerate(things):
            for wording, other in thing.related():
                relation = glossary.relation_named(wording)
                self._facts.setdefault(row, []).append((relation, rows[other]))
                self._own.setdefault(row, set()).add(relation)
                if converse := _rules()["converse"].get(relation):
                    self._facts.setdefault(rows[other], []).append((converse, row))
        self.memory, self._count = new_memory(len(things)), len(things) + len(SITES)

    @cached_property
    def _is_related(self) -> Mask:
        return mask_of([*self._facts], self._count)

    @cached_property
    def _is_put(self) -> Mask:
        """[row]: whether it is stated to be on, in or under something."""
        put = [row for row, own in self._own.items() if own.intersection(_rules()["placements"])]
        return mask_of(put, self._count)

    @cached_property
    def _pairs(self) -> Indices:
        pairs = [row * self._count + other for row in self._facts for other in self.others(row)]
        return np.array(pairs)

    def __bool__(self) -> bool:
        return bool(self._facts)

    def others(self, row: int) -> list[int]:
        """The things that this one is stated to be related to."""
        return [other for _, other in self._facts.get(row, ())]

    def overrule(
        self, relation: str, things: Indices, landmarks: Indices, fit: Floats, located: Mask
    ) -> Floats:
        """`fit`, with stated facts in place of geometry. All arguments broadcast together."""
        rules, said = _rules(), self._bearing_on(relation)
        # Without geometry, what is stated of a thing is all that there is to go on.
        fit = np.where(self._is_related[things] & ~located, fit * TUNED.word.unsaid, fit)
        fit = np.where(said.otherwise[things] > 0, said.otherwise[things], fit)
        pairs = things * self._count + landmarks
        at = said.pairs.searchsorted(pairs).clip(max=len(said.pairs) - 1)
        fit = np.where(said.pairs[at] == pairs, said.degrees[at], fit)
        if relation in ("with", "supporting"):
            is_holder = np.isin(landmarks * self._count + things, self._pairs)
            fit = np.where(self._is_put[landmarks] & ~is_holder, rules["elsewhere"], fit)
        return fit

    @remembered
    def _bearing_on(self, relation: str) -> _Bearing:
        rules, support = _rules(), support_for(relation)
        otherwise = np.zeros(self._count)
        otherwise[[row for row, own in self._own.items() if relation in own]] = rules["elsewhere"]
        otherwise[self._is_put & (relation in rules["placements"])] = MISMATCH
        degrees = {_NO_PAIR: 0.0}
        for row, other, degree in self._degrees(support):
            pair = row * self._count + other
            degrees[pair] = max(degrees.get(pair, 0), degree)
        pairs = sorted(degrees)
        return _Bearing(otherwise, np.array(pairs), np.array([degrees[pair] for pair in pairs]))

    def _degrees(self, support: dict[str, float]) -> Iterator[tuple[int, int, float]]:
        """Each thing, a landmark, and how far a fact or a chain of two bears the relation out."""
        rules = _rules()
        further = {name: support[name] for name in rules["placements"] if name in support}
        bases = {
            row: [(base, further[stated]) for stated, base in facts if stated in further]
            for row, facts in (self._facts.items() if further else ())
        }
        for row, facts in self._facts.items():
            for stated, other in facts:
                yield row, other, support.get(stated, rules["elsewhere"])
                if stated in ("in", "on"):
                    for base, degree in bases.get(other, [])[:_MOST_BASES]:
                        if base != row:
                            yield row, base, rules["loosely"] * degree
