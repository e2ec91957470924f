"""Text to tokens, in one way for descriptions, labels, names and areas, so that they compare."""

import re
import unicodedata
from itertools import pairwise

from whichone.files import bundled
from whichone.value import Value

SPELLING = bundled(__file__, "spelling.toml")

# Vowel signs of Hebrew, Arabic and South Asian scripts belong to words, though \w leaves them out.
_MARKS = r"\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0970-\u0eff"
_LETTER = rf"(?:[^\W\d_]|[{_MARKS}])"
_TOKEN = re.compile(
    rf"""
      (?P<plain> [a-z]++ (?= [ ,] | \.?$ ) )  # most words; the same as `word`, but quicker
    | (?P<initials> (?:[a-z]\.)+[a-z]\b (?:\.(?=\ *[a-z,]))? )
    | (?P<word> [a-z]+(?=n't\b) | n't\b | '(?:s|re|ll|ve|m|d)\b
              | {_LETTER}+ (?:'(?!(?:s|re|ll|ve|m|d)\b){_LETTER}+)*
              | \d+(?:st|nd|rd|th)\b | \d+(?:\.\d+)? | [%&] )
    | (?P<stop> [.!?;\u3002] )
    | (?P<pause> [,:()\[\]{{}}\u2013\u2014\u3001] | -- | (?<=\s)-(?=\s) | (?<=\w)\ {{2,}}(?=\w) )
    """,
    re.VERBOSE,
)
_PUNCTUATION = (",", ".")
_EXPANSIONS = {short: full.split() for short, full in SPELLING["expansions"].items()}
_BEFORE_NOT: dict[str, str] = SPELLING["before_not"]

_QUOTES = str.maketrans(dict.fromkeys("\u2018\u2019\u02bc\u00b4", "'"))
# Letters that Unicode does not decompose into a plain letter and an accent.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "\u0131": "i"})
_ACCENTS = re.compile(r"(?<=[a-z])[\u0300-\u036f]+")
# Two small letters are needed, so that "iPad" and "TVs" stay whole.
CAMEL = re.compile(r"(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")

_SMALL, _TENS = SPELLING["numbers"]["small"].split(), SPELLING["numbers"]["tens"].split()
_NUMBERS = {word: str(n) for n, word in enumerate(_SMALL)}
_NUMBERS |= {word: str(10 * n) for n, word in enumerate(_TENS, start=2)}


class Word(Value, frozen=True):
    text: str
    span: tuple[int, int]  # where it starts and ends in the text as it was given

    def through(self, last: "Word", text: str) -> "Word":
        """One word in place of those from this to the last."""
        return Word(text, (self.span[0], last.span[1]))


def tokenize(text: str) -> list[str]:
    """Lower-case words, numbers, "'s" and "%", with "," for a pause and "." for a sentence end."""
    return [word.text for word in spanned(text)]


def spanned(text: str) -> list[Word]:
    """The same tokens, each with its place. The two words of "cannot" share one."""
    folded, places = (text.lower(), None) if text.isascii() else _fold(text)
    words: list[Word] = []
    for match in _TOKEN.finditer(folded):
        said, kind, span = match[0], match.lastgroup, match.span()
        span = (places[span[0]][0], places[span[1] - 1][1]) if places else span
        if said in _EXPANSIONS:
            if said == "n't" and words:
                words[-1] = words[-1].replace(text=_BEFORE_NOT.get(words[-1].text, words[-1].text))
            words += [Word(each, span) for each in _EXPANSIONS[said]]
        elif kind == "plain" or said == "'s":
            words.append(Word(said, span))
        elif kind in ("word", "initials"):
            words.append(Word(said.replace("'" if kind == "word" else ".", ""), span))
        else:
            _punctuate(words, Word("." if kind == "stop" else ",", span))
    return words


def words_of(name: str) -> tuple[str, ...]:
    """The tokens of a label or name without punctuation; "CoffeeTable" is two words."""
    return tuple(token for token in tokenize(CAMEL.sub(" ", name)) if token not in _PUNCTUATION)


def digits(word: str) -> str:
    """One spelling for a number, so that "two", "02" and "2" compare equal."""
    if word.isdecimal():
        return word.lstrip("0") or "0"
    return _NUMBERS.get(word, word)


def is_number(word: str) -> bool:
    return digits(word)[-1:].isdecimal()


def _fold(text: str) -> tuple[str, list[tuple[int, int]]]:
    """Lower case without accents, and where each of its characters came from."""
    starts = [at for at, letter in enumerate(text) if not at or not _combines(letter)]
    folded, places = "", []
    for start, end in pairwise([*starts, len(text)]):
        letter = unicodedata.normalize("NFKD", text[start:end].translate(_QUOTES)).casefold()
        letter = unicodedata.normalize("NFC", _ACCENTS.sub("", letter.translate(_PLAIN)))
        folded += letter
        places += [(start, end)] * len(letter)
    return folded, places


def _combines(letter: str) -> bool:
    """Whether it joins the letter before: an accent, or the vowel or end of a Korean syllable."""
    first = unicodedata.normalize("NFKD", letter)[0]
    return unicodedata.category(first)[0] == "M" or "\u1160" <= first <= "\u11ff"


def _punctuate(words: list[Word], mark: Word) -> None:
    """Keep the strongest mark of a run, and none before the first word."""
    if not words:
        return
    if words[-1].text not in _PUNCTUATION:
        words.append(mark)
    elif mark.text == ".":
        words[-1] = mark
