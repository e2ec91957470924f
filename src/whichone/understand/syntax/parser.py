"""A k-best dependency parser over phrases. It keeps every plausible attachment."""

from collections.abc import Iterator
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from whichone.understand.syntax.conditions import phrase_conditions
from whichone.understand.syntax.grammar import Grammar
from whichone.understand.syntax.lexer import Token
from whichone.understand.syntax.phrases import Phrase, Segmentation, segment
from whichone.words.nouns import Nouns

MOST_TREES = 50
_MARGIN = 4.0  # trees that cost this much more than the best are dropped
_BEAM_MARGIN = 5.5
_MOST_OPEN = 4  # the target and the latest landmarks; this also bounds a tree's depth
_SITES = frozenset({"wall", "floor", "ground", "ceiling", "room"})
NOWHERE = -1

Conditions = tuple[str, ...]


class Attachment(NamedTuple):
    """What one phrase does in a tree."""

    kind: str  # with `role`, names a table under [attach] in the grammar
    role: str
    host: int  # the phrase that it depends on
    conditions: Conditions


class ParseTree(NamedTuple):
    """The paper's P."""

    cost: float
    phrases: tuple[Phrase, ...]
    attachments: tuple[Attachment, ...]
    after: tuple[str, ...]  # words left over at the end


class _State(NamedTuple):
    cost: float
    attachments: tuple[Attachment, ...]
    target: int  # the first mention of the target
    open: tuple[int, ...]  # other mentions that may still be described, outermost first
    waiting: int  # a relation or view that needs its landmark
    relation: int  # the last one that got a landmark


