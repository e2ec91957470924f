"""`whichone mcp`: resolve, describe and say as tools for a language model."""

import argparse
import signal
from pathlib import Path

from whichone.cli.options import add_resolver_options, build_resolver

SUMMARY = "offer a scene's tools to an MCP client, over stdio"


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("scene", type=Path, metavar="SCENE", help="a scene file, read again when it changes")
    add("--phrasebook", type=Path, metavar="FILE", help="the sentences for the `say` tool")
    add_resolver_options(parser)


def run(args: argparse.Namespace) -> None:
    from whichone.dialogue.conversation import REPLIES
    from whichone.extras import needs_extra
    from whichone.generate.planner import Planner
    from whichone.serve.scene_file import SceneFile

    with needs_extra("mcp"):
        from whichone.serve.mcp_server import create_server

    file = SceneFile(args.scene)
    file.current()  # a bad scene should stop the command, not its first call
    server = create_server(file, build_resolver(args), Planner(args.phrasebook or REPLIES))
    # The SDK would wait for another line of input before it stopped, and there is nothing to save.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        server.run()
    except* BrokenPipeError:
        raise BrokenPipeError from None
