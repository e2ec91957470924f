import json
from pathlib import Path
from typing import NamedTuple

import pytest

from whichone.cli import main


class Result(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def whichone(capsys):
    """Runs the command in this process."""

    def run(*args):
        try:
            code = main([str(arg) for arg in args])
        except SystemExit as stop:
            code = stop.code
        return Result(code, *capsys.readouterr())

    return run


@pytest.fixture
def kitchen():
    return Path(__file__).parents[2] / "examples" / "kitchen.yaml"


@pytest.fixture
def corpus(tmp_path, kitchen):
    """Writes a corpus about the kitchen. A row is its fields, or the bytes of its line."""

    def encode(row):
        return (
            row if isinstance(row, bytes) else json.dumps({"scene": str(kitchen), **row}).encode()
        )

    def write(*rows):
        path = tmp_path / "corpus.jsonl"
        path.write_bytes(b"".join(encode(row) + b"\n" for row in rows))
        return path

    return write
