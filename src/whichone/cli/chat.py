"""`whichone chat`: a conversation about a scene, typed or recorded."""

import argparse
import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from whichone.cli.hearing import recording_named
from whichone.cli.light_options import add_phrasebook_option
from whichone.cli.loudspeaker import Loudspeaker
from whichone.cli.options import (
    add_resolver_options,
    add_scene_argument,
    add_scene_options,
    build_resolver,
    scene_loader,
)
from whichone.cli.terminal import escape, escape_lines, warn
from whichone.dialogue.conversation import Conversation
from whichone.errors import WhichoneError
from whichone.examples import DEFAULT_SCENE
from whichone.serve.notation import summary_of
from whichone.serve.results import result_of

_YOU, _HEARD, _US, _NOBODY = (f"{who:<10}" for who in ("you:", "heard:", "whichone:", ""))


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_scene_argument(parser, nargs="?", default=DEFAULT_SCENE)
    add("turns", nargs="*", metavar="TURN", help="a text or an audio file (default: read stdin)")
    add_phrasebook_option(parser, "for the replies")
    add("--only-things", action="store_true", help="find the things meant, as `resolve` does")
    add("--explain", action="store_true", help="show how each turn was understood")
    add("--json", action="store_true", help="write one line of JSON for each turn")
    add("--speak", action="store_true", help="say the replies aloud")
    add("--speak-to", type=Path, metavar="DIR", help="write the replies as WAV files")
    add_scene_options(parser)
    add_resolver_options(parser, interprets=True)


def run(args: argparse.Namespace) -> None:
    conversation = Conversation(
        scene_loader(args)(args.scene),
        phrasebook=args.phrasebook,
        resolver=build_resolver(args),
        only_things=args.only_things,
    )
    loudspeaker = Loudspeaker(args.speak, args.speak_to) if args.speak or args.speak_to else None
    is_live = not args.turns and sys.stdin.isatty() and sys.stdout.isatty()
    for turn in args.turns or (_typed() if is_live else _piped()):
        if not is_live and not args.json:
            print(_YOU + escape(turn))
        try:
            reply = _answer(conversation, turn, args)
        except WhichoneError as error:
            if args.turns:
                raise
            # One slip should not end a conversation that is still going on.
            _report(error, args.json)
        else:
            if loudspeaker:
                loudspeaker.say(reply)


def _typed() -> Iterator[str]:
    with suppress(ImportError):
        import_module("readline")  # gives `input` its history and editing keys
    print("Ask for something, describe a thing, or give the path of a recording. Ctrl-D ends.")
    with suppress(EOFError):
        while True:
            if turn := input(_YOU).strip():
                yield turn
    print()


def _piped() -> Iterator[str]:
    return filter(None, (line.decode("utf-8-sig", "replace").strip() for line in sys.stdin.buffer))


def _answer(conversation: Conversation, turn: str, args: argparse.Namespace) -> str:
    """Prints the response to one turn, and returns its reply."""
    if recording := recording_named(turn):
        transcripts = conversation.resolver.transcribe(recording, conversation.scene)
        heard = transcripts[0].text if transcripts else ""
        resolution = conversation.hear(transcripts)
    else:
        heard, resolution = turn, conversation.hear(turn)
    if args.json:
        more = {"heard": heard, "reply": resolution.reply, "asking": conversation.is_asking}
        lines = [json.dumps(result_of(resolution, full=False, explain=args.explain, **more))]
    else:
        lines = [_HEARD + escape(heard or "(silence)")] if recording else []
        lines.append(_US + escape(resolution.reply))
        lines += [f"{_NOBODY}-> {escape(step)}" for step in summary_of(resolution)]
        if args.explain:
            lines.append(f"\n{escape_lines(resolution.explain())}\n")
    # A program at the other end of a pipe may wait for this before it writes again.
    print(*lines, sep="\n", flush=True)
    return resolution.reply


def _report(error: WhichoneError, as_json: bool) -> None:
    if as_json:
        print(json.dumps({"error": str(error)}), flush=True)
    else:
        sys.stdout.flush()
        warn(str(error))
