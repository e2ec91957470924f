"""The paper's context C: a scene, with everything worked out from it that queries share."""

from collections.abc import Callable, Iterable
from copy import copy
from functools import cached_property, lru_cache

import numpy as np
from msgspec.structs import replace

from whichone.arrays import TINY, Floats, Indices, Mask, length, mask_of, unit
from whichone.ground import PRIORS, WORDS
from whichone.ground.areas import Areas
from whichone.ground.detections import Detections
from whichone.ground.matchers import EQUAL, TRUE
from whichone.ground.matchers.relations import on
from whichone.ground.matchers.stated import StatedRelations
from whichone.ground.matchers.words import WordMatcher
from whichone.ground.measures import Measure, Measures
from whichone.scene import Listener, Scene, Viewer
from whichone.scene.colour import Palette, combined
from whichone.scene.layout import FLAT, NEIGHBOURS, SITES, Layout
from whichone.scene.neighbours import nearest
from whichone.scene.pairs import Pairs
from whichone.scene.picture import PictureLayout
from whichone.scene.sightlines import Sightlines
from whichone.scene.vocabulary import Vocabulary
from whichone.tuning import floored
from whichone.words.glossary import Glossary
from whichone.words.nouns import Nouns

_LEAST_SIZE = 0.005  # metres
_ONE_PLACE, _MOST_TWINS = 0.7, 4  # metres; things
_TIED = 1e-9  # weights that differ by a smaller share differ only by rounding


