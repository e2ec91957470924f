"""`whichone describe`: a phrase that singles out each thing."""

import argparse
import json
from pathlib import Path

from whichone.cli.options import add_resolver_options, build_resolver
from whichone.cli.terminal import escape, table

SUMMARY = "say which thing an id is, in words"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scene", type=Path, metavar="SCENE", help="a scene file")
    parser.add_argument(
        "ids", nargs="*", metavar="ID", help="default: everything but walls, floors and the like"
    )
    parser.add_argument("--json", action="store_true", help="write a line of JSON for each thing")
    add_resolver_options(parser)


def run(args: argparse.Namespace) -> None:
    from whichone.dialogue.describe import Describer
    from whichone.scene import Scene

    describer = Describer(build_resolver(args), Scene.load(args.scene))
    described = [(id_, describer.describe(id_)) for id_ in args.ids or describer.furnishings()]
    if args.json:
        for id_, description in described:
            print(json.dumps({"id": id_, "text": description.text, "unique": description.unique}))
    elif len(args.ids) == 1:
        print(escape(described[0][1].text))
    elif described:
        print(table([(id_, description.text) for id_, description in described], "<<"))
