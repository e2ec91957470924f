"""How well the colours of a scene's things fit colour words.

Each thing is judged by its own colour alone. A name is looked up. A value takes the names whose
prototypes are nearest. A dull value may also be a camera's dimmed and muddied view of another
colour (the median scanned thing that people call white has a lightness of 63), so that colour is
possible, though not sure.
"""

import re
from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np

from whichone.arrays import Floats, Indices, Mask, stacked
from whichone.caching import new_memory, remembered
from whichone.scene.colour_names import (
    BROADER,
    BY_WORD,
    COLOURS,
    MISMATCH,
    NEIGHBOUR,
    SAME,
    Colour,
    hex_to_rgb,
    rgb_to_lab,
)
from whichone.scene.neighbours import squared_distances

# The change of lightness that each shade makes to a colour.
_SHADE_SHIFT = {"light": 22.0, "pale": 22.0, "bright": 0.0, "dark": -22.0, "deep": -22.0}

COLOUR_WORDS = frozenset(BY_WORD)
SHADES = frozenset(_SHADE_SHIFT)
UNKNOWN = 0.15  # the fit of a thing whose colour is not known

# A shade is split from what follows it, for names such as "darkblue".
_WORD = re.compile(rf"(?:{'|'.join(_SHADE_SHIFT)})(?=(?:{'|'.join(BY_WORD)})\b)|[^\W\d_]+")
_MID_GRAY = (50.0, 0.0, 0.0)
LIGHTNESS = 0  # its index in Lab

_NAMING_MARGIN = 6.0  # a name this much further off than the nearest is still in the running
_ALIKE = 18.0  # the distance within which "tan" will do for beige, or "navy" for dark blue

# A scan turns a colour into about `Lab * _SCAN_GAIN + _SCAN_CAST`, give or take `_SCAN_SPREAD`.
_SCAN_GAIN = np.array([0.58, 0.3, 0.3])
_SCAN_CAST = np.array([10.0, 0.0, 3.0])
_SCAN_SPREAD = np.array([20.0, 8.0, 10.0])
_SCAN_DULLING = np.linspace(0, 1, 4)  # from true to life, to fully dulled
_SCAN_DULLING_COST = 0.35  # so that of two bluish things the bluer wins
_SCAN_SHADE_FLOOR = 0.2

_SCAN_BRIGHT_ALLOWANCE, _SCAN_SHADE_ALLOWANCE = 20.0, 0.3
_DULL_TO_VIVID = (850, 1450)  # lightness times chroma
_BRIGHT_CHROMA, _BRIGHT_LIGHTNESS = 45, 80
_SHADEABLE = (15, 85)  # the lightnesses that leave room for a darker and a lighter shade
_JUST_NOTICED = 4.0
_SHADED = (1, 0.6, 0.6)  # tints and shades are less saturated

_UNMISTAKABLE = ("black", "white")
_BASIC = tuple(colour for colour in COLOURS if not colour.kind_of)
_PROTOTYPES = np.concatenate([colour.prototypes for colour in COLOURS])
_FIRSTS = np.cumsum([0, *(len(colour.prototypes) for colour in COLOURS[:-1])])
_PLAIN_LEAD = 4.0  # how much nearer than any other a name must be, to be said of a value
_SCAN_PLAIN_CHROMA = 18.0  # under this, a scan's hue may be only the lighting
_SCAN_APART = 22.0  # scanned values nearer than this may be of one colour


