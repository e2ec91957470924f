"""Whole requests: their steps, the talk about each role, and questions about the scene."""

import json
import random
from pathlib import Path

import numpy as np
import pytest

from whichone import (
    Conversation,
    InputError,
    Resolver,
    Scene,
    Thing,
    Transcript,
    example,
    interpret,
)
from whichone.dialogue.state import State

GALLEY = Scene.load(Path(__file__).parents[1] / "cases" / "given" / "galley.json")

# What is said -> the decision, or each step as action(role=ids ...) | words in the reply
DIALOGUES = """
put the block in the bowl -> ask | block
the green one -> ask | the blue bowl, or the white bowl
blue -> put(theme=block_g goal=in:bowl_b)
no, the white bowl -> put(theme=block_g goal=in:bowl_w)
no, the red block -> put(theme=block_r goal=in:bowl_w)
no, on the tray -> put(theme=block_r goal=on:tray)
now put the potato there -> put(theme=potato goal=on:tray)
pick it up -> take(theme=potato)
thanks -> none

put the red block in the bowl -> ask
no, the green block -> ask | bowl
put it in the white one -> put(theme=block_g goal=in:bowl_w)

put the cup on the tray -> ask
never mind -> none
yes -> none

put the cup on the tray -> ask
open the door -> open(theme=door)
close it -> close(theme=door)

put the blue block on the tray -> none | I don't see a blue block
the red one -> put(theme=block_r goal=on:tray)

the cup -> ask
bring me the one on my left -> bring(theme=cup_l goal=at:speaker)

put the red block in the bowl -> ask
the door is squeaky -> ask
the blue one -> put(theme=block_r goal=in:bowl_b)

where is the apple -> answer | in the refrigerator
what colour is it -> answer | green
take it out -> take(theme=apple)

what's in the bowl -> ask
the blue one -> answer | I don't see anything

is the apple in the fridge -> answer | Yes

is the apple on the tray -> answer | No

stack the red block on the other block -> put(theme=block_r goal=on:block_g)

put the red block on the tray and the green block in the blue bowl -> \
put(theme=block_r goal=on:tray) put(theme=block_g goal=in:bowl_b)

open the fridge door, put the potato inside, then close the door -> \
open(theme=fridge) put(theme=potato goal=in:fridge) close(theme=fridge)

take the apple out of the fridge -> take(theme=apple source=fridge)

put the sponge on the floor -> put(theme=sponge goal=on:floor)

come here -> go(goal=at:speaker)

take all the cups but don't touch the one on my left -> take(theme=cup_r)

put the red block on the tray when I leave -> none | right away

take the apple out of the fridge and shut it -> take(theme=apple source=fridge) close(theme=fridge)

bring the potato, no, the sponge -> bring(theme=sponge goal=at:speaker)

open it -> ask
the window -> open(theme=window)

wipe the table with the sponge -> clean(theme=table tool=sponge)
"""


def written(step):
    roles = {name: getattr(step, name) for name in ("theme", "goal", "source", "tool")}
    said = (
        f"{name}={role.relation}{':' * bool(role.relation)}"
        + ",".join(role.ids or (role.area or role.person,))
        for name, role in roles.items()
        if role
    )
    return f"{step.action}({' '.join(said)})"


def outcome(result):
    return " ".join(map(written, result.steps)) or result.decision


@pytest.mark.parametrize("model", ["rules", "default"])
@pytest.mark.parametrize("lines", DIALOGUES.strip().split("\n\n"), ids=lambda each: each[:40])
def test_a_dialogue_survives_being_stored_between_turns(lines, model):
    resolver, stored = Resolver(model), State().to_dict()
    for line in lines.splitlines():
        said, expected = line.split(" -> ")
        wanted, _, words = expected.partition(" | ")
        talk = Conversation(GALLEY, resolver=resolver, state=State.from_dict(stored))
        result, stored = talk.hear(said), json.loads(json.dumps(talk.state.to_dict()))
        assert outcome(result) == wanted, said
        assert words in result.reply, said


def box(id_, label, x, z, size, **fields):
    return {"id": id_, "label": label, "position": [x, 1, z], "size": size, **fields}


@pytest.mark.parametrize(
    ("plate_at", "apple_at", "expected"),
    [((3, 0.91), (3, 0.96), "on:table"), ((0, 0.76), (3.4, 0.94), "on:plate")],
)
def test_the_scene_settles_where_a_theme_ends(plate_at, apple_at, expected):
    things = [box("table", "table", 0, 0.375, [1, 1, 0.75])]
    things += [box("counter", "counter", 3, 0.45, [1.5, 1, 0.9])]
    things += [box("plate", "plate", *plate_at, [0.25, 0.25, 0.02])]
    things += [box("apple", "apple", *apple_at, [0.08] * 3)]
    result = interpret("put the apple on the plate on the table", Scene(things))
    assert outcome(result) == f"put(theme=apple goal={expected})"


def test_a_goal_may_name_a_finer_place():
    (step,) = interpret("put the potato on the table, next to the white bowl", GALLEY).steps
    assert step.goal.ids == ("table",)
    assert np.linalg.norm(np.subtract(step.goal.point, GALLEY["bowl_w"].position)) < 0.3


def test_each_theme_gets_a_point_of_its_own():
    (step,) = interpret("put both cups on the tray", GALLEY).steps
    assert step.goal.point == step.goal.points[0]
    assert np.linalg.norm(np.subtract(*step.goal.points)) >= 0.08


