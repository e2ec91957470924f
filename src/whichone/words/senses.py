"""What a noun's meaning is made of, and the scale on which one meaning fits another."""

from dataclasses import dataclass, field

from whichone.words.taxonomy import Taxonomy

SAME = 1.0  # couch, for a sofa
BROADER = 0.85  # chair, for an office chair
MARGINAL = 0.5  # table, for a nightstand
NARROWER = 0.45  # armchair, for a chair
ALIKE = 0.3  # mug, for a cup
CONFUSED = 0.08  # stool, for a chair: worth ranking, but too low to act on

ANYTHING = "thing"


@dataclass
class Analysis:
    """The concepts that a noun's own words point to."""

    same: set[str]
    # What it is a kind of: the head of a compound, for one.
    parents: set[str] = field(default_factory=set)
    # What it is only just a kind of, or holds: the shampoo of a shampoo bottle.
    marginal: set[str] = field(default_factory=set)
    # What it may be called, though a thing with that label is probably something else.
    remote: set[str] = field(default_factory=set)
    # What it only sounds like a kind of: the can of a trash can.
    namesakes: set[str] = field(default_factory=set)
    # What it is an amount of: the furniture of a piece of furniture.
    members: set[str] = field(default_factory=set)


class Meaning:
    """A noun's place in a taxonomy, worked out once so that a comparison is a few look-ups."""

    def __init__(self, noun: Analysis, taxonomy: Taxonomy) -> None:
        self._same = noun.same
        self._named = noun.same | noun.members
        core = noun.same | noun.parents
        lineage = taxonomy.lineage(core)
        remote = taxonomy.lineage(noun.remote)
        marginal = taxonomy.marginal(core) | noun.marginal
        anything = taxonomy.concept(ANYTHING)

        def is_related(concept: str) -> bool:
            above = taxonomy.lineage([concept]) - {concept, anything}
            return not above or not above.isdisjoint(lineage)

        # The concepts that are true of a thing with this label, and those that only just are.
        self._kinds = noun.same | lineage | remote | {anything}
        self._marginal = taxonomy.marginal(lineage | remote) | marginal
        # The fit of each label that this is said of. Later keys win, so the weakest come first.
        self._as_said = {
            # A nightstand may be labelled a table, but a toilet is never labelled a seat.
            **{c: ALIKE for c in marginal if c in noun.marginal or is_related(c)},
            **dict.fromkeys(lineage, NARROWER),
            anything: CONFUSED,
        }
        self._alike = taxonomy.alike(core)
        # Two nouns are confused when the near concepts of one meet the family of the other.
        self._family = (lineage | remote) - taxonomy.broad
        self._near = self._family | noun.namesakes | (taxonomy.marginal(lineage) - taxonomy.broad)
        self._near |= taxonomy.alike(self._family) | taxonomy.confused(self._family)

    def includes(self, label: "Meaning") -> bool:
        """Whether a thing with that label is one of these."""
        return not self._named.isdisjoint(label._kinds)

    def fit(self, label: "Meaning") -> float:
        """How well this noun, when said, fits a thing with that label."""
        if self.includes(label):
            return BROADER if self._same.isdisjoint(label._same) else SAME
        if not self._named.isdisjoint(label._marginal):
            return MARGINAL
        best = 0.0
        for concept in label._same:
            best = max(best, self._as_said.get(concept, 0.0))
        if best >= ALIKE:
            return best
        # Cups pass for mugs, but paper cups do not pass for travel mugs.
        if not (self._alike.isdisjoint(label._same) and label._alike.isdisjoint(self._same)):
            return ALIKE
        if not (self._near.isdisjoint(label._family) and label._near.isdisjoint(self._family)):
            return CONFUSED
        return best
