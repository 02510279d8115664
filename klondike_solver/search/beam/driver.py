"""Runs the beam kernel in slices, and turns what it finds into ordinary moves."""

import threading
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from klondike_solver.game.cards import KING, SUITS, Card
from klondike_solver.game.moves import Move
from klondike_solver.game.position import Position
from klondike_solver.game.scoring import free_redeals, redeal_cost
from klondike_solver.search.kernel.beam.loop import sweep
from klondike_solver.search.kernel.beam.workspace import MOST_LENGTH, new_workspace
from klondike_solver.search.kernel.board.cardsets import ALL_CARDS, LANES, Kinds, bit_of
from klondike_solver.search.kernel.board.state import Layout
from klondike_solver.search.kernel.board.stock import stride_of
from klondike_solver.search.kernel.runtime.cache import compiled
from klondike_solver.search.kernel.runtime.jit import records
from klondike_solver.search.limits import SHORT_MEMORY, SLICE, Clock, Limit, node_limit
from klondike_solver.search.lines.unpacking import follow
from klondike_solver.search.packing import home_of, pack_positions, redeals_of, set_of
from klondike_solver.system.memory import MEBIBYTE, allocating

_CANDIDATES_PER_PLACE = 8
_FAR_FROM_FLOOR = 1_000_000  # no line loses this many points, so the kernel needs no higher score
ALL_HOME = (KING,) * len(SUITS)

_this_thread = threading.local()


class Ranking(NamedTuple):
    """What the bound may miss for each such card: eighths of a move, or thirds of a point."""

    face_down: int
    stock: int
    waste: int = 2


USUAL_RANKING = Ranking(face_down=12, stock=10)
_RANKING_FOR_POINTS = Ranking(face_down=24, stock=24, waste=5)


class Sweep(NamedTuple):
    """A better line if one was found, whether there is surely none better, and any limit met."""

    moves: list[Move] | None
    is_exhaustive: bool
    limit: Limit | None


class Best(NamedTuple):
    """The best line so far, whether it is proved that none is better, and any limit met."""

    moves: Sequence[Move]
    is_proved: bool = False
    limit: Limit | None = None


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
        heights: Sequence[int] = ALL_HOME,
    ) -> Sweep:
        """Look for a shorter way to build the foundations to `heights`, or to as many cards.

        It keeps `width` nodes at a time. The `barred` cards are kept from moving to the tableau.
        """
        beam = self._beam
        beam.for_points = beam.score = beam.free_redeals = beam.redeal_cost = 0
        beam.wanted, beam.best_length = home_of(heights), min(shorter_than, MOST_LENGTH)
        found = self._sweep(position, width, clock, barred, ranking)
        is_whole = found.moves is not None or shorter_than <= MOST_LENGTH
        return found._replace(is_exhaustive=found.is_exhaustive and is_whole)

    def sweep_for_points(
        self, position: Position, more_than: int, width: int, clock: Clock
    ) -> Sweep:
        """Look for a win with a higher standard score."""
        beam, rules = self._beam, position.rules
        banked = max(position.score - _FAR_FROM_FLOOR, 0)
        beam.for_points, beam.wanted, beam.best_length = True, ALL_CARDS, MOST_LENGTH
        beam.score, beam.best_score = position.score - banked, more_than - banked
        beam.free_redeals = free_redeals(position.pass_number, rules)
        beam.redeal_cost = redeal_cost(rules)
        return self._sweep(position, width, clock, (), _RANKING_FOR_POINTS)

    def _sweep(
        self, position: Position, width: int, clock: Clock, barred: Iterable[Card], ranking: Ranking
    ) -> Sweep:
        beam, rules = self._beam, position.rules
        beam.draw, beam.stride = rules.draw, stride_of(rules.draw)
        beam.redeals, beam.worry_back = redeals_of(position), rules.worry_back
        beam.width, beam.wave_capacity = width, min(self.widest, _CANDIDATES_PER_PLACE * width)
        beam.barred = set_of(barred)
        beam.face_down_cost, beam.stock_cost, beam.waste_cost = ranking
        beam.nodes, beam.is_started = self.nodes, False

        layouts, crossed = pack_positions([position]), _crossed_kinds(position)
        max_nodes, limit = node_limit(clock.limits), None
        while not self._run(self._work, layouts, crossed, min(beam.nodes + SLICE, max_nodes)):
            if limit := Limit.NODES if beam.nodes >= max_nodes else clock.limit_reached():
                break
        self.nodes = int(beam.nodes)

        line = np.asarray(self._work.line)[: beam.line_length].tolist()
        moves = follow(position, reversed(line)).moves if line else None
        return Sweep(moves, bool(beam.is_exhaustive) and not limit, limit)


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
