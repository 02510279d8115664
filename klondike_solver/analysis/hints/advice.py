"""What a hint says."""

from dataclasses import dataclass
from typing import Literal

from klondike_solver.game.moves import Move
from klondike_solver.search.results import Verdict


@dataclass(frozen=True, kw_only=True)
class Alternative:
    """Another thing to play. An exact hint gives its `verdict`; a fair one its `winnable_share`."""

    moves: tuple[Move, ...]
    text: str
    verdict: Verdict | None = None
    winnable_share: float | None = None


@dataclass(frozen=True, kw_only=True)
class Hint:
    """What to play now: any draws, then one card. No moves means that nothing useful is left.

    `text` is `moves` in a player's words, and `reason` is what they achieve. An exact hint has the
    position's `verdict`. A fair one has a `winnable_share`: the share of the possible layouts that
    stay winnable after `moves`, which is an upper bound on the player's chance.

    In a lost position, `most_home` is the most cards that can get home, by proof. A hint for the
    best score has the `score` that its line ends with.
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
