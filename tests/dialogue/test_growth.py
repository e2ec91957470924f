"""Work and memory grow with a scene, and not with its square."""

import cProfile
import gc
import pstats
import random
import tracemalloc
import weakref

import pytest

from whichone import Conversation, Resolver, Scene
from whichone.dialogue.describe import Describer
from whichone.words.nouns import Nouns

RESOLVER = Resolver()
FEW, TIMES = 200, 4
TURNS = ("the box", "the box on the box", "the shelf with a box on it", "where are the boxes")


def word(chance):
    return "".join(chance.choices("abcdefghiklmnoprstu", k=8))


def place(n, height=0.25):
    return {"position": [n % 30 * 0.6, n // 30 * 0.6, height], "size": [0.5] * 3}


def stock_list(count):
    chance = random.Random(count)
    return [{"id": f"b{n}", "label": f"{word(chance)} box", **place(n)} for n in range(count)]


def shelves(count, where=lambda *_: {}):
    return [
        thing
        for n in range(count // 2)
        for thing in (
            {"id": f"s{n}", "label": "shelf", **where(n)},
            {"id": f"b{n}", "label": "box", "relations": {"on": f"s{n}"}, **where(n, 0.75)},
        )
    ]


def placed_shelves(count):
    return shelves(count, place)


def pallet(count):
    boxes = [{"id": f"b{n}", "label": "box", "relations": {"on": "p"}} for n in range(count)]
    return [{"id": "p", "label": "pallet"}, *boxes]


def cost_of_talk(things):
    """The calls that are made, and the most bytes that are held."""
    scene, profile = Scene(things), cProfile.Profile()
    tracemalloc.start()
    with profile:
        assert Describer(RESOLVER, scene).describe("b5").text
        assert all(RESOLVER.interpret(text, scene).reply for text in TURNS)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return pstats.Stats(profile).total_calls, peak


@pytest.mark.parametrize("shape", [stock_list, shelves, placed_shelves, pallet])
def test_cost_grows_with_the_scene(shape):
    cost_of_talk(shape(20))  # loads what every scene needs
    few, many = cost_of_talk(shape(FEW)), cost_of_talk(shape(FEW * TIMES))
    assert many[0] < 1.3 * TIMES * few[0]
    assert many[1] < 1.3 * TIMES * few[1]


def test_a_held_noun_is_analysed_once_and_freed_with_its_holder():
    nouns, labels = Nouns(), [thing["label"] for thing in stock_list(5000)]
    held = nouns.hold(labels)
    assert all(first is again for first, again in zip(held, nouns.hold(labels), strict=True))
    oldest = weakref.ref(held[0])
    del held
    assert oldest() is None


def test_a_conversation_lets_go_of_old_frames_and_their_things():
    def frame(number):
        labels = ("mug", "mug", "table", f"part {number}")
        return Scene({"id": f"{number}-{n}", "label": x, **place(n)} for n, x in enumerate(labels))

    talk, contexts = Conversation(frame(0), resolver=RESOLVER), []
    for number in range(1, 60):
        talk.see(frame(number))
        assert talk.hear(("the mug", "the table")[number % 2]).reply
        contexts.append(weakref.ref(RESOLVER.context(talk.scene)))
    gc.collect()
    assert sum(each() is not None for each in contexts) == 1
    assert len(talk.state.tracks) < 10
