"""The clause-combining operations other than the merges.

Each but `period` returns every result that keeps the meaning of both clauses.
"""

from collections.abc import Sequence

from whichone.generate.clauses import (
    Clause,
    analyse,
    determiner,
    is_indefinite,
    is_it,
    modifiers,
    pronoun_for,
    refers_to,
    same_thing,
)
from whichone.generate.english import LISTS
from whichone.generate.merges import can_merge
from whichone.generate.morphology import agree, analyse_verb, is_plural
from whichone.generate.noun_phrases import coordinate
from whichone.generate.realizer import linearize
from whichone.generate.trees import DeepTree, leaf

_MAX_CONJUNCTS = 3
_UNJOINABLE = ("greet", "report", "close", "follow-up", "invite")


def period(first: DeepTree, second: DeepTree) -> DeepTree:
    """PERIOD: one text after the other."""
    return DeepTree("period", "period", "", (first.in_role("sentence"), second.in_role("sentence")))


def conjunction(first: Clause, second: Clause) -> list[DeepTree]:
    """CONJUNCTION: "and", saying once what the clauses share. The most reduced result is first."""
    if not (first.open and second.simple) or first.force != second.force:
        return []
    if first.force in _UNJOINABLE or first.asks != second.asks or not _can_follow(second):
        return []
    if first.asks and not (first.tree.child("wh") and second.tree.child("wh")):
        return []  # a "yes" would not say which question it answers
    if first.tree.category == "conjunction":
        return _extended(first, second)
    if first.tree.mood != second.tree.mood or first.tree.mood == "suggestion":
        return []
    if (first.subject is None) != (second.subject is None) and not first.asks:
        return []
    return _reduced(first, second) + _unreduced(first, second)


def _can_follow(clause: Clause) -> bool:
    """A capital that may or may not mark a name cannot move into a sentence."""
    opening = clause.subject or clause.tree
    word = linearize(opening)[0].word if opening.word else "-"
    return word == "I" or not word[0].isupper() or not word[1:].islower()


def _sentence(first: Clause, word: str, conjuncts: Sequence[DeepTree]) -> DeepTree:
    return coordinate(word, conjuncts)._replace(force=first.force, end=first.tree.end)


def _connective(first: Clause, second: Clause) -> str:
    comparable = first.verb == second.verb != "be" or not (first.has_values or second.has_values)
    contrast = first.negative != second.negative and comparable
    return "but" if contrast and same_thing(first.subject, second.subject) else "and"


def _unreduced(first: Clause, second: Clause) -> list[DeepTree]:
    tree = second.tree
    if first.has_relative or first.introduces:
        return []
    if not first.asks and first.subject and same_thing(first.subject, second.subject):
        tree = _pronominalised(second, first)
    elif first.attribute and _is_third_person(second.subject):
        return []  # in "The venue is X and it starts at 5", the venue starts
    return [_sentence(first, _connective(first, second), [first.tree, tree])]


def _is_third_person(subject: DeepTree | None) -> bool:
    return subject is not None and subject.lexeme in ("it", "they")


def _reduced(first: Clause, second: Clause) -> list[DeepTree]:
    if first.tree.mood != "statement" or first.asks or not (first.subject and second.subject):
        return []
    if not same_thing(first.subject, second.subject):
        return _shared_predicate(first, second)
    # "does not serve wine and has music" can be heard as two denials.
    if first.has_relative or (first.negative and not second.negative):
        return []
    if shared := _shared_verb(first, second):
        return [shared]
    predicate = second.tree.swapping(second.subject, None)
    return [_sentence(first, _connective(first, second), [first.tree, predicate])]


def _shared_verb(first: Clause, second: Clause) -> DeepTree | None:
    """As in "has 2 beds and 3 baths"."""
    if first.negative or second.negative or first.tree.word != second.tree.word:
        return None
    (*start, one), (*same, other) = first.tree.children, second.tree.children
    if start[1:] != same[1:] or one.role != other.role or one.role not in ("object", "adjunct"):
        return None
    if one.role == "adjunct":
        if one.lexeme != other.lexeme or not (one.children and other.children):
            return None
        return first.tree.swapping(one, one.with_children(_both(*one.children, *other.children)))
    return first.tree.swapping(one, _both(one, other))


