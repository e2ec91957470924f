"""Lays out an evaluation report for people."""

from collections.abc import Sequence

from whichone.cli.terminal import escape, table
from whichone.errors import show
from whichone.learn.judge import Failure
from whichone.learn.rates import Rate
from whichone.learn.report import Ranking, Report

_ROWS_SHOWN = 5


def report_text(report: Report) -> str:
    """The figures that the corpus has labels for, in blocks."""
    blocks = [
        _rates(report),
        _ranking("Things", report.things),
        _ranking("Whole graphs", report.graphs),
        _facts(report),
        _listed("Rows that failed:", [*map(_failure, report.failures)]),
        _listed("Bad rows, left out of every figure:", [*map(str, report.bad_rows)]),
    ]
    return "\n\n".join(filter(None, blocks))


def _rates(report: Report) -> str:
    rates = [
        ("Top-1 accuracy", report.accuracy),
        *((f"  {tag}", rate) for tag, rate in report.accuracy_by_tag.items()),
        ("Requests right", report.requests),
        *((f"  {tag}", rate) for tag, rate in report.requests_by_tag.items()),
        *((outcome.capitalize(), rate) for outcome, rate in report.outcomes.items()),
        ("Decision as expected", report.decision_agreement),
    ]
    rows = [[name, *_rate_cells(rate)] for name, rate in rates if rate]
    if not rows:
        return "No row has `targets`, `steps` or a `decision` to score against."
    return table([["", "rate", "95% interval", "rows"], *rows], align="<>>>")


def _rate_cells(rate: Rate) -> list[str]:
    interval = f"{rate.low:.1%} to {rate.high:6.1%}"
    return [f"{rate.rate:.1%}", interval, f"{rate.count:,} of {rate.total:,}"]


def _ranking(title: str, ranking: Ranking | None) -> str:
    if ranking is None:
        return ""
    rows = [
        [f"{title}, n={ranking.rows:,}", *(f"@{k}" for k in ranking.frecall)],
        ["  FRecall", *(f"{score:.3f}" for score in ranking.frecall.values())],
        ["  NDCG", *(f"{score:.3f}" for score in ranking.ndcg.values())],
    ]
    return table(rows, align="<" + ">" * len(ranking.frecall))


def _facts(report: Report) -> str:
    rows = [["Rows", f"{report.rows:,} scored, {len(report.bad_rows):,} bad"]]
    if report.calibration_error is not None:
        rows.append(["Calibration error", f"{report.calibration_error:.3f}"])
    if timing := report.timing:
        rows.append(["Warm time", f"median {timing.median_ms:.2f} ms, p99 {timing.p99_ms:.2f} ms"])
    return table([*rows, ["Signature", report.signature]], align="<<")


def _failure(row: Failure) -> str:
    things = f"chose {', '.join(row.chosen)}" if row.chosen else f"ranked {row.first} first"
    result = f"{row.decision} ({row.reason})" + f", {things}" * bool(row.chosen or row.first)
    return f"{row.place}: {show(row.said)}: {result}"


def _listed(title: str, rows: Sequence[str]) -> str:
    lines = [f"  {escape(row)}" for row in rows[:_ROWS_SHOWN]]
    if len(rows) > _ROWS_SHOWN:
        lines.append(f"  and {len(rows) - _ROWS_SHOWN:,} more, which --json lists")
    return "\n".join([title, *lines]) if rows else ""
