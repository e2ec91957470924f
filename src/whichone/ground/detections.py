"""How sure a detector is of each thing, and which of its boxes are one thing to the speaker."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from whichone.arrays import TINY, Floats, Indices, Mask
from whichone.caching import new_memory, remembered
from whichone.ground import PRIORS
from whichone.scene import Thing
from whichone.scene.overlaps import ALL_COMPARED, Overlap, overlaps
from whichone.scene.vocabulary import Wording

_MY = PRIORS.detections
# If a detector misses one thing in ten, a fainter box is not sure enough to be the one spoken of.
FAINT = 0.37


class Detections:
    def __init__(self, things: Sequence[Thing], wordings: Sequence[Wording], rows: int) -> None:
        self._things, self._wordings, self.memory = things, wordings, new_memory(rows)
        given = [thing.confidence for thing in things] + [None] * (rows - len(things))
        # [row]: whether a detector gave it, and the chance that there is such a thing.
        self.is_seen: Mask = np.array([each is not None for each in given])
        self.is_seen[[row for row, thing in enumerate(things) if thing.labels]] = True
        self.confidence: Floats = np.array([1.0 if each is None else each for each in given])
        # For each thing with rival labels, the share of its confidence that each kind has.
        self._shares: dict[int, dict[str, float]] = {}
        for row, own in ((row, each) for row, each in enumerate(wordings) if each.rivals):
            shares = dict(own.rivals)
            shares.setdefault(own.label, max(1 - sum(shares.values()), own.rivals[0][1]))
            total = sum(shares.values()) + TINY
            self._shares[row] = {kind: share / total for kind, share in shares.items()}
            self.confidence[row] = min(total, 1) if given[row] is None else given[row]
        self.confidence.clip(_MY.least, out=self.confidence)

    def by_any_label(
        self, fit: Floats, fit_of: Callable[[str], float] | None
    ) -> tuple[Floats, Floats]:
        """[row]: the best fit of any of a thing's labels, and the chance that it fits so well."""
        chance = self.confidence.copy()
        if fit_of is None:
            return fit, chance
        for row, shares in self._shares.items():
            own = self._wordings[row].label
            fits = [fit[row] if kind == own else fit_of(kind) for kind in shares]
            if best := max(fits):
                share = np.dot((np.array(fits) / best) ** 3, [*shares.values()])
                fit[row], chance[row] = best, max(chance[row] * share, _MY.least)
        return fit, chance

    def merged(self, rows: Indices, belief: Floats, chance: Floats) -> Floats:
        """[row]: `chance`, after each box has taken over that of the weaker ones that repeat it."""
        if len(rows) < 2 or not (found := self._overlaps(rows.tobytes())):
            return chance
        strength, chance = (belief * chance).tolist(), chance.copy()
        pairs = [(b, a, s) if strength[b] > strength[a] else (a, b, s) for a, b, s in found]
        for winner, loser, share in sorted(pairs, key=lambda pair: -strength[pair[0]]):
            if chance[winner] and self._is_repeat(rows[winner], rows[loser], share):
                more = _MY.support * chance[loser] * min(1, belief[loser] / belief[winner])
                chance[winner] += (1 - chance[winner]) * more
                chance[loser] = 0
        return chance

    @remembered  # many nouns fit the same things, if only a little
    def _overlaps(self, packed_rows: bytes) -> list[Overlap]:
        """As places among the rows. One search serves every noun, but a rare one in a crowd."""
        rows = np.frombuffer(packed_rows, dtype=np.intp).tolist()
        if len(rows) <= ALL_COMPARED < len(self._things):
            return overlaps([self._things[row] for row in rows])
        place = {row: at for at, row in enumerate(rows)}
        return [
            Overlap(place[first], place[second], share)
            for first, second, share in self._repeats
            if first in place and second in place
        ]

    @cached_property
    def _repeats(self) -> list[Overlap]:
        return [
            each
            for each in overlaps(self._things)
            if self._is_repeat(*each) or self._is_repeat(each.second, each.first, each.share)
        ]

    def _is_repeat(self, row: int, other: int, share: float) -> bool:
        first, second = self._wordings[row], self._wordings[other]
        if first.names != second.names or self._things[other].relations:
            return False
        if self.is_seen[row] and self.is_seen[other]:
            if first.label != second.label:
                return share >= _MY.other_label
            return share >= _MY.same_label or self.confidence[other] < FAINT
        is_alike = first == second and self._things[row].color == self._things[other].color
        return is_alike and share >= _MY.certain
