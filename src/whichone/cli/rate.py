"""`whichone rate`: collects judges' ratings of the ways to say each turn."""

import argparse
import sys
from functools import partial
from pathlib import Path
from urllib.parse import quote

from whichone.cli.batch import STDIN
from whichone.cli.options import check_output
from whichone.cli.ratings import ALTERNATIVES, announce_finish, open_turns
from whichone.cli.terminal import escape
from whichone.errors import InputError
from whichone.extras import needs_extra
from whichone.files import write_atomically
from whichone.learn.rating_sheet import read_sheet, unfinished, write_sheet
from whichone.learn.ratings import RatingsFile, Turn, judge_name

_TURNS_NAMED = 10


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    turns = "rows of phrasebook, acts and context (default: the turns already in RATINGS)"
    add("turns", nargs="?", type=Path, metavar="TURNS", help=turns)
    add("--out", type=Path, required=True, metavar="RATINGS", help="created, or added to")
    most = "at most, a turn (default: %(default)s)"
    add("--alternatives", type=int, default=ALTERNATIVES, metavar="N", help=most)
    add("--judge", metavar="NAME", help="who is rating")
    page = parser.add_argument_group("the page")
    page.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    page.add_argument("--port", type=int, default=0, metavar="N", help="default: any free one")
    page.add_argument("--no-browser", action="store_true", help="only print the page's address")
    sheet = parser.add_argument_group("a sheet instead").add_mutually_exclusive_group()
    sheet.add_argument("--sheet", type=Path, metavar="FILE", help="write the texts to FILE")
    sheet.add_argument("--from-sheet", metavar="FILE", help="import answers; - reads stdin")


def run(args: argparse.Namespace) -> None:
    if args.from_sheet and args.judge is None:
        args.usage_error("--from-sheet needs --judge NAME")
    if args.alternatives < 2:
        args.usage_error("--alternatives must be at least 2")
    judge = "" if args.judge is None else judge_name(args.judge)
    if args.sheet:
        check_output(args.sheet, [args.out])
    # Answers are about the texts that were exported, so an import generates nothing.
    file, turns = open_turns(None if args.from_sheet else args.turns, args.out, args.alternatives)
    if args.sheet:
        _export(file, turns, args.sheet)
    elif args.from_sheet:
        _import(file, args.from_sheet, file.ratings.known_as(judge))
    else:
        _serve(file, turns, judge, args)


def _export(file: RatingsFile, turns: list[Turn], path: Path) -> None:
    text = write_sheet(file.ratings, turns).encode()
    if path.exists() and path.read_bytes() != text:
        raise InputError(f"{path} exists and may hold answers; remove it or choose another name")
    with write_atomically(path) as sheet:
        sheet.write(text)
    count = sum(len(turn.alternatives) for turn in turns)
    print(f"Wrote {count:,} alternatives of {len(turns):,} turns to {escape(str(path))}")


def _import(file: RatingsFile, source: str, judge: str) -> None:
    sheet = sys.stdin.buffer.read() if source == STDIN else Path(source).read_bytes()
    ratings = read_sheet(sheet.decode("utf-8-sig", "replace"), file.ratings, judge)
    file.append(ratings)
    print(f"Imported {len(ratings):,} ratings by {judge}")
    if left := unfinished(file.ratings, judge):
        names = " ".join(left[:_TURNS_NAMED]) + (" ..." if left[_TURNS_NAMED:] else "")
        print(f"Turns still to rate: {len(left):,} ({escape(names)})")
    else:
        announce_finish(file.path, judge)


def _serve(file: RatingsFile, turns: list[Turn], judge: str, args: argparse.Namespace) -> None:
    with needs_extra("serve"):
        from whichone.serve.app import create_app
        from whichone.serve.rating import rating_router
        from whichone.serve.server import Server, open_in_browser

    router = rating_router(file, turns, partial(announce_finish, file.path))
    server = Server(create_app([router], names=[args.host]), args.host, args.port)
    url = f"{server.url}/rate" + (f"?judge={quote(judge)}" if judge else "")
    print(f"Rate at {url}\nEach rating is saved as it is given. Ctrl-C stops.", flush=True)
    if not args.no_browser:
        open_in_browser(url)
    server.run()
