"""The Python interface, on scenes of ordinary size. In processor time."""

import random
from itertools import islice

from timing import inputs
from timing.inputs import HAS_REQUESTS
from timing.samples import timed
from whichone import Conversation, Planner, Resolver, Scene, describe

NR3D, REQUEST = "An Nr3D description", "A whole ALFRED request, with its reply"
FRAME = "A new frame of 60 detections, and a request on it"
_QUESTIONS = ["where is the {}{} {} the {}", "is there a {}{} {} the {}"]


def _known(resolver, rows):
    """Each row, once its scene has been indexed."""
    seen = set()
    for row in rows:
        if row.scene not in seen:
            seen.add(row.scene)
            _ = resolver.resolve("the nearest thing", row.scene).candidates
        yield row


def _described(work, path, most, model=None):
    resolver = Resolver(model)
    for row in _known(resolver, inputs.rows(path, most)):
        yield timed(work, lambda *said: resolver.resolve(*said).candidates, *row)


def descriptions(data):
    nr3d = data / "rooms/nr3d-dev.jsonl"
    yield from _described(NR3D, nr3d, 1500)
    yield from _described("The same with `rules`", nr3d, 500, "rules")
    yield from _described("A ScanRefer description", data / "rooms/scanrefer-dev.jsonl", 500)


def requests(data):
    if not HAS_REQUESTS:
        return
    resolver = Resolver()
    for row in _known(resolver, inputs.rows(data / "requests/alfred-dev.jsonl", 1000)):
        found = []
        steps = timed("The same, to its steps alone", _interpret, resolver, row, found)
        reply = timed(REQUEST, getattr, found[0], "reply")
        yield from (reply._replace(value=reply.value + steps.value), steps)
    kitchen = Scene.load(inputs.KITCHEN)
    for text in (text for form in _QUESTIONS for text in inputs.kitchen_sentences(150, form)):
        work = "A question about the kitchen, with its answer"
        yield timed(work, lambda text: resolver.interpret(text, kitchen).reply, text)


def _interpret(resolver, row, found):
    found.append(resolver.interpret(*row))
    return found[0].steps


def dialogue(data):
    resolver, rows = Resolver(), inputs.rows(data / "rooms/nr3d-dev.jsonl", 700)
    for text, scene in _known(resolver, rows):
        talk = Conversation(scene, resolver=resolver)
        turn = timed("An Nr3D turn that acts, with its reply", _reply, talk, text)
        if talk.is_asking:
            yield turn._replace(work="An Nr3D turn that asks")
            yield timed("Its answer, with the next reply", _reply, talk, "the one on the left")
        else:
            yield turn
    for scene in islice({row.scene: 0 for row in rows}, 15):
        describe(scene.things[0].id, scene)
        for thing in scene.things[1:]:
            if thing.label not in ("wall", "floor", "ceiling"):
                yield timed("Describing a thing", describe, thing.id, scene)


def _reply(talk, text):
    return talk.hear(text).reply


def perception(data):
    if not HAS_REQUESTS:
        return
    yield from _described("A command on a picture", data / "perception/reverie-dev.jsonl", 400)
    detected = data / "perception/detected-dev.jsonl"
    yield from _described("A ScanRefer description, on a detector's boxes", detected, 400)


def frames(data):
    resolver, chance = Resolver(), random.Random(0)

    def request(text, frame):
        return resolver.interpret(text, Scene.from_dict(frame)).steps

    def description(text, frame):
        return resolver.resolve(text, Scene.from_dict(frame)).candidates

    jobs = [(FRAME, request, "pick up the {}{} {} the {}")] * HAS_REQUESTS
    jobs += [("A new frame of 60 detections, and a description", description, "the {}{} {} the {}")]
    for things in islice(inputs.detected_rooms(data, 60), 15):
        labels = [thing["label"] for thing in things]
        description(f"the {labels[0]}", inputs.next_frame(things, chance))
        for at, (work, job, form) in enumerate(jobs[::-1]):
            for text in inputs.sentences(labels, 40, form)[at::2]:
                yield timed(work, job, text, inputs.next_frame(things, chance))
        if HAS_REQUESTS:
            talk = Conversation(Scene(things), resolver=resolver, stable_ids=False)
            talk.hear(f"the {labels[0]}")
            for frame in [Scene.from_dict(inputs.next_frame(things, chance)) for _ in range(20)]:
                yield timed("Following a thing into a new frame", talk.see, frame)


def replies(data):
    planners, seen = {}, set()
    for row in inputs.lines(data / "turns/dev.jsonl"):
        book, acts = row["phrasebook"], row["acts"]
        if len(acts) != 5:
            continue
        planner = planners.get(book) or planners.setdefault(book, Planner(data / "turns" / book))
        pattern = (book, *((a["type"], a.get("slot"), len(a.get("values", ()))) for a in acts))
        kind = "a pattern seen before" if pattern in seen else "a new pattern"
        seen.add(pattern)
        yield timed(f"Wording five acts, in {kind}", planner.say, acts)
