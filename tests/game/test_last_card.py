"""A game ends with its last card, even if it is short of its points."""

import dataclasses
import random

import pytest

import klondike_solver as ks
from klondike_solver.game.position import is_finished
from tests.positions import small_position, typed, under

ONE_LEFT = typed("goal: 300 points / score: 250 / foundations: KC KD KH QS / 1: KS")
FINISHED = ONE_LEFT.play("KS:F")


@pytest.mark.parametrize("position", [FINISHED, under(FINISHED, goal=None)], ids=["goal", "win"])
def test_no_card_comes_back_from_finished_foundations(position):
    assert position.legal_moves() == []
    with pytest.raises(ks.MoveError, match="the game ended with its last card"):
        position.play("KH:1")


@pytest.mark.parametrize("score", [0, 260])
def test_every_answer_is_that_the_goal_was_missed(score):
    position = dataclasses.replace(FINISHED, score=score)
    assert ks.decide(position) == "unwinnable"
    assert ks.solve(position).verdict == "unwinnable"
    assert ks.solve(position, max_moves=200).verdict == "unwinnable"
    assert ks.grade(position).verdict == "unwinnable"
    assert ks.Coach(position).turn.outcome == "lost"
    assert "The goal was missed" in ks.explain(position).sentences[0]
    for fair in False, True:
        hint = ks.hint(position, fair=fair)
        assert hint.moves == ()
        assert hint.verdict == "unwinnable"


def test_a_line_may_still_take_cards_back_while_one_is_out():
    result = ks.solve(ONE_LEFT)
    assert ONE_LEFT.play(*result.moves).score >= 300


def test_a_review_and_a_replay_say_that_the_goal_was_missed(klondike, tmp_path):
    (tmp_path / "game").write_text(ks.format_position(ONE_LEFT))
    found = ks.review(ONE_LEFT, ["KS:F"])
    assert found.verdict == "unwinnable"
    assert found.losing_move == 1
    for command in ["review"], ["review", "--fair"], ["replay"]:
        assert "The goal was missed" in klondike(*command, "game", "--moves", "KS:F").out
    assert "move 2 (KH:1) is illegal" in klondike("replay", "game", "--moves", "KS:F KH:1").error


def test_an_own_player_is_not_asked_for_a_move_after_it():
    def sends_home(view):
        return next(move for move in view.legal_moves() if move.kind is ks.MoveKind.TO_FOUNDATION)

    (result,) = ks.win_rates(ONE_LEFT.rules, deals=[ONE_LEFT], player=sends_home, jobs=1).results
    assert result.lost == 1


@pytest.mark.thorough
@pytest.mark.slow
@pytest.mark.parametrize("fair", [False, True])
def test_hints_for_points_end_and_meet_the_goal_if_they_said_so(fair):
    for seed in range(12):
        rng = random.Random(seed)
        position = small_position(seed, 4, 8, worry_back=True)
        position = under(position, goal=f"{rng.choice([90, 130, 200])} points")
        position = dataclasses.replace(position, score=rng.choice([0, 20]))
        was_promised = False
        for _ in range(300):
            hint = ks.hint(position, fair=fair)
            was_promised |= hint.chance == 1 or hint.verdict == "winnable"
            if not hint.moves:
                break
            assert not is_finished(position)
            position = position.play(*hint.moves)
        assert not hint.moves
        assert position.is_won or not was_promised
