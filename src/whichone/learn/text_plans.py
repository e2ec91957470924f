"""Reads the turns that are to be rated, and generates their alternatives."""

from collections.abc import Iterable
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from whichone.errors import InputError, located
from whichone.files import numbered, read_lines
from whichone.generate.acts import Act
from whichone.generate.batch import Row
from whichone.generate.planner import Planner
from whichone.generate.ranker import Ranker
from whichone.learn.ratings import RatingsFile, Turn


class TextPlan(NamedTuple):
    """What a turn has to say, and the dialogue that led to it."""

    place: str  # the file and line, for messages
    phrasebook: Path
    acts: tuple[Act, ...]
    context: tuple[str, ...]


def read_text_plans(path: Path) -> list[TextPlan]:
    """Refuses a file with a bad row, before any judge's time is spent."""
    plans = []
    for place, line in numbered(read_lines(path), path):
        with located(place):
            phrasebook, acts, context, _ = Row.parse(line)
            plans.append(TextPlan(place, path.parent / phrasebook, acts, _lines(context)))
    if not plans:
        raise InputError(f"{path} has no turns")
    return plans


def _lines(context: object) -> tuple[str, ...]:
    if context is None or isinstance(context, str):
        return () if context is None else (context,)
    if not isinstance(context, list) or not all(isinstance(line, str) for line in context):
        raise InputError('"context" must be a line of text, or a list of them')
    return tuple(context)


def add_turns(file: RatingsFile, plans: Iterable[TextPlan], count: int) -> list[Turn]:
    """The turn of each plan. Those that the file has already keep their alternatives."""
    stored = file.ratings.turns
    known = {(turn.acts, turn.context): turn for turn in stored.values()}
    # With no rules, the sample that judges see owes nothing to earlier ratings.
    planner = cache(partial(Planner, ranker=Ranker()))
    turns = {}
    for plan in plans:
        key = tuple(map(str, plan.acts)), plan.context
        if key not in known:
            with located(plan.place):
                alternatives = planner(plan.phrasebook).alternatives(plan.acts, count=count)
            known[key] = Turn.of(plan.acts, plan.context, alternatives)
        turns[key] = known[key]
    if new := [turn for turn in turns.values() if turn.id not in stored]:
        file.append(new)
    return list(turns.values())
