import sys

import pytest

from whichone.errors import MissingExtraError, WhichoneError
from whichone.speech import cache, convert, hub
from whichone.speech.recogniser import Recogniser, default_recogniser


def offline(*_):
    raise ConnectionError("no route")


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "cached_assets_path", lambda *_: tmp_path)
    monkeypatch.setattr(hub, "hf_hub_download", offline)
    return tmp_path


def test_cached_models_need_no_network(voice, monkeypatch):
    default_recogniser()
    monkeypatch.setattr(hub, "hf_hub_download", offline)
    Recogniser()
    type(voice)()


def test_a_failed_download_names_the_model_and_cause(empty_cache):
    with pytest.raises(WhichoneError, match=r"could not download.*'some/model'.*no route"):
        Recogniser("some/model")


def test_an_interrupted_conversion_is_never_used(empty_cache, monkeypatch):
    def interrupted(_, folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    monkeypatch.setattr(convert, "convert", interrupted)
    with pytest.raises(KeyboardInterrupt):
        cache.converted("some/model")
    monkeypatch.setattr(convert, "convert", lambda _, folder: (folder / "whole").touch())
    assert [path.name for path in cache.converted("some/model").iterdir()] == ["whole"]


def test_a_damaged_cache_says_what_to_delete(empty_cache):
    (empty_cache / cache.FORMAT).mkdir()
    with pytest.raises(WhichoneError, match=f"delete .*{cache.FORMAT}"):
        Recogniser()


def test_a_folder_with_another_kind_of_model(empty_cache):
    (empty_cache / "config.json").write_text("{}")
    (empty_cache / "model.safetensors").touch()
    with pytest.raises(WhichoneError, match="not a usable Whisper checkpoint"):
        Recogniser(str(empty_cache))


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "ctranslate2", None)
    with pytest.raises(MissingExtraError, match="'speech'"):
        Recogniser()
