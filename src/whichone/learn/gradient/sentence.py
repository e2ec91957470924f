"""Trains the sentence network, apart from the grammar so that their errors differ."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import torch
from tqdm import tqdm

from whichone.arrays import Mask
from whichone.ground.learned import sentence
from whichone.ground.learned.sentence_inputs import (
    FIRST_WORD,
    UNKNOWN_WORD,
    Inputs,
    SceneTables,
    contenders,
    spelled,
)
from whichone.layers import NEVER
from whichone.learn.gradient.examples import Description
from whichone.learn.optimiser import Optimiser, random_layers
from whichone.learn.tensors import loss_of_any, order_bias, padded
from whichone.pipeline import Pipeline
from whichone.read.tagging.vectors import vector_of

_TEXT, _THING, _PAIR, _MESSAGE = 64, 64, 32, 48  # widths
_BATCH = 128
_MATRIX_RATE, _OTHER_RATE, _DECAY, _DROPOUT, _WORD_DROPOUT = 6e-3, 8e-3, 0.2, 0.125, 0.08
_WORD_SPREAD, _MEANING_SPREAD = 0.03, 0.2  # at the start
_ONWARD = 0.1  # the share of those rates in fine-tuning
_LEAST_COUNT = 4  # for a word to get a vector

Drawn = tuple[Sequence[Description], float]  # a corpus, and the share of it in each epoch


class _Example(NamedTuple):
    inputs: Inputs
    is_meant: Mask  # [thing]
    share: float


def fit_sentences(
    corpora: Sequence[Drawn],
    epochs: int,
    seed: int,
    start: sentence.SentenceNetwork | None = None,
) -> sentence.SentenceNetwork | None:
    """From the rows that have one target among a few rivals; `start` if there are no such rows."""
    examples, words = _examples(corpora, start.words if start else ())
    if not examples:
        return start
    rng = np.random.default_rng(seed)
    torch.manual_seed(rng.integers(2**63))
    weights = _initial(examples[0].inputs, words)
    for name, array in start.arrays.items() if start else ():
        weights[name].data[: len(array)] = torch.tensor(array)  # new words come after the old
    batches = [batch for _ in range(epochs) for batch in _epoch(examples, rng)]
    rates, onward = (_MATRIX_RATE, _OTHER_RATE), _ONWARD if start else None
    optimiser = Optimiser(weights, "score", len(batches), *rates, _DECAY, onward)
    for batch in tqdm(batches, "Sentences", disable=None):
        optimiser.step(_loss(weights, batch))
    return sentence.SentenceNetwork({n: w.detach().numpy() for n, w in weights.items()}, words)


def _examples(
    corpora: Sequence[Drawn], old_words: Sequence[str]
) -> tuple[list[_Example], list[str]]:
    """The candidates are those of the grammar's target, so that it learns when that is wrong."""
    pipeline, cases, counts = Pipeline("rules"), [], Counter[str]()
    for corpus, share in corpora:
        for text, scene, targets in tqdm(corpus, "Reading sentences", disable=None):
            context, best = (
                pipeline.context(scene),
                pipeline.ground(pipeline.read(text, scene), scene).best,
            )
            is_one = len(targets) == 1 or context.detections.is_seen.any()
            if not (is_one and best and len(best.targets) == 1):
                continue
            said, rows = best.parse.derivation.words(), contenders(best.targets[0], context)
            if context.layout.boxed[rows].all():
                noun = best.targets[0].concept.noun
                cases.append((context, said, noun, rows, context.rows_of(targets), share))
                counts.update(spelled(said, context)[0])
    common = {word for word, count in counts.items() if count >= _LEAST_COUNT}
    words = [*old_words, *sorted(common - set(old_words))]
    numbers, tables_of, examples = sentence.numbered(words), cache(SceneTables), []
    for context, said, noun, rows, meant, share in cases:
        graph, inputs = tables_of(context).inputs(said, noun, rows, numbers)
        if len(graph) > 1 and (is_meant := np.isin(graph, meant)).any():
            halves = (
                np.ascontiguousarray(x, np.float16) if x.dtype.kind == "f" else x for x in inputs
            )
            examples.append(_Example(Inputs._make(halves), is_meant, share))
    return examples, words


def _initial(inputs: Inputs, words: Sequence[str]) -> dict[str, torch.Tensor]:
    shapes = {
        "window": (sentence.WINDOW * _TEXT + inputs.roles.shape[-1], _TEXT),
        "attend": (_TEXT, 3 * _TEXT),
        "mix": (2 * _TEXT, 2 * _TEXT),
        "read": (2 * _TEXT, _TEXT),
        "mention": (2 * _TEXT, 2 * _THING),
        "gist": (_TEXT, 2 * _THING),
        "thing": (inputs.things.shape[-1], _THING),
        "pair": (inputs.pairs.shape[-1], _PAIR),
        "score": (_THING, 1),
    }
    for at in range(sentence.ROUNDS):
        shapes[f"gain{at}"] = shapes[f"shift{at}"] = _THING, _MESSAGE
        shapes[f"relation{at}"] = _PAIR, _MESSAGE
        shapes[f"gather{at}"] = _THING + 2 * _MESSAGE, 2 * _THING
        shapes[f"update{at}"] = 2 * _THING, _THING
    weights = random_layers(shapes)
    meanings = torch.tensor(np.array([vector_of(word)[:_TEXT] for word in words]))
    weights["words"] = torch.randn(FIRST_WORD + len(words), _TEXT) * _WORD_SPREAD
    weights["words"][FIRST_WORD:] += meanings / meanings.std() * _MEANING_SPREAD
    weights["order"] = order_bias(sentence.HEADS)
    return {name: weight.requires_grad_() for name, weight in weights.items()}


def _epoch(examples: list[_Example], rng: np.random.Generator) -> Iterator[list[_Example]]:
    """Batches in which every graph has the same size, so that only words need padding."""
    by_size = defaultdict(list)
    for example in (examples[at] for at in rng.permutation(len(examples))):
        if rng.random() < example.share:
            by_size[len(example.inputs.kin)].append(example)
    batches = [g[at : at + _BATCH] for g in by_size.values() for at in range(0, len(g), _BATCH)]
    return (batches[at] for at in rng.permutation(len(batches)))


def _loss(weights: dict[str, torch.Tensor], batch: list[_Example]) -> torch.Tensor:
    inputs = Inputs._make(map(padded, zip(*(each.inputs for each in batch), strict=True)))
    for words in (inputs.words, inputs.labels):
        words[(words >= FIRST_WORD) & (torch.rand(words.shape) < _WORD_DROPOUT)] = UNKNOWN_WORD
    chances = sentence.logits(weights, inputs, torch, _dropped).logsumexp(1).log_softmax(-1)
    is_meant = padded([each.is_meant for each in batch])
    return loss_of_any(chances, is_meant, -NEVER).sum() / _BATCH  # a small batch takes a small step


def _dropped(x: torch.Tensor) -> torch.Tensor:
    """Each word loses its own units; things and directions lose the same, to stay comparable."""
    shape = x.shape if x.ndim == 3 else (len(x), *[1] * (x.ndim - 2), x.shape[-1])
    return x * ((torch.rand(shape) > _DROPOUT) / (1 - _DROPOUT))
