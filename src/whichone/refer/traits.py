"""What can truly be said of a thing itself, and which of its rivals that rules out."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from whichone.arrays import Floats, Indices, Mask, length
from whichone.ground.context import Context
from whichone.ground.matchers import UNKNOWN
from whichone.ground.matchers.captions import clause_fit, is_having
from whichone.meaning.concepts import Concept, Constraint
from whichone.refer.names import ENGLISH
from whichone.refer.phrases import ORDINALS
from whichone.scene.colour import LIGHTNESS
from whichone.scene.labels import spoken
from whichone.scene.layout import Layout, Z
from whichone.scene.vocabulary import plain

_RIVAL = 0.6  # the word fit at which a listener might take another thing to be meant
_FAINT = 0.15  # a detection under this confidence is no rival
_MOST_ATTRIBUTES, _MOST_ATTRIBUTE_WORDS = 6, 2

# Costs. A colour's value may be dimmed or muddied, and a rival with none may be of that colour too.
_AREA, _ATTRIBUTE, _HEIGHT, _TIER, _SHADE = 0.5, 1.4, 2.2, 2.8, 4.0
_TIER_OF_PICTURE = 1.2
_CLAUSE = 1.3
ORDINAL_COST = 1.5  # each step down a ranking
_NAMED_COLOUR, _COLOUR_VALUE, _COLOUR_GUESS = 0.8, 2.2, 5.0
_NARROW_LEAD = 1.2  # in size, where a box may have been cut short

_SIZE_ERROR = 0.03  # metres, by which a size may have been rounded
_NOT_OUTDONE = 0.85  # a thing is not the big one if another is much taller or longer
_THINNEST = 0.2  # of its span: a door is not big for being thick
_BY_FAR = {"biggest": "big", "smallest": "small"}  # the matchers for a plain lead over one rival
_HIGHER, _PLAINLY_HIGHER, _A_TIER = (0.05, 0.2, 0.15), (0.06, 0.8, 0.5), (0.1, 0.5, 1.0)
_MOST_LEVELS = 3
_LEVEL = 0.15  # metres: heights are compared from within this of one level, and differ by more
_LIGHTER, _PLAINLY_LIGHTER, _PLAINLY_APART = 14.0, 32.0, 32.0  # in CIELAB


class Trait(NamedTuple):
    """One constraint of a description."""

    kind: str  # options sound parallel when their traits are of one kind
    cost: float  # lower for what people prefer to say
    spared: Mask  # [rival]: those of which it is not plainly false
    constraint: Constraint
    is_plain: bool = True  # a person who stands there can tell it at a glance


# For volume, height and length: the matcher of each end, a sure lead, a plain one, and the cost.
_SCALES = (
    (("biggest", "smallest"), 1.6, 2.5, 1.5),
    (("tallest", "shortest"), 1.3, 1.5, 1.7),
    (("longest", "narrowest"), 1.45, 1.8, 2.6),
)


def answering_to(context: Context, noun: str) -> Indices:
    """The things that a listener might take a noun to mean."""
    found = context.words.candidates(plain(noun))
    is_faint = found.weight < _FAINT * found.belief
    return found.rows[(found.fit >= _RIVAL * found.best) & ~is_faint]


def rivals_of(context: Context, row: int, noun: str) -> Indices:
    kin = answering_to(context, noun)
    return kin[kin != row]


def qualities(context: Context, row: int, rivals: Indices) -> Iterator[Trait]:
    """Area, colour and attributes: true or not, whatever the rivals are."""
    thing, wording = context.things[row], context.vocabulary.wordings[row]
    label = context.vocabulary.readings[row]
    if thing.area and (fit := context.words.area(wording.area)) is not None:
        within = Constraint("in", landmarks=(Concept(spoken(thing.area)),))
        yield Trait("area", _AREA, fit[rivals] > UNKNOWN, within)
    yield from colours(context, row, rivals)
    for attribute in wording.attributes[:_MOST_ATTRIBUTES]:
        is_in_noun = attribute in label.attributes and attribute in label.kind.split()
        if 0 < len(attribute.split()) <= _MOST_ATTRIBUTE_WORDS and not is_in_noun:
            spared = context.words.attribute(attribute)[rivals] > UNKNOWN
            yield Trait("attribute", _ATTRIBUTE, spared, Constraint("attribute", (attribute,)))


def captioned(context: Context, row: int, rivals: Indices) -> Iterator[Trait]:
    """What its caption says that it has or lacks. Where it is, the boxes tell better."""
    label = context.vocabulary.readings[row]
    for clause in label.clauses:
        is_had = is_having(context, clause.relation, clause.noun)
        if (is_had or not context.layout.placed[row]) and clause.text not in label.noun:
            words = [Constraint("attribute", (word,)) for word in clause.attributes]
            words += [Constraint("colour", tuple(clause.colour.split()))] * bool(clause.colour)
            mark = Concept(clause.noun, tuple(words), number=clause.number)
            said = Constraint(clause.relation, landmarks=(mark,))
            fits = np.array([clause_fit(context, rival, said) for rival in rivals.tolist()])
            spared = fits < UNKNOWN if clause.negated else fits > UNKNOWN
            yield Trait("clause", _CLAUSE, spared, Constraint("captioned", (clause.text,)))


def colours(context: Context, row: int, rivals: Indices) -> Iterator[Trait]:
    palette = context.palette
    if name := palette.names[row]:
        spared, colour = ~palette.unlike(row, rivals), Constraint("colour", tuple(name.split()))
        apart = length(palette.lab[rivals[~spared]] - palette.lab[row])
        is_plain = bool(palette.named[row] or (apart >= _PLAINLY_APART).all())
        cost = _NAMED_COLOUR if palette.named[row] else _COLOUR_VALUE
        yield Trait("colour", cost, spared, colour, is_plain)
        if not palette.known[rivals].all():
            yield Trait("colour", _COLOUR_GUESS, spared & palette.known[rivals], colour, False)


def _dimensions(layout: Layout) -> Floats:
    """[scale, row], in the order of `_SCALES`."""
    extent = 2 * layout.half + _SIZE_ERROR
    solid = np.maximum(extent, _THINNEST * extent.max(axis=1, keepdims=True))
    return np.array([solid.prod(axis=1), extent[:, Z], extent[:, :Z].max(axis=1)])


def _levels(layout: Layout) -> Floats:
    """[measure, row]: the heights of its middle, bottom and top."""
    return np.array([layout.centre[:, Z], layout.low[:, Z], layout.high[:, Z]])


def sizes(context: Context, row: int, rivals: Indices) -> Iterator[Trait]:
    """Ranks of size that put the thing clearly ahead of every rival."""
    layout, rows = context.layout, np.append(row, rivals)
    if not layout.sized[rows].all():
        return
    measures = layout.derived(_dimensions)[:, rows]
    ratios, (_, stature, _) = measures[:, :1] / measures[:, 1:], measures
    for end, leads in enumerate((ratios, 1 / ratios)):
        bulk, height, span = leads.min(axis=1).tolist()
        bulk *= min(height, span) > _NOT_OUTDONE
        for (matchers, sure, clear, cost), lead in zip(_SCALES, (bulk, height, span), strict=True):
            if lead >= sure:
                cost += _NARROW_LEAD * sure / lead
                # Among several, a box that is partly hidden or swollen may decide it.
                is_plain = lead >= clear and len(rivals) == 1 and not _is_opening(context, row)
                is_upright = np.ptp(layout.low[rows, Z]) < _LEVEL < np.ptp(stature)
                is_plain &= matchers[0] != "tallest" or is_upright
                trait = rank("size", cost, matchers[end], rivals, is_plain)
                if lead >= clear and len(rivals) == 1 and (word := _BY_FAR.get(matchers[end])):
                    trait = trait._replace(constraint=Constraint(word, (word,)))
                yield trait


def shades(context: Context, row: int, rivals: Indices) -> Iterator[Trait]:
    palette = context.palette
    if palette.known[row] and palette.known[rivals].all():
        leads = palette.lab[row, LIGHTNESS] - palette.lab[rivals, LIGHTNESS]
        for matcher, lead in (("lightest", leads.min()), ("darkest", -leads.max())):
            if lead >= _LIGHTER:
                is_plain = lead >= _PLAINLY_LIGHTER and len(rivals) == 1
                is_plain &= not _is_opening(context, row)
                yield rank("colour", _SHADE, matcher, rivals, is_plain)


def _is_opening(context: Context, row: int) -> bool:
    return bool(context.layout.of_kind(*ENGLISH["openings"])[row])


def heights(context: Context, row: int, rivals: Indices) -> Iterator[Trait]:
    layout, rows = context.layout, np.append(row, rivals)
    if not layout.placed[rows].all():
        return
    levels = layout.derived(_levels)[:, rows]
    leads, height = levels[:, :1] - levels[:, 1:], float(layout.height[row])
    if (abs(leads) < (margin := margin_for(height, *_HIGHER))).any():  # as is usual
        return
    for sign, matcher in ((1, "top"), (-1, "bottom")):
        ahead = int(count_ahead(sign * leads, margin))
        if 0 <= ahead < _MOST_LEVELS:
            is_plain = (sign * leads).min() >= margin_for(height, *_PLAINLY_HIGHER)
            yield rank("height", _HEIGHT + ORDINAL_COST * ahead, matcher, rivals, is_plain, ahead)


def tiers(context: Context, row: int, rivals: Indices) -> Iterator[Trait]:
    """Top or bottom, where others are as high or as low, as on shelves."""
    layout = context.layout
    if layout.placed[row] and layout.placed[rivals].all():
        leads = layout.centre[row, Z] - layout.centre[rivals, Z]
        step = margin_for(float(layout.height[row]), *_A_TIER)
        for sign, matcher in ((1, "top"), (-1, "bottom")):
            spared = sign * leads < step
            if spared.any() and (sign * leads > -step / 2).all():
                said = Constraint(matcher, (matcher,), marks=("line",))
                cost = _TIER_OF_PICTURE if layout.is_picture else _TIER
                yield Trait("height", cost, spared, said, layout.is_picture)


def margin_for(size: float, least: float, share: float, most: float) -> float:
    """In metres: the `least`, and a `share` of the thing's size, which adds `most` at most."""
    return least + min(share * size, most)


def count_ahead(leads: Floats, margin: Floats | float) -> Indices:
    """How many rivals come before the thing, or -1 if any is too close to call, or all do.

    `leads` is [measure, rival, ...], and every measure has to agree.
    """
    led, leading = (leads >= margin).all(axis=0), (leads <= -margin).all(axis=0)
    count = leading.sum(axis=0)
    return np.where(
        (led | leading).all(axis=0) & (count < min(len(ORDINALS), leads.shape[1])), count, -1
    )


def rank(
    kind: str,
    cost: float,
    matcher: str,
    rivals: Indices,
    is_plain: bool,
    ahead: int = 0,
    landmarks: tuple[Concept, ...] = (),
) -> Trait:
    """A place in a ranking, with this many rivals `ahead`. It rules out every rival."""
    said = Constraint(matcher, landmarks=landmarks, ordinal=ahead and ahead + 1)
    said = said.replace(marks=("extreme",)) if len(rivals) > 1 else said
    return Trait(kind, float(cost), np.zeros(len(rivals), dtype=bool), said, bool(is_plain))
