"""A k-best dependency parser over phrases. It keeps every plausible attachment."""

from collections.abc import Iterator
from functools import lru_cache
from math import inf
from operator import attrgetter, itemgetter

from whichone.read.lists import CACHED_PHRASES, WORDS
from whichone.read.syntax.conditions import phrase_conditions
from whichone.read.syntax.grammar import Grammar
from whichone.read.syntax.phrases import segment
from whichone.read.syntax.tokens import Token
from whichone.read.syntax.trees import NOWHERE, Attachment, Conditions, ParseTree
from whichone.value import Value
from whichone.words.nouns import Nouns
from whichone.words.senses import BROADER

_MOST_TREES, _MOST_SEGMENTATIONS = 50, 10
_LONG_TEXT, _FEWEST_SEGMENTATIONS = 100, 2  # tokens, and the ways to cut more than that
_MARGIN = 3.5  # trees that cost this much more than the best are dropped
_BEAM_MARGIN = 5.5
_MOST_OPEN = 4  # the target and the latest landmarks; this also bounds a tree's depth
_WORK, _NARROWEST = 1500, 4  # the beam's width times the text's length, and its least width
_FURNISHING = frozenset({"with", "without", "of", "that"})
_RECALLED = 8  # how many phrases back a plural can introduce the target


class _State(Value, frozen=True):
    cost: float
    attachments: tuple[Attachment, ...] = ()
    target: int = NOWHERE  # the first mention of the target
    noun: str = ""  # the target's, once it has one
    open: tuple[int, ...] = ()  # other mentions that may still be described, outermost first
    waiting: int = NOWHERE  # a relation or view that needs its landmark


# A way to attach a phrase: role, host and conditions, then the next `open` and `waiting`.
_Move = tuple[str, int, Conditions, tuple[int, ...], int]


