"""Turn a rating into the chance of a win, which is how often the fair player wins from there.

A rating is only good for comparing options: the solver, which sees every card of a layout, wins
more often than a player can. So the chance is a logistic regression on how games really ended.
`benchmarks/chances.py` fits its weights, and checks them on other deals. Do both again after any
change to the player.
"""

import functools
import json
import math
from enum import StrEnum
from pathlib import Path

from ..engine.fair import Option
from ..engine.limits import Verdict
from ..game.cards import DECK, UNKNOWN
from ..game.game import filled_in, has_open_stock
from ..game.position import Position
from ..game.rules import MOST_FACE_DOWN, STOCK_SIZE, Rules
from ..game.scoring import needs_points
from ..search.fair_player import ENDGAME_LIMITS, FairPlayer
from ..search.verdicts import decide

WEIGHTS = Path(__file__).with_name("chances.json")  # for each kind, the weight of each term

_NEARLY_0 = 0.002
_HIGH_DRAW = 8  # higher ones are too seldom won to tell apart


class GameKind(StrEnum):
    """Games whose ratings mean the same, and so share their weights."""

    STANDARD_DRAW_1 = "standard Draw 1"  # rated by rollouts
    KNOWN_STOCK = "known stock"  # by the solver's wins
    UNSEEN_STOCK = "unseen stock"  # the same, with a network that predicts the cards home
    LIMITED_PASSES = "limited passes"  # by the cards that the solver gets home
    GOAL = "goal"  # by how often the solver meets it


def has_chances(rules: Rules) -> bool:
    """Whether chances have been fitted for such a game, and found true on other deals."""
    if needs_points(rules) or (rules.goal and rules.passes == 1):
        return False
    return rules.spaces != "none" and rules.build == "alternate"


def kind_of(view: Position) -> GameKind:
    rules = view.rules
    if rules.goal:
        return GameKind.GOAL
    if rules.passes is not None:
        return GameKind.LIMITED_PASSES
    if not has_open_stock(view):
        return GameKind.UNSEEN_STOCK
    return (
        GameKind.STANDARD_DRAW_1
        if rules.draw == 1 and rules.spaces == "kings"
        else GameKind.KNOWN_STOCK
    )


def terms_for(view: Position, rating: float) -> dict[str, float]:
    """The terms of the regression for a view and a rating, each by the name of its weight."""
    rules = view.rules
    if kind_of(view) is GameKind.LIMITED_PASSES:  # it rates cards home, so count only those to come
        home = sum(view.foundations) / len(DECK)
        rating = (rating - home) / (1 - home)
    rating = min(max(rating, _NEARLY_0), 1 - _NEARLY_0)
    log_odds = math.log(rating / (1 - rating))
    face_down = sum(down.count(UNKNOWN) for down, _ in view.columns) / MOST_FACE_DOWN
    stock = view.waste + view.stock
    unseen = stock.count(UNKNOWN)
    log_draw = math.log(min(rules.draw, _HIGH_DRAW))
    any_card = float(rules.spaces == "any")
    last_pass = 0.0 if view.redeals_left is None else 1 / (1 + view.redeals_left)  # 1 in that pass
    return {
        "constant": 1.0,
        "rating": rating,
        "log odds": log_odds,
        "face down": face_down,
        "face down × rating": face_down * rating,
        "face down × log odds": face_down * log_odds,
        "stock": len(stock) / STOCK_SIZE,
        "unseen stock": unseen / STOCK_SIZE,
        "covered cards unseen": float(unseen not in (0, len(view.stock))),
        "Draw 1": float(rules.draw == 1),
        "1 / draw": 1 / rules.draw,
        "log draw": log_draw,
        "log draw × log odds": log_draw * log_odds,
        "any card fills a space": any_card,
        "any card fills a space × log odds": any_card * log_odds,
        "any card fills a space / draw": any_card / rules.draw,
        "last pass": last_pass,
        "√ last pass": math.sqrt(last_pass),
        "last pass × face down": last_pass * face_down,
        "last pass × log draw": last_pass * log_draw,
        "last pass × log odds": last_pass * log_odds,
        "last pass / draw": last_pass / rules.draw,
        "last pass × unseen stock": last_pass if unseen else 0.0,
    }


@functools.cache
def _weights() -> dict[str, dict[str, float]]:
    weights: dict[str, dict[str, float]] = json.loads(WEIGHTS.read_text("utf-8"))
    return weights


def chance_for(view: Position, rating: float) -> float:
    """The chance of a win for an option with this rating."""
    if rating == 1 and view.rules.goal:  # a line that meets it whatever the unseen cards are
        return 1.0
    weights = _weights()[kind_of(view)]
    total = sum(weights[name] * term for name, term in terms_for(view, rating).items())
    return 1 / (1 + math.exp(-total))


def chance_of_option(view: Position, player: FairPlayer, option: Option) -> float | None:
    """The chance of a win by one of the player's options, or None if there is no true estimate."""
    if player.tries_layouts and has_chances(view.rules):
        return chance_for(view, option.rating)
    return None


def chance_in(view: Position, player: FairPlayer) -> float | None:
    """The chance of a win by following the player, or None if there is no true estimate.

    With nothing left to guess it is 1 or 0.
    """
    if view.is_won or player.sure_line(view):
        return 1.0
    if options := player.options(view):
        return chance_of_option(view, player, options[0])
    if len(view.unknown_cards) > 1 and not view.rules.goal:
        return 0.0  # no option turns an unknown card, and a win would have to
    verdict = decide(filled_in(view), limits=ENDGAME_LIMITS)
    if verdict is Verdict.UNKNOWN:
        return None
    return 1.0 if verdict is Verdict.WINNABLE else 0.0
