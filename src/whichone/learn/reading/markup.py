"""Training sentences, as docs/words.md describes them."""

import re
from pathlib import Path
from typing import NamedTuple

from whichone.errors import InputError, show
from whichone.files import numbered, read_lines
from whichone.read.tagging.labels import DEEDS, KINDS, PARTS, QUERIES
from whichone.words.text import tokenize

OTHER_MATTERS = ("elsewhere", "enquiry", "remark")  # kinds of talk that is not about the scene

_PARTS = {letter: part for part, letter in PARTS.items()}
_PIECE = re.compile(
    r"\{(?P<deed>\w*)\}|\[(?P<letter>\w) (?P<text>[^][{}]+)\]|(?P<aside>[^][{}]+)|."
)
_LONGEST = 100  # words


class Piece(NamedTuple):
    part: str
    words: tuple[str, ...]
    step: int = 0
    deed: str = ""


class Marked(NamedTuple):
    kinds: tuple[str, ...]  # it is one of these
    pieces: tuple[Piece, ...]

    @property
    def words(self) -> list[str]:
        return [word for piece in self.pieces for word in piece.words]

    @property
    def has_steps(self) -> bool:
        return self.kinds[0] in ("request", "question")


def aside(text: str) -> Piece:
    return Piece("aside", tuple(tokenize(f"a {text.strip()}")[1:]))  # a first comma counts here


def unmarked(text: str, *kinds: str) -> Marked:
    return Marked(kinds, (aside(text),))


def marked(line: str) -> Marked:
    kind, _, text = line.partition(": ")
    if kind in KINDS and not unmarked("", kind).has_steps:
        return unmarked(text, kind)
    pieces, step, deed = [], -1, ""
    for match in _PIECE.finditer(line):
        if match["aside"]:
            pieces.append(aside(match["aside"]))
        elif match["deed"] in DEEDS:
            step, deed = step + 1, match["deed"]
        elif match["letter"] in _PARTS and deed:
            if not (words := aside(match["text"]).words):
                raise InputError(f"{show(match[0])} has no words")
            pieces.append(Piece(_PARTS[match["letter"]], words, step, deed))
        else:
            raise InputError(f"{show(match[0])} is no action, and no part of a step that has one")
    if not any(piece.deed for piece in pieces):
        raise InputError("a sentence needs an action and a part, or a label such as 'remark: '")
    return Marked(("question" if deed in QUERIES else "request",), tuple(pieces))


def read_sentences(path: Path) -> list[Marked]:
    found = []
    for place, line in numbered(read_lines(path), path):
        try:
            if not (text := line.decode().strip()).startswith("#"):
                found.append(marked(text))
                if len(found[-1].words) > _LONGEST:
                    raise InputError(f"a sentence may have {_LONGEST} words at most")
        except (InputError, UnicodeDecodeError) as error:
            raise InputError(f"{place}: {error}") from None
    return found
