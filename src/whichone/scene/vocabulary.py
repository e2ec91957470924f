"""The words by which a scene's things are known."""

from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from itertools import pairwise

from whichone.caching import new_memory, remembered
from whichone.scene import Scene, Thing
from whichone.scene.labels import Label, plain
from whichone.value import Value
from whichone.words.codes import Code, split_codes
from whichone.words.nouns import Nouns
from whichone.words.numbers import STOREYS
from whichone.words.senses import NARROWER
from whichone.words.spelling import Speller
from whichone.words.text import SPELLING

__all__ = ["UNIDENTIFIED", "Vocabulary", "Wording", "plain"]

# "Object" is anything at all, so a thing that a detector could not name needs another label.
UNIDENTIFIED = "unidentified object"
_GENERIC_LABELS = frozenset(SPELLING["generic_labels"].split())
_speller = lru_cache(8)(Speller)  # a camera's frames mostly have the same words


class Wording(Value, frozen=True, order=True):
    """One thing's label, names, area and attributes, each as plain words joined by spaces."""

    label: str
    names: tuple[str, ...]
    area: str
    attributes: tuple[str, ...]
    rivals: tuple[tuple[str, float], ...] = ()  # the kinds in `Thing.labels`, likeliest first


class Vocabulary:
    """Which things each word or phrase of a scene belongs to. `read` is what reads a label."""

    def __init__(self, scene: Scene, nouns: Nouns, read: Callable[[str], Label]) -> None:
        self.nouns, self.memory = nouns, new_memory()
        self.readings = readings = [read(thing.label) for thing in scene.things]
        self.wordings = [
            Wording(
                UNIDENTIFIED if label.kind in _GENERIC_LABELS else label.kind,
                tuple(map(plain, filter(None, (thing.name, *thing.aliases)))),
                plain(thing.area or ""),
                (*map(plain, thing.attributes), *label.attributes),
                _rivals(thing, read) if thing.labels else (),
            )
            for thing, label in zip(scene.things, readings, strict=True)
        ]
        self.has_colours = any(t.color for t in scene.things) or any(r.colour for r in readings)
        self.synonyms = _index(each.synonyms for each in readings)
        # The rows whose labels have clauses, and those that have part numbers.
        self.clauses = {row: each.clauses for row, each in enumerate(readings) if each.clauses}
        self.codes = {
            row: codes
            for row, (thing, label) in enumerate(zip(scene.things, readings, strict=True))
            if (codes := label.codes + _codes(thing) if thing.attributes else label.codes)
        }
        self.series = {c.series for own in self.codes.values() for c in own if not c.is_serial}
        self.labels = _index([each.label] for each in self.wordings)
        self.names = _index(each.names for each in self.wordings)
        self.areas = _index([each.area] * bool(each.area) for each in self.wordings)
        self.attributes = _index(each.attributes for each in self.wordings)
        self.numbered = _index([each.numbered] if each.numbered else () for each in readings)
        # Each two words that are neighbours in some name.
        self.neighbours = {" ".join(pair) for name in self.names for pair in pairwise(name.split())}
        self.floors = _floors(scene)
        rivals = (kind for each in self.wordings for kind, _ in each.rivals)
        self.phrases = frozenset(rivals).union(
            self.labels, self.numbered, self.synonyms, self.names, self.areas, self.floors
        )
        self._meanings = nouns.hold(self.phrases)  # never read; they last as long as this does
        self.label_words = _index_words(self.synonyms | self.labels | self.numbered)
        self.name_words = _index_words(self.names)
        self.area_words = _index_words(self.areas)
        for floor, rows in self.floors.items():
            if " " not in floor:  # the words of "first floor" mean other things on their own
                self.area_words.setdefault(floor, []).extend(rows)
        self.attribute_words = _index_words(self.attributes)
        self.words = frozenset(
            (*self.label_words, *self.name_words, *self.area_words, *self.attribute_words)
        ).union(*(clause.noun.split() for own in self.clauses.values() for clause in own))

    @remembered
    def has_kind(self, noun: str) -> bool:
        """Whether some thing is of this kind, or of a narrower one."""
        return any(self.nouns.fit(noun, label) >= NARROWER for label in self.labels)

    def outline(self) -> tuple[frozenset[str], ...]:
        """Its words, without whose they are. Scenes with the same outline are read alike."""
        kinds = self.labels, self.label_words, self.names, self.areas, self.area_words
        return (
            self.phrases,
            self.words,
            *map(frozenset, (*kinds, self.attribute_words, self.series)),
        )

    @cached_property
    def speller(self) -> Speller:
        return _speller(self.words)


def _rivals(thing: Thing, read: Callable[[str], Label]) -> tuple[tuple[str, float], ...]:
    """Labels that come to the same kind share their chances."""
    chances: dict[str, float] = {}
    for label, chance in thing.labels.items():
        kind = read(label).kind
        kind = UNIDENTIFIED if kind in _GENERIC_LABELS else kind
        chances[kind] = min(1.0, chances.get(kind, 0) + chance)
    return tuple(sorted(chances.items(), key=lambda pair: (-pair[1], pair[0])))


def _codes(thing: Thing) -> tuple[Code, ...]:
    """The attributes that are part numbers and nothing else."""
    split = (split_codes(plain(each)) for each in thing.attributes)
    return tuple(code for rest, codes in split if not rest for code in codes)


def _floors(scene: Scene) -> dict[str, list[int]]:
    """Each floor's things. A storey that the house lacks is listed too, so that it fits nothing."""
    floors = _index([plain(thing.floor)] if thing.floor else [] for thing in scene.things)
    storeys: list[list[int]] = []
    for level, storey in enumerate(STOREYS if floors else ()):
        names = (f"{storey} floor", f"floor {level}", f"level {level}")
        rows = next((floors[name] for name in names if name in floors), [])
        floors = dict.fromkeys(names, rows) | floors
        storeys += [rows] * bool(rows)
    lowest, *higher = storeys or [[]]
    if higher:
        downstairs, upstairs = SPELLING["numbers"]["stairs"].split()
        floors = {downstairs: lowest, upstairs: [row for rows in higher for row in rows]} | floors
    return floors


def _index(phrases: Iterable[Iterable[str]]) -> dict[str, list[int]]:
    """From each thing's phrases to each phrase's things."""
    index: dict[str, list[int]] = {}
    for row, own in enumerate(phrases):
        for phrase in own:
            index.setdefault(phrase, []).append(row)
    return index


def _index_words(phrases: dict[str, list[int]]) -> dict[str, list[int]]:
    index: dict[str, list[int]] = {}
    for phrase, things in phrases.items():
        for word in set(phrase.split()):
            index.setdefault(word, []).extend(things)
    return index
