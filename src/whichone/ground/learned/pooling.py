"""Pools the sentence network's opinion with the graph's, as one more factor of each reading."""

from dataclasses import replace

import numpy as np

from whichone.arrays import TINY, Floats
from whichone.ground.beliefs import mass, nothing_score
from whichone.ground.grounder import Grounder
from whichone.ground.learned.scene_network import SceneNetwork
from whichone.ground.learned.sentence_inputs import contenders
from whichone.ground.nodes import LEXICAL, Match
from whichone.ground.readings import Reading, Stages
from whichone.meaning.concepts import Concept, ConceptGraph, Constraint, Viewpoint

# The power of each opinion. They add up to more than 1, as the two make different mistakes.
_GRAPH, _SENTENCE = 0.78, 0.35
_SETTLED = 0.98  # a thing with this share of the graph's belief needs no second opinion
_MISREAD = 0.3  # the least chance, for another noun to be taken as the target's
_PLAIN_WORDS = 10  # in so few, all of them read, the grammar does not mistake the target


def add_second_opinion(readings: list[Reading], stages: Stages) -> None:
    """It moves probability among the things that the noun names, or to those of another noun."""
    if stages.rescorer is None or (network := stages.rescorer.network).sentence is None:
        return
    context = stages.context
    for transcript, blend in ((t, b) for t, b in stages.rescorer.blends.items() if b.learned == 1):
        own = [r for r in readings if r.transcript == transcript and len(r.targets) == 1]
        if not own or not _is_open(best := max(own, key=mass), network):
            continue
        (node,) = best.targets
        rows, graph = contenders(node, context), np.full(context.layout.count, TINY)
        for reading in own:
            graph[reading.targets[0].rows] += reading.prior * reading.scores[0]
        nothing = sum(reading.prior * nothing_score(reading, context) for reading in own)
        is_settled = graph.max() > _SETTLED * (graph.sum() + nothing)
        if is_settled or not len(rows) or not context.layout.boxed[rows].all():
            continue
        said = best.parse.derivation.words()
        may_be_misread = len(said) > _PLAIN_WORDS or bool(best.parse.utterance.unread)
        if len(rows) == 1 and not may_be_misread:  # there is nowhere for probability to move
            continue
        named, chances = network.sentence.chances(network.tables, said, node.concept.noun, rows)
        opinion, factor = chances[: len(rows)].astype(float), np.ones(context.layout.count)
        # What is plainly true of one thing alone loses none of its force.
        share = graph[rows] / graph[rows].max()
        pooled = share ** (1 if blend.hand_set else _GRAPH) * (opinion + TINY) ** _SENTENCE
        factor[rows] = pooled / pooled.sum() * graph[rows].sum() / graph[rows]
        for reading in own:
            _multiply(reading, factor)
        others = np.zeros(len(context.ids))
        others[named[len(rows) :]] = chances[len(rows) :]
        if may_be_misread and others[: len(graph)].max(initial=0) > _MISREAD:
            odds = others[: len(graph)] / (1 - others.sum() * _SETTLED)
            readings.append(_about_another(best, odds * (graph.sum() + nothing), stages))


def _about_another(misread: Reading, scores: Floats, stages: Stages) -> Reading:
    """The grammar has made nothing of the words, so this reading can only lead to a question."""
    concept = Concept(stages.context.vocabulary.wordings[scores.argmax()].label)
    parse = misread.parse.with_themes(lambda _: (concept,))
    spans = [each.span for each in misread.targets[0].concept.walk()]
    parse = parse.replace(utterance=parse.utterance.replace(unread=(*spans,)))
    reading = Reading(misread.transcript, parse, ConceptGraph((concept,)), misread.prior)
    node = Grounder(stages.context).node(concept, Viewpoint())
    reading.targets, reading.scores = (replace(node, hand_set=node),), (node.belief,)
    _multiply(reading, scores / reading.prior)
    return reading


def _is_open(reading: Reading, network: SceneNetwork) -> bool:
    """It knows nothing of what a scene states, or of a viewer, so it yields where those count."""
    (node,) = reading.targets
    is_rescored = node.hand_set is not None and node.concept.among is None
    # It has read for itself that things are grouped.
    said = [match for match in node.said if match.constraint.matcher != "grouped"]
    return is_rescored and all(network.open_options(match).any(axis=1).all() for match in said)


def _multiply(reading: Reading, factor: Floats) -> None:
    (node,) = reading.targets
    own = factor[node.rows]
    match = Match(Constraint("sentence"), LEXICAL, own[:, None], np.ones((len(own), 1)), rivals=own)
    reading.targets = (replace(node, matches=(*node.matches, match), belief=node.belief * own),)
    reading.scores = (reading.scores[0] * own,)
