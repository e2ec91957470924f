"""Arguments that several subcommands share, and the objects that they stand for."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from whichone.defaults import CONFIDENCE, ITERATIONS
from whichone.errors import InputError

if TYPE_CHECKING:
    from whichone.dialogue.resolver import Resolver
    from whichone.learn.corpus import BadRow, Row

STDIN = "-"


def add_resolver_options(parser: argparse.ArgumentParser) -> None:
    """Adds the options that `build_resolver` reads."""
    group = parser.add_argument_group("model")
    group.add_argument("--model", help="'default', 'rules', or a model file")
    group.add_argument(
        "--confidence",
        type=float,
        metavar="P",
        help=f"how sure it must be to act (default: {CONFIDENCE})",
    )
    group.add_argument(
        "--scheme",
        choices=["multiplicative", "additive"],
        help="score with one of the Scusi? paper's normalised schemes",
    )
    group.add_argument(
        "--search", choices=["exact", "anytime"], default="exact", help="default: %(default)s"
    )
    group.add_argument(
        "--iterations",
        type=int,
        default=ITERATIONS,
        metavar="N",
        help="the anytime search's budget (default: %(default)s)",
    )
    group.add_argument(
        "--seed",
        type=int,
        default=0,
        metavar="N",
        help="the anytime search's random seed (default: %(default)s)",
    )
    group.add_argument(
        "--words",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="a TOML lexicon of your own words; may be repeated",
    )


def build_resolver(args: argparse.Namespace) -> Resolver:
    """The resolver that the options ask for."""
    from whichone.dialogue.resolver import Resolver

    return Resolver(
        args.model,
        confidence=args.confidence,
        scheme=args.scheme,
        search=args.search,
        iterations=args.iterations,
        seed=args.seed,
        words=args.words,
    )


def open_corpus(argument: str) -> Iterator[Row | BadRow]:
    """The rows of a file, or of standard input, whose paths start at the working directory."""
    from whichone.files import lines_of
    from whichone.learn.corpus import parse_corpus, read_corpus

    if argument == STDIN:
        return parse_corpus(lines_of(sys.stdin.buffer, "<stdin>"), "<stdin>", Path())
    return read_corpus(argument)


def check_writable(path: Path) -> None:
    """Fails now, rather than once the long work is done."""
    from tempfile import TemporaryFile

    if path.is_dir():
        raise InputError(f"cannot write {path}: it is a folder")
    try:
        TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error
