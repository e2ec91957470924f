"""Puts a row of words as the speaker meant it, before any phrase is looked for."""

from functools import cached_property
from itertools import pairwise, zip_longest

from whichone.understand.syntax.asides import REQUESTING, without_asides
from whichone.understand.syntax.tokens import NOUN, Token, WordClasses
from whichone.words import wordnet
from whichone.words.text import digits

_MOST_PIECES = 4  # of one word: "h d m i"
_MOST_LISTED = 150  # tokens
_UPS_AND_DOWNS = frozenset({"up", "down", "out"})
_ARTICLES = frozenset({"the", "my", "our", "all", "both"})
_POLITE = frozenset({"please", "can", "could", "would", "will", "go", "where", "i"})
_CONTENT = frozenset({"ADJECTIVE", "COLOUR", "NOUN", "GUESS", "TRAIT", "OTHER"})
_NAMING, _TWO_FACED = frozenset({"NOUN", "TRAIT"}), frozenset({"COLOUR", "COMMAND", "FILLER"})
_DESCRIBING = frozenset({"DET", "A", "ALL", "ADJECTIVE", "COLOUR", "ORDINAL", "TRAIT"})
_AFTER_VERBS = frozenset({"be", "you", "i", "we", "see", "not"})
_JOINING = frozenset({"and", "or", ",", "no", "sorry", "i", "mean", "meant"})
_PAUSES = frozenset({",", "."})
_NO_SUCH_THING = "list that long"  # the reply is then "I don't see a list that long"
_EXCEPTING = frozenset({"except", "but", "not"})
_SPANNING = frozenset({"through", "thru"})
_UNITS = frozenset({"%", "percent", "degrees", "of"})


