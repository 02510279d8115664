"""Turn a rating into the chance of a win, which is how often the fair player wins from there.

A rating is only good for comparing options: the solver, which sees every card of a layout, wins
more often than a player can. So the chance is a logistic regression on how games really ended.
`benchmarks/fair_games.py` fits the weights, which must be done again after a change to the player.
"""

import math

from ..engine import exact
from ..engine.limits import Verdict
from ..game.cards import DECK
from ..game.game import has_open_stock
from ..game.position import Position, face_down_count
from ..search.fair_player import ENDGAME_LIMITS, FairPlayer

WEIGHTS = {
    "draw 1": (0.974, 1.333, -1.774, -0.88, -0.258, 1.42),
    "other draws": (0.696, 1.5, -1.117, -1.675, -0.841, 1.906),
    "draw 1, unseen stock": (0, 1, 0, 0, 0, 0),
    "other draws, unseen stock": (0, 1, 0, 0, 0, 0),
    "limited passes": (0, 1, 0, 0, 0, 0),
}
_FACE_DOWN_IN_A_DEAL = 21
_NEARLY_0 = 0.002


def inputs_for(view: Position, rating: float) -> tuple[str, list[float]]:
    """Which weights suit a view, and what each of them is multiplied by."""
    kind = "draw 1" if view.rules.draw == 1 else "other draws"
    if view.rules.passes is not None:  # it rates cards home, so count only those still to come
        home = sum(view.foundations) / len(DECK)
        kind, rating = "limited passes", (rating - home) / (1 - home)
    elif not has_open_stock(view):
        kind += ", unseen stock"
    return kind, terms(rating, face_down_count(view) / _FACE_DOWN_IN_A_DEAL)


def terms(rating: float, hidden: float) -> list[float]:
    rating = min(max(rating, _NEARLY_0), 1 - _NEARLY_0)
    log_odds = math.log(rating / (1 - rating))
    return [1, log_odds, rating, hidden, hidden * log_odds, hidden * rating]


def chance_from(kind: str, inputs: list[float]) -> float:
    return 1 / (1 + math.exp(-sum(map(math.prod, zip(WEIGHTS[kind], inputs, strict=True)))))


def chance_for(view: Position, rating: float) -> float:
    """The chance of a win for an option with this rating."""
    return chance_from(*inputs_for(view, rating))


def chance_in(view: Position, player: FairPlayer) -> float | None:
    """The chance of a win by following the player, unless a limit hides it.

    With nothing left to guess it is 1 or 0.
    """
    if options := player.options(view):
        return chance_for(view, options[0].rating) if player.tries_layouts else None
    verdict = exact.verdict_of(view, ENDGAME_LIMITS)
    return None if verdict is Verdict.UNKNOWN else float(verdict is Verdict.WINNABLE)
