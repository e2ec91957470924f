"""A concept graph while it is being put together, and the edits that later words make to it."""

from msgspec import Struct, structs

from whichone.meaning.concepts import UNSAID, Bound, Concept, Constraint, Quantity, Reference, Span
from whichone.read.lists import TABLES
from whichone.read.syntax.tokens import TooComplexError

AS_RELATION: dict[str, str] = TABLES["companions"]
_AS_PLACE = {relation: place for place, relation in AS_RELATION.items()} | {"above": "top"}
WITHIN_SET = frozenset({"left_of", "right_of", "middle_of", "end_of"})
SUPERLATIVES = {"nearest": "closest", "furthest": "farthest"}
# Matchers that put things in order, so that an ordinal can count along them.
ORDERED = frozenset(
    """left right top bottom front back end nearest furthest closest farthest from biggest smallest
    tallest shortest longest widest narrowest thickest thinnest darkest lightest""".split()
)
_OF_GROUP = ORDERED | {"grouped"}
_MOST_ALTERNATIVES = 8  # each one nests a level deeper


class Arc(Struct, eq=False):
    constraint: Constraint
    landmarks: list["Draft"] = []
    alternative: bool = False  # "or" joins it to the arc before

    def as_places(self) -> list[Constraint]:
        """What it says of one of a set, if anything: "the left of the two" is on the left."""
        place = _AS_PLACE.get(self.constraint.matcher)
        return [self.constraint.replace(matcher=place)] if place else []


class Draft(Struct, eq=False):
    """One node. Its first fields are those of a concept."""

    noun: str = ""
    qualities: list[Constraint] = []  # the constraints that have no landmark
    quantity: Quantity = "one"
    number: int = 0
    bound: Bound = ""
    reference: Reference = ""
    span: Span = UNSAID
    nth: Constraint | None = None  # its ordinal, until it is known what that counts along
    absent: bool = False  # "no chairs"
    indefinite: bool = False  # "a chair"
    pointed: bool = False  # "this chair"
    anaphor: bool = False  # "the other one" takes its noun from earlier; "something" does not
    labelled: bool = False  # some label has its noun, so "the tower" is not just a stack
    cluster: str = ""  # the first noun of "the group of chairs"
    arcs: list[Arc] = []
    owner: "Draft | None" = None  # what "it" means in a phrase that describes this node
    tie: Arc | None = None  # the arc from the owner, if that only says "with"
    otherwise: "Draft | None" = None  # the laptop, in "the kettle or the laptop"

    @property
    def is_several(self) -> bool:
        return self.quantity in ("several", "all")

    def copy(self) -> "Draft":
        """Without its arcs."""
        return structs.replace(self, qualities=self.qualities[:], arcs=[])

    @property
    def colours(self) -> set[str]:
        return {word for each in self.qualities if each.matcher == "colour" for word in each.words}

    def as_group(self) -> "Draft":
        """With what is said of it put so that it can be said of one member."""
        size, arcs = self.number or TABLES["clusters"].get(self.cluster, 0), self.arcs
        is_unsaid = all(quality.matcher != "grouped" for quality in self.qualities)
        said = self.qualities + [Constraint("grouped")] * bool(
            is_unsaid and (self.cluster or size > 1)
        )
        if size > 1:
            said = [q.replace(group=size) if q.matcher in _OF_GROUP else q for q in said]
            arcs = [
                Arc(arc.constraint.replace(group=size), arc.landmarks, arc.alternative)
                if arc.constraint.matcher in _OF_GROUP
                else arc
                for arc in arcs
            ]
        return structs.replace(self, qualities=said, arcs=arcs)

    def drop(self, arc: Arc) -> None:
        if arc in self.arcs:
            self.arcs.remove(arc)

    def invert(self, arc: Arc) -> None:
        """Turn "X (with) this, this under it" into one arc from X."""
        self.drop(arc)
        if self.owner is None or self.tie is None:
            return  # the owner already stands in a stated relation to this
        self.owner.drop(self.tie)
        negated = self.absent or arc.constraint.negated or self.tie.constraint.negated
        self.owner.arcs.append(Arc(arc.constraint.replace(inverse=True, negated=negated), [self]))

    def complete_superlative(self, arc: Arc) -> bool:
        """Make "the closest chair to the door" mean "the chair closest to the door"."""
        for quality in self.qualities:
            if quality.matcher in SUPERLATIVES:
                self.qualities.remove(quality)
                said, matcher = arc.constraint, SUPERLATIVES[quality.matcher]
                words = quality.words + said.words
                arc.constraint = said.replace(matcher=matcher, words=words, negated=quality.negated)
                return True
        return False

    def retract(self, category: str) -> None:
        """Take back the last thing said, for a phrase of this category to replace."""
        if self.arcs and (category == "relation" or not self.qualities):
            self.arcs.pop()
        elif self.qualities:
            self.qualities.pop()

    def correct(self, new: "Draft") -> None:
        """What was said later replaces what it contradicts; a new noun replaces everything."""
        if new.noun and self.noun and new.noun != self.noun:
            self.arcs, self.qualities = [], []
        replaced = {quality.matcher == "colour" for quality in new.qualities}
        kept = [q for q in self.qualities if (q.matcher == "colour") not in replaced]
        self.qualities = new.qualities if new.noun and new.qualities else kept + new.qualities
        if new.noun or not self.noun:
            self.noun, self.span, self.reference = new.noun, new.span, new.reference
        self.quantity, self.number, self.bound = new.quantity, new.number, new.bound
        self.nth = new.nth


def either(first: Constraint, second: Constraint) -> Constraint:
    """A constraint that holds if one of the two does."""
    options = Concept("", (first,)), Concept("", (second,))
    nested = options[0].all_constraints()
    if sum(each.matcher == "either" for each in nested) + 1 >= _MOST_ALTERNATIVES:
        raise TooComplexError
    span = first.span[0], second.span[1]
    return Constraint("either", first.words, options, context=first.context, span=span)


def gist(said: Concept | Constraint) -> tuple[object, ...]:
    """What is said, apart from which words of the text say it."""
    if isinstance(said, Concept):
        return said.noun, said.quantity, said.number, *map(gist, said.constraints)
    own = said.matcher, said.words, said.negated, said.inverse, said.ordinal, said.context
    return *own, *map(gist, said.landmarks)
