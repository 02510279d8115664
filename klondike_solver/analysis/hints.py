"""What to play now: with every card known, or with only those that a player can see."""

import dataclasses
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Literal

from ..engine.best_score import check_best_score, ever_better_scores
from ..engine.fair import FairPlayer, Option, game_budget, hint_budgets, winnable_shares
from ..engine.hints import PerfectPlayer
from ..engine.limits import NO_LIMITS, Clock, Limit, Limits, Verdict, expect_limits, or_usual_nodes
from ..engine.solving import expect_max_moves, solve
from ..game.cards import UNKNOWN
from ..game.errors import RulesError, UnknownCardsError, illegal_move_is_our_bug
from ..game.game import filled_in, with_every_card
from ..game.moves import Move, Moves, length_of
from ..game.plays import Play, all_plays, first_play, is_safely_home
from ..game.position import Position, expect_position
from ..game.rules import Scoring
from ..game.wording import in_words
from .lines import can_open, card_and_kind, distinct_plays, is_idle, opening_for_points, opening_of
from .reasons import advantage_of, reason_for

_NODES_FOR_ALTERNATIVE = 2_000_000
_BEST_FIRST = [Verdict.WINNABLE, Verdict.UNKNOWN, Verdict.UNWINNABLE]


@dataclass(frozen=True, kw_only=True)
class Alternative:
    """Another thing to play, with the same figures as a `Hint`."""

    moves: tuple[Move, ...]
    text: str
    verdict: Verdict | None = None
    winnable_share: float | None = None
    rating: float | None = None
    margin: float | None = None
    chance: float | None = None


@dataclass(frozen=True, kw_only=True)
class Hint:
    """What to play now: any draws, then one card. No moves means that nothing useful is left.

    `text` is `moves` in a player's words, and `reason` is what they achieve. An exact hint has the
    position's `verdict`. A fair one has the `chance` of a win by following such hints, and a
    `verdict` only if the game is lost whatever the unknown cards are. If a fair hint is not the
    obvious move, `advantage` may say why it is better. The command prints that after "Why:".

    A fair hint is chosen by its `rating`, from 0 to 1, so no alternative has a higher one. `margin`
    is half of its 95% interval. `winnable_share` is the share of the possible layouts that stay
    winnable after `moves`, for someone who sees every card.

    In a lost position, `most_home` is the most cards that can get home, by proof. A hint for the
    best score has the `score` that its line ends with, and any `limit` that cut its search short.
    """

    mode: Literal["exact", "fair"]
    moves: tuple[Move, ...]
    text: str
    reason: str
    verdict: Verdict | None = None
    winnable_share: float | None = None
    alternatives: tuple[Alternative, ...] = ()
    most_home: int | None = None
    score: int | None = None
    rating: float | None = None
    margin: float | None = None
    chance: float | None = None
    advantage: str | None = None
    limit: Limit | None = None


def hint(
    position: Position,
    *,
    fair: bool = False,
    best_score: bool = False,
    max_moves: int | None = None,
    limits: Limits = NO_LIMITS,
) -> Hint:
    """What to play now. The time limit is for the whole hint, and lengthens a fair one's search.

    The hint is fair, and guesses at the cards that it does not know, if any card is ``??``. `fair`
    also hides from it each card that a player could not have seen. With `best_score` it plays for
    points, and with `max_moves` it starts a win of at most that length. Both need every card.
    """
    expect_position(position)
    expect_limits(limits)
    expect_max_moves(max_moves, position.rules)
    if best_score or max_moves is not None:
        aim = "the best score" if best_score else "a limit on moves"
        if fair:
            raise RulesError(f"a hint for {aim} knows every card, so it cannot be fair")
        position = with_every_card(position, f"{aim} needs every card")
    if best_score:
        check_best_score(position.rules, max_moves)
    view = view_for_hint(position, fair)
    with illegal_move_is_our_bug(position):
        if max_moves is not None and not position.is_won:
            return _hint_within(position, max_moves, limits)
        if position.is_won or not (fair or position.unknown_cards):
            return exact_hint(position, limits, best_score)
        return fair_hint(view, limits)


def view_for_hint(position: Position, fair: bool) -> Position:
    """The position as a hint may know it. With `fair`, each card that is out of sight is ``??``.

    A ``??`` that the player must be able to see raises `UnknownCardsError`.
    """
    on_show = {f"column {n}": column.face_up for n, column in enumerate(position.columns, 1)}
    on_show["the waste"] = position.waste[-1:]
    for place, cards in on_show.items():
        if UNKNOWN in cards:
            raise UnknownCardsError(f"the face-up card of {place} is ??; type in the card you see")
    return position.view() if fair else position


def exact_hint(position: Position, limits: Limits, for_score: bool) -> Hint:
    """The hint when every card is known. Each other play gets its verdict too.

    The hint starts a win or, in a lost game, a line that gets the most cards home. With `for_score`
    it starts the highest-scoring line.
    """
    if position.is_won:
        return Hint(mode="exact", moves=(), text="", reason="", verdict=Verdict.WINNABLE)
    player = PerfectPlayer(limits)
    verdict, most_home, line, end = player.hinted_line(position)

    best = None  # in Vegas, the most cards home are the best score already
    if for_score and position.rules.scoring is Scoring.STANDARD and verdict is not Verdict.UNKNOWN:
        *_, best = ever_better_scores(position, player.clock.limits_left(), keeps_on=False)
    score: int | None
    if best and (best.moves or not best.limit):  # with no moves and no limit, it is best to stop
        line = best.moves
        moves = opening_for_points(position, line)
        score = best.score
    else:
        moves = opening_of(position, line)
        reaches_end = end.is_won or sum(end.foundations) == most_home
        score = end.score if for_score and reaches_end else None

    def verdict_after(play: Play) -> Verdict:
        if verdict is Verdict.UNWINNABLE:
            return verdict
        return player.verdict(position.play(*play), _NODES_FOR_ALTERNATIVE)

    start = _start_of_last_play(moves)
    return Hint(
        mode="exact",
        moves=moves,
        text=in_words(position, moves),
        reason=_reason_text(position.play(*moves[:start]), line[start:]),
        verdict=verdict,
        most_home=most_home,
        score=score,
        alternatives=_others(position, moves, verdict_after),
        limit=best.limit if best else None,
    )