class Palette:
    """The colours of a sequence of things, given as their `Thing.color` values."""

    def __init__(self, colours: Sequence[str | tuple[float, float, float] | None]) -> None:
        self.lab: Floats = np.tile(_MID_GRAY, (len(colours), 1))  # [thing, Lab]; gray if unknown
        self.named: Mask = np.zeros(len(colours), dtype=bool)
        self._things_by_name: dict[tuple[str, ...], list[int]] = {}
        self.memory = new_memory(len(colours))
        measured: dict[int, Sequence[float]] = {}
        for thing, colour in enumerate(colours):
            if isinstance(colour, str) and not colour.startswith("#"):
                self._things_by_name.setdefault(_words(colour), []).append(thing)
            elif colour is not None:
                measured[thing] = hex_to_rgb(colour) if isinstance(colour, str) else colour

        for name, things in self._things_by_name.items():
            if _colours(name):
                self.lab[things], self.named[things] = _name_to_lab(name), True
        rgb = np.array(list(measured.values()), dtype=float).reshape(-1, 3)
        self._measured = np.array(list(measured), dtype=np.intp)
        self.lab[self._measured] = lab = rgb_to_lab(rgb)
        # [thing]: 1 for a value that a camera may have dulled, 0 for a vivid one or a pure gray.
        self._dull = np.zeros(len(colours))
        vividness = lab[:, LIGHTNESS] * np.hypot(*lab.T[1:])
        has_hue = np.ptp(rgb, axis=1) > 0
        self._dull[self._measured] = np.interp(vividness, _DULL_TO_VIVID, (1, 0)) * has_hue
        self.known: Mask = self.named.copy()
        self.known[self._measured] = True

    @cached_property
    def names(self) -> list[str]:
        """What anyone would call each thing's colour; empty where that is unknown or arguable."""
        names = [""] * len(self.lab)
        for name, things in self._things_by_name.items():
            for thing in things:
                names[thing] = " ".join(name)
        lab = self.lab[self._measured]
        distance = _to_families(self._distances)
        first, second = np.sort(distance, axis=1).T[:2]
        vivid = np.hypot(*lab.T[1:]) >= _SCAN_PLAIN_CHROMA
        nearest = distance.argmin(axis=1).tolist()
        for at in np.flatnonzero(second - first >= _PLAIN_LEAD).tolist():
            word = _BASIC[nearest[at]].name
            if not self._dull[self._measured[at]] or vivid[at] or word in _UNMISTAKABLE:
                names[self._measured[at]] = word
        return names

    def unlike(self, thing: int, others: Indices) -> Mask:
        """Which of `others` plainly do not answer to the name of this thing's colour."""
        fit = self.fit(tuple(self.names[thing].split()))
        apart = np.linalg.norm(self.lab[others] - self.lab[thing], axis=1) >= _SCAN_APART
        is_less = self.known[others] & apart & (fit[others] < fit[thing] / 2)
        return np.where(self._dull[others] > 0, is_less, fit[others] <= 2 * NEIGHBOUR)

    @remembered
    def fit(self, spoken: tuple[str, ...], as_seen: bool = False) -> Floats:
        """Each thing's fit in [0, 1] to words such as ("dark", "red"). Below 0.1 is a plain no.

        `as_seen` makes no allowance for a camera.
        """
        dull = self._dull * (not as_seen)
        words = _words(" ".join(spoken))
        said, shades = _colours(words), [word for word in words if word in SHADES]
        fit = np.full(len(self.lab), UNKNOWN)
        if said or shades:
            # The geometric mean lets teal be "blue green" but keeps plain blue from it.
            hue = np.prod([self._hue_fit(one, dull) ** (1 / len(said)) for one in said], axis=0)
            shade = np.prod([self._shade_fit(one, said, dull) for one in shades], axis=0)
            fit = np.where(self.known, np.maximum(hue * shade, MISMATCH), UNKNOWN)
        for name, things in self._things_by_name.items():
            if words and set(words) <= set(name):
                fit[things] = SAME
        fit.flags.writeable = False  # every caller shares it
        return fit

    def _hue_fit(self, said: Colour, dull: Floats) -> Floats:
        fit = np.zeros(len(self.lab))
        if len(self._measured):
            fit[self._measured] = (self._membership * _answers(said)).max(axis=1)
        if dull.any():
            fit = np.maximum(fit, dull * _scan_fit(self.lab, said))
        for name, things in self._things_by_name.items():
            fit[things] = max((one.answers_to(said) for one in _colours(name)), default=0)
        if said.kind_of:
            # Fine names overlap, and people do not agree on their borders.
            distance = _distance(self.lab, said.prototypes)
            fit = np.maximum(fit, BROADER * np.exp(-((distance / _ALIKE) ** 4)))
        return fit

    def _shade_fit(self, shade: str, said: list[Colour], dull: Floats) -> Floats:
        lightness, a, b = self.lab.T
        if shade == "bright":
            margin = np.maximum(np.hypot(a, b) - _BRIGHT_CHROMA, lightness - _BRIGHT_LIGHTNESS)
        else:
            # "Dark yellow" is dark for a yellow; "dark" alone is darker than mid gray.
            usual = said[-1].prototypes[0, LIGHTNESS] if said else _MID_GRAY[LIGHTNESS]
            margin = (
                np.sign(_SHADE_SHIFT[shade]) * (lightness - np.clip(usual, *_SHADEABLE))
                - _JUST_NOTICED
            )
        # Scans are dim, which makes everything look darker and less vivid than it is.
        allowance = _SCAN_SHADE_ALLOWANCE * _SHADE_SHIFT[shade] or _SCAN_BRIGHT_ALLOWANCE
        lenient = _ramp((margin + allowance) / (2 * _JUST_NOTICED), _SCAN_SHADE_FLOOR)
        return np.maximum(_ramp(margin / _JUST_NOTICED, NEIGHBOUR), dull * lenient)

    @cached_property
    def _distances(self) -> Floats:
        return _to_colours(self.lab[self._measured])

    @cached_property
    def _membership(self) -> Floats:
        """[measured thing, colour]: 1 for the nearest name, fading for those further off."""
        excess = self._distances - self._distances.min(axis=1, keepdims=True)
        return np.exp(-((excess / _NAMING_MARGIN) ** 2))


