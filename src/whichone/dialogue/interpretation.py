"""What a whole request came to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from whichone.dialogue.filling import Attempt
from whichone.dialogue.resolution import Resolution
from whichone.dialogue.results import Result
from whichone.dialogue.steps import Step, steps_of
from whichone.generate.planner import Planner
from whichone.ground.beliefs import Understanding
from whichone.ground.context import Context
from whichone.pipeline import Pipeline
from whichone.policy.decide import without_target


@dataclass(frozen=True, repr=False)
class Interpretation(Resolution):
    """A decision, and the steps to take. Its candidates are those of the role that decided it."""

    _result: Result

    @classmethod
    def of(
        cls,
        result: Result,
        context: Context,
        pipeline: Pipeline,
        planner: Callable[[], Planner],
        in_sight: int | None = None,
    ) -> "Interpretation":
        outcomes = (each.outcome for each in result.attempts if each.outcome)
        outcome = next(outcomes, None) or without_target(
            result.reason, Understanding([], None, []), context
        )
        outcome = outcome._replace(reason=result.reason)
        return cls(
            outcome,
            context,
            pipeline,
            lambda: planner().say(result.acts()),
            result,
            _in_sight=in_sight,
        )

    @property
    def force(self) -> str:
        return self._result.force

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """In the order to be done; none unless the decision is "act"."""
        return steps_of(self._result.task, self._context) if self._result.task else ()

    @property
    def answer(self) -> tuple[str, ...]:
        """The ids that a question was about, or that answer it."""
        return self._result.answer

    @property
    def attempts(self) -> Sequence[Attempt]:
        """How each role of this turn was grounded, for those who explain it."""
        return self._result.attempts

    @property
    def chosen(self) -> tuple[str, ...]:
        """The ids of every step's theme or, if there is none, of where to go."""
        roles = [step.theme for step in self.steps if step.theme]
        roles = roles or [step.goal for step in self.steps if step.goal]
        return tuple(dict.fromkeys(id_ for role in roles for id_ in role.ids))

    def explain(self) -> str:
        """How each role of this turn was read and grounded, and why it so decided."""
        parts = [f"Force  {self.force}"]
        for slot, outcome in sorted(self._result.attempts, key=lambda each: each.slot.step):
            if outcome:
                own = Resolution(outcome, self._context, self._pipeline, str).explain()
                parts.append(
                    f"Step {slot.step + 1}, {slot.role}\n" + own.replace("\nDecision  ", "\nRole  ")
                )
        return "\n\n".join([*parts, f"Decision  {self._outcome.why()}"])

    def to_dict(self, full: bool = False) -> dict[str, Any]:
        own = {
            "decision": self.decision,
            "force": self.force,
            "steps": [s.to_dict() for s in self.steps],
        }
        return own | {"answer": list(self.answer), "reason": self.reason} | super().to_dict(full)

    def __repr__(self) -> str:
        steps = [step.to_dict() for step in self.steps]
        return f"Interpretation({self.decision!r}, force={self.force!r}, steps={steps})"
