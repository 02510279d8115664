"""Make a line shorter: with a fixed amount of work, or until it is proved the shortest."""

import functools
from collections.abc import Iterator, Sequence

from klondike_solver.game.cards import DECK
from klondike_solver.game.moves import Move, length_of
from klondike_solver.game.position import Position
from klondike_solver.search.beam.driver import ALL_HOME, USUAL_RANKING, BeamSearch, Best, Ranking
from klondike_solver.search.limits import Clock, Limit

USUAL_WIDTH = 2500
_WIDENING = 6
_HEAD_STARTS = (4, 8, 14, 22, 32, 48)  # card moves

# The usual ranking drops lines that play stock cards early, when the gain comes only much later.
# No width that fits in memory makes up for that, so each wide sweep is also made with this one.
# That waits until the next wider sweep has failed to be a proof, so as not to delay most proofs.
_STOCK_FIRST = Ranking(face_down=4, stock=12)
_WIDE = 50_000


def shortened(
    beam: BeamSearch,
    position: Position,
    moves: Sequence[Move],
    width: int,
    clock: Clock,
    heights: Sequence[int] = ALL_HOME,
) -> Best:
    """One sweep of this width, as a rule. The moves build the foundations to `heights`.

    In a tight deal every line in the beam may die. The next sweep then puts on the tableau only
    the cards that the known line does, which keeps it near that line. The best line so far is then
    followed for more and more moves, until a free sweep can finish from there.
    """
    sweep = functools.partial(beam.sweep, width=width, clock=clock, heights=heights)
    found, is_exhaustive, limit = sweep(position, length_of(moves))
    if found or is_exhaustive or limit:
        return Best(found or moves, is_exhaustive, limit)
    barred = set(DECK) - {move.card for move in moves if move.column}
    found, _, limit = sweep(position, length_of(moves), barred=barred)
    moves = found or moves
    if limit:
        return Best(moves, limit=limit)
    ends = [index + 1 for index, move in enumerate(moves) if move.moves_a_card]
    for end in (ends[count - 1] for count in _HEAD_STARTS if count < len(ends)):
        head, tail = moves[:end], moves[end:]
        found, _, limit = sweep(position.play(*head), length_of(tail))
        if found or limit:
            return Best([*head, *(found or tail)], limit=limit)
    return Best(moves)


def briefly_shortened(
    beam: BeamSearch, position: Position, moves: Sequence[Move], width: int, clock: Clock
) -> Sequence[Move]:
    """A win made short, by a beam that serves many positions in turn."""
    beam.nodes = 0
    return shortened(beam, position, moves, width, clock).moves


def ever_shorter(
    beam: BeamSearch, position: Position, moves: Sequence[Move], clock: Clock
) -> Iterator[Best]:
    """The best win after each of ever wider sweeps, until one drops no node or a limit is met."""
    width = USUAL_WIDTH
    best = shortened(beam, position, moves, width, clock)
    yield best
    while not best.is_proved and not best.limit:
        narrower, width = width, min(_WIDENING * width, beam.widest)
        before, sweeps = best.moves, [(width, USUAL_RANKING)]
        if narrower >= _WIDE:
            sweeps.append((narrower, _STOCK_FIRST))
        for size, ranking in sweeps:
            length = length_of(best.moves)
            found, is_exhaustive, limit = beam.sweep(position, length, size, clock, (), ranking)
            best = Best(found or best.moves, is_exhaustive, limit)
            yield best
            if is_exhaustive or limit:
                return
        if width == beam.widest and best.moves is before:
            best = best._replace(limit=Limit.MEMORY)
            yield best
