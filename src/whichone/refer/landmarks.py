"""The things that others can be placed by: easy to see, and simple to name."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar, cast
from weakref import WeakKeyDictionary

import numpy as np

from whichone.arrays import Floats, Indices, Mask, length
from whichone.ground.context import Context
from whichone.ground.matchers.relations import under
from whichone.meaning.concepts import Concept
from whichone.refer.names import ENGLISH, label_of, name_of
from whichone.refer.traits import answering_to, colours, heights, rivals_of, shades, sizes
from whichone.scene.layout import Z
from whichone.scene.pairs import Pairs
from whichone.scene.vocabulary import UNIDENTIFIED, plain
from whichone.words.inflection import is_plural
from whichone.words.nouns import Nouns
from whichone.words.senses import ALIKE

_Function = TypeVar("_Function", bound=Callable[..., Any])

_VAGUE = frozenset({UNIDENTIFIED, *ENGLISH["vague"].split()})
_MOST_OF_KIND = 8  # a commoner kind is no help in finding anything
_MOST_KINDS, _MOST_IN_SIGHT = 40, 16
_MOST_LOOKUPS = 8000  # each kind of landmark is compared with every label of the scene
IN_SIGHT = 1.5  # metres: further from a thing than this, a landmark is not seen along with it
_PROMINENT, _IN_ROOM = 1.2, 3.0  # unless it is this long, and no further off than this
_LEAST_CONFIDENCE = 0.5  # a speaker may not see what the detector doubts
_COVERED = 0.7  # a fit to "under"
_TINY, _TINY_SHARE = 0.4, 0.7  # a tiny landmark is under both: in metres, and of the thing's span
# Costs. That of being small is 0 for a door or a bed, and up to 1 for a key.
_NAME, _ADJECTIVE, _INDEFINITE, _SMALLNESS, _NO_SIZE = 0.25, 0.5, 1.0, 0.4, 0.3


class Landmark(NamedTuple):
    rows: tuple[int, ...]  # several for "a window"
    concept: Concept
    cost: float
    is_plain: bool = True  # it is not picked out by a close call


class Landmarks:
    """Landmarks, laid out so that a measure of them all is one array operation."""

    def __init__(self, landmarks: Iterable[Landmark]) -> None:
        self.each = list(landmarks)
        counts = np.array([len(landmark.rows) for landmark in self.each], dtype=np.intp)
        self.rows = np.array([row for each in self.each for row in each.rows], dtype=np.intp)
        self.starts, self.definite = np.cumsum(counts) - counts, counts == 1
        self.cost: Floats = np.array([landmark.cost for landmark in self.each])

    def most(self, values: Floats) -> Floats:
        """[..., landmark] from [..., row]."""
        return np.maximum.reduceat(values, self.starts, axis=-1)

    def apart_from(self, rows: Indices) -> Mask:
        """[landmark]: whether it is none of these things."""
        return ~np.logical_or.reduceat((self.rows[:, None] == rows).any(axis=1), self.starts)


def kept_with_scene(function: _Function) -> _Function:
    """Keeps answers while the context, its first argument, lives. They must not refer to that."""
    scenes: WeakKeyDictionary[Context, dict[object, Any]] = WeakKeyDictionary()

    def recall(context: Context, *arguments: object) -> Any:
        if arguments not in (known := scenes.setdefault(context, {})):
            known[arguments] = function(context, *arguments)
        return known[arguments]

    return cast(_Function, recall)


@kept_with_scene
def of_kind(context: Context, *kinds: str) -> Mask:
    return context.layout.of_kind(*kinds)


def neighbours(context: Context, row: int, within: float = np.inf) -> Indices:
    """The other things that can be named and have a position, nearest first."""
    layout, (rows, centre, half) = context.layout, _nameable(context)
    gap = length(np.maximum(abs(centre - layout.centre[row]) - half - layout.half[row], 0))
    is_near = (gap < within) & (rows != row) & layout.placed[row]
    return rows[is_near][gap[is_near].argsort(kind="stable")]


@kept_with_scene
def _nameable(context: Context) -> tuple[Indices, Floats, Floats]:
    """The things that may be landmarks, in the order for ties; their centres and half sizes."""
    layout = context.layout
    may_be = layout.placed & ~layout.structural
    may_be &= context.detections.confidence >= _LEAST_CONFIDENCE
    may_be[context.vocabulary.labels.get(UNIDENTIFIED, [])] = False
    rows = np.flatnonzero(may_be)
    rows = rows[context.precedence[rows].argsort()]
    return rows, layout.centre[rows], layout.half[rows]


@kept_with_scene
def landmarks_around(context: Context, row: int, at_a_glance: bool) -> Landmarks:
    """Those of the kinds nearest to a thing. At a glance, only what is plain to see beside it."""
    layout, near = context.layout, neighbours(context, row, _IN_ROOM if at_a_glance else np.inf)
    near = near[np.bincount(layout.label_of)[layout.label_of[near]] <= _MOST_OF_KIND]
    if at_a_glance:
        span, own = 2 * layout.half[near].max(axis=1), 2 * layout.half[row].max()
        is_close = Pairs(layout, np.array([row]), near).gap < IN_SIGHT
        is_seen = (span >= min(_TINY, _TINY_SHARE * own)) | ~layout.sized[near]
        near = near[(is_close & is_seen) | (span >= _PROMINENT)][:_MOST_IN_SIGHT]
        near = near[~(is_walled_off(context, row, near) | _is_tucked_away(context, row, near))]
    labels = list(dict.fromkeys(label_of(context, other) for other in near.tolist()))
    most = min(_MOST_KINDS, 1 + _MOST_LOOKUPS // len(context.vocabulary.labels))
    seen = frozenset(near.tolist()) if at_a_glance else None
    every = (each for label in labels[:most] for each in _called(context, label, seen))
    if seen:
        every = (e for e in every if seen.intersection(e.rows) and is_telling(context, row, e))
    return Landmarks(each for each in every if all(layout.placed[other] for other in each.rows))


def is_walled_off(context: Context, row: int, others: Indices) -> Mask:
    """[other]: whether a wall stands between it and the thing, and holds neither."""
    layout = context.layout
    walls = np.flatnonzero(of_kind(context, "wall") & layout.placed)
    if not len(walls):
        return np.zeros(len(others), dtype=bool)
    ends = layout.centre[row], layout.centre[others][:, None]
    low, high = layout.low[walls], layout.high[walls]
    with np.errstate(divide="ignore", invalid="ignore"):
        # [other, wall, axis]: how far along the line of sight it meets each face.
        faces = [(face - ends[0]) / (ends[1] - ends[0]) for face in (low, high)]
    enters, leaves = np.fmin(*faces).max(axis=-1), np.fmax(*faces).min(axis=-1)
    return ((enters > 0) & (enters < leaves) & (leaves < 1)).any(axis=1)


def _is_tucked_away(context: Context, row: int, others: Indices) -> Mask:
    """[other]: whether it is under another of them, while the thing stands higher."""
    layout = context.layout
    is_lower = layout.high[others, Z][:, None] < layout.low[row, Z]
    is_covered = is_lower & (layout.radius[others, None] < layout.radius[others])
    if layout.is_picture or not is_covered.any():  # all of a picture is in sight
        return np.zeros(len(others), dtype=bool)
    is_covered &= under(Pairs(layout, others[:, None], others)) > _COVERED
    return np.asarray(is_covered.any(axis=1))


def landmarks_for(context: Context, row: int) -> list[Landmark]:
    """The ways to speak of one thing as a landmark."""
    label = label_of(context, row)
    ways = [each for each in _called(context, label) if row in each.rows]
    if not ways and (name := name_of(context, row)):
        ways.append(Landmark((row,), Concept(name), 0.0))
    return ways or [_any_of(answering_to(context, label), label, 0.0)]


def is_telling(context: Context, row: int, landmark: Landmark) -> bool:
    """Whether a person knows at once what it is, and could not take it for the thing itself."""
    noun = landmark.concept.noun
    is_kin = are_alike(context.nouns, noun, label_of(context, row))
    return landmark.is_plain and noun not in _VAGUE and not is_kin


@lru_cache(maxsize=4096)
def are_alike(nouns: Nouns, first: str, second: str) -> bool:
    """As "desk" and "table" are in meaning, and "guitar" and "guitar case" in sound."""
    first, second = nouns.singular(plain(first)), nouns.singular(plain(second))
    short, long = sorted((first.split(), second.split()), key=len)
    is_echo = set(short) <= set(long) or short[-1] == long[-1]
    return is_echo or max(nouns.fit(first, second), nouns.fit(second, first)) >= ALIKE


@kept_with_scene
def _called(context: Context, noun: str, seen: frozenset[int] | None = None) -> list[Landmark]:
    """Given what is `seen`, no other thing is singled out."""
    kin = answering_to(context, noun)
    is_usable = len(kin) <= _MOST_OF_KIND and noun != UNIDENTIFIED
    own = [row for row in kin.tolist() if label_of(context, row) == noun] if is_usable else []
    wanted = (row for row in own if seen is None or row in seen)
    found = [way for row in wanted for way in _ways(context, row, noun)]
    is_one_of_some = own and len(kin) > 1
    return [*found, _any_of(kin, noun, _obscurity(context, own[0]))] if is_one_of_some else found


@kept_with_scene
def _ways(context: Context, row: int, noun: str) -> list[Landmark]:
    return list(_singled_out(context, row, noun, rivals_of(context, row, noun)))


def _singled_out(context: Context, row: int, noun: str, rivals: Indices) -> Iterable[Landmark]:
    cost, name = _obscurity(context, row), name_of(context, row)
    if not len(rivals):
        yield Landmark((row,), Concept(noun), cost)
    elif name and answering_to(context, name).tolist() == [row]:
        yield Landmark((row,), Concept(name), cost + _NAME)
    else:
        traits = (t for of in (sizes, colours, heights, shades) for t in of(context, row, rivals))
        for best in sorted((t for t in traits if not t.spared.any()), key=lambda t: t.cost)[:1]:
            # "The tallest cabinet" sends a person round the room to compare them.
            is_plain = context.layout.is_picture or best.constraint.matcher not in ENGLISH["ranks"]
            is_plain &= best.is_plain
            is_plain &= best.kind != "size" or of_kind(context, "furniture")[row]
            cost += _ADJECTIVE * max(best.cost - 1, 1)
            yield Landmark((row,), Concept(noun, (best.constraint,)), cost, is_plain)


def _any_of(rows: Indices, noun: str, cost: float) -> Landmark:
    concept = Concept(noun, quantity="any")
    return Landmark(tuple(rows.tolist()), concept, cost + _INDEFINITE, not is_plural(noun))


def _obscurity(context: Context, row: int) -> float:
    span = 2 * float(context.layout.half[row].max())
    return min(max(-_SMALLNESS * float(np.log(span)), 0), 1) if span else _NO_SIZE
