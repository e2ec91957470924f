"""What the planner says for turns that tempt it to change their meaning."""

import json
import re
from pathlib import Path

import pytest

from whichone import Act, InputError, Phrasebook, Planner
from whichone.generate.ranker import Ranker, Rule

CASES = (Path(__file__).parents[1] / "cases" / "replies.jsonl").read_text("utf-8")
# Where the planner's words are not the case's, but as good.
AS_GOOD = {
    "All the windows are closed. All the doors are locked.",
    "Take 2 tablets in the morning and 2 tablets at night.",
    "I forgot to close the fridge. I put the milk on the table.",
    "Your sister called at 5. She is not home. She is in Leeds.",
    "The alarm isn't armed. It has a low battery.",
    "Your account is overdrawn and earns 2% interest.",
    "Which day are you checking in? Which day are you checking out?",
}


@pytest.mark.parametrize("case", [*map(json.loads, CASES.splitlines())], ids=lambda c: c["kind"])
def test_given_cases(case):
    texts = [
        each.text for each in Planner(Phrasebook(case["phrasebook"])).alternatives(case["acts"])
    ]
    assert texts[0] in {case["good"], *AS_GOOD}
    assert case["bad"] not in texts or not case["kind"].startswith(("meaning", "pronoun"))


def turn(text):
    """A planner and acts from "The [lamp] is on. | confirm: It costs [$5]."."""
    keys, acts = {}, []
    for written in text.split(" | "):
        kind, _, sentence = re.fullmatch(r"(([a-z_-]+): )?(.*)", written).groups("")
        key = kind.rstrip(": ") or "inform", re.sub(r"\[.*?\]", "{}", sentence)
        slot = keys.setdefault(key, f"s{len(keys)}")
        acts.append(Act(key[0], slot, re.findall(r"\[(.*?)\]", sentence)))
    book = {f"{kind}({slot})": sentence for (kind, sentence), slot in keys.items()}
    return Planner(Phrasebook(book)), acts


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[Ann] is a driver. | [Bob] is a driver.", "Ann and Bob are drivers."),
        ("I can't find the [cup]. | I can't find the [fork].", "I can't find the cup or the fork."),
        (
            "I put the [cup] in the [sink]. | I put the [pan] in the [sink].",
            "I put the cup and the pan in the sink.",
        ),
        (
            "You paid [$5] to [Ann]. | You paid [$5] to [Bob].",
            "You paid $5 to Ann and $5 to Bob.",
        ),
        ("Order [7] is late. | Order [9] is late.", "Order 7 and order 9 are late."),
        (
            "[Ten Acre] was sown on [3 May]. | [Mill Close] was sown on [3 May].",
            "Ten Acre and Mill Close were sown on 3 May.",
        ),
        (
            "Beth fed the [ewes] yesterday. | Beth fed the [lambs] yesterday.",
            "Beth fed the ewes and the lambs yesterday.",
        ),
        ("offer: How about [soup]? | offer: How about [rice]?", "How about soup or rice?"),
        (
            "offer: How about [Sino]? | offer: It is a [noodle bar].",
            "How about Sino, a noodle bar?",
        ),
        (
            "request: Where do you want to go? | request: When do you want to go?",
            "Where and when do you want to go?",
        ),
        (
            "request: What is your name? | request: What is your date of birth?",
            "What is your name and your date of birth?",
        ),
        (
            "The shop is open from [9]. | The shop is open until [5].",
            "The shop is open from 9 until 5.",
        ),
        ("It has a rating of [high].", "It has a high rating."),
        ("[The gym] is shut. | [The spa] is shut.", "The gym and the spa are shut."),
        ("[The Ritz] is full. | [The Savoy] is full.", "The Ritz and The Savoy are full."),
        (
            "confirm: We deliver on [Friday]. | goodbye: Goodbye.",
            "We deliver on Friday. Goodbye.",
        ),
    ],
)
def test_it_is_said_as_people_do(text, expected):
    planner, acts = turn(text)
    assert planner.say(acts) == expected


