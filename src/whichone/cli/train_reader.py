"""`whichone train-reader`: teaches the reader from marked-up sentences."""

import argparse
from pathlib import Path

from whichone.cli.light_options import add_seed
from whichone.cli.options import check_output
from whichone.cli.terminal import escape
from whichone.read.tagging.tagger import Tagger


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    files = "marked-up sentences, or .jsonl rows of other talk"
    add("files", nargs="*", type=Path, metavar="FILE", help=files)
    add("--out", type=Path, required=True, metavar="FILE", help="the new reader")
    start = parser.add_mutually_exclusive_group().add_argument
    start("--reader", type=Path, metavar="FILE", help="go on from this one, not the bundled one")
    start("--from-scratch", action="store_true", help="train a new network instead")
    add_seed(parser, "for training")
    add("--epochs", type=int, metavar="N", help="passes over the sentences")


def run(args: argparse.Namespace) -> None:
    if not args.files and not args.from_scratch:
        args.usage_error("give a FILE to learn from, or --from-scratch")
    if args.epochs is not None and args.epochs < 1:
        args.usage_error("--epochs must be at least 1")
    if args.seed < 0:
        args.usage_error("--seed must not be negative")
    check_output(args.out, args.files)
    start = None if args.from_scratch else Tagger.load(args.reader)
    from whichone.learn.reading.train import train_reader  # PyTorch is slow to import

    train_reader(args.files, args.seed, start, args.epochs).save(args.out)
    print(f"Wrote {escape(str(args.out))}")
