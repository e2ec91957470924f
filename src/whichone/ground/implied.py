"""Puts into a concept graph what its words only imply: a kind of device, or a place."""

from collections.abc import Sequence

import numpy as np

from whichone.arrays import Indices
from whichone.ground import WORDS
from whichone.ground.context import Context
from whichone.ground.framing import framed
from whichone.ground.grounder import Grounder
from whichone.ground.matchers import TRUE
from whichone.meaning.concepts import Concept, ConceptGraph, Constraint, Viewpoint
from whichone.meaning.utterances import Device, Step, Utterance
from whichone.words.senses import BROADER, NARROWER

_AS_GOOD = 0.8  # the share of the best fit at which a thing is as much what the noun names


def with_implied(utterance: Utterance, context: Context) -> ConceptGraph:
    steps = () if utterance.force in ("remark", "refusal") else utterance.steps
    targets = list(dict.fromkeys(theme for step in steps for theme in _themes(step, context)))
    if not all(map(_says_something, targets := list(map(_without_unbound, targets)))):
        return ConceptGraph(())
    targets = [
        t.replace(quantity="any") if (t.quantity, t.number) == ("one", 1) else t for t in targets
    ]
    targets = [framed(_as_part(_placed(each, context), context), context) for each in targets]
    targets = [_as_one_group(each, context) if each.number > 1 else each for each in targets]
    return ConceptGraph(tuple(targets), utterance.viewpoint)


def _as_one_group(target: Concept, context: Context) -> Concept:
    """ "The two apples" are one thing, if that is captioned "two red apples"."""
    found, labels = context.words.candidates(target.noun), context.vocabulary.readings
    rows = found.rows[found.fit >= _AS_GOOD * found.best].tolist()
    singles = [context.ids[row] for row in rows if not labels[row].count]
    if len(singles) >= min(len(rows), target.number) or target.among is not None:
        return target
    if groups := [context.ids[row] for row in rows if labels[row].count == target.number]:
        return target.replace(number=0, quantity="one", among=tuple(groups))
    return target.replace(among=tuple(singles))


def _says_something(concept: Concept) -> bool:
    """False of "it" and "the other one", until a conversation says what they are among."""
    is_sweeping = concept.quantity == "all" and not concept.reference
    return bool(concept.noun or concept.constraints or is_sweeping or concept.among is not None)


def _without_unbound(concept: Concept) -> Concept:
    """Leaves out "next to it", where nothing says what that is."""
    kept = [
        constraint
        for constraint in concept.constraints
        if all(each.reference != "same" or _says_something(each) for each in constraint.landmarks)
    ]
    return (
        concept
        if len(kept) == len(concept.constraints)
        else concept.replace(constraints=tuple(kept))
    )


def _placed(target: Concept, context: Context) -> Concept:
    """Of several things that are only labelled "lamp", "the desk lamp" is the one at the desk."""
    kind = target.noun.rpartition(" ")[0]
    if not kind or any(constraint.landmarks for constraint in target.constraints):
        return target
    found, place = context.words.candidates(target.noun), kind.removesuffix(WORDS["beside"])
    alike = (found.fit == NARROWER) & (context.layout.placed | context.layout.pictured)[found.rows]
    if found.best != NARROWER or alike.sum() < 2 or context.words.landmarks(place).best < BROADER:
        return target
    return target.adding(Constraint("at" if place == kind else "near", (), (Concept(place),)))


def _as_part(target: Concept, context: Context) -> Concept:
    """ "The microwave door" is at the microwave, unless some door is called that."""
    noun, words = context.nouns.singular(target.noun), context.words
    if noun not in WORDS["parts"] and noun not in context.nouns.parts:
        return target
    constraints = list(target.constraints)
    for at, said in enumerate(constraints):
        whole = said.words[-1] if said.matcher == "attribute" and not said.negated else ""
        is_thing = whole in context.nouns.household and whole not in context.glossary.contrasts
        if is_thing and words.attribute(whole)[words.candidates(noun).rows].max(initial=0) < 1:
            constraints[at] = Constraint("at", (), (Concept(whole),), span=said.span)
    return target.replace(constraints=tuple(constraints))


def _themes(step: Step, context: Context) -> Sequence[Concept]:
    device = step.device
    if device is None:
        return step.themes
    if not any(map(_says_something, step.themes)):
        is_far_fetched = device.is_hint and context.words.candidates(device.kinds[0]).best < BROADER
        return step.themes if is_far_fetched else [Concept(device.kinds[0])]
    return [_narrowed(theme, device, context) for theme in step.themes]


def _narrowed(target: Concept, device: Device, context: Context) -> Concept:
    noun, words = target.noun, context.words
    if not noun:
        return _given_kind(target, device, context)
    found = words.candidates(noun)
    named = found.rows[found.fit >= _AS_GOOD * found.best]
    is_area = words.area(noun) is not None
    stated = words.stated(noun)
    for kind in device.kinds:
        able = _of_kind(kind, context)
        are_able = [row in able for row in named.tolist()]
        if any(are_able) and not is_area:
            only = Constraint("is", landmarks=(Concept(kind),))
            return target if all(are_able) or _has_other_kinds(device) else target.adding(only)
        # "Unlock the back door" is about Back Door Lock, though a sensor has the very name.
        if stated is not None and stated[able].any():
            return target.replace(noun=kind).adding(Constraint("attribute", (noun,)))
    # "Open the garage" is never its light.
    if device.is_hint and noun not in context.vocabulary.areas:
        return target
    kind, is_ground = device.kinds[0], context.nouns.singular(noun) in device.ground
    is_known = noun in context.vocabulary.areas or noun in context.vocabulary.floors
    if not len(_of_kind(kind, context)) and len(named) and not is_area:
        return target
    if device.roams and (is_ground or stated is not None) and (is_area or not len(named)):
        return Concept(kind)
    # "Lock the door" is about a lock, if there is one, and not about Garage Door.
    is_named = len(named) and (target.constraints or context.layout.boxed[named].any())
    if is_ground and not is_known and not is_named:
        return Concept(kind, target.constraints)
    if is_area and not (stated is not None and noun in context.vocabulary.labels):
        return target.replace(noun=kind).adding(Constraint("in", ("in",), (Concept(noun),)))
    return target


def _given_kind(target: Concept, device: Device, context: Context) -> Concept:
    """A verb supplies the noun, unless the words are plainly those of some other thing."""
    kind, able = device.kinds[0], _of_kind(device.kinds[0], context)
    said = " ".join(c.words[-1] for c in target.constraints if c.matcher == "attribute")
    stated = context.words.stated(said) if said else None
    if said in context.vocabulary.areas or (stated is not None and stated[able].any()):
        return target.replace(noun=kind)
    if device.is_hint or not len(able) or target.among is not None:
        return target
    node = Grounder(context).node(target, Viewpoint())
    true_of = node.rows[node.fit() >= TRUE]
    is_other = target.constraints and len(true_of) and not np.isin(true_of, able).any()
    return target if is_other else target.replace(noun=kind)


def _has_other_kinds(device: Device) -> bool:
    """Whether its first kind is only the likeliest."""
    return len(device.kinds) > 1


def _of_kind(kind: str, context: Context) -> Indices:
    found = context.words.candidates(kind)
    return found.rows[found.fit >= NARROWER]
