import json
import re
from pathlib import Path

import pytest

import klondike_solver as ks
from klondike_solver.cli.coach_session_file import SessionFile
from klondike_solver.system.files import data_folder
from tests.positions import LOSING_MOVES

SEVEN = "5H 8S TS 9H TH 8C 2D"  # seed 2


@pytest.fixture
def coach(klondike, typing, monkeypatch, tmp_path):
    """Run the coach with these replies."""
    monkeypatch.setenv("KLONDIKE_DATA_DIR", str(tmp_path / "data"))

    def run(*arguments, replies=()):
        typing(*replies)
        return klondike("coach", *arguments)

    return run


def turns(outcome):
    assert outcome.status == 0, outcome
    return [json.loads(line) for line in outcome.out.splitlines()]


def test_a_program_gets_a_line_a_turn_and_can_resume(coach):
    first, second, slip, third = turns(coach("--json", replies=[SEVEN, "8D 4D 5H", "8D 4D 7H"]))
    columns = [f"column {number}" for number in range(1, 8)]
    assert first.pop("reason") == "I need the cards that you can see."
    assert first == {"undo": 0, "restart": False, "moves": [], "ask": columns, "outcome": None}
    assert second.pop("reason") == "This shows cards that you have not seen."
    assert 0.3 < second.pop("chance") < 0.7
    assert second == first | {"moves": ["draw"], "ask": ["stock"] * 3}
    assert third["moves"][-1] == "draw"
    assert third["ask"] == ["stock"] * 3
    assert slip == second | {"moves": [], "error": "the 5♥ is already in column 1"}
    assert turns(coach("--json", "--resume", replies=["8D 2C 3C"]))[1]["error"].endswith("waste")


def test_a_person_can_slip_go_back_and_play_their_own_moves(coach):
    replies = [SEVEN, "8D 4D 8S", "help", "8D 4D 7C", "back", "8C:4", "9c", "fix 2D 2H", "quit"]
    status, out, err = coach(replies=replies)
    assert status == 0
    for words in (
        "Which are the seven face-up cards",
        "The 8♠ is already in column 2",
        "fix 7H 7D",
        "Taken back.",
        "Which card turned over in column 6?",
        "2♥",
    ):
        assert words in out
    assert "The session is saved in" in err
    assert "9♣" in coach("--resume").out


def test_a_rewind_says_what_the_player_will_see(coach):
    lost = coach("--seed", 4711, "--moves", f"{LOSING_MOVES} draw*2").out
    assert "lost from here" in lost
    assert "--resume --undo" in lost
    out = coach("--resume", "--undo").out
    assert "Undo 3 moves, until the 7♥ is back on the waste." in out
    assert "raw until the" in out
    assert re.search(r"\nNow send the rest home: \d+ cards.\n.*\nThe game is won.\n$", out)


def test_undo_takes_a_reply_back_and_several_draws_can_be_one_reply(coach):
    replies = [SEVEN, "8D 4D 7H 5D KC KS", "undo 2", "Undo", "8D 4D 7H 5D KC"]
    out = coach(replies=replies).out
    assert "So you drew 1 more time." in out
    assert "Type undo by itself" in out
    assert "Which 3 cards came from the stock" in out.partition("Taken back.")[2]
    assert "Type 3 cards, not 5." in out


def test_a_slip_that_caused_a_rewind_can_be_put_right_after_going_back(coach):
    stock = "8D 4D 7H 5D KC KS 5C 3S 2C 6D 7D 3C 2S JS 4H 5S 6H 6C QC 7S QH AH 3H 6S"
    replies = [SEVEN, stock, "KD", "9C", "7C", "TD", "8H", "KH", "3D", "undo", "3D", "fix 3D AD"]
    before, _, fixed = coach("--undo", replies=replies).out.partition("Fixed.")
    assert "Go back. No win is in sight from here. Undo 25 moves" in before.split("Taken back")[1]
    assert "If you have already gone back, type the same again" in before
    assert "Go back, if you have not yet. Undo 25 moves" in fixed


def test_for_the_best_score_it_restarts_and_a_session_remembers_that(coach):
    Path("game").write_text(ks.format_position(ks.deal(4711)))
    out = coach("game", "--moves", LOSING_MOVES, "--best-score").out
    assert "Restart the deal. I know the cards now." in out
    assert f"a score of {ks.best_score(ks.deal(4711)).score}." in out
    assert "may be a better line" in coach("game", "--best-score", "--max-nodes", 3000).out
    session = ks.Coach(best_score=True).session
    assert ks.Coach.from_session(session).session == session | {"undo": True, "best_score": True}


def test_a_covered_card_is_asked_for_as_such(coach):
    Path("game").write_text("stock: ?? QH KH\nfoundations: KC KD 7H KS\n1: ?? ?? | JH")
    out = coach("game", "--moves", "draw").out
    assert "Which card came from the stock and is covered (? if unseen)?" in out


def test_a_loss_says_why_and_from_where(coach):
    (turn,) = turns(coach("--seed", 15, "--undo", "--json"))
    assert turn["outcome"] == "lost"
    assert turn["lost_from"] == "deal"
    assert "J♠" in turn["why_lost"]


