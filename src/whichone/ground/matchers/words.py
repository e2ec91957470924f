"""Matchers for nouns, names, areas and free attributes."""

from collections.abc import Iterable
from functools import cached_property, partial
from itertools import chain

import numpy as np

from whichone.arrays import TINY, Floats, Indices, Mask, mask_of
from whichone.caching import new_memory, remembered
from whichone.ground import WORDS
from whichone.ground.detections import Detections
from whichone.ground.matchers import MISMATCH, TUNED, UNKNOWN, names
from whichone.ground.matchers.label_fits import LabelFits, label_fit, label_fits
from whichone.ground.matchers.rivals import rivalry
from whichone.meaning.concepts import PEOPLE
from whichone.scene.layout import Layout
from whichone.scene.vocabulary import Vocabulary
from whichone.words.codes import Code, agree, may_agree, split_codes
from whichone.words.glossary import Glossary
from whichone.words.senses import BROADER

_FIT = TUNED.word
_SITE_NOUNS = WORDS["sites"] | {noun: site for site, noun in PEOPLE.items()}


class Candidates:
    """The things that a noun may mean."""

    def __init__(
        self, rows: Indices, fit: Floats, is_guess: bool = False, chance: Floats | None = None
    ) -> None:
        self.rows, self.fit = rows, fit
        self.chance = chance  # that it is there, and of that kind; None if no detector gave any
        self.is_guess = is_guess  # the noun is another word, which only sounds like theirs
        self.best = float(fit.max(initial=0))
        self.belief = fit**3 / max(self.best, TINY)  # so that an exact word shuts out a loose one

    @cached_property
    def kin(self) -> Floats:
        return rivalry(self.weight)

    @property
    def weight(self) -> Floats:
        return self.belief if self.chance is None else self.belief * self.chance

    def only(self, kept: Mask) -> "Candidates":
        if kept.all():
            return self
        chance = None if self.chance is None else self.chance[kept]
        return Candidates(self.rows[kept], self.fit[kept], self.is_guess, chance)


