"""The sentence plan generator (SPG): a weighted random sample of the ways to combine acts."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from random import Random

from whichone.generate import merges, operations
from whichone.generate.anaphora import in_context
from whichone.generate.arrangement import arrange, ask_to_confirm
from whichone.generate.clauses import Clause, analyse
from whichone.generate.conjunction import conjunction
from whichone.generate.plans import SentencePlan
from whichone.generate.trees import DeepTree

Operation = Callable[[Clause, Clause], list[DeepTree]]
Results = tuple[tuple[str, DeepTree], ...]  # each with its operation's name
Option = tuple[float, SentencePlan]

# As in the paper, the odds are set by hand and favour the merges.
WEIGHTS = {
    "merge": 8.0,
    "merge-general": 8.0,
    "soft-merge": 6.0,
    "soft-merge-general": 6.0,
    "adjective": 4.0,
    "relative-clause": 1.0,
    "conjunction": 2.0,
    "period": 1.0,
}
_REACH = 5  # how many sentences back a clause looks for one to merge with
_PATIENCE = 3  # repeats in a row, for each act, after which sampling stops
_DRAWS_PER_PLAN = 3
_CACHED_PAIRS = 4096


class Generator:
    """Samples sentence plans. `manner` is the phrasebook's own verb for "travel", if it has one."""

    def __init__(self, manner: str = "") -> None:
        fusing: dict[str, Operation] = {
            "merge": merges.merge,
            "merge-general": merges.merge_general,
            "soft-merge": partial(merges.soft_merge, manner=manner),
            "soft-merge-general": partial(merges.soft_merge_general, manner=manner),
            "adjective": operations.adjective,
        }
        joining: dict[str, Operation] = {
            "conjunction": conjunction,
            "relative-clause": operations.relative_clause,
        }
        # Fusing absorbs one clause into another, wherever it was. Joining takes neighbours.
        self.fuse = lru_cache(_CACHED_PAIRS)(partial(_apply, fusing, merges.can_merge))
        self.join = lru_cache(_CACHED_PAIRS)(partial(_apply, joining, lambda *_: True))

    def sample(
        self, leaves: Sequence[Sequence[SentencePlan]], count: int, seed: int
    ) -> list[SentencePlan]:
        """Up to `count` plans with distinct sentences. `leaves` has each act's paraphrases."""
        turn = _Turn(self, leaves, Random(seed))
        plans: dict[tuple[DeepTree, ...], SentencePlan] = {}
        values = _values(each[0] for each in leaves)
        repeats, patience = 0, _PATIENCE * len(leaves)
        for draw in range(_DRAWS_PER_PLAN * count):
            # The first draw combines all it can. Stopping grows likelier as such plans run out.
            parts = turn.draw(WEIGHTS["period"] * (1 + repeats % patience) if draw else 0.0)
            key = tuple([part.tree for part in parts])
            # No fault in an operation may lose or repeat a value.
            repeats = 0 if key not in plans and _values(parts) == values else repeats + 1
            if not repeats:
                plans[key] = turn.finish(parts)
            if len(plans) == count or repeats >= max(patience, count // 2):
                break
        return list(plans.values()) or [turn.finish([each[0] for each in leaves])]


def _apply(
    table: Mapping[str, Operation],
    possible: Callable[[Clause, Clause], bool],
    first: DeepTree,
    second: DeepTree,
) -> Results:
    clauses = analyse(first), analyse(second)
    if not possible(*clauses):
        return ()
    return tuple([(name, tree) for name, combine in table.items() for tree in combine(*clauses)])


def _values(plans: Iterable[SentencePlan]) -> list[int]:
    return sorted([value for plan in plans for value in analyse(plan.tree).values])


class _Turn:
    """One turn's sampling. Plans are made once and kept, so their ids can key the caches."""

    def __init__(
        self, generator: Generator, leaves: Sequence[Sequence[SentencePlan]], random: Random
    ) -> None:
        self._generator = generator
        self._leaves = leaves
        self._random = random.random
        self._confirms = any(each[0].tree.force == "confirm" for each in leaves)
        self._arranged: dict[tuple[int, ...], list[SentencePlan]] = {}
        self._fused: dict[tuple[int, int], list[Option]] = {}
        self._joined: dict[tuple[int, int], list[Option]] = {}

    def draw(self, stop: float) -> list[SentencePlan]:
        """One random list of sentences. `stop` is the weight of leaving two clauses apart."""
        fused: list[SentencePlan] = []
        for plan in self._paraphrases(first=not stop):
            fused.append(plan)
            at: int | None = len(fused) - 1
            while at is not None:
                at = self._fuse(fused, at, stop)
        joined = fused[:1]
        for plan in fused[1:]:
            joined.append(plan)
            while len(joined) > 1 and (both := self._choose(self._joins(*joined[-2:]), stop)):
                joined[-2:] = [both]
        return joined

    def _paraphrases(self, *, first: bool) -> list[SentencePlan]:
        choice = tuple(
            [0 if first or len(p) == 1 else int(self._random() * len(p)) for p in self._leaves]
        )
        if choice not in self._arranged:
            chosen = [each[at] for each, at in zip(self._leaves, choice, strict=True)]
            self._arranged[choice] = arrange(chosen)
        return self._arranged[choice]

    def _fuse(self, plans: list[SentencePlan], at: int, stop: float) -> int | None:
        """Perhaps fuses the plan at `at` with another, and returns where the result is."""
        for other in range(len(plans) - 1, max(len(plans) - 2 - _REACH, -1), -1):
            if other == at:
                continue
            early, late = (other, at) if other < at else (at, other)
            options = self._fused.get((id(plans[early]), id(plans[late])))
            if options is None:
                options = self._fusions(plans[early], plans[late])
            if options and (both := self._choose(options, stop)):
                # A question stays after the statements; anything else moves up to the first.
                keep, drop = (late, early) if both.tree.force == "request" else (early, late)
                plans[keep] = both
                del plans[drop]
                return keep - (drop < keep)
        return None

    def _fusions(self, first: SentencePlan, second: SentencePlan) -> list[Option]:
        fuse = self._generator.fuse
        results = fuse(first.tree, second.tree) or fuse(second.tree, first.tree)
        options = self._fused[id(first), id(second)] = _options(results, first, second)
        return options

    def _joins(self, first: SentencePlan, second: SentencePlan) -> list[Option]:
        key = id(first), id(second)
        if key not in self._joined:
            results = self._generator.join(first.tree, second.tree)
            self._joined[key] = _options(results, first, second)
        return self._joined[key]

    def _choose(self, options: list[Option], stop: float) -> SentencePlan | None:
        if not options:
            return None
        if not stop:
            return options[0][1]
        point = self._random() * (options[-1][0] + stop)
        for bound, plan in options:
            if point < bound:
                return plan
        return None

    def finish(self, parts: list[SentencePlan]) -> SentencePlan:
        """Adds pronouns and any request to confirm, then joins the sentences with periods."""
        trees = [part.tree for part in parts]
        trees[1:] = map(in_context, trees, trees[1:])
        if self._confirms:
            trees = ask_to_confirm(trees)
        return _periods(
            [
                part if part.tree is tree else SentencePlan(part.label, tree, *part[2:])
                for part, tree in zip(parts, trees, strict=True)
            ]
        )


def _options(results: Results, first: SentencePlan, second: SentencePlan) -> list[Option]:
    """Plans under cumulative weights. An operation's results share its weight."""
    if not results:
        return []
    names = [name for name, _ in results]
    options, total, both = [], 0.0, (first, second)
    for name, tree in results:
        total += WEIGHTS[name] / names.count(name)
        options.append((total, SentencePlan(name, tree, both)))
    return options


def _periods(parts: list[SentencePlan]) -> SentencePlan:
    if len(parts) == 1:
        return parts[0]
    middle = (len(parts) + 1) // 2
    first, second = _periods(parts[:middle]), _periods(parts[middle:])
    return SentencePlan("period", operations.period(first.tree, second.tree), (first, second))
