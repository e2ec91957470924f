import os

import numpy as np
import pytest
import soundfile

from whichone.errors import InputError
from whichone.speech.audio import MAX_SECONDS, SAMPLE_RATE, read_audio, write_wav
from whichone.speech.noise import add_pink_noise


def tone(rate=SAMPLE_RATE):
    return (0.2 * np.sin(2 * np.pi * 440 * np.arange(rate) / rate)).astype(np.float32)


@pytest.mark.parametrize(
    ("name", "subtype", "rate", "channels"),
    [
        ("a.wav", "PCM_U8", 8_000, 1),
        ("a.wav", "FLOAT", 96_000, 6),
        ("a.flac", None, 44_100, 2),
        ("a.mp3", None, 22_050, 2),
        ("a.ogg", "OPUS", 48_000, 2),
    ],
)
def test_every_format_becomes_16_khz_mono(tmp_path, name, subtype, rate, channels):
    soundfile.write(tmp_path / name, np.stack([tone(rate)] * channels, axis=1), rate, subtype)
    samples = read_audio(tmp_path / name)
    assert samples.dtype == np.float32
    assert samples.shape == (SAMPLE_RATE,)
    assert np.corrcoef(samples, tone())[0, 1] > 0.99


def test_a_written_file_reads_back_clipped(tmp_path):
    write_wav(tmp_path / "a.wav", tone() * 10)
    assert read_audio(tmp_path / "a.wav") == pytest.approx(np.clip(tone() * 10, -1, 1), abs=1e-4)


def test_an_empty_recording_has_no_samples(tmp_path):
    soundfile.write(tmp_path / "a.wav", np.zeros((0, 2)), 44_100)
    assert len(read_audio(tmp_path / "a.wav")) == 0


@pytest.mark.parametrize("content", [b"", b"not audio", b"RIFF\x24\0\0\0WAVEfmt "])
def test_a_corrupt_file_is_named(tmp_path, content):
    (tmp_path / "a.wav").write_bytes(content)
    with pytest.raises(InputError, match=r"a\.wav: not readable"):
        read_audio(tmp_path / "a.wav")


def test_audio_may_come_through_a_pipe(tmp_path):
    write_wav(tmp_path / "a.wav", tone()[:1000])
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb"):
        with os.fdopen(writing, "wb") as pipe:
            pipe.write((tmp_path / "a.wav").read_bytes())
        assert np.array_equal(read_audio(f"/dev/fd/{reading}"), read_audio(tmp_path / "a.wav"))


def test_floats_on_the_scale_of_integers_are_refused(tmp_path):
    soundfile.write(tmp_path / "a.wav", tone() * 2**15, SAMPLE_RATE, "FLOAT")
    with pytest.raises(InputError, match=r"a\.wav: samples must be scaled from -1 to 1"):
        read_audio(tmp_path / "a.wav")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"a\.wav: No such file"):
        read_audio(tmp_path / "a.wav")


def test_a_long_file_is_refused_rather_than_cut(tmp_path):
    path = tmp_path / "a.wav"
    soundfile.write(path, np.zeros(MAX_SECONDS * 8_000), 8_000)
    assert len(read_audio(path)) == MAX_SECONDS * SAMPLE_RATE
    soundfile.write(path, np.zeros(MAX_SECONDS * 8_000 + 1), 8_000)
    with pytest.raises(InputError, match="limit of 30 seconds"):
        read_audio(path)


def test_pink_noise_has_the_ratio_asked_for_and_equal_power_per_octave():
    noise = add_pink_noise(tone(), 5, np.random.default_rng(0)) - tone()
    assert 10 * np.log10(np.mean(tone() ** 2) / np.mean(noise**2)) == pytest.approx(5, abs=0.01)
    power = np.abs(np.fft.rfft(noise)) ** 2  # One bin per hertz.
    assert power[250:500].sum() == pytest.approx(power[4000:8000].sum(), rel=0.2)
