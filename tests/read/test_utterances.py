"""What the first reading of a turn says that it does."""

import random

import pytest

from whichone import Resolver, Scene
from whichone.meaning.concepts import UNSAID
from whichone.meaning.notation import notation

RESOLVER = Resolver("rules")
THINGS = [{"id": label, "label": label} for label in ("mug", "kettle", "book", "table", "lamp")]
SCENE = Scene(THINGS)

# What was said | force and response | each step as verb(themes ~reference)
TURNS = """
Right, I'm off to work.                  | remark           |
He's in the hall.                        | remark           |
it is raining                            | remark           |
I turned off the lamp                    | remark           |
I came in and put the mug on the table   | remark           |
remind me to get the kettle              | remark           |
it is raining, close the door            | request          | close(door)
where is the mug                         | question         | (mug)
is the door open                         | question         | (door)
how hot is the kettle                    | question         | (kettle)
how hot is it outside                    | remark           |
what type of mugs do they sell           | remark           |
can i take more than one carry on        | remark           |
would you mind passing me the kettle     | request          | passing(kettle)
do you mind getting the mug              | request          | getting(mug)
would you mind not opening the door      | refusal          |
set up uber                              | remark           |
get the yelow one                        | request          | get(thing[colour=yellow]~kind)
get a ketle                              | request          | get(any kettle)
get the can                              | request          | get(can)
get the kettle and don't open the door   | request          | get(kettle)
get a mug but don't take the red one     | request | get(any mug[not is(mug[colour=red])])
dim the lamps, don't touch the kitchen   | request | dim(several lamps[not is(kitchen)])
don't touch the kettle                   | refusal          |
don't touch the kettle, the mug or me    | refusal          |
don't open the door and get the mug      | refusal          |
you shouldn't open the door              | refusal          |
could you not open the door              | refusal          |
never mind                               | refusal          |
no thanks                                | refusal no       |
leave it                                 | refusal          |
yes but not now                          | refusal          |
no lights on                             | refusal          |
turn on the lamp but not yet             | refusal          |
my wife turned off the lamp              | remark           |
don't forget to turn off the lamp        | request          | turn off(lamp)
no red mugs                              | refusal          |
get the kettle, actually no              | refusal          |
get the mug and wipe the table, cancel   | refusal          |
not the kitchen                          | refusal          | (kitchen)
I don't want the black one               | refusal          | (thing[colour=black]~kind)
not the second                           | refusal          | (thing[nth#2]~kind)
not the kettle or the mug                | refusal          | (kettle & mug)
uh huh                                   | remark yes       |
OK                                       | remark yes       |
none of them                             | remark no        |
not that one                             | remark no        |
can you repeat that                      | remark repeat    |
yes, hang on                             | remark unsure    |
thanks a lot                             | remark thanks    |
yes, and the laptop                      | description also | (laptop)
no, the red one                          | description no   | (thing[colour=red]~kind)
OK the mug                               | description      | (mug)
Right, the mug                           | description      | (mug)
left, no, right                          | description      | (thing[right])
two                                      | description      | (thing[attribute=2])
yes, bring it here                       | request yes      | bring(thing~same)
pick them up                             | request          | pick up(several thing~same)
all of them                              | description      | (all thing~same)
both                                     | description      | (2 thing~same)
I don't mind                             | description      | (any thing~same)
the other one                            | description      | (thing~other)
a different one                          | description      | (any thing~other)
the rest                                 | description      | (several thing~other)
another chair                            | description      | (any chair~other)
the piano one                            | description      | (thing[attribute=piano]~kind)
the red thing                            | description      | (thing[colour=red])
option two                               | description      | (thing[nth#2]~kind)
the first and the last   | description | (thing[nth#1]~kind & thing[nth#-1]~kind)
everything downstairs                    | description      | (all thing[attribute=downstairs])
the desk with more than two mugs         | description      | (desk[with(>=3 mugs)])
at most three chairs                     | description      | (<=3 chairs)
the share nearest the door               | description      | (share[closest(door)])
the microwave door                       | description      | (door[attribute=microwave])
the drill bits                           | description      | (several bits[attribute=drill])
robot, pop the kettle on                 | request          | pop on(kettle)
lamp off                                 | request          | off(lamp)
get the kettle and wipe the table        | request          | get(kettle); wipe(table)
get the kettle wipe the table            | request          | get(kettle); wipe(table)
get the kettle, sorry, get the mug       | request          | get(mug)
get the kettle and the mug               | request          | get(kettle & mug)
get the mug and put it on the table      | request          | get(mug); put(mug)
go to the bed and get the mug            | request          | get(mug[at(bed)])
find the two desks and pick the left one | description      | (desks[grouped/2, left])
"""


