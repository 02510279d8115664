"""Successive elimination: try options on the same layouts, and drop those that fall behind."""

import math
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

import numpy as np

_FIRST_ROUNDS = 4
_FIRST_LAYOUTS = 64
_STANDARD_ERRORS = 2.0
_NEGLIGIBLE = 0.001  # a gain in the chance of winning


class Round(NamedTuple):
    """An option's mean result over a few layouts, and what that cost."""

    result: float
    nodes: int


class KeptRounds:
    """An option comes up again after each of its moves, so its rounds are kept until a card turns.

    Charge a kept round to the budget as if it were run, so that it never changes an answer.
    """

    def __init__(self) -> None:
        self._rounds: dict[tuple[bytes, int], Round] = {}
        self._situation: Hashable = None

    def keep_for(self, situation: Hashable) -> None:
        """Forget every round, unless the rules and unseen cards are as they were."""
        if situation != self._situation:
            self._situation = situation
            self._rounds.clear()

    def get(self, end: bytes, number: int, run: Callable[[], Round]) -> Round:
        """That round of the option that leads to `end`, which is run only the first time."""
        if (end, number) not in self._rounds:
            self._rounds[end, number] = run()
        return self._rounds[end, number]


def best_by_elimination(
    rivals: Sequence[int],
    round_size: int,
    result_of: Callable[[int, int], float],
    must_stop: Callable[[], bool],
) -> int:
    """The rival with the best mean of ``result_of(rival, round)``, or the first if none is run.

    A rival is dropped once it is unlikely to beat the leader by more than a negligible amount.
    So options that come to the same thing are settled as quickly as bad ones.
    """
    results: dict[int, list[float]] = {rival: [] for rival in rivals}
    leader, rounds = rivals[0], 0
    check_at = max(_FIRST_ROUNDS, math.ceil(_FIRST_LAYOUTS / round_size))
    while len(results) > 1 and not must_stop():
        for rival, so_far in results.items():
            so_far.append(result_of(rival, rounds))
        rounds += 1
        leader = max(results, key=lambda rival: sum(results[rival]))
        if rounds == check_at:
            results = {
                rival: so_far
                for rival, so_far in results.items()
                if rival == leader or _might_beat(so_far, results[leader])
            }
            check_at += check_at // 2
    return leader


def _might_beat(these: list[float], those: list[float]) -> bool:
    gains = np.subtract(these, those)
    standard_error = gains.std(ddof=1) / math.sqrt(len(gains))
    return bool(gains.mean() + _STANDARD_ERRORS * standard_error > _NEGLIGIBLE)
