"""Learning a house style, keeping it in a file, and saying turns with it."""

import json
from itertools import permutations

import pytest

from whichone import InputError, Phrasebook, Planner, Wordings
from whichone.cli import main
from whichone.generate.paraphrase import is_paraphrase, topic_of
from whichone.generate.wordings import Wording

BOOK = {
    "confirm(name)": "Booking a table at {}.",
    "confirm(party_size)": "The reservation is for {} people.",
    "confirm(date)": "The date is {}.",
    "inform(price)": "The room costs {} per night.",
    "inform(wifi=False)": "The room does not have wifi.",
    "inform(origin)": "The origin station is {}.",
    "request(name)": "Do you have a restaurant in mind?",
    "request(date)": "Which day do you want?",
    "request(time)": "What time do you want?",
    "notify_success(send)": "Your transfer has been initiated.",
    "notify_failure(book)": "Sorry, I could not book it.",
    "offer(name)": "How about {}?",
    "inform_count(find)": "I found {} restaurants.",
    "req_more": "Anything else?",
}
STYLE = "You want a table for {1} people at {0} on {2}, correct?"


def rows(text, more=()):
    for name, size in ("Sino", "2"), ("Aroma", "4"), ("Zizzi", "6"), ("Cotto", "3"):
        acts = [
            f"confirm(name={name})",
            f"confirm(party_size={size})",
            "confirm(date=May 4)",
            *more,
        ]
        yield {"phrasebook": "book.json", "acts": acts, "human": text.format(name, size, "May 4")}


@pytest.fixture
def learn(tmp_path):
    def learn(turns):
        (tmp_path / "book.json").write_text(json.dumps(BOOK))
        (tmp_path / "turns.jsonl").write_text("\n".join(map(json.dumps, turns)))
        code = main(["wordings", str(tmp_path / "turns.jsonl"), "--out", str(tmp_path / "w.yaml")])
        return tmp_path / "w.yaml" if code == 0 else None

    return learn


ACTS = ["confirm(date=tomorrow)", "confirm(party_size=1)", "confirm(name=Ikea {0})"]
SAID = "You want a table for 1 person at Ikea {0} tomorrow, correct?"


def test_a_wording_is_learned_and_suits_new_values(learn, capsys):
    path = learn(rows(STYLE))
    assert "for {party_size} people at {name} on {date}" in path.read_text()
    main(["say", str(path.with_name("book.json")), *ACTS, "--wordings", str(path)])
    assert capsys.readouterr().out.endswith(SAID + "\n")
    found = Planner(Phrasebook(BOOK), wordings=path).alternatives(ACTS)
    assert [each.text for each in found[:2]] == [SAID, Planner(Phrasebook(BOOK)).say(ACTS)]


def test_a_part_of_a_turn_is_learned_and_used_in_another(learn):
    path = learn(rows(STYLE + " Is there anything else I can help with?", ["req_more"]))
    planner = Planner(Phrasebook(BOOK), wordings=path)
    assert planner.say([*ACTS, "request(time)"]) == SAID + " What time do you want?"


def test_what_every_writer_adds_is_still_not_learned(learn, capsys):
    assert not Wordings.load(learn(rows(STYLE.replace("a table", "a free window table"))))
    assert "words that the acts do not: free, window" in capsys.readouterr().out


def test_an_edited_wording_is_trusted_and_kept(learn):
    path = learn(rows(STYLE))
    path.write_text(path.read_text().replace("You want", "Splendid! Fancy"))
    assert len(Wordings.load(learn(rows(STYLE)))) == 1
    assert Planner(Phrasebook(BOOK), wordings=path).say(ACTS).startswith("Splendid! Fancy a")


def test_another_phrasebook_borrows_only_what_is_true_of_it(learn):
    path = learn(rows(STYLE))
    alike = BOOK | {"confirm(name)": "You want a table at {}."}
    other = BOOK | {"confirm(name)": "Booking a court at {}."}
    kept = BOOK | {"confirm(name)": {"say": BOOK["confirm(name)"], "keep": "words"}}
    assert Planner(Phrasebook(alike), wordings=path).say(ACTS) == SAID
    for book in other, kept:
        assert Planner(Phrasebook(book), wordings=path).say(ACTS) == Planner(Phrasebook(book)).say(
            ACTS
        )


@pytest.mark.parametrize(
    ("keys", "faithful", "drifting"),
    [
        (["inform(price)"], "The room is {0} per night, that is the price.", "The room costs {0}."),
        (["inform(wifi=False)"], "The room doesn't have wifi.", "The room does have wifi."),
        (["inform(origin)"], "You leave from {0} station.", "The station is {0}."),
        (["confirm(name)"], "A table at {0}, correct?", "Your table at {0} is booked, correct?"),
        (["confirm(name)"], "Please confirm a table at {0}.", "You want a table at {0}."),
        (
            ["inform_count(find)", "offer(name)"],
            "I found {0} restaurants. How about {1}?",
            "I found {0} restaurants called {1}.",
        ),
        (["request(name)"], "Which restaurant?", "What kind of restaurant?"),
        (["request(date)", "request(time)"], "What day and time?", "When?"),
        (["notify_success(send)"], "Your transfer has started.", "Your transfer is complete."),
        (
            ["notify_failure(book)", "offer(name)"],
            "I couldn't book it. How about {0}?",
            "I couldn't book {0}.",
        ),
    ],
)
def test_drift_is_told_from_paraphrase(keys, faithful, drifting):
    book = Phrasebook(BOOK)
    entries = [next(each for each in book if str(each.key) == key) for key in keys]
    assert is_paraphrase(faithful, entries, topic_of(book))
    assert not is_paraphrase(drifting, entries, topic_of(book))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{date}", "{day}", r"wording 1: .*\{date\}"),
        (" on {date}", "", "once each"),
        ("  say:", "  sya:", "sya"),
        ("version: 1", "version: 9", "upgrade whichone"),
        ("whichone wordings\nversion", "whichone ranker\nversion", "ranker"),
    ],
)
def test_a_bad_edit_is_named(learn, old, new, message):
    path = learn(rows(STYLE))
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        Wordings.load(path)


def test_a_row_without_a_text_is_named(learn, capsys):
    assert learn([{"phrasebook": "book.json", "acts": ["req_more"]}]) is None
    assert 'turns.jsonl:1: a row needs "human"' in capsys.readouterr().err


def test_a_word_with_two_gaps_takes_its_own_values():
    book = {
        "inform(home)": "We have {}.",
        "inform(away)": "They have {}.",
        "inform(at)": "It is at {}.",
    }
    wordings = Wordings([Wording(book, "It stands {home}-{away} at {at}.")])
    planner = Planner(Phrasebook(book), wordings=wordings)
    for acts in permutations(["inform(home=3)", "inform(away=1)", "inform(at=Leeds)"]):
        assert planner.say(acts) == "It stands 3-1 at Leeds."
