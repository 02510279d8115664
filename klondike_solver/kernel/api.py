"""The kernel's API: the calls that other code makes, on memory that the caller owns.

The library makes just one, `answer`. `protocol.py` has its requests. New memory must be zeroed, and
then starts with how many numbers the answer has, followed by those numbers.

A C or JavaScript program makes the calls of `embedding/calls.py` instead.
"""

from ..language import end_of, entry
from . import game_jobs, jobs, protocol
from .board.variant import use_variant
from .embedding import calls as calls  # so that its entries are translated too
from .memory import FIXED_SIZE, Memory, begin_call
from .protocol import Request
from .searching import SHORT_BYTES, Allowance


@entry
def answer(memory: Memory, size: int, request: Request, watcher: int, fitted: int) -> int:
    """Answer a request and return 0. If `size` bytes are too few, return how many it needs.

    `watcher` is the address of the `CallBack` that `searching.py` describes, and `fitted` is that
    of a `Fitted`. Either may be 0 if the job has no need of it.
    """
    size_needed = FIXED_SIZE + max(request.table_bytes, SHORT_BYTES)
    if size < size_needed:
        return size_needed
    use_variant(request.spaces, request.build)
    begin_call(memory, size, watcher, fitted)
    job = request.job
    details = request.details
    body = end_of(request)
    allowance = Allowance(request.max_nodes, request.table_bytes, 1)
    if job == protocol.DECIDE:
        jobs.decide(memory, details.decide, body, allowance)
    elif job == protocol.DECIDE_DEALS:
        jobs.decide_deals(memory, details.deals, body, allowance)
    elif job == protocol.SHRINK_KNOT:
        jobs.shrink_knot(memory, details.knot, body, allowance)
    elif job == protocol.GUESS:
        jobs.guess(memory, details.guess, body)
    else:
        game_jobs.do_job(memory, job, details, body, allowance)
    return 0
