"""How well nouns fit labels. Frames have most of their labels in common, so this outlives them."""

from functools import lru_cache

from whichone.caching import new_memory, remembered
from whichone.ground.matchers import TUNED
from whichone.ground.nicknames import key, nicknames
from whichone.scene.vocabulary import UNIDENTIFIED
from whichone.words.nouns import Nouns
from whichone.words.senses import BROADER

_FIT = TUNED.word
_MOST_SETS = 16


class LabelFits:
    """For one set of labels."""

    def __init__(self, nouns: Nouns, labels: frozenset[str], by_nickname: bool) -> None:
        self._nouns, self._labels, self._by_nickname = nouns, labels, by_nickname
        self.memory = new_memory(_MOST_SETS * len(labels))

    @remembered
    def of(self, noun: str) -> dict[str, float]:
        """The labels that the noun fits at all."""
        fits = {label: label_fit(self._nouns, noun, label) for label in self._labels}
        if nicknamed := self._by_nickname and nicknames().labels_for(noun):
            for label in (label for label in fits if key(label) in nicknamed):
                fits[label] = max(fits[label], nicknames().fit(noun, label))
        return {label: fit for label, fit in fits.items() if fit}


label_fits = lru_cache(_MOST_SETS)(LabelFits)


@lru_cache(maxsize=65_536)
def label_fit(nouns: Nouns, noun: str, label: str) -> float:
    """The nouns' fit, with the doubt that their meanings leave out."""
    if UNIDENTIFIED in (noun, label):
        return 1.0 if noun == label else _FIT.unlabelled * (label == UNIDENTIFIED)
    fit = nouns.fit(noun, label)
    # "The frame" is a picture before it is a doorframe, and "the book" is seldom a row of books.
    is_fixture = label in nouns.structural and fit < BROADER
    is_doubtful = fit and (is_fixture or (nouns.is_plural(label) and not nouns.is_plural(noun)))
    return fit * _FIT.doubtful if is_doubtful else fit
