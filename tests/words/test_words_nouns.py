import gzip
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from whichone.errors import InputError
from whichone.words import wordnet
from whichone.words.nouns import Nouns, default_nouns

NOUNS = default_nouns()

# Pairs of what was said and the label.
FITS = {
    1.0: """couch/sofa, fridge/refrigerator, telly/tv, trashcan/trash can, chairs/chair,
        rubbish bin/garbage can, zebra sofa/zebra couch, bottle of water/water bottle,
        spectacles/glasses, glasses/glass, lounge/living room, widgets/widget, poodle dog/poodle""",
    0.85: """chair/office chair, furniture/desk, fruit/apple, appliance/toaster, light/lamp,
        chair/zebra chair, seat/zebra chair, curtain/shower curtain, chairs/stack of chairs,
        piece of furniture/chair, cabinet/kitchen cabinets, thing/widget, chair/chair 2,
        tool/awl, fruit/kumquat, dog/poodle, toy/toy car, box/box of nails, sheet/fitted sheet""",
    0.5: "table/nightstand, shampoo/shampoo bottle, trash/trash can",
    0.45: """armchair/chair, bookshelf/shelf, zebra chair/chair, blinds/cover, tv/media player,
        thermostat/climate, lamp/light, sprinkler/valve, geranium/plant""",
    0.3: "mug/cup, cup/mug, desk/table, monitor/tv, trash can/recycling bin, zebra mug/cup",
    0.08: """cabinet/dresser, chair/stool, coffee table/dining table, window/curtain,
        door/doorframe, can/trash can, desk/coffee table, mug/object, coffin/box""",
    0.0: """toilet/toilet paper, coffee/coffee table, shower/shower curtain, apple/banana,
        toaster/fridge, fan/light, lock/cover, plant/factory, animal/mouse, dog/hot plate,
        widget/gizmo chair, outlet/bakery""",
}


@pytest.mark.parametrize(
    ("pair", "fit"), [(p.strip(), fit) for fit, pairs in FITS.items() for p in pairs.split(",")]
)
def test_fit(pair: str, fit: float) -> None:
    assert NOUNS.fit(*pair.split("/")) == fit


@pytest.mark.parametrize("pair", ["dog/hot dog", "horse/sea horse", "light/light switch"])
def test_a_namesake_is_never_acted_on(pair: str) -> None:
    said, label = pair.split("/")
    assert max(NOUNS.fit(said, label), NOUNS.fit(label, said)) < 0.1


@given(st.lists(st.sampled_from(["of", "stack", "box", "chairs", "2", "toy", "é"]) | st.text()))
def test_any_noun_fits_itself(words: list[str]) -> None:
    assert NOUNS.fit(" ".join(words), " ".join(words)) == 1


@pytest.mark.parametrize(
    ("plural", "singular"),
    [
        ("office chairs", "office chair"),
        ("shelves", "shelf"),
        ("knives", "knife"),
        ("stoves", "stove"),
        ("glasses", "glass"),
        ("buses", "bus"),
        ("cookies", "cookie"),
        ("batteries", "battery"),
        ("tomatoes", "tomato"),
        ("capes", "cape"),
        ("tvs", "tv"),
        ("people", "person"),
        ("chests of drawers", "chest of drawers"),
    ],
)
def test_plurals(plural: str, singular: str) -> None:
    assert NOUNS.singular(plural) == singular
    assert NOUNS.is_plural(plural)
    assert not NOUNS.is_plural(singular)


@pytest.mark.parametrize("noun", ["scissors", "pants", "stairs", "clothes", "cactus", "this"])
def test_not_plural(noun: str) -> None:
    assert not NOUNS.is_plural(noun)


def test_the_lexicon_is_singular() -> None:
    listed = NOUNS.household | NOUNS.parts | NOUNS.rooms
    assert {noun for noun in listed if NOUNS.is_plural(noun)} == {"glasses"}


def test_is_thing() -> None:
    assert all(map(NOUNS.is_thing, ["mugs", "trashcan", "chest of drawers", "awls", "poodle"]))
    assert not any(map(NOUNS.is_thing, ["left", "the", "facing", "round", "kitchen", "logo"]))


def test_household_nouns_do_not_need_wordnet(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.delattr(wordnet, "sense")
    nouns = Nouns()
    assert nouns.is_thing("mugs")
    assert nouns.fit("chair", "office chairs")


def test_a_users_file_adds_to_the_lexicon(tmp_path: Path) -> None:
    path = tmp_path / "mine.toml"
    path.write_text('things = ["Chesty/sofa"]\nplurals = "zorb/zorben"\n[kinds]\ntool = "zorb"')
    nouns = Nouns([path])
    assert nouns.fit("chesty", "couch") == 1
    assert nouns.fit("tool", "zorben") == 0.85
    assert "zorb" in nouns.household
    assert "zorb" not in NOUNS.household


def test_kinds_may_form_a_loop(tmp_path: Path) -> None:
    path = tmp_path / "mine.toml"
    path.write_text('[kinds]\narmchair = "furniture"')
    assert Nouns([path]).fit("furniture", "armchair") == 0.85


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "cannot read"),
        ("things = ", "not valid TOML"),
        ('thigns = "mug"', "unknown key 'thigns'"),
        ("things = 3", "things: expected nouns"),
        ('kinds = "mug"', "kinds: expected a table"),
        ("[kinds]\ncup = [1]", "kinds.cup: expected nouns"),
        ('[kinds]\nalike = "a/b"', "move 'alike' above"),
        ('things = "mug/"', "empty noun"),
        ('plurals = "oxen"', "singular/plural"),
    ],
)
def test_a_bad_file_is_named(tmp_path: Path, content: str | None, message: str) -> None:
    path = tmp_path / "mine.toml"
    if content is not None:
        path.write_text(content)
    with pytest.raises(InputError, match=rf"mine\.toml.*{message}"):
        Nouns([path])


def test_every_line_of_wordnet_is_found() -> None:
    lines = gzip.decompress(wordnet.WORDS_FILE.read_bytes()).decode().splitlines()
    classes = dict(line.split("\t") for line in lines)
    assert {word: wordnet.word_classes(word) for word in classes} == classes
    assert not any(map(wordnet.word_classes, ("", "!", "zzzz", "é")))
