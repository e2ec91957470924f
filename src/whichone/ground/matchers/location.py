"""Matchers for a thing's relation to landmarks."""

import numpy as np

from whichone.arrays import TINY, Floats, Indices, length, unit
from whichone.ground.matchers import EQUAL, FLOOR, TRUE, TUNED, UNKNOWN, places
from whichone.ground.matchers.query import Query, Verdict
from whichone.ground.matchers.relations import (
    RELATIONS,
    huddled,
    remoteness,
    touching,
    unless_pictured,
)
from whichone.ground.matchers.rivals import contrast, standing
from whichone.ground.nodes import likelihood
from whichone.scene.pairs import MILLIMETRE, Pairs
from whichone.tuning import fading, floored

_MOST_PAIRED = 6  # candidates tried for each of two landmarks
_CONTACTS = frozenset("on in at of near next_to edge_of end_of corner_of middle_of head_of".split())
_ALLOWED = {"": (-np.inf, np.inf), "least": (-np.inf, 0), "most": (0, np.inf)}  # errors that count


def settled(query: Query, geometry: Floats, slot: Indices, graded: bool = True) -> Verdict:
    """A relation's verdict, from its geometry where that is known and not overruled."""
    context, landmark = query.context, query.landmarks[0]
    things, others = query.ends(slot)
    fit, stated = floored(geometry, FLOOR), None
    located = context.layout.placed[things] & context.layout.placed[others]
    if not located.all():
        fit = np.where(located, fit, context.areas.unlocated_fit(things, others))
    is_point = ~context.layout.boxed[others]
    if query.constraint.matcher == "at":
        is_point = is_point | ~context.layout.boxed[things]
    if is_point.any() and query.constraint.matcher in _CONTACTS:
        fit = np.maximum(fit, query.measure(_around_point, slot) * (located & is_point))
    if context.stated:
        seen = fit
        fit = context.stated.overrule(query.constraint.matcher, things, others, fit, located)
        stated = (fit != seen).any(axis=1)
    fit = fit * (things != others)
    if not graded:
        return Verdict(fit, fit, (slot,), stated)
    likely, concept = likelihood((landmark,), (slot,)), landmark.concept
    owned = query.constraint.inverse or query.constraint.matcher == "with"
    # "With one monitor" counts monitors; "next to one chair" does not.
    if concept.number > (not owned) or concept.bound or concept.quantity in ("most", "fewest"):
        return Verdict(*_counted(query, fit, likely), (slot,), stated)
    score = _scored(query, fit, likely, (slot,))
    is_relative = query.constraint.negated and query.is_of_small_things  # none is far from another
    return Verdict(score, score if is_relative else fit, (slot,), stated)


def _scored(query: Query, fit: Floats, likely: Floats, slots: tuple[Indices, ...]) -> Floats:
    if query.is_of_small_things and not (query.context.layout.is_picture and query.is_of_set):
        # They are all within reach of each other, so the closest are the ones meant.
        things, ends = query.rows[:, None], zip(query.landmarks, slots, strict=True)
        close = np.prod(
            [query.context.measure(huddled, things, n.rows[s]) for n, s in ends], axis=0
        )
        weight = fit * likely * query.rivals[:, None]
        fit = fit * np.minimum(close * weight.max() / ((weight * close).max() + TINY), 1)
    return contrast(fit, query.rivals, likely)


def _around_point(pairs: Pairs) -> Floats:
    """A thing with no size may hold whatever is within the usual reach of its kind."""
    my, layout = TUNED.point, pairs.layout
    reach = np.where(layout.of_kind(*my.large), my.large_reach, my.reach) * ~layout.boxed
    reach = np.maximum(reach[pairs.landmark], reach[pairs.thing]) + MILLIMETRE
    return my.most * fading(pairs.flat_distance, reach, my.power)


def _counted(query: Query, fit: Floats, likely: Floats) -> tuple[Floats, Floats]:
    """The score and fit for "the table with four chairs", "the shelf with the most books"."""
    concept, my = query.landmarks[0].concept, TUNED.count
    count = my.counts(fit * likely).sum(axis=1, keepdims=True)
    if concept.number:
        error = (count - concept.number).clip(*_ALLOWED[concept.bound])
        tally = np.exp(-TUNED.rank.decay * abs(error)) + my.least
    else:
        wanted = count if concept.quantity == "most" else -count
        tally = standing(wanted, query.rivals, my.tolerance, 0, 1)
    share = fit / np.maximum((fit * likely).sum(axis=1, keepdims=True), 1)
    return share * np.minimum(tally, 1), np.minimum(fit, tally)


def relation(query: Query) -> Verdict:
    said, slot = query.constraint, query.options(query.landmarks[0])
    if said.matcher == "far" and query.is_of_small_things:  # none of them is far from another
        return distance_rank(query)
    geometry = query.measure(
        touching if "touching" in said.marks else RELATIONS[said.matcher], slot
    )
    if "around" in said.marks:
        geometry = geometry * _encircled(query, slot)
    if "source" in said.marks:
        geometry = _as_source(query, geometry, slot)
    return settled(query, geometry, slot)