def parse(
    tokens: list[Token], grammar: Grammar, nouns: Nouns, is_hasty: bool = False
) -> list[ParseTree]:
    """Best first, and never none. In haste, each phrase takes its cheapest attachment."""
    trees, ceiling = [], inf
    # Narrowing the beam for a long text keeps the work in proportion to its length.
    width = max(_NARROWEST, min(_MOST_TREES, _WORK // (len(tokens) + 1)))
    cuts = _MOST_SEGMENTATIONS if len(tokens) <= _LONG_TEXT else _FEWEST_SEGMENTATIONS
    if is_hasty:
        width = cuts = 1
    for segmentation in segment(tokens, grammar, cuts):
        for tree in _Search(segmentation, grammar, nouns).trees(ceiling, width):
            trees.append(tree)
            ceiling = min(ceiling, tree.cost + _MARGIN)
    trees.sort(key=attrgetter("cost"))
    return [tree for tree in trees[:width] if tree.cost <= ceiling]


class _Search:
    """A beam search for the trees of one segmentation."""

    def __init__(self, segmentation: ParseTree, grammar: Grammar, nouns: Nouns) -> None:
        self._segmentation, self._phrases = segmentation, segmentation.phrases
        self._grammar, self._nouns = grammar, nouns

    def trees(self, ceiling: float, width: int) -> Iterator[ParseTree]:
        beam, costs = [_State(self._segmentation.cost)], self._grammar.costs
        for index, conditions in enumerate(phrase_conditions(self._segmentation, self._grammar)):
            if not (beam := self._advance(beam, index, conditions, ceiling, width)):
                return
        for state in beam:
            cost = state.cost + costs["dangling"] * (state.waiting != NOWHERE)
            if state.target == NOWHERE and all("refuse" not in p.links for p in self._phrases):
                cost += costs["no_target"]
            yield self._segmentation.replace(cost=cost, attachments=state.attachments)

    def _advance(
        self, beam: list[_State], index: int, conditions: Conditions, ceiling: float, width: int
    ) -> list[_State]:
        """Attach one more phrase in every way that is cheap enough."""
        phrase, cost_of, options = self._phrases[index], self._grammar.attachment_cost, []
        kind = phrase.category if phrase.category in _MOVES else "modifier"
        # "Above and left of the desk": the first relation shares the second's landmark.
        shared = kind == "modifier" and ("and" in conditions or "or" in conditions)
        dangling = self._grammar.costs["link" if shared else "dangling"]
        for state in beam:
            for move in _MOVES[kind](self, state, index, conditions):
                cost = state.cost + cost_of(kind, move[0], move[2])
                if state.waiting != NOWHERE and move[0] != "landmark":
                    cost += dangling
                if cost <= ceiling:
                    options.append((cost, state, move))
        options.sort(key=itemgetter(0))
        beam = []
        for cost, state, (role, host, about, hosts, waiting) in options[:width]:
            if cost > options[0][0] + _BEAM_MARGIN:
                break
            target, noun = state.target, state.noun
            if kind == "mention" and role in ("target", "new_target"):
                target, noun = index, phrase.noun
            elif (role == "same" and not noun) or (role == "correction" and host == target):
                noun = phrase.noun or noun
            attachments = (*state.attachments, Attachment(kind, role, host, about))
            beam.append(_State(cost, attachments, target, noun, hosts, waiting))
        return beam

    def _view(self, state: _State, index: int, conditions: Conditions) -> Iterator[_Move]:
        phrase = self._phrases[index]
        if state.target != NOWHERE and "addressed" not in conditions:
            if phrase.key == "standing":
                conditions += ("standing_inside",)
            elif "comma" not in conditions and "stop" not in conditions:
                conditions += ("inside",)
        if state.target != NOWHERE and phrase.words[0] == "with" and not phrase.links:
            conditions += ("with_inside",)
        waiting = index if phrase.key in ("looking", "standing") else NOWHERE
        yield "clause", NOWHERE, conditions, (), waiting

    def _modifier(self, state: _State, index: int, conditions: Conditions) -> Iterator[_Move]:
        phrases, target, hosts = self._phrases, state.target, state.open
        waiting = index if phrases[index].category == "relation" else NOWHERE
        about: Conditions = ()
        for depth, host in enumerate(hosts, 1):
            role = "last" if depth == len(hosts) else "earlier"
            about = self._host_conditions(state, host, conditions)
            if phrases[index].words[0] == "from" and "ORDINAL" in phrases[host].labels:
                about += ("counts_host",) * (host == index - 1)
            # "The table the laptop is on" has its landmark already.
            waits = NOWHERE if "stranded" in conditions and "host_aside" in about else waiting
            yield role, host, conditions + about, hosts[:depth], waits
        if "host_aside" in about:
            conditions += ("after_aside",)
        elif "host_view" in about:
            conditions += ("after_view",)
        elif "host_with" in about and (waiting == NOWHERE or "pronoun_landmark" in conditions):
            conditions += ("after_with_place",)
        if hosts and "with" in conditions and index + 1 < len(phrases):
            alike = "same_noun" in _likeness(state.noun, phrases[index + 1].noun, self._nouns)
            conditions += ("with_own_kind",) * alike
        yield "ahead" if target == NOWHERE else "target", target, conditions, (), waiting
        if "fronted" in conditions and target != NOWHERE:
            yield "fronted", NOWHERE, conditions, (), waiting

    def _host_conditions(self, state: _State, host: int, conditions: Conditions) -> Conditions:
        attachment, phrase = state.attachments[host], self._phrases[host]
        if phrase.noun == "wall":
            # A wall is told apart by what is on it, and seldom by where it is.
            if _FURNISHING.isdisjoint(conditions):
                return ("host_wall",)
        elif phrase.noun in WORDS.sites or phrase.key in ("pronoun", "viewer"):
            return ("host_site",)
        if attachment.role in ("aside", "except", "rejected", "also"):
            return ("host_aside",)
        governor = self._phrases[attachment.host]
        if governor.category == "view":
            return ("host_view",)
        return ("host_with",) if governor.key in ("with", "without") else ()

    def _mention(self, state: _State, index: int, conditions: Conditions) -> Iterator[_Move]:
        phrase, target, hosts = self._phrases[index], state.target, state.open
        if state.waiting != NOWHERE:
            yield "landmark", state.waiting, conditions, (*hosts[: _MOST_OPEN - 2], index), NOWHERE
        if phrase.links:
            yield from self._resumptions(state, index, conditions)
        elif state.waiting != NOWHERE:
            return
        if target == NOWHERE:
            yield from self._first_mention(state, index, conditions)
            return
        conditions += _likeness(state.noun, phrase.noun, self._nouns)
        if phrase.noun and "be" not in conditions and phrase.clashes_with(self._phrases[target]):
            conditions += ("other_colour",)
        conditions += tuple(self._target_conditions(state, index, conditions))
        if "not" not in conditions or phrase.key == "pronoun":  # that would lose the negation
            yield "same", target, conditions, (), NOWHERE
        yield "new_target", target, conditions, (), NOWHERE
        yield "aside", target, conditions, (index,), NOWHERE
        if "listed" in conditions:
            yield "also", target, conditions, (index,), NOWHERE
        if "not" in conditions or "excepted" in conditions:
            yield "except", target, conditions, (index,), NOWHERE
        if "or" in conditions:
            yield "alternative", target, conditions, (), NOWHERE

    def _first_mention(self, state: _State, index: int, conditions: Conditions) -> Iterator[_Move]:
        phrases, hosts = self._phrases, state.open
        is_after_rejected = bool(hosts) and state.attachments[hosts[0]].role == "rejected"
        conditions += ("not",) * (is_after_rejected and "or" in conditions)  # "not X or Y"
        # "Not the curtains behind the bed" is not about the bed.
        if phrases[index].links or not index or phrases[index - 1].category != "backlink":
            yield "target", NOWHERE, conditions, (), NOWHERE
        if "not" in conditions:
            yield "rejected", NOWHERE, conditions, (index,), NOWHERE

    def _resumptions(self, state: _State, index: int, conditions: Conditions) -> Iterator[_Move]:
        """A mention may add a landmark to a relation, or correct an earlier mention."""
        phrases, hosts = self._phrases, state.open
        if index and state.attachments[-1].role in ("landmark", "conjunct"):
            for depth, host in reversed([*enumerate(hosts)]):
                first = state.attachments[host]
                key = phrases[first.host].key
                # "Between" may resume after its first side: "a desk with a lamp and the bed".
                if host == hosts[-1] or (first.role == "landmark" and key == "between"):
                    opened = (*hosts[:depth], index)
                    yield "conjunct", first.host, (*conditions, key), opened, NOWHERE
        if "fix" in conditions:
            for host in (known := hosts if state.target == NOWHERE else (state.target, *hosts)):
                about = conditions + _likeness(phrases[host].noun, phrases[index].noun, self._nouns)
                about += ("host_earlier",) * (host != known[-1])
                yield "correction", host, about, tuple([h for h in hosts if h <= host]), NOWHERE

    def _target_conditions(self, state: _State, index: int, own: Conditions) -> Iterator[str]:
        """How a further mention stands to the target."""
        target, phrase = self._phrases[state.target], self._phrases[index]
        attachments, is_plural = state.attachments, self._nouns.is_plural
        if state.open and attachments[state.open[-1]].role != "also":
            yield "after_landmark"
        if not state.noun or is_plural(state.noun):
            yield "plural_target" if state.noun else "generic_target"
        if "there" in target.links or "see" in target.before:
            yield "staged"
        if "fronted" in [attachment.role for attachment in attachments[-2:]]:
            yield "after_fronted"
        if is_said_to_be := "be" in own and attachments[-1].role != "aside":
            yield "said_to_be"
        # "Every mug but the white one"; "except the red one and the blue one".
        is_sweeping = target.labels[0] == "ALL" or target.words[0] in WORDS.sweeping
        is_excepting = state.open and attachments[state.open[0]].role == "except"
        is_further = is_excepting and ("listed" in own or "or" in own)
        if is_further or (is_sweeping and ("but" in own or "bar" in own)):
            yield "excepted"
        if "other_noun" in own and phrase.labels[0] == "DET":  # it may be the real target
            if is_said_to_be:
                yield "renamed"
            earlier = [each.noun for each in self._phrases[max(0, index - _RECALLED) : index]]
            alike = [_likeness(n, phrase.noun, self._nouns) for n in earlier if is_plural(n)]
            if ("same_noun",) in alike and not is_plural(phrase.noun):
                yield "introduced"


_MOVES = {"mention": _Search._mention, "view": _Search._view, "modifier": _Search._modifier}


@lru_cache(CACHED_PHRASES)
def _likeness(old: str, new: str, nouns: Nouns) -> Conditions:
    if not new or not old:
        return ()
    fit = max(nouns.fit(old, new), nouns.fit(new, old))
    return ("same_noun" if fit >= BROADER else "related_noun" if fit > 0 else "other_noun",)
