"""A reply as the Wyoming events that Home Assistant expects."""

from wyoming.event import Eventable
from wyoming.handle import Handled
from wyoming.intent import Entity, Intent, IntentsStart, IntentsStop, NotRecognized

from whichone.homeassistant.act.replies import Reply, failure

# Home Assistant renders an intent's text if it looks like a template, and ours hold names.
_NO_BRACES = str.maketrans("{}", "()")


def events_of(reply: Reply, area: str | None) -> list[Eventable]:
    commands, text = reply.commands, reply.text
    if reply.kind not in ("done", "answer", "question"):
        return [NotRecognized(text)]
    if any(command.is_service for command in commands):
        return [NotRecognized(failure("only_inside"))]
    if not commands:
        return [Handled(text, continue_conversation=reply.kind == "question")]
    intents: list[Eventable] = []
    for at, command in enumerate(commands):  # Home Assistant says the text of every intent
        slots = [Entity(*slot) for slot in command.slots_in(area).items()]
        said = text.translate(_NO_BRACES) or command.template
        intents.append(Intent(command.intent, slots, None if at else said))
    return intents if len(intents) == 1 else [IntentsStart(), *intents, IntentsStop()]
