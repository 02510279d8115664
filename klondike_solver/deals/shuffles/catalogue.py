"""Numbered deals. A seed of a shuffle always gives the same deal."""

import math
import operator
from collections.abc import Callable
from typing import NamedTuple

from klondike_solver.deals.shuffles import others, solvitaire
from klondike_solver.game.cards import DECK, Card
from klondike_solver.game.errors import SeedError, quoted
from klondike_solver.game.position import Position
from klondike_solver.game.rules import DEFAULT_RULES, Rules


class Shuffle(NamedTuple):
    """A way to turn a seed from `lowest` to `highest` into a deck."""

    name: str
    lowest: int
    highest: int
    deck_of: Callable[[int], list[Card]]

    def check(self, seed: int) -> int:
        """The seed as an int, or `SeedError` if this shuffle has no such deal."""
        try:
            number = operator.index(seed)
        except TypeError:
            raise SeedError(f"a seed is a whole number, not {quoted(str(seed))}") from None
        if not self.lowest <= number <= self.highest:
            raise SeedError(
                f"seed {number} is out of range: the {self.name} shuffle "
                f"has seeds {self.lowest} to {self.highest}"
            )
        return number


DEFAULT_SHUFFLE = "solvitaire"
SHUFFLES = {
    shuffle.name: shuffle
    for shuffle in [
        Shuffle(DEFAULT_SHUFFLE, 0, 2**32 - 1, solvitaire.deck_of),
        Shuffle("greenfelt", 1, 2**31 - 2, others.greenfelt),
        Shuffle("microsoft", 0, math.factorial(len(DECK)) - 1, others.microsoft),
        Shuffle("windows-xp", 0, 2**15 - 1, others.windows_xp),
        Shuffle("pysol", 1, 10**20 - 1, others.pysol),
        Shuffle("pysol-ms", 1, 2**31 - 1, others.pysol_ms),
        Shuffle("kpat", 1, 2**31 - 1, others.kpat),
        Shuffle("klondike-solver", 1, 2**31 - 1, others.klondike_solver),
    ]
}


def shuffle_named(name: str) -> Shuffle:
    """The shuffle with this name, or `SeedError`."""
    if not isinstance(name, str) or name not in SHUFFLES:
        raise SeedError(
            f"there is no shuffle {quoted(str(name))}; choose from {', '.join(SHUFFLES)}"
        )
    return SHUFFLES[name]


def deal(seed: int, rules: Rules = DEFAULT_RULES, *, shuffle: str = DEFAULT_SHUFFLE) -> Position:
    """The opening position of deal number `seed`."""
    chosen = shuffle_named(shuffle)
    return Position.from_deck(chosen.deck_of(chosen.check(seed)), rules)
