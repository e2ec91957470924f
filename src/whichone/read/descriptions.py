"""The words of a description, or of one role, to their likeliest parses."""

from collections.abc import Iterator
from math import exp

from whichone.meaning.utterances import Force, Parse, Step, Utterance
from whichone.read.semantics.builder import Builder
from whichone.read.semantics.draft import gist
from whichone.read.syntax.grammar import Grammar
from whichone.read.syntax.parser import parse
from whichone.read.syntax.tokens import Token, TooComplexError
from whichone.read.unread import content_words, unread
from whichone.scene.vocabulary import Vocabulary

MOST_GRAPHS = 12


def parses_of(
    tokens: list[Token],
    force: Force,
    step: Step,
    grammar: Grammar,
    vocabulary: Vocabulary,
    is_hasty: bool = False,
) -> Iterator[Parse]:
    """The scene may choose among attachments, but must not win by making words go away: the guitar
    by the desk is not the desk. So a graph that ignores what the first one tests is passed over.
    """
    trees = parse(tokens, grammar, vocabulary.nouns, is_hasty)
    content = content_words(tokens, grammar)
    weights = [exp(trees[0].cost - tree.cost) for tree in trees]
    total, required, graphs = sum(weights), None, set()
    # Trees that differ only in which words said a thing share the first one's utterance.
    known: dict[object, tuple[Utterance, set[str]]] = {}
    for tree, weight in zip(trees, weights, strict=True):
        try:
            utterance = Builder(tree, grammar, vocabulary).utterance(force, step)
        except TooComplexError:
            if required is None:
                raise
            continue
        graph = utterance.graph
        roots = (*graph.targets, *graph.viewpoint) if len(trees) > 1 else ()
        key = utterance.force, *[root and gist(root) for root in roots]
        if key not in known:
            words = graph.words() if utterance.force != "refusal" else set()
            spans = unread(content, words, utterance, tree, vocabulary.nouns)
            known[key] = utterance.replace(unread=spans) if spans else utterance, words
        utterance, words = known[key]
        required = words - grammar.glossary.light_words if required is None else required
        if required <= words:
            yield Parse(utterance, weight / total, tree)
            graphs.add(key)
            if len(graphs) == MOST_GRAPHS:
                return
