"""Crisp meanings. A test says True, False, or None where people might disagree."""

from collections.abc import Callable
from functools import partial
from math import hypot, prod
from typing import NamedTuple

from whichone.learn.synthetic.rooms import TUNED, Item, Room, has_front

Truth = bool | None
_BOUND, _LEAD, _WITHIN = TUNED.truth, TUNED.truth.lead, TUNED.truth.within


class Case(NamedTuple):
    """What a test may consult."""

    room: Room
    kin: list[Item]  # everything of the kind that is named
    a: Item  # the landmarks
    b: Item
    colour: str
    look: complex | None  # which way the speaker looks, if that is plain


Test = Callable[[Item, Case], Truth]


def _truth(yes: bool, no: bool) -> Truth:
    return True if yes else False if no else None


def _not(test: Test) -> Test:
    return lambda item, case: None if (truth := test(item, case)) is None else not truth


def _ranked(
    measure: Callable[[Item, Case], float], rank: int = 0, margin: float = 0, ratio: float = 1
) -> Test:
    """The thing with `rank` others below it, if it is clear of all the rest."""

    def test(item: Item, case: Case) -> Truth:
        own = measure(item, case)
        others = [measure(other, case) for other in case.kin if other is not item]
        if sum(other < own for other in others) != rank:
            return False
        clear = all(max(own, other) > min(own, other) * ratio + margin for other in others)
        return True if clear and len(others) > rank else None

    return test


def _scale(item: Item, other: Item) -> float:
    """What counts as a short way: less between two mugs than between two sofas."""
    return min(
        _BOUND.short.most, _BOUND.short.least + max(*item.size, *other.size) * _BOUND.short.growth
    )


def _beside(item: Item, other: Item) -> bool:
    return item.flat_gap(other) > 0 and max(item.rise(other), other.rise(item)) < _BOUND.level


def _close(within: float) -> Test:
    def test(item: Item, case: Case) -> Truth:
        gap = item.gap(case.a) / _scale(item, case.a)
        is_far = gap > within * _BOUND.close.no_factor + _BOUND.close.no_margin
        return _truth(gap < within and _beside(item, case.a), is_far)

    return test


def _held(item: Item, host: Item, how: str) -> Truth:
    if item.host is host and item.how == how:
        return True
    if item.host and item.host.host is host and item.host.how == how:
        return None  # an apple in a bowl on the table
    return None if item.host is host and how == "inside" else False


def _above(upper: Item, lower: Item) -> Truth:
    gap, rise = upper.flat_gap(lower), upper.rise(lower)
    aligned = abs(((upper.at - lower.at) / upper.way).imag) < max(upper.size[0], lower.size[0]) / 2
    hung = upper.how == "wall" and gap < _BOUND.hung < rise and aligned
    return _truth(
        hung,
        gap > _BOUND.not_above or (upper.base <= lower.base and upper.size[2] <= lower.size[2]),
    )


def _under(item: Item, other: Item) -> Truth:
    return _held(item, other, "under") or _above(other, item)


def _seen(offset: complex, look: complex) -> tuple[float, float]:
    """An offset as (ahead, to the right)."""
    turned = offset / look
    return turned.real, -turned.imag


def _towards(item: Item, other: Item, way: complex, limit: float) -> Truth:
    """Whether the item lies squarely that way from the other, and within the limit."""
    ahead, aside = _seen(item.at - other.at, way)
    breadth = max(thing.extent[1 if way.real else 0] for thing in (item, other))
    square = ahead > abs(aside) < breadth * _BOUND.side.lane and item.flat_gap(other) < limit
    astray = ahead < _BOUND.side.no_ahead or abs(aside) > _BOUND.side.no_slope * ahead + breadth
    return _truth(square and _beside(item, other), astray)


