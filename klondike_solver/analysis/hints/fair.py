"""Hints, and whole games, that never look at a hidden card."""

from klondike_solver.analysis.hints.advice import Alternative, Hint
from klondike_solver.analysis.hints.reasons import reason_for
from klondike_solver.analysis.wording import in_words
from klondike_solver.game.moves import length_of
from klondike_solver.game.position import Position
from klondike_solver.game.view import players_view
from klondike_solver.search.exact.driver import ExactSearch, exact_search
from klondike_solver.search.fair.budget import game_budget, hint_budgets
from klondike_solver.search.fair.driver import FairSearch
from klondike_solver.search.fair.player import FairPlayer
from klondike_solver.search.fair.sampling import winnable_shares
from klondike_solver.search.limits import Clock, Limits
from klondike_solver.search.lines.plays import all_plays, first_play


def fair_hint(view: Position, limits: Limits) -> Hint:
    """The fair player's next play, and the share of layouts that each play keeps winnable."""
    exact, fair = exact_search(limits.memory), FairSearch()
    clock = Clock(limits)
    for_choosing, for_sampling = hint_budgets(limits, view.rules)
    line = FairPlayer(exact, fair, for_choosing, clock).line(view)
    moves = first_play(line)
    others = [play for play in all_plays(view) if play != moves] if moves else []
    share, *shares = winnable_shares(exact, view, [moves, *others], for_sampling, clock)
    ranked = sorted(zip(others, shares, strict=True), key=lambda pair: -pair[1])
    return Hint(
        mode="fair",
        moves=moves,
        text=in_words(view, moves),
        reason=reason_for(view, line) if line else "",
        winnable_share=share,
        alternatives=tuple(
            Alternative(moves=play, text=in_words(view, play), winnable_share=share)
            for play, share in ranked
        ),
    )


def has_useful_move(position: Position, limits: Limits) -> bool:
    """Whether a fair hint would have anything to offer. This takes no lookahead."""
    player = FairPlayer(exact_search(limits.memory), FairSearch(), 0, Clock(limits))
    return bool(player.line(players_view(position)))


def play_fairly(
    position: Position, exact: ExactSearch, fair: FairSearch, limits: Limits
) -> tuple[Position, int]:
    """Make the moves of each fair hint until there are none, and return the end and the length.

    The limits are turned into a node budget, so the game does not depend on the machine.
    """
    clock = Clock(Limits(cancel=limits.cancel))
    player = FairPlayer(exact, fair, game_budget(limits, position.rules), clock)
    length = 0
    while not clock.limit_reached() and (line := player.line(players_view(position))):
        moves = first_play(line)
        position, length = position.play(*moves), length + length_of(moves)
    return position, length
