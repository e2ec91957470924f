"""How dialogues end on Nr3D when a simulated speaker answers at most one question.

python benchmarks/dialogue.py ROOMS_DIR
"""

import argparse
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import median
from time import perf_counter

from whichone import Conversation, Resolver, Scene
from whichone.dialogue.describe import Describer
from whichone.learn.corpus import Row, read_corpus
from whichone.words.nouns import default_nouns

RESOLVER = Resolver()
Speaker = Callable[[Row, Conversation], list[str]]  # the answers that may come, all as likely


def other_people(rows: list[Row]) -> Speaker:
    """Each other description of the same thing, whatever was asked."""
    alike = defaultdict(list)
    for row in rows:
        alike[row.scene_path, row.targets].append(row.text)
    return lambda row, _: [text for text in alike[row.scene_path, row.targets] if text != row.text]


def truthful(row: Row, conversation: Conversation) -> str:
    """Picks its option or says no; an open question gets whichone's own description."""
    question, target = conversation.state.question, (row.targets or ("",))[0]
    assert question is not None
    if not question.options:
        return Describer(RESOLVER, row.scene).describe(target).text
    if len(question.options) == 1:
        return "yes" if target in question.options else "no"
    if target not in question.options:
        return "none of them"
    return ("the first", "the second", "the third")[question.options.index(target)]


def converse(name: str, rows: list[Row], speaker: Speaker) -> None:
    ends: dict[str, float] = defaultdict(float)
    asking_ms, questions = [], 0
    for row in rows:
        conversation, start = Conversation(row.scene, resolver=RESOLVER), perf_counter()
        result = conversation.hear(row.text or "")
        results = [result]
        if result.reply and conversation.is_asking:
            if len(row.scene) >= 45:
                asking_ms.append(1000 * (perf_counter() - start))
            questions += 1
            results = [
                Conversation(row.scene, resolver=RESOLVER, state=conversation.state).hear(answer)
                for answer in speaker(row, conversation)
            ] or results
        for chosen in (result.chosen for result in results):
            end = "right" if chosen == row.targets else "wrong" if chosen else "no action"
            ends[end] += 1 / len(results)
    shares = ", ".join(
        f"{end} {ends[end] / len(rows):.2%}" for end in ("right", "wrong", "no action")
    )
    print(f"{name}: {shares}; asked in {questions / len(rows):.1%}")
    slowest = sorted(asking_ms)[int(0.95 * len(asking_ms))]
    print(f"  asking turn, 45 things or more: median {median(asking_ms):.1f} ms, p95 {slowest:.1f}")


def without_the_kind(name: str, rows: list[Row], is_kind: Callable[[str, str], bool]) -> None:
    acts = 0
    for row in rows:
        label = row.scene[(row.targets or ("",))[0]].label
        emptied = Scene(thing for thing in row.scene if not is_kind(label, thing.label))
        acts += RESOLVER.resolve(row.text or "", emptied).decision == "act"
    print(f"Removing {name}: acts on {acts / len(rows):.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rooms", type=Path)
    corpus = read_corpus(parser.parse_args().rooms / "nr3d-dev.jsonl")
    rows = [row for row in corpus if isinstance(row, Row)]
    converse("Another person's description", rows, other_people(rows))
    converse("A truthful answer", rows, lambda *turn: [truthful(*turn)])
    fit = default_nouns().fit
    without_the_kind("things with the target's label", rows, lambda a, b: a == b)
    without_the_kind(
        "those, their synonyms, and broader and narrower kinds",
        rows,
        lambda a, b: max(fit(a, b), fit(b, a)) > 0.4,
    )


if __name__ == "__main__":
    main()
