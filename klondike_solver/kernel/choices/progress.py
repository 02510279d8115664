"""Find the fewest moves to *progress*: a lasting gain, such as turning a card over."""

from typing import NamedTuple

from ...language import kernel, random_below, routine
from ..exact.loop import most_home_found
from ..memory import Memory
from ..plain.game import PlainGame, cards_home, copy_game, face_down_count, play
from ..plain.goals import is_won
from ..plain.moves import Moves, add, is_progress, list_legal_moves, undoes_progress
from ..plain.positions import shape_of
from ..protocol import WINNABLE
from ..searching import Allowance, count_cards_home, is_stopped, run_search, start_from_game
from .unseen import can_turn_a_card
from .wins import decide
from .workspace import MOST_SHAPES, ChoiceWorkspace

# What hints are for, which progress must not spoil.
FOR_ANY_GAIN, FOR_THE_WIN, FOR_CARDS_HOME, FOR_TURNING = range(4)

_ROOT = 0


class Aim(NamedTuple):
    """What hints are for."""

    purpose: int
    target: int  # to get this many cards home is as good as progress
    allowance: Allowance  # for each search


@routine
def _keeps_the_aim(memory: Memory, start: PlainGame, after: PlainGame, aim: Aim) -> bool:
    """Whether the aim can still be reached. Once time is up any game will do, so that this ends."""
    if aim.purpose == FOR_TURNING:
        return face_down_count(after) < face_down_count(start) or can_turn_a_card(memory, after)
    if aim.purpose == FOR_ANY_GAIN or is_stopped(memory, aim.allowance):
        return True
    if aim.purpose == FOR_THE_WIN:
        return decide(memory, after, aim.allowance) == WINNABLE
    start_from_game(memory, after)
    count_cards_home(memory)
    run_search(memory, aim.allowance)
    return most_home_found(memory.exact) == aim.target


@kernel
def _is_new(work: ChoiceWorkspace, game: PlainGame) -> bool:
    """Note how a game's cards lie, and say whether that is new.

    A search first meets it with the most redeals. Only a hash is kept, as nothing is proved here.
    """
    shape = shape_of(game)
    bucket = random_below(len(work.shapes), shape)
    while work.shapes[bucket] and work.shapes[bucket] != shape:
        bucket = (bucket + 1) % len(work.shapes)
    is_new = not work.shapes[bucket]
    work.shapes[bucket] = shape
    return is_new


@kernel
def _go_to(work: ChoiceWorkspace, start: PlainGame, index: int, line: Moves) -> None:
    """Make `work.parent` the game at a place in the queue, and `line` the moves that lead there."""
    line.length = 0
    step = index
    while step != _ROOT:
        line.length += 1
        step = work.queue[step].parent
    for place in range(line.length - 1, -1, -1):
        line.moves[place] = work.queue[index].move
        index = work.queue[index].parent
    copy_game(start, work.parent)
    for place in range(line.length):
        play(work.parent, line.moves[place])


@routine
def find_nearest_progress(memory: Memory, start: PlainGame, aim: Aim, line: Moves) -> None:
    """Find the fewest moves that end in progress or a win, and keep the aim. There may be none."""
    work = memory.choices
    parent = work.parent
    child = work.child
    for bucket in range(len(work.shapes)):
        work.shapes[bucket] = 0
    _is_new(work, start)
    index = _ROOT
    end = _ROOT + 1
    while index < end < MOST_SHAPES:
        _go_to(work, start, index, line)
        list_legal_moves(parent, work.legal)
        for place in range(work.legal.length):
            move = work.legal.moves[place]
            copy_game(parent, child)
            play(child, move)
            if is_progress(parent, move) or is_won(child) or cards_home(child) >= aim.target:
                if _keeps_the_aim(memory, start, child, aim):
                    add(line, move)
                    return
            elif end < MOST_SHAPES and not undoes_progress(parent, move) and _is_new(work, child):
                work.queue[end].parent = index
                work.queue[end].move = move
                end += 1
        index += 1
    line.length = 0
