"""`whichone experiment`: runs the Scusi? paper's experiments."""

import argparse
from pathlib import Path

from whichone.cli.light_options import add_seed
from whichone.cli.options import check_output
from whichone.cli.terminal import escape
from whichone.extras import needs_extra
from whichone.files import write_atomically

_FOLDS = 10  # the paper's


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("train", type=Path, metavar="TRAIN", help="a folder from `whichone speak`, to learn from")
    add("test", type=Path, metavar="TEST", help="another, to test the development set's weights on")
    add("--out", type=Path, required=True, metavar="DIR", help="where to write")
    add("--folds", type=int, default=_FOLDS, metavar="N", help="default: %(default)s")
    add_seed(parser, "for the folds and the searches")
    add("--jobs", type=int, metavar="N", help="processes (default: one a core)")


def run(args: argparse.Namespace) -> None:
    with needs_extra("train"):
        from whichone.papers.experiments import run_experiments
        from whichone.papers.plots import draw
        from whichone.papers.tables import page

    if args.jobs is not None and args.jobs < 1:
        args.usage_error("--jobs must be at least 1")
    path = args.out / "results.md"
    args.out.mkdir(parents=True, exist_ok=True)
    check_output(path)
    results = run_experiments(args.train, args.test, args.folds, args.seed, args.jobs or -1)
    with write_atomically(path) as file:
        file.write(page(results).encode())
    draw(results, args.out)
    print(f"Wrote {escape(str(path))} and its plots")