class Repairs:
    def __init__(self, classes: WordClasses) -> None:
        self._classes, self._token = classes, classes.token
        self._grammar, self._vocabulary = classes.grammar, classes.vocabulary
        self._wholes = classes.scene_nouns.union(classes.vocabulary.name_words)

    def tokens(self, words: list[str]) -> list[Token]:
        tokens = list(map(self._token, self._respaced(words)))
        symbols = frozenset().union(*[token.symbols for token in tokens])
        tokens = _without_hesitations(tokens) if "HESITATION" in symbols else tokens
        tokens = without_asides(self._with_roles(self._as_meant(tokens)), self._classes)
        tokens = self._with_opening(tokens)
        return self._with_elided_nouns(tokens) if "NUMBER" in symbols else tokens

    def _respaced(self, words: list[str]) -> list[str]:
        """The scene's own spacing: "lap top", "t v", "undercabinet"."""
        kept: list[str] = []
        for word in words:
            may_join = kept and (len(word) == 1 or kept[-1] + word in self._wholes)
            if may_join and (pieces := self._pieces(kept, word)):
                kept[-pieces:] = ["".join((*kept[-pieces:], word))]
            else:
                kept += self._pairs.get(word) or (word,)
        return kept

    def _pieces(self, before: list[str], word: str) -> int:
        """How many of the words before belong with this one."""
        classes, last = self._classes, before[-1]
        if len(word) == 1 == len(last):
            for count in reversed(range(1, _MOST_PIECES)):
                letters = "".join(before[-count:]) + word
                if len(letters) == count + 1 and classes.is_known(letters) and letters.isalpha():
                    return count
        return int(self._is_split(last, word))

    def _is_split(self, last: str, word: str) -> bool:
        classes, joined, phrase = self._classes, last + word, f"{last} {word}"
        if joined in self._vocabulary.name_words:
            is_split = len(word) > 1 and last not in ("a", "i") and joined.isalpha()
            return is_split and phrase not in self._spaced and joined not in self._grammar.classes
        return (
            joined in classes.scene_nouns
            and min(len(last), len(word)) > 2
            and phrase not in self._vocabulary.nouns.household
            and phrase not in classes.scene_nouns
        )

    @cached_property
    def _spaced(self) -> set[str]:
        """Each two words that are neighbours in some name."""
        names = map(str.split, self._vocabulary.names)
        return {f"{first} {second}" for name in names for first, second in pairwise(name)}

    @cached_property
    def _pairs(self) -> dict[str, list[str]]:
        """Those pairs, by how they look when run together, unless that is some other word."""
        joined = ((pair.replace(" ", ""), pair) for pair in sorted(self._spaced))
        taken, classes = self._vocabulary.words, self._grammar.classes
        return {w: pair.split() for w, pair in joined if w not in taken and w not in classes}

    def _as_meant(self, tokens: list[Token]) -> list[Token]:
        """Undo a recogniser's slips, such as "on the write", and give numbers one form."""
        misheard, rank = self._grammar.misheard, self._grammar.rank
        kept = tokens[:1]
        for token in tokens[1:]:
            last, word = kept[-1], token.text
            if "NUMBER" in last.symbols and last.text.endswith("ty") and 0 < rank(word) < 10:
                kept[-1] = self._token(f"{int(digits(last.text)) + rank(word)}th")  # "twenty-first"
            elif word in misheard and self._is_misheard(last, word):
                kept.append(self._token(misheard[word][1]))
            elif last.text == "back" and word in ("on", "off") and self._vocabulary.is_home:
                kept[-1] = token  # "turn the light back on"
            elif word == "one" and f"{last.text} 1" in self._spaced:
                kept.append(self._token("1"))
            else:
                kept.append(token)
        return kept

    def _is_misheard(self, last: Token, word: str) -> bool:
        after, _ = self._grammar.misheard[word]
        return after in last.symbols and word not in self._vocabulary.words

    def _with_roles(self, tokens: list[Token]) -> list[Token]:
        """Take from each word the classes that its neighbours rule out."""
        for at in range(1, len(tokens)):
            token = tokens[at]
            if not _TWO_FACED.isdisjoint(token.symbols) and not _NAMING.isdisjoint(token.symbols):
                following = tokens[at + 1] if at + 1 < len(tokens) else self._token(".")
                if wrong := token.symbols & self._ruled_out(tokens[at - 1], token, following):
                    tokens[at] = self._classes.with_symbols(token.text, token.symbols - wrong)
        return tokens

    def _ruled_out(self, last: Token, token: Token, following: Token) -> set[str]:
        is_last = following.text == "."
        if last.text == "not" and is_last:
            return {"COMMAND"}  # "the bottle that is not empty"
        if "COLOUR" in token.symbols and "NOUN" in last.symbols and is_last:
            return (
                set() if self._classes.is_in_scene(token.text) else set(NOUN)
            )  # "the lamp orange"
        is_described = "NOUN" in token.symbols and not _DESCRIBING.isdisjoint(last.symbols)
        if is_described and last.text != "that" and following.text not in _AFTER_VERBS:
            return {"FILLER"}  # "the green can"
        return set()

    def _with_opening(self, tokens: list[Token]) -> list[Token]:
        """Drop the "robot" of "robot, stop"; make a verb of "pop" in "pop the kettle on"."""
        for at, token in enumerate(tokens[:-1]):
            if "FILLER" in token.symbols or token.text in (",", "you"):
                continue
            rest = tokens[at + 1 :]
            if self._is_address(token, rest):
                return self._with_opening(rest)
            if self._is_verb(token, rest):
                verb = token.symbols - {"TRAIT"} if "COMMAND" in token.symbols else {"COMMAND"}
                return [*tokens[:at], token.replace(symbols=frozenset(verb)), *rest]
            break
        return tokens

    def _is_address(self, token: Token, rest: list[Token]) -> bool:
        if token.text not in self._grammar.addressees or token.text in self._vocabulary.words:
            return False
        request = next((each for each in rest if each.text != ","), token)
        return not REQUESTING.isdisjoint(request.symbols) or request.text in _POLITE

    def _is_verb(self, token: Token, rest: list[Token]) -> bool:
        if "COMMAND" in token.symbols:
            return self._vocabulary.is_home  # "open garage door 1" describes no open door
        if "NOUN" not in token.symbols or self._classes.is_in_scene(token.text):
            return False
        following = rest[1:] if rest[0].text in _UPS_AND_DOWNS else rest
        is_before_object = bool(following) and following[0].text in _ARTICLES
        return is_before_object and "v" in wordnet.word_classes(token.text)

    def _with_elided_nouns(self, words: list[Token]) -> list[Token]:
        """Make "fans 1 and 2" into "fan 1 and fan 2", and spell out "bins 1 through 4"."""
        kept: list[Token] = []
        noun = None  # the last one with a number, while only joining words have followed
        for token, following in zip_longest(words, words[1:]):
            last = kept[-1] if kept else token
            if "NUMBER" not in token.symbols and token.text != "one":
                noun = noun if token.text in _JOINING or token.text in _SPANNING else None
            elif "NOUN" in last.symbols and following and following.text in _JOINING | _SPANNING:
                noun = kept[-1] = self._singular(last)
            elif noun and last.text in _SPANNING:
                kept[-1:] = self._spanned(noun, kept[-2], token, _MOST_LISTED - len(kept))
            elif last.text in (_JOINING if noun else _EXCEPTING) and not _is_counted(following):
                nouns = (self._singular(each) for each in reversed(kept) if "NOUN" in each.symbols)
                if noun := noun or next(nouns, None):
                    kept.append(noun)
            kept.append(token)
        return kept

    def _singular(self, noun: Token) -> Token:
        return self._token(self._vocabulary.nouns.singular(noun.text))

    def _spanned(self, noun: Token, first: Token, last: Token, room: int) -> list[Token]:
        """What "through" stands for. A range too long to list gets a member that no scene has."""
        joint, ends = self._token("and"), (digits(end.text)[:9] for end in (first, last))
        low, high = sorted(int(end) if end.isdecimal() else 1 for end in ends)
        if 3 * (high - low) > room:
            return [joint, self._token("a"), noun.replace(text=_NO_SUCH_THING), joint, noun]
        between = (self._token(str(number)) for number in range(low + 1, high))
        return [*(token for number in between for token in (joint, noun, number)), joint, noun]


def _without_hesitations(tokens: list[Token]) -> list[Token]:
    kept: list[Token] = []
    hesitating = False
    for token in tokens:
        if "HESITATION" in token.symbols:
            hesitating = True
            if kept and kept[-1].text in _PAUSES:
                kept.pop()
        elif not (hesitating and token.text in _PAUSES):
            hesitating = False
            kept.append(token)
    return kept


def _is_counted(token: Token | None) -> bool:
    return token is not None and (token.text in _UNITS or not _CONTENT.isdisjoint(token.symbols))
