"""The four merges: one clause, the guest, gives its adjuncts to a verb of the other, the host.

Each returns every result that keeps the meaning of both, which is none unless they are one event.
"""

from collections.abc import Sequence

from whichone.generate.adjuncts import TEMPORAL, clash, join_date, kind_of, pool
from whichone.generate.clauses import Clause, analyse
from whichone.generate.english import ATTRIBUTES, CLITICS, LISTS, NOMINALS
from whichone.generate.events import are_one
from whichone.generate.noun_phrases import noun_phrase, prepositional
from whichone.generate.realizer import spelling
from whichone.generate.reference import is_indefinite, is_it, refers_to, same_thing
from whichone.generate.trees import DeepTree
from whichone.generate.verbs import analyse_verb
from whichone.words.inflection import inflect

_MAX_ADJUNCTS = 5
_TRAVEL = "travel"


def merge(host: Clause, guest: Clause) -> list[DeepTree]:
    """MERGE: identical main verbs with the same arguments become one."""
    if host.verb != guest.verb or not _can_merge(host, guest):
        return []
    if host.complement and guest.complement and not guest.objects and not guest.adjuncts:
        same = host.auxiliaries == guest.auxiliaries and same_thing(host.subject, guest.subject)
        inner = analyse(host.complement), analyse(guest.tree.same_sentence(guest.complement))
        if same and not host.objects and inner[0].verb == inner[1].verb:
            return _embedded(host, inner[0], _identify(*inner))
    return _identify(host, guest) if _same_subject(host, guest) else []


def merge_general(host: Clause, guest: Clause) -> list[DeepTree]:
    """MERGE-GENERAL: as `merge`, but the host's verb is embedded, as in "like to leave"."""
    inner, subject = _embedded_clause(host, guest)
    if inner and inner.verb == guest.verb and same_thing(subject, guest.subject):
        return _embedded(host, inner, _identify(inner, guest))
    return []


def soft_merge(host: Clause, guest: Clause, manner: str = "") -> list[DeepTree]:
    """SOFT-MERGE: as `merge`, for verbs that are synonyms or have a broader term in common.

    "Be" is the broadest verb of all. `manner` is how this phrasebook's users travel, if known.
    """
    if not _can_merge(host, guest):
        return []
    related = host.verb != guest.verb and host.broad_sense == guest.broad_sense
    if related and _same_subject(host, guest):
        return _identify(host, guest, manner)
    return _absorb(host, guest, host.subject, manner) or _with_measure(host, guest)


def soft_merge_general(host: Clause, guest: Clause, manner: str = "") -> list[DeepTree]:
    """SOFT-MERGE-GENERAL: as `soft_merge`, but the host's verb is embedded."""
    inner, subject = _embedded_clause(host, guest)
    if inner is None or inner.verb == guest.verb:
        return []
    if inner.broad_sense == guest.broad_sense and same_thing(subject, guest.subject):
        return _embedded(host, inner, _identify(inner, guest, manner))
    return _embedded(host, inner, _absorb(inner, guest, subject, manner))


def _can_merge(host: Clause, guest: Clause) -> bool:
    is_one_event = bool(host.tree.event) and host.tree.event == guest.tree.event
    return is_one_event and not (host.qualified or guest.has_list) and can_take(host, guest)


def can_take(host: Clause, guest: Clause) -> bool:
    """Whether the guest's content can stand inside the host, whatever their words."""
    if not (host.simple and guest.simple) or host.negative or guest.negative or guest.qualified:
        return False
    if guest.has_relative:
        return False
    if host.force != guest.force:
        # Only what the user has already said may be taken for granted inside a question.
        return guest.force == "implicit-confirm" and host.force == "request" and not guest.asks
    if guest.asks:
        return host.asks and not (host.tree.child("wh") or guest.tree.child("wh"))
    return not host.asks or host.force == "offer"


