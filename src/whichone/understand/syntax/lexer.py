"""Text to tokens: typos mended, compound nouns joined, and each word given its classes."""

from collections.abc import Iterator
from functools import cache
from itertools import zip_longest

from whichone.memory import remembered
from whichone.understand.syntax.grammar import Grammar
from whichone.understand.syntax.patterns import Symbols
from whichone.understand.value import Value
from whichone.understand.vocabulary import Vocabulary
from whichone.words.nouns import Nouns
from whichone.words.numbers import respell
from whichone.words.spelling import Speller, is_english
from whichone.words.text import digits, tokenize

_MAY_BE_IN_NAMES = frozenset({"ADJECTIVE", "COLOUR", "COMMAND", "DEGREE", "PUT", "SHADE", "WORD"})
_DESCRIPTIVE = frozenset({"ADJECTIVE", "COLOUR"})
_CONTENT = _DESCRIPTIVE | {"NOUN", "GUESS", "TRAIT", "OTHER"}
_JOINING = frozenset({"and", "or", ",", "no", "sorry", "i", "mean", "meant"})
_UNITS = frozenset({"%", "percent", "degrees", "of"})


class Token(Value, frozen=True):
    text: str
    symbols: Symbols
    skip: float  # the cost of leaving it out


class Lexer:
    """Reads text with one scene's words in mind."""

    def __init__(self, grammar: Grammar, vocabulary: Vocabulary) -> None:
        self._grammar = grammar
        self._vocabulary = vocabulary
        self._nouns = vocabulary.nouns
        self._prefixes = _prefixes(vocabulary.phrases)
        self._household_prefixes = _household_prefixes(self._nouns)
        self._scene_nouns = vocabulary.phrases | {
            self._nouns.singular(label.rpartition(" ")[2]) for label in vocabulary.labels
        }
        self._other_nouns = _other_nouns(grammar, self._nouns)
        self._token = remembered(self._classify)

    def tokens(self, text: str) -> list[Token]:
        said = respell(tokenize(text)) if self._vocabulary.is_home else tokenize(text)
        words = self._without_hesitations([self._token(word) for word in said])
        words = _with_elided_nouns(self._as_meant(words))
        tokens, start = [], 0
        while start < len(words):
            token, start = self._longest_noun(words, start)
            tokens.append(token)
        return _with_purposes(tokens) if self._vocabulary.is_home else tokens

    @staticmethod
    def _without_hesitations(tokens: list[Token]) -> list[Token]:
        kept: list[Token] = []
        hesitating = False
        for token in tokens:
            if "HESITATION" in token.symbols:
                hesitating = True
                if kept and kept[-1].text in ",.":
                    kept.pop()
            elif not (hesitating and token.text in ",."):
                hesitating = False
                kept.append(token)
        return kept

    def _as_meant(self, tokens: list[Token]) -> list[Token]:
        """Undo a recogniser's slips: "the lap top", "on the write"."""
        misheard, rank, known = self._grammar.misheard, self._grammar.rank, self._vocabulary.words
        kept = tokens[:1]
        for token in tokens[1:]:
            last, word = kept[-1], token.text
            if last.text + word in self._scene_nouns and self._is_split(last, token):
                kept[-1] = self._token(last.text + word)
            elif last.text.endswith("ty") and "NUMBER" in last.symbols and 0 < rank(word) < 10:
                kept[-1] = self._token(f"{int(digits(last.text)) + rank(word)}th")  # "twenty-first"
            elif word in misheard and word not in known and misheard[word][0] in last.symbols:
                kept.append(self._token(misheard[word][1]))
            else:
                kept.append(token)
        return kept

    def _is_split(self, first: Token, second: Token) -> bool:
        phrase = f"{first.text} {second.text}"
        return (
            min(len(first.text), len(second.text)) > 2
            and phrase not in self._nouns.household
            and phrase not in self._scene_nouns
        )

    def _longest_noun(self, words: list[Token], start: int) -> tuple[Token, int]:
        best, phrase, end = (words[start], start + 1), digits(words[start].text), start + 1
        if phrase not in self._prefixes and phrase not in self._household_prefixes:
            return best
        # "The top shelf" is a shelf at the top, unless the scene has something of that name.
        descriptive = not _DESCRIPTIVE.isdisjoint(words[start].symbols)
        while end < len(words) and (phrase in self._prefixes or phrase in self._household_prefixes):
            word, end = words[end].text, end + 1
            if word in ("'s", ",") and phrase in self._prefixes:
                continue
            phrase = f"{phrase} {digits(word)}"
            singular = self._nouns.singular(phrase)
            if (
                phrase in self._vocabulary.phrases
                or (singular in self._vocabulary.phrases and not self._is_in_area(singular))
                or singular in self._nouns.rooms
                or (
                    singular in self._nouns.household and not (descriptive and self._splits(phrase))
                )
            ):
                best = Token(phrase, _NOUN, self._grammar.skip["NOUN"]), end
        return best

    def _is_in_area(self, name: str) -> bool:
        """Whether a name is an area and a kind: "kitchen lights" are more than Kitchen Light."""
        area, _, kind = name.rpartition(" ")
        return area in self._vocabulary.areas and kind in self._vocabulary.labels

    def _splits(self, phrase: str) -> bool:
        """Whether the scene knows the phrase's last word better than the whole of it."""
        fit, head = self._nouns.fit, phrase.rpartition(" ")[2]
        labels = self._vocabulary.labels
        return max((fit(head, label) for label in labels), default=0) > max(
            (fit(phrase, label) for label in labels), default=0
        )

    def _classify(self, word: str) -> Token:
        symbols = self._symbols(word)
        if symbols == _UNKNOWN and not is_english(word):
            general = _general_speller(self._grammar, self._nouns)
            guesses = filter(None, (self._vocabulary.speller.suggest(word), general.suggest(word)))
            word = max(guesses, key=lambda guess: guess[1], default=(word, 0.0))[0]
            symbols = self._symbols(word)
        costs = self._grammar.skip
        skip = min((costs[name] for name in symbols if name in costs), default=costs["default"])
        return Token(word, symbols, skip)

    def _symbols(self, word: str) -> Symbols:
        listed = self._grammar.classes.get(word, frozenset())
        symbols = set(listed)
        scene, singular = self._vocabulary, self._nouns.singular(word)
        if digits(word).isdecimal():
            return listed | ({"TAG"} if "ONE" in listed else {"NUMBER", "TAG"})
        if not listed and self._grammar.rank(word):
            return _ORDINAL
        if len(word) == 1 and word.isalpha() and (not listed or word in scene.name_words):
            symbols.add("TAG")
        if "PREPOSITION" in listed and word in scene.attribute_words:
            symbols.add("STATE")  # "the lamp that is on"
        if not listed or not _MAY_BE_IN_NAMES.isdisjoint(listed):
            symbols.update(self._as_stated(word))
        if "ONE" not in listed and (
            word in self._scene_nouns
            or singular in self._scene_nouns
            or singular in self._nouns.household
            or (listed <= {word} and singular in self._other_nouns)
            or (not symbols and self._nouns.is_thing(singular))
        ):
            symbols.update(_NOUN)
        if not symbols and word.endswith("ly") and is_english(word):
            return _ADVERB
        return frozenset(symbols) or _UNKNOWN

    def _as_stated(self, word: str) -> Iterator[str]:
        """The symbols that a word has from the scene's names, areas and attributes."""
        scene = self._vocabulary
        if word in scene.name_words or word in scene.area_words:
            yield from ("NAME", "TAG", "GUESS")
            # "Anna's" and "kitchen" describe a thing; the "mug" of Anna's Mug does not.
            if word in scene.area_words or self._nouns.singular(word) not in self._nouns.household:
                yield "TRAIT"
        if word in scene.attribute_words or word in self._grammar.contrasts:
            yield "TRAIT"


