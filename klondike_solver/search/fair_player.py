"""The fair player. It is handed a view, which does not contain the hidden cards.

Its time is turned into a budget of nodes, so that its answers repeat exactly.
"""

import functools
from typing import NamedTuple

from ..engine import fair
from ..engine.limits import SHORT_MEMORY, Clock, Limits, Verdict
from ..game.bounds import cards_needed, most_points
from ..game.cards import KING, SUITS, UNKNOWN
from ..game.game import filled_in
from ..game.goals import is_within, ways_to
from ..game.moves import REDEAL, Move, MoveKind, Moves, to_column, to_foundation
from ..game.plays import Play, first_play, is_safely_home, with_cheapest_redeals
from ..game.position import Position, without_worrying_back
from ..game.rules import Rules
from ..game.scoring import Event, needs_points
from ..kernel.protocol import LEAST_BUDGET
from .lines import line_to_progress, with_this_pass_first
from .perfect_player import PerfectPlayer
from .solver import shorter_line

ENDGAME_LIMITS = Limits(max_nodes=1_000_000, memory=SHORT_MEMORY)

# For results files. Raise them with any change to the moves that the player chooses.
_VERSION = 3
_VERSION_FOR_POINTS = 4

_NODES_PER_SECOND = 2_000_000  # a pace that most machines keep, so that the clock rarely decides
_MOST_SECONDS = 1e6
_DECISIONS_IN_A_GAME = 20
_SURE_WIDTH = 100
_LONGEST_SURE_LINE = 150


class Budgets(NamedTuple):
    """The nodes that the fair player takes when no limit is given."""

    with_limited_passes: int  # these three are for one decision
    at_draw_1: int
    at_other_draws: int
    for_sampling: int  # for a hint's winnable shares


USUAL_BUDGETS = Budgets(
    with_limited_passes=100_000, at_draw_1=300_000, at_other_draws=200_000, for_sampling=1_000_000
)


class TapCosts(NamedTuple):
    """What one tap costs, as a share of the best rating, and what other things count as in taps."""

    tap: float
    redeal: int  # on top of its own, for the points that it takes
    stock_card: int  # what playing one saves later, as it need not be drawn again


_COSTS_AT_DRAW_1 = TapCosts(tap=0.0007, redeal=4, stock_card=2)
_COSTS_AT_OTHER_DRAWS = TapCosts(tap=0.001, redeal=2, stock_card=2)
_HASTE_WITH_UNDO = 10  # a tap costs this many times as much, if a wrong guess can be undone