def _side_of(turn: complex, item: Item, case: Case) -> Truth:
    """`turn` takes the speaker's line of sight to the side that is meant."""
    own = -case.a.way if has_front(case.a) else None
    look = case.room.look or own
    # A seat's own left, or a front turned from the viewer, gives a second reading.
    if look is None or own not in (None, look) or (turn.imag and case.a.how == "around"):
        return None
    ahead, aside = _seen(case.a.at - case.room.eye, look)
    if case.room.look and ahead < max(_BOUND.side.in_view, _BOUND.side.turn * abs(aside)):
        return None  # the viewer would have to turn to see it
    truth = _towards(item, case.a, look * turn, _BOUND.side.gap * _scale(item, case.a))
    # Nobody places a ladder by a bottle.
    return None if truth and max(item.size) > _BOUND.side.dwarfed * max(case.a.size) else truth


def _between(item: Item, case: Case) -> Truth:
    if case.a.at == case.b.at:
        return None
    share = (item.at - case.a.at) / (case.b.at - case.a.at)
    ends, my = (case.a, case.b), _BOUND.between
    snug = all(item.flat_gap(e) > 0 and item.gap(e) < my.gap * _scale(item, e) for e in ends)
    inside = my.end < share.real < 1 - my.end and abs(share.imag) < my.aside
    return _truth(inside and snug, not 0 < share.real < 1 or abs(share.imag) > my.no_aside)


def _across(item: Item, case: Case) -> Truth:
    (ahead, aside), my = _seen(item.at - case.a.at, case.a.way), _BOUND.across
    opposed = item.how == case.a.how == "wall" and item.way == -case.a.way
    return _truth(
        opposed and abs(aside) < my.aside, ahead < my.no_ahead or abs(aside) > my.no_slope * ahead
    )


def _facing(item: Item, case: Case) -> Truth:
    ahead, aside = _seen(case.a.at - item.at, item.way)
    square = abs(aside) < _BOUND.facing.slope * ahead and ahead < _BOUND.facing.farthest
    return _truth(square, ahead < _BOUND.facing.no_slope * abs(aside)) if has_front(item) else None


def _corner(item: Item, case: Case) -> Truth:
    gap, my = max(case.room.wall_gaps(item)), _BOUND.corner
    return None if case.room.tabletop else _truth(gap < my.yes and not item.host, gap > my.no)


def _centre(item: Item, case: Case) -> Truth:
    out = max(abs(item.at.real) / case.room.half.real, abs(item.at.imag) / case.room.half.imag)
    return None if case.room.tabletop else _truth(out < _BOUND.centre.yes, out > _BOUND.centre.no)


