"""Descriptions as flat arrays: everything about them that no learned weight changes.

A candidate is one thing for one node. A message is one match's verdict on one candidate, and
is a sum over options. A reading's outcomes are its root's candidates, and "nothing".
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any, Self
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from whichone.arrays import Indices
from whichone.dialogue.resolver import Resolver
from whichone.ground.beliefs import nothing_score
from whichone.ground.learned.direction_features import DIRECTION_FEATURES
from whichone.ground.learned.evidence import (
    OPTION_FEATURES,
    SHORTLIST,
    Evidence,
    Subject,
    Witness,
    match_key,
    open_options,
    shortlist,
)
from whichone.ground.learned.weights import Learned
from whichone.ground.learned.wording import WordingMatches
from whichone.ground.nodes import Match, Node, View
from whichone.ground.readings import Reading
from whichone.ground.scoring import Scoring
from whichone.ground.search.exact import exact_search
from whichone.scene import Scene
from whichone.scene.sightlines import DIRECTIONS

Description = tuple[str, Scene, tuple[str, ...]]  # a text, its scene and its targets
Example = dict[str, NDArray[Any]]
NONE = -1  # in place of a position: no landmark, candidate or label

# Arrays that hold positions in another array, and an array with the length of that other one.
POINTS_INTO = {
    "cue.match": "match.number",
    "option.match": "match.number",
    "option.message": "message.match",
    "option.first": "candidate.features",
    "option.second": "candidate.features",
    "message.match": "match.number",
    "message.candidate": "candidate.features",
    "directed.option": "option.match",
    "link.message": "message.match",
    "link.candidate": "candidate.features",
    "bias.reading": "reading.prior",
    "outcome.reading": "reading.prior",
    "outcome.candidate": "candidate.features",
    "outcome.answer": "answer.wanted",
}
_MOST_OPTIONS = 6000  # larger examples are rare, and would take most of the time


@dataclass
class Tables:
    """What examples share: numbers for cues, and the features of things."""

    vector_cues: dict[str, int] = field(default_factory=dict)
    scalar_cues: dict[str, int] = field(default_factory=dict)
    things: list[NDArray[np.float16]] = field(default_factory=list)
    rows: int = 0  # in all of `things`

    @classmethod
    def of(cls, learned: Learned) -> Self:
        """Tables that number cues as this model does."""
        tables = cls()
        _numbered(learned.vector_cues, tables.vector_cues)
        _numbered(learned.scalar_cues, tables.scalar_cues)
        return tables

    def add(self, features: NDArray[Any]) -> Indices:
        self.things.append(features.astype(np.float16))
        self.rows += len(features)
        return np.arange(self.rows - len(features), self.rows)


class Extractor:
    """Turns descriptions into examples, adding to the tables as it goes."""

    def __init__(self, tables: Tables) -> None:
        self._tables, self._resolver = tables, Resolver("rules")
        self._scenes: WeakKeyDictionary[Scene, tuple[Witness, dict[object, Any]]] = (
            WeakKeyDictionary()
        )

    def example(self, text: str, scene: Scene, targets: Collection[str]) -> Example | None:
        """None for a description from which the model has nothing to learn."""
        stages = self._resolver.stages(scene)
        if scene not in self._scenes:
            self._scenes[scene] = (Witness(stages.context), {})
        readings = exact_search(self._resolver.read(text, scene), stages, Scoring())
        builder = _Builder(self._tables, *self._scenes[scene])
        return builder.build([r for r in readings if len(r.graph.targets) == 1], targets)


class _Builder:
    """Builds one example. `stored` holds its scene's rows in `Tables.things`."""

    def __init__(self, tables: Tables, witness: Witness, stored: dict[object, Any]) -> None:
        self._tables, self._witness, self._stored = tables, witness, stored
        self._columns: dict[str, list[Any]] = defaultdict(list)
        self._lengths: dict[str, int] = defaultdict(int)
        self._candidates: dict[Node, Indices] = {}
        self._wording, self._is_learnable, self._is_crowded = WordingMatches(), False, False
        self._messages: dict[object, Indices] = {}

    def build(self, readings: list[Reading], targets: Collection[str]) -> Example | None:
        context = self._witness.context
        answers: dict[str | None, int] = {None: 0}
        for reading in readings:
            index = self._add_reading(reading)
            nothing = np.log(nothing_score(reading, context))
            self._add("outcome", reading=index, candidate=[NONE], answer=0, offset=nothing)
            for node in reading.targets:
                ids = [context.ids[row] for row in node.rows]
                answer = [answers.setdefault(id_, len(answers)) for id_ in ids]
                candidates = self._node(
                    self._wording.added(node, reading.parse.derivation), reading.view
                )
                self._add("outcome", reading=index, candidate=candidates, answer=answer, offset=0.0)
        if not self._is_learnable or self._is_crowded or self._lengths["option"] > _MOST_OPTIONS:
            return None
        wanted = np.array([answer in targets for answer in answers], dtype=float)
        wanted[0] = not wanted.any()
        self._add("answer", wanted=wanted / wanted.sum())
        example = {name: np.concatenate(parts) for name, parts in self._columns.items()}
        example.setdefault("directed.option", np.empty(0, np.intp))
        example.setdefault(
            "directed.features", np.empty((0, DIRECTIONS, DIRECTION_FEATURES), np.float16)
        )
        return {k: v.astype(np.int32) if v.dtype == np.intp else v for k, v in example.items()}

    def _add(self, table: str, **columns: Any) -> Indices:
        """Append rows, repeating single values, and return the rows' positions."""
        arrays = {name: np.atleast_1d(values) for name, values in columns.items()}
        count = max(len(array) for array in arrays.values())
        for name, array in arrays.items():
            whole = array if len(array) == count else np.repeat(array, count, axis=0)
            self._columns[f"{table}.{name}"].append(whole)
        self._lengths[table] += count
        return np.arange(self._lengths[table] - count, self._lengths[table])

    def _add_reading(self, reading: Reading) -> Indices:
        tree = reading.parse.derivation
        index = self._add("reading", prior=np.log(reading.prior), cost=tree.cost)
        self._add("bias", reading=index, cue=_numbered(tree.cues(), self._tables.scalar_cues))
        return index

    def _node(self, node: Node, view: View) -> Indices:
        if node not in self._candidates:
            kept = shortlist(node, self._witness.context)
            self._is_crowded |= len(kept) == SHORTLIST
            short, features = (
                node.only(kept) if len(kept) < len(node.rows) else node,
                np.zeros_like(node.rows),
            )
            if len(kept):
                key = (node.concept.noun, short.rows.tobytes())
                if key not in self._stored:
                    self._stored[key] = self._tables.add(self._witness.standing(short))
                features[kept] = self._stored[key]
            candidates = self._candidates[node] = self._add("candidate", features=features)
            for match, cut_down in zip(node.matches, short.matches, strict=True):
                same = match_key(node, match, kept)
                if same not in self._messages:
                    subject = Subject(short, cut_down, view)
                    evidence = self._witness.evidence([subject])[0] if len(kept) else None
                    self._messages[same] = self._match(node, match, view, kept, evidence)
                self._add("link", message=self._messages[same], candidate=candidates)
        return self._candidates[node]

    def _match(
        self, node: Node, match: Match, view: View, kept: Indices, evidence: Evidence | None
    ) -> Indices:
        """`evidence` is of the `kept` candidates. The rest keep their hand-set scores."""
        index, labels = (
            self._add("match", number=self._lengths["match"]),
            np.full(len(node.rows), NONE),
        )
        is_open = np.zeros(match.score.shape, dtype=bool)
        features = np.zeros((*is_open.shape, OPTION_FEATURES), np.float16)
        if evidence is not None:
            self._add("cue", match=index, cue=_numbered(evidence.cues, self._tables.vector_cues))
            is_open[kept], features[kept] = (
                open_options(match, self._witness.context)[kept],
                evidence.options,
            )
            if evidence.labels:
                labels[kept] = _numbered(evidence.labels, self._tables.scalar_cues)
        messages = self._add("message", match=index, candidate=self._candidates[node], label=labels)
        thing, option = np.nonzero(match.score > 0)
        if not len(thing):
            return messages
        ends: list[Any] = [
            self._node(landmark, view)[np.broadcast_to(slot, match.score.shape)[thing, option]]
            for landmark, slot in zip(match.bound, match.slots, strict=True)
        ]
        (first, second), is_open = (*ends, NONE, NONE)[:2], is_open[thing, option]
        options = self._add(
            "option",
            match=index,
            message=messages[thing],
            first=first,
            second=second,
            score=np.log(match.score[thing, option], dtype=np.float32),
            features=features[thing, option],
            open=is_open,
        )
        self._is_learnable |= bool(is_open.any())
        if evidence is not None and evidence.directions is not None and is_open.any():
            seen = evidence.directions[kept.searchsorted(thing[is_open]), option[is_open]]
            self._add("directed", option=options[is_open], features=seen.astype(np.float16))
        return messages


def _numbered(cues: Iterable[str], numbers: dict[str, int]) -> list[int]:
    return [numbers.setdefault(cue, len(numbers)) for cue in cues]


def joined(examples: list[Example]) -> Example:
    """Several examples as one, with `answer.example` to say whose each answer is."""
    batch = {name: np.concatenate([e[name] for e in examples]) for name in examples[0]}
    for name, other in POINTS_INTO.items():
        starts = np.cumsum([0] + [len(example[other]) for example in examples[:-1]])
        shift = np.repeat(starts, [len(example[name]) for example in examples])
        batch[name] = np.where(batch[name] == NONE, NONE, batch[name] + shift)
    sizes = [len(example["answer.wanted"]) for example in examples]
    batch["answer.example"] = np.repeat(np.arange(len(examples)), sizes)
    return batch
