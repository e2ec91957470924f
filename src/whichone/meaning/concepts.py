"""Uninstantiated concept graphs (UCGs): the things spoken of, before any scene is consulted."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from whichone.value import Value

Quantity = Literal["one", "any", "several", "all", "most", "fewest"]
# How a concept leans on earlier talk: "it" or "them"; "the red one"; "another"; "there".
Reference = Literal["", "same", "kind", "other", "there"]
# "On my left" is a person's own side, and the speaker's view; "far left" and "leftmost" are
# extremes; "the second row" is the place of a whole line.
# The rest narrow a matcher: next to and "touching", among things that are "around" it, at an end
# that is a "rim", above as if "pictured", and in the "far" or "near" half of a landmark.
Mark = Literal[
    "own",
    "speaker",
    "listener",
    "extreme",
    "line",
    "touching",
    "around",
    "rim",
    "source",
    "pictured",
    "far",
    "near",
]

Bound = Literal["", "least", "most"]

Span = tuple[int, int]  # where words start and end in the text, in characters
UNSAID: Span = (0, 0)


class Constraint(Value, frozen=True):
    """One thing said about a concept: an attribute, a place, or an arc to landmarks."""

    matcher: str  # "colour", "tallest", "left_of"
    words: tuple[str, ...] = ()  # the words that said it
    landmarks: tuple["Concept", ...] = ()
    negated: bool = False
    inverse: bool = False  # the landmark is the subject: "a desk with a box under it"
    ordinal: int = 0  # 2 for "second", -1 for "last", 0 for none
    context: tuple[str, ...] = ()  # words that came just before: "sitting", "directly"
    marks: tuple[Mark, ...] = ()
    span: Span = UNSAID
    group: int = 0  # 2 if it is said of two things, and the concept is one of those

    @property
    def is_exception(self) -> bool:
        """As in "except the red one"."""
        return self.matcher == "is" and self.negated


class Concept(Value, frozen=True):
    """A node: something that was mentioned."""

    noun: str  # as said; empty for "thing"
    constraints: tuple[Constraint, ...] = ()
    quantity: Quantity = "one"
    number: int = 0  # 3 for "three chairs"
    bound: Bound = ""  # "more than two" is at least 3
    reference: Reference = ""
    among: tuple[str, ...] | None = None  # the only ids that it may be, if a conversation knows
    span: Span = UNSAID  # of its noun or pronoun

    def walk(self) -> Iterator["Concept"]:
        yield self
        for constraint in self.constraints:
            for landmark in constraint.landmarks:
                yield from landmark.walk()

    def all_constraints(self) -> list[Constraint]:
        """Its own, and those of its landmarks at any depth."""
        return [each for part in self.walk() for each in part.constraints]

    @property
    def size(self) -> int:
        """How many things are said of it and of its landmarks."""
        return sum(len(each.constraints) for each in self.walk())

    def adding(self, constraint: Constraint) -> "Concept":
        return self.replace(constraints=(*self.constraints, constraint))


SPEAKER = Concept("<speaker>")
LISTENER = Concept("<listener>")
PEOPLE: dict[Mark, str] = {"speaker": SPEAKER.noun, "listener": LISTENER.noun}


class Viewpoint(NamedTuple):
    """Where the speaker says to stand and look."""

    looking: Concept | None = None
    standing: Concept | None = None


class ConceptGraph(Value, frozen=True):
    """A UCG. It has several targets for "the mug and the book", and none for no description."""

    targets: tuple[Concept, ...]
    viewpoint: Viewpoint = Viewpoint()

    def words(self) -> set[str]:
        """Every word that has a bearing on what the graph picks out, with "*" for all of a kind
        and "!" for a negation.
        """
        words = {"*" for each in self.targets if each.quantity == "all" and each.constraints}
        concepts = [concept for target in self.targets for concept in target.walk()]
        if any(concept.constraints for concept in concepts):
            concepts += [concept for root in self.viewpoint if root for concept in root.walk()]
        for concept in concepts:
            words.update(concept.noun.split())
            for constraint in concept.constraints:
                words.update(constraint.words)
                if constraint.negated:
                    words.add("!")
        return words

    @property
    def probability(self) -> float:
        """Pr(U|P): the reciprocal of the number of nodes, which are concepts and relations."""
        roots = (*self.targets, *filter(None, self.viewpoint))
        concepts = [concept for root in roots for concept in root.walk()]
        relations = sum(bool(c.landmarks) for concept in concepts for c in concept.constraints)
        return 1 / max(1, len(concepts) + relations)
