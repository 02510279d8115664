"""A game as lists of cards: its legal moves, and what each one does.

It is `game/position.py` in the kernel's subset, and is tested against that. A card is its place in
`DECK`, or `UNKNOWN_CARD`. A move is a number, as in `protocol.py`. Columns count from 1.
"""

from typing import Annotated

from ...game import scoring
from ...game.cards import DECK, KING, SUITS
from ...game.rules import COLUMNS, STOCK_SIZE, Rules, Scoring
from ...game.scoring import Event
from ...language import Array, Byte, Record, Small, kernel, routine
from ..board.variant import ALTERNATE, ANY_CARD, ANY_SUIT, KINGS_ONLY, build, spaces
from ..protocol import DRAW, PER_CARD, REDEAL, UNKNOWN_CARD, GameRules

CARD_COUNT = len(DECK)
SUIT_COUNT = len(SUITS)

# The piles after the columns' face-down cards and runs.
STOCK = 2 * COLUMNS
WASTE = 2 * COLUMNS + 1
PILE_COUNT = WASTE + 1

HOME = 0  # in place of a move's column
NOWHERE = -1

# Why a move is illegal.
LEGAL, NO_STOCK, STOCK_LEFT, NO_WASTE, NO_PASS_LEFT = range(5)
NOT_FACE_UP, COVERED, GAME_ENDED, NO_WORRYING_BACK = range(5, 9)
ALREADY_HOME, NOT_NEXT, NO_FIT, NO_SPACE = range(9, 13)

POINTS_FOR_HOME = Event.TO_FOUNDATION.points
POINTS_FOR_TURNING = Event.TURNED_OVER.points
POINTS_FROM_WASTE = Event.WASTE_TO_COLUMN.points
DOLLARS_FOR_HOME = Event.TO_FOUNDATION.dollars
_POINTS_FROM_HOME = Event.FOUNDATION_TO_COLUMN.points
_VEGAS_START = scoring.starting_score(Rules(scoring=Scoring.VEGAS))
_REDEAL_COST_AT_DRAW_1 = scoring.redeal_cost(Rules(1))
_REDEAL_COST = scoring.redeal_cost(Rules(3))
_FREE_PASSES = scoring.free_redeals(1, Rules(3)) + 1

_RED_SUITS = sum(card.is_red << suit for suit, card in enumerate(DECK[:SUIT_COUNT]))


class Pile(Record):
    """Some cards, in the order that `Position` has them."""

    count: Byte
    cards: Annotated[Array[Byte], STOCK_SIZE]


class PlainGame(Record):
    """A position with its rules and its score."""

    rules: GameRules
    pass_number: int
    score: int
    foundations: Annotated[Array[Small], SUIT_COUNT]
    piles: Annotated[Array[Pile], PILE_COUNT]  # in the order of `PackedPosition`


@routine
def copy_game(source: PlainGame, target: PlainGame) -> None:
    """Make `target` the same game as `source`."""
    target.rules = source.rules
    target.pass_number = source.pass_number
    target.score = source.score
    for suit in range(SUIT_COUNT):
        target.foundations[suit] = source.foundations[suit]
    for pile in range(PILE_COUNT):
        target.piles[pile] = source.piles[pile]


@kernel
def rank_of(card: int) -> int:
    """A known card's rank, from 1 for an ace."""
    return card // SUIT_COUNT + 1


@kernel
def suit_of(card: int) -> int:
    return card % SUIT_COUNT


@kernel
def card_of(rank: int, suit: int) -> int:
    return (rank - 1) * SUIT_COUNT + suit


@kernel
def is_same_colour(suit: int, other: int) -> bool:
    return (_RED_SUITS >> suit) & 1 == (_RED_SUITS >> other) & 1


@kernel
def move_of(card: int, column: int) -> int:
    """The move of a card to a column, or to `HOME`."""
    return PER_CARD * (card + 1) + column