class FairPlayer:
    """Chooses moves from what a player knows, with a `budget` of nodes for each decision.

    It remembers nothing that could change a choice. If it `may_undo`, a wrong guess costs only
    taps, so it takes more risks to save them.
    """

    def __init__(self, budget: int, clock: Clock, may_undo: bool = False) -> None:
        self._budget = budget
        self._clock = clock
        self._may_undo = may_undo
        self.tries_layouts = budget >= LEAST_BUDGET
        self.nodes = 0
        self.options = functools.cache(self._options)
        self.plan = functools.cache(self._plan)
        self.sure_line = functools.cache(lambda view: sure_line(view, clock))

    def line(self, view: Position) -> list[Move]:
        """What to play now, and what is meant to follow. Empty if nothing useful is left.

        Draws cannot go round in circles. After a redeal they change nothing about what can be
        reached, so they change no rating, and each makes the chosen option cheaper than it was.
        Before it they run out, as limited passes do.
        """
        if view.is_won:
            return []
        if not (plan := self.plan(view)):
            return _endgame(view)
        line = line_to_progress(view, self.plan, lambda _: True, trusts_draws=True)
        return plan if line and plan[: len(line)] == line else line

    def _options(self, view: Position) -> list[fair.Option]:
        """The view's options, from the best down. With at most one unseen card there are none."""
        if len(view.unknown_cards) <= 1:
            return []
        if sure := self.sure_line(view):
            return [fair.Option(tuple(sure), 1.0, 0.0)]
        options, nodes = fair.rated_options(view, self._budget, self._clock)
        self.nodes += nodes
        options = _with_points_charged(view, options)
        return with_taps_charged(view, options, _HASTE_WITH_UNDO if self._may_undo else 1)

    def _plan(self, view: Position) -> list[Move]:
        """A sure way to the goal, a safe card, or else the best option. Empty if there is none."""
        if (sure := self.sure_line(view)) or view.is_won:
            return [*sure]
        if needs_points(view.rules) and len(view.unknown_cards) <= 1:
            return []  # even a safe card may cost points or end the game, so the solver chooses
        if (safe := self._at_once(view)) or not (options := self.options(view)):
            return safe
        if needs_points(view.rules):
            return [*with_cheapest_redeals(view, with_this_pass_first(view, options[0].moves))]
        moves = [*with_this_pass_first(view, options[0].moves)]
        return self._card_on_the_way(view, first_play(moves)) or moves

    def _at_once(self, view: Position) -> list[Move]:
        """A move that is good enough to make with no search, if there is one."""
        return safe_move(view) or (handy_move(view) if self._may_undo else [])

    def _card_on_the_way(self, view: Position, play: Play) -> list[Move]:
        """At Draw 1, the first card worth playing at once that `play` would pass.

        Return the draws that lead to it, and its move.
        """
        if view.rules.draw > 1:
            return []
        for count, move in enumerate(play, 1):
            if move.moves_a_card:
                break
            view = view.play(move)
            if found := self._at_once(view):
                return [*play[:count], *found]
        return []


def sure_line(view: Position, clock: Clock, max_moves: int | None = None) -> Moves:
    """A line that meets a goal whatever the unknown cards are, if a narrow sweep finds one."""
    if not view.rules.goal or view.is_won or len(unknown := view.unknown_cards) <= 1:
        return ()
    known = [
        min((c.rank for c in unknown if c.suit == suit), default=KING + 1) - 1 for suit in SUITS
    ]
    ways = [way for way in ways_to(view.rules.goal) if is_within(way, known)]
    if not ways or sum(known) < cards_needed(view):
        return ()
    fixed_work = Clock(Limits(cancel=clock.limits.cancel))
    longest = _LONGEST_SURE_LINE if max_moves is None else min(max_moves, _LONGEST_SURE_LINE)
    return shorter_line(view, longest + 1, _SURE_WIDTH, fixed_work, ways).moves


def _with_points_charged(view: Position, options: list[fair.Option]) -> list[fair.Option]:
    """For a goal of points, rate each option down by the share of the spare points that it uses."""
    if not needs_points(view.rules) or not options:
        return options
    ends = (filled_in(view).play(*with_cheapest_redeals(view, each.moves)) for each in options)
    spare = [max(_points_in_hand(end), 0) + Event.WASTE_TO_COLUMN.points for end in ends]
    kept = (each / max(spare) for each in spare)
    net = [it._replace(rating=it.rating * share) for it, share in zip(options, kept, strict=True)]
    return sorted(net, key=lambda each: -each.rating)


def _points_in_hand(position: Position) -> float:
    """The points beyond the goal's that a win would have, if it lost none from here."""
    return most_points(without_worrying_back(position)) - (position.rules.goal.points or 0)


