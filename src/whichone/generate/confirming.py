"""Asks the user to confirm, where the author's sentences only state what was understood."""

from collections.abc import Sequence

from whichone.generate.clauses import analyse
from whichone.generate.english import FRAMES, LISTS
from whichone.generate.realizer import sentences
from whichone.generate.trees import DeepTree

_PLEASE_CONFIRM = DeepTree("confirm", "frame", "lead", word=FRAMES["confirm"])


def ask_to_confirm(trees: Sequence[DeepTree]) -> list[DeepTree]:
    """The sentences, with "Please confirm" before the confirmations if they do not ask already."""
    if any(tree.force == "close" or _is_success(tree) for tree in trees):
        return list(trees)  # it is too late to ask
    for at, tree in enumerate(trees):
        if tree.force == "confirm" and tree.keep != "words" and not _asks(tree):
            return [*trees[:at], _with_lead(tree, _PLEASE_CONFIRM), *trees[at + 1 :]]
    return list(trees)


def _is_success(tree: DeepTree) -> bool:
    return tree.force == "report" and not analyse(tree).negative


def _asks(tree: DeepTree) -> bool:
    return any(sentence.end == "?" for sentence in sentences(tree)) or any(
        node.word.lower() in LISTS["confirming"] for node in tree.walk()
    )


def _with_lead(tree: DeepTree, lead: DeepTree) -> DeepTree:
    if tree.category == "period":
        return tree.with_children(_with_lead(tree.children[0], lead), *tree.children[1:])
    return tree.with_children(lead, *tree.children)