def read(text, scene=SCENE):
    return RESOLVER.read(text, scene)[0].parses[0].utterance


def written(step):
    themes = [notation(each) + f"~{each.reference}" * bool(each.reference) for each in step.themes]
    return f"{step.verb}({' & '.join(themes)})"


@pytest.mark.parametrize("row", TURNS.strip().splitlines(), ids=lambda row: row[:41].strip())
def test_force_response_and_steps(row):
    text, act, steps = map(str.strip, row.split("|"))
    utterance = read(text)
    assert f"{utterance.force} {utterance.response}".strip() == act
    assert "; ".join(map(written, utterance.steps)) == steps


@pytest.mark.parametrize(
    "marked",
    [
        "turn on the lamp [at seven]",
        "turn on the lamp [at 7:30 pm]",
        "turn on the lamp [after dinner]",
        "[in 10 minutes] turn on the lamp",
        "[when I leave] turn off the lamp",
        "[if it rains], turn on the lamp",
        "turn off the lamp [before we go to bed]",
        "get the lamp [tomorrow]",
        "turn on the lamp [when you hear the bell]",
        "set the lamp to 50%",
        "set the lamp at 30 percent",
        "get the lamp if you can",
        "when facing the window, the lamp",
        "if you walk in, the lamp",
    ],
)
def test_a_condition_is_no_part_of_the_description(marked):
    utterance = read(marked.replace("[", "").replace("]", ""))
    span = (marked.index("["), marked.index("]") - 1) if "[" in marked else None
    assert utterance.condition == span
    assert [notation(theme) for theme in utterance.graph.targets] == ["lamp"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("book a table for two", "book table two"),
        ("I need the mug for my presentation", ""),
        ("could you please get me the smaller of the two mugs, thanks", ""),
        ("get the stool so I can reach the shelf", ""),
        ("never mind the mug, wipe the table", ""),
        ("get the kettle and don't open the door", ""),
        ("would you mind passing me the kettle", ""),
        ("set up uber", "uber"),
        ("get the red, I mean white, mug", ""),
        ("put the mug on the table and set the lamp to 50%", ""),
    ],
)
def test_unread_words(text, words):
    assert [text[start:end] for start, end in read(text).unread] == words.split()


def test_spans_survive_folding_mending_respacing_and_joining():
    text = "Straße, please ﬁnd the dark blu\u0065\u0301 ketle next to the Trash  Can by the lap top"
    (step,) = read(text, Scene([*THINGS, {"id": "laptop", "label": "laptop"}])).steps
    concepts = list(step.themes[0].walk())
    said = [step, *concepts, *(each for concept in concepts for each in concept.constraints)]
    assert [text[slice(*each.span)] for each in said] == [
        *("ﬁnd", "ketle", "Trash  Can", "lap top"),
        *("dark blu\u0065\u0301", "next to", "by"),
    ]


