"""The order of a turn's sentences. They keep their author's, unless moving one cannot matter."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from itertools import groupby

from whichone.generate.clauses import Clause, analyse
from whichone.generate.english import FORCE_ORDER, LISTS
from whichone.generate.plans import SentencePlan
from whichone.generate.realizer import spelling
from whichone.generate.reference import is_definite, is_it
from whichone.generate.tokens import name_words
from whichone.generate.trees import Event


def ordered(plans: Sequence[SentencePlan]) -> list[SentencePlan]:
    """Each sentence as near to the usual place for its force as it can safely get."""
    blocks = _blocks(plans)
    leads = Counter(plan.tree.force for plan in plans if _leads(analyse(plan.tree)))

    def rank(plan: SentencePlan) -> tuple[int, bool]:
        clause = analyse(plan.tree)
        force = "request" if clause.asks and clause.force == "inform" else clause.force
        if force == "request":
            return FORCE_ORDER[force], not LISTS["closing"].isdisjoint(name_words(plan.slot))
        return FORCE_ORDER[force], not (leads[force] == 1 and _leads(clause))

    placed: list[list[SentencePlan]] = []
    for block, following in zip(blocks, [*blocks[1:], None], strict=True):
        at = len(placed)
        while at and rank(placed[at - 1][0]) > rank(block[0]):
            at -= 1
        mover = analyse(block[0].tree)
        passed = [analyse(plan.tree) for each in placed[at:] for plan in each]
        if _is_held(block[0], passed, following, at) or not all(
            _may_pass(mover, p) for p in passed
        ):
            at = len(placed)
        placed.insert(at, block)
    return [plan for block in placed for plan in block]


def _is_held(
    plan: SentencePlan, passed: list[Clause], following: list[SentencePlan] | None, place: int
) -> bool:
    force = plan.tree.force
    if force == "count":
        return not _counts_results(plan)
    # A failure goes before the whole other offer that it prompts, but not before a lone remark.
    if force == "report" and [each.force for each in passed] == ["offer"] and not passed[0].asks:
        return True
    # A question, or an "instead", stays with the news that prompts it.
    is_prompted = force == "inform" and any(each.asks for each in passed)
    is_prompted = place > 0 and (is_prompted or any(each.connects for each in passed))
    return is_prompted or bool(following and analyse(following[0].tree).points_at_one)


def _counts_results(plan: SentencePlan) -> bool:
    words = [*name_words(plan.slot), *(node.lexeme for node in plan.tree.walk())]
    return plan.slot.lower().startswith("get") or not LISTS["finding"].isdisjoint(words)


def _blocks(plans: Sequence[SentencePlan]) -> list[list[SentencePlan]]:
    """Each sentence with those of its force that lean on it."""
    blocks: list[list[SentencePlan]] = []
    for plan in plans:
        clause = analyse(plan.tree)
        leans = clause.points_back and not _leads(clause)
        if blocks and leans and clause.force == blocks[-1][0].tree.force:
            blocks[-1].append(plan)
        else:
            blocks.append([plan])
    return blocks


def _leads(clause: Clause) -> bool:
    """Whether it names what the other acts of its frame are about."""
    if clause.tree.event.grounds != "frame":
        return False
    if clause.force == "offer":
        return clause.introduces
    return clause.force == "confirm" and clause.tree.mood in ("participle", "imperative")


def _may_pass(mover: Clause, passed: Clause) -> bool:
    if mover.tree.keep or passed.tree.keep == "order":
        return False
    if mover.force == "greet" or passed.force in ("follow-up", "close"):
        return not mover.points_back or passed.force == "close"
    if mover.points_back:
        return False
    if mover.asks and passed.asks and mover.force != "offer":
        # Only "When do you check in?" goes before "When do you check out?".
        is_pair = mover.tree.lexeme == passed.tree.lexeme
        is_pair = is_pair and mover.tree.child("wh") == passed.tree.child("wh")
        return is_pair and _is_open_question(mover) and _is_open_question(passed)
    if passed.asks and passed.force != "offer":
        # "Say yes or no" and "You can say {}" belong after their question.
        tells_how = mover.tree.mood == "imperative" or "can" in mover.auxiliaries
        is_news = mover.force in ("report", "count") or mover.stative
        return not passed.points_at_one and not tells_how and (is_news or mover.force != "inform")
    if mover.force == passed.force:
        return passed.stative or passed.points_back
    if mover.force in ("count", "report"):
        is_apart = not mover.negative and not _share_a_noun(mover, passed)
        return passed.force == "offer" or (is_apart and _is_lasting(passed))
    return False


def _share_a_noun(first: Clause, second: Clause) -> bool:
    nouns = ({node.lexeme for node in c.nodes if node.category == "noun"} for c in (first, second))
    return bool(set.intersection(*nouns))


def _is_open_question(clause: Clause) -> bool:
    return clause.tree.child("wh") is not None and not clause.points_back


def _is_lasting(clause: Clause) -> bool:
    """Whether it is as true before a deed as after it, as an address is and a balance is not."""
    subject = clause.subject
    if not (subject and clause.stative and clause.force == "inform") or clause.points_at_one:
        return False
    if subject.lexeme in LISTS["levels"] | LISTS["speakers"] | {"there"}:
        return False
    is_address = clause.verb == "be" or clause.sense == "locate"
    return (
        bool(clause.attribute) or clause.verb in ("cost", "serve") or (is_address and clause.past)
    )


def may_come_forward(
    mover: Clause, host: Clause, passed: Sequence[Clause], following: Sequence[Clause]
) -> bool:
    """Whether a clause may become part of an earlier one. `following` has the next, if any."""
    if not passed:
        return True
    if any(each.tree.keep for each in (mover, *passed)):
        return False
    if any(each.points_at_one and _topic(each) != "it" for each in following):
        return False
    event = mover.tree.event
    if event.is_declared and all(each.tree.event == event for each in passed):
        is_echo = event == Event("frame", "echo")
        return is_echo or mover.stative or all(each.stative for each in passed)
    topics = {_topic(each) for each in (mover, *passed)}
    return all(each.stative for each in (mover, *passed)) and topics <= {"it", _topic(host)} - {
        None
    }


def _topic(clause: Clause) -> Hashable:
    subject = clause.subject
    if subject is None or not is_definite(subject):
        return None
    return "it" if is_it(subject) and subject.lexeme == "it" else spelling(subject)


def shuffled(plans: Sequence[SentencePlan], random: Callable[[], float]) -> list[SentencePlan]:
    """Another order, as far as the order is free. A `move` node marks what has come forward."""
    runs = [(key, list(run)) for key, run in groupby(plans, lambda p: _freedom(analyse(p.tree)))]
    result: list[SentencePlan] = []
    for (key, run), following in zip(runs, [*runs[1:], None], strict=True):
        is_held = following and analyse(following[1][0].tree).points_back
        if key is None or is_held:
            result += run
            continue
        places = sorted(range(len(run)), key=lambda _: random())
        result += [
            SentencePlan("move", run[old].tree, (run[old],)) if new < old else run[old]
            for new, old in enumerate(places)
        ]
    return result


def _freedom(clause: Clause) -> Hashable:
    """Neighbours with the same result, other than None, may come in any order."""
    if clause.tree.keep or clause.points_back or _leads(clause) or clause.introduces:
        return None
    if clause.asks:
        return "ask" if clause.force == "request" and _is_open_question(clause) else None
    if clause.force == "implicit-confirm" and clause.tree.event:
        return clause.force, clause.tree.event
    # In a record, or among a person's wishes, order shows what goes with what.
    if not clause.stative or not clause.tree.event or clause.tree.event.start is not None:
        return None
    if clause.subject and clause.subject.lexeme in LISTS["speakers"]:
        return None
    topic = _topic(clause)
    return (clause.force, clause.tree.event, topic) if topic else None
