"""Odd scenes, odd and long descriptions, threads, and what is kept in memory."""

import gc
import random
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from whichone import Conversation, Resolver, Scene
from whichone.dialogue.describe import Describer
from whichone.dialogue.state import State
from whichone.errors import InputError
from whichone.pipeline import LONGEST_LIST, LONGEST_TEXT
from whichone.speech.nbest import MAX_ENTRIES
from whichone.speech.transcript import Transcript

pytestmark = pytest.mark.filterwarnings("error")

KITCHEN = Path(__file__).parents[2] / "examples" / "kitchen.yaml"
NOUNS = ["mug", "mug", "chair", "table", "door", "wall", "lamp", "books"]
FOREIGN = ["чашка", "чашка", "椅子", "كرسي", "☕", "!!!", "mug", "\x1b[31mmug", "{}", "7", "the"]
MODIFIERS = ["", "", "", "red", "big", "tallest", "left", "second", "middle", "other", "darker"]
RELATIONS = [
    *["on", "in", "under", "near", "behind", "left of", "closest to", "farthest from", "not by"],
    *["between the door and", "facing", "across from", "with", "and", "or", "second from"],
]
ANSWERS = ["yes", "no", "both", "either", "the first", "the other one", "pick it up", "", "red"]


def scene_of(count=12, labels=NOUNS, viewer=None, **fields):
    """Random things. Each of `fields` gives that field from a random source; None leaves it out."""
    rng = random.Random(count)
    fields = {
        "position": lambda rng: [rng.uniform(0, 4) for _ in range(3)],
        "size": lambda rng: [rng.uniform(0.1, 1) for _ in range(3)],
        "color": lambda rng: rng.choice(["red", None, "#102030"]),
        **fields,
    }
    things = [
        {"id": f"t{n}", "label": labels[n % len(labels)]}
        | {key: value for key, draw in fields.items() if (value := draw(rng)) is not None}
        for n in range(count)
    ]
    return Scene.from_dict(
        {"units": "m", "objects": things} | ({"viewer": viewer} if viewer else {})
    )


def always(value):
    return lambda _: value


ORIGIN, FAR = [0, 0, 0], 1e9
SCENES = {
    "empty": {"count": 0},
    "one thing": {"count": 1},
    "only walls": {"labels": ["wall", "floor"]},
    "one point": {"position": always(ORIGIN), "viewer": {"position": ORIGIN, "facing": [0, 1]}},
    "zero sizes": {"size": always(ORIGIN), "color": always(None)},
    "zero sizes at one point": {"position": always(ORIGIN), "size": always(ORIGIN)},
    "far apart": {"position": lambda rng: [rng.uniform(-FAR, FAR) for _ in range(3)]},
    "far away": {"position": lambda rng: [FAR - rng.random() for _ in range(3)]},
    "huge and tiny": {"size": lambda rng: [rng.choice([FAR, 1e-300, 1]) for _ in range(3)]},
    "some without position": {"position": lambda rng: rng.choice([None, [rng.random(), 1, 0]])},
    "some without size": {"size": lambda rng: rng.choice([None, [1, 1, 1]])},
    "crowded": {"count": 450},
    "crowded at one point": {"count": 410, "position": always(ORIGIN), "size": always(ORIGIN)},
    "other scripts": {"labels": FOREIGN},
    "a home in other scripts": {
        "labels": FOREIGN,
        "position": always(None),
        "name": lambda rng: rng.choice(FOREIGN),
        "area": lambda rng: rng.choice(FOREIGN),
    },
}


def description(rng, nouns):
    def phrase():
        determiner = rng.choice(["the", "the", "the", "a", "all the", "the two"])
        return f"{determiner} {rng.choice(MODIFIERS)} {rng.choice([*nouns, 'one', 'mugs'])}"

    parts = [phrase(), *(f"{rng.choice(RELATIONS)} {phrase()}" for _ in range(rng.randrange(3)))]
    words = " ".join(parts).split()
    if rng.random() < 0.15:
        rng.shuffle(words)
    return " ".join(words) + rng.choice(["", "", " in the corner", " on my left", ", facing it"])


