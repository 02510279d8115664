"""The exact search, from top to bottom: choose a node, visit it, backtrack, and go round again.

It is depth first, on an explicit stack of frames. It returns after a slice of nodes, and carries
on when it is called again.

A state is won when a *target* number of cards are home, and meet the goal: as a rule, all 52. To
find the most that can get home, the target starts low, and each win raises it past what it reached.

With *unseen* cards, a state is won as soon as one of them shows. Up to then no step and no pruning
depends on which is which. Every win shows them all, so a loss is a loss wherever they lie.

Twins can swap through a foundation, so some states lead back to each other. Such states share
a layer, and every move within a layer can be undone, so they are all won or all lost: they form
a *circle*. A member that fails only because it meets another is not yet lost. So members are
kept in a list, and go into the table together when the first of them has been searched out.
"""

from ...language import count, kernel, lowest, routine
from ..board.bits import ALL_CARDS, CARD_COUNT, NO_CARDS, Cards, has
from ..board.forced import make_forced_moves, with_cards_freed
from ..board.state import read_layout
from ..board.steps import HOMEWARD, after_step, card_of, followers, split_step
from ..board.stock import UNLIMITED, after_taking, reach_from
from ..protocol import OUT_OF_MEMORY, OUT_OF_NODES, SEARCHING, UNWINNABLE, WINNABLE
from . import backjumps, greedy, ladder, order, table
from .ladder import build_ladder, widen_ladder
from .visiting import visit
from .workspace import NOT_LOST, Visit, Workspace, state_in

_REAL_GAME = 0  # among the rungs

# The nodes before the first restart. Most wins take far fewer, in the plain order of steps.
_FIRST_RUN_WITH_RESERVE = 36
_FIRST_RUN = 64
_FIRST_RUN_WITH_FEW_PASSES = 200
_LONG_FIRST_RUN = 1000
_LATER_RUN = 900
_LATER_RUN_WITH_FEW_PASSES = 500
_RUN_GROWTH = 4  # each later run also gets the nodes so far, divided by this


@routine
def begin_search(work: Workspace, redeals: int) -> None:
    """Get ready to search the layout, with this many redeals left."""
    search = work.search
    search.nodes = search.restart_at = search.runs = search.line_length = 0
    search.target = search.goal.total
    search.redeals = redeals


@routine
def _clear_for_first_run(work: Workspace) -> None:
    """Forget the last search. This waits until it is needed, as a greedy win needs none of it."""
    table.clear(work.table)
    build_ladder(work, work.search.redeals)


@kernel
def most_home_found(work: Workspace) -> int:
    """The most cards got home by a search that `counts_home` from a goal of one card."""
    return work.search.target - 1


@routine
def continue_search(work: Workspace, budget: int) -> int:
    """Visit up to `budget` more nodes, and return the search's status.

    Each round chooses one node, visits it, and backtracks if it must. The node is one of three:

    - the root, if it is time to restart;
    - a state on the path that has cost many nodes, to be tried again in an easier game. Each such
      game is a *rung*, and `ladder.py` has them;
    - as a rule, the next child of the deepest state on the path.

    Before the first round, `greedy.py` may have a quick try.
    """
    search = work.search
    pause_at = min(search.nodes + budget, search.max_nodes)
    status = SEARCHING
    if search.target > CARD_COUNT:  # the goal has more points than all the cards could earn
        status = UNWINNABLE
    elif not search.nodes:
        if greedy.is_worth_a_try(work) and greedy.wins_greedily(work):
            _note_win(work, CARD_COUNT, ALL_CARDS)
            return WINNABLE
        _clear_for_first_run(work)
    while status == SEARCHING and search.nodes < pause_at:
        if table.is_crowded(work.table) and not table.make_room(work.table):
            return OUT_OF_MEMORY
        if search.nodes >= search.restart_at:
            node = _restart(work)
        else:
            depth, rung = ladder.next_due(work)
            if depth != ladder.NOT_DUE:
                node = ladder.begin_relaxing(work, depth, rung)
            else:
                node = _next_child(work)

        while True:  # round again only if the node has raised the target
            home_if_won = visit(work, node)
            if not home_if_won:
                break
            if search.rung != _REAL_GAME:  # a win in an easier game proves nothing
                ladder.end_in_win(work)
                break
            _note_win(work, home_if_won, work.rungs[_REAL_GAME].reserve)
            if home_if_won == CARD_COUNT or not search.counts_home:
                return WINNABLE
            ladder.forget_easier_wins(work)
        status = _backtrack(work)
    if status == SEARCHING and search.nodes >= search.max_nodes:
        return OUT_OF_NODES
    return status


@kernel
def _note_win(work: Workspace, cards_home: int, reserve: Cards) -> None:
    """Keep the line on the path, which gets so many cards home, and raise the target past it."""
    if work.search.wants_line:
        _write_winning_line(work, reserve)
    work.search.target = cards_home + 1


