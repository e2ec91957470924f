"""Stages 2 to 4 for one description in one context, as both searches use them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import exp

from whichone.arrays import Floats, Indices
from whichone.speech.transcript import Transcript
from whichone.understand.context import Context
from whichone.understand.graph import Concept, ConceptGraph
from whichone.understand.implied import with_device, with_places
from whichone.understand.learned.rescorer import Rescorer
from whichone.understand.matchers.worded import is_area
from whichone.understand.nodes import Node, View
from whichone.understand.pragmatics import Grounder
from whichone.understand.semantics import concept_graph
from whichone.understand.syntax.commands import Command
from whichone.understand.syntax.parser import MOST_TREES, Parser, ParseTree
from whichone.understand.syntax.tokens import Token
from whichone.understand.value import Value

# In a measured scene, the graphs beyond these change little but the time.
_LEAST_SHARE, _MOST_LEARNED = 0.15, 3


class Parse(Value, frozen=True):
    tree: ParseTree
    probability: float  # Pr(P|T)


_Pair = tuple[Parse, ConceptGraph]


@dataclass(slots=True, eq=False)
class Reading:
    """One concept graph of one transcript, and how it scores each candidate target."""

    transcript: Transcript
    parse: Parse  # the best tree that gives this graph
    graph: ConceptGraph
    prior: float  # the first three factors of equation 1, summed over such trees
    targets: tuple[Node, ...] = ()
    view: View = field(default_factory=View)
    scores: tuple[Floats, ...] = ()  # for each target [candidate]: the last factor
    explored: int | None = None  # how many groundings were tried, if not all


class Stages:
    def __init__(
        self,
        parser: Parser,
        context: Context,
        rescorer: Rescorer | None = None,
        among: Indices | None = None,
    ) -> None:
        self._parser, self.context, self._rescorer = parser, context, rescorer
        self._grounder = Grounder(context, among)

    def parses(self, transcript: Transcript) -> list[Parse]:
        return self._parses(self.context.lexer.tokens(transcript.text))

    def _parses(self, tokens: list[Token]) -> list[Parse]:
        trees = self._parser.parse(tokens)
        weights = [exp(trees[0].cost - tree.cost) for tree in trees]
        total = sum(weights)
        return [Parse(tree, weight / total) for tree, weight in zip(trees, weights, strict=True)]

    def graphs(self, transcript: Transcript, most: int = MOST_TREES) -> list[_Pair]:
        """Each tree with its graph, best first, until `most` of the graphs differ."""
        pairs: list[_Pair] = []
        first_trees: dict[ConceptGraph, ParseTree] = {}
        for parse, graph in self._faithful(transcript):
            pairs.append((parse, graph))
            first_trees.setdefault(graph, parse.tree)
            if len(first_trees) == most:
                break
        if self._rescorer is None or len(first_trees) == 1:
            return pairs
        odds = {graph: self._rescorer.odds(tree) for graph, tree in first_trees.items()}
        pairs = _reweighted(pairs, odds)
        if not self.context.is_rough:
            return pairs
        least = _LEAST_SHARE * pairs[0][0].probability
        likely = list(dict.fromkeys(g for parse, g in pairs if parse.probability >= least))
        return [pair for pair in pairs if pair[1] in likely[:_MOST_LEARNED]]

    def _faithful(self, transcript: Transcript) -> Iterator[_Pair]:
        """The scene may choose among attachments, but must not win by making words go away: the
        guitar by the desk is not the desk. So a graph that ignores what the first one tests is
        passed over.
        """
        required: set[str] | None = None
        words_of: dict[ConceptGraph, set[str]] = {}
        tokens, reader = self.context.lexer.tokens(transcript.text), self.context.commands
        command = reader.read(tokens) if reader else Command(tokens)
        for parse in self._parses(command.tokens):
            graph = concept_graph(parse.tree, self.context.grammar, self.context.vocabulary)
            words = words_of.get(graph) or words_of.setdefault(graph, graph.words())
            if required is None:
                required = words - self.context.grammar.light_words
                if any(self._is_numbered_in_error(target) for target in graph.targets):
                    required.discard("1")
            if required <= words:
                yield parse, with_places(with_device(graph, command, self.context), self.context)

    def _is_numbered_in_error(self, target: Concept) -> bool:
        """True of "the office one" read as Office 1, in a scene that has no such place."""
        return (
            is_area(target, self.context) and self.context.words.stated(f"{target.noun} 1") is None
        )

    def match(self, reading: Reading) -> None:
        """Score the reading's concepts against the scene."""
        targets, viewpoint = reading.graph.targets, reading.graph.viewpoint
        reading.targets = tuple([self._grounder.node(target, viewpoint) for target in targets])
        reading.view = self._grounder.view(viewpoint)
        if self._rescorer is not None:
            rescore, tree = self._rescorer.target, reading.parse.tree
            reading.targets = tuple([rescore(n, reading.view, tree) for n in reading.targets])

    def is_present(self, graph: ConceptGraph) -> bool:
        """Whether the scene has anything of the kind that the graph is about."""
        return any(len(self.context.words.candidates(t.noun).rows) for t in graph.targets)


def _reweighted(pairs: list[_Pair], odds: dict[ConceptGraph, float]) -> list[_Pair]:
    """Best first, with the same total probability."""
    weights = [parse.probability * odds[graph] for parse, graph in pairs]
    scale = sum(parse.probability for parse, _ in pairs) / sum(weights)
    pairs = [(Parse(p.tree, w * scale), g) for (p, g), w in zip(pairs, weights, strict=True)]
    return sorted(pairs, key=lambda pair: -pair[0].probability)
