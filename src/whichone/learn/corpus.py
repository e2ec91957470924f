"""Reads corpora: JSON Lines of descriptions, each with a scene and perhaps the right answer."""

import gzip
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

import msgspec

from whichone.dialogue.resolution import Resolution
from whichone.dialogue.resolver import Resolver
from whichone.errors import InputError
from whichone.scene import Scene
from whichone.speech.nbest import parse_nbest
from whichone.speech.transcript import Transcript

# Benchmarks shuffle their rows, so the cache has to hold about all of one's rooms to be of use.
_CACHED_SCENES = 1024


@dataclass(frozen=True, kw_only=True)
class Row:
    """One description. Exactly one of `text`, `nbest` and `audio` is set."""

    # The file and line, for messages.
    place: str
    scene: Scene
    scene_path: Path
    text: str | None = None
    nbest: tuple[Transcript, ...] | None = None
    audio: Path | None = None
    # The things meant. Empty says that nothing fits; None, that the row does not say.
    targets: tuple[str, ...] | None = None
    # The landmarks meant.
    anchors: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    # The decision expected.
    decision: str | None = None
    # What the speaker says next, one for each question asked.
    answers: tuple[str, ...] = ()


@dataclass(frozen=True)
class BadRow:
    """A line that cannot be used. It is a value, not an exception, so that reading goes on."""

    place: str
    problem: str

    def __str__(self) -> str:
        return f"{self.place}: {self.problem}"


class _Record(msgspec.Struct):
    """A row as it is written. Exports put null for what they lack, and numbers for ids."""

    scene: str
    text: str | None = None
    nbest: Any = None
    audio: str | None = None
    targets: list[str | int] | None = None
    anchors: list[str | int] | None = None
    tags: list[str] | None = None
    decision: Literal["act", "ask", "none"] | None = None
    answers: list[str] | None = None

    def __post_init__(self) -> None:
        if sum(said is not None for said in (self.text, self.nbest, self.audio)) != 1:
            raise ValueError("a row needs exactly one of `text`, `nbest` and `audio`")


def read_corpus(path: str | Path) -> Iterator[Row | BadRow]:
    """Streams the rows of a file, which is gzipped if its name ends in `.gz`."""
    path = Path(path)
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as lines:
            yield from parse_corpus(lines, str(path), path.parent)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}") from error


def parse_corpus(lines: Iterable[bytes], name: str, folder: Path) -> Iterator[Row | BadRow]:
    """Yields one value for each line that is not blank. Paths are relative to `folder`."""
    load_scene = lru_cache(_CACHED_SCENES)(Scene.load)
    for number, line in enumerate(lines, start=1):
        place = f"{name}:{number}"
        try:
            # Lines are decoded singly, so that a bad byte spoils only its own row.
            if text := line.decode("utf-8-sig").strip():
                yield _build_row(msgspec.json.decode(text, type=_Record), place, folder, load_scene)
        except UnicodeDecodeError:
            yield BadRow(place, "this line is not UTF-8; save the corpus as UTF-8")
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            yield BadRow(place, str(error))


def resolve_row(row: Row, resolver: Resolver) -> Resolution:
    """Resolves a row's description, then gives one of its `answers` to each question asked."""
    if row.audio is not None:
        result = resolver.resolve_audio(row.audio, row.scene)
    else:
        result = resolver.resolve((row.text or "") if row.nbest is None else row.nbest, row.scene)
    if row.answers and result.decision != "act":
        from whichone.dialogue.conversation import Conversation  # only dialogues pay to load it

        conversation = Conversation(row.scene, resolver=resolver)
        result = conversation.respond(result)
        for answer in row.answers:
            if conversation.is_asking:
                result = conversation.hear(answer)
    return result


def _build_row(
    record: _Record, place: str, folder: Path, load_scene: Callable[[Path], Scene]
) -> Row:
    scene_path = folder / record.scene
    return Row(
        place=place,
        scene=load_scene(scene_path),
        scene_path=scene_path,
        text=record.text,
        nbest=None if record.nbest is None else tuple(parse_nbest(record.nbest)),
        audio=None if record.audio is None else folder / record.audio,
        targets=None if record.targets is None else _distinct(record.targets),
        anchors=_distinct(record.anchors or ()),
        tags=_distinct(record.tags or ()),
        decision=record.decision,
        answers=tuple(record.answers or ()),
    )


def _distinct(values: Iterable[str | int]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(str, values)))