@kernel
def _restart(work: Workspace) -> Visit:
    """Drop the path, start a new run, and return the root to visit.

    The transposition table keeps all that has been proved.
    """
    search = work.search
    real = work.rungs[_REAL_GAME]
    layout = work.layout
    search.runs += 1
    if search.runs > 1:
        least = _LATER_RUN if real.redeals == UNLIMITED else _LATER_RUN_WITH_FEW_PASSES
        search.restart_at = search.nodes + least + search.nodes // _RUN_GROWTH
    elif search.has_long_first_run:
        search.restart_at = _LONG_FIRST_RUN
    elif real.redeals != UNLIMITED:
        search.restart_at = _FIRST_RUN_WITH_FEW_PASSES
    elif real.reserve:  # a greedy line may have taken some nodes
        search.restart_at = search.nodes + _FIRST_RUN_WITH_RESERVE
    else:
        search.restart_at = _FIRST_RUN
    first_wide_run = 1 if search.eager else 2
    if search.runs == first_wide_run:
        widen_ladder(work)
    search.depth = -1
    search.rung = 0
    search.member_count = 0
    real.root_depth = search.relax_at = 0
    state = read_layout(layout, work.stacking)
    state = with_cards_freed(state, work.stacking, search.free, real.reserve)
    size = count(state.stock & ~real.reserve)
    reach = reach_from(min(layout.waste_size, size), size, search.stride, real.redeals)
    return Visit(state, reach, real.redeals)


@kernel
def _next_child(work: Workspace) -> Visit:
    """Take the deepest frame's best remaining step, and return the node that it leads to."""
    search = work.search
    stacking = work.stacking
    frame = work.frames[search.depth]
    step = order.take_best_step(work, frame)
    reach = frame.reach
    redeals = frame.redeals
    rung = work.rungs[search.rung]
    ordered = frame.stock & ~rung.reserve
    state = after_step(state_in(frame), stacking, step)
    if has(ordered, card_of(step)):
        waste_size, redeals = after_taking(card_of(step), stacking, ordered, reach, redeals)
        reach = reach_from(waste_size, count(ordered) - 1, search.stride, redeals)
        if has(rung.freed_when_played, card_of(step)):
            state = with_cards_freed(state, stacking, 1 << card_of(step), NO_CARDS)
    return Visit(state, reach, redeals)


@kernel
def _backtrack(work: Workspace) -> int:
    """Pass any loss up, and pop the frames that have no step left. Return the search's status."""
    search = work.search
    while True:
        rung = work.rungs[search.rung]
        if search.depth < rung.root_depth:
            if search.rung == 0:
                return UNWINNABLE
            ladder.end_in_loss(work)
            continue
        frame = work.frames[search.depth]
        if (
            frame.end_tried == len(work.steps)  # so the frame may lack some of its steps
            or search.depth + 1 == len(work.frames)
            or search.member_count == len(work.members)
        ):
            return OUT_OF_MEMORY
        if search.obstacles != NOT_LOST:
            backjumps.take_loss(work, frame, search.obstacles)
        if frame.end_step > frame.first_step:
            return SEARCHING
        search.obstacles = backjumps.obstacles_of(work, frame)
        if frame.starts_circle:
            nodes = rung.nodes - frame.nodes_at_entry
            is_alone = search.member_count == frame.first_member + 1
            obstacles = search.obstacles if is_alone else ALL_CARDS
            for member in range(frame.first_member, search.member_count):
                key = work.members[member]
                table.record_loss(
                    work.table, key, frame.first_reach, frame.redeals, obstacles, nodes
                )
            search.member_count = frame.first_member
        search.depth -= 1


@routine
def _write_winning_line(work: Workspace, reserve: Cards) -> None:
    """Write the winning path into the workspace's line, as steps of one card each.

    The frames do not hold the forced moves, so the path is played again from the root to find them.
    """
    state = read_layout(work.layout, work.stacking)
    search = work.search
    stacking = work.stacking
    line = work.line
    end = 0
    worry_back = search.worry_back != 0
    for depth in range(search.depth + 2):
        state, end = make_forced_moves(state, stacking, reserve, worry_back, NO_CARDS, line, end)
        if depth <= search.depth:
            end = split_step(work.frames[depth].step, state, line, end)
            state = after_step(state, stacking, work.frames[depth].step)
    is_won = state.locked == state.tops and not (state.stock & ~reserve)
    last_cards = NO_CARDS if is_won else followers(state.home, state.stock & reserve)
    while last_cards:
        line[end] = HOMEWARD | (lowest(last_cards) << CARD_COUNT)
        last_cards &= last_cards - 1
        end += 1
    search.line_length = end
