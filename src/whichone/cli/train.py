"""`whichone train`: learns a model from labelled corpora, or a ranker from ratings."""

import argparse
from pathlib import Path
from time import perf_counter
from typing import get_args

from whichone.cli.light_options import add_seed
from whichone.cli.options import check_output, warn_of_bad_rows
from whichone.cli.ratings import train_on_ratings
from whichone.cli.terminal import escape, table, with_progress
from whichone.dialogue.resolver import Resolver
from whichone.errors import InputError, located
from whichone.extras import needs_extra
from whichone.generate.ranker import Ranker
from whichone.ground.model import Model
from whichone.ground.scoring import Scheme, Scoring
from whichone.learn.corpus import BadRow, read_corpus
from whichone.learn.ratings import is_ratings_file
from whichone.papers.examples import Example, example
from whichone.papers.fit import LARGE_RANGE, SMALL_RANGE, fit
from whichone.papers.trials import FITNESS_K, Trials


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("corpora", nargs="+", type=Path, metavar="CORPUS", help="rows with targets, or ratings")
    add("--out", type=Path, required=True, metavar="FILE", help="the new model")
    methods = "gradient descent (the default), steepest ascent or the genetic algorithm"
    add("--method", choices=["gradient", "sa", "ga"], default="gradient", help=methods)
    add_seed(parser, "for training")
    start = parser.add_argument_group("gradient").add_mutually_exclusive_group()
    start.add_argument("--model", help="the model to fine-tune (default: the bundled one)")
    start.add_argument("--from-scratch", action="store_true", help="train a new network instead")
    paper = parser.add_argument_group("sa and ga")
    paper.add_argument("--scheme", choices=get_args(Scheme), help="default: multiplicative")
    weights = f"weights are from 1 to N (default: {SMALL_RANGE}; at most {LARGE_RANGE})"
    paper.add_argument("--range", type=int, metavar="N", help=weights)


def run(args: argparse.Namespace) -> None:
    is_gradient = args.method == "gradient"
    if is_gradient and (args.scheme or args.range is not None):
        args.usage_error("--scheme and --range are for --method sa and ga")
    if not is_gradient and (args.from_scratch or args.model not in (None, "rules")):
        args.usage_error("--model and --from-scratch are for --method gradient")
    if args.range is not None and not 1 <= args.range <= LARGE_RANGE:
        args.usage_error(f"--range must be from 1 to {LARGE_RANGE}")
    if args.seed < 0:
        args.usage_error("--seed must not be negative")
    check_output(args.out, args.corpora)
    _learn(args, is_gradient).save(args.out)
    print(f"Wrote {escape(str(args.out))}")


def _learn(args: argparse.Namespace, is_gradient: bool) -> Model | Ranker:
    if not any(map(is_ratings_file, args.corpora)):
        return _by_gradient(args) if is_gradient else _by_search(args)
    if not is_gradient or args.model or args.from_scratch:
        args.usage_error("--method, --model and --from-scratch are for corpora, not for ratings")
    return train_on_ratings(args.corpora)


def _by_gradient(args: argparse.Namespace) -> Model:
    for corpus in args.corpora:
        with located(corpus):  # a slip in a name is no reason to install PyTorch
            corpus.stat()
    with needs_extra("train"):
        from whichone.learn.gradient.train import fine_tune, retrain

    if args.from_scratch:
        return retrain(args.corpora, args.seed)
    return fine_tune(args.corpora, Model.load(args.model), args.seed)


def _by_search(args: argparse.Namespace) -> Model:
    typed, heard = _examples(args.corpora)
    scheme: Scheme = args.scheme or "multiplicative"
    start = perf_counter()
    first, second = Trials(typed or heard), Trials(heard) if heard else None
    scoring = fit(first, second, args.method, scheme, args.range or SMALL_RANGE, args.seed)
    seconds, last = perf_counter() - start, second or first
    before, after = last.fitness(Scoring.paper(scheme)), last.fitness(scoring)
    rows = [
        ["Rows", f"{len(typed):,} typed, {len(heard):,} heard"],
        ["Attributes", ", ".join(f"{k} {w}" for k, w in scoring.attributes._asdict().items())],
        ["Stages", ", ".join(f"{k} {w}" for k, w in scoring.stages._asdict().items())],
        [f"Training NDCG@{FITNESS_K}", f"{after:.3f}, against {before:.3f} with every weight at 1"],
        ["Search", f"{seconds:.2f} s"],
    ]
    print(table(rows, align="<<"))
    return Model(args.out.name, scoring)


def _examples(corpora: list[Path]) -> tuple[list[Example], list[Example]]:
    """Those of transcripts, and those of a recogniser's output."""
    resolver = Resolver("rules")
    typed: list[Example] = []
    heard: list[Example] = []
    bad_rows = []
    for row in with_progress(row for corpus in corpora for row in read_corpus(corpus)):
        if isinstance(row, BadRow):
            bad_rows.append(row)
            continue
        try:
            (heard if row.text is None else typed).append(example(row, resolver))
        except InputError as error:
            bad_rows.append(BadRow(row.place, str(error)))
    warn_of_bad_rows(bad_rows)
    if not typed and not heard:
        raise InputError("there is no row to learn from")
    return typed, heard
