"""Sums up the judgements of a corpus's rows."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import get_args

import numpy as np

from whichone.learn.corpus import BadRow
from whichone.learn.judge import CUTOFFS, Judgement, Outcome, RankScores
from whichone.learn.rates import Rate, calibration_error, rate_of


@dataclass(frozen=True)
class Ranking:
    """Mean FRecall@K and NDCG@K, keyed by K."""

    rows: int
    frecall: dict[str, float]
    ndcg: dict[str, float]


@dataclass(frozen=True)
class Timing:
    """The time that resolving one description takes."""

    rows: int
    median_ms: float
    p99_ms: float


@dataclass(frozen=True)
class Report:
    """How a resolver did on a corpus. A figure is None or empty if no row has its labels."""

    # How the resolver was set up.
    signature: str
    # How many rows were scored. Bad rows are not among them.
    rows: int
    bad_rows: tuple[BadRow, ...]
    # How often the first candidate is a target.
    accuracy: Rate | None
    accuracy_by_tag: dict[str, Rate]
    things: Ranking | None
    # Whole graphs: the target together with its landmarks.
    graphs: Ranking | None
    # Right, asked, refused and wrong, which add up to 1.
    outcomes: dict[str, Rate]
    decision_agreement: Rate | None
    calibration_error: float | None
    timing: Timing | None


def summarise(
    judgements: Sequence[Judgement],
    bad_rows: Sequence[BadRow],
    milliseconds: Sequence[float],
    signature: str,
) -> Report:
    """Averages each figure over the rows that have it."""
    return Report(
        signature=signature,
        rows=len(judgements),
        bad_rows=tuple(bad_rows),
        accuracy=_rate(row.hit for row in judgements),
        accuracy_by_tag=_accuracy_by_tag(judgements),
        things=_ranking([row.things for row in judgements if row.things]),
        graphs=_ranking([row.graphs for row in judgements if row.graphs]),
        outcomes=_outcomes([row.outcome for row in judgements if row.outcome]),
        decision_agreement=_rate(row.agrees for row in judgements),
        calibration_error=_calibration(judgements),
        timing=_timing(milliseconds),
    )


def _rate(results: Iterable[bool | None]) -> Rate | None:
    known = [result for result in results if result is not None]
    return rate_of(known) if known else None


def _accuracy_by_tag(judgements: Sequence[Judgement]) -> dict[str, Rate]:
    hits = defaultdict(list)
    for row in judgements:
        if row.hit is not None:
            for tag in row.tags:
                hits[tag].append(row.hit)
    return {tag: rate_of(hits[tag]) for tag in sorted(hits)}


def _ranking(scores: Sequence[RankScores]) -> Ranking | None:
    if not scores:
        return None
    frecall, ndcg = (dict(zip(CUTOFFS, m.tolist(), strict=True)) for m in np.mean(scores, axis=0))
    return Ranking(len(scores), frecall, ndcg)


def _outcomes(outcomes: Sequence[Outcome]) -> dict[str, Rate]:
    if not outcomes:
        return {}
    return {name: rate_of([outcome == name for outcome in outcomes]) for name in get_args(Outcome)}


def _calibration(judgements: Sequence[Judgement]) -> float | None:
    claims = [(row.confidence, bool(row.hit)) for row in judgements if row.confidence is not None]
    if not claims:
        return None
    probabilities, hits = zip(*claims, strict=True)
    return calibration_error(probabilities, hits)


def _timing(milliseconds: Sequence[float]) -> Timing | None:
    if not milliseconds:
        return None
    median, p99 = np.percentile(milliseconds, [50, 99]).tolist()
    return Timing(len(milliseconds), median, p99)
