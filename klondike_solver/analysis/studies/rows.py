"""The units of a study: what is asked, the pieces that workers get, and what they answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from klondike_solver.game.rules import Rules
from klondike_solver.search.results import Limit, Limits

if TYPE_CHECKING:
    from klondike_solver.deals.bulk import Decks


@dataclass(frozen=True)
class Job:
    """What to do with every deal."""

    rule_sets: tuple[Rules, ...]
    limits: Limits
    verify: bool = False


class Chunk(NamedTuple):
    """Some deals for one worker."""

    numbers: Sequence[int]
    decks: "Decks"


class Row(NamedTuple):
    """One deal under one rule set, which is given by its place in the job."""

    deal: int
    rule_set: int
    verdict: str
    nodes: int
    limit: Limit | None = None
