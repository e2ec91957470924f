"""Takes out the clauses that say why something is wanted, whose nouns would pass for landmarks."""

from itertools import islice

from whichone.understand.syntax.grammar import Grammar
from whichone.understand.syntax.tokens import Token

_LONGEST_CLAUSE = 20
_STOPS = frozenset({",", "."})


def without_asides(tokens: list[Token], grammar: Grammar) -> list[Token]:
    """Of "I'm off to bed so turn off the fan because I'm cold", keep "turn off the fan"."""
    kept: list[Token] = []
    has_noun, start = False, 0
    while start < len(tokens):
        may_open = kept and not grammar.asides.openers.isdisjoint(tokens[start].symbols)
        kind, end = _opening(tokens, start, grammar) if may_open else ("", start)
        if kind == "request" and _opens_with_noun(tokens[end : end + _LONGEST_CLAUSE]):
            kept, has_noun = [], False
        elif kind == "reason" and has_noun:
            length = _clause_length(tokens[end : end + _LONGEST_CLAUSE], grammar)
            if length is not None:
                start = end + length
                continue
        kept.append(tokens[start])
        has_noun, start = has_noun or "NOUN" in tokens[start].symbols, start + 1
    return kept


def _opening(tokens: list[Token], start: int, grammar: Grammar) -> tuple[str, int]:
    """The kind of aside that starts here, if any, and where its opening words end."""
    patterns, state = grammar.asides, grammar.asides.start
    for end in range(start, len(tokens)):
        state = state.next.get(tokens[end].symbols) or patterns.step(state, tokens[end].symbols)
        if state.hits:
            return state.hits[0].meaning, end + 1
        if not state.threads:
            break
    return "", start


def _opens_with_noun(tokens: list[Token]) -> bool:
    """False of "it" and "the red one", which need what came before."""
    heads = (t for t in tokens if t.text in ("it", "them") or t.symbols & {"NOUN", "ONE"})
    return any("NOUN" in head.symbols for head in islice(heads, 1))


def _clause_length(tokens: list[Token], grammar: Grammar) -> int | None:
    """None if the clause turns out to describe: "the mug I want to use is by the sink"."""
    for length, token in enumerate(tokens):
        if token.text in _STOPS:
            return length
        if token.text in grammar.describing:
            return None
    return len(tokens) if len(tokens) < _LONGEST_CLAUSE else None
