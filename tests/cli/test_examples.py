"""The bundled examples, from any folder."""

import io
from pathlib import Path

import pytest

from whichone import InputError, Scene, example
from whichone.examples import NAMES, SCENES

CHECKOUT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", NAMES)
def test_a_checkout_has_the_same_file(name):
    assert (CHECKOUT / "examples" / f"{name}.yaml").samefile(example(name))


@pytest.mark.parametrize("name", SCENES)
def test_a_scene_is_named_from_python_and_in_a_command(whichone, name):
    first = Scene.load(example(name)).things[0]
    code, out, _ = whichone("describe", name, first.id)
    assert code == 0
    assert first.label in out


def test_an_unknown_name_lists_the_others():
    with pytest.raises(InputError, match="no example 'garage'; choose from kitchen, "):
        example("garage")


def test_the_phrasebook_is_named(whichone):
    assert whichone("say", "travel", "welcome").out == "Welcome.\n"


def test_a_chat_needs_no_scene(whichone, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"the red mug\n")))
    assert "-> mug02" in whichone("chat").out


def test_the_users_own_file_comes_first(whichone):
    Path("kitchen").write_text('{"objects": [{"id": "mine", "label": "mug"}]}')
    assert "mine" in whichone("resolve", "kitchen", "the mug").out
