"""What a search answers."""

from dataclasses import dataclass
from enum import StrEnum

from klondike_solver.game.moves import Move, length_of
from klondike_solver.search.limits import Limit


class Verdict(StrEnum):
    """Whether a position can be won. `UNWINNABLE` is proved; `UNKNOWN` means a limit was hit."""

    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


@dataclass(frozen=True, kw_only=True)
class Result:
    """The answer for one position.

    `moves` wins it, and is empty for any other verdict. `minimal` is true only if no shorter win
    exists, by proof. `score` is the score after `moves`. `limit` is what cut the work short.
    """

    verdict: Verdict
    moves: tuple[Move, ...] = ()
    minimal: bool = False
    score: int
    nodes: int
    seconds: float
    limit: Limit | None = None

    @property
    def length(self) -> int:
        """The number of moves, not counting redeals."""
        return length_of(self.moves)


@dataclass(frozen=True, kw_only=True)
class BestScore(Result):
    """The highest-scoring win found or, in a lost game, a line that gets the most cards home.

    `cards_home` is the count after `moves`. `optimal` is true only by proof: no win scores more or,
    in a lost game, no line gets more cards home.
    """

    cards_home: int
    optimal: bool = False
