"""What people call a thing that they only glance at: a watering can may be "the teapot"."""

from collections import Counter
from collections.abc import Collection
from functools import cache
from pathlib import Path

from whichone.archives import read_archive
from whichone.versions import Header
from whichone.words.senses import CONFUSED

FORMAT, PATH = Header("whichone nicknames", 1), Path(__file__).parent / "data" / "nicknames.npz"
_FIT = 0.12  # enough to ask about, and to act on only what is at hand
_USUAL = 0.1  # a share of the noun's uses


class Counted(Header):
    counts: dict[str, dict[str, int]]  # noun, then label; both without spaces


class Nicknames:
    def __init__(self, counts: dict[str, dict[str, int]]) -> None:
        self._counts = counts
        self._of_label = sum(map(Counter, counts.values()), Counter[str]())

    def labels_for(self, noun: str) -> Collection[str]:
        return self._counts.get(key(noun), ())

    def fit(self, noun: str, label: str) -> float:
        """A noun that is a label itself only raises a doubt: "the egg" never takes a potato."""
        share, _ = self.shares(noun, label) or (0, 0)
        return (
            _FIT if share >= _USUAL and key(noun) not in self._of_label else CONFUSED * bool(share)
        )

    def shares(self, noun: str, label: str) -> tuple[float, float] | None:
        """That of the label among the noun's uses, and the reverse. None unless both were met."""
        labels, named = self._counts.get(key(noun)), self._of_label[key(label)]
        if not (labels and named):
            return None
        count = labels.get(key(label), 0)
        return count / sum(labels.values()), count / named


def key(noun: str) -> str:
    return noun.replace(" ", "")


@cache
def nicknames() -> Nicknames:
    return read_archive(PATH, FORMAT, Counted, lambda meta, _: Nicknames(meta.counts))
