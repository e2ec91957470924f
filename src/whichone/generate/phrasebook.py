"""Phrasebooks: the author's sentence for each act."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path

from whichone.errors import InputError, show
from whichone.formats.documents import read_document
from whichone.generate.acts import MAX_TEXT, MAX_VALUES, Act
from whichone.generate.english import BROADER
from whichone.generate.entries import Entry, Options
from whichone.generate.parser import is_parsed
from whichone.generate.tokens import PLACEHOLDER, gap_count

_CLOSE_KEY = 0.75  # how alike a key must be to be suggested, from 0 to 1
_OPTIONS = ("group", "keep", "most")
_SLIPS = (
    (
        r"^[ \t]*(?:- |[^\s#'\"][^\n'\"]*?: )[ \t]*(\{\w*\}.*)$",
        r'a sentence that starts with {} needs quotes; write "\1"',
    ),
    (r"^ *[^\s#:]+:(\xa0)", "a no-break space follows the colon; type an ordinary space"),
    (r"^[^\s#:]+: +([^\s'\"\[#][^\n]*: .*)$", r'a sentence with ": " needs quotes; write "\1"'),
)


class Phrasebook:
    """Maps keys such as `inform(price)` to a sentence, or a list of them, with `{}` for values."""

    def __init__(self, sentences: Mapping[str, object]) -> None:
        if not isinstance(sentences, Mapping) or not sentences:
            raise InputError("a phrasebook has lines such as `inform(price): It costs {}.`")
        self._entries: dict[tuple[str, str, tuple[str, ...]], dict[int, Entry]] = {}
        self._written = dict(sentences)
        for name, written in sentences.items():
            key = Act.parse(str(name))
            said, options = _options(key, written)
            texts = _texts(key, said)
            by_gaps = self._entries.setdefault(_index(key), {})
            if by_gaps:
                raise InputError(f"{key}: given twice; list paraphrases under one key")
            for gaps in dict.fromkeys(map(gap_count, texts)):
                paraphrases = tuple(text for text in texts if gap_count(text) == gaps)
                by_gaps[gaps] = Entry.parse(key, paraphrases, options)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Phrasebook:
        """Reads YAML, or JSON if the name does not end in .yaml or .yml."""
        try:
            return cls(read_document(path))
        except InputError as error:
            raise InputError(f"{path}: {_yaml_slip(Path(path), error) or error}") from None

    def __iter__(self) -> Iterator[Entry]:
        return (entry for by_gaps in self._entries.values() for entry in by_gaps.values())

    def over(self, base: Phrasebook) -> Phrasebook:
        """This phrasebook, with those keys of `base` that it lacks."""
        written = (*base._written.items(), *self._written.items())
        by_key = {_index(Act.parse(str(name))): (name, said) for name, said in written}
        return Phrasebook(dict(by_key.values()))

    def entry(self, act: Act) -> Entry:
        """A key with the act's own value wins; then a sentence with a gap for each value.

        Failing those, a sentence with one gap takes the values as a list.
        """
        fixed = self._entries.get(_index(act))
        if fixed and (entry := fixed.get(0) or fixed.get(len(act.values))):
            return entry
        by_gaps = self._entries.get((act.type, act.slot, ()), {})
        if entry := by_gaps.get(len(act.values)) or by_gaps.get(min(len(act.values), 1)):
            return entry
        raise InputError(self._missing(act, sorted(by_gaps)))

    def _missing(self, act: Act, gaps: list[int]) -> str:
        example = " or ".join(["{}"] * len(act.values))
        example = f"... {example}." if example else "A sentence with no gap."
        if gaps:
            takes = " or ".join(map(str, gaps)) + (" value" if gaps == [1] else " values")
            return (
                f"{act.name} takes {takes}, not {len(act.values)};"
                f" change the act, or list another sentence under its key: `- {example}`"
            )
        close = get_close_matches(act.name, {str(entry.key) for entry in self}, 2, _CLOSE_KEY)
        hint = f" (it has {' and '.join(close)})" if close else ""
        return f"the phrasebook has nothing for {act}{hint}; add `{act.name}: {example}`"

    def unparsed(self) -> list[tuple[Act, str]]:
        """The sentences that are said as they stand, because their structure was not found."""
        return [
            (entry.key, text)
            for entry in self
            for text, tree in zip(entry.texts, entry.trees, strict=True)
            if not is_parsed(tree) and entry.options.keep != "words"
        ]

    @cached_property
    def manner(self) -> str:
        """How its users travel ("fly"), if it mentions exactly one way."""
        nodes = (node for entry in self for tree in entry.trees for node in tree.walk())
        verbs = {n.lexeme for n in nodes if n.category == "verb" and n.lexeme in BROADER}
        verbs.discard("leave")
        return verbs.pop() if len(verbs) == 1 else ""


def _index(act: Act) -> tuple[str, str, tuple[str, ...]]:
    """Python writes True, and JSON and YAML write true."""
    values = act.values
    if len(values) == 1 and values[0].lower() in ("true", "false"):
        values = (values[0].lower(),)
    return act.type, act.slot, values


def _options(key: Act, written: object) -> tuple[object, Options]:
    """A key's sentences, and what the author has put beside them."""
    if not isinstance(written, Mapping) or not {"say", *_OPTIONS}.intersection(written):
        return written, Options()
    if unknown := [name for name in written if name not in ("say", *_OPTIONS)]:
        raise InputError(f"{key}: {show(unknown[0])} is none of say, {', '.join(_OPTIONS)}")
    group, keep, most = (str(written.get(name) or "") for name in _OPTIONS)
    if keep not in ("", "words", "order"):
        raise InputError(f"{key}: write `keep: words` or `keep: order`, not {show(keep)}")
    if most and not re.fullmatch("[1-9][0-9]?", most):
        raise InputError(f"{key}: `most` is how many values to name, such as 3, not {show(most)}")
    return written.get("say"), Options(group.strip().casefold(), keep, int(most or 0))


def _texts(key: Act, written: object) -> list[str]:
    texts = written if isinstance(written, list | tuple) and written else [written]
    checked = []
    for text in texts:
        if isinstance(text, Mapping):
            raise InputError(
                f'{key}: put quotes round a sentence that has ": " or starts with {{}}'
            )
        if not isinstance(text, str) or not text.strip():
            raise InputError(f"{key}: write a sentence, or a list of sentences")
        if len(text) > MAX_TEXT or gap_count(text) > MAX_VALUES:
            raise InputError(f"{key}: at most {MAX_TEXT:,} characters and {MAX_VALUES} values")
        if stray := re.search(r"\{[^{}]*\}|[{}]", PLACEHOLDER.sub("", text)):
            raise InputError(f"{key}: write {{}} where a value goes, not {stray[0]}")
        if key.values and gap_count(text) not in (0, len(key.values)):
            raise InputError(f"{key}: write one {{}} for each of the key's values, or none")
        checked.append(text)
    return checked


def _yaml_slip(path: Path, error: InputError) -> str | None:
    """Names the mistakes for which YAML's own message does not help."""
    if not str(error).startswith("not valid YAML") or not path.is_file():
        return None
    text = path.read_text("utf-8-sig")
    for pattern, advice in _SLIPS:
        if slip := re.search(pattern, text, re.MULTILINE):
            line = text.count("\n", 0, slip.start(1)) + 1
            return f"line {line}: {slip.expand(advice)}"
    return None
