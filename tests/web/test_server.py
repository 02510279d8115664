"""Whom `klondike web` answers, and within what limits."""

import http.client
import json
import socket
import threading
from urllib.parse import urlsplit

import pytest

from benchmarks.tapping import served
from klondike_solver.web import workers
from klondike_solver.web.server import Server

pytestmark = pytest.mark.slow

DECIDE = json.dumps({"command": "decide", "seed": 2})


@pytest.fixture(scope="module")
def url():
    with Server(None, 0) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server.urls[0]
        server.shutdown()


def fetched(url, body=None, **headers):
    parts = urlsplit(url)
    connection = http.client.HTTPConnection(parts.netloc, timeout=60)
    connection.request("GET" if body is None else "POST", parts.path, body, headers)
    with connection.getresponse() as response:
        return response.status, response.read().decode()


def test_it_answers_as_batch_does(url, klondike, typing):
    assert url.startswith("http://127.0.0.1:")
    for request in (
        {"id": [1], "command": "hint", "seed": 2, "moves": "8C:4"},
        {"command": "coach", "reply": "5H 8S 10S 9H 10H 8C 2D"},
        {"command": "generate", "count": 1, "draw": 1},
        {"command": "generate", "deals": "/etc/passwd"},
        {"command": "hint", "sed": 2},
    ):
        typing(json.dumps(request))
        expected = klondike("batch").json
        status, text = fetched(url + "api", json.dumps(request))
        assert status == (400 if "error" in expected else 200)
        assert json.loads(text) == expected


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://example.org"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": "example.org", "Origin": "http://example.org"},
        {"Host": "localhost.example.org:80"},
    ],
    ids=str,
)
def test_other_sites_are_refused(url, headers):
    assert fetched(url + "api", DECIDE, Origin=url.rstrip("/"))[0] == 200
    assert fetched(url + "api", DECIDE, **headers)[0] == fetched(url, **headers)[0] == 403


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("../pyproject.toml", None, 404, "there is no such page"),
        ("web/server.py", None, 404, "there is no such page"),
        ("api", "{", 400, "this is not valid JSON"),
        ("api", " " * 3_000_000, 413, "a request may be at most 2 MB"),
        ("api", DECIDE[:-1] + ', "memory": 5000}', 400, "memory may be at most 1024"),
        ("api", DECIDE[:-1] + ', "time_limit": 1e9}', 400, "time_limit may be at most 60"),
    ],
    ids=lambda each: str(each)[:20],
)
def test_a_bad_request_gets_a_clear_error(url, path, body, status, cause):
    given, text = fetched(url + path, body)
    assert given == status
    assert json.loads(text)["error"][: len(cause)] == cause


def test_work_past_the_limit_is_ended_and_the_next_request_is_answered(url, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(workers, "MOST_SECONDS", -9.8)
        status, text = fetched(url + "api", '{"command": "generate", "count": 9999, "par": true}')
    assert status == 503
    assert "give a time_limit" in text
    assert fetched(url + "api", DECIDE)[0] == 200


def test_with_a_host_every_path_needs_the_secret():
    with served("--host", "127.0.0.1") as url:
        home, secret = url.rstrip("/").rsplit("/", 1)
        assert len(secret) == 16
        assert fetched(url)[0] == fetched(url + "api", DECIDE, Host="my-laptop:1")[0] == 200
        assert fetched(url.rstrip("/"))[0] == 302
        for wrong in f"{home}/", f"{home}/{secret[::-1]}/", f"{home}/{secret}x/":
            assert fetched(wrong)[0] == fetched(wrong + "api", DECIDE)[0] == 403
        assert fetched(url + "api", DECIDE, Origin="https://example.org")[0] == 403


def test_a_port_that_is_taken_is_named(klondike):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert f"port {port}: Address already in use" in klondike("web", "--port", port).error
