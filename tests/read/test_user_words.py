"""One file adds both nouns and grammar."""

import re
from pathlib import Path

import pytest

from whichone import Resolver, Scene
from whichone.errors import InputError

ROOT = Path(__file__).parents[2]
KITCHEN = Scene.load(ROOT / "examples" / "kitchen.yaml")


def resolver(folder, content):
    path = folder / "words.toml"
    path.write_text(content)
    return Resolver("rules", words=[path])


def test_the_documented_example(tmp_path):
    example = re.search(r"```toml.*?\n(.*?)```", (ROOT / "docs" / "words.md").read_text(), re.S)
    extended = resolver(tmp_path, example[1])
    for text, chosen in [
        ("the billy", "kettle01"),
        ("decalcify the mug hard by the billy", "mug01"),
    ]:
        assert list(extended.resolve(text, KITCHEN).chosen) == [chosen], text
    assert Resolver("rules").resolve("the billy", KITCHEN).decision == "none"


def test_a_purpose_and_a_verb_can_be_added(tmp_path):
    extended = resolver(tmp_path, '[purposes]\nbrew = "kettle"\n[classes]\nCOMMAND = "descale"')
    (step,) = extended.read("descale that thing for brewing", KITCHEN)[0].parses[0].utterance.steps
    assert (step.verb, step.themes[0].noun) == ("descale", "kettle")


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("things = ", "not valid TOML"),
        ('thngs = "a"', "unknown key 'thngs'"),
        ('relations = "by"', "relations: expected a table"),
        ('[relations]\nnigh = ["nigh"]', "no entry 'nigh'; it has on, in"),
        ("[relations]\nnear = 3", "relations.near must be a string or a list"),
        ('[relations]\nnear = ["(nigh"]', "relations.near: pattern '(nigh'"),
        ('[relations]\nnear = ["Nigh"]', "neither one lower-case word nor a class"),
        ('[relations]\nthings = "billy"', "move 'things' above"),
    ],
)
def test_a_mistake_is_named_with_its_file(tmp_path, content, complaint):
    with pytest.raises(InputError, match=rf"words\.toml.*{re.escape(complaint)}"):
        resolver(tmp_path, content)
