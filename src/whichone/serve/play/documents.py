"""A scene from the text that a user opens or pastes, and back to text."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import yaml

from whichone.errors import InputError
from whichone.scene import Scene
from whichone.serve.uploads import as_file

MAX_BYTES = 1 << 20

_UNFOLDED = 1 << 20  # a line's width
_TELLING = 1000  # characters that show a text's format
_SHAPES = {
    ".json": re.compile(r'\s*(\[|\{\s*")'),
    ".csv": re.compile(r"\s*[^\n:#]*[,;\t][^\n:]*\n"),
}


def read(text: str, name: str, load: Callable[[Path], Scene]) -> Scene:
    """The format is told from the text, since an edit or a paste may have changed it."""
    content = text.encode(errors="backslashreplace")
    if len(content) > MAX_BYTES:
        raise InputError(f"{name}: the page opens files of up to {MAX_BYTES >> 20} MiB")
    with as_file(content, name, _suffix(text, name)) as path:
        return load(path)


def _suffix(text: str, name: str) -> str:
    if name.lower().endswith((".csv", ".tsv")):
        return ".csv"
    opening = text[:_TELLING]
    return next((suffix for suffix, shape in _SHAPES.items() if shape.match(opening)), ".yaml")


def written(scene: Scene) -> str:
    """YAML, with a line for each person and each thing."""
    parts = scene.to_dict()
    things = parts.pop("objects")
    lines = [f"{key}: {_line(part)}" for key, part in parts.items()]
    lines += ["objects:" if things else "objects: []", *(f"  - {_line(each)}" for each in things)]
    return "\n".join([*lines, ""])


def _line(value: Any) -> str:
    text = yaml.safe_dump(
        [value], default_flow_style=True, sort_keys=False, allow_unicode=True, width=_UNFOLDED
    )
    return text.strip()[1:-1]  # alone, a plain value would be followed by a document's end
