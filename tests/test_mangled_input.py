"""Good input with seeded damage: it is used, or refused with an InputError, and nothing else."""

import json
import math
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
import pytest
import yaml

import whichone
from whichone import Conversation, InputError, Phrasebook, Planner, Resolver, Scene, example
from whichone.ground.model import Model
from whichone.ground.scoring import ParseNorm, Scoring
from whichone.learn.wording.train import learn_wordings
from whichone.learn.wording.transcripts import read_transcripts

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

TESTS, PACKAGE = Path(__file__).parent, Path(whichone.__file__).parent
ROWS = (TESTS / "cases" / "given" / "requests.jsonl").read_text().splitlines()
REQUESTS = [json.loads(row)["text"] for row in ROWS]
WORDS = [
    *" ".join(REQUESTS).split(),
    *"not no and or but then it them all both other except my your 0 3rd -1 1e9 50% 's".split(),
    *"{} {0} {name} ( ) [ * + \\ | / , . ? ' \"".split(),
    *"\0\u0130\xdf\xb2\u0663\U0001f600\ud800",
]
ODD = [
    *(None, True, [], {}, [[]], [None], [0, 0], [0, 0, 0], [1, 1, 0, 0], {"x": 1}),
    *(0, -1, 1, 0.5, 99, 1e-320, 1e-9, 1e6, 1e308, 10**400, math.nan, math.inf),
    *("", " ", "0", "nan", "x", "-y", "mm", "words", "order", "(", "\ud800", "9" * 5000),
]

BOOK = {
    "confirm(name)": {"say": ["Booking a table at {}.", "It is at {}."], "group": "booking"},
    "confirm(size)": {"say": "The reservation is for {} people.", "group": "booking"},
    "offer(name)": {"say": "How about {}?", "most": 2},
    "inform(terms)": {"say": "A deposit of {} is due.", "keep": "words"},
    "req_more": {"say": "Anything else?", "keep": "order"},
}
ACTS = [
    "confirm(name=Sino)",
    "confirm(size=2)",
    "offer(name=A|B|C)",
    "inform(terms=$5)",
    "req_more",
]
TURNS = [
    {
        "phrasebook": "book.json",
        "acts": [f"confirm(name={name})", f"confirm(size={size})"],
        "human": f"You want a table for {size} people at {name}, correct?",
    }
    for size, name in enumerate(["Sino", "Aroma", "Zizzi", "Cotto"], start=2)
]
WORDING = {
    "for": {"confirm(name)": "It is at {}.", "confirm(size)": "The reservation is for {} people."},
    "say": "A table for {size} people at {name}?",
    "needs": "table",
    "turns": 4,
}
OWN_WORDS = {
    "things": "kettle/billy",
    "rooms": "snug",
    "kinds": {"mug": "tankard, stein"},
    "adjectives": {"big": "ginormous"},
    "relations": {"next_to": ["hard (by|against)"]},
    "classes": {"PICK": "yoink"},
    "suited": {"turn on/turn off": "lathe"},
    "purposes": {"grind/grind coffee": "grinder"},
    "verbs": {"put": "bung, wang", "descale": "descale"},
}
BOXES = [
    {"id": n, "image_id": 4, "category_id": 47, "bbox": [90 * n, 20, 30, 40], "score": 0.9}
    for n in range(3)
]
COCO = {
    "images": [{"id": 4, "width": 640, "height": 480}],
    "categories": [{"id": 47, "name": "cup"}],
    "annotations": BOXES,
}
FLAT = [
    {
        "bbox": {"center": {"position": {"x": x, "y": 50}, "theta": 0}, "size_x": 40, "size_y": 20},
        "results": [{"hypothesis": {"class_id": "cup", "score": 0.9}}],
    }
    for x in (100, 300)
]
CAMERA = {
    "header": {"frame_id": "map"},
    "child_frame_id": "camera_optical_frame",
    "transform": {
        "translation": {"x": 0, "y": 0, "z": 1},
        "rotation": {"x": -0.5, "y": 0.5, "z": -0.5, "w": 0.5},
    },
}


