"""Picks the subcommand, and turns the ways it can end into exit codes."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from whichone.cli import (
    chat,
    check,
    describe,
    evaluate,
    experiment,
    homeassistant,
    mcp,
    rate,
    resolve,
    say,
    serve,
    speak,
    train,
)
from whichone.cli.terminal import escape, warn
from whichone.errors import WhichoneError

# Each has SUMMARY, configure(parser) and run(args). All are imported for every call, `--help`
# included, so they import the rest of the package only once they run.
_COMMANDS = {
    "resolve": resolve,
    "describe": describe,
    "say": say,
    "chat": chat,
    "serve": serve,
    "homeassistant": homeassistant,
    "mcp": mcp,
    "check": check,
    "evaluate": evaluate,
    "train": train,
    "rate": rate,
    "speak": speak,
    "experiment": experiment,
}

_BAD_INPUT = 1
# What a shell reports for a process that SIGINT or SIGPIPE ended.
_INTERRUPTED = 130
_BROKEN_PIPE = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Runs the command line and returns its exit code."""
    # The matrices are tiny: a thread pool only costs time to start. NumPy reads this on import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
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
    for name, module in _COMMANDS.items():
        command = commands.add_parser(name, help=module.SUMMARY, description=module.SUMMARY)
        command.set_defaults(run=module.run, usage_error=command.error)
        module.configure(command)

    if argv and argv[0] in commands.choices:
        # Only a subcommand's own parser can take options in between its positionals.
        args = commands.choices[argv[0]].parse_intermixed_args(argv[1:])
        args.run(args)
    elif parser.parse_args(argv).version:
        from importlib.metadata import version

        print("whichone", version("whichone"))
    else:
        parser.error(f"choose a command: {', '.join(_COMMANDS)}")
