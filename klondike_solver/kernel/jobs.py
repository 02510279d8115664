"""The block of memory, and each job that a request can ask for."""

from typing import Annotated

from ..game.rules import STOCK_SIZE
from . import protocol
from .beam.loop import begin_sweep, sweep_on
from .beam.workspace import BeamWorkspace, lay_out_waves
from .board.bits import ALL_CARDS, CARD_COUNT, NO_CARDS, cards_numbered, number_of
from .board.goal import read_goal
from .board.stock import UNLIMITED, stride_of
from .board.variant import build, spaces
from .embedding import Guest
from .exact.loop import begin_search, most_home_found, search_on
from .exact.workspace import Workspace, lay_out_table
from .fair import layouts, trials
from .fair.options import list_options
from .fair.value import load_network
from .fair.workspace import FairWorkspace, set_rules
from .language import Array, Byte, Record, array_at, end_of, kernel, routine, size_of
from .lines import spelling
from .lines.piles import read_deck, read_position, redeals_of, write_layout
from .players import play_ordinary, play_planner
from .protocol import SEARCHING, Packed, Request
from .twister import Twister, shuffle

_MOST_NUMBERS = 2 * spelling.MOST_MOVES  # a line, or the statuses of `MOST_DEALS`, or the options
_CACHE_LINE = 64
_NODES_TO_RATE = 300  # for each layout. It is better to try many than to decide each one.
_NODES_TO_SHARE = 6000
# Options that the network puts further than this behind the best are not tried.
_MARGIN, _MARGIN_FOR_PLAYOUTS = 0.4, 0.15


class Block(Record):
    """The start of the block. The rest is for the exact search's table, or for the beam's waves."""

    number_count: int
    numbers: Annotated[Array[int], _MOST_NUMBERS - 1]  # the answer
    fair: FairWorkspace
    request: Request
    positions: Array[Packed]  # its body, in each of the forms
    decks: Array[Byte]
    seeds: Array[int]
    done: int  # the deals that have been decided
    is_started: int
    stopped: int  # a status, or 0

    twister: Twister
    deck: Annotated[Array[Byte], CARD_COUNT]
    exact: Workspace
    beam: BeamWorkspace
    line: spelling.Line
    trial: trials.Trial
    guest: Guest


FIXED_SIZE = size_of(Block) + _CACHE_LINE


@routine
def take(block: Block, request: Request) -> None:
    """Get ready to answer a request, for which the block is large enough."""
    block.request, body, count = request, end_of(request), request.count
    block.positions = array_at(block.positions, body, count + 1)
    block.decks = array_at(block.decks, body, count * CARD_COUNT)
    block.seeds = array_at(block.seeds, body, count)
    block.number_count = block.done = block.is_started = block.stopped = 0
    block.line.draw, spare = request.draw, end_of(block) + _CACHE_LINE - 1 & -_CACHE_LINE
    lay_out_table(block.exact, spare, request.memory)
    lay_out_waves(block.beam, spare, request.memory)
    _set_up_search(block.exact, request)
    if request.job == protocol.LOAD_NETWORK:
        load_network(block.fair, body)
        block.trial.memo_count = 0
    elif request.job != protocol.DECIDE:
        read_position(block.positions[0], block.line.start)


@kernel
def _say(block: Block, number: int) -> None:
    block.numbers[block.number_count] = number
    block.number_count += 1


@routine
def _say_line(block: Block, moves: Array[int], length: int) -> None:
    _say(block, length)
    for place in range(length):
        _say(block, moves[place])


@kernel
def _set_up_search(work: Workspace, request: Request) -> None:
    search, is_knot = work.search, request.purpose == protocol.KNOT
    # A knot with no ordered card is the same game at Draw 1, whose ladder suits it.
    search.stride = stride_of(1 if is_knot and not request.ordered else request.draw)
    search.worry_back, search.max_nodes = request.worry_back, request.max_nodes
    search.seed, search.eager, search.wants_line = request.seed, request.eager, request.wants_line
    search.is_patient = request.is_patient or request.job != protocol.DECIDE
    search.counts_home, search.unseen = False, NO_CARDS
    read_goal(request, search.goal)
    if request.purpose == protocol.MOST_HOME and request.job == protocol.DECIDE:
        search.counts_home, search.goal.total = True, 1
    search.free = ALL_CARDS & ~cards_numbered(request.cards) if is_knot else NO_CARDS
    search.ordered_count = request.ordered if is_knot else STOCK_SIZE


