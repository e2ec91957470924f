"""Text with gaps for values, and the few words that depend on what fills them.

A plan never sees its values, so that one plan serves every turn with the same acts. What does
follow a value ("an 8", "1 ticket", "today" without "on") is left to `Template.fill`.
"""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from whichone.generate.articles import indefinite_article
from whichone.generate.english import CLITICS, LISTS, MONTHS, PATTERNS
from whichone.generate.realizer import linearize, sentences
from whichone.generate.tokens import PLACEHOLDER
from whichone.generate.trees import DeepTree
from whichone.generate.verbs import agree
from whichone.words.inflection import SINGULAR_VERBS, is_plural, plural, singular

Values = Sequence[str]
Part = str | Callable[[Values], str]

_NEEDS_THE = re.compile(PATTERNS["needs_the"])
_DEICTIC = re.compile(PATTERNS["deictic"], re.I)
_SENTENCE_CASE = re.compile(PATTERNS["sentence_case"])
_OPEN_CLASSES = ("word", "noun", "adjective")
_LONGEST_COUNTED_PHRASE = 4


class Template(NamedTuple):
    """A realized turn that lacks only its values."""

    parts: tuple[Part, ...]

    @classmethod
    def of(cls, tree: DeepTree) -> "Template":
        parts: list[Part] = []
        for sentence in sentences(tree):
            for part in _spell(linearize(sentence), sentence.end or ".", capital=True):
                if isinstance(part, str) and parts and isinstance(parts[-1], str):
                    parts[-1] += part
                else:
                    parts.append(part)
        return cls(tuple(parts))

    def fill(self, values: Values) -> str:
        return "".join([p if isinstance(p, str) else p(values) for p in self.parts])[1:]


def realize_phrase(tree: DeepTree) -> str:
    """A tree without values, with no capital or full stop."""
    return Template(tuple(_spell(linearize(tree), "", capital=False))).fill(())


def changes_its_neighbours(value: str) -> bool:
    """Whether the words round it would not suit most values, as with "1" and "tomorrow"."""
    return value in LISTS["one"] or bool(_DEICTIC.match(value) or _NEEDS_THE.match(value))


def _spell(words: list[DeepTree], end: str, *, capital: bool) -> list[Part]:
    """A part for each word, with the space before it, and one for the final punctuation."""
    parts: list[Part] = [_spaced(word.word) for word in words]
    for at, word in enumerate(words):
        following = words[at + 1] if at + 1 < len(words) else word
        if word.category == "value":
            parts[at] = _value(word)
            if at and word.role == words[0].role == "conjunct":
                parts[at] = _depending_on(word, _inside_sentence)
            _count(words, at, parts)
            if word.kind == "date" and word.word == "{}" and at and words[at - 1].lexeme == "be":
                parts[at] = _named_date(word.value)
        elif word.category == "determiner" and word.word in LISTS["a"] and following is not word:
            parts[at] = _depending_on(following, lambda text: " " + indefinite_article(text))
        elif word.word == "on" and following.kind == "date" and following.word == "{}":
            parts[at] = _on(following.value)
    for at, word in enumerate(words):
        starts = words[at - 1].category == "frame" and words[at - 1].word[-1] == ":" if at else True
        if capital and starts and word.category != "value":
            parts[at] = _capitalised(parts[at])
    return [*parts, _depending_on(words[-1], partial(_ending, end))]


def _spaced(word: str) -> str:
    return word if word in ",:;" or word.replace("\u2019", "'") in CLITICS else " " + word


def _capitalised(part: Part) -> Part:
    if isinstance(part, str):
        # "iPhone" keeps its spelling.
        return part if part[2:3].isupper() else part[:2].upper() + part[2:]
    return lambda values: (text := part(values))[:2].upper() + text[2:]


def _inside_sentence(text: str) -> str:
    """For a value that had a capital only because it began the author's sentence."""
    return text[:2].lower() + text[2:] if _SENTENCE_CASE.match(text, 1) else text


def _depending_on(word: DeepTree, choose: Callable[[str], str]) -> Part:
    """A part that is chosen by a word's text: now, or once its value is known."""
    if word.category != "value":
        return choose(word.word)
    text = _value(word)
    return lambda values: choose(text(values))


