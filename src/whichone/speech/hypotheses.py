"""Turn Whisper's beam into an N-best list, without the things that it makes up."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from whichone.speech.nbest import ranked
from whichone.speech.transcript import Transcript

# A phrase three times running, or a word four times: speakers do say "no no no".
# Both patterns start at a letter, since digits repeat in earnest.
LOOP = re.compile(r"(?<!\S)(?:([a-z]\S*)(?: \1){3,}|([a-z]\S*(?: \S+)+?)(?: \2){2,})(?!\S)")
ECHO = re.compile(r"(?<!\S)([a-z].*?)(?: \1)+$")  # The ending, said again.
FRAGMENT = 0.5  # A hypothesis with under this share of the words stopped listening early.
LEAST_CONFIDENCE = 0.35  # Words heard in mere noise score about 0.2; real ones, 0.5 or more.
SURELY_SILENT = 0.8  # Above this no-speech probability, no transcript is believed.


class Hypothesis(NamedTuple):
    """One finished path of the beam search."""

    text: str
    log_probability: float

    @property
    def words(self) -> int:
        return len(self.text.split())

    @property
    def confidence(self) -> float:
        """The geometric mean probability of each word and of the end."""
        return math.exp(self.log_probability / (self.words + 1))


def to_nbest(beam: Sequence[Hypothesis], no_speech: float) -> tuple[Transcript, ...]:
    """The beam's transcripts, or none if `no_speech`, Whisper's own estimate, outweighs them."""
    texts = {hypothesis.text for hypothesis in beam}
    heard = [Hypothesis(_said_once(text, texts), score) for text, score in beam if text]
    if not heard:
        return ()
    # Total probability favours short texts, so the clearest hypothesis is judged per word.
    clearest = max(heard, key=lambda hypothesis: hypothesis.confidence)
    if no_speech > SURELY_SILENT or clearest.confidence < max(LEAST_CONFIDENCE, no_speech):
        return ()
    return ranked(
        Transcript(hypothesis.text, math.exp(hypothesis.log_probability - clearest.log_probability))
        for hypothesis in heard
        if hypothesis.words >= FRAGMENT * clearest.words
    )


def _said_once(text: str, beam: set[str]) -> str:
    """Cut a loop to one turn. Cut an echo only if the beam also heard the words without it."""
    text = LOOP.sub(r"\1\2", text)
    once = ECHO.sub(r"\1", text)
    return once if once in beam else text