def _start_of_last_play(moves: Moves) -> int:
    """The index at which a hint's last play begins. That play gives the hint its reason.

    It is 0 but in a hint for points, which alone can have several plays.
    """
    ends = [index + 1 for index, move in enumerate(moves[:-1]) if move.moves_a_card]
    return ends[-1] if ends else 0


def _reason_text(position: Position, line: Moves) -> str:
    """Why to make the first play of a line, or nothing if there is no line."""
    return str(reason_for(position, line)) if line else ""


def _hint_within(position: Position, max_moves: int, limits: Limits) -> Hint:
    """The start of a win that is short enough. Each hint leaves fewer moves, so none goes round."""
    clock = Clock(limits)
    found = solve(position, max_moves=max_moves, limits=limits)

    def verdict_after(play: Play) -> Verdict:
        if (left := max_moves - length_of(play)) < 0:
            return Verdict.UNWINNABLE
        for_play = or_usual_nodes(clock.limits_left(), _NODES_FOR_ALTERNATIVE)
        return solve(position.play(*play), max_moves=left, limits=for_play).verdict

    moves = first_play(found.moves)
    return Hint(
        mode="exact",
        moves=moves,
        text=in_words(position, moves),
        reason=_reason_text(position, found.moves),
        verdict=found.verdict,
        alternatives=_others(position, moves, verdict_after) if moves else (),
        limit=None if moves else found.limit,
    )


def _others(
    position: Position, advised: Play, verdict_after: Callable[[Play], Verdict]
) -> tuple[Alternative, ...]:
    """Every play but the `advised` one, best first, each with its `verdict_after`."""
    plays = (play for play in all_plays(position) if play != advised)
    others = [
        Alternative(moves=p, text=in_words(position, p), verdict=verdict_after(p)) for p in plays
    ]
    return tuple(sorted(others, key=lambda it: _BEST_FIRST.index(it.verdict or Verdict.UNKNOWN)))


def fair_hint(view: Position, limits: Limits) -> Hint:
    """The hint for a view: the fair player's next play, and how it and the other plays rate."""
    clock = Clock(limits)
    for_choosing, for_sampling = hint_budgets(limits, view.rules)
    player = FairPlayer(for_choosing, clock)
    line, is_lost, is_plan, ratings = player.hint(view)
    moves = opening_of(view, line)
    rated = _rated(view, moves, ratings.options) if moves else {moves: None}
    ends = [filled_in(view).play(*play) for play in rated]
    shares = [0.0] * len(ends) if is_lost else winnable_shares(view, ends, for_sampling, clock)

    def with_figures(play: Play, share: float) -> Alternative:
        found = Alternative(moves=play, text=in_words(view, play), winnable_share=share)
        option = rated[play]
        if option is None or not player.tries_layouts:
            return found
        chance = 0.0 if is_lost else option.chance
        return dataclasses.replace(found, rating=option.rating, margin=option.margin, chance=chance)

    advised, *others = map(with_figures, rated, shares)
    return Hint(
        mode="fair",
        moves=advised.moves,
        text=advised.text,
        reason=_reason_text(view, line),
        verdict=Verdict.UNWINNABLE if is_lost else None,
        winnable_share=advised.winnable_share,
        alternatives=tuple(sorted(others, key=lambda each: -(each.winnable_share or 0))),
        rating=advised.rating,
        margin=advised.margin,
        chance=ratings.chance,
        advantage=advantage_of(view, line) if is_plan else None,
    )


def _rated(view: Position, advised: Play, options: Sequence[Option]) -> dict[Play, Option | None]:
    """The advised play and then the others worth a mention, each with the best option it opens.

    Plays that open the same option come to the same, so only one of them is kept.
    """
    lines = [each.moves for each in options]
    plays = [advised, *(first_play(line) for line in lines), *distinct_plays(view)]
    opened: set[int | None] = set()
    kinds_kept: set[Hashable] = set()
    rated: dict[Play, Option | None] = {}
    for play in plays:
        if card_and_kind(play) in kinds_kept:
            continue
        best = next((at for at, line in enumerate(lines) if can_open(view, play, line)), None)
        if play is advised:
            if lines and is_safely_home(view, play[-1]):
                best = 0
            if best != 0:  # the hint is not the best option, so ratings would mislead
                options = ()
        elif (best is None and is_idle(view, play)) or (best is not None and best in opened):
            continue
        opened.add(best)
        kinds_kept.add(card_and_kind(play))
        rated[play] = options[best] if options and best is not None else None
    return rated


def play_fairly(position: Position, limits: Limits) -> tuple[Position, list[Move], int]:
    """Follow the fair hints for as long as they can gain. Return the end, the moves and the nodes.

    The limits are turned into a budget of nodes, so the game does not depend on the machine.
    """
    clock = Clock(Limits(cancel=limits.cancel))
    player = FairPlayer(game_budget(limits, position.rules), clock)
    moves: list[Move] = []
    while not clock.limit_reached() and (line := player.line(position.view())):
        position = position.play(*(play := opening_of(position, line)))
        moves += play
    return position, moves, player.nodes
