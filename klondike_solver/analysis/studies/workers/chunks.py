"""What a worker does with a chunk. The rows depend only on the job and the deals."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

import numpy as np

from klondike_solver.analysis.studies.rows import LOST, OUTCOMES, WON, Chunk, Job, Player, Row
from klondike_solver.deals.own_deals import Deals, positions_in
from klondike_solver.game.errors import our_own_moves
from klondike_solver.game.position import Position
from klondike_solver.game.rules import Rules
from klondike_solver.search.exact.driver import Decision, ExactSearch, exact_search
from klondike_solver.search.limits import Limits
from klondike_solver.search.lines.unpacking import winning_moves
from klondike_solver.search.results import Verdict
from klondike_solver.system.loading import importing

if TYPE_CHECKING:
    from klondike_solver.search.fair.driver import FairSearch

_CODES = {verdict: code for code, verdict in enumerate(OUTCOMES[Player.PERFECT])}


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
    exact = exact_search(job.limits.memory)
    work: dict[Player, Callable[..., Iterable[Row]]] = {
        Player.PERFECT: _decided,
        Player.FAIR: _played,
    }
    columns = [[*work[job.variants[at].player](exact, job, at, chunk)] for at in chunk.variants]
    return [row for rows in zip(*columns, strict=False) for row in rows]


def decisions(exact: ExactSearch, deals: Deals, rules: Rules, limits: Limits) -> Iterable[Decision]:
    """The verdict on each deal. Fresh deals go to the kernel all together."""
    if isinstance(deals, np.ndarray):
        return exact.decide_decks(deals, rules, limits)
    return (exact.decide(position, limits) for position in _until_cancelled(deals, rules, limits))


def _until_cancelled(deals: Deals, rules: Rules, limits: Limits) -> Iterator[Position]:
    for position in positions_in(deals, rules):
        if limits.cancel and limits.cancel.is_set():
            return
        yield position


def _decided(exact: ExactSearch, job: Job, index: int, chunk: Chunk) -> list[Row]:
    decide = _verified if job.verify else decisions
    found = decide(exact, chunk.decks, job.variants[index].rules, job.limits)
    return [
        Row(deal, index, _CODES[verdict], nodes, limit)
        for deal, (verdict, limit, nodes) in zip(chunk.numbers, found, strict=False)
    ]


def _verified(exact: ExactSearch, deals: Deals, rules: Rules, limits: Limits) -> Iterable[Decision]:
    for position in _until_cancelled(deals, rules, limits):
        decision = exact.decide(position, limits)
        if decision.verdict is Verdict.WINNABLE:
            with our_own_moves(position):
                winning_moves(position, exact.winning_steps())
        yield decision


def _played(exact: ExactSearch, job: Job, index: int, chunk: Chunk) -> Iterator[Row]:
    with importing():
        from klondike_solver.analysis.hints.fair import play_fairly

    fair = _fair_search()
    positions = positions_in(chunk.decks, job.variants[index].rules)
    for deal, position in zip(chunk.numbers, positions, strict=True):
        fair.nodes = 0
        with our_own_moves(position):
            end = play_fairly(position, exact, fair, job.limits)
        yield Row(deal, index, WON if end.is_won else LOST, fair.nodes, score=end.score)
