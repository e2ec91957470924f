"""Stage 4 for one description in one context, as both searches use it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from whichone.arrays import Floats
from whichone.ground import WORDS
from whichone.ground.context import Context
from whichone.ground.grounder import Grounder
from whichone.ground.implied import with_implied
from whichone.ground.learned.rescorer import Rescorer
from whichone.ground.matchers import VIOLATED
from whichone.ground.nodes import Node, View
from whichone.ground.situation import is_situated
from whichone.meaning.concepts import Concept, ConceptGraph
from whichone.meaning.utterances import Parse
from whichone.speech.transcript import Transcript

_LEAST_SHARE, _MOST_LEARNED = 0.15, 3  # readings beyond these change little but the time

_Pair = tuple[Parse, ConceptGraph]


class Heard(NamedTuple):
    """One transcript, and the ways to read it, best first."""

    transcript: Transcript
    parses: Sequence[Parse]


def edited(heard: Sequence[Heard], edit: Callable[[Concept], Concept]) -> list[Heard]:
    """The same, with each theme of each utterance changed."""
    return [
        Heard(transcript, [parse.with_themes(lambda theme: (edit(theme),)) for parse in parses])
        for transcript, parses in heard
    ]


def is_pointed(pronoun: Concept, text: str, context: Context) -> bool:
    """Whether it goes by where the speaker points. "It" looks back instead."""
    word = text[slice(*pronoun.span)].lower().rpartition(" ")[2]
    return bool(context.viewer and context.viewer.pointing) and word not in WORDS["unpointed"]


def with_pointing(heard: Sequence[Heard], context: Context) -> Sequence[Heard]:
    """While the speaker points, a bare "that one" may be any thing."""

    def edit(theme: Concept) -> Concept:
        is_bare = not (theme.noun or theme.constraints) and theme.among is None
        is_bare &= theme.reference == "same" and theme.quantity in ("one", "any")
        is_any = is_bare and is_pointed(theme, heard[0].transcript.text, context)
        return Concept("", among=tuple(context.rows)) if is_any else theme

    return edited(heard, edit) if context.viewer and context.viewer.pointing else heard


@dataclass(slots=True, eq=False)
class Reading:
    """One concept graph of one transcript, and how it scores each candidate target."""

    transcript: Transcript
    parse: Parse  # the best that gives this graph
    graph: ConceptGraph
    prior: float  # the first three factors of equation 1, summed over such parses
    targets: tuple[Node, ...] = ()
    view: View = field(default_factory=View)
    scores: tuple[Floats, ...] = ()  # for each target [candidate]: the last factor
    explored: int | None = None  # how many groundings were tried, if not all


class Stages:
    def __init__(self, context: Context, rescorer: Rescorer | None = None) -> None:
        self.context, self.rescorer = context, rescorer
        self._grounder = Grounder(context)
        self._waiting: list[Reading] = []  # for the network

    def graphs(self, parses: Sequence[Parse]) -> list[_Pair]:
        """Each parse with its graph, best first."""
        pairs = [(parse, with_implied(parse.utterance, self.context)) for parse in parses]
        firsts = {graph: parse for parse, graph in reversed(pairs)}
        if self.rescorer is None or len(firsts) == 1 or not any(map(self._may_be_boxed, firsts)):
            return pairs
        odds = {graph: self.rescorer.odds(parse.derivation) for graph, parse in firsts.items()}
        return _reweighted(pairs, odds)

    def _may_be_boxed(self, graph: ConceptGraph) -> bool:
        """Whether something that the graph may be about has a box for the network to see."""
        boxed, words = self.context.layout.boxed, self.context.words
        return any(boxed[words.candidates(each.noun).rows].any() for each in graph.targets)

    def is_enough(self, matched: list[Reading], following: Reading) -> bool:
        """The network is slow, so once something fits, unlikely readings go untried."""
        is_unlikely = (
            len(matched) >= _MOST_LEARNED
            or following.parse.probability < _LEAST_SHARE * matched[0].parse.probability
        )
        waiting = self.rescorer.waiting if self.rescorer else ()
        return is_unlikely and any(
            (node.hand_set or node in waiting) and node.fit().max() >= VIOLATED
            for each in matched
            for node in each.targets
        )

    def match(self, reading: Reading) -> None:
        """Score the reading's concepts against the scene."""
        self.match_by_hand(reading)
        self.rescore()

    def match_by_hand(self, reading: Reading) -> None:
        """The first half of `match`."""
        targets, viewpoint = reading.graph.targets, reading.graph.viewpoint
        reading.targets = tuple([self._grounder.node(target, viewpoint) for target in targets])
        reading.view = self._grounder.view(viewpoint)
        is_at_hand = all(is_situated(node, self.context) for node in reading.targets)
        if self.rescorer is not None and not is_at_hand:  # which has a network of its own
            admit, said = self.rescorer.admit, (reading.view, reading.parse, reading.transcript)
            reading.targets = tuple([admit(node, *said) for node in reading.targets])
            self._waiting.append(reading)
            if self.rescorer.is_full:
                self.rescore()

    def rescore(self) -> None:
        """The second half, in one pass for all the readings that have had the first."""
        rescored = self.rescorer.rescored() if self.rescorer else {}
        for reading in self._waiting:
            reading.targets = tuple([rescored.get(node, node) for node in reading.targets])
        self._waiting = []

    def is_present(self, graph: ConceptGraph) -> bool:
        """Whether the scene has anything of the kind that the graph is about."""
        return any(map(self._is_present, graph.targets))

    def _is_present(self, target: Concept) -> bool:
        """ "The glass" is not just anything that may be made of glass."""
        words = self.context.words
        said = (" ".join(each.words) for each in target.constraints if each.matcher == "attribute")
        is_kind = not target.noun
        if is_kind and any(words.is_everyday(each) and words.stated(each) is None for each in said):
            return False
        return bool(len(words.candidates(target.noun).rows))


def _reweighted(pairs: list[_Pair], odds: dict[ConceptGraph, float]) -> list[_Pair]:
    """Best first, with the same total probability."""
    weights = [parse.probability * odds[graph] for parse, graph in pairs]
    scale = sum(parse.probability for parse, _ in pairs) / sum(weights)
    pairs = [
        (parse.replace(probability=weight * scale), graph)
        for (parse, graph), weight in zip(pairs, weights, strict=True)
    ]
    return sorted(pairs, key=lambda pair: -pair[0].probability)
