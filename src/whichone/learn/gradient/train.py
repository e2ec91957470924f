"""Training from scratch, and fine-tuning on a user's own rows."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from pathlib import Path

import numpy as np

from whichone.arrays import Mask
from whichone.dialogue.resolver import transcripts_of
from whichone.errors import InputError
from whichone.extras import needs_extra

with needs_extra("train"):
    import torch
    from tqdm import tqdm

from whichone.learn.corpus import BadRow, Row, read_corpus
from whichone.learn.gradient.descent import Draw, Schedule, descend
from whichone.learn.gradient.examples import Example, Extractor, Tables
from whichone.learn.gradient.model import Arrays, Member, Shape, fresh_arrays
from whichone.learn.synthetic import generate
from whichone.learn.synthetic.described import described
from whichone.scene import Scene
from whichone.understand.learned.weights import SHARED, Learned
from whichone.understand.model import Model

GENERATED = 10_000  # descriptions over generated rooms, beside the corpora
_REHEARSED = 1000  # such descriptions while fine-tuning, so that what was learned is not lost
_SUPPORTING_SHARE = 0.1  # of the first corpus's size: what an epoch draws from each other one
_LEAST_DRAWN = 1000
_LEAST_BIAS = 0.02  # a cue with a smaller weight is not kept
_TORCH_SEEDS = 2**64
_FINE_TUNING = Schedule(
    epochs=6,
    batch=32,
    rate=3e-4,
    cue_boost=15,
    decay=0.0,
    cue_penalty=0.0,
    bias_penalty=0.0,
    rarest_cue=2,
)

Description = tuple[str, Scene, tuple[str, ...]]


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
    return _fit(corpora, _REHEARSED, start.learned, _FINE_TUNING, seed)


def _fit(
    corpora: Sequence[Path], generated: int, start: Learned | None, schedule: Schedule, seed: int
) -> Model:
    tables = Tables.of(start) if start else Tables()
    extractor = Extractor(tables)
    rows = [list(_read(path)) for path in corpora]
    examples = [
        _examples(extractor, each, path.name) for each, path in zip(rows, corpora, strict=True)
    ]
    if not any(examples):
        raise InputError(
            f"{', '.join(map(str, corpora))}: no row can be learned from: a row needs text or "
            "nbest, targets, and a scene in which every thing has a position and a size"
        )
    made = ((row.text, row.scene, row.targets) for row in generate(generated, seed))
    examples.append(_examples(extractor, made, "generated rooms"))
    if start is None:
        scenes = list(dict.fromkeys(scene for _, scene, _ in rows[0]))
        own = described(scenes, min(2 * generated, len(rows[0])), seed)
        examples.append(_examples(extractor, own, "generated descriptions"))
    draws = _draws(examples, from_scratch=start is None)
    return Model("trained", learned=fit(tables, draws, start, schedule, seed))


def _draws(corpora: list[list[Example]], *, from_scratch: bool) -> list[Draw]:
    """From scratch, the first corpus leads: an epoch takes all of it, and less of each other."""
    most = max(_LEAST_DRAWN, round(len(corpora[0]) * _SUPPORTING_SHARE))
    return [
        (examples, min(len(examples), most) if index and from_scratch else len(examples))
        for index, examples in enumerate(corpora)
    ]


def fit(
    tables: Tables, corpora: list[Draw], start: Learned | None, schedule: Schedule, seed: int
) -> Learned:
    """Trains each member in turn, from `start` or from random weights."""
    seen = np.concatenate([np.unique(e["cue.cue"]) for examples, _ in corpora for e in examples])
    known = np.bincount(seen, minlength=len(tables.vector_cues)) >= schedule.rarest_cue
    known[: len(start.vector_cues) if start else 0] = True
    torch.set_num_threads(1)  # the sums are then the same on every run, and hardly slower
    count, members = start.members if start else schedule.members, []
    with tqdm(total=count * schedule.epochs, desc="Training", unit="epoch", disable=None) as bar:
        for index in range(count):
            own_seed = seed * count + index
            torch.manual_seed(own_seed % _TORCH_SEEDS)
            member = Member(tables, start.member(index) if start else fresh_arrays(Shape()), known)
            for loss in descend(member, corpora, schedule, own_seed):
                bar.set_postfix(loss=f"{loss:.3f}", refresh=False)
                bar.update()
            members.append(member.arrays())
    return _combined(members, tables, known)


def _combined(members: list[Arrays], tables: Tables, known: Mask) -> Learned:
    arrays = {name: np.stack([member[name] for member in members]) for name in members[0]}
    arrays.update({name: arrays[name].mean(axis=0) for name in SHARED})
    weighty = abs(arrays["bias"]) > _LEAST_BIAS
    arrays.update(cue=arrays["cue"][:, known], bias=arrays["bias"][weighty])
    vector_cues, scalar_cues = (
        compress(tables.vector_cues, known),
        compress(tables.scalar_cues, weighty),
    )
    return Learned(arrays, list(vector_cues), list(scalar_cues))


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
