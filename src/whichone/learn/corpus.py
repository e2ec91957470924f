"""Reads corpora: JSON Lines of what was said, each with a scene and perhaps the right answer."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from whichone.dialogue.conversation import Conversation
from whichone.dialogue.interpretation import Interpretation
from whichone.dialogue.resolution import Resolution
from whichone.dialogue.resolver import Resolver
from whichone.errors import InputError, is_slip, located, show
from whichone.files import kept_until_changed, read_lines
from whichone.formats.class_names import located_names
from whichone.formats.scenes import read_scene
from whichone.pipeline import Said
from whichone.policy.decide import Decision
from whichone.scene import Scene
from whichone.speech.nbest import parse_nbest
from whichone.speech.transcript import Transcript

# Benchmarks shuffle their rows, so the cache has to hold about all of one's rooms to be of use.
_CACHED_SCENES = 1024
# Rows that put the people in the same places tend to come together.
_CACHED_POSES = 16
# So many blank or bad lines running are no corpus, and a small archive can hold a billion.
MAX_USELESS_LINES = 100_000
_SAID = ("text", "nbest", "audio")


@dataclass(frozen=True)
class ExpectedStep:
    """The actions that would do, and the ids that would for each role that matters."""

    actions: tuple[str, ...]
    roles: Mapping[str, tuple[str, ...]]
    # The theme has to be these, and no others.
    theme_all: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Row:
    """One description or request. Exactly one of `text`, `nbest` and `audio` is set."""

    # The file and line, for messages.
    place: str
    line: str = "{}"  # as it was written
    scene: Scene
    scene_path: Path
    # How that file was read, if it is a detector's output.
    names: str | None = None
    image_id: str | int | None = None
    text: str | None = None
    nbest: tuple[Transcript, ...] | None = None
    audio: Path | None = None
    # The things meant. Empty says that nothing fits; None, that the row does not say.
    targets: tuple[str, ...] | None = None
    # Whether any one will do, as where a detector gave several boxes for the thing, or none.
    is_any: bool = False
    # The landmarks meant.
    anchors: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    # The decision expected.
    decision: str | None = None
    # What the speaker says next, one for each question asked.
    answers: tuple[str, ...] = ()
    # Of a whole request: the steps expected, the decisions that would do, and the answer's ids.
    steps: tuple[ExpectedStep, ...] | None = None
    decisions: tuple[str, ...] = ()
    answer: tuple[str, ...] | None = None

    @property
    def said(self) -> str | tuple[Transcript, ...]:
        """The text or the N-best list, for a row that has no audio."""
        return (self.text or "") if self.nbest is None else self.nbest

    @property
    def is_request(self) -> bool:
        """Whether its labels say what should be done, and not only which thing is meant."""
        return self.steps is not None or bool(self.decisions) or self.answer is not None

    def check_labels(self) -> None:
        """Raises `InputError` for a mistyped id, which would pass for the model's mistake."""
        labels = {"targets": self.targets, "anchors": self.anchors, "answer": self.answer}
        for at, step in enumerate(self.steps or ()):
            roles = {**step.roles, "theme_all": step.theme_all}
            labels |= {f"steps[{at}].{role}": ids for role, ids in roles.items()}
        for field, ids in labels.items():
            for id_ in ids or ():
                if id_ not in self.scene:
                    raise InputError(f"`{field}` has {id_!r}, which is not in {self.scene_path}")


@dataclass(frozen=True)
class BadRow:
    """A line that cannot be used. It is a value, not an exception, so that reading goes on."""

    place: str
    problem: str

    def __str__(self) -> str:
        return f"{self.place}: {self.problem}"


