"""Requests a second, and memory, of one `whichone serve` worker on sentences that do not repeat.

python benchmarks/http_resolve.py [REQUESTS]
"""

import json
import os
import random
import subprocess
import sys
from http.client import HTTPConnection
from itertools import cycle, islice, product
from pathlib import Path
from time import perf_counter
from urllib.parse import urlsplit

from whichone import Scene

KITCHEN = Path(__file__).parents[1] / "examples" / "kitchen.yaml"
OPENINGS = ["", "get ", "bring me ", "I mean ", "find ", "show me ", "look at ", "point to "]
COLOURS = ["", "blue ", "red ", "white ", "black ", "green ", "brown "]
RELATIONS = ["on", "near", "nearest", "left of", "behind", "next to", "in front of", "far from"]
ROUNDS = 5


def sentences() -> list[str]:
    labels = sorted({thing.label for thing in Scene.load(KITCHEN)})
    parts = product(OPENINGS, COLOURS, labels, RELATIONS, labels)
    texts = ["{}the {}{} {} the {}".format(*each) for each in parts]
    random.Random(0).shuffle(texts)
    return texts


def megabytes(pid: int) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 1024


def measure(connection: HTTPConnection, pid: int, requests: int) -> None:
    texts, each = cycle(sentences()), requests // ROUNDS
    for done in range(each, requests + 1, each):
        start = perf_counter()
        for text in islice(texts, each):
            body = json.dumps({"text": text}).encode()
            connection.request("POST", "/api/resolve", body, {"Content-Type": "application/json"})
            assert b"decision" in connection.getresponse().read()
        rate = each / (perf_counter() - start)
        print(f"{done:8,} requests  {rate:5.0f} a second  {megabytes(pid):6.1f} MB", flush=True)


def main() -> None:
    requests = int(sys.argv[1]) if sys.argv[1:] else 100_000
    command = [sys.executable, "-m", "whichone", "serve", str(KITCHEN), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            connection = HTTPConnection(urlsplit(server.stdout.readline().split()[-1]).netloc)
            measure(connection, server.pid, requests)
        finally:
            server.terminate()
    # Unlike the rates above, this leaves out the client and whatever else the machine is doing.
    seconds = os.times().children_user + os.times().children_system
    print(f"{requests / seconds:.0f} requests for each second of the server's processor time")


if __name__ == "__main__":
    main()
