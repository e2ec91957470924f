import json
import signal
import socket
import subprocess
import sys

import httpx
import pytest


def test_one_server_has_the_api_and_both_pages(kitchen, tmp_path):
    travel, turns = kitchen.with_name("travel.yaml"), tmp_path / "turns.jsonl"
    turns.write_text(json.dumps({"phrasebook": str(travel), "acts": ["welcome", "request(date)"]}))
    options = ["--port", "0", "--rate", turns, "--ratings", tmp_path / "ratings.jsonl"]
    command = [sys.executable, "-m", "whichone", "serve", kitchen, "--phrasebook", travel, *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().split()[-1]
            with httpx.Client(base_url=url, trust_env=False, timeout=30) as client:
                assert "Playground" in client.get("/").text
                assert "Rate replies" in client.get("/rate").text
                assert len(client.get("/api/rating/turns?judge=Ann").json()) == 1
                said = client.post("/api/say", json={"acts": ["welcome"]})
                assert said.json() == {"text": "Welcome."}
        finally:
            server.terminate()


def test_ratings_need_a_file(whichone, kitchen):
    code, _, err = whichone("serve", kitchen, "--rate", "turns.jsonl")
    assert code == 2
    assert "--rate needs --ratings" in err


@pytest.mark.parametrize("option", [("--host", "é" * 70), ("--port", "99999")])
@pytest.mark.parametrize("command", ["serve", "homeassistant"])
def test_a_bad_address_is_named(whichone, kitchen, monkeypatch, command, option):
    monkeypatch.setenv("HASS_TOKEN", "made-up-token")
    subject = kitchen if command == "serve" else "http://127.0.0.1:8123"
    code, _, err = whichone(command, subject, *option)
    assert code == 1
    assert "cannot listen on" in err


def test_unfinished_uploads_neither_fail_loudly_nor_outlast_ctrl_c(kitchen):
    command = [sys.executable, "-m", "whichone", "serve", kitchen, "--port", "0"]
    upload = b"POST /api/transcribe HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\nRIFF"
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            url = httpx.URL(process.stdout.readline().split()[1].decode())
            with socket.create_connection((url.host, url.port)) as dropped:
                dropped.sendall(upload)
            with socket.create_connection((url.host, url.port)) as stalled:
                stalled.sendall(upload)
                httpx.get(url, trust_env=False).raise_for_status()
                process.send_signal(signal.SIGINT)
                assert process.wait(30) == 130
            assert b"ClientDisconnect" not in process.stderr.read()
        finally:
            process.kill()
