"""Turns dialogue acts into text: generate sentence plans, rank them, realize the best."""

from __future__ import annotations

import os
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from whichone.errors import InputError
from whichone.generate.generator import Generator
from whichone.generate.patterns import Acts, Pattern, leaves_of, pattern_of
from whichone.generate.phrasebook import Phrasebook
from whichone.generate.plans import SentencePlan
from whichone.generate.ranker import Ranker, Rule
from whichone.generate.template import Template

if TYPE_CHECKING:
    from whichone.generate.wordings import Wordings

MAX_ALTERNATIVES = 1000
SAMPLE_SIZE = 20
_HEAD_START = 100.0
_CACHED_PATTERNS, _CACHED_RANKERS = 4096, 8


class Alternative(NamedTuple):
    """One way to say a turn."""

    text: str
    plan: SentencePlan
    score: float


class Planner:
    """Words turns from one phrasebook. Threads may share it.

    An act is an `Act`, its text (`"inform(price=$49)"`) or its dict. The same acts and seed always
    give the same turn.
    """

    def __init__(
        self,
        phrasebook: Phrasebook | str | os.PathLike[str],
        *,
        ranker: Ranker | str | os.PathLike[str] | None = None,
        seed: int = 0,
        wordings: Wordings | str | os.PathLike[str] | None = None,
    ) -> None:
        if not isinstance(phrasebook, Phrasebook):
            phrasebook = Phrasebook.load(phrasebook)
        if not isinstance(ranker, Ranker):
            ranker = Ranker.default() if ranker is None else Ranker.load(os.fspath(ranker))
        self._style = None
        if wordings is not None:
            # Most planners have no house style, and need not wait for these.
            from whichone.generate.house_style import LABEL, HouseStyle
            from whichone.generate.wordings import Wordings

            loaded = wordings if isinstance(wordings, Wordings) else Wordings.load(wordings)
            self._style = HouseStyle(loaded, phrasebook)
            ranker = _with_head_start(ranker, LABEL)
        self.phrasebook = phrasebook
        self.ranker = ranker
        self._seed = seed
        self._generator = Generator(phrasebook.manner)
        self._best = lru_cache(_CACHED_PATTERNS)(self._best_template)

    def say(self, acts: Acts) -> str:
        """The best way to say the acts."""
        pattern, values = pattern_of(acts, self.phrasebook)
        return self._best(pattern).fill(values)

    def alternatives(self, acts: Acts, count: int = SAMPLE_SIZE) -> list[Alternative]:
        """Up to `count` distinct texts, best first."""
        if not 1 <= count <= MAX_ALTERNATIVES:
            raise InputError(f"ask for 1 to {MAX_ALTERNATIVES:,} alternatives, not {count}")
        pattern, values = pattern_of(acts, self.phrasebook)
        found: dict[str, Alternative] = {}
        scored = [(self.ranker.score(plan), plan) for plan in self._plans(pattern, count)]
        for score, plan in sorted(scored, key=lambda pair: -pair[0]):
            text = Template.of(plan.tree).fill(values)
            found.setdefault(text, Alternative(text, plan, score))
        return list(found.values())[:count]

    def _best_template(self, pattern: Pattern) -> Template:
        return Template.of(self._best_of(self._plans(pattern, 1)).tree)

    def _plans(self, pattern: Pattern, count: int) -> list[SentencePlan]:
        worded = self._style and self._style.plan(pattern, self._best_unworded)
        return self._sample(pattern, count) + ([worded] if worded else [])

    def _sample(self, pattern: Pattern, count: int) -> list[SentencePlan]:
        return self._generator.sample(leaves_of(pattern), max(count, SAMPLE_SIZE), self._seed)

    def _best_unworded(self, pattern: Pattern) -> SentencePlan:
        return self._best_of(self._sample(pattern, 1))

    def _best_of(self, plans: list[SentencePlan]) -> SentencePlan:
        return max(plans, key=self.ranker.score) if len(plans) > 1 else plans[0]


@lru_cache(_CACHED_RANKERS)
def _with_head_start(ranker: Ranker, label: str) -> Ranker:
    """A wording was kept because it is closer to people's turns than the best plan is."""
    return Ranker([*ranker.rules, Rule(f"sp-traversal-{label}", 1, _HEAD_START)])
