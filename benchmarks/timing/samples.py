"""What a job yields, and the clocks that it is measured by."""

from time import perf_counter, process_time
from typing import NamedTuple


class Sample(NamedTuple):
    work: str  # a line of the table
    value: float
    unit: str = "ms"  # or "MB"


def timed(work, function, *arguments, clock=process_time):
    start = clock()
    function(*arguments)
    return Sample(work, 1000 * (clock() - start))


def waited(work, function, *arguments):
    """By the wall clock, for what another process or thread does."""
    return timed(work, function, *arguments, clock=perf_counter)
