"""Lists of what comes before the verb: subjects, and what questions ask for."""

from collections.abc import Sequence

from whichone.generate.clauses import Clause, analyse, is_denial
from whichone.generate.english import LISTS
from whichone.generate.lists.items import are_alike, as_list, run_together
from whichone.generate.reference import is_definite, is_quantity
from whichone.generate.trees import DeepTree
from whichone.generate.verbs import agreeing
from whichone.words.inflection import plural

_NOT_STATES = ("name", "amount", "quantity", "person", "plural", "label", "time")
_SHARED = LISTS["events"] | LISTS["journeys"]


def of_subjects(clauses: Sequence[Clause]) -> DeepTree | None:
    """As in "The hall light and the porch light are on"."""
    subjects = [each.subject for each in clauses if each.subject]
    if len(subjects) < len(clauses) or not all(map(_can_be_listed, subjects)):
        return None
    first = clauses[0]
    if not are_alike([c.tree.swapping(s, None) for c, s in zip(clauses, subjects, strict=True)]):
        return None
    if first.asks or run_together(subjects) or not _is_true_of_each(first, subjects[0]):
        return None
    tree = first.tree.swapping(subjects[0], as_list("and", subjects))
    if kind := first.kind:
        tree = tree.swapping(
            kind, kind.with_children(*kind.modifiers).replace(word=plural(kind.word))
        )
    return agreeing(tree)


def _can_be_listed(subject: DeepTree) -> bool:
    return subject.category in ("noun", "value") and is_definite(subject)


def _is_true_of_each(clause: Clause, subject: DeepTree) -> bool:
    """In "A and B sent a message" there is one message, and "A and B are the owner" is wrong."""
    said = analyse(clause.tree.swapping(subject, None))
    if said.points_at_one or any(node.word in LISTS["mutual"] for node in said.nodes):
        return False
    if any(node.lexeme in LISTS["limits"] for node in clause.nodes):
        return False
    is_deed = not clause.stative and "be" not in (clause.verb, *clause.auxiliaries)
    is_deed &= any(each.determiner or each.category != "noun" for each in clause.objects)
    if is_deed or (clause.objects and "can" in clause.auxiliaries):
        return False  # "A and B can see you" may be one visit, and "borrowed the van" one loan
    if clause.kind:
        return clause.kind.category == "noun" and all(map(is_definite, clause.kind.modifiers))
    if clause.verb == "be" and any(p.determiner or p.trait in _NOT_STATES for p in clause.objects):
        return False
    return all(_is_each_ones(clause, part) for part in said.tree.children)


def _is_each_ones(clause: Clause, part: DeepTree) -> bool:
    """Two things share no hour or level between them, and have a battery each."""
    quantities = [node for node in part.walk() if is_quantity(node) and not is_denial(node)]
    if not quantities or part.lexeme in ("at", "on", "until"):
        return True
    is_state = part.role == "adjunct" and "be" in (clause.verb, *clause.auxiliaries)
    # People may have a key between them.
    is_owned = clause.verb in ("have", "need") and not _may_be_people(clause)
    is_part = (is_state or is_owned) and part.word not in _SHARED
    return is_part and all(node.lexeme in LISTS["a"] for node in quantities)


def _may_be_people(clause: Clause) -> bool:
    subject = clause.subject
    return subject is not None and subject.trait in ("name", "person")


def shared_frame(clauses: Sequence[Clause]) -> DeepTree | None:
    """As in "Where and when do you want to go?" and "What is your name and your address?"."""
    asked = [wh for each in clauses if (wh := each.tree.child("wh"))]
    if len(asked) < len(clauses) or any(each.negative for each in clauses):
        return None
    first = clauses[0]
    frames = [each.tree.swapping(wh, None) for each, wh in zip(clauses, asked, strict=True)]
    if are_alike(frames) and all(map(_asks_circumstance, asked)) and first.subject:
        is_stranded = any(not each.children for each in first.adjuncts)
        return None if is_stranded else first.tree.swapping(asked[0], as_list("and", asked))
    subjects = [each.subject for each in clauses if each.subject and len(each.tree.children) == 2]
    if len(subjects) < len(clauses) or first.tree.word != "is" or not are_alike(asked):
        return None
    if not all(map(_can_be_listed, subjects)) or len({each.determiner for each in subjects}) > 1:
        return None
    return first.tree.swapping(subjects[0], as_list("and", subjects))


def _asks_circumstance(wh: DeepTree) -> bool:
    """ "When" and "what time" fit one frame, and "what" and "when" do not."""
    last = wh.children[-1].lexeme
    return last in ("when", "where", "time", "day", "date") or wh.children[0].category != "wh"
