"""What can be proved of a game without its hidden cards: that it is lost, or has no more moves."""

from ...language import kernel, routine
from .. import protocol
from ..board.bits import bit_at, has, number_of
from ..fair import layouts
from ..memory import Memory
from ..plain.finishing import find_finish
from ..plain.game import CARD_COUNT, PILE_COUNT, PlainGame, cards_home, copy_game, face_down_count
from ..plain.goals import is_won
from ..plain.moves import Moves
from ..plain.positions import fill_in, hide_face_down, unknown_count
from ..protocol import MOST_LISTED, NOT_PROVED, UNWINNABLE, StatusAnswer
from ..searching import (
    Allowance,
    aim_at_total,
    fixed_work,
    is_stopped,
    left_since,
    play_knot_game,
    run_search,
    start_from_game,
    with_nodes,
)
from .wins import decide

_NODES_FOR_LOSS = 200_000  # for each kind of proof
_NODES_FOR_MOVE = 1_000_000


@routine
def _search_turning(memory: Memory, view: PlainGame, allowance: Allowance) -> int:
    """Search for a line that brings a ``??`` into play. It is `WINNABLE` if there is one."""
    start_from_game(memory, view)
    aim_at_total(memory, CARD_COUNT)
    memory.exact.search.unseen = memory.line.start.unseen
    return run_search(memory, allowance)


@routine
def can_turn_a_card(memory: Memory, game: PlainGame) -> bool:
    """Whether some line may turn a face-down card. It is false only if the search proves so."""
    if not face_down_count(game):
        return False
    blind = memory.choices.blind
    copy_game(game, blind)
    fill_in(blind)
    hide_face_down(blind)
    return _search_turning(memory, blind, fixed_work(_NODES_FOR_MOVE)) != UNWINNABLE


@routine
def _is_stuck(memory: Memory, game: PlainGame) -> bool:
    """Whether it is proved that no line shows another card, gets more home, or meets a goal."""
    blind = memory.choices.blind
    copy_game(game, blind)
    hide_face_down(blind)
    allowance = fixed_work(_NODES_FOR_MOVE)
    if unknown_count(blind) and _search_turning(memory, blind, allowance) != UNWINNABLE:
        return False
    # No unknown card can be reached, so their stand-ins change nothing.
    start_from_game(memory, blind)
    aim_at_total(memory, cards_home(blind) + 1)
    if run_search(memory, allowance) != UNWINNABLE:
        return False
    fill_in(blind)  # A goal may need only a few more points, or one card home in place of another.
    return not blind.rules.has_goal or decide(memory, blind, allowance) == UNWINNABLE


@routine
def status_of(memory: Memory, game: PlainGame, finish: Moves) -> StatusAnswer:
    """Whether a game is won, has no more moves, or can `finish` by sending cards home."""
    can_finish = find_finish(game, finish, memory.choices.finishing)
    is_stuck = not can_finish and not is_won(game) and _is_stuck(memory, game)
    return StatusAnswer(int(is_won(game)), int(is_stuck), int(can_finish))


@routine
def prove_loss(memory: Memory, view: PlainGame, given: Allowance) -> int:
    """How a view is proved lost with a fixed amount of work, or `NOT_PROVED`."""
    allowance = with_nodes(given, min(given.max_nodes, _NODES_FOR_LOSS))
    start_from_game(memory, view)
    piles = memory.line.start
    ordered = 0
    while ordered < piles.size and not has(piles.unseen, piles.stock[ordered]):
        ordered += 1
    play_knot_game(memory, piles.unseen, ordered)
    if run_search(memory, allowance) == UNWINNABLE:
        return protocol.BY_KNOT
    if not unknown_count(view):
        return NOT_PROVED

    if _search_turning(memory, view, allowance) == UNWINNABLE:
        guess = memory.choices.guess
        copy_game(view, guess)
        fill_in(guess)
        is_lost = not view.rules.has_goal or decide(memory, guess, allowance) == UNWINNABLE
        return protocol.NOTHING_TURNS if is_lost else NOT_PROVED
    if unknown_count(view) <= MOST_LISTED and _is_every_layout_lost(memory, view, allowance):
        return protocol.EVERY_LAYOUT
    return NOT_PROVED


@kernel
def _is_every_layout_lost(memory: Memory, view: PlainGame, allowance: Allowance) -> bool:
    """Whether each way that a few unknown cards could lie is proved lost."""
    rounds = memory.trial.rounds
    guess = memory.choices.guess
    start = memory.nodes
    layouts.begin_rounds(rounds, memory.line.start.unseen)
    for _ in range(rounds.total):
        layouts.next_round(rounds)
        for offset in range(rounds.size):
            copy_game(view, guess)
            fill_in(guess)
            for number in range(PILE_COUNT):
                pile = guess.piles[number]
                for place in range(pile.count):
                    card = layouts.card_for(rounds, offset, bit_at(pile.cards[place]))
                    pile.cards[place] = number_of(card)
            status = decide(memory, guess, left_since(memory, allowance, start))
            if status != UNWINNABLE or is_stopped(memory, allowance):
                return False
    return True