@pytest.mark.parametrize(
    ("text", "never"),
    [
        ("[Ann] sent a message. | [Bob] sent a message.", "Ann and Bob"),
        ("[2] lights are on. | [2] lights are dimmed.", "and dimmed|They"),
        ("You paid [$5] at [Aldi]. | You paid [$5] at [Aldi].", " and "),
        ("It has free parking. | It has wifi.", "parking and wifi"),
        ("I moved it to the [desk]. | I moved it to the [shelf].", "desk and"),
        ("Press [1]. | Press [2].", " and "),
        ("Some flats have a view. | Some flats have a lift.", "view and (a|have)|They"),
        ("One of your pals is reading. | One of your pals is out.", "One is"),
        ("The flat has a garden. | The flat faces south.", "It faces"),
        ("Pallet [4] is on pallet [5]. | Pallet [4] weighs [9 kg].", "It weighs"),
        ("The rent is [$900] a month. | It is furnished.", "and is"),
        ("[Edith Lowe] lived there. | It burned down in [1911].", " and "),
        ("The [lamp] is on. | The [fan] is on. | It can't be taken out.", "lamp and"),
        ("The [bath] is hot. | The [oven] is hot. | The setpoint is [65] degrees.", "bath and"),
        ("We need [a form]. | We need [a receipt]. | Alternatively, send a photo.", "form and"),
        ("Your car is a write-off. | Your car is at [the yard].", "write-off at"),
        ("The claim is [not approved]. | The claim is [under review].", "approved and under"),
        ("You swam. | You ran [5 km]. | You burned [900] calories.", r"swam\. You ran 5 km and"),
        ("You cycled [9 km]. | You ran [5 km]. | That is a record.", " and "),
        ("You applied for [Ivy]. | You viewed [Ivy] on [9 April].", " and "),
        ("[Priya] called. | [Priya] texted you.", "called and texted"),
        ("I moved [lid 1] to [tray 2]. | I moved [tray 2] to [rack 3].", "tray 2 and"),
        ("The door is open. | notify_success: I closed the door.", "^I closed"),
        ("Your balance is [$50]. | notify_success: I sent [$20].", "^I sent"),
        ("offer: Guitar costs [$60]. | inform_count: There are [3] places left.", "^There"),
        ("The van is broken. | request: Shall I call Al? | The cow is lame.", r"lame\. Shall"),
        ("Iris had [tea] at [9]. | Iris had [senna] at [10]. | Give no more today.", " and "),
        ("[A Ltd] bought [B]. | [C Ltd] bought [B]. | The deal is halted.", "Ltd and"),
        ("request: Is he in pain? | offer_intent: Shall I fetch the nurse?", "^Shall"),
        (
            "Al is away. | offer: Try [Bo] instead. | notify_success: I booked a tent.",
            r"tent\. Try",
        ),
        ("You hire [a board] for [Maya]. | You hire [skis] for [two days].", " and "),
        ("I can't get hold of [Al]. | I can't get hold of [Bo].", "or hold"),
        ("Take [Chair 2] to [Midway]. | Take [the lift] to [the top].", " and "),
        ("The deadline is [May 1]. | notify_failure: The deadline cannot move.", "^The deadline c"),
        ("offer: I can bring [an iron]. | notify_failure: I can't lift a board.", "^I can't"),
        ("offer: [Al] can give [Joe] a lift. | offer: [Al] can give [Bo] a lift.", " or "),
        ("There is a course on [Monday]. | There is a course on [Friday].", "Monday and Friday"),
        ("[Marta] is a [first aider]. | [Marta] is at [Gate 1].", "aider at"),
        ("[Sam] will be in goal. | [Sam] plays for [the Foxes].", " and "),
        ("We supply [crates for the china]. | We supply [tape].", "china and"),
        ("[Finn] says [the duke is a spy]. | [Finn] is dead.", " and "),
        ("We could [sneak past]. | We could [bribe the guard].", " and "),
        ("[Cats] are welcome. | [Dogs] are welcome. | They must be on a lead.", " and "),
        ("I cancel the visit on [June 2]. | I cancel the visit on [June 16].", "2 and"),
        ("You like [A1]. | You need power. | You like [A2]. | You bring a tent.", "power and"),
        ("offer: I can bypass [the hall]. | offer: I can bypass [the den].", " or "),
        ("inform_count: [4] good marks on the sounder.", "goods"),
        ("[Evita] is sold out on [Friday]. | [Evita] is playing on [Monday].", " and "),
        ("We clean [silk ties]. | We clean [hats].", "ties and"),
        ("Avoid [Raw eggs]. | Avoid [Nuts].", "eggs and"),
        ("Ann is allergic to [raw eggs]. | Ann is allergic to [nuts].", "eggs and"),
        ("[Raw eggs] are banned. | [nuts] are banned.", "eggs and"),
        ("I picked [12 folders]. | I picked [blue pens].", "folders and"),
        ("Members get [10% off drinks]. | Members get [a badge].", "drinks and"),
        ("I spoke to [the head of the school]. | I spoke to [your bank].", "school and"),
        ("You arrive at [the depot]. | You arrive at [5:40 pm].", "depot and"),
        ("[Ann] borrowed the van. | [Bob] borrowed the van.", "Ann and"),
        ("When the aisle clears, I will [go]. | I am busy.", r"\?"),
        ("What you need is [a rest].", r"\?"),
        ("offer: The [Star] has space. | offer: It leaves at [7:00].", "space, which"),
        ("request: What is your PIN? | We never store it.", "^We"),
        ("confirm: Take [2] in the morning. | confirm: Take [2] at night.", "morning at"),
        ("confirm: It is barred in [Peru]. | confirm: It is barred for [bets].", "Peru for"),
        ("implicit-confirm: You are calling about [tax]. | It is due.", "^Calling"),
        ("The porter left a note. | The porter took it to [Ann].", "note and"),
        ("We meet on [Monday]. | We meet on [Friday]. | We start at [noon].", "Monday and"),
        ("offer: Berth [A2] is available. | offer: It is on the [south] pontoon.", "which"),
        ("offer: [Oak] is a good fit. | offer: It has [a desk].", "fit (with|that)"),
        ("offer: [Oak] is free. | offer: on the [top] floor | offer: It has a piano.", "piano on"),
        ("offer: [Oak] is a good fit. | offer: on the [top] floor", "How about|fit on"),
        ("confirm: The lesson is for [Ann]. | confirm: The lesson starts at [1 pm].", "pm for"),
        ("The beer is in Tank [2]. | The beer is at [4] degrees.", "2 and"),
        ("Take [1] sounds best.", "sound best"),
        ("[Ann] has a key. | [Bob] has a key.", "Ann and"),
        ("Your rent was [$70] a month. | Your rent was [$75] a month.", "month and"),
        ("We call at [Rum]. | We call at [Eigg]. | We call at [Rum].", "Rum and"),
        ("You have [1] loan(s). | You have no fines.", "but"),
        ("Your guide has [2] groups. | Your guide is [Ann].", "and is"),
        ("[Ann] saw [Rex]. | [Ann] is away on [Monday].", "and is"),
    ],
)
def test_no_plan_says_something_else(text, never):
    planner, acts = turn(text)
    assert not [each.text for each in planner.alternatives(acts, 50) if re.search(never, each.text)]


