"""The check on every plan: can each act be heard in it?

It reads a plan's tree as a listener would, undoing lists, pronouns and shared words. It knows
nothing of the operations, so a fault in one of them costs a plan and never changes a fact.
"""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, product
from typing import NamedTuple

from whichone.generate.clauses import Clause, analyse, is_denial
from whichone.generate.english import ATTRIBUTES, LISTS
from whichone.generate.realizer import CACHED_TREES, sentences
from whichone.generate.reference import is_definite
from whichone.generate.trees import DeepTree, Event

Words = frozenset[Hashable]

_NOTHING: Words = frozenset()
_EMPTY_WORDS = {*LISTS["a"], *LISTS["plain"], *LISTS["stand_ins"], *LISTS["tense"], ",", "not"}
_UNSPOKEN = ("frame", "fixed", "fragment", "phrases")
_STANDS_FOR_SUBJECT = ("it", "they", "he", "she")
_MODALS = LISTS["modals"] - {"will", "would"}


class Fact(NamedTuple):
    """One thing that a listener takes from a sentence."""

    subject: Words
    mode: Words  # whether it is denied or past, and its modal verbs
    predicate: Words  # the verb, each other word, and each value with its preposition
    is_inside: bool = False  # it is heard within a noun phrase, which may tell several acts

    def tells(self, claim: "Fact") -> bool:
        same = claim.mode == self.mode
        return same and claim.predicate <= self.predicate and claim.subject <= self.subject


class _Claim(NamedTuple):
    forms: tuple[Fact, ...]  # any of these will do
    event: Event
    is_step: bool  # it has a place in a story or a plan


def says_all(tree: DeepTree, acts: Sequence[DeepTree]) -> bool:
    """Whether each act's subject, predicate, polarity and values can be recovered from the tree.

    Two acts may be heard in one fact only if they are one event. Steps must come in order.
    """
    facts = _heard(tree)
    taken: dict[int, Event] = {}
    last_step = at = 0
    for claim in (claim for act in acts for claim in _claims(act)):
        start = last_step if claim.is_step else 0
        places = chain(range(max(at, start), len(facts)), range(start, at))
        found = next(
            (
                place
                for place in places
                if (place not in taken or (claim.event and taken[place] == claim.event))
                and any(map(facts[place].tells, claim.forms))
            ),
            None,
        )
        if found is None:
            return False
        at = found
        if not facts[found].is_inside:
            taken[found] = claim.event
        last_step = found if claim.is_step else last_step
    return True


@lru_cache(CACHED_TREES)
def _claims(act: DeepTree) -> tuple[_Claim, ...]:
    claims = []
    for sentence in sentences(act):
        clause = analyse(sentence)
        is_step = clause.force == "inform" and not (clause.stative or clause.asks)
        for fact in _facts(sentence, _NOTHING, is_own=True):
            # An author's "it" is whatever the turn is about.
            is_topic = clause.subject and clause.subject.lexeme in LISTS["topics"]
            fact = fact._replace(subject=_NOTHING) if is_topic else fact
            claims.append(_Claim((fact, *_other_forms(clause, fact)), act.event, is_step))
    return tuple(claims)


def _other_forms(clause: Clause, fact: Fact) -> Iterator[Fact]:
    """Within its event, "The city is Rome" is "in Rome", and "The visit is at 5" is "at 5"."""
    subject, value = clause.subject, clause.attribute
    # "In September" and "on the 1st" are "on September the 1st".
    for month in (node.value for node in clause.nodes if node.kind == "month"):
        yield fact._replace(predicate=fact.predicate - {"in", ("in", month)})
    if clause.sense == "locate":
        yield fact._replace(predicate=fact.predicate - {"locate"})
    if clause.verb != "be" or not subject or clause.negative:
        return
    said = fact.predicate - {"be"}
    if value and subject.lexeme in ATTRIBUTES:
        said |= {(ATTRIBUTES[subject.lexeme], value.value)}
    elif value:
        said |= _readings(subject)[0] - {"number", "of"} - _owners(subject)
    elif clause.objects:
        return
    yield from (Fact(_NOTHING, mode, said) for mode in (_NOTHING, frozenset({"past"})))


def _owners(subject: DeepTree) -> Words:
    owners = (part for part in subject.children if part.role == "adjunct")
    return frozenset(word for part in owners for word in _readings(part)[0])


def _heard(tree: DeepTree) -> list[Fact]:
    facts: list[Fact] = []
    topic = _NOTHING
    for sentence in sentences(tree):
        own = _facts(sentence, topic, is_own=False)
        facts += own
        topic = frozenset(word for fact in own for word in fact.subject)
    return facts


@lru_cache(CACHED_TREES)
def _facts(sentence: DeepTree, topic: Words, *, is_own: bool) -> tuple[Fact, ...]:
    """`topic` is what a pronoun would mean. An act's own facts leave its noun phrases whole."""
    return tuple(_Listener(topic, is_own).clause(sentence, None))