def _embedded_clause(host: Clause, guest: Clause) -> tuple[Clause | None, DeepTree | None]:
    """The clause in "want to leave" or "the bus leaving at 5", and its understood subject."""
    if not (host.complement or host.has_relative) or not _can_merge(host, guest):
        return None, None
    if host.complement:
        # A fact must not turn into a wish.
        intends = host.verb in LISTS["intentions"] and guest.force != "inform"
        if not intends or host.objects:
            return None, None
        return analyse(host.complement), host.subject
    noun = host.tree
    while host.has_relative and noun.children:
        last = noun.children[-1]
        if last.role == "relative" and last.mood == "participle" and noun.category == "noun":
            named = guest.subject and refers_to(guest.subject, noun)
            return analyse(last), guest.subject if named else noun.with_children()
        noun = last
    return None, None


def _embedded(host: Clause, inner: Clause, results: list[DeepTree]) -> list[DeepTree]:
    def replaced(tree: DeepTree, result: DeepTree) -> DeepTree:
        if inner.tree in tree.children:
            return tree.swapping(inner.tree, result)
        return tree.with_children(*tree.children[:-1], replaced(tree.children[-1], result))

    return [replaced(host.tree, result) for result in results]


def _same_subject(host: Clause, guest: Clause) -> bool:
    if same_thing(host.subject, guest.subject):
        return True
    # "The bus leaves on Monday. It leaves at 5." A shared "be" is too weak a hint.
    thing = host.subject is not None and host.subject.category == "noun"
    return thing and is_it(guest.subject) and host.verb != "be"


def _identify(host: Clause, guest: Clause, manner: str = "") -> list[DeepTree]:
    """Treats the two verbs as one event."""
    if guest.complement or len(host.objects) != len(guest.objects):
        return []
    if not all(map(_same_object, host.objects, guest.objects)) or not _same_time(host, guest):
        return []
    if host.far_end != guest.far_end or not are_one(host, guest):
        return []
    return _pooled(host, guest.adjuncts, guest.force, manner)


def _same_time(host: Clause, guest: Clause) -> bool:
    plain = LISTS["tense"].issuperset((*host.auxiliaries, *guest.auxiliaries))
    if (
        host.verb == "be"
        and len({CLITICS.get(c.tree.word, c.tree.word) for c in (host, guest)}) > 1
    ):
        return False
    return host.past == guest.past and (plain or host.auxiliaries == guest.auxiliaries)


def _same_object(first: DeepTree, second: DeepTree) -> bool:
    stands_in = second.word in LISTS["stand_ins"] and not second.modifiers
    is_one = spelling(first) == spelling(second) and first.determiner in LISTS["a"]
    return stands_in or is_one or same_thing(first, second) or refers_to(second, first)


def _pooled(host: Clause, adjuncts: Sequence[DeepTree], force: str, manner: str) -> list[DeepTree]:
    own = host.adjuncts
    if not adjuncts or len(own) + len(adjuncts) > _MAX_ADJUNCTS or clash(own, adjuncts):
        return []
    if host.complement or host.has_relative:
        return []  # the newcomers would be heard as part of the last clause
    orders = [pool(own, adjuncts)]
    if force == "implicit-confirm":
        # An echo of the user's words can come in any order; the ranker learns which is best.
        orders += [join_date([*own, *adjuncts]), join_date([*adjuncts, *own])]
    others = [child for child in host.tree.children if child.role != "adjunct"]
    if own and host.tree.children[-1].role != "adjunct":
        others, orders = list(host.tree.children), [list(adjuncts)]
    verbs = [host.tree]
    # One does not "leave to Dallas": a person travels there, and a bus leaves for it.
    if host.sense == "leave" and any(adjunct.lexeme == "to" for adjunct in adjuncts):
        person = host.subject.lexeme == "you" if host.subject else host.tree.role != "relative"
        if person and host.verb == host.tree.lexeme:
            form, ways = analyse_verb(host.tree.word)[1], filter(None, (_TRAVEL, manner))
            verbs = [host.tree.replace(lexeme=way, word=inflect(way, form)) for way in ways]
        elif not any(adjunct.lexeme == "from" for adjunct in own):
            orders = [[_bound_for(adjunct) for adjunct in order] for order in orders]
    distinct = [order for at, order in enumerate(orders) if order not in orders[:at]]
    return [verb.with_children(*others, *order) for verb in verbs for order in distinct]