@kernel
def moves_a_card(move: int) -> bool:
    return move >= PER_CARD


@kernel
def card_in(move: int) -> int:
    """A move's card. A draw or a redeal has `UNKNOWN_CARD`."""
    return move // PER_CARD - 1 if moves_a_card(move) else UNKNOWN_CARD


@kernel
def column_in(move: int) -> int:
    """The column that a card moves to, or `HOME`."""
    return move % PER_CARD


@kernel
def goes_home(move: int) -> bool:
    return moves_a_card(move) and column_in(move) == HOME


@kernel
def face_down_in(game: PlainGame, column: int) -> Pile:
    return game.piles[2 * column - 2]


@kernel
def run_in(game: PlainGame, column: int) -> Pile:
    return game.piles[2 * column - 1]


@kernel
def top_of(pile: Pile) -> int:
    """A pile's last card, or `NOWHERE` if it is empty."""
    return pile.cards[pile.count - 1] if pile.count else NOWHERE


@routine
def place_in(pile: Pile, card: int) -> int:
    """A card's place in a pile, or `NOWHERE`."""
    for place in range(pile.count):
        if pile.cards[place] == card:
            return place
    return NOWHERE


@kernel
def put(pile: Pile, card: int) -> None:
    """Add a card to the end of a pile."""
    pile.cards[pile.count] = card
    pile.count += 1


@routine
def column_of(game: PlainGame, card: int) -> int:
    """The column in which a card lies face up, or 0."""
    for column in range(1, COLUMNS + 1):
        if place_in(run_in(game, column), card) != NOWHERE:
            return column
    return 0


@kernel
def is_home(game: PlainGame, card: int) -> bool:
    return card != UNKNOWN_CARD and rank_of(card) <= game.foundations[suit_of(card)]


@routine
def cards_home(game: PlainGame) -> int:
    total = 0
    for suit in range(SUIT_COUNT):
        total += game.foundations[suit]
    return total


@routine
def face_down_count(game: PlainGame) -> int:
    total = 0
    for column in range(1, COLUMNS + 1):
        total += face_down_in(game, column).count
    return total


@routine
def fits_on(card: int, parent: int) -> bool:
    """Whether `card` may lie on `parent` in a column."""
    if parent == UNKNOWN_CARD or rank_of(card) + 1 != rank_of(parent):
        return False
    if build() == ALTERNATE:
        return not is_same_colour(suit_of(card), suit_of(parent))
    return build() == ANY_SUIT or suit_of(card) == suit_of(parent)


@routine
def accepts(game: PlainGame, column: int, card: int) -> bool:
    """Whether a card may be put in a column."""
    run = run_in(game, column)
    if run.count:
        return fits_on(card, top_of(run))
    return rank_of(card) == KING if spaces() == KINGS_ONLY else spaces() == ANY_CARD


@routine
def why_illegal(game: PlainGame, move: int) -> int:
    """The rule that a move breaks, or `LEGAL`."""
    if move == DRAW:
        return LEGAL if game.piles[STOCK].count else NO_STOCK
    if move == REDEAL:
        return _why_no_redeal(game)
    card = card_in(move)
    column = column_in(move)
    if column == HOME:
        return _why_not_home(game, card)
    fault = _why_not_free(game, card)
    if fault or accepts(game, column, card):
        return fault
    return NO_FIT if run_in(game, column).count else NO_SPACE


@kernel
def _why_no_redeal(game: PlainGame) -> int:
    if game.piles[STOCK].count:
        return STOCK_LEFT
    if not game.piles[WASTE].count:
        return NO_WASTE
    return NO_PASS_LEFT if game.pass_number == game.rules.passes else LEGAL


@routine
def _why_not_free(game: PlainGame, card: int) -> int:
    waste = game.piles[WASTE]
    if top_of(waste) == card or column_of(game, card):
        return LEGAL
    if place_in(waste, card) != NOWHERE:
        return COVERED
    if not is_home(game, card):
        return NOT_FACE_UP
    if cards_home(game) == CARD_COUNT:
        return GAME_ENDED
    if not game.rules.worry_back:
        return NO_WORRYING_BACK
    return COVERED if rank_of(card) < game.foundations[suit_of(card)] else LEGAL


