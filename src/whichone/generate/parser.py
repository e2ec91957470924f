"""Parses a phrasebook's plain sentences into deep trees.

The paper builds a tree for each act by hand. Here a parse is kept only if the realizer gives the
author's words back from it; any other sentence becomes a fixed clause.
"""

from whichone.generate.chunks import MAX_WORDS, Chunker, is_known_verb, unparsed, verb_form
from whichone.generate.english import LISTS, SUGGESTIONS
from whichone.generate.realizer import linearize, sentences
from whichone.generate.tokens import Sentence, tokenize
from whichone.generate.trees import DeepTree, leaf, period
from whichone.words.inflection import is_plural

Words = list[DeepTree]

_LONGEST_LEAD = 4  # words, with the comma
_IN_SUBJECT = ("word", "value", "determiner", "preposition")
_PARTICIPLES = ("ing", "past", "participle")


def parse(text: str, slot: str = "", force: str = "inform") -> DeepTree:
    """The tree of one sentence, or of several under `period` nodes."""
    trees = [_sentence(each).replace(force=force) for each in tokenize(text, slot)]
    return trees[0] if len(trees) == 1 else period(*trees).replace(force=force)


def verbatim(text: str, slot: str = "", force: str = "inform") -> DeepTree:
    """As `parse`, for words that are to stay as they are."""
    trees = [
        unparsed(words, "").replace(force=force, end=end, keep="words")
        for words, end, _ in tokenize(text, slot)
    ]
    return trees[0] if len(trees) == 1 else period(*trees).replace(force=force, keep="words")


def is_parsed(tree: DeepTree) -> bool:
    """Whether every sentence's structure was found."""
    return all(sentence.category != "fixed" for sentence in sentences(tree))


def _sentence(sentence: Sentence) -> DeepTree:
    lead, words = _lead(sentence.words)
    tree = _clause(words, sentence) if 0 < len(words) <= MAX_WORDS else None
    if tree and lead:
        tree = tree.with_children(unparsed(lead, "lead"), *tree.children)
    if not tree or _spelling(linearize(tree)) != _spelling(sentence.words):
        tree = unparsed(sentence.words, "")
    asks = tree.mood in ("question", "suggestion")
    return tree.replace(end="?" if asks and sentence.end in ("", ".") else sentence.end)


def _lead(words: Words) -> tuple[Words, Words]:
    """Splits off an opening such as "Sorry" or "I'm sorry,"."""
    for at, word in enumerate(words[:_LONGEST_LEAD]):
        if word.word == "," and (at == 1 or words[at - 1].lexeme in LISTS["leads"]):
            return words[: at + 1], words[at + 1 :]
    if words[0].lexeme in LISTS["leads"] and len(words) > 2:
        return words[:1], words[1:]
    return [], words


def _clause(words: Words, sentence: Sentence) -> DeepTree | None:
    first, following = words[0], words[1].category if len(words) > 1 else ""
    if suggestion := _suggestion(words):
        return suggestion
    continues = not sentence.capitalised and sentence.end != "?"
    if continues and first.lexeme in LISTS["opening_relatives"]:
        return _relative_fragment(words)
    fronted_preposition = first.category == "preposition" and following == "wh"
    if first.category == "wh" and sentence.end != "?" and _opens_statement(first, following):
        return None
    if first.category == "wh" or (sentence.end == "?" and fronted_preposition):
        return _wh_question(words)
    if first.category == "auxiliary" and (sentence.end == "?" or following == "pronoun"):
        return _inverted(words)
    return _statement(words) or _subjectless(words, sentence.capitalised) or _fragment(words)


def _opens_statement(wh: DeepTree, following: str) -> bool:
    """As in "What you need is a rest" and "When Ann comes, I will go"."""
    if wh.lexeme in ("when", "where"):
        return following not in ("auxiliary", "preposition", "adverb")
    return following in ("pronoun", "determiner")


