"""The fair player. It is handed a view, which does not contain the hidden cards.

It has a `budget` of nodes for each decision, and remembers nothing that could change a choice.
"""

from typing import NamedTuple

from ...game.cards import KING
from ...game.rules import COLUMNS
from ...language import count, kernel, routine
from ..board.variant import ALTERNATE, build
from ..memory import Memory
from ..plain.game import (
    CARD_COUNT,
    HOME,
    NOWHERE,
    POINTS_FROM_WASTE,
    STOCK,
    SUIT_COUNT,
    WASTE,
    PlainGame,
    accepts,
    card_in,
    card_of,
    column_of,
    copy_game,
    goes_home,
    is_home,
    move_of,
    moves_a_card,
    play,
    rank_of,
    run_in,
    suit_of,
    top_of,
    why_illegal,
)
from ..plain.goals import (
    cards_needed,
    cards_up_to,
    heights_short_of,
    is_won,
    most_points,
    needs_points,
    total_of,
)
from ..plain.moves import (
    Moves,
    add,
    extend,
    is_safe,
    make_redeals_cheapest,
    play_all,
    put_this_pass_first,
)
from ..plain.positions import cards_in, unknown_cards, unknown_count
from ..protocol import NO_NODE_LIMIT, REDEAL, UNKNOWN_CARD
from ..searching import fixed_work
from .ratings import add_option, rate_by_trial, sort_options
from .sweeps import ANY_WAY, USUAL, SweepAim, sweep_each_way
from .workspace import Option, Options

LONGEST_SURE_LINE = 150

_SURE_WIDTH = 100

# What one tap costs, as a share of the best rating; and what a redeal counts as in taps, on top of
# its own, for the points that it takes.
_TAP_AT_DRAW_1 = 0.0007
_TAP = 0.001
_REDEAL_AT_DRAW_1 = 4
_REDEAL = 2
_TAPS_SAVED = 2  # by playing a stock card, as it need not be drawn again
_HASTE_WITH_UNDO = 10  # a tap costs this many times as much, if a wrong guess can be undone


class Player(NamedTuple):
    """How the fair player plays. If a wrong guess can be undone, it takes risks to save taps."""

    budget: int
    may_undo: int


@routine
def find_sure_line(memory: Memory, view: PlainGame, max_moves: int, line: Moves) -> None:
    """Find a line that meets a goal whatever the unknown cards are, if a narrow sweep can."""
    line.length = 0
    if not view.rules.has_goal or is_won(view) or unknown_count(view) <= 1:
        return
    unknown = unknown_cards(view)
    ways = memory.choices.aims
    if total_of(heights_short_of(unknown)) < cards_needed(view, 1.0, ways):
        return
    kept = 0
    for index in range(ways.count):
        if not cards_up_to(ways.heights[index]) & unknown:
            ways.heights[kept] = ways.heights[index]
            kept += 1
    ways.count = kept
    if kept:
        aim = SweepAim(_SURE_WIDTH, ANY_WAY, 0, USUAL)
        shorter_than = min(max_moves, LONGEST_SURE_LINE) + 1
        sweep_each_way(memory, view, shorter_than, aim, fixed_work(NO_NODE_LIMIT), line)


@routine
def begin_options(memory: Memory, view: PlainGame, options: Options) -> None:
    """Start on a view's options.

    A sure line is the only one. There is none in a won game, or with at most one unseen card.
    """
    sure = memory.choices.option_line
    find_sure_line(memory, view, LONGEST_SURE_LINE, sure)
    options.count = options.nodes = 0
    options.is_sure = sure.length > 0
    options.is_rated = sure.length > 0 or unknown_count(view) <= 1 or is_won(view)
    if sure.length:
        add_option(options, 1.0, 0.0, sure.length)
        for place in range(sure.length):
            options.moves[place] = sure.moves[place]


@routine
def rate_options(memory: Memory, view: PlainGame, player: Player, options: Options) -> None:
    """Finish what `begin_options` has started, unless that has been done."""
    if options.is_rated:
        return
    options.is_rated = True
    rate_by_trial(memory, view, player.budget, options)
    if options.count and needs_points(view):
        _charge_for_points(memory, view, options)
    if options.count and not view.rules.passes:  # or the stock is gone through whatever is played
        charge_for_taps(view, options, _HASTE_WITH_UNDO if player.may_undo else 1)


@kernel
def _copy_option(options: Options, option: Option, line: Moves) -> None:
    line.length = 0
    extend(line, options.moves, option.start, option.end)


@kernel
def _charge_for_points(memory: Memory, view: PlainGame, options: Options) -> None:
    """For a goal of points, rate each option down by the share of the spare points that it uses."""
    line = memory.choices.option_line
    end = memory.choices.option_end
    most = 0.0
    for index in range(options.count):
        option = options.options[index]
        _copy_option(options, option, line)
        make_redeals_cheapest(view, line, memory.choices.spare)
        play_all(view, line, line.length, end)
        end.rules.worry_back = False
        in_hand = most_points(end, CARD_COUNT, 1.0) - view.rules.points  # if it loses no more
        option.weight = max(in_hand, 0.0) + POINTS_FROM_WASTE
        most = max(most, option.weight)
    for index in range(options.count):
        options.options[index].rating *= options.options[index].weight / most
    sort_options(options)


