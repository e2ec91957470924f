"""Text to tokens, in one way for descriptions, labels, names and areas, so that they compare."""

import re
import unicodedata

# Vowel signs of Hebrew, Arabic and South Asian scripts belong to words, though \w leaves them out.
_MARKS = r"\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0970-\u0eff"
_LETTER = rf"(?:[^\W\d_]|[{_MARKS}])"
_TOKEN = re.compile(
    rf"""
      (?P<initials> (?:[a-z]\.)+[a-z]\b (?:\.(?=\ *[a-z,]))? )
    | (?P<word> [a-z]+(?=n't\b) | n't\b | '(?:s|re|ll|ve|m|d)\b
              | {_LETTER}+ (?:'(?!(?:s|re|ll|ve|m|d)\b){_LETTER}+)*
              | \d+(?:st|nd|rd|th)\b | \d+(?:\.\d+)? | [%&] )
    | (?P<stop> [.!?;\u3002] )
    | (?P<pause> [,:()\[\]{{}}\u2013\u2014\u3001] | -- | (?<=\s)-(?=\s) | (?<=\w)\ {{2,}}(?=\w) )
    """,
    re.VERBOSE,
)
_PUNCTUATION = (",", ".")
_EXPANSIONS = {
    "n't": ("not",),
    "'re": ("are",),
    "'ll": ("will",),
    "'ve": ("have",),
    "'m": ("am",),
    "'d": ("would",),
    "&": ("and",),
    "cannot": ("can", "not"),
    # Typists and some recognisers leave apostrophes out.
    "cant": ("can", "not"),
    **{f"{word}s": (word, "'s") for word in ("that", "what", "there", "where")},
    **{f"{verb}nt": (verb, "not") for verb in ("is", "are", "was", "do", "does", "did", "has")},
}
_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall", "ai": "is"}

_QUOTES = str.maketrans(dict.fromkeys("\u2018\u2019\u02bc\u00b4", "'"))
# Letters that Unicode does not decompose into a plain letter and an accent.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "\u0131": "i"})
_ACCENTS = re.compile(r"(?<=[a-z])[\u0300-\u036f]+")
# Two small letters are needed, so that "iPad" and "TVs" stay whole.
_CAMEL = re.compile(r"(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety hundred"
_NUMBERS = {word: str(n) for n, word in enumerate(_SMALL.split())} | {
    word: str(10 * n) for n, word in enumerate(_TENS.split(), start=2)
}


def tokenize(text: str) -> list[str]:
    """Lower-case words, numbers, "'s" and "%", with "," for a pause and "." for a sentence end."""
    tokens: list[str] = []
    for initials, word, stop, _pause in _TOKEN.findall(_fold(text)):
        if word in _EXPANSIONS:
            if word == "n't" and tokens:
                tokens[-1] = _BEFORE_NOT.get(tokens[-1], tokens[-1])
            tokens += _EXPANSIONS[word]
        elif word:
            tokens.append(word if word == "'s" else word.replace("'", ""))
        elif initials:
            tokens.append(initials.replace(".", ""))
        else:
            _punctuate(tokens, "." if stop else ",")
    return tokens


def words_of(name: str) -> tuple[str, ...]:
    """The tokens of a label or name without punctuation; "CoffeeTable" is two words."""
    return tuple(token for token in tokenize(_CAMEL.sub(" ", name)) if token not in _PUNCTUATION)


def digits(word: str) -> str:
    """One spelling for a number, so that "two", "02" and "2" compare equal."""
    if word.isdecimal():
        return word.lstrip("0") or "0"
    return _NUMBERS.get(word, word)


def _fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    decomposed = unicodedata.normalize("NFKD", text.translate(_QUOTES)).casefold()
    return unicodedata.normalize("NFC", _ACCENTS.sub("", decomposed.translate(_PLAIN)))


def _punctuate(tokens: list[str], mark: str) -> None:
    """Keep the strongest mark of a run, and none before the first word."""
    if not tokens:
        return
    if tokens[-1] not in _PUNCTUATION:
        tokens.append(mark)
    elif mark == ".":
        tokens[-1] = mark
