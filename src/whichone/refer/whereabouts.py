"""What can truly be said of where a thing is, whatever its rivals are."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import cast

import numpy as np

from whichone.arrays import Floats, Indices, Mask
from whichone.ground.context import Context
from whichone.ground.matchers import options, relations
from whichone.meaning.concepts import Concept, Constraint
from whichone.refer import landmarks
from whichone.refer.landmarks import IN_SIGHT, Landmark, Landmarks, kept_with_scene, of_kind
from whichone.refer.names import ENGLISH
from whichone.refer.phrases import counted
from whichone.refer.traits import Trait
from whichone.scene.labels import spoken
from whichone.scene.layout import FLAT, X, Z
from whichone.scene.pairs import Pairs
from whichone.scene.picture import PictureLayout

_THIRDS = 1.5  # rounds the middle third of a picture to 0
_MOST_STATED, _MOST_HOLDERS = 6, 20
_MOST_SHARED, _MOST_GROUPS = 1500, 16  # pairs in a group's measures; groups kept
_HOLDING = ("in", "on", "under")
_TRUE, _SOMEWHAT, _FALSE = 0.7, 0.4, 0.3  # fits of a relation
_MOSTLY, _WHOLLY = 0.6, 0.8  # shares of a thing that lie within another
# Metres.
_TOUCHING, _CLEAR_ABOVE, _SUNK, _STANDING, _A_STEP, _FADED = 0.05, 0.15, 0.3, 0.7, 0.9, 4.0
_HOVERING, _AT_HAND, _ELBOW_ROOM = 0.1, 0.4, 0.6
_IN_CORNER, _OUT_OF_CORNER, _LONGEST_IN_CORNER = 0.3, 1.5, 2.0

# Costs; those of contacts in the order of `_contacts`.
_STATED, _CORNER = 0.9, 3.2
_CONTACTS = {
    **{"on": 1.0, "in": 1.0, "under": 1.3, "above": 1.7},
    **{"next_to": 1.7, "at": 1.9, "near": 2.6, "supporting": 2.0},
}
_ON, _IN, _UNDER, _ABOVE, _NEXT_TO, _AT, _NEAR, _SUPPORTING = range(len(_CONTACTS))
_STRICT, _LOOSE = range(2)  # the two fits of each contact


def _contacts(pairs: Pairs) -> Floats:
    """[..., relation, 2]: a strict fit, for saying it, and a loose one, for ruling a rival out."""
    if pairs.layout.is_picture:
        return _pictured_contacts(pairs)
    layout, swapped = pairs.layout, Pairs(pairs.layout, pairs.landmark, pairs.thing)
    on, inside, under = relations.on(pairs), relations.inside(pairs), relations.under(pairs)
    above, carrying = relations.above(pairs), relations.on(swapped)
    next_to, near = relations.next_to(pairs), relations.near(pairs)
    hollow = layout.enclosing | layout.of_kind(*ENGLISH["vessels"])
    enclosed = hollow[pairs.landmark] & (pairs.inside_share > _WHOLLY)
    stacked = np.maximum.reduce([on, inside, under, above, carrying]) > _SOMEWHAT
    level = (pairs.gaps[..., Z] < _TOUCHING) & ~stacked
    is_covered = pairs.footprint_share > _SOMEWHAT
    is_covered &= layout.radius[pairs.landmark] > layout.radius[pairs.thing]
    is_beside = pairs.gap < np.minimum(_ELBOW_ROOM, layout.radius[pairs.thing])
    fits = [
        (on * _is_borne(pairs) * ~enclosed, on),
        (inside * enclosed, inside),
        (under * (carrying < _SOMEWHAT) * ~enclosed * is_covered, under),
        (above * (pairs.clearance > _CLEAR_ABOVE) * (on < _SOMEWHAT), above),
        (next_to * level, np.maximum(next_to, is_beside)),
        (near * level, near),
        # Nearness is relative: within a step or two, where the rivals are much further off.
        ((pairs.gap < _A_STEP) * (1 - pairs.gap / _FADED) * ~stacked, 1.0 * (pairs.gap < IN_SIGHT)),
        (carrying * _is_borne(swapped) * (swapped.clearance > -_SUNK), carrying),
    ]
    return np.stack([np.stack(pair, axis=-1) for pair in fits], axis=-2)


def _pictured_contacts(pairs: Pairs) -> Floats:
    """As `_contacts`. A box within another's may be in front of it, unless that holds things."""
    layout = cast(PictureLayout, pairs.layout)
    on, inside, under = relations.on(pairs), relations.inside(pairs), relations.under(pairs)
    above, carrying = relations.above(pairs), relations.on(pairs.swapped())
    next_to, near = relations.next_to(pairs), relations.near(pairs)
    hollow = layout.enclosing | layout.of_kind(*ENGLISH["vessels"])
    bears = layout.is_surface & ~hollow
    is_apart = np.maximum(on, carrying) < _SOMEWHAT
    is_level = (pairs.gaps[..., Z] < 0) & (pairs.gaps[..., X] > pairs.gaps[..., Z])
    fits = [
        (on * bears[pairs.landmark], on),
        (inside * hollow[pairs.landmark], inside),
        (under * inside * bears[pairs.landmark], under),
        (above * is_apart * layout.is_aloft[pairs.thing] * bears[pairs.landmark], above),
        (next_to * is_apart * is_level, next_to),
        (0 * near, near),
        (near * is_apart * is_level, near),
        (carrying * bears[pairs.thing], carrying),
    ]
    return np.stack([np.stack(pair, axis=-1) for pair in fits], axis=-2)