def _both(*phrases: DeepTree) -> DeepTree:
    flat = [p for each in phrases for p in (each.children if each.lexeme == "and" else [each])]
    return coordinate("and", flat).in_role(phrases[0].role)


def _shared_predicate(first: Clause, second: Clause) -> list[DeepTree]:
    """As in "The hall light and the porch light are on"."""
    one, other = first.subject, second.subject
    assert one and other
    if {one.category, other.category} - {"noun", "value"} or first.negative:
        return []
    if first.tree.swapping(one, None) != second.tree.swapping(other, None):
        return []
    if any(phrase.children or phrase.category != "noun" for phrase in first.objects):
        return []  # "A and B are a hotel"
    tree = first.tree.swapping(one, _both(one, other))
    if auxiliary := tree.child("auxiliary"):
        if auxiliary.category != "auxiliary":
            return []
        plural = auxiliary._replace(word=agree(auxiliary.word, plural=True))
        return [tree.swapping(auxiliary, plural)]
    word = agree(tree.word, plural=True)
    return [tree._replace(word=word)] if word != tree.word or is_plural(one.word) else []


def _extended(first: Clause, second: Clause) -> list[DeepTree]:
    """Adds to a list of clauses, keeping it parallel."""
    conjuncts = first.tree.children
    if len(conjuncts) >= _MAX_CONJUNCTS or first.tree.lexeme != "and" or first.asks:
        return []
    opening, subject = conjuncts[0], second.subject
    if not subject or second.tree.mood != opening.mood or first.negative or first.has_relative:
        return []
    last = conjuncts[-1].child("subject")
    if last is None and same_thing(opening.child("subject"), subject):
        return [first.tree.adding(second.tree.swapping(subject, None).in_role("conjunct"))]
    if _is_third_person(subject):
        return []
    if last and not any(same_thing(each.child("subject"), subject) for each in conjuncts):
        return [first.tree.adding(second.tree.in_role("conjunct"))]
    return []


def relative_clause(first: Clause, second: Clause) -> list[DeepTree]:
    """RELATIVE-CLAUSE: one clause describes a noun of the other, with "which" or a participle."""
    return _on_subject(second, first) + _on_object(first, second)


def _on_subject(host: Clause, guest: Clause) -> list[DeepTree]:
    subject = host.subject
    if not (subject and guest.subject and same_thing(subject, guest.subject)):
        return []
    if not can_merge(host, guest) or guest.asks or host.has_relative or guest.has_relative:
        return []
    progressive = guest.tree.mood == "participle" or guest.auxiliaries == ["be"]
    if guest.force == "implicit-confirm" and progressive and subject.word:
        words = (child for child in guest.tree.children if child.role != "auxiliary")
        silent = guest.subject._replace(word="", children=())
        aside = guest.tree.with_children(*words).swapping(guest.subject, silent)
        if analyse_verb(aside.word)[1] == "ing":
            aside = aside._replace(role="aside", mood="participle")
            return [host.tree.swapping(subject, subject.adding(aside))]
    # With the same verb twice, a merge or a conjunction says it better.
    if subject.category != "noun" or host.attribute or guest.attribute or host.sense == guest.sense:
        return []
    return [host.tree.swapping(subject, subject.adding(_relative(guest, subject, "aside")))]


def _relative(guest: Clause, noun: DeepTree, role: str) -> DeepTree:
    word = "who" if noun.lexeme in LISTS["people"] else "which" if role == "aside" else "that"
    pronoun = leaf(word, "wh", "subject")
    clauses = guest.tree.children if guest.tree.category == "conjunction" else (guest.tree,)
    opening = clauses[0].with_children(pronoun, *clauses[0].children[1:])
    return coordinate("and", [opening, *clauses[1:]]).in_role(role)