@cache
def scenes():
    def read(path):
        return next(yaml.safe_load_all(Path(path).read_text()))

    picture, table = read(example("picture")), read(example("tabletop"))
    picture["objects"][0] |= {"labels": {"desk": 0.6, "table": 0.3}}
    ray = {"origin": [0, 0, 1], "direction": [0, 1, -1]}
    ros = read(TESTS / "cases" / "faults" / "ros_pixel_bbox.yaml")
    return [
        picture | {"viewer": {"pointing": {"at": [170, 300]}}},
        table | {"units": "m", "up": "z", "viewer": table["viewer"] | {"pointing": ray}},
        table | {"units": "ft", "up": "y", "viewer": {"position": [0, 1, 3], "facing": [0, 0, -1]}},
        BOXES,
        COCO,
        {"detections": FLAT, "image": [640, 480]},
        ros,
        ros | {"header": {"frame_id": CAMERA["child_frame_id"]}, "transform": CAMERA, "units": "m"},
    ]


def mangled_text(text, random):
    words = text.split()
    for _ in range(random.randint(1, 4)):
        at = random.randint(0, len(words))
        other = random.choice([random.choices(WORDS), random.choice(REQUESTS).split(), words, []])
        words[at : at + random.randint(0, 2)] = other
    return random.choice("      ,").join(words)


def mangled(value, random):
    """A copy with one part, at any depth, dropped, doubled or replaced."""
    if isinstance(value, str) and random.random() < 0.5:
        return mangled_text(value, random)
    if not value or not isinstance(value, dict | list) or random.random() < 0.05:
        return random.choice(ODD)
    copy = value.copy()
    key = random.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    if random.random() < 0.85:
        copy[key] = mangled(copy[key], random)
    elif random.random() < 0.5:
        del copy[key]
    elif isinstance(copy, list):
        copy.append(copy[key])
    else:
        copy[mangled_text(key, random)] = copy[key]
    return copy


def written(path, document):
    path.write_text(json.dumps(document))  # which is YAML too
    return path


@cache
def room(name):
    return Scene.load(TESTS / "cases" / "given" / name)


def use(result):
    json.dumps([result.to_dict(), result.reply, result.explain()], allow_nan=False)


def requests(random, _):
    conversation = Conversation(room(random.choice(["galley.json", "house.json", "study.json"])))
    for _ in range(3):
        noise = " ".join(random.choices(WORDS, k=random.randint(0, 12)))
        text = mangled_text(random.choice(REQUESTS), random)
        use(conversation.hear(random.choice([noise, text, text])))


def scene_files(random, folder):
    document = mangled(random.choice(scenes()), random)
    scene = Scene.load(written(folder / random.choice(["a.json", "a.yaml"]), document))
    Scene.from_dict(scene.to_dict())
    for text in "put the left cup next to the biggest mug", "take that block", "the nearest one":
        use(whichone.interpret(text, scene))


def toml(value):
    if not isinstance(value, dict):
        return json.dumps(value)
    return "{" + ", ".join(f"{toml(key)} = {toml(each)}" for key, each in value.items()) + "}"


def word_files(random, folder):
    words = mangled(OWN_WORDS, random)
    entries = words.items() if isinstance(words, dict) else [("things", words)]
    (folder / "a.toml").write_text("".join(f"{toml(k)} = {toml(v)}\n" for k, v in entries))
    resolver = Resolver(words=[folder / "a.toml"])
    for text in "bung the ginormous tankard hard by the billy", "turn on the thing to grind with":
        use(resolver.interpret(text, room("galley.json")))


