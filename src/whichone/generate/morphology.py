"""Inflection, and the choice between "a" and "an"."""

import re
import unicodedata

from whichone.generate.english import (
    IRREGULAR_VERBS,
    LISTS,
    PLURALS,
    SINGULAR_VERBS,
    SYNONYMS,
    UNITS,
)

_SINGULARS = {plural: singular for singular, plural in PLURALS.items()}
_PLURAL_VERBS = {singular: plural for plural, singular in SINGULAR_VERBS.items()}
_VOWEL_SOUNDS = tuple(LISTS["vowel_sounds"])
_CONSONANT_SOUNDS = tuple(LISTS["consonant_sounds"])
_FIRST_WORD = re.compile(r"\d[\d,]*|[^\W\d_]+-?")
_CONSONANT_Y = re.compile(r"[^aeiou]y$")
_FORMS = ("base", "s", "ing", "past", "participle")


def _add_s(word: str) -> str:
    if _CONSONANT_Y.search(word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")


def _drop_s(word: str) -> str:
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "zzes", "ches", "shes")) else word[:-1]


def inflect(verb: str, form: str) -> str:
    """A verb's "base", "s", "ing", "past" or "participle" form."""
    if form == "base":
        return verb
    if form == "s":
        return SINGULAR_VERBS.get(verb) or (verb + "es" if verb.endswith("o") else _add_s(verb))
    stem = verb + verb[-1] if verb in LISTS["doubling"] else verb
    if form == "ing":
        return (stem[:-1] if re.search("..[^e]e$|use$", stem) else stem) + "ing"
    if verb in IRREGULAR_VERBS:
        return IRREGULAR_VERBS[verb][form == "participle"]
    return stem[:-1] + "ied" if _CONSONANT_Y.search(stem) else stem.removesuffix("e") + "ed"


_VERBS = {*LISTS["verbs"], *IRREGULAR_VERBS, *(verb.split()[0] for verb in SYNONYMS)} - {"be"}
# Where forms are spelt alike, the earlier form wins.
KNOWN_VERBS = {inflect(v, form): (v, form) for form in reversed(_FORMS) for v in sorted(_VERBS)}


def analyse_verb(word: str) -> tuple[str, str]:
    """The lemma and form of a word that is taken to be a verb."""
    if word in KNOWN_VERBS:
        return KNOWN_VERBS[word]
    if len(word) > 5 and word.endswith("ing"):
        return word[:-3], "ing"
    if len(word) > 4 and word.endswith("ed") and not word.endswith("eed"):
        return word[:-2], "past"
    return (_drop_s(word), "s") if is_plural(word) else (word, "base")


def agree(verb: str, *, plural: bool) -> str:
    """A finite verb, changed to suit a third-person subject."""
    table = _PLURAL_VERBS if plural else SINGULAR_VERBS
    if verb in table:
        return table[verb]
    lemma, form = KNOWN_VERBS.get(verb, (verb, ""))
    return inflect(lemma, "base" if plural else "s") if form in ("base", "s") else verb


def is_plural(noun: str) -> bool:
    noun = noun.lower()
    if noun in _SINGULARS:
        return True
    regular = noun.endswith("s") and not noun.endswith(("ss", "us", "is", "'s", "ics"))
    return regular and len(noun) > 3 and noun not in LISTS["invariant"]


def singular(noun: str) -> str:
    return _SINGULARS.get(noun) or (_drop_s(noun) if is_plural(noun) else noun)


def plural(noun: str) -> str:
    """Inflects the last word, or the last before "of": "chests of drawers"."""
    phrase, of, rest = noun.partition(" of ")
    modifiers, space, head = phrase.rpartition(" ")
    if not is_plural(head) and head.lower() not in LISTS["invariant"]:
        head = PLURALS.get(head) or _add_s(head)
    return modifiers + space + head + of + rest


def is_uncountable(noun: str) -> bool:
    """Whether it takes no "a": "olive oil" and "scissors", but not "bottle of water"."""
    return bool(unit_of(noun)) or _head_words(noun)[-1] in LISTS["mass"]


def unit_of(noun: str) -> str:
    """What the noun is counted in, if anything: "pair", for "kitchen scissors"."""
    words = _head_words(noun)
    return UNITS.get(" ".join(words[-2:])) or UNITS.get(words[-1], "")


def countable(noun: str) -> str:
    """A noun for one such thing: "piece of furniture", or else the noun itself."""
    unit = unit_of(noun)
    return f"{unit} of {noun}" if unit else noun


def _head_words(noun: str) -> list[str]:
    return noun.lower().partition(" of ")[0].split(" ")


def ordinal(number: int) -> str:
    suffix = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{'th' if number % 100 in (11, 12, 13) else suffix}"


def indefinite_article(following: str) -> str:
    """Goes by sound: an hour, a unit, an 8, an SUV."""
    found = _FIRST_WORD.search(unicodedata.normalize("NFD", following[:40]))
    return "an" if found and _starts_with_vowel(found[0]) else "a"


def _starts_with_vowel(word: str) -> bool:
    if word[0].isdigit():
        digits = word.replace(",", "")
        return digits[0] == "8" or (digits[:2] in ("11", "18") and len(digits) % 3 == 2)
    letters, lower = word.rstrip("-"), word.lower()
    short_capitals = letters.isupper() and len(letters) <= 3
    if len(letters) == 1 or short_capitals or not set(lower) & set("aeiouy"):
        return lower[0] in "aefhilmnorsx"  # it is spelt out
    if lower.startswith(_VOWEL_SOUNDS):
        return True
    return lower[0] in "aeiou" and lower != "one" and not lower.startswith(_CONSONANT_SOUNDS)
