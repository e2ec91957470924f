"""The README and the docs work as they are printed."""

import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import whichone

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w+)(?: file=(\S+))?\n(.*?)^```$", re.M | re.S)
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page):
    """The language, the name to save it under if any, and the text of each code block."""
    return BLOCK.findall(page.read_text("utf-8"))


def prose(page):
    return BLOCK.sub("", page.read_text("utf-8"))


def has_examples(page):
    return any(language in ("console", "pycon", "python") for language, _, _ in blocks(page))


def assert_shows(shown, printed):
    assert doctest.OutputChecker().check_output(shown, printed, LOOSELY), printed


def run_commands(session):
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", session, re.M):
        arguments = [sys.executable, "-m", *shlex.split(command)]
        done = subprocess.run(arguments, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        assert_shows(shown, done.stdout)


def run_transcript(transcript, names, page):
    examples = doctest.DocTestParser().get_doctest(transcript, names, page.name, str(page), 0)
    result = doctest.DocTestRunner(verbose=False).run(examples, clear_globs=False)
    assert result.attempted > 0
    assert result.failed == 0
    names.update(examples.globs)


@pytest.mark.parametrize("page", [*filter(has_examples, PAGES)], ids=lambda page: page.name)
def test_a_page_can_be_followed_in_an_empty_folder(page, tmp_path, monkeypatch, capsys):
    """A `text` block straight after a program is what that program prints."""
    monkeypatch.chdir(tmp_path)
    names, printed = {}, None
    for language, file, text in blocks(page):
        if file:
            Path(file).write_text(text, "utf-8")
        elif language == "console":
            run_commands(text)
        elif language == "pycon":
            run_transcript(text, names, page)
        elif language == "text" and printed is not None:
            assert_shows(text, printed)
        printed = None
        if language == "python":
            capsys.readouterr()
            exec(compile(text, str(page), "exec"), {})
            printed, complaints = capsys.readouterr()
            assert "Warning" not in complaints


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


@pytest.mark.parametrize("name", whichone.__all__)
def test_the_reference_has_every_exported_name(name):
    assert re.search(rf"`{name}\b", prose(ROOT / "docs" / "python.md"))