def test_transcripts_that_ask_for_different_things_are_confirmed():
    heard = [Transcript("open the door", 0.55), Transcript("close the door", 0.45)]
    for answer, expected in (
        ("yes", "open(theme=door)"),
        ("no", "none"),
        ("yes, tomorrow", "none"),
    ):
        talk = Conversation(GALLEY)
        assert talk.hear(heard).reply == "Shall I open the door?"
        assert outcome(talk.hear(answer)) == expected


def test_a_thing_that_has_gone_is_not_acted_on():
    talk = Conversation(GALLEY)
    talk.hear("put the red block in the bowl")
    talk.scene = GALLEY.without("block_r")
    assert talk.hear("the blue one").reason == "gone"


def pointing_at(id_):
    direction = np.subtract(GALLEY[id_].position, [0, 0, 1.4]).tolist()
    ray = {"origin": [0, 0, 1.4], "direction": direction}
    return GALLEY.with_people({"position": [0, 0, 1.6], "facing": [0, 1], "pointing": ray})


def test_pointing_chooses_among_things_that_fit():
    assert interpret("pick up that cup", pointing_at("cup_r")).chosen == ("cup_r",)
    assert interpret("open that", pointing_at("window")).chosen == ("window",)
    assert interpret("pick up the red block", pointing_at("block_g")).chosen == ("block_r",)


def test_what_is_at_hand_is_preferred_but_never_instead_of_a_fit():
    cups = [box("near", "cup", 0, 1, [0.1] * 3, color="blue")]
    cups += [box("far", "cup", 4, 1, [0.1] * 3, color="red")]
    scene = Scene(cups, listener={"position": [0, 0.4, 1.5], "facing": [0, 1]})
    assert interpret("pick up the cup", scene).chosen == ("near",)
    assert "near" not in interpret("pick up the red cup", scene).chosen
    assert not interpret("pick up the green cup", scene).chosen
    assert not interpret("pick up the hammer", scene).chosen


@pytest.mark.parametrize(
    ("described", "meant"),
    [
        ("the mug", "near"),
        ("the mug on the right", "far"),
        ("the mug next to the laptop", "far"),
        ("the mug by the kettle", "behind"),
        ("the mug furthest from you", None),
        ("the egg", None),
    ],
)
def test_a_listener_that_shares_the_view_goes_by_the_words_first(described, meant):
    places = {"near": (-0.3, 1), "far": (1, 2.5), "behind": (0, -3)}
    things = [Thing(id_, "mug", (*at, 0.8), (0.1,) * 3) for id_, at in places.items()]
    others = {"laptop": (1.2, 2.5), "kettle": (0.2, -3), "cup": (0, 1), "potato": (-0.5, 1)}
    things += [Thing(label, label, (*at, 0.8), (0.1,) * 3) for label, at in others.items()]
    scene = Scene(things, listener={"position": [0, 0, 1.5], "facing": [0, 1]})
    chosen = interpret(f"pick up {described}", scene).chosen
    assert chosen == (meant,) if meant else "near" not in chosen and "potato" not in chosen


def test_what_the_listener_holds_can_be_described():
    scene = GALLEY.with_people(listener={"position": [0, 3, 1.2], "holding": ["cup_r"]})
    assert interpret("wash the cup you're holding", scene).chosen == ("cup_r",)
    assert outcome(interpret("hand it over", scene)) == "bring(theme=cup_r goal=at:speaker)"
    watched = scene.with_people({"position": [2, -2, 1.6], "facing": [0, 1]})
    assert interpret("pick up the cup", watched).decision == "ask"


def test_a_machine_declines_what_it_cannot_do(tmp_path):
    words = tmp_path / "words.toml"
    words.write_text('[verbs]\nput = "wang"\npeel = "peel, skin"\n')
    arm = Resolver(words=[words], can=["put", "peel"])
    assert outcome(arm.interpret("wang the potato in the sink", GALLEY)).startswith("put(")
    assert outcome(arm.interpret("skin the potato", GALLEY)) == "peel(theme=potato)"
    assert arm.interpret("peel the potato and open the door", GALLEY).reason == "unable"
    with pytest.raises(InputError, match="'fly' is no action"):
        Resolver(can=["fly"])


def test_a_stored_task_is_checked():
    talk = Conversation(GALLEY)
    talk.hear("put the red block in the bowl")
    stored = talk.state.to_dict()
    stored["task"]["focus"] = 7
    with pytest.raises(InputError, match="conversation state"):
        State.from_dict(stored)


def test_any_turns_in_any_order_end_cleanly():
    turns = [line.split(" -> ")[0] for line in DIALOGUES.splitlines() if line]
    words, chance, talk = " ".join(turns).split(), random.Random(0), Conversation(GALLEY)
    for _ in range(1200):
        garbled = " ".join(chance.choices(words, k=chance.randint(0, 14)))
        result = talk.hear(chance.choice([garbled, *chance.sample(turns, 2)]))
        talk.state = State.from_dict(talk.state.to_dict())
        assert result.reply
        assert result.explain()
        assert bool(result.steps) == (result.decision == "act")
        assert all(id_ in GALLEY for id_ in (*result.chosen, *result.answer))


def test_a_gapped_theme_is_of_the_last_themes_kind():
    result = interpret("put the red block on the tray and the green one on the table", GALLEY)
    assert [step.theme.ids for step in result.steps] == [("block_r",), ("block_g",)]


def test_a_themes_place_is_not_heard_as_its_goal():
    talk = Conversation(Scene.load(example("kitchen")))
    reply = talk.hear("put the blue mug by the laptop next to the kettle").reply
    assert reply == "OK, I'll take the mug on the white table and put it next to the kettle."
