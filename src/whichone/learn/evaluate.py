"""Runs a resolver over a corpus and measures it."""

from collections.abc import Iterable
from pathlib import Path
from time import perf_counter
from weakref import WeakSet

from whichone.dialogue.resolver import Resolver
from whichone.errors import InputError
from whichone.learn.corpus import BadRow, Row, interpret_row, read_corpus, resolve_row
from whichone.learn.judge import Judgement, judge, judge_request
from whichone.learn.report import Report, summarise
from whichone.policy.readiness import check_actions
from whichone.scene import Scene


def evaluate(corpus: str | Path | Iterable[Row | BadRow], resolver: Resolver) -> Report:
    """Scores `resolver` on a corpus file, or on rows already read."""
    judgements: list[Judgement] = []
    bad_rows: list[BadRow] = []
    milliseconds: list[float] = []
    warm_scenes = WeakSet[Scene]()  # one file makes a scene for each viewer and listener
    for row in read_corpus(corpus) if isinstance(corpus, str | Path) else corpus:
        if isinstance(row, BadRow):
            bad_rows.append(row)
            continue
        try:
            judgement, elapsed = _judged(row, resolver)
        except InputError as error:
            bad_rows.append(BadRow(row.place, str(error)))
            continue
        except Exception as error:
            error.add_note(f"while evaluating {row.place}")
            raise
        judgements.append(judgement)
        # A scene's first description pays for what is then cached. Repeating it as a warm-up
        # would flatter the time instead, as its words would be cached too.
        if row.scene in warm_scenes:
            milliseconds.append(elapsed * 1000)
        warm_scenes.add(row.scene)
    return summarise(judgements, bad_rows, milliseconds, resolver.signature)


def _judged(row: Row, resolver: Resolver) -> tuple[Judgement, float]:
    """With the seconds that the resolver took."""
    for at, step in enumerate(row.steps or ()):
        check_actions(step.actions, resolver.actions, f"steps[{at}].action")
    start = perf_counter()
    if row.is_request:
        result = interpret_row(row, resolver)
        _ = result.steps  # they are worked out on first use
        elapsed = perf_counter() - start
        return judge_request(row, result), elapsed
    resolution = resolve_row(row, resolver)
    elapsed = perf_counter() - start
    return judge(row, resolution), elapsed
