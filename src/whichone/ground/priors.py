"""What makes one thing likelier than another before anything is said of them.

A prior is a weight for each thing. It chooses among things that fit, and never stands in for a fit.
"""

from typing import cast

import numpy as np

from whichone.arrays import TINY, Floats, Indices, Mask, length, mask_of, unit
from whichone.ground import MOVING, PRIORS, WORDS
from whichone.ground.alignment import Alignment
from whichone.ground.context import Context
from whichone.ground.matchers import EQUAL, UNKNOWN, VIOLATED
from whichone.meaning.concepts import Concept, ConceptGraph
from whichone.scene.picture import PictureLayout
from whichone.tuning import floored
from whichone.words.pieces import direction_of


def priors(
    score: Floats, fit: Floats, concept: Concept, action: str, context: Context, is_situated: bool
) -> Floats | float:
    """[thing], at most 1. `action` is what is to be done to the thing."""
    weight = 1.0 if is_situated else _by_people(concept, action, context)
    if not isinstance(weight, float):
        in_running = (fit >= VIOLATED) & (score > 0)
        if in_running.any():
            weight = np.minimum(weight / weight[in_running].max(initial=TINY), 1)
        score = score * weight
    if context.viewer and context.viewer.area and concept.quantity != "all" and concept.number < 2:
        here = context.areas.with_viewer[: len(score)]
        if ((here > 0) & (fit > UNKNOWN) & (score >= EQUAL * score.max(initial=0))).any():
            by_area = np.where(here < 0, PRIORS.elsewhere, 1)
            score, weight = score * by_area, weight * by_area
    if context.vocabulary.names and concept.quantity == "one":
        equals = np.flatnonzero((score >= EQUAL * score.max()) & (fit >= VIOLATED))
        if len(equals) > 1 and (named := _named_in_full(concept, equals, context)):
            weight = weight * np.where(mask_of(named, len(score)), 1, PRIORS.unnamed)
    return weight


def by_likeness(score: Floats, concept: Concept, context: Context) -> Floats:
    """[thing]. Where nothing goes by the noun, pictured things share their scores out afresh, by
    how like their labels are to the nouns that were said. None of them fits any better for that.
    """
    my, rows = PRIORS.likeness, np.flatnonzero(context.layout.pictured)
    labels = np.array([direction_of(context.vocabulary.wordings[row].label) for row in rows])
    others = [each.noun for each in concept.walk() if each is not concept]
    others += [" ".join(each.words) for each in concept.constraints if each.matcher == "attribute"]
    likeness = labels @ direction_of(concept.noun) + my.of_fit * context.fit_to(concept.noun)[rows]
    # "The drawer of the vanity" may have no box of its own.
    likeness += my.of_others * np.max([labels @ direction_of(n) for n in ("", *others)], axis=0)
    odds, shared = np.exp(my.steepness * likeness), score.copy()
    shared[rows] = score[rows].sum() * odds / odds.sum()
    return shared


def _by_people(concept: Concept, action: str, context: Context) -> Floats | float:
    weight: Floats | float = 1.0
    if concept.quantity == "all" or concept.number > 1:
        return weight
    if context.viewer and context.viewer.pointing:
        weight = weight * pointed_at(context)
        if not concept.noun:  # "switch that on" is the fan, and not the wall behind it
            weight = weight * np.where(_suited(action, context), 1, PRIORS.pointing.unsuited)
    elif context.picture and concept.quantity != "several":
        weight = weight * _prominence(cast(PictureLayout, context.picture.layout))
    if context.has_listener:
        # A speaker who stands elsewhere is less likely to go by what the listener has at hand.
        power = 1 if context.is_shared_view else PRIORS.apart
        weight = weight * context.presence[: context.layout.count] ** power
    if context.listener and context.listener.holding:
        is_held = context.is_held[: context.layout.count]
        if action in WORDS["carrying"]:
            return np.where(is_held, 1, PRIORS.not_held * weight)
        weight = np.where(is_held, PRIORS.held_already, weight)
    return weight


def _prominence(layout: PictureLayout) -> Floats:
    """[thing]: people speak of what is large in a picture a little more often."""
    my, things = PRIORS.prominence, slice(layout.count)
    return np.where(layout.placed[things], layout.side[things].clip(my.least, 1) ** my.power, 1)


def _suited(action: str, context: Context) -> Mask:
    layout = context.layout
    if action in MOVING:
        return ~layout.of_kind("furniture", "appliance", *WORDS["fixed"])[: layout.count]
    return layout.of_kind(*context.nouns.suited.get(action, ("thing",)))[: layout.count]


def pointed_at(context: Context) -> Floats:
    """[thing]: the chance of this ray, had it been aimed at some part of the thing."""
    layout, my = context.layout, PRIORS.pointing
    ray = context.viewer.pointing if context.viewer else None
    if ray and ray.at and context.picture:
        return _around_spot(ray.at, cast(PictureLayout, context.picture.layout))
    if not (ray and ray.origin and ray.direction and layout.placed[: layout.count].any()):
        return np.ones(layout.count)
    alignment, (x, y, z) = Alignment(context), np.add(ray.origin, ray.direction).tolist()
    origin = alignment.inward(ray.origin)
    direction = unit(alignment.inward((x, y, z)) - origin)
    offset = layout.centre[: layout.count] - origin
    distance = length(offset) + TINY
    off_ray = np.arccos((offset @ direction / distance).clip(-1, 1))
    spread = my.error**2 + np.arctan(my.of_radius * layout.radius[: layout.count] / distance) ** 2
    chance = np.exp(-(off_ray**2) / (2 * spread)) * np.sqrt(my.error**2 / spread)
    chance *= layout.placed[: layout.count] * ~layout.structural[: layout.count]
    return floored(chance / max(chance.max(), my.missed), my.least)


def _around_spot(at: tuple[float, float], layout: PictureLayout) -> Floats:
    """[thing]: the chance of this spot in the picture, which is greatest in a small box."""
    my, things = PRIORS.pointing, slice(layout.count)
    outside = abs(layout.spot(np.array(at)) - layout.centre[things]) - layout.half[things]
    hit = np.exp(-((length(np.maximum(outside, 0)) / my.slip) ** 2) / 2) * layout.placed[things]
    chance = hit * (my.slip / (layout.side[things] + 2 * my.slip)) ** my.by_smallness
    if hit.max() < my.missed:
        return np.ones(layout.count)
    return floored(chance / chance.max(), my.least)


def _named_in_full(concept: Concept, rows: Indices, context: Context) -> list[int]:
    """Make "the light in the kitchen" Kitchen Light, not the kitchen's Counter Strip."""
    said = set(concept.noun.split())
    for constraint in concept.constraints:
        if not constraint.negated and constraint.matcher in ("attribute", "in"):
            said.update(" ".join(constraint.words).split())
            said |= ConceptGraph(constraint.landmarks).words()
    return context.words.named_in_full(said, rows.tolist())
