"""The sentence plan generator (SPG): a weighted random sample of the ways to combine acts."""

import itertools
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache, partial
from random import Random
from typing import NamedTuple

from whichone.generate import folding, merges
from whichone.generate.anaphora import echo, in_context
from whichone.generate.clauses import Clause, analyse
from whichone.generate.confirming import ask_to_confirm
from whichone.generate.conjunction import conjunction, misleads
from whichone.generate.fragments import whole_sentences
from whichone.generate.lists.gathering import with_lists
from whichone.generate.ordering import may_come_forward, ordered, shuffled
from whichone.generate.plans import SentencePlan, periods
from whichone.generate.recovery import says_all
from whichone.generate.reference import same_thing
from whichone.generate.trees import DeepTree


class Option(NamedTuple):
    bound: float  # the sum of the weights of this option and those before it
    plan: SentencePlan


class _Draw(NamedTuple):
    """How to go about one plan."""

    stop: float | None  # the weight of leaving two clauses apart; None leaves them all
    order: Callable[[], float] | None = None  # keys to sort by, where order is free
    is_echoed: bool = False
    is_reworded: bool = False  # it takes any paraphrase, not the first


Operation = Callable[[Clause, Clause], list[DeepTree]]
Choice = Callable[[list[Option]], SentencePlan | None]

# As in the paper, the odds are set by hand and favour the merges.
WEIGHTS = {
    "merge": 8.0,
    "merge-general": 8.0,
    "soft-merge": 6.0,
    "soft-merge-general": 6.0,
    "adjective": 6.0,
    "modifier": 4.0,
    "apposition": 3.0,
    "relative-clause": 1.5,
    "conjunction": 2.0,
    "period": 1.0,
}
_JOINING = {
    "apposition": folding.apposition,
    "conjunction": conjunction,
    "relative-clause": folding.relative_clause,
}
_REORDERED, _ECHOED = 0.15, 0.5  # the share of draws that are so
_REACH = 6  # how many sentences back a clause looks for one to become part of
_PATIENCE = 3  # repeats in a row, for each act, after which sampling stops
_DRAWS_PER_PLAN = 3
_EAGER_DRAWS = 20  # with each so many more, stopping grows likelier too
_MOST_ACTS_DRAWN = 3000  # in one sample of a long turn, so that its time is bounded
_LONG_TURN = 10  # acts
_CACHED_PAIRS = 4096


