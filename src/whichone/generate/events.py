"""Which acts of a turn tell of one event."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from whichone.generate.adjuncts import TEMPORAL, kind_of, narrows
from whichone.generate.clauses import Clause
from whichone.generate.english import LISTS, force_of
from whichone.generate.entries import Entry
from whichone.generate.reference import is_definite, is_several
from whichone.generate.trees import NO_EVENT, DeepTree, Event

# A question may take for granted what the user has said, so they share a frame.
_FRAMES = {"confirm": "confirm", "offer": "offer", "implicit-confirm": "echo", "request": "echo"}
_LONGEST_RECORD = 6
_HAPPEN_ONCE = LISTS["events"] | LISTS["journeys"]


def events(entries: Sequence[Entry]) -> list[Event]:
    """The event of each act."""
    found = [NO_EVENT] * len(entries)
    places: dict[str, list[int]] = defaultdict(list)
    rounds: Counter[Entry] = Counter()
    for at, entry in enumerate(entries):
        if group := entry.options.group:
            found[at] = Event("group", group, _round(entries, at))
        else:
            force = force_of(entry.key.type)
            places[_FRAMES.get(force, force)].append(at)
            rounds[entry] += 1
    for frame, own in places.items():
        grounds = "frame" if frame in _FRAMES.values() else "turn"
        runs = [entry for entry, _ in groupby(entries[at] for at in own)]
        if len(set(runs)) == len(runs):
            # An act that comes several times running is a list, to which no one value belongs.
            for at in own:
                found[at] = Event(grounds, frame) if rounds[entries[at]] == 1 else NO_EVENT
            continue
        for record in _records([entries[at] for at in own]):
            for at in record:
                found[own[at]] = Event(
                    "record" if grounds == "turn" else grounds, frame, own[record[0]]
                )
    return found


def _round(entries: Sequence[Entry], place: int) -> int:
    """A group starts again when one of its keys comes a second time."""
    seen: set[Entry] = set()
    start = 0
    for at, entry in enumerate(entries[: place + 1]):
        if entry.options.group == entries[place].options.group:
            if entry in seen:
                seen, start = set(), at
            seen.add(entry)
    return start


def _records(entries: list[Entry]) -> Iterator[range]:
    """The rounds of a run of distinct acts that has every act that repeats, twice or more."""
    counts = Counter(entries)
    repeating = [at for at, entry in enumerate(entries) if counts[entry] > 1]
    start, stop = repeating[0], repeating[-1] + 1
    size = len(set(entries[start:stop]))
    run = entries[start : start + size] * ((stop - start) // size)
    if 1 < size <= _LONGEST_RECORD and run == entries[start:stop]:
        yield from (range(at, at + size) for at in range(start, stop, size))


def are_apart(first: DeepTree, second: DeepTree) -> bool:
    """Whether two sentences belong to different records or groups."""
    is_numbered = first.event.start is not None or second.event.start is not None
    return is_numbered and first.event != second.event


def are_one(host: Clause, guest: Clause) -> bool:
    """Whether the guest's phrases may join the host's verb. Either may be an embedded clause."""
    grounds = guest.tree.event.grounds
    if grounds == "group" or _complete_each_other(host, guest):
        return True
    # A slot's phrase has its value, and "can" offers choices that need not go together.
    slots = all(any(n.category == "value" for n in each.walk()) for each in guest.adjuncts)
    if not grounds or not slots or {"can", "may"} & {*host.auxiliaries, *guest.auxiliaries}:
        return False
    if grounds == "record" and all(kind_of(each) in TEMPORAL for each in guest.adjuncts):
        return True
    subject = host.subject
    happens_once = bool(
        subject
        and subject.word in _HAPPEN_ONCE
        and is_definite(subject)
        and not is_several(subject)
    )
    if host.verb == "be" or host.sense == "locate":
        return happens_once or (grounds == "frame" and _only_says_when(guest))
    once = host.broad_sense.partition(" ")[0] in LISTS["occasions"]
    return once and (grounds != "turn" or happens_once)


def _only_says_when(clause: Clause) -> bool:
    return not clause.objects and all(kind_of(each) in TEMPORAL for each in clause.adjuncts)


def _complete_each_other(host: Clause, guest: Clause) -> bool:
    """As "is open from 9" and "is open until 5" do, or "is in Leeds" and "is near the station"."""
    if not (guest.tree.event and len(host.adjuncts) == len(guest.adjuncts) == 1):
        return False
    first, second = *host.adjuncts, *guest.adjuncts
    is_located = host.sense in ("be", "locate") and not host.objects and narrows(first, second)
    return is_located or (first.lexeme == "from" and second.lexeme in ("until", "till"))
