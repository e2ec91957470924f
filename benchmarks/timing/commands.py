"""The command, from a cold start and in batches. By the wall clock."""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import inputs
from timing.inputs import HAS_REQUESTS, KITCHEN, TRAVEL
from timing.samples import Sample

WHICHONE = [sys.executable, "-m", "whichone"]
COLD = "Command: `resolve`, from a cold start"
# A process's peak starts from its parent's, so a small, fresh one starts each.
_PROBE = (
    "import resource, subprocess, sys, time; start = time.perf_counter();"
    "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
    "print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def _run(work, arguments, rows=1):
    output = subprocess.check_output([sys.executable, "-c", _PROBE, *WHICHONE, *arguments])
    seconds, kilobytes = map(float, output.split())
    return Sample(work, 1000 * seconds / rows), Sample(work, kilobytes / 1024, "MB")


def commands(_):
    runs = {
        "Command: `--help`": ["--help"],
        COLD: ["resolve", KITCHEN, "the blue mug on the big table"],
        "Command: `resolve`, with a question": ["resolve", KITCHEN, "the blue mug"],
        "Command: `describe`, the whole kitchen": ["describe", KITCHEN],
        "Command: `say`": ["say", TRAVEL, *inputs.travel_turns()[1]],
    }
    if HAS_REQUESTS:
        runs["Command: `interpret`"] = ["interpret", KITCHEN, "put the red mug by the laptop"]
    for work, arguments in runs.items():
        _run(work, arguments)  # compiles what it imports
        for _ in range(5 if work == COLD else 2):
            yield from _run(work, arguments)


def batches(data):
    corpora = {"resolve": "rooms/nr3d-dev.jsonl"}
    if HAS_REQUESTS:
        corpora["interpret"] = "requests/alfred-dev.jsonl"
    with TemporaryDirectory() as folder:
        for command, corpus in corpora.items():
            path, rows = Path(folder) / "rows.jsonl", inputs.records(data / corpus, 1000)
            path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
            work = f"Batch: `{command}`, for each of {len(rows):,} rows, with loading"
            yield from _run(work, [command, "--batch", str(path)], len(rows))
    count = len(inputs.lines(turns := data / "turns/dev.jsonl"))
    work = f"Batch: `say`, for each of {count:,} rows, with loading"
    yield from _run(work, ["say", "--batch", str(turns)], count)
