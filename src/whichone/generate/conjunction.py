"""Conjunction of clauses, with conjunction reduction."""

from functools import lru_cache

from whichone.generate.adjuncts import is_time
from whichone.generate.anaphora import in_context, same_subject
from whichone.generate.clauses import Clause, analyse
from whichone.generate.english import LISTS
from whichone.generate.events import are_apart
from whichone.generate.lists.listing import listed
from whichone.generate.noun_phrases import coordinate
from whichone.generate.realizer import CACHED_TREES, linearize, spelling
from whichone.generate.trees import DeepTree

_MAX_CONJUNCTS = 3
_HAVING = LISTS["having"] - {"be"}
_UNJOINABLE = ("greet", "remark", "report", "close", "follow-up", "invite")


def conjunction(first: Clause, second: Clause) -> list[DeepTree]:
    """CONJUNCTION: "and", saying once what the clauses share. The most reduced result is first."""
    if not _may_be_joined(first, second) or _would_imply_more(first, second):
        return []
    if first.tree.category == "conjunction":
        return _extended(first, second)
    if first.tree.mood != second.tree.mood or first.tree.mood not in ("statement", "question"):
        return []
    if first.subject is None or second.subject is None or first.has_relative or first.has_list:
        return []
    if spelling(first.tree) == spelling(second.tree) or listed((first.tree, second.tree)):
        return []
    reduced = _reduced(first, second)
    # An echo may repeat the user's words in full, as the paper's does.
    is_echo = first.force == "implicit-confirm"
    return reduced + _unreduced(first, second) if is_echo or not reduced else reduced


def _may_be_joined(first: Clause, second: Clause) -> bool:
    if not (first.open and second.simple) or first.force != second.force:
        return False
    if first.force in _UNJOINABLE or are_apart(first.tree, second.tree) or not _can_follow(second):
        return False
    # A "yes" would not say which of two questions it answers.
    is_open = not first.asks or bool(first.tree.child("wh") and second.tree.child("wh"))
    return is_open and (first.tree.end or ".") == (second.tree.end or ".")


def _would_imply_more(first: Clause, second: Clause) -> bool:
    if first.asks:
        return False
    if not first.tree.event:
        return True  # acts repeat, and only their order shows which go together
    # "washed it and dried it at 5" may do both at 5, and "is frozen and was used" was used frozen.
    if _says_when(first) != _says_when(second) and not (first.stative or second.stative):
        return True
    if first.stative and second.is_past and not first.kind:
        return True
    if first.is_past and second.stative and _says_when(second):
        return True  # one is news, and the other a diary's entry
    if _captures_pronoun(first, second) or _is_naming(second):
        return True
    if len({any(node.lexeme == "will" for node in each.nodes) for each in (first, second)}) > 1:
        return True
    # After "and", a denial sounds like a consequence, and an alternative like an addition.
    if first.denies != second.denies and not _contrast(first, second):
        return True
    return second.connects or any(node.trait == "compound" for node in first.nodes)


def _captures_pronoun(first: Clause, second: Clause) -> bool:
    """In "left a card and handed it over", "it" can no longer be the parcel."""
    last = analyse(first.tree.children[-1]) if first.tree.category == "conjunction" else first
    has_noun = any(each.role == "object" and each.category != "pronoun" for each in last.objects)
    said = second.tree.swapping(second.subject, None) if second.subject else second.tree
    return has_noun and analyse(said).points_at_one


def _is_naming(clause: Clause) -> bool:
    """As in "Your driver is Will", which is not something that the driver does."""
    return clause.attribute is not None and clause.attribute.trait == "name"


def _contrast(first: Clause, second: Clause) -> bool:
    """Whether one denies what the other's verb asserts of something else."""
    prepositions = [[each.lexeme for each in clause.adjuncts] for clause in (first, second)]
    is_comparable = first.verb != "be" or bool(
        first.adjuncts and prepositions[0] == prepositions[1]
    )
    if any(each.trait == "amount" for c in (first, second) for o in c.objects for each in o.walk()):
        return False  # a count is neither good news nor bad, and may be 0
    verbs = {first.verb, second.verb}
    is_opposed = first.denies != second.denies and (len(verbs) == 1 or verbs <= _HAVING)
    return is_opposed and is_comparable and same_subject(first, second)


@lru_cache(CACHED_TREES)
def _can_follow(clause: Clause) -> bool:
    """A capital that may or may not mark a name cannot move into a sentence."""
    opening = clause.tree.child("wh") or clause.subject or clause.tree
    word = linearize(opening)[0].word if opening.word or opening.children else "-"
    return word == "I" or not word[0].isupper() or not word[1:].islower()


