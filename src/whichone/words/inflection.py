"""Plural nouns to singular ones."""

from collections.abc import Container, Mapping
from dataclasses import dataclass

# Tried in order against the known nouns: "cookies", "boxes", "batteries", "shelves", "knives".
_ENDINGS = (
    ("s", ""),
    *((stem + "es", stem) for stem in ("s", "x", "z", "ch", "sh", "o")),
    *(("ies", "y"), ("ves", "f"), ("ves", "fe")),
)
_SINGULAR_ENDINGS = ("ss", "us", "is", "ics", "'s")
_ES_ENDINGS = ("sses", "shes", "ches", "xes", "zzes")


@dataclass(frozen=True)
class Inflection:
    """English's regular plurals, with a lexicon's exceptions."""

    # Singular nouns, which settle what the spelling leaves open.
    known: Container[str]
    # Nouns that look plural but name one thing.
    invariant: Container[str]
    # From plural to singular.
    irregular: Mapping[str, str]

    def singular(self, noun: str) -> str:
        """Inflects the last word, or the last before "of": "chests of drawers"."""
        if noun in self.invariant:
            return noun
        phrase, of, rest = noun.partition(" of ")
        modifiers, space, head = phrase.rpartition(" ")
        return modifiers + space + self._singular_word(head) + of + rest

    def _singular_word(self, word: str) -> str:
        if word in self.irregular:
            return self.irregular[word]
        if not word.endswith("s") or word.endswith("ss") or word in self.invariant:
            return word
        for plural, singular in _ENDINGS:
            if word.endswith(plural) and (stem := word[: -len(plural)] + singular) in self.known:
                return stem
        return word if word in self.known else _guess_singular(word)


def _guess_singular(word: str) -> str:
    if len(word) <= 3 or word.endswith(_SINGULAR_ENDINGS):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(_ES_ENDINGS) else word[:-1]
