"""`whichone wordings`: learns a house style from the turns that people wrote."""

import argparse
from pathlib import Path

from whichone.cli.options import check_writable
from whichone.errors import InputError
from whichone.learn.wording.train import FEWEST_TURNS, learn_wordings
from whichone.learn.wording.transcripts import read_transcripts


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("turns", nargs="+", type=Path, metavar="TURNS", help="rows of phrasebook, acts and human")
    add("--out", type=Path, required=True, metavar="FILE", help="the YAML file to write")


def run(args: argparse.Namespace) -> None:
    if args.out.resolve() in {path.resolve() for path in args.turns}:
        args.usage_error("--out would overwrite the turns")
    check_writable(args.out)
    turns = list(read_transcripts(args.turns))
    if not turns:
        raise InputError(f"{args.turns[0]} has no turns")
    wordings = learn_wordings(turns)
    wordings.save(args.out)
    print(f"Wrote {len(wordings):,} wordings from {len(turns):,} turns to {args.out}")
    if not wordings:
        print(
            f"A wording needs {FEWEST_TURNS} turns with the same acts, which add nothing to them."
        )
