"""One more match for the target: how well it suits the description's words, in any order.

It catches what the grammar has no place for, such as "cluttered" or "by the entrance".
"""

import numpy as np

from whichone.understand.graph import Constraint
from whichone.understand.nodes import LEXICAL, Match, Node
from whichone.understand.syntax.parser import ParseTree

# With no viewpoint to go on, a side says nothing.
_UNTELLING = frozenset({"left", "right", "the", "is", ",", "."})


class WordingMatches:
    """Makes each such match once, so that readings share it."""

    def __init__(self) -> None:
        self._matches: dict[tuple[str, tuple[str, ...]], Match] = {}

    def added(self, node: Node, tree: ParseTree) -> Node:
        said = {word for phrase in tree.phrases for word in (*phrase.before, *phrase.words)}
        words = tuple(sorted(said.union(tree.after) - _UNTELLING))
        key = (node.concept.noun, words)
        if key not in self._matches:
            ones = np.ones((len(node.rows), 1))
            constraint = Constraint("wording", words)
            self._matches[key] = Match(constraint, LEXICAL, ones, ones, rivals=ones[:, 0])
        matches = (*node.matches, self._matches[key])
        return Node(node.concept, node.rows, matches, node.belief, node.found)
