"""Replies on the Schema-Guided Dialogue turns: BLEU, lost values, parsed sentences and speed."""

import argparse
import gc
import json
import time
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles

from sacrebleu.metrics import BLEU

from whichone import Act, Phrasebook, Planner
from whichone.generate.plans import SentencePlan

Turn = tuple[Path, list[Act]]


def said(plan: SentencePlan) -> set[str]:
    return {node.word.lower() for node in plan.tree.walk()}


def loses_something(planner: Planner, acts: list[Act], text: str) -> bool:
    """Whether a value is missing, or a word that tells a boolean's sentence from its opposite."""
    for act in acts:
        entry = planner.phrasebook.entry(act)
        if entry.gaps and not all(value in text for value in act.values):
            return True
        if act.values and not entry.gaps:
            words = said(planner.alternatives(acts, 1)[0].plan)
            if not any(telling_words(leaf) <= words for leaf in entry.leaves):
                return True
    return False


def telling_words(leaf: SentencePlan) -> set[str]:
    """All but the subject, articles and a plain "is", which combining may drop."""
    parts = (child for child in leaf.tree.children if child.role != "subject")
    words = {node.word.lower() for part in parts for node in part.walk()}
    return words - {"", "a", "an", "the", "is", "are", "'s"}


def milliseconds(planner: Planner, acts: list[Act]) -> float:
    start = time.process_time()
    planner.say(acts)
    return (time.process_time() - start) * 1000


def report_speed(turns: list[Turn]) -> None:
    """Runs first, while nothing is cached. Each new pattern gets a new planner."""
    load = cache(Phrasebook.load)
    patterns = {(path, *(a.name for a in acts)): (path, acts) for path, acts in turns}.values()
    first, again, long = [], [], []
    for path, acts in patterns:
        if len(acts) == 5:
            planner = Planner(load(path))
            first.append(milliseconds(planner, acts))
            again.append(median(milliseconds(planner, acts) for _ in range(20)))
    for path in sorted({path for path, _ in turns}):
        kinds = {act.name: act for book, acts in patterns if book == path for act in acts}
        long.append(milliseconds(Planner(load(path)), list(islice(cycle(kinds.values()), 30))))
    usual, slow = median(first), quantiles(first, n=10)[-1]
    print(f"5 acts, new pattern: median {usual:.2f} ms, 90% {slow:.2f}, worst {max(first):.2f}")
    print(f"5 acts, seen pattern: median {median(again) * 1000:.0f} us")
    print(f"30 acts: median {median(long):.1f} ms, worst {max(long):.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with turns/dev.jsonl")
    folder = parser.parse_args().data / "turns"
    rows = [json.loads(line) for line in (folder / "dev.jsonl").read_bytes().splitlines()]
    turns = [(folder / row["phrasebook"], list(map(Act.from_dict, row["acts"]))) for row in rows]
    gc.freeze()  # or the collector's walks over the corpus would be timed too
    report_speed(turns)

    planner = cache(Planner)
    texts = [planner(path).say(acts) for path, acts in turns]
    bleu = BLEU(tokenize="intl", references=[[row["human"] for row in rows]])
    for name, outputs in ("concatenated", [r["concatenated"] for r in rows]), ("whichone", texts):
        print(f"{name}: {bleu.corpus_score(outputs, None)}")
    print(bleu.get_signature())
    lost = sum(loses_something(planner(p), a, t) for (p, a), t in zip(turns, texts, strict=True))
    print(f"turns that lose a value or a boolean: {lost} of {len(turns):,}")

    books = [Phrasebook.load(path) for path in sorted(folder.glob("phrasebooks/*.yaml"))]
    total = sum(len(entry.texts) for book in books for entry in book)
    parsed = total - sum(len(book.unparsed()) for book in books)
    print(f"sentences parsed: {parsed:,} of {total:,} ({parsed / total:.1%})")


if __name__ == "__main__":
    main()
