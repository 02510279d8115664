"""What a worker does with a chunk. The rows depend only on the job and the deals."""

import threading
from collections.abc import Iterator

from klondike_solver.analysis.studies.rows import LOST, OUTCOMES, WON, Chunk, Job, Player, Row
from klondike_solver.deals.shuffles.bulk import as_cards
from klondike_solver.game.position import Position
from klondike_solver.search.exact.driver import Decision, ExactSearch
from klondike_solver.search.limits import Limit
from klondike_solver.search.lines.unpacking import winning_moves
from klondike_solver.search.results import Verdict

_CODES = {verdict: code for code, verdict in enumerate(OUTCOMES[Player.PERFECT])}
_this_thread = threading.local()


def _exact_search_with(memory: int | None) -> ExactSearch:
    """The calling thread's exact, which it keeps from chunk to chunk."""
    if getattr(_this_thread, "memory", 0) != memory:
        _this_thread.exact, _this_thread.memory = ExactSearch(memory), memory
    exact: ExactSearch = _this_thread.exact
    return exact


def run_chunk(job: Job, chunk: Chunk) -> list[Row]:
    """A row for each deal and rule set, deal by deal. A cancelled chunk's rows mean nothing."""
    exact = _exact_search_with(job.limits.memory)
    work = _played if job.player is Player.FAIR else _decided
    columns = [list(work(exact, job, index, chunk)) for index in chunk.rule_sets]
    return [row for rows in zip(*columns, strict=False) for row in rows]


def _positions(job: Job, index: int, chunk: Chunk) -> Iterator[Position]:
    return (Position.from_deck(as_cards(deck), job.rule_sets[index]) for deck in chunk.decks)


def _decided(exact: ExactSearch, job: Job, index: int, chunk: Chunk) -> Iterator[Row]:
    if job.verify:
        decisions = list(_verified(exact, job, index, chunk))
    else:
        decisions = exact.decide_decks(chunk.decks, job.rule_sets[index], job.limits)
    for deal, (verdict, limit, nodes) in zip(chunk.numbers, decisions, strict=False):
        yield Row(deal, index, _CODES[verdict], nodes, limit)


def _verified(exact: ExactSearch, job: Job, index: int, chunk: Chunk) -> Iterator[Decision]:
    for position in _positions(job, index, chunk):
        decision = exact.decide(position, job.limits)
        if decision.limit is Limit.CANCELLED:
            return
        if decision.verdict is Verdict.WINNABLE:
            winning_moves(position, exact.winning_steps())
        yield decision


def _played(exact: ExactSearch, job: Job, index: int, chunk: Chunk) -> Iterator[Row]:
    from klondike_solver.analysis.hints.fair import play_fairly  # compiles a kernel of its own
    from klondike_solver.search.fair.driver import FairSearch

    fair = FairSearch()
    for deal, position in zip(chunk.numbers, _positions(job, index, chunk), strict=True):
        fair.nodes = 0
        end = play_fairly(position, exact, fair, job.limits)
        yield Row(deal, index, WON if end.is_won else LOST, fair.nodes, score=end.score)
