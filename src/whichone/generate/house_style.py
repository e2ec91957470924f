"""Plans from learned wordings: for a whole turn, or else for each of its stages."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from whichone.generate.acts import Act
from whichone.generate.clauses import analyse
from whichone.generate.english import force_of
from whichone.generate.entries import Entry
from whichone.generate.fragments import whole_sentences
from whichone.generate.ordering import ordered
from whichone.generate.paraphrase import is_paraphrase, topic_of
from whichone.generate.parser import verbatim
from whichone.generate.patterns import Part, Pattern, leaves_of
from whichone.generate.phrasebook import Phrasebook
from whichone.generate.plans import SentencePlan, periods
from whichone.generate.tokens import PLACEHOLDER, gap_count
from whichone.generate.trees import DeepTree
from whichone.generate.wordings import Wording, Wordings

LABEL = "wording"
GAP = re.compile(r"\{(\d+)\}")


def can_be_reworded(pattern: Pattern) -> bool:
    """A wording is for a set of acts, so their order and their values must not matter."""
    entries = [part.entry for part in pattern]
    if len({entry.key for entry in entries}) < len(entries):
        return False
    if any(e.options.keep or any(PLACEHOLDER.findall(e.texts[0])) for e in entries):
        return False
    if any(len(part.shape) != part.entry.gaps for part in pattern):
        return False
    if any(trait in ("denial", "pointer") for part in pattern for _, trait, _ in part.shape):
        return False
    told = [analyse(e.trees[0]) for e in entries if force_of(e.key.type) == "inform"]
    return sum(not clause.stative for clause in told) < 2


def stages(pattern: Pattern) -> list[Pattern]:
    """The acts of each force, in the order in which they are said; none, if forces take turns."""
    plans = ordered(whole_sentences([leaves[0] for leaves in leaves_of(pattern)]))
    forces = [force for force, _ in groupby(plan.tree.force for plan in plans)]
    if len(set(forces)) < len(forces):
        return []
    return [tuple(p for p in pattern if force_of(p.entry.key.type) == force) for force in forces]


class HouseStyle:
    """The wordings that suit one phrasebook."""

    def __init__(self, wordings: Wordings, phrasebook: Phrasebook) -> None:
        self._wordings = wordings
        self._topic = topic_of(phrasebook)

    def plan(
        self, pattern: Pattern, best: Callable[[Pattern], SentencePlan]
    ) -> SentencePlan | None:
        """`best` plans the stages for which there is no wording."""
        if whole := self._worded(pattern):
            return whole
        pieces = [piece for stage in stages(pattern) for piece in self._pieces(stage)]
        worded = [self._worded(piece, follows=at > 0) for at, piece in enumerate(pieces)]
        if not any(worded):
            return None
        return periods([plan or best(piece) for plan, piece in zip(worded, pieces, strict=True)])

    def _pieces(self, stage: Pattern) -> list[Pattern]:
        """Questions and answers stand by themselves, so each may have a wording of its own."""
        singles: list[Pattern] = [(part,) for part in stage]
        is_loose = force_of(stage[0].entry.key.type) in ("request", "inform")
        if not is_loose or not can_be_reworded(stage) or self._worded(stage):
            return [stage]
        return singles if all(map(self._worded, singles)) else [stage]

    def _worded(self, pattern: Pattern, *, follows: bool = False) -> SentencePlan | None:
        if not can_be_reworded(pattern):
            return None
        for text, parts in self._texts(pattern):
            leaves = [each[0] for each in leaves_of(parts)]
            tree = _tree(text, parts, leaves)
            # After another sentence, an "it" of the wording's own might mean the wrong thing.
            points = analyse(tree).points_at_one and tree.force == "inform"
            if not (follows and points) or any(analyse(e.tree).points_at_one for e in leaves):
                return SentencePlan(LABEL, tree, tuple(leaves))
        return None

    def _texts(self, pattern: Pattern) -> Iterator[tuple[str, Pattern]]:
        """Each wording with the acts in its order: those for these very sentences come first."""
        borrowed = []
        for wording in self._wordings.like({p.entry.key: p.entry.texts[0] for p in pattern}):
            parts = _paired(wording, pattern)
            entries = [part.entry for part in parts]
            if parts and _is_for(wording, entries) and self._topic >= {*wording.needs.split()}:
                yield wording.numbered(), parts
            elif parts:
                borrowed.append((wording, parts, entries))
        for wording, parts, entries in sorted(borrowed, key=lambda each: -each[0].turns):
            if is_paraphrase(text := wording.numbered(), entries, self._topic):
                yield text, parts


def _paired(wording: Wording, pattern: Pattern) -> Pattern:
    """The act for each of the wording's, by its key or else by its sentence; none, if one lacks."""
    parts: list[Part] = []
    for name, sentence in wording.sentences.items():
        key, gaps = Act.parse(name), gap_count(sentence)
        alike = [p for p in pattern if p.entry.key.type == key.type and p.entry.gaps == gaps]
        same = [p for p in alike if p.entry.key == key]
        same = same or [p for p in alike if p.entry.texts[0] == sentence]
        if len(same) != 1 or same[0] in parts:
            return ()
        parts += same
    return tuple(parts)


def _is_for(wording: Wording, entries: Sequence[Entry]) -> bool:
    return [*wording.sentences.values()] == [entry.texts[0] for entry in entries]


def _tree(text: str, parts: Pattern, leaves: Sequence[SentencePlan]) -> DeepTree:
    numbers = [number for part in parts for number, _, _ in part.shape]
    own = {node.value: node for leaf in leaves for node in leaf.tree.walk() if node.value >= 0}
    said = [numbers[int(gap)] for gap in GAP.findall(text)]

    def bound(node: DeepTree) -> DeepTree:
        number = said[node.value]
        like = own.get(number, node)
        later = tuple(said[each] for each in node.later)
        return like.replace(word=node.word, role="", children=(), value=number, later=later)

    return verbatim(GAP.sub("{}", text), force=leaves[0].tree.force).mapping_values(bound)
