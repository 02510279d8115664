"""The jobs that run one search, on cards alone. `protocol.py` has each job's request and answer.

Each is given the address of its request's `body`.
"""

from ..language import array_at, end_of, kernel, routine
from . import protocol
from .board.bits import ALL_CARDS, CARD_COUNT, cards_numbered, number_of
from .exact import knots
from .exact.loop import most_home_found
from .fair import layouts
from .lines.piles import read_deck, read_position
from .memory import Memory, position_at, write_answer, write_line, write_number
from .protocol import PackedKnot
from .searching import (
    Allowance,
    count_cards_home,
    is_stopped,
    play_knot_game,
    run_search,
    set_up_search,
    trace_line,
    with_nodes,
)
from .twister import shuffle


@kernel
def _read_start(memory: Memory, body: int) -> None:
    """Read the position with which the body starts. Lines start from there."""
    read_position(position_at(memory, body, 0), memory.line.start)


@kernel
def _play_game_of(memory: Memory, knot: PackedKnot) -> None:
    """Play a knot's game. If the knot has unknown cards, to bring one into play wins it too."""
    cards = cards_numbered(knot.cards)
    play_knot_game(memory, ALL_CARDS & ~cards, knot.ordered)
    memory.exact.search.unseen = memory.line.start.unseen & cards


@routine
def decide(
    memory: Memory, request: protocol.DecideRequest, body: int, allowance: Allowance
) -> None:
    """Search one position exactly."""
    _read_start(memory, body)
    set_up_search(memory, request.rules.draw, request.rules.worry_back, request.goal)
    search = memory.exact.search
    search.wants_line = request.wants_line
    search.seed = request.tuning.seed
    search.eager = request.tuning.eager
    search.has_long_first_run = request.tuning.has_long_first_run
    if request.purpose == protocol.MOST_HOME:
        count_cards_home(memory)
    elif request.purpose == protocol.TURNING:
        search.unseen = memory.line.start.unseen
    elif request.purpose == protocol.KNOT:
        _play_game_of(memory, request.knot)

    status = run_search(memory, allowance)
    if request.wants_line:
        status = trace_line(memory, status)
    most_home = most_home_found(memory.exact)
    write_answer(memory, protocol.DecideAnswer(status, search.nodes, most_home))
    if request.wants_line:
        write_line(memory, memory.line.moves, 0, memory.line.length)


@routine
def decide_deals(
    memory: Memory, request: protocol.DealsRequest, body: int, allowance: Allowance
) -> None:
    """Decide fresh deals, one after another."""
    set_up_search(memory, request.rules.draw, request.rules.worry_back, request.goal)
    if request.counts_home:
        count_cards_home(memory)
    memory.words = array_at(memory.words, body, request.count)
    memory.decks = array_at(memory.decks, body, request.count * CARD_COUNT)
    for number in range(request.count):
        memory.deals_done = number
        if request.are_seeds:
            shuffle(memory.twister, memory.words[number], memory.deck)
            read_deck(memory.deck, 0, request.redeals, memory.line.start)
        else:
            read_deck(memory.decks, number * CARD_COUNT, request.redeals, memory.line.start)
        status = run_search(memory, allowance)
        most_home = most_home_found(memory.exact)
        write_answer(memory, protocol.DecideAnswer(status, memory.exact.search.nodes, most_home))
        if memory.stop_status == protocol.OUT_OF_TIME:  # a time limit is for each deal
            memory.stop_status = protocol.SEARCHING


@routine
def shrink_knot(
    memory: Memory, request: protocol.KnotRequest, body: int, allowance: Allowance
) -> None:
    """Find a smaller knot. If it is stopped, it answers with the smallest so far."""
    work = memory.shrinking
    _read_start(memory, body)
    work.cards = array_at(work.cards, end_of(position_at(memory, body, 0)), request.card_count)
    knots.begin_shrinking(work, request)
    while memory.nodes < allowance.max_nodes and not is_stopped(memory, allowance):
        if not knots.choose_trial(work):
            break
        set_up_search(memory, request.rules.draw, request.rules.worry_back, request.goal)
        _play_game_of(memory, work.trial)
        nodes = min(request.nodes_each, allowance.max_nodes - memory.nodes)
        status = run_search(memory, with_nodes(allowance, nodes))
        knots.end_trial(work, status == protocol.UNWINNABLE)
    write_answer(memory, protocol.KnotAnswer(work.knot.cards, work.knot.ordered, memory.nodes))


@routine
def guess(memory: Memory, request: protocol.GuessRequest, body: int) -> None:
    """List the view's unknown cards in each of the first layouts that a trial would use."""
    rounds = memory.trial.rounds
    _read_start(memory, body)
    layouts.begin_rounds(rounds, memory.line.start.unseen)
    for number in range(min(request.most_layouts, rounds.total * rounds.size)):
        if not number % rounds.size:
            layouts.next_round(rounds)
        for index in range(rounds.size):
            card = layouts.card_for(rounds, number % rounds.size, rounds.cards[index])
            write_number(memory, number_of(card))
