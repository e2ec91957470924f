"""Runs the pipeline on a description once, and keeps all that the weights could act on.

A *link* joins a reading to an interpretation that it offers: a target, or a whole graph where the
row has anchors. It scores as the best of its groundings.
"""

from functools import cache, partial
from itertools import compress
from typing import NamedTuple, get_args

import numpy as np

from whichone.arrays import Floats, Indices, Mask
from whichone.dialogue.resolver import Resolver
from whichone.errors import InputError
from whichone.ground.context import Context
from whichone.ground.nodes import ATTRIBUTES, Node
from whichone.ground.readings import Reading
from whichone.ground.scoring import Scheme, Scoring
from whichone.ground.search.enumeration import ground
from whichone.ground.search.exact import distinct_graphs, reading_of, worth_matching
from whichone.ground.search.interpretations import things_bound
from whichone.ground.search.rival_transcripts import without_cut_down
from whichone.learn.corpus import Row, what_was_said
from whichone.learn.judge import GRAPH_LIMIT
from whichone.pipeline import transcripts_of

SCHEMES: tuple[Scheme, ...] = get_args(Scheme)
_MOST_GROUNDINGS = 4 * GRAPH_LIMIT  # of one reading: as many as `evaluate` lists

_Numbering = dict[tuple[int, ...], int]  # interpretations, by the things that they bind


class Links(NamedTuple):
    """All the links of one target."""

    mentions: Floats  # [attribute]: how many matches it has of each
    interpretations: Indices  # [link]
    grounding_counts: Indices  # [link]
    totals: Floats  # [grounding, scheme, attribute]: the sum of `Scoring.terms`, link by link


class Matched(NamedTuple):
    """One target of one reading."""

    trees: list[tuple[float, float, float]]  # Pr(T|S), Pr(P|T) and Pr(U|P) of each
    links: Links


class Example(NamedTuple):
    readings: list[Matched]  # best first
    correct: Mask  # [interpretation]
    gold_count: int

    @property
    def attributes(self) -> tuple[str, ...]:
        """Those that the best reading mentions."""
        return tuple(compress(ATTRIBUTES, self.readings[0].links.mentions)) if self.readings else ()


def example(row: Row, resolver: Resolver) -> Example:
    """Raises `InputError` if the row cannot be learned from."""
    if row.targets is None:
        raise InputError("the row has no `targets`")
    if not row.targets:
        raise InputError("its `targets` is empty, and weights are learned from rows that have one")
    row.check_labels()
    context = resolver.context(row.scene)
    # As in `evaluate`, things are all ranked, if only at 0, and whole graphs only once found.
    things = range(0 if row.anchors else context.layout.count)
    numbering: _Numbering = {(at,): at for at in things}
    links = cache(partial(_links, context=context, numbering=numbering, whole=bool(row.anchors)))
    readings = [
        Matched(trees, links(node))
        for reading, trees in _readings(row, resolver).items()
        for node in reading.targets
    ]
    anchors = [context.ids.index(id_) for id_ in row.anchors]
    gold = {things_bound([context.ids.index(id_), *anchors], context) for id_ in row.targets}
    return Example(readings, np.array([key in gold for key in numbering], dtype=bool), len(gold))


def _readings(row: Row, resolver: Resolver) -> dict[Reading, list[tuple[float, float, float]]]:
    """The readings that the resolver ranks by, matched, each with its trees' probabilities."""
    said = what_was_said(row, resolver)
    stages, trees = resolver.stages(row.scene), {}
    for transcript, every in resolver.read(transcripts_of(said), row.scene):
        for graph, parses in distinct_graphs(every, stages).items():
            reading = reading_of(transcript, parses, graph, Scoring.paper("multiplicative"))
            concept = graph.probability
            trees[reading] = [(transcript.probability, p.probability, concept) for p in parses]
    readings = worth_matching(list(trees), stages)
    if not row.anchors:
        full = set(without_cut_down(list(trees), stages.context))
        readings = [reading for reading in readings if reading in full]
        readings = [reading for reading in readings if len(reading.graph.targets) == 1] or readings
    for reading in readings:
        stages.match(reading)
    return {reading: trees[reading] for reading in readings}


def _links(node: Node, context: Context, numbering: _Numbering, *, whole: bool) -> Links:
    table = ground(node, _MOST_GROUNDINGS)
    belongs = np.eye(len(ATTRIBUTES))[table.attributes]  # [match, attribute]
    totals = np.stack([Scoring.paper(s).terms(table.scores) @ belongs for s in SCHEMES], axis=1)
    if whole:
        keys = (things_bound(rows, context) for rows in table.rows().tolist())
        offers = np.array([numbering.setdefault(k, len(numbering)) for k in keys], dtype=np.intp)
    else:
        offers = node.rows[table.positions[:, 0]]
    order = np.lexsort((-totals.sum(axis=(1, 2)), offers))
    offers, totals = offers[order], totals[order]
    offered, first, link = np.unique(offers, return_index=True, return_inverse=True)
    # A grounding that beats its link's first in no attribute cannot win at any weights.
    kept = np.asarray((totals > totals[first[link]]).any(axis=(1, 2)))
    kept[first] = True
    return Links(belongs.sum(axis=0), offered, np.bincount(link[kept]), totals[kept])
