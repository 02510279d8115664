"""What a C or JavaScript program hands to the kernel, and gets back.

Such a program has no `game/` to check its position or to replay a win, so both are done here,
plainly, on lists of cards. `exports/klondike.h` has the same records.
"""

from typing import Annotated

from ..game.cards import DECK, KING, SUITS
from ..game.rules import COLUMNS, MOST_FACE_DOWN, MOST_FACE_DOWN_IN_COLUMN, STOCK_SIZE
from ..language import Array, Byte, Record, Small, kernel, routine
from . import protocol
from .lines.full_moves import MOST_MOVES
from .protocol import NO_NODE_LIMIT, PackedPosition, Request

# A call returns one of these, or the search's status of `WINNABLE` or `UNWINNABLE`.
REFUSED = 0
UNKNOWN = protocol.UNWINNABLE + 1

NONE = -1  # in place of a pile or a card

# In place of a move's card.
DRAW = -1
REDEAL = -2

_CARDS = len(DECK)
_SUITS = len(SUITS)
_STOCK = 2 * COLUMNS
_WASTE = 2 * COLUMNS + 1
_IS_RED = tuple(int(card.is_red) for card in DECK[:_SUITS])

# Why a game is refused. A message names any pile and any card, and goes on with these words.
FAULTS = [""]


def _fault(words: str) -> int:
    """Add a message to `FAULTS`, and return its number there."""
    FAULTS.append(words)
    return len(FAULTS) - 1


NO_ROOM = _fault("the solver has too little memory")
_BAD_DRAW = _fault(f"draw must be from 1 to {STOCK_SIZE}")
_BAD_LIMIT = _fault("a limit on passes or on nodes cannot be negative")
_BAD_PASS = _fault("the pass must be from 1 to the number of passes")
_BAD_HEIGHT = _fault(f"foundations: four heights from 0 to {KING} are needed")
_BAD_COUNT = _fault(f"a pile has from 0 to {STOCK_SIZE} cards")
_NO_CARD = _fault(f"a card is a number from 0 to {_CARDS - 1}")
_TWICE = _fault("is in the game twice")
_MISSING = _fault("is missing")
_UNTURNED = _fault("the last card of a column is always face up")
_TOO_DEEP = _fault(
    f"too many face-down cards; a column has at most {MOST_FACE_DOWN_IN_COLUMN}, "
    f"and a game {MOST_FACE_DOWN}"
)
_NO_RUN = _fault("cannot lie face up there: face-up cards build down in alternating colours")
_LARGE_STOCK = _fault(f"the stock and waste hold more than {STOCK_SIZE} cards")
_OUR_BUG = _fault("this is a bug in klondike-solver: its own moves do not replay")


class ApiDeck(Record):
    """The 52 cards in the order of dealing. Each card is given as its place in `DECK`."""

    cards: Annotated[Array[Byte], _CARDS]


class ApiPile(Record):
    """One pile of a game, with its cards in the order that `Position` has them."""

    count: Byte
    cards: Annotated[Array[Byte], STOCK_SIZE]


class ApiGame(Record):
    """A position, its rules and a limit on nodes.

    0 for `max_nodes` or `passes` means no limit. The fields are in an order that no machine pads.
    """

    max_nodes: int
    draw: Small
    passes: Small
    worry_back: Small
    pass_number: Small
    foundations: Annotated[Array[Small], _SUITS]
    piles: Annotated[Array[ApiPile], _WASTE + 1]  # in the order of `PackedPosition`


class ApiMove(Record):
    """A move of a card to a column, counted from 1, or to its foundation if `column` is 0.

    For a move of the stock, `card` is `DRAW` or `REDEAL`.
    """

    card: Byte
    column: Byte


class ApiAnswer(Record):
    """The nodes that a search took, and the moves of any win.

    If the game is refused, it has one of the `FAULTS` instead, with the pile and the card at fault.
    """

    nodes: int
    fault: Small
    pile: Small
    card: Small
    length: Small
    moves: Annotated[Array[ApiMove], MOST_MOVES]


class ApiWorkspace(Record):
    """Room in the kernel's memory for a game as a request and its body, and to replay a win."""

    request: Request
    position: PackedPosition
    game: ApiGame
    hand: ApiPile