class Context:
    def __init__(self, scene: Scene, vocabulary: Vocabulary, glossary: Glossary) -> None:
        self.frame, scene = scene.frame, scene.standard
        self.things, self.viewer, self.listener = scene.things, scene.viewer, scene.listener
        self.has_listener = scene.listener is not None
        # A lone person stands for both.
        if (only := scene.listener) and not scene.viewer:
            self.viewer = Viewer(only.position, only.facing, only.area)
        elif (lone := scene.viewer) and not scene.listener:
            self.listener = Listener(lone.position, lone.facing, lone.area)
        self.vocabulary, self.glossary, self.nouns = vocabulary, glossary, vocabulary.nouns
        self.layout = Layout(scene, self.nouns, [each.bare for each in vocabulary.readings])
        # Whether the speaker directs a listener from the listener's own place.
        is_posed = bool((self.layout.placed & self.layout.faced)[self.layout.listener])
        self.is_shared_view = self.has_listener and not scene.viewer and is_posed
        self.detections = Detections(scene.things, vocabulary.wordings, len(self.layout.centre))
        self.words = WordMatcher(
            vocabulary, glossary, self.layout, self.detections, self.is_shared_view
        )
        self.ids = [thing.id for thing in scene.things] + [f"<{site}>" for site in SITES]
        self.measures = Measures(self.layout)
        self._sizes: dict[Callable[[Layout], Floats], Floats] = {}
        self.picture: Context | None = None  # the same, with only pictured things in their places
        if self.layout.pictured.any():
            self.picture = picture = copy(self)
            picture.picture, picture._sizes = None, {}
            picture.layout = PictureLayout(self.layout, scene.things, scene.image)
            picture.measures = Measures(picture.layout)

    def placing(self, rows: Indices | int) -> "Context":
        """The context in which these things can be compared: the picture's, if all are in it."""
        return self.picture if self.picture and self.layout.pictured[rows].all() else self

    @cached_property
    def palette(self) -> Palette:
        pairs = zip(self.things, self.vocabulary.readings, strict=True)
        colours = [combined(thing.color, label.colour) for thing, label in pairs]
        return Palette(colours + [None] * len(SITES))

    @cached_property
    def sightlines(self) -> Sightlines:
        return Sightlines(self.layout, self.layout.speaker)

    @cached_property
    def listeners_sightlines(self) -> Sightlines:
        return Sightlines(self.layout, self.layout.listener)

    @cached_property
    def supports(self) -> Indices:
        """[row]: the larger thing that a small one stands on, or -1."""
        layout, found = self.layout, np.full(len(self.ids), -1)
        small = np.flatnonzero(layout.small)
        bases = np.flatnonzero(layout.boxed & ~layout.small & ~layout.structural)
        if len(small) and len(bases):
            bases = bases[nearest(layout.centre[small], layout.centre[bases], NEIGHBOURS)]
            fit = on(Pairs(layout, small[:, None], bases))
            best = np.broadcast_to(bases, fit.shape)[np.arange(len(small)), fit.argmax(axis=1)]
            found[small] = np.where(fit.max(axis=1) > TRUE, best, -1)
        return found

    @cached_property
    def stated(self) -> StatedRelations:
        return StatedRelations(self.things, self.glossary)

    @cached_property
    def areas(self) -> Areas:
        return Areas(self.vocabulary, self.layout, (self.viewer and self.viewer.area) or "")

    @cached_property
    def is_held(self) -> Mask:
        """[row]: whether the listener holds it."""
        held = self.rows_of(self.listener.holding if self.listener else ())
        return mask_of(held, len(self.ids))

    @cached_property
    def ahead(self) -> Floats:
        """[row]: whether it is before the listener, at any distance."""
        layout, my = self.layout, PRIORS.reach
        towards = unit(layout.centre[:, FLAT] - layout.centre[layout.listener, FLAT])
        weight = floored(my.ahead(towards @ layout.facing[layout.listener]), my.least)
        return np.where(layout.placed, weight if layout.faced[layout.listener] else 1, my.unplaced)

    @cached_property
    def presence(self) -> Floats:
        """[row]: whether it is before the listener, and near. One with no position may be."""
        layout, my = self.layout, PRIORS.reach
        offset = layout.centre[:, FLAT] - layout.centre[layout.listener, FLAT]
        weight = my.near(length(np.maximum(abs(offset) - layout.half[:, FLAT], 0)))
        weight = np.where(layout.placed, floored(weight * self.ahead, my.least), my.unplaced)
        return weight if layout.placed[layout.listener] else np.ones(len(weight))

    @cached_property
    def _in_order(self) -> Indices:
        """The rows, in the order for ties. Nearer the viewer, or the room's middle, comes first."""
        layout = self.layout
        origin = layout.centre[layout.speaker] * layout.placed[layout.speaker]
        distance = np.linalg.norm(layout.centre[: layout.count] - origin, axis=1).round(4).tolist()
        volume = layout.half.prod(axis=1).round(9).tolist()
        keys = [
            (distance[row], self.vocabulary.wordings[row], volume[row], str(thing.color), thing.id)
            for row, thing in enumerate(self.things)
        ]
        return np.array(sorted(range(layout.count), key=keys.__getitem__), dtype=np.intp)

    @cached_property
    def precedence(self) -> Indices:
        """[row]: its place in the order for ties."""
        return np.append(np.argsort(self._in_order), np.arange(self.layout.count, len(self.ids)))

    def leader(self, rows: Indices, weight: Floats) -> int:
        """The one of these rows with most weight."""
        tied = rows[weight >= weight.max() * (1 - _TIED)]
        return int(tied[self.precedence[tied].argmin()])

    def ranked(self, probability: Floats) -> Indices:
        """Best first. Ties go by what things are and where, never by their order in the file."""
        surprise = -np.log(probability[self._in_order] + TINY).round(6)
        return self._in_order[surprise.argsort(kind="stable")]

    @cached_property
    def rows(self) -> dict[str, int]:
        return {thing.id: row for row, thing in enumerate(self.things)}

    def rows_of(self, ids: Iterable[str]) -> Indices:
        """Those that are still in the scene."""
        return np.array([self.rows[id_] for id_ in ids if id_ in self.rows], dtype=np.intp)

    def is_group(self, row: int) -> bool:
        """Whether one thing is spoken of in the plural, like "books" or Porch Lights."""
        if row >= self.layout.count:
            return False
        wording = self.vocabulary.wordings[row]
        return _is_group(self.nouns, wording.label, wording.names)

    def twins_of(self, row: int, among: Floats) -> list[int]:
        """Those with some weight `among` that are the same thing, listed again: a sink's basin."""
        layout, (rows,) = self.layout, (among > EQUAL**2 * among.max(initial=0)).nonzero()
        is_near = length(layout.centre[rows, FLAT] - layout.centre[row, FLAT]) < _ONE_PLACE
        rows = rows[is_near | ~layout.placed[rows] if layout.placed[row] else layout.placed[rows]]
        own, found = self.vocabulary.wordings[row], []
        for other in rows[:_MOST_TWINS].tolist():
            label = self.vocabulary.wordings[other].label
            is_copy = replace(self.things[other], id="") == replace(self.things[row], id="")
            is_renamed = label != own.label and self.nouns.fit(label, own.label) == 1
            if is_renamed and layout.boxed[row] and layout.boxed[other]:
                is_renamed = Pairs(layout, np.array([row]), np.array([other])).gap[0] == 0
            found += [other] * bool(is_copy or (is_renamed and not own.names))
        return found

    def fit_to(self, noun: str) -> Floats:
        """[thing]: how well the noun fits each."""
        fit, candidates = np.zeros(len(self.things)), self.words.candidates(noun)
        fit[candidates.rows] = candidates.fit
        return fit

    def log_size(self, dimension: Callable[[Layout], Floats]) -> Floats:
        if dimension not in self._sizes:
            self._sizes[dimension] = np.log(dimension(self.layout) + _LEAST_SIZE)
        return self._sizes[dimension]

    def measure(self, measure: Measure, things: Indices, landmarks: Indices) -> Floats:
        """A measure of pairs of rows; the two index arrays broadcast."""
        return self.measures.of(measure, things, landmarks)


@lru_cache(4096)
def _is_group(nouns: Nouns, label: str, names: tuple[str, ...]) -> bool:
    is_bunch = any(nouns.fit(kind, label) == 1 for kind in WORDS["bunches"])
    return is_bunch or nouns.is_plural((*names, label)[0])
