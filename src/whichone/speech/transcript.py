"""One entry of a recogniser's N-best list."""

from typing import NamedTuple


class Transcript(NamedTuple):
    """What the speaker may have said (the paper's T)."""

    text: str
    probability: float = 1.0
