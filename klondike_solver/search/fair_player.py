"""The fair player. It is handed a view, which does not contain the hidden cards.

Its time is turned into a budget of nodes, so that its answers repeat exactly.
"""

import functools

from ..engine import exact, fair
from ..engine.limits import SHORT_MEMORY, Clock, Limits, Verdict
from ..game.cards import DECK
from ..game.game import filled_in
from ..game.moves import REDEAL, Move, MoveKind, Moves, to_foundation
from ..game.plays import all_plays, first_play, is_safely_home, stock_plays
from ..game.position import Position
from ..game.rules import Rules
from .lines import line_to_progress, with_this_pass_first

_ENDGAME_LIMITS = Limits(max_nodes=1_000_000, memory=SHORT_MEMORY)

FAIR_VERSION = 2  # in results files. Raise it with any change to the moves that the player chooses.

_NODES_PER_SECOND = 2_000_000  # a pace that most machines keep, so that the clock rarely decides
_MOST_SECONDS = 1e6
_USUAL_WITH_LIMITED_PASSES = 100_000
_USUAL_AT_DRAW_1 = 300_000
_USUAL_AT_OTHER_DRAWS = 200_000
_USUAL_SAMPLING = 1_000_000
_DECISIONS_IN_A_GAME = 20


class FairPlayer:
    """Chooses moves from what is known. It remembers nothing that could change a choice."""

    def __init__(self, budget: int, clock: Clock, reads_only_tops: bool = False) -> None:
        self._settings = budget, clock, reads_only_tops
        self.nodes = 0
        self.options = functools.cache(self._options)
        self.plan = functools.cache(self._plan)

    def line(self, view: Position) -> Moves:
        """What to play now, and what is meant to follow. Empty if nothing useful is left.

        Draws cannot go round in circles. After a redeal they change nothing about what can be
        reached, so they change no choice; before it they run out, as limited passes do.
        """
        plan = self.plan(view)
        is_endgame = not _safe_move(view) and not self.options(view)
        target = _most_home(view) if is_endgame else len(DECK)

        def keeps_the_target(after: Position) -> bool:
            return not is_endgame or _most_home(after) >= target

        line = line_to_progress(view, self.plan, keeps_the_target, True, target)
        return plan if line and plan[: len(line)] == line else line

    def _options(self, view: Position) -> list[fair.Option]:
        """From the best down. There are none if at most one card is unseen, as all is known."""
        if len(view.unknown_cards) <= 1:
            return []
        options, nodes = fair.rated_options(view, *self._settings)
        self.nodes += nodes
        return options

    def _plan(self, view: Position) -> list[Move]:
        if move := _safe_move(view):
            return move
        options = self.options(view)
        moves = [*with_this_pass_first(view, options[0].moves if options else _endgame(view))]
        return (_safe_card_ahead(view) if REDEAL in first_play(moves) else []) or moves


def _best_ending(view: Position, wants_line: bool) -> exact.Decision:
    """A win, or else the most cards home, with stand-ins for the unseen cards."""
    decide = functools.partial(exact.decide, filled_in(view), _ENDGAME_LIMITS, is_patient=True)
    win = decide(wants_line=wants_line)
    if win.verdict is Verdict.WINNABLE:
        return win._replace(cards_home=len(DECK))
    return decide(counts_home=True, wants_line=wants_line)


def _most_home(view: Position) -> int:
    return _best_ending(view, wants_line=False).cards_home or 0


def _endgame(view: Position) -> Moves:
    """When the unseen cards are deduced or out of reach: a win, or the most cards home."""
    best = _best_ending(view, wants_line=True)
    most = best.cards_home or 0
    for play in all_plays(view) if most < len(DECK) else ():
        if play[-1].kind is MoveKind.TO_FOUNDATION and _most_home(view.play(*play)) >= most:
            return play
    return _up_to_unknown_card(view, best.moves) if most > sum(view.foundations) else ()


def _safe_move(view: Position) -> list[Move]:
    """A card on show that can go home at no cost, which takes no search."""
    cards = [up[-1] for _, up in view.columns if up]
    cards += view.waste[-1:] if view.rules.draw == 1 else ()
    moves = (to_foundation(card) for card in sorted(cards) if card.is_known)
    return [move for move in moves if is_safely_home(view, move) and not view.why_illegal(move)][:1]


def _safe_card_ahead(view: Position) -> list[Move]:
    """At Draw 1, a safe card still to come in this pass. Left, it would cost a redeal later."""
    for play in stock_plays(view) if view.rules.draw == 1 else ():
        if REDEAL not in play and is_safely_home(view, play[-1]):
            return list(play)
    return []


def _up_to_unknown_card(view: Position, moves: Moves) -> Moves:
    """The moves that can be made before a deduced card must be shown."""
    for index, move in enumerate(moves):
        if view.why_illegal(move):
            return moves[:index]
        view = view.play(move)
    return moves


def _share(limits: Limits, parts: int, usual: int) -> int:
    allowed = [] if limits.max_nodes is None else [limits.max_nodes]
    if limits.time_limit is not None:
        allowed.append(int(min(limits.time_limit, _MOST_SECONDS) * _NODES_PER_SECOND))
    return min(allowed) // parts if allowed else usual


def _usual_decision(rules: Rules) -> int:
    if rules.passes is not None:
        return _USUAL_WITH_LIMITED_PASSES
    return _USUAL_AT_DRAW_1 if rules.draw == 1 else _USUAL_AT_OTHER_DRAWS


def hint_budgets(limits: Limits, rules: Rules) -> tuple[int, int]:
    """The nodes for choosing one hint, and for sampling its layouts."""
    return _share(limits, 2, _usual_decision(rules)), _share(limits, 2, _USUAL_SAMPLING)


def game_budget(limits: Limits, rules: Rules) -> int:
    """The nodes for each decision, if the limits are for a whole game."""
    return _share(limits, _DECISIONS_IN_A_GAME, _usual_decision(rules))
