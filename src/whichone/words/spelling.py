"""Which word was meant by one that was mistyped or misheard."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property

from whichone.caching import new_memory, remembered
from whichone.words import wordnet
from whichone.words.inflection import stems
from whichone.words.sounds import pronounce, slips
from whichone.words.text import SPELLING, digits

FUNCTION_WORDS = frozenset(SPELLING["function_words"].split())

_SHORTEST, _LONGEST = 3, 30
_NEW_INITIAL_FROM = 5  # letters
_TWO_EDITS_FROM = 7  # letters; in a shorter word, two edits reach too many others

# Confidences. A real word was more probably meant as it stands, so it gets less.
_HOMOPHONE, _MISHEARD = 0.6, 0.4
_MISSPELT_BY_SOUND, _MISSPELT_AND_MISHEARD = 0.92, 0.62
_BY_EDITS = {1: 0.85, 2: 0.65}
_SWAPPED_BONUS, _NEW_INITIAL_PENALTY = 0.05, 0.15


def is_english(word: str) -> bool:
    """Whether a lower-case word is an English word or a regular inflection of one."""
    if word in FUNCTION_WORDS or wordnet.word_classes(word):
        return True
    return any(set(classes) & set(wordnet.word_classes(stem)) for stem, classes in stems(word))


class Speller:
    """Corrects words towards a vocabulary. Its index of sounds is built on first use."""

    def __init__(self, vocabulary: Iterable[str]) -> None:
        self._vocabulary = frozenset(vocabulary)
        self._fuzzy, self.memory = list(filter(_may_fuzz, self._vocabulary)), new_memory()

    @remembered
    def suggest(self, word: str) -> tuple[str, float] | None:
        """The vocabulary word probably meant, and a confidence in (0, 1].

        None if no word is close, or if two are equally close.
        """
        if word in self._vocabulary:
            return word, 1.0
        if not _may_fuzz(word) or word in FUNCTION_WORDS:
            return None
        if is_english(word):
            return _clear_best(self._by_sound(word, _HOMOPHONE, _MISHEARD))
        scores = self._by_sound(word, _MISSPELT_BY_SOUND, _MISSPELT_AND_MISHEARD)
        for other, score in self._by_edits(word).items():
            scores[other] = max(score, scores.get(other, 0.0))
        return _clear_best(scores)

    def _by_sound(self, word: str, same: float, close: float) -> dict[str, float]:
        sounds, index = pronounce(word), self._sound_index
        scores = {other: close for slip in slips(sounds) for other in index.get(slip, ())}
        return scores | dict.fromkeys(index.get(sounds, ()), same)

    def _by_edits(self, word: str) -> dict[str, float]:
        # Imported late: most descriptions have no typo, and start-up time counts.
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import extract

        most = 2 if len(word) >= _TWO_EDITS_FROM else 1
        others = self._of_lengths(len(word) - most, len(word) + most)
        near = extract(word, others, scorer=OSA.distance, score_cutoff=most, limit=None)
        return {other: _typo_confidence(word, other, int(edits)) for other, edits, _ in near}

    @remembered
    def _of_lengths(self, least: int, most: int) -> list[str]:
        return [word for word in self._fuzzy if least <= len(word) <= most]

    @cached_property
    def _sound_index(self) -> Mapping[str, list[str]]:
        index = defaultdict(list)
        for word in self._fuzzy:
            index[pronounce(word)].append(word)
        return index


def _may_fuzz(word: str) -> bool:
    return _SHORTEST <= len(word) <= _LONGEST and word.isalpha() and digits(word) == word


def _typo_confidence(typed: str, meant: str, edits: int) -> float:
    if edits > 1 and len(meant) < _TWO_EDITS_FROM:
        return 0.0
    if sorted(typed) == sorted(meant):
        return _BY_EDITS[edits] + _SWAPPED_BONUS
    if typed[0] == meant[0]:
        return _BY_EDITS[edits]
    # People seldom get the first letter wrong, and too little of a short word is left to go on.
    is_enough = edits == 1 and len(typed) >= _NEW_INITIAL_FROM
    return _BY_EDITS[edits] - _NEW_INITIAL_PENALTY if is_enough else 0.0


def _clear_best(scores: Mapping[str, float]) -> tuple[str, float] | None:
    top = max(scores.values(), default=0.0)
    best = [word for word, score in scores.items() if score == top]
    return (best[0], top) if top and len(best) == 1 else None