class _Listener:
    def __init__(self, topic: Words, is_own: bool) -> None:
        self._topic, self._is_own = topic, is_own

    def clause(self, tree: DeepTree, subjects: list[Words] | None) -> Iterator[Fact]:
        if tree.category == "conjunction":
            yield from self._conjuncts(tree, subjects)
            return
        subject = tree.child("subject")
        if subject and not (subjects and subject.category == "wh"):
            subjects = self._subjects(subject)
        subjects = subjects or [_NOTHING]
        clause = analyse(tree)
        mode = _mode(clause)
        parts = [part for part in tree.children if part.role not in ("subject", "auxiliary")]
        verb = {clause.broad_sense} if tree.category == "verb" else set()
        adverbs = {
            w for w in clause.auxiliaries if w not in _EMPTY_WORDS and w not in LISTS["modals"]
        }
        if not _lists_distribute(clause):
            return
        if subject and not self._is_own:
            yield from self._inside(subject, _NOTHING)
        for who, *said in product(subjects, *map(_readings, parts)):
            yield Fact(who, mode, frozenset(verb.union(adverbs, *said)))
        for part in () if self._is_own else parts:
            yield from self._inside(part, subjects[0] if clause.verb == "be" else _NOTHING)

    def _subjects(self, subject: DeepTree) -> list[Words]:
        readings = _readings(
            subject.with_children(*(c for c in subject.children if c.role != "aside"))
        )
        is_short = subject.lexeme in _STANDS_FOR_SUBJECT or subject.determiner == "the"
        context = self._topic | {"of", "for", "in"} if is_short and not self._is_own else _NOTHING
        return [reading | context for reading in readings]

    def _conjuncts(self, tree: DeepTree, subjects: list[Words] | None) -> Iterator[Fact]:
        opening = previous = tree.children[0]
        for at, conjunct in enumerate(tree.children):
            if at and conjunct.child("subject") is None:
                before = analyse(previous)
                subject = opening.child("subject")
                if before.negative or before.complement or (subject and not is_definite(subject)):
                    continue  # it is heard inside the first clause
                conjunct = _under_auxiliaries(conjunct, previous)
            elif (subject := conjunct.child("subject")) and subject.category != "wh":
                subjects = self._subjects(subject)
            yield from self.clause(conjunct, subjects)
            previous, self._topic = conjunct, subjects[0] if subjects else self._topic

    def _inside(self, phrase: DeepTree, also: Words) -> Iterator[Fact]:
        """What adjectives and embedded clauses say. `also` is the noun's other name."""
        if phrase.category in ("noun", "value", "pronoun"):
            plain = phrase.with_children(*(c for c in phrase.children if c.role != "aside"))
            who = _readings(plain)[0] | also
            if phrase.children:
                yield Fact(who, _NOTHING, who | {"be"}, is_inside=True)
            for part in phrase.children:
                if part.role == "aside" and part.category in ("noun", "value"):
                    yield from self._inside(part, who)
                elif part.role in ("relative", "aside"):
                    yield from self.clause(part, [who])
                elif part.role == "adjunct" and part.children:
                    verb, said = (
                        ("have", part.children[0]) if part.lexeme == "with" else ("be", part)
                    )
                    yield from (Fact(who, _NOTHING, each | {verb}) for each in _readings(said))
        elif phrase.category == "verb":
            yield from self.clause(phrase, [also | self._topic | {"you", "i"}])
        for part in phrase.children:
            if part.role not in ("relative", "aside") and phrase.category != "verb":
                yield from self._inside(part, _NOTHING)


def _under_auxiliaries(conjunct: DeepTree, opening: DeepTree) -> DeepTree:
    """A second verb that is not plainly finite is heard under the first one's auxiliaries."""
    if conjunct.child("auxiliary") or conjunct.lexeme == "be" or conjunct.word.endswith("s"):
        return conjunct
    shared = (part for part in opening.children if part.role == "auxiliary")
    return conjunct.with_children(*shared, *conjunct.children)


def _mode(clause: Clause) -> Words:
    tree = clause.tree
    words = [tree, *(part for part in tree.children if part.role in ("auxiliary", "adverb"))]
    mode: set[Hashable] = {"denied"} if any(map(is_denial, words)) else set()
    if clause.is_past:
        mode.add("past")
    return frozenset(mode | _MODALS.intersection(clause.auxiliaries))


def _lists_distribute(clause: Clause) -> bool:
    """ "Not A and B" denies only the pair, and "A or B" asserts neither."""
    tails = [part for part in clause.tree.children if part.role not in ("subject", "wh")]
    lists = [n for part in tails for n in part.walk() if n.category == "conjunction" and n.children]
    if not lists or lists[0].children[0].category == "verb":
        return True
    inside = {id(node) for node in lists[0].walk()}
    is_denied = any(is_denial(node) for node in clause.nodes if id(node) not in inside)
    is_choice = clause.asks or not _MODALS.isdisjoint(clause.auxiliaries)
    return lists[0].lexeme == "or" if is_denied else lists[0].lexeme == "and" or is_choice


@lru_cache(CACHED_TREES)
def _readings(phrase: DeepTree) -> list[Words]:
    """The words of a phrase, once for each item of any list in it."""
    if phrase.category == "conjunction" and phrase.children:
        return [reading for item in phrase.children for reading in _readings(item)]
    own: set[Hashable] = set()
    if phrase.value >= 0:
        own.add(phrase.value)
    elif phrase.category == "verb":
        own.add(analyse(phrase).broad_sense)
    elif phrase.category not in _UNSPOKEN and phrase.lexeme not in _EMPTY_WORDS:
        own.add(phrase.lexeme)
    readings = [frozenset(own.union(*each)) for each in product(*map(_readings, phrase.children))]
    if phrase.category != "preposition":
        return readings
    return [
        each | {(phrase.lexeme, word) for word in each if isinstance(word, int)}
        for each in readings
    ]
