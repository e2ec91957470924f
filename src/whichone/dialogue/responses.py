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
    places: tuple[int, ...] = ()  # of the options that it picks, or with "no" turns down
    number: int = 0  # 2 for "both" or "any two"


class _Patterns(NamedTuple):
    padding: re.Pattern[str]
    denial: re.Pattern[str]
    retraction: re.Pattern[str]
    false_start: re.Pattern[str]
    whole: dict[str, re.Pattern[str]]
    opening: dict[str, re.Pattern[str]]
    options: dict[str, re.Pattern[str]]
    numbers: dict[str, int]


@cache
def _patterns() -> _Patterns:
    data = tomllib.loads((Path(__file__).parent / "data" / "responses.toml").read_text("utf-8"))
    padding = re.compile(rf"^(({data['padding']}) )+|( ({data['padding']}))+$")
    opening = {kind: re.compile(rf"({p})+\b") for kind, p in data["opening"].items()}
    whole, options = ({k: re.compile(p) for k, p in data[t].items()} for t in ("whole", "options"))
    denial, retraction, false_start = (
        re.compile(data[key], re.IGNORECASE) for key in ("denial", "retraction", "false_start")
    )
    return _Patterns(
        padding, denial, retraction, false_start, whole, opening, options, data["numbers"]
    )


_LONGEST = 16  # words; a longer turn is a description, though it may open with "no"


def plainly(answer: str) -> str:
    """An answer with "I don't want" as "not", and "front, no, back" as "back"."""
    return _patterns().denial.sub("not", _patterns().false_start.sub("", answer))


def classify(text: str) -> Response:
    patterns = _patterns()
    words = [word for word in tokenize(text) if word not in ",."]
    head = patterns.padding.sub("", " ".join(words[:_LONGEST]))
    if len(words) <= _LONGEST and (short := _whole(words, head) or _option(head, text)):
        return short
    for kind, pattern in patterns.opening.items():
        if opening := pattern.match(head):
            return Response(kind, " ".join([head[opening.end() :], *words[_LONGEST:]]).strip())
    return Response("", text)


def _whole(words: list[str], unpadded: str) -> Response | None:
    """Padding may be part of a response, as in "no thanks", so it is first left on."""
    patterns = _patterns()
    for wording in dict.fromkeys((" ".join(words), unpadded)):
        for kind, pattern in patterns.whole.items():
            if pattern.fullmatch(wording):
                return Response(kind, number=max(patterns.numbers.get(word, 0) for word in words))
    retracted = patterns.retraction.match(unpadded)
    if retracted and patterns.whole["cancel"].fullmatch(unpadded[retracted.end() :]):
        return Response("cancel")
    return None


def _option(unpadded: str, text: str) -> Response | None:
    if places := _places(unpadded.removeprefix("yes ")):
        return Response("option", text, places)
    before, _, denied = unpadded.partition("not ")
    if before in ("", "no ") and (places := _places(denied)):
        return Response("no", text, places)
    return None


def _places(text: str) -> tuple[int, ...]:
    """The options of "the first and the third", if the text says nothing else."""
    options = _patterns().options.items()
    parts = text.split(" and ")
    places = [int(at) for part in parts for at, pattern in options if pattern.fullmatch(part)]
    return tuple(places) if len(places) == len(parts) else ()
