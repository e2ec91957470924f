"""Read and write audio as 16 kHz mono samples."""

from __future__ import annotations

import io
import os
import wave
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import numpy as np
from numpy.typing import NDArray

from whichone.errors import InputError, located
from whichone.extras import needs_extra

if TYPE_CHECKING:
    from av import AudioFrame

Samples = NDArray[np.float32]  # Mono, at SAMPLE_RATE, between -1 and 1.

SAMPLE_RATE = 16_000
MAX_SECONDS = 30  # The most that Whisper hears at once.
MAX_RATE = 384_000  # The resampler's filter grows with the rate.
MAX_PIPED_BYTES = 256 * 2**20  # Over MAX_SECONDS of eight channels of 192 kHz floats.
MAX_AMPLITUDE = 16  # Mixing may overshoot 1; samples far beyond it are on another scale.

# FFmpeg's name for each container that is read, with the endings of its files.
_CONTAINERS = {
    "aac": ".aac",
    "aiff": ".aif .aiff",
    "amr": ".amr",
    "au": ".au",
    "caf": ".caf",
    "flac": ".flac",
    "matroska": ".mka .weba .webm",
    "mov": ".3gp .m4a .mov .mp4",
    "mp3": ".mp3",
    "ogg": ".oga .ogg .opus",
    "w64": ".w64",
    "wav": ".wav",
}
SUFFIXES = tuple(" ".join(_CONTAINERS.values()).split())
# FFmpeg also knows playlists, which name other files and URLs for it to open.
_ONLY_THESE_BYTES = {"format_whitelist": ",".join(_CONTAINERS), "protocol_whitelist": "none"}
_TOO_LONG = f"longer than the limit of {MAX_SECONDS} seconds"


def read_audio(path: str | os.PathLike[str]) -> Samples:
    """The samples of a recording. Its contents tell its format, whatever its name."""
    with located(path), Path(path).open("rb") as stream:
        samples = _decode(_seekable(stream))
    return checked(samples, source=str(path))


def _seekable(stream: BinaryIO) -> BinaryIO:
    """The stream itself or, since decoders seek, a copy of what comes through a pipe."""
    return stream if stream.seekable() else io.BytesIO(stream.read(MAX_PIPED_BYTES))


def _decode(stream: BinaryIO) -> Samples:
    with needs_extra("speech"):
        import av

    try:
        with av.open(stream, "r", container_options=_ONLY_THESE_BYTES) as container:
            if not container.streams.audio:
                raise InputError("it has no sound track")
            return _mixed_down(_within_limits(container.decode(audio=0)))
    except InputError:
        raise
    except (av.FFmpegError, OSError, ValueError) as error:
        raise InputError("not readable as WAV, FLAC, MP3, Ogg, M4A or WebM audio") from error


def _within_limits(frames: Iterable[AudioFrame]) -> Iterator[AudioFrame]:
    """Counts as it goes, since a browser's or a pipe's header gives no length."""
    count = 0
    for frame in frames:
        if frame.sample_rate > MAX_RATE:
            raise InputError(f"the sample rate is over the limit of {MAX_RATE:,} Hz")
        count += frame.samples
        if count > MAX_SECONDS * frame.sample_rate:
            raise InputError(_TOO_LONG)
        yield frame


def _mixed_down(frames: Iterable[AudioFrame]) -> Samples:
    from av import AudioResampler

    resampler = AudioResampler("flt", rate=SAMPLE_RATE)
    pieces = [
        piece.to_ndarray().reshape(piece.samples, -1).mean(axis=1)
        for frame in chain(frames, [None])  # None gives what the resampler has held back.
        for piece in resampler.resample(frame)
    ]
    return np.concatenate([np.zeros(0, np.float32), *pieces])


def resample(samples: Samples, rate: int) -> Samples:
    """Convert mono samples from `rate` to `SAMPLE_RATE`."""
    with needs_extra("voice"):
        from av import AudioFrame

    frame = AudioFrame.from_ndarray(np.ascontiguousarray(samples[np.newaxis]), "flt", "mono")
    frame.sample_rate = rate
    return _mixed_down([frame])


def checked(samples: object, source: str = "audio") -> Samples:
    """The samples as float32, if they are mono, finite and short enough to recognise."""
    if not isinstance(samples, np.ndarray) or samples.ndim != 1 or samples.dtype.kind != "f":
        raise InputError(f"{source}: expected a path or a one-dimensional array of floats")
    if len(samples) > MAX_SECONDS * SAMPLE_RATE:
        raise InputError(f"{source}: {_TOO_LONG}")
    if not np.isfinite(samples).all():
        raise InputError(f"{source}: some samples are not finite")
    if (peak := np.abs(samples).max(initial=0)) > MAX_AMPLITUDE:
        raise InputError(f"{source}: samples must be scaled from -1 to 1, but reach {peak:g}")
    return samples.astype(np.float32, copy=False)


def write_wav(path: str | os.PathLike[str], samples: Samples) -> None:
    """Write a 16-bit WAV file, clipping samples beyond -1 and 1."""
    pcm = np.round(np.clip(samples, -1, 1) * np.iinfo(np.int16).max).astype(np.int16)
    with located(path), Path(path).open("wb") as stream, wave.open(stream, "wb") as sound:
        sound.setparams((1, pcm.itemsize, SAMPLE_RATE, len(pcm), "NONE", ""))
        sound.writeframes(pcm.tobytes())
