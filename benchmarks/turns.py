"""Replies on Schema-Guided Dialogue and E2E: BLEU, lost values, parsed sentences and speed."""

import argparse
import gc
import json
import time
from functools import cache, partial
from itertools import cycle, islice, zip_longest
from pathlib import Path
from statistics import median, quantiles

from sacrebleu.metrics import BLEU

from whichone import Act, Phrasebook, Planner
from whichone.learn.wording.train import learn_wordings
from whichone.learn.wording.transcripts import read_transcripts

Turn = tuple[Path, list[Act]]


def loses_a_value(planner: Planner, acts: list[Act], text: str) -> bool:
    said = (value for act in acts if planner.phrasebook.entry(act).gaps for value in act.values)
    return not all(value in text for value in said)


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


def report_e2e(folder: Path) -> None:
    rows = [json.loads(line) for line in (folder / "e2e-dev.jsonl").read_bytes().splitlines()]
    planner = cache(Planner)
    texts = [planner(folder / row["phrasebook"]).say(row["acts"]) for row in rows]
    bleu = BLEU(lowercase=True, references=list(zip_longest(*(row["humans"] for row in rows))))
    print(f"E2E: {bleu.corpus_score(texts, None)}\n{bleu.get_signature()}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with turns/dev.jsonl")
    folder = parser.parse_args().data / "turns"
    rows = [json.loads(line) for line in (folder / "dev.jsonl").read_bytes().splitlines()]
    turns = [(folder / row["phrasebook"], list(map(Act.from_dict, row["acts"]))) for row in rows]
    gc.freeze()  # or the collector's walks over the corpus would be timed too
    report_speed(turns)

    bleu = BLEU(tokenize="intl", references=[[row["human"] for row in rows]])
    print(f"concatenated: {bleu.corpus_score([row['concatenated'] for row in rows], None)}")
    start = time.process_time()
    learned, _ = learn_wordings(read_transcripts([folder / "train.jsonl.gz"]))
    print(f"{len(learned)} wordings learned in {time.process_time() - start:.0f} s")
    for name, wordings in ("whichone", None), ("with wordings", learned):
        planner = cache(partial(Planner, wordings=wordings))
        texts = [planner(path).say(acts) for path, acts in turns]
        lost = sum(loses_a_value(planner(p), a, t) for (p, a), t in zip(turns, texts, strict=True))
        print(f"{name}: {bleu.corpus_score(texts, None)}; {lost} of {len(turns):,} lose a value")
    print(bleu.get_signature())
    report_e2e(folder)

    books = [Phrasebook.load(path) for path in sorted(folder.glob("phrasebooks/*.yaml"))]
    total = sum(len(entry.texts) for book in books for entry in book)
    parsed = total - sum(len(book.unparsed()) for book in books)
    print(f"sentences parsed: {parsed:,} of {total:,} ({parsed / total:.1%})")


if __name__ == "__main__":
    main()
