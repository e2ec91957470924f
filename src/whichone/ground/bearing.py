"""Which things bear which, by their boxes and by what the scene states."""

from collections.abc import Iterable, Sequence

import numpy as np

from whichone.arrays import Floats, Indices
from whichone.ground.context import Context
from whichone.ground.matchers import TRUE, UNKNOWN, VIOLATED
from whichone.ground.matchers.relations import RELATIONS

_HELD = ("on", "in")


def with_bearers(context: Context, ids: Sequence[str], among: Iterable[str]) -> set[str]:
    """These things, and those `among` that they are plainly on or in, perhaps through others."""
    found, top = set(ids), context.rows_of(ids)
    rest = context.rows_of(id_ for id_ in among if id_ not in found)
    radius = context.layout.radius
    while len(top) and len(rest):
        fit = _fit(context, _HELD, top, rest)
        # A rough box may seem to rest on a small thing beside it.
        is_smaller = context.layout.boxed[rest] & (radius[rest] < radius[top, None])
        bears = ((fit >= TRUE) & ~is_smaller).any(axis=0)
        top, rest = rest[bears], rest[~bears]
        found.update(context.ids[row] for row in top)
    return found


def may_come_from(context: Context, ids: Sequence[str], sources: Sequence[str]) -> bool:
    """False if one of the things is plainly not on, in or under any of the sources."""
    fit = _fit(context, (*_HELD, "under"), context.rows_of(ids), context.rows_of(sources))
    return bool((fit.max(axis=1, initial=0) >= VIOLATED).all())


def _fit(context: Context, relations: Sequence[str], rows: Indices, others: Indices) -> Floats:
    """[thing, other]: the best of the relations. Only 3D boxes can show that one is false."""
    things, layout, fits = rows[:, None], context.layout, []
    is_boxed = layout.boxed[things] & layout.boxed[others]
    for name in relations:
        fit = np.where(is_boxed, context.measure(RELATIONS[name], things, others), UNKNOWN)
        fits.append(
            context.stated.overrule(name, things, others, fit, is_boxed) if context.stated else fit
        )
    return np.max(fits, axis=0)
