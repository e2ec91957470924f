"""Memory over a long run. The jobs take minutes, so they run only when they are named."""

import os
import random
from itertools import cycle

from timing import inputs
from timing.inputs import HAS_REQUESTS
from timing.samples import Sample
from timing.servers import http_server, megabytes
from whichone import Conversation, Scene

_READINGS = 5
_KINDS = ["mug", "mug", "bowl", "table", "laptop", "chair"]
_TURNS = ["the mug", "the left one", "put it on the table", "where is the bowl", "no", "the chair"]


def _readings(work, steps, count, pid):
    for done in range(1, count + 1):
        next(steps)
        if done % (count // _READINGS) == 0:
            yield Sample(f"Memory after {done:,} {work}", megabytes(pid), "MB")


def _frames():
    """No id comes twice, and each frame has a label that is new."""
    chance, talk = random.Random(0), Conversation(Scene([]), stable_ids=False)
    for number, text in enumerate(cycle(_TURNS + [""] * 293)):
        labels = [*_KINDS, "".join(chance.choices("abcdefghiklmnoprstu", k=8)) + " box"]
        things = [
            {"id": f"{number}-{at}", "label": label, "position": [at, 1, 0], "size": [0.2] * 3}
            for at, label in enumerate(labels)
        ]
        talk.see(Scene.from_dict(inputs.next_frame(things, chance)))
        yield text and talk.hear(text).reply


def _edits():
    chance, talk = random.Random(0), Conversation(Scene.load(inputs.KITCHEN))
    for text in cycle(inputs.kitchen_sentences(5000, "put the {}{} {} the {}")):
        thing = chance.choice([thing for thing in talk.scene if thing.position])
        talk.see(talk.scene.moved(thing.id, [x + chance.gauss(0, 0.01) for x in thing.position]))
        yield talk.hear(chance.choice(_TURNS) if talk.is_asking else text).reply


def long_frames(_):
    if HAS_REQUESTS:
        yield from _readings("frames", _frames(), 100_000, os.getpid())


def long_edits(_):
    if HAS_REQUESTS:
        yield from _readings("turns with edits", _edits(), 5000, os.getpid())


def long_http(_):
    with http_server() as (pid, call):
        calls = (call("resolve", {"text": t}) for t in cycle(inputs.kitchen_sentences(50_000)))
        yield from _readings("HTTP requests", calls, 50_000, pid)
