"""What a bare number is: a level, part of a name, a count, or a time."""

from collections.abc import Sequence
from itertools import pairwise

from whichone.homeassistant.read.cues import NO_MARK, Mark, UnclearError

_LARGEST_LABEL, _LAST_HOUR = 9, 24


def with_labels(marks: Sequence[Mark]) -> list[Mark]:
    """A number is part of a name, as in "lamp 3", unless something shows that it is a level."""
    if not any("number" in mark.roles or mark.text in ("one", "from") for mark in marks):
        return [*marks]
    marks = [
        Mark({"by": ""}, m.words) if m.text == "another" and after.has("number") else m
        for m, after in pairwise([*marks, NO_MARK])
    ]
    read = [_number_at(marks, at) if _is_bare(marks, at) else m for at, m in enumerate(marks)]
    # "From 20 to 22", "from red to blue"
    olds = [
        at + 1
        for at, m in enumerate(read[:-1])
        if m.text == "from" and read[at + 1].has("number", "colour")
    ]
    return [
        mark
        for at, mark in enumerate(read)
        if at not in olds or not any(m.has("to") for m in read[at:])
    ]


def _is_bare(marks: Sequence[Mark], at: int) -> bool:
    is_number = marks[at].roles.keys() == {"number"} or marks[at].text == "one"
    return is_number and not any(each.has("unit") for each in marks[at + 1 : at + 2])


def _number_at(marks: Sequence[Mark], at: int) -> Mark:
    mark, others = marks[at], [*marks[:at], *marks[at + 1 :]]
    number, (before, _, after) = (
        mark.roles.get("number", "1"),
        [NO_MARK, *marks, NO_MARK][at : at + 3],
    )
    if _is_time(float(number), before, others):
        raise UnclearError("not_now")
    if before.has("to", "by") or before.text == "from":
        return Mark({"number": number}, mark.words)
    if before.has("all") or (after.is_word and after.text.endswith("s") and not before.is_word):
        return Mark({"count": number}, mark.words)  # "all three", "the two lamps"
    if all(each.has("filler") for each in others):
        return Mark({"word": number}, mark.words)  # "lamp one and three"
    is_label = before.has("article") or (before.is_word and _is_label(number, others))
    return Mark({"word": number}, mark.words) if is_label and mark.text != "one" else mark


def _is_time(number: float, before: Mark, others: Sequence[Mark]) -> bool:
    """ "At seven", "for seven", "in five", "by ten"."""
    if before.text == "at":
        is_set = any(each.has("scale") or each.text == "set" for each in others)
        return (number <= _LAST_HOUR and not is_set) or any(each.has("number") for each in others)
    if before.text == "for":
        return True
    return before.has("near", "by") and not any(each.has("way") for each in others)


def _is_label(number: str, others: Sequence[Mark]) -> bool:
    if any(each.has("number", "act", "colour") and not each.has("weak") for each in others):
        return True
    is_small = number.isdecimal() and int(number) <= _LARGEST_LABEL
    return is_small and not any(each.roles.keys() == {"scale"} for each in others)
