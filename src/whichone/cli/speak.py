"""`whichone speak`: turns a typed corpus into one of noisy speech."""

import argparse
from pathlib import Path

from whichone.cli.light_options import add_seed
from whichone.cli.options import add_scene_options, check_output, open_corpus, warn_of_bad_rows
from whichone.cli.terminal import escape, with_progress
from whichone.learn.corpus import BadRow
from whichone.learn.spoken import HEARD, TOP, TYPED, sample, speak

_DECIBELS, _MOST_DECIBELS = 5, 200


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("corpus", metavar="CORPUS", help="a JSON Lines corpus; - reads stdin")
    add("--out", type=Path, required=True, metavar="DIR", help="where to write")
    add("--rows", type=int, metavar="N", help="how many to sample (default: all)")
    snr = "speech over noise (default: %(default)s)"
    add("--snr", type=float, default=_DECIBELS, metavar="DB", help=snr)
    add_seed(parser, "for the sample and the noise")
    add_scene_options(parser)


def run(args: argparse.Namespace) -> None:
    if args.rows is not None and args.rows < 1:
        args.usage_error("--rows must be at least 1")
    if not abs(args.snr) <= _MOST_DECIBELS:
        args.usage_error(f"--snr must be from -{_MOST_DECIBELS} to {_MOST_DECIBELS}")
    corpus = list(open_corpus(args.corpus, args))
    warn_of_bad_rows([row for row in corpus if isinstance(row, BadRow)])
    rows = sample(corpus, args.rows, args.seed)
    args.out.mkdir(parents=True, exist_ok=True)
    for name in (HEARD, TYPED, TOP):
        check_output(args.out / name, [Path(args.corpus)])
    speak(with_progress(rows), args.out, args.snr, args.seed)
    print(f"Wrote {len(rows):,} rows to {HEARD}, {TYPED} and {TOP} in {escape(str(args.out))}")
