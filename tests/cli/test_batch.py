import json
import subprocess

import pytest

import klondike_solver as ks
from tests.support import KLONDIKE, environment


@pytest.fixture(scope="module")
def ask():
    """One process serves every test, a request at a time, so each answer must come at once."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*KLONDIKE, "batch"], env=environment(), **pipes) as process:

        def ask(request):
            line = request if isinstance(request, bytes) else json.dumps(request).encode()
            process.stdin.write(line + b"\n")
            process.stdin.flush()
            return json.loads(process.stdout.readline())

        yield ask
    assert process.returncode == 0


@pytest.mark.parametrize(
    ("fields", "arguments"),
    [
        ({"command": "solve", "quick": True, "draw": 1}, "solve --quick --draw 1"),
        ({"command": "solve", "max_nodes": 3}, "solve --max-nodes 3"),
        ({"command": "hint", "moves": "8C:4"}, "hint --moves 8C:4"),
        ({"command": "review", "moves": ["draw"], "passes": 2}, "review --moves draw --passes 2"),
        (
            {"command": "replay", "scoring": "vegas", "passes": None, "worry_back": False},
            "replay --scoring vegas --passes unlimited --no-worry-back",
        ),
        ({"command": "replay", "shuffle": "kpat"}, "replay --shuffle kpat"),
    ],
)
def test_an_answer_is_the_commands_own(ask, klondike, fields, arguments):
    expected = klondike(*arguments.split(), "--seed", 2, "--json").json
    answer = ask(fields | {"id": ["a", 7], "seed": 2})
    assert answer | {"seconds": 0} == expected | {"id": ["a", 7], "seconds": 0}


def test_decide_gives_only_a_verdict(ask):
    request = {"id": 1, "command": "decide", "position": ks.format_position(ks.deal(2), "pysol")}
    assert ask(request) == {"id": 1, "verdict": "winnable"}
    assert ask(b"\xef\xbb\xbf" + json.dumps(request).encode() + b"\r")["verdict"] == "winnable"
    titled = ask(request | {"position": f"My game\n{request['position']}"})
    assert "skipped 'My game'" in titled["notices"][0]


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        (b"{", "not valid JSON"),
        (b"\xff\xff\xff", "not valid JSON"),
        (b"[" * 100_000, "not valid JSON"),
        (b'{"id": 1e999}', "not a finite number"),
        (b'{"seed": 1, "seed": 2}', "a key is repeated"),
        (b"x" * 5_000_000, "too long"),
        ([], "a request is an object"),
        ({"command": "stats"}, "command must be one of"),
        ({"command": "decide"}, "give either a position"),
        ({"command": "decide", "seed": True}, "seed must be"),
        ({"command": "decide", "seed": -1}, "out of range"),
        ({"command": "decide", "seed": "#1"}, "whose number"),
        ({"command": "decide", "seed": 1, "max_node": 5}, "did you mean 'max_nodes'"),
        ({"command": "decide", "seed": 1, "moves_file": "a"}, "no option 'moves_file'"),
        ({"command": "decide", "seed": 1, "draw": 0}, "draw must be"),
        ({"command": "decide", "seed": 1, "moves": [3]}, "a list like"),
        ({"command": "decide", "seed": 1, "memory": 10**30}, "memory"),
        ({"command": "decide", "position": "5H 8S TS 9H TH 8C 2D"}, "unknown"),
        ({"command": "solve", "seed": 1, "quick": True, "shortest": True}, "only one of"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_gets_an_error_and_the_process_carries_on(ask, request_, message):
    assert message in ask(request_)["error"]
    assert ask({"command": "decide", "seed": 1}) == {"id": None, "verdict": "unwinnable"}
