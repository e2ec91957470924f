"""Runs a resolver over a corpus and measures it."""

from collections.abc import Iterable
from pathlib import Path
from time import perf_counter

from whichone.dialogue.resolver import Resolver
from whichone.errors import InputError
from whichone.learn.corpus import BadRow, Row, read_corpus, resolve_row
from whichone.learn.judge import Judgement, judge
from whichone.learn.report import Report, summarise


def evaluate(corpus: str | Path | Iterable[Row | BadRow], resolver: Resolver) -> Report:
    """Scores `resolver` on a corpus file, or on rows already read."""
    judgements: list[Judgement] = []
    bad_rows: list[BadRow] = []
    milliseconds: list[float] = []
    warm_scenes: set[Path] = set()
    for row in read_corpus(corpus) if isinstance(corpus, str | Path) else corpus:
        if isinstance(row, BadRow):
            bad_rows.append(row)
            continue
        try:
            start = perf_counter()
            resolution = resolve_row(row, resolver)
            elapsed = perf_counter() - start
            judgements.append(judge(row, resolution))
        except InputError as error:
            bad_rows.append(BadRow(row.place, str(error)))
            continue
        except Exception as error:
            error.add_note(f"while evaluating {row.place}")
            raise
        # A scene's first description pays for what is then cached. Repeating it as a warm-up
        # would flatter the time instead, as its words would be cached too.
        if row.scene_path in warm_scenes:
            milliseconds.append(elapsed * 1000)
        warm_scenes.add(row.scene_path)
    return summarise(judgements, bad_rows, milliseconds, resolver.signature)
