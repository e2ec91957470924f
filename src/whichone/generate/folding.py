"""The operations that make one clause part of a noun phrase in another.

Each returns every result that keeps the meaning of both clauses.
"""

from itertools import pairwise, starmap

from whichone.generate.adjuncts import TEMPORAL, is_place, kind_of, narrows
from whichone.generate.anaphora import same_subject
from whichone.generate.clauses import Clause, analyse
from whichone.generate.english import LISTS
from whichone.generate.merges import can_take
from whichone.generate.noun_phrases import coordinate, prepositional
from whichone.generate.reference import is_indefinite, is_it, refers_to, same_thing
from whichone.generate.traits import is_person
from whichone.generate.trees import DeepTree, leaf
from whichone.words.inflection import is_plural

_MOST_ADJECTIVES = 2


def relative_clause(first: Clause, second: Clause) -> list[DeepTree]:
    """RELATIVE-CLAUSE: one clause describes a noun of the other, with "which" or "that"."""
    return _on_subject(second, first) + _on_object(first, second)


def participle(host: Clause, guest: Clause) -> list[DeepTree]:
    """RELATIVE-CLAUSE with a participle: "What time would you, going to Dallas, like to leave?"."""
    subject = host.subject
    if not (subject and guest.subject and host.asks and same_thing(subject, guest.subject)):
        return []
    if not can_take(host, guest) or host.has_relative or guest.auxiliaries != ["be"]:
        return []
    if guest.force != "implicit-confirm" or not guest.is_journey:
        return []
    words = (child for child in guest.tree.children if child.role != "auxiliary")
    aside = guest.tree.with_children(*words).swapping(guest.subject, guest.subject.replace(word=""))
    return [
        host.tree.swapping(subject, subject.adding(aside.replace(role="aside", mood="participle")))
    ]


def _on_subject(host: Clause, guest: Clause) -> list[DeepTree]:
    subject = host.subject
    if not (subject and subject.category == "noun" and same_thing(subject, guest.subject)):
        return []
    if not can_take(host, guest) or guest.asks or host.has_relative or guest.past:
        return []
    if host.force != "inform" or not host.tree.event or host.tree.event != guest.tree.event:
        return []  # what is offered or confirmed is no aside
    if not {host.broad_sense, guest.broad_sense} <= LISTS["occasions"]:
        return []  # only a time or a place is slight enough to be one
    # With the same verb twice, a merge or a conjunction says it better.
    if host.attribute or guest.attribute or host.sense == guest.sense:
        return []
    return [host.tree.swapping(subject, subject.adding(_relative(guest, subject, "aside")))]


def _relative(guest: Clause, noun: DeepTree, role: str) -> DeepTree:
    word = "who" if _names_person(noun) else "which" if role == "aside" else "that"
    pronoun = leaf(word, "wh", "subject")
    clauses = _conjuncts(guest)
    opening = clauses[0].with_children(pronoun, *clauses[0].children[1:])
    return coordinate("and", [opening, *clauses[1:]]).in_role(role)


def _names_person(noun: DeepTree) -> bool:
    return noun.trait == "person" or (noun.category == "noun" and is_person(noun.lexeme))


def _on_object(host: Clause, guest: Clause) -> list[DeepTree]:
    """As in "There is a bus that costs $5" and "How about Sino, which has music?"."""
    if not (host.simple and guest.open) or host.negative or guest.asks or guest.has_relative:
        return []
    if host.force != guest.force or guest.tree.lexeme == "but":
        return []
    if host.force != "offer" and not (_kind(host, guest) and guest.stative and guest.verb != "be"):
        return []
    clauses = _conjuncts(guest)
    subject = clauses[0].child("subject")
    if subject is None or any(clause.child("subject") for clause in clauses[1:]):
        return []
    noun = _last_noun(host)
    if noun is None or not (host.presents_object or _kind(host, guest)):
        return []
    if not (is_it(subject) or refers_to(subject, noun) or _kind(host, guest)):
        return []
    restricts = is_indefinite(noun) and not noun.child("relative")
    role = "relative" if restricts else "aside"
    return [_attached(host, noun, _relative(guest, noun, role))]


def _last_noun(clause: Clause) -> DeepTree | None:
    """The one thing that the clause brings up, if nothing follows it to be mistaken for it."""
    clause = analyse(clause.complement) if clause.complement else clause
    noun = clause.tree.children[-1] if clause.objects else None
    if noun is None or clause.objects != [noun] or is_plural(noun.word):
        return None
    if clause.gives_verdict or (clause.is_named and clause.verb == "be" and not noun.determiner):
        return None  # "X is available" brings up only X
    return noun if all(map(_names_no_thing, noun.children)) else None


def _attached(host: Clause, noun: DeepTree, phrase: DeepTree) -> DeepTree:
    """The host, with a phrase after its last noun."""
    inner = host.complement or host.tree
    changed = inner.swapping(noun, noun.adding(phrase))
    return host.tree.swapping(inner, changed) if host.complement else changed


def _conjuncts(clause: Clause) -> tuple[DeepTree, ...]:
    return clause.tree.children if clause.tree.category == "conjunction" else (clause.tree,)


def _names_no_thing(part: DeepTree) -> bool:
    """True of "red" and of "leaving at 5", but not of "located in Rome"."""
    if part.role == "relative" and part.mood == "participle":
        return all(kind_of(child) in TEMPORAL for child in part.children)
    return part.role in ("determiner", "modifier")


