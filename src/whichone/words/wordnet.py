"""Look-ups in the three extracts of WordNet 3.0 that scripts/build_wordnet.py writes."""

import gzip
from bisect import bisect_right
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

THINGS_FILE = Path(__file__).parent / "data" / "wordnet-things.tsv.gz"
WORDS_FILE = THINGS_FILE.with_name("wordnet-words.tsv.gz")
PEOPLE_FILE = THINGS_FILE.with_name("wordnet-people.tsv.gz")
_PAGE = 1024  # characters, more than in any line
_LAST = "\x7f"  # sorts after all that a line may hold


class Sense(NamedTuple):
    """The usual sense of a noun that names an artifact, food, plant or animal."""

    category: str
    # Every noun whose usual sense this is.
    names: list[str]
    # One name for each of the nearest broader senses.
    parents: list[str]


def sense(noun: str) -> Sense | None:
    """What a singular noun usually means, or None if that is no kind of thing."""
    row = _row(THINGS_FILE, noun)
    if not row:
        return None
    category, names, parents = row.split("\t")
    return Sense(category, (names or noun).split(","), parents.split(",") if parents else [])


def ancestors(noun: str) -> set[str]:
    """Every name of every sense broader than the noun's."""
    found = sense(noun)
    names: set[str] = set()
    for parent in found.parents if found else ():
        if broader := sense(parent):
            names.update(broader.names, ancestors(parent))
    return names


def word_classes(word: str) -> str:
    """Letters from n(oun), v(erb), a(djective) and x (takes no endings); empty if unknown."""
    return _row(WORDS_FILE, word)


def may_be_person(noun: str) -> bool:
    """Whether a singular noun often names a person, as "landlord" and "printer" do."""
    return bool(_row(PEOPLE_FILE, noun))


@lru_cache(8192)
def _row(path: Path, word: str) -> str:
    pages, line = _pages(path), f"\n{word}\t"
    page = pages[bisect_right(pages, line + _LAST) - 1]
    return page.partition(line)[2].partition("\n")[0]


@cache
def _pages(path: Path) -> list[str]:
    """Runs of the sorted lines. To split off every line would slow every start."""
    text = "\n" + gzip.decompress(path.read_bytes()).decode("ascii")
    starts = [text.rfind("\n", 0, at + 1) for at in range(0, len(text), _PAGE)]
    return [text[start:end] for start, end in pairwise([*starts, None])]