def _ending(end: str, last: str) -> str:
    """A value such as "Main St." or "Who?" brings its own mark, and so may a quotation."""
    marks = (".", "!", "?") if end == "." else end
    return "" if last.rstrip('"\u201d').endswith(marks) else end


def _value(word: DeepTree) -> Callable[[Values], str]:
    number = word.value
    if word.word == "{}":
        return lambda values: " " + values[number]

    def fill(values: Values) -> str:
        numbers = iter((number, *word.later))
        return " " + PLACEHOLDER.sub(lambda gap: _styled(values[next(numbers)], gap[1]), word.word)

    return fill


def _styled(value: str, style: str) -> str:
    if not (style and value.isascii() and value.isdigit()):
        return value
    number = int(value)
    if style == "month":
        return MONTHS[number - 1] if 1 <= number <= len(MONTHS) else value
    suffix = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{'th' if number % 100 in (11, 12, 13) else suffix}"


def _on(number: int) -> Part:
    def fill(values: Values) -> str:
        date = values[number]
        if _DEICTIC.match(date):
            return ""
        if _NEEDS_THE.match(date):
            return " the" if date.startswith("day") else " on the"
        return " on"

    return fill


def _named_date(number: int) -> Part:
    return lambda values: (" the " if _NEEDS_THE.match(values[number]) else " ") + values[number]


def _count(words: list[DeepTree], at: int, parts: list[Part]) -> None:
    """Makes the noun that the value at `at` counts agree with it, and that noun's verb."""
    value = words[at]
    if value.word != "{}" or (at and words[at - 1].word in LISTS["a"]):
        return
    noun = _counted_noun(words, at)
    if noun is None or (value.trait == "label" and not words[noun].word.endswith("(s)")):
        return

    def choose(place: int, one: str, several: str) -> None:
        one, several = _spaced(one), _spaced(several)
        parts[place] = lambda values: one if values[value.value] in LISTS["one"] else several

    word = words[noun].word.removesuffix("(s)")
    choose(noun, singular(word), plural(word))
    for verb in _agreeing_verbs(words, at, noun):
        choose(verb, agree(words[verb].word, plural=False), agree(words[verb].word, plural=True))


def _counted_noun(words: list[DeepTree], at: int) -> int | None:
    last = None
    for place in range(at + 1, min(len(words), at + 1 + _LONGEST_COUNTED_PHRASE)):
        if words[place].category not in _OPEN_CLASSES:
            break
        if words[place].word.endswith("(s)"):
            return place
        if at == 1 and words[place].lexeme in LISTS["linking"] and place + 1 < len(words):
            return None  # "Take 1 sounds best"
        if is_plural(words[place].word):
            # In "{} sports cars" the second plural is the head.
            more = words[place].category == "adjective" and place + 1 < len(words)
            return place + 1 if more and is_plural(words[place + 1].word) else place
        last = place
    # Only a known count makes a plural: "a rating" must not become "4 ratings".
    bare = at == 0 or words[at - 1].category != "determiner"
    single_noun = last == at + 1 and words[at + 1].category == "noun"
    if at + 2 < len(words) and words[at + 2].category == "verb" and is_plural(words[at + 2].word):
        return None  # in "{} good marks", the parser may have taken the noun for a verb
    counts = words[at].kind == "count" and bare and single_noun
    return last if counts and words[at + 1].lexeme not in LISTS["predicative"] else None


def _agreeing_verbs(words: list[DeepTree], at: int, noun: int) -> list[int]:
    verbs = []
    lexemes = [word.lexeme for word in words]
    if lexemes[max(at - 2, 0) : at] == ["there", "be"]:
        verbs.append(at - 1)
    elif lexemes[max(at - 2, 0) : at] == ["be", "there"]:
        verbs.append(at - 2)
    if noun + 2 < len(words) and lexemes[noun + 1] in LISTS["relatives"]:
        verbs.append(noun + 2)
    elif noun + 1 < len(words):
        following = words[noun + 1]
        finite = following.word in SINGULAR_VERBS or following.category == "verb"
        if finite and (words[noun].role == "subject" or at == 0):
            verbs.append(noun + 1)
    return [verb for verb in verbs if words[verb].category != "value"]
