"""What is known of each phrase before it is attached: the conditions of the grammar's tables."""

from collections.abc import Iterator

from whichone.understand.syntax.grammar import Grammar
from whichone.understand.syntax.phrases import Phrase

_ADDRESSING = frozenset({"you", "i", "we", "your", "my", "when", "if", "while", "as"})
_POINTING = frozenset({"this", "these"})


def phrase_conditions(phrases: tuple[Phrase, ...], grammar: Grammar) -> Iterator[tuple[str, ...]]:
    lasting: tuple[str, ...] = ()
    for index, phrase in enumerate(phrases):
        if "verb" in phrase.links and any(
            "PUT" in grammar.classes.get(word, ()) for word in phrase.before
        ):
            lasting = ("put",)
        if "stop" in phrase.links and index:
            lasting = ("later_sentence",)
        following = phrases[index + 1 : index + 3]
        if phrase.category == "mention":
            own = _mention(phrase, following)
        elif phrase.category == "view":
            own = _view(phrase)
        else:
            own = (phrase.key,) if phrase.category == "relation" else ()
            own += ("pronoun_landmark",) * _points_back(phrases[index : index + 2])
            if phrase.category != "relation" and following and not following[0].links:
                own += (f"{following[0].category}_follows",)
            own += ("fronted",) * _is_fronted(phrase, following)
            own += ("not_final",) * (len(following) > 1)
        yield (phrase.category, *phrase.links, *lasting, *own)


def _points_back(phrases: tuple[Phrase, ...]) -> bool:
    """Whether these phrases start with something like "under it" or "next to this chair"."""
    if len(phrases) < 2 or phrases[0].category != "relation":
        return bool(phrases) and phrases[0].category == "backlink"
    return phrases[1].key == "pronoun" or phrases[1].words[0] in _POINTING


def _is_fronted(phrase: Phrase, following: tuple[Phrase, ...]) -> bool:
    """Whether a clause opens with this phrase and goes on "is a lamp"."""
    subject = following[phrase.category == "relation" :][:1]
    return bool(
        phrase.category != "predicate"
        and phrase.links[-1:] in (("stop",), ("comma",), ("and",))
        and subject
        and subject[0].key == "noun"
        and subject[0].links[-1:] in (("be",), ("there",))
    )


def _view(phrase: Phrase) -> tuple[str, ...]:
    if not _ADDRESSING.isdisjoint(phrase.words):
        return ("addressed",)
    return ("bare_standing",) if phrase.words == ("from",) else ()


def _mention(phrase: Phrase, following: tuple[Phrase, ...]) -> tuple[str, ...]:
    found: tuple[str, ...] = ()
    if phrase.key != "noun":
        found += ("generic" if phrase.key == "one" else phrase.key,)
    if phrase.labels[0] == "A":
        found += ("indefinite",)
    if "OTHER" in phrase.labels or phrase.words[0] == "another":
        found += ("other",)
    if not phrase.links:
        found += ("unlinked",)
    elif phrase.links[-1] == "and" or (phrase.links == ("comma",) and _list_goes_on(following)):
        found += ("listed",)
    if following and (following[0].links == ("be",) or _points_back(following)):
        found += ("clause_follows",)
    return found


def _list_goes_on(following: tuple[Phrase, ...]) -> bool:
    return any(p.category == "mention" and "and" in p.links for p in following) and all(
        p.category == "mention" for p in following
    )
