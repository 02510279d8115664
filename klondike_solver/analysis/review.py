"""Find the move that threw a game away, and whether the player could have known."""

import dataclasses
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from ..engine.fair import has_chances
from ..engine.hints import PerfectPlayer
from ..engine.limits import NO_LIMITS, Clock, Limit, Limits, UndecidedError, Verdict, expect_limits
from ..engine.verdicts import kind_of_proof, status
from ..game.errors import MoveError, illegal_move_is_our_bug
from ..game.game import Game, with_every_card, with_lone_card_deduced
from ..game.moves import Move
from ..game.plays import first_play
from ..game.position import Position, expect_position, seen_so_far, without_goal
from ..game.rules import RULES, refuse_others
from .mistakes import Judge, Mistake, views_of

_FOR_HINDSIGHT = "only a fair review can do without them"


class ReviewOutcome(StrEnum):
    """What became of a game. `UNKNOWN` means that a limit or an unseen card hid it."""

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
    Its `cause` is by what the player could see.

    A fair review has the `chances` of a win in each position from the start, the `mistakes` that
    gave some of that up, and the `luck` of the cards that turned, which is all that they added to
    it. Those and the `cause` are None if a `limit` was reached first, or the rules have no chances.
    """

    outcome: ReviewOutcome
    verdict: Verdict
    losing_move: int | None = None
    better: tuple[Move, ...] = ()
    undos: int = 0
    cause: Literal["mistake", "bad luck"] | None = None
    mistakes: tuple[Mistake, ...] | None = None
    chances: tuple[float, ...] | None = None
    luck: float | None = None
    limit: Limit | None = None


_WITHOUT_HINDSIGHT = Review(outcome=ReviewOutcome.UNKNOWN, verdict=Verdict.UNKNOWN)


def review(
    position: Position,
    moves: Iterable[Move | str],
    *,
    fair: bool = False,
    limits: Limits = NO_LIMITS,
) -> Review:
    """Review `moves`, played from `position`. The time limit is for the whole review.

    For a `fair` one, the cards that the game never turned may be ``??``. While a useful move is
    left, a fair one does not look at those, and its outcome is unknown.
    """
    expect_limits(limits)
    game = game_to_review(position, moves, fair)
    has_hindsight = not (fair and is_in_play(game))
    return reviewed(game, limits, judges_moves=fair, has_hindsight=has_hindsight)


def game_to_review(position: Position, moves: Iterable[Move | str], fair: bool) -> Game:
    """The game that these moves make. It raises an error if that cannot have such a review."""
    expect_position(position)
    if (isinstance(moves, str) and moves) or not isinstance(moves, Iterable):
        raise MoveError("the moves must be a list; to read one from text, use parse_moves")
    start = with_lone_card_deduced(position) if fair else with_every_card(position, _FOR_HINDSIGHT)
    if fair and not has_chances(without_goal(start)):
        unfitted = "spaces" if start.rules.spaces == "none" else "build"
        refuse_others(start.rules, RULES.keys() - {unfitted}, "a fair review")
    return Game(start).play(*moves)


def reviewed(game: Game, limits: Limits, judges_moves: bool, has_hindsight: bool) -> Review:
    """Review a game.

    If it `judges_moves`, each is marked by what the player had seen. If it `has_hindsight`, every
    card is used to find the move that lost the game.
    """
    found = _WITHOUT_HINDSIGHT
    clock = Clock(limits)
    with illegal_move_is_our_bug(game.start):
        if has_hindsight:
            found = _with_hindsight(game, PerfectPlayer(limits))
        if not has_chances(game.start):
            return found
        judge = Judge(views_of(game), game.moves, clock)
        try:
            if number := found.losing_move:
                is_mistake = judge.is_mistake(number)
                found = dataclasses.replace(found, cause="mistake" if is_mistake else "bad luck")
            if judges_moves:
                mistakes, chances, luck = judge.assessment()
                found = dataclasses.replace(found, mistakes=mistakes, chances=chances, luck=luck)
        except UndecidedError as error:
            return dataclasses.replace(found, limit=error.limit)
    return found


def is_in_play(game: Game) -> bool:
    """Whether the player can still see a new card, or get one home. Hindsight would spoil that."""
    if was_won(game) or status(seen_so_far(game.position)).stuck:
        return False
    # A coach ends a game as soon as the cards that have been seen prove it lost.
    view = game.seen_after(len(game.moves))
    return not (game.remembered and kind_of_proof(view, Clock(NO_LIMITS)))


def was_won(game: Game) -> bool:
    """Whether a game has been won. A goal that was met on the way stays met."""
    if game.start.rules.goal:
        return any(each.is_won for each in game.positions)
    return game.position.is_won


def _with_hindsight(game: Game, player: PerfectPlayer) -> Review:
    """A game's outcome and any losing move, as a player who knows every card finds them."""
    if was_won(game):
        return Review(outcome=ReviewOutcome.WON, verdict=Verdict.WINNABLE)
    if game.start.unknown_cards:
        if game.remembered and kind_of_proof(game.start, player.clock):
            return Review(outcome=ReviewOutcome.LOST_FROM_THE_DEAL, verdict=Verdict.UNWINNABLE)
        return _WITHOUT_HINDSIGHT
    positions = game.positions
    moves = game.moves
    last_winnable, first_lost = where_lost(positions, player.verdict)
    if last_winnable == len(moves):
        return Review(outcome=ReviewOutcome.STILL_WINNABLE, verdict=Verdict.WINNABLE)
    verdict = Verdict.UNWINNABLE if first_lost <= len(moves) else Verdict.UNKNOWN
    if first_lost == 0:
        return Review(outcome=ReviewOutcome.LOST_FROM_THE_DEAL, verdict=verdict)
    if first_lost != last_winnable + 1:
        return Review(outcome=ReviewOutcome.UNKNOWN, verdict=verdict)
    hinted = player.hinted_line(positions[last_winnable])
    return Review(
        outcome=ReviewOutcome.THROWN_AWAY,
        verdict=verdict,
        losing_move=first_lost,
        better=first_play(hinted.moves) if hinted.verdict is Verdict.WINNABLE else (),
        undos=len(moves) - last_winnable,
    )


def where_lost(
    positions: Sequence[Position], verdict_of: Callable[[Position], Verdict]
) -> tuple[int, int]:
    """The index of the last winnable one of a game's positions, and that of the first lost one.

    With no winnable position the first is -1, and with no lost one the second is their number. A
    lost game stays lost, so this bisects. It passes over positions that a limit leaves unknown.
    """
    last_winnable = -1
    first_lost = len(positions)
    undecided = list(range(len(positions)))
    index = len(positions) - 1
    hidden: set[int] = set()
    while undecided:
        verdict = verdict_of(positions[index])
        if verdict is Verdict.WINNABLE:
            last_winnable = index
        elif verdict is Verdict.UNWINNABLE:
            first_lost = index
        else:
            hidden.add(index)
        undecided = [at for at in range(last_winnable + 1, first_lost) if at not in hidden]
        index = undecided[len(undecided) // 2] if undecided else index
    return last_winnable, first_lost
