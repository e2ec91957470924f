"""One word to a token: a typo mended, and its classes found."""

from functools import cache

from whichone.caching import new_memory, remembered
from whichone.meaning.concepts import UNSAID, Span
from whichone.read.syntax.grammar import Grammar
from whichone.read.syntax.patterns import Symbols
from whichone.scene.vocabulary import Vocabulary
from whichone.value import Value
from whichone.words.codes import split_codes
from whichone.words.nouns import Nouns
from whichone.words.spelling import FUNCTION_WORDS, Speller, is_english
from whichone.words.text import digits

_MAY_BE_IN_NAMES = frozenset({"ADJECTIVE", "COLOUR", "COMMAND", "DEGREE", "PUT", "SHADE", "WORD"})
NOUN = frozenset({"NOUN", "HEAD"})
VERBS = frozenset({"COMMAND", "PICK", "PUT"})
UNKNOWN = frozenset({"WORD", "GUESS"})
_CODE = frozenset({"TRAIT"})


class Token(Value, frozen=True):
    text: str
    symbols: Symbols
    skip: float  # the cost of leaving it out
    span: Span = UNSAID


STOP = Token(".", frozenset("."), 0.0)  # stands before the first word and after the last


class TooComplexError(Exception):
    """The text passes a limit of length, nesting or listing."""


class WordClasses:
    """The grammar's classes, with those that one scene's words add."""

    def __init__(self, grammar: Grammar, vocabulary: Vocabulary) -> None:
        self.grammar, self.vocabulary, self.nouns = grammar, vocabulary, vocabulary.nouns
        heads = {self.nouns.singular(label.rpartition(" ")[2]) for label in vocabulary.labels}
        self.scene_nouns = vocabulary.phrases | heads
        self.wholes = self.scene_nouns.union(vocabulary.name_words)
        # Each two neighbours in a name, by how they look when run together, if that is no word.
        joined = {pair.replace(" ", ""): pair.split() for pair in sorted(vocabulary.neighbours)}
        taken = {word for word in joined if word in vocabulary.words or word in grammar.classes}
        self.halves = {word: pair for word, pair in joined.items() if word not in taken}
        self.memory = new_memory()

    def is_in_scene(self, word: str) -> bool:
        return word in self.vocabulary.words or self.nouns.singular(word) in self.scene_nouns

    @remembered
    def is_named(self, noun: str) -> bool:
        """Whether it has a word of some name or area, other than a number."""
        words, scene = [w for w in noun.split() if not digits(w).isdecimal()], self.vocabulary
        forms = (*words, *map(self.nouns.singular, words))
        return any(form in scene.name_words or form in scene.area_words for form in forms)

    def token(self, word: str, span: Span) -> Token:
        known = self._token(word)
        return Token(known.text, known.symbols, known.skip, span)

    @remembered
    def _token(self, word: str) -> Token:
        if self.is_code(word):  # to skip it would be to take another part
            return Token(word, _CODE, self.grammar.skip["NOUN"])
        symbols = self._symbols(word)
        if symbols == UNKNOWN and not is_english(word):
            general = _general_speller(self.grammar, self.nouns)
            guesses = filter(None, (self.vocabulary.speller.suggest(word), general.suggest(word)))
            word = max(guesses, key=lambda guess: guess[1], default=(word, 0.0))[0]
            symbols = self._symbols(word)
        if self.nouns.purposes.verb(word):
            symbols |= {"PURPOSE"}
        return self.with_symbols(Token(word, symbols, 0.0), symbols)

    def is_code(self, word: str) -> bool:
        """A part number describes, counts nothing, and is never mended."""
        series = self.vocabulary.series
        rest, codes = split_codes(word) if series else (word, ())
        return not rest and any(c.series or "" in series for c in codes if not c.is_serial)

    def with_symbols(self, token: Token, symbols: Symbols) -> Token:
        costs = self.grammar.skip
        skip = min((costs[name] for name in symbols if name in costs), default=costs["default"])
        return token.replace(symbols=symbols, skip=skip)

    def _symbols(self, word: str) -> Symbols:
        listed = self.grammar.classes.get(word, frozenset())
        scene, nouns, glossary = self.vocabulary, self.nouns, self.grammar.glossary
        symbols, singular = set(listed), nouns.singular(word)
        if digits(word).isdecimal():
            return listed | ({"TAG"} if "ONE" in listed else {"NUMBER", "TAG"})
        if not listed and self.grammar.rank(word):
            return frozenset({"ORDINAL"})
        if len(word) == 1 and word.isalpha() and (not listed or word in scene.name_words):
            symbols.add("TAG")
        if "PREPOSITION" in listed and word in scene.attribute_words:
            symbols.add("STATE")  # "the lamp that is on"
        is_free = not listed or (listed == {word} and word not in FUNCTION_WORDS)
        if is_free or not _MAY_BE_IN_NAMES.isdisjoint(listed):
            is_area = word in scene.area_words
            if is_area or word in scene.name_words:
                # "Anna's" and "kitchen" describe a thing; the "mug" of Anna's Mug does not.
                symbols.update(("NAME", "TAG", "GUESS"))
                symbols.update(["TRAIT"] * (is_area or singular not in nouns.household))
            if word in scene.attribute_words or word in glossary.contrasts:
                symbols.add("TRAIT")
        is_place = singular in nouns.rooms or singular in nouns.parts or singular in glossary.signs
        is_own = word in self.scene_nouns or singular in self.scene_nouns
        is_noun = is_own or singular in nouns.household or (is_place and listed <= {word})
        if "ONE" not in listed and (is_noun or (not symbols and nouns.is_thing(singular))):
            symbols.update(NOUN)
        if not symbols and word.endswith("ly") and is_english(word):
            return frozenset({"WORD"})  # never the noun
        return frozenset(symbols) or UNKNOWN


@cache
def _general_speller(grammar: Grammar, nouns: Nouns) -> Speller:
    return Speller({*grammar.classes, *(noun for noun in nouns.household if " " not in noun)})
