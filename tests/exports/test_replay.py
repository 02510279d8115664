"""The kernel's own replay of a win, as plain Python, against the plain game."""

import random

import klondike_solver as ks
from klondike_solver.game.plays import draws_for
from klondike_solver.kernel import embedding, protocol
from tests.positions import any_rules, midgame

EVERY_MOVE = ["draw", "redeal", *(f"{card}:{place}" for card in ks.DECK for place in "1234567F")]


def record_of(position):
    rules = position.rules
    game = embedding.ApiGame(draw=rules.draw, passes=rules.passes or 0, worry_back=rules.worry_back)
    game.pass_number = position.pass_number
    game.foundations[:] = position.foundations
    piles = [*(pile for column in position.columns for pile in column), position.stock]
    for pile, cards in zip(game.piles, [*piles, position.waste], strict=True):
        pile.count = len(cards)
        pile.cards[: len(cards)] = [*map(ks.DECK.index, cards)]
    return game


def state_of(game):
    return [pile.cards[: pile.count] for pile in game.piles], game.foundations[:], game.pass_number


def test_it_allows_just_the_legal_moves_and_makes_them_alike():
    for seed in range(25):
        rng = random.Random(seed)
        position = midgame(seed, any_rules(rng))
        if seed % 2:
            position = position.play(*draws_for(position, len(position.stock)))
        start = bytes(record_of(position))
        for move in map(ks.Move.from_text, EVERY_MOVE):
            card = ks.DECK.index(move.card) if move.moves_a_card else -1 - (str(move) == "redeal")
            game = embedding.ApiGame.from_buffer_copy(start)
            own = embedding.ApiMove(card, move.column)
            is_played = embedding.play_if_legal(game, own, embedding.ApiPile())
            assert bool(is_played) == (position.why_illegal(move) is None), (seed, move)
            assert not is_played or state_of(game) == state_of(record_of(position.play(move)))


def test_a_line_that_is_illegal_or_does_not_win_is_refused():
    for moves in [protocol.REDEAL], [protocol.DRAW]:
        game = record_of(ks.deal(2))
        answer = embedding.ApiAnswer()
        assert (
            embedding.replay(game, moves, 1, embedding.ApiWorkspace(), answer) == embedding.REFUSED
        )
        assert "bug" in embedding.FAULTS[answer.fault]
        assert answer.length == 0
