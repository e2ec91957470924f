"""Turns files: JSON Lines whose rows each name a phrasebook and the acts to say with it."""

import json
from typing import NamedTuple

from whichone.errors import InputError
from whichone.generate.acts import Act


class Row(NamedTuple):
    """One turn of a file."""

    phrasebook: str  # a path, absolute or relative to the file
    acts: tuple[Act, ...]
    context: object  # as it was written; only rating looks at it
    human: object  # likewise, for learning wordings

    @classmethod
    def parse(cls, line: bytes) -> "Row":
        try:
            # Numbers stay as they were written: 4.50 must not become 4.5.
            row = json.loads(line.decode("utf-8-sig"), parse_float=str, parse_int=str)
        except (ValueError, RecursionError) as error:
            raise InputError(f"not valid JSON: {error}; write one whole object a line") from None
        if not isinstance(row, dict) or not isinstance(row.get("phrasebook"), str):
            raise InputError('a row needs "phrasebook", a path, and "acts"')
        if not isinstance(row.get("acts"), list):
            raise InputError('a row needs "acts", a list')
        acts, human = tuple(map(Act.of, row["acts"])), row.get("human", row.get("humans"))
        return cls(row["phrasebook"], acts, row.get("context"), human)
