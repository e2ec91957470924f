"""Ratings files: an append-only JSON Lines log of turns and of what judges thought of them."""

from __future__ import annotations

import hashlib
import os
import random
import shlex
import threading
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from statistics import fmean

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from whichone.errors import InputError, located
from whichone.files import is_gzipped, read_lines, write_atomically
from whichone.generate.acts import Act
from whichone.generate.features import features
from whichone.generate.planner import Alternative
from whichone.generate.plans import SentencePlan
from whichone.learn.rankboost import Group
from whichone.learn.stored_plans import StoredPlan, StoredTree
from whichone.versions import check_version

VERSION = 1
SCALE = range(1, 6)

RatedPlans = list[tuple[SentencePlan, float]]

_LONGEST_NAME = 60
_ID_DIGITS = 12
_RECORD_WITHIN = 100  # lines
_COMMENTS = ("#", "//")


class _Header(Struct, tag="whichone-ratings"):
    version: int


class StoredAlternative(Struct, frozen=True):
    """A text, with as much of its plan as training needs."""

    text: str
    plan: StoredPlan
    tree: StoredTree

    def sentence_plan(self) -> SentencePlan:
        return self.plan.restore(self.tree.restore())


class Turn(Struct, frozen=True, tag="turn", omit_defaults=True):
    """A text plan with its alternatives, as they were when it was first put up for rating."""

    id: str
    acts: tuple[str, ...]
    context: tuple[str, ...]  # the lines of dialogue that came before
    alternatives: tuple[StoredAlternative, ...]
    phrasebook: str = ""  # its path from the ratings file, which is no part of the contents

    @classmethod
    def of(
        cls, acts: Iterable[Act], context: Iterable[str], alternatives: Iterable[Alternative]
    ) -> Turn:
        """Keeps one plan for each text, in an order that says nothing of their scores."""
        plans = {alternative.text: alternative.plan for alternative in alternatives}
        stored = [
            StoredAlternative(text, StoredPlan.of(plans[text]), StoredTree.of(plans[text].tree))
            for text in sorted(plans)
        ]
        written, before = tuple(map(str, acts)), tuple(context)
        # Equal ids mean equal contents, so files can be concatenated.
        contents = msgspec.json.encode([written, before, stored])
        digest = hashlib.sha256(contents).hexdigest()[:_ID_DIGITS]
        random.Random(digest).shuffle(stored)
        return cls(digest, written, before, tuple(stored))


class Rating(Struct, frozen=True, tag="rating"):
    """One judgement. It replaces any earlier one by the same judge of the same alternative."""

    judge: str
    turn: str  # the turn's id
    alternative: int  # an index into the turn's alternatives
    rating: int


@dataclass
class Ratings:
    """What a ratings file says."""

    turns: dict[str, Turn] = field(default_factory=dict)
    # By judge, turn id and alternative.
    by_judge: dict[str, dict[str, dict[int, int]]] = field(default_factory=dict)
    # The numbers of lines that were cut short, as by a crash.
    torn_lines: list[int] = field(default_factory=list)

    def given(self, turn: Turn, judge: str) -> dict[int, int]:
        """A judge's ratings of a turn, by alternative."""
        return self.by_judge.get(judge, {}).get(turn.id, {})

    def known_as(self, judge: str) -> str:
        """The name under which a judge has rated before, in whatever case, or else a new one."""
        name = judge_name(judge)
        alike = (known for known in self.by_judge if known.casefold() == name.casefold())
        return name if name in self.by_judge else next(alike, name)

    def averaged(self, turn: Turn) -> RatedPlans:
        """Each plan that was rated, with the mean over the judges who rated it."""
        judges = [self.given(turn, judge) for judge in self.by_judge]
        return [
            (alternative.sentence_plan(), fmean(marks))
            for index, alternative in enumerate(turn.alternatives)
            if (marks := [given[index] for given in judges if index in given])
        ]

    def check(self, record: Turn | Rating) -> None:
        """Raises InputError unless `record` can be added."""
        if isinstance(record, Turn):
            if not record.alternatives:
                raise InputError("a turn needs an alternative")
            if replace(self.turns.get(record.id, record), phrasebook=record.phrasebook) != record:
                raise InputError(f"two different turns have the id {record.id!r}")
        elif record.turn not in self.turns:
            raise InputError(f"no turn has the id {record.turn!r}")
        elif record.alternative not in range(len(self.turns[record.turn].alternatives)):
            raise InputError(f"turn {record.turn} has no alternative {record.alternative}")
        elif record.rating not in SCALE:
            raise InputError(f"a rating is from {SCALE[0]} to {SCALE[-1]}, not {record.rating}")

    def add(self, record: Turn | Rating) -> None:
        self.check(record)
        if isinstance(record, Turn):
            self.turns[record.id] = record
        else:
            given = self.by_judge.setdefault(record.judge, {}).setdefault(record.turn, {})
            given[record.alternative] = record.rating


