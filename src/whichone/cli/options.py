"""Arguments that several subcommands share, and the objects that they stand for."""

import argparse
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, get_args

from whichone.cli.batch import open_lines
from whichone.cli.light_options import add_seed
from whichone.cli.terminal import warn
from whichone.dialogue.resolver import Resolver
from whichone.errors import InputError, located
from whichone.examples import SCENES, file_or_example
from whichone.ground.scoring import Scheme
from whichone.learn.corpus import BadRow, Row, parse_corpus
from whichone.pipeline import CONFIDENCE, ITERATIONS
from whichone.scene import Scene


def add_resolver_options(parser: argparse.ArgumentParser, *, interprets: bool = False) -> None:
    """Adds the options that `build_resolver` reads. A command `interprets` whole requests."""
    group = parser.add_argument_group("model")
    add = group.add_argument
    add("--model", help="'default', 'rules', or a model file")
    sure = f"how sure it must be to act (default: {CONFIDENCE})"
    add("--confidence", type=float, metavar="P", help=sure)
    add("--scheme", choices=get_args(Scheme), help="one of the Scusi? paper's normalised schemes")
    add("--search", choices=["exact", "anytime"], default="exact", help="default: %(default)s")
    budget = "the anytime search's budget (default: %(default)s)"
    add("--iterations", type=int, default=ITERATIONS, metavar="N", help=budget)
    add_seed(group, "for the anytime search")
    words = "a TOML lexicon of your own words; may be repeated"
    add("--words", type=Path, action="append", default=[], metavar="FILE", help=words)
    add("--reader", type=Path, metavar="FILE", help="a reader from `whichone train-reader`")
    parser.set_defaults(can=None)
    if interprets:
        can = "the actions that the machine can do, such as take,put (default: all)"
        add("--can", type=_listed, action="extend", metavar="ACTION,...", help=can)


def _listed(argument: str) -> list[str]:
    return [each.strip() for each in argument.split(",")]


def build_resolver(args: argparse.Namespace) -> Resolver:
    """The resolver that the options ask for."""
    return Resolver(
        args.model,
        confidence=args.confidence,
        scheme=args.scheme,
        search=args.search,
        iterations=args.iterations,
        seed=args.seed,
        words=args.words,
        reader=args.reader,
        can=args.can,
    )


def add_scene_argument(parser: argparse.ArgumentParser, **options: Any) -> None:
    """Adds SCENE. `options` are those of `add_argument`."""
    what = f"a scene file, or an example: {', '.join(SCENES)}"
    if "default" in options:  # argparse hides it from %(default)s while it parses intermixed
        what += f" (default: {options['default']})"
    parser.add_argument("scene", type=file_or_example, metavar="SCENE", help=what, **options)


def add_scene_options(parser: argparse.ArgumentParser) -> None:
    """Adds the options that `scene_loader` and `open_corpus` read."""
    add = parser.add_argument_group("a detector's output").add_argument
    add("--names", metavar="FILE", help="what its class numbers stand for; or coco80 or coco91")
    add("--image-id", metavar="ID", help="the image to take from COCO results")


def scene_loader(args: argparse.Namespace) -> Callable[[Path], Scene]:
    return partial(Scene.load, names=args.names, image_id=args.image_id)


def open_corpus(argument: str, args: argparse.Namespace) -> Iterator[Row | BadRow]:
    """The rows of a file, or of standard input, whose paths start at the working directory."""
    return parse_corpus(*open_lines(argument), args.names, args.image_id)


def warn_of_bad_rows(rows: Sequence[BadRow]) -> None:
    if rows:
        warn(f"left out {len(rows):,} of the rows; the first is {rows[0]}")


def check_output(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Fails now, rather than once the long work is done or an input is lost."""
    if path.resolve() in (each.resolve() for each in inputs):
        raise argparse.ArgumentError(None, f"the output would overwrite an input, {path}")
    if path.is_dir():
        raise InputError(f"cannot write {path}: it is a folder")
    with located(f"cannot write {path}"):
        TemporaryFile(dir=path.parent).close()
