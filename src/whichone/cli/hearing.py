"""The inputs and outputs that `resolve` and `interpret` share."""

import argparse
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from whichone.cli.batch import STDIN, write_results
from whichone.cli.options import (
    add_scene_argument,
    add_scene_options,
    build_resolver,
    open_corpus,
    scene_loader,
)
from whichone.cli.terminal import escape_lines
from whichone.dialogue.resolution import Resolution
from whichone.dialogue.resolver import Resolver
from whichone.errors import InputError
from whichone.learn.corpus import BadRow, Row
from whichone.scene import Scene
from whichone.serve.results import result_of
from whichone.speech.audio import SUFFIXES
from whichone.speech.nbest import read_nbest

_Result = TypeVar("_Result", bound=Resolution)


def add_inputs_and_outputs(parser: argparse.ArgumentParser) -> None:
    parser.usage = (
        "%(prog)s SCENE (TEXT | --audio FILE | --nbest FILE) [options]\n"
        "       %(prog)s --batch CORPUS [--full] [options]"
    )
    add_scene_argument(parser, nargs="?")
    said = "what the speaker said, or the name of a recording"
    parser.add_argument("words_said", nargs="*", metavar="TEXT", help=said)
    source = parser.add_argument_group("in place of TEXT").add_mutually_exclusive_group()
    source.add_argument("--audio", type=Path, metavar="FILE", help="a recording of the speaker")
    source.add_argument("--nbest", type=Path, metavar="FILE", help="an N-best list, as JSON")
    source.add_argument(
        "--batch", metavar="CORPUS", help="write a JSON result for each row; - reads stdin"
    )
    add_scene_options(parser)
    output = parser.add_argument_group("output")
    output.add_argument("--json", action="store_true", help="write the result as JSON")
    output.add_argument("--explain", action="store_true", help="show how the result came about")
    output.add_argument(
        "--full", action="store_true", help="add the reply and interpretations to a batch's results"
    )


def hear(
    args: argparse.Namespace,
    understand: Callable[[Row, Resolver], _Result],
    as_text: Callable[[_Result, Scene], str],
) -> None:
    """Prints the result for what the arguments say, or for each row of a batch."""
    if args.batch is not None:
        if args.scene is not None:
            args.usage_error("--batch takes no SCENE or TEXT: each row has its own")
        _run_batch(args, understand)
        return
    if args.scene is None or bool(args.words_said) == bool(args.audio or args.nbest):
        args.usage_error("give a SCENE and exactly one of TEXT, --audio and --nbest")
    text = " ".join(args.words_said)
    recording = args.audio or recording_named(text)
    row = Row(
        place="",
        scene=scene_loader(args)(args.scene),
        scene_path=args.scene,
        text=text if args.words_said and not recording else None,
        nbest=read_nbest(args.nbest) if args.nbest else None,
        audio=recording,
    )
    resolution = understand(row, build_resolver(args))
    if args.json:
        print(json.dumps(result_of(resolution, full=True, explain=args.explain), allow_nan=False))
        return
    print(as_text(resolution, row.scene))
    if args.explain:
        print(f"\n{escape_lines(resolution.explain())}")


def recording_named(turn: str) -> Path | None:
    """The file that a turn names, if it ends as recordings do."""
    path = turn.strip("'\"")  # terminals quote a file that is dropped on them
    if not path.lower().endswith(SUFFIXES):
        return None
    return Path.home() / path[2:] if path.startswith("~/") else Path(path)


def _run_batch(args: argparse.Namespace, understand: Callable[[Row, Resolver], Resolution]) -> None:
    resolver = build_resolver(args)

    def answer(row: Row | BadRow) -> dict[str, Any]:
        if isinstance(row, BadRow):
            raise InputError(row.problem)
        return result_of(understand(row, resolver), full=args.full, explain=args.explain)

    rows = ((row.place, row) for row in open_corpus(args.batch, args))
    write_results(rows, answer, is_piped=args.batch == STDIN)
