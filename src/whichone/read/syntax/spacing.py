"""Gives words the scene's own spacing: "lap top", "t v", "undercabinet"."""

from whichone.read.lists import WORDS
from whichone.read.syntax.tokens import WordClasses
from whichone.scene.vocabulary import Vocabulary
from whichone.words.codes import find_codes
from whichone.words.text import Word

_MOST_PIECES = 4  # of one word: "h d m i"


def respaced(words: list[Word], classes: WordClasses) -> list[Word]:
    kept: list[Word] = []
    halves = classes.halves
    for word in words:
        text, before = word.text, kept[-1].text if kept else ""
        if len(text) == 1 == len(before) and (
            letters := _spelt([*kept[-_MOST_PIECES:], word], classes)
        ):
            kept[1 - len(letters) :] = [kept[1 - len(letters)].through(word, letters)]
        elif before and _is_split(before, text, classes):
            kept[-1] = kept[-1].through(word, before + text)
        elif text in halves:
            kept += [Word(half, word.span) for half in halves[text]]
        else:
            kept.append(word)
    return kept


def with_codes(words: list[Word], scene: Vocabulary) -> list[Word]:
    """Where things have part numbers, "m eight" and "six oh eight" are each one word."""
    joined = list(words)
    for place, code in reversed([*find_codes(words, scene.series)] if scene.series else []):
        said = words[place]
        if not code.is_serial and " ".join(w.text for w in said[:2]) not in scene.neighbours:
            joined[place] = [said[0].through(said[-1], code.text)]
    return joined


def _spelt(words: list[Word], classes: WordClasses) -> str:
    """The known word that the last few letters spell, if any."""
    for count in range(min(len(words), _MOST_PIECES), 1, -1):
        letters = "".join([word.text for word in words[-count:]])
        is_known = classes.is_in_scene(letters) or letters in classes.nouns.household
        if len(letters) == count and letters.isalpha() and is_known:
            return letters
    return ""


def _is_split(first: str, second: str, classes: WordClasses) -> bool:
    joined, phrase, scene = first + second, f"{first} {second}", classes.vocabulary
    if joined not in classes.wholes:  # "tea pot", but not "the bed side of it"
        is_listed = joined in classes.nouns.household and phrase not in classes.nouns.household
        is_word = not classes.grammar.classes.keys().isdisjoint((first, second))
        return is_listed and not is_word and phrase not in classes.scene_nouns | scene.neighbours
    if joined in scene.name_words:
        is_other = phrase in scene.neighbours or joined in classes.grammar.classes
        return not is_other and len(second) > 1 and first not in WORDS.letters and joined.isalpha()
    is_other = phrase in classes.nouns.household or phrase in classes.scene_nouns
    return not is_other and min(len(first), len(second)) > 2