def _middle(item: Item, case: Case) -> Truth:
    aheads = [(other.at / item.way).real for other in case.kin]
    if len(case.kin) not in _BOUND.row.counts or max(aheads) - min(aheads) > _BOUND.row.bend:
        return None
    return _ranked(lambda t, _: (t.at / item.way).imag, len(aheads) // 2, _LEAD.least)(item, case)


def _from_side(sign: int, rank: int, item: Item, case: Case) -> Truth:
    if (look := case.look) is None:
        return None
    depths, sides = zip(*(_seen(other.at, look) for other in case.kin), strict=True)
    deep, wide = max(depths) - min(depths), max(sides) - min(sides)
    if deep > wide * (_BOUND.row.rank_depth if rank else _BOUND.row.end_depth):
        return None
    margin = max(_LEAD.least, _LEAD.of_width * item.size[0], _LEAD.of_depth * deep)
    return _ranked(lambda t, _: sign * _seen(t.at, look)[1], rank, margin)(item, case)


def _my_side(sign: int, item: Item, case: Case) -> Truth:
    (ahead, right), my = _seen(item.at - case.room.eye, case.room.look or 1), _BOUND.my_side
    return _truth(sign * right > my.yes + my.slope * ahead, sign * right < my.no)


def _nearness(rank: int, sign: int, item: Item, case: Case) -> Truth:
    """A rank by distance on which the gaps and the centres agree."""
    margin = _LEAD.in_nearness * _scale(item, case.a)
    by_gap = _ranked(lambda t, c: sign * t.gap(c.a), rank, margin)(item, case)
    by_centre = _ranked(lambda t, c: sign * abs(t.at - c.a.at), rank, margin)(item, case)
    return by_gap if by_gap == by_centre else None


def _from_me(item: Item, case: Case) -> float:
    return hypot(
        abs(item.at - case.room.eye), _BOUND.from_me.upward * (item.base - _BOUND.from_me.height)
    )


def _loaded(item: Item, case: Case) -> Truth:
    if max(item.size[:2]) < _BOUND.least_surface:
        return None
    return any(other.host is item and other.how == "top" for other in case.room.items)


def _even(test: Test, item: Item, case: Case) -> Truth:
    """Height is compared only among things that stand, and stand equally high."""
    hung = item.how == "wall" and item.base > 0
    return None if hung or any(o.base != item.base for o in case.kin) else test(item, case)


TESTS: dict[str, Test] = {
    "colour": lambda t, c: t.colour == c.colour,
    "not_colour": lambda t, c: t.colour != c.colour,
    "biggest": _ranked(lambda t, _: 1 / prod(t.size), ratio=_LEAD.volume.ratio),
    "smallest": _ranked(lambda t, _: prod(t.size), ratio=_LEAD.volume.ratio),
    "tallest": partial(_even, _ranked(lambda t, _: 1 / t.size[2], ratio=_LEAD.height.ratio)),
    "shortest": partial(
        _even, _ranked(lambda t, _: t.size[2], margin=_LEAD.height.margin, ratio=_LEAD.height.ratio)
    ),
    "highest": _ranked(lambda t, _: -t.base, margin=_LEAD.base.margin),
    "lowest": _ranked(lambda t, _: t.base, margin=_LEAD.base.margin),
    "on": lambda t, c: _held(t, c.a, "top"),
    "not_on": _not(lambda t, c: _held(t, c.a, "top")),
    "in": lambda t, c: _held(t, c.a, "inside"),
    "under": lambda t, c: _under(t, c.a),
    "above": lambda t, c: _above(t, c.a),
    "with_on": lambda t, c: _held(c.a, t, "top"),
    "without": _not(lambda t, c: _held(c.a, t, "top")),
    "with_in": lambda t, c: _held(c.a, t, "inside"),
    "with_under": lambda t, c: _under(c.a, t),
    "bare": _not(_loaded),
    "floor": lambda t, _: _truth(t.base == 0, t.base > _BOUND.off_floor),
    "next_to": _close(_WITHIN.next_to),
    "near": _close(_WITHIN.near),
    "not_near": _not(_close(_WITHIN.not_near)),
    "far": _not(_close(_WITHIN.far)),
    "closest": partial(_nearness, 0, 1),
    "second_closest": partial(_nearness, 1, 1),
    "farthest": partial(_nearness, 0, -1),
    "between": _between,
    "left_of": partial(_side_of, 1j),
    "right_of": partial(_side_of, -1j),
    "front_of": partial(_side_of, -1),
    "behind": partial(_side_of, 1),
    "across": _across,
    "facing": _facing,
    "corner": _corner,
    "centre": _centre,
    "middle": _middle,
    "left": partial(_from_side, 1, 0),
    "right": partial(_from_side, -1, 0),
    "second_left": partial(_from_side, 1, 1),
    "second_right": partial(_from_side, -1, 1),
    "third_left": partial(_from_side, 1, 2),
    "third_right": partial(_from_side, -1, 2),
    "nearest_me": _ranked(_from_me, margin=_LEAD.nearest.margin, ratio=_LEAD.nearest.ratio),
    "farthest_me": _ranked(
        lambda t, c: 1 / (_from_me(t, c) + _BOUND.from_me.margin), ratio=_LEAD.farthest.ratio
    ),
    "my_left": partial(_my_side, -1),
    "my_right": partial(_my_side, 1),
}
