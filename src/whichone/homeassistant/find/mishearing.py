"""What may have been meant by words that fit nothing."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from rapidfuzz.fuzz import ratio
from rapidfuzz.process import extract

from whichone.homeassistant.find.directory import FULL, Directory, Term
from whichone.homeassistant.home import DEVICES
from whichone.homeassistant.read.orders import Mention
from whichone.refer.phrases import number
from whichone.words.sounds import pronounce
from whichone.words.text import digits

_LEAST_LIKENESS, _SHORTEST = 72, 3  # out of 100; sounds
_LONGEST_RUN, _MOST_WORDS = 4, 16
_PER_SOUND = 0.5  # a longer match is less likely to be chance
# The likeness that leaving a word out counts as, by what the other words are of.
_OF_NAME, _OF_PLACE, _OF_KIND = 86, 78, 76
_BROAD = str.maketrans("aeiouAEIOUWYbdgvzjCTN", "aaaaaaaaaaaaptkfsSStn")
_OPPOSITES = DEVICES["opposites"].split()
_CACHED_HOMES = 4

_Guess = tuple[float, Term]


def guesses(mention: Mention, directory: Directory) -> list[Term]:
    """Other words that do fit something, the likeliest first."""
    if len(mention.words) > _MOST_WORDS:
        return []
    found = [*_sounding_alike(mention, directory), *_with_one_left_out(mention.words, directory)]
    return [*dict.fromkeys(words for _, words in sorted(found, reverse=True))]


def _sounding_alike(mention: Mention, directory: Directory) -> Iterator[_Guess]:
    """A run of the words is replaced by a name or a place that sounds like it.

    Sounds are compared across the gaps between words, so "potty oh" finds Patio.
    """
    said, (terms, sounds) = mention.clause[:_MOST_WORDS], _sounds(directory)
    own = [at for at, word in enumerate(said) if digits(word) in mention.words]
    strange = [at for at in own if not directory.knows(said[at]) and said[at] not in _OPPOSITES]
    for start, end in combinations(range(len(said) + 1), 2):
        if end - start > _LONGEST_RUN or not any(start <= at < end for at in strange):
            continue
        heard = _sound(said[start:end])
        broad = heard.translate(_BROAD) * (len(heard) >= _SHORTEST)
        for _, likeness, at in extract(broad, sounds, scorer=ratio, score_cutoff=_LEAST_LIKENESS):
            term, before, after = (
                terms[at],
                (i for i in own if i < start),
                (i for i in own if i >= end),
            )
            likeness = (likeness + ratio(heard, _sound(term))) / 2
            words = (*(digits(said[i]) for i in before), *term, *(digits(said[i]) for i in after))
            is_renumbered = not _numbers(term) >= _numbers(said[start:end])
            if likeness >= _LEAST_LIKENESS and not is_renumbered and directory.fits(words):
                yield likeness + _PER_SOUND * len(heard), words


def _with_one_left_out(words: Term, directory: Directory) -> Iterator[_Guess]:
    """ "The towel heater" may be Towel Rail."""
    for at in range(len(words)):
        rest = (*words[:at], *words[at + 1 :])
        things, fits = directory.things_in(rest), directory.fits(rest)
        if not all(map(directory.is_kind, things)) and any(fit.named for fit in fits):
            yield _OF_NAME, rest
        elif things and any(fit.place == FULL for fit in fits):
            yield _OF_PLACE, rest
        elif things and len([fit for fit in fits if fit.named]) == 1:
            yield _OF_KIND, rest


def _numbers(words: Sequence[str]) -> set[str]:
    return {word for word in map(digits, words) if word.isdecimal()}


def _sound(words: Sequence[str]) -> str:
    spelt = (number(int(w)) if w.isdecimal() and len(w) < 3 else w.strip("'") for w in words)
    return "".join(pronounce(word).removesuffix("h") for word in spelt)


@lru_cache(_CACHED_HOMES)
def _sounds(directory: Directory) -> tuple[list[Term], list[str]]:
    terms = sorted(directory.terms())
    return terms, [_sound(term).translate(_BROAD) for term in terms]
