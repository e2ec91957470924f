import shlex
import sys
import tomllib
from pathlib import Path

import pytest

from whichone.errors import MissingExtraError
from whichone.extras import needs_extra

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]


def advice(extra):
    with pytest.raises(MissingExtraError) as raised, needs_extra(extra):
        raise ImportError
    return str(raised.value)


@pytest.mark.parametrize("extra", ["serve", "images", "train"])
def test_the_advice_installs_the_requirements_and_never_our_own_name(extra):
    command = shlex.split(advice(extra).partition("run: ")[2])
    assert command[:4] == [sys.executable, "-m", "pip", "install"]
    assert sorted(command[4:]) == sorted(PROJECT["optional-dependencies"][extra])


def test_a_copy_that_was_never_installed_gets_no_command(monkeypatch):
    monkeypatch.setattr("importlib.metadata.distributions", lambda name: [])
    assert "pyproject.toml" in advice("serve")
