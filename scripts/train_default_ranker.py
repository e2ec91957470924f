"""Trains the ranker that comes with whichone, from people's turns and from rated alternatives."""

import argparse
import gzip
import json
import math
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from whichone.generate.acts import Act
from whichone.generate.features import features
from whichone.generate.planner import Planner
from whichone.generate.plans import SentencePlan
from whichone.generate.ranker import DEFAULT_PATH, Ranker
from whichone.learn.rankboost import Group
from whichone.learn.ranker import SETTINGS, train_ranker
from whichone.learn.ratings import is_ratings_file, read_ratings, with_features

EXPERIMENT = Path(__file__).parents[1] / "experiments" / "spot"
SEED = 0
PATTERNS = 120  # the most from one service
TURNS = 40  # the most for one pattern
DOMAINS = 3  # a feature must tell alternatives apart in this many, to suit any phrasebook
RATINGS_SHARE = 0.25  # of the loss at the start; half did worse on domains held out
LABELS = 3  # the most in a feature learned from turns; longer ones describe one phrasebook
# More or bolder rounds on the turns alone did worse on domains held out.
ROUNDS, ROUNDS_WITH_RATINGS, SHRINKAGE = 60, 150, 0.2
PRECISIONS = (0.5, 0.3, 0.2, 0.1)  # roughly the usual ones, for 1- to 4-grams


class Turn(NamedTuple):
    acts: list[Act]
    human: str


class Pattern(NamedTuple):
    """Turns that differ only in their values, and so share their sentence plans."""

    phrasebook: Path
    turns: list[Turn]  # a sample of them
    frequency: int

    @property
    def domain(self) -> str:
        return self.phrasebook.stem.partition("_")[0]


