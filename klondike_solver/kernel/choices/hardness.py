"""How hard a deal is for players who see no hidden card.

A deal's *ease* is the mean success of two players' games of it (see `players.py`). Its *hardness*
says where that falls on a *scale*: the eases of winnable deals under the same rules.
"""

from ...game.rules import COLUMNS
from ...language import kernel, routine
from ..amounts import MEBIBYTE, ORDINARY_GAMES
from ..board.bits import NO_CARDS
from ..board.variant import build, spaces
from ..fair.workspace import set_rules
from ..fitted import PERCENTILES, SCALE_COUNT, Scale
from ..lines.piles import redeals_of, write_layout
from ..memory import Memory
from ..plain.game import STOCK, PlainGame, copy_game, face_down_in, starting_score
from ..plain.positions import cards_in, lay_out
from ..players import play_ordinary, play_planner
from ..protocol import CANCELLED, SEARCHING, WINNABLE, HardnessAnswer, OrdinaryAnswer
from ..searching import Allowance, start_from_game, watch
from ..twister import shuffle
from .ratings import use_network
from .sweeps import set_score
from .wins import decide_cards
from .workspace import Sample

_PLANNED_GAMES = 20

_FIRST_SEED = 70_000_001
_TRIED_FOR_EACH = 250
_NODES_FOR_SAMPLE = 100_000
_BYTES_FOR_SAMPLE = 64 * MEBIBYTE


@routine
def deal_seed(memory: Memory, seed: int, game: PlainGame) -> None:
    """Start a game afresh, under its own rules, with the deal of a seed."""
    shuffle(memory.twister, seed, memory.deck)
    lay_out(memory.deck, game.piles, game.foundations)
    game.pass_number = 1
    game.score = starting_score(game.rules.is_vegas, 0)


@routine
def play_ordinarily(memory: Memory, game: PlainGame, games: int) -> OrdinaryAnswer:
    """Have the ordinary player play a game several times. The last one's steps are kept."""
    start_from_game(memory, game)
    set_score(game, memory.beam.settings)
    piles = memory.line.start
    write_layout(piles, NO_CARDS, 0, memory.exact.layout)
    return play_ordinary(memory.exact, memory.beam.settings.score, games, redeals_of(piles))


@routine
def _ease_of(memory: Memory, game: PlainGame) -> tuple[int, int]:
    """A game's ease, and the ordinary player's wins. The planner's fewer games count as much."""
    rules = game.rules
    ordinary = play_ordinarily(memory, game, ORDINARY_GAMES)
    unseen = cards_in(game.piles[STOCK]) if rules.passes and game.pass_number == 1 else 0
    for column in range(1, COLUMNS + 1):
        unseen |= cards_in(face_down_in(game, column))
    use_network(memory, rules.draw, rules.passes == 0)
    set_rules(memory.fair.search, rules.draw, rules.worry_back, int(rules.passes == 0))
    exact = memory.exact
    redeals = redeals_of(memory.line.start)
    goal = exact.search.goal
    planned = play_planner(memory.fair, _PLANNED_GAMES, exact.layout, redeals, unseen, goal)
    return ordinary.success + planned * ORDINARY_GAMES // _PLANNED_GAMES, ordinary.wins


@routine
def hardness_of(memory: Memory, game: PlainGame, scale: Scale) -> HardnessAnswer:
    """The percentage of winnable deals that are easier than a winnable game, to a tenth."""
    ease, wins = _ease_of(memory, game)
    eases = scale.eases
    first_easier = 0
    while first_easier < PERCENTILES and eases[first_easier] <= ease:
        first_easier += 1
    if first_easier in (0, PERCENTILES):
        return HardnessAnswer(0 if first_easier else 1000, wins)
    gap = eases[first_easier] - eases[first_easier - 1]
    tenths_between = (10 * (eases[first_easier] - ease) + gap // 2) // gap
    return HardnessAnswer(10 * (PERCENTILES - 1 - first_easier) + tenths_between, wins)


@routine
def find_fitted_scale(memory: Memory, game: PlainGame, scale: Scale) -> bool:
    """Copy the scale that was fitted for a game's rules. Return False if there is none."""
    rules = game.rules
    if rules.has_goal or spaces() or build():
        return False
    for index in range(SCALE_COUNT):
        fitted = memory.fitted[0].scales[index]
        is_same = fitted.draw == rules.draw and fitted.passes == rules.passes
        if is_same and fitted.worry_back == rules.worry_back:
            for percentile in range(PERCENTILES):
                scale.eases[percentile] = fitted.scale.eases[percentile]
            return True
    return False


@routine
def make_scale(memory: Memory, like: PlainGame, deals: int, sample: Sample, scale: Scale) -> int:
    """Carry a sample on until it has so many winnable deals under a game's rules, for a scale.

    Return `SEARCHING` if the scale has been made, and otherwise why the watcher has stopped it. For
    a goal of points, a deal that gets enough cards home will do, as that is quick to tell.
    """
    game = memory.choices.sampled
    copy_game(like, game)
    allowance = Allowance(_NODES_FOR_SAMPLE, _BYTES_FOR_SAMPLE, 0)
    while sample.count < deals and sample.seeds_tried < deals * _TRIED_FOR_EACH:
        if memory.stop_status != SEARCHING:
            return memory.stop_status
        deal_seed(memory, _FIRST_SEED + sample.seeds_tried, game)
        status = decide_cards(memory, game, allowance)
        if status == CANCELLED:
            return status
        if status == WINNABLE:
            _add_in_order(sample, _ease_of(memory, game)[0])
            watch(memory)
        sample.seeds_tried += 1
    for percentile in range(PERCENTILES):
        place = (sample.count - 1) * percentile // (PERCENTILES - 1)
        scale.eases[percentile] = sample.eases[place] if sample.count else 0
    return SEARCHING


@kernel
def _add_in_order(sample: Sample, ease: int) -> None:
    place = sample.count
    while place and sample.eases[place - 1] > ease:
        sample.eases[place] = sample.eases[place - 1]
        place -= 1
    sample.eases[place] = ease
    sample.count += 1
