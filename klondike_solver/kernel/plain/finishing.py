"""Finish a game by draws, redeals and moves home alone, once nothing is face down.

A column's card loses nothing by going home at once. A stock card may: taking it changes which cards
later draws turn up. So this is a search, depth first, of the order in which the stock's are taken.
"""

from typing import Annotated

from ...game.cards import KING
from ...game.rules import STOCK_SIZE
from ...language import Array, Byte, Record, kernel, routine
from ..lines.full_moves import MOST_MOVES
from .game import (
    CARD_COUNT,
    HOME,
    NOWHERE,
    SUIT_COUNT,
    PlainGame,
    card_of,
    column_of,
    copy_game,
    face_down_count,
    move_of,
    play,
)
from .goals import is_won
from .moves import Moves, add, play_with_draws

_STATES = (KING + 1) ** SUIT_COUNT * SUIT_COUNT
_NOT_MET = STOCK_SIZE + 1


class Stage(Record):
    """The game after some stock cards have gone home, and what has been tried from there."""

    game: PlainGame
    length: int  # of the line so far
    suits_tried: int


class Finishing(Record):
    """Room for the search."""

    stages: Annotated[Array[Stage], STOCK_SIZE + 2]
    redeals: Annotated[Array[Byte], _STATES]  # the fewest with which each state has been met


@routine
def find_finish(game: PlainGame, line: Moves, work: Finishing) -> bool:
    """Look for such a win, and return whether there is one. It takes the nearest card if it can."""
    line.length = 0
    if face_down_count(game):
        return False
    for state in range(_STATES):
        work.redeals[state] = _NOT_MET
    copy_game(game, work.stages[0].game)
    _begin_stage(work.stages[0], line)
    depth = 0
    while depth >= 0 and not is_won(work.stages[depth].game):
        stage = work.stages[depth]
        after = work.stages[depth + 1]
        suit = _nearest_suit(stage, after.game, line)
        if suit == NOWHERE:
            depth -= 1
            continue
        stage.suits_tried |= 1 << suit
        _take_from_stock(stage, suit, after.game, line)
        _begin_stage(after, line)
        state = _state_of(after.game, suit)
        redeals = after.game.pass_number - game.pass_number
        has_limit = game.rules.passes or game.rules.has_points  # so a redeal may be missed
        if work.redeals[state] == _NOT_MET or (has_limit and redeals < work.redeals[state]):
            work.redeals[state] = redeals
            depth += 1
    if depth < 0:
        line.length = 0
    return depth >= 0


@routine
def _begin_stage(stage: Stage, line: Moves) -> None:
    """Send home each column card that can go, until the game is won. Lower cards lie on top."""
    for card in range(CARD_COUNT):
        move = move_of(card, HOME)
        if column_of(stage.game, card) and not is_won(stage.game) and play(stage.game, move):
            add(line, move)
    stage.length = line.length
    stage.suits_tried = 0


@routine
def _take_from_stock(stage: Stage, suit: int, after: PlainGame, line: Moves) -> bool:
    """Carry the line on from a stage, by sending a suit's next card home. Say if that is legal."""
    height = stage.game.foundations[suit]
    copy_game(stage.game, after)
    line.length = stage.length
    return height < KING and play_with_draws(after, move_of(card_of(height + 1, suit), HOME), line)


@kernel
def _nearest_suit(stage: Stage, after: PlainGame, line: Moves) -> int:
    """Of the suits not yet tried, the one whose next card takes the fewest draws, or `NOWHERE`."""
    nearest = NOWHERE
    least = MOST_MOVES
    for suit in range(SUIT_COUNT):
        is_tried = (stage.suits_tried >> suit) & 1
        if not is_tried and _take_from_stock(stage, suit, after, line) and line.length < least:
            nearest = suit
            least = line.length
    return nearest


@kernel
def _state_of(game: PlainGame, last_suit: int) -> int:
    """A number for a stage's cards. The suit that was last taken says where the waste ends."""
    state = last_suit
    for suit in range(SUIT_COUNT):
        state = state * (KING + 1) + game.foundations[suit]
    return state
