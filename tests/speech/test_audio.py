import io
import os

import av
import numpy as np
import pytest

from whichone.errors import InputError
from whichone.speech.audio import MAX_SECONDS, SAMPLE_RATE, read_audio, write_wav
from whichone.speech.noise import add_pink_noise


def tone(rate=SAMPLE_RATE):
    return (0.2 * np.sin(2 * np.pi * 440 * np.arange(rate) / rate)).astype(np.float32)


class Pipe(io.BytesIO):
    """A writer cannot go back to put the length in the header, as in a browser."""

    def seekable(self):
        return False


def encoded(samples, rate, container="wav", codec="pcm_f32le", layout="mono", into=io.BytesIO):
    file = into()
    with av.open(file, "w", container) as recording:
        recording.metadata["title"] = "caf?"
        track = recording.add_stream(codec, rate, layout=layout)
        channels = np.tile(samples.astype(np.float32), (av.AudioLayout(layout).nb_channels, 1))
        frame = av.AudioFrame.from_ndarray(channels, "fltp", layout)
        frame.sample_rate = rate
        recording.mux([*track.encode(frame), *track.encode(None)])
    return file.getvalue()


@pytest.fixture
def read(tmp_path):
    """Reads bytes from a file whose name says nothing of their format."""

    def read(content, name="a"):
        (tmp_path / name).write_bytes(content)
        return read_audio(tmp_path / name)

    return read


@pytest.mark.parametrize(
    ("rate", "container", "codec", "layout", "into"),
    [
        (8_000, "wav", "pcm_u8", "mono", io.BytesIO),
        (96_000, "wav", "pcm_f32le", "5.1", io.BytesIO),
        (44_100, "wav", "pcm_s16le", "stereo", Pipe),
        (44_100, "flac", "flac", "stereo", Pipe),
        (22_050, "mp3", "mp3", "stereo", io.BytesIO),
        (48_000, "ogg", "libopus", "stereo", Pipe),
        (48_000, "webm", "libopus", "mono", Pipe),
        (44_100, "ipod", "aac", "mono", io.BytesIO),
        (48_000, "ipod", "alac", "stereo", io.BytesIO),
        (44_100, "aiff", "pcm_s16be", "mono", io.BytesIO),
    ],
)
def test_every_format_becomes_16_khz_mono(read, rate, container, codec, layout, into):
    samples = read(encoded(tone(rate), rate, container, codec, layout, into))
    assert samples.dtype == np.float32
    assert len(samples) == pytest.approx(SAMPLE_RATE, rel=0.05)  # Some codecs pad.
    assert np.abs(np.fft.rfft(samples, SAMPLE_RATE)).argmax() == 440
    assert samples.std() == pytest.approx(tone().std(), rel=0.1)


def test_a_written_file_reads_back_clipped(tmp_path):
    write_wav(tmp_path / "a.wav", tone() * 10)
    assert read_audio(tmp_path / "a.wav") == pytest.approx(np.clip(tone() * 10, -1, 1), abs=1e-4)


def test_an_empty_recording_has_no_samples(tmp_path):
    write_wav(tmp_path / "a.wav", tone()[:0])
    assert len(read_audio(tmp_path / "a.wav")) == 0


def test_tags_need_not_be_utf8(read):
    assert len(read(encoded(tone(), SAMPLE_RATE).replace(b"caf?", b"caf\xe9"))) == SAMPLE_RATE


@pytest.mark.parametrize("name", ["a.wav", "a.m4a", "a.webm", "a.mp3"])
@pytest.mark.parametrize("content", [b"", b"not audio", b"RIFF\x24\0\0\0WAVEfmt "])
def test_a_corrupt_file_is_named(read, content, name):
    with pytest.raises(InputError, match=f"{name}: not readable"):
        read(content, name)


@pytest.mark.parametrize(
    ("name", "playlist"),
    [
        ("a.wav", "ffconcat version 1.0\nfile other.mp3\n"),
        ("a.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nother.mp3\n#EXT-X-ENDLIST\n"),
    ],
)
def test_a_playlist_is_not_followed(read, name, playlist):
    assert read(encoded(tone(), SAMPLE_RATE, "mp3", "mp3"), "other.mp3").any()
    with pytest.raises(InputError, match="not readable"):
        read(playlist.encode(), name)


def test_audio_may_come_through_a_pipe(tmp_path):
    write_wav(tmp_path / "a.wav", tone()[:1000])
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb"):
        with os.fdopen(writing, "wb") as pipe:
            pipe.write((tmp_path / "a.wav").read_bytes())
        assert np.array_equal(read_audio(f"/dev/fd/{reading}"), read_audio(tmp_path / "a.wav"))


def test_floats_on_the_scale_of_integers_are_refused(read):
    with pytest.raises(InputError, match="a: samples must be scaled from -1 to 1"):
        read(encoded(tone() * 2**15, SAMPLE_RATE))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"a\.wav: No such file"):
        read_audio(tmp_path / "a.wav")


def test_a_long_file_is_refused_rather_than_cut(read):
    silence = np.zeros(MAX_SECONDS * 8_000 + 1)
    assert len(read(encoded(silence[1:], 8_000))) == MAX_SECONDS * SAMPLE_RATE
    with pytest.raises(InputError, match="limit of 30 seconds"):
        read(encoded(silence, 8_000, "flac", "flac", into=Pipe))


def test_a_rate_that_no_recorder_has_is_refused(read):
    with pytest.raises(InputError, match="sample rate"):
        read(encoded(tone(), 10**8))


def test_pink_noise_has_the_ratio_asked_for_and_equal_power_per_octave():
    noise = add_pink_noise(tone(), 5, np.random.default_rng(0)) - tone()
    assert 10 * np.log10(np.mean(tone() ** 2) / np.mean(noise**2)) == pytest.approx(5, abs=0.01)
    power = np.abs(np.fft.rfft(noise)) ** 2  # One bin per hertz.
    assert power[250:500].sum() == pytest.approx(power[4000:8000].sum(), rel=0.2)