class _StepRecord(msgspec.Struct):
    action: str | Annotated[list[str], msgspec.Meta(min_length=1)]
    theme: list[str | int] | None = None
    theme_all: list[str | int] | None = None
    goal: list[str | int] | None = None
    source: list[str | int] | None = None
    tool: list[str | int] | None = None

    def expected(self) -> ExpectedStep:
        roles = {"theme": self.theme, "goal": self.goal, "source": self.source, "tool": self.tool}
        return ExpectedStep(
            _distinct([self.action] if isinstance(self.action, str) else self.action),
            {role: _distinct(ids) for role, ids in roles.items() if ids},
            _distinct(self.theme_all or ()),
        )


class _Record(msgspec.Struct):
    """A row as it is written. Exports put null for what they lack, and numbers for ids."""

    scene: str
    text: str | None = None
    nbest: Any = None
    audio: str | None = None
    targets: list[str | int] | None = None
    any_of: list[str | int] | None = None
    anchors: list[str | int] | None = None
    tags: list[str] | None = None
    decision: Literal["act", "ask", "none"] | None = None
    answers: list[str] | None = None
    steps: list[_StepRecord] | None = None
    decisions: tuple[Decision, ...] | None = None
    answer: list[str | int] | None = None
    viewer: Any = None
    listener: Any = None
    names: str | None = None
    image_id: str | int | None = None

    def __post_init__(self) -> None:
        if sum(said is not None for said in (self.text, self.nbest, self.audio)) != 1:
            raise ValueError("a row needs exactly one of `text`, `nbest` and `audio`")
        if self.targets is not None and self.any_of is not None:
            raise ValueError("a row may have `targets` or `any_of`, but not both")


def read_corpus(path: str | Path) -> Iterator[Row | BadRow]:
    """Streams the rows of a file, which is gzipped if its name ends in `.gz`."""
    path = Path(path)
    return parse_corpus(read_lines(path), str(path), path.parent)


def parse_corpus(
    lines: Iterable[bytes],
    name: str,
    folder: Path,
    names: str | None = None,
    image_id: str | None = None,
) -> Iterator[Row | BadRow]:
    """Yields one value for each line that is not blank. Paths are relative to `folder`.

    `names` and `image_id` are for rows that have none of their own.
    """
    load_scene = _Scenes(folder, names, image_id).of
    with_people = lru_cache(_CACHED_POSES)(_with_people)
    last_usable = 0
    for number, line in enumerate(lines, start=1):
        row = _parse_line(line, f"{name}:{number}", folder, load_scene, with_people)
        if isinstance(row, Row):
            last_usable = number
        elif number - last_usable > MAX_USELESS_LINES:
            raise InputError(
                f"{name}:{last_usable + 1}: no usable row in {MAX_USELESS_LINES:,} lines from here"
                + (f"; the last problem is at {row}" if row else "")
            )
        if row:
            yield row


def rewritten(row: Row, **said: object) -> dict[str, object]:
    """The row's fields for a corpus in any folder, with other words in place of what was said."""
    kept = {name: value for name, value in json.loads(row.line).items() if name not in _SAID}
    scene = {"scene": str(row.scene_path.resolve()), "names": row.names, "image_id": row.image_id}
    return {name: value for name, value in (kept | scene | said).items() if value is not None}


def resolve_row(row: Row, resolver: Resolver) -> Resolution:
    """Resolves a row's description, then gives one of its `answers` to each question asked."""
    if not row.answers:
        return resolver.resolve(what_was_said(row, resolver), row.scene)
    return _last_turn(row, Conversation(row.scene, resolver=resolver, only_things=True))


def interpret_row(row: Row, resolver: Resolver) -> Interpretation:
    """Interprets a row's request, then gives one of its `answers` to each question asked."""
    return _last_turn(row, Conversation(row.scene, resolver=resolver))


def what_was_said(row: Row, resolver: Resolver) -> Said:
    """Its text or N-best list, or else what the resolver hears in its audio."""
    return row.said if row.audio is None else resolver.transcribe(row.audio, row.scene)


def _last_turn(row: Row, conversation: Conversation) -> Interpretation:
    result = conversation.hear(what_was_said(row, conversation.resolver))
    for answer in row.answers:
        if conversation.is_asking:
            result = conversation.hear(answer)
    return result


