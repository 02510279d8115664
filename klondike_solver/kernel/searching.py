"""Run a search to its end, within its limits.

Every few milliseconds the kernel calls the caller's *watcher*, with the number of the deal in hand.
That answers `SEARCHING`, or else `OUT_OF_TIME` or `CANCELLED`. A choice that is stopped gives the
best answer that it has.
"""

from typing import NamedTuple

from ..game.rules import STOCK_SIZE
from ..language import call_back, kernel, routine
from . import protocol
from .amounts import MEBIBYTE, SHORT_MEMORY
from .beam.loop import begin_sweep, continue_sweep
from .beam.workspace import lay_out_waves
from .board.bits import NO_CARDS, Cards
from .board.goal import read_goal
from .board.stock import UNLIMITED, stride_of
from .exact.loop import begin_search, continue_search
from .exact.table import lay_out_table
from .lines import full_moves
from .lines.piles import read_position, redeals_of, write_layout
from .memory import SLICE, Memory
from .plain.game import PlainGame
from .plain.goals import cards_needed
from .plain.positions import pack
from .protocol import CANCELLED, OUT_OF_TIME, SEARCHING, PackedGoal

SHORT_BYTES = SHORT_MEMORY * MEBIBYTE


class Allowance(NamedTuple):
    """What a search may cost."""

    max_nodes: int
    table_bytes: int  # for the transposition table, or for the beam's waves
    is_timed: int  # 1, or 0 for a fixed amount of work, which only cancelling stops


@kernel
def fixed_work(max_nodes: int) -> Allowance:
    """An allowance for work whose answer must not depend on the caller's limits."""
    return Allowance(max_nodes, SHORT_BYTES, 0)


@kernel
def with_nodes(allowance: Allowance, max_nodes: int) -> Allowance:
    return Allowance(max(max_nodes, 1), allowance.table_bytes, allowance.is_timed)


@kernel
def left_since(memory: Memory, allowance: Allowance, nodes_then: int) -> Allowance:
    """What is left of an allowance that searches share, since the count was `nodes_then`."""
    return with_nodes(allowance, allowance.max_nodes - (memory.nodes - nodes_then))


@kernel
def is_stopped(memory: Memory, allowance: Allowance) -> bool:
    """Whether the watcher has stopped work that has this allowance."""
    status = memory.stop_status
    return status == CANCELLED or (status == OUT_OF_TIME and allowance.is_timed != 0)


@routine
def watch(memory: Memory) -> None:
    """Ask any watcher whether to stop."""
    memory.watch_at = memory.nodes + SLICE
    if memory.watcher and memory.stop_status != CANCELLED:
        memory.stop_status = call_back(memory.watcher, memory.deals_done)


@kernel
def count_nodes(memory: Memory, nodes: int) -> None:
    """Count some work, and call the watcher if it is time to."""
    memory.nodes += nodes
    if memory.nodes >= memory.watch_at:
        watch(memory)


@kernel
def use_table(memory: Memory, table_bytes: int) -> None:
    """Give the transposition table this much memory, or all that there is."""
    lay_out_table(memory.exact.table, memory.rest, min(table_bytes, memory.rest_size))


@routine
def set_up_search(memory: Memory, draw: int, worry_back: int, goal: PackedGoal) -> None:
    """Set the exact search to look for a win, with no line. A caller then changes what it must."""
    memory.line.draw = draw
    search = memory.exact.search
    search.stride = stride_of(draw)
    search.worry_back = worry_back
    read_goal(goal, search.goal)
    search.ordered_count = STOCK_SIZE
    search.free = search.unseen = NO_CARDS
    search.wants_line = search.counts_home = search.has_long_first_run = False
    search.seed = search.eager = 0


@routine
def start_from_game(memory: Memory, game: PlainGame) -> None:
    """Have searches and their lines start from a plain game, and aim at the cards of its goal."""
    pack(game, memory.packed)
    read_position(memory.packed, memory.line.start)
    set_up_search(memory, game.rules.draw, game.rules.worry_back, game.rules.goal)
    if game.rules.has_goal:
        memory.exact.search.goal.total = cards_needed(game, 1.0, memory.choices.ways)


@routine
def aim_at_total(memory: Memory, total: int) -> None:
    """Have the exact search look for so many cards home, whichever they are."""
    goal = memory.exact.search.goal
    goal.total = total
    goal.cards = goal.ranks = 0


@kernel
def count_cards_home(memory: Memory) -> None:
    """Have the exact search look for the most cards home, starting with one."""
    memory.exact.search.counts_home = True
    aim_at_total(memory, 1)


@kernel
def play_knot_game(memory: Memory, free: Cards, ordered: int) -> None:
    """Have the exact search, which has just been set up, play a knot's game."""
    search = memory.exact.search
    search.free = free
    search.ordered_count = ordered
    if not ordered:  # then it is the same game at Draw 1, whose ladder suits it
        search.stride = stride_of(1)


@routine
def run_search(memory: Memory, allowance: Allowance) -> int:
    """Run the exact search that has been set up, from the line's start, and return its status."""
    piles = memory.line.start
    work = memory.exact
    search = work.search
    search.max_nodes = allowance.max_nodes
    use_table(memory, allowance.table_bytes)
    write_layout(piles, search.free, search.ordered_count, work.layout)
    begin_search(work, redeals_of(piles) if search.ordered_count else UNLIMITED)
    while memory.stop_status != CANCELLED:
        nodes_before = search.nodes
        status = continue_search(work, SLICE)
        count_nodes(memory, search.nodes - nodes_before)
        if status != SEARCHING:
            return status
        if is_stopped(memory, allowance):
            break
    return memory.stop_status


@routine
def trace_line(memory: Memory, status: int) -> int:
    """Turn the steps that the exact search has found into the moves of the memory's line.

    Return the search's status, or `OUT_OF_MEMORY` if the moves do not fit.
    """
    work = memory.exact
    line = memory.line
    full_moves.follow_without_round_trips(line, work.line, work.search.line_length)
    if status == protocol.WINNABLE and not work.search.unseen:
        full_moves.finish(line)
    if line.length == full_moves.MOST_MOVES:
        status = protocol.OUT_OF_MEMORY
    full_moves.cut_loops(line)
    return status


@routine
def run_sweep(memory: Memory, allowance: Allowance) -> int:
    """Run the beam search by its settings, and leave any line that it finds as the memory's.

    Return the limit that stopped it, or else `SEARCHING`.
    """
    work = memory.beam
    beam = work.beam
    lay_out_waves(work, memory.rest, min(allowance.table_bytes, memory.rest_size))
    begin_sweep(work, memory.line.start)
    status = SEARCHING
    is_over = False
    counted = 0
    while not is_over and status == SEARCHING:
        is_over = continue_sweep(work, min(beam.nodes + SLICE, allowance.max_nodes))
        count_nodes(memory, beam.nodes - counted)
        counted = beam.nodes
        if not is_over and beam.nodes >= allowance.max_nodes:
            status = protocol.OUT_OF_NODES
        elif not is_over and is_stopped(memory, allowance):
            status = memory.stop_status
    full_moves.begin(memory.line)
    for index in range(beam.line_length - 1, -1, -1):
        full_moves.take(memory.line, work.line[index])
    return status
