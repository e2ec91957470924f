"""Trains the ranker that comes with whichone, from people's turns and from rated alternatives."""

import argparse
import json
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from whichone import Act, Phrasebook, Planner
from whichone.generate.features import features
from whichone.generate.patterns import pattern_of
from whichone.generate.ranker import DEFAULT_PATH, Ranker, Rule
from whichone.learn.rankboost import Group
from whichone.learn.ranker import SETTINGS, train_ranker
from whichone.learn.ratings import read_ratings, with_features
from whichone.learn.wording.closeness import Writers
from whichone.learn.wording.transcripts import read_transcripts, without_values

EXPERIMENTS = Path(__file__).parents[1] / "experiments"
PATTERNS = 120  # the most from one phrasebook
DOMAINS = 4  # a feature must tell alternatives apart in this many, to suit any phrasebook
LABELS = 3  # the most in a feature; longer ones describe one phrasebook
RATINGS_SHARE = 0.6  # of the loss at the start
ROUNDS, SHRINKAGE = 200, 0.2
COST = 1.0  # of an n-gram; plans are longer than people's turns
FOLDS = 5
# Which order is natural differs between domains, so only their own ratings can teach it.
AUTHORS_ORDER = Rule("sp-traversal-move", 1, -5.0)


class Example(NamedTuple):
    """The plans for one turn, with how good each is."""

    domain: str
    group: Group
    weight: float
    is_rated: bool


def written(folder: Path) -> Iterator[Example]:
    """Each phrasebook's commonest patterns of several acts, by closeness to people's turns."""
    texts: dict[Phrasebook, dict[object, list[str]]] = defaultdict(lambda: defaultdict(list))
    examples: dict[object, tuple[tuple[Act, ...], list[str]]] = {}
    domains = {}
    for path, phrasebook, acts, text in read_transcripts([folder / "train.jsonl.gz"]):
        pattern, values = pattern_of(acts, phrasebook)
        if len(acts) > 1 and (gapped := without_values(text, values)):
            entries = tuple(part.entry for part in pattern)
            texts[phrasebook][entries].append(gapped)
            examples.setdefault(entries, (acts, values))
            domains[phrasebook] = path.stem.partition("_")[0]
    for phrasebook, patterns in texts.items():
        # With no rules, so that the last ranker has no say in the next.
        planner = Planner(phrasebook, ranker=Ranker())
        for entries, own in sorted(patterns.items(), key=lambda each: -len(each[1]))[:PATTERNS]:
            acts, values = examples[entries]
            writers = Writers(own)
            group = [
                (features(plan), writers.gain(gapped, COST))
                for text, plan, _ in planner.alternatives(acts)
                if (gapped := without_values(text, values))
            ]
            if len(group) > 1:
                yield Example(domains[phrasebook], group, math.sqrt(len(own)), is_rated=False)


def rated() -> Iterator[Example]:
    lines = (EXPERIMENTS / "domains" / "turns.jsonl").read_text("utf-8").splitlines()
    domains = {
        tuple(str(Act.parse(act)) for act in row["acts"]): Path(row["phrasebook"]).stem
        for row in map(json.loads, lines)
    }
    for path in (
        EXPERIMENTS / "spot" / "ratings.jsonl",
        EXPERIMENTS / "domains" / "ratings.jsonl.gz",
    ):
        ratings = read_ratings(path)
        for turn in ratings.turns.values():
            if len(group := with_features(ratings.averaged(turn))) > 1:
                yield Example(domains.get(turn.acts, "travel"), group, 1, is_rated=True)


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


def train(examples: list[Example]) -> Ranker:
    groups = [contrasts(each.group) for each in examples]
    names = portable((each.domain, group) for each, group in zip(examples, groups, strict=True))
    by_source: dict[bool, list[Group]] = defaultdict(list)
    for example, group in zip(examples, groups, strict=True):
        # A turn with many plans, and so many pairs, counts for no more.
        weight = example.weight / len(group) ** 2
        by_source[example.is_rated].append(
            [({n: v for n, v in found.items() if n in names}, weight * r) for found, r in group]
        )
    ranker = train_ranker(
        scaled(by_source[True], RATINGS_SHARE) + scaled(by_source[False], 1 - RATINGS_SHARE),
        replace(SETTINGS, rounds=ROUNDS, shrinkage=SHRINKAGE, by_margin=True),
    )
    return Ranker([*(r._replace(weight=round(r.weight, 4)) for r in ranker.rules), AUTHORS_ORDER])


def report(examples: list[Example]) -> None:
    """Each domain's gain over a random plan, under a ranker that was trained without it."""
    domains = sorted({each.domain for each in examples})
    for fold in range(FOLDS):
        held = domains[fold::FOLDS]
        rules = train([each for each in examples if each.domain not in held]).rules
        for domain in held:
            own = [each for each in examples if each.domain == domain]
            ours, best = [], []
            for _, group, *_ in own:
                scores = [sum(r.weight for r in rules if r.fires(found)) for found, _ in group]
                picked = [r for (_, r), s in zip(group, scores, strict=True) if s == max(scores)]
                random = fmean(rating for _, rating in group)
                ours.append(fmean(picked) - random)
                best.append(max(rating for _, rating in group) - random)
            weights = [each.weight for each in own]
            gains = f"{fmean(ours, weights):+6.2f} of {fmean(best, weights):5.2f}"
            print(f"{domain:12} {len(own):4} turns {gains}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA_DIR", help="the folder that has turns/")
    parser.add_argument("--output", type=Path, default=DEFAULT_PATH)
    parser.add_argument("--hold-out", action="store_true", help="measure each domain; save nothing")
    arguments = parser.parse_args()
    if not (arguments.data / "turns" / "train.jsonl.gz").is_file():
        parser.error(f"{arguments.data} has no turns/train.jsonl.gz")
    examples = [*written(arguments.data / "turns"), *rated()]
    if arguments.hold_out:
        report(examples)
    else:
        ranker = train(examples)
        ranker.save(arguments.output)
        print(f"{len(ranker.rules)} rules from {len(examples):,} turns in {arguments.output}")


if __name__ == "__main__":
    main()
