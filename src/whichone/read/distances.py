"""How far from its landmark a thing is to go. The words that say so belong to no role."""

from collections.abc import Sequence
from typing import NamedTuple

from whichone.meaning.requests import Request, StepReading
from whichone.read.acts.cues import cues, plain_symbols_for
from whichone.words.text import Word


class Distance(NamedTuple):
    start: int  # in the text
    until: int  # where its direction starts
    is_slight: bool  # "a little", which is where a thing is put in any case


def split_distances(words: list[Word]) -> tuple[list[Distance], list[Word]]:
    """Each amount that comes before a direction, and the other words."""
    table, row = cues("distances"), plain_symbols_for(words)
    found, rest, at = list[Distance](), list[Word](), 0
    while at < len(words):
        kind, end = table.at(row, at)
        if kind in ("measured", "slight"):
            found.append(Distance(words[at].span[0], words[end].span[0], kind == "slight"))
            # Without this, "from the bowl" would be where the thing now is.
            rest += [Word("away", words[end].span)] * (words[end].text == "from")
        else:
            end = max(end, at + 1)
            rest += words[at:end]
        at = end
    return found, rest


def with_distances(request: Request, distances: Sequence[Distance], text: str) -> Request | None:
    """For a request that was read without them. None unless each is part of some goal."""
    steps = request.steps
    for distance in distances:
        if not any(_is_in_goal(ways[0], distance) for ways in steps):
            return None
        steps = [[_with_distance(way, distance, text) for way in ways] for ways in steps]
    return request.replace(steps=steps)


def _is_in_goal(way: StepReading, distance: Distance) -> bool:
    return bool(way.roles.get("goal")) and way.place[0] <= distance.until < way.place[1]


def _with_distance(way: StepReading, distance: Distance, text: str) -> StepReading:
    if distance.is_slight or not _is_in_goal(way, distance):
        return way
    if way.place[0] < distance.start:  # "on the table, 10 cm behind the cup"
        way = way.replace(value=f"{text[distance.start : way.place[1]]} {way.value}".strip())
    relation = "from" if way.relation == "far" else way.relation
    return way.replace(distance=text[distance.start : distance.until].strip(), relation=relation)
