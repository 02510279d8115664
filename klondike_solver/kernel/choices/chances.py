"""Turn a rating into the chance of a win, which is how often the fair player wins from there.

A rating is only good for comparing options: the solver, which sees every card of a layout, wins
more often than a player can. So the chance is a logistic regression on how games really ended.
`benchmarks/chances.py` fits its weights, and checks them on other deals. Do both again after any
change to the player.
"""

from ...game.rules import COLUMNS, MOST_FACE_DOWN, STOCK_SIZE
from ...language import kernel, routine, square_root
from .. import fitted
from ..amounts import LEAST_BUDGET
from ..board.variant import ALTERNATE, ANY_CARD, KINGS_ONLY, NO_FILLING, build, spaces
from ..fair.value import logistic
from ..fitted import TERM_COUNT, Terms
from ..memory import Memory
from ..plain.game import (
    CARD_COUNT,
    STOCK,
    WASTE,
    Pile,
    PlainGame,
    cards_home,
    copy_game,
    face_down_in,
)
from ..plain.goals import is_won, needs_points
from ..plain.moves import Moves
from ..plain.positions import fill_in, has_open_stock, unknown_count
from ..protocol import NONE, NOT_PROVED, UNKNOWN_CARD, WINNABLE
from ..searching import Allowance, fixed_work
from .fair import Player, rate_options
from .hints import ENDGAME_NODES, find_fair_line, hint_turning
from .ratings import as_sent
from .unseen import prove_loss
from .wins import decide, has_verdict
from .workspace import Options

NO_CHANCE = float(NONE)  # there is no true estimate

_NEARLY_0 = 0.002
_HIGH_DRAW = 8  # higher ones are too seldom won to tell apart
_ROOTS = 6
_TERMS_OF_SERIES = 6


@kernel
def has_chances(view: PlainGame) -> bool:
    """Whether chances have been fitted for such a game, and found true on other deals."""
    if needs_points(view) or (view.rules.has_goal and view.rules.passes == 1):
        return False
    return spaces() != NO_FILLING and build() == ALTERNATE


@routine
def kind_of(view: PlainGame) -> int:
    """The kind of game, whose weights its chances have."""
    if view.rules.has_goal:
        return fitted.WITH_GOAL
    if view.rules.passes:
        return fitted.LIMITED_PASSES
    if not has_open_stock(view):
        return fitted.UNSEEN_STOCK
    is_standard_draw_1 = view.rules.draw == 1 and spaces() == KINGS_ONLY
    return fitted.STANDARD_DRAW_1 if is_standard_draw_1 else fitted.KNOWN_STOCK


@routine
def _log(number: float) -> float:
    """A natural logarithm. Unlike a library's, it is the same on every machine.

    It takes square roots until the number is near 1, and then sums the series for twice an artanh.
    """
    for _ in range(_ROOTS):
        number = square_root(number)
    ratio = (number - 1) / (number + 1)
    total = 0.0
    for term in range(_TERMS_OF_SERIES - 1, -1, -1):
        total = total * ratio * ratio + 1 / (2 * term + 1)
    return 2 * ratio * total * (1 << _ROOTS)


@routine
def _unknown_in(pile: Pile) -> int:
    unknown = 0
    for place in range(pile.count):
        if pile.cards[place] == UNKNOWN_CARD:
            unknown += 1
    return unknown


