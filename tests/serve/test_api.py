"""The JSON API, over a real connection."""

import gc
import json
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest

from whichone import Resolver, Scene
from whichone.dialogue.describe import Describer
from whichone.serve.app import create_app
from whichone.serve.messages import Answered, Changes, Interpreted
from whichone.serve.playground import MAX_BODY, Service, playground_router
from whichone.serve.rooms import Rooms
from whichone.serve.served import ServedScene

KITCHEN = Scene.load(Path(__file__).parents[2] / "examples" / "kitchen.yaml")


@pytest.fixture(scope="module")
def service():
    return Service(KITCHEN)


@pytest.fixture
def client(serve, service):
    url = serve(create_app([playground_router(service)], max_body=MAX_BODY))
    with httpx.Client(base_url=f"{url}/api", trust_env=False, timeout=120) as client:
        yield client


@pytest.fixture
def post(client):
    return lambda path, **body: client.post(path, json=body).raise_for_status().json()


def test_resolve_adds_the_reasons_only_on_request(post):
    assert post("resolve", text="the red mug").keys() == {"decision", "chosen", "candidates"}
    result = post(
        "resolve", nbest=["the red rug", {"text": "the red mug"}], full=True, explain=True
    )
    assert result["chosen"] == ["mug02"]
    assert all(result[key] for key in ["reply", "interpretations", "explanation"])


def test_the_state_travels_with_the_request(post):
    asked = post("turn", text="the blue mug")
    assert Answered(**asked).asking
    post("turn", text="the chair")  # someone else's conversation
    assert post("turn", text="by the laptop", state=asked["state"])["chosen"] == ["mug04"]


def test_interpret(post):
    result = post("interpret", text="put the red mug next to the kettle")
    assert Interpreted(**result).model_dump(mode="json", exclude_unset=True) == result
    assert (result["force"], result["steps"][0]["goal"]["ids"]) == ("request", ["kettle01"])
    held = post("interpret", text="put it on the counter", listener={"holding": ["mug04"]})
    assert held["steps"][0]["theme"]["ids"] == ["mug04"]


def test_a_turn_gives_steps_and_answers(post):
    asked = post("turn", text="put the blue mug next to the kettle")
    done = Answered(**post("turn", text="by the laptop", state=asked["state"]))
    assert (done.steps[0].action, done.summary) == ("put", ["put(mug04, next to kettle01)"])
    found = post("turn", text="where is the apple")
    assert (found["force"], found["answer"]) == ("question", ["apple01"])
    assert "bowl" in found["reply"]
    assert post("turn", text="open the door", only_things=True)["summary"] == ["door01"]


@pytest.mark.parametrize("path", ["resolve", "interpret", "turn"])
def test_a_call_replaces_the_people(post, path):
    for x, chair in ((-1.5, "chair01"), (2, "chair02")):
        listener = {"position": [x, 2.4, 1]}
        assert post(path, text="the chair nearest you", listener=listener)["chosen"] == [chair]
    pointing = {"origin": [0, 0, 1.4], "direction": [-2, 1.45, -0.63]}
    viewer = {"position": [0, 0, 1.6], "pointing": pointing}
    assert post(path, text="that mug", viewer=viewer)["chosen"] == ["mug04"]


def test_changes_hold_for_one_request(post):
    text = "the chair nearest the door"
    assert post("resolve", text=text, moved={"door01": [-2, 2.4, 1]})["chosen"] == ["chair01"]
    assert post("resolve", text=text)["chosen"] == ["chair02"]
    viewer = {"position": [-1, 1.5, 1.6]}
    assert post("resolve", text="the chair nearest me", viewer=viewer)["chosen"] == ["chair01"]


def test_scene_describe_and_say(client, post):
    assert client.get("scene").json() == KITCHEN.to_dict()
    described = post("describe", id="mug04")
    assert described["unique"]
    assert post("resolve", text=described["text"])["chosen"] == ["mug04"]
    assert post("say", acts=["confirm(thing=the mug)"]) == {"text": "Do you mean the mug?"}


def test_openapi_lists_every_call(client):
    paths = client.get(client.base_url.join("/openapi.json")).json()["paths"]
    names = ["resolve", "interpret", "turn", "describe", "say", "transcribe", "scene"]
    assert paths.keys() == {f"/api/{name}" for name in names}


