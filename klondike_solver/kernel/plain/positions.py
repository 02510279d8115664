"""Make a plain game, hide or fill in its cards, and pack it for a search."""

from ...game.rules import COLUMNS
from ...language import Array, count, hashed, kernel, lowest, routine
from ..protocol import MOST_REDEALS, UNKNOWN_CARD, PackedGame, PackedPosition
from .game import (
    CARD_COUNT,
    NOWHERE,
    PILE_COUNT,
    STOCK,
    SUIT_COUNT,
    WASTE,
    Pile,
    PlainGame,
    face_down_in,
    is_home,
    place_in,
    put,
    run_in,
)

_KEY_MASK = (1 << 55) - 1
_KEY_FACTOR = 131
_OTHER_HASH = 1 << 56


@routine
def read_game(packed: PackedGame, game: PlainGame) -> None:
    """Unpack the game of a request."""
    position = packed.position
    game.rules = packed.rules
    game.pass_number = packed.pass_number
    game.score = packed.score
    for suit in range(SUIT_COUNT):
        game.foundations[suit] = position.foundations[suit]
    index = 0
    for pile in range(PILE_COUNT):
        game.piles[pile].count = 0
        for _ in range(position.sizes[pile]):
            put(game.piles[pile], position.cards[index])
            index += 1


@routine
def pack(game: PlainGame, position: PackedPosition) -> None:
    """Write a game's position as the library would send it."""
    position.redeals = MOST_REDEALS
    if game.rules.passes:
        position.redeals = min(game.rules.passes - game.pass_number, MOST_REDEALS)
    for suit in range(SUIT_COUNT):
        position.foundations[suit] = game.foundations[suit]
    index = 0
    for pile in range(PILE_COUNT):
        position.sizes[pile] = game.piles[pile].count
        for place in range(game.piles[pile].count):
            position.cards[index] = game.piles[pile].cards[place]
            index += 1


@routine
def lay_out(deck: Array[int], piles: Array[Pile], foundations: Array[int]) -> None:
    """Deal 28 cards by rows, and the rest to the stock."""
    for suit in range(SUIT_COUNT):
        foundations[suit] = 0
    for pile in range(PILE_COUNT):
        piles[pile].count = 0
    dealt = 0
    for row in range(COLUMNS):
        for column in range(row, COLUMNS):
            pile = 2 * column + 1 if column == row else 2 * column  # its run, or face down
            put(piles[pile], deck[dealt])
            dealt += 1
    for place in range(dealt, CARD_COUNT):
        put(piles[STOCK], deck[place])


@routine
def cards_in(pile: Pile) -> int:
    """A pile's cards, as a set. It has a bit for `UNKNOWN_CARD` too."""
    cards = 0
    for place in range(pile.count):
        cards |= 1 << pile.cards[place]
    return cards


@routine
def unknown_cards(game: PlainGame) -> int:
    """The set of cards that the ``??`` stand for."""
    unknown = 0
    for card in range(CARD_COUNT):
        if not is_home(game, card):
            unknown |= 1 << card
    for pile in range(PILE_COUNT):
        unknown &= ~cards_in(game.piles[pile])
    return unknown


@kernel
def unknown_count(game: PlainGame) -> int:
    return count(unknown_cards(game))


@routine
def has_open_stock(view: PlainGame) -> bool:
    """Whether the stock is known, and can be gone through any number of times."""
    for pile in range(STOCK, PILE_COUNT):
        if place_in(view.piles[pile], UNKNOWN_CARD) != NOWHERE:
            return False
    return view.rules.passes == 0


@kernel
def _hide(pile: Pile) -> None:
    for place in range(pile.count):
        pile.cards[place] = UNKNOWN_CARD


@routine
def hide_face_down(game: PlainGame) -> None:
    """Make each face-down card of the columns ``??``."""
    for column in range(1, COLUMNS + 1):
        _hide(face_down_in(game, column))


@routine
def hide_unseen(game: PlainGame) -> None:
    """Make a game the player's view of it, as `Position.view` does."""
    hide_face_down(game)
    if game.rules.passes and game.pass_number == 1:
        _hide(game.piles[STOCK])


@routine
def fill_in(game: PlainGame) -> None:
    """Put the unknown cards, in the order of `DECK`, in place of the ``??``."""
    unknown = unknown_cards(game)
    for number in range(PILE_COUNT):
        pile = game.piles[number]
        for place in range(pile.count):
            if pile.cards[place] == UNKNOWN_CARD:
                pile.cards[place] = lowest(unknown)
                unknown &= unknown - 1


@routine
def drop_goal(game: PlainGame) -> None:
    """Have a game be played for the usual win."""
    rules = game.rules
    rules.has_goal = rules.has_points = False
    rules.goal.total = CARD_COUNT
    rules.goal.cards = rules.goal.ranks = 0


@routine
def _key_of(first: Pile, second: Pile, label: int) -> int:
    """A hash of two piles' cards, in order, and of a small number."""
    key = label * _KEY_FACTOR + first.count + 1
    for pile in (first, second):
        for place in range(pile.count):
            key = (key * _KEY_FACTOR + pile.cards[place] + 1) & _KEY_MASK
    return (hashed(key) << 31) | hashed(key | _OTHER_HASH)


@routine
def shape_of(game: PlainGame) -> int:
    """A hash of how the cards lie, whichever column each pile is in. It is never 0."""
    key = _key_of(game.piles[STOCK], game.piles[WASTE], 1) & _KEY_MASK
    for column in range(1, COLUMNS + 1):
        key += _key_of(face_down_in(game, column), run_in(game, column), 0) & _KEY_MASK
    return key + 1


@routine
def identity_of(game: PlainGame) -> int:
    """A hash of all that a game's future depends on, but for its score."""
    passes_used = game.pass_number if game.rules.passes else 0
    key = _key_of(game.piles[STOCK], game.piles[WASTE], COLUMNS + 1 + passes_used)
    for column in range(1, COLUMNS + 1):
        key ^= _key_of(face_down_in(game, column), run_in(game, column), column)
    return key
