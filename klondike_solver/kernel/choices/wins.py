"""Find a win under any goal, and a short one. In a lost game, get the most cards home.

Each function leaves its moves in the `line` that it is given. Every card must be known.
"""

from ...language import kernel, routine
from .. import amounts, protocol
from ..exact.loop import most_home_found
from ..memory import Memory
from ..plain.game import PlainGame, copy_game
from ..plain.goals import heights_of, is_won, needs_points
from ..plain.moves import Moves, length_of, make_redeals_cheapest, play_all, stop_at_goal
from ..plain.positions import drop_goal
from ..protocol import MOST_LENGTH, SEARCHING, UNWINNABLE, WINNABLE
from ..searching import (
    Allowance,
    count_cards_home,
    fixed_work,
    left_since,
    run_search,
    start_from_game,
    trace_line,
)
from .sweeps import (
    ANY_WAY,
    ROUGH,
    SweepAim,
    Swept,
    find_shorter,
    for_sweeps,
    shorten,
    sweep_for_points,
    take_line,
)

_LONG_WIN = 125  # moves. In a tight deal, a longer line is worth the time of a wide sweep.


@kernel
def has_verdict(status: int) -> bool:
    return status in (WINNABLE, UNWINNABLE)


@routine
def decide_cards(memory: Memory, game: PlainGame, allowance: Allowance) -> int:
    """Whether enough cards can get home for the goal. That is the verdict, but for points."""
    start_from_game(memory, game)
    return run_search(memory, allowance)


@routine
def decide(memory: Memory, game: PlainGame, allowance: Allowance) -> int:
    """The status of a game under any goal."""
    if needs_points(game):
        return find_win(memory, game, allowance, memory.choices.unused)
    return decide_cards(memory, game, allowance)


@routine
def find_win(memory: Memory, game: PlainGame, allowance: Allowance, line: Moves) -> int:
    """The status of a game under any goal, with the first win that is found."""
    line.length = 0
    if needs_points(game):
        return _win_points(memory, game, allowance, line)
    start_from_game(memory, game)
    memory.exact.search.wants_line = True
    status = trace_line(memory, run_search(memory, allowance))
    if status == WINNABLE:
        take_line(memory, line)
        stop_at_goal(game, line, memory.choices.spare)
    return status


@routine
def _win_points(memory: Memory, game: PlainGame, allowance: Allowance, line: Moves) -> int:
    """Decide a goal of points. The way to the most cards home may do; if not, sweeps look."""
    spare = memory.choices.spare
    if is_won(game):
        return WINNABLE
    start = memory.nodes
    status = decide_cards(memory, game, allowance)
    if status != WINNABLE:
        return status
    status = search_most_home(memory, game, left_since(memory, allowance, start), line)
    most_home = most_home_found(memory.exact)
    make_redeals_cheapest(game, line, spare)
    stop_at_goal(game, line, spare)
    play_all(game, line, line.length, spare.game)
    if is_won(spare.game):
        return WINNABLE
    line.length = 0
    if not has_verdict(status):
        return status

    sweeps = 0
    while True:
        width = amounts.width_for_points(sweeps)
        left = left_since(memory, allowance, start)
        swept = sweep_for_points(memory, game, game.rules.points - 1, width, most_home, left, line)
        if line.length or swept.is_proved:
            return WINNABLE if line.length else UNWINNABLE
        if swept.status != SEARCHING or swept.is_widest:
            return swept.status or protocol.OUT_OF_MEMORY
        sweeps += 1


@routine
def search_most_home(memory: Memory, game: PlainGame, allowance: Allowance, line: Moves) -> int:
    """Find a line that gets the most cards home or, at a limit, as many as were found to."""
    start_from_game(memory, game)
    count_cards_home(memory)
    memory.exact.search.wants_line = True
    status = trace_line(memory, run_search(memory, allowance))
    take_line(memory, line)
    return status


@routine
def find_short_win(memory: Memory, game: PlainGame, allowance: Allowance, line: Moves) -> int:
    """The status of a game, with the win of plain `solve`. Its length is par."""
    start = memory.nodes
    status = find_win(memory, game, allowance, line)
    if line.length:
        left = for_sweeps(left_since(memory, allowance, start))
        shorten(memory, game, _width_for_par(game), ANY_WAY, left, line)
    return status


@kernel
def _width_for_par(game: PlainGame) -> int:
    return amounts.NARROW_WIDTH if needs_points(game) else amounts.USUAL_WIDTH


@routine
def find_win_for_deal(memory: Memory, game: PlainGame, table_bytes: int, line: Moves) -> None:
    """Win a deal that is known to be winnable, in a few more moves than par and far less time."""
    aim = SweepAim(amounts.ROUGH_WIDTH, ANY_WAY, 0, ROUGH)
    unlimited = fixed_work(protocol.NO_NODE_LIMIT)
    find_shorter(memory, game, MOST_LENGTH, aim, unlimited, line)
    if not line.length:  # in a tight deal, so narrow a beam may find no win
        find_win(memory, game, Allowance(protocol.NO_NODE_LIMIT, table_bytes, 0), line)
        if line.length:
            shorten(memory, game, amounts.QUICK_WIDTH, ANY_WAY, unlimited, line)
        if length_of(line) > _LONG_WIN:
            shorten(memory, game, _width_for_par(game), ANY_WAY, unlimited, line)


@routine
def get_home(
    memory: Memory, game: PlainGame, width: int, allowance: Allowance, line: Moves
) -> Swept:
    """Find a short line that gets the most cards home, whatever the goal.

    It is proved if no line gets more home.
    """
    aimless = memory.choices.for_most_home
    end = memory.choices.spare.game
    copy_game(game, aimless)
    drop_goal(aimless)
    start = memory.nodes
    status = search_most_home(memory, aimless, allowance, line)
    if not has_verdict(status):
        return Swept(status, 0, 0, 0)
    if not line.length:
        return Swept(SEARCHING, 0, 1, 0)
    play_all(aimless, line, line.length, end)
    left = for_sweeps(left_since(memory, allowance, start))
    return Swept(shorten(memory, aimless, width, heights_of(end), left, line).status, 0, 1, 0)