class Parser:
    def __init__(self, grammar: Grammar, nouns: Nouns) -> None:
        self._grammar = grammar
        self._nouns = nouns
        self._cost = lru_cache(20_000)(self._table_cost)

    def parse(self, tokens: list[Token]) -> list[ParseTree]:
        """Up to 50 trees, best first; never none."""
        trees: list[ParseTree] = []
        best = float("inf")
        for segmentation in segment(tokens, self._grammar):
            trees += self._trees(segmentation, best + _BEAM_MARGIN)
            best = min(tree.cost for tree in trees)
        trees.sort(key=itemgetter(0))
        return [tree for tree in trees[:MOST_TREES] if tree.cost <= best + _MARGIN]

    def _table_cost(self, kind: str, role: str, conditions: Conditions) -> float:
        table = self._grammar.attach[kind][role]
        return max(0.0, table["cost"] + sum(table.get(name, 0.0) for name in set(conditions)))

    def _trees(self, segmentation: Segmentation, ceiling: float) -> list[ParseTree]:
        phrases, costs = segmentation.phrases, self._grammar.costs
        beam = [_State(segmentation.cost, (), NOWHERE, (), NOWHERE, NOWHERE)]
        for index, conditions in enumerate(phrase_conditions(phrases, self._grammar)):
            category = phrases[index].category
            moves = {"mention": self._mention, "view": self._view}.get(category, self._modifier)
            beam = [moved for state in beam for moved in moves(state, phrases, index, conditions)]
            beam.sort(key=itemgetter(0))
            limit = min(ceiling, beam[0].cost + _BEAM_MARGIN)
            beam = [state for state in beam[:MOST_TREES] if state.cost <= limit]
            if not beam:
                break
        return [
            ParseTree(
                state.cost
                + costs["dangling"] * (state.waiting != NOWHERE)
                + costs["no_target"] * (state.target == NOWHERE),
                phrases,
                state.attachments,
                segmentation.after,
            )
            for state in beam
        ]

    def _attach(
        self, state: _State, kind: str, role: str, host: int, conditions: Conditions
    ) -> tuple[float, tuple[Attachment, ...]]:
        cost = state.cost + self._cost(kind, role, conditions)
        shared = kind == "modifier" and ("and" in conditions or "or" in conditions)
        if state.waiting != NOWHERE and role != "landmark":
            # "Above and left of the desk": the first relation shares the second's landmark.
            cost += self._grammar.costs["link" if shared else "dangling"]
        return cost, (*state.attachments, Attachment(kind, role, host, conditions))

    def _view(
        self, state: _State, phrases: tuple[Phrase, ...], index: int, conditions: Conditions
    ) -> Iterator[_State]:
        if state.target != NOWHERE and "addressed" not in conditions:
            if phrases[index].key == "standing":
                conditions += ("standing_inside",)
            elif "comma" not in conditions and "stop" not in conditions:
                conditions += ("inside",)
        waiting = index if phrases[index].key in ("looking", "standing") else NOWHERE
        step = self._attach(state, "view", "clause", NOWHERE, conditions)
        yield _State(*step, state.target, (), waiting, NOWHERE)

    def _modifier(
        self, state: _State, phrases: tuple[Phrase, ...], index: int, conditions: Conditions
    ) -> Iterator[_State]:
        waiting = index if phrases[index].category == "relation" else NOWHERE
        target, hosts = state.target, state.open
        about = [self._host_conditions(state, phrases, host) for host in hosts]
        for depth, host in enumerate(hosts, 1):
            role = "last" if depth == len(hosts) else "earlier"
            step = self._attach(state, "modifier", role, host, conditions + about[depth - 1])
            yield _State(*step, target, hosts[:depth], waiting, NOWHERE)
        if about and "host_aside" in about[-1]:
            conditions += ("after_aside",)
        elif about and "host_view" in about[-1]:
            conditions += ("after_view",)
        elif about and "host_with" in about[-1] and phrases[index].category != "relation":
            conditions += ("after_with_place",)
        step = self._attach(
            state, "modifier", "ahead" if target == NOWHERE else "target", target, conditions
        )
        yield _State(*step, target, (), waiting, NOWHERE)
        for role, needs in (("destination", "put"), ("fronted", "fronted")):
            if needs in conditions and target != NOWHERE:
                step = self._attach(state, "modifier", role, NOWHERE, conditions)
                yield _State(*step, target, (), waiting, NOWHERE)

    @staticmethod
    def _host_conditions(state: _State, phrases: tuple[Phrase, ...], host: int) -> Conditions:
        attachment, phrase = state.attachments[host], phrases[host]
        if phrase.noun in _SITES or phrase.key in ("pronoun", "viewer"):
            return ("host_site",)
        if attachment.role in ("aside", "except", "also"):
            return ("host_aside",)
        if attachment.role == "correction":
            return ()
        governor = phrases[attachment.host]
        if governor.category == "view":
            return ("host_view",)
        return ("host_with",) if governor.key in ("with", "without") else ()

    def _mention(
        self, state: _State, phrases: tuple[Phrase, ...], index: int, conditions: Conditions
    ) -> Iterator[_State]:
        target, hosts, relation = state.target, state.open, state.relation
        if state.waiting != NOWHERE:
            step = self._attach(state, "mention", "landmark", state.waiting, conditions)
            yield _State(*step, target, (*hosts[: _MOST_OPEN - 2], index), NOWHERE, state.waiting)
            if not phrases[index].links:
                return
        elif relation != NOWHERE and phrases[index].links:
            about = (*conditions, phrases[relation].key)
            step = self._attach(state, "mention", "conjunct", relation, about)
            yield _State(*step, target, (*hosts[:-1], index), NOWHERE, relation)
        if "fix" in conditions:
            yield from self._corrections(state, phrases, index, conditions)
        if target == NOWHERE:
            step = self._attach(state, "mention", "target", NOWHERE, conditions)
            yield _State(*step, index, (), NOWHERE, NOWHERE)
            return
        conditions += self._likeness(phrases[target], phrases[index])
        conditions += self._target_conditions(state, phrases, conditions)
        step = self._attach(state, "mention", "same", target, conditions)
        yield _State(*step, target, (), NOWHERE, NOWHERE)
        step = self._attach(state, "mention", "new_target", target, conditions)
        yield _State(*step, index, (), NOWHERE, NOWHERE)
        for role, needs in (("aside", "mention"), ("also", "listed"), ("except", "not")):
            if needs in conditions:
                step = self._attach(state, "mention", role, target, conditions)
                yield _State(*step, target, (index,), NOWHERE, NOWHERE)

    def _corrections(
        self, state: _State, phrases: tuple[Phrase, ...], index: int, conditions: Conditions
    ) -> Iterator[_State]:
        hosts = [host for host in (state.target, *state.open) if host != NOWHERE]
        for host in hosts:
            about = conditions + self._likeness(phrases[host], phrases[index])
            about += ("host_earlier",) * (host != hosts[-1])
            step = self._attach(state, "mention", "correction", host, about)
            still_open = tuple(mention for mention in state.open if mention <= host)
            yield _State(*step, state.target, still_open, NOWHERE, NOWHERE)

    def _likeness(self, earlier: Phrase, later: Phrase) -> Conditions:
        old, new = earlier.noun, later.noun
        if not new or not old:
            return ()
        fit = max(self._nouns.fit(old, new), self._nouns.fit(new, old))
        if fit >= 0.8:
            return ("same_noun",)
        return ("related_noun",) if fit > 0 else ("other_noun",)

    def _target_conditions(
        self, state: _State, phrases: tuple[Phrase, ...], conditions: Conditions
    ) -> Conditions:
        target = phrases[state.target]
        found: Conditions = ("after_landmark",) if state.open else ()
        if not target.noun:
            named = any(
                attachment.role in ("same", "correction") and phrase.noun
                for attachment, phrase in zip(state.attachments, phrases, strict=False)
            )
            found += () if named else ("generic_target",)
        elif self._nouns.is_plural(target.noun):
            found += ("plural_target",)
        if "there" in target.links or "see" in target.before:
            found += ("staged",)
        if any(attachment.role == "fronted" for attachment in state.attachments[-2:]):
            found += ("after_fronted",)
        if "be" in conditions and state.attachments[-1].role != "aside":
            found += ("said_to_be",)
        return found
