"""The word lists in `data/`."""

from whichone.files import bundled


def _by_word(table: dict[str, str]) -> dict[str, str]:
    return {word: name for name, words in table.items() for word in words.split()}


_ENGLISH = bundled(__file__, "english.toml")
_ACTS = bundled(__file__, "acts.toml")

LISTS = {name: frozenset(words.split()) for name, words in _ENGLISH["lists"].items()}
MONTHS: list[str] = _ENGLISH["lists"]["months"].split()
NUMBERS: list[str] = _ENGLISH["lists"]["numbers"].split()
CLASSES = _by_word(_ENGLISH["classes"])
AUXILIARIES = _by_word(_ENGLISH["auxiliaries"]) | {modal: modal for modal in LISTS["modals"]}
PATTERNS: dict[str, str] = _ENGLISH["patterns"]
CLITICS: dict[str, str] = _ENGLISH["clitics"]
KINDS = {kind: frozenset(words.split()) for kind, words in _ENGLISH["kinds"].items()}
SYNONYMS = {verb: first for first, verbs in _ENGLISH["synonyms"].items() for verb in verbs}
BROADER: dict[str, str] = _ENGLISH["broader"]
NOMINALS = {verb: frozenset(nouns.split()) for verb, nouns in _ENGLISH["nominals"].items()}
PREPOSITIONAL = {verb: words.split() for verb, words in _ENGLISH["prepositional"].items()}
ATTRIBUTES: dict[str, str] = _ENGLISH["attributes"]
SUGGESTIONS = [opening.split() for opening in _ENGLISH["suggestions"]]

FORCE_ORDER = {force: place for place, force in enumerate(_ACTS["forces"])}
FRAMES: dict[str, str] = _ACTS["frames"]
_FORCES = _by_word(_ACTS["forces"])


def force_of(act_type: str) -> str:
    """What acts of this type do in a turn: "inform", "confirm", "request" and so on."""
    return _FORCES.get(act_type.lower().replace("-", "_"), "inform")
