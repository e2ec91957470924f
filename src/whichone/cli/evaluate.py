"""`whichone evaluate`: measures a model on a labelled corpus, or the ranker on ratings."""

import argparse
import json
from dataclasses import asdict
from pathlib import Path

from whichone.cli.options import (
    add_resolver_options,
    add_scene_options,
    build_resolver,
    check_output,
    open_corpus,
)
from whichone.cli.ratings import evaluate_ratings
from whichone.cli.report_text import report_text
from whichone.cli.terminal import with_progress
from whichone.errors import InputError
from whichone.learn.evaluate import evaluate
from whichone.learn.ratings import is_ratings_file


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("corpus", metavar="CORPUS", help="a JSON Lines corpus (- reads stdin), or ratings")
    add("--json", action="store_true", help="write the report as JSON")
    add("--plot", type=Path, metavar="FILE", help="draw the ratings' distributions")
    add_scene_options(parser)
    add_resolver_options(parser, interprets=True)


def run(args: argparse.Namespace) -> None:
    corpus = Path(args.corpus)
    if not is_ratings_file(corpus):
        if args.plot:
            args.usage_error(f"--plot is for ratings, and {corpus} is not a ratings file")
        _evaluate_corpus(args)
    elif args.model or args.scheme or args.words or args.reader or args.can:
        options = "--model, --scheme, --words, --reader and --can"
        args.usage_error(f"{options} are for a corpus, not for ratings")
    else:
        if args.plot:
            check_output(args.plot, [corpus])
        evaluate_ratings(args)


def _evaluate_corpus(args: argparse.Namespace) -> None:
    report = evaluate(with_progress(open_corpus(args.corpus, args)), build_resolver(args))
    if not report.rows:
        first = f"; the first problem is at {report.bad_rows[0]}" if report.bad_rows else ""
        raise InputError(f"{args.corpus} has no usable rows{first}")
    print(json.dumps(asdict(report), indent=2) if args.json else report_text(report))