class Generator:
    """Samples sentence plans. `manner` is the phrasebook's own verb for "travel", if it has one."""

    def __init__(self, manner: str = "") -> None:
        # Fusing absorbs one clause into another, wherever it was. Joining takes neighbours.
        self._fusing: Mapping[str, Operation] = {
            "merge": merges.merge,
            "merge-general": merges.merge_general,
            "soft-merge": partial(merges.soft_merge, manner=manner),
            "soft-merge-general": partial(merges.soft_merge_general, manner=manner),
            "adjective": folding.adjective,
            "modifier": folding.modifier,
            "relative-clause": folding.participle,
        }
        self._fusions = lru_cache(_CACHED_PAIRS)(self._find_fusions)

    def sample(
        self, leaves: Sequence[Sequence[SentencePlan]], count: int, seed: int
    ) -> list[SentencePlan]:
        """Up to `count` checked plans with distinct sentences. `leaves` has each act's paraphrases.

        The first combines all that it can, and the second is the author's sentences.
        """
        if len(leaves) == 1:  # there is nothing to combine, and so nothing to check
            return [_finished([each], is_plain=True, is_echoed=False) for each in leaves[0][:count]]
        random, lists = Random(seed).random, cache(with_lists)
        arranged = cache(lambda chosen: (whole := whole_sentences(chosen), ordered(whole)))
        plans: dict[DeepTree, SentencePlan] = {}
        repeats, patience = 0, _PATIENCE * len(leaves)
        draws = _DRAWS_PER_PLAN * count
        if len(leaves) > _LONG_TURN:
            draws = min(draws, _MOST_ACTS_DRAWN // len(leaves))
        extremes = _extremes()
        for number in range(draws):
            # Stopping grows likelier as the plans that combine more run out.
            stop = WEIGHTS["period"] * (1 + (repeats + number // _EAGER_DRAWS) % patience)
            draw = extremes[number] if number < len(extremes) else _random_draw(stop, random)
            chosen = tuple(p[int(random() * len(p)) if draw.is_reworded else 0] for p in leaves)
            whole, parts = arranged(chosen)
            if draw.order:
                parts = shuffled(parts, draw.order)
            if draw.stop is not None:
                choose = partial(_choose, draw.stop, random)
                parts = _joined(lists(self._fused(parts, choose)), choose)
            plan = _finished(parts, is_plain=draw.stop is None, is_echoed=draw.is_echoed)
            is_new = plan.tree not in plans and says_all(plan.tree, [each.tree for each in whole])
            repeats = 0 if is_new else repeats + 1
            if is_new:
                plans[plan.tree] = plan
            # If the extremes agree, there is nothing to choose.
            is_settled = number + 1 == len(extremes) and len(plans) == 1
            is_settled = is_settled and all(len(each) == 1 for each in leaves)
            if is_settled or len(plans) == count or repeats >= max(patience, count // 2):
                break
        return list(plans.values()) or [periods([each[0] for each in leaves])]

    def _fused(self, waiting: list[SentencePlan], choose: Choice) -> tuple[SentencePlan, ...]:
        fused: list[SentencePlan] = []
        for place, plan in enumerate(waiting, start=1):
            fused.append(plan)
            at: int | None = len(fused) - 1
            while at is not None:
                at = self._fuse(fused, at, waiting[place : place + 1], choose)
        return tuple(fused)

    def _fuse(
        self, plans: list[SentencePlan], at: int, waiting: list[SentencePlan], choose: Choice
    ) -> int | None:
        """Perhaps fuses the plan at `at` with another, and returns where the result is."""
        for other in range(len(plans) - 1, max(len(plans) - 2 - _REACH, -1), -1):
            early, late = (other, at) if other < at else (at, other)
            options = other != at and self._fusions(plans[early], plans[late])
            if not options:
                continue
            host, *passed, mover = (analyse(plan.tree) for plan in plans[early : late + 1])
            if options[0].plan.label == "adjective" and _is_mentioned(host, plans[:early]):
                continue
            following = [analyse(plan.tree) for plan in [*plans[late + 1 :], *waiting][:1]]
            if may_come_forward(mover, host, passed, following) and (both := choose(options)):
                # A question stays after the statements; anything else moves up to the first.
                keep, drop = (late, early) if both.tree.force == "request" else (early, late)
                plans[keep] = both
                del plans[drop]
                return keep - (drop < keep)
        return None

    def _find_fusions(self, first: SentencePlan, second: SentencePlan) -> list[Option]:
        one, other = analyse(first.tree), analyse(second.tree)
        for host, guest in (one, other), (other, one):
            # An "it" is not about a sentence that comes after it, unless they share a frame.
            is_ahead = guest is one and guest.points_back and guest.tree.event.grounds != "frame"
            if is_ahead or not merges.can_take(host, guest):
                continue
            if options := _options(self._fusing, host, guest, (first, second)):
                return options
        return []


def _extremes() -> list[_Draw]:
    """All that can be combined, the author's sentences, and the order furthest from theirs."""
    backwards = itertools.count(0, -1).__next__
    return [_Draw(0.0), _Draw(None), _Draw(WEIGHTS["period"], backwards, is_echoed=True)]


def _random_draw(stop: float, random: Callable[[], float]) -> _Draw:
    order = random if random() < _REORDERED else None
    return _Draw(stop, order, is_echoed=random() < _ECHOED, is_reworded=True)


def _is_mentioned(clause: Clause, before: Sequence[SentencePlan]) -> bool:
    """After "your flight", "your nonstop flight" sounds like another."""
    subject = clause.subject
    is_noun = subject is not None and subject.category == "noun"
    return is_noun and any(same_thing(analyse(each.tree).subject, subject) for each in before)


def _joined(plans: Sequence[SentencePlan], choose: Choice) -> list[SentencePlan]:
    joined: list[SentencePlan] = []
    for plan in plans:
        joined.append(plan)
        while len(joined) > 1 and (both := choose(_joins(*joined[-2:]))):
            joined[-2:] = [both]
    trees = [None, *(plan.tree for plan in joined), None]
    return [
        part
        for plan, before, after in zip(joined, trees, trees[2:], strict=False)
        for part in (_apart(plan) if _is_misleading(plan, before, after) else [plan])
    ]


def _is_misleading(plan: SentencePlan, before: DeepTree | None, after: DeepTree | None) -> bool:
    return plan.tree.category == "conjunction" and misleads(plan.tree, before, after)


def _apart(plan: SentencePlan) -> list[SentencePlan]:
    is_joined = plan.tree.category == "conjunction"
    return [part for child in plan.children for part in _apart(child)] if is_joined else [plan]


@lru_cache(_CACHED_PAIRS)
def _joins(first: SentencePlan, second: SentencePlan) -> list[Option]:
    return _options(_JOINING, analyse(first.tree), analyse(second.tree), (first, second))


def _options(
    table: Mapping[str, Operation], first: Clause, second: Clause, parts: tuple[SentencePlan, ...]
) -> list[Option]:
    """Plans under cumulative weights. An operation's results share its weight."""
    options, total = [], 0.0
    for name, combine in table.items():
        for tree in (trees := combine(first, second)):
            total += WEIGHTS[name] / len(trees)
            options.append(Option(total, SentencePlan(name, tree, parts)))
    return options


def _choose(stop: float, random: Callable[[], float], options: list[Option]) -> SentencePlan | None:
    """`stop` is the weight of leaving two clauses apart. Without any, the first option is taken."""
    point = random() * (options[-1].bound + stop) if options and stop else 0.0
    for bound, plan in options:
        if point < bound:
            return plan
    return None


def _finished(parts: Sequence[SentencePlan], *, is_plain: bool, is_echoed: bool) -> SentencePlan:
    """Adds pronouns and any request to confirm, then joins the sentences with periods."""
    trees = [part.tree for part in parts]
    if not is_plain:
        trees[1:] = map(in_context, trees, trees[1:])
    trees = ask_to_confirm([echo(tree) for tree in trees] if is_echoed else trees)
    pairs = zip(parts, trees, strict=True)
    return periods([part if part.tree is t else part.replace(tree=t) for part, t in pairs])
