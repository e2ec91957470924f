import pytest

from whichone import Act, Phrasebook, Planner
from whichone.generate.articles import indefinite_article
from whichone.generate.noun_phrases import coordinate, noun_phrase, prepositional, realize_phrase
from whichone.generate.parser import is_parsed, parse


def say(sentence, *values, slot="x"):
    return Planner(Phrasebook({f"inform({slot})": sentence})).say([Act("inform", slot, values)])


@pytest.mark.parametrize(
    ("sentence", "parses"),
    [
        ("The kiln glows at {} degrees.", True),
        ("There's a nice house located at {}.", True),
        ("Sorry, I couldn't find it.", True),
        ("How many people is the cab for?", True),
        ("At what time will you need it?", True),
        ("Dr. {} will see you. Is that all right?", True),
        ("Battery level is {}%.", True),
        ("If it rains, {} is off.", False),
        ("Cheers!", False),
    ],
)
def test_a_lone_act_keeps_its_words(sentence, parses):
    assert is_parsed(parse(sentence)) == parses
    assert say(sentence, *["7"] * sentence.count("{}")) == sentence.replace("{}", "7")


@pytest.mark.parametrize(
    ("sentence", "slot", "value", "expected"),
    [
        ("There are {} empty slots.", "x", "1", "There is 1 empty slot."),
        ("Are there {} people?", "x", "1", "Is there 1 person?"),
        ("I found {} shows which suit you.", "x", "1", "I found 1 show which suits you."),
        ("{} people are waiting.", "x", "1", "1 person is waiting."),
        ("I fetched {} result.", "count", "3", "I fetched 3 results."),
        ("It has {} rating.", "x", "4", "It has 4 rating."),
        ("It is a {} ticket.", "x", "Economy", "It is an Economy ticket."),
        ("It leaves on {}.", "date", "next Friday", "It leaves next Friday."),
        ("It leaves on {}.", "date", "4th of May", "It leaves on the 4th of May."),
        ("It is on {}.", "album", "This Year", "It is on This Year."),
        ("It is the {ordinal} of {month}.", "x", "11", "It is the 11th of November."),
        ("it is on {}", "x", "Main St.", "It is on Main St."),
        ("I am playing {}.", "x", "Who Are You?", "I am playing Who Are You?"),
        ("Did you mean {}?", "x", "Who?", "Did you mean Who?"),
        ("{} is open.", "x", "eBay {0} %s", "eBay {0} %s is open."),
    ],
)
def test_words_follow_values(sentence, slot, value, expected):
    assert say(sentence, *[value] * sentence.count("{"), slot=slot) == expected


@pytest.mark.parametrize(
    "phrase",
    "an hour,a unit,an SUV,a UK,an 8,an 11,a 110,an 18000,an $80,a one-way,an \xe9clair,a European,"
    "an uninsured,a NASA".split(","),
)
def test_articles_go_by_sound(phrase):
    article, word = phrase.split()
    assert indefinite_article(word) == article


@pytest.mark.parametrize(
    "phrase", ["some water", "some olive oil", "some scissors", "a bottle of water", "an oil can"]
)
def test_uncountable_nouns_take_no_article(phrase):
    assert realize_phrase(noun_phrase(phrase.partition(" ")[2], "a")) == phrase


def test_noun_phrases():
    on_table = prepositional("on", noun_phrase("table", "the", ["small"]))
    phrases = [
        noun_phrase("mug", "the", ["blue"], [on_table]),
        noun_phrase("one", "a", ["orange"]),
        noun_phrase("chest of drawers", "a", plural=True),
    ]
    assert realize_phrase(coordinate("or", phrases)) == (
        "the blue mug on the small table, an orange one or chests of drawers"
    )
