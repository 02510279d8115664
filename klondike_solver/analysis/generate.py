"""Winnable deals on demand, graded by how hard they feel."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from klondike_solver.deals.shuffles.catalogue import DEFAULT_SHUFFLE
from klondike_solver.deals.shuffles.seeds import Seeds
from klondike_solver.game.errors import RulesError, our_own_moves
from klondike_solver.game.moves import Move
from klondike_solver.game.position import Position
from klondike_solver.game.rules import DEFAULT_RULES, Rules, expect_rules
from klondike_solver.search.limits import NO_LIMITS, Clock, Limit, Limits, expect_limits
from klondike_solver.search.results import Verdict
from klondike_solver.system.loading import importing

if TYPE_CHECKING:
    from klondike_solver.deals.sources import SeededDeals

_GAMES = 200
_WIDTH = 100


class Difficulty(StrEnum):
    """How often an ordinary player wins a winnable deal: half the time, a tenth, ever, or never."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"


_FEWEST_WINS = dict(zip(Difficulty, (_GAMES // 2, _GAMES // 10, 1, 0), strict=True))


@dataclass(frozen=True, kw_only=True)
class WinnableDeal:
    """A deal, its grade, and a win that has been replayed on the plain rules."""

    seed: int
    position: Position
    difficulty: Difficulty
    moves: tuple[Move, ...]


def generate(
    rules: Rules = DEFAULT_RULES,
    seeds: Seeds | None = None,
    *,
    shuffle: str = DEFAULT_SHUFFLE,
    difficulty: Difficulty | str | None = None,
    limits: Limits = NO_LIMITS,
) -> Iterator[WinnableDeal]:
    """The winnable deals among `seeds` (by default, from 1 up), in order, as they are found.

    A deal that a limit leaves unknown is passed over.
    """
    tried = each_seed_tried(rules, seeds, shuffle, difficulty, limits)
    return (each for each in tried if isinstance(each, WinnableDeal))


def each_seed_tried(
    rules: Rules, seeds: Seeds | None, shuffle: str, difficulty: str | None, limits: Limits
) -> Iterator[WinnableDeal | Limit | None]:
    """The same, with the limit that left each other seed unknown, or else None."""
    expect_rules(rules)
    expect_limits(limits)
    if difficulty is not None and difficulty not in list(Difficulty):
        raise RulesError(f"difficulty must be one of {', '.join(Difficulty)}, not {difficulty!r}")
    with importing():
        from klondike_solver.deals.sources import SeededDeals

    return _winnable_deals(SeededDeals(seeds, shuffle), rules, difficulty, limits)


def _winnable_deals(
    source: "SeededDeals", rules: Rules, wanted: str | None, limits: Limits
) -> Iterator[WinnableDeal | Limit | None]:
    with importing():
        from klondike_solver.deals.own_deals import positions_in
        from klondike_solver.search.beam.driver import BeamSearch
        from klondike_solver.search.beam.shortening import briefly_shortened
        from klondike_solver.search.exact.driver import exact_search
        from klondike_solver.search.lines.tidying import tidy_win

    beam = BeamSearch(memory=1)
    for seeds, decks in source.blocks():
        for seed, position in zip(seeds, positions_in(decks, rules), strict=True):
            exact = exact_search(limits.memory)  # each time, as another thread may have taken over
            clock = Clock(limits)
            if clock.limit_reached() is Limit.CANCELLED:
                return
            wins = exact.ordinary_wins(position, _GAMES)
            grade = next(grade for grade, fewest in _FEWEST_WINS.items() if wins >= fewest)
            if wanted not in (None, grade):
                yield None
            elif (decision := exact.decide(position, limits)).verdict is not Verdict.WINNABLE:
                yield decision.limit
            else:
                with our_own_moves(position):
                    moves = tidy_win(position, exact.winning_steps()).moves
                    best = briefly_shortened(beam, position, moves, _WIDTH, clock)
                yield WinnableDeal(
                    seed=seed, position=position, difficulty=grade, moves=tuple(best)
                )
