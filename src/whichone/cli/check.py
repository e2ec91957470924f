"""`whichone check`: which of a phrasebook's sentences cannot be combined with others."""

import argparse

from whichone.cli.terminal import escape
from whichone.examples import file_or_example
from whichone.generate.phrasebook import Phrasebook


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("phrasebook", type=file_or_example, metavar="PHRASEBOOK")


def run(args: argparse.Namespace) -> None:
    phrasebook = Phrasebook.load(args.phrasebook)
    unparsed = phrasebook.unparsed()
    for key, text in unparsed:
        print(escape(f"{key}: {text}"))
    total = sum(len(entry.texts) for entry in phrasebook)
    rest = "; those above are said as they stand" if unparsed else ""
    print(f"{total - len(unparsed)} of {total} sentences parse{rest}")