class _Scenes:
    """The scenes of a corpus, each loaded once for as long as its file stays the same."""

    def __init__(self, folder: Path, names: str | None, image_id: str | None) -> None:
        self._folder, self._names, self._image_id = folder, located_names(names, Path()), image_id
        self._content = kept_until_changed(read_scene, 1)  # one file may hold many images
        self._loader = lru_cache(_CACHED_SCENES)(
            lambda *how: kept_until_changed(partial(self._load, *how), _CACHED_SCENES)
        )

    def of(self, record: _Record) -> Scene | str:
        """Also completes the record's `names` and `image_id`."""
        record.names = located_names(record.names, self._folder) or self._names
        record.image_id = self._image_id if record.image_id is None else record.image_id
        return self._loader(record.names, record.image_id)(self._folder / record.scene)

    def _load(self, names: str | None, image_id: str | int | None, path: Path) -> Scene | str:
        """The problem is a value so that it is cached too: many rows may share one bad scene."""
        try:
            if image_id is None:
                return Scene.load(path, names)
            with located(path):
                return Scene.from_dict(self._content(path), names, image_id)
        except InputError as error:
            return str(error)


def _with_people(scene: Scene, people: bytes) -> Scene:
    """The viewer and listener come as JSON, so that they can be a cache's key."""
    return scene.with_people(*msgspec.json.decode(people))


def _parse_line(
    line: bytes,
    place: str,
    folder: Path,
    load_scene: Callable[[_Record], Scene | str],
    with_people: Callable[[Scene, bytes], Scene],
) -> Row | BadRow | None:
    try:
        # Lines are decoded singly, so that a bad byte spoils only its own row.
        if not (text := line.decode("utf-8-sig").strip()):
            return None
        record = _record(text)
        if isinstance(scene := load_scene(record), str):
            return BadRow(place, scene)
        meant = record.targets if record.any_of is None else record.any_of
        return Row(
            place=place,
            line=text,
            scene=with_people(scene, msgspec.json.encode([record.viewer, record.listener])),
            scene_path=folder / record.scene,
            names=record.names,
            image_id=record.image_id,
            text=record.text,
            nbest=None if record.nbest is None else parse_nbest(record.nbest),
            audio=None if record.audio is None else folder / record.audio,
            targets=None if meant is None else _distinct(meant),
            is_any=record.any_of is not None,
            anchors=_distinct(record.anchors or ()),
            tags=_distinct(record.tags or ()),
            decision=record.decision,
            answers=tuple(record.answers or ()),
            steps=None if record.steps is None else tuple(s.expected() for s in record.steps),
            decisions=record.decisions or (),
            answer=None if record.answer is None else _distinct(record.answer),
        )
    except UnicodeDecodeError:
        return BadRow(place, "this line is not UTF-8; save the corpus as UTF-8")
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        is_object = text.startswith("{") and text.endswith("}")
        return BadRow(place, str(error) + ("" if is_object else "; write one JSON object a line"))


def _record(text: str) -> _Record:
    """Extra fields are allowed, but a mistyped one would silently lose its labels."""
    fields = msgspec.json.decode(text, type=dict[str, Any])
    # A row's "name" is its own, and so is a "test" beside its "nbest".
    _check_slips(fields, _Record, ("names", *_SAID * any(each in fields for each in _SAID)))
    record = msgspec.convert(fields, _Record)
    for at, step in enumerate(fields.get("steps") or ()):
        with located(f"steps[{at}]"):
            _check_slips(step, _StepRecord)
    return record


def _check_slips(
    names: Collection[str], kind: type[msgspec.Struct], exempt: Collection[str] = ()
) -> None:
    known = kind.__struct_fields__
    for name in (each for each in names if each not in known):
        for field in known:
            if field not in names and field not in exempt and is_slip(name, field):
                raise InputError(f"unknown field {show(name)}; did you mean {field!r}?")


def _distinct(values: Iterable[str | int]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(str, values)))
