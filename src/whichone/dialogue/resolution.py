"""What a description came to."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from whichone.dialogue.decide import Decision, Outcome
from whichone.understand.context import Context
from whichone.understand.explain import explain
from whichone.understand.interpretations import Grounding, best_groundings
from whichone.understand.readings import Reading
from whichone.understand.scoring import Scoring

_LISTED = 10


class Candidate(NamedTuple):
    id: str
    probability: float


@dataclass(frozen=True, repr=False)
class Resolution:
    """A decision, the things in order, and the reasons."""

    _outcome: Outcome
    _readings: list[Reading]
    _context: Context
    _scoring: Scoring

    @property
    def decision(self) -> Decision:
        return self._outcome.decision

    @property
    def chosen(self) -> tuple[str, ...]:
        """The ids to act on: none unless the decision is "act", several for a plural."""
        return tuple(self._context.ids[row] for row in self._outcome.chosen)

    @cached_property
    def candidates(self) -> tuple[Candidate, ...]:
        """The ten best things, best first, whatever the decision."""
        return self.ranking(_LISTED)

    def ranking(self, limit: int | None = None) -> tuple[Candidate, ...]:
        rows = self._outcome.order[:limit]
        pairs = zip(rows.tolist(), self._outcome.probability[rows].tolist(), strict=True)
        return tuple([Candidate(self._context.ids[row], chance) for row, chance in pairs])

    def groundings(self, limit: int = _LISTED) -> list[Grounding]:
        """The best whole interpretations, each with a thing for every node."""
        return best_groundings(self._readings, self._context, self._scoring, limit)

    @property
    def reply(self) -> str:
        """A short sentence to say back."""
        reading = self._outcome.reading
        if self.decision == "act":
            return "OK."
        if reading is None or not reading.graph.targets:
            return "I didn't catch which thing you mean."
        if self.decision == "ask":
            return f"Which {reading.graph.targets[0].noun or 'one'} do you mean?"
        return "I don't see anything like that."

    def explain(self) -> str:
        """The transcript, parse and graph that won, with each binding and each match's score."""
        return explain(self.groundings(3), self._outcome.reading, self._context)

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
