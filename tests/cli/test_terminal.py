import sys

from whichone.cli.terminal import escape, table, warn, with_progress


def test_escape_spells_out_controls_and_keeps_other_text():
    assert escape("a\x1b[0m\r\n\x9b\u202e") == r"a\x1b[0m\r\n\x9b\u202e"
    assert escape("Zoë's 杯\u00a0☕") == "Zoë's 杯\u00a0☕"


def test_warnings_are_escaped_but_keep_their_lines(capsys):
    warn("one\x1b\ntwo")
    assert capsys.readouterr().err == "whichone: one\\x1b\ntwo\n"


def test_table_aligns_what_is_shown():
    assert table([["\t", "1", "x"], ["abc", "22", ""]], "<><") == "\\t    1  x\nabc  22"


def test_progress_shows_only_on_a_terminal_and_wipes_itself(capsys, monkeypatch):
    assert list(with_progress("a")) == ["a"]
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert list(with_progress("a")) == ["a"]
    assert capsys.readouterr().err == "\rrow 1\r     \r"
