"""Elementary speech acts: what a turn has to say."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass

from whichone.errors import InputError, show

MAX_VALUES = 20
MAX_TEXT = 1000  # characters in a value, or in a phrasebook's sentence

_WRITTEN = re.compile(r"([^\s()=]+)(?:\s*\(([^()=]*)(?:=(.*))?\))?", re.DOTALL)
_SEPARATOR = re.compile(r"(?<!\\)\|")


@dataclass(frozen=True, slots=True)
class Act:
    """One communicative goal. A list of them is the paper's text plan."""

    type: str
    slot: str = ""
    values: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not isinstance(self.type, str) or not self.type.strip():
            raise InputError('an act needs a "type", as text, such as "inform"')
        if not isinstance(self.slot, str):
            raise InputError(f'{self.type}: "slot" must be text')
        object.__setattr__(self, "type", self.type.strip())
        object.__setattr__(self, "slot", self.slot.strip())
        if not isinstance(self.values, list | tuple):
            raise InputError(f'{self.name}: "values" must be a list, such as ["$49"]')
        if len(self.values) > MAX_VALUES:
            raise InputError(f"{self.name}: an act takes at most {MAX_VALUES} values")
        object.__setattr__(self, "values", tuple(map(self._as_text, self.values)))

    def _as_text(self, value: object) -> str:
        # A float is refused because it has already lost how it was written: 4.50 is 4.5.
        if not isinstance(value, str | int):
            raise InputError(f'{self.name}: write {show(value)} as text, such as "4.50"')
        text = str(value)
        if not text.strip() or len(text) > MAX_TEXT:
            raise InputError(f"{self.name}: a value must have 1 to {MAX_TEXT:,} characters")
        return text

    @property
    def name(self) -> str:
        """The act without its values: `inform(price)`."""
        return f"{self.type}({self.slot})" if self.slot else self.type

    @classmethod
    def parse(cls, text: str) -> Act:
        r"""Reads `goodbye`, `request(date)`, `inform(price=$49)` or `request(date=Mon|Tue)`.

        A bar inside a value is written `\|`.
        """
        written = _WRITTEN.fullmatch(text.strip())
        if not written:
            forms = "type, type(slot) or type(slot=value)"
            raise InputError(f"{show(text)} is not an act; write {forms}")
        kind, slot, values = written.groups()
        parts = [] if values is None else _SEPARATOR.split(values)
        return cls(kind, slot or "", tuple(p.strip().replace(r"\|", "|") for p in parts))

    @classmethod
    def from_dict(cls, row: object) -> Act:
        """Reads `{"type": "inform", "slot": "price", "values": ["$49"]}`."""
        if not isinstance(row, Mapping):
            raise InputError('an act must be like {"type": "inform", "slot": "a", "values": ["b"]}')
        if "value" in row:
            raise InputError('an act has "values", a list, and no "value"')
        slot, values = row.get("slot"), row.get("values")
        return cls(
            row.get("type", ""), "" if slot is None else slot, () if values is None else values
        )

    @classmethod
    def of(cls, act: object) -> Act:
        """Takes an act as it is, as text or as a dict."""
        if isinstance(act, Act):
            return act
        return cls.parse(act) if isinstance(act, str) else cls.from_dict(act)

    def to_dict(self) -> dict[str, object]:
        return {"type": self.type, "slot": self.slot, "values": list(self.values)}

    def __str__(self) -> str:
        if not self.values:
            return self.name
        # A space, which reading strips, keeps a last backslash from escaping the bar.
        written = (value.replace("|", r"\|") for value in self.values)
        values = "|".join(each + " " * each.endswith("\\") for each in written)
        return f"{self.type}({self.slot}={values})"
