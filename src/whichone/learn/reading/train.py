"""Trains the reader, from random weights or onward from the bundled ones."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import msgspec

from whichone.errors import InputError
from whichone.extras import needs_extra

with needs_extra("train"):
    import torch
    from torch.nn.functional import cross_entropy, dropout
    from tqdm import tqdm

from whichone.files import numbered, read_lines
from whichone.learn.optimiser import Optimiser, random_layers
from whichone.learn.reading.markup import OTHER_MATTERS, Marked, read_sentences, unmarked
from whichone.learn.reading.variations import Variations
from whichone.learn.synthetic import generate
from whichone.learn.tensors import loss_of_any, order_bias, padded
from whichone.read.tagging import tagger
from whichone.read.tagging.labels import DEEDS, KINDS, PARTS
from whichone.read.tagging.tagger import Tagger
from whichone.read.tagging.vectors import vector_of

TEXT = Path(__file__).parent / "text"
EPOCHS, _ONWARD_EPOCHS = 50, 2  # each sees a new variation of every sentence
_WIDTH, _HIDDEN, _HEADS, _BATCH = 96, 192, 4, 128
_RATE, _ONWARD, _DECAY, _DROPOUT, _WORD_DROPOUT, _SMOOTHING = 4e-3, 0.15, 0.1, 0.1, 0.12, 0.01
_WORD_SPREAD = 0.1  # at the start
_LEAST_COUNT = 12  # for a word to get a row of its own
_PHRASES, _OWN_SHARE = 3000, 0.1  # generated descriptions; of an epoch, for a user's sentences
_PHRASE_ONE_IN = 10  # is also a sentence of its own, in each epoch
_CHOICE_REPEATS = 3  # the few sentences that were written against known misses weigh more
_UNLABELLED = -100


class _Talk(msgspec.Struct):
    text: str


def train_reader(
    files: Sequence[Path], seed: int = 0, start: Tagger | None = None, epochs: int | None = None
) -> Tagger:
    """From the bundled sentences and these: marked-up text, or `.jsonl` rows of other talk."""
    rng = Random(seed)
    torch.manual_seed(rng.getrandbits(63))
    sentences = [each for path in sorted(TEXT.glob("*.txt")) for each in read_sentences(path)]
    own = [each for path in files for each in _read(path)]
    if start and not own:
        raise InputError("there is no sentence to learn from")
    sentences += read_sentences(TEXT / "choices.txt") * _CHOICE_REPEATS
    sentences += own * max(1, round(_OWN_SHARE * len(sentences) / max(1, len(own))))
    texts = [row.text for row in generate(_PHRASES, seed) if row.text.startswith("the ")]
    phrases = [unmarked(text, "description") for text in texts]
    variations = Variations(sentences, [tuple(each.words) for each in phrases], rng)
    counts = Counter(word for each in sentences for word in each.words)
    words = start.words if start else sorted(w for w in counts if counts[w] >= _LEAST_COUNT)
    weights, reader = _initial(len(words), start), Tagger({}, words)
    epochs = epochs or (_ONWARD_EPOCHS if start else EPOCHS)
    count = len(sentences) + _PHRASES // _PHRASE_ONE_IN
    steps = epochs * -(-count // _BATCH)
    optimiser = Optimiser(weights, "label", steps, _RATE, _RATE, _DECAY, _ONWARD if start else None)
    for _ in tqdm(range(epochs), "Reader", disable=None):
        epoch = [
            *map(variations.of, [*sentences, *rng.sample(phrases, _PHRASES // _PHRASE_ONE_IN)])
        ]
        for batch in _batches(epoch, rng):
            optimiser.step(_loss(weights, reader, batch))
    return Tagger({name: each.detach().numpy() for name, each in weights.items()}, words)


def _read(path: Path) -> Iterator[Marked]:
    if path.suffix.lower() != ".jsonl":
        yield from read_sentences(path)
        return
    for place, line in numbered(read_lines(path), path):
        try:
            row = msgspec.json.decode(line.decode("utf-8-sig"), type=_Talk)
            yield unmarked(row.text, *OTHER_MATTERS)
        except (ValueError, RecursionError, msgspec.DecodeError):
            raise InputError(f"{place}: a row of other talk is JSON with a `text`") from None


def _initial(words: int, start: Tagger | None) -> dict[str, torch.Tensor]:
    if start:
        return {name: torch.tensor(each, requires_grad=True) for name, each in start.arrays.items()}
    shapes = {
        "embed": (len(vector_of("")), _WIDTH),
        "think": (_WIDTH, _HIDDEN),
        "label": (_HIDDEN, int(tagger.OUTPUTS[-1])),
    }
    for at in range(tagger.BLOCKS):
        shapes |= {f"see{at}": (3 * _WIDTH, _HIDDEN), f"mix{at}": (_HIDDEN, _WIDTH)}
        shapes |= {f"ask{at}": (_WIDTH, 3 * _WIDTH), f"hear{at}": (_WIDTH, _WIDTH)}
    weights = random_layers(shapes)
    weights["words"] = torch.randn(tagger.FIRST_WORD + words, _WIDTH) * _WORD_SPREAD
    weights["order"] = order_bias(_HEADS).repeat(tagger.BLOCKS, 1)
    return {name: weight.requires_grad_() for name, weight in weights.items()}


def _batches(sentences: list[Marked], rng: Random) -> list[list[Marked]]:
    """Each of about one length, so that little is padding."""
    sentences = sorted(sentences, key=lambda each: len(each.words) * rng.uniform(1, 2))
    batches = [sentences[at : at + _BATCH] for at in range(0, len(sentences), _BATCH)]
    return rng.sample(batches, len(batches))


def _labels(sentence: Marked) -> list[tuple[int, int, int]]:
    """[word]: its part, whether it opens a step, and its deed."""
    labels, step = [], -1
    for piece in sentence.pieces:
        for _ in piece.words:
            part = [*PARTS].index(piece.part) if sentence.has_steps else _UNLABELLED
            if part > 0:
                labels.append((part, int(piece.step != step), DEEDS.index(piece.deed)))
                step = piece.step
            else:
                labels.append((part, _UNLABELLED, _UNLABELLED))
    return labels


def _loss(weights: dict[str, torch.Tensor], reader: Tagger, batch: list[Marked]) -> torch.Tensor:
    batch = [each for each in batch if each.words]
    numbers, vectors = map(padded, zip(*(reader.inputs(each.words) for each in batch), strict=True))
    is_hidden = (numbers >= tagger.FIRST_WORD) & (torch.rand(numbers.shape) < _WORD_DROPOUT)
    numbers[is_hidden] = tagger.RARE
    tags = tagger.logits(weights, numbers, vectors, torch, lambda x: dropout(x, _DROPOUT))
    is_kind = torch.tensor([[kind in each.kinds for kind in KINDS] for each in batch])
    chances = tags.kind.log_softmax(-1)
    loss = loss_of_any(chances, is_kind).sum() - _SMOOTHING * chances.mean(-1).sum()
    labels = padded([_labels(each) for each in batch], _UNLABELLED)
    for found, wanted in zip(tags[1:], labels.unbind(-1), strict=True):
        each = cross_entropy(found.mT, wanted, reduction="sum", label_smoothing=_SMOOTHING)
        loss = loss + each / len(tags)
    return loss / _BATCH
