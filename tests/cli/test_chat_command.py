import io
import json
import sys

import pytest

from whichone.speech.audio import read_audio


@pytest.fixture
def pipe(monkeypatch):
    return lambda text: monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text)))


def test_turns_as_arguments_make_a_transcript(whichone, kitchen):
    code, out, _ = whichone("chat", kitchen, "the blue mug", "by the laptop")
    said, question, _, _, chosen = out.splitlines()
    assert (code, said, chosen.strip()) == (0, "you:      the blue mug", "-> mug04")
    assert question.startswith("whichone: ")
    assert question.endswith("?")


def test_a_pipe_outlives_a_bad_turn(whichone, kitchen, pipe):
    pipe(b"the blue mug\n\nmissing.wav\nby the laptop\n")
    code, out, _ = whichone("chat", kitchen, "--json", "--explain")
    asked, failed, answered = map(json.loads, out.splitlines())
    assert (code, asked["asking"], answered["chosen"]) == (0, True, ["mug04"])
    assert "missing.wav" in failed["error"]
    assert asked["explanation"]


def test_a_bad_argument_ends_it(whichone, kitchen):
    code, _, err = whichone("chat", kitchen, "missing.wav")
    assert code == 1
    assert "missing.wav" in err


@pytest.mark.parametrize("command", ["chat", "resolve", "interpret"])
@pytest.mark.parametrize("name", ["kettle.m4a", "Kettle.WEBM"])
def test_the_name_of_a_recording_is_not_taken_for_words(whichone, kitchen, command, name):
    assert f"{name}: No such file" in whichone(command, kitchen, name).err


def test_control_codes_are_escaped(whichone, kitchen, pipe):
    pipe(b"the \x1b[2J mug \xff\n")
    assert "\x1b" not in whichone("chat", kitchen, "--explain").out


def test_recordings_in_and_out(whichone, kitchen, spoken, tmp_path):
    (tmp_path / "reply-001.wav").write_text("earlier")
    out = whichone("chat", kitchen, spoken("the red mug"), "--speak-to", tmp_path).out
    assert "heard:    the red mug" in out
    assert "-> mug02" in out
    assert (tmp_path / "reply-001.wav").read_text() == "earlier"
    assert read_audio(tmp_path / "reply-002.wav").any()


def test_speaking_needs_a_player(whichone, kitchen, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "--speak-to" in whichone("chat", kitchen, "the red mug", "--speak").err
    player = tmp_path / "afplay"
    player.write_text('#!/bin/sh\ntest -s "$1" && : > "$0.played"\n')
    player.chmod(0o755)
    assert whichone("chat", kitchen, "the red mug", "--speak").code == 0
    assert player.with_suffix(".played").exists()


def test_steps_are_shown_unless_only_things_are_wanted(whichone, kitchen):
    turns = ["put the blue mug next to the kettle", "by the laptop"]
    assert whichone("chat", kitchen, *turns).out.endswith("-> put(mug04, next to kettle01)\n")
    assert whichone("chat", kitchen, "open the door", "--only-things").out.endswith("-> door01\n")
    assert "->" not in whichone("chat", kitchen, "open the door", "--can", "take").out


def test_the_phrasebook_may_be_an_example(whichone, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = whichone("chat", "kitchen", "the mug", "--phrasebook", "travel")
    assert (result.code, result.err) == (0, "")
    assert "whichone: " in result.out
