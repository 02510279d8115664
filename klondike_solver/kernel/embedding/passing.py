"""Pass a program's game in to the kernel's own records, and pass moves back out."""

from ...game.cards import KING
from ...language import export_keeps_memory, exported_data, kernel, routine
from .. import protocol
from ..amounts import MEBIBYTE
from ..board.variant import use_variant
from ..exact import workspace as exact_workspace
from ..memory import FIXED_SIZE, Memory, begin_call
from ..plain.game import (
    CARD_COUNT,
    PILE_COUNT,
    SUIT_COUNT,
    PlainGame,
    card_in,
    card_of,
    cards_home,
    column_in,
    moves_a_card,
    starting_score,
)
from ..plain.goals import is_won
from ..plain.moves import Moves, end_of_first_play, play_all
from ..protocol import NO_NODE_LIMIT, NONE
from ..searching import Allowance
from . import faults, records
from .faults import refuse
from .records import ApiAnswer, ApiGame, ApiRules

# Programs have this number built in, from their header, so it must never grow.
LEAST_SIZE = FIXED_SIZE + MEBIBYTE // 2


@routine
def begin_answer(memory: Memory, size: int, answer: ApiAnswer) -> bool:
    """Start a call. Return False, with a fault in the answer, if the memory is too small."""
    answer.nodes = answer.length = answer.fault = 0
    answer.pile = answer.card = NONE
    if size < LEAST_SIZE:
        refuse(answer, faults.NO_ROOM, NONE, NONE)
        return False
    begin_call(memory, size, 0, exported_data())
    exact_workspace.zero_constants(memory.exact)
    return True


@routine
def take_rules(memory: Memory, game: ApiGame, rules: ApiRules, answer: ApiAnswer) -> bool:
    """Give the workspace's game these rules. Return False if they are refused."""
    faults.check_rules(game, rules, answer)
    if answer.fault:
        return False
    use_variant(rules.spaces, rules.build)
    own = memory.choices.game.rules
    own.draw = game.draw
    own.passes = game.passes
    own.worry_back = game.worry_back != 0
    own.is_vegas = rules.scoring
    own.has_points = own.points = 0
    goal = own.goal
    goal.cards = goal.ranks = 0
    for suit in range(SUIT_COUNT):
        if rules.goal_heights[suit]:
            goal.cards |= 1 << card_of(rules.goal_heights[suit], suit)
    for rank in range(1, KING + 1):
        goal.ranks |= rules.goal_of_rank[rank] << (4 * (rank - 1))
    own.has_goal = (rules.goal_cards | goal.cards | goal.ranks) != 0
    goal.total = rules.goal_cards if own.has_goal else CARD_COUNT
    return True


@routine
def take_game(
    memory: Memory, game: ApiGame, rules: ApiRules, takes_unknown: bool, answer: ApiAnswer
) -> bool:
    """Make this the workspace's game. Return False if it is refused."""
    if not take_rules(memory, game, rules, answer):
        return False
    faults.check_position(game, takes_unknown, answer)
    if answer.fault:
        return False
    own = memory.choices.game
    own.pass_number = game.pass_number
    for suit in range(SUIT_COUNT):
        own.foundations[suit] = game.foundations[suit]
    for pile in range(PILE_COUNT):
        own.piles[pile] = game.piles[pile]
    own.score = starting_score(rules.scoring, cards_home(own))
    return True


@routine
def give_game(own: PlainGame, game: ApiGame) -> None:
    """Write a position back into a program's game."""
    game.pass_number = own.pass_number
    for suit in range(SUIT_COUNT):
        game.foundations[suit] = own.foundations[suit]
    for pile in range(PILE_COUNT):
        game.piles[pile] = own.piles[pile]


@routine
def take_networks(memory: Memory, answer: ApiAnswer) -> bool:
    """Get ready for the fair player or the planner. Return False if there are no networks."""
    if not len(memory.fitted):
        refuse(answer, faults.NO_NETWORKS, NONE, NONE)
        return False
    if not export_keeps_memory():
        _forget_fair_play(memory)
    return True


@kernel
def _forget_fair_play(memory: Memory) -> None:
    """Zero what the fair player keeps from call to call, or reads and never writes."""
    fair = memory.fair
    memory.network = 0
    memory.trial.unseen = memory.trial.rules = memory.trial.goal.total = 0
    memory.trial.goal.cards = memory.trial.goal.ranks = 0
    fair.stacking.beneath[CARD_COUNT] = 0
    for bucket in range(len(fair.buckets)):
        fair.buckets[bucket] = 0
    for card in range(len(fair.statuses)):
        fair.statuses[card] = 0


@kernel
def allowance_for(memory: Memory, game: ApiGame) -> Allowance:
    """What each search of a program's game may cost."""
    return Allowance(min(game.max_nodes or NO_NODE_LIMIT, NO_NODE_LIMIT), memory.rest_size, 0)


@routine
def give_moves(line: Moves, answer: ApiAnswer) -> None:
    """Put some moves in the answer."""
    answer.length = line.length
    for place in range(line.length):
        move = line.moves[place]
        given = answer.moves[place]
        given.card = records.DRAW if move == protocol.DRAW else records.REDEAL
        given.column = 0
        if moves_a_card(move):
            given.card = card_in(move)
            given.column = column_in(move)


@routine
def give_line(memory: Memory, must_win: bool, result: int, answer: ApiAnswer) -> int:
    """Replay the workspace's line, put it in the answer, and return the call's `result`.

    A line that is illegal, or fails to win when it must, is refused as our bug.
    """
    work = memory.choices
    end = work.spare.game
    answer.nodes = memory.nodes
    is_legal = play_all(work.game, work.line, work.line.length, end)
    if not is_legal or (must_win and not is_won(end)):
        return refuse(answer, faults.OUR_BUG, NONE, NONE)
    give_moves(work.line, answer)
    return result


@routine
def give_first_play(memory: Memory, result: int, answer: ApiAnswer) -> int:
    """Give the start of the workspace's line, as a hint: any draws, and then one card."""
    result = give_line(memory, False, result, answer)
    answer.length = min(answer.length, end_of_first_play(memory.choices.line))
    return result
