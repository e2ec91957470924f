"""What the agent makes of sentences, without any socket."""

import random
from dataclasses import replace
from pathlib import Path

import pytest
from house import DEVICES, HOME, House, done, reached

from whichone import Transcript
from whichone.errors import InputError
from whichone.homeassistant import agent as agents
from whichone.homeassistant.act.replies import HANDED_OVER
from whichone.homeassistant.find.overlay import load_overlay
from whichone.homeassistant.home import Entity, Home, Status
from whichone.homeassistant.transcripts import likeliest
from whichone.homeassistant.wyoming.events import events_of

OVERLAY = Path(__file__).parents[2] / "examples" / "overlay.yaml"
BLOCKS = (Path(__file__).parent / "dialogues.txt").read_text().split("\n\n")
DIALOGUES = [block.strip().splitlines() for block in BLOCKS if not block.startswith("#")]


def outcome(reply):
    kind = "pass" if reply.kind in HANDED_OVER else reply.kind.replace("question", "ask")
    return "; ".join(done(reply)) or kind


@pytest.mark.parametrize("lines", DIALOGUES, ids=lambda lines: lines[lines[0][0] == "@"][:50])
def test_a_dialogue(say, lines):
    area = lines[0][1:] if lines[0].startswith("@") else None
    for line in lines[bool(area) :]:
        text, expected = line.split(" -> ")
        expected, _, words = expected.partition(" | ")
        reply = say(text, area)
        assert outcome(reply) == expected, (text, reply.text)
        assert words in reply.text


def test_any_words_end_cleanly_and_let_no_one_in(house):
    """No turn here has the verbs that would open a way in, nor a yes."""
    said = " ".join(line.split(" -> ")[0] for lines in DIALOGUES for line in lines)
    words = sorted(set(said.split()) - {"unlock", "open", "yes", "undo", "up", "is"})
    chance = random.Random(0)
    for _ in range(3000):
        text = " ".join(chance.choices(words, k=chance.randint(0, 7)))
        reply = house.say(text, chance.choice([None, *HOME.areas]))
        assert reply.text or reply.commands[0].template, text
        assert house.states["lock.back"].state == "locked", text
        assert not any(id_ in reply.text for id_ in DEVICES), text


@pytest.mark.parametrize("state", ["unknown", "unavailable", "", "3.5e400", "on"])
@pytest.mark.parametrize("value", [None, "high", -1, float("nan"), [], True])
def test_odd_states_end_cleanly(house, state, value):
    for id_, status in house.states.items():
        house.states[id_] = Status(state, dict.fromkeys(status.attributes, value))
    for line in (line for lines in DIALOGUES for line in lines if " -> " in line):
        reply = house.agent.hear(line.split(" -> ")[0], "talk", "kitchen")
        assert reply.text or reply.commands


def test_a_question_is_answered_within_its_own_conversation(house):
    hear = house.agent.hear
    assert hear("turn on the ceiling light", "a").kind == "question"
    assert not hear("the one in the bedroom", "b").commands
    assert reached(hear("the one in the bedroom", "a")) == {"light.bedroom"}


def test_a_confirmation_lapses_with_the_entity():
    house = House()
    house.say("open the back door")
    house.agent.set_home(replace(HOME, entities={}))
    assert not house.say("yes").commands


def test_conversations_expire_and_are_bounded(monkeypatch):
    monkeypatch.setattr(agents, "MOST_CONVERSATIONS", 2)
    now = [0.0]
    hear = House(clock=lambda: now[0]).agent.hear
    for conversation in "abc":
        hear("open the back door", conversation)
    assert not hear("yes", "a").commands
    assert hear("yes", "c").commands
    hear("open the back door", "c")
    now[0] += agents.MEMORY_SECONDS + 1
    assert not hear("yes", "c").commands


def test_a_long_command_is_refused(say):
    assert "at most 500" in say("lamp " * 200).text


def test_it_follows_what_another_agent_has_done(house):
    house.say("turn on the kettle")
    house.agent.notice("switch.kettle")
    house.agent.notice("light.tree")
    assert house.say("turn it off").kind == "question"
    house.agent.overhear("talk", ["light.tree"])
    assert reached(house.say("turn it off")) == {"light.tree"}


def test_what_failed_is_not_reported_as_done(say):
    said = say("turn on lamp 1 and lamp 2").text_after({"light.lamp_2"})
    assert said == "OK, I turned on Lamp 1. Sorry, I couldn't turn on Lamp 2."


