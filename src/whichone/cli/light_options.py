"""Shared arguments that a command can add without importing the resolver."""

import argparse

from whichone.examples import PHRASEBOOKS, file_or_example


def add_seed(parser: argparse._ActionsContainer, purpose: str) -> None:
    parser.add_argument("--seed", type=int, default=0, metavar="N", help=f"{purpose} (default: 0)")


def add_phrasebook_option(parser: argparse.ArgumentParser, purpose: str) -> None:
    what = f"the sentences {purpose}: a file, or an example: {', '.join(PHRASEBOOKS)}"
    parser.add_argument("--phrasebook", type=file_or_example, metavar="FILE", help=what)
