"""Figures 2 and 4 of the SPoT paper, and the combinations that would change the meaning."""

from functools import partial
from pathlib import Path

import pytest

from whichone import Act, Phrasebook, Planner
from whichone.generate.clauses import analyse
from whichone.generate.conjunction import conjunction
from whichone.generate.folding import adjective, relative_clause
from whichone.generate.merges import merge, merge_general, soft_merge, soft_merge_general
from whichone.generate.patterns import leaves_of, pattern_of
from whichone.generate.template import Template
from whichone.generate.trees import period

TRAVEL = Phrasebook.load(Path(__file__).parents[2] / "examples" / "travel.yaml")
NEWARK, DALLAS = "implicit-confirm(orig-city=Newark)", "implicit-confirm(dest-city=Dallas)"
WHAT_TIME, LEAVES = "request(depart-time)", "inform(depart-time=5)"
FIGURE_1 = [
    NEWARK,
    DALLAS,
    "implicit-confirm(month=9)",
    "implicit-confirm(day-number=1)",
    WHAT_TIME,
]


@pytest.mark.parametrize(
    ("operation", "first", "second", "result"),
    [
        (merge, NEWARK, "implicit-confirm(depart-time=5)", "You are leaving at 5 from Newark."),
        (merge_general, WHAT_TIME, NEWARK, "What time would you like to leave from Newark?"),
        (soft_merge, NEWARK, DALLAS, "You are traveling from Newark to Dallas."),
        (
            partial(soft_merge_general, manner=TRAVEL.manner),
            WHAT_TIME,
            DALLAS,
            "What time would you like to fly to Dallas?",
        ),
        (conjunction, NEWARK, DALLAS, "You are leaving from Newark and you are going to Dallas."),
        (
            relative_clause,
            LEAVES,
            "inform(arrive-time=9)",
            "Your flight, which leaves at 5, arrives at 9.",
        ),
        (adjective, LEAVES, "inform(nonstop=True)", "Your nonstop flight leaves at 5."),
        (
            lambda first, second: [period(first.tree, second.tree)],
            NEWARK,
            DALLAS,
            "You are leaving from Newark. You are going to Dallas.",
        ),
    ],
)
def test_figure_4(operation, first, second, result):
    pattern, values = pattern_of([first, second], TRAVEL)
    trees = operation(*(analyse(leaves[0].tree) for leaves in leaves_of(pattern)))
    assert result in [Template.of(tree).fill(values) for tree in trees]


def test_every_alternative_of_figure_2_is_sampled():
    planners = (Planner(TRAVEL, seed=seed) for seed in range(6))  # alternative 8 is rare
    texts = {each.text for planner in planners for each in planner.alternatives(FIGURE_1, 1000)}
    assert texts >= {
        "What time would you like to travel on September the 1st to Dallas from Newark?",
        "Leaving on September the 1st. What time would you like to travel from Newark to Dallas?",
        "Leaving in September. Leaving on the 1st. "
        "What time would you, traveling from Newark to Dallas, like to leave?",
    }


def test_twenty_distinct_plans_by_default():
    assert len({each.text for each in Planner(TRAVEL).alternatives(FIGURE_1)}) == 20


def wordings(kind, *sentences):
    """Every wording of some acts of one type. Each is "slot: sentence"; the values are A, B..."""
    pairs = [sentence.split(": ") for sentence in sentences]
    book = Phrasebook({f"{kind}({slot})": text for slot, text in pairs})
    acts = [
        Act(kind, slot, ("ABCDE"[at],) * text.count("{}")) for at, (slot, text) in enumerate(pairs)
    ]
    return [each.text for each in Planner(book).alternatives(acts, 200)]