def _suggestion(words: Words) -> DeepTree | None:
    """The idioms that offer something: "How about X", "What do you think about X"."""
    lexemes = [word.lexeme for word in words]
    for opening in SUGGESTIONS:
        if lexemes[: len(opening)] == opening:
            idiom = leaf(" ".join(word.word for word in words[: len(opening)]), "verb")
            rest = Chunker(words[len(opening) :]).dependents("object")
            return idiom.replace(mood="suggestion").adding(*rest)
    return None


def _wh_question(words: Words) -> DeepTree | None:
    at = next((i for i, word in enumerate(words) if word.category == "auxiliary"), None)
    if at is not None:
        clause = _inverted(words[at:])
    elif at := next((i for i, w in enumerate(words) if i and _is_finite(w, words[i - 1])), None):
        clause = _predicate(words[at:], "question")
    else:
        return None
    return clause and clause.with_children(unparsed(words[:at], "wh"), *clause.children)


def _inverted(words: Words) -> DeepTree | None:
    """A clause whose auxiliary comes before its subject."""
    auxiliary, *rest = words
    length = _inverted_subject_length(auxiliary, rest)
    clause = _predicate([auxiliary, *rest[length:]], "question")
    return _with_subject(clause, rest[:length]) if length else clause


def _inverted_subject_length(auxiliary: DeepTree, words: Words) -> int:
    if words and words[0].category == "pronoun":
        return 1
    forms = _PARTICIPLES if auxiliary.lexeme in LISTS["take_participles"] else ("base",)
    for at, word in enumerate(words):
        verb = word.category == "auxiliary" or (is_known_verb(word) and verb_form(word) in forms)
        if verb and (at == 0 or words[at - 1].category != "determiner"):
            return at
        if word.category not in ("word", "value", "determiner") and word.lexeme != "of":
            return at
    return len(words)


def _statement(words: Words) -> DeepTree | None:
    at = _finite_verb(words)
    return _with_subject(_predicate(words[at:], "statement"), words[:at]) if at else None


def _finite_verb(words: Words) -> int | None:
    """Where the subject ends."""
    if words[0].category == "pronoun":
        return 1 if len(words) > 1 else None
    if words[0].category == "preposition":
        return None
    stop = next((i for i, w in enumerate(words) if w.category not in _IN_SUBJECT), len(words))
    known = next((i for i in range(1, stop) if _is_finite(words[i], words[i - 1])), None)
    if stop < len(words) and words[stop].category in ("auxiliary", "adverb"):
        # In "The show times are" the auxiliary is the verb; in "The shop says it is", it is not.
        takes_object = known and words[known + 1].category in ("determiner", "value")
        takes_object = takes_object or (known and words[stop - 1].lexeme == "to")
        return known if takes_object or (known and words[stop].category == "adverb") else stop
    if known == 2 and words[0].lexeme in LISTS["labels"] and words[1].category == "value":
        return known  # "Order {} arrives" orders nothing
    if verb_form(words[0]) == "ing" or (is_known_verb(words[0]) and known != 1):
        return 1 if known == 1 and words[1].lexeme in LISTS["measures"] else None
    return known or _unknown_verb(words[: stop + 1])


def _is_finite(word: DeepTree, before: DeepTree) -> bool:
    if not is_known_verb(word) or before.category == "preposition":
        return False
    if before.category == "determiner":
        return before.lexeme in LISTS["demonstratives"] and verb_form(word) == "s"
    return verb_form(word) in (("base", "past") if is_plural(before.word) else ("s", "past"))


def _unknown_verb(words: Words) -> int | None:
    """Finds the verb in "The kiln glows at" by its ending and its neighbours."""
    is_named = words[0].category == "value"
    if words[0].lexeme not in LISTS["definite"] and not is_named:
        return None
    for at in range(1 if is_named else 2, len(words) - 1):
        if words[at - 1].category not in ("word", "value"):
            break
        forms: tuple[str, ...] = ("base" if is_plural(words[at - 1].word) else "s", "past")
        if words[at - 1].category == "value":
            forms = ("past",)  # in "{} seats on", nothing seats
        if verb_form(words[at]) in forms and words[at + 1].category != "word":
            return at
    return None


