"""Training from scratch, and fine-tuning on a user's own rows."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from whichone.errors import InputError
from whichone.extras import needs_extra
from whichone.pipeline import transcripts_of

with needs_extra("train"):
    from tqdm import tqdm

    from whichone.learn.gradient.descent import Schedule
    from whichone.learn.gradient.fitting import from_scratch, onward_from
    from whichone.learn.gradient.sentence import Drawn, fit_sentences

from whichone.ground.model import Model
from whichone.learn.alterations import padded, partly_boxed, rounded, with_named_colours
from whichone.learn.corpus import BadRow, Row, read_corpus
from whichone.learn.detector import Detector
from whichone.learn.gradient.examples import Description, Example, Extractor, Tables
from whichone.learn.synthetic import generate
from whichone.learn.synthetic.described import described

GENERATED = 20_000  # descriptions over generated rooms, beside the corpora
_REHEARSED = 1000  # such descriptions while fine-tuning, so that what was learned is not lost
_ALTERATIONS = (rounded, partly_boxed, padded, with_named_colours)
_ALTERED_ONE_IN, _ATTEMPTS = 4, 3  # the latter, of a detector at each room
_FINE_TUNING = Schedule(
    epochs=6,
    batch=32,
    rate=1e-4,
    cue_boost=15,
    decay=0.0,
    cue_penalty=0.0,
    bias_penalty=0.0,
    rarest_cue=2,
)


class _Shares(NamedTuple):
    """How much of each corpus an epoch of the sentence network draws."""

    leading: tuple[float, ...]  # the first that are given, whose rooms are also detected
    detected: float
    others: float  # any further ones, and generated rooms


_WITH_ONE_CORPUS = _Shares(leading=(1.0,), detected=0.8, others=0.5)
_WITH_SEVERAL = _Shares(leading=(1.0, 0.8), detected=0.5, others=0.2)


def retrain(corpora: Sequence[Path], seed: int, schedule: Schedule | None = None) -> Model:
    """A model from random weights, as the bundled one was made."""
    return _fit(corpora, GENERATED, None, schedule or Schedule(), seed)


def fine_tune(corpora: Sequence[Path], start: Model, seed: int) -> Model:
    """A learned model, moved a little towards these corpora."""
    if start.learned is None:
        raise InputError(
            f"the model {start.name!r} has no network to fine-tune; "
            "start from the default model, or use --from-scratch"
        )
    return _fit(corpora, _REHEARSED, start, _FINE_TUNING, seed)


def _fit(
    corpora: Sequence[Path], generated: int, start: Model | None, schedule: Schedule, seed: int
) -> Model:
    tables = Tables.of(start.learned) if start and start.learned else Tables()
    extractor = Extractor(tables)
    rows = [list(_read(path)) for path in corpora]
    examples = [
        _examples(extractor, each, path.name) for each, path in zip(rows, corpora, strict=True)
    ]
    if not any(examples):
        raise InputError(
            f"{', '.join(map(str, corpora))}: no row can be learned from: a row needs text or "
            "nbest, targets, and a scene in which what it describes has a position and a size"
        )
    made = [(row.text, row.scene, row.targets) for row in generate(generated, seed)]
    # Drawn rooms count as two corpora, so that the network is as sure there as it should be.
    examples += [_examples(extractor, made[half::2], "generated rooms") for half in range(2)]
    shares = _WITH_SEVERAL if len(rows) > 1 else _WITH_ONE_CORPUS
    leading = [row for each in rows[: len(shares.leading)] for row in each]
    seen = [] if start else list(_detected(leading, seed))
    sentence = start.sentence if start else None
    # A model from before the sentence network has too few rows here to learn one.
    if sentence or not start:
        drawn = _drawn(rows, seen, made, shares)
        sentence = fit_sentences(drawn, schedule.sentence_epochs, seed, sentence)
    if start and start.learned:
        learned = onward_from(start.learned, tables, examples, schedule, seed)
        return Model("trained", learned=learned, sentence=sentence)
    scenes = list(dict.fromkeys(scene for _, scene, _ in rows[0]))
    own = described(scenes, min(generated, len(rows[0])), seed)
    examples.append(_examples(extractor, own, "generated descriptions"))
    altered = _altered([*rows[0], *made], seed)
    examples.append(_examples(extractor, altered, "altered rooms"))
    examples.append(_examples(extractor, seen, "detected rooms"))
    learned = from_scratch(tables, examples, schedule, seed)
    return Model("trained", learned=learned, sentence=sentence)


def _drawn(
    given: list[list[Description]],
    detected: list[Description],
    generated: Sequence[Description],
    shares: _Shares,
) -> list[Drawn]:
    unviewed = [row for row in generated if not row[1].viewer]
    others = [*given[len(shares.leading) :], unviewed]
    return [
        *zip(given, shares.leading, strict=False),
        (detected, shares.detected),
        *((each, shares.others) for each in others),
    ]


def _altered(rows: list[Description], seed: int) -> Iterator[Description]:
    """Some of the rows, with their scenes listed in another way."""
    chance, by_scene = Random(seed), defaultdict(list)
    for row in rows:
        by_scene[row[1]].append(row)
    for scene, own in by_scene.items():
        altered = chance.choice(_ALTERATIONS)(scene.standard, chance)
        for text, _, targets in chance.sample(own, len(own) // _ALTERED_ONE_IN):
            yield text, altered, targets


def _detected(rows: list[Description], seed: int) -> Iterator[Description]:
    """Half of the rows, over what a detector might make of their rooms."""
    detector = Detector(dict.fromkeys(scene for _, scene, _ in rows), seed)
    found = cache(lambda scene, _attempt: detector.detect(scene))
    for at, (text, scene, targets) in enumerate(rows[::2]):
        if len(targets) == 1:
            seen = found(scene, at % _ATTEMPTS)
            yield text, seen.scene, seen.boxes[targets[0]]


def _read(path: Path) -> Iterator[Description]:
    for row in read_corpus(path):
        if isinstance(row, BadRow):
            raise InputError(str(row))
        try:
            yield _description(row)
        except InputError as error:
            raise InputError(f"{row.place}: {error}") from None


def _description(row: Row) -> Description:
    if row.targets is None:
        raise InputError("a row for training needs `targets`")
    if row.audio is not None:
        raise InputError("gradient training needs `text` or `nbest`")
    row.check_labels()
    transcripts = transcripts_of(row.said)  # none, if the recogniser heard nothing
    return transcripts[0].text if transcripts else "", row.scene, row.targets


def _examples(extractor: Extractor, rows: Iterable[Description], name: str) -> list[Example]:
    progress = tqdm(rows, desc=f"Reading {name}", unit=" rows", disable=None)
    return [example for row in progress if (example := extractor.example(*row)) is not None]