@kernel
def _begin_deal(block: Block) -> None:
    request, piles, work = block.request, block.line.start, block.exact
    if request.form == protocol.POSITIONS:
        read_position(block.positions[block.done], piles)
    else:
        decks, first = block.decks, block.done * CARD_COUNT
        if request.form == protocol.SEEDS:
            shuffle(block.twister, block.seeds[block.done], block.deck)
            decks, first = block.deck, 0
        read_deck(decks, first, request.redeals, piles)
    work.search.unseen = piles.unseen if request.purpose == protocol.TURNING else NO_CARDS
    write_layout(piles, work.search.free, work.search.ordered_count, work.layout)
    begin_search(work, redeals_of(piles) if work.search.ordered_count else UNLIMITED)


@routine
def decide(block: Block, budget: int) -> bool:
    request, work, line = block.request, block.exact, block.line
    while block.done < request.count and budget > 0:
        if not block.is_started:
            _begin_deal(block)
            block.is_started = True
        before = work.search.nodes
        status = block.stopped or search_on(work, budget)
        budget -= work.search.nodes - before
        if status == SEARCHING:
            continue
        if request.wants_line:
            spelling.follow_without_round_trips(line, work.line, work.search.line_length)
            if status == protocol.WINNABLE and request.purpose != protocol.TURNING:
                spelling.finish(line)
            status = protocol.OUT_OF_MEMORY if line.length == spelling.MOST_MOVES else status
            spelling.cut_loops(line)
        _say(block, status)
        _say(block, work.search.nodes)
        _say(block, most_home_found(work))
        if request.wants_line:
            _say_line(block, line.moves, line.length)
        block.done, block.is_started = block.done + 1, False
        block.stopped *= block.stopped == protocol.CANCELLED
    return block.done == request.count


@routine
def sweep(block: Block, budget: int) -> bool:
    work, line, max_nodes = block.beam, block.line, block.request.max_nodes
    if not block.is_started:
        begin_sweep(work, block.request, line.start)
        block.is_started = True
    status = block.stopped
    if not status and not sweep_on(work, min(work.beam.nodes + budget, max_nodes)):
        if work.beam.nodes < max_nodes:
            return False
        status = protocol.OUT_OF_NODES
    spelling.begin(line)
    for index in range(work.beam.line_length - 1, -1, -1):
        spelling.take(line, work.line[index])
    _say(block, status)
    _say(block, work.beam.nodes)
    least = min(work.beam.least_dropped, work.beam.best_length)
    _say(block, work.beam.is_exhaustive if work.beam.for_points else least)
    _say(block, len(work.ranking))
    _say_line(block, line.moves, line.length)
    return True


@routine
def play(block: Block) -> None:
    request, piles, goal = block.request, block.line.start, block.exact.search.goal
    write_layout(piles, NO_CARDS, 0, block.exact.layout)
    wins, merit = play_ordinary(block.exact, request, redeals_of(piles))
    _say(block, wins)
    _say(block, merit)
    _say(block, play_planner(block.fair, request, block.exact.layout, redeals_of(piles), goal))
    if request.wants_line:
        spelling.follow(block.line, block.exact.line, block.exact.search.line_length)
        if wins:
            spelling.finish(block.line)
        _say_line(block, block.line.moves, block.line.length)


