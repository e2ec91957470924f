import httpx
import pytest
from fastapi import APIRouter

from whichone.errors import InputError
from whichone.serve.app import create_app
from whichone.serve.server import Server


@pytest.fixture
def client(serve):
    router = APIRouter()

    @router.post("/count")
    def count(words: list[str]) -> int:
        if not words:
            raise InputError("say something")
        return len(words)

    url = serve(create_app([router], names=["Robot.test"], max_body=100))
    with httpx.Client(base_url=url, trust_env=False) as client:
        yield client


def test_only_our_own_names_and_pages_are_answered(client):
    def status(**headers):
        return client.post("/count", json=["a"], headers=headers).status_code

    assert client.base_url.host == "127.0.0.1"
    assert status() == 200
    for host in ["localhost:80", "[::1]:80", "robot.test"]:
        assert status(host=host, origin=f"http://{host}") == 200
    for host in ["other.test", "localhost.other.test", "127.0.0.1.other.test", "[", ""]:
        assert status(host=host, origin=f"http://{host}") == 403
    for origin in ["http://other.test", "null", "http://127.0.0.1:1"]:
        assert status(origin=origin) == 403


def test_bodies_are_limited_whether_or_not_they_declare_a_length(client):
    assert client.post("/count", json=["a" * 100]).status_code == 413
    assert client.post("/count", content=iter([b" " * 60] * 2)).status_code == 413


def test_bad_input_gets_a_message(client):
    assert client.post("/count", json=[]).json() == {"detail": "say something"}
    answer = client.post("/count", content="[NaN]", headers={"content-type": "application/json"})
    assert answer.status_code == 422


def test_every_answer_has_the_policy(client):
    for path in ["/static/base.css", "/missing"]:
        assert "default-src 'none'" in client.get(path).headers["content-security-policy"]


def test_a_busy_port_is_named(client):
    with pytest.raises(InputError, match=f"port {client.base_url.port}"):
        Server(create_app([]), port=client.base_url.port)
