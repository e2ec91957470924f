"""Whether to act, ask or decline. Every interface and every turn ends here."""

from typing import Literal, NamedTuple

import numpy as np

from whichone.arrays import Floats, Indices
from whichone.files import bundled
from whichone.ground.beliefs import Belief, Understanding
from whichone.ground.context import Context
from whichone.policy.rules import RULES, Case

Decision = Literal["act", "ask", "answer", "none"]

# The most cautious target decides.
_CAUTION: tuple[Decision, ...] = ("none", "ask", "answer", "act")
REASONS: dict[Decision, dict[str, str]] = bundled(__file__, "reasons.toml")  # type: ignore[assignment]
_DECISIONS = {reason: decision for decision in _CAUTION for reason in REASONS[decision]}


class Ruling(NamedTuple):
    """How one target fared."""

    reason: str
    case: Case

    @property
    def decision(self) -> Decision:
        return _DECISIONS[self.reason]


class Outcome(NamedTuple):
    reason: str  # a key of data/reasons.toml
    understanding: Understanding
    rulings: list[Ruling]
    probability: Floats  # [thing]
    order: Indices  # all things, best first
    earlier: tuple[int, ...] = ()  # rows that a conversation had settled already

    @property
    def decision(self) -> Decision:
        return _DECISIONS[self.reason]

    @property
    def chosen(self) -> tuple[int, ...]:
        """The rows to act on."""
        return tuple(dict.fromkeys((*self.earlier, *self.settled))) * (self.decision == "act")

    @property
    def settled(self) -> tuple[int, ...]:
        """The rows of the targets that are clear, whatever became of the others."""
        clear = (ruling.case for ruling in self.rulings if ruling.decision == "act")
        return tuple(dict.fromkeys(row for case in clear for row in case.wanted))

    @property
    def belief(self) -> Belief | None:
        """That of the target that the decision turns on."""
        return _decisive(self.rulings).case.belief if self.rulings else None

    def why(self) -> str:
        words = f"{self.decision}: {REASONS[self.decision][self.reason]}"
        if self.reason not in ("clear", "unsure") or not self.rulings:
            return words
        case = _decisive(self.rulings).case
        return f"{words} ({case.sureness:.2f}, and it needs {case.confidence:g})"


def decide(understanding: Understanding, context: Context, confidence: float) -> Outcome:
    _, best, beliefs = understanding
    if not beliefs:
        said = best.parse.utterance if best else None
        is_withdrawn = said is not None and said.force == "refusal"
        reason = "withdrawn" if is_withdrawn else "nothing_described"
        return without_target(
            "too_complex" if said and said.is_too_complex else reason, understanding, context
        )
    chances = [belief.chance for belief in beliefs]
    orders = list(map(context.ranked, chances))
    cases = [Case(b, order, context, confidence) for b, order in zip(beliefs, orders, strict=True)]
    rulings = [Ruling(next(name for name, holds in RULES.items() if holds(c)), c) for c in cases]
    probability = np.mean(chances, axis=0) if chances[1:] else chances[0]
    order = context.ranked(probability) if chances[1:] else orders[0]
    return Outcome(_decisive(rulings).reason, understanding, rulings, probability, order)


def without_target(reason: str, understanding: Understanding, context: Context) -> Outcome:
    """For a turn that points at no thing."""
    nothing = np.zeros(context.layout.count)
    return Outcome(reason, understanding, [], nothing, context.ranked(nothing))


def _decisive(rulings: list[Ruling]) -> Ruling:
    return min(rulings, key=lambda ruling: _CAUTION.index(ruling.decision))