@kernel
def _taps_for(view: PlainGame, options: Options, option: Option) -> int:
    """The taps that an option takes, besides moves home, less those that it saves later."""
    taps = cards = 0
    for place in range(option.start, option.end):
        move = options.moves[place]
        cards |= 1 << card_in(move)  # so a draw counts as a stock card, if some are unseen
        if move == REDEAL:
            taps += _REDEAL_AT_DRAW_1 if view.rules.draw == 1 else _REDEAL
        if not goes_home(move):
            taps += 2 if is_home(view, card_in(move)) else 1
    in_stock = cards_in(view.piles[STOCK]) | cards_in(view.piles[WASTE])
    return taps - _TAPS_SAVED * count(cards & in_stock)


@routine
def charge_for_taps(view: PlainGame, options: Options, haste: int) -> None:
    """Put the options in order, once each has been charged for the taps that it takes.

    The one that then leads keeps its rating, and the others lose what their extra taps cost.
    """
    each = options.options
    tap = haste * (_TAP_AT_DRAW_1 if view.rules.draw == 1 else _TAP) * each[0].rating
    for index in range(options.count):
        each[index].weight = tap * _taps_for(view, options, each[index])
        each[index].rating -= each[index].weight
    sort_options(options)
    for index in range(options.count):
        each[index].rating = max(each[index].rating + each[0].weight, 0.0)


@routine
def make_plan(
    memory: Memory, view: PlainGame, player: Player, options: Options, line: Moves
) -> None:
    """Choose a sure way to the goal, a safe card, or else the best option. There may be none.

    It rates the `options` only if it must.
    """
    spare = memory.choices.spare
    line.length = 0
    begin_options(memory, view, options)
    if options.is_sure:
        _copy_option(options, options.options[0], line)
    if options.is_sure or is_won(view):
        return
    if needs_points(view) and unknown_count(view) <= 1:
        return  # even a safe card may cost points or end the game, so the solver chooses
    at_once = _move_at_once(view, player)
    if at_once != NOWHERE:
        add(line, at_once)
        return
    rate_options(memory, view, player, options)
    if not options.count:
        return
    _copy_option(options, options.options[0], line)
    put_this_pass_first(view, line, spare)
    if needs_points(view):
        make_redeals_cheapest(view, line, spare)
    elif view.rules.draw == 1:
        _stop_for_card_on_the_way(view, player, line, spare.game)


@kernel
def _stop_for_card_on_the_way(
    view: PlainGame, player: Player, line: Moves, after: PlainGame
) -> None:
    """If a line's first draws pass a card that is worth playing at once, end it with that move."""
    copy_game(view, after)
    for place in range(line.length):
        if moves_a_card(line.moves[place]):
            return
        play(after, line.moves[place])
        at_once = _move_at_once(after, player)
        if at_once != NOWHERE:
            line.length = place + 1
            add(line, at_once)
            return


@routine
def _move_at_once(view: PlainGame, player: Player) -> int:
    """A move that is good enough to make with no search, or `NOWHERE`."""
    move = _safe_move(view)
    return handy_move(view) if move == NOWHERE and player.may_undo else move


@kernel
def _safe_move(view: PlainGame) -> int:
    """The move home of the lowest card on show that nothing need lie on, or `NOWHERE`."""
    may_use_waste = view.rules.draw == 1 and not needs_points(view)
    for card in range(CARD_COUNT):
        move = move_of(card, HOME)
        is_next = rank_of(card) == view.foundations[suit_of(card)] + 1
        if not is_next or why_illegal(view, move) or not is_safe(view, card):
            continue
        if may_use_waste or column_of(view, card):
            return move
    return NOWHERE


@routine
def handy_move(view: PlainGame) -> int:
    """At Draw 1, any move of the waste's card home, or to a place that its twin can spare."""
    card = top_of(view.piles[WASTE])
    if view.rules.draw > 1 or view.rules.passes or card in (NOWHERE, UNKNOWN_CARD):
        return NOWHERE
    if not why_illegal(view, move_of(card, HOME)):
        return move_of(card, HOME)
    if build() != ALTERNATE or rank_of(card) == KING:
        return NOWHERE
    twin = card_of(rank_of(card), SUIT_COUNT - 1 - suit_of(card))
    twin_column = column_of(view, twin)
    is_twin_loose = twin_column != 0 and run_in(view, twin_column).cards[0] != twin
    needed = 1 if is_twin_loose or is_home(view, twin) else 2
    first = places = 0
    for column in range(COLUMNS, 0, -1):
        if accepts(view, column, card):
            first = column
            places += 1
    return move_of(card, first) if places >= needed else NOWHERE
