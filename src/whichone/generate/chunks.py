"""Parses what follows a verb: noun phrases, prepositional phrases and infinitives."""

from collections.abc import Sequence

from whichone.generate.english import LISTS, SYNONYMS
from whichone.generate.trees import DeepTree
from whichone.generate.verbs import KNOWN_VERBS, analyse_verb
from whichone.words.wordnet import word_classes

_END = DeepTree("", "end")
_NOMINAL = ("word", "value")
_STARTS_NOUN_PHRASE = (*_NOMINAL, "determiner", "pronoun")
# Each phrase can nest inside the last, so a longer sentence is not parsed.
MAX_WORDS = 60


def verb_form(word: DeepTree) -> str:
    """The form that a word would have as a verb, or "" if it cannot be one."""
    return analyse_verb(word.word.lower())[1] if word.category == "word" else ""


def is_known_verb(word: DeepTree) -> bool:
    return word.word.lower() in KNOWN_VERBS


def unparsed(words: Sequence[DeepTree], role: str) -> DeepTree:
    return DeepTree("fixed", "fixed", role, tuple(words))


class Chunker:
    """Reads phrases from left to right. What it cannot read becomes a clause's `rest`."""

    def __init__(self, words: Sequence[DeepTree]) -> None:
        self._words = words
        self._at = 0

    def peek(self, ahead: int = 0) -> DeepTree:
        at = self._at + ahead
        return self._words[at] if at < len(self._words) else _END

    def take(self, role: str = "") -> DeepTree:
        self._at += 1
        return self._words[self._at - 1].in_role(role)

    def verb_phrase(self, role: str = "") -> DeepTree:
        """The next word as a verb, with everything after it."""
        verb = self.take(role)
        lemma = verb.lexeme if verb.category == "auxiliary" else analyse_verb(verb.word.lower())[0]
        children = [self.take("particle")] if self._at_particle(lemma) else []
        children += self.dependents("predicate" if lemma == "be" else "object")
        return verb.replace(lexeme=lemma, category="verb", children=tuple(children))

    def _at_particle(self, verb: str) -> bool:
        word = self.peek().lexeme
        if word in LISTS["also_particles"] and self.peek(1).category == "preposition":
            return True
        return word in LISTS["particles"] or f"{verb} {word}" in SYNONYMS

    def dependents(self, noun_role: str) -> list[DeepTree]:
        """All the remaining phrases."""
        found: list[DeepTree] = []
        while self._at < len(self._words):
            found.append(self._dependent(noun_role, first=not found))
        return found

    def _dependent(self, noun_role: str, *, first: bool) -> DeepTree:
        word = self.peek()
        if word.lexeme == "to" and self._at_infinitive():
            marker = self.take("auxiliary")
            verb = self.verb_phrase("complement")
            return verb.with_children(marker, *verb.children)
        if word.category == "preposition":
            return self.prepositional_phrase()
        if word.category == "adverb":
            return self.take("adverb")
        if word.lexeme in LISTS["particles"] and not first:
            return self.take("particle")
        if word.category in _STARTS_NOUN_PHRASE and (first or word.lexeme != "that"):
            return self.noun_phrase(noun_role)
        rest, self._at = self._words[self._at :], len(self._words)
        return unparsed(rest, "rest")

    def _at_infinitive(self) -> bool:
        verb = self.peek(1)
        if verb.category == "auxiliary":
            return True
        if verb_form(verb) != "base":
            return False
        takes_object = self.peek(2).category in ("determiner", "pronoun")
        return is_known_verb(verb) or takes_object or word_classes(verb.word) == "v"

    def prepositional_phrase(self) -> DeepTree:
        preposition = self.take("adjunct")
        if self.peek().category not in _STARTS_NOUN_PHRASE:
            return preposition  # stranded, as in "Where are you leaving from?"
        return preposition.adding(self.noun_phrase("object"))

    def noun_phrase(self, role: str) -> DeepTree:
        if self.peek().category == "pronoun":
            return self.take(role)
        before = [self.take("determiner")] if self.peek().category == "determiner" else []
        if self.peek().category not in _NOMINAL:
            return before[0].replace(category="pronoun", role=role)
        head = self.take(role)
        while self._continues_noun(head):
            category = "value" if head.category == "value" else "adjective"
            before.append(head.replace(category=category, role="modifier"))
            head = self.take(role)
        if head.category != "value":
            head = head.replace(category="noun")
        return head.adding(*before, *self._after_noun())

    def _continues_noun(self, head: DeepTree) -> bool:
        word = self.peek()
        if head.lexeme == "check" and word.lexeme in LISTS["after_check"]:
            return self.peek(1).category == "word"  # "the check in date"
        if word.lexeme in LISTS["trailing"] and self.peek(1).category != "word":
            return False
        return word.category in _NOMINAL and not self.at_participle()

    def at_participle(self) -> bool:
        """Whether a reduced relative clause starts here: "located in", "matching your"."""
        word, following = self.peek(), self.peek(1)
        if following.category == "preposition" and word.lexeme == "available":
            return True
        if following.category == "value" and word.lexeme in LISTS["naming"]:
            return True
        if word.lexeme in LISTS["events"] or not is_known_verb(word):
            return False
        if verb_form(word) == "ing" and word.lexeme not in LISTS["measures"]:
            return following.category in ("preposition", "determiner", "value")
        return verb_form(word) in ("past", "participle") and following.category == "preposition"

    def _after_noun(self) -> list[DeepTree]:
        after = []
        if self.peek().lexeme in LISTS["bound_to_noun"]:
            after.append(self.prepositional_phrase())
        if self.at_participle():
            after.append(self.verb_phrase("relative").replace(mood="participle"))
        return after
