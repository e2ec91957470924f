"""`whichone serve`: the JSON API and the playground, for one scene."""

import argparse
import sys
from functools import partial
from pathlib import Path

from whichone.cli.light_options import add_phrasebook_option
from whichone.cli.options import (
    add_resolver_options,
    add_scene_argument,
    add_scene_options,
    build_resolver,
    scene_loader,
)
from whichone.cli.ratings import announce_finish, open_turns
from whichone.dialogue.replies import reply_planner
from whichone.examples import DEFAULT_SCENE, example
from whichone.extras import needs_extra


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_scene_argument(parser, nargs="?", default=DEFAULT_SCENE)
    add("--host", default="127.0.0.1", help="default: %(default)s")
    add("--port", type=int, default=8000, metavar="N", help="0 is any free one (default: 8000)")
    add_phrasebook_option(parser, "for replies and /api/say")
    add("--no-browser", action="store_true", help="do not open the default scene's page")
    rating = parser.add_argument_group("the rating page")
    rating.add_argument("--ratings", type=Path, metavar="FILE", help="serve it, and save to FILE")
    rating.add_argument("--rate", type=Path, metavar="TURNS", help="default: the turns in FILE")
    add_scene_options(parser)
    add_resolver_options(parser, interprets=True)


def run(args: argparse.Namespace) -> None:
    if args.rate and not args.ratings:
        args.usage_error("--rate needs --ratings FILE")
    with needs_extra("serve"):
        from whichone.serve.app import create_app
        from whichone.serve.playground import MAX_BODY, Service, playground_router
        from whichone.serve.rating import rating_router
        from whichone.serve.served import ServedScene
        from whichone.serve.server import Server, open_in_browser

    planner = reply_planner(args.phrasebook) if args.phrasebook else None
    served = ServedScene.of_file(args.scene, scene_loader(args))
    routers = [playground_router(Service(served, build_resolver(args), planner))]
    pages = {"Playground": "/", "OpenAPI": "/openapi.json"}
    if args.ratings:
        on_finish = partial(announce_finish, args.ratings)
        routers.append(rating_router(*open_turns(args.rate, args.ratings), on_finish))
        pages["Rating"] = "/rate"
    server = Server(create_app(routers, names=[args.host], max_body=MAX_BODY), args.host, args.port)
    for name, path in pages.items():
        print(f"{name:<12}{server.url}{path}")
    print("Ctrl-C stops.", flush=True)
    if args.scene == example(DEFAULT_SCENE) and sys.stdout.isatty() and not args.no_browser:
        open_in_browser(server.url)
    server.run()
