"""`whichone say`: one turn, or a file of them."""

import argparse
import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from whichone.cli.batch import STDIN, open_lines, write_results
from whichone.cli.light_options import add_seed
from whichone.cli.terminal import escape, escape_lines
from whichone.examples import file_or_example
from whichone.files import kept_until_changed, numbered
from whichone.generate.batch import Row
from whichone.generate.explain import explain
from whichone.generate.patterns import Acts
from whichone.generate.planner import MAX_ALTERNATIVES, Planner
from whichone.generate.ranker import Ranker
from whichone.generate.wordings import Wordings

_PHRASEBOOKS_KEPT = 256


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s PHRASEBOOK ACT... [options]\n       %(prog)s --batch TURNS [options]"
    add = parser.add_argument
    what = "a sentence for each act: a file, or the example 'travel'"
    add("phrasebook", nargs="?", type=file_or_example, metavar="PHRASEBOOK", help=what)
    add("acts", nargs="*", metavar="ACT", help="such as 'inform(price=$49)'")
    add("--batch", metavar="TURNS", help="write a JSON result for each row; - reads stdin")
    add("--alternatives", type=int, metavar="N", help="list the N best wordings, with scores")
    add("--explain", action="store_true", help="show the sentence plan and the rules that fired")
    add("--json", action="store_true", help="write the result as JSON")
    add("--ranker", type=Path, metavar="FILE", help="a ranker from `whichone train`")
    add("--wordings", type=Path, metavar="FILE", help="a house style from `whichone wordings`")
    add_seed(parser, "for sampling plans")


def run(args: argparse.Namespace) -> None:
    if args.alternatives is not None and not 1 <= args.alternatives <= MAX_ALTERNATIVES:
        args.usage_error(f"--alternatives takes 1 to {MAX_ALTERNATIVES}")
    if args.batch is not None:
        if args.phrasebook is not None:
            args.usage_error("--batch takes no PHRASEBOOK or ACT: each row has its own")
        _run_batch(args)
        return
    if not args.acts:
        args.usage_error("give a PHRASEBOOK and at least one ACT")
    result = _result(_planners(args)(args.phrasebook), args.acts, args)
    if args.json:
        print(json.dumps(result))
        return
    for each in result.get("alternatives", [result]):
        print((f"{each['score']:+.3f}  " if "score" in each else "") + escape(each["text"]))
        if args.explain:
            print(f"\n{escape_lines(each['explanation'])}\n")


def _planners(args: argparse.Namespace) -> Callable[[Path], Planner]:
    ranker = Ranker.load(args.ranker) if args.ranker else None
    wordings = Wordings.load(args.wordings) if args.wordings else None
    return partial(Planner, ranker=ranker, seed=args.seed, wordings=wordings)


def _result(planner: Planner, acts: Acts, args: argparse.Namespace) -> dict[str, Any]:
    if not args.alternatives and not args.explain:
        return {"text": planner.say(acts)}

    found = [
        {"text": text, "score": score}
        | ({"explanation": explain(plan, planner.ranker)} if args.explain else {})
        for text, plan, score in planner.alternatives(acts, args.alternatives or 1)
    ]
    best = {name: value for name, value in found[0].items() if name != "score"}
    return best | {"alternatives": found} if args.alternatives else best


def _run_batch(args: argparse.Namespace) -> None:
    lines, name, folder = open_lines(args.batch)
    planner = kept_until_changed(_planners(args), _PHRASEBOOKS_KEPT)

    def result_of(line: bytes) -> dict[str, Any]:
        row = Row.parse(line)
        return _result(planner(folder / row.phrasebook), row.acts, args)

    write_results(numbered(lines, name), result_of, is_piped=args.batch == STDIN)
