"""Make a line shorter, or make it score more, by the beam search. One run of that is a *sweep*.

Each function leaves its moves in the `line` that it is given. No line uses a ``??``.
"""

from typing import NamedTuple

from ...language import divided_up, kernel, routine
from .. import protocol
from ..beam.workspace import SweepSettings
from ..memory import Memory
from ..plain.game import (
    CARD_COUNT,
    PlainGame,
    card_in,
    free_redeals,
    goes_home,
    moves_a_card,
    redeal_cost,
)
from ..plain.goals import Heights, cards_up_to, list_ways, needs_points, total_of
from ..plain.moves import (
    Moves,
    copy_moves,
    extend,
    length_of,
    make_redeals_cheapest,
    play_all,
    redeals_in,
    stop_at_goal,
)
from ..protocol import MOST_LENGTH, SEARCHING
from ..searching import SHORT_BYTES, Allowance, left_since, run_sweep, start_from_game

ANY_WAY = -1  # in place of heights: each way to meet the goal gets a sweep

# The manners in which a shorter line is looked for.
USUAL = 0
STOCK_FIRST = 1  # it keeps lines that play stock cards early, and gain only much later
ROUGH = 2  # it never worries back, and ignores which twin a card lies on. So it proves nothing.

_EVERY_CARD = (1 << CARD_COUNT) - 1
_HEAD_STARTS = 4, 8, 14, 22, 32, 48  # card moves

# What a sweep's bound may miss for each card that is face down, in the stock and in the waste: in
# eighths of a move, or thirds of a point.
_USUAL_RANKING = 12, 10, 2
_STOCK_FIRST_RANKING = 4, 12, 2
_ROUGH_RANKING = 6, 5, 2
_RANKING_FOR_POINTS = 24, 24, 5


class Swept(NamedTuple):
    """How one sweep or several have ended."""

    status: int  # the limit that cut the work short, or `SEARCHING`
    least_length: int  # no line is shorter than this
    is_proved: int  # no line is better than the best that is known
    is_widest: int  # the last sweep was as wide as its memory allows


class SweepAim(NamedTuple):
    """How a shorter line is looked for."""

    width: int
    heights: Heights  # that it builds the foundations up to
    barred: int  # the set of cards that may not move to the tableau
    manner: int


@kernel
def for_sweeps(allowance: Allowance) -> Allowance:
    """An allowance with the usual memory. Any other could change what a sweep finds."""
    return Allowance(allowance.max_nodes, SHORT_BYTES, allowance.is_timed)


@kernel
def take_line(memory: Memory, line: Moves) -> None:
    """Copy the moves that a search has left in the memory."""
    line.length = 0
    extend(line, memory.line.moves, 0, memory.line.length)


@routine
def set_score(game: PlainGame, settings: SweepSettings) -> None:
    """Set the score that the goal asks for. If its cards alone settle it, any score will do."""
    score = settings.score
    score.is_needed = needs_points(game)
    score.points = score.free_redeals = score.redeal_cost = 0
    score.to_beat = -1
    if score.is_needed:
        _keep_score(game, game.rules.points - 1, settings)


@kernel
def _keep_score(game: PlainGame, to_beat: int, settings: SweepSettings) -> None:
    score = settings.score
    score.points = game.score
    score.to_beat = max(to_beat, -1)
    score.free_redeals = free_redeals(game)
    score.redeal_cost = redeal_cost(game)


@routine
def _set_up_sweep(memory: Memory, game: PlainGame, width: int) -> None:
    """Set the beam to sweep for the game's goal. A caller then changes what it must."""
    start_from_game(memory, game)
    settings = memory.beam.settings
    settings.rules.draw = game.rules.draw
    settings.rules.worry_back = game.rules.worry_back
    settings.goal = game.rules.goal
    settings.goal.total = memory.exact.search.goal.total
    set_score(game, settings)
    settings.for_points = settings.is_rough = False
    settings.length_to_beat = MOST_LENGTH
    settings.width = width
    settings.wanted = _EVERY_CARD
    settings.barred = 0
    settings.most_home = CARD_COUNT


