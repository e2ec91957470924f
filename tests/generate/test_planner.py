import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whichone import Act, InputError, Phrasebook, Planner
from whichone.generate.ranker import Ranker

TRAVEL = Phrasebook.load(Path(__file__).parents[2] / "examples" / "travel.yaml")
PLANNER = Planner(TRAVEL)


def acts_for(entries):
    return [
        Act(e.key.type, e.key.slot, e.key.values or tuple(f"<{at}.{n}>" for n in range(e.gaps)))
        for at, e in enumerate(entries)
    ]


def check_values(planner, entries):
    acts = acts_for(entries)
    found = planner.alternatives(acts)
    assert found[0].text == planner.say(acts)
    assert len({each.text for each in found}) == len(found)
    values = [value for act in acts for value in act.values if value.startswith("<")]
    for each in found:
        assert [each.text.count(value) for value in values] == [1] * len(values)


@settings(deadline=None)
@given(st.lists(st.sampled_from(list(TRAVEL)), min_size=1, max_size=12))
def test_every_value_is_said_once(entries):
    check_values(PLANNER, entries)


def test_threads_get_what_one_thread_gets():
    entries = list(TRAVEL)
    turns = [acts_for(entries[at : at + 5] * 2) for at in range(len(entries)) for _ in range(3)]
    shared = Planner(TRAVEL, ranker=Ranker(Ranker.default().rules))  # with nothing cached
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as pool:
            said = list(pool.map(shared.say, turns))
    finally:
        sys.setswitchinterval(interval)
    assert said == list(map(PLANNER.say, turns))


@pytest.mark.parametrize(
    ("sentences", "values", "text"),
    [
        (["You want {} tablet(s)."], ["1"], "You want 1 tablet."),
        (["You want {} tablet(s)."], ["2"], "You want 2 tablets."),
        (['The message is "{}".'], ["Fix it!"], 'The message is "Fix it!"'),
        (['It says "Stop."'], [], 'It says "Stop."'),
        (["There are {} cats", "There are {} dogs"], ["3", "1"], "There are 3 cats and 1 dog."),
    ],
)
def test_authors_habits(sentences, values, text):
    book = Phrasebook({f"inform(s{at})": each for at, each in enumerate(sentences)})
    acts = [Act("inform", f"s{at}", values[at : at + 1]) for at in range(len(sentences))]
    assert Planner(book).say(acts) == text


@pytest.mark.parametrize("value", [True, "true", "TRUE"])
def test_a_boolean_has_any_case(value):
    assert PLANNER.say([Act("inform", "nonstop", (value,))]) == "Your flight is nonstop."


def test_no_clause_hangs_on_a_pronoun():
    acts = ["implicit-confirm(dest-city=Dallas)", "implicit-confirm(month=9)", "request(date)"]
    assert "you," not in PLANNER.say(acts).lower()


def test_a_cached_plan_follows_new_values():
    assert PLANNER.say(["inform_count(flights=2)"]) == "I found 2 flights."
    assert PLANNER.say(["inform_count(flights=1)"]) == "I found 1 flight."


@pytest.mark.parametrize(
    "text", ["bye", "ask(date)", "say(a=x (y)=z)", r"ask(a=x\|y|z)", r"a(b=C:\ |x)"]
)
def test_acts_round_trip(text):
    act = Act.parse(text)
    assert str(act) == text
    assert Act.from_dict(act.to_dict()) == act


@pytest.mark.parametrize(
    ("acts", "message"),
    [
        ([], "at least one act"),
        ("goodbye", "a list of acts"),
        (["goodbye"] * 101, "at most 100 acts"),
        (["inform(prise=5)"], r"inform\(price\).*add `inform\(prise\): ... {}.`"),
        (["request(date=Monday)"], "takes 0 or 2 values, not 1"),
        (["inform(price"], "is not an act"),
        ([{"type": "inform", "slot": "price", "values": [4.5]}], "as text"),
        ([{"type": "inform", "slot": "price", "values": "45"}], "must be a list"),
    ],
)
def test_bad_acts(acts, message):
    with pytest.raises(InputError, match=message):
        PLANNER.say(acts)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: Hi.\nb(c): {} is nice.", 'line 2: .* write "{} is nice."'),
        ("a: Hi.\nb: Note: it is {}.", 'line 2: .* write "Note: it is {}."'),
        ("a:\xa0Hi.\nb: Bye.", "line 1: a no-break space"),
        ("a: {}", "put quotes round"),
        ("a: It costs {price}.", "write {} where a value goes"),
        ("a:", "write a sentence"),
        ("- a", "has lines such as"),
    ],
)
def test_bad_phrasebooks(tmp_path, text, message):
    (path := tmp_path / "book.yaml").write_text(text, "utf-8")
    with pytest.raises(InputError, match=message):
        Phrasebook.load(path)


def test_yaml_scalars_stay_text(tmp_path):
    (path := tmp_path / "book.yaml").write_text("no: No\ninform(code): 007")
    assert Planner(path).say(["no", "inform(code)"]) == "No. 007."
