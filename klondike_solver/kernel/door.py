"""The kernel's door: calls on a block of memory that the caller owns.

The library makes three calls:

    start(memory, size, request)   0, or the size that the block must have. A new block is zeroed.
    run(memory, nodes)             0 when the answer is ready. Or else call it again: see `run`.
    stop(memory, status)           between runs, when time is up or the work is cancelled

`protocol.py` has the requests and their answers. A request must stay in place until it is answered.
The block then starts with how many numbers the answer has, and those numbers.
All that the kernel knows is in the block, so any thread may make the next call.

A C or JavaScript program makes the others, with the records of `embedding.py`.
"""

from . import embedding, jobs, protocol, twister
from .embedding import Answer, Deck, Game
from .exact.workspace import zero_constants
from .jobs import FIXED_SIZE, Block
from .language import entry, routine
from .protocol import Request

LEAST_SIZE = FIXED_SIZE + (1 << 20)


@entry
def start(block: Block, size: int, request: Request) -> int:
    """Take a request and return 0. If the block is too small, return the size that it needs."""
    if size < FIXED_SIZE + request.memory:
        return FIXED_SIZE + request.memory
    jobs.take(block, request)
    return 0


@entry
def run(block: Block, nodes: int) -> int:
    """Work for about this many nodes. Return 0 at the end, or else the deal in hand, from 1."""
    job, is_over = block.request.job, True
    if job == protocol.DECIDE:
        is_over = jobs.decide(block, nodes)
    elif job == protocol.SWEEP:
        is_over = jobs.sweep(block, nodes)
    elif job == protocol.RATE or job == protocol.SHARE or job == protocol.COMPARE:
        is_over = jobs.try_rivals(block, nodes)
    elif job == protocol.GUESS:
        jobs.guess(block)
    elif job == protocol.PLAY:
        jobs.play(block)
    return 0 if is_over else block.done + 1


@entry
def stop(block: Block, status: int) -> int:
    """Have the next run give up on the deal in hand or, with `CANCELLED`, on them all."""
    if block.is_started or status == protocol.CANCELLED:
        block.stopped = status
    return 0


@entry
def shuffle(block: Block, seed: int, deck: Deck) -> int:
    """Write a seed's deck."""
    twister.shuffle(block.twister, seed, deck.cards)
    return 0


@entry
def deal(game: Game, deck: Deck) -> int:
    """Lay out a new game, under the usual rules."""
    embedding.lay_out(game, deck)
    return 0


@entry
def decide(block: Block, size: int, game: Game, answer: Answer) -> int:
    """The verdict on a game, or else `REFUSED`."""
    return _answer(block, size, game, answer, False)


@entry
def solve(block: Block, size: int, game: Game, answer: Answer) -> int:
    """The same, with the moves of any win."""
    return _answer(block, size, game, answer, True)


@routine
def _answer(block: Block, size: int, game: Game, answer: Answer, wants_line: int) -> int:
    answer.nodes = answer.length = answer.fault = 0
    answer.pile = answer.card = embedding.NONE
    if size < LEAST_SIZE:
        return embedding.refuse(answer, embedding.NO_ROOM, embedding.NONE, embedding.NONE)
    if embedding.check(game, answer):
        return embedding.REFUSED
    guest = block.guest
    zero_constants(block.exact)
    embedding.write_request(game, size - FIXED_SIZE, wants_line, guest)
    jobs.take(block, guest.request)
    jobs.decide(block, embedding.ENDLESS)
    status, answer.nodes = block.numbers[0], block.numbers[1]
    if status == protocol.WINNABLE and wants_line:
        return embedding.replay(game, block.line.moves, block.line.length, guest, answer)
    return min(status, embedding.UNKNOWN)
