"""The fair player. It is handed a view, which does not contain the hidden cards."""

import contextlib
import dataclasses
from collections.abc import Hashable, Sequence

from klondike_solver.game.errors import MoveError
from klondike_solver.game.moves import REDEAL, Move, MoveKind, to_foundation
from klondike_solver.game.position import Position
from klondike_solver.game.view import filled_in, has_open_stock
from klondike_solver.search.exact.driver import ExactSearch
from klondike_solver.search.fair.driver import FairSearch
from klondike_solver.search.kernel.board.steps import HOMEWARD, Step
from klondike_solver.search.limits import Clock, Limits
from klondike_solver.search.lines.plays import all_plays, first_play, identity, is_safe, stock_plays
from klondike_solver.search.lines.progress import line_to_progress
from klondike_solver.search.lines.redeals import with_this_pass_first
from klondike_solver.search.lines.tidying import tidy_win, without_loops, without_round_trips
from klondike_solver.search.lines.unpacking import card_moved_by, follow
from klondike_solver.search.results import Verdict

_ENDGAME_LIMITS = Limits(max_nodes=1_000_000)


class FairPlayer:
    """Chooses moves from what can be seen. It remembers nothing that could change a choice."""

    def __init__(self, exact: ExactSearch, fair: FairSearch, budget: int, clock: Clock) -> None:
        self._exact, self._fair, self._budget, self._clock = exact, fair, budget, clock
        self._plans: dict[Hashable, list[Move]] = {}

    def line(self, view: Position) -> Sequence[Move]:
        """What to play now, and what is meant to follow. Empty if nothing useful is left.

        Draws cannot go round in circles. After a redeal they change nothing about what can be
        reached, so they change no choice; before it they run out, as limited passes do.
        """

        def keeps_a_known_win(after: Position) -> bool:
            return self._is_known_win(after) or not self._is_known_win(view)

        line = line_to_progress(view, self._plan, keeps_a_known_win, trusts_draws=True)
        plan = self._plan(view)
        return plan if line and plan[: len(line)] == line else line

    def _plan(self, view: Position) -> list[Move]:
        if (key := identity(view)) not in self._plans:
            plan = _safe_move(view) or self._known_win(view) or self._best_guess(view)
            plan = [*with_this_pass_first(view, plan or _any_move_home(view))]
            is_redeal_next = REDEAL in first_play(plan)
            self._plans[key] = (_safe_card_ahead(view) if is_redeal_next else []) or plan
        return self._plans[key]

    def _is_known_win(self, view: Position) -> bool:
        """With at most one card unseen, all is known and the exact search can take over."""
        if len(view.unknown_cards) > 1:
            return False
        decision = self._exact.decide(_rewound(filled_in(view)), _ENDGAME_LIMITS)
        return decision.verdict is Verdict.WINNABLE

    def _known_win(self, view: Position) -> list[Move]:
        if not self._is_known_win(view):
            return []
        moves = tidy_win(filled_in(view), self._exact.winning_steps()).moves
        return _up_to_unknown_card(view, moves)

    def _best_guess(self, view: Position) -> list[Move]:
        steps, then_draws = self._fair.best_option(_rewound(view), self._budget, self._clock)
        line = without_round_trips(view, steps)
        if _turns_a_card(view, line.position):
            line = follow(view, _without_needless_moves_home(view, line.steps))
        if then_draws:
            line.draw_to_unknown_card()
        return without_loops(line).moves


def _safe_move(view: Position) -> list[Move]:
    """A card on show that can go home at no cost, which takes no search."""
    cards = [up[-1] for _, up in view.columns if up]
    cards += view.waste[-1:] if view.rules.draw == 1 else ()
    moves = (to_foundation(card) for card in sorted(cards) if card.is_known)
    return [move for move in moves if is_safe(view, move.card) and not view.why_illegal(move)][:1]


def _safe_card_ahead(view: Position) -> list[Move]:
    """At Draw 1, a safe card still to come in this pass. Left, it would cost a redeal later."""
    for play in stock_plays(view) if view.rules.draw == 1 else ():
        move = play[-1]
        if REDEAL not in play and move.kind is MoveKind.TO_FOUNDATION and is_safe(view, move.card):
            return list(play)
    return []


def _any_move_home(view: Position) -> list[Move]:
    """The search leaves an open stock's cards until they are needed, which in a loss is never."""
    plays = (play for play in all_plays(view) if play[-1].kind is MoveKind.TO_FOUNDATION)
    return list(next(plays, ()))


def _rewound(view: Position) -> Position:
    """The view with its waste back in the stock, if just the same cards can be reached then."""
    is_in_step = not view.stock or len(view.waste) % view.rules.draw == 0
    if is_in_step and has_open_stock(view):
        return dataclasses.replace(view, stock=view.waste + view.stock, waste=())
    return view


def _up_to_unknown_card(view: Position, moves: list[Move]) -> list[Move]:
    """The moves that can be made before a deduced card must be shown."""
    for index, move in enumerate(moves):
        if view.why_illegal(move):
            return moves[:index]
        view = view.play(move)
    return moves


def _turns_a_card(before: Position, after: Position) -> bool:
    pairs = zip(before.columns, after.columns, strict=True)
    return any(len(new.face_down) < len(old.face_down) for old, new in pairs)


def _without_needless_moves_home(view: Position, steps: list[Step]) -> list[Step]:
    """The steps, less the moves home that the search forces but that can just as well wait.

    Those are a loose card's, which could be undone, and any from an open stock at Draw 1.
    """
    can_wait = {card for _, up in view.columns for card in up[1:] if view.rules.worry_back}
    if view.rules.draw == 1 and view.rules.passes is None:
        can_wait.update(view.stock + view.waste)
    for index in reversed(range(len(steps))):
        if steps[index] & HOMEWARD and card_moved_by(steps[index]) in can_wait:
            shorter = steps[:index] + steps[index + 1 :]
            with contextlib.suppress(MoveError):
                follow(view, shorter)
                steps = shorter
    return steps