def sample_patterns(folder: Path) -> Iterator[Pattern]:
    """Each service's commonest patterns of more than one act."""
    services: dict[str, dict[object, list[Turn]]] = defaultdict(lambda: defaultdict(list))
    with gzip.open(folder / "train.jsonl.gz", "rt", encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            if len(row["acts"]) > 1:
                acts = [Act.from_dict(act) for act in row["acts"]]
                key = tuple((act.name, len(act.values)) for act in acts)
                services[row["phrasebook"]][key].append(Turn(acts, row["human"]))
    rng = random.Random(SEED)
    for phrasebook, patterns in sorted(services.items()):
        for turns in sorted(patterns.values(), key=len, reverse=True)[:PATTERNS]:
            sample = rng.sample(turns, min(TURNS, len(turns)))
            yield Pattern(folder / phrasebook, sample, len(turns))


def ngrams(text: str) -> list[Counter[tuple[str, ...]]]:
    words = re.findall(r"\w+|[^\w\s]", text)
    tails = [words[start:] for start in range(len(PRECISIONS))]
    return [Counter(zip(*tails[: n + 1], strict=False)) for n in range(len(tails))]


@cache
def unranked_planner(phrasebook: Path) -> Planner:
    # With no rules, so that the last ranker has no say in the next.
    return Planner(phrasebook, ranker=Ranker())


def closeness(pattern: Pattern) -> dict[SentencePlan, float]:
    """For each plan, its mean gain in n-grams shared with what people wrote.

    The gain is, to first order, a text's effect on corpus BLEU: a match earns, and a word costs.
    The mean evens out single writers' habits.
    """
    margins = defaultdict(list)
    for acts, human in pattern.turns:
        reference, scores = ngrams(human), {}
        for text, plan, _ in unranked_planner(pattern.phrasebook).alternatives(acts):
            scores[plan] = sum(
                (own & theirs).total() / precision - own.total()
                for own, theirs, precision in zip(ngrams(text), reference, PRECISIONS, strict=True)
            )
        # Relative to the turn's mean, as a fixed value can give some turns plans of their own.
        mean = fmean(scores.values())
        for plan, score in scores.items():
            margins[plan].append(score - mean)
    return {plan: fmean(own) for plan, own in margins.items()}


def contrasts(group: Group) -> Group:
    """Without the features on which all alternatives agree, which can teach nothing."""
    shared = set.intersection(*(set(found.items()) for found, _ in group))
    return [({n: v for n, v in found.items() if (n, v) not in shared}, r) for found, r in group]


def portable(groups: Iterable[tuple[str, Group]]) -> set[str]:
    """The features that are short, name no slot and matter in several domains."""
    seen = {(domain, name) for domain, group in groups for found, _ in group for name in found}
    domains = Counter(name for _, name in seen)
    return {
        name
        for name, count in domains.items()
        if count >= DOMAINS and name.count("*") < LABELS and not re.search("[(<]", name)
    }


def scaled(groups: list[Group], share: float) -> list[Group]:
    """The groups with ratings stretched so that the margins of all their pairs sum to `share`."""
    total = sum(max(x - y, 0) for group in groups for _, x in group for _, y in group) or 1
    return [[(found, rating * share / total) for found, rating in group] for group in groups]


def train(patterns: Iterable[Pattern], rated: list[Group]) -> Ranker:
    written = []
    for pattern in patterns:
        plans = closeness(pattern)
        # A common pattern counts for more; one with many plans, and so many pairs, does not.
        weight = math.sqrt(pattern.frequency) / len(plans) ** 2
        group = [(features(plan), weight * score) for plan, score in plans.items()]
        written.append((pattern.domain, contrasts(group)))
    names = portable(written)
    # The judges' phrasebooks have structures of their own, which plain features may describe.
    names |= {n for group in rated for found, _ in group for n in found if "-lex-" not in n}
    groups = scaled([group for _, group in written], 1 - RATINGS_SHARE)
    groups += scaled(rated, RATINGS_SHARE)
    print(f"{len(written):,} patterns, {len(rated):,} rated turns, {len(names):,} features")
    rounds = ROUNDS_WITH_RATINGS if rated else ROUNDS
    ranker = train_ranker(
        (
            [({n: v for n, v in found.items() if n in names}, rating) for found, rating in group]
            for group in groups
        ),
        replace(SETTINGS, rounds=rounds, shrinkage=SHRINKAGE, by_margin=True),
    )
    return Ranker(rule._replace(weight=round(rule.weight, 4)) for rule in ranker.rules)


def rated_groups(paths: Iterable[Path]) -> Iterator[Group]:
    for ratings in map(read_ratings, paths):
        for turn in ratings.turns.values():
            if rated := ratings.averaged(turn):
                yield contrasts(with_features(rated))


def report(ranker: Ranker, patterns: list[Pattern]) -> None:
    ours = first = best = 0.0
    for pattern in patterns:
        plans = closeness(pattern)
        ours += pattern.frequency * plans[max(plans, key=ranker.score)]
        first += pattern.frequency * next(iter(plans.values()))
        best += pattern.frequency * max(plans.values())
    turns = sum(pattern.frequency for pattern in patterns)
    print(
        f"held out, gain over a random plan: ours {ours / turns:.2f}, "
        f"the generator's first {first / turns:.2f}, the best {best / turns:.2f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA_DIR", help="the folder that has turns/")
    parser.add_argument("--output", type=Path, default=DEFAULT_PATH)
    parser.add_argument(
        "--ratings",
        nargs="*",
        type=Path,
        default=[path for path in sorted(EXPERIMENT.glob("*.jsonl")) if is_ratings_file(path)],
        help="ratings files (default: those in experiments/spot)",
    )
    parser.add_argument(
        "--hold-out",
        nargs="+",
        default=[],
        metavar="DOMAIN",
        help="train without these domains, such as Hotels, and measure on them; saves nothing",
    )
    arguments = parser.parse_args()
    if not (arguments.data / "turns" / "train.jsonl.gz").is_file():
        parser.error(f"{arguments.data} has no turns/train.jsonl.gz")
    patterns = list(sample_patterns(arguments.data / "turns"))
    if unknown := set(arguments.hold_out) - {pattern.domain for pattern in patterns}:
        parser.error(f"no such domain: {', '.join(sorted(unknown))}")
    ranker = train(
        (pattern for pattern in patterns if pattern.domain not in arguments.hold_out),
        list(rated_groups(arguments.ratings)),
    )
    if arguments.hold_out:
        report(ranker, [pattern for pattern in patterns if pattern.domain in arguments.hold_out])
    else:
        ranker.save(arguments.output)
        print(f"{len(ranker.rules)} rules in {arguments.output}")


if __name__ == "__main__":
    main()
