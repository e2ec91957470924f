from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from whichone.errors import InputError
from whichone.speech.audio import MAX_SECONDS, SAMPLE_RATE, read_audio
from whichone.speech.noise import add_pink_noise
from whichone.speech.recogniser import default_recogniser

WORDS = ("mug", "table", "laptop", "office chair", "desk lamp", "door")
MUG = "the blue mug on the table"


def transcribe(audio, vocabulary=()):
    return default_recogniser().transcribe(audio, vocabulary)


def test_the_list_is_ranked_distinct_and_sums_to_one(spoken, capfd):
    texts, probabilities = zip(*transcribe(spoken(MUG), WORDS), strict=True)
    assert texts[0] == MUG
    assert len(set(texts)) == len(texts) >= 5
    assert list(probabilities) == sorted(probabilities, reverse=True)
    assert sum(probabilities) == pytest.approx(1)
    assert capfd.readouterr().out == ""


def test_speech_survives_noise(spoken):
    noisy = add_pink_noise(read_audio(spoken(MUG)), 5, np.random.default_rng(0))
    assert MUG in dict(transcribe(noisy, WORDS))


def test_the_prompt_teaches_a_name(spoken):
    clip = spoken("the kallax by the door")
    assert "kallax" not in transcribe(clip)[0].text
    assert "kallax" in transcribe(clip, ["KALLAX", *WORDS])[0].text


def test_digits_are_kept(spoken):
    assert transcribe(spoken("The chair in room 214."), WORDS)[0].text == "the chair in room 214"


def test_any_vocabulary_is_accepted(spoken):
    vocabulary = ["", "Café", "台灯", "<|endoftext|>", *(f"Lamp #{n}" for n in range(50_000))]
    assert MUG in dict(transcribe(spoken(MUG), vocabulary))


def test_a_long_clip_is_heard_to_its_end(spoken):
    first, last = read_audio(spoken("look at the window")), read_audio(spoken(MUG))
    pause = np.zeros(12 * SAMPLE_RATE, dtype=np.float32)
    heard = transcribe(np.concatenate([first, pause, last]), WORDS)
    # "Mug" and "mud" nearly tie here, so their order is left to the processor's rounding.
    assert heard[0].text.endswith("on the table")
    assert f"look at the window {MUG}" in dict(heard[:2])


def test_a_clip_at_the_limit_is_accepted(spoken):
    speech = read_audio(spoken(MUG))
    assert transcribe(np.pad(speech, (0, MAX_SECONDS * SAMPLE_RATE - len(speech))))[0].text == MUG


def test_a_sentence_is_not_repeated(voice):
    text = "position yourself in the room this cabinet is above the green box"
    nbest = transcribe(voice.speak(text))
    assert nbest[0].text == text
    assert all(transcript.text.count("cabinet") <= 1 for transcript in nbest)


def sounds():
    rng = np.random.default_rng(0)
    time = np.arange(3 * SAMPLE_RATE) / SAMPLE_RATE
    return {
        "empty": time[:0],
        "zeros": time * 0,
        "hiss": rng.normal(0, 1e-4, len(time)),
        "white": rng.normal(0, 0.1, len(time)),
        "pink": add_pink_noise(np.full(len(time), 1e-4), -60, rng),
        "hum": 0.2 * np.sin(2 * np.pi * 60 * time),
        "beep": 0.3 * np.sin(2 * np.pi * 440 * time),
        "clicks": 0.9 * (np.arange(len(time)) % 9000 == 50),
    }


@pytest.mark.parametrize("vocabulary", [(), WORDS], ids=["unprompted", "prompted"])
@pytest.mark.parametrize("sound", sounds())
def test_no_speech_gives_no_transcripts(sound, vocabulary):
    assert transcribe(sounds()[sound], vocabulary) == ()


@pytest.mark.parametrize(
    ("samples", "message"),
    [
        (np.zeros((100, 2)), "one-dimensional"),
        (np.zeros(100, dtype=np.int16), "floats"),
        (np.full(100, np.nan), "not finite"),
        (np.zeros(MAX_SECONDS * SAMPLE_RATE + 1), "limit of 30 seconds"),
    ],
)
def test_bad_samples_are_refused(samples, message):
    with pytest.raises(InputError, match=message):
        transcribe(samples)


def test_threads_share_one_recogniser(spoken):
    clips = [spoken(MUG), spoken("look at the window")] * 2
    with ThreadPoolExecutor(len(clips)) as pool:
        assert list(pool.map(transcribe, clips)) == list(map(transcribe, clips))
