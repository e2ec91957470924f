"""Matchers for things in a picture, where they differ from those for things in a room."""

from typing import cast

import numpy as np

from whichone.arrays import TINY, Floats, Mask, length
from whichone.ground.matchers import FLOOR, TRUE, TUNED, UNKNOWN, location, places, viewpoint
from whichone.ground.matchers import picture_relations as relations
from whichone.ground.matchers.picture_relations import MY
from whichone.ground.matchers.query import Query, Test, Verdict
from whichone.ground.matchers.relations import supporting
from whichone.ground.matchers.rivals import levelled
from whichone.ground.measures import Measure
from whichone.ground.nodes import likelihood
from whichone.meaning.concepts import Constraint
from whichone.scene.picture import EDGES, FACE, RIGHTWARD, UPWARD, PictureLayout
from whichone.tuning import fading, floored

# Rightward and upward.
_WAYS = {"left": (-1, 0), "right": (1, 0), "top": (0, 1), "bottom": (0, -1)}
_WAYS |= {"back": _WAYS["top"], "front": _WAYS["bottom"]}
_HALVES = {"far": 1, "near": -1} | dict.fromkeys(MY.words.upper, 1)
_HALVES |= dict.fromkeys(MY.words.lower, -1)


def _layout(query: Query) -> PictureLayout:
    return cast(PictureLayout, query.context.layout)


def _is_rival(query: Query) -> Mask:
    return query.rivals * _layout(query).placed[query.rows] > TUNED.rivals.sure


def _is_bare(said: Constraint) -> bool:
    is_counted = said.ordinal or said.group or "line" in said.marks
    return said.matcher in _WAYS and not (is_counted or said.negated)


def _way(rank: Test) -> Test:
    """A place among rivals; but also a part of the picture, or one half of a corner's name."""

    def test(query: Query) -> Verdict:
        said, layout, is_rival = query.constraint, _layout(query), _is_rival(query)
        if not _is_bare(said):
            return rank(query)
        out = layout.outward[query.rows] @ _WAYS[said.matcher]
        is_side = said.matcher not in ("front", "back") and "extreme" not in said.marks
        if is_rival.sum() < 2:
            # With nothing to compare it with, it only has to be not plainly on the other side.
            is_placed = any(each.landmarks for each in query.concept.constraints)
            if is_side and not is_placed and query.concept.among is None:
                fit = floored(MY.part.other_side(out), MY.part.least)
                return query.unary(fit * rank(query).fit[:, 0], layout.placed)
            return rank(query)
        is_set = query.is_of_set and not query.concept.number
        if is_side and is_set and out[is_rival].min() < 0 < out[is_rival].max():
            return query.unary(floored(MY.part.half(2 * out), FLOOR), layout.placed)
        ways = np.sum([_WAYS[c.matcher] for c in query.concept.constraints if _is_bare(c)], axis=0)
        return _towards_corner(query, np.sign(ways)) if ways.all() else rank(query)

    return test


def _towards_corner(query: Query, ways: Floats) -> Verdict:
    """The top left one need be neither the highest nor the leftmost."""
    layout, is_rival = _layout(query), _is_rival(query)
    spots = layout.centre[query.rows][:, FACE] * ways
    low, high = spots[is_rival].min(axis=0), spots[is_rival].max(axis=0)
    reach = np.maximum((high - low) / 2, layout.side[query.rows[is_rival]].mean())
    out = (spots - (low + high) / 2) / reach
    rank = query.standing(out.sum(axis=1, keepdims=True), layout.placed, MY.corner.tolerance)
    # It must be that way among its rivals, or else in the picture.
    is_there = MY.corner.not_opposite(np.maximum(out, layout.outward[query.rows] * ways - 0.5))
    fit = floored(rank[:, 0] * is_there.prod(axis=1), FLOOR)
    return query.unary(fit, layout.placed, np.sqrt(fit))  # both of its words say so