def test_a_name_is_never_a_template():
    agent = agents.Agent()
    agent.set_home(Home({"switch.a": Entity("switch.a", ("Urn {{ big }}",))}))
    (event,) = events_of(agent.hear("turn on urn big"), None)
    assert "Urn" in event.text
    assert "{" not in event.text


def test_wyoming_has_one_acknowledgement_and_no_services(say):
    texts = [getattr(e, "text", None) for e in events_of(say("turn on lamp 1 and lamp 2"), None)]
    assert [*filter(None, texts)] == ["OK, I turned on Lamp 1 and Lamp 2."]
    (event,) = events_of(say("set the thermostat to cool"), None)
    assert event.event().type == "not-recognized"


@pytest.mark.parametrize(
    ("text", "id_"),
    [
        ("turn on the lamp next to the sofa", "light.lamp_1"),
        ("turn on the lamp next to the couch", "light.lamp_1"),
        ("turn off the green lamp", "light.lamp_2"),
        ("set the lamp by the window to 40%", "light.lamp_2"),
    ],
)
def test_an_overlay_describes_entities(text, id_):
    assert reached(House(overlay=load_overlay(OVERLAY)).say(text)) == {id_}


@pytest.mark.parametrize("answer", ["next to the sofa", "the white one"])
def test_an_overlay_serves_for_answers(answer):
    house = House(overlay=load_overlay(OVERLAY))
    assert house.say("turn on the lamp", "living").kind == "question"
    assert reached(house.say(answer, "living")) == {"light.lamp_1"}


def test_the_overlay_cannot_expose_an_entity():
    house = House(overlay=load_overlay(OVERLAY))
    entities = {id_: entity for id_, entity in HOME.entities.items() if id_ != "light.lamp_1"}
    house.agent.set_home(replace(HOME, entities=entities))
    assert not reached(house.say("turn on the white lamp"))


def test_a_bad_overlay_is_named(tmp_path):
    (path := tmp_path / "overlay.yaml").write_text("objects: [{id: light.a, relations: {on: x}}]")
    with pytest.raises(InputError, match=r"overlay\.yaml.*'x'"):
        load_overlay(path)


@pytest.mark.parametrize(
    ("heard", "chosen"),
    [
        ({"turn on the cattle": 0.8, "turn on the kettle": 0.2}, 1),
        ({"turn on lamp too": 0.4, "turn on lamp 2": 0.35, "turn on the lamp two": 0.25}, 1),
        ({"add cattle feed to groceries": 0.9, "add kettle feed to groceries": 0.1}, 0),
        ({"who won the match": 0.97, "turn on the kettle": 0.03}, 0),
        ({"turn on the jacuzzi": 0.999, "turn on the coffee": 0.001}, 0),
    ],
)
def test_the_transcript_that_makes_sense_is_chosen(house, heard, chosen):
    transcripts = [Transcript(*each) for each in heard.items()]
    assert likeliest(transcripts, house.agent) == [*heard][chosen]


@pytest.mark.parametrize(
    ("first", "second", "shared"),
    [
        ("turn on lamp 1", "turn on lamp 2", "turn on lamp"),
        ("set lamp 1 to 15", "set lamp 1 to 50", "set lamp 1 to"),
    ],
)
def test_two_likely_actions_leave_only_what_both_say(house, first, second, shared):
    assert likeliest([Transcript(first, 0.55), Transcript(second, 0.45)], house.agent) == shared
    assert not reached(house.say(shared))


def test_the_other_of_a_thing_that_was_not_found_is_not_found(say):
    assert reached(say("turn on the kettle and the wibble")) == {"switch.kettle"}
    assert say("no, the other one").kind == "not_found"


@pytest.mark.parametrize("form", ["set lamp 1 to {} percent", "turn the radio up by {}", "no, {}"])
def test_a_number_too_long_for_a_float_does_nothing(say, form):
    assert reached(say("set lamp 1 to 40 percent")) == {"light.lamp_1"}
    assert not reached(say(form.format("9" * 400)))


@pytest.mark.parametrize(
    ("text", "item"), [("and eggs please", "eggs"), ("and free-range eggs, too", "free-range eggs")]
)
def test_one_more_item_is_added_without_the_words_after_it(say, text, item):
    say("add milk to the shopping list")
    (command,) = say(text).commands
    assert command.slots["item"] == item
