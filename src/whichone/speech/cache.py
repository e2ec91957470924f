"""Keep each converted Whisper model on disk, so that it is downloaded and converted once."""

import hashlib
import shutil
from functools import partial
from pathlib import Path

from filelock import FileLock
from huggingface_hub import cached_assets_path

from whichone.errors import WhichoneError
from whichone.speech.hub import REVISIONS, fetch

FORMAT = "int8-v1"  # Change this when `convert` changes what it writes.


def converted(model: str) -> Path:
    """The folder of the converted model. `model` is a Hub name or a checkpoint's folder."""
    try:
        folder = cached_assets_path("whichone", "whisper", _key(model)) / FORMAT
        if not folder.exists():
            with FileLock(folder.with_suffix(".lock")):
                if not folder.exists():  # Another process may have finished while we waited.
                    _build(model, folder)
    except OSError as error:
        raise WhichoneError(f"could not prepare the speech model {model!r}: {error}") from error
    return folder


def _key(model: str) -> str:
    if not Path(model).is_dir():
        return f"{model}@{REVISIONS[model]}" if model in REVISIONS else model
    weights = Path(model, "model.safetensors").resolve()
    return hashlib.sha256(f"{weights} {weights.stat().st_mtime_ns}".encode()).hexdigest()[:16]


def _build(model: str, folder: Path) -> None:
    # CTranslate2's specs import PyTorch if it is there, which takes seconds.
    from whichone.speech.convert import convert

    # Only the rename makes the model visible, so a killed run leaves just a draft to clear.
    draft = folder.with_suffix(".draft")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    try:
        convert(Path(model).joinpath if Path(model).is_dir() else partial(fetch, model), draft)
    except (OSError, WhichoneError):
        raise
    except Exception as error:  # The tokenizers library raises nothing narrower.
        raise WhichoneError(f"{model!r} is not a usable Whisper checkpoint ({error!r})") from error
    draft.rename(folder)
