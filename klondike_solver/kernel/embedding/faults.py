"""Why a program's call is refused. Such a program has no `game/` to check what it sends."""

from ...game.cards import KING
from ...game.rules import MOST_FACE_DOWN, MOST_FACE_DOWN_IN_COLUMN, STOCK_SIZE, Build, Spaces
from ...game.validation import BUILDING
from ...language import count, kernel, lowest, routine
from ..board.variant import build
from ..plain import game as plain
from ..plain.game import CARD_COUNT, PILE_COUNT, STOCK, SUIT_COUNT, WASTE, fits_on, rank_of, suit_of
from ..protocol import NONE, UNKNOWN_CARD
from .records import REFUSED, ApiAnswer, ApiGame, ApiRules

# A message names any pile and any card, and goes on with these words. A program may have been built
# with an earlier header's copy of this list, so a new fault goes last.
FAULTS = [""]


def _fault(words: str) -> int:
    """Add a message to `FAULTS`, and return its number there."""
    FAULTS.append(words)
    return len(FAULTS) - 1


def _no_run(rule: Build) -> int:
    return _fault(f"cannot lie face up there: face-up cards build down {BUILDING[rule]}")


NO_ROOM = _fault("the solver has too little memory")
_BAD_DRAW = _fault(f"draw must be from 1 to {STOCK_SIZE}")
_BAD_LIMIT = _fault("a limit on passes or on nodes cannot be negative")
_BAD_PASS = _fault("the pass must be from 1 to the number of passes")
_BAD_HEIGHT = _fault(f"foundations: four heights from 0 to {KING} are needed")
_BAD_COUNT = _fault(f"a pile has from 0 to {STOCK_SIZE} cards")
_NO_CARD = _fault(f"a card is a number from 0 to {CARD_COUNT - 1}; few calls take an unseen one")
_TWICE = _fault("is in the game twice")
_MISSING = _fault("is missing")
_UNTURNED = _fault("the last card of a column is always face up")
_TOO_DEEP = _fault(
    f"too many face-down cards; a column has at most {MOST_FACE_DOWN_IN_COLUMN}, "
    f"and a game {MOST_FACE_DOWN}"
)
_NO_ALTERNATING_RUN = _no_run(Build.ALTERNATE)
_LARGE_STOCK = _fault(f"the stock and waste hold more than {STOCK_SIZE} cards")
OUR_BUG = _fault("this is a bug in klondike-solver: its own moves do not replay")

_NO_RUN = _NO_ALTERNATING_RUN, _no_run(Build.SUIT), _no_run(Build.ANY)
_UNKNOWN_COUNT = _fault(f"with the unseen cards, there are not {CARD_COUNT}")
UNKNOWN_ON_SHOW = _fault("the top card is face up, so a fair hint must know it")
_BAD_RULE = _fault("spaces, build or scoring has a value that the header does not name")
_BAD_GOAL = _fault(f"a goal has up to {CARD_COUNT} cards, {KING} of a suit and 4 of a rank from 1")
BAD_SCORE = _fault("a standard score is never below 0")
BAD_SEED = _fault("a seed is from 0 to 4294967295, and the seeds to try cannot be negative")
BAD_BAND = _fault("hardness is a band within 0 to 100, with its lower end first")
BAD_GRADE = _fault("difficulty is easy, medium, hard or expert")
NO_SUCH_DEAL = _fault("no deal of that difficulty has such a hardness")
NO_NETWORKS = _fault("this call needs the networks")
NO_MOVE = _fault("a move is a draw, a redeal, or a known card to a column from 1 to 7 or home")

_WHY_ILLEGAL = {
    plain.NO_STOCK: "the stock is empty",
    plain.STOCK_LEFT: "the waste is turned over only when the stock is empty",
    plain.NO_WASTE: "the waste is empty",
    plain.NO_PASS_LEFT: "no pass through the stock is left",
    plain.NOT_FACE_UP: "is not face up",
    plain.COVERED: "is covered",
    plain.GAME_ENDED: "cannot come back: the game ended with its last card",
    plain.NO_WORRYING_BACK: "cannot come back from its foundation under these rules",
    plain.ALREADY_HOME: "is already on its foundation",
    plain.NOT_NEXT: "is not the next card for its foundation",
    plain.NO_FIT: "does not go on the last card of that column",
    plain.NO_SPACE: "may not fill an empty column",
}
ILLEGAL = (0, *(_fault(_WHY_ILLEGAL[why]) for why in sorted(_WHY_ILLEGAL)))  # by `why_illegal`

