"""Open questions whose answers would divide a set of things."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from whichone.arrays import Indices
from whichone.generate.acts import Act
from whichone.ground.context import Context
from whichone.ground.matchers import relations
from whichone.meaning.concepts import Concept
from whichone.refer.landmarks import (
    IN_SIGHT,
    are_alike,
    is_telling,
    is_walled_off,
    landmarks_around,
    neighbours,
)
from whichone.refer.names import label_of
from whichone.refer.orderings import view_of
from whichone.refer.phrases import Mentions, counted
from whichone.refer.traits import rivals_of
from whichone.scene.pairs import Pairs

_ANSWERABLE = 0.7  # the share of the things for which the question must have an answer
_HOLDS = 0.4
_MOST_LANDMARKS = 2  # the most salient kinds
_MOST_LOOKED_AT, _LONGEST_ROW, _CROWD = 4, 6, 30  # things
_TELLING, _ARMS_LENGTH = 0.7, 0.5  # a share of the things; metres
_BESIDE = (("near", ""), ("closest to", ""))  # what a bare "the window" then means
_RELATIONS = {"on": relations.on, "near": relations.near}


class Split(NamedTuple):
    act: Act
    groups: list[list[str]]  # ids, by the answer that they would get
    landmarks: Mentions = ()
    row: tuple[str, ...] = ()  # the ids that the answer will count along


def splits(context: Context, rows: Indices) -> Iterator[Split]:
    # "Dark blue" and "blue" get the same answer.
    colours = [context.palette.names[row].rpartition(" ")[2] for row in rows]
    areas = [context.vocabulary.wordings[row].area for row in rows]
    for slot, answers in (("colour", colours), ("area", areas)):
        if groups := _groups(context, rows, answers):
            yield Split(Act("request", slot), groups)
    yield from islice(_by_landmark(context, rows), _MOST_LANDMARKS)


def _by_landmark(context: Context, rows: Indices) -> Iterator[Split]:
    """ "On which table?", where each table has a plain name to answer with."""
    placed, around = context.layout.placed[rows, None], landmarks_around(context, rows[0], False)
    for at in np.argsort(around.cost, kind="stable"):
        kind = around.each[at]
        others, noun = np.array(kind.rows), kind.concept.noun
        named = [way for way in around.each if way.rows[0] in kind.rows and len(way.rows) == 1]
        if not 1 < len(others) == sum(is_telling(context, rows[0], way) for way in named):
            continue
        for words, test in _RELATIONS.items():
            if words == "near" and context.layout.is_picture:  # a side is sooner said
                continue
            fit = test(Pairs(context.layout, rows[:, None], others)) * placed
            answers = np.where(fit.max(axis=1) >= _HOLDS, fit.argmax(axis=1) + 1, 0).tolist()
            if groups := _groups(context, rows, answers):
                act = Act("request", "landmark", (f"{words.capitalize()} which {noun}",))
                yield Split(act, groups, ((words, noun),))
                break


def prompts(context: Context, rows: Indices, said: Concept, subject: str) -> Iterator[Split]:
    """Ways to ask for a fresh description of `subject`, the most helpful first."""
    if context.layout.placed[rows].all():
        named = [each.noun for each in said.walk() if each.noun and each is not said]
        beside = [_beside(context, row) for row in rows[:_MOST_LOOKED_AT].tolist()]
        every = set.union(*beside)
        spent = {n for n in every for m in named if are_alike(context.nouns, n, m)}
        spent |= set.intersection(*beside)
        if sum(not each <= spent for each in beside) >= _TELLING * len(beside):
            slot = "other_neighbour" if named else "neighbour"
            yield Split(Act("request", slot, (subject,)), [], _BESIDE)
        if row := _row_of(context, rows):
            yield Split(Act("request", "position", (counted(len(row), said.noun),)), [], row=row)
    yield Split(Act("request", "detail"), [])


def _beside(context: Context, row: int) -> set[str]:
    """The nouns of what is plainly beside a thing."""
    close = set(neighbours(context, row, _ARMS_LENGTH).tolist())
    around = landmarks_around(context, row, True).each
    return {each.concept.noun for each in around if close.intersection(each.rows)}


def _row_of(context: Context, rows: Indices) -> tuple[str, ...]:
    """These things and their like, from left to right, if they stand in one plain row."""
    if len(rows) > _CROWD:
        return ()
    kin = np.union1d(rows, rivals_of(context, rows[0], label_of(context, rows[0])))
    near = (Pairs(context.layout, kin[:, None], rows).gap < IN_SIGHT).any(axis=1)
    if len(kin := kin[near & context.layout.placed[kin]]) > _CROWD:
        return ()
    kin = kin[~is_walled_off(context, rows[0], kin)]
    view = view_of(context, kin) if 2 < len(kin) <= _LONGEST_ROW else None
    if view is None or not view.is_plain:
        return ()
    return tuple(context.ids[row] for row in kin[view.places[0].argsort()])


def _groups(context: Context, rows: Indices, answers: Sequence[Hashable]) -> list[list[str]]:
    """The things by answer, if that divides them. Those without an answer are one group."""
    known = list(filter(None, answers))
    if len(set(known)) < 2 or len(known) < _ANSWERABLE * len(rows):
        return []
    groups: dict[Hashable, list[str]] = {}
    for row, answer in zip(rows.tolist(), answers, strict=True):
        groups.setdefault(answer, []).append(context.ids[row])
    return list(groups.values())
