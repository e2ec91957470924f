"""The cheapest ways to cut a row of tokens into phrases."""

from collections.abc import Iterator
from heapq import heappop, heappush
from operator import itemgetter

from whichone.meaning.concepts import Span
from whichone.read.syntax.grammar import Grammar, Rule
from whichone.read.syntax.patterns import Hit
from whichone.read.syntax.tokens import Token
from whichone.read.syntax.trees import ParseTree, Phrase

_MARGIN = 2.35  # enough to read a word that is cheap to skip, such as "to" or "right"
_HEADS = ("HEAD", "GUESS", "GROUP")

# The least cost on to the end, where the edge ends, and its pattern, or None to skip one word.
_Edge = tuple[float, int, Hit[Rule] | None]


def head_of(words: tuple[str, ...], labels: tuple[str, ...]) -> str:
    for label in _HEADS:
        if label in labels:
            return words[labels.index(label)]
    return ""


def segment(tokens: list[Token], grammar: Grammar, most: int) -> list[ParseTree]:
    """Best first. There is always one, as any word can be skipped."""
    texts, spans = tuple([each.text for each in tokens]), tuple([each.span for each in tokens])
    found: dict[object, ParseTree] = {}
    for tried, (cost, path) in enumerate(_paths(_edges(tokens, grammar)), 1):
        phrases, links, steering, start, used = [], tuple[str](), tuple[Span](), 0, 0
        for _, end, hit in path:
            if hit is not None:
                (category, key), _, labels = hit
                is_link = category == "link" and (key != "verb" or "not" in links)
                if is_link or category == "view" or key in ("purpose", "viewer"):
                    steering += spans[start:end]
                if category == "link":
                    links += grammar.links[key]
                else:
                    words, at, before = texts[start:end], spans[start:end], texts[used:start]
                    noun = head_of(words, labels) if key == "noun" else ""
                    phrases.append(Phrase(category, key, words, labels, at, noun, links, before))
                    links, used = (), end
            elif "cancel" in links and "FILLER" not in grammar.classes.get(texts[start], ()):
                links = tuple([link for link in links if link != "cancel"])  # "no beard"
            start = end
        tree = ParseTree(cost, tuple(phrases), texts[used:], links, steering)
        gist = [(p.category, p.key, p.words, p.labels, p.links) for p in phrases]
        found.setdefault((*gist, tree.is_withdrawn), tree)
        if len(found) == most or tried == 2 * most:
            break
    return list(found.values())


def _edges(tokens: list[Token], grammar: Grammar) -> list[list[_Edge]]:
    """The edges from each word, best first, and then one for the end."""
    phrase_cost, link_cost = grammar.costs["phrase"], grammar.costs["link"]
    symbols, matches = [token.symbols for token in tokens], grammar.patterns.matches
    choices: list[list[_Edge]] = [[(0.0, 0, None)]] * (len(tokens) + 1)
    for start in reversed(range(len(tokens))):
        barred = grammar.never_after.get(tokens[start - 1].text, ()) if start else ()
        skip = grammar.skip["default"] if tokens[start].text in barred else tokens[start].skip
        edges = choices[start] = [(skip + choices[start + 1][0][0], start + 1, None)]
        for hit in matches(symbols, start):
            (category, key), cost, labels = hit
            if category != "link" or key not in barred:
                cost += link_cost if category == "link" else phrase_cost
                end = start + len(labels)
                edges.append((cost + choices[end][0][0], end, hit))
        edges.sort(key=itemgetter(0))
    return choices


def _paths(choices: list[list[_Edge]]) -> Iterator[tuple[float, list[_Edge]]]:
    """The ways through the edges that are within the margin, cheapest first, with their costs."""
    # Each entry is a cost, a place in the queue, and a way to begin that the best edges complete.
    queue: list[tuple[float, int, list[_Edge]]] = [(choices[0][0][0], 0, [])]
    limit, queued, last = queue[0][0] + _MARGIN, 0, len(choices) - 1
    while queue:
        total, _, path = heappop(queue)
        start = path[-1][1] if path else 0
        while start < last:
            edges = choices[start]
            for edge in edges[1:]:
                if (cost := total + (edge[0] - edges[0][0])) > limit:
                    break
                heappush(queue, (cost, queued := queued + 1, [*path, edge]))
            path.append(edges[0])
            start = edges[0][1]
        yield total, path