def _is_borne(pairs: Pairs) -> Mask:
    smaller = pairs.layout.radius[pairs.thing] <= pairs.layout.radius[pairs.landmark]
    raised = pairs.lift > np.minimum(_TOUCHING, pairs.landmark_half[..., Z])
    return smaller & raised & (pairs.clearance < _HOVERING) & (pairs.footprint_share > _MOSTLY)


def stated(context: Context, row: int, rivals: Indices) -> Iterator[Trait]:
    """The relations that the scene states of the thing."""
    for wording, other in list(context.things[row].related())[:_MOST_STATED]:
        relation = context.glossary.relation_named(wording)
        for landmark in landmarks.landmarks_for(context, context.rows[other]):
            things = rivals[:, None]
            others = options.around(context, rivals, np.array(landmark.rows))
            located = context.layout.placed[things] & context.layout.placed[others]
            fit: Floats = np.zeros(located.shape)
            if relation in relations.RELATIONS:
                fit = context.measure(relations.RELATIONS[relation], things, others) * located
            fit = context.stated.overrule(relation, things, others, fit, located)
            said = Constraint("stated", (spoken(wording),), (landmark.concept,))
            spared = fit.max(axis=1) > _FALSE
            is_plain = landmarks.is_telling(context, row, landmark)
            yield Trait(relation, _STATED + landmark.cost, spared, said, is_plain)


def place_of(context: Context, row: int) -> Constraint | None:
    """Where a thing is: its innermost holder, or else a plain landmark, or else its area."""
    context = context.placing(row)
    thing, no_rivals = context.things[row], np.zeros(0, dtype=np.intp)
    related = [
        (context.glossary.relation_named(wording), spoken(wording), context.rows[other])
        for wording, other in thing.related()
    ]
    if holders := [(words, other) for relation, words, other in related if relation in _HOLDING]:
        outer = {id_ for _, other in holders for _, id_ in context.things[other].related()}
        words, holder = min(
            holders,
            key=lambda each: (context.ids[each[1]] in outer, context.layout.radius[each[1]]),
        )
        return Constraint("stated", (words,), (_as_landmark(context, holder).concept,))
    touching = landmarks.neighbours(context, row, _CLEAR_ABOVE)[:_MOST_HOLDERS].tolist()
    found = contacts(context, row, no_rivals, Landmarks(_as_landmark(context, r) for r in touching))
    places = [each for each in found if each.kind in _HOLDING]
    if not places:
        found = contacts(context, row, no_rivals, landmarks.landmarks_around(context, row, True))
        facts = (*stated(context, row, no_rivals), *found)
        places = [each for each in facts if each.is_plain and not each.constraint.inverse]
    if places:
        return min(places, key=lambda each: (each.kind not in _HOLDING[:2], each.cost)).constraint
    return Constraint("in", landmarks=(Concept(spoken(thing.area)),)) if thing.area else None


def _as_landmark(context: Context, row: int) -> Landmark:
    ways = landmarks.landmarks_for(context, row)
    return min(ways, key=lambda way: (not way.is_plain, way.cost))._replace(rows=(row,))


def from_speaker(context: Context, row: int) -> str:
    """ "To your left", "about two metres from you", or nothing if the scene cannot tell."""
    layout, words = context.placing(row).layout, ENGLISH["bearings"]
    if isinstance(layout, PictureLayout):
        across, upward = (layout.outward[row] * _THIRDS).round().clip(-1, 1).astype(int) + 1
        return ENGLISH["picture"]["parts"][2 - upward][across]
    if not (layout.placed[row] and layout.placed[layout.speaker]):
        return ""
    offset = complex(*(layout.centre[row] - layout.centre[layout.speaker])[FLAT])
    if not (metres := round(abs(offset))):
        return words["close"]
    if not layout.faced[layout.speaker]:
        return words["distance"].format(counted(metres, "metre"))
    angle = np.angle(offset / complex(*layout.facing[layout.speaker]))
    return words["ways"][round(2 * angle / np.pi)]


