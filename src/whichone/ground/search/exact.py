"""The exact search: every reading, with landmarks summed or maximised out."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from whichone.arrays import Floats
from whichone.ground.nodes import Node
from whichone.ground.readings import Heard, Reading, Stages
from whichone.ground.scoring import Scoring
from whichone.meaning.concepts import ConceptGraph
from whichone.meaning.utterances import Parse
from whichone.speech.transcript import Transcript


def exact_search(heard: Sequence[Heard], stages: Stages, scoring: Scoring) -> list[Reading]:
    readings = [
        reading_of(transcript, alike, graph, scoring)
        for transcript, parses in heard
        for graph, alike in distinct_graphs(parses, stages).items()
    ]
    score = sum_out if scoring.sums_landmarks else max_out
    matched: dict[Transcript, list[Reading]] = {}
    for reading in worth_matching(readings, stages):
        if matched and reading.transcript not in matched:
            stages.rescore()  # a whole N-best list in one pass would need huge arrays
        earlier = matched.setdefault(reading.transcript, [])
        if earlier and stages.is_enough(earlier, reading):
            readings.remove(reading)
        else:
            stages.match_by_hand(reading)
            earlier.append(reading)
    stages.rescore()
    for reading in chain(*matched.values()):
        reading.scores = tuple([score(node, scoring) for node in reading.targets])
    return readings


def worth_matching(readings: list[Reading], stages: Stages) -> list[Reading]:
    """Things of the wrong kind are ranked only when there are none of the right kind."""
    return [reading for reading in readings if stages.is_present(reading.graph)] or [*readings]


def distinct_graphs(parses: Sequence[Parse], stages: Stages) -> dict[ConceptGraph, list[Parse]]:
    """Best first, each with the parses that give it."""
    graphs: dict[ConceptGraph, list[Parse]] = {}
    for parse, graph in stages.graphs(parses):
        graphs.setdefault(graph, []).append(parse)
    return graphs


def reading_of(
    transcript: Transcript, parses: list[Parse], graph: ConceptGraph, scoring: Scoring
) -> Reading:
    concept = graph.probability
    prior = sum([scoring.prior(transcript.probability, p.probability, concept) for p in parses])
    return Reading(transcript, parses[0], graph, float(prior))


def max_out(root: Node, scoring: Scoring) -> Floats:
    """[candidate]: the normalised last factor of equation 1, with the best choice of landmarks."""
    total = _best_total(root, scoring)
    possible = total > -np.inf
    return scoring.normalise(np.where(possible, total, 0), _phi(root, scoring)) * possible


def _best_total(node: Node, scoring: Scoring) -> Floats:
    total = np.zeros(len(node.rows))
    for match in node.matches:
        terms = scoring.attributes[match.attribute] * scoring.terms(match.score)
        for landmark, slot in zip(match.bound, match.slots, strict=True):
            terms = terms + _best_total(landmark, scoring)[slot]
        if match.slots:  # nothing is its own landmark
            terms = np.where(match.score > 0, terms, -np.inf)
        total += terms.max(axis=1)
    return total


def sum_out(root: Node, scoring: Scoring) -> Floats:
    """[candidate]: the last factor of equation 1, summed over every choice of landmarks."""
    if scoring.is_plain_product:
        return root.belief
    return _belief(root, scoring, scoring.power(_phi(root, scoring)))


def _phi(node: Node, scoring: Scoring) -> float:
    return sum(
        scoring.attributes[match.attribute] + sum(_phi(other, scoring) for other in match.bound)
        for match in node.matches
    )


def _belief(node: Node, scoring: Scoring, power: float) -> Floats:
    belief = np.ones(len(node.rows))
    for match in node.matches:
        score = match.score ** (scoring.attributes[match.attribute] * power)
        if match.slots:  # even at a weight of 0, nothing is its own landmark
            score *= match.score > 0
        beliefs = [_belief(landmark, scoring, power) for landmark in match.bound]
        belief *= match.terms(score, beliefs).sum(axis=1)
    return belief
