"""The little that planning has to know about a value, so that one plan can serve many turns."""

import re
from functools import lru_cache

from whichone.generate.english import AUXILIARIES, CLASSES, LISTS, PATTERNS
from whichone.words.inflection import is_plural, singular
from whichone.words.wordnet import may_be_person

_CACHED_VALUES = 4096
_WORDS = re.compile(r"\w[\w'-]*|[^\w\s]")
_TIME = re.compile(PATTERNS["time"])
_LINKS = ("conjunction", "preposition", "subordinator", "wh", "pronoun")
_JOINERS = {*(w for w, kind in CLASSES.items() if kind in _LINKS), *AUXILIARIES, ";", "?"} - {"of"}
_TAILS = {"of", *LISTS["particles"]}


@lru_cache(_CACHED_VALUES)
def traits_of(value: str) -> tuple[str, str]:
    return _trait(value), _form(value)


def _form(value: str) -> str:
    """What of it could be heard to take in the next item of a list, or be taken in by the last.

    bare       "hats"        counted  "12 ties", "the silk ties"
    described  "silk ties"   tailed   "10% off ties"
    """
    first, *rest = value.split() or [""]
    if not (rest or value.isalpha()) or (rest and first[0].isupper() and rest[-1][0].isupper()):
        return ""  # a number, or a name
    if not _TAILS.isdisjoint(rest[:-1]):
        return "tailed"
    if first.lower() in LISTS["quantifiers"] - LISTS["a"] or not first[0].isalpha():
        return "counted"
    if CLASSES.get(first.lower()) == "determiner":
        return "counted" * (len(rest) > 1)
    return "described" * rest[-1].isalpha() if rest else "bare"


def _trait(value: str) -> str:
    """What kind of words a value is.

    denial    "nothing"             amount    "$4", "three"      grade   "high"
    pointer   "it", "that one"      quantity  "a bag of lemons"  plural  "Christmas lights"
    compound  "fish and chips"      name      "Aldi"             person  "nurse"
    time      "Monday", "5 pm"
    """
    words = _WORDS.findall(value)
    first, last = words[0].lower(), words[-1]
    if LISTS["denials"].intersection([first, *words]):
        return "denial"
    if LISTS["pointers"].intersection(words) and LISTS["periods"].isdisjoint(words):
        return "pointer"
    if _TIME.search(value):
        return "time"
    # Whatever follows "crates for the china" may be heard as part of it.
    is_measure = value[-1].isdigit() and (first in LISTS["quantifiers"] or first[0].isdigit())
    if (_JOINERS.intersection(words) and not is_measure) or ", " in value:
        return "compound"
    is_title = value.istitle() and (len(words) > 1 or value == "A")
    if not first[0].isalpha() or (first in LISTS["quantifiers"] and not is_title):
        has_noun = " " in value and last.isalpha()
        return "quantity" if has_noun else "amount"
    if value in LISTS["grades"]:
        return "grade"
    if not last.islower():
        return "name"  # which may look plural, as "Starbucks" does
    if is_plural(value):
        return "plural"
    return "person" if is_person(last) else ""


def is_person(noun: str) -> bool:
    noun = singular(noun)
    return noun in LISTS["people"] or may_be_person(noun)