@kernel
def _list_rivals(block: Block) -> int:
    """Fill in the trial's rivals, and return how to judge them."""
    request, trial = block.request, block.trial
    counts_home, search = request.purpose == protocol.MOST_HOME, block.fair.search
    set_rules(search, request.draw, request.worry_back, request.has_open_stock)
    is_standard = not spaces() | build()  # the network knows no other game
    plays_out = search.has_reserve != 0 and request.goal_total == CARD_COUNT and is_standard
    trial.is_plain = request.job != protocol.RATE
    if trial.is_plain:
        trial.rival_count, piles = request.count, block.line.piles
        for index in range(request.count):
            rival = trial.rivals[index]
            read_position(block.positions[index + 1], piles)
            write_layout(piles, NO_CARDS, 0, rival.end)
            rival.redeals, rival.is_left = redeals_of(piles), True
    else:
        list_options(trial, block.fair, block.exact, block.line)
        least = trial.rivals[0].value - (_MARGIN_FOR_PLAYOUTS if plays_out else _MARGIN)
        for index in range(trial.rival_count):
            trial.rivals[index].is_left = trial.rivals[index].value >= least
    if request.job == protocol.SHARE:
        return trials.FOR_NO_LOSS
    if plays_out:
        return trials.BY_PLAYOUT
    return trials.FOR_CARDS_HOME if counts_home else trials.FOR_A_WIN


@routine
def _say_rival(block: Block, rival: trials.Rival, is_rated: bool) -> None:
    margin = protocol.NO_FIGURE
    if is_rated:
        if block.trial.rounds.size < protocol.MOST_LISTED - 1:
            margin = 0  # every layout has been tried before the first check
        elif rival.rounds > 1:
            margin = int(trials.mean_and_margin(block.trial, rival, rival, 0.0)[1] * protocol.ONE)
    _say(block, int((rival.rating if is_rated else rival.value) * protocol.ONE))
    _say(block, margin)
    _say_line(block, rival.moves, rival.length)


@routine
def try_rivals(block: Block, budget: int) -> bool:
    request, trial, search = block.request, block.trial, block.exact.search
    is_share = request.job == protocol.SHARE
    if not block.is_started:
        judging, block.is_started = _list_rivals(block), True
        is_too_small = request.max_nodes < protocol.LEAST_BUDGET and not trial.is_plain
        if not trial.rival_count or is_too_small:
            _say(block, 0)
            for index in range(trial.rival_count):
                _say_rival(block, trial.rivals[index], False)
            return True
        search.max_nodes = _NODES_TO_SHARE if is_share else _NODES_TO_RATE
        if judging == trials.FOR_CARDS_HOME:
            search.counts_home, search.goal.total = True, 1
        search.wants_line = False
        layouts.begin_rounds(trial.rounds, block.line.start.unseen)
        rules = spaces() << 8 | build() << 6 | request.draw << 1 | request.worry_back
        trials.begin_trial(trial, judging, rules, search.goal)
    most = 0 if block.stopped else request.max_nodes
    if not trials.try_on(trial, block.fair, block.exact, budget, most):
        return False

    if is_share:
        _say(block, trial.rounds.number * layouts.layouts_in_round(trial.rounds))
        for index in range(trial.rival_count):
            _say(block, int(trial.rivals[index].total))
        return True
    if request.job == protocol.COMPARE:
        lead, margin = trials.mean_and_margin(trial, trial.rivals[0], trial.rivals[1], 1.0)
        _say(block, int(lead * protocol.ONE))
        _say(block, 0 if trial.rounds.number == trial.rounds.total else int(margin * protocol.ONE))
        return True
    trials.settle_ratings(trial)
    _say(block, trial.nodes)
    for index in range(trial.rival_count):
        if trial.rivals[index].is_left:
            _say_rival(block, trial.rivals[index], True)
    for place in range(trial.dropped_count - 1, -1, -1):
        _say_rival(block, trial.rivals[trial.dropped[place]], True)
    return True


@routine
def guess(block: Block) -> None:
    rounds = block.trial.rounds
    layouts.begin_rounds(rounds, block.line.start.unseen)
    for number in range(min(block.request.count, rounds.total * rounds.size)):
        if not number % rounds.size:
            layouts.next_round(rounds)
        for index in range(rounds.size):
            card = layouts.card_for(rounds, number % rounds.size, rounds.cards[index])
            _say(block, number_of(card))
