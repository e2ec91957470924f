import json
import subprocess
import sys

import httpx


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
