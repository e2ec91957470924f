"""Tells which verb a phrasebook's word is a form of, and makes it agree."""

from whichone.generate.english import LISTS, SYNONYMS
from whichone.generate.trees import DeepTree
from whichone.words.inflection import IRREGULAR_VERBS, SINGULAR_VERBS, inflect, is_plural, singular

_FORMS = ("base", "s", "ing", "past", "participle")
_PLURAL_VERBS = {singular: plural for plural, singular in SINGULAR_VERBS.items()}
_VERBS = {*LISTS["verbs"], *IRREGULAR_VERBS, *(verb.split()[0] for verb in SYNONYMS)} - {"be"}
_SHORTEST_STEM = 3  # letters; "thing" and "shed" have no ending

# Where forms are spelt alike, the earlier form wins.
KNOWN_VERBS = {inflect(v, form): (v, form) for form in reversed(_FORMS) for v in sorted(_VERBS)}


def analyse_verb(word: str) -> tuple[str, str]:
    """The lemma and form of a word that is taken to be a verb."""
    if word in KNOWN_VERBS:
        return KNOWN_VERBS[word]
    for ending, form in ("ing", "ing"), ("ed", "past"):
        stem = word.removesuffix(ending)
        if _SHORTEST_STEM <= len(stem) < len(word) and not word.endswith(("eed", "thing")):
            return stem[:-1] if stem[:-1] in _VERBS else stem, form  # as in "travelling"
    return (singular(word), "s") if is_plural(word) else (word, "base")


def agree(verb: str, *, plural: bool) -> str:
    """A finite verb, changed to suit a third-person subject."""
    table = _PLURAL_VERBS if plural else SINGULAR_VERBS
    if verb in table:
        return table[verb]
    lemma, form = KNOWN_VERBS.get(verb, (verb, ""))
    return inflect(lemma, "base" if plural else "s") if form in ("base", "s") else verb


def agreeing(clause: DeepTree) -> DeepTree:
    """The clause with its verb changed for a plural subject."""
    finite = next((c for c in clause.children if c.category == "auxiliary"), clause)
    if finite.role != "auxiliary":
        finite = clause
    word = agree(finite.word, plural=True)
    if word == finite.word and word.endswith("s"):
        word = analyse_verb(word)[0]
    changed = finite.replace(word=word)
    return changed if finite is clause else clause.swapping(finite, changed)