def with_taps_charged(
    view: Position, options: list[fair.Option], haste: float
) -> list[fair.Option]:
    """The options from the best down, once each has been charged for the taps that it takes.

    The one that then leads keeps its rating, and the others lose what their extra taps cost. With
    limited passes the stock is gone through whatever is played, so nothing is charged.
    """
    if view.rules.passes is not None or not options:
        return options
    costs = _COSTS_AT_DRAW_1 if view.rules.draw == 1 else _COSTS_AT_OTHER_DRAWS
    in_stock = {*view.stock, *view.waste}
    scale = haste * costs.tap * options[0].rating

    def cost(option: fair.Option) -> float:
        taps = sum(move.kind is not MoveKind.TO_FOUNDATION for move in option.moves)
        taps += costs.redeal * option.moves.count(REDEAL)
        taps += sum(view.is_home(move.card) for move in option.moves if move.column)
        return scale * (taps - costs.stock_card * len(in_stock & {m.card for m in option.moves}))

    net = [each._replace(rating=each.rating - cost(each)) for each in options]
    net.sort(key=lambda each: -each.rating)
    least = cost(net[0])
    return [each._replace(rating=max(each.rating + least, 0.0)) for each in net]


def _endgame(view: Position) -> list[Move]:
    """The start of a win, or else of the most cards home, when nothing is left to guess."""
    player = PerfectPlayer(ENDGAME_LIMITS)
    position = filled_in(view)
    wins = player.verdict(position) is Verdict.WINNABLE
    moves = list(player.winning_line(position) if wins else player.homeward_line(position))
    for index, move in enumerate(moves):
        if view.why_illegal(move):  # a deduced card must be shown first
            return moves[:index]
        view = view.play(move)
    return moves


def safe_move(view: Position) -> list[Move]:
    """The move home of a card on show that nothing need lie on, if there is one.

    It takes no search.
    """
    cards = [up[-1] for _, up in view.columns if up]
    if view.rules.draw == 1 and not needs_points(view.rules):
        cards += view.waste[-1:]
    moves = (to_foundation(card) for card in sorted(cards) if card.is_known)
    return [move for move in moves if is_safely_home(view, move) and not view.why_illegal(move)][:1]


def handy_move(view: Position) -> list[Move]:
    """At Draw 1, any move of the waste's card home, or to a place that its twin can spare."""
    card = view.waste[-1] if view.waste else UNKNOWN
    if view.rules.draw > 1 or view.rules.passes is not None or not card.is_known:
        return []
    if not view.why_illegal(to_foundation(card)):
        return [to_foundation(card)]
    if view.rules.build != "alternate":
        return []
    places = [number for number, column in enumerate(view.columns, 1) if column.accepts(card)]
    is_twin_placed = view.is_home(card.twin) or any(card.twin in up[1:] for _, up in view.columns)
    needed = 1 if is_twin_placed else 2
    is_spare = card.rank != KING and len(places) >= needed
    return [to_column(card, places[0])] if is_spare else []


def _share(limits: Limits, parts: int, usual: int) -> int:
    """One of so many `parts` of the nodes that the limits allow, or else the `usual` number."""
    allowed = [] if limits.max_nodes is None else [limits.max_nodes]
    if limits.time_limit is not None:
        allowed.append(int(min(limits.time_limit, _MOST_SECONDS) * _NODES_PER_SECOND))
    return min(allowed) // parts if allowed else usual


def fair_version(rules: Rules) -> int:
    """A number that changes whenever the player's games under these rules do."""
    return _VERSION_FOR_POINTS if needs_points(rules) else _VERSION


def usual_budget(rules: Rules) -> int:
    """The nodes for one decision, if no limit is given."""
    if rules.passes is not None:
        return USUAL_BUDGETS.with_limited_passes
    return USUAL_BUDGETS.at_draw_1 if rules.draw == 1 else USUAL_BUDGETS.at_other_draws


def hint_budgets(limits: Limits, rules: Rules) -> tuple[int, int]:
    """The nodes for choosing one hint, and for sampling its layouts."""
    return _share(limits, 2, usual_budget(rules)), _share(limits, 2, USUAL_BUDGETS.for_sampling)


def game_budget(limits: Limits, rules: Rules) -> int:
    """The nodes for each decision, if the limits are for a whole game."""
    return _share(limits, _DECISIONS_IN_A_GAME, usual_budget(rules))