def _depth(query: Query) -> Verdict:
    layout, said = _layout(query), query.constraint
    if query.is_of_line and len(said.words) == 1:  # a row that is only numbered counts downward
        return places.elevation(query.replace(constraint=said.replace(matcher="top")))
    value = layout.nearness[query.rows] * (1 if said.matcher in ("front", "nearest") else -1)
    if query.is_of_line:
        width = TUNED.side.line_width * MY.depth.tolerance
        value = levelled(value, query.rivals * layout.placed[query.rows], width)
    return query.ranked(value, layout.placed, MY.depth.tolerance)


def _centre(query: Query) -> Verdict:
    out = length(_layout(query).outward[query.rows])
    return places.graded(query, fading(out, MY.part.middle_reach + MY.part.least, 3))


def _middle(query: Query) -> Verdict:
    """Between its rivals or, with too few for that, in the middle of the picture."""
    if (count := _is_rival(query).sum()) > 2:
        verdict = places.middle(query)
        return verdict.replace(score=verdict.score**MY.part.middle_power)
    if count == 2 and len(query.constraint.words) == 1:  # "the middle one": a third is out of view
        return query.unary(np.full(len(query.rows), UNKNOWN), _layout(query).placed)
    across = abs(_layout(query).outward[query.rows, RIGHTWARD])
    return places.graded(query, fading(across, MY.part.middle_reach, 3))


def _corner(query: Query) -> Verdict:
    out = abs(_layout(query).outward[query.rows])
    fit = MY.part.corner(out).prod(axis=1)
    if any(map(_is_bare, query.concept.constraints)):  # they say which, and it may be the table's
        fit = np.maximum(fit, 1 - UNKNOWN)
    return places.graded(query, fit)


def _end(query: Query) -> Verdict:
    if "rim" not in query.constraint.marks:
        return places.end(query)
    return places.graded(query, TUNED.part.rim(abs(_layout(query).outward[query.rows]).max(axis=1)))


def _half(said: Constraint) -> int:
    """1 for the upper half of a landmark and -1 for the lower. The first word is a preposition."""
    return int(
        np.sign(sum(_HALVES.get(word, 0) for word in said.words[1:] if word not in ("far", "near")))
    )


def _in_half(test: Test) -> Test:
    """The matcher for a part of a landmark, and for which half that is in: "the top left of"."""

    def in_half(query: Query) -> Verdict:
        verdict, said = test(query), query.constraint
        if not (sign := _half(said) or sum(_HALVES.get(mark, 0) for mark in said.marks)):
            return verdict
        upward = query.measure(relations.outward, verdict.slots[0])[..., UPWARD]
        share = floored(MY.part.half(sign * upward), FLOOR)
        return verdict.replace(score=verdict.score * share, fit=verdict.fit * share)

    return in_half


def _relation(query: Query) -> Verdict:
    """With "at the back of" and the like, it may be a part of the landmark."""
    said, layout = query.constraint, _layout(query)
    if query.landmarks[0].rows[0] >= layout.count:
        return _on_unseen(query)
    slot = query.options(query.landmarks[0])
    geometry = query.measure(getattr(relations, said.matcher), slot)
    if (sign := _half(said)) and said.words[0] != {"on": "on", "front_of": "in"}.get(said.matcher):
        upward = query.measure(relations.outward, slot)[..., UPWARD]
        within = query.measure(relations.on, slot) * MY.part.half(sign * upward)
        geometry = within if said.matcher == "on" else np.maximum(geometry, within)
    verdict = location.settled(query, geometry, slot)
    is_upright = said.matcher in ("above", "under")
    return _favouring(relations.closeness, query, verdict) if is_upright else verdict


