"""Pronouns: shortening a subject that the listener has in mind, and following an author's "it"."""

from functools import lru_cache

from whichone.generate.clauses import Clause, analyse
from whichone.generate.english import LISTS
from whichone.generate.events import are_apart
from whichone.generate.realizer import CACHED_TREES
from whichone.generate.reference import is_definite, is_several, refers_to, same_thing
from whichone.generate.traits import is_person
from whichone.generate.trees import DeepTree, leaf
from whichone.words.wordnet import word_classes


def same_subject(first: Clause, second: Clause) -> bool:
    """Whether the second is about the first's subject.

    An author's "it" is what the turn is about, which is sure only just after "X is a pub".
    """
    if first.impersonal or second.impersonal:
        return False
    if same_thing(first.subject, second.subject):
        return True
    subject, other = first.subject, second.subject
    if not (subject and other and first.kind and other.lexeme == "it"):
        return False
    return is_definite(subject) and _pronoun_for(subject, first) == "it"


def _has_rival(clause: Clause, *, is_plural: bool) -> bool:
    """Whether it names something else that a pronoun could stand for."""
    parts = [part for part in clause.tree.children if part.role != "subject"]
    names = (node for part in parts for node in part.walk() if node.trait in ("name", "label"))
    if clause.is_named and not clause.kind and any(names):
        return True
    others = [part for part in parts if part.role != "predicate"]
    return any(
        is_several(node) == is_plural and _is_thing(node, part)
        for part in others
        for node in part.walk()
    )


def _is_thing(node: DeepTree, part: DeepTree) -> bool:
    if node.category == "value":
        is_object = node is part or bool(node.determiner)
        return is_object and node.role != "modifier" and node.trait not in ("amount", "time")
    if node.category != "noun" or node.lexeme in LISTS["measures"] | LISTS["periods"]:
        return False
    return bool(node.determiner) or is_several(node)


@lru_cache(CACHED_TREES)
def in_context(previous: DeepTree, sentence: DeepTree) -> DeepTree:
    """The sentence as it is said after `previous`."""
    if are_apart(previous, sentence):
        return sentence  # each record has a subject of its own
    return _after(previous, sentence)


def _after(previous: DeepTree, sentence: DeepTree) -> DeepTree:
    if sentence.category == "conjunction":
        opening, *others = sentence.children
        return sentence.with_children(_after(previous, opening), *others)
    subject = sentence.child("subject")
    if subject is None or subject.category == "pronoun" or sentence.mood != "statement":
        return sentence
    before, own = analyse(_as_one_clause(previous)), analyse(sentence)
    if not before.open or before.subject is None or not is_definite(subject):
        return sentence
    pronoun = None if own.points_at_one or own.attribute else _pronoun(subject, before)
    shorter = pronoun or _without_owner(subject, before.subject)
    return sentence.swapping(subject, shorter) if shorter else sentence


def _as_one_clause(tree: DeepTree) -> DeepTree:
    """A conjunction as its first clause with the others' phrases, if all have one subject."""
    if tree.category != "conjunction":
        return tree
    first, *others = tree.children
    subjects = [subject for each in others if (subject := each.child("subject"))]
    if any(subject.category != "pronoun" for subject in subjects):
        return tree  # a pronoun could be either
    return first.adding(*(c for each in others for c in each.children if c.role != "subject"))


def _pronoun(subject: DeepTree, before: Clause) -> DeepTree | None:
    is_new = before.subject is not None and before.subject.lexeme == "there"
    if is_new and before.objects and refers_to(subject, before.objects[0]):
        before = analyse(before.tree.swapping(before.objects[0], None))
    elif before.attribute or not same_thing(before.subject, subject):
        return None  # after "The price is $5", "it" would be the thing that has the price
    if any(node.role == "aside" for node in subject.walk()):
        return None
    word = _pronoun_for(subject, before)
    if not word or _has_rival(before, is_plural=word == "they"):
        return None
    return leaf(word, "pronoun", "subject")


def _pronoun_for(subject: DeepTree, clause: Clause) -> str:
    """The pronoun that is sure to suit the subject, if any. A name says nothing of gender."""
    if subject.category == "conjunction" or subject.determiner in LISTS["universal"]:
        return ""
    noun = subject
    if subject.category == "value":
        label = subject.child("modifier") if subject.trait == "label" else None
        noun = label or clause.kind or subject
    if noun.category == "value":
        is_thing = noun.determiner and noun.trait in ("", "plural", "quantity")
        return ("they" if is_several(subject) else "it") if is_thing else ""
    if noun is subject and subject.determiner not in LISTS["definite"]:
        return ""
    if is_several(subject):
        return "they"
    if gender := next((word for word in ("she", "he") if noun.lexeme in LISTS[word]), ""):
        return gender
    is_common = noun is not subject or noun.word.islower()
    is_known = is_common and "n" in word_classes(noun.lexeme)
    return "it" if is_known and not is_person(noun.lexeme) else ""


def _without_owner(subject: DeepTree, previous: DeepTree) -> DeepTree | None:
    """After "The ticket is refundable", "the price of the ticket" is "the price"."""
    owner = _owner(subject)
    if owner and (same_thing(owner, previous) or same_thing(owner, _owner(previous))):
        return subject.with_children(*subject.children[:-1])
    return None


def _owner(phrase: DeepTree) -> DeepTree | None:
    last = phrase.children[-1] if phrase.children else phrase
    if last.lexeme not in LISTS["owning"] or len(last.children) != 1:
        return None
    owner = last.children[0]
    plain = len(owner.children) == 1 and owner.determiner in LISTS["definite"]
    return owner if plain and owner.category == "noun" else None


def echo(tree: DeepTree) -> DeepTree:
    """An implicit confirmation without its "You are": "Leaving on the 1st"."""
    if tree.force != "implicit-confirm" or tree.mood != "statement" or len(tree.children) < 3:
        return tree
    subject, auxiliary, following, *rest = tree.children
    # With most verbs, as in "Calling about your order", it would be the speaker who does it.
    progressive = auxiliary.lexeme == "be" and analyse(tree).is_journey
    if subject.lexeme != "you" or not progressive or following.role == "auxiliary":
        return tree
    return tree.replace(mood="participle").with_children(subject.replace(word=""), following, *rest)