def test_a_new_session_keeps_an_unfinished_one_and_finished_ones_do_not_pile_up(coach, tmp_path):
    coach(replies=[SEVEN])
    (unfinished,) = (tmp_path / "data").iterdir()
    kept = unfinished.rename(unfinished.with_name("coach-earlier.json"))
    coach("--seed", 15, "--undo")
    coach("--seed", 2)
    coach(replies=["quit"])
    assert {each.name for each in kept.parent.iterdir()} == {kept.name, "coach-finished.json"}
    assert "5♥" in coach("--resume", kept).out
    assert "give it to klondike coach --resume" in coach(kept).error


def test_why_gives_the_reason_and_the_chance_and_changes_nothing(coach):
    _, turn, why, after = turns(coach("--json", replies=[SEVEN, "Why?", "8D 4D 7H"]))
    assert why == turn | {"moves": []}
    assert "error" not in after
    out = coach("--undo", replies=[SEVEN, "why"]).out
    assert re.search(r"you have not seen.\nYour chance to win: \d\d% without undo.\n", out)


def test_a_mistake_is_pointed_out_and_can_be_taken_back(coach):
    out = coach(replies=[SEVEN, "8S:4", "9S", "take back", "take back"]).out
    warning, _, rest = out.partition("Take it back. Undo 1 move, until the 8♠ is back in column 2.")
    assert "Moving the 8♠ was a" in warning
    assert "(9♠)" in rest
    assert "There is no mistake to take back." in rest


def test_a_long_line_comes_in_parts_each_with_its_board(coach):
    out = coach("--seed", 2).out
    parts = re.split(r"Part \d+ of \d+. Compare your board:", out)
    assert len(parts) > 5
    for part in parts:
        assert "Foundations" in part
        assert 1 <= len(re.findall(r"(?m)^ *[\d-]+\. ", part)) <= 8


def test_at_a_terminal_each_part_waits_and_the_player_can_leave_it(coach, monkeypatch):
    monkeypatch.setattr("klondike_solver.cli.commands.coach._is_terminal", lambda: True)
    out = coach("--seed", 2, replies=["", "why", "draw", "quit"]).out
    assert "Part 2 of" in out
    assert "Part 3 of" not in out
    (path,) = data_folder().iterdir()
    assert path.name != "coach-finished.json"
    moves = ks.Coach.load(path).moves
    assert moves[:-1] == ks.solve(ks.deal(2)).moves[: len(moves) - 1]
    assert len(moves) > 8


@pytest.mark.usefixtures("quick_thinking")
def test_a_session_is_a_position_for_other_commands(coach, klondike):
    stock = " ".join(map(str, ks.deal(19).stock))
    ended = coach("--undo", replies=["3S 6S 5S QC JD 10H QS", "review", stock, "KC"])
    assert "The start" in ended.out
    assert "give that file to klondike review" in ended.err
    session = data_folder() / "coach-finished.json"
    assert klondike("hint", session, "--json").json["verdict"] == "unwinnable"
    assert "The 6♠ in column 2 can never move." in klondike("explain", session).out
    review = klondike("review", session, "--json").json
    assert review["outcome"] == "lost from the deal"
    assert len(review["chances"]) == 10


def test_a_move_whose_card_was_never_given_is_left_out_with_a_notice(coach, klondike):
    coach(replies=[SEVEN, "8C:4"])
    shown = klondike("show", *data_folder().iterdir())
    assert "the last move is left out" in shown.err
    assert "??" in shown.out


def test_with_no_score_given_none_is_claimed(coach):
    Path("game").write_text("foundations: KC KD TH KS\n1: QH | JH\n2: KH\n")
    assert "score" not in coach("game").out
    Path("game").write_text("score: 500\n" + Path("game").read_text())
    assert "a score of 535" in coach("game").out


def test_an_app_that_sends_cards_home_is_followed(coach):
    out = coach("--auto-home", replies=["5H 8S AS 9H TH 8C 2D"]).out
    assert "The A♠ goes home by itself." in out
    assert "Which card turned over in column 3?" in out


def test_a_session_in_use_is_not_taken_up(coach, tmp_path):
    coach(replies=[SEVEN])
    with SessionFile(*(tmp_path / "data").iterdir()).locked():
        assert "another coach" in coach("--resume").error


def test_it_goes_on_if_it_cannot_save(coach, tmp_path):
    (tmp_path / "data").write_text("a file, and not a folder")
    outcome = coach("--json", replies=[SEVEN, "8D 4D 7H"])
    assert len(turns(outcome)) == 3
    assert outcome.err.count("not being saved") == 1


def test_a_limit_has_its_exit_status(coach):
    status, out, _ = coach("--seed", 2, "--max-nodes", 3)
    assert status == 3
    assert "raise --max-nodes" in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--resume"], "no session to resume"),
        (["--resume", "--draw", 1], "its own position and rules"),
        (["--resume", "missing.json"], "missing.json: No such file"),
        (["-"], "replies from standard input"),
    ],
)
def test_refusals(coach, arguments, cause):
    assert cause in coach(*arguments).error
