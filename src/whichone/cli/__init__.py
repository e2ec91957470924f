"""The `whichone` command."""

from whichone.cli.app import main

__all__ = ["main"]
