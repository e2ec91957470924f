"""The ways in which a list after the verb could be misheard."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from whichone.generate.adjuncts import is_time, kind_of
from whichone.generate.clauses import Clause, is_denial
from whichone.generate.english import LISTS, PREPOSITIONAL
from whichone.generate.lists.items import Phrases, are_alike, is_bare_amount, run_together
from whichone.generate.realizer import linearize
from whichone.generate.reference import is_definite
from whichone.generate.traits import is_person
from whichone.generate.trees import DeepTree

_JOURNEY = LISTS["bounds"] | LISTS["path"] | LISTS["goals"]
_SENSES = ("time", "name")


class Draft(NamedTuple):
    """A list that has yet to be checked."""

    clause: Clause  # the first of those that are listed
    verb: DeepTree
    start: Phrases  # what is said once, after the verb
    items: Sequence[Phrases]

    @property
    def is_single(self) -> bool:
        """Whether each item is one phrase."""
        return len(self.items[0]) == 1

    @property
    def ends_in_times(self) -> bool:
        return all(is_time(item[-1]) for item in self.items)

    @property
    def nodes(self) -> list[list[DeepTree]]:
        return [[node for phrase in item for node in phrase.walk()] for item in self.items]


def _is_ragged(draft: Draft) -> bool:
    """Items must be whole phrases in the same roles."""
    roles = {tuple(phrase.role for phrase in item) for item in draft.items}
    if len(roles) > 1 or not set(*roles) <= {"object", "predicate", "adjunct"}:
        return True
    phrases = (phrase for item in draft.items for phrase in item)
    lasts = (node for item in draft.items for node in item[-1].walk())
    is_stranded = any(each.role == "adjunct" and not each.children for each in phrases)
    return is_stranded or any(node.role in ("relative", "aside") for node in lasts)


def _gives_two_values(draft: Draft) -> bool:
    """As in "The price is $4 and $9"."""
    has_amount = any(is_bare_amount(item[0]) for item in draft.items)
    is_rate = all(each.role == "predicate" for each in draft.items[0])  # "is $4 a month"
    return (draft.is_single or is_rate) and (has_amount or draft.clause.attribute is not None)


def _runs_steps_together(draft: Draft) -> bool:
    """As in "Turn left and right"."""
    clause = draft.clause
    is_step = clause.force in ("inform", "report") and clause.verb not in LISTS["collecting"]
    is_clear = not is_step if draft.is_single else draft.ends_in_times
    return clause.tree.mood == "imperative" and not is_clear


def _puts_one_thing_twice(draft: Draft) -> bool:
    """As in "I moved it to the table and the shelf"."""
    has_object = any(each.role == "object" for each in draft.start)
    happens_once = any(each.word in LISTS["events"] for each in draft.start)
    return has_object and not draft.clause.stative and (happens_once or not draft.ends_in_times)


def _spreads_denial(draft: Draft) -> bool:
    """As in "is not yet approved and under review"."""
    denied = [any(map(is_denial, each)) for each in draft.nodes]
    return any(denied[:-1]) and not all(denied)


def _spreads_words(draft: Draft) -> bool:
    """As in "silk ties and scarves"."""
    return run_together([item[0] for item in draft.items]) if draft.is_single else False


def _stutters(draft: Draft) -> bool:
    """As in "the lid to plate 2 and plate 2 to the rack"."""
    values = [[node.value for node in each if node.value >= 0] for each in draft.nodes]
    return any(one[-1:] == other[:1] != [] for one, other in pairwise(values))


def _splits_the_verb(draft: Draft) -> bool:
    """As in "get hold of A and hold of B", or "gave George 5 mg at 1 and George 5 mg at 5"."""
    first = draft.items[0][0]
    openings = [linearize(item[0])[0] for item in draft.items]
    is_idiom = not first.determiner and bool(first.child("adjunct") or first.role == "predicate")
    has_name = bool(first.children) and openings[0].trait in ("name", "person")
    has_name |= any(is_person(word.lexeme) for word in linearize(first)[1:-1])
    return are_alike(openings) and (is_idiom or has_name)


def _mixes_senses(draft: Draft) -> bool:
    """As in "a board for Maya and skis for two days", or "took the bus and a photo"."""
    lasts = (item[-1] for item in draft.items if len(item) > 1)
    spans = {any(node.trait == "quantity" for node in last.walk()) for last in lasts}
    return len(spans) > 1 or not _fit_one_verb(draft.clause, draft.verb, draft.items)


_HAZARDS = (
    _is_ragged,
    _gives_two_values,
    _runs_steps_together,
    _puts_one_thing_twice,
    _spreads_denial,
    _spreads_words,
    _stutters,
    _splits_the_verb,
    _mixes_senses,
)


def is_safe(draft: Draft) -> bool:
    return not any(hazard(draft) for hazard in _HAZARDS)


def _fit_one_verb(clause: Clause, verb: DeepTree, items: Sequence[Phrases]) -> bool:
    """Whether the verb means the same with each item."""
    skeletons = {tuple(n.lexeme for phrase in item for n in phrase.walk()) for item in items}
    firsts = [item[0] for item in items]
    if len(skeletons) == 1:  # one sentence, with other values
        return len(items[0]) > 1 or len({*map(_sense_of_preposition, firsts)}) == 1
    if firsts[0].role == "adjunct":
        return len(items[0]) == 1 and _fit_as_adjuncts(clause, verb, firsts)
    if any(each.category not in ("noun", "value") for each in firsts):
        return False
    if len({each.lexeme for each in firsts}) == 1:
        # "a room at the Ritz" and "a room for two" may be one room.
        is_vague = firsts[0].determiner in LISTS["a"] and are_alike(firsts)
        return not is_vague and (len(items[0]) == 1 or all(is_time(item[-1]) for item in items))
    if len(items[0]) > 1 or any(map(_is_bare_value, firsts)):
        return False  # "You paid $40 and Acme"
    if _lends_adjective(firsts):
        return False
    if verb.lexeme == "be":
        return len({(bool(each.children), bool(each.determiner)) for each in firsts}) == 1
    has_articles = all(each.determiner for each in firsts) and verb.lexeme not in LISTS["light"]
    return verb.lexeme in LISTS["having"] or has_articles


def _sense_of_preposition(phrase: DeepTree) -> str:
    """It may differ with its value: "at the depot and at 5:40", "in a queue and in aisle 9"."""
    value = phrase.children[0] if phrase.lexeme in LISTS["loose"] and phrase.children else None
    return value.trait if value and not value.children and value.trait in _SENSES else ""


def _is_bare_value(phrase: DeepTree) -> bool:
    return phrase.category == "value" and not phrase.children and phrase.trait != "quantity"


def _lends_adjective(objects: Sequence[DeepTree]) -> bool:
    """In "free parking and wifi", the wifi is free too."""
    bare = [at for at, each in enumerate(objects) if not each.children and is_definite(each)]
    return bool(bare) and any(each.children for each in objects[: bare[-1]])


def _fit_as_adjuncts(clause: Clause, verb: DeepTree, adjuncts: Sequence[DeepTree]) -> bool:
    prepositions = {each.lexeme for each in adjuncts}
    if len({kind_of(each) for each in adjuncts}) > 1:
        return False  # a day and an hour may well be those of one event
    if len(prepositions) == 1:
        return not any(each.children[0].category == "value" for each in adjuncts)
    if prepositions & {*_JOURNEY, *PREPOSITIONAL.get(verb.lexeme, ())}:
        return False
    if len({any(node.trait == "amount" for node in each.walk()) for each in adjuncts}) > 1:
        return False  # "is in the cellar and at 4 degrees"
    if clause.stative or "can" in clause.auxiliaries:
        return True
    is_place = prepositions <= LISTS["places"] and all(a.children[0].determiner for a in adjuncts)
    return all(map(is_time, adjuncts)) or (is_place and not any(map(is_time, adjuncts)))
