"""What the commands do with a ratings file: open it for rating, train on it, evaluate it."""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from whichone.cli.terminal import escape, table, warn
from whichone.errors import InputError
from whichone.extras import needs_extra
from whichone.generate.ranker import Ranker
from whichone.learn.ranker import train_ranker
from whichone.learn.ratings import (
    Ratings,
    RatingsFile,
    Turn,
    next_commands,
    read_ratings,
    with_features,
)
from whichone.learn.text_plans import add_turns, read_text_plans

if TYPE_CHECKING:
    from whichone.papers.spot_experiment import Agreement, Comparison, Results

ALTERNATIVES = 20  # to rate, at most, for each turn


def open_turns(
    source: Path | None, ratings: Path, alternatives: int = ALTERNATIVES
) -> tuple[RatingsFile, list[Turn]]:
    """The ratings file and the turns to rate: those of `source`, or else those that it holds."""
    text_plans = read_text_plans(source) if source else []
    if not text_plans and not ratings.exists():
        raise InputError(f"{ratings} does not exist; start it with: whichone rate TURNS --out ...")
    file = RatingsFile(ratings)
    _warn_of_torn_lines(ratings, file.ratings)
    turns = add_turns(file, text_plans, alternatives) or list(file.ratings.turns.values())
    if not turns:
        raise InputError(f"{ratings} has no turns to rate")
    return file, turns


def announce_finish(path: Path, judge: str) -> None:
    lines = [f"{judge} has rated every reply. The ratings are in {path.absolute()}. Next:"]
    lines += [f"  {command}" for command in next_commands(path)]
    print(*map(escape, lines), sep="\n", flush=True)


def _warn_of_torn_lines(path: Path, ratings: Ratings) -> None:
    if torn := ratings.torn_lines:
        warn(f"{path}:{torn[0]}: skipped a line that is not whole ({len(torn):,} in all)")


def train_on_ratings(paths: Iterable[Path]) -> Ranker:
    rated = [
        with_features(plans)
        for ratings in map(_read, paths)
        for turn in ratings.turns.values()
        if (plans := ratings.averaged(turn))
    ]
    ranker = train_ranker(rated)
    count = sum(map(len, rated))
    print(
        f"Learned {len(ranker.rules):,} rules from {count:,} alternatives of {len(rated):,} turns"
    )
    return ranker


def evaluate_ratings(args: argparse.Namespace) -> None:
    with needs_extra("train"):
        from whichone.papers.spot_experiment import FOLDS, cross_validate

        if args.plot:
            from whichone.papers.spot_plot import draw

    results = cross_validate(_read(Path(args.corpus)), args.seed)
    print(json.dumps(asdict(results), indent=2) if args.json else _report(results, FOLDS))
    if args.plot:
        draw(results, args.plot)


def _read(path: Path) -> Ratings:
    ratings = read_ratings(path)
    _warn_of_torn_lines(path, ratings)
    return ratings


def _report(results: Results, folds: int) -> str:
    best = results.systems["BEST"].mean
    rows = [["", "Mean", "Median", "Below BEST", "OURS less this", "Paired t", "p"]]
    for name, system in results.systems.items():
        figures = [f"{system.mean:.2f}", f"{system.median:.2f}", f"{1 - system.mean / best:.1%}"]
        rows.append([name, *figures, *_test(results.comparisons.get(name))])
    heading = (
        f"{results.turns:,} turns, {results.alternatives:,} alternatives, "
        f"rated by {escape(', '.join(results.judges))}\n"
        f"{folds}-fold cross-validation over text plans, seed {results.seed}"
    )
    agreements = "\n".join(map(_agreement, results.agreements))
    return "\n\n".join(filter(None, [heading, table(rows, align="<>>>>>>"), agreements]))


def _test(test: Comparison | None) -> list[str]:
    if test is None:
        return ["", "", ""]
    figures = ["-", "-"] if test.t is None else [f"{test.t:.2f}", f"{test.p:.2g}"]
    return [f"{test.difference:+.2f}", *figures]


def _agreement(pair: Agreement) -> str:
    correlation = "" if pair.correlation is None else f", Pearson's r {pair.correlation:.2f}"
    return (
        f"{escape(' and '.join(pair.judges))}, on {pair.alternatives:,} alternatives: "
        f"{pair.exact:.0%} equal, {pair.within_one:.0%} within 1{correlation}"
    )
