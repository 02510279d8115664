"""Runs the fair kernel in slices: from a view to the line that looks best."""

from typing import Any, NamedTuple

import numpy as np

from klondike_solver.game.cards import DECK, Card
from klondike_solver.game.position import Position
from klondike_solver.game.rules import STOCK_SIZE
from klondike_solver.game.view import has_open_stock
from klondike_solver.search.fair.networks import load_network, network_for, set_rules
from klondike_solver.search.fair.playouts import Playouts
from klondike_solver.search.fair.solved_layouts import SolvedLayouts
from klondike_solver.search.kernel.board.cardsets import bit_of
from klondike_solver.search.kernel.board.state import NO_CARD
from klondike_solver.search.kernel.board.steps import Step
from klondike_solver.search.kernel.fair.lookahead import NOT_STARTED, ROOT, look_ahead
from klondike_solver.search.kernel.fair.planning import DRAW_UNSEEN
from klondike_solver.search.kernel.fair.view import UNSEEN
from klondike_solver.search.kernel.fair.workspace import LINE_SIZE, MOST_DEPTH, new_workspace
from klondike_solver.search.kernel.runtime.cache import compiled
from klondike_solver.search.limits import SLICE, Clock
from klondike_solver.search.packing import redeals_of, set_of

# After looking this many cards ahead, options further than this behind the best are dropped.
_MARGINS = (0.08, 0.04, 0.02, 0.01)
_MOST_LOOKED_PAST = 8

_FEWEST_UNSEEN_TO_SAMPLE = 5  # with fewer, lookahead reaches the end of the game
_LEAST_BUDGET_TO_SAMPLE = 50_000  # with less, luck would decide


class Option(NamedTuple):
    """A way to play until an unseen card turns over. It may end by drawing to one."""

    steps: list[Step]
    then_draws: bool = False


class FairSearch:
    """One thread's fair searcher. The same view and budget give the same answer."""

    def __init__(self) -> None:
        self._work = new_workspace(load_network("draw-3"))
        self._search = self._work.search[0]
        self._run = compiled(look_ahead, self._work, 0, 0)
        self._playouts = Playouts(self._work)
        self._solved = SolvedLayouts()
        self.nodes = 0

    def best_option(self, view: Position, budget: int, clock: Clock) -> Option:
        """Search for about `budget` nodes. Face-down cards are never read."""
        self._set_up(view)
        unseen = len(view.unknown_cards)
        samples = (
            has_open_stock(view)
            and unseen >= _FEWEST_UNSEEN_TO_SAMPLE
            and budget >= _LEAST_BUDGET_TO_SAMPLE
        )
        # Only with the whole stock in reach is a playout cheap enough to run hundreds.
        plays_out = samples and bool(self._search.has_reserve)
        options = self._list_options(plays_out, clock)
        if not options:
            return self._option(0, then_draws=False)
        if plays_out:
            lengths = [len(option.steps) for option in options]
            best = self._playouts.best(self._work, view.rules, lengths, budget, clock)
        elif samples:
            lines = [option.steps for option in options]
            best = self._solved.best(view, lines, self._values(len(options)), budget, clock)
            self.nodes += self._solved.nodes
        else:
            best = self._by_lookahead(min(len(options), _MOST_LOOKED_PAST), unseen, budget, clock)
        self.nodes += int(self._search.nodes)
        return options[best]

    def options(self, view: Position, clock: Clock) -> list[Option]:
        """A view's options, from the highest fitted value down."""
        self._set_up(view)
        return self._list_options(False, clock)

    def _list_options(self, is_thorough: bool, clock: Clock) -> list[Option]:
        self._search.is_thorough = is_thorough
        self._finish(0, 0, clock)
        self._search.is_thorough = False
        steps = np.asarray(self._work.views)["step"][: self._search.option_count]
        return [self._option(at, step == DRAW_UNSEEN) for at, step in enumerate(steps)]

    def _values(self, option_count: int) -> list[float]:
        return [float(value) for value in np.asarray(self._work.views)["value"][:option_count]]

    def _by_lookahead(self, option_count: int, unseen: int, budget: int, clock: Clock) -> int:
        values = dict(enumerate(self._values(option_count)))
        cost_of_each = int(self._search.nodes)
        for depth in range(1, min(unseen, MOST_DEPTH) + 1):
            floor = max(values.values()) - _MARGINS[min(depth, len(_MARGINS)) - 1]
            rivals = [at for at in values if values[at] >= floor]
            before = int(self._search.nodes)
            expected = len(rivals) * cost_of_each * (unseen - depth + 1)
            if len(rivals) == 1 or before + expected > budget:
                break
            deeper = {}
            for at in rivals:
                if self._finish(depth, at, clock):
                    deeper[at] = float(self._search.answer)
            if len(deeper) < len(rivals):
                break
            values, cost_of_each = deeper, (int(self._search.nodes) - before) // len(rivals)
        return max(values, key=values.__getitem__)

    def _finish(self, depth: int, option: int, clock: Clock) -> bool:
        self._search.depth, self._search.level = depth, NOT_STARTED
        while not self._run(self._work, option, self._search.nodes + SLICE):
            if clock.limit_reached():
                return False
        return True

    def _option(self, index: int, then_draws: bool) -> Option:
        length, *steps = np.asarray(self._work.lines)[index * LINE_SIZE :][:LINE_SIZE].tolist()
        return Option(steps[:length], then_draws)

    def _set_up(self, view: Position) -> None:
        stock = view.waste + view.stock
        network = network_for(view.rules.draw, has_open_stock(view))
        self._work = self._work._replace(weights=load_network(network))
        set_rules(self._search, view.rules, network)
        self._search.nodes = 0

        root: Any = self._work.views[ROOT]
        root.tops = [_bit(up[0]) if up else NO_CARD for _, up in view.columns]
        root.depths = [len(down) for down, _ in view.columns]
        root.stock = [*map(_bit, stock), *[NO_CARD] * (STOCK_SIZE - len(stock))]
        root.stock_size, root.waste_size = len(stock), len(view.waste)
        root.redeals = redeals_of(view)
        root.home = set_of(filter(view.is_home, DECK))
        root.loose = set_of(card for _, up in view.columns for card in up[1:])
        root.unseen = set_of(view.unknown_cards)


def _bit(card: Card) -> int:
    return bit_of(card) if card.is_known else UNSEEN
