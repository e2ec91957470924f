"""A free spot for a thing: a grid is laid on each surface, and the matchers score what is clear."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from whichone.arrays import TINY, Floats, Indices, Mask, length
from whichone.formats.turns import Point
from whichone.ground.alignment import Alignment
from whichone.ground.context import Context
from whichone.ground.matchers import TRUE, TUNED, VIOLATED
from whichone.ground.matchers.location import bearings
from whichone.ground.matchers.relations import RELATIONS, near
from whichone.scene.layout import FLAT, Layout, X, Y, Z
from whichone.scene.pairs import MILLIMETRE, Pairs
from whichone.tuning import fading, floored

# Steps across a landmark, from -1 to 1, and gaps around it in metres. The fine grid is a last try.
_GRIDS = (
    (np.linspace(-1, 1, 7), np.array([0.02, 0.12, 0.4])),
    (np.linspace(-1, 1, 25), np.geomspace(0.01, 4, 16)),
)
# Half sizes, in metres, of what has none.
_MACHINE, _SMALL, _BODY = np.array([0.25, 0.25, 0.6]), np.full(3, 0.04), 0.2
_CLEAR = np.array([0.005, 0.005, -MILLIMETRE])  # kept around a thing, which may touch its support
_LINING = 0.01  # metres: the thickness of a container's bottom
_SUNK = 0.1  # metres by which a rough box may sink into what it stands on
_LEAST_MAT = 0.3  # the radius from which a flat thing on the floor may be stood on
_MOST_MATS = 4  # those nearest the landmark are tried
_UNMET, _OUTDOORS = 0.05, 0.5  # what is left of a score for a wish not met, and out of the room
_PULL = 0.1  # the share of a score that is lost for each metre from the landmark

_ONTO = {"on", "above"}
_PARTS = {"middle_of", "corner_of", "edge_of", "end_of", "foot_of", "head_of"}
_SIDES = {"left_of": 1j, "right_of": -1j, "front_of": -1, "behind": 1}  # turns from straight ahead
_OTHER_SIDE = "other_side_of"  # from where the thing now is
_KNOWN = {*RELATIONS, *_SIDES, _OTHER_SIDE, "between"} - {"beside_wall", "supporting"}


class _Wish(NamedTuple):
    relation: str
    landmarks: list[int]
    gap: float | None = None  # metres, between the edges


class _Surface(NamedTuple):
    holder: int
    level: float


def free_point(
    context: Context,
    relation: str,
    landmarks: Sequence[int],
    thing: int | None,
    taken: Sequence[tuple[int, Point]] = (),
    also: Sequence[tuple[str, int]] = (),
    view: str = "",
    gap: float | None = None,
) -> Point | None:
    """Where the thing's centre could be, in the standard frame, so that the relation holds.

    With no `thing`, the point on the floor where the machine could stand. `taken` are things that
    have moved, with their new centres. `also` are further wishes, which are met if they can be.
    `view` is whose sides are meant, if that was said. Only a person with a pose has any.
    `gap` is the metres to leave beside the landmark or, if that holds the thing, the next wish's.
    """
    if not context.layout.placed[: context.layout.count].any():
        return None
    viewer = {"speaker": context.layout.speaker, "listener": context.layout.listener}.get(view)
    is_unknown = view and (viewer is None or not context.layout.posed[viewer])
    if is_unknown and not _SIDES.keys().isdisjoint([relation, *(name for name, _ in also)]):
        return None
    alignment = Alignment(context)
    room = _Room(context, thing, [(row, alignment.inward(point)) for row, point in taken], viewer)
    if relation == "between" and len(landmarks) == 1:
        relation = "middle_of"
    wish = _Wish(relation, list(landmarks[: 1 + (relation == "between")]))
    if not room.allows(wish):
        return None
    if relation in ("in", "middle_of") and room.is_fixture(landmarks[0]):
        wish = wish._replace(relation="near")  # "in the corner"
    if relation == _OTHER_SIDE and room.is_on(landmarks[0]):
        wish, also = wish._replace(relation="on"), [(relation, landmarks[0]), *also]
    wishes = [wish, *filter(room.allows, (_Wish(name, [row]) for name, row in also))]
    if gap is not None:
        at = int(relation in ("on", "in"))
        if at == len(wishes) or wishes[at].relation not in ("near", *_SIDES):
            return None
        wishes[at] = wishes[at]._replace(gap=gap)
    centre = room.best_centre(wishes)
    if centre is not None and thing is None:
        centre[Z] -= _MACHINE[Z]
    return None if centre is None else alignment.outward(centre)


class _Room:
    """The boxes as they will be when the thing is put down."""

    def __init__(
        self,
        context: Context,
        thing: int | None,
        taken: Sequence[tuple[int, Floats]],
        viewer: int | None,
    ) -> None:
        self._context, self._thing, self._viewer = context, thing, viewer
        self._layout = layout = context.layout
        self._floor = int(layout.sites["floor"][0])
        self._own = _MACHINE if thing is None else self._half_of(thing)
        self._low, self._high = layout.low.copy("F"), layout.high.copy("F")
        self._boxed = layout.boxed.copy()
        for row, centre in taken:
            half = self._half_of(row)
            self._low[row], self._high[row], self._boxed[row] = centre - half, centre + half, True
        # A person is given as a point, and stands on the floor below it.
        people = slice(layout.speaker, layout.listener + 1)
        self._low[people, Z] = 0
        self._low[people, FLAT] -= _BODY
        self._high[people, FLAT] += _BODY
        self._solid = self._boxed | layout.placed
        self._solid[layout.speaker + 1 :] = False  # the listener makes way, and the rest are sites
        if thing is not None:
            self._boxed[thing] = self._solid[thing] = False
        self._area = (self._high - self._low)[:, FLAT].prod(axis=1)

    def _half_of(self, row: int) -> Floats:
        return self._layout.half[row] if self._layout.sized[row] else _SMALL

    def allows(self, wish: _Wish) -> bool:
        is_whole = len(wish.landmarks) == 1 + (wish.relation == "between")
        return wish.relation in _KNOWN and is_whole and bool(self._boxed[wish.landmarks].all())

    def is_fixture(self, row: int) -> bool:
        """A wall, a corner or the like, on which nothing can be stood."""
        return bool(self._layout.structural[row]) and not self._mats[row]

    def is_on(self, row: int) -> bool:
        return any(each.holder == row for each in self._own_surfaces)

    @cached_property
    def _own_surfaces(self) -> list[_Surface]:
        """What the thing stands on now."""
        return [] if self._thing is None else self._beneath(self._thing)

    @cached_property
    def _mats(self) -> Mask:
        """[row]: the floor, and what lies flat on it."""
        is_flat = (self._high[:, Z] < TUNED.on.mat) & (self._area > (2 * _LEAST_MAT) ** 2)
        mats = self._solid & (is_flat | self._layout.of_kind("floor"))
        mats[self._floor] = True
        return mats

    def _bearers(self, row: int) -> Indices:
        """The larger things that this one is over or within."""
        low, high = self._low, self._high
        middle = (low[row, FLAT] + high[row, FLAT]) / 2
        is_below = low[:, Z] < low[row, Z] + np.where(self._layout.enclosing, _LINING, -MILLIMETRE)
        is_around = ((low[:, FLAT] < middle) & (middle < high[:, FLAT])).all(axis=1)
        return np.flatnonzero(is_below & is_around & self._solid & (self._area > self._area[row]))

    def _beneath(self, row: int) -> list[_Surface]:
        """What the thing stands on: a top, or else its own level, as on a shelf or a seat."""
        surfaces, foot = [], self._low[row, Z]
        for holder in self._bearers(row).tolist():
            bottom, top = self._low[holder, Z], self._high[holder, Z]
            is_on_top = top - foot < min(_SUNK, foot - bottom)
            surfaces.append(_Surface(holder, top if is_on_top else foot))
        return surfaces

    def _surfaces(self, wishes: Sequence[_Wish]) -> list[_Surface]:
        relation, (landmark, *_), gap = wishes[0]
        thing, marks = self._thing, [row for wish in wishes for row in wish.landmarks]
        is_held = relation == "in" or relation in _ONTO
        if thing is None and is_held and not self._mats[landmark]:
            return []
        stays_low = thing is None or (not is_held and self._layout.of_kind("furniture")[thing])
        if is_held or (relation in _PARTS and not stays_low):
            level = self._high[landmark, Z]
            level = self._low[landmark, Z] + _LINING if relation == "in" else level
            shelves = [s for row in marks[1:] for s in self._beneath(row) if s.holder == landmark]
            return [] if self.is_fixture(landmark) else [_Surface(landmark, level), *shelves]
        if relation == "far" and (own := self._own_surfaces):
            return [each for each in own if each.holder != landmark]  # it is not put on the floor
        surfaces = [] if stays_low else [each for row in marks for each in self._beneath(row)]
        if surfaces and gap is not None:
            return surfaces  # a distance that runs off the table does not mean the floor
        mats = np.flatnonzero(self._mats)
        if len(mats) > _MOST_MATS:
            gaps = np.maximum(self._low[mats] - self._high[landmark], 0)
            gaps += np.maximum(self._low[landmark] - self._high[mats], 0)
            mats = mats[length(gaps).argsort(kind="stable")[:_MOST_MATS]]
        surfaces += [_Surface(mat, self._high[mat, Z]) for mat in mats.tolist()]
        return [each for each in surfaces if each.holder != landmark or relation in _PARTS]

    def _obstacles(self, surface: _Surface, wish: _Wish) -> Mask | None:
        """[row]: what is in the way on this surface. None if it has no room even when bare."""
        holder, solid, layout = surface.holder, self._solid.copy(), self._layout
        if holder != self._floor:
            around = np.append(self._bearers(holder), holder)
            lids = self._high[around[layout.enclosing[around]], Z] - surface.level
            is_cramped = ((lids > _LINING) & (lids < 2 * self._own[Z])).any()
            if is_cramped or (self._high[holder] - self._low[holder] < 2 * self._own)[FLAT].any():
                return None
            solid[around] = False
        if wish.relation == "under" and layout.of_kind("furniture")[row := wish.landmarks[0]]:
            # The space under a desk is within the desk's own box.
            solid[row] = surface.level + 2 * self._own[Z] > self._high[row, Z] - _SUNK
        return solid

    def best_centre(self, wishes: Sequence[_Wish]) -> Floats | None:
        ways = ((each, self._obstacles(each, wishes[0])) for each in self._surfaces(wishes))
        usable = {surface: solid for surface, solid in ways if solid is not None}
        least, best = VIOLATED if self._thing is None else TRUE, None
        if wishes[0].relation == "far" and self._thing is not None and self._own_surfaces:
            now = self._layout.centre[[self._thing]]  # on a small table, farther is enough
            least = min(least, self._fit(wishes[0], now, False)[0] + TINY)
        holder = wishes[0].landmarks if wishes[0].relation in ("on", "in") else []
        for grid in _GRIDS if usable else ():
            centres = self._clear_centres(wishes, usable, *grid)
            fit, *others = (self._fit(wish, centres, wish.landmarks == holder) for wish in wishes)
            for wish, other in zip(wishes[1:], others, strict=True):
                fit = fit if wish.gap is None else np.minimum(fit, other)  # it is no mere wish
            if not (fit >= least).any():
                continue
            out = abs(centres[:, FLAT]) + self._own[FLAT] - self._layout.room_half[FLAT]
            score = fit * (fit >= least) * np.where(out.max(axis=1) > MILLIMETRE, _OUTDOORS, 1)
            score /= 1 + _PULL * length(centres - self._focus(wishes[0])[0])
            for other in others:
                score *= floored(other, _UNMET)
            best = centres[at := score.argmax()]
            if all(other[at] >= TRUE for other in others):
                break
        return best

    def _focus(self, wish: _Wish) -> tuple[Floats, Floats]:
        """The centre and half size of the landmark, or of the gap between two."""
        first, last = wish.landmarks[0], wish.landmarks[-1]
        low = np.maximum(self._low[first], self._low[last])
        high = np.minimum(self._high[first], self._high[last])
        return (low + high) / 2, abs(high - low) / 2

    def _clear_centres(
        self, wishes: Sequence[_Wish], usable: dict[_Surface, Mask], steps: Floats, gaps: Floats
    ) -> Floats:
        """[point, axis]: the points of the grid at which the thing would be in no other's box."""
        own, lines = self._own[FLAT, None], []
        for wish in wishes:
            middle, half = (each[FLAT, None] for each in self._focus(wish))
            beyond = half + own + (gaps if wish.gap is None else np.array([wish.gap]))
            lines += [middle + abs(half - own) * steps, middle - beyond, middle + beyond]
        line, found = np.concatenate(lines, axis=1), []  # [axis, step]
        origin = self._focus(wishes[0])[0][FLAT, None]
        is_apart = (self._low[:, FLAT] > origin.T) | (self._high[:, FLAT] < origin.T)
        walls = self._layout.of_kind("wall") & is_apart.any(axis=1)
        reach = self._own + _CLEAR
        for (holder, level), solid in usable.items():
            at, height = line, level + self._own[Z]
            if holder != self._floor:
                at = np.maximum(at, self._low[holder, FLAT, None] + own)
                at = np.minimum(at, self._high[holder, FLAT, None] - own)
            is_level = (self._low[:, Z] < height + reach[Z]) & (
                self._high[:, Z] > height - reach[Z]
            )
            rows = np.flatnonzero(solid & is_level)
            low, high = (self._low[rows] - reach).T, (self._high[rows] + reach).T
            # [axis, step, obstacle]. A wall blocks the whole way from the landmark.
            start = np.where(walls[rows], origin[..., None], at[..., None])
            meets = np.maximum(at[..., None], start) > low[FLAT, None]
            meets &= np.minimum(at[..., None], start) < high[FLAT, None]
            counts = meets.astype(np.float32)
            x, y = np.nonzero(counts[X] @ counts[Y].T == 0)
            found.append(np.array([at[X, x], at[Y, y], np.full(len(x), height)]))
        return np.concatenate(found, axis=1).T

    def _fit(self, wish: _Wish, centres: Floats, is_within: bool) -> Floats:
        """[point]: how well the relation would hold."""
        marks, count = wish.landmarks, len(centres)
        low, high = self._low[marks], self._high[marks]
        if self._thing is None:
            low[:, Z] = 0  # to go to a thing is to stand by its place on the floor plan
        rows = np.full(count + len(marks), self._floor if self._thing is None else self._thing)
        rows[count:] = marks
        centre, half = np.empty((2, 3, len(rows))).transpose(0, 2, 1)  # see `take`
        centre[:count], centre[count:] = centres, (low + high) / 2
        half[:count], half[count:] = self._own, (high - low) / 2
        trial = _Trial(self._layout, rows, centre, half)
        pairs = [
            Pairs(trial, np.arange(count), np.full(count, at)) for at in range(count, len(rows))
        ]
        if wish.relation == "between":
            return TUNED.between.opposed((bearings(pairs[0]) * bearings(pairs[1])).sum(axis=-1))
        if wish.gap is not None and wish.relation == "near":
            return _is_apart(pairs[0], wish.gap)
        return RELATIONS.get(wish.relation, self._side(wish, is_within))(pairs[0])

    def _way(self, wish: _Wish) -> complex:
        """Out from the landmark, by the view that was said, or else the likeliest."""
        layout, lines, mark = self._layout, self._context.sightlines, wish.landmarks[0]
        if wish.relation == _OTHER_SIDE:
            mover = layout.listener if self._thing is None else self._thing
            x, y = (layout.centre[mark] - layout.centre[mover])[FLAT] / (
                layout.half[mark, FLAT] + TINY
            )
            return complex(np.sign(x), 0) if abs(x) > abs(y) else complex(0, np.sign(y) or 1)
        if self._viewer is None:
            odds = lines.front if wish.relation in ("front_of", "behind") else lines.looking_at
        else:
            lines = lines if self._viewer == layout.speaker else self._context.listeners_sightlines
            odds = lines.by_viewer
        return complex(*lines.ahead[:, odds[mark].argmax()]) * _SIDES[wish.relation]

    def _side(self, wish: _Wish, is_within: bool) -> Callable[[Pairs], Floats]:
        def fit(pairs: Pairs) -> Floats:
            """In line with the landmark."""
            way = self._way(wish)
            axes = np.array([[way.real, -way.imag], [way.imag, way.real]])
            out, aside = (pairs.offset[:, FLAT] @ axes).T
            depth, width = np.sqrt(pairs.landmark_half[:, FLAT] ** 2 @ axes**2).T
            if is_within:  # "on the left side of the table"
                return np.clip(2 * out / depth, 0, 1)
            astray = np.maximum(abs(aside) - width / 2, 0)
            is_close = near(pairs) if wish.gap is None else _is_apart(pairs, wish.gap)
            return (out > depth) * fading(astray, TUNED.ahead.reach) * is_close

        return fit


def _is_apart(pairs: Pairs, gap: float) -> Floats:
    return 1.0 * (abs(pairs.flat_gap - gap) < MILLIMETRE)


class _Trial(Layout):
    """Some rows of a layout, with other boxes, for the matchers to measure."""

    def __init__(self, layout: Layout, rows: Indices, centre: Floats, half: Floats) -> None:
        self._source, self._taken = layout, rows
        self.centre, self.half = np.asarray(centre, float), np.asarray(half, float)
        self.low, self.high = self.centre - self.half, self.centre + self.half
        is_person = rows[-1] in (layout.speaker, layout.listener)
        self.speaker = self.listener = len(rows) - 1 if is_person else -1
        self.stack_feet = np.arange(len(rows))
        for name in (
            "label_of",
            "structural",
            "enclosing",
            "shelving",
            "shallow",
            "small",
            "faced",
            "facing",
        ):
            setattr(self, name, getattr(layout, name)[rows])

    @cached_property
    def wall_gaps(self) -> Floats:
        return self._source.wall_gaps[self._taken]