def _on_object(host: Clause, guest: Clause) -> list[DeepTree]:
    """As in "There is a bus that costs $5" and "How about Sino, which has music?"."""
    if not (host.simple and guest.open) or host.negative or guest.asks or guest.has_relative:
        return []
    if host.force != "offer" or guest.force != "offer" or guest.tree.lexeme == "but":
        return []
    clauses = guest.tree.children if guest.tree.category == "conjunction" else (guest.tree,)
    subject = clauses[0].child("subject")
    if subject is None or any(clause.child("subject") for clause in clauses[1:]):
        return []
    inner = analyse(host.complement) if host.complement else host
    noun = _offered_noun(host, inner)
    if noun is None or not (is_it(subject) or refers_to(subject, noun)):
        return []
    role = "relative" if is_indefinite(noun) and noun.category == "noun" else "aside"
    result = inner.tree.swapping(noun, noun.adding(_relative(guest, noun, role)))
    return [host.tree.swapping(host.complement, result) if host.complement else result]


def _offered_noun(host: Clause, inner: Clause) -> DeepTree | None:
    """The one thing that the host brings up, if nothing follows it to be mistaken for it."""
    if len(inner.objects) != 1 or inner.tree.children[-1] != inner.objects[0]:
        return None
    noun = inner.objects[0]
    if is_plural(noun.word) or any(c.role not in ("determiner", "modifier") for c in noun.children):
        return None
    advises = noun.category == "value" and host.subject and host.subject.lexeme == "you"
    return noun if host.introduces or advises else None


def adjective(host: Clause, guest: Clause) -> list[DeepTree]:
    """ADJECTIVE: "X is nonstop", or "It is a nonstop X", puts "nonstop" before the host's X."""
    if guest.verb != "be" or len(guest.tree.children) != 2 or not guest.objects:
        return []
    if not can_merge(host, guest) or guest.asks or guest.tree.word not in ("is", "are", "'s"):
        return []
    predicate, subject = guest.objects[0], guest.subject
    phrases = [p for p in (host.subject, *host.objects) if p and p.category == "noun"]
    if not predicate.children and _is_attributive(predicate):
        words = [predicate._replace(category="adjective", role="modifier")]
        targets = [phrase for phrase in phrases if same_thing(phrase, subject)]
    elif is_it(subject) and determiner(predicate) in ("a", "an", ""):
        words = modifiers(predicate)
        targets = [phrase for phrase in phrases if phrase.word == predicate.word]
    else:
        return []
    if len(targets) != 1 or not words or any(word.role != "modifier" for word in words):
        return []
    target = targets[0]
    if any(c.category == "value" or c.lexeme in LISTS["far_end"] for c in target.children):
        return []  # two values side by side would run together
    return [host.tree.swapping(target, target.adding(*words))]


def _is_attributive(word: DeepTree) -> bool:
    if word.category != "noun" or not word.word.islower() or word.word in LISTS["predicative"]:
        return False
    return not is_plural(word.word) and not word.word[0].isdigit()


def _pronominalised(clause: Clause, previous: Clause) -> DeepTree:
    # After "The price is $5", "it" would be the thing that has the price.
    pronoun = clause.subject and not previous.attribute and pronoun_for(clause.subject)
    if clause.subject and pronoun:
        return clause.tree.swapping(clause.subject, pronoun)
    return clause.tree


def with_pronoun(previous: DeepTree, sentence: DeepTree) -> DeepTree:
    """The sentence, with a pronoun for its subject if that is what the one before was about."""
    if previous.category == "conjunction":
        if any(clause.child("subject") for clause in previous.children[1:]):
            return sentence
        previous = previous.children[0]
    if sentence.category == "conjunction":
        opening = sentence.children[0]
        return sentence.with_children(with_pronoun(previous, opening), *sentence.children[1:])
    subject = sentence.child("subject")
    if subject is None or subject.category != "noun" or sentence.mood != "statement":
        return sentence
    before = analyse(previous)
    introduced = before.introduces and before.objects and refers_to(subject, before.objects[0])
    if not before.open or not (introduced or same_thing(before.subject, subject)):
        return sentence
    return _pronominalised(analyse(sentence), before)
