"""Turns dialogue acts into text: generate sentence plans, rank them, realize the best."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from whichone.generate.acts import Act
from whichone.generate.plans import SentencePlan


class Alternative(NamedTuple):
    """One way to say a turn."""

    text: str
    plan: SentencePlan
    score: float


class Planner:
    """Words turns from one phrasebook."""

    def __init__(self, phrasebook: object, *, ranker: object = None, seed: int = 0) -> None:
        self.phrasebook = phrasebook

    def say(self, acts: Iterable[Act]) -> str:
        return self.alternatives(acts)[0].text

    def alternatives(self, acts: Iterable[Act], count: int = 20) -> list[Alternative]:
        raise NotImplementedError
