"""What the marks of a clause say is to happen."""

from collections.abc import Sequence
from itertools import pairwise

from whichone.homeassistant.read.cues import Mark, UnclearError, roles_in, value_of
from whichone.homeassistant.read.orders import Change

CHANGING = ("act", "way", "number", "colour", "mode", "ensure")
_WAYS = {"up": 1, "down": -1}
_ENSURED = {"on": "on", "off": "off", "open": "open", "closed": "close", "locked": "lock"}
_YIELDING = ("on", "resume", "start")  # "on the TV", "play the next song"
_OPENING = {"open": 1, "close": -1}
_LEAST_KELVIN = 1000


def _has(marks: Sequence[Mark], *roles: str) -> bool:
    return not roles_in(marks).isdisjoint(roles)


def change_of(marks: Sequence[Mark]) -> Change | None:
    if _has(marks, "doubt") and is_outright(marks):
        marks = [mark for mark in marks if not mark.has("doubt")]
    change, said = _without_number(marks), value_of("number", marks)
    if mode := value_of("mode", marks):
        return Change("mode", text=mode, number=float(said) if said else None)
    if said:
        return _with_number(
            change._replace(number=float(said) * (-1) ** _has(marks, "minus")), marks
        )
    if change.way and _has(marks, "extreme"):
        return Change("", change.scale, 100, "%", change.way)
    if change.way or change.colour:
        return change._replace(action="")
    if change.scale == "volume" and change.action in ("on", "off"):
        return Change("mute" if change.action == "off" else "unmute")
    if not change.action and _has(marks, "upward"):
        return Change("", change.scale, way=1, size=2)  # "crank the heat"
    return Change(change.action, change.scale) if change.action else None


def _without_number(marks: Sequence[Mark]) -> Change:
    action, way = _action(marks), _WAYS.get(value_of("way", marks), 0)
    scale, colour = value_of("scale", marks), value_of("colour", marks).replace(" ", "")
    size, more = float(value_of("size", marks) or 0), _WAYS.get(value_of("more", marks), 0)
    if action in _OPENING and (size or more or _has(marks, "by")):
        action, scale, way = "", "position", _OPENING[action]
    elif action not in ("", "on") or (action and _is_somewhere(marks)):
        way = 0  # "open up", "shut it down"
    if colour == "white" and way:
        colour = ""  # "a cooler white"
    if colour and more < 0:
        raise UnclearError("unread_words")
    if more and (way or scale or _has(marks, "number")):  # "less quiet", "20% more"
        way = (way or 1) * more
    return Change(action, scale, None, "", way, size, colour)


def _is_somewhere(marks: Sequence[Mark]) -> bool:
    """ "Turn on the light down in the cellar"."""
    return any(mark.has("way") and after.text == "in" for mark, after in pairwise(marks))


def is_outright(marks: Sequence[Mark]) -> bool:
    """In "it's dark, turn on the lamp", the hint is only a reason."""
    return any(mark.has("verb", *CHANGING) and not mark.has("doubt") for mark in marks)


def _action(marks: Sequence[Mark]) -> str:
    acting = [
        mark for at, mark in enumerate(marks) if "act" in mark.roles and not _is_place(marks, at)
    ]
    actions = {mark.roles["act"] for mark in acting if not mark.has("weak")}
    if _has(marks, "ensure"):  # "make sure that it is locked"
        actions |= {_ENSURED.get(mark.roles["state"], "") for mark in marks if mark.has("state")}
    if not actions and not _has(marks, "way", "number", "colour", "scale"):
        actions = {mark.roles["act"] for mark in acting[-1:]}  # "lights out"
    if not actions and any(mark.text == "send" for mark in marks):
        actions = {"dock" for mark in marks if mark.has("home") or mark.text == "back"}
    for action in _YIELDING:
        if len(actions) > 1:
            actions.discard(action)
    if actions == {"close", "off"}:
        return "off"  # "shut the fan off"
    if len(actions) > 1:
        raise UnclearError("unread_words")
    return actions.pop() if actions else ""


def _is_place(marks: Sequence[Mark], at: int) -> bool:
    """Whether an "on" leads a place or a player: "the light on the porch", "louder on the TV"."""
    if marks[at].text != "on" or not any(m.has("article") for m in marks[at + 1 : at + 2]):
        return False
    is_particle = at > 0 and marks[at - 1].has("verb")
    return not is_particle and (_has(marks, "scale", "way", "number") or not _has(marks, "verb"))


def _with_number(change: Change, marks: Sequence[Mark]) -> Change:
    if change.action not in ("", "on", "start", *_OPENING):
        raise UnclearError("unread_words")
    unit, number = value_of("unit", marks), change.number or 0
    scale = change.scale if change.scale != "colour" else ""
    if change.action in _OPENING:
        # "80% closed" is 20% open, but "close it to 80%" is Home Assistant's position.
        is_closure = change.action == "close" and not any(m.text in ("to", "at") for m in marks)
        return Change(change.action, "position", 100 - number if is_closure else number, unit)
    if unit == "kelvin" or (number >= _LEAST_KELVIN and scale in ("temperature", "white")):
        scale, unit = "white", "kelvin"
    is_level = _has(marks, "to") and not _has(marks, "by", "more")
    return change._replace(
        action="on" if change.action and _has(marks, "verb") else "",
        scale=scale or "temperature" * (unit == "degrees"),
        unit=unit,
        way=0 if is_level else change.way,
        size=0,
    )
