"""Makes a spoken corpus from a typed one: Piper says each row in noise, and Whisper listens."""

import hashlib
import json
import random
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from whichone.errors import InputError, show
from whichone.files import write_atomically
from whichone.learn.corpus import BadRow, Row, rewritten
from whichone.pipeline import spoken_words
from whichone.speech.audio import MAX_SECONDS, SAMPLE_RATE
from whichone.speech.noise import add_pink_noise
from whichone.speech.recogniser import BEAM, DEFAULT_MODEL, default_recogniser
from whichone.speech.voice import DEFAULT_VOICE, Voice

# The same rows in the same order: as heard, as typed, and with the best transcript alone.
HEARD, TYPED, TOP = "corpus.jsonl", "typed.jsonl", "top.jsonl"
_CACHE = "heard.cache"

Nbest = list[dict[str, Any]]


def sample(corpus: Iterable[Row | BadRow], count: int | None, seed: int) -> list[Row]:
    """Typed rows in a seeded order. A larger sample starts with the smaller one."""
    rows = [row for row in corpus if isinstance(row, Row) and row.text]
    if not rows:
        raise InputError("the corpus has no usable row with `text`")
    random.Random(seed).shuffle(rows)
    return rows[:count]


def speak(rows: Iterable[Row], folder: Path, snr_db: float, seed: int) -> None:
    """Writes the three corpora. What is heard is kept in the folder, so no row is spoken twice."""
    listener = _Listener(folder / _CACHE, snr_db, seed)
    pairs = [(row, listener.hear(row.text or "", spoken_words(row.scene))) for row in rows]
    _write(folder / HEARD, [rewritten(row, nbest=nbest) for row, nbest in pairs])
    _write(folder / TYPED, [rewritten(row, text=row.text) for row, _ in pairs])
    _write(folder / TOP, [rewritten(row, nbest=nbest[:1]) for row, nbest in pairs])


class _Listener:
    def __init__(self, path: Path, snr_db: float, seed: int) -> None:
        self._cache, self._snr_db, self._seed = path, float(snr_db), seed
        self._voice = cache(Voice)  # loaded only if some row is new
        self._heard: dict[str, Nbest] = {}
        path.touch()
        for line in path.read_bytes().splitlines():
            with suppress(ValueError, TypeError):  # An interrupted run may leave half a line.
                key, nbest = json.loads(line)
                self._heard[key] = nbest

    def hear(self, text: str, prompt: Sequence[str]) -> Nbest:
        # The digest seeds the noise, so a row has the same noise in any sample and any voice.
        row = json.dumps([text, prompt, self._snr_db, self._seed])
        digest = hashlib.sha256(row.encode()).hexdigest()
        name = f"{digest} {DEFAULT_VOICE} {DEFAULT_MODEL} {BEAM}"
        if name not in self._heard:
            speech = self._voice().speak(text)
            if len(speech) > MAX_SECONDS * SAMPLE_RATE:
                raise InputError(f"{show(text)} takes over {MAX_SECONDS} seconds to say")
            noisy = add_pink_noise(speech, self._snr_db, np.random.default_rng(int(digest, 16)))
            transcripts = default_recogniser().transcribe(noisy, prompt)
            self._heard[name] = [transcript._asdict() for transcript in transcripts]
            with self._cache.open("a", encoding="utf-8") as file:
                file.write("\n" + json.dumps([name, self._heard[name]]))
        return self._heard[name]


def _write(path: Path, records: Iterable[dict[str, object]]) -> None:
    with write_atomically(path) as file:
        file.writelines(json.dumps(record).encode() + b"\n" for record in records)
