"""A phrasebook's entries, and their trees for the values of one turn."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

from whichone.generate.acts import Act
from whichone.generate.english import LISTS, force_of
from whichone.generate.lists.listing import one_list
from whichone.generate.parser import parse, verbatim
from whichone.generate.plans import SentencePlan
from whichone.generate.realizer import linearize, sentences
from whichone.generate.tokens import gap_count
from whichone.generate.trees import DeepTree, period
from whichone.generate.verbs import agreeing

# For each of an act's values: the number of the turn's first value that equals it, and its traits.
Shape = tuple[tuple[int, str, str], ...]


@dataclass(frozen=True, slots=True)
class Options:
    """What an author may say about a key, beside its sentences."""

    group: str = ""  # keys with the same group tell of one event
    keep: str = ""  # "words", or "order"
    most: int = 0  # the values of a list that are named, if not all


@dataclass(frozen=True, eq=False, slots=True)
class Entry:
    """The paraphrases for one key and one number of values."""

    key: Act
    texts: tuple[str, ...]
    gaps: int  # how many values each takes
    options: Options
    trees: tuple[DeepTree, ...]  # one for each text

    @classmethod
    def parse(cls, key: Act, texts: tuple[str, ...], options: Options) -> Entry:
        read = verbatim if options.keep == "words" else parse
        trees = (read(text, key.slot, force_of(key.type)) for text in texts)
        kept = tuple(_with_labels(tree).replace(keep=options.keep) for tree in trees)
        return cls(key, texts, gap_count(texts[0]), options, kept)

    def leaves(self, shape: Shape) -> tuple[SentencePlan, ...]:
        """A plan for each paraphrase, with the numbers and traits of these values."""
        return tuple(
            SentencePlan(self.key.type, self._filled(tree, shape), slot=self.key.slot)
            for tree in self.trees
        )

    def _filled(self, tree: DeepTree, shape: Shape) -> DeepTree:
        if len(shape) == self.gaps:
            return _bound(tree, shape)
        items = [_bound(tree, (each,)) for each in shape]
        return one_list(items, self.options.most) or tree.same_sentence(period(*items))


def _with_labels(tree: DeepTree) -> DeepTree:
    """Marks the gaps in which a number is a name, as in "Zone {} sprinklers"."""
    labels = {
        word.value
        for words in map(linearize, sentences(tree))
        for at, word in enumerate(words[1:])
        if word.category == "value" and _is_label(words[at], is_first=at == 0)
    }
    return tree.mapping_values(lambda v: v.replace(trait="label") if v.value in labels else v)


def _is_label(word: DeepTree, *, is_first: bool) -> bool:
    if word.category == "adjective":
        return word.lexeme not in LISTS["before_counts"] | LISTS["quantifiers"]
    is_name = word.word.istitle() and not is_first
    return word.category == "word" and (is_name or word.word.lower() in LISTS["labels"])


def _bound(tree: DeepTree, shape: Shape) -> DeepTree:
    if not shape:
        return tree
    bound = tree.mapping_values(partial(_bound_value, shape, tree.force == "count"))
    traits = {trait for _, trait, _ in shape}
    if "grade" in traits:
        bound = _graded(bound)
    return _agreed(bound) if "plural" in traits else bound


def _bound_value(shape: Shape, counts: bool, node: DeepTree) -> DeepTree:
    equal, trait, form = shape[node.value]
    if node.trait and trait in ("amount", "name"):
        trait = node.trait
    later = tuple(shape[each][0] for each in node.later)
    kind = "count" if counts and trait == "amount" else node.kind
    return node.replace(value=equal, later=later, trait=trait, kind=kind, form=form)


def _graded(tree: DeepTree) -> DeepTree:
    """Makes "a high rating" of "a rating of high"."""
    tree = tree.with_children(*map(_graded, tree.children))
    if tree.category != "noun" or tree.determiner not in LISTS["a"]:
        return tree
    article, *between, last = tree.children
    if last.lexeme != "of" or [(c.trait, c.children) for c in last.children] != [("grade", ())]:
        return tree
    return tree.with_children(article, last.children[0].in_role("modifier"), *between)


def _agreed(tree: DeepTree) -> DeepTree:
    """ "Christmas lights are on", but "lights is a category"."""
    subject, predicate = tree.child("subject"), tree.child("predicate")
    if subject is None or subject.trait != "plural" or subject.word != "{}":
        return tree
    names_one = predicate and (predicate.determiner or predicate.category == "value")
    if names_one or subject.determiner in {*LISTS["indefinite"], "each", "every", "this", "that"}:
        return tree
    return agreeing(tree)
