"""The weighted grammar, read from data."""

import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from whichone.errors import InputError
from whichone.scene.colour import COLOUR_WORDS, SHADES
from whichone.understand.syntax.patterns import Patterns

_BUILT_IN = Path(__file__).parent.parent / "data" / "grammar.toml"

# The table of the data file that holds each category of phrase.
_CATEGORIES = {
    "mentions": "mention",
    "relations": "relation",
    "places": "place",
    "corners": "corner",
    "backlinks": "backlink",
    "predicates": "predicate",
    "views": "view",
    "links": "link",
}

_LIGHT = (
    "DET",
    "A",
    "ONE",
    "DEGREE",
    "PARTICLE",
    "ADVERB",
    "FILLER",
    "PRONOUN",
)  # these may go unused


class Rule(NamedTuple):
    """What a pattern stands for."""

    category: str  # "relation"
    key: str  # "left_of"


class Grammar:
    """Word classes, phrase patterns and attachment costs, with users' additions."""

    def __init__(self, extra: Sequence[Path] = ()) -> None:
        data = _read(_BUILT_IN)
        for path in extra:
            _extend(data, _read(path), path)
        self.costs: dict[str, float] = data["costs"]
        self.skip: dict[str, float] = data["skip"]
        self.attach: dict[str, dict[str, dict[str, float]]] = data["attach"]
        self.adjectives = _by_word(data["adjectives"])
        self.ordinals = {word: int(rank) for word, rank in _by_word(data["ordinals"]).items()}
        self.patterns = Patterns(
            (
                (pattern, Rule(category, key))
                for table, category in _CATEGORIES.items()
                for key, patterns in data[table].items()
                for pattern in patterns
            ),
            data["macros"],
        )
        self.signs = {room: kinds.split(", ") for room, kinds in data["signs"].items()}
        self.classes = self._classes(data["classes"])
        self.light_words = frozenset(
            word for name in _LIGHT for word in data["classes"][name].split()
        ) - {*self.adjectives} | {"is", "and", ","}
        # For each attribute word: the words that mean the same, and those that exclude it.
        self.contrasts: dict[str, tuple[frozenset[str], frozenset[str]]] = {}
        for line in data["attributes"]["exclusive"]:
            every = frozenset(line.replace("/", " ").split())
            for same in (frozenset(group.split("/")) for group in line.split()):
                self.contrasts.update(dict.fromkeys(same, (same, every - same)))

    def _classes(self, listed: dict[str, str]) -> dict[str, frozenset[str]]:
        members: dict[str, Any] = {name: words.split() for name, words in listed.items()}
        members.update(
            COLOUR=COLOUR_WORDS, SHADE=SHADES, ADJECTIVE=self.adjectives, ORDINAL=self.ordinals
        )
        classes = {word: {word} for word in self.patterns.symbols if not word.isupper()}
        for name, words in members.items():
            for word in words:
                classes.setdefault(word, set()).add(name)
        return {word: frozenset(names) for word, names in classes.items()}


@cache
def default_grammar() -> Grammar:
    return Grammar()


def _by_word(table: dict[str, str]) -> dict[str, str]:
    return {word: key for key, words in table.items() for word in words.split()}


def _read(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: {error}") from None


def _extend(data: dict[str, Any], additions: dict[str, Any], path: Path) -> None:
    """Add a user's words and patterns to the entries of the same names."""
    for table in ("classes", "adjectives", "attributes", *_CATEGORIES):
        entries = additions.get(table, {})
        if not isinstance(entries, dict):
            raise InputError(f"{path}: {table} must be a table")
        for key, more in entries.items():
            if key not in data[table]:
                known = ", ".join(data[table])
                raise InputError(f"{path}: [{table}] has no entry {key!r}; it has {known}")
            if isinstance(data[table][key], str) and isinstance(more, str):
                data[table][key] += " " + more
            elif isinstance(data[table][key], list) and _is_strings(more):
                data[table][key] += more
            else:
                form = "one string" if isinstance(data[table][key], str) else "a list of strings"
                raise InputError(f"{path}: {table}.{key} must be {form}")


def _is_strings(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)
