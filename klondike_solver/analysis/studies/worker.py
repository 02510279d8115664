"""What a worker does with a chunk. The rows depend only on the job and the deals."""

import threading
from collections.abc import Iterator

from klondike_solver.analysis.studies.rows import Chunk, Job, Row
from klondike_solver.deals.bulk import as_cards
from klondike_solver.game.position import Position
from klondike_solver.game.rules import Rules
from klondike_solver.search.engine import Decision, Engine
from klondike_solver.search.results import Limit, Verdict
from klondike_solver.search.unpacking import winning_moves

_this_thread = threading.local()


def engine_with(memory: int | None) -> Engine:
    """The calling thread's engine, which it keeps from chunk to chunk."""
    if getattr(_this_thread, "memory", 0) != memory:
        _this_thread.engine, _this_thread.memory = Engine(memory), memory
    engine: Engine = _this_thread.engine
    return engine


def run_chunk(job: Job, chunk: Chunk) -> list[Row]:
    """A row for each deal and rule set, deal by deal."""
    engine = engine_with(job.limits.memory)
    columns = []
    for index, rules in enumerate(job.rule_sets):
        if job.verify:
            decisions = list(_verified(engine, job, rules, chunk))
        else:
            decisions = engine.decide_decks(chunk.decks, rules, job.limits)
        pairs = zip(chunk.numbers, decisions, strict=False)
        columns.append([Row(deal, index, d.verdict, d.nodes, d.limit) for deal, d in pairs])
    return [row for rows in zip(*columns, strict=False) for row in rows]


def _verified(engine: Engine, job: Job, rules: Rules, chunk: Chunk) -> Iterator[Decision]:
    for deck in chunk.decks:
        position = Position.from_deck(as_cards(deck), rules)
        decision = engine.decide(position, job.limits)
        if decision.limit is Limit.CANCELLED:
            return
        if decision.verdict is Verdict.WINNABLE:
            winning_moves(position, engine.winning_transfers())
        yield decision