@pytest.mark.parametrize(
    ("sentence", "values", "expected"),
    [
        ("The {} is on.", "lamp|fan|TV", "The lamp, the fan and the TV are on."),
        ("{} is due for a jab.", "Rex|Tom", "Rex and Tom are due for a jab."),
        ("Shall I look in the {}?", "hall|den", "Shall I look in the hall or the den?"),
        ("{} is a {month}.", "A|9", "A is a September."),
        ("Cheers, then, {}!", "Ann|Bob", "Cheers, then, Ann! Cheers, then, Bob!"),
        ({"say": "I found {}.", "most": 2}, "A|B|C", "I found A, B and C."),
        ({"say": "I found {}.", "most": 2}, "A|B|C|D|E|F|G", "I found A, B and five others."),
    ],
)
def test_a_slot_takes_a_list(sentence, values, expected):
    assert Planner(Phrasebook({"inform(a)": sentence})).say([f"inform(a={values})"]) == expected


def test_a_receiver_is_not_said_again_in_a_list():
    said = "We gave your child [{}]. | We gave it at [{}]."
    planner, acts = turn(f"{said.format('syrup', '1 pm')} | {said.format('drops', '2 pm')}")
    assert "and your child" not in planner.say(acts)


def test_an_ordinal_before_a_noun_is_no_date():
    book = Phrasebook({"offer(name)": "{} is a hotel.", "offer(n)": "on the {ordinal} floor"})
    said = Planner(book).say(["offer(name=Oak)", "offer(n=3)"])
    assert said == "Oak is a hotel on the 3rd floor."


def test_most_shortens_a_run_of_acts():
    book = Phrasebook({"inform(on)": {"say": "The {} is on.", "most": "1"}})
    acts = [f"inform(on={name})" for name in ("lamp", "fan", "TV")]
    assert Planner(book).say(acts) == "The lamp and two others are on."


def texts_with(first, second, **options):
    book = Phrasebook(
        {"inform(a)": {"say": first, **options}, "inform(b)": {"say": second, **options}}
    )
    return [each.text for each in Planner(book).alternatives(["inform(a=X)", "inform(b=Y)"], 50)]


def test_an_author_can_group_acts():
    sentences = "Your card was used at {}.", "Your card was used on {}."
    assert "Your card was used at X on Y." not in texts_with(*sentences)
    assert texts_with(*sentences, group="payment")[0] == "Your card was used at X on Y."


def test_an_author_can_keep_words_or_order():
    sentences = "The room has {} beds.", "The room costs {}."
    assert any(text.startswith("The room costs") for text in texts_with(*sentences))
    assert all(text.index("X") < text.index("Y") for text in texts_with(*sentences, keep="order"))
    assert texts_with(*sentences, keep="words") == ["The room has X beds. The room costs Y."]


def test_options_survive_being_laid_over_another_phrasebook():
    own = Phrasebook({"inform(a)": {"say": "I found {}.", "most": 1}})
    book = own.over(Phrasebook({"inform(a)": "Here is {}.", "bye": "Bye."}))
    assert Planner(book).say(["inform(a=A|B|C)", "bye"]) == "I found A and two others. Bye."


@pytest.mark.parametrize(
    ("options", "message"),
    [({"keep": "yes"}, "keep: words"), ({"most": "many"}, "such as 3"), ({"gruop": "a"}, "gruop")],
)
def test_bad_options(options, message):
    with pytest.raises(InputError, match=message):
        Phrasebook({"inform(a)": {"say": "Hi.", **options}})


def test_a_ranker_can_prefer_another_order():
    book = Phrasebook({"request(a)": "Who are you?", "request(b)": "Why did you call?"})
    ranker = Ranker([Rule("sp-lex-leaf-request(b)", 1, 1.0)])
    assert Planner(book).say(["request(a)", "request(b)"]).startswith("Who")
    assert Planner(book, ranker=ranker).say(["request(a)", "request(b)"]).startswith("Why")
