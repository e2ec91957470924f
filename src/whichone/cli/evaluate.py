"""`whichone evaluate`: measures a model on a labelled corpus."""

import argparse
import json

from whichone.cli.options import add_resolver_options, build_resolver, open_corpus
from whichone.cli.report_text import report_text
from whichone.cli.terminal import with_progress
from whichone.errors import InputError

SUMMARY = "measure a model on a labelled corpus"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpus", metavar="CORPUS", help="a JSON Lines corpus; - reads stdin")
    parser.add_argument("--json", action="store_true", help="write the report as JSON")
    add_resolver_options(parser)


def run(args: argparse.Namespace) -> None:
    from dataclasses import asdict

    from whichone.learn.evaluate import evaluate

    report = evaluate(with_progress(open_corpus(args.corpus)), build_resolver(args))
    if not report.rows:
        first = f"; the first problem is at {report.bad_rows[0]}" if report.bad_rows else ""
        raise InputError(f"{args.corpus} has no usable rows{first}")
    print(json.dumps(asdict(report), indent=2) if args.json else report_text(report))
