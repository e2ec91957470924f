"""The marks of a whole turn, to its orders: lists, shared verbs, exceptions and corrections."""

from collections.abc import Sequence
from typing import NamedTuple

from whichone.homeassistant.read.changes import CHANGING, change_of, is_outright
from whichone.homeassistant.read.cues import Mark, UnclearError, roles_in
from whichone.homeassistant.read.mentions import mention_of
from whichone.homeassistant.read.numbers import with_labels
from whichone.homeassistant.read.orders import Change, Mention, Order

_JOINING = ("and", "pause", "fix", "except")
_NAMING = ("word", "it", "one", "all", "other")


class _Clause(NamedTuple):
    joint: str  # the role of the mark before it
    marks: list[Mark]

    def has(self, *roles: str) -> bool:
        return not roles_in(self.marks).isdisjoint(roles)

    @property
    def ends_in_change(self) -> bool:
        """True of "turn the lamp on", and not of "turn on the lamp"."""
        telling = [mark for mark in self.marks if mark.has(*CHANGING, *_NAMING)]
        return len(telling) > 1 and telling[-1].has(*CHANGING)


def orders_of(marks: Sequence[Mark]) -> list[Order]:
    clauses = [_Clause(each.joint, with_labels(each.marks)) for each in _joined(_pieces(marks))]
    changes = [None if each.has("keep") else change_of(each.marks) for each in clauses]
    _share_levels(clauses, changes)
    orders: list[Order] = []
    spared: list[Mention] = []
    is_sparing = False
    for at, clause in enumerate(clauses):
        mention, change = mention_of(clause.marks), changes[at]
        is_listed = is_sparing and not (change or clause.has("verb"))
        is_sparing = is_listed or clause.has("keep") or (clause.joint == "except" and not change)
        if is_sparing:
            spared.append(mention)
        elif clause.joint == "fix" and orders:
            orders[-1] = _corrected(orders[-1], change, mention)
        else:
            change = change or _shared(clauses, changes, at)
            is_hint = clause.has("doubt") and not is_outright(clause.marks)
            is_led = clause.marks[0].has("verb") or (
                not changes[at] and clauses[0].marks[0].has("verb")
            )
            orders.append(Order(change, mention, (), is_hint, is_led))
    orders = _without_hints(orders) or [Order(None, Mention())] * bool(spared)
    return [order._replace(spared=tuple(spared)) for order in orders] if spared else orders


def _pieces(marks: Sequence[Mark]) -> list[_Clause]:
    pieces = [_Clause("", [])]
    for at, mark in enumerate(marks):
        last = pieces[-1]
        if mark.has(*_JOINING):
            joint = next(role for role in _JOINING if role in mark.roles)
            if last.marks:
                pieces.append(_Clause(joint, []))
            elif joint in ("fix", "except") or last.joint in ("", "pause"):
                pieces[-1] = _Clause(joint, [])
        elif last.marks and (_starts_anew(last, marks[at:]) or _is_gapped(last, marks[at:])):
            pieces.append(_Clause("and", [mark]))
        elif last.marks or not mark.has("filler"):
            last.marks.append(mark)
    is_left_hanging = pieces[-1].joint == "fix" and not pieces[-1].marks and pieces[0].marks
    if is_left_hanging and not any(mark.text in ("instead", "sorry") for mark in marks[-2:]):
        raise UnclearError("withdrawn")  # "turn it on, no wait"
    return [piece for piece in pieces if piece.marks]


def _joined(pieces: list[_Clause]) -> list[_Clause]:
    """A comma parts two clauses only in a list, or where each has a change of its own."""
    clauses: list[_Clause] = []
    for at, piece in enumerate(pieces):
        is_list = any(later.joint == "and" for later in pieces[at + 1 :]) and piece.has(*_NAMING)
        is_whole = bool(clauses) and piece.has(*CHANGING) and clauses[-1].has(*CHANGING)
        if clauses and piece.joint == "pause" and not (is_list or is_whole or piece.has("keep")):
            clauses[-1].marks.extend(piece.marks)
        else:
            clauses.append(piece)
    return clauses


def _starts_anew(clause: _Clause, rest: Sequence[Mark]) -> bool:
    """Recognisers often write no comma between two commands."""
    roles = rest[0].roles
    if "keep" in roles or ("verb" in roles and clause.has("doubt")):
        return True
    if "verb" not in roles or "weak" in roles or roles.get("act") in ("dock", "next", "previous"):
        return False
    is_whole = clause.has("verb") and clause.has(*CHANGING) and clause.has(*_NAMING)
    goes_on = any(each.has(*_NAMING, *CHANGING) for each in rest[1:])
    return is_whole and goes_on and not clause.has("ensure")


def _is_gapped(clause: _Clause, rest: Sequence[Mark]) -> bool:
    """ "Lights off radio on"."""
    end = clause.marks[-1]
    if not ("act" in end.roles and rest[0].has("word", "article") and clause.ends_in_change):
        return False
    last = next((mark for mark in reversed(rest) if not mark.has("filler", "pause")), rest[0])
    return last.has("act") and (end.text != "on" or rest[0].is_word)


def _share_levels(clauses: list[_Clause], changes: list[Change | None]) -> None:
    """In "dim the hall and landing lights to 20%", the level is for both."""
    last, first = changes[-1] if changes else None, changes[0] if changes else None
    if not (first and last and last.number is not None and first.number is None):
        return
    is_one_verb = not any(clause.has("verb") for clause in clauses[1:])
    if is_one_verb and (first.way or first.action in ("open", "close")) and not any(changes[1:-1]):
        marks = [mark for each in (clauses[0], clauses[-1]) for mark in each.marks]
        changes[0] = changes[-1] = change_of(marks)


def _shared(clauses: list[_Clause], changes: list[Change | None], at: int) -> Change | None:
    """The change of the clause before, or of the one after: "turn the lamp and the fan off"."""
    before = next((i for i in reversed(range(at)) if changes[i]), None)
    after = next((i for i in range(at + 1, len(clauses)) if changes[i]), None)
    looks_ahead = before is None or clauses[at].has("verb") or clauses[before].ends_in_change
    if after is not None and not clauses[after].has("verb") and looks_ahead:
        return changes[after]
    if before is None and after is not None and not clauses[at].has("verb"):
        return changes[after] if clauses[after].has("it") else None  # "the lamp, turn it on"
    return None if before is None or clauses[at].has("verb") else changes[before]


def _corrected(order: Order, change: Change | None, mention: Mention) -> Order:
    if mention.is_empty or mention.reference == "it":
        mention = order.mention
    elif all(word.isdecimal() for word in mention.words) and order.mention.words[1:]:
        words = (*order.mention.words[:-1], *mention.words)  # "fan 1, I mean 2"
        mention = order.mention._replace(words=words, phrase=" ".join(words))
    return Order(change or order.change, mention)


def _without_hints(orders: list[Order]) -> list[Order]:
    """Beside a real order, a hint is its reason, and may say what it is about."""
    hints = [each.mention for each in orders if each.is_doubtful]
    outright = [each for each in orders if not each.is_doubtful]
    if hints and outright and not outright[0].mention.words and hints[0].words:
        outright[0] = outright[0]._replace(mention=hints[0])
    return outright or orders