def combined(
    own: str | tuple[float, float, float] | None, captioned: str
) -> str | tuple[float, float, float] | None:
    """A thing's colour, given its caption's. A name outranks a value, which light and background
    muddy. The thing's own name outranks the caption's, unless that only says more: "dark blue".
    """
    is_named = isinstance(own, str) and not own.startswith("#")
    if not captioned or (is_named and not set(_words(str(own))) <= set(_words(captioned))):
        return own
    return captioned


def nearest_name(colour: str | tuple[float, float, float]) -> str:
    """The basic colour that a name or value is nearest to."""
    return _BASIC[_to_families(_to_colours(Palette([colour]).lab)).argmin()].name


def _words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(text.lower()))


def _colours(words: tuple[str, ...]) -> list[Colour]:
    return [BY_WORD[word] for word in words if word in BY_WORD]


def _name_to_lab(name: tuple[str, ...]) -> Floats:
    lab: Floats = _colours(name)[0].prototypes[0].copy()
    shift = sum(_SHADE_SHIFT.get(word, 0) for word in name)
    lab[LIGHTNESS] = np.clip(lab[LIGHTNESS] + shift, 0, 100)
    return lab * _SHADED if shift else lab


@cache
def _answers(said: Colour) -> Floats:
    return np.array([colour.answers_to(said) for colour in COLOURS])


def _to_colours(lab: Floats) -> Floats:
    """[thing, colour]: the distance to its nearest prototype."""
    return np.sqrt(np.minimum.reduceat(squared_distances(lab, _PROTOTYPES), _FIRSTS, axis=1))


def _to_families(to_colours: Floats) -> Floats:
    """[thing, basic colour]: the distance to it or any kind of it."""
    return stacked([to_colours[:, _answers(basic) >= BROADER].min(axis=1) for basic in _BASIC])


def _scan_fit(lab: Floats, said: Colour) -> Floats:
    points, weights = _as_scanned(said)
    squares = squared_distances(points / _SCAN_SPREAD, lab / _SCAN_SPREAD)
    # A heavy tail, because a mean colour may include a shadow or whatever lay on the thing.
    return (weights[:, None] / (1 + squares)).max(axis=0)


@cache
def _as_scanned(said: Colour) -> tuple[Floats, Floats]:
    """The points in Lab where a scan may put this colour or a kind of it, and their weights."""
    kinds = [colour for colour in COLOURS if colour.answers_to(said) >= BROADER]
    true = np.concatenate([colour.prototypes for colour in kinds])
    weight = np.concatenate([[one.answers_to(said) ** 2] * len(one.prototypes) for one in kinds])
    dulled = true * _SCAN_GAIN + _SCAN_CAST
    points = np.concatenate([true + (dulled - true) * step for step in _SCAN_DULLING])
    return points, np.outer(1 - _SCAN_DULLING_COST * _SCAN_DULLING, weight).ravel()


def _distance(lab: Floats, points: Floats) -> Floats:
    """[thing]: to the nearest point."""
    return np.sqrt(squared_distances(points, lab).min(axis=0))


def _ramp(x: Floats, floor: float) -> Floats:
    return floor + (1 - floor) / (1 + np.exp(-x))