@pytest.mark.parametrize(
    ("path", "body", "status", "message"),
    [
        ("resolve", "{}", 400, "exactly one of"),
        ("resolve", "{", 422, "not valid JSON"),
        ("resolve", '{"text": "a", "scene": "other.yaml"}', 422, "scene: Extra"),
        ("resolve", '{"audio": "mug.wav"}', 422, "audio: Extra"),
        ("resolve", '{"text": "a", "moved": {"x": [0, 0, 0]}}', 400, "no object 'x'"),
        ("resolve", '{"text": "a", "moved": {"mug01": [0, NaN, 0]}}', 422, "moved.mug01.1"),
        ("resolve", '{"text": "a", "viewer": {"facing": [0, 0]}}', 400, "viewer: facing"),
        ("interpret", '{"text": "a", "listener": {"holding": ["x"]}}', 400, "listener: holding"),
        ("interpret", '{"text": "a", "viewer": {"pointing": {"origin": 1}}}', 400, "pointing"),
        pytest.param("resolve", f'{{"text": "{"a" * 2001}"}}', 400, "2,000", id="long"),
        pytest.param("turn", f'{{"nbest": {[0] * 101}}}', 400, "limit of 100", id="nbest"),
        pytest.param("say", f'{{"acts": {[0] * 101}}}', 400, "limit of 100", id="acts"),
        pytest.param("resolve", '{"nbest": [' + "0," * 10**6, 413, "values", id="million"),
        pytest.param(
            "resolve", json.dumps(dict.fromkeys(range(101))), 422, "101 fields", id="keys"
        ),
        ("page/turn", '{"text": "a", "scene": {}}', 400, "a list in 'objects'"),
        ("page/suggest", '{"scene": {"objects": []}, "clicked": "x"}', 400, "no object 'x'"),
        pytest.param(
            "page/write", f'{{"scene": {{"objects": {[0] * 2001}}}}}', 400, "2,000", id="things"
        ),
        ("turn", '{"text": "a", "state": {"belief": 3}}', 400, "conversation state"),
        ("describe", '{"id": "x"}', 400, "no object 'x'"),
        ("say", '{"acts": [{"type": "\\ud800"}]}', 400, "ud800"),
        ("say", '{"acts": [], "phrasebook": "other.yaml"}', 422, "phrasebook: Extra"),
        ("transcribe", "mug.wav", 400, "audio: not readable"),
        pytest.param("transcribe", " " * (MAX_BODY + 1), 413, "at most", id="large"),
    ],
)
def test_bad_requests_are_explained(client, path, body, status, message):
    answer = client.post(path, content=body, headers={"content-type": "application/json"})
    assert answer.status_code == status
    assert message in answer.json()["detail"]


def test_audio_becomes_a_turn(client, post, spoken):
    heard = client.post("transcribe", content=spoken("the red mug").read_bytes()).json()
    assert post("turn", **heard)["chosen"] == ["mug02"]


def test_audio_holds_up_nobody_else(client, post, service, monkeypatch):
    started, finish = threading.Event(), threading.Event()
    monkeypatch.setattr(service, "_transcribe", lambda _: (started.set(), finish.wait(10)))
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(client.post, "transcribe", content=b"sound")
        assert started.wait(10)
        post("resolve", text="the red mug")
        post("turn", text="the red mug")
        assert not slow.done()
        finish.set()


def test_a_long_list_of_moves_is_checked_throughout():
    moved = {f"box{x}": (x, 0, 0) for x in range(250)}
    assert Changes(moved=moved).moved == moved
    with pytest.raises(ValueError, match=r"moved\.last"):
        Changes(moved=moved | {"last": 0})


def test_recent_arrangements_stay_warm_and_old_ones_are_freed():
    rooms, resolver = Rooms(KITCHEN), Resolver()

    def room(x):
        return rooms.after(Changes(moved={"mug01": (x, 0.0, 0.0)}))

    assert rooms.after(Changes()) is KITCHEN
    first = weakref.ref(room(0.0))
    Describer(resolver, first()).describe("mug01")
    assert room(0.0) is first()
    for x in range(1, 20):
        room(float(x))
    gc.collect()
    assert first() is None


def test_stated_relations_last_while_things_move_together():
    mug = {"id": "mug", "label": "mug", "position": [0, 0, 1], "relations": {"on": "tray"}}
    rooms = Rooms(Scene([mug, {"id": "tray", "label": "tray", "position": [0, 0, 0.9]}]))
    assert rooms.after(Changes(moved={"mug": (2, 0, 1), "tray": (2, 0, 0.9)}))["mug"].relations
    assert not rooms.after(Changes(moved={"mug": (2, 0, 1)}))["mug"].relations


def test_getting_the_scene_takes_up_an_edit_but_not_a_fault(serve, tmp_path):
    (path := tmp_path / "shed.yaml").write_text("objects: [{id: rake1, label: rake}]")
    url = serve(create_app([playground_router(Service(ServedScene.of_file(path)))]))
    with httpx.Client(base_url=f"{url}/api", trust_env=False) as client:
        for text, status in [("objects: [{id: hoe1, label: hoe}]", 200), ("objects: [", 400)]:
            path.write_text(text)
            assert client.get("scene").status_code == status
            assert client.post("resolve", json={"text": "the hoe"}).json()["chosen"] == ["hoe1"]
