"""Furnishes rooms. Points on the floor are complex numbers, so a quarter turn is `* 1j`."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files
from math import hypot
from random import Random

from whichone.scene import Scene, Thing, Viewer

FURNITURE = tomllib.loads(files(__package__).joinpath("data/furniture.toml").read_text("utf-8"))
KINDS = FURNITURE["kinds"]
_WAYS = (1 + 0j, 1j, -1 + 0j, -1j)
_CEILING = 2.7

Size = tuple[float, float, float]  # width, depth and height, as seen from the front


@dataclass(eq=False, slots=True)
class Item:
    label: str
    size: Size
    way: complex  # where its front points
    at: complex
    base: float = 0.0  # the height of its underside
    host: "Item | None" = None
    how: str = "free"  # "top", "inside", "under" or "around" its host; else "wall" or "free"
    colour: str = ""
    id: str = ""

    @property
    def extent(self) -> Size:
        width, depth, height = self.size
        return (depth, width, height) if self.way.real else self.size

    def flat_gap(self, other: "Item") -> float:
        (ax, ay, _), (bx, by, _), apart = self.extent, other.extent, self.at - other.at
        return hypot(
            max(0, abs(apart.real) - (ax + bx) / 2), max(0, abs(apart.imag) - (ay + by) / 2)
        )

    def rise(self, other: "Item") -> float:
        """How far its underside is above the other's top."""
        return self.base - other.base - other.size[2]

    def gap(self, other: "Item") -> float:
        return hypot(self.flat_gap(other), max(0, self.rise(other), other.rise(self)))


