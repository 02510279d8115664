"""Find the move that threw a game away."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from ..engine.limits import NO_LIMITS, Limits, Verdict, expect_limits
from ..game.errors import MoveError, our_own_moves
from ..game.game import Game, with_every_card
from ..game.moves import Move
from ..game.plays import first_play
from ..game.position import Position
from ..search.perfect_player import PerfectPlayer


class ReviewOutcome(StrEnum):
    """What became of a game. `UNKNOWN` means that a limit hid the answer."""

    WON = "won"
    STILL_WINNABLE = "still winnable"
    THROWN_AWAY = "thrown away"
    LOST_FROM_THE_DEAL = "lost from the deal"
    UNKNOWN = "unknown"


@dataclass(frozen=True, kw_only=True)
class Review:
    """A game's outcome, and the `verdict` of the position that it reached.

    For a game that was thrown away, `losing_move` is the place in the list, from 1, of the first
    move after which there was no win. `undos` take it back, and `better` is what to play then.
    """

    outcome: ReviewOutcome
    verdict: Verdict
    losing_move: int | None = None
    better: tuple[Move, ...] = ()
    undos: int = 0


def review(
    position: Position, moves: Iterable[Move | str], *, limits: Limits = NO_LIMITS
) -> Review:
    """Review `moves`, played from `position`. The time limit is for the whole review."""
    expect_limits(limits)
    if (isinstance(moves, str) and moves) or not isinstance(moves, Iterable):
        raise MoveError("the moves must be a list; to read one from text, use parse_moves")
    game = Game(with_every_card(position)).play(*moves)
    if game.position.is_won:
        return Review(outcome=ReviewOutcome.WON, verdict=Verdict.WINNABLE)
    with our_own_moves(game.start):
        return _unfinished_game(game, PerfectPlayer(limits))


def _unfinished_game(game: Game, player: PerfectPlayer) -> Review:
    positions, moves = game.positions, game.moves
    # A lost game stays lost, so bisection works. Positions that a limit hides are passed over.
    last_winnable, first_lost = -1, len(positions)
    undecided, index = list(range(len(positions))), len(moves)
    hidden: set[int] = set()
    while undecided:
        verdict = player.verdict(positions[index])
        if verdict is Verdict.WINNABLE:
            last_winnable = index
        elif verdict is Verdict.UNWINNABLE:
            first_lost = index
        else:
            hidden.add(index)
        undecided = [at for at in range(last_winnable + 1, first_lost) if at not in hidden]
        index = undecided[len(undecided) // 2] if undecided else index

    if last_winnable == len(moves):
        return Review(outcome=ReviewOutcome.STILL_WINNABLE, verdict=Verdict.WINNABLE)
    verdict = Verdict.UNWINNABLE if first_lost <= len(moves) else Verdict.UNKNOWN
    if first_lost == 0:
        return Review(outcome=ReviewOutcome.LOST_FROM_THE_DEAL, verdict=verdict)
    if first_lost != last_winnable + 1:
        return Review(outcome=ReviewOutcome.UNKNOWN, verdict=verdict)
    return Review(
        outcome=ReviewOutcome.THROWN_AWAY,
        verdict=verdict,
        losing_move=first_lost,
        better=first_play(player.winning_line(positions[last_winnable])),
        undos=len(moves) - last_winnable,
    )