@kernel
def _why_not_home(game: PlainGame, card: int) -> int:
    if is_home(game, card):
        return ALREADY_HOME
    source = column_of(game, card)
    if source and top_of(run_in(game, source)) != card:
        return COVERED
    fault = _why_not_free(game, card)
    if fault:
        return fault
    return LEGAL if rank_of(card) == game.foundations[suit_of(card)] + 1 else NOT_NEXT


@routine
def play(game: PlainGame, move: int) -> bool:
    """Make a move if it is legal, and return whether it was."""
    if why_illegal(game, move):
        return False
    stock = game.piles[STOCK]
    waste = game.piles[WASTE]
    if move == DRAW:
        _carry(stock, 0, min(game.rules.draw, stock.count), waste)
    elif move == REDEAL:
        _carry(waste, 0, waste.count, stock)
        if not free_redeals(game):
            _earn(game, -redeal_cost(game), 0)
        game.pass_number += 1
    elif column_in(move) == HOME:
        _send_home(game, card_in(move))
    else:
        _move_to_column(game, card_in(move), run_in(game, column_in(move)))
    return True


@kernel
def _send_home(game: PlainGame, card: int) -> None:
    source = column_of(game, card)
    game.foundations[suit_of(card)] += 1
    _earn(game, POINTS_FOR_HOME, DOLLARS_FOR_HOME)
    if source:
        run_in(game, source).count -= 1
        _turn_over(game, source)
    else:
        game.piles[WASTE].count -= 1


@kernel
def _move_to_column(game: PlainGame, card: int, target: Pile) -> None:
    source = column_of(game, card)
    if source:
        run = run_in(game, source)
        place = place_in(run, card)
        _carry(run, place, run.count - place, target)
        _turn_over(game, source)
        return
    put(target, card)
    if is_home(game, card):
        game.foundations[suit_of(card)] -= 1
        _earn(game, _POINTS_FROM_HOME, -DOLLARS_FOR_HOME)
    else:
        game.piles[WASTE].count -= 1
        _earn(game, POINTS_FROM_WASTE, 0)


@routine
def _turn_over(game: PlainGame, column: int) -> None:
    """Turn up a column's next card, if its run has gone."""
    down = face_down_in(game, column)
    run = run_in(game, column)
    if down.count and not run.count:
        _carry(down, down.count - 1, 1, run)
        _earn(game, POINTS_FOR_TURNING, 0)


@routine
def _carry(source: Pile, first: int, count: int, target: Pile) -> None:
    """Move `count` cards from place `first` of a pile to the end of another."""
    for place in range(first, first + count):
        put(target, source.cards[place])
    source.count -= count
    for place in range(first, source.count):
        source.cards[place] = source.cards[place + count]


@kernel
def _earn(game: PlainGame, points: int, dollars: int) -> None:
    """Add to the score. Only a Vegas score can be below 0."""
    if game.rules.is_vegas:
        game.score += dollars
    else:
        game.score = max(game.score + points, 0)


@kernel
def starting_score(is_vegas: int, cards_home: int) -> int:
    """The score of a position whose history is not known."""
    return _VEGAS_START + DOLLARS_FOR_HOME * cards_home if is_vegas else 0


@kernel
def redeal_cost(game: PlainGame) -> int:
    """The standard points that a redeal costs, once the free ones are used up."""
    return _REDEAL_COST_AT_DRAW_1 if game.rules.draw == 1 else _REDEAL_COST


@kernel
def free_redeals(game: PlainGame) -> int:
    """How many more redeals cost no standard points."""
    return 0 if game.rules.draw == 1 else max(_FREE_PASSES - game.pass_number, 0)
