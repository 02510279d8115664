import random

import pytest

import klondike_solver as ks
from tests.judging import kernel_says_winnable
from tests.positions import any_rules, random_moves


def check_random_game(seed):
    """Compare a review with solving every position in turn."""
    rng = random.Random(seed)
    start = ks.deal(seed, any_rules(rng))
    moves = random_moves(start, rng, 80)
    lost = (n for n in range(len(moves) + 1) if not kernel_says_winnable(start.play(*moves[:n])))
    first_lost = next(lost, None)
    result = ks.review(start, moves)
    assert result.losing_move == (first_lost or None)
    assert result.outcome == {None: "still winnable", 0: "lost from the deal"}.get(
        first_lost, "thrown away"
    )
    if first_lost:
        assert result.better
        assert kernel_says_winnable(start.play(*moves[: -result.undos], *result.better))
    return result.outcome


def test_random_games():
    assert len({check_random_game(seed) for seed in range(14)}) == 3


def test_a_won_game():
    assert ks.review(ks.deal(2), ks.solve(ks.deal(2), effort="quick").moves).outcome == "won"


def test_a_limit_blames_no_move():
    result = ks.review(ks.deal(2), ["draw"], limits=ks.Limits(max_nodes=2))
    assert (result.outcome, result.losing_move) == ("unknown", None)


def test_an_illegal_move():
    with pytest.raises(ks.MoveError, match="move 2"):
        ks.review(ks.deal(2), ["draw", "redeal"])