@kernel
def lay_out(game: ApiGame, deck: ApiDeck) -> None:
    """Deal a deck into a new game, under the default rules."""
    game.draw = 3
    game.worry_back = True
    game.pass_number = 1
    game.max_nodes = game.passes = 0
    for suit in range(_SUITS):
        game.foundations[suit] = 0
    for pile in range(len(game.piles)):
        game.piles[pile].count = 0
    dealt = 0
    for row in range(COLUMNS):
        for column in range(row, COLUMNS):
            pile = 2 * column + 1 if column == row else 2 * column  # its run, or face down
            _put(game.piles[pile], deck.cards[dealt])
            dealt += 1
    for place in range(dealt, _CARDS):
        _put(game.piles[_STOCK], deck.cards[place])


@kernel
def _put(pile: ApiPile, card: int) -> None:
    """Add a card to the end of a pile."""
    pile.cards[pile.count] = card
    pile.count += 1


@kernel
def _fits(card: int, parent: int) -> bool:
    """Whether `card` may lie on `parent`: it is one rank lower, and of the other colour."""
    is_next = card // _SUITS + 1 == parent // _SUITS
    return is_next and _IS_RED[card % _SUITS] != _IS_RED[parent % _SUITS]


@routine
def refuse(answer: ApiAnswer, fault: int, pile: int, card: int) -> int:
    """Note a fault in the answer, unless it already has one. Return `REFUSED`."""
    if not answer.fault:
        answer.fault = fault
        answer.pile = pile
        answer.card = card
    return REFUSED


@routine
def check(game: ApiGame, answer: ApiAnswer) -> int:
    """Note a game's first fault in the answer and return it, or return 0 if the game is valid.

    It refuses the same positions as `game/validation.py`.
    """
    if not 1 <= game.draw <= STOCK_SIZE:
        refuse(answer, _BAD_DRAW, NONE, NONE)
    if game.passes < 0 or game.max_nodes < 0:
        refuse(answer, _BAD_LIMIT, NONE, NONE)
    if game.pass_number < 1 or 0 < game.passes < game.pass_number:
        refuse(answer, _BAD_PASS, NONE, NONE)
    _check_each_card_once(game, answer)
    if answer.fault:  # so the piles may not be safe to read
        return answer.fault
    face_down = 0
    for pile in range(_STOCK):
        cards = game.piles[pile].cards
        count = game.piles[pile].count
        if pile % 2:
            for depth in range(1, count):
                if not _fits(cards[depth], cards[depth - 1]):
                    refuse(answer, _NO_RUN, pile, cards[depth])
            continue
        face_down += count
        if count and not game.piles[pile + 1].count:
            refuse(answer, _UNTURNED, pile, NONE)
        if count > MOST_FACE_DOWN_IN_COLUMN or face_down > MOST_FACE_DOWN:
            refuse(answer, _TOO_DEEP, pile, NONE)
    if game.piles[_STOCK].count + game.piles[_WASTE].count > STOCK_SIZE:
        refuse(answer, _LARGE_STOCK, NONE, NONE)
    return answer.fault


@kernel
def _check_each_card_once(game: ApiGame, answer: ApiAnswer) -> None:
    """Note a fault unless each pile's size is in range, and each card is in the game just once."""
    seen = 0
    for card in range(_CARDS):
        height = game.foundations[card % _SUITS]
        if card // _SUITS < height:
            seen |= 1 << card
        if not 0 <= height <= KING:
            refuse(answer, _BAD_HEIGHT, NONE, NONE)
    for pile in range(len(game.piles)):
        if not 0 <= game.piles[pile].count <= STOCK_SIZE:
            refuse(answer, _BAD_COUNT, pile, NONE)
        if answer.fault:  # so the count may not be safe to use
            return
        for depth in range(game.piles[pile].count):
            card = game.piles[pile].cards[depth]
            if not 0 <= card < _CARDS:
                refuse(answer, _NO_CARD, pile, NONE)
            elif (seen >> card) & 1:
                refuse(answer, _TWICE, pile, card)
            else:
                seen |= 1 << card
    for card in range(_CARDS):
        if not ((seen >> card) & 1):
            refuse(answer, _MISSING, NONE, card)