def mangled_archive(source, random, folder):
    with np.load(source) as archive:
        arrays = dict(archive)
    name = random.choice(["meta", random.choice(list(arrays))])
    array = arrays.pop(name)
    if name == "meta":
        meta = json.dumps(mangled(json.loads(array.tobytes()), random))
        arrays[name] = np.frombuffer(meta.encode(), np.uint8)
    elif random.random() < 0.9:
        filled = np.full(array.shape, random.choice([0, -1, 6e4, 1e30, math.nan]))
        odd = [array.T, array.ravel(), array[None], np.atleast_1d(array)[1:], np.array(["a"])]
        arrays[name] = random.choice([*odd, filled, filled, array > 0])
    np.savez(folder / "a.npz", **arrays)
    return folder / "a.npz"


def reader_files(random, folder):
    path = mangled_archive(PACKAGE / "read" / "data" / "reader.npz", random, folder)
    use(Resolver(reader=path).interpret(random.choice(REQUESTS), room("galley.json")))


def model_files(random, folder):
    sources = [PACKAGE / "ground" / "data" / "default.npz", *TESTS.glob("stored/v1/*.npz")]
    path = mangled_archive(random.choice(sorted(sources)), random, folder)
    use(Resolver(path).interpret("take the block left of the blue bowl", room("galley.json")))


def phrasebooks(random, folder):
    planner = Planner(written(folder / "a.yaml", mangled(BOOK, random)))
    assert planner.say(random.sample(ACTS, random.randint(1, len(ACTS))))


def wordings_files(random, folder):
    document = {"format": "whichone wordings", "version": 1, "wordings": [WORDING]}
    path = written(folder / "a.yaml", mangled(document, random))
    assert "Sino" in Planner(Phrasebook(BOOK), wordings=path).say(ACTS[:2])


def transcripts(random, folder):
    written(folder / "book.json", BOOK)
    seed = random.random()  # The same damage to each row, so that it may be learned.
    rows = [json.dumps(mangled(row, Random(seed))) for row in TURNS]
    (folder / "turns.jsonl").write_text("\n".join(rows))
    wordings, _ = learn_wordings(read_transcripts([folder / "turns.jsonl"]))
    wordings.save(folder / "a.yaml")
    assert "Sino" in Planner(Phrasebook(BOOK), wordings=folder / "a.yaml").say(ACTS[:2])


@pytest.mark.parametrize(
    ("attempt", "count"),
    [
        (requests, 100),
        (scene_files, 300),
        (word_files, 20),
        (reader_files, 20),
        (model_files, 30),
        (phrasebooks, 100),
        (wordings_files, 100),
        (transcripts, 50),
    ],
)
def test_damage_is_borne_or_refused(attempt, count, tmp_path):
    borne = 0
    for seed in range(count):
        with suppress(InputError):
            attempt(Random(seed), tmp_path)
            borne += 1
    assert borne, "every attempt was refused, so the undamaged input may be wrong"


def test_an_answer_that_names_no_place_is_asked_again():
    conversation = Conversation(room("galley.json"))
    question = conversation.hear("put the tray").reply
    assert conversation.hear("pick up the to me").reply == question


def test_half_a_character_in_place_of_a_number(tmp_path):
    with pytest.raises(InputError, match="not valid COCO"):
        Scene.load(written(tmp_path / "a.json", [BOXES[0] | {"score": "\ud800"}]))


def test_a_word_file_that_is_nested_too_deeply(tmp_path):
    (tmp_path / "a.toml").write_text("things = " + "[" * 5000)
    with pytest.raises(InputError, match="not valid TOML"):
        Resolver(words=[tmp_path / "a.toml"])


def test_a_model_whose_parses_have_no_spread(tmp_path):
    Model("flat", Scoring(parse_norm=ParseNorm(0, 0))).save(tmp_path / "a.npz")
    with pytest.raises(InputError, match="parse_norm"):
        Resolver(tmp_path / "a.npz")


def test_a_group_is_the_same_in_any_case():
    book = BOOK | {"confirm(size)": BOOK["confirm(size)"] | {"group": "Booking"}}
    assert Planner(Phrasebook(book)).say(ACTS[:2]) == Planner(Phrasebook(BOOK)).say(ACTS[:2])