def with_features(plans: RatedPlans) -> Group:
    """A turn as `train_ranker` takes it."""
    return [(features(plan), rating) for plan, rating in plans]


def judge_name(text: str) -> str:
    """The name as it is stored."""
    name = " ".join(text.split())
    if not 0 < len(name) <= _LONGEST_NAME or not name.isprintable():
        raise InputError(f"a judge's name must have 1 to {_LONGEST_NAME} printable characters")
    return name


def next_commands(path: Path) -> list[str]:
    """What to run on a file once its turns are rated."""
    name = shlex.quote(str(path.absolute()))
    return [f"whichone evaluate {name}", f"whichone train {name} --out ranker.json"]


def is_ratings_file(path: Path) -> bool:
    """Tells by the first lines, whatever stands above them. A pipe is left for its next reader."""
    with suppress(OSError, ValueError):
        return path.is_file() and any(map(_is_record, islice(read_lines(path), _RECORD_WITHIN)))
    return False


def _is_record(line: bytes) -> bool:
    with suppress(ValueError, RecursionError):
        return bool(msgspec.json.decode(line, type=_Header | Turn | Rating))
    return False


def read_ratings(path: Path) -> Ratings:
    """Skips comments and torn lines, and refuses a file with any other fault."""
    if path.exists() and not is_ratings_file(path):
        raise InputError(f"{path} is not a ratings file, as `whichone rate` writes them")
    ratings = Ratings()
    for number, line in enumerate(read_lines(path), start=1):
        try:
            _read_line(line, ratings)
        except (msgspec.ValidationError, InputError, RecursionError) as error:
            torn = "".join(f"; line {n} is not whole JSON" for n in ratings.torn_lines[-1:])
            raise InputError(f"{path}:{number}: {error}{torn}") from error
        except (msgspec.DecodeError, UnicodeDecodeError):
            ratings.torn_lines.append(number)
    return ratings


def _read_line(line: bytes, ratings: Ratings) -> None:
    if not (text := line.decode().strip()) or text.startswith(_COMMENTS):
        return
    # Syntax is checked first, or a number cut short could pass for a field of the wrong type.
    record = msgspec.convert(msgspec.json.decode(text), _Header | Turn | Rating)
    if not isinstance(record, _Header):
        ratings.add(record)
    else:
        check_version(record.version, VERSION)


class RatingsFile:
    """A ratings file that is being added to, and is created if need be. Threads may share it."""

    def __init__(self, path: Path) -> None:
        if is_gzipped(path):
            raise InputError(f"{path}: ratings cannot be added to a gzipped file")
        if not path.exists() or (path.is_file() and not path.stat().st_size):
            with write_atomically(path) as file:
                file.write(msgspec.json.encode(_Header(VERSION)) + b"\n")
        self.path = path
        self.ratings = read_ratings(path)
        self._lock = threading.Lock()

    def append(self, records: Sequence[Turn | Rating]) -> None:
        """Returns once the records are on disk. Writes none of them if one is invalid."""
        with self._lock:
            for record in records:
                self.ratings.check(record)
            with located(f"cannot write {self.path}"):
                self._write(msgspec.json.Encoder().encode_lines(records))
            for record in records:
                self.ratings.add(record)

    def _write(self, lines: bytes) -> None:
        # No O_CREAT: a file that has been moved away must not come back without its turns.
        with open(self.path, "a+b", opener=lambda p, f: os.open(p, f & ~os.O_CREAT)) as file:
            file.seek(-1, os.SEEK_END)
            # A torn last line is closed off, so that it does not take the next one with it.
            file.write(lines if file.read(1) == b"\n" else b"\n" + lines)
            file.flush()
            os.fsync(file.fileno())
