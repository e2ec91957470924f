"""The exact search: every reading, with landmarks summed out."""

from collections.abc import Sequence

import numpy as np

from whichone.scene.layout import Floats
from whichone.speech.transcript import Transcript
from whichone.understand.graph import ConceptGraph
from whichone.understand.groundings import ground
from whichone.understand.nodes import Node
from whichone.understand.readings import Reading, Stages
from whichone.understand.scoring import RULES_WEIGHTS, Scoring

MOST_GRAPHS = 12  # for each transcript
_MOST_GROUNDINGS = 20_000  # a sum does not factorise, so the additive scheme lists them


def exact_search(
    transcripts: Sequence[Transcript], stages: Stages, scoring: Scoring
) -> list[Reading]:
    readings = [r for transcript in transcripts for r in read(transcript, stages, scoring)]
    present = [stages.is_present(reading.graph) for reading in readings]
    for reading, is_present in zip(readings, present, strict=True):
        # Things of the wrong kind are ranked only when there are none of the right kind.
        if is_present or not any(present):
            stages.match(reading)
            reading.scores = tuple([sum_out(node, scoring) for node in reading.targets])
    return readings


def read(transcript: Transcript, stages: Stages, scoring: Scoring) -> list[Reading]:
    """A transcript's distinct concept graphs, best first."""
    readings: dict[ConceptGraph, Reading] = {}
    for parse, graph in stages.graphs(transcript):
        prior = scoring.prior(transcript.probability, parse.probability, graph.probability)
        reading = readings.setdefault(graph, Reading(transcript, parse, graph, 0.0))
        reading.prior += prior
        if len(readings) == MOST_GRAPHS:
            break
    return list(readings.values())


def sum_out(root: Node, scoring: Scoring) -> Floats:
    """[candidate]: the last factor of equation 1, summed over every choice of landmarks."""
    if scoring.scheme == "additive":
        table = ground(root, _MOST_GROUNDINGS)
        scores = scoring.grounding(table.scores, table.attributes)
        return np.bincount(table.positions[:, 0], scores, len(root.rows)).astype(float)
    if scoring.attributes == RULES_WEIGHTS and scoring.power(2) == scoring.power(1) == 1:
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