def _with_subject(clause: DeepTree | None, words: Words) -> DeepTree | None:
    if clause is None or words[0].category not in ("pronoun", "word", "value", "determiner"):
        return None
    chunker = Chunker(words)
    subject = chunker.noun_phrase("subject").adding(*chunker.dependents(""))
    return clause.with_children(subject, *clause.children)


def _predicate(words: Words, mood: str) -> DeepTree | None:
    """Auxiliaries, then the main verb and what follows it."""
    verb = None
    for at, word in enumerate(words):
        if word.category == "auxiliary":
            verb = at
        elif word.category != "adverb" and not _is_adverb(word, words[at + 1 : at + 2]):
            if word.category == "word" and (verb is None or _governs(words[verb], word)):
                verb = at
            break
    if verb is None:
        return None
    clause = Chunker(words[verb:]).verb_phrase().replace(mood=mood)
    return clause.with_children(*(w.in_role("auxiliary") for w in words[:verb]), *clause.children)


def _is_adverb(word: DeepTree, following: Words) -> bool:
    """Such as "gently" in "I gently placed it"."""
    return (
        word.word.endswith("ly") and not is_known_verb(word) and any(map(is_known_verb, following))
    )


def _governs(auxiliary: DeepTree, word: DeepTree) -> bool:
    if auxiliary.lexeme == "be":
        if word.lexeme in LISTS["attributive"]:
            return False
        return verb_form(word) in _PARTICIPLES or word.lexeme in LISTS["own_participles"]
    if auxiliary.lexeme == "have":
        # "It has heated seats", but "I've heated it".
        is_adjective = word.lexeme in LISTS["attributive"] and auxiliary.word[0] != "'"
        is_past = verb_form(word) in ("past", "participle")
        return is_past and not is_adjective
    return True


def _subjectless(words: Words, capitalised: bool) -> DeepTree | None:
    """Such as "Booking a table", "Play the song" and "Added the event"."""
    verb = next((word for word in words if word.category != "adverb"), words[0])
    if verb.category == "auxiliary":
        return _predicate(words, "imperative" if verb.word == "have" else "statement")
    form = verb_form(verb)
    following = words[1].category if len(words) > 1 else ""
    if not is_known_verb(verb) and not (form and following == "determiner") and form != "ing":
        return None
    if following == "preposition" and (form in _PARTICIPLES[1:] or not capitalised):
        return None  # "located in {}" and "starting at {}" describe something else
    mood = {"base": "imperative", "ing": "participle", "past": "statement"}.get(form)
    return _predicate(words, mood) if mood else None


def _relative_fragment(words: Words) -> DeepTree | None:
    """Such as "which costs {}". "which day suits you" is a question all the same."""
    if len(words) < 2 or (words[1].category != "auxiliary" and verb_form(words[1]) != "s"):
        return _wh_question(words)
    clause = _predicate(words[1:], "statement")
    if clause is None:
        return None
    relative = clause.with_children(words[0].in_role("subject"), *clause.children)
    return DeepTree("fragment", "fragment", children=(relative.in_role("aside"),))


def _fragment(words: Words) -> DeepTree | None:
    chunker = Chunker(words)
    following = chunker.peek(1).category
    if chunker.at_participle() or (verb_form(words[0]) == "past" and following == "preposition"):
        phrases = [chunker.verb_phrase("relative").replace(mood="participle")]
    elif words[0].category in ("preposition", "value", "determiner"):
        phrases = chunker.dependents("object")
    else:
        return None
    # "In {}, it is raining" is a sentence in an order that is not handled.
    if any(phrase.role == "rest" for phrase in phrases):
        return None
    return DeepTree("fragment", "fragment", children=tuple(phrases))


def _spelling(words: Words) -> str:
    return " ".join(word.word for word in words)
