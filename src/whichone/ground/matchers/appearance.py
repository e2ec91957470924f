"""Matchers for what a thing is like: colour, size, shape and free attributes."""

from collections.abc import Callable

import numpy as np

from whichone.arrays import Floats, Mask, length, sigmoid
from whichone.ground.matchers import ABSENT, FLOOR, TUNED, UNKNOWN, VIOLATED
from whichone.ground.matchers.query import Query, Verdict
from whichone.scene.colour import LIGHTNESS
from whichone.scene.layout import Layout
from whichone.scene.pairs import MILLIMETRE
from whichone.tuning import floored, mixed

_SIZE = TUNED.size


def _bulk(layout: Layout) -> Floats:
    sides = 2 * layout.half + _SIZE.margin * layout.length[:, None] + MILLIMETRE
    return sides.prod(axis=1) ** _SIZE.bulk_power


def _stature(layout: Layout) -> Floats:
    """What "short" denies: height, or for flat things length."""
    share = _SIZE.length_in_stature
    return (layout.height + MILLIMETRE) ** (1 - share) * (layout.length + MILLIMETRE) ** share


def _span(layout: Layout) -> Floats:
    return np.maximum(layout.length, _SIZE.height_as_length * layout.height)


def _thickness(layout: Layout) -> Floats:
    return np.sqrt(2 * layout.half.min(axis=1) * layout.length)


# For each size word and its superlative: the dimension, and whether more of it is meant.
SIZES: dict[tuple[str, str], tuple[Callable[[Layout], Floats], int]] = {
    ("big", "biggest"): (_bulk, 1),
    ("small", "smallest"): (_bulk, -1),
    ("tall", "tallest"): (lambda layout: layout.height, 1),
    ("short", "shortest"): (_stature, -1),
    ("long", "longest"): (_span, 1),
    ("wide", "widest"): (lambda layout: layout.length, 1),
    ("narrow", "narrowest"): (lambda layout: layout.length, -1),
    ("thick", "thickest"): (_thickness, 1),
    ("thin", "thinnest"): (_thickness, -1),
}
COMPARED = {
    "bigger_than": SIZES["big", "biggest"],
    "smaller_than": SIZES["small", "smallest"],
    "taller_than": SIZES["tall", "tallest"],
    "shorter_than": SIZES["short", "shortest"],
}
SCALES = {word: scale for words, scale in SIZES.items() for word in words} | COMPARED


def amount(query: Query) -> Floats:
    """[row]: the logarithm of the size that the query is about, signed so that more fits better."""
    dimension, sign = SCALES[query.constraint.matcher]
    return sign * query.context.log_size(dimension)


def colour(query: Query) -> Verdict:
    """A colour that only an allowance for the camera supports is possible, but not known."""
    palette, words, rows = query.context.palette, query.constraint.words, query.rows
    score, seen = palette.fit(words)[rows, None], palette.fit(words, True)[rows, None]
    fit = np.where(seen < VIOLATED, np.minimum(score, UNKNOWN), score)
    return Verdict(score, fit, (), palette.named[rows])


def attribute(query: Query) -> Verdict:
    words = query.context.words
    score = fit = words.attribute(query.constraint.words[-1])[query.rows, None]
    stated, of_kin = words.worded[query.rows] & (fit[:, 0] != UNKNOWN), fit[query.is_kin]
    stated |= (stated & (fit[:, 0] == 1)).any()
    stated |= words.as_code(query.constraint.words[-1])[query.rows] != UNKNOWN
    if (of_kin == 1).any():
        # The scene would have said so of the others that it describes. The rest are one rival.
        fit = np.where(fit < UNKNOWN, np.minimum(fit, ABSENT), fit)
        score = np.where(fit == UNKNOWN, fit / max(1, (of_kin == UNKNOWN).sum()), fit)
    return Verdict(score, fit, (), stated)


def size(query: Query) -> Verdict:
    """Big is big among the things that fit so far or, if those are all alike, among its kind."""
    sized = query.context.layout.sized
    value, known = amount(query)[query.rows], sized[query.rows]
    among_rivals, spread = _relative(value, (query.rivals > TUNED.rivals.sure) & known)
    among_kin, _ = _relative(value, query.is_kin & known)
    trust = min(1.0, spread / _SIZE.telling_spread)
    return query.unary(mixed(among_kin, among_rivals, trust), sized)


def _relative(value: Floats, group: Mask) -> tuple[Floats, float]:
    if not group.any():
        return np.ones(len(value)), 0.0
    top = value[group].max()
    spread = top - value[group].min()
    shortfall = np.maximum(top - value, 0) / (_SIZE.slack_share * spread + _SIZE.slack)
    return floored(np.exp(-(shortfall**2)), FLOOR), float(spread)


def size_rank(query: Query) -> Verdict:
    return query.ranked(amount(query)[query.rows], query.context.layout.sized, _SIZE.tolerance)


def shade_rank(query: Query) -> Verdict:
    palette = query.context.palette
    sign = 1 if query.constraint.matcher == "lightest" else -1
    lightness = palette.lab[query.rows, LIGHTNESS]
    return query.ranked(sign * lightness, palette.known, TUNED.shade.tolerance)


def _versus(query: Query, value: Floats, known: Mask, test: Callable[[Floats], Floats]) -> Verdict:
    """By a test of the difference between each thing's value and its landmark's."""
    slot = query.options(query.landmarks[0])
    things, others = query.ends(slot)
    fit = floored(test(value[things] - value[others]), FLOOR)
    fit = np.where(known[things] & known[others], fit, UNKNOWN) * (things != others)
    return Verdict(fit, fit, (slot,))


def size_comparison(query: Query) -> Verdict:
    value, sized = amount(query), query.context.layout.sized
    return _versus(query, value, sized, lambda by: sigmoid((by - _SIZE.lead) / _SIZE.lead_width))


def same_colour(query: Query) -> Verdict:
    lab, known, same = query.context.palette.lab, query.context.palette.known, TUNED.shade.same
    return _versus(query, lab, known, lambda by: np.exp(-((length(by) / same) ** 2)))


def shape(query: Query) -> Verdict:
    """A box shows only whether a thing is much longer than it is broad."""
    layout, rows, my = query.context.layout, query.rows, TUNED.shape
    largest, second = np.sort(layout.half[rows] + my.margin / 2, axis=1).T[:0:-1]
    is_panel = layout.breadth[rows] < my.panel * layout.height[rows]
    footprint = (layout.length[rows] + my.margin) / (layout.breadth[rows] + my.margin)
    oblong = my.oblong(np.where(is_panel, largest / second, footprint))
    is_said = query.constraint.matcher == "oblong"
    seen = my.least + 0.5 * (oblong if is_said else 1 - oblong)
    stated = query.context.words.attribute(query.constraint.words[-1])[rows]
    score = np.where(stated < FLOOR, stated, np.where(layout.sized[rows], seen, UNKNOWN))[:, None]
    # People call a tall bin rectangular whatever its footprint.
    return Verdict(score, np.where(is_said & (score > FLOOR), np.maximum(score, UNKNOWN), score))
