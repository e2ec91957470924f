"""Wordings: how people say a set of acts, kept as YAML that an author can read and edit."""

from __future__ import annotations

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec

from whichone.errors import InputError, located, show
from whichone.files import write_atomically
from whichone.formats.documents import parse_yaml, read_text
from whichone.generate.acts import MAX_TEXT, Act
from whichone.generate.tokens import gap_count
from whichone.versions import Header, check_format

FORMAT, VERSION = "whichone wordings", 1

_GAP = re.compile(r"\{([^{}]*)\}")
_ADVICE = """\
# Each wording says the acts under `for`, whose sentences are the phrasebook's. Edit or delete any.
# `needs` has words that a phrasebook must use for it to apply; `turns` is how many taught it.
"""


class Wording(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One way to say some acts."""

    sentences: dict[str, str] = msgspec.field(name="for")  # by the phrasebook's key
    say: str  # with `{slot}` for each value, and `{slot 2}` for the slot's second
    needs: str = ""
    turns: int = 0

    def numbered(self) -> str:
        """`say`, with `{0}`, `{1}` and so on for the values in the order of `sentences`."""
        names = gap_names(self.sentences)
        said = _GAP.findall(self.say)
        if sorted(said) != sorted(names) or {"{", "}"} & {*_GAP.sub("", self.say)}:
            wanted = ", ".join(f"{{{name}}}" for name in names) or "no gap"
            raise InputError(f"{show(self.say)} must have just these, once each: {wanted}")
        return _GAP.sub(lambda gap: f"{{{names.index(gap[1])}}}", self.say)


def gap_names(sentences: dict[str, str]) -> list[str]:
    seen: Counter[str] = Counter()
    names = []
    for key, sentence in sentences.items():
        slot = Act.parse(key).slot or "value"
        for _ in range(gap_count(sentence)):
            seen[slot] += 1
            names.append(slot if seen[slot] == 1 else f"{slot} {seen[slot]}")
    return names


class _File(Header):
    wordings: list[Wording] | None = None


class Wordings:
    """A house style. It does not change once a planner has it, so threads may share it."""

    def __init__(self, wordings: Iterable[Wording] = ()) -> None:
        self._all: list[Wording] = []
        self._by_act: dict[tuple[int, str, str], set[int]] = defaultdict(set)
        for number, wording in enumerate(wordings, start=1):
            with located(f"wording {number}"):
                self.add(wording)

    def add(self, wording: Wording) -> None:
        if not wording.sentences or not 0 < len(wording.say.strip()) <= MAX_TEXT:
            raise InputError(
                f"it needs acts under `for`, and 1 to {MAX_TEXT:,} characters to `say`"
            )
        wording.numbered()
        for key, sentence in wording.sentences.items():
            for likeness in str(act := Act.parse(key)), sentence:
                self._by_act[len(wording.sentences), act.type, likeness].add(len(self._all))
        self._all.append(wording)

    def __iter__(self) -> Iterator[Wording]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)

    def like(self, sentences: dict[Act, str]) -> list[Wording]:
        """Those for as many acts, each with one of these keys or sentences."""
        find, size = self._by_act.get, len(sentences)
        found = (
            find((size, key.type, str(key)), set()) | find((size, key.type, sentence), set())
            for key, sentence in sentences.items()
        )
        return [self._all[at] for at in sorted(set.intersection(*found))]

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Wordings:
        with located(path):
            document = parse_yaml(read_text(path))
            try:
                header = msgspec.convert(document, Header, strict=False)
                check_format(header, Header(FORMAT, VERSION))
                return cls(msgspec.convert(document, _File, strict=False).wordings or ())
            except msgspec.ValidationError as error:
                raise InputError(f"not as `whichone wordings` writes them: {error}") from None

    def save(self, path: str | os.PathLike[str]) -> None:
        import yaml  # saying a turn from JSON does not wait for this

        document = msgspec.to_builtins(_File(FORMAT, VERSION, self._all))
        text = yaml.safe_dump(document, sort_keys=False, allow_unicode=True, width=MAX_TEXT)
        with write_atomically(Path(path)) as file:
            file.write((_ADVICE + text).encode())
