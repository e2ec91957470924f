"""Times every feature through every interface, beside its peers and an older checkout.

python benchmarks/speed.py DATA_DIR [PART...] [--older SRC]

Each part runs in a new process for each checkout. The two take turns, a few samples at a time, so
that a busy machine slows both alike. No sentence is said twice in a scene. The older checkout's
dependencies must be installed, or on PYTHONPATH: 0.1.0 needs pykdtree.
"""

import argparse
import json
import os
import subprocess
import sys
from contextlib import ExitStack
from itertools import islice, zip_longest
from pathlib import Path

from timing import commands, crowds, endurance, library, peers, report, servers

SOURCE = Path(__file__).parents[1] / "src"
USUAL = (
    *(library.descriptions, library.requests, library.dialogue, library.perception),
    *(library.frames, library.replies, crowds.large, crowds.growth, peers.homes, peers.speech),
    *(commands.commands, commands.batches, servers.http, servers.mcp),
)
LONG = (endurance.long_frames, endurance.long_edits, endurance.long_http)
PARTS = {part.__name__: part for part in (*USUAL, *LONG)}
NEWEST_ONLY = ("homes", "speech")  # these reach past the public API
SAMPLES_IN_TURN = {"commands": 2, "batches": 2}  # and otherwise twenty


def work(part, data):
    """In a checkout's own process: some samples for each line that is read."""
    samples = PARTS[part](data)
    print("[]", flush=True)  # it has started
    for _ in sys.stdin:
        print(json.dumps([*islice(samples, SAMPLES_IN_TURN.get(part, 20))]), flush=True)


def samples_from(worker):
    if not (line := worker.stdout.readline()):
        raise SystemExit("A part failed, with the error above.")
    return json.loads(line)


def turns(worker):
    while True:
        print(file=worker.stdin, flush=True)
        if not (samples := samples_from(worker)):
            return
        yield samples


def measure(part, data, sources):
    """For each checkout, the values of its samples by their work and unit."""
    command = [sys.executable, __file__, str(data), part, "--work"]
    one_core = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    results = [{} for _ in sources]
    with ExitStack() as stack:
        workers = []
        for source in sources[:1] if part in NEWEST_ONLY else sources:
            path = filter(None, (str(source.resolve()), os.environ.get("PYTHONPATH")))
            env = os.environ | one_core | {"PYTHONPATH": os.pathsep.join(path)}
            workers.append(stack.enter_context(subprocess.Popen(command, env=env, **pipes)))
            samples_from(workers[-1])
        for turn in zip_longest(*map(turns, workers), fillvalue=()):
            for found, samples in zip(results, turn, strict=False):
                for name, value, unit in samples:
                    found.setdefault((name, unit), []).append(value)
    return results


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, metavar="DATA_DIR")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--older", type=Path, metavar="SRC", help="another checkout's src folder")
    parser.add_argument("--work", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_intermixed_args()
    if unknown := set(args.parts) - set(PARTS):
        parser.error(f"no part is called {min(unknown)}; the parts are {', '.join(PARTS)}")
    if args.older and not (args.older / "whichone").is_dir():
        parser.error(f"{args.older} has no whichone package")
    if args.work:
        work(*args.parts, args.data)
        return
    sources = [SOURCE, *filter(None, [args.older])]
    whole = [{} for _ in sources]
    print(report.heading(bool(args.older)))
    for part in args.parts or [part.__name__ for part in USUAL]:
        results = measure(part, args.data, sources)
        print(*report.measures(*results), sep="\n", flush=True)
        whole = [so_far | new for so_far, new in zip(whole, results, strict=True)]
    print(*report.targets(*whole), sep="\n")


if __name__ == "__main__":
    main()
