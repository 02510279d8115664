"""Runs the beam kernel in slices, and turns what it finds into ordinary moves."""

import threading
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from klondike_solver.game.cards import Card
from klondike_solver.game.moves import Move
from klondike_solver.game.position import Position
from klondike_solver.search.kernel.beam.loop import sweep
from klondike_solver.search.kernel.beam.workspace import MOST_LENGTH, new_workspace
from klondike_solver.search.kernel.board.cardsets import LANES, Kinds, bit_of
from klondike_solver.search.kernel.board.state import Layout
from klondike_solver.search.kernel.board.stock import stride_of
from klondike_solver.search.kernel.runtime.cache import compiled
from klondike_solver.search.kernel.runtime.jit import records
from klondike_solver.search.limits import SHORT_MEMORY, SLICE, Clock, Limit, node_limit
from klondike_solver.search.lines.unpacking import winning_moves
from klondike_solver.search.packing import pack_positions, redeals_of, set_of
from klondike_solver.system.memory import MEBIBYTE, allocating

_CANDIDATES_PER_PLACE = 8

_this_thread = threading.local()


class Ranking(NamedTuple):
    """The moves that the bound is guessed to miss for each card, in eighths of a move."""

    face_down: int
    stock: int


USUAL_RANKING = Ranking(face_down=12, stock=10)


class Sweep(NamedTuple):
    """A shorter win if one was found, whether there is surely none better, and any limit met."""

    moves: list[Move] | None
    is_exhaustive: bool
    limit: Limit | None


class BeamSearch:
    """One thread's beam searcher. `nodes` counts on from sweep to sweep."""

    def __init__(self, memory: int) -> None:
        self.memory = memory
        with allocating(memory):
            self._work = new_workspace(memory * MEBIBYTE)
        self._beam = self._work.beam[0]
        self._run = compiled(sweep, self._work, records(Layout, 1), 0, 0)
        self.widest = len(self._work.ranking)
        self.nodes = 0

    def sweep(
        self,
        position: Position,
        shorter_than: int,
        width: int,
        clock: Clock,
        barred: Iterable[Card] = (),
        ranking: Ranking = USUAL_RANKING,
    ) -> Sweep:
        """Look for a shorter win, keeping `width` nodes at a time.

        The `barred` cards are kept from moving to the tableau.
        """
        beam, rules = self._beam, position.rules
        beam.draw, beam.stride = rules.draw, stride_of(rules.draw)
        beam.redeals, beam.worry_back = redeals_of(position), rules.worry_back
        beam.width, beam.wave_capacity = width, min(self.widest, _CANDIDATES_PER_PLACE * width)
        beam.barred = set_of(barred)
        beam.face_down_cost, beam.stock_cost = ranking
        beam.best_length = min(shorter_than, MOST_LENGTH)
        beam.nodes, beam.is_started = self.nodes, False

        layouts, crossed = pack_positions([position]), _crossed_kinds(position)
        max_nodes, limit = node_limit(clock.limits), None
        while not self._run(self._work, layouts, crossed, min(beam.nodes + SLICE, max_nodes)):
            if limit := Limit.NODES if beam.nodes >= max_nodes else clock.limit_reached():
                break
        self.nodes = int(beam.nodes)

        line = np.asarray(self._work.line)[: beam.line_length].tolist()
        moves = winning_moves(position, reversed(line)) if line else None
        is_whole = not limit and (moves is not None or shorter_than <= MOST_LENGTH)
        return Sweep(moves, bool(beam.is_exhaustive) and is_whole, limit)


def beam_search(memory: int) -> BeamSearch:
    """A searcher with no nodes counted. A small one is kept for the calling thread."""
    beam: BeamSearch | None = getattr(_this_thread, "beam", None)
    if beam is None or beam.memory != memory:
        beam = BeamSearch(memory)
        _this_thread.beam = beam if memory <= SHORT_MEMORY else None
    beam.nodes = 0
    return beam


def _crossed_kinds(position: Position) -> Kinds:
    pairs = [pair for _, run in position.columns for pair in pairwise(map(bit_of, run))]
    return sum({1 << (child & ~1) for parent, child in pairs if parent != child + LANES})
