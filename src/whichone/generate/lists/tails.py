"""Lists of what follows the verb."""

from collections.abc import Sequence

from whichone.generate.adjuncts import is_time
from whichone.generate.clauses import Clause, analyse, is_denial
from whichone.generate.english import LISTS
from whichone.generate.lists.hazards import Draft, is_safe
from whichone.generate.lists.items import Phrases, are_alike, as_list, is_bare_amount
from whichone.generate.noun_phrases import coordinate
from whichone.generate.realizer import PLACES
from whichone.generate.reference import is_definite
from whichone.generate.trees import DeepTree

_MOST_VERBS = 3


def of_tails(clauses: Sequence[Clause]) -> DeepTree | None:
    """As in "I turned on the lamp and the fan" and "You spent $4 at Aldi and $9 at Tesco"."""
    first = clauses[0]
    heads = [each.tree.with_children(*_split(each.tree)[0]) for each in clauses]
    if not are_alike(heads) or any(n.lexeme in LISTS["limits"] for c in clauses for n in c.nodes):
        return None
    subject = first.subject
    if subject and not (is_definite(subject) or subject.lexeme == "there" or _is_nobody(subject)):
        return None
    return _Tails(first).of([each.tree for each in clauses], analyse(heads[0]).denies)


def _is_nobody(subject: DeepTree) -> bool:
    return subject.determiner == "no" or subject.lexeme in ("nobody", "nothing")


def _split(tree: DeepTree) -> tuple[Phrases, Phrases]:
    """What comes before the verb, and what comes after."""
    before = tuple(child for child in tree.children if child.role in PLACES)
    return before, tuple(child for child in tree.children if child.role not in PLACES)


class _Tails:
    """Makes a list of what follows the verb, in the clause or in its infinitive."""

    def __init__(self, clause: Clause) -> None:
        self._clause = clause

    def of(self, verbs: Sequence[DeepTree], is_denied: bool) -> DeepTree | None:
        tails = [_split(verb)[1] for verb in verbs]
        shared = _shared_start(tails, self._clause)
        start, items = tails[0][:shared], [tail[shared:] for tail in tails]
        if not all(items):
            return None
        is_denied = is_denied or any(is_denial(node) for each in start for node in each.walk())
        end = _shared_end(items)
        items = [item[: len(item) - len(end)] for item in items]
        if all(len(item) == 1 and item[0].role == "complement" for item in items):
            made = self._of_infinitives([item[0] for item in items], is_denied)
        elif is_safe(Draft(self._clause, verbs[0], start, items)):
            word = self._conjunction(items, is_denied)
            made = as_list(word, items) if word else None
        else:
            made = None
        return made and verbs[0].with_children(*_split(verbs[0])[0], *start, made, *end)

    def _of_infinitives(self, verbs: Sequence[DeepTree], is_denied: bool) -> DeepTree | None:
        if are_alike([each.with_children(*_split(each)[0]) for each in verbs]):
            return self.of(verbs, is_denied)
        clause, inner = self._clause, [analyse(each) for each in verbs]
        if is_denied or clause.asks or clause.verb not in LISTS["intentions"]:
            return None
        if len({each.verb for each in inner}) < len(inner) or len(inner) > _MOST_VERBS:
            return None
        if any(each.negative or each.complement or each.auxiliaries != ["to"] for each in inner):
            return None
        first, *others = verbs
        return coordinate("and", [first, *(v.with_children(*_split(v)[1]) for v in others)])

    def _conjunction(self, items: Sequence[Phrases], is_denied: bool) -> str:
        clause = self._clause
        if is_denied:
            is_plain = not any(node.lexeme in LISTS["universal"] for node in clause.nodes)
            is_plain &= not any(is_denial(n) for item in items for p in item for n in p.walk())
            return "or" if is_plain and len(items[0]) == 1 else ""
        if clause.asks:
            return "or"
        if {"could", "may", "might"}.intersection(clause.auxiliaries):
            return "or" if clause.force == "offer" or "could" in clause.auxiliaries else ""
        if "can" in clause.auxiliaries:
            # "You can have A and B" allows both at once, and "or" may allow only one.
            is_choice = clause.force == "offer" and len(items[0]) == 1
            is_choice = is_choice and bool(clause.subject and clause.subject.lexeme == "you")
            return "or" if items[0][0].role == "adjunct" or is_choice else ""
        return "and"


def _shared_start(tails: Sequence[Phrases], clause: Clause) -> int:
    """How many phrases are said once. "2 tablets" is said again, or it would be two in all."""
    # "There is a train at 2 and at 3" is two trains, as nothing is at two times.
    is_timetable = clause.stative and all(len(t) == 2 and _is_hour(t[1]) for t in tails)
    for at, phrases in enumerate(zip(*tails, strict=False)):
        first = phrases[0]
        is_one = is_definite(first) or (is_timetable and first.determiner in LISTS["a"])
        if not are_alike(phrases) or not (is_one or first.role == "adverb"):
            return at
    return min(map(len, tails))


def _is_hour(phrase: DeepTree) -> bool:
    return phrase.lexeme == "at" and is_time(phrase)


def _shared_end(items: Sequence[Phrases]) -> Phrases:
    """What follows a list of objects: "the cup and the spoon on the tray"."""
    ends = [item[1:] for item in items]
    if len(set(map(len, ends))) > 1 or any(item[0].role != "object" for item in items):
        return ()
    if any(is_bare_amount(item[0]) for item in items) or not all(map(is_definite, ends[0])):
        return ()
    return ends[0] if all(map(are_alike, zip(*ends, strict=True))) else ()
