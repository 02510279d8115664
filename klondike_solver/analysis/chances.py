"""Turn a rating into the chance of a win, which is how often the fair player wins from there.

A rating is only good for comparing options: the solver, which sees every card of a layout, wins
more often than a player can. So the chance is a logistic regression on how games really ended.
`benchmarks/fair_games.py` fits the weights, which must be done again after a change to the player.
"""

import math

from ..engine.limits import Verdict
from ..game.cards import DECK
from ..game.game import filled_in, has_open_stock
from ..game.position import Position, face_down_count
from ..game.rules import Rules
from ..game.scoring import needs_points
from ..search.fair_player import ENDGAME_LIMITS, FairPlayer, points_in_hand
from ..search.verdicts import decide

WEIGHTS = {
    "draw 1": (0.914, 1.433, -1.72, -1.211, -0.537, 2.329),
    "other draws": (0.572, 1.41, -0.823, -1.575, -0.763, 1.618),
    "draw 1, unseen stock": (-0.459, 2.14, 1.566, -1.038, -1.535, 0.675),
    "other draws, unseen stock": (0.993, 1.946, 0.755, -1.388, -0.784, -1.04),
    "one pass": (-0.017, 1.326, -1.573, -0.008, 1.213, -0.05),
    "limited passes": (-0.053, 1.416, -0.425, -1.409, -0.626, 1.964),
    "goal": (0.516, 0.829, 0.086, -0.591, 0.086, -0.727),
    "goal, limited passes": (1.033, 0.776, -1.259, -1.72, 0.823, -0.185),
    "draw 1, points": (0.715, 1.238, 0, -1.213, -0.91, 0),
    "other draws, points": (-2.408, 0.157, 0, 2.253, 1.172, 0),
    "any card fills a space": (-0.056, 1.009, 0.221, -0.719, -0.107, -0.439),
    "any card fills a space, limited passes": (-0.047, 2.129, -0.891, -0.735, -0.75, -1.104),
}
_FACE_DOWN_IN_A_DEAL = 21
_MOST_POINTS = 745
_NEARLY_0 = 0.002


def has_chances(rules: Rules) -> bool:
    """Whether any of the weights were fitted for such a game."""
    return rules.spaces != "none" and rules.build == "alternate" and not needs_points(rules)


def inputs_for(view: Position, rating: float) -> tuple[str, list[float]]:
    """Which weights suit a view, and what each of them is multiplied by."""
    kind = "draw 1" if view.rules.draw == 1 else "other draws"
    if needs_points(view.rules):  # what counts is the share of the points that can be spared
        spare = min(max(points_in_hand(view) / _MOST_POINTS, 0), 1)
        one, log_odds, _, spare, both, _ = terms(rating, math.sqrt(spare))
        return f"{kind}, points", [one, log_odds, 0, spare, both, 0]  # more terms overfit
    if view.rules.goal:
        kind = "goal" if view.rules.passes is None else "goal, limited passes"
    elif view.rules.passes is not None:  # it rates cards home, so count only those still to come
        home = sum(view.foundations) / len(DECK)
        kind = "one pass" if view.rules.passes == 1 else "limited passes"
        rating = (rating - home) / (1 - home)
    elif not has_open_stock(view):
        kind += ", unseen stock"
    if view.rules.spaces == "any" and not view.rules.goal:
        kind = "any card fills a space" + ", limited passes" * (view.rules.passes is not None)
    return kind, terms(rating, face_down_count(view) / _FACE_DOWN_IN_A_DEAL)


def terms(rating: float, hidden: float) -> list[float]:
    rating = min(max(rating, _NEARLY_0), 1 - _NEARLY_0)
    log_odds = math.log(rating / (1 - rating))
    return [1, log_odds, rating, hidden, hidden * log_odds, hidden * rating]


def chance_from(kind: str, inputs: list[float]) -> float:
    return 1 / (1 + math.exp(-sum(map(math.prod, zip(WEIGHTS[kind], inputs, strict=True)))))


def chance_for(view: Position, rating: float) -> float:
    """The chance of a win for an option with this rating."""
    return 1.0 if rating == 1 and view.rules.goal else chance_from(*inputs_for(view, rating))


def chance_in(view: Position, player: FairPlayer) -> float | None:
    """The chance of a win by following the player, unless a limit hides it.

    With nothing left to guess it is 1 or 0.
    """
    if view.is_won or player.sure_line(view):
        return 1.0
    if options := player.options(view):
        return (
            chance_for(view, options[0].rating)
            if player.tries_layouts and has_chances(view.rules)
            else None
        )
    is_settled = len(view.unknown_cards) <= 1 or view.rules.goal  # a win would turn the rest
    verdict = decide(filled_in(view), limits=ENDGAME_LIMITS) if is_settled else None
    return None if verdict is Verdict.UNKNOWN else float(verdict is Verdict.WINNABLE)
