"""Play a position for its score."""

from collections.abc import Iterator, Sequence

from klondike_solver.game.errors import our_own_moves
from klondike_solver.game.moves import Move
from klondike_solver.game.position import Position
from klondike_solver.game.rules import Scoring
from klondike_solver.search.limits import NO_LIMITS, SHORT_MEMORY, Clock, Limit, Limits
from klondike_solver.search.results import BestScore, Result, Verdict
from klondike_solver.search.solver import (
    SHORTEST_MEMORY,
    Effort,
    ever_better_results,
    with_every_card,
)
from klondike_solver.system.loading import importing


def best_score(position: Position, *, limits: Limits = NO_LIMITS) -> BestScore:
    """The highest-scoring win or, in a lost game, a short line that gets the most cards home.

    In Vegas that is the best payout. For standard points the search does a fixed amount of work or,
    given a time limit, keeps on until then or until it has a proof.
    """
    *_, best = ever_better_scores(position, limits, keeps_on=True)
    return best


def ever_better_scores(position: Position, limits: Limits, keeps_on: bool) -> Iterator[BestScore]:
    """What `solve` finds, and then each improvement. One that `keeps_on` uses up a time limit."""
    position = with_every_card(position)
    for result in ever_better_results(position, Effort.SHORT, limits):
        yield _as_best_score(position, result)
    yield from improvements(position, result, limits, keeps_on)


def _as_best_score(position: Position, result: Result) -> BestScore:
    end = position.play(*result.moves)
    is_any_win_best = position.rules.scoring is Scoring.VEGAS or position.is_won
    return BestScore(
        **vars(result), cards_home=sum(end.foundations), optimal=end.is_won and is_any_win_best
    )


def improvements(
    position: Position, first: Result, limits: Limits, keeps_on: bool
) -> Iterator[BestScore]:
    """Ever better scores than that of `first`, which is what `solve` found."""
    if first.limit or _as_best_score(position, first).optimal:
        return
    with importing():
        from klondike_solver.search.beam import most_home, scoring, shortening
        from klondike_solver.search.beam.driver import beam_search
        from klondike_solver.search.exact.driver import exact_search

    is_lost = first.verdict is Verdict.UNWINNABLE
    keeps_on = keeps_on and limits.time_limit is not None and not is_lost
    memory = limits.memory or SHORTEST_MEMORY
    beam = beam_search(memory if keeps_on else min(memory, SHORT_MEMORY))
    beam.nodes, clock = first.nodes, Clock(limits, first.seconds)

    def result(moves: Sequence[Move], optimal: bool, limit: Limit | None) -> BestScore:
        end = position.play(*moves)
        return BestScore(
            verdict=first.verdict,
            moves=tuple(moves),
            score=end.score,
            nodes=beam.nodes,
            seconds=clock.seconds,
            limit=limit,
            cards_home=sum(end.foundations),
            optimal=optimal,
        )

    with our_own_moves(position):
        if is_lost:
            exact = exact_search(limits.memory)
            line = most_home.most_home(exact, beam, position, shortening.USUAL_WIDTH, clock)
            yield result(line.moves, line.is_proved, line.limit)
        else:
            for raised in scoring.ever_higher(beam, position, first.moves, clock, keeps_on):
                yield result(*raised)
