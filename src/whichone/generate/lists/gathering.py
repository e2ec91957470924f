"""Finds the sentences of a turn that make a list."""

from collections.abc import Sequence

from whichone.generate.clauses import Clause, analyse
from whichone.generate.english import LISTS
from whichone.generate.lists.listing import listed
from whichone.generate.plans import SentencePlan
from whichone.generate.realizer import spelling
from whichone.generate.reference import is_several, same_thing


def with_lists(plans: Sequence[SentencePlan]) -> list[SentencePlan]:
    """The plans, with the longest list that each starts in its place."""
    rest, done = list(plans), []
    while rest:
        places = _members(rest)
        members = tuple(rest[at] for at in places)
        tree = listed(tuple(each.tree for each in members)) if len(members) > 1 else None
        done.append(SentencePlan("list", tree, members) if tree else members[0])
        rest = [plan for at, plan in enumerate(rest) if at not in places]
    return done


def _members(plans: Sequence[SentencePlan]) -> list[int]:
    """The places of the first plan, and of those that can join it."""
    places, first, form = [0], analyse(plans[0].tree), None
    passed: list[Clause] = []
    for at in range(1, len(plans)):
        clause = analyse(plans[at].tree)
        if passed and not (_stands_alone(first) and _stands_alone(clause)):
            break
        members = [plans[place].tree for place in places]
        if members[1:] and spelling(clause.tree) in map(spelling, members):
            return [0]  # in a route that comes back, the last stop is no stray repeat
        tree = listed((*members, clause.tree))
        if tree and any(same_thing(each.subject, clause.subject) for each in passed):
            tree = None  # what is said of one thing keeps its order
        if tree and at + 1 < len(plans) and _leans_on(analyse(plans[at + 1].tree), clause, first):
            return [0]  # a list that stopped one short would set that one apart
        # One more item must not undo what the others share.
        if tree and form in (None, len(tree.children)):
            places.append(at)
            form = len(tree.children)
        elif _stands_alone(clause) and _subject_form(clause) == _subject_form(first):
            passed.append(clause)
        else:
            break
    return places


def _stands_alone(clause: Clause) -> bool:
    """Whether it would mean the same anywhere in the turn."""
    return clause.is_named and clause.stative and not (clause.points_back or clause.tree.keep)


def _subject_form(clause: Clause) -> list[str]:
    return [node.word.lower() for node in clause.subject.walk()] if clause.subject else []


def _points_at_several(clause: Clause) -> bool:
    return any(node.word.lower() in LISTS["plural_pointers"] for node in clause.nodes)


def _has_several(clause: Clause) -> bool:
    """Values with capitals may be plural too."""
    return any(is_several(node) or node.trait in ("quantity", "name") for node in clause.nodes)


def _adds_circumstance(following: Clause, item: Clause) -> bool:
    """After a list of matches, "We play at home" would be said of them all."""
    is_same = following.force == item.force and same_thing(following.subject, item.subject)
    is_event = following.verb == item.verb or not (following.stative or item.stative)
    only_adds = following.adjuncts and not following.objects and following.is_past == item.is_past
    return bool(is_same and is_event and only_adds) and not listed((item.tree, following.tree))


def _leans_on(following: Clause, item: Clause, first: Clause) -> bool:
    """Whether the next sentence may be about this item, and would lose it in a list."""
    if following.force in ("follow-up", "close") or (item.force == "confirm" and following.asks):
        return False  # "Is that right?" is about all that was said
    if following.connects and following.tree.lexeme != item.tree.lexeme:
        return True
    if _adds_circumstance(following, item) and same_thing(first.subject, item.subject):
        return True
    if item.subject and item.subject.lexeme == "it":
        return False  # the subject stays what it was
    if following.points_at_one or (_points_at_several(following) and _has_several(item)):
        return True
    # "The setpoint" and "the deal" are those of the last thing named.
    subject = following.subject
    if subject is None or subject.determiner != "the" or following.is_named or following.asks:
        return False
    if same_thing(subject, item.subject) or listed((item.tree, following.tree)):
        return False
    has_value = any(node.value >= 0 for each in following.objects for node in each.walk())
    is_aspect = following.verb == "be" and has_value and not same_thing(first.subject, item.subject)
    return is_aspect or (not subject.modifiers and subject.lexeme not in LISTS["sums"])
