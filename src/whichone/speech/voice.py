"""Text to audio, through Piper."""

import json
import re

import numpy as np

from whichone.errors import InputError, WhichoneError
from whichone.extras import needs_extra
from whichone.speech.audio import Samples, resample

DEFAULT_VOICE = "en_US-ljspeech-medium"
VOICES = "rhasspy/piper-voices"
VOICE_NAME = re.compile(
    r"(?P<locale>(?P<language>[a-z]+)_[A-Z]+)-(?P<speaker>\w+)-(?P<quality>\w+)"
)


class Voice:
    """A Piper voice, downloaded on first use. The same text always gives the same samples."""

    def __init__(self, name: str = DEFAULT_VOICE) -> None:
        with needs_extra("voice"):
            import onnxruntime
            from piper_tts import PiperConfig, PiperVoice, SynthesisConfig

            from whichone.speech.hub import fetch

        parts = VOICE_NAME.fullmatch(name)
        if parts is None:
            raise InputError(f"{name!r} is not a Piper voice name such as {DEFAULT_VOICE!r}")
        model = "{language}/{locale}/{speaker}/{quality}/".format_map(parts) + f"{name}.onnx"
        config, weights = fetch(VOICES, f"{model}.json"), fetch(VOICES, model)
        # PiperVoice.load would take every core.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        try:
            settings = PiperConfig.from_dict(json.loads(config.read_bytes()))
            session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
        except Exception as error:  # ONNX Runtime's errors share no narrower type.
            raise WhichoneError(
                f"could not load the voice {name!r}; delete {config.resolve()} and "
                f"{weights.resolve()} to download it again ({error})"
            ) from error
        self._piper = PiperVoice(session=session, config=settings)
        # Piper takes no seed, so repeatable speech needs both of its noise sources off.
        self._style = SynthesisConfig(noise_scale=0.0, noise_w_scale=0.0)

    def speak(self, text: str) -> Samples:
        """The text as 16 kHz speech; no samples if there is nothing to say."""
        sentences = [chunk.audio_float_array for chunk in self._piper.synthesize(text, self._style)]
        if not sentences:
            return np.zeros(0, dtype=np.float32)
        samples = resample(np.concatenate(sentences), self._piper.config.sample_rate)
        return np.clip(samples, -1, 1)  # Resampling overshoots Piper's full-scale peaks.
