"""Deep syntactic trees."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from whichone.value import Value


class Event(Value, frozen=True):
    """What a sentence tells of. It is false where there is no telling."""

    # Why acts are taken to be one event:
    #   group   their author put the keys in one group
    #   frame   they are the slots of the one thing that is being confirmed or offered
    #   record  they are one round of a run that repeats: shop, date, shop, date
    #   turn    they are only said together, so their words have to show it
    grounds: str = ""
    name: str = ""
    start: int | None = None  # the place of its first act, if the turn may have others like it

    def __bool__(self) -> bool:
        return bool(self.grounds)

    @property
    def is_declared(self) -> bool:
        """Whether the acts themselves say that they are one."""
        return self.grounds in ("frame", "group")


NO_EVENT = Event()


class DeepTree(Value, frozen=True):
    """A node of a deep syntactic structure (DSyntS): a word and what depends on it.

    The realizer places children by their role; those with the same place keep their order.
    """

    # A lemma. For a value it is `<slot>`, never the value's text.
    lexeme: str
    # verb, auxiliary, noun, pronoun, value, determiner, adjective, adverb, preposition, wh,
    # conjunction, punctuation or word; or one of these, which have no word of their own:
    # period (two texts), fragment (a phrase that needs a sentence), fixed (words left unparsed),
    # phrases (one item of a list such as "$4 at Aldi and $9 at Tesco").
    category: str
    # Before the head: lead, wh, subject, auxiliary, determiner, modifier. After it: particle,
    # object, predicate, adjunct, complement, relative, aside (between commas), rest (unparsed).
    # Under a conjunction: conjunct. Under a period: sentence.
    role: str = ""
    children: tuple[DeepTree, ...] = ()
    # The form to say, which is empty for an understood subject. A value's has `{}` in it.
    word: str = ""
    # Of a clause: statement, question, suggestion ("how about"), imperative or participle.
    mood: str = ""
    # Of a sentence: the force of its acts, and its final punctuation if the author gave any.
    force: str = ""
    end: str = ""
    # Of a value: which one it stands for, and whether that is a count, time, date or place.
    value: int = -1
    kind: str = ""
    # The other values of a word with several gaps, such as "{}-{}".
    later: tuple[int, ...] = ()
    # Of a value: what planning has to know of its text; see `traits`.
    trait: str = ""
    form: str = ""
    # Of a sentence: the event that it tells of, and what its author keeps as it is.
    event: Event = NO_EVENT
    keep: str = ""

    def walk(self) -> Iterator[DeepTree]:
        """This node and all below it, in preorder."""
        yield self
        for child in self.children:
            yield from child.walk()

    def child(self, role: str) -> DeepTree | None:
        """The first child with this role."""
        for child in self.children:
            if child.role == role:
                return child
        return None

    @property
    def determiner(self) -> str:
        found = self.child("determiner")
        return found.lexeme if found else ""

    @property
    def modifiers(self) -> list[DeepTree]:
        return [child for child in self.children if child.role != "determiner"]

    def same_sentence(self, tree: DeepTree) -> DeepTree:
        """`tree`, as a sentence that takes this one's place."""
        return replace(tree, force=self.force, end=self.end, event=self.event, keep=self.keep)

    def in_role(self, role: str) -> DeepTree:
        return replace(self, role=role)

    def with_children(self, *children: DeepTree) -> DeepTree:
        return replace(self, children=children)

    def adding(self, *children: DeepTree) -> DeepTree:
        return self.with_children(*self.children, *children)

    def mapping_values(self, change: Callable[[DeepTree], DeepTree]) -> DeepTree:
        """A copy in which every value's node is changed."""
        tree = self.with_children(*[child.mapping_values(change) for child in self.children])
        return change(tree) if tree.category == "value" else tree

    def swapping(self, old: DeepTree, new: DeepTree | None) -> DeepTree:
        """A copy in which the child `old` is replaced, or removed."""
        children = [new if child == old else child for child in self.children]
        return self.with_children(*filter(None, children))


def leaf(word: str, category: str, role: str = "") -> DeepTree:
    """A word that is its own lemma."""
    return DeepTree(word.lower(), category, role, word=word)


def period(*texts: DeepTree) -> DeepTree:
    """PERIOD: one text after the other."""
    return DeepTree("period", "period", "", tuple([text.in_role("sentence") for text in texts]))
