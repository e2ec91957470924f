"""The tables, in Markdown. `results` has each sample's values, by its work and unit."""

import numpy as np

from timing import crowds
from timing.commands import COLD
from timing.library import FRAME, NR3D, REQUEST
from timing.peers import GAZETTEER, HOME

_LINEAR = 12  # "about ten times"
_FEWEST_FOR_P99 = 100


def _figure(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.2g}" if value < 10 else f"{value:.0f}"


def _cells(results, work):
    times, sizes = results.get((work, "ms")), results.get((work, "MB"))
    tail = 99 if times and len(times) >= _FEWEST_FOR_P99 else 100
    cells = [*map(_figure, np.percentile(times, [50, tail]))] if times else ["", ""]
    return [*cells, _figure(max(sizes)) if sizes else ""]


def _line(*cells):
    return f"| {' | '.join(cells)} |"


def heading(has_older):
    names = ["Work", "Runs", "Median ms", "p99 or worst ms", "MB"]
    names += ["Older: median ms", "Older: p99 or worst ms", "Older: MB"] * has_older
    return f"{_line(*names)}\n{'|---' * len(names)}|"


def measures(results, *older):
    for work in dict.fromkeys(work for work, _ in results):
        runs = len(results.get((work, "ms"), ()))
        cells = (cell for each in (results, *older) for cell in _cells(each, work))
        yield _line(work, f"{runs:,}" * bool(runs), *cells)


def _verdicts(results, older):
    """For each target that was measured: the work, the target, the result and whether it holds."""

    def median(work, source=results):
        return np.median(source[work, "ms"])

    if (NR3D, "ms") in older:
        ratio = median(NR3D) / median(NR3D, older)
        yield NR3D, "no slower than the older", f"{ratio:.2f} times as long", ratio <= 1
    if times := results.get((REQUEST, "ms")):
        middle, tail = np.percentile(times, [50, 99])
        measured = f"{_figure(middle)} ms, {_figure(tail)}"
        yield REQUEST, "median 2 ms, p99 10", measured, middle <= 2 and tail <= 10
    if (FRAME, "ms") in results:
        yield FRAME, "3 ms", f"{_figure(median(FRAME))} ms", median(FRAME) <= 3
    if (HOME, "ms") in results:
        share = median(HOME) / median(GAZETTEER)
        yield HOME, "a third of gazetteer-matcher's time", f"{share:.2f} of it", share <= 1 / 3
    for shape in crowds.SHAPES:
        few, many = (
            [results.get((w, "ms")) for w in crowds.lines_of(shape, n)] for n in crowds.SIZES
        )
        if all(many):
            ratio = sum(map(sum, many)) / sum(map(sum, few))
            yield (
                f"Ten times the {shape}",
                "about ten times the time",
                f"{ratio:.1f} times",
                ratio <= _LINEAR,
            )
    if (COLD, "ms") in results:
        seconds, size = median(COLD) / 1000, max(results[COLD, "MB"])
        measured = f"{seconds:.2f} s, {size:.0f} MB"
        yield COLD, "0.3 s, under 100 MB", measured, seconds <= 0.3 and size < 100


def targets(results, older=None):
    verdicts = _verdicts(results, older or {})
    if lines := [_line(*cells, "yes" if holds else "no") for *cells, holds in verdicts]:
        yield from ("", _line("Work", "Target", "Measured", "Holds"), "|---|---|---|---|", *lines)
