"""Lists of moves in a plain game: the legal ones, a card's draws, and a line in a better order."""

from typing import Annotated

from ...game.cards import KING
from ...game.rules import COLUMNS
from ...language import Array, Record, Tiny, divided_up, kernel, routine
from ..board.variant import ALTERNATE, ANY_CARD, BY_SUIT, build, spaces
from ..lines.full_moves import MOST_MOVES
from ..protocol import DRAW, REDEAL, UNKNOWN_CARD
from .game import (
    HOME,
    NOWHERE,
    STOCK,
    SUIT_COUNT,
    WASTE,
    PlainGame,
    card_in,
    card_of,
    column_of,
    copy_game,
    face_down_in,
    goes_home,
    is_home,
    is_same_colour,
    move_of,
    moves_a_card,
    place_in,
    play,
    rank_of,
    run_in,
    suit_of,
    top_of,
    why_illegal,
)
from .goals import heights_of, is_won
from .positions import cards_in


class Moves(Record):
    """A list of moves."""

    length: int
    moves: Annotated[Array[Tiny], MOST_MOVES]


class Spare(Record):
    """Room for this file's functions to try moves in."""

    game: PlainGame
    tried: Moves
    best: Moves


@routine
def add(line: Moves, move: int) -> None:
    """Add a move to a list. One that does not fit is lost, so the list then fails its replay."""
    if line.length < MOST_MOVES:
        line.moves[line.length] = move
        line.length += 1


@routine
def extend(line: Moves, moves: Array[int], start: int, end: int) -> None:
    """Add the moves from place `start` up to `end`."""
    for place in range(start, end):
        add(line, moves[place])


@routine
def copy_moves(source: Moves, target: Moves) -> None:
    target.length = 0
    extend(target, source.moves, 0, source.length)


@routine
def redeals_in(line: Moves, end: int) -> int:
    """How many of a line's first `end` moves are redeals."""
    redeals = 0
    for place in range(end):
        if line.moves[place] == REDEAL:
            redeals += 1
    return redeals


@kernel
def length_of(line: Moves) -> int:
    """The length of a solution, which counts every move but a redeal."""
    return line.length - redeals_in(line, line.length)


@routine
def end_of_first_play(line: Moves) -> int:
    """How many moves there are up to and with the first that moves a card."""
    for place in range(line.length):
        if moves_a_card(line.moves[place]):
            return place + 1
    return line.length


@routine
def play_all(game: PlainGame, line: Moves, end: int, after: PlainGame) -> bool:
    """Make `after` the game once a line's first `end` moves are made. Say if they were legal."""
    copy_game(game, after)
    is_legal = True
    for place in range(end):
        is_legal = is_legal and play(after, line.moves[place])
    return is_legal


@routine
def list_legal_moves(game: PlainGame, legal: Moves) -> None:
    """List every move that the rules allow, in the order of `Position.legal_moves`."""
    legal.length = 0
    for column in range(1, COLUMNS + 1):
        run = run_in(game, column)
        for place in range(run.count):
            _add_moves_of(game, run.cards[place], legal)
    if game.piles[WASTE].count:
        _add_moves_of(game, top_of(game.piles[WASTE]), legal)
    for suit in range(SUIT_COUNT):
        if game.foundations[suit]:
            _add_moves_of(game, card_of(game.foundations[suit], suit), legal)
    for move in range(DRAW, REDEAL + 1):
        if not why_illegal(game, move):
            add(legal, move)


@routine
def _add_moves_of(game: PlainGame, card: int, legal: Moves) -> None:
    if card != UNKNOWN_CARD:
        for column in range(HOME, COLUMNS + 1):
            if not why_illegal(game, move_of(card, column)):
                add(legal, move_of(card, column))


@routine
def _add_draws(game: PlainGame, cards: int, line: Moves) -> None:
    """Add the draws that turn this many cards."""
    for _ in range(divided_up(cards, game.rules.draw)):
        add(line, DRAW)


@routine
def play_with_draws(game: PlainGame, move: int, line: Moves) -> bool:
    """Make a card's move, after any draws and redeal that it needs, and add them all to a line.

    Return whether they were legal.
    """
    stock = game.piles[STOCK]
    waste = game.piles[WASTE]
    card = card_in(move)
    start = line.length
    in_stock = place_in(stock, card) + 1  # counted from 1
    in_waste = place_in(waste, card) + 1
    if in_stock and (in_stock % game.rules.draw == 0 or in_stock == stock.count):
        _add_draws(game, in_stock, line)
    elif in_stock or 0 < in_waste < waste.count:
        _add_draws(game, stock.count, line)
        add(line, REDEAL)
        _add_draws(game, waste.count + in_stock if in_stock else in_waste, line)
    add(line, move)
    is_legal = True
    for place in range(start, line.length):
        is_legal = is_legal and play(game, line.moves[place])
    return is_legal