def check(result, scene):
    chances = [chance for _, chance in result.ranking()]
    assert all(0 <= chance <= 1 for chance in chances)
    assert sum(chances) < 1.01
    assert bool(result.chosen) == (result.decision == "act")
    assert all(id_ in scene for id_ in result.chosen)
    assert result.reply


@pytest.mark.parametrize("name", SCENES)
def test_any_talk_about_an_odd_scene_ends_cleanly(name, seed=0, turns=30):
    scene, rng = scene_of(**SCENES[name]), random.Random(f"{name}{seed}")
    talk = Conversation(scene)
    for _ in range(turns):
        is_answer = rng.random() < (0.6 if talk.is_asking else 0.2)
        nouns = SCENES[name].get("labels", NOUNS)
        result = talk.hear(rng.choice(ANSWERS) if is_answer else description(rng, nouns))
        check(result, scene)
        assert "nan" not in result.explain().split()
        assert State.from_dict(talk.state.to_dict()) == talk.state


@pytest.mark.parametrize(
    "unit",
    [
        *["the mug near ", "mug ", "the mug and ", "red or ", "not ", "very big ", "a", "1", "'s "],
        *["the one that is left of its ", "between the mug and ", "anna's ", "no ", "qzx vbk "],
        *["the mug on the table. it is ", "the second leftmost mug, ", "(", "杯"],
    ],
)
def test_the_longest_descriptions_get_an_answer(unit):
    scene = Scene.load(KITCHEN)
    talk = Conversation(scene)
    text = ("the " + unit * LONGEST_TEXT)[: LONGEST_TEXT - 4] + " mug"
    for before in ("never mind", "the blue mug", "the kettle"):
        talk.hear(before)
        check(talk.hear(text), scene)


@pytest.mark.parametrize("entries", [MAX_ENTRIES, LONGEST_LIST // LONGEST_TEXT])
def test_the_longest_nbest_lists_get_an_answer(entries):
    scene, rng = Scene.load(KITCHEN), random.Random(0)
    texts = (" ".join(description(rng, NOUNS) for _ in range(90)) for _ in range(entries))
    said = [Transcript(text[: LONGEST_LIST // entries], 1 / entries) for text in texts]
    check(Conversation(scene).hear(said), scene)


def test_an_nbest_list_of_too_many_words_is_refused():
    with pytest.raises(InputError, match="words in all; the limit is 6,000"):
        Conversation(scene_of()).hear([f"{n}" + " a1" * 50 for n in range(MAX_ENTRIES)])


def test_a_longer_nbest_list_is_refused():
    said = [Transcript(f"{n} mug " * 200, 0.01) for n in range(MAX_ENTRIES)]
    with pytest.raises(InputError, match="in all; the limit is 20,000"):
        Conversation(scene_of()).hear(said)


def test_threads_that_share_a_resolver_get_the_same_answers():
    rng = random.Random(1)
    texts = [description(rng, NOUNS) for _ in range(30)]

    def answers(mapper):
        resolver, scenes = Resolver(), [Scene.load(KITCHEN), scene_of(color=always(None))]
        jobs = [(text, scene) for text in texts for scene in scenes for _ in range(2)]
        return list(mapper(lambda job: resolver.resolve(*job).to_dict(full=True), jobs))

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-4)
    try:
        with ThreadPoolExecutor(4) as pool:
            together = answers(pool.map)
    finally:
        sys.setswitchinterval(interval)
    assert together == answers(map)


def test_what_is_kept_of_a_scene_goes_with_it():
    resolver, scene = Resolver(), Scene.load(KITCHEN)
    assert resolver.resolve("the mug left of the plate, facing the window", scene).reply
    assert resolver.resolve("the mug", scene).reply
    assert Describer(resolver, scene).describe("mug04")
    kept = weakref.ref(scene), weakref.ref(resolver.context(scene))
    del scene
    gc.collect()
    gc.collect()
    assert [reference() for reference in kept] == [None, None]
