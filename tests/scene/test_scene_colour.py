import pytest

from whichone.scene.colour import COLOUR_WORDS, SHADES, UNKNOWN, Palette
from whichone.scene.colour_names import BY_WORD, COLOURS, rgb_to_lab


def fit(colour, said):
    return Palette([colour]).fit(tuple(said.split()))[0]


def test_lab_matches_the_reference_value_for_red():
    assert rgb_to_lab([255, 0, 0]) == pytest.approx([53.24, 80.09, 67.20], abs=0.05)


def test_links_name_colours():
    for colour in COLOURS:
        assert all(BY_WORD[name].name == name for name in colour.kind_of | colour.near)


def test_every_word_fits_itself():
    assert all(fit(word, word) == 1 for word in COLOUR_WORDS | SHADES)


@pytest.mark.parametrize(
    ("colour", "said"),
    [
        ("navy", "blue"),
        ("navy", "dark blue"),
        ("maroon", "red"),
        ("teal", "blue green"),
        ("Dark Blue", "blue"),
        ("darkblue", "navy"),
        ("light-grey", "light gray"),
        ("black and white", "black"),
        ("black and white", "white"),
        ("black", "dark"),
        ("chartreuse-ish", "chartreuse"),
        ("#f00", "red"),
        ("#8b0000", "dark red"),
        ((32, 64, 192), "blue"),
    ],
)
def test_clear_fits(colour, said):
    assert fit(colour, said) >= 0.7


@pytest.mark.parametrize(
    ("colour", "said"),
    [("orange", "red"), ("beige", "white"), ("light blue", "dark blue"), ("white", "dark")],
)
def test_neighbours_stop_an_action_but_beat_a_mismatch(colour, said):
    assert fit("green", "red") < fit(colour, said) < 0.1


def test_clean_values_are_as_crisp_as_names():
    palette = Palette(["#ff0000", "#2040c0", "#ffffff", "#000000", "#808080"])
    for thing, word in enumerate(["red", "blue", "white", "black", "gray"]):
        fits = list(palette.fit((word,)))
        assert fits.pop(thing) == 1
        assert max(fits) < 0.1


def test_dull_scanned_colours_are_ranked_and_not_ruled_out():
    palette = Palette(["#a09888", "#302d2a", "#404a58", "#63352f"])
    for thing, word in enumerate(["white", "black", "blue", "red"]):
        assert palette.fit((word,)).argmax() == thing
        assert palette.fit((word,))[thing] > 0.3


def test_unknown_colours_are_no_evidence():
    palette = Palette([None, "chartreuse-ish", "red", "#ff0000"])
    assert list(palette.fit(("red",))) == [UNKNOWN, UNKNOWN, 1, 1]
    assert list(palette.known) == [False, False, True, True]
    assert list(palette.named) == [False, False, True, False]


def test_an_empty_palette():
    assert Palette([]).fit(("dark", "navy")).shape == (0,)
