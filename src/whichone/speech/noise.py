"""Add noise to speech, to test recognition in a noisy room."""

import numpy as np

from whichone.speech.audio import SAMPLE_RATE, Samples

LOWEST_HZ = 20  # Inaudible rumble would take much of the power and flatter the ratio.


def add_pink_noise(samples: Samples, snr_db: float, rng: np.random.Generator) -> Samples:
    """Mix in 1/f noise `snr_db` below the clip's mean power, scaling the sum down if it clips."""
    if len(samples) < 2:
        return samples.copy()
    hertz = np.fft.rfftfreq(len(samples), 1 / SAMPLE_RATE)
    gain = (hertz >= LOWEST_HZ) / np.sqrt(np.maximum(hertz, LOWEST_HZ))
    noise = np.fft.irfft(np.fft.rfft(rng.standard_normal(len(samples))) * gain, len(samples))
    noise *= np.sqrt(np.mean(samples**2) / np.mean(noise**2) / 10 ** (snr_db / 10))
    mixed = samples + noise
    return np.asarray(mixed / max(1.0, np.abs(mixed).max()), dtype=np.float32)
