"""Chooses the landmarks to try for each thing, so that work grows with a scene, not its square."""

import numpy as np

from whichone.arrays import Indices
from whichone.ground.context import Context
from whichone.ground.nodes import Node
from whichone.scene.layout import FLAT, Layout
from whichone.scene.neighbours import nearest

MOST_OPTIONS = 16  # up to this many landmarks, every thing is tried with them all
_MOST_PAIRS, _FEWEST_OPTIONS = 3000, 3  # the more things there are, the fewer for each
_MOST_COUNTED_PAIRS = 10_000
_MOST_OUTSTANDING = 2
_LEAST_OF_FEW, _LEAST_OF_MANY = 0.003, 0.03  # shares of the best belief that are worth trying
_MOST_PIECES = 16  # of a long landmark, each about a metre


def options(context: Context, rows: Indices, landmark: Node, most: int) -> Indices:
    """[thing or 1, option]: positions among the landmark's candidates."""
    best = landmark.belief.max()
    least = _LEAST_OF_FEW if len(landmark.rows) <= most else _LEAST_OF_MANY
    (likely,) = (landmark.belief >= least * best).nonzero()
    if len(likely) <= most:
        return likely[None]
    tried = min(_MOST_PAIRS * most // (MOST_OPTIONS * len(rows)), 2 * most // 3 + 1)
    if landmark.concept.number > 1 or landmark.concept.quantity in ("most", "fewest"):
        tried = max(_MOST_COUNTED_PAIRS * most // (MOST_OPTIONS * len(rows)), most // 2)
        tried = min(tried, 2 * landmark.concept.number or tried)
    tried, others = max(tried, _FEWEST_OPTIONS), landmark.rows[likely]
    if len(likely) <= tried:
        return likely[None]
    outstanding = np.flatnonzero(landmark.belief[likely] >= 0.5 * best)
    found = _nearest(context.layout, rows, others, tried)
    if len(outstanding) <= _MOST_OUTSTANDING:
        for column in outstanding:
            found = _with_first(found, np.full(len(rows), column))
    return likely[_with_stated(context, rows, others, found) if context.stated else found]


def around(context: Context, rows: Indices, others: Indices) -> Indices:
    """[thing or 1, option]: those of the `others` that each thing may be placed by."""
    if len(rows) * len(others) <= _MOST_COUNTED_PAIRS or len(others) <= MOST_OPTIONS:
        return others[None]
    found = _nearest(context.layout, rows, others, _FEWEST_OPTIONS)
    return others[_with_stated(context, rows, others, found) if context.stated else found]


def _nearest(layout: Layout, rows: Indices, others: Indices, most: int) -> Indices:
    """By their centres; but a long shelf may hold a thing that is far from its centre."""
    centres = layout.centre[rows]
    found = nearest(centres, layout.centre[others], most)
    pieces = np.ceil(layout.length[others]).clip(1, _MOST_PIECES).astype(np.intp)
    if pieces.max() <= 2:
        return found
    whose = np.repeat(np.arange(len(others)), pieces)
    along = (np.arange(len(whose)) - (pieces.cumsum() - pieces)[whose] + 0.5) / pieces[whose]
    points, half = layout.centre[others[whose]], layout.half[others[whose], FLAT]
    points[:, FLAT] += (2 * along - 1)[:, None] * (half - half.min(axis=1, keepdims=True))
    return _with_first(found, whose[nearest(centres, points, 1)[:, 0]])


def _with_first(found: Indices, extra: Indices) -> Indices:
    """Each line that lacks its `extra` takes it first, and loses its last."""
    has_it = (found == extra[:, None]).any(axis=1, keepdims=True)
    return np.where(has_it, found, np.column_stack([extra, found[:, :-1]]))


def _with_stated(context: Context, rows: Indices, others: Indices, found: Indices) -> Indices:
    place = {row: column for column, row in enumerate(others.tolist())}
    for line, row in enumerate(rows.tolist()):
        related = [place[other] for other in context.stated.others(row) if other in place]
        found[line] = list(dict.fromkeys([*related, *found[line].tolist()]))[: found.shape[1]]
    return found