@kernel
def _rank_by(settings: SweepSettings, ranking: tuple[int, int, int]) -> None:
    settings.face_down_cost, settings.stock_cost, settings.waste_cost = ranking


@routine
def _sweep(memory: Memory, game: PlainGame, allowance: Allowance, line: Moves) -> int:
    """Make the sweep that has been set up. Return the limit that stopped it, or `SEARCHING`."""
    status = run_sweep(memory, allowance)
    take_line(memory, line)
    if needs_points(game):
        make_redeals_cheapest(game, line, memory.choices.spare)
    stop_at_goal(game, line, memory.choices.spare)
    return status


@kernel
def _is_widest(memory: Memory) -> int:
    return int(memory.beam.settings.width >= len(memory.beam.ranking))


@routine
def sweep_for_points(
    memory: Memory,
    game: PlainGame,
    more_than: int,
    width: int,
    most_home: int,
    allowance: Allowance,
    line: Moves,
) -> Swept:
    """Look for a win with a standard score above `more_than`.

    For a goal of points, `more_than` must be one short of them, and the first such line is enough.
    In a lost game, `most_home` is fewer than all the cards, and the line need not be a win.
    """
    _set_up_sweep(memory, game, width)
    settings = memory.beam.settings
    _keep_score(game, more_than, settings)
    _rank_by(settings, _RANKING_FOR_POINTS)
    settings.for_points = True
    settings.most_home = most_home
    if most_home < CARD_COUNT and not game.rules.has_goal:
        settings.goal.total = 0
    status = _sweep(memory, game, allowance, line)
    is_proved = memory.beam.beam.is_exhaustive != 0 and status == SEARCHING
    return Swept(status, 0, int(is_proved), _is_widest(memory))


@routine
def raise_score(
    memory: Memory, game: PlainGame, aim: protocol.ScoreRequest, allowance: Allowance, line: Moves
) -> Swept:
    """Replace a line by one with more standard points, if one sweep finds that.

    The line is a win, unless the aim says that not every card can get home.
    """
    spare = memory.choices.spare
    better = memory.choices.swept
    make_redeals_cheapest(game, line, spare)
    play_all(game, line, line.length, spare.game)
    more_than = max(spare.game.score, aim.more_than)
    swept = sweep_for_points(memory, game, more_than, aim.width, aim.most_home, allowance, better)
    if better.length:
        copy_moves(better, line)
        make_redeals_cheapest(game, line, spare)
    elif swept.is_widest and not swept.is_proved and swept.status == SEARCHING:
        return Swept(protocol.OUT_OF_MEMORY, 0, 0, 1)
    return swept


@routine
def _sweep_up_to(
    memory: Memory, game: PlainGame, shorter_than: int, aim: SweepAim, allowance: Allowance
) -> Swept:
    """Look for a line of fewer moves that builds up to the aim's heights, and meets any goal.

    With no goal, any line that gets as many cards home will do.
    """
    line = memory.choices.swept
    _set_up_sweep(memory, game, aim.width)
    settings = memory.beam.settings
    if aim.manner == ROUGH:
        _rank_by(settings, _ROUGH_RANKING)
        settings.is_rough = True
        settings.rules.worry_back = False
    else:
        _rank_by(settings, _STOCK_FIRST_RANKING if aim.manner == STOCK_FIRST else _USUAL_RANKING)
    settings.length_to_beat = shorter_than
    settings.wanted = cards_up_to(aim.heights)
    settings.barred = aim.barred
    settings.goal.ranks = 0
    if game.rules.has_goal:
        settings.goal.total = max(settings.goal.total, total_of(aim.heights))
        settings.goal.cards = settings.wanted
    else:
        settings.goal.total = total_of(aim.heights)
    status = _sweep(memory, game, allowance, line)
    if length_of(line) >= shorter_than:  # building by any suit, the beam counts too few moves
        line.length = 0
    beam = memory.beam.beam
    is_whole = status == SEARCHING and not aim.barred and aim.manner != ROUGH
    least_length = min(beam.least_dropped, beam.best_length) if is_whole else 0
    return Swept(status, least_length, 0, _is_widest(memory))


