"""How many of the layouts that fit a view could be won with every card known."""

import itertools
import math
import random
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from klondike_solver.game.moves import Move
from klondike_solver.game.position import Position
from klondike_solver.game.view import filled_in
from klondike_solver.search.exact.driver import Decision, ExactSearch
from klondike_solver.search.kernel.board.cardsets import CARD_COUNT, bit_of
from klondike_solver.search.kernel.board.state import NO_CARD, Layout
from klondike_solver.search.kernel.runtime.jit import Array, records
from klondike_solver.search.limits import Clock, Limits
from klondike_solver.search.packing import pack_positions, redeals_of
from klondike_solver.search.results import Verdict

_ROUND = 16
_MOST_LAYOUTS = 20_000
_MOST_LISTED = 120  # with no more layouts than this, every one is tried
_LAYOUT_LIMITS = Limits(max_nodes=6000)


def cost_of(decision: Decision) -> int:
    """A layout's share of a budget. It has some overhead, and the exact search's nodes are slow."""
    return 50 + 3 * decision.nodes // 2


def winnable_shares(
    exact: ExactSearch,
    view: Position,
    plays: Sequence[Sequence[Move]],
    budget: int,
    clock: Clock,
) -> list[float]:
    """For each play, the share of the same layouts that stay winnable after it.

    A layout that is not decided quickly counts as winnable, so the share errs upwards.
    """
    unseen = [bit_of(card) for card in view.unknown_cards]
    positions = [filled_in(view).play(*play) for play in plays]
    templates = np.asarray(pack_positions(positions))
    wins, tried, nodes = [0] * len(plays), 0, 0
    for orders in _rounds(unseen):
        renaming = renamings(unseen, orders)
        for index, (position, template) in enumerate(zip(positions, templates, strict=True)):
            layouts = renamed(template, renaming)
            for each in exact.decide_all(layouts, view.rules, redeals_of(position), _LAYOUT_LIMITS):
                wins[index] += each.verdict is not Verdict.UNWINNABLE
                nodes += cost_of(each)
        tried += len(orders)
        if nodes >= budget or clock.limit_reached():
            break
    return [count / tried for count in wins]


def shuffled(cards: Sequence[int], generator: random.Random) -> list[int]:
    """The cards in a random order that is the same in every version of Python."""
    return sorted(cards, key=lambda _: generator.random())


def renamings(unseen: Sequence[int], orders: Sequence[Sequence[int]]) -> NDArray[np.int64]:
    """For each order of the unseen cards, a row that gives the card in each card's place."""
    renaming = np.tile([*range(CARD_COUNT), NO_CARD], (len(orders), 1))
    renaming[:, unseen] = orders
    return renaming


def renamed(template: np.void, renaming: NDArray[np.int64]) -> Array[Layout]:
    """A copy of a packed layout for each row of `renamings`."""
    layouts = records(Layout, len(renaming))
    fields = np.asarray(layouts)
    fields[:] = template
    fields["locked"] = renaming[:, template["locked"]]
    fields["stock"] = renaming[:, template["stock"]]
    return layouts


def _rounds(cards: list[int]) -> Iterator[list[Sequence[int]]]:
    if math.factorial(len(cards)) <= _MOST_LISTED:
        yield list(itertools.permutations(cards))
        return
    generator = random.Random(0)  # the same view gets the same layouts, whatever deal it is from
    for _ in range(_MOST_LAYOUTS // _ROUND):
        yield [shuffled(cards, generator) for _ in range(_ROUND)]
