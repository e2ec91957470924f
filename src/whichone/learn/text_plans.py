"""Reads the turns that are to be rated, and generates their alternatives."""

import os
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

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
    stored, folder = file.ratings.turns, file.path.resolve().parent
    known = {(turn.acts, turn.context, turn.phrasebook): turn for turn in stored.values()}
    # A turn that names no phrasebook, or one that has moved, goes to the first row that fits it.
    unclaimed = defaultdict[object, list[Turn]](list)
    for turn in stored.values():
        if not (folder / turn.phrasebook).is_file():
            unclaimed[turn.acts, turn.context].append(turn)
    # With no rules, the sample that judges see owes nothing to earlier ratings.
    planner = cache(partial(Planner, ranker=Ranker()))

    def turn_of(plan: TextPlan, acts: tuple[str, ...], phrasebook: str) -> Turn:
        if waiting := unclaimed[acts, plan.context]:
            return waiting.pop(0)
        with located(plan.place):
            alternatives = planner(plan.phrasebook).alternatives(plan.acts, count=count)
        return replace(Turn.of(plan.acts, plan.context, alternatives), phrasebook=phrasebook)

    turns: dict[str, Turn] = {}
    for plan in plans:
        acts, phrasebook = tuple(map(str, plan.acts)), _path_from(folder, plan.phrasebook)
        if (key := (acts, plan.context, phrasebook)) not in known:
            known[key] = turn_of(plan, acts, phrasebook)
        turns.setdefault(known[key].id, known[key])
    if new := [turn for turn in turns.values() if turn.id not in stored]:
        file.append(new)
    return list(turns.values())


def _path_from(folder: Path, path: Path) -> str:
    """Absolute only where the two are on different drives."""
    path = path.resolve()
    return Path(os.path.relpath(path, folder) if path.drive == folder.drive else path).as_posix()
