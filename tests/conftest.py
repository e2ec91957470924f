"""Fixtures shared by every test."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import pytest

from whichone.speech.audio import write_wav
from whichone.speech.voice import Voice


@pytest.fixture(scope="session")
def voice() -> Voice:
    return Voice()


@pytest.fixture(scope="session")
def spoken(voice: Voice, tmp_path_factory: pytest.TempPathFactory) -> Callable[[str], Path]:
    """`spoken(text)` is the path of a WAV file in which Piper says the text."""

    @cache
    def record(text: str) -> Path:
        path = tmp_path_factory.mktemp("spoken") / "speech.wav"
        write_wav(path, voice.speak(text))
        return path

    return record