@routine
def terms_for(view: PlainGame, rating: float) -> Terms:
    """The terms of the regression for a view and a rating."""
    rules = view.rules
    stock = view.piles[STOCK]
    waste = view.piles[WASTE]
    if kind_of(view) == fitted.LIMITED_PASSES:  # it rates cards home, so count only those to come
        home = cards_home(view) / CARD_COUNT
        rating = (rating - home) / (1 - home)
    rating = min(max(rating, _NEARLY_0), 1 - _NEARLY_0)
    log_odds = _log(rating / (1 - rating))
    hidden = 0
    for column in range(1, COLUMNS + 1):
        hidden += _unknown_in(face_down_in(view, column))
    face_down = hidden / MOST_FACE_DOWN
    unseen = _unknown_in(stock) + _unknown_in(waste)
    log_draw = _log(float(min(rules.draw, _HIGH_DRAW)))
    any_card = 1.0 if spaces() == ANY_CARD else 0.0
    last_pass = 1 / (1 + rules.passes - view.pass_number) if rules.passes else 0.0  # 1 in that pass
    has_covered_unseen = 1.0 if unseen and unseen != stock.count else 0.0
    is_draw_1 = 1.0 if rules.draw == 1 else 0.0
    last_pass_with_unseen_stock = last_pass if unseen else 0.0
    return Terms(
        constant=1.0,
        rating=rating,
        log_odds=log_odds,
        face_down=face_down,
        face_down_times_rating=face_down * rating,
        face_down_times_log_odds=face_down * log_odds,
        stock=(stock.count + waste.count) / STOCK_SIZE,
        unseen_stock=unseen / STOCK_SIZE,
        covered_cards_unseen=has_covered_unseen,
        draw_1=is_draw_1,
        one_over_draw=1 / rules.draw,
        log_draw=log_draw,
        log_draw_times_log_odds=log_draw * log_odds,
        any_card=any_card,
        any_card_times_log_odds=any_card * log_odds,
        any_card_over_draw=any_card / rules.draw,
        last_pass=last_pass,
        root_of_last_pass=square_root(last_pass),
        last_pass_times_face_down=last_pass * face_down,
        last_pass_times_log_draw=last_pass * log_draw,
        last_pass_times_log_odds=last_pass * log_odds,
        last_pass_over_draw=last_pass / rules.draw,
        last_pass_with_unseen_stock=last_pass_with_unseen_stock,
    )


@routine
def chance_for(memory: Memory, view: PlainGame, rating: float) -> float:
    """The chance of a win for an option with this rating, or `NO_CHANCE`."""
    if not has_chances(view):
        return NO_CHANCE
    if rating == 1 and view.rules.has_goal:  # a line that meets it whatever the unseen cards are
        return 1.0
    weights = memory.fitted[0].weights
    first = kind_of(view) * TERM_COUNT
    terms = terms_for(view, rating)
    log_odds = 0.0
    for index in range(TERM_COUNT):
        log_odds += weights[first + index] * terms[index]
    return as_sent(logistic(log_odds))


@kernel
def chance_of_option(memory: Memory, view: PlainGame, budget: int, rating: float) -> float:
    """The chance for an option that was rated with this budget. The network alone gives none."""
    return chance_for(memory, view, rating) if budget >= LEAST_BUDGET else NO_CHANCE


@routine
def chance_in(memory: Memory, view: PlainGame, budget: int, options: Options) -> float:
    """The chance of a win by following the fair player, whose options must have been begun.

    With nothing left to guess it is 1 or 0.
    """
    if is_won(view) or options.is_sure:
        return 1.0
    rate_options(memory, view, Player(budget, 0), options)
    if options.count:
        return chance_of_option(memory, view, budget, options.options[0].rating)
    if unknown_count(view) > 1 and not view.rules.has_goal:
        return 0.0  # no option turns an unknown card, and a win would have to
    game = memory.choices.known
    copy_game(view, game)
    fill_in(game)
    status = decide(memory, game, fixed_work(ENDGAME_NODES))
    if not has_verdict(status):
        return NO_CHANCE
    return 1.0 if status == WINNABLE else 0.0


@routine
def find_fair_hint(
    memory: Memory, view: PlainGame, budget: int, allowance: Allowance, line: Moves
) -> tuple[float, bool, bool]:
    """Find the fair player's line or, if it has none, any way to turn a card.

    Return the chance of a win, whether the view is proved lost, and whether the line is the
    player's plan. The view's options are left in the workspace.
    """
    options = memory.choices.options
    is_lost = prove_loss(memory, view, allowance) != NOT_PROVED
    is_plan = find_fair_line(memory, view, budget, options, line)
    if not line.length:
        hint_turning(memory, view, line)
    chance = 0.0 if is_lost else chance_in(memory, view, budget, options)
    return chance, is_lost, is_plan