class WordMatcher:
    def __init__(
        self,
        vocabulary: Vocabulary,
        glossary: Glossary,
        layout: Layout,
        detections: Detections,
        is_shared_view: bool,
    ) -> None:
        self._detections, self._is_shared_view = detections, is_shared_view
        self._vocabulary, self._nouns = vocabulary, vocabulary.nouns
        self._glossary, self._layout = glossary, layout
        self._rows = len(layout.centre)
        self.memory = new_memory(self._rows)
        # [row]: whether the scene gives it a name, an area or attributes.
        indexes = vocabulary.areas, vocabulary.names, vocabulary.attributes
        in_area, self.named, self._described = (self._mask(index.values()) for index in indexes)
        self.worded = in_area | self.named | self._described

    def _mask(self, groups: Iterable[list[int]]) -> Mask:
        return mask_of(list(chain(*groups)), self._rows)

    @remembered
    def candidates(self, noun: str) -> Candidates:
        """The things that could be called `noun`; for no noun, all of them."""
        fit = self._fit(noun) if noun else np.where(self._layout.structural, _FIT.fixture, 1.0)
        sounds_like = None
        if noun and not self.is_everyday(noun) and fit.max() < names.PART_OF_NAME:
            sounds_like = self._vocabulary.speller.suggest(noun)
            if suggestion := sounds_like or self._completed(noun):
                fit = np.maximum(fit, self._fit(suggestion[0]) * suggestion[1])
        seen = self._detections
        fit, chance = seen.by_any_label(
            fit, partial(label_fit, self._nouns, noun) if noun else None
        )
        (rows,) = fit[: self._layout.count].nonzero()
        found = Candidates(rows, fit[rows], sounds_like is not None)
        chance = seen.merged(rows, found.belief, chance[rows])
        found.chance = chance if np.count_nonzero(seen.is_seen[rows]) else None
        return found.only(chance > 0)

    def _completed(self, noun: str) -> tuple[str, float] | None:
        """The one word of a name that starts this way: "the fire", for Fireplace."""
        if len(noun) < names.SHORTEST_STEM or not noun.isalpha():
            return None
        longer = [word for word in self._vocabulary.name_words if word.startswith(noun)]
        return (longer[0], _FIT.doubtful) if len(longer) == 1 else None

    @remembered
    def landmarks(self, noun: str) -> Candidates:
        """The candidates worth trying, or else the part of the room that goes by this noun."""
        found, singular = self.candidates(noun), self._nouns.singular(noun)
        site = self._layout.sites.get(_SITE_NOUNS.get(singular, singular))
        if site is not None and found.best < BROADER and singular not in PEOPLE:
            return Candidates(site, np.ones(len(site)))
        if found.best < names.PART_OF_NAME:
            found = self._signs(singular) or found
        is_close = found.fit >= _FIT.unlabelled_share * found.best
        return found.only(is_close | (found.fit > _FIT.unlabelled))

    def _signs(self, noun: str) -> Candidates | None:
        """The things that show where a room is: the stove, for "the kitchen"."""
        for room, kinds in self._glossary.signs.items():
            if self._nouns.fit(noun, room) == 1:
                rows = np.flatnonzero(self._layout.of_kind(*kinds))
                return Candidates(rows, np.full(len(rows), _FIT.sign)) if len(rows) else None
        return None

    @remembered
    def is_noun(self, word: str) -> bool:
        """Whether the word may name a kind of thing, a part of the room or a thing of the scene."""
        singular, phrases = self._nouns.singular(word), self._vocabulary.phrases
        return (
            self.is_everyday(word)
            or word in phrases
            or singular in phrases
            or singular in self._layout.sites
        )

    def is_everyday(self, noun: str) -> bool:
        """Whether the noun is one that a speaker may well mean, so that it is never "mended"."""
        return self._nouns.singular(noun) in self._nouns.household or noun in self._nouns.rooms

    def _fit(self, noun: str) -> Floats:
        vocabulary, fit = self._vocabulary, np.zeros(self._rows)
        bare, codes = split_codes(noun) if vocabulary.series else (noun, ())
        if bare and codes and noun not in vocabulary.phrases:  # a reply's own "M8 nut"
            return self._fit(bare) * (self.coded(codes) > MISMATCH)
        is_numbered = noun in vocabulary.numbered
        labels = vocabulary.numbered if is_numbered else vocabulary.labels
        for label, score in self._label_fits(is_numbered).of(noun).items():
            fit[labels[label]] = score
        for label, rows in () if is_numbered else vocabulary.synonyms.items():
            fit[rows] = np.maximum(fit[rows], label_fit(self._nouns, noun, label))
        return names.with_names(vocabulary, noun, fit) if vocabulary.names else fit

    @remembered
    def _label_fits(self, is_numbered: bool) -> LabelFits:
        labels = self._vocabulary.numbered if is_numbered else self._vocabulary.labels
        return label_fits(self._nouns, frozenset(labels), self._is_shared_view)

    @remembered
    def coded(self, said: tuple[Code, ...]) -> Floats:
        """Each row's fit to part numbers. Any other number is false, however near."""
        fit = np.full(self._rows, UNKNOWN)
        for row, own in self._vocabulary.codes.items() if said else ():
            fit[row] = 1 if agree(said, own) else UNKNOWN if may_agree(said, own) else MISMATCH
        return fit

    def as_code(self, phrase: str) -> Floats:
        """The same for a free word, which tells nothing unless it is a part number."""
        rest, codes = split_codes(phrase) if self._vocabulary.codes else (phrase, ())
        return self.coded(() if rest else codes)

    def named_in_full(self, said: set[str], rows: list[int]) -> list[int]:
        """Those of the rows with the longest names, of two words or more, that were all said."""
        whole = {
            (row, words)
            for row in rows
            for words in map(frozenset, map(str.split, self._vocabulary.wordings[row].names))
            if len(words) > 1 and words <= said
        }
        return [row for row, words in whole if not any(words < other for _, other in whole)]

    @remembered
    def in_name(self, noun: str) -> Mask:
        """Things whose names mention the noun before their last word: Sofa Lamp, for "couch"."""

        def mentions(words: list[str]) -> bool:
            fits = (self._nouns.fit(noun, word) >= BROADER for word in words)
            return names.holds(" ".join(words), noun) or any(fits)

        named = self._vocabulary.names
        return self._mask(rows for name, rows in named.items() if mentions(name.split()[:-1]))

    @remembered
    def stated(self, phrase: str) -> Mask | None:
        """The things whose label, names, area or attributes hold these words, if any do."""
        masks = [self._holding(word) for word in phrase.split()]
        mask: Mask = np.logical_and.reduce(masks)
        if phrase in self._vocabulary.floors:
            mask[self._vocabulary.floors[phrase]] = True
        return mask if mask.any() else None

    def _holding(self, word: str) -> Mask:
        known = self._vocabulary
        forms = {word, self._nouns.singular(word), *self._glossary.synonyms.get(word, ())}
        if len(word) == 1 and word.isalpha() and word not in known.words:
            forms.update(other for other in known.name_words if other[0] == word)
        indexes = known.label_words, known.name_words, known.area_words, known.attribute_words
        return self._mask(index.get(form, []) for index in indexes for form in forms)

    @remembered
    def attribute(self, phrase: str) -> Floats:
        """Each row's fit to a free word: "ceramic", "kitchen", "3"."""
        vocabulary = self._vocabulary
        stated = self._stated_somehow(phrase)
        fit = np.full(self._rows, UNKNOWN)
        in_names = stated is not None and any(w in vocabulary.name_words for w in phrase.split())
        is_area = self.area(phrase) is not None
        labelling = phrase.isdecimal() or len(phrase) == 1
        for row, wording in enumerate(vocabulary.wordings if is_area or vocabulary.names else ()):
            if (wording.area and is_area) or (wording.names and (in_names or labelling)):
                fit[row] = MISMATCH
            elif wording.names and names.is_distinctive(vocabulary, row):
                fit[row] = _FIT.other_name
        for rival in self._glossary.contrasts.get(phrase, ()):
            fit[vocabulary.attribute_words.get(rival, [])] = MISMATCH
        if stated is not None:
            # Where a scene says this of some things, its silence about the rest is telling.
            fit[(fit == UNKNOWN) & self._described] = UNKNOWN * _FIT.unsaid
            fit[stated] = 1.0
        coded = self.as_code(phrase)
        is_named = self.named & (fit == 1)
        return np.where((coded == UNKNOWN) | is_named, fit, coded)

    @remembered
    def graded(self, matcher: str) -> Floats:
        """Each row's fit to "big", going by any word for it, or against it, that the scene uses."""
        fit, glossary, vocabulary = np.full(self._rows, UNKNOWN), self._glossary, self._vocabulary
        for words, value in ((glossary.adjectives_against, MISMATCH), (glossary.adjectives_for, 1)):
            for index in (vocabulary.name_words, vocabulary.attribute_words):
                for word in index.keys() & words.get(matcher, ()):
                    fit[index[word]] = value
        return fit

    def _stated_somehow(self, phrase: str) -> Mask | None:
        stated = self.stated(phrase)
        if stated is not None:
            return stated
        area = self.area(phrase)
        if area is not None and phrase != WORDS["any_room"] and area.max() == 1:
            return area == 1  # "the sitting room lights", in the Lounge
        if self.is_everyday(phrase):
            mask = self.in_name(phrase)
            return mask if mask.any() else None
        suggestion = self._vocabulary.speller.suggest(phrase)
        stated = self.stated(suggestion[0]) if suggestion else None
        return stated if stated is not None and self.worded[stated].any() else None

    @remembered
    def area(self, noun: str) -> Floats | None:
        """Each row's fit to "in the `noun`", if the noun names an area or a kind of room."""
        areas, is_room = self._vocabulary.areas, self._nouns.singular(noun) in self._nouns.rooms
        if noun in self._vocabulary.floors and noun not in areas:
            return np.where(self._mask([self._vocabulary.floors[noun]]), 1, MISMATCH)
        scores = {area: self._area_fit(noun, area) for area in areas}
        best = max(scores.values(), default=0.0)
        if not best and not is_room:
            return None
        fit = np.full(self._rows, UNKNOWN)
        for area, rows in areas.items():
            fit[rows] = 1.0 if noun == WORDS["any_room"] or scores[area] == best > 0 else MISMATCH
        return fit

    def _area_fit(self, noun: str, area: str) -> float:
        if noun == area or self._nouns.singular(noun) == area:
            return 1.0
        if self._nouns.fit(noun, area) == 1.0 or noun == f"{area} {WORDS['any_room']}":
            return _FIT.area_synonym
        return 0.5 if names.holds(area, noun) else 0.0
