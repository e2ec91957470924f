import sys

import numpy as np
import pytest

from whichone.errors import InputError, MissingExtraError
from whichone.speech.audio import SAMPLE_RATE
from whichone.speech.voice import Voice


def test_speech_is_repeatable(voice):
    samples = voice.speak("The blue mug. By the laptop.")
    assert samples.dtype == np.float32
    assert 1 < len(samples) / SAMPLE_RATE < 4
    assert np.array_equal(samples, voice.speak("The blue mug. By the laptop."))


def test_nothing_to_say(voice):
    assert len(voice.speak("")) == 0


def test_a_malformed_name_shows_a_good_one():
    with pytest.raises(InputError, match="en_US-ljspeech-medium"):
        Voice("ljspeech")


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "piper_tts", None)
    with pytest.raises(MissingExtraError, match="'voice'"):
        Voice()