@pytest.mark.parametrize(
    ("kind", "sentences", "expected"),
    [
        (
            "confirm",
            [
                "name: Booking a table at {}.",
                "city: The city is {}.",
                "time: The reservation is at {}.",
                "party_size: The reservation is for {} people.",
            ],
            "Please confirm: Booking a table at A in B at C for D people.",
        ),
        (
            "confirm",
            ["name: Booking tickets for {}.", "count: The number of tickets is {}."],
            "Please confirm: Booking B tickets for A.",
        ),
        (
            "confirm",
            ["time: The bus leaves at {}.", "goal: The destination is {}."],
            "Please confirm: The bus leaves for B at A.",
        ),
        (
            "confirm",
            ["a: You want a seat on the bus leaving from {}.", "b: The bus is going to {}."],
            "Please confirm: You want a seat on the bus leaving from A to B.",
        ),
        ("offer", ["city: located in {}", "name: {} is a salon"], "B is a salon located in A."),
        ("offer", ["a: {} is a salon", "date: on {}"], "A is a salon. How about on B?"),
        ("offer", ["a: It has {} beds and", "b: {} baths."], "It has A beds and B baths."),
        ("offer", ["a: There is a bus.", "b: It costs {}."], "There is a bus that costs B."),
        ("offer", ["a: I suggest {}", "b: which costs {}"], "I suggest A, which costs B."),
        ("offer", ["a: {} is a hotel.", "b: It is a {} star hotel."], "A is a B star hotel."),
        ("inform", ["a: The lamp is on.", "b: The fan is on."], "The lamp and the fan are on."),
        ("inform", ["a: It's red.", "b: It's from {}."], "It's red and is from B."),
        (
            "inform",
            ["a: The kiln glows at {}.", "b: The kiln hums at {}."],
            "The kiln glows at A. It hums at B.",
        ),
        (
            "inform",
            ["a: The room has a safe.", "b: The price of the room is {}."],
            "The room has a safe. The price is B.",
        ),
        (
            "inform",
            ["a: They serve wine.", "b: They do not have music."],
            "They serve wine but do not have music.",
        ),
    ],
)
def test_other_domains_combine(kind, sentences, expected):
    assert expected in wordings(kind, *sentences)


@pytest.mark.parametrize(
    ("kind", "sentences", "kept"),
    [
        ("inform", ["a: They do not serve wine.", "b: They have music."], "hey have music"),
        ("inform", ["a: The fare is not refundable.", "b: The fare costs {}."], "not refundable"),
        ("inform", ["a: The flight leaves at {}.", "b: The return flight leaves on {}."], "return"),
        ("inform", ["a: The parcel arrives on {}.", "b: The parcel is in {}."], "is in B"),
        ("inform", ["a: The doctor speaks {}.", "b: The doctor, sadly, is away."], "The doctor,"),
        ("inform", ["a: The price is {}.", "b: It has {} stops."], "t has B stops"),
        ("inform", ["a: It's from {}.", "b: It's got {} stars."], "It's got B"),
        ("inform", ["a: Sorry, it is late.", "b: It costs {}."], "It costs B."),
        ("confirm", ["a: You leave at {}.", "return_date: You leave on {}."], "leave on B"),
        ("request", ["a: Do you want wifi?", "b: Do you want a view?"], "wifi? Do"),
    ],
)
def test_meaning_survives(kind, sentences, kept):
    assert all(kept in text for text in wordings(kind, *sentences))


def test_a_merge_leaves_no_fragment_behind():
    sentences = "a: It is happening at {}.", "date: It is happening on {}", "time: starting at {}."
    assert all("starting at C" in text for text in wordings("offer", *sentences))


def test_requests_and_confirmations_still_ask():
    acts = ["request(depart-time)", "confirm(orig-city=Newark)", "confirm(dest-city=Dallas)"]
    for text, _, _ in Planner(TRAVEL).alternatives(acts):
        assert text.startswith("Please confirm: ")
        assert text.endswith(". What time would you like to leave?")


@pytest.mark.parametrize(
    ("first", "second", "misleading"),
    [
        ("You paid {}.", "You paid {}.", "paid X and Y"),
        ("I will leave at {}.", "I put it on the {}.", "and put"),
        ("I turned off the {}.", "The {} has finished.", "X and the Y"),
    ],
)
def test_a_conjunction_cannot_be_heard_another_way(first, second, misleading):
    planner = Planner(Phrasebook({"inform(one)": first, "inform(other)": second}))
    texts = [each.text for each in planner.alternatives(["inform(one=X)", "inform(other=Y)"])]
    assert not any(misleading in text for text in texts)
