"""Compares one resolution, or interpretation, with what its corpus row expects."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from whichone.dialogue.interpretation import Interpretation
from whichone.dialogue.resolution import Resolution
from whichone.dialogue.steps import Step
from whichone.learn.corpus import ExpectedStep, Row
from whichone.learn.metrics import at_cutoffs, correct_fractions

Outcome = Literal["right", "asked", "refused", "wrong"]
RankScores = list[list[float]]  # [metric, K], for one description

# Whole graphs multiply with every landmark, so "all" of them has to stop somewhere.
GRAPH_LIMIT = 1000

_Found = TypeVar("_Found")


@dataclass(frozen=True)
class Failure:
    """A row that did not come out as its labels say, and what came of it."""

    place: str
    said: str  # the text, the best transcript, or the recording's path
    decision: str
    reason: str
    chosen: tuple[str, ...]
    first: str | None  # the first candidate

    @classmethod
    def of(cls, row: Row, result: Resolution) -> "Failure":
        said = row.nbest[0].text if row.nbest else row.text or str(row.audio or "")
        first = next((each.id for each in result.candidates), None)
        return cls(row.place, said, result.decision, result.reason, result.chosen, first)


@dataclass(frozen=True)
class Judgement:
    """How one row went. A field is None where the row lacks the labels for it."""

    tags: tuple[str, ...]
    # Whether the first candidate is a target.
    hit: bool | None = None
    # The first candidate's probability. Several targets share theirs, so such rows have none.
    confidence: float | None = None
    things: RankScores | None = None
    graphs: RankScores | None = None
    outcome: Outcome | None = None
    # Whether the decision is the one expected.
    agrees: bool | None = None
    is_request: bool = False
    failure: Failure | None = None


def judge(row: Row, resolution: Resolution) -> Judgement:
    """Scores a resolution. Raises `InputError` if the row's labels are not in its scene."""
    row.check_labels()
    targets = row.targets or ()
    first = next(iter(resolution.candidates), None)
    best, probability = (first.id, first.probability) if first else (None, 0.0)
    things = {candidate.id: candidate.probability for candidate in resolution.ranking()}
    judgement = Judgement(
        tags=row.tags,
        hit=best in targets if targets or row.is_any else None,
        confidence=probability if len(targets) == 1 or row.is_any else None,
        things=_score(things, set(targets)) if targets else None,
        graphs=_score_graphs(resolution, targets, row.anchors) if targets and row.anchors else None,
        outcome=_outcome(row, resolution),
        agrees=None if row.decision is None else row.decision == resolution.decision,
    )
    should_act = bool(targets) and row.decision in (None, "act")
    has_failed = judgement.outcome != "right" if should_act else judgement.outcome == "wrong"
    if has_failed or (targets and not judgement.hit) or judgement.agrees is False:
        return replace(judgement, failure=Failure.of(row, resolution))
    return judgement


def judge_request(row: Row, result: Interpretation) -> Judgement:
    """Scores a whole request. Raises `InputError` if the row's labels are not in its scene."""
    row.check_labels()
    stated = row.decisions or ((row.decision,) if row.decision else ())
    implied = ("act",) * bool(row.steps) + ("answer",) * (row.answer is not None)
    is_acceptable = result.decision in (stated or implied)
    outcome = _request_outcome(row, result, is_acceptable)
    return Judgement(
        tags=row.tags,
        outcome=outcome,
        agrees=is_acceptable if stated else None,
        is_request=True,
        failure=None if outcome == "right" else Failure.of(row, result),
    )


def _request_outcome(row: Row, result: Interpretation, is_acceptable: bool) -> Outcome:
    if result.decision == "act":
        return "right" if is_acceptable and _in_order(row.steps or (), result.steps) else "wrong"
    if row.answer is not None and set(row.answer) != set(result.answer):
        return "wrong" if result.decision == "answer" else _without_action(result)
    return "right" if is_acceptable else _without_action(result)


def _in_order(expected: Sequence[ExpectedStep], steps: Sequence[Step]) -> bool:
    rest = iter(steps)
    return all(any(_meets(step, wanted) for step in rest) for wanted in expected)


def _meets(step: Step, wanted: ExpectedStep) -> bool:
    def ids(role: str) -> set[str]:
        return set(filler.ids) if (filler := getattr(step, role)) else set()

    return (
        step.action in wanted.actions
        and all(ids(role) and ids(role) <= set(fine) for role, fine in wanted.roles.items())
        and (not wanted.theme_all or ids("theme") == set(wanted.theme_all))
    )


def _without_action(resolution: Resolution) -> Outcome:
    return "asked" if resolution.decision == "ask" else "refused"


def _outcome(row: Row, resolution: Resolution) -> Outcome | None:
    must_not_act = row.decision in ("ask", "none")
    if row.targets is None and not must_not_act:
        return None
    if resolution.decision != "act":
        return _without_action(resolution)
    chosen, targets = set(resolution.chosen), set(row.targets or ())
    is_any = row.is_any or "any" in row.tags
    fits = len(chosen) == 1 and chosen <= targets if is_any else chosen == targets
    return "right" if fits and not must_not_act else "wrong"


def _score_graphs(
    resolution: Resolution, targets: tuple[str, ...], anchors: tuple[str, ...]
) -> RankScores:
    # Anchors have no order, so "between a and b" and "between b and a" count once, at their best.
    graphs: dict[tuple[str, frozenset[str]], float] = {}
    for grounding in resolution.groundings(GRAPH_LIMIT):
        graphs.setdefault((grounding.target, frozenset(grounding.landmarks)), grounding.probability)
    return _score(graphs, {(target, frozenset(anchors)) for target in targets})


def _score(found: Mapping[_Found, float], gold: Set[_Found]) -> RankScores:
    fractions = correct_fractions(list(found.values()), [key in gold for key in found])
    return at_cutoffs(fractions, len(gold)).tolist()
