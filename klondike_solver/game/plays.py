"""Plays: one card's move, with the draws that lead up to it. And which of them are progress."""

import math
from collections.abc import Hashable, Iterable, Iterator

from .cards import KING, SUITS, UNKNOWN, Card
from .moves import DRAW, REDEAL, Move, MoveKind, Moves
from .position import Position
from .scoring import free_redeals, needs_points

Play = tuple[Move, ...]


def first_play(moves: Moves) -> Play:
    """The moves up to the first that moves a card."""
    ends = (index + 1 for index, move in enumerate(moves) if move.moves_a_card)
    return tuple(moves[: next(ends, len(moves))])


def up_to_goal(position: Position, moves: Moves) -> tuple[Move, ...]:
    """The moves as far as the first that meets the goal, or else all of them."""
    if position.rules.goal:
        for count, move in enumerate(moves):
            if position.is_won:
                return tuple(moves[:count])
            position = position.play(move)
    return tuple(moves)


def identity(position: Position) -> Hashable:
    """All that the game's future depends on, as a key.

    The score counts only for a goal of points.
    """
    if needs_points(position.rules):
        free = free_redeals(position.pass_number, position.rules)
        return position.arrangement, position.redeals_left, position.score, free
    return position.arrangement, position.redeals_left


def turn_of_stock(position: Position) -> Move:
    """A draw or, if the stock is empty, a redeal."""
    return DRAW if position.stock else REDEAL


def next_drawn(position: Position) -> tuple[Card, ...]:
    """The cards that the next draw would turn."""
    return position.stock[: position.rules.draw]


def draws_for(position: Position, cards: int) -> list[Move]:
    """The draws that turn this many cards."""
    return [DRAW] * math.ceil(cards / position.rules.draw)


def once_round(position: Position) -> list[Move]:
    """The draws to the end of the stock and, if a pass is left, a redeal and its draws."""
    size = len(position.stock + position.waste)
    again = [REDEAL, *draws_for(position, size)] if size and position.redeals_left != 0 else []
    return draws_for(position, len(position.stock)) + again


def _turns_to(position: Position, card: Card) -> list[Move]:
    """The draws, with a redeal if one is needed, that bring a card to the top of the waste."""
    stock = position.stock
    waste = position.waste
    place = stock.index(card) + 1 if card in stock else 0
    if place and (place % position.rules.draw == 0 or place == len(stock)):
        return draws_for(position, place)
    if not place and card not in waste[:-1]:
        return []
    in_next_pass = draws_for(position, (waste + stock).index(card) + 1)
    return [*draws_for(position, len(stock)), REDEAL, *in_next_pass]


def with_draws(position: Position, card_moves: Iterable[Move]) -> tuple[list[Move], Position]:
    """A line of these moves with the draws that they need, and the position that it reaches."""
    line: list[Move] = []
    for move in card_moves:
        play = [*_turns_to(position, move.card), move]
        line += play
        position = position.play(*play)
    return line, position


def stock_plays(position: Position) -> Iterator[Play]:
    """Each move of a card that drawing would turn up, by the fewest draws, short of any ``??``."""
    seen = set(position.waste[-1:])
    turns = once_round(position)
    for count, turn in enumerate(turns, 1):
        if turn is DRAW and UNKNOWN in next_drawn(position):
            return
        position = position.play(turn)
        if position.waste and (top := position.waste[-1]) not in seen:
            seen.add(top)
            yield from ((*turns[:count], m) for m in position.legal_moves() if m.card == top)


def moved_card(position: Position, move: Move) -> Card:
    """The card that a move brings to the top of a pile, or that heads the run that it moves."""
    if move.moves_a_card:
        return move.card
    return next_drawn(position)[-1] if move == DRAW else position.waste[0]


def first_and_last_cards(position: Position, moves: Moves) -> set[Card]:
    """The cards by which to point out some moves: the first to move, and that of the last move."""
    return {moved_card(position, moves[0]), moves[-1].card}


def all_plays(position: Position) -> list[Play]:
    """Every legal move, and every play from deeper in the stock."""
    return [*((move,) for move in position.legal_moves()), *stock_plays(position)]


def is_safely_home(position: Position, move: Move) -> bool:
    return move.kind is MoveKind.TO_FOUNDATION and is_safe(position, move.card)


def is_for_good(position: Position, move: Move) -> bool:
    """Whether a card leaves the waste or its first place in a column, or goes home to stay."""
    card = move.card
    if not move.moves_a_card or position.is_home(card):
        return False
    source = position.column_of(card)
    if source is None:
        return True
    down, up = position.columns[source - 1]
    if card == up[0] and (down or (card.rank != KING and position.rules.spaces != "any")):
        return True
    return move.kind is MoveKind.TO_FOUNDATION and not position.rules.worry_back


def is_safe(position: Position, card: Card) -> bool:
    """Whether no card need ever lie on this one, so that it can go home for good.

    That stays true unless another safe card is brought back from a foundation.
    """
    rank = card.rank
    is_red = card.is_red
    build = position.rules.build
    if build != "alternate":
        return build == "suit" or rank <= min(position.foundations) + 2
    heights = zip(SUITS, position.foundations, strict=True)
    return all(rank <= height + (3 if (suit in "DH") == is_red else 2) for suit, height in heights)
