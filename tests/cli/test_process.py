"""How the command behaves as a process: start-up, pipes and signals."""

import json
import os
import signal
import subprocess
import sys
from importlib.metadata import version
from subprocess import PIPE

import pytest

from whichone.cli.app import _COMMANDS

COMMAND = [sys.executable, "-m", "whichone"]
PING = b'{"jsonrpc": "2.0", "id": 1, "method": "ping"}\n'
ROW = b'{"scene": "kitchen.yaml", "text": "the blue mug"}\n'


@pytest.fixture
def batch(kitchen, monkeypatch):
    """A batch on stdin, which has answered its first row and waits for more."""
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    command = [*COMMAND, "resolve", "--batch", "-"]
    pipes = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE, "bufsize": 0}
    with subprocess.Popen(command, cwd=kitchen.parent, **pipes) as process:
        process.stdin.write(ROW)
        assert json.loads(process.stdout.readline())["decision"] == "ask"
        yield process


def test_a_closed_pipe_is_quiet(batch):
    batch.stdout.close()
    batch.stdin.write(ROW)
    assert (batch.wait(30), batch.stderr.read()) == (141, b"")


@pytest.mark.skipif(os.name != "posix", reason="closes a descriptor in the child")
@pytest.mark.parametrize("descriptor", [0, 1])
def test_a_stream_that_is_closed_from_the_start_is_empty(descriptor):
    done = subprocess.run(
        [*COMMAND, "resolve", "--batch", "-"],
        stdin=subprocess.DEVNULL,
        stderr=PIPE,
        preexec_fn=lambda: os.close(descriptor),
        check=False,
    )
    assert (done.returncode, done.stderr) == (0, b"")


def test_ctrl_c_is_quiet(batch):
    batch.send_signal(signal.SIGINT)
    assert (batch.wait(30), batch.stderr.read()) == (130, b"")


@pytest.fixture
def mcp(kitchen):
    """An MCP server, which has answered a ping and waits for more."""
    pipes = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE, "bufsize": 0}
    with subprocess.Popen([*COMMAND, "mcp", kitchen], **pipes) as process:
        process.stdin.write(PING)
        assert json.loads(process.stdout.readline())["id"] == 1
        yield process


def test_ctrl_c_stops_mcp(mcp):
    mcp.send_signal(signal.SIGINT)
    assert (mcp.wait(30), mcp.stderr.read()) == (-signal.SIGINT, b"")


def test_an_mcp_client_that_leaves_is_no_fault(mcp):
    mcp.stdout.close()
    mcp.stdin.write(PING)
    mcp.stdin.close()
    assert mcp.wait(30) in (0, 141)  # the end of its input may come first
    assert mcp.stderr.read() == b""


@pytest.mark.parametrize("command", _COMMANDS)
def test_every_command_has_help(whichone, command):
    result = whichone(command, "--help")
    assert result.code == 0
    assert result.out.startswith(f"usage: whichone {command}")


def test_help_imports_nothing_heavy():
    environment = {**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}
    result = subprocess.run([*COMMAND, "--help"], env=environment, capture_output=True, text=True)
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "resolve" in result.stdout
    assert "whichone.cli.app" in imported
    assert not imported & {"numpy", "msgspec", "yaml", "rapidfuzz"}


def test_version(whichone):
    assert whichone("--version") == (0, f"whichone {version('whichone')}\n", "")


@pytest.mark.parametrize("args", [[], ["frobnicate"]])
def test_a_command_is_required(whichone, args):
    code, _, err = whichone(*args)
    assert code == 2
    assert "resolve" in err


def test_a_usage_error_spells_out_control_codes(whichone, kitchen):
    assert whichone("describe", kitchen, "--\x1b[2J").err.endswith("--\\x1b[2J\n")


def test_a_file_error_names_the_file_and_the_cause(whichone, kitchen):
    out = kitchen / "results"
    code, _, err = whichone("experiment", "a", "b", "--out", out)
    assert (code, err) == (1, f"whichone: {out}: Not a directory\n")
