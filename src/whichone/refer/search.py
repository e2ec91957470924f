"""Finds a concept that is true of one thing alone, and on which the resolver would act."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from whichone.arrays import Indices
from whichone.ground.context import Context
from whichone.meaning.concepts import Concept
from whichone.policy.decide import Outcome
from whichone.refer.drafts import Candidates, Draft, agree, cost, promise
from whichone.refer.landmarks import neighbours
from whichone.refer.names import label_of, name_of
from whichone.refer.traits import rivals_of

_CLEAR = 0.9  # the probability at which the search stops; failing that, any action will do
_CONFUSABLE = 0.02
_BATCH, _BEAM, _ROUNDS = 10, 3, 5  # drafts checked at a step; drafts added to in a round
_FEWEST_CHECKS, _MOST_CHECKS = 3, 200
# A check takes longer in a crowded scene, so there are fewer. A rival counts as many things.
_MOST_CHECKED_THINGS, _EACH_RIVAL = 40_000, 20


class _Trial(NamedTuple):
    probability: float
    confused: Indices  # the other things that the resolver thought of


def single_out(context: Context, row: int, hear: Callable[[Concept], Outcome]) -> Concept | None:
    """Tries simple drafts, and then says more against whatever they were taken for."""
    crowd = len(context.things) + _EACH_RIVAL * len(rivals_of(context, row, label_of(context, row)))
    checks = min(_MOST_CHECKS, max(_FEWEST_CHECKS, _MOST_CHECKED_THINGS // crowd))
    tried: dict[Concept, tuple[Draft, _Trial]] = {}

    def batches() -> Iterator[Iterator[Draft]]:
        for noun in filter(None, (name_of(context, row), label_of(context, row))):
            drafts = Candidates(context, row, rivals_of(context, row, noun)).drafts(noun)
            for _ in range(_ROUNDS):
                yield drafts
                for draft, trial in sorted(tried.values(), key=lambda t: -t[1].probability)[:_BEAM]:
                    yield _strengthened(context, row, draft, trial.confused)

    for batch in batches():
        chosen: dict[Concept, float] = {}
        fresh = (draft for draft in batch if draft.concept not in tried)
        for draft in islice(fresh, min(_BATCH, checks - len(tried))):
            heard = hear(draft.concept)
            likely, chance = heard.order[:_BATCH], float(heard.probability[row])
            confused = likely[(heard.probability[likely] > _CONFUSABLE) & (likely != row)]
            tried[draft.concept] = draft, _Trial(chance, confused)
            if heard.chosen == (row,):
                if chance >= _CLEAR or not draft.traits:  # the only door needs no more words
                    return draft.concept
                chosen[draft.concept] = chance
        if chosen:
            return max(chosen, key=chosen.__getitem__)
    return None


def _strengthened(context: Context, row: int, draft: Draft, confused: Indices) -> Iterator[Draft]:
    """The draft with a further trait, which tells against what the resolver confused."""
    noun, traits = draft
    if not len(confused):  # the doubt is thinly spread
        confused = neighbours(context, row)[-_BATCH:]
    if len(confused):
        candidates = Candidates(context, row, confused)
        # A further fact would change which things an ordinal counts.
        is_counted = any(trait.constraint.ordinal for trait in traits)
        more = [(fact, *traits) for fact in sorted(candidates.facts, key=promise) if not is_counted]
        ranks = candidates.ranks(np.union1d(confused, rivals_of(context, row, noun)))
        ranked = sorted(((*traits, r) for r in ranks if not r.constraint.ordinal), key=cost)
        wholes = (*more[: _BATCH // 2], *ranked, *more[_BATCH // 2 :])
        yield from (Draft(noun, whole) for whole in wholes if agree(whole))
