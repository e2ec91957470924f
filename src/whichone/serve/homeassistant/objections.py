"""Words that the matchers pass over, though they make a sentence mean something else."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from whichone.serve.homeassistant.commands import Command
from whichone.serve.homeassistant.home import Entity

NOT_UNDERSTOOD = "Sorry, I couldn't understand that."
_ONLY_NOW = "Sorry, I can only do that right away."
_ONLY_LEVELS = "Sorry, I need the level to set it to."

_LEVELS = ("brightness", "percentage", "position", "temperature", "volume_level")
_FREE_TEXT = ("item", "message", "search_query")
_SIGN_OF_LEVEL = r"%|\b(to|at)\b|\b(percent|degree|bright|volume|temp|speed|position|min|lowest)"
_NO_PUNCTUATION = str.maketrans(",.!?", "    ")
_EXCEPT = r"\b(but|except|not|apart from|other than|besides|excluding|instead of)"


def _acts(command: Command) -> bool:
    return not (command.is_query or command.intent == "HassNevermind")


def _has_fixed_words(command: Command) -> bool:
    """A timer's name, a list's item or a message may hold any words."""
    is_free = "Timer" in command.intent or any(slot in command.slots for slot in _FREE_TEXT)
    return _acts(command) and not is_free


def _may_skip_words(command: Command) -> bool:
    return _has_fixed_words(command) or (_acts(command) and not command.is_exact)


def _sets_level(command: Command) -> bool:
    return any(slot in command.slots for slot in _LEVELS)


def _sets_one_digit(command: Command) -> bool:
    return any(command.slots.get(slot) in range(10) for slot in _LEVELS)


def _switches(command: Command) -> bool:
    return command.intent in ("HassTurnOn", "HassTurnOff")


class _Objection(NamedTuple):
    applies: Callable[[Command], bool]
    pattern: str
    reply: str


_OBJECTIONS = (
    # Negations, and second thoughts.
    _Objection(_may_skip_words, r"\b(do\s?n[o'\u2019]?t|never|no wait)\b", NOT_UNDERSTOOD),
    _Objection(_has_fixed_words, r"\bstop \w+ing (on|off|with|up|down)\b", NOT_UNDERSTOOD),
    # Questions and reports: "did you turn on the kettle", "I turned off the lamp".
    _Objection(_may_skip_words, r"^(did|has|have you|was|were|should|why|who)\b", NOT_UNDERSTOOD),
    _Objection(_may_skip_words, r"^(i|we|you)('ve)? (just )?\w+[^e\W]ed\b", NOT_UNDERSTOOD),
    # Times and conditions.
    _Objection(_has_fixed_words, r"\b(tomorrow|tonight|later|when|if|until|unless)\b", _ONLY_NOW),
    _Objection(_has_fixed_words, r"\b(seconds|minutes?|hours?|o'clock)\b", _ONLY_NOW),
    _Objection(_switches, r"\bat (\d|noon|midnight|sun|dusk|dawn)", _ONLY_NOW),
    # A step is not a level: "dim it by 10%", "turn it down 10%".
    _Objection(_sets_level, r"^(?!.*\b(to|at)\b).*\b(by \d|up|down|(in|de)crease)", _ONLY_LEVELS),
    # A digit with no sign of being a level is part of a name: "dim lamp 1", "spot 3".
    _Objection(_sets_one_digit, rf"^(?!.*({_SIGN_OF_LEVEL}))", _ONLY_LEVELS),
)


def objection(text: str, commands: Sequence[Command], targets: Sequence[Entity]) -> str | None:
    """Why none of these may be taken for what was said, if there is a reason."""
    said = _spaced(text)
    for entity in targets:
        for name in entity.names:
            said = said.replace(_spaced(name), " it ")
    for applies, pattern, reply in _OBJECTIONS:
        if re.search(pattern, said.strip()) and any(map(applies, commands)):
            return reply
    return None


def is_excepted(text: str, entity: Entity) -> bool:
    """As the kettle is in "everything but the kettle"."""
    exception = re.search(rf"{_EXCEPT}(?P<rest> .*)", _spaced(text))
    return exception is not None and any(_spaced(n) in exception["rest"] for n in entity.names)


def _spaced(text: str) -> str:
    """With a space on both sides of each word, so that only whole words are found in it."""
    return f" {' '.join(text.lower().translate(_NO_PUNCTUATION).split())} "
