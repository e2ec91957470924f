"""What nouns name, and whether a thing with one label could be called by another noun."""

from collections.abc import Callable, Collection, Sequence
from functools import cache, lru_cache
from itertools import repeat
from pathlib import Path
from weakref import WeakValueDictionary

from whichone.words import wordnet
from whichone.words.inflection import Inflection
from whichone.words.lexicon import BUNDLED, Lexicon, normalize
from whichone.words.purposes import Purposes
from whichone.words.senses import Analysis, Meaning
from whichone.words.taxonomy import Taxonomy

_CACHE_SIZE, _MANY = 4096, 1000
# A compound's head lies in its last few words; this also bounds the work on a very long label.
_LONGEST_NOUN = 8


class Nouns:
    """The household lexicon and users' additions to it, with WordNet behind them.

    Nouns are lower-case strings with single spaces.
    """

    def __init__(self, extra: Sequence[Path] = ()) -> None:
        lexicon = Lexicon([BUNDLED, *map(Path, extra)])
        self.household = frozenset(noun for entry in lexicon.things() for noun in entry)
        self.parts = lexicon.nouns("parts")
        self.rooms = lexicon.nouns("rooms")
        self.structural = lexicon.nouns("structural")
        self.purposes = Purposes(lexicon.tables["purposes"])
        self.suited: dict[str, tuple[str, ...]] = {}  # for an action, the kinds that it is done to
        for verbs, kinds in lexicon.tables["suited"]:
            for action in (verb.replace(" ", "_") for verb in verbs):
                self.suited[action] = (*self.suited.get(action, ()), *kinds)

        self._taxonomy = Taxonomy(lexicon)
        self._things = self._taxonomy.concepts(self.household)
        self.collections = lexicon.nouns("collections")
        self.packages = lexicon.nouns("packages")
        self._contents = self._taxonomy.concepts(lexicon.nouns("contents"))
        irregular = {plural: singular for singular, plural in lexicon.lists["plurals"]}
        inflection = Inflection(self._taxonomy, lexicon.nouns("invariant"), irregular)
        # The noun for one such thing: "shelf" for "shelves", but "scissors" for "scissors".
        self.singular = lru_cache(_CACHE_SIZE)(inflection.singular)
        self._meaning = lru_cache(_CACHE_SIZE)(self._find_meaning)
        self._held: WeakValueDictionary[str, Meaning] = WeakValueDictionary()

    def hold(self, nouns: Collection[str]) -> list[Meaning]:
        """For more nouns than the cache suits: none is analysed again while the result lives."""
        held = {noun: self._meaning(noun) for noun in nouns} if len(nouns) > _MANY else {}
        self._held.update(held)
        return [*held.values()]

    def is_plural(self, noun: str) -> bool:
        """Whether the noun names several things."""
        return self.singular(noun) != noun

    def is_thing(self, noun: str) -> bool:
        """Whether the lexicon or WordNet knows the noun, singular or plural, as a kind of thing."""
        singular = self.singular(noun)
        if singular in self._taxonomy or noun in self._taxonomy:
            # The lexicon has the last word: rooms and mere parts are not things.
            return not self._things.isdisjoint(self._taxonomy.concepts((noun, singular)))
        return wordnet.sense(singular) is not None

    def fit(self, said: str, label: str) -> float:
        """Could a thing with this label be called `said`? See `senses` for the scale."""
        return self._meaning(said).fit(self._meaning(label))

    def sorter(self, kinds: Sequence[str]) -> Callable[[str], bytes]:
        """From a label to a byte for each of these kinds: whether it is of that kind."""
        meanings = [*map(self._meaning, kinds)]
        return lambda label: bytes(map(Meaning.includes, meanings, repeat(self._meaning(label))))

    def _find_meaning(self, noun: str) -> Meaning:
        if held := self._held.get(noun):
            return held
        words = normalize(noun).split()[-_LONGEST_NOUN:]
        return Meaning(self._analyse(" ".join(words)), self._taxonomy)

    def _analyse(self, noun: str) -> Analysis:
        singular = self.singular(noun)
        modifier, _, head = singular.rpartition(" ")
        # Both forms count where both are listed: "glasses" are to drink from or to see with.
        if listed := [form for form in (noun, singular) if form in self._taxonomy]:
            found = Analysis(self._taxonomy.concepts(listed))
            found.namesakes = {self._taxonomy.concept(head)} - self._taxonomy.broad
        elif " of " in singular:
            return self._analyse_of(singular)
        elif modifier and head.isdecimal():
            return self._kind_of(singular, modifier)
        elif head in self.collections and self.singular(modifier) in self.household:
            return self._amount_of(modifier, head)
        else:
            found = self._analyse_unlisted(singular)
        if head in self.packages:
            found.marginal |= self._as_contents(modifier)
        return found

    def _analyse_of(self, noun: str) -> Analysis:
        """A stack of chairs is chairs; a bottle of water is a water bottle."""
        head, _, rest = noun.partition(" of ")
        if head.rpartition(" ")[2] in self.collections:
            return self._amount_of(rest, head)
        found = self._analyse(f"{self.singular(rest)} {head}")
        found.parents |= self._analyse(head).same
        found.marginal |= self._as_contents(rest)
        return found

    def _analyse_unlisted(self, noun: str) -> Analysis:
        found = self._from_wordnet(noun) or Analysis({self._taxonomy.concept(noun)})
        words = noun.split()
        if len(words) < 2:
            return found
        listed = (at for at in range(1, len(words)) if " ".join(words[at:]) in self._taxonomy)
        split = next(listed, len(words) - 1)
        modifier, head = " ".join(words[:split]), self._analyse(" ".join(words[split:]))
        # WordNet may have the compound as something other than its head, like "sea horse". Its
        # artifacts are filed too loosely to tell: a "safety belt" is no belt there.
        sense = wordnet.sense(noun)
        if sense and sense.category != "artifact" and not head.same & found.remote:
            found.namesakes |= head.same
            return found
        # A zebra sofa is a zebra couch.
        found.same |= {self._taxonomy.concept(modifier + concept) for concept in head.same}
        found.parents |= head.same | head.parents
        found.remote |= head.remote
        if words[0] == "toy":
            found.remote.add(self._taxonomy.concept("toy"))
        return found

    def _from_wordnet(self, noun: str) -> Analysis | None:
        sense = wordnet.sense(noun)
        if sense is None:
            return None
        # The lexicon's nouns may have other senses than WordNet's, so they are never synonyms.
        listed = {name for name in sense.names if name in self._taxonomy}
        found = Analysis(self._taxonomy.concepts(set(sense.names) - listed))
        found.remote = self._taxonomy.concepts(wordnet.ancestors(noun))
        found.marginal = self._taxonomy.concepts(listed)
        # A plant may well be the geranium, but a box is not likely to be the coffin.
        if sense.category != "artifact":
            found.parents = set(found.remote)
        return found

    def _kind_of(self, noun: str, broader: str) -> Analysis:
        found = self._analyse(broader)
        found.parents |= found.same
        found.same = {self._taxonomy.concept(noun)}
        return found

    def _amount_of(self, member: str, collection: str) -> Analysis:
        found = self._kind_of(f"{self.singular(member)} {collection}", member)
        found.members = self._analyse(member).same
        return found

    def _as_contents(self, noun: str) -> set[str]:
        """What the noun names, if it is stuff that people name in place of its package."""
        singular = self.singular(noun)
        concepts = {self._taxonomy.concept(singular)}
        if " " in singular and singular not in self._taxonomy:  # tomato soup is soup
            concepts |= self._analyse(singular).parents
        return concepts if self._taxonomy.lineage(concepts) & self._contents else set()


@cache
def default_nouns() -> Nouns:
    """The bundled lexicon, read once."""
    return Nouns()