@routine
def is_safe(game: PlainGame, card: int) -> bool:
    """Whether no card need ever lie on this one, so that it can go home for good."""
    if build() == BY_SUIT:
        return True
    for suit in range(SUIT_COUNT):
        is_own_colour = build() == ALTERNATE and is_same_colour(suit, suit_of(card))
        if rank_of(card) > game.foundations[suit] + (3 if is_own_colour else 2):
            return False
    return True


@routine
def is_progress(game: PlainGame, move: int) -> bool:
    """Whether a move is a lasting gain: it cannot be taken back, or sends a safe card home."""
    card = card_in(move)
    if not moves_a_card(move) or is_home(game, card):
        return False
    if goes_home(move) and (is_safe(game, card) or not game.rules.worry_back):
        return True
    source = column_of(game, card)
    if not source:
        return True
    could_come_back = rank_of(card) == KING or spaces() == ANY_CARD
    is_head = run_in(game, source).cards[0] == card
    return is_head and (face_down_in(game, source).count > 0 or not could_come_back)


@kernel
def undoes_progress(game: PlainGame, move: int) -> bool:
    """Whether a move worries back a card that was home for good."""
    return is_home(game, card_in(move)) and is_safe(game, card_in(move))


@routine
def stop_at_goal(game: PlainGame, line: Moves, spare: Spare) -> None:
    """Drop any moves that come after a goal is met."""
    if not game.rules.has_goal:
        return
    copy_game(game, spare.game)
    for place in range(line.length):
        if is_won(spare.game):
            line.length = place
            return
        play(spare.game, line.moves[place])


@routine
def make_redeals_cheapest(game: PlainGame, line: Moves, spare: Spare) -> None:
    """Make each redeal as early as it can be, if that scores more.

    A redeal takes at most the points that the player has, so it is best paid for before more come.
    """
    early = spare.tried
    early.length = 0
    in_stock = cards_in(game.piles[STOCK]) | cards_in(game.piles[WASTE])
    start = 0  # of the moves since the last stock card
    for place in range(line.length):
        card = card_in(line.moves[place])
        if (in_stock >> card) & 1:
            in_stock ^= 1 << card
            _extend_with_redeal_first(early, line, start, place + 1)
            start = place + 1
    extend(early, line.moves, start, line.length)

    play_all(game, line, line.length, spare.game)
    score = spare.game.score
    if play_all(game, early, early.length, spare.game) and spare.game.score > score:
        copy_moves(early, line)


@kernel
def _extend_with_redeal_first(early: Moves, line: Moves, start: int, end: int) -> None:
    """Add a stretch of a line. If it has a redeal, that and the draws go before the cards."""
    if redeals_in(line, end) == redeals_in(line, start):
        extend(early, line.moves, start, end)
        return
    for wants_cards in (False, True):
        for place in range(start, end):
            if moves_a_card(line.moves[place]) == wants_cards:
                add(early, line.moves[place])


@routine
def put_this_pass_first(game: PlainGame, line: Moves, spare: Spare) -> None:
    """Reorder a line that opens with a redeal, so that progress which needs no redeal comes first.

    The same cards move to the same columns, with no more redeals in all. Of the orders that do so,
    it takes the one with the fewest redeals, then the shortest, and then the quickest to open.
    """
    opens_with_redeal = redeals_in(line, end_of_first_play(line)) > 0
    if not opens_with_redeal or not moves_a_card(line.moves[line.length - 1]):
        return
    after = spare.game
    tried = spare.tried
    play_all(game, line, line.length, after)
    heights = heights_of(after)
    must_win = is_won(after)
    least_cost = NOWHERE
    for first in range(line.length):
        if not is_progress(game, line.moves[first]) or not _try_first(game, line, first, spare):
            continue
        if heights_of(after) != heights or (must_win and not is_won(after)):
            continue
        redeals = redeals_in(tried, tried.length)
        cost = (redeals * MOST_MOVES + length_of(tried)) * MOST_MOVES + end_of_first_play(tried)
        if redeals <= redeals_in(line, line.length) and (least_cost < 0 or cost < least_cost):
            least_cost = cost
            copy_moves(tried, spare.best)
    if least_cost != NOWHERE:
        copy_moves(spare.best, line)


@kernel
def _try_first(game: PlainGame, line: Moves, first: int, spare: Spare) -> bool:
    """Play a line's cards with one of them first, in this pass. Say if that can be done."""
    after = spare.game
    tried = spare.tried
    copy_game(game, after)
    tried.length = 0
    if not play_with_draws(after, line.moves[first], tried) or redeals_in(tried, tried.length):
        return False
    for place in range(line.length):
        move = line.moves[place]
        if place != first and moves_a_card(move) and not play_with_draws(after, move, tried):
            return False
    return True
