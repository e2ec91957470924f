"""A model: the weights of the paper's equations and, unless it is hand-set, learned networks.

The file is a NumPy `.npz` archive, read without pickle. Its `meta` entry is JSON with the format's
version, the scoring and the cues; the other entries are the networks' arrays.
"""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from whichone.archives import Arrays, read_archive, write_archive
from whichone.arrays import Floats
from whichone.errors import InputError
from whichone.ground.learned.sentence import SentenceNetwork
from whichone.ground.learned.weights import Learned
from whichone.ground.scoring import Scoring
from whichone.versions import Header

FORMAT, VERSION = "whichone resolver", 2  # version 1 had no sentence network
DEFAULT_PATH = Path(__file__).parent / "data" / "default.npz"
_SENTENCE = "sentence."  # before the name of each of that network's arrays


class _Meta(Header):
    scoring: Scoring
    vector_cues: tuple[str, ...] = ()
    scalar_cues: tuple[str, ...] = ()
    sentence_words: tuple[str, ...] = ()


@dataclass(frozen=True)
class Model:
    name: str
    scoring: Scoring = field(default_factory=Scoring)
    learned: Learned | None = None
    sentence: SentenceNetwork | None = None

    @classmethod
    def load(cls, source: "str | Path | Model | None" = None) -> "Model":
        """The default model, the one named "default" or "rules", or a model file."""
        if isinstance(source, Model):
            return source
        if source is None or source == "default":
            return _default()
        if source == "rules":
            return cls("rules")
        if not Path(source).is_file():
            raise InputError(f"there is no model {str(source)!r}; use 'default', 'rules' or a file")
        return _read(Path(source), Path(source).name)

    def save(self, path: str | Path) -> None:
        meta = _Meta(FORMAT, VERSION, self.scoring)
        arrays: dict[str, Floats] = {}
        if learned := self.learned:
            meta.vector_cues, meta.scalar_cues = learned.vector_cues, learned.scalar_cues
            arrays |= learned.arrays
        if sentence := self.sentence:
            meta.sentence_words = sentence.words
            arrays |= {_SENTENCE + name: array for name, array in sentence.arrays.items()}
        write_archive(Path(path), meta, arrays)


@cache
def _default() -> Model:
    return _read(DEFAULT_PATH, "default")


def _read(path: Path, name: str) -> Model:
    def build(meta: _Meta, arrays: Arrays) -> Model:
        if (norm := meta.scoring.parse_norm) and norm.deviation <= 0:
            raise ValueError("the deviation in `parse_norm` must be above 0")
        names = [name for name in arrays if name.startswith(_SENTENCE)]
        own = {name.removeprefix(_SENTENCE): arrays.pop(name) for name in names}
        sentence = SentenceNetwork(own, meta.sentence_words) if own else None
        learned = Learned(arrays, meta.vector_cues, meta.scalar_cues) if arrays else None
        return Model(name, meta.scoring, learned, sentence)

    return read_archive(path, Header(FORMAT, VERSION), _Meta, build)