def corner(context: Context, row: int, rivals: Indices) -> Iterator[Trait]:
    layout = context.layout
    if layout.is_picture:
        return
    is_tucked = layout.corner_gap[row] < _IN_CORNER and layout.length[row] < _LONGEST_IN_CORNER
    if is_tucked and is_by_wall(context, row, _IN_CORNER):
        spared = (layout.corner_gap[rivals] < _OUT_OF_CORNER) | ~layout.placed[rivals]
        yield Trait("corner", _CORNER, spared, Constraint("corner"))


def is_by_wall(context: Context, row: int, within: float) -> bool:
    """By a wall that the scene lists. One that is only implied moves when a thing is added."""
    layout = context.layout
    walls = np.flatnonzero(of_kind(context, "wall") & layout.placed & layout.placed[row])
    return bool((Pairs(layout, np.array([row]), walls).flat_gap < within).any())


def contacts(context: Context, row: int, rivals: Indices, around: Landmarks) -> Iterator[Trait]:
    """On, in, under, above or next to a landmark."""
    if not around.each:
        return
    layout, own = context.layout, _own_contacts(context, row, rivals, around)
    useful = (own >= _TRUE) & around.apart_from(np.append(row, rivals))
    useful[_NEAR] &= around.definite
    # Only the landmarks that the thing touches, and the rivals near those, need measuring.
    if not len(kept := np.flatnonzero(useful.any(axis=0))):
        return
    around, own, useful = Landmarks(around.each[at] for at in kept), own[:, kept], useful[:, kept]
    near = (Pairs(layout, rivals[:, None], around.rows).flat_gap < IN_SIGHT).any(axis=1)
    spared = np.zeros((len(rivals), *own.shape), dtype=bool)  # [rival, relation, landmark]
    if near.any():
        fits = _fits(context, np.append(row, rivals), rivals[near], around.rows)[..., _LOOSE]
        spared[near] = around.most(fits.swapaxes(1, 2)) > _FALSE
    spared[~layout.placed[rivals]] = True
    for index, at in np.argwhere(useful).tolist():
        (matcher, cost), landmark = list(_CONTACTS.items())[index], around.each[at]
        said = Constraint(matcher, landmarks=(landmark.concept,))
        said = said.replace(matcher="on", inverse=True) if index == _SUPPORTING else said
        kind = "near" if index in (_NEXT_TO, _AT) else matcher
        is_plain = around.definite[at] or index in (_ON, _IN, _UNDER)  # "by a window" says little
        is_plain &= index != _NEAR or own[index, at] > 1 - _AT_HAND / _FADED
        cost += landmark.cost + 1 - own[index, at]
        yield Trait(kind, cost, spared[:, index, at], said, is_plain)


def _fits(context: Context, group: Indices, things: Indices, others: Indices) -> Floats:
    """[thing, other, relation, 2], for some `things` of a group of rivals.

    Each of a small group is soon told from the rest, so all of it is measured at once.
    """
    if len(group) * len(context.ids) > _MOST_SHARED:
        return _contacts(Pairs(context.layout, things[:, None], others))
    group = np.sort(group)
    return _of_groups(context)(group.tobytes())[group.searchsorted(things)[:, None], others]


@kept_with_scene
def _of_groups(context: Context) -> Callable[[bytes], Floats]:
    layout, every = context.layout, np.arange(len(context.ids))
    return lru_cache(_MOST_GROUPS)(
        lambda group: _contacts(Pairs(layout, np.frombuffer(group, np.intp)[:, None], every))
    )


def _own_contacts(context: Context, row: int, rivals: Indices, around: Landmarks) -> Floats:
    """[relation, landmark]: how well each holds of the thing."""
    layout, touching = context.layout, landmarks.neighbours(context, row, _CLEAR_ABOVE)
    touching = touching[layout.label_of[touching] != layout.label_of[row]][:_MOST_HOLDERS]
    others, group = np.append(around.rows, touching), np.append(row, rivals)
    fits = _fits(context, group, group[:1], others)[0, ..., _STRICT].T * (others != row)
    if of_kind(context, *ENGLISH["fixtures"])[row] and not layout.is_picture:
        # A chair that is pushed in shares the table's box, but people say that it is by the table.
        fits[_AT] = fits[[_AT, _ON, _UNDER]].max(axis=0) * (layout.low[row, Z] < _STANDING)
        fits[[_ON, _UNDER]] = 0
    if context.things[row].relations:  # those outrank geometry
        fits[[_ON, _IN, _UNDER]] = 0
    # The innermost holder wins: a plate in the microwave is not on the counter.
    holders = others[fits[[_ON, _IN]].max(axis=0) >= _TRUE]
    if len(holders):
        fits[[_ON, _IN]] *= others == holders[layout.radius[holders].argmin()]
    return around.most(fits[:, : len(around.rows)])