def _beside(query: Query) -> Verdict:
    """Left or right of a landmark, or on that side of it."""
    said, slot, my = query.constraint, query.options(query.landmarks[0]), MY.beside
    out = query.measure(relations.outward, slot)[..., RIGHTWARD] * viewpoint.SIDES[said.matcher]
    held, (things, others) = query.measure(relations.on, slot), query.ends(slot)
    is_larger = _layout(query).side[things] > _layout(query).side[others]
    within = my.half(out) * held
    beyond = my.beyond(out) * (1 - held) * (1 - query.measure(supporting, slot) * is_larger)
    if not said.words or said.words[0] not in MY.words.within:
        within = within * my.other_sense
    elif (within * likelihood(query.landmarks, (slot,)) * query.rivals[:, None]).max() > TRUE:
        beyond = beyond * my.other_sense
    verdict = location.settled(query, np.maximum(within, beyond), slot)
    return _favouring(relations.level, query, verdict)


def _nearby(query: Query) -> Verdict:
    return _favouring(relations.closeness, query, location.relation(query))


def _favouring(measure: Measure, query: Query, verdict: Verdict) -> Verdict:
    """A relation holds of much in a picture, so one thing that is said to be so is the most so."""
    if query.is_of_set or query.constraint.negated or query.landmarks[0].concept.number > 1:
        return verdict
    degree = query.measure(measure, verdict.slots[0])
    weight = verdict.score * likelihood(query.landmarks, verdict.slots) * query.rivals[:, None]
    best = (weight * degree).max() / (weight.max() + TINY)
    return verdict.replace(score=verdict.score * np.minimum(degree / (best + TINY), 1))


def _on_unseen(query: Query) -> Verdict:
    """Whatever is on a table is not on the floor, though nothing shows what is."""
    layout, my = _layout(query), MY.unseen
    fit = np.full((len(query.rows), 1), UNKNOWN)
    if query.constraint.matcher != "on" or query.constraint.inverse:
        return Verdict(fit, fit)
    site = layout.labels[query.landmarks[0].rows[0]]
    is_ground = layout.of_kind("rug", "mat")
    bases = np.flatnonzero(layout.placed & (layout.is_surface | layout.enclosing) & ~is_ground)
    held = query.context.measure(relations.on, query.rows[:, None], bases[None])
    held = (held * (query.rows[:, None] != bases)).max(axis=1, keepdims=True, initial=0)
    fit = fit * (1 - my.held_cost * held * (site == "floor"))
    upward = layout.outward[query.rows, UPWARD:] * {"floor": -1, "ceiling": 1}.get(site, 0)
    return Verdict(fit * np.exp(my.by_height * (upward - upward.max())), fit)


def may_be_out_of_view(query: Query) -> Mask:
    """[thing]: whether the relation could hold with a landmark beyond the picture's edge."""
    layout, said = _layout(query), query.constraint
    sides = getattr(MY.beyond_edges, said.matcher, ()) if not said.inverse else ()
    is_cut = layout.is_cut[query.rows][:, np.isin(EDGES, sides)].any(axis=1)
    is_alone = query.is_kin.sum() < 2 or query.is_of_set  # or else it was said to tell them apart
    return layout.placed[query.rows] & is_alone & (is_cut | (said.matcher in MY.words.distant))


# In place of those of the same names in `MATCHERS`.
PICTURE_TESTS: dict[str, Test] = {
    **dict.fromkeys(("left", "right"), _way(viewpoint.side)),
    **dict.fromkeys(("top", "bottom"), _way(places.elevation)),
    **dict.fromkeys(("front", "back"), _way(_depth)),
    **dict.fromkeys(("nearest", "furthest"), _depth),
    **dict.fromkeys(("on", "above", "under", "front_of", "behind"), _relation),
    **dict.fromkeys(("left_of", "right_of"), _in_half(_beside)),
    **dict.fromkeys(("near", "next_to"), _nearby),
    **dict.fromkeys(("edge_of", "end_of", "corner_of"), _in_half(location.relation)),
    "centre": _centre,
    "middle": _middle,
    "corner": _corner,
    "end": _end,
}
