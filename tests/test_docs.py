"""The Python examples in the README and the docs work as they are printed."""

import doctest
import re
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text("utf-8"), re.M | re.S)


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture(autouse=True)
def checkout(tmp_path, monkeypatch):
    """A working directory that has the example scenes and may be written to."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pages_with("pycon")
def test_transcripts_print_what_they_show(page):
    source = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), 0)
    result = doctest.DocTestRunner(verbose=False).run(examples)
    assert result.attempted > 0
    assert result.failed == 0


@pages_with("python")
def test_scripts_run_without_complaint(page, request, capsys):
    source = "\n".join(blocks(page, "python"))
    if "mug.wav" in source:
        shutil.copy(request.getfixturevalue("spoken")("the blue mug on the table"), "mug.wav")
    capsys.readouterr()
    exec(compile(source, str(page), "exec"), {})
    assert "Warning" not in capsys.readouterr().err
