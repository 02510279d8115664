"""The ladder: the real game, and easier ones. Each game is a *rung*.

One kind of easier rung lets only the first few stock cards obey the draw rule. The rest are a
*reserve*, playable at any time. It is far smaller to search, because reserve cards move only as
support. With no card left to obey the rule, the game is exactly Draw 1 with unlimited passes.

Below that are rungs with *free* cards. A loss is mostly due to a few neighbouring kinds, but which
ones differs from deal to deal. So each of these rungs sets all but one group of kinds free.

All the rungs keep a ban on worrying back: without it they could prove no loss that it causes.
"""

from typing import NamedTuple

from klondike_solver.game.cards import ACE, DECK, KING
from klondike_solver.game.rules import STOCK_SIZE, Rules
from klondike_solver.search.kernel.board.cardsets import ALL_CARDS, NO_CARDS, Cards
from klondike_solver.search.kernel.board.stock import UNLIMITED
from klondike_solver.search.packing import set_of


def _ranks(low: int, high: int) -> Cards:
    return set_of(card for card in DECK if low <= card.rank <= high)


# The cards that can ever lie in one run with a black king, and those that can with a red one.
_BLACK_KINGS_RUN = set_of(card for card in DECK if card.is_red != card.rank % 2)
_RED_KINGS_RUN = ALL_CARDS & ~_BLACK_KINGS_RUN

# The cards that are not free, and the nodes that a state must cost before it is relaxed to there.
_NOT_FREE = (
    (_BLACK_KINGS_RUN, 40),
    (_RED_KINGS_RUN, 40),
    (_ranks(8, KING), 40),
    (_ranks(5, 10), 60),
    (_ranks(6, KING), 200),
    (_ranks(ACE, 10), 300),
    (_BLACK_KINGS_RUN | _ranks(9, KING), 300),
    (_RED_KINGS_RUN | _ranks(9, KING), 300),
)
_ORDERED_COUNTS = (12, 6)
_WAIT = 70
_WAIT_IN_LAST_PASS = 1000


class RungRules(NamedTuple):
    """The settings that the kernel's `Rung` starts with."""

    ordered_count: int
    redeals: int
    worry_back: bool
    free: Cards
    usual_wait: int
    easier: int


def ladder_for(rules: Rules, redeals: int) -> list[RungRules]:
    """The rungs for a position with this many redeals left."""
    if rules.draw == 1 and redeals == UNLIMITED:
        counts: tuple[int, ...] = ()
    elif redeals == UNLIMITED:
        counts = STOCK_SIZE, *_ORDERED_COUNTS
    else:  # the fewer the passes, the less a game with a reserve can prove
        counts = STOCK_SIZE, *(_ORDERED_COUNTS[1:] if redeals else ())
    wait = _WAIT if redeals else _WAIT_IN_LAST_PASS
    rungs = [
        RungRules(count, redeals, rules.worry_back, NO_CARDS, wait, 2 << number)
        for number, count in enumerate(counts)
    ]

    first = len(rungs) + 1
    for kept, usual_wait in [(ALL_CARDS, wait), *_NOT_FREE]:
        easier = sum(
            1 << number
            for number, (fewer, _) in enumerate(_NOT_FREE, first)
            if fewer != kept and not fewer & ~kept
        )
        free = ALL_CARDS & ~kept
        rungs.append(RungRules(0, UNLIMITED, rules.worry_back, free, usual_wait, easier))
    return rungs
