import json
import subprocess
from pathlib import Path

import pytest

import klondike_solver as ks
from tests.positions import LOSING_MOVES
from tests.support import KLONDIKE, environment

SEVEN = "5H 8S TS 9H TH 8C 2D"  # seed 2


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
@pytest.mark.slow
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


@pytest.mark.parametrize(
    ("fields", "arguments"),
    [
        ({"count": 2, "draw": 1}, "--count 2 --draw 1"),
        ({"count": 1, "difficulty": "medium", "par": True}, "--count 1 --difficulty medium --par"),
        ({"count": 1, "seeds": "7..9", "shuffle": "kpat"}, "--count 1 --seeds 7..9 --shuffle kpat"),
    ],
)
@pytest.mark.slow
def test_generate_gives_the_commands_deals_all_at_once(ask, klondike, fields, arguments):
    lines = klondike("generate", *arguments.split(), "--json").out.splitlines()
    answer = ask(fields | {"id": 3, "command": "generate"})
    first = int(fields.get("seeds", "1")[0])
    assert first + answer.pop("tried") - 1 == answer["deals"][-1]["seed"]
    assert answer == {"id": 3, "deals": [*map(json.loads, lines)], "complete": True}
    assert len(lines) == fields["count"]


def test_generate_says_when_it_has_too_few_deals(ask):
    answer = ask({"command": "generate", "count": 5, "seeds": "1..3"})
    assert [deal["seed"] for deal in answer["deals"]] == [2, 3]
    assert answer["complete"] is False
    for limit in {"time_limit": 1e-9}, {"max_nodes": 1}:
        answer = ask({"command": "generate", "count": 1, "seeds": "1..9"} | limit)
        assert answer["deals"] == []
        assert answer["complete"] is False


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"count": 0}, "count must be at least 1"),
        ({"count": "2"}, "count must be"),
        ({"count": True}, "count must be"),
        ({"difficulty": "tricky"}, "tricky"),
        ({"seeds": "9..1"}, "runs backwards"),
        ({"shuffle": "riffle"}, "riffle"),
        ({"seed": 2}, "did you mean 'seeds'"),
        ({"deals": "deals.txt"}, "no option 'deals'"),
    ],
    ids=str,
)
def test_generate_refuses(ask, fields, message):
    assert message in ask({"command": "generate"} | fields)["error"]


@pytest.fixture(scope="module")
def session(ask):
    """Seed 2, with the first draw advised and its cards asked for."""
    return ask({"command": "coach", "reply": SEVEN})["session"]


def test_the_coach_gives_the_commands_turns_from_the_session_alone(
    ask, klondike, typing, monkeypatch
):
    replies = SEVEN, "8D 4D 5H", "8D 4D 7C", "back", "8C:4", "9C", "fix 2D 2H"
    answers = [ask({"command": "coach", "passes": None, "undo": True})]
    for reply in replies:
        answers.append(ask({"command": "coach", "session": answers[-1]["session"], "reply": reply}))
    monkeypatch.setenv("KLONDIKE_DATA_DIR", "data")
    typing(*replies)
    turns = map(json.loads, klondike("coach", "--undo", "--json").out.splitlines())
    sessions = [answer.pop("session") for answer in answers]
    assert answers == [turn | {"id": None} for turn in turns]
    assert sessions[-1] == ks.Coach.load(*Path("data").glob("*.json")).session


def test_the_coach_keeps_nothing_between_requests(ask, session):
    request = {"command": "coach", "session": session, "reply": "8D 4D 7H"}
    first = ask(request)
    assert len(ask({"command": "coach", "draw": 1})["ask"]) == 7
    assert ask(request) == first
    again = ask({"command": "coach", "session": session})
    assert again["moves"] == ["draw"]
    assert again["ask"] == ["stock"] * 3
    assert again["session"] == session


def test_the_coach_takes_a_game_up_and_may_be_allowed_to_undo_later(ask):
    lost = ask({"command": "coach", "seed": 4711, "moves": LOSING_MOVES})
    assert lost["outcome"] == "lost"
    assert lost["lost_from"] == "here"
    won = ask({"command": "coach", "session": lost["session"], "undo": True})
    kept = ks.parse_moves(LOSING_MOVES, ks.deal(4711))[: -won["undo"]]
    assert ks.deal(4711).play(*kept, *won["moves"]).is_won


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ("8D 4D 5H", "the 5♥ is already in column 1"),
        ("8D", "type 3 cards, not 1"),
        ("", "type 3 cards"),
        ("8D 4D 7X", "7X"),
        ("5H:F", "illegal"),
        ("fix 5H", "like fix 7H 7D"),
    ],
)
def test_a_slip_gets_its_cause_and_the_same_question_and_session(ask, session, reply, message):
    answer = ask({"command": "coach", "session": session, "reply": reply})
    assert message in answer["error"]
    assert answer["moves"] == []
    assert answer["ask"] == ["stock"] * 3
    assert answer["session"] == session


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"draw": 1}, "its own position and rules"),
        ({"seed": 2}, "its own position and rules"),
        ({"reply": ["8D", "4D", "7H"]}, "reply must be"),
        ({"undo": "yes"}, "undo must be"),
        ({"session": "coach.json"}, "session must be"),
        ({"session": {}}, "not a session"),
        ({"resume": True}, "no option 'resume'"),
    ],
    ids=str,
)
def test_the_coach_refuses(ask, session, fields, message):
    answer = ask({"command": "coach", "session": session} | fields)
    assert message in answer["error"], answer
    assert "session" not in answer, answer


def test_a_damaged_session_is_refused_by_its_step(ask, session):
    first, second = session["steps"]
    damaged = session | {"steps": [first, second | {"moves": ["5H:F"]}]}
    assert "is damaged: step 2: " in ask({"command": "coach", "session": damaged})["error"]