@routine
def find_shorter(
    memory: Memory,
    game: PlainGame,
    shorter_than: int,
    aim: SweepAim,
    allowance: Allowance,
    line: Moves,
) -> Swept:
    """Look for a line of fewer moves that meets the goal. The line is empty if none is found."""
    ways = memory.choices.aims
    if aim.heights == ANY_WAY:
        list_ways(game, ways)
    else:
        ways.count = 1
        ways.heights[0] = aim.heights
    return sweep_each_way(memory, game, shorter_than, aim, allowance, line)


@routine
def sweep_each_way(
    memory: Memory,
    game: PlainGame,
    shorter_than: int,
    aim: SweepAim,
    allowance: Allowance,
    line: Moves,
) -> Swept:
    """Look for a shorter line, with a sweep for each of the workspace's `aims`.

    They share the width. The line is proved to be the shortest if it is as short as any could be.
    With no line, the proof is that there is none under `shorter_than`.
    """
    ways = memory.choices.aims
    width = divided_up(aim.width, ways.count)
    start = memory.nodes
    line.length = 0
    least = bound = shorter_than
    swept = Swept(SEARCHING, 0, 0, 0)
    for index in range(ways.count):
        one_way = SweepAim(width, ways.heights[index], aim.barred, aim.manner)
        swept = _sweep_up_to(memory, game, bound, one_way, left_since(memory, allowance, start))
        if memory.choices.swept.length:
            copy_moves(memory.choices.swept, line)
            bound = length_of(line)
        least = min(least, swept.least_length)
        if swept.status != SEARCHING:
            break
    return Swept(swept.status, least, int(least >= bound), swept.is_widest)


@routine
def shorten(
    memory: Memory, game: PlainGame, width: int, heights: Heights, allowance: Allowance, line: Moves
) -> Swept:
    """Replace a line by a shorter one, if one is found. It wins, or else builds up to `heights`.

    One sweep of this `width` is enough as a rule. In a tight deal every line in the beam may die.
    The next sweep then puts on the tableau only the cards that the known line does, which keeps it
    near that line. The best line so far is then followed for more and more moves, until a free
    sweep can finish from there.
    """
    shorter = memory.choices.shorter
    ahead = memory.choices.ahead
    start = memory.nodes
    free = SweepAim(width, heights, 0, USUAL)
    first = find_shorter(memory, game, length_of(line), free, allowance, shorter)
    if shorter.length:
        copy_moves(shorter, line)
    if shorter.length or first.is_proved or first.status != SEARCHING:
        return first

    near = SweepAim(width, heights, _EVERY_CARD & ~_cards_to_tableau(line), USUAL)
    left = left_since(memory, allowance, start)
    status = find_shorter(memory, game, length_of(line), near, left, shorter).status
    if shorter.length:
        copy_moves(shorter, line)

    for head_start in _HEAD_STARTS:
        head = _end_of_card_moves(line, head_start)
        if status != SEARCHING or not head:
            break
        play_all(game, line, head, ahead)
        tail_length = length_of(line) - (head - redeals_in(line, head))
        left = left_since(memory, allowance, start)
        status = find_shorter(memory, ahead, tail_length, free, left, shorter).status
        if shorter.length:
            line.length = head
            extend(line, shorter.moves, 0, shorter.length)
            break
    return Swept(status, first.least_length, 0, 0)


@kernel
def _cards_to_tableau(line: Moves) -> int:
    """The set of cards that a line moves to a column."""
    cards = 0
    for place in range(line.length):
        move = line.moves[place]
        if moves_a_card(move) and not goes_home(move):
            cards |= 1 << card_in(move)
    return cards


@kernel
def _end_of_card_moves(line: Moves, count: int) -> int:
    """Where a line's first `count` moves of cards end, or 0 if no more follow them."""
    end = 0
    for place in range(line.length):
        if moves_a_card(line.moves[place]):
            if not count:
                return end
            count -= 1
            end = place + 1
    return 0
