"""Recognises answers that describe nothing: "yes", "the other one", "never mind"."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from whichone.words.text import tokenize


class Response(NamedTuple):
    kind: str  # a key of responses.toml, "option", or "" for a description
    rest: str = ""  # the description, if any follows
    option: int = 0


class _Patterns(NamedTuple):
    padding: re.Pattern[str]
    denial: re.Pattern[str]
    whole: dict[str, re.Pattern[str]]
    opening: dict[str, re.Pattern[str]]
    options: dict[str, re.Pattern[str]]


@cache
def _patterns() -> _Patterns:
    data = tomllib.loads((Path(__file__).parent / "data" / "responses.toml").read_text("utf-8"))
    padding = re.compile(rf"^(({data['padding']}) )+|( ({data['padding']}))+$")
    opening = {kind: re.compile(rf"({p})+\b") for kind, p in data["opening"].items()}
    whole, options = ({k: re.compile(p) for k, p in data[t].items()} for t in ("whole", "options"))
    return _Patterns(padding, re.compile(data["denial"], re.IGNORECASE), whole, opening, options)


_LONGEST = 16  # words; a longer turn is a description, though it may open with "no"


def plainly(answer: str) -> str:
    """An answer with "I don't want" as "not"."""
    return _patterns().denial.sub("not", answer)


def classify(text: str) -> Response:
    patterns = _patterns()
    words = [word for word in tokenize(text) if word not in ",."]
    head = patterns.padding.sub("", " ".join(words[:_LONGEST]))
    if len(words) <= _LONGEST:
        for kind, pattern in patterns.whole.items():
            if pattern.fullmatch(head):
                return Response(kind)
        for place, pattern in patterns.options.items():
            if pattern.fullmatch(head.removeprefix("yes ")):
                return Response("option", text, int(place))
    for kind, pattern in patterns.opening.items():
        if opening := pattern.match(head):
            return Response(kind, " ".join([head[opening.end() :], *words[_LONGEST:]]).strip())
    return Response("", text)
