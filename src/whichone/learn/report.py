"""Sums up the judgements of a corpus's rows."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

import numpy as np

from whichone.learn.corpus import BadRow
from whichone.learn.judge import Failure, Judgement, Outcome, RankScores
from whichone.learn.metrics import CUTOFFS
from whichone.learn.rates import Rate, calibration_error, rate_of


@dataclass(frozen=True)
class Ranking:
    """Mean FRecall@K and NDCG@K, keyed by K."""

    rows: int
    frecall: dict[str, float]
    ndcg: dict[str, float]


@dataclass(frozen=True)
class Timing:
    """The time that one description or request takes."""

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
    # How often a whole request comes out right.
    requests: Rate | None
    requests_by_tag: dict[str, Rate]
    things: Ranking | None
    # Whole graphs: the target together with its landmarks.
    graphs: Ranking | None
    # Right, asked, refused and wrong, which add up to 1.
    outcomes: dict[str, Rate]
    decision_agreement: Rate | None
    calibration_error: float | None
    timing: Timing | None
    failures: tuple[Failure, ...]


def summarise(
    judgements: Sequence[Judgement],
    bad_rows: Sequence[BadRow],
    milliseconds: Sequence[float],
    signature: str,
) -> Report:
    """Averages each figure over the rows that have it."""
    ranked = [row for row in judgements if row.hit is not None]
    accuracy, accuracy_by_tag = _rates([(row.tags, bool(row.hit)) for row in ranked])
    requests, requests_by_tag = _rates(
        [(row.tags, row.outcome == "right") for row in judgements if row.is_request]
    )
    outcomes = [row.outcome for row in judgements if row.outcome]
    agreements = [row.agrees for row in judgements if row.agrees is not None]
    claims = [(row.confidence, row.hit) for row in ranked if row.confidence is not None]
    return Report(
        signature=signature,
        rows=len(judgements),
        bad_rows=tuple(bad_rows),
        accuracy=accuracy,
        accuracy_by_tag=accuracy_by_tag,
        requests=requests,
        requests_by_tag=requests_by_tag,
        things=_ranking([row.things for row in judgements if row.things]),
        graphs=_ranking([row.graphs for row in judgements if row.graphs]),
        outcomes={o: rate_of([o == e for e in outcomes]) for o in get_args(Outcome) if outcomes},
        decision_agreement=rate_of(agreements) if agreements else None,
        calibration_error=calibration_error(*zip(*claims, strict=True)) if claims else None,
        timing=_timing(milliseconds),
        failures=tuple(row.failure for row in judgements if row.failure),
    )


def _rates(rows: Sequence[tuple[Sequence[str], bool]]) -> tuple[Rate | None, dict[str, Rate]]:
    """Overall and by tag, from each row's tags and whether it succeeded."""
    by_tag = defaultdict(list)
    for tags, succeeded in rows:
        for tag in tags:
            by_tag[tag].append(succeeded)
    overall = rate_of([succeeded for _, succeeded in rows]) if rows else None
    return overall, {tag: rate_of(each) for tag, each in sorted(by_tag.items())}


def _ranking(scores: Sequence[RankScores]) -> Ranking | None:
    if not scores:
        return None
    frecall, ndcg = (dict(zip(CUTOFFS, m.tolist(), strict=True)) for m in np.mean(scores, axis=0))
    return Ranking(len(scores), frecall, ndcg)


def _timing(milliseconds: Sequence[float]) -> Timing | None:
    if not milliseconds:
        return None
    median, p99 = np.percentile(milliseconds, [50, 99]).tolist()
    return Timing(len(milliseconds), median, p99)
