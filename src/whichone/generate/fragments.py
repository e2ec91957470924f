"""Finds a home for each fragment, such as "on {}", which was written to continue a sentence."""

from collections.abc import Sequence

from whichone.generate.adjuncts import TEMPORAL, is_place, kind_of, pool
from whichone.generate.clauses import Clause, analyse
from whichone.generate.english import FRAMES, LISTS
from whichone.generate.noun_phrases import both
from whichone.generate.plans import SentencePlan
from whichone.generate.reference import is_indefinite
from whichone.generate.trees import DeepTree, leaf

_IS = DeepTree("be", "auxiliary", "auxiliary", word="is")


def whole_sentences(leaves: Sequence[SentencePlan]) -> list[SentencePlan]:
    plans = list(leaves)
    at = 0
    while at < len(plans):
        if plans[at].tree.category == "fragment" and (home := _home(plans, at)):
            place, joined = home
            plans[place] = joined
            del plans[at]
        else:
            at += 1
    if len(leaves) > 1:
        trees = [plan.tree for plan in plans]
        wholes = map(_completed, trees, [None, *trees])
        plans = [plan.replace(tree=whole) for plan, whole in zip(plans, wholes, strict=True)]
    return plans


def _home(plans: list[SentencePlan], at: int) -> tuple[int, SentencePlan] | None:
    """The place of the sentence that a fragment belongs to, and the two joined."""
    fragment = plans[at].tree
    options = []
    for place, plan in enumerate(plans):
        host = analyse(plan.tree)
        if place == at or host.force != fragment.force or not _can_take(host, fragment):
            continue
        is_one_event = fragment.event == plan.tree.event and fragment.event.is_declared
        if place != at - 1 and not is_one_event:
            continue
        if host.tree.category == "fragment" and place > at:
            continue
        # Authors write a fragment to continue the sentence before it.
        continues = place == at - 1 and not host.tree.end and not host.introduces
        if (suits := _suits(host, fragment)) or continues:
            rank = host.tree.category == "fragment", not suits, place > at
            options.append((*rank, abs(place - at), place))
    if not options:
        return None
    place = min(options)[-1]
    label, tree = _attach(analyse(plans[place].tree), fragment)
    return place, SentencePlan(label, tree, (plans[place], plans[at]))


def _can_take(host: Clause, fragment: DeepTree) -> bool:
    if fragment.child("lead") or (fragment.force == "request" and not host.asks):
        return False
    if fragment.children[0].role == "object":
        # "{} baths" continues "It has {} beds".
        last = host.tree.children[-1] if host.simple and host.objects else None
        counted = fragment.children[0].child("modifier") and len(fragment.children) == 1
        lists = host.verb == "have" and not host.negative
        return bool(counted and lists and last and last.role == "object")
    if host.tree.category == "fragment":
        return fragment.children[0].role != "aside"
    if fragment.force == "request" and host.tree.child("wh"):
        return False
    return host.tree.category == "verb" and not host.negative and (host.open or not host.tree.end)


def _suits(host: Clause, fragment: DeepTree) -> bool:
    phrase = fragment.children[0]
    if phrase.role == "aside":
        return host.introduces
    if phrase.role == "relative" and not phrase.word.endswith("ing"):
        # "located in" and "named" describe a thing.
        return host.introduces or (host.verb != "be" and any(map(is_indefinite, host.objects)))
    if host.gives_verdict or (host.stative and host.objects and not host.introduces):
        return False  # in "It has a piano on the 3rd floor", that is where the piano is
    timed = kind_of(phrase) in TEMPORAL or phrase.role == "relative"
    classifies = host.verb == "be" and (host.objects or host.asks)
    if classifies and host.subject and host.subject.lexeme != "there":
        return not timed and host.introduces  # neither "X is a hotel on Monday" nor "$5 for two"
    return True


def _attach(host: Clause, fragment: DeepTree) -> tuple[str, DeepTree]:
    tree, phrase = host.tree, fragment.children[0]
    if phrase.role == "object":
        return "conjunction", tree.swapping(tree.children[-1], both(tree.children[-1], phrase))
    if phrase.role in ("relative", "aside"):
        describes = host.introduces and host.open and not phrase.word.endswith("ing")
        if describes and host.objects and not host.has_relative and phrase.role != "aside":
            noun = host.objects[-1]
            return "relative-clause", tree.swapping(noun, noun.adding(phrase))
        if phrase.lexeme == "start" and all(kind_of(c) in TEMPORAL for c in phrase.children):
            phrase = phrase.in_role("adjunct")  # "starting at 5" only says when
        return "relative-clause", tree.adding(phrase)
    kept = len(tree.children)
    while kept and tree.children[kept - 1].role == "adjunct" and tree.children[kept - 1].children:
        kept -= 1
    pooled = pool(tree.children[kept:], fragment.children)
    return "merge", tree.with_children(*tree.children[:kept], *pooled)


def _completed(tree: DeepTree, before: DeepTree | None) -> DeepTree:
    """Makes a sentence of an offered phrase that found no home."""
    if tree.category != "fragment" or tree.force != "offer" or tree.child("lead"):
        return tree
    phrase, *rest = tree.children
    if before and before.force == "offer" and before.mood == "statement" and is_place(phrase):
        phrase = _IS.replace(category="verb", role="aside").with_children(phrase)  # "It is in Rome"
    if phrase.role in ("relative", "aside"):
        words = [child for child in phrase.children if child.role != "subject"]
        be = [_IS] if phrase.role == "relative" else []
        clause = tree.same_sentence(phrase.replace(role="", mood="statement"))
        return clause.with_children(leaf("it", "pronoun", "subject"), *be, *words, *rest)
    if (
        phrase.role == "object"
        and phrase.determiner not in LISTS["a"]
        and (rest or phrase.children)
    ):
        return tree  # it may be a sentence whose verb is not known
    frame = leaf(FRAMES["offer"], "verb").replace(mood="suggestion", force=tree.force, end="?")
    return frame.adding(*tree.children)
