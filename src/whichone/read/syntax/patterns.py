"""Weighted patterns over word classes, matched all at once by a lazily built trie."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct

from whichone.errors import InputError

Meaning = TypeVar("Meaning")
Symbols = frozenset[str]

# The positions at which part of a pattern can end, each with the cost of leaving it there.
_Ends = dict[int, float]

_LEXEME = re.compile(r"[()|?*+]|:[\d.]+|[^\s()|?*+:]+")
_MARKS = "?*+:"
_MOST_STATES = 20_000
_LONGEST_MATCH = 16


class Hit(NamedTuple, Generic[Meaning]):
    """A pattern that matched a run of words."""

    meaning: Meaning
    cost: float
    labels: tuple[str, ...]  # the symbol that each word matched


class _State(Struct, Generic[Meaning]):
    """Every way in which the patterns can have matched one sequence of word classes."""

    threads: dict[int, tuple[float, tuple[str, ...]]]
    hits: tuple[Hit[Meaning], ...] = ()  # those of the states before it too
    next: dict[Symbols, "_State[Meaning]"] = {}


class Patterns(Generic[Meaning]):
    """Patterns with meanings, as a Glushkov automaton: one position for each symbol in them."""

    def __init__(self, rules: Iterable[tuple[str, Meaning]], macros: Mapping[str, str]) -> None:
        self._macros = macros
        self._symbol = [""]
        self._follow: list[_Ends] = [{}]  # for each position, those that may come next
        self._by_symbol = cache(self._grouped)
        self._accepts: dict[int, tuple[Meaning, float]] = {}
        for pattern, meaning in rules:
            lexemes = _LEXEME.findall(pattern)[::-1]
            try:
                ends = self._choice(lexemes, {0: 0.0})
                if lexemes:
                    raise ValueError("a ')' has no '('")
            except (ValueError, RecursionError) as error:
                raise InputError(f"pattern {pattern!r}: {error}") from None
            self._accepts.update({end: (meaning, cost) for end, cost in ends.items()})
        self.symbols = frozenset(self._symbol[1:])
        self.openers = frozenset(self._by_symbol(0))  # the symbols that a match can start with
        self._forget()

    def matches(self, words: Sequence[Symbols], start: int = 0) -> tuple[Hit[Meaning], ...]:
        """Each pattern that matches from one word on, shortest first."""
        state = self._start
        for symbols in words[start : start + _LONGEST_MATCH]:
            state = state.next.get(symbols) or self._step(state, symbols)
            if not state.threads:
                break
        return state.hits

    def _step(self, state: _State[Meaning], symbols: Symbols) -> _State[Meaning]:
        threads: dict[int, tuple[float, tuple[str, ...]]] = {}
        ordered = sorted(symbols)
        for position, (cost, labels) in state.threads.items():
            follow = self._by_symbol(position)
            for symbol in ordered:
                for onward, extra in follow.get(symbol, ()):
                    if onward not in threads or cost + extra < threads[onward][0]:
                        threads[onward] = (cost + extra, (*labels, symbol))
        best: dict[Meaning, Hit[Meaning]] = {}
        for position, (cost, labels) in threads.items():
            if position in self._accepts:
                meaning, extra = self._accepts[position]
                if meaning not in best or cost + extra < best[meaning].cost:
                    best[meaning] = Hit(meaning, cost + extra, labels)
        self._states += 1
        if self._states > _MOST_STATES:
            self._forget()
        state.next[symbols] = reached = _State(threads, (*state.hits, *best.values()))
        return reached

    def _grouped(self, position: int) -> dict[str, list[tuple[int, float]]]:
        groups: dict[str, list[tuple[int, float]]] = {}
        for onward, cost in self._follow[position].items():
            groups.setdefault(self._symbol[onward], []).append((onward, cost))
        return groups

    def _forget(self) -> None:
        self._start: _State[Meaning] = _State({0: (0.0, ())})
        self._states = 0

    def _connect(self, ends: _Ends, position: int) -> None:
        follow = self._follow
        for end, leaving in ends.items():
            follow[end][position] = leaving

    def _choice(self, lexemes: list[str], before: _Ends) -> _Ends:
        """Adds what the lexemes say, up to a ")", to follow the positions `before`."""
        ends, current = _Ends(), before
        while lexemes and lexemes[-1] != ")":
            if lexemes[-1] == "|":
                ends, current = ends | current, before
                lexemes.pop()
            else:
                current = self._repeated(lexemes, current)
        return ends | current

    def _repeated(self, lexemes: list[str], before: _Ends) -> _Ends:
        first = len(self._symbol)
        ends = self._atom(lexemes, before)
        while lexemes and lexemes[-1][0] in _MARKS:
            mark = lexemes.pop()
            if mark[0] == ":":
                ends = {end: cost + float(mark[1:]) for end, cost in ends.items()}
            elif mark != "?":
                own = {end: cost for end, cost in ends.items() if end >= first}
                for position in [at for at in self._follow[next(iter(before))] if at >= first]:
                    self._connect(own, position)
            ends = before | ends if mark in "?*" else ends
        return ends

    def _atom(self, lexemes: list[str], before: _Ends) -> _Ends:
        lexeme = lexemes.pop()
        if lexeme == "(":
            ends = self._choice(lexemes, before)
            if not lexemes:
                raise ValueError("a '(' is never closed")
            lexemes.pop()
            return ends
        if lexeme[0] in _MARKS:
            raise ValueError(f"nothing comes before {lexeme!r}")
        if lexeme[0] == "$":
            if lexeme[1:] not in self._macros:
                raise ValueError(f"there is no macro {lexeme}")
            return self._choice(_LEXEME.findall(self._macros[lexeme[1:]])[::-1], before)
        self._symbol.append(lexeme)
        self._follow.append({})
        self._connect(before, position := len(self._symbol) - 1)
        return {position: 0.0}
