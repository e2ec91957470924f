"""The cheapest ways to cut a row of tokens into phrases."""

import heapq
from typing import NamedTuple

from whichone.understand.syntax.grammar import Grammar, Rule
from whichone.understand.syntax.lexer import Token
from whichone.understand.syntax.patterns import Hit

_MOST_SEGMENTATIONS = 10
_MARGIN = 2.5
_LONGEST_PHRASE = 16


class Phrase(NamedTuple):
    category: str  # "mention", "relation", "place"...
    key: str  # which one: "noun", "left_of"...
    words: tuple[str, ...]
    labels: tuple[str, ...]  # the class or literal that each word matched
    links: tuple[str, ...]  # the linking words since the phrase before: "comma", "not"...
    before: tuple[str, ...]  # those words, and any that were skipped, as said

    @property
    def noun(self) -> str:
        if self.key != "noun":
            return ""
        labels = self.labels
        if "HEAD" in labels:
            return self.words[labels.index("HEAD")]
        return self.words[labels.index("GUESS" if "GUESS" in labels else "GROUP")]


class Segmentation(NamedTuple):
    cost: float
    phrases: tuple[Phrase, ...]
    after: tuple[str, ...]  # words left over at the end


class _Edge(NamedTuple):
    cost: float
    end: int
    hit: Hit[Rule] | None  # None skips one word


def segment(tokens: list[Token], grammar: Grammar) -> list[Segmentation]:
    """Best first. There is always one, as any word can be skipped."""
    edges = _edges(tokens, grammar)
    remaining = [0.0] * (len(tokens) + 1)
    for start in reversed(range(len(tokens))):
        remaining[start] = min([cost + remaining[end] for cost, end, _ in edges[start]])
    texts = tuple([token.text for token in tokens])
    found: dict[tuple[Phrase, ...], Segmentation] = {}
    # Each entry is a path's best total, its place in the queue, where it stops, and its edges.
    queue: list[tuple[float, int, int, tuple[_Edge, ...]]] = [(remaining[0], 0, 0, ())]
    limit, queued = remaining[0] + _MARGIN, 0
    for _ in range(2 * _MOST_SEGMENTATIONS):
        if not queue or len(found) == _MOST_SEGMENTATIONS:
            break
        total, _, start, path = heapq.heappop(queue)
        while start < len(tokens):
            best = None
            for edge in edges[start]:
                regret = edge[0] + remaining[edge[1]] - remaining[start]
                if best is None and regret <= 0:
                    best = edge
                elif total + regret <= limit:
                    queued += 1
                    heapq.heappush(queue, (total + regret, queued, edge[1], (*path, edge)))
            assert best is not None
            path, start = (*path, best), best[1]
        segmentation = _phrases(total, path, texts)
        found.setdefault(tuple(p[:5] for p in segmentation.phrases), segmentation)  # type: ignore[misc]
    return list(found.values())


def _edges(tokens: list[Token], grammar: Grammar) -> list[list[_Edge]]:
    patterns = grammar.patterns
    phrase_cost, link_cost = grammar.costs["phrase"], grammar.costs["link"]
    edges = []
    for start, first in enumerate(tokens):
        here = [_Edge(first.skip, start + 1, None)]
        state = patterns.start
        for end, token in enumerate(tokens[start : start + _LONGEST_PHRASE], start + 1):
            state = state.next.get(token.symbols) or patterns.step(state, token.symbols)
            if not state.threads:
                break
            for hit in state.hits:
                base = link_cost if hit.meaning.category == "link" else phrase_cost
                here.append(_Edge(base + hit.cost, end, hit))
        edges.append(here)
    return edges


def _phrases(cost: float, path: tuple[_Edge, ...], texts: tuple[str, ...]) -> Segmentation:
    phrases = []
    links: tuple[str, ...] = ()
    start = used = 0
    for _, end, hit in path:
        if hit is not None:
            category, key = hit.meaning
            if category == "link":
                links += (key,)
            else:
                words, before = texts[start:end], texts[used:start]
                phrases.append(Phrase(category, key, words, hit.labels, links, before))
                links, used = (), end
        start = end
    return Segmentation(cost, tuple(phrases), texts[used:])
