"""The kernel's API: the calls that other code makes, on memory that the caller owns.

The library makes three calls:

    start(memory, size, request)   takes a request, or says how much memory it needs
    run(memory, nodes)             works for a while, and says whether the answer is ready
    stop(memory, status)           between two runs, when time is up or the work is cancelled

`protocol.py` has the requests and their answers. New memory must be zeroed, and a request must stay
in place until it is answered. The memory then starts with how many numbers the answer has, followed
by those numbers. All that the kernel knows is in the memory, so any thread may make the next call.

A C or JavaScript program calls `shuffle`, `deal`, `decide` and `solve` instead, with the records of
`embedding.py`.
"""

from ..language import entry, routine
from . import embedding, fair_jobs, jobs, protocol, twister
from .embedding import ApiAnswer, ApiDeck, ApiGame
from .exact.workspace import zero_constants
from .memory import FIXED_SIZE, Memory, take_request
from .protocol import Request

LEAST_SIZE = FIXED_SIZE + (1 << 20)


@entry
def start(memory: Memory, size: int, request: Request) -> int:
    """Take a request and return 0. If `size` bytes are too few, return how many it needs."""
    if size < FIXED_SIZE + request.table_bytes:
        return FIXED_SIZE + request.table_bytes
    take_request(memory, request)
    return 0


@entry
def run(memory: Memory, nodes: int) -> int:
    """Work for about this many nodes. Return 0 if the answer is ready.

    Otherwise return the number of the deal in hand, from 1, so that each deal can be timed.
    """
    job = memory.request.job
    details = memory.request.details
    is_over = True
    if job == protocol.DECIDE:
        is_over = jobs.decide(memory, details.decide, nodes)
    elif job == protocol.DECIDE_DEALS:
        is_over = jobs.decide_deals(memory, details.deals, nodes)
    elif job == protocol.SHRINK_KNOT:
        is_over = jobs.shrink_knot(memory, details.knot, nodes)
    elif job == protocol.SWEEP:
        is_over = jobs.sweep(memory, details.sweep, nodes)
    elif job == protocol.PLAY_ORDINARY:
        jobs.ordinary_games(memory, details.ordinary)
    elif job == protocol.PLAY_PLANNER:
        jobs.planner_games(memory, details.planner)
    elif job == protocol.LOAD_NETWORK:
        fair_jobs.take_network(memory)
    elif job == protocol.RATE:
        is_over = fair_jobs.rate(memory, details.trial, nodes)
    elif job == protocol.SHARE:
        is_over = fair_jobs.share(memory, details.trial, nodes)
    elif job == protocol.COMPARE:
        is_over = fair_jobs.compare(memory, details.trial, nodes)
    elif job == protocol.GUESS:
        fair_jobs.guess(memory, details.guess)
    return 0 if is_over else memory.deals_done + 1


@entry
def stop(memory: Memory, status: int) -> int:
    """Have the next run give up on the deal in hand or, with `CANCELLED`, on every deal."""
    if memory.is_started or status == protocol.CANCELLED:
        memory.stop_status = status
    return 0


@entry
def shuffle(memory: Memory, seed: int, deck: ApiDeck) -> int:
    """Write the deck that the default shuffle gives for a seed."""
    twister.shuffle(memory.twister, seed, deck.cards)
    return 0


@entry
def deal(game: ApiGame, deck: ApiDeck) -> int:
    """Lay out a new game from a deck, under the default rules."""
    embedding.lay_out(game, deck)
    return 0


@entry
def decide(memory: Memory, size: int, game: ApiGame, answer: ApiAnswer) -> int:
    """Return the verdict on a game, or `REFUSED` with the fault in the answer."""
    return _answer(memory, size, game, answer, False)


@entry
def solve(memory: Memory, size: int, game: ApiGame, answer: ApiAnswer) -> int:
    """Return the verdict on a game, or `REFUSED`. The answer gets the moves of any win."""
    return _answer(memory, size, game, answer, True)


@routine
def _answer(memory: Memory, size: int, game: ApiGame, answer: ApiAnswer, wants_line: int) -> int:
    answer.nodes = answer.length = answer.fault = 0
    answer.pile = answer.card = embedding.NONE
    if size < LEAST_SIZE:
        return embedding.refuse(answer, embedding.NO_ROOM, embedding.NONE, embedding.NONE)
    if embedding.check(game, answer):
        return embedding.REFUSED

    zero_constants(memory.exact)
    embedding.write_request(game, size - FIXED_SIZE, wants_line, memory.api)
    take_request(memory, memory.api.request)
    jobs.decide(memory, memory.request.details.decide, protocol.NO_NODE_LIMIT)
    found = protocol.DecideAnswer(memory.numbers[0], memory.numbers[1], memory.numbers[2])
    answer.nodes = found.nodes
    if found.status == protocol.WINNABLE and wants_line:
        return embedding.replay(game, memory.line.moves, memory.line.length, memory.api, answer)
    return min(found.status, embedding.UNKNOWN)
