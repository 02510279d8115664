"""The jobs on positions that are given whole. `fair_jobs.py` has those that guess at layouts.

`protocol.py` has each job's request and answer.

A job that may take long is given a `budget` of nodes, and returns whether it has finished. If it
has not, it is called again, and carries on from what it has left in the memory.
"""

from ..game.rules import STOCK_SIZE
from ..language import array_at, end_of, kernel, routine
from . import protocol
from .beam.loop import begin_sweep, continue_sweep
from .board.bits import ALL_CARDS, CARD_COUNT, NO_CARDS, cards_numbered
from .board.goal import read_goal
from .board.stock import UNLIMITED, stride_of
from .exact import knots
from .exact.loop import begin_search, continue_search, most_home_found
from .lines import full_moves
from .lines.piles import read_deck, read_position, redeals_of, write_layout
from .memory import Memory, position_in_body, write_answer, write_line
from .players import play_ordinary, play_planner
from .protocol import SEARCHING, PackedGoal, PackedKnot, PackedRules
from .twister import shuffle


@kernel
def read_start(memory: Memory) -> None:
    """Read the first position of the body. Lines start from there."""
    read_position(position_in_body(memory, 0), memory.line.start)


@routine
def set_up_search(memory: Memory, rules: PackedRules, goal: PackedGoal) -> None:
    """Set the exact search to look for a win, with no line. A job then changes what it must."""
    memory.line.draw = rules.draw
    search = memory.exact.search
    search.stride = stride_of(rules.draw)
    search.worry_back = rules.worry_back
    read_goal(goal, search.goal)
    search.ordered_count = STOCK_SIZE
    search.free = search.unseen = NO_CARDS
    search.wants_line = search.counts_home = search.has_long_first_run = False
    search.seed = search.eager = 0


@kernel
def count_cards_home(memory: Memory) -> None:
    """Have the exact search look for the most cards home, starting with one."""
    memory.exact.search.counts_home = True
    memory.exact.search.goal.total = 1


@kernel
def _play_knot_game(memory: Memory, knot: PackedKnot) -> None:
    """Have the exact search, which has just been set up, play a knot's game."""
    search = memory.exact.search
    search.free = ALL_CARDS & ~cards_numbered(knot.cards)
    search.ordered_count = knot.ordered
    if not knot.ordered:  # then it is the same game at Draw 1, whose ladder suits it
        search.stride = stride_of(1)


@kernel
def _begin_search(memory: Memory) -> None:
    """Start the exact search on the position that has been read."""
    piles = memory.line.start
    work = memory.exact
    write_layout(piles, work.search.free, work.search.ordered_count, work.layout)
    begin_search(work, redeals_of(piles) if work.search.ordered_count else UNLIMITED)
    memory.is_started = True


@kernel
def _search_unless_stopped(memory: Memory, budget: int) -> int:
    """Carry the exact search on, and return its status. If it has been stopped, say why instead."""
    if memory.stop_status != SEARCHING:
        return memory.stop_status
    return continue_search(memory.exact, budget)


@kernel
def _set_up_decide(memory: Memory, request: protocol.DecideRequest) -> None:
    set_up_search(memory, request.rules, request.goal)
    search = memory.exact.search
    search.max_nodes = request.max_nodes
    search.wants_line = request.wants_line
    search.seed = request.tuning.seed
    search.eager = request.tuning.eager
    search.has_long_first_run = request.tuning.has_long_first_run
    if request.purpose == protocol.MOST_HOME:
        count_cards_home(memory)
    elif request.purpose == protocol.TURNING:
        search.unseen = memory.line.start.unseen
    elif request.purpose == protocol.KNOT:
        _play_knot_game(memory, request.knot)


@routine
def decide(memory: Memory, request: protocol.DecideRequest, budget: int) -> bool:
    """Search one position exactly."""
    work = memory.exact
    line = memory.line
    if not memory.is_started:
        read_start(memory)
        _set_up_decide(memory, request)
        _begin_search(memory)
    status = _search_unless_stopped(memory, budget)
    if status == SEARCHING:
        return False

    if request.wants_line:
        steps = work.line  # which the next call turns into the moves of `line`
        full_moves.follow_without_round_trips(line, steps, work.search.line_length)
        if status == protocol.WINNABLE and request.purpose != protocol.TURNING:
            full_moves.finish(line)
        if line.length == full_moves.MOST_MOVES:  # the moves did not all fit
            status = protocol.OUT_OF_MEMORY
        full_moves.cut_loops(line)
    write_answer(
        memory,
        protocol.DecideAnswer(
            status=status, nodes=work.search.nodes, most_home=most_home_found(work)
        ),
    )
    if request.wants_line:
        write_line(memory, line.moves, line.length)
    return True


