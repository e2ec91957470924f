"""`whichone wordings`: learns a house style from the turns that people wrote."""

import argparse
from pathlib import Path

from whichone.cli.options import check_output
from whichone.cli.terminal import escape
from whichone.errors import InputError
from whichone.generate.wordings import Wordings
from whichone.learn.wording.train import FEWEST_TURNS, learn_wordings
from whichone.learn.wording.transcripts import read_transcripts

_REFUSALS_SHOWN = 5


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("turns", nargs="+", type=Path, metavar="TURNS", help="rows of phrasebook, acts and human")
    add("--out", type=Path, required=True, metavar="FILE", help="YAML; created, or added to")


def run(args: argparse.Namespace) -> None:
    check_output(args.out, args.turns)
    # An author may have edited the file, so what it has is kept.
    known = (
        Wordings.load(args.out) if args.out.is_file() and args.out.stat().st_size else Wordings()
    )
    turns = list(read_transcripts(args.turns))
    if not turns:
        raise InputError(f"{args.turns[0]} has no turns")
    wordings, refusals = learn_wordings(turns, known)
    wordings.save(args.out)
    new, path = len(wordings) - len(known), escape(str(args.out))
    print(f"Turns read: {len(turns):,}. Wordings in {path}: {new:,} new, {len(known):,} kept.")
    if refusals:
        print(f"Sets of acts left to the planner: {len(refusals):,}. The commonest:")
    for _, acts, reason in refusals[:_REFUSALS_SHOWN]:
        print(escape(f"  {acts}: {reason}"))
    if not new and not refusals:
        print(f"A wording needs {FEWEST_TURNS} turns with the same acts, unlike the planner's.")