def _bound_for(adjunct: DeepTree) -> DeepTree:
    # The lexeme stays "to", so that later merges still see a goal.
    return adjunct.replace(word="for") if adjunct.lexeme == "to" else adjunct


def _absorb(host: Clause, guest: Clause, subject: DeepTree | None, manner: str) -> list[DeepTree]:
    """Takes in "The city is X" or "The reservation is at X" as a phrase."""
    if guest.verb != "be" or guest.subject is None or guest.auxiliaries or guest.complement:
        return []
    if guest.tree.word not in LISTS["copulas"] or host.far_end != guest.far_end or host.attribute:
        return []
    if not guest.tree.event.is_declared and not same_thing(subject, guest.subject):
        return []  # "the date" may be that of something else
    if value := guest.attribute:
        preposition = ATTRIBUTES.get(guest.subject.lexeme)
        if preposition and not guest.adjuncts and _has_attribute(host, subject, guest.subject):
            return _pooled(host, [prepositional(preposition, value)], guest.force, manner)
    elif not guest.objects and _is_about(host, subject, guest):
        return _pooled(host, guest.adjuncts, guest.force, manner)
    return []


def _event_nouns(host: Clause, subject: DeepTree | None) -> set[str]:
    """The nouns that name what the host is about."""
    about = host.objects if host.verb != "be" else []
    if subject and not host.objects and host.sense in LISTS["about_subject"]:
        about = [subject]
    nouns = {phrase.lexeme for phrase in about if phrase.word in LISTS["events"]}
    return nouns | NOMINALS.get(host.sense, frozenset())


def _has_attribute(host: Clause, subject: DeepTree | None, attribute: DeepTree) -> bool:
    """Whether "the date" or "the pickup time" is that of the host's event."""
    if attribute.determiner not in LISTS["before_attribute"]:
        return False
    nouns = _event_nouns(host, subject)
    owners = {
        node.lexeme
        for child in attribute.modifiers
        for node in child.walk()
        if node.category not in ("determiner", "preposition")
    }
    moves, preposition = host.broad_sense == _TRAVEL, ATTRIBUTES[attribute.lexeme]
    if preposition in LISTS["path"]:
        return moves and not owners and not host.objects
    if moves and preposition == "in":
        return False  # "the departure city" is no place in which one leaves
    return owners <= nouns if owners else bool(nouns & LISTS["events"])


def _is_about(host: Clause, subject: DeepTree | None, guest: Clause) -> bool:
    """Whether where or when the guest's subject is, is where or when the host happens."""
    assert guest.subject
    if host.broad_sense == _TRAVEL and same_thing(subject, guest.subject):
        return guest.subject.category == "noun" and all(
            each.lexeme in LISTS["path"] or kind_of(each) in TEMPORAL for each in guest.adjuncts
        )
    if host.verb == "be" or guest.subject.modifiers or is_indefinite(guest.subject):
        return False
    if not host.objects and any(each.lexeme == "for" for each in guest.adjuncts):
        return False  # "starts at 1 for Oliver" says when he starts
    if subject and subject.lexeme == guest.subject.lexeme and subject.modifiers:
        return False
    return guest.subject.word in _event_nouns(host, subject)


def _with_measure(host: Clause, guest: Clause) -> list[DeepTree]:
    """Makes "There is a house with a rating of 4" of an offer and "The rating is 4"."""
    value, measure = guest.attribute, guest.subject
    if not (value and measure and host.presents_object and host.force == "offer"):
        return []
    if measure.word not in LISTS["measures"] or measure.modifiers or guest.adjuncts:
        return []
    if guest.auxiliaries or any(node.lexeme == "with" for node in host.tree.walk()):
        return []
    phrase = noun_phrase(measure.lexeme, "a", after=[prepositional("of", value)])
    return [host.tree.adding(prepositional("with", phrase))]
