"""`whichone describe`: a phrase that singles out each thing."""

import argparse
import json

from whichone.cli.options import (
    add_resolver_options,
    add_scene_argument,
    add_scene_options,
    build_resolver,
    scene_loader,
)
from whichone.cli.terminal import escape, table
from whichone.dialogue.describe import Describer


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_scene_argument(parser)
    add("ids", nargs="*", metavar="ID", help="default: everything but walls, floors and the like")
    add("--json", action="store_true", help="write a line of JSON for each thing")
    add_scene_options(parser)
    add_resolver_options(parser)


def run(args: argparse.Namespace) -> None:
    describer = Describer(build_resolver(args), scene_loader(args)(args.scene))
    described = [(id_, describer.describe(id_)) for id_ in args.ids or describer.furnishings()]
    if args.json:
        for id_, description in described:
            print(json.dumps({"id": id_, "text": description.text, "unique": description.unique}))
    elif len(args.ids) == 1:
        print(escape(described[0][1].text))
    elif described:
        print(table([(id_, description.text) for id_, description in described], "<<"))
