"""Lets `python -m whichone` stand for the `whichone` command."""

import sys

from whichone.cli import main

sys.exit(main())
