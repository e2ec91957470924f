"""What a description came to."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from whichone.dialogue.explain import explain
from whichone.ground.context import Context
from whichone.ground.search.interpretations import Grounding, best_groundings
from whichone.pipeline import Pipeline
from whichone.policy.decide import Decision, Outcome

_LISTED, _EXPLAINED = 10, 3


class Candidate(NamedTuple):
    id: str
    probability: float


@dataclass(frozen=True, repr=False)
class Resolution:
    """A decision, the things in order, and the reasons."""

    _outcome: Outcome
    _context: Context
    _pipeline: Pipeline
    _speak: Callable[[], str]  # wording takes longer than resolving, so it waits
    # Later rows are of things that the frame has missed, which a conversation still allows for.
    _in_sight: int | None = field(default=None, kw_only=True)

    @property
    def decision(self) -> Decision:
        return self._outcome.decision

    @property
    def chosen(self) -> tuple[str, ...]:
        """The ids to act on: none unless the decision is "act", several for a plural."""
        return tuple(self._context.ids[row] for row in self._outcome.chosen)

    @property
    def reason(self) -> str:
        """Why it decided so, as a key such as "unsure". `explain` gives it in words."""
        return self._outcome.reason

    @cached_property
    def candidates(self) -> tuple[Candidate, ...]:
        """The ten best things, best first, whatever the decision."""
        return self.ranking(_LISTED)

    def ranking(self, limit: int | None = None) -> tuple[Candidate, ...]:
        rows = self._outcome.order
        rows = (rows if self._in_sight is None else rows[rows < self._in_sight])[:limit]
        pairs = zip(rows.tolist(), self._outcome.probability[rows].tolist(), strict=True)
        return tuple([Candidate(self._context.ids[row], chance) for row, chance in pairs])

    def groundings(self, limit: int = _LISTED) -> list[Grounding]:
        """The best whole interpretations, each with a thing for every node."""
        return best_groundings(
            self._outcome.understanding.readings, self._context, self._pipeline.scoring, limit
        )

    @cached_property
    def reply(self) -> str:
        """What to say back: an acknowledgement, a question, or what is missing."""
        return self._speak()

    def explain(self) -> str:
        """The transcript, parse and graph that won, each match's score, and why it so decided."""
        best, learned = self._outcome.understanding.best, self._pipeline.model.learned
        stages = explain(self.groundings(_EXPLAINED), best, self._context)
        targets = best.graph.targets if best else ()
        said = {each.matcher for target in targets for each in target.all_constraints()}
        lacking = ", ".join(sorted(said.intersection(learned.lacking if learned else ())))
        note = [f"The weights have no cue for {lacking}, so that score is hand-set."] * bool(
            lacking
        )
        return "\n".join([stages, *note, f"Decision  {self._outcome.why()}"])

    def to_dict(self, full: bool = False) -> dict[str, Any]:
        result: dict[str, Any] = {
            "decision": self.decision,
            "chosen": list(self.chosen),
            "candidates": [
                {"id": id_, "probability": float(f"{probability:.4g}")}
                for id_, probability in self.candidates
            ],
        }
        if full:
            result["reply"] = self.reply
            result["interpretations"] = [grounding.to_dict() for grounding in self.groundings()]
        return result

    def __repr__(self) -> str:
        return f"Resolution({self.decision!r}, chosen={self.chosen}, best={self.candidates[:3]})"
