"""Stored moves that go on after the game's last card.

A game ends with its last card. Files of version 1 may go on, by taking a card back from the
finished foundations. Saved games, coaching sessions and printed solutions all open at that card,
with a notice of how many moves were left out.
"""

from ...game.moves import Move, Moves
from ...game.position import Position, is_finished
from ...game.wording import counted


def up_to_last_card(position: Position, moves: Moves) -> tuple[Move, ...]:
    """The moves as far as the one that ends the game, or else all of them."""
    for count, move in enumerate(moves):
        if is_finished(position):
            return tuple(moves[:count])
        if position.why_illegal(move):  # whoever plays the moves will report that
            break
        position = position.play(move)
    return tuple(moves)


def skipped_after_end(count: int) -> str:
    """The notice for this many moves that were left out."""
    return f"skipped {counted(count, 'move')} after the last card, with which a game ends"
