"""Winnable deals on demand, graded by how hard they feel."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from klondike_solver.analysis import grades
from klondike_solver.analysis.grades import Difficulty
from klondike_solver.deals.files.paths import StrPath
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
    from klondike_solver.deals.own_deals import Deal
    from klondike_solver.deals.sources import DealSource

_WIDTH = 100


@dataclass(frozen=True, kw_only=True)
class WinnableDeal:
    """A deal, its grade, and a win that has been replayed on the plain rules.

    For one of your own deals, `seed` is its line in the file, or its place in the list from 1.
    `best_score` is there if par was asked for.
    """

    seed: int
    position: Position
    difficulty: Difficulty
    moves: tuple[Move, ...]
    ordinary_win_rate: float = 0.0
    best_score: int | None = None


def generate(
    rules: Rules = DEFAULT_RULES,
    seeds: Seeds | None = None,
    *,
    shuffle: str = DEFAULT_SHUFFLE,
    deals: "StrPath | Iterable[Deal] | None" = None,
    difficulty: Difficulty | str | None = None,
    par: bool = False,
    limits: Limits = NO_LIMITS,
) -> Iterator[WinnableDeal]:
    """The winnable deals among `seeds` (by default, from 1 up), in order, as they are found.

    `deals` are your own, as for `win_rates`. With `par`, each win is as short as that of `solve`,
    and has a best score beside it. A deal that a limit leaves unknown is passed over.
    """
    tried = each_deal_tried(rules, seeds, shuffle, deals, difficulty, par, limits)
    return (each for each in tried if isinstance(each, WinnableDeal))


def each_deal_tried(
    rules: Rules,
    seeds: Seeds | None,
    shuffle: str,
    deals: "StrPath | Iterable[Deal] | None",
    difficulty: str | None,
    par: bool,
    limits: Limits,
) -> Iterator[WinnableDeal | Limit | None]:
    """The same, with the limit that left each other deal unknown, or else None."""
    expect_rules(rules)
    expect_limits(limits)
    if difficulty is not None and difficulty not in list(Difficulty):
        raise RulesError(f"difficulty must be one of {', '.join(Difficulty)}, not {difficulty!r}")
    if deals is not None and (seeds is not None or shuffle != DEFAULT_SHUFFLE):
        raise RulesError("your own deals do not go with seeds or a shuffle")
    with importing():
        from klondike_solver.deals.sources import SeededDeals, own_source

    source = SeededDeals(seeds, shuffle) if deals is None else own_source(deals, [rules])
    return _winnable_deals(source, rules, difficulty, par, limits)


def _winnable_deals(
    source: "DealSource", rules: Rules, wanted: str | None, par: bool, limits: Limits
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
            rate = grades.ordinary_win_rate(position, limits)
            if wanted not in (None, grades.difficulty_of(rate)):
                yield None
                continue
            if (decision := exact.decide(position, limits)).verdict is not Verdict.WINNABLE:
                yield decision.limit
                continue
            if par:
                win = grades.short_win(position, limits)
                moves, score = win.moves, grades.par_score(position, win, limits)
                if clock.limit_reached() is Limit.CANCELLED:
                    return
            else:
                with our_own_moves(position):
                    first = tidy_win(position, exact.winning_steps()).moves
                    moves, score = (
                        tuple(briefly_shortened(beam, position, first, _WIDTH, clock)),
                        None,
                    )
            yield WinnableDeal(
                seed=seed,
                position=position,
                difficulty=grades.difficulty_of(rate),
                moves=moves,
                ordinary_win_rate=rate,
                best_score=score,
            )
