"""Seeded random input: only InputError may be raised, and nothing may take long."""

from contextlib import suppress
from random import Random

import pytest

from whichone import Act, InputError, Phrasebook, Planner
from whichone.generate.acts import MAX_TEXT

WORDS = (
    "the a an it I you there is are was 's 're not don't do would like to leave leaving located at "
    "on in of from and but , : ; . ? ! \" ( ) {} {} {} {month} {ordinal} {}{} ${}. {}'s which who "
    "how about what number city tickets ticket(s) Sorry Please Booking has up available It's Dr. "
    "check out no \u00e9 \u0130 \u2019s \U0001f600 \\ 8"
).split()
TYPES = ("inform", "offer", "confirm", "request", "implicit-confirm", "inform_count", "greet")
SLOTS = ("date", "time", "city", "count", "return_date", "name")


@pytest.mark.parametrize("seed", range(4))
def test_random_sentences_keep_their_values(seed):
    random = Random(seed)
    for _ in range(150):
        kind = random.choice(TYPES)
        book = Phrasebook(
            {
                f"{kind}({slot})": " ".join(random.choices(WORDS, k=random.randint(1, 7)))
                for slot in random.sample(SLOTS, 3)
            }
        )
        acts = [
            Act(kind, entry.key.slot, tuple(f"<{at}.{n}>" for n in range(entry.gaps)))
            for at, entry in enumerate(book)
        ]
        for text, _, _ in Planner(book).alternatives(acts):
            assert all(text.count(value) == 1 for act in acts for value in act.values), text


def test_random_acts_are_read_or_refused():
    random = Random(0)
    for _ in range(5000):
        text = "".join(random.choices("ab((=))||\\ \n\0{}\u00e9", k=random.randint(0, 9)))
        with suppress(InputError):
            act = Act.parse(text)
            assert Act.from_dict(act.to_dict()) == act


@pytest.mark.parametrize("part", [" ", "(", ")", "=", "|", "\\|", " )", "a "])
def test_a_long_act_is_refused(part):
    for opening in "a", "a(", "a(b=":
        with pytest.raises(InputError):
            Act.parse(f"{opening}{part * 50_000}(x")


@pytest.mark.parametrize("part", ["of it ", "to go ", "a bus of ", "Hi. ", ", ", ",", "is ", "a"])
def test_a_long_sentence_is_said(part):
    for repeats in 19, 28, (MAX_TEXT - 20) // len(part):
        planner = Planner(Phrasebook({"inform(a)": f"It is {part * repeats} {{}}"}))
        assert planner.say(["inform(a=X)", "inform(a=Y)"]).count("Y") == 1
