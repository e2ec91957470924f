"""How close a text is to what several people wrote for the same acts."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

_TOKEN = re.compile(r"\{\d+\}|\w+|[^\w\s]")
_PRECISIONS = (0.6, 0.36, 0.23, 0.15)  # roughly the usual ones, for 1- to 4-grams
_CACHED_TEXTS = 2**16

Gram = tuple[tuple[str, ...], int]  # the words, and how often they have come before in the text


@lru_cache(_CACHED_TEXTS)
def grams(text: str) -> list[Gram]:
    words = _TOKEN.findall(text)
    counts = Counter(
        tuple(words[at : at + size])
        for size in range(1, len(_PRECISIONS) + 1)
        for at in range(len(words) - size + 1)
    )
    return [(gram, before) for gram, count in counts.items() for before in range(count)]


class Writers:
    """The n-grams of some texts."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._counts: Counter[Gram] = Counter()
        self.size = 0
        for text in texts:
            self._counts.update(grams(text))
            self.size += 1

    def gain(self, text: str, cost: float, *, is_theirs: bool = False) -> float:
        """To first order, the text's effect on BLEU: a shared n-gram earns, and every one costs.

        A text that `is_theirs` is compared with the others only.
        """
        others = max(self.size - is_theirs, 1)
        return sum(
            (self._counts[gram] - is_theirs) / others / _PRECISIONS[len(gram[0]) - 1] - cost
            for gram in grams(text)
        )
