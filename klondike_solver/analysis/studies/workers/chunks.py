"""What a worker does with a chunk. The rows depend only on the job and the deals."""

import threading
from collections.abc import Iterator
from typing import TYPE_CHECKING

from klondike_solver.analysis.studies.rows import LOST, OUTCOMES, WON, Chunk, Job, Player, Row
from klondike_solver.deals.shuffles.bulk import as_cards
from klondike_solver.game.errors import our_own_moves
from klondike_solver.game.position import Position
from klondike_solver.search.exact.driver import Decision, ExactSearch
from klondike_solver.search.limits import Limit
from klondike_solver.search.lines.unpacking import winning_moves
from klondike_solver.search.results import Verdict
from klondike_solver.system.loading import importing

if TYPE_CHECKING:
    from klondike_solver.search.fair.driver import FairSearch

_CODES = {verdict: code for code, verdict in enumerate(OUTCOMES[Player.PERFECT])}
_this_thread = threading.local()


def _exact_search_with(memory: int | None) -> ExactSearch:
    """The calling thread's searcher, which it keeps from chunk to chunk."""
    if getattr(_this_thread, "memory", 0) != memory:
        _this_thread.exact, _this_thread.memory = ExactSearch(memory), memory
    exact: ExactSearch = _this_thread.exact
    return exact


def load_searches(job: Job) -> None:
    """Load or compile the searches that a job needs."""
    ExactSearch(memory=1)
    if job.has_fair_player:
        _fair_search()


def _fair_search() -> "FairSearch":
    with importing():
        from klondike_solver.search.fair.driver import FairSearch

    return FairSearch()


def run_chunk(job: Job, chunk: Chunk) -> list[Row]:
    """A row for each deal and variant, deal by deal. A cancelled chunk's rows mean nothing."""
    exact = _exact_search_with(job.limits.memory)
    work = {Player.PERFECT: _decided, Player.FAIR: _played}
    columns = [[*work[job.variants[at].player](exact, job, at, chunk)] for at in chunk.variants]
    return [row for rows in zip(*columns, strict=False) for row in rows]


def _positions(job: Job, index: int, chunk: Chunk) -> Iterator[Position]:
    return (Position.from_deck(as_cards(deck), job.variants[index].rules) for deck in chunk.decks)


def _decided(exact: ExactSearch, job: Job, index: int, chunk: Chunk) -> Iterator[Row]:
    if job.verify:
        decisions = list(_verified(exact, job, index, chunk))
    else:
        decisions = exact.decide_decks(chunk.decks, job.variants[index].rules, job.limits)
    for deal, (verdict, limit, nodes) in zip(chunk.numbers, decisions, strict=False):
        yield Row(deal, index, _CODES[verdict], nodes, limit)


def _verified(exact: ExactSearch, job: Job, index: int, chunk: Chunk) -> Iterator[Decision]:
    for position in _positions(job, index, chunk):
        decision = exact.decide(position, job.limits)
        if decision.limit is Limit.CANCELLED:
            return
        if decision.verdict is Verdict.WINNABLE:
            with our_own_moves(position):
                winning_moves(position, exact.winning_steps())
        yield decision


def _played(exact: ExactSearch, job: Job, index: int, chunk: Chunk) -> Iterator[Row]:
    with importing():
        from klondike_solver.analysis.hints.fair import play_fairly

    fair = _fair_search()
    for deal, position in zip(chunk.numbers, _positions(job, index, chunk), strict=True):
        fair.nodes = 0
        with our_own_moves(position):
            end = play_fairly(position, exact, fair, job.limits)
        yield Row(deal, index, WON if end.is_won else LOST, fair.nodes, score=end.score)
