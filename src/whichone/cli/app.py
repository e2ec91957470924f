"""Picks the subcommand, and turns the ways it can end into exit codes."""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from whichone.cli.terminal import escape, warn
from whichone.errors import WhichoneError

# Each is a module here, with configure(parser) and run(args). Only the chosen one is imported.
_COMMANDS = {
    "resolve": "find the thing that a description means",
    "interpret": "work out what a request asks to be done",
    "describe": "say which thing an id is, in words",
    "say": "word dialogue acts as one fluent turn",
    "wordings": "learn how people word turns, from transcripts",
    "chat": "talk about a scene, and be asked which one",
    "serve": "serve a scene's JSON API and playground page",
    "homeassistant": "run a conversation agent for Home Assistant",
    "mcp": "offer a scene's tools to an MCP client, over stdio",
    "check": "list the sentences of a phrasebook that do not parse",
    "evaluate": "measure a model on a labelled corpus, or the ranker on ratings",
    "train": "learn a model from labelled corpora, or a ranker from ratings",
    "train-reader": "teach the reader from marked-up sentences",
    "rate": "rate the ways to say each turn, on a local page or a sheet",
    "speak": "speak a corpus in noise, and write what the recogniser hears",
    "experiment": "run the Scusi? paper's experiments on spoken corpora",
}

_OBJECTS_AT_START, _USUAL_THRESHOLDS = 200_000, gc.get_threshold()
_BAD_INPUT = 1
# What a shell reports for a process that SIGINT or SIGPIPE ended.
_INTERRUPTED = 130
_BROKEN_PIPE = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Runs the command line and returns its exit code."""
    # The matrices are tiny: a thread pool only costs time to start. NumPy reads this on import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if argv is None:  # the process is the command's own
        # Nearly all that a start makes lasts to the end, so to search it for cycles is a waste.
        gc.set_threshold(_OBJECTS_AT_START)
        gc.callbacks.append(_collect_as_usual)
        atexit.register(gc.freeze)
    _replace_closed_streams()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        _dispatch(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes once more on exit, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _BROKEN_PIPE
    except KeyboardInterrupt:
        return _INTERRUPTED
    except (WhichoneError, OSError) as error:
        warn(_message(error))
        return _BAD_INPUT
    return 0


def _collect_as_usual(*_: object) -> None:
    gc.set_threshold(*_USUAL_THRESHOLDS)
    gc.callbacks.remove(_collect_as_usual)


def _message(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)


def _replace_closed_streams() -> None:
    """Python leaves a stream as None if it was closed at the start. Treat it as an empty one."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode, encoding="utf-8"))


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(escape(message))  # it may quote an argument


def _dispatch(argv: Sequence[str]) -> None:
    parser = _Parser(prog="whichone", description="Work out which thing a speaker means.")
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, summary in _COMMANDS.items():
        commands.add_parser(name, help=summary, description=summary)

    if argv and argv[0] in _COMMANDS:
        module = import_module(f"whichone.cli.{argv[0].replace('-', '_')}")
        command = commands.choices[argv[0]]
        command.set_defaults(usage_error=command.error)
        module.configure(command)
        # Only a subcommand's own parser can take options in between its positionals.
        args = command.parse_intermixed_args(argv[1:])
        try:
            module.run(args)
        except argparse.ArgumentError as error:
            command.error(str(error))
    elif parser.parse_args(argv).version:
        from importlib.metadata import version

        print("whichone", version("whichone"))
    else:
        parser.error(f"choose a command: {', '.join(_COMMANDS)}")
