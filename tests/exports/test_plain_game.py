"""The kernel's own plain game, as ordinary Python, against `game/`."""

import random

import pytest

import klondike_solver as ks
from benchmarks.exports import any_rules
from klondike_solver.game.bounds import cards_needed
from klondike_solver.game.goals import ways_to
from klondike_solver.game.plays import draws_for
from klondike_solver.kernel.embedding import faults, passing, records
from klondike_solver.kernel.plain import game as plain
from klondike_solver.kernel.plain import goals
from tests.plain_kernel import game_of, line_of, new_memory, numbers_of
from tests.positions import any_goal, midgame, small_position, under

EVERY_MOVE = ["draw", "redeal", *(f"{card}:{place}" for card in ks.DECK for place in "1234567F")]


def state_of(game):
    piles = [pile.cards[: pile.count] for pile in game.piles]
    return piles, game.foundations[:], game.pass_number, game.score


@pytest.mark.slow
def test_it_allows_just_the_legal_moves_and_makes_them_alike():
    moves = [*map(ks.Move.from_text, EVERY_MOVE)]
    for seed in range(25):
        position = midgame(seed, any_rules(random.Random(seed)))
        if seed % 2:
            position = position.play(*draws_for(position, len(position.stock)))
        start = bytes(game_of(position))
        for move, number in zip(moves, numbers_of(moves), strict=True):
            game = plain.PlainGame.from_buffer_copy(start)
            is_legal = position.why_illegal(move) is None
            assert plain.play(game, number) == is_legal, (seed, move)
            after = position.play(move) if is_legal else position
            assert state_of(game) == state_of(game_of(after))


def test_it_knows_a_goal_as_the_game_does():
    ways = goals.Ways()
    for seed in range(60):
        rng = random.Random(seed)
        position = any_goal(small_position(seed, 9, 40), rng)
        if seed % 3 == 0:
            goal = ks.Goal(*position.rules.goal, f"{rng.randrange(300)} points")
            position = under(position, goal=goal)
        game = game_of(position)
        assert goals.is_won(game) == position.is_won
        assert goals.cards_needed(game, 1.0, ways) == cards_needed(position)
        found = [
            tuple(goals.height_in(heights, suit) for suit in range(4))
            for heights in ways.heights[: ways.count]
        ]
        assert found == [*ways_to(position.rules.goal)]


@pytest.mark.parametrize("move", ["redeal", "draw"])
def test_a_line_that_is_illegal_or_does_not_win_is_refused(move):
    memory = new_memory()
    memory.choices.game = game_of(ks.deal(2))
    memory.choices.line = line_of([ks.Move.from_text(move)])
    answer = records.ApiAnswer()
    assert passing.give_line(memory, True, records.DONE, answer) == records.REFUSED
    assert "bug" in faults.FAULTS[answer.fault]
    assert answer.length == 0
