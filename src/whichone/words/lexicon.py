"""Reads lexicon files. The head of data/things.toml describes their format."""

import tomllib
from collections.abc import Iterable
from itertools import product
from pathlib import Path
from typing import Any

from whichone.errors import InputError
from whichone.words.text import words_of

BUNDLED = Path(__file__).parent / "data" / "things.toml"

_LISTS = (
    *("things", "parts", "rooms", "structural", "broad", "alike", "confused"),
    *("collections", "packages", "contents", "invariant", "plurals"),
)
_TABLES = ("kinds", "marginal", "purposes", "suited")
# A user's file may hold these too. The grammar reads them.
GRAMMAR_TABLES = (
    *("classes", "adjectives", "attributes", "mentions", "relations", "places", "corners"),
    *("backlinks", "predicates", "views", "links"),
)

# The nouns between two commas, which slashes separate.
Entry = tuple[str, ...]


class Lexicon:
    """The entries of one or more files, under the keys that held them."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self.lists: dict[str, list[Entry]] = {key: [] for key in _LISTS}
        # Pairs of a broader entry and a narrower one.
        self.tables: dict[str, list[tuple[Entry, Entry]]] = {key: [] for key in _TABLES}
        for path in paths:
            data = read_word_file(path)
            for key, entries in self.lists.items():
                entries += _entries(data.get(key, ""), f"{path}: {key}")
            for key, pairs in self.tables.items():
                for name, value in data.get(key, {}).items():
                    broader = _entries(name, f"{path}: {key}")
                    pairs += product(broader, _entries(value, f"{path}: {key}.{name}"))
            if odd := [entry for entry in self.lists["plurals"] if len(entry) != 2]:
                raise InputError(f"{path}: plurals: write '{'/'.join(odd[0])}' as singular/plural")

    def nouns(self, key: str) -> frozenset[str]:
        """Every noun in a list."""
        return frozenset(noun for entry in self.lists[key] for noun in entry)

    def things(self) -> list[Entry]:
        """Every entry that names a kind of thing."""
        listed = [e for key in ("kinds", "marginal") for pair in self.tables[key] for e in pair]
        return list(dict.fromkeys([*listed, *self.lists["things"], *self.lists["structural"]]))


def read_word_file(path: Path) -> dict[str, Any]:
    """Its lists and tables, whose keys are known and in their places."""
    try:
        data = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"{path}: cannot read the lexicon: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not valid TOML: {error}") from error
    for key in [key for key in data if key not in _LISTS]:
        if key not in (*_TABLES, *GRAMMAR_TABLES, "verbs"):
            known = ", ".join(sorted((*_LISTS, *_TABLES, *GRAMMAR_TABLES, "verbs")))
            raise InputError(f"{path}: unknown key '{key}'; the keys are {known}")
        if not isinstance(data[key], dict):
            raise InputError(f"{path}: {key}: expected a table, with lines below [{key}]")
        # TOML puts a list that is written below a table's heading into that table.
        if name := next((name for name in data[key] if name in _LISTS), ""):
            raise InputError(f"{path}: {key}: move '{name}' above the first [table] of the file")
    return data


def _entries(value: object, where: str) -> list[Entry]:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        value = ",".join(value)
    if not isinstance(value, str):
        raise InputError(f'{where}: expected nouns such as "couch/sofa, stool", not {value!r}')
    entries = [tuple(map(normalize, item.split("/"))) for item in value.split(",") if item.strip()]
    for entry in entries:
        if not all(entry):
            raise InputError(f"{where}: the entry '{'/'.join(entry)}' has an empty noun")
    return entries


def normalize(noun: str) -> str:
    """A noun in lower case with single spaces."""
    plain = " ".join(noun.split())
    # Nearly every noun is already plain, and tokenizing them all would double the start-up time.
    if plain.isascii() and plain.islower() and plain.replace(" ", "").isalpha():
        return plain
    return " ".join(words_of(noun))