_SPACES = len(Spaces)
_BUILDS = len(Build)


@routine
def refuse(answer: ApiAnswer, fault: int, pile: int, card: int) -> int:
    """Note a fault in the answer, unless it already has one. Return `REFUSED`."""
    if not answer.fault:
        answer.fault = fault
        answer.pile = pile
        answer.card = card
    return REFUSED


@routine
def check_rules(game: ApiGame, rules: ApiRules, answer: ApiAnswer) -> None:
    """Note the first fault in a game's rules and its limit."""
    if not 1 <= game.draw <= STOCK_SIZE:
        refuse(answer, _BAD_DRAW, NONE, NONE)
    if game.passes < 0 or game.max_nodes < 0:
        refuse(answer, _BAD_LIMIT, NONE, NONE)
    if not (0 <= rules.spaces < _SPACES and 0 <= rules.build < _BUILDS and 0 <= rules.scoring <= 1):
        refuse(answer, _BAD_RULE, NONE, NONE)
    is_sound = 0 <= rules.goal_cards <= CARD_COUNT and rules.goal_of_rank[0] == 0
    for suit in range(SUIT_COUNT):
        is_sound = is_sound and 0 <= rules.goal_heights[suit] <= KING
    for rank in range(1, KING + 1):
        is_sound = is_sound and 0 <= rules.goal_of_rank[rank] <= SUIT_COUNT
    if not is_sound:
        refuse(answer, _BAD_GOAL, NONE, NONE)


@routine
def check_position(game: ApiGame, takes_unknown: bool, answer: ApiAnswer) -> None:
    """Note a position's first fault. It refuses the same ones as `game/validation.py`."""
    if game.pass_number < 1 or 0 < game.passes < game.pass_number:
        refuse(answer, _BAD_PASS, NONE, NONE)
    _check_each_card_once(game, takes_unknown, answer)
    if answer.fault:  # so the piles may not be safe to read
        return
    face_down = 0
    for pile in range(STOCK):
        cards = game.piles[pile].cards
        size = game.piles[pile].count
        if pile % 2:
            for depth in range(1, size):
                if not fits_on(cards[depth], cards[depth - 1]):
                    card = NONE if cards[depth] == UNKNOWN_CARD else cards[depth]
                    refuse(answer, _NO_RUN[build()], pile, card)
            continue
        face_down += size
        if size and not game.piles[pile + 1].count:
            refuse(answer, _UNTURNED, pile, NONE)
        if size > MOST_FACE_DOWN_IN_COLUMN or face_down > MOST_FACE_DOWN:
            refuse(answer, _TOO_DEEP, pile, NONE)
    if game.piles[STOCK].count + game.piles[WASTE].count > STOCK_SIZE:
        refuse(answer, _LARGE_STOCK, NONE, NONE)


@kernel
def _check_each_card_once(game: ApiGame, takes_unknown: bool, answer: ApiAnswer) -> None:
    """Note a fault unless each pile's size is in range, and each card is in the game just once."""
    missing = unknown = 0
    for card in range(CARD_COUNT):
        height = game.foundations[suit_of(card)]
        if rank_of(card) > height:
            missing |= 1 << card
        if not 0 <= height <= KING:
            refuse(answer, _BAD_HEIGHT, NONE, NONE)
    for pile in range(PILE_COUNT):
        if not 0 <= game.piles[pile].count <= STOCK_SIZE:
            refuse(answer, _BAD_COUNT, pile, NONE)
        if answer.fault:  # so the count may not be safe to use
            return
        for depth in range(game.piles[pile].count):
            card = game.piles[pile].cards[depth]
            if card == UNKNOWN_CARD and takes_unknown:
                unknown += 1
            elif not 0 <= card < CARD_COUNT:
                refuse(answer, _NO_CARD, pile, NONE)
            elif (missing >> card) & 1:
                missing ^= 1 << card
            else:
                refuse(answer, _TWICE, pile, card)
    if unknown and count(missing) != unknown:
        refuse(answer, _UNKNOWN_COUNT, NONE, NONE)
    elif missing and not unknown:
        refuse(answer, _MISSING, NONE, lowest(missing))
