"""`whichone speak`: turns a typed corpus into one of noisy speech."""

import argparse
from pathlib import Path

from whichone.cli.options import open_corpus
from whichone.cli.terminal import escape, with_progress

SUMMARY = "speak a corpus in noise, and write what the recogniser hears"

_MOST_DECIBELS = 200


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpus", metavar="CORPUS", help="a JSON Lines corpus; - reads stdin")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="where to write")
    parser.add_argument("--rows", type=int, metavar="N", help="how many to sample (default: all)")
    parser.add_argument(
        "--snr", type=float, default=5, metavar="DB", help="speech over noise (default: 5)"
    )
    parser.add_argument(
        "--seed", type=int, default=0, metavar="N", help="for the sample and the noise (default: 0)"
    )


def run(args: argparse.Namespace) -> None:
    from whichone.learn.spoken import HEARD, TOP, TYPED, sample, speak

    if args.rows is not None and args.rows < 1:
        args.usage_error("--rows must be at least 1")
    if not abs(args.snr) <= _MOST_DECIBELS:
        args.usage_error(f"--snr must be from -{_MOST_DECIBELS} to {_MOST_DECIBELS}")
    rows = sample(open_corpus(args.corpus), args.rows, args.seed)
    speak(with_progress(rows), args.out, args.snr, args.seed)
    print(f"Wrote {len(rows):,} rows to {HEARD}, {TYPED} and {TOP} in {escape(str(args.out))}")
