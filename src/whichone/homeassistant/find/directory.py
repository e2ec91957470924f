"""The words by which a home's entities are known, and how well some words fit each of them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from whichone.caching import new_memory, remembered
from whichone.ground import WORDS
from whichone.homeassistant.home import DEVICES, Entity, Home
from whichone.scene.labels import plain
from whichone.words.nouns import Nouns
from whichone.words.numbers import STOREYS
from whichone.words.senses import BROADER, SAME
from whichone.words.spelling import FUNCTION_WORDS, Speller, is_english
from whichone.words.text import digits

# How well a word says what a thing is: by its kind; by the last word of its name; as "blind" does
# of a curtain; and for all that is known. A place is named in full, or in part.
FULL, BY_NAME, NEAR, POSSIBLE, PART_OF_PLACE = 1.0, 0.95, 0.8, 0.5, 0.9
_LONGEST_TERM, _SHORTEST_STEM = 4, 4  # words; letters
_LONGEST_NOUN, _SHORTEST_HALF = 2, 3  # words; letters, of a word that is two joined
_GENERIC = frozenset(WORDS["generic"])
_SLIGHT = frozenset(DEVICES["slight"].split())
_ANY_PLACE = frozenset(DEVICES["any_place"].split())
_OUTDOORS = frozenset(DEVICES["outdoors"].split())
_SYNONYMS = [each.split() for each in DEVICES["synonyms"]]
_VAGUE = (None, "receiver", "water")  # device classes
_NEVER_OPERATED = ("sensor", "binary_sensor", "weather", "person", "device_tracker", "calendar")

Term = tuple[str, ...]


class _Hit(NamedTuple):
    """What one term says of one entity."""

    name: frozenset[str] = frozenset()  # words of its names
    label: float = 0  # how well it says what kind of entity that is
    place: float = 0
    is_head: bool = False  # it ends a name, so it says what the thing is
    loosely: frozenset[str] = frozenset()  # words of its names for which it is a broader one

    def joined(self, other: "_Hit") -> "_Hit":
        return _Hit(
            self.name | other.name,
            max(self.label, other.label),
            max(self.place, other.place),
            self.is_head or other.is_head,
            self.loosely | other.loosely,
        )

    @property
    def kind(self) -> float:
        """A player that may be a TV is one if its name says so."""
        return FULL if self.label and self.name else max(self.label, BY_NAME * self.is_head)

    @property
    def strength(self) -> float:
        return FULL if self.name or self.loosely or self.place else self.label


class Fit(NamedTuple):
    """An entity of which every word is true."""

    entity: Entity
    strength: float  # of the weakest word
    kind: float
    place: float
    named: int  # how many words are its name's, and not only its place's
    is_whole: bool  # a name was said, but perhaps for its area, its kind or "plug"
    is_literal: bool  # a name was said, every word of it


class Directory:
    def __init__(self, home: Home, nouns: Nouns) -> None:
        self.home, self.nouns, self.memory = home, nouns, new_memory(len(home.entities))
        self._terms: dict[Term, dict[str, _Hit]] = defaultdict(dict)
        self._names = {e.id: [*map(self.term, e.names)] for e in home.entities.values()}
        self._implied: dict[str, frozenset[str]] = {}
        places = (*home.areas.values(), *home.floors.values())
        self.places = {self.term(name) for place in places for name in place.names}
        for entity in home.entities.values():
            self._index(entity)
        self._nouns = [
            t for t in self._terms if len(t) <= _LONGEST_NOUN and nouns.is_thing(" ".join(t))
        ]
        self._joined = {"".join(term): term for term in sorted(self._terms, key=len, reverse=True)}
        self.words = frozenset(word for term in (*self._terms, *self.places) for word in term)
        names = (name for own in self._names.values() for name in own)
        self._own = frozenset(word for name in (*names, *self.places) for word in name)
        self.speller = Speller(self.words)
        self._wholes: dict[Term, bool] = {}  # as they are said; whether it can be operated
        for entity in sorted(home.entities.values(), key=lambda e: e.domain not in _NEVER_OPERATED):
            self._wholes |= {
                self._keys(n): entity.domain not in _NEVER_OPERATED for n in entity.names
            }
        self._wholes |= {self._keys(name): True for place in places for name in place.names}
        self.everything = [Fit(e, FULL, 0, 0, 0, False, False) for e in home.entities.values()]
        routines = (e for e in home.entities.values() if e.is_of(DEVICES["run_by_name"]))
        self._routines = [" ".join(self._keys(name)) for e in routines for name in e.names]
        self._pairs = {pair for name in self._wholes for pair in pairwise(name)}

    def term(self, name: str) -> Term:
        """The words by which a name is compared."""
        keys = self._keys(name)
        return tuple(key for key in keys if key not in _SLIGHT) or keys

    def key(self, word: str) -> str:
        return word if word in FUNCTION_WORDS else self.nouns.singular(digits(word))

    def _keys(self, name: str) -> Term:
        return tuple(map(self.key, plain(name).split()))

    def terms(self) -> Iterable[Term]:
        return self._terms.keys() | self.places

    def _index(self, entity: Entity) -> None:
        def add(term: Term, hit: _Hit) -> None:
            self._terms[term][entity.id] = self._terms[term].get(entity.id, _Hit()).joined(hit)

        nouns = [self.term(noun) for noun in _listed(DEVICES["nouns"], entity, _usual(entity))]
        unlike = DEVICES["not_named"].get(entity.domain, {"words": "", "nouns": ""})
        is_unlike = any(
            word in name for name in self._names[entity.id] for word in unlike["words"].split()
        )
        for noun in nouns:
            add(
                noun,
                _Hit(label=POSSIBLE if is_unlike and noun[0] in unlike["nouns"].split() else FULL),
            )
        for near in _listed(DEVICES["near_nouns"], entity):
            add(self.term(near), _Hit(label=NEAR))
        # A player of no class may be a TV, but one of the class `speaker` is not.
        for maybe in _listed(DEVICES["possible_nouns"], entity) * (entity.device_class in _VAGUE):
            add(self.term(maybe), _Hit(label=POSSIBLE))
        area = self.home.areas[entity.area].names if entity.area else ()
        floor = self.home.floors[at].names if (at := self.home.floor_of(entity)) else ()
        is_outdoors = any(word in _OUTDOORS for name in area for word in self.term(name))
        for name in map(self.term, (*area, *floor, *["outside"] * is_outdoors)):
            for term in _runs(name):
                part = POSSIBLE if _ANY_PLACE.issuperset(term) else PART_OF_PLACE
                add(term, _Hit(place=FULL if term == name else part))
        for written, name in zip(entity.names, self._names[entity.id], strict=True):
            head = next((w for w in reversed(name) if w not in _GENERIC and w.isalpha()), "")
            add(("".join(self._keys(written)),), _Hit(frozenset(name)))  # "todo", for To Do
            for term in _runs(name):
                is_head = term[-1] == head and self.nouns.is_thing(" ".join(term))
                add(term, _Hit(frozenset(term), is_head=is_head))
        implied = (word for term in (*nouns, *map(self.term, area)) for word in term)
        self._implied[entity.id] = _GENERIC.union(implied)

    @remembered
    def hits(self, term: Term) -> Mapping[str, _Hit]:
        """By entity. A term also stands for its synonyms, and for the narrower kinds."""
        found = dict(self._terms.get(self._joined.get("".join(term), term), {}))
        for other, is_same in self._stands_for(term):
            for id_, hit in self._terms[other].items():
                if is_same or hit.kind >= BY_NAME:
                    loose = hit._replace(name=frozenset(), place=0, loosely=hit.name & {other[-1]})
                    own = hit if is_same else loose
                    found[id_] = found.get(id_, _Hit()).joined(own)
        return found

    def _stands_for(self, term: Term) -> Iterator[tuple[Term, bool]]:
        """Other terms of the home, each with whether it means just the same."""
        said, is_word = " ".join(term), len(term) == 1
        if (said in self.nouns.household or said in self.nouns.rooms or is_word) and said.isascii():
            for noun in self._nouns:
                if noun != term and (fit := self.nouns.fit(said, " ".join(noun))) >= BROADER:
                    yield noun, fit == SAME
        if is_word and said not in self.words:
            alike = [word for words in _SYNONYMS if said in words for word in words]
            stems = [w for w in self._own if len(said) >= _SHORTEST_STEM and w.startswith(said)]
            for word in alike or stems * (len(stems) == 1):  # "the hall", for Hallway
                yield from [((word,), True)] * ((word,) in self._terms)

    @remembered
    def split(self, word: str) -> Term:
        """A word as the home has it: "nightlight" may be two."""
        key = self.key(word)
        halves = (
            (key[:at], key[at:]) for at in range(_SHORTEST_HALF, len(key) - _SHORTEST_HALF + 1)
        )
        known = (pair for pair in halves if self.words.issuperset(pair))
        return (key,) if key in self.words else next(known, (key,))

    @remembered
    def knows(self, word: str) -> bool:
        keys = self.split(word)
        if word in FUNCTION_WORDS:
            return word in self.words and word not in _SLIGHT
        return keys[0] in self.words or bool(self.hits(keys))

    @remembered
    def is_place(self, word: str) -> bool:
        key = self.key(word)
        return any(key in place for place in self.places) or any(
            hit.place for hit in self.hits((key,)).values()
        )

    @remembered
    def is_kind(self, word: str) -> bool:
        return any(hit.label for hit in self.hits((self.key(word),)).values())

    def place_in(self, words: Sequence[str]) -> dict[str, str]:
        """The slot for an area or floor that these words name in full."""
        runs = set(_runs(tuple(map(self.key, words))))
        for slot, places in (("area", self.home.areas), ("floor", self.home.floors)):
            for id_, place in places.items():
                if not runs.isdisjoint(map(self.term, place.names)):
                    return {slot: id_}
        return {}

    def things_in(self, words: Sequence[str]) -> Term:
        """The words that are not only a place's."""
        return tuple(word for word in words if self.is_kind(word) or not self.is_place(word))

    def is_plural(self, words: Sequence[str]) -> bool:
        things = self.things_in(words)
        heads = [word for word in things if self.is_kind(word) or word == things[-1]]
        return any(word == "lighting" or self.nouns.is_plural(word) for word in heads)

    @remembered
    def fits(self, words: Term) -> list[Fit]:
        keys = tuple(k for word in words if word not in _SLIGHT for k in self.split(word))
        said: list[dict[str, _Hit]] = [{} for _ in keys]
        for start in range(len(keys)):
            for end in range(start + 1, min(start + _LONGEST_TERM, len(keys)) + 1):
                for id_, hit in self.hits(keys[start:end]).items():
                    for own in said[start:end]:
                        own[id_] = own[id_].joined(hit) if id_ in own else hit
        ids = [id_ for id_ in min(said, key=len, default=()) if all(id_ in own for own in said)]
        return [self._fit(id_, [own[id_] for own in said]) for id_ in sorted(ids)]

    def _fit(self, id_: str, hits: list[_Hit]) -> Fit:
        said, names = frozenset().union(*(hit.name for hit in hits)), self._names[id_]
        implied = said.union(self._implied[id_], *(hit.loosely for hit in hits if said))
        return Fit(
            self.home.entities[id_],
            min(hit.strength for hit in hits),
            max(hit.kind for hit in hits),
            max(hit.place * (hit.place >= NEAR) for hit in hits),
            sum(bool(hit.name or hit.loosely) and not hit.place for hit in hits),
            any(implied.issuperset(name) and not said.isdisjoint(name) for name in names),
            any(said.issuperset(name) for name in names if name),
        )

    def in_whole_names(self, said: Sequence[str], of_any_entity: bool) -> frozenset[int]:
        """The places of the words that spell out a name."""
        places = [at for at, word in enumerate(said) if word != "'s"]
        keys, found = tuple(self.key(said[at]) for at in places), set[int]()
        for start in range(len(keys)):
            for end in range(start + 1, len(keys) + 1):
                is_operated = self._wholes.get(keys[start:end])
                if is_operated or (of_any_entity and is_operated is not None):
                    found.update(places[start:end])
                if end < len(keys) and keys[end - 1 : end + 1] not in self._pairs:
                    break
        return frozenset(found)

    def names_a_routine(self, said: Sequence[str]) -> bool:
        """Whether the whole name of a script or a scene is among the words."""
        keys = " ".join(["", *map(self.key, said), ""])
        return any(f" {name} " in keys for name in self._routines)

    def in_numbered_names(
        self, said: Sequence[str], is_cue: Callable[[str], bool]
    ) -> frozenset[int]:
        """The places of the numbers that follow or lead a word as they do in some name."""
        found = set[int]()
        for at, pair in enumerate(pairwise(said)):
            keys = tuple(map(self.key, pair))
            numbers = [key.isdecimal() for key in keys]
            if keys in self._pairs and any(numbers) and not is_cue(pair[numbers[0]]):
                found.add(at + (not numbers[0]))
        return frozenset(found)

    def mended(self, word: str) -> str:
        """The home's word, for one that is no word at all and is spelt much like it."""
        if word in STOREYS[1:] and not self.knows(word):
            return str(STOREYS.index(word))  # "the second blind"
        if self.knows(word) or is_english(word) or len(word) <= _SHORTEST_STEM:
            return word
        meant = self.speller.suggest(self.key(word))
        return meant[0] + "s" * self.nouns.is_plural(word) if meant else word


def _usual(entity: Entity) -> list[str]:
    own = None if entity.kinds[0] in DEVICES["nouns"] else entity.device_class
    return [each.replace("_", " ") for each in (entity.domain, own) if each]


def _listed(table: Mapping[str, str], entity: Entity, more: Sequence[str] = ()) -> list[str]:
    own = (noun for kind in entity.kinds for noun in table.get(kind, "").split(", "))
    return [*filter(None, own), *more]


def _runs(name: Term) -> Iterator[Term]:
    yield name
    for start in range(len(name)):
        for end in range(start + 1, min(start + _LONGEST_TERM, len(name)) + 1):
            yield name[start:end]