def _kind(host: Clause, guest: Clause) -> DeepTree | None:
    """The host's "a pub", if the guest is about that thing."""
    noun, subject = host.kind, guest.subject
    if not (noun and subject and host.subject) or host.gives_verdict:
        return None
    if host.subject.lexeme == "there":
        is_about = subject.lexeme == "it" or refers_to(subject, noun)
    else:
        is_about = same_subject(host, guest)
    return noun if is_about and noun.category in ("noun", "value") else None


def modifier(host: Clause, guest: Clause) -> list[DeepTree]:
    """Makes "X is a pub in the centre" of "It is in the centre", or adds "with a garden"."""
    noun = _kind(host, guest) if can_take(host, guest) and guest.stative else None
    # "Ann is a nurse in the kitchen" does not say where she is now.
    if noun is None or (_names_person(noun) and host.force != "offer") or host.has_relative:
        return []
    if host.subject and host.subject.category == "noun":
        return []  # "Your car is a write-off" gives a verdict, and no kind of thing
    parts = [each for each in guest.tree.children if each.role not in ("subject", "auxiliary")]
    if len(parts) != 1 or guest.auxiliaries not in ([], ["be"]):
        return []
    (phrase,) = parts
    if guest.verb == "have" and phrase.role == "object":
        phrase = prepositional("with", phrase)
    elif guest.sense not in ("be", "locate") or not is_place(phrase):
        return []
    if phrase.lexeme == "at" and not is_it(guest.subject) and host.force != "offer":
        return []  # one is at a place for a while
    phrases = [*(each for each in noun.children if each.role == "adjunct"), phrase]
    phrases.sort(key=lambda each: (each.lexeme == "with", each.lexeme == "near"))
    if not all(starmap(_stays_apart, pairwise(phrases))):
        return []
    before = (each for each in noun.children if each.role != "adjunct")
    return [host.tree.swapping(noun, noun.with_children(*before, *phrases))]


def apposition(host: Clause, guest: Clause) -> list[DeepTree]:
    """Makes "How about Sino, a noodle bar?" of an offer and "It is a noodle bar"."""
    if not (guest.kind and guest.subject and guest.subject.lexeme in LISTS["topics"]):
        return []
    if not (host.simple and host.introduces and host.force == guest.force == "offer"):
        return []
    noun = None if host.negative or host.has_list or host.kind else _last_noun(host)
    if noun is None or noun.category != "value" or noun.children:
        return []
    return [_attached(host, noun, guest.kind.in_role("aside"))]


def _stays_apart(first: DeepTree, second: DeepTree) -> bool:
    """Whether the second is heard as about the noun, as it is not in "near a park with a pond"."""
    if second.lexeme == "with":
        return first.lexeme != "with" and second.children[0].lexeme in LISTS["measures"]
    return narrows(first, second)


def adjective(host: Clause, guest: Clause) -> list[DeepTree]:
    """ADJECTIVE: "X is nonstop", or "It is a nonstop X", puts "nonstop" before the host's X."""
    if guest.verb != "be" or len(guest.tree.children) != 2 or not guest.objects:
        return []
    if not can_take(host, guest) or guest.asks or not guest.stative or host.past:
        return []
    words, targets = _adjectives(host, guest)
    if len(targets) != 1 or not words or any(word.role != "modifier" for word in words):
        return []
    (target,) = targets
    own = [child for child in target.children if child.role == "modifier"]
    if len(own) >= _MOST_ADJECTIVES or any(each.lexeme in LISTS["far_end"] for each in own):
        return []
    if any(each.category == "value" for each in own):
        return []  # two values side by side would run together
    return [host.tree.swapping(target, target.adding(*words))]


def _adjectives(host: Clause, guest: Clause) -> tuple[list[DeepTree], list[DeepTree]]:
    """What the guest has to put before a noun, and the host's nouns that it may be about."""
    predicate, subject = guest.objects[0], guest.subject
    phrases = [p for p in (host.subject, *host.objects) if p and p.category == "noun"]
    is_one_frame = host.tree.event == guest.tree.event and host.tree.event.is_declared
    if counted := _counted(guest):
        targets = [p for p in host.objects if p.word == counted.word and not p.children]
        return [predicate.in_role("modifier").replace(kind="count")], targets * is_one_frame
    kind = _kind(host, guest)
    if not predicate.children and _is_quality(predicate):
        targets = [kind] if kind else [p for p in phrases if same_thing(p, subject)]
        words = [predicate.replace(category="adjective", role="modifier")]
        return words, [target for target in targets if not _names_person(target)]
    if is_it(subject) and predicate.determiner in LISTS["a"] and (is_one_frame or kind):
        return predicate.modifiers, [phrase for phrase in phrases if phrase.word == predicate.word]
    return [], []


def _counted(guest: Clause) -> DeepTree | None:
    """The "tickets" of "The number of tickets is {}"."""
    if not guest.attribute or not guest.subject or guest.subject.lexeme != "number":
        return None
    parts = guest.subject.modifiers
    if len(parts) != 1 or parts[0].lexeme != "of" or guest.attribute.children:
        return None
    return next((noun for noun in parts[0].children if not noun.children), None)


def _is_quality(word: DeepTree) -> bool:
    """A state such as "frozen" is news, and would be lost in "your frozen card"."""
    is_compound = word.word.endswith(("-friendly", "-free", "-accessible", "-conditioned"))
    return word.category == "noun" and (is_compound or word.word in LISTS["qualities"])