def test_whatever_has_words_has_a_span_in_the_text():
    words = [word for row in TURNS.splitlines() for word in row.split("|")[0].split()]
    chance = random.Random(0)
    for _ in range(1500):
        text = " ".join(chance.choices(words, k=chance.randint(1, 12)))
        for parse in RESOLVER.read(text, SCENE)[0].parses:
            concepts = [c for theme in parse.utterance.graph.targets for c in theme.walk()]
            said = [c for c in concepts if c.noun]
            said += [each for c in concepts for each in c.constraints if each.words]
            assert all(each.span != UNSAID and text[slice(*each.span)] for each in said), text


def test_a_pronoun_with_nothing_to_mean_is_kept_as_a_landmark():
    (relation,) = read("the mug next to it").graph.targets[0].constraints
    assert [(each.noun, each.reference) for each in relation.landmarks] == [("", "same")]


@pytest.mark.parametrize(
    ("text", "marks"),
    [
        ("the mug on the left", ()),
        ("the mug on my left", ("own", "speaker")),
        ("the mug on your far right", ("own", "extreme", "listener")),
        ("the leftmost mug", ("extreme",)),
        ("the chairs in the front row", ("line",)),
    ],
)
def test_marks(text, marks):
    assert read(text).graph.targets[0].constraints[0].marks == marks


@pytest.mark.parametrize(
    "text",
    [
        "bins 1 through 900",
        "the mug by the door" + " or by the lamp" * 8,
        "the mug" + " that is on the box" * 8,
        "the mug" + " a 1" * 300,
    ],
)
def test_nothing_is_cut_silently(text):
    utterance = read(text)
    assert utterance.is_too_complex
    assert not utterance.steps


@pytest.mark.parametrize(
    "extra", [{"label": "pen"}, {"label": "pen", "name": "Lucky Pen", "area": "Attic"}]
)
def test_an_unrelated_thing_changes_no_reading(extra):
    boxes = [thing | {"position": [0, 0, 0], "size": [1, 1, 1]} for thing in THINGS]
    before, after = Scene(boxes), Scene([*boxes, {"id": "pen", **extra}])
    texts = ["clean the empty one", "open book", "the heat lamp", "turn the lamp back on"]
    for text in [*texts, "mug number twenty one", "dim the lamp"]:
        assert read(text, before) == read(text, after), text


def test_a_description_survives_the_device_that_its_verb_implies():
    (step,) = read("clean the empty one", Scene([*THINGS, {"id": "v", "label": "vacuum"}])).steps
    assert step.device.kinds == ("vacuum",)
    assert written(step) == "clean(thing[attribute=empty]~kind)"


@pytest.mark.parametrize(
    ("text", "theme"),
    [
        ("the thing for heating food", "microwave"),
        ("the thing you use to heat up soup on the table", "microwave[on(table)]"),
        ("the mug next to the thing for boiling water", "mug[next_to(kettle)]"),
        ("something to drink from", "any thing[either(mug, glass)]"),
        ("what you cut bread with", "knife"),
        ("the red thing for cutting paper", "scissors[colour=red]"),
        ("the thing for cutting diamonds", "cutting"),
    ],
)
def test_a_thing_is_found_by_its_purpose(text, theme):
    scene = Scene([*THINGS, *({"id": kind, "label": kind} for kind in ("microwave", "glass"))])
    assert [notation(each) for each in read(text, scene).graph.targets] == [theme]


@pytest.mark.parametrize(
    "text", ["did you turn on the kettle", "the lamp is still on", "what's on tv tonight"]
)
def test_talk_about_a_thing_asks_for_nothing(text):
    assert not RESOLVER.interpret(text, SCENE).steps


def test_the_tail_of_a_long_nbest_list_gets_one_parse_each():
    texts = [f"the mug on the table near the lamp by book {n}" for n in range(100)]
    first, *_, last = RESOLVER.read(texts, SCENE)
    assert len(first.parses) > len(last.parses) == 1
    assert last.parses[0].utterance.graph.targets[0].noun == "mug"
