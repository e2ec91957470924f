"""`whichone mcp`: resolve, interpret, describe and say as tools for a language model."""

import argparse
import signal
from functools import partial

from whichone.cli.light_options import add_phrasebook_option
from whichone.cli.options import (
    add_resolver_options,
    add_scene_argument,
    add_scene_options,
    build_resolver,
    scene_loader,
)
from whichone.dialogue.replies import default_planner
from whichone.extras import needs_extra
from whichone.files import kept_until_changed
from whichone.generate.planner import Planner


def configure(parser: argparse.ArgumentParser) -> None:
    add_scene_argument(parser)
    add_phrasebook_option(parser, "for the `say` tool")
    add_scene_options(parser)
    add_resolver_options(parser, interprets=True)


def run(args: argparse.Namespace) -> None:
    with needs_extra("mcp"):
        from whichone.serve.mcp_server import create_server

    scene = partial(kept_until_changed(scene_loader(args), 1), args.scene)
    scene()  # a bad scene should stop the command, not its first call
    planner = Planner(args.phrasebook) if args.phrasebook else default_planner()
    server = create_server(scene, build_resolver(args), planner)
    # The SDK would wait for another line of input before it stopped, and there is nothing to save.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        server.run()
    except* BrokenPipeError:
        raise BrokenPipeError from None
