import json
import re
import sys

import pytest

from whichone.errors import MissingExtraError, WhichoneError
from whichone.speech import cache, hub
from whichone.speech.recogniser import DEFAULT_MODEL, Recogniser
from whichone.speech.voice import VOICES, Voice


def offline(*_, **__):
    raise ConnectionError("no route")


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "cached_assets_path", lambda *_: tmp_path)
    monkeypatch.setattr(hub, "hf_hub_download", offline)
    return tmp_path


def test_a_failed_download_names_the_model_and_cause(empty_cache):
    with pytest.raises(WhichoneError, match=r"could not download.*'some/model'.*no route"):
        Recogniser("some/model")


@pytest.mark.parametrize("repository", [DEFAULT_MODEL, VOICES])
def test_the_default_models_are_asked_for_by_commit(monkeypatch, repository):
    monkeypatch.setattr(hub, "hf_hub_download", lambda *_, revision: revision)
    assert re.fullmatch("[0-9a-f]{40}", hub.fetch(repository, "uncached").name)


def test_a_damaged_cache_says_what_to_delete(empty_cache):
    (empty_cache / cache.FORMAT).mkdir()
    with pytest.raises(WhichoneError, match=f"delete .*{cache.FORMAT}"):
        Recogniser()


def test_a_folder_with_another_kind_of_model(empty_cache):
    (empty_cache / "config.json").write_text("{}")
    (empty_cache / "model.safetensors").touch()
    with pytest.raises(WhichoneError, match="not a usable Whisper checkpoint"):
        Recogniser(str(empty_cache))


def test_a_checkpoint_with_a_damaged_tokenizer(empty_cache):
    sizes = [
        f"{stack}_{size}"
        for stack in ("encoder", "decoder")
        for size in ("layers", "attention_heads")
    ]
    (empty_cache / "config.json").write_text(json.dumps(dict.fromkeys(sizes, 1)))
    (empty_cache / "tokenizer.json").write_text("{")
    (empty_cache / "model.safetensors").touch()
    with pytest.raises(WhichoneError, match=r"not a usable Whisper checkpoint.*EOF"):
        Recogniser(str(empty_cache))


def test_a_damaged_voice_says_what_to_delete(tmp_path, monkeypatch):
    (tmp_path / "half").write_text("{")
    monkeypatch.setattr(hub, "fetch", lambda *_: tmp_path / "half")
    with pytest.raises(WhichoneError, match=r"delete .*half"):
        Voice()


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "ctranslate2", None)
    with pytest.raises(MissingExtraError, match="'speech'"):
        Recogniser()
