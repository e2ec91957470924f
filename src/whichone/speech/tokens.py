"""Whisper's tokens: which ones a transcript may use, and the prompt that precedes it."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path

from tokenizers import Tokenizer

END = "<|endoftext|>"
MAX_PROMPT_TOKENS = 160  # Whisper takes 223; each one costs about 0.1 ms.
PROMPT_MARKS = (",", ".")

# With capitals and punctuation, half of the beam would hold respellings of the other half.
PLAIN_TOKEN = re.compile(r" ?[a-z0-9]+|'[a-z]*| ")
PLAIN_WORD = re.compile(r"[a-z0-9]+(?:'[a-z]+)?")
FIRST_MULTILINGUAL_END = 50257  # English-only models have one text token fewer.


class Tokens:
    """The text side of a Whisper model, from its `tokenizer.json`."""

    def __init__(self, path: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(path))
        end = self._tokenizer.token_to_id(END)
        if end is None:
            raise ValueError(f"the tokenizer has no {END}")
        self._end = end
        task = ["<|en|>", "<|transcribe|>"] if end >= FIRST_MULTILINGUAL_END else []
        self._start = ["<|startoftranscript|>", *task, "<|notimestamps|>"]

    def name(self, token_id: int) -> str:
        """The token as the model spells it. Some tokenizers leave the timestamps unnamed."""
        return self._tokenizer.id_to_token(token_id) or f"<|{token_id}|>"

    def is_writable(self, token_id: int) -> bool:
        """Whether a transcript may contain the token, or end with it."""
        if token_id >= self._end:
            return token_id == self._end
        return PLAIN_TOKEN.fullmatch(self._tokenizer.decode([token_id])) is not None

    def is_needed(self, token_id: int) -> bool:
        """Whether the model must keep the token, for transcripts, prompts or control."""
        is_control = token_id > self._end
        return is_control or self.name(token_id) in PROMPT_MARKS or self.is_writable(token_id)

    def prompt(self, vocabulary: Iterable[str]) -> list[str]:
        """The tokens before a transcript, listing as many of the first phrases as fit."""
        comma, stop = PROMPT_MARKS
        listed: list[str] = []
        seen = {""}
        for phrase in map(_plain, vocabulary):
            if phrase in seen:
                continue
            seen.add(phrase)
            tokens = self._tokenizer.encode(f" {phrase}", add_special_tokens=False).tokens
            if len(listed) + len(tokens) >= MAX_PROMPT_TOKENS:
                break
            listed += [*tokens, comma]
        # After a list that is left open, transcripts tend to begin with "and".
        return ["<|startofprev|>", *listed[:-1], stop, *self._start] if listed else [*self._start]

    def text(self, tokens: Sequence[str]) -> str:
        """The words that the tokens spell, with single spaces."""
        return " ".join(self._tokenizer.decoder.decode(list(tokens)).split())


def _plain(phrase: str) -> str:
    """The phrase as a transcript would spell it."""
    letters = unicodedata.normalize("NFKD", phrase.casefold()).replace("\u2019", "'")
    unaccented = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(PLAIN_WORD.findall(unaccented))