_NOUN = frozenset({"NOUN", "HEAD"})
_ORDINAL = frozenset({"ORDINAL"})
_ADVERB = frozenset({"WORD"})  # never the noun
_UNKNOWN = frozenset({"WORD", "GUESS"})


def _with_elided_nouns(words: list[Token]) -> list[Token]:
    """Make "fan 1 and 2" into "fan 1 and fan 2"."""
    kept: list[Token] = []
    noun = None  # the last one with a number, while only joining words have followed
    for token, following in zip_longest(words, words[1:]):
        if "NUMBER" in token.symbols or token.text == "one":
            if kept and "NOUN" in kept[-1].symbols:
                noun = kept[-1]
            elif noun and kept[-1].text in _JOINING and not _is_counted(following):
                kept.append(noun)
        elif token.text not in _JOINING:
            noun = None
        kept.append(token)
    return kept


def _is_counted(token: Token | None) -> bool:
    return token is not None and (token.text in _UNITS or not _CONTENT.isdisjoint(token.symbols))


def _with_purposes(tokens: list[Token]) -> list[Token]:
    """In a home, the verb in "the heat lamp" tells it from other lamps, so it must be tested."""
    for at in range(1, len(tokens) - 1):
        before, token, after = tokens[at - 1 : at + 2]
        if "COMMAND" in token.symbols and before.text == "the" and "NOUN" in after.symbols:
            tokens[at] = token.replace(symbols=token.symbols | {"TRAIT"})
    return tokens


def _prefixes(phrases: frozenset[str]) -> frozenset[str]:
    split = [phrase.split() for phrase in phrases if " " in phrase]
    return frozenset(" ".join(words[:end]) for words in split for end in range(1, len(words)))


@cache
def _household_prefixes(nouns: Nouns) -> frozenset[str]:
    return _prefixes(nouns.household | nouns.rooms)


@cache
def _other_nouns(grammar: Grammar, nouns: Nouns) -> frozenset[str]:
    return nouns.rooms | nouns.parts | frozenset(grammar.signs)


@cache
def _general_speller(grammar: Grammar, nouns: Nouns) -> Speller:
    return Speller({*grammar.classes, *(noun for noun in nouns.household if " " not in noun)})