def _conjoined(first: Clause, second: Clause, said: DeepTree) -> DeepTree:
    """`said` is as much of the second clause as is to be said."""
    word = "but" if _contrast(first, second) else "and"
    return first.tree.same_sentence(coordinate(word, [first.tree, said]))


def _reduced(first: Clause, second: Clause) -> list[DeepTree]:
    if first.asks or not same_subject(first, second):
        return []
    said = _without_subject([first], second)
    return [_conjoined(first, second, said)] if said else []


def _without_subject(before: list[Clause], clause: Clause) -> DeepTree | None:
    """The clause as a second verb, unless that would be heard as part of an earlier one."""
    assert clause.subject
    if any(each.negative or each.qualified or each.complement for each in before):
        return None  # "does not serve wine and has music" can be heard as two denials
    is_bare = not (before[-1].objects or before[-1].adjuncts or before[-1].stative)
    if any(_repeats(each, clause) for each in before) or (is_bare and clause.objects):
        return None  # "called and texted you" calls you
    said, opening = clause.tree.swapping(clause.subject, None), before[0]
    own, shared = _auxiliaries(clause), _auxiliaries(opening)
    if any(map(_auxiliaries, before[1:])) or (len(before) > 1 and not shared and own):
        return None
    if not shared:
        return said
    is_certain = LISTS["modals"].intersection(clause.auxiliaries) <= {"will", "must"}
    if own == shared and is_certain and clause.past == opening.past:
        return said.with_children(*(c for c in said.children if c.role != "auxiliary"))
    if own == shared and not is_certain:
        return None
    # In "I will leave and put it down", "put" is no longer past.
    is_marked = own or clause.verb == "be" or clause.tree.word.endswith("s")
    return said if is_marked and len(before) == 1 else None


def _repeats(first: Clause, second: Clause) -> bool:
    """With one verb twice, "and" joins what could not safely be a list or one event."""
    are_unlike = first.kind is not None and second.kind is None
    are_unlike = are_unlike or (first.verb == "be" and bool(first.objects) != bool(second.objects))
    return first.verb == second.verb and first.denies == second.denies and not are_unlike


def _auxiliaries(clause: Clause) -> list[str]:
    return [word.word for word in clause.tree.children if word.role == "auxiliary"]


def _says_when(clause: Clause) -> bool:
    return any(map(is_time, clause.nodes))


def _unreduced(first: Clause, second: Clause) -> list[DeepTree]:
    """Whole clauses are joined only as two questions, a contrast, or an echo of the user."""
    is_echo = first.force == "implicit-confirm" and same_subject(first, second)
    if not (first.asks or is_echo or _contrast(first, second)) or second.has_list:
        return []
    said = in_context(first.tree, second.tree)
    subject = said.child("subject")
    is_short = first.asks or (subject is not None and subject.category == "pronoun")
    return [_conjoined(first, second, said)] if is_short else []


def misleads(joined: DeepTree, before: DeepTree | None, after: DeepTree | None) -> bool:
    """Whether "and" would tie clauses closer than the sentences round them allow.

    "You swam. You ran and burned 900 calories" leaves out the swim, and in "You swam and ran. That
    is a record" the record is no longer the run's.
    """
    opening = analyse(joined.children[0])
    others = (each for each in (before, after) if each and not are_apart(joined, each))
    neighbours = [analyse(each.children[0] if each.lexeme == "and" else each) for each in others]
    if opening.asks:
        return any(each.asks and each.force == opening.force for each in neighbours)
    if after and (spelling(after)[0][0] in LISTS["demonstratives"] or analyse(after).connects):
        return True
    ends = (before, opening), (after, analyse(joined.children[-1]))
    if any(near and c.verb != "be" and _continues(near, c, joined) for near, c in ends):
        return True
    is_story = opening.force == "inform" and not opening.stative
    return is_story and any(not c.stative and same_subject(opening, c) for c in neighbours)


def _continues(neighbour: DeepTree, conjunct: Clause, joined: DeepTree) -> bool:
    """Whether the conjunct has more in common with its neighbour than with its partner."""
    return analyse(neighbour).verb == conjunct.verb and not are_apart(joined, neighbour)


def _extended(first: Clause, second: Clause) -> list[DeepTree]:
    """Adds a third verb for one subject."""
    conjuncts = [analyse(each) for each in first.tree.children]
    if len(conjuncts) >= _MAX_CONJUNCTS or first.tree.lexeme != "and" or first.asks:
        return []
    if second.tree.mood != "statement" or any(each.has_list for each in (second, *conjuncts)):
        return []
    if conjuncts[-1].subject or not same_subject(conjuncts[0], second):
        return []
    said = _without_subject(conjuncts, second)
    return [first.tree.adding(said.in_role("conjunct"))] if said else []