def _as_source(query: Query, nearness: Floats, slot: Indices) -> Floats:
    """What comes "from the tray" is on it or in it. Only if nothing is, will one beside it do."""
    held = np.maximum(*(query.measure(RELATIONS[name], slot) for name in ("on", "in")))
    weight = likelihood(query.landmarks, (slot,)) * query.rivals[:, None]
    is_plain = (held * (weight >= EQUAL * weight.max())).max() >= TRUE
    return np.minimum(nearness, held) if is_plain else nearness


def _encircled(query: Query, slot: Indices) -> Floats:
    """[thing, 1]: how far the landmarks that are close to it lie on every side."""
    things, others = query.ends(slot)
    weight = likelihood(query.landmarks, (slot,)) * query.measure(huddled, slot) ** 2
    weight = weight * (things != others)
    pull = length((weight[..., None] * unit(query.measure(bearings, slot))).sum(axis=1))
    lopsided = (pull + TUNED.around.lone_pull) / (weight.sum(axis=1) + TUNED.around.lone_pull)
    return floored(TUNED.around.even(lopsided), TUNED.around.least)[:, None]


def distance_rank(query: Query) -> Verdict:
    """Closest or farthest. Where the landmark is ambiguous, its nearest candidate counts most."""
    landmark, constraint, my = query.landmarks[0], query.constraint, TUNED.distance
    slot = query.options(landmark)
    things, others = query.ends(slot)
    distance = np.where(things != others, query.measure(remoteness, slot), my.to_itself)
    doubt = my.doubt * np.log(landmark.belief.max() / (landmark.belief[slot] + TINY) + TINY)
    overall = (distance + doubt).min(axis=1, keepdims=True)
    cases = np.concatenate([overall, distance], axis=1) if len(slot) == 1 else overall
    closest = constraint.matcher == "closest"
    placed, slack = query.context.layout.placed, places.tolerance(query)
    rank = query.standing(-cases if closest else cases, placed, slack)
    nearest = np.exp(overall - distance - doubt)
    geometry = rank[:, :1] * nearest / nearest.sum(axis=1, keepdims=True)
    if len(slot) == 1:
        for_each = my.other_landmark * rank[:, 1:]
        geometry = np.maximum(geometry, for_each * nearest if closest else for_each)
    elif closest and not constraint.ordinal:
        # Among many landmarks each has its own closest thing, and none of those is ruled out.
        least, rivals = np.full(len(landmark.rows), np.inf), query.rivals * placed[query.rows]
        np.minimum.at(least, slot, distance + my.no_rival * (1 - rivals[:, None]))
        is_its_closest = distance <= least[slot] + slack
        geometry = np.maximum(geometry, my.other_landmark * nearest * is_its_closest)
    return settled(query, geometry, slot, graded=False)


@unless_pictured
def bearings(pairs: Pairs) -> Floats:
    """[..., axis]: towards the landmark, half way between its centre and its nearest point."""
    nearest = np.clip(pairs.offset, -pairs.landmark_half, pairs.landmark_half) - pairs.offset
    my, is_site = TUNED.between, pairs.layout.structural[pairs.landmark][..., None]
    level = np.array([1, 1, my.upward])
    to_nearest = unit(nearest * level, my.touching) * my.nearest_weight
    return unit(to_nearest - unit(pairs.offset * level) * ~is_site, my.cancelled)


def two_landmarks(query: Query) -> Verdict:
    """Between them, or closer to the first. An option is one candidate of each."""
    context, things, placed = query.context, query.rows[:, None], query.context.layout.placed
    one, other = (query.options(landmark, _MOST_PAIRED) for landmark in query.landmarks)
    slots = np.repeat(one, other.shape[1], axis=1), np.tile(other, (1, one.shape[1]))
    first, second = (node.rows[slot] for node, slot in zip(query.landmarks, slots, strict=True))
    to_first, to_second = (context.measure(remoteness, things, end) for end in (first, second))
    if is_between := query.constraint.matcher == "between":
        ways = context.measure(bearings, things, first) * context.measure(bearings, things, second)
        remote = (to_first + to_second) / TUNED.between.reach
        geometry = TUNED.between.opposed(ways.sum(axis=-1)) / (1 + remote)
    else:
        geometry = TUNED.distance.lead(to_second - to_first)
    located = placed[things] & placed[first] & placed[second]
    fit = seen = np.where(located, floored(geometry, FLOOR), UNKNOWN)
    if context.stated and is_between:
        fit = np.minimum(
            *(context.stated.overrule("between", things, o, fit, located) for o in (first, second))
        )
    stated = (fit != seen).any(axis=1)
    is_one_set, order = query.landmarks[0] is query.landmarks[1], context.precedence
    distinct = order[first] < order[second] if is_one_set else first != second
    fit = fit * ((things != first) & (things != second) & distinct)
    likely = likelihood(query.landmarks, slots)
    return Verdict(_scored(query, fit, likely, slots), fit, slots, stated)


def identity(query: Query) -> Verdict:
    """Whether the thing is one that a landmark describes: "not the red one", "on X or on Y"."""
    fit = np.zeros(len(query.context.ids))
    for node in query.landmarks:
        # "Except the aquarium" wholly means Aquarium Light, if nothing goes by that name better.
        own, word = node.fit(), node.noun_fit.max(initial=0)
        own = own / word if word > UNKNOWN else own
        fit[node.rows] = np.maximum(fit[node.rows], np.minimum(own, 1))
    return Verdict(fit[query.rows, None], fit[query.rows, None])
