"""Generated rooms and descriptions, whose truth owes nothing to the resolver."""

from whichone.learn.synthetic.descriptions import Generated, generate
from whichone.learn.synthetic.scans import roughened

__all__ = ["Generated", "generate", "roughened"]