@kernel
def write_request(game: ApiGame, table_bytes: int, wants_line: int, work: ApiWorkspace) -> None:
    """Write the request and the body that the library would send, over whatever was there."""
    work.request.job = protocol.DECIDE
    work.request.table_bytes = table_bytes
    request = work.request.details.decide
    request.rules.draw = game.draw
    request.rules.worry_back = game.worry_back != 0
    request.goal.total = _CARDS
    request.goal.cards = request.goal.ranks = 0
    request.purpose = protocol.WIN
    request.max_nodes = min(game.max_nodes or NO_NODE_LIMIT, NO_NODE_LIMIT)
    request.wants_line = wants_line
    request.tuning.seed = request.tuning.eager = request.tuning.has_long_first_run = 0

    position = work.position
    position.redeals = protocol.MOST_REDEALS
    if game.passes:
        position.redeals = min(game.passes - game.pass_number, protocol.MOST_REDEALS)
    for suit in range(_SUITS):
        position.foundations[suit] = game.foundations[suit]
    place = 0
    for pile in range(len(game.piles)):
        position.sizes[pile] = game.piles[pile].count
        for depth in range(game.piles[pile].count):
            position.cards[place] = game.piles[pile].cards[depth]
            place += 1


@routine
def replay(
    game: ApiGame, moves: Array[int], length: int, work: ApiWorkspace, answer: ApiAnswer
) -> int:
    """Replay the search's moves on a copy of the game, and put them in the answer.

    Return `WINNABLE` if they are legal and win. Otherwise refuse the game, as our bug.
    """
    work.game = game
    work.hand.count = 0
    home = 0
    for place in range(length):
        move = answer.moves[place]
        card = moves[place] // protocol.PER_CARD - 1
        move.card = REDEAL if moves[place] == protocol.REDEAL else card
        move.column = moves[place] % protocol.PER_CARD if card >= 0 else 0
        if not play_if_legal(work.game, move, work.hand):
            return refuse(answer, _OUR_BUG, NONE, NONE)
    for suit in range(_SUITS):
        home += work.game.foundations[suit]
    if home != _CARDS:
        return refuse(answer, _OUR_BUG, NONE, NONE)
    answer.length = length
    return protocol.WINNABLE


@routine
def _carry(source: ApiPile, first: int, count: int, target: ApiPile) -> bool:
    """Move `count` cards from place `first` of a pile to the end of another. Say if any moved."""
    for place in range(first, first + count):
        _put(target, source.cards[place])
    source.count -= count
    for place in range(first, source.count):
        source.cards[place] = source.cards[place + count]
    return count > 0


@kernel
def play_if_legal(game: ApiGame, move: ApiMove, hand: ApiPile) -> bool:
    """Make a move, and return whether it was legal. If it was not, the game is left spoilt.

    `hand` is an empty pile, which holds the cards while they move.
    """
    stock = game.piles[_STOCK]
    waste = game.piles[_WASTE]
    card = move.card
    if card == DRAW:
        return _carry(stock, 0, min(game.draw, stock.count), waste)
    if card == REDEAL:
        game.pass_number += 1
        is_allowed = not stock.count and game.pass_number - 1 != game.passes
        return is_allowed and _carry(waste, 0, waste.count, stock)
    _lift(game, move, hand)
    if not move.column:
        is_next = hand.count == 1 and game.foundations[card % _SUITS] == card // _SUITS
        game.foundations[card % _SUITS] += 1
        hand.count = 0
        return is_next
    run = game.piles[2 * move.column - 1]
    does_fit = _fits(card, run.cards[run.count - 1]) if run.count else card // _SUITS == KING - 1
    return does_fit and _carry(hand, 0, hand.count, run)


@kernel
def _lift(game: ApiGame, move: ApiMove, hand: ApiPile) -> None:
    """Take a card and all that lies on it into the hand, if it is free to go elsewhere."""
    waste = game.piles[_WASTE]
    card = move.card
    if waste.count and waste.cards[waste.count - 1] == card:
        _carry(waste, waste.count - 1, 1, hand)
    if move.column and game.worry_back and game.foundations[card % _SUITS] == card // _SUITS + 1:
        game.foundations[card % _SUITS] -= 1
        _put(hand, card)
    for column in range(COLUMNS):
        down = game.piles[2 * column]
        run = game.piles[2 * column + 1]
        depth = 0
        while depth < run.count and run.cards[depth] != card:
            depth += 1
        if column + 1 != move.column:
            _carry(run, depth, run.count - depth, hand)
        if down.count and not run.count:
            _carry(down, down.count - 1, 1, run)
