"""One sentence for several clauses, or for the values of one act."""

from collections.abc import Sequence
from functools import lru_cache

from whichone.generate.clauses import analyse
from whichone.generate.english import LISTS, NUMBERS
from whichone.generate.lists.subjects import of_subjects, shared_frame
from whichone.generate.lists.tails import of_tails
from whichone.generate.noun_phrases import noun_phrase
from whichone.generate.realizer import CACHED_TREES, spelling
from whichone.generate.trees import NO_EVENT, DeepTree

_FEWEST_OTHERS = 2


@lru_cache(CACHED_TREES)
def listed(trees: tuple[DeepTree, ...], is_one_act: bool = False) -> DeepTree | None:
    """One sentence for them all, if there is one that says just what they do."""
    clauses = [analyse(tree) for tree in trees]
    first = clauses[0]
    if not all(each.parsed and each.tree.category == "verb" for each in clauses):
        return None
    if len({(each.force, each.asks, each.tree.mood, each.tree.word) for each in clauses}) > 1:
        return None
    # What is said twice happens twice.
    if len(set(map(spelling, trees))) < len(trees) or any(each.has_list for each in clauses):
        return None
    if first.tree.mood == "participle" and first.force == "inform":
        return None  # in "Cleaning {} costs {}", it is the subject that starts with a verb
    if first.tree.lexeme in LISTS["modals"] or (first.verb == "do" and first.denies):
        return None  # the values are verbs, as in "We could {}"
    if any(node.trait in ("compound", "pointer") for each in clauses for node in each.nodes):
        return None
    if first.asks and not is_one_act and first.tree.mood != "suggestion":
        tree = shared_frame(clauses)
    else:
        tree = of_subjects(clauses) or of_tails(clauses)
    return tree and tree.replace(event=NO_EVENT)


def one_list(trees: Sequence[DeepTree], most: int) -> DeepTree | None:
    """The list for one act's values. Past `most` of them, it ends in "and five others"."""
    others = len(trees) - most
    if not most or others < _FEWEST_OTHERS:
        return listed(tuple(trees), True)
    tree = listed(tuple(trees[: most + 1]), True)
    count = NUMBERS[others] if others < len(NUMBERS) else str(others)
    return tree and _ending_in(tree, noun_phrase("other", "", [count], plural=True))


def _ending_in(tree: DeepTree, last: DeepTree) -> DeepTree:
    if tree.category == "conjunction":
        return tree.with_children(*tree.children[:-1], last.in_role("conjunct"))
    return tree.with_children(*(_ending_in(child, last) for child in tree.children))