@kernel
def _read_next_deal(memory: Memory, request: protocol.DealsRequest) -> None:
    if request.are_seeds:
        memory.seeds = array_at(memory.seeds, memory.body, request.count)
        shuffle(memory.twister, memory.seeds[memory.deals_done], memory.deck)
        read_deck(memory.deck, 0, request.redeals, memory.line.start)
    else:
        memory.decks = array_at(memory.decks, memory.body, request.count * CARD_COUNT)
        first = memory.deals_done * CARD_COUNT
        read_deck(memory.decks, first, request.redeals, memory.line.start)


@routine
def decide_deals(memory: Memory, request: protocol.DealsRequest, budget: int) -> bool:
    """Decide fresh deals, one after another."""
    search = memory.exact.search
    if not memory.is_started and not memory.deals_done:
        set_up_search(memory, request.rules, request.goal)
        search.max_nodes = request.max_nodes
    while memory.deals_done < request.count and budget > 0:
        if not memory.is_started:
            _read_next_deal(memory, request)
            _begin_search(memory)
        nodes_before = search.nodes
        status = _search_unless_stopped(memory, budget)
        budget -= search.nodes - nodes_before
        if status != SEARCHING:
            write_answer(memory, protocol.DealAnswer(status=status, nodes=search.nodes))
            memory.deals_done += 1
            memory.is_started = False
            if memory.stop_status != protocol.CANCELLED:  # a time limit is for each deal
                memory.stop_status = 0
    return memory.deals_done == request.count


@routine
def _begin_knot_trial(memory: Memory, request: protocol.KnotRequest) -> bool:
    """Start to search the next smaller knot. Return False if none is left, or no node for it."""
    work = memory.shrinking
    if memory.stop_status or work.nodes >= request.max_nodes or not knots.choose_trial(work):
        return False
    set_up_search(memory, request.rules, request.goal)
    _play_knot_game(memory, work.trial)
    memory.exact.search.max_nodes = min(request.nodes_each, request.max_nodes - work.nodes)
    _begin_search(memory)
    return True


@routine
def shrink_knot(memory: Memory, request: protocol.KnotRequest, budget: int) -> bool:
    """Find a smaller knot. If it is stopped, it answers with the smallest so far."""
    work = memory.shrinking
    search = memory.exact.search
    is_searching = True
    if not memory.is_started:
        read_start(memory)
        work.cards = array_at(work.cards, end_of(position_in_body(memory, 0)), request.card_count)
        knots.begin_shrinking(work, request)
        is_searching = _begin_knot_trial(memory, request)
    while is_searching:
        nodes_before = search.nodes
        status = _search_unless_stopped(memory, budget)
        if status == SEARCHING:
            return False
        budget = max(budget - (search.nodes - nodes_before), 0)
        knots.end_trial(work, status == protocol.UNWINNABLE, search.nodes)
        is_searching = _begin_knot_trial(memory, request)
    knot = work.knot
    answer = protocol.KnotAnswer(cards=knot.cards, ordered=knot.ordered, nodes=work.nodes)
    write_answer(memory, answer)
    return True


@routine
def sweep(memory: Memory, request: protocol.SweepRequest, budget: int) -> bool:
    """Run the beam search once."""
    work = memory.beam
    beam = work.beam
    line = memory.line
    if not memory.is_started:
        read_start(memory)
        line.draw = request.rules.draw
        begin_sweep(work, request, line.start)
        memory.is_started = True
    status = memory.stop_status
    if not status and not continue_sweep(work, min(beam.nodes + budget, request.max_nodes)):
        if beam.nodes < request.max_nodes:
            return False
        status = protocol.OUT_OF_NODES

    full_moves.begin(line)
    for index in range(beam.line_length - 1, -1, -1):
        full_moves.take(line, work.line[index])
    answer = protocol.SweepAnswer(
        status=status,
        nodes=beam.nodes,
        least_length=min(beam.least_dropped, beam.best_length),
        is_exhaustive=beam.is_exhaustive,
        greatest_width=len(work.ranking),
    )
    write_answer(memory, answer)
    write_line(memory, line.moves, line.length)
    return True


@routine
def ordinary_games(memory: Memory, request: protocol.OrdinaryRequest) -> None:
    """Have the ordinary player play a position."""
    work = memory.exact
    line = memory.line
    read_start(memory)
    set_up_search(memory, request.rules, request.goal)
    write_layout(line.start, NO_CARDS, 0, work.layout)
    answer = play_ordinary(work, request, redeals_of(line.start))
    write_answer(memory, answer)
    if request.wants_line:
        full_moves.follow(line, work.line, work.search.line_length)
        if answer.wins:
            full_moves.finish(line)
        write_line(memory, line.moves, line.length)


@routine
def planner_games(memory: Memory, request: protocol.PlannerRequest) -> None:
    """Have the planner play a position."""
    work = memory.exact
    piles = memory.line.start
    read_start(memory)
    read_goal(request.goal, work.search.goal)
    write_layout(piles, NO_CARDS, 0, work.layout)
    success = play_planner(memory.fair, request, work.layout, redeals_of(piles), work.search.goal)
    write_answer(memory, protocol.PlannerAnswer(success=success))