class Room:
    """A random room, workshop or table-top, centred on the origin."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self.items: list[Item] = []
        self.half = complex(rng.uniform(2, 3.6), rng.uniform(2, 3.2))
        self.tabletop = rng.random() < 0.15
        self.look = rng.choice(_WAYS) if rng.random() < 1 / 3 else None  # the viewer's
        if self.tabletop:
            self._lay_table()
        else:
            self._furnish()
        back = 1.1 if self.tabletop else self.reach(self.look or 1) - 0.2
        self.eye = -back * (self.look or 0j)
        self.kinds: dict[str, list[Item]] = {}
        rng.shuffle(self.items)  # so that neither order nor id gives anything away
        for item in self.items:
            kin = self.kinds.setdefault(item.label, [])
            matching = kin and rng.random() < 0.35
            item.colour = kin[0].colour if matching else rng.choice(FURNITURE["colours"])
            kin.append(item)
            item.id = f"{item.label.replace(' ', '_')}{len(kin)}"

    def reach(self, way: complex) -> float:
        """How far the wall in that direction is from the centre."""
        return self.half.real if way.real else self.half.imag

    def scene(self) -> Scene:
        things = [_thing(item) for item in self.items]
        if not self.tabletop and self._rng.random() < 0.5:
            x, y = 2 * self.half.real, 2 * self.half.imag
            things.append(Thing("floor", "floor", (0, 0, -0.02), (x, y, 0.04)))
            for number, way in enumerate(_WAYS):
                size = (2 * self.reach(way * 1j), 0.1, _CEILING)
                at = -way * (self.reach(way) + 0.05)
                things.append(_thing(Item("wall", size, way, at, id=f"wall{number}")))
        if self.look is None:
            return Scene(things)
        eye = (self.eye.real, self.eye.imag, 1.6)
        return Scene(things, Viewer(eye, (self.look.real, self.look.imag)))

    def _lay_table(self) -> None:
        label = self._rng.choice(FURNITURE["tabletops"]["supports"])
        way = -(self.look or self._rng.choice(_WAYS))
        table = Item(label, (1.8, 1.0, 0.75), way, 0j)
        self.items.append(table)
        for small in self._rng.sample(KINDS[label]["top"], 6):
            self._put_on(table, small)
        for item in self.items[1:]:
            self._fill(item)

    def _furnish(self) -> None:
        rng = self._rng
        plan = rng.choice(list(FURNITURE["rooms"].values()))
        for label in plan["walls"] + plan["free"]:
            if rng.random() < 0.15:
                continue
            count = rng.randint(1, KINDS[label].get("most", 1))
            if label in plan["free"]:
                for _ in range(count):
                    self._stand_free(label)
            else:
                for run in [count] if rng.random() < 0.45 and label != "door" else [1] * count:
                    self._line_wall(label, run)
        for item in self.items:  # the list grows, so a box under a desk is filled too
            self._fill(item)

    def _size(self, label: str) -> Size:
        width, depth, height = KINDS[label]["size"]
        scale = 1 if "fixed" in KINDS[label] else self._rng.choice((0.72, 1, 1, 1, 1.25))
        # Tables come in many lengths but one height.
        return width * scale, depth * scale, height * (1 if "top" in KINDS[label] else scale)

    def _add(self, row: list[Item], clearance: float = 0.01) -> bool:
        """Add the whole row, unless some of it would hit something or leave the room."""
        for new in row:
            x, y, z = new.extent
            beyond = max(
                abs(new.at.real) + x / 2 - self.half.real,
                abs(new.at.imag) + y / 2 - self.half.imag,
                new.base + z - _CEILING,
            )
            if beyond > 1e-6 or any(
                new.rise(old) < 0 > old.rise(new)
                and old not in (new.host, new.host and new.host.host)
                and new.flat_gap(old) < clearance
                for old in self.items
            ):
                return False
        self.items += row
        return True

    def _row(self, label: str, count: int, span: float) -> list[tuple[Size, float]]:
        """Sizes and offsets for as many things as fit side by side within the span."""
        rng = self._rng
        sizes = [self._size(label) for _ in range(count)]
        width = max(size[0] for size in sizes)
        step = width + rng.uniform(0.05, min(0.5, width + 0.05))
        sizes = sizes[: int((span - width + step) / step)]
        slack = (span - width - step * (len(sizes) - 1)) / 2
        middle = slack * max(-1, min(1, rng.uniform(-1.3, 1.3)))  # often right at one end
        return [(size, middle + step * (n - (len(sizes) - 1) / 2)) for n, size in enumerate(sizes)]

    def _line_wall(self, label: str, count: int) -> None:
        lift = KINDS[label].get("lift", 0.0)
        for _ in range(5):
            way = self._rng.choice(_WAYS)
            row = [
                Item(label, size, way, way * complex(size[1] / 2 - self.reach(way), along), lift)
                for size, along in self._row(label, count, 2 * self.reach(way * 1j) - 0.15)
            ]
            if self._add(row, 0.04):
                for item in row:
                    item.how = "wall"
                return

    def _stand_free(self, label: str) -> None:
        rng = self._rng
        for _ in range(6):
            x, y = (rng.uniform(-1, 1) * (side - 1.2) for side in (self.half.real, self.half.imag))
            inward = min(_WAYS, key=lambda way: (complex(x, y) / way).real)
            if self._add([Item(label, self._size(label), inward, complex(x, y))], 0.55):
                return

    def _put_on(self, host: Item, label: str) -> None:
        rng, (width, depth, height) = self._rng, host.size
        count = rng.randint(1, KINDS[label].get("most", 1)) if rng.random() < 0.6 else 1
        for run in [count] if rng.random() < 0.6 else [1] * count:
            row = self._row(label, run, width - 0.04)
            spare = depth - max((size[1] for size, _ in row), default=0)
            out = rng.uniform(-0.45, 0.45) * spare
            spots = [(size, host.at + host.way * complex(out, along)) for size, along in row]
            if spare > 0:
                self._add([Item(label, s, host.way, at, height, host, "top") for s, at in spots])

    def _fill(self, host: Item) -> None:
        rng, kind, (width, depth, height) = self._rng, KINDS[host.label], host.size
        if "top" in kind:
            most = min(len(kind["top"]), 3 if width > 1 else 1)
            for label in rng.sample(kind["top"], rng.randint(0, most)):
                self._put_on(host, label)
        for how in ("inside", "under"):
            if how in kind and rng.random() < 0.5:
                label = rng.choice(kind[how])
                size, base = self._size(label), host.base + 0.01 * (how == "inside")
                if size[0] < width and size[1] < depth and size[2] < height - 0.01:
                    at = host.at + host.way * 1j * rng.uniform(-0.3, 0.3) * (width - size[0])
                    self._add([Item(label, size, host.way, at, base, host, how)])
        for label in kind.get("around", ()):
            size = self._size(label)
            for way in [host.way] if host.how == "wall" else rng.sample(_WAYS, rng.randint(2, 4)):
                out = (host.extent[0 if way.real else 1] + size[1]) / 2 + 0.05
                self._add([Item(label, size, -way, host.at + way * out, 0, host, "around")])


def has_front(item: Item) -> bool:
    kind = KINDS.get(item.label, {})
    large = item.how == "wall" and max(item.size) > 0.7 and "inside" not in kind
    return large or item.how == "around" or "front" in kind or "lift" in kind


def _thing(item: Item) -> Thing:
    position = (item.at.real, item.at.imag, item.base + item.size[2] / 2)
    facing = (item.way.real, item.way.imag) if has_front(item) else None
    return Thing(item.id, item.label, position, item.extent, item.colour or None, facing)
