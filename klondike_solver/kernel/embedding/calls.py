"""The calls of a C or JavaScript program. `exports/klondike.h` describes each one for its user.

One that is refused returns `REFUSED`, with the fault in the answer.
"""

from ...game.rules import COLUMNS
from ...language import entry, kernel, routine
from .. import amounts, protocol, twister
from ..choices import chances, hardness, hints, unseen, wins
from ..memory import Memory
from ..plain import game as plain
from ..plain.game import CARD_COUNT, SUIT_COUNT, WASTE, PlainGame, top_of
from ..plain.goals import is_won
from ..plain.moves import length_of, list_legal_moves
from ..plain.positions import hide_unseen, lay_out
from ..protocol import NO_NODE_LIMIT, NONE, UNKNOWN_CARD, WINNABLE
from ..searching import with_nodes
from . import faults, passing, records
from .faults import refuse
from .passing import allowance_for, begin_answer, give_line, take_game, take_networks
from .records import DONE, REFUSED, UNKNOWN, ApiAnswer, ApiGame, ApiRules

USUAL_SEEDS = 10_000  # that `generate` tries

_LAST_SEED = (1 << 32) - 1


@entry
def shuffle(memory: Memory, seed: int, deck: records.ApiDeck) -> int:
    """Write the deck that the default shuffle gives for a seed."""
    twister.shuffle(memory.twister, seed, deck.cards)
    return 0


@entry
def deal(game: ApiGame, deck: records.ApiDeck) -> int:
    """Lay out a new game from a deck, under the default rules."""
    game.draw = 3
    game.worry_back = True
    game.pass_number = 1
    game.max_nodes = game.passes = 0
    lay_out(deck.cards, game.piles, game.foundations)
    return 0


@kernel
def _take(
    memory: Memory,
    size: int,
    game: ApiGame,
    rules: ApiRules,
    takes_unknown: bool,
    answer: ApiAnswer,
) -> bool:
    """Start a call on a game. Return False if it is refused."""
    is_begun = begin_answer(memory, size, answer)
    return is_begun and take_game(memory, game, rules, takes_unknown, answer)


@kernel
def _take_standard(memory: Memory, size: int, game: ApiGame, answer: ApiAnswer) -> bool:
    """Start a call on a game with no other rules. Return False if it is refused."""
    if not begin_answer(memory, size, answer):
        return False
    rules = memory.standard_rules
    rules.spaces = rules.build = rules.scoring = rules.goal_cards = 0
    for suit in range(SUIT_COUNT):
        rules.goal_heights[suit] = 0
    for rank in range(len(rules.goal_of_rank)):
        rules.goal_of_rank[rank] = 0
    return take_game(memory, game, rules, False, answer)


@routine
def _give_verdict(memory: Memory, game: ApiGame, answer: ApiAnswer) -> int:
    status = wins.decide_cards(memory, memory.choices.game, allowance_for(memory, game))
    answer.nodes = memory.nodes
    return min(status, UNKNOWN)


@routine
def _give_quick_win(memory: Memory, game: ApiGame, answer: ApiAnswer) -> int:
    work = memory.choices
    status = wins.find_win(memory, work.game, allowance_for(memory, game), work.line)
    return give_line(memory, status == WINNABLE, min(status, UNKNOWN), answer)


@entry
def decide(memory: Memory, size: int, game: ApiGame, answer: ApiAnswer) -> int:
    """Return the verdict on a game that has no other rules."""
    is_taken = _take_standard(memory, size, game, answer)
    return _give_verdict(memory, game, answer) if is_taken else REFUSED


@entry
def solve(memory: Memory, size: int, game: ApiGame, answer: ApiAnswer) -> int:
    """Return the verdict on a game that has no other rules, with the first win that is found."""
    is_taken = _take_standard(memory, size, game, answer)
    return _give_quick_win(memory, game, answer) if is_taken else REFUSED


@entry
def verdict(memory: Memory, size: int, game: ApiGame, rules: ApiRules, answer: ApiAnswer) -> int:
    """Return the verdict on a game."""
    is_taken = _take(memory, size, game, rules, False, answer)
    return _give_verdict(memory, game, answer) if is_taken else REFUSED


@entry
def quick_win(memory: Memory, size: int, game: ApiGame, rules: ApiRules, answer: ApiAnswer) -> int:
    """Return the verdict on a game, with the first win that is found."""
    is_taken = _take(memory, size, game, rules, False, answer)
    return _give_quick_win(memory, game, answer) if is_taken else REFUSED


@entry
def short_win(memory: Memory, size: int, game: ApiGame, rules: ApiRules, answer: ApiAnswer) -> int:
    """Return the verdict on a game, with the win of plain `solve`."""
    if not _take(memory, size, game, rules, False, answer):
        return REFUSED
    work = memory.choices
    status = wins.find_short_win(memory, work.game, allowance_for(memory, game), work.line)
    return give_line(memory, status == WINNABLE, min(status, UNKNOWN), answer)


@entry
def legal_moves(
    memory: Memory, size: int, game: ApiGame, rules: ApiRules, answer: ApiAnswer
) -> int:
    """List every move that the rules allow."""
    if not _take(memory, size, game, rules, True, answer):
        return REFUSED
    list_legal_moves(memory.choices.game, memory.choices.line)
    passing.give_moves(memory.choices.line, answer)
    return DONE


@entry
def starting_score(game: ApiGame, rules: ApiRules) -> int:
    """Return the score of a game whose history is not known."""
    cards_home = 0
    for suit in range(SUIT_COUNT):
        cards_home += game.foundations[suit]
    return plain.starting_score(rules.scoring, cards_home)


@entry
def play(
    memory: Memory,
    size: int,
    game: ApiGame,
    rules: ApiRules,
    move: records.ApiMove,
    score: records.ApiScore,
    answer: ApiAnswer,
) -> int:
    """Make a move in a game, and add to its score. If the move is refused, neither changes."""
    length = answer.length  # so that the answer's own moves can be played one by one
    is_taken = _take(memory, size, game, rules, True, answer)
    answer.length = length
    if not is_taken:
        return REFUSED
    card = move.card
    column = move.column
    own = memory.choices.game
    if score.score < 0 and not own.rules.is_vegas:
        return refuse(answer, faults.BAD_SCORE, NONE, NONE)
    if card in (records.DRAW, records.REDEAL):
        number = protocol.DRAW if card == records.DRAW else protocol.REDEAL
    elif 0 <= card < CARD_COUNT and 0 <= column <= COLUMNS:
        number = plain.move_of(card, column)
    else:
        return refuse(answer, faults.NO_MOVE, NONE, NONE)
    own.score = score.score
    if not plain.play(own, number):
        return refuse(answer, faults.ILLEGAL[plain.why_illegal(own, number)], NONE, max(card, NONE))
    score.score = own.score
    passing.give_game(own, game)
    return DONE


@entry
def status(
    memory: Memory,
    size: int,
    game: ApiGame,
    rules: ApiRules,
    found: records.ApiStatus,
    answer: ApiAnswer,
) -> int:
    """Say whether a game is won or has no more moves, and give any moves that finish it."""
    if not _take(memory, size, game, rules, True, answer):
        return REFUSED
    work = memory.choices
    found.won, found.stuck, found.can_finish = unseen.status_of(memory, work.game, work.line)
    return give_line(memory, found.can_finish != 0, DONE, answer)


@entry
def hint(memory: Memory, size: int, game: ApiGame, rules: ApiRules, answer: ApiAnswer) -> int:
    """Return the verdict on a game, with what to play now: any draws, and then one card."""
    if not _take(memory, size, game, rules, False, answer):
        return REFUSED
    work = memory.choices
    found = hints.find_exact_hint(memory, work.game, allowance_for(memory, game), work.line)
    return passing.give_first_play(memory, min(found.status, UNKNOWN), answer)


@kernel
def _check_cards_on_show(game: PlainGame, answer: ApiAnswer) -> None:
    """Note a fault if a card that the player must be able to see is unknown."""
    for pile in range(1, WASTE + 1, 2):  # each run, and then the waste
        if top_of(game.piles[pile]) == UNKNOWN_CARD:
            refuse(answer, faults.UNKNOWN_ON_SHOW, pile, NONE)


@entry
def fair_hint(
    memory: Memory,
    size: int,
    game: ApiGame,
    rules: ApiRules,
    found: records.ApiChance,
    answer: ApiAnswer,
) -> int:
    """Say what to play now by the cards that a player has seen, with the chance of a win."""
    if not _take(memory, size, game, rules, True, answer) or not take_networks(memory, answer):
        return REFUSED
    view = memory.choices.game
    line = memory.choices.line
    _check_cards_on_show(view, answer)
    if answer.fault:
        return REFUSED
    found.chance = chances.NO_CHANCE
    if is_won(view):
        return DONE
    hide_unseen(view)
    allowance = allowance_for(memory, game)
    budget = allowance.max_nodes // amounts.PARTS_OF_A_HINT
    if not game.max_nodes:
        budget = amounts.usual_budget(game.draw, game.passes != 0)
    found.chance, _, _ = chances.find_fair_hint(memory, view, budget, allowance, line)
    return passing.give_first_play(memory, DONE, answer)


@kernel
def _is_scale_for(kept: records.ApiScale, game: ApiGame, rules: ApiRules) -> bool:
    """Whether a program's scale was made for these rules. Scoring changes no goal of cards."""
    own = kept.rules
    is_same = kept.is_made != 0 and kept.draw == game.draw and kept.passes == game.passes
    is_same = is_same and kept.worry_back == game.worry_back and own.goal_cards == rules.goal_cards
    is_same = is_same and own.spaces == rules.spaces and own.build == rules.build
    for suit in range(SUIT_COUNT):
        is_same = is_same and own.goal_heights[suit] == rules.goal_heights[suit]
    for rank in range(len(own.goal_of_rank)):
        is_same = is_same and own.goal_of_rank[rank] == rules.goal_of_rank[rank]
    return is_same


@routine
def _rate(
    memory: Memory,
    game: ApiGame,
    rules: ApiRules,
    kept: records.ApiScale,
    rating: records.ApiRating,
) -> None:
    """Rate the workspace's game, which is winnable. Make the program's scale first, if need be."""
    work = memory.choices
    if not _is_scale_for(kept, game, rules):
        if not hardness.find_fitted_scale(memory, work.game, kept.scale):
            work.sample.seeds_tried = work.sample.count = 0
            hardness.make_scale(memory, work.game, amounts.DEALS_FOR_SCALE, work.sample, kept.scale)
        kept.draw = game.draw
        kept.passes = game.passes
        kept.worry_back = game.worry_back
        kept.rules = rules
        kept.is_made = True
    rating.hardness = hardness.hardness_of(memory, work.game, kept.scale).tenths / 10
    rating.difficulty = amounts.grade_of(rating.hardness) + 1


@routine
def _clear(rating: records.ApiRating) -> None:
    rating.hardness = 0.0
    rating.seed = rating.difficulty = rating.length = 0


@entry
def grade(
    memory: Memory,
    size: int,
    game: ApiGame,
    rules: ApiRules,
    kept: records.ApiScale,
    rating: records.ApiRating,
    answer: ApiAnswer,
) -> int:
    """Return the verdict on a game. If it is winnable, say how hard it is, and give par's win."""
    _clear(rating)
    if not _take(memory, size, game, rules, False, answer) or not take_networks(memory, answer):
        return REFUSED
    work = memory.choices
    result = _give_verdict(memory, game, answer)
    if result != WINNABLE:
        return result
    _rate(memory, game, rules, kept, rating)
    unlimited = with_nodes(allowance_for(memory, game), NO_NODE_LIMIT)
    wins.find_short_win(memory, work.game, unlimited, work.line)
    rating.length = length_of(work.line)
    return give_line(memory, True, WINNABLE, answer)


@kernel
def _check_order(order: records.ApiOrder, most_hardness: float, answer: ApiAnswer) -> None:
    """Note the first fault in an order."""
    if not 0 <= order.seed <= _LAST_SEED or order.max_seeds < 0:
        refuse(answer, faults.BAD_SEED, NONE, NONE)
    elif not 0 <= order.least_hardness <= most_hardness <= 100:
        refuse(answer, faults.BAD_BAND, NONE, NONE)
    elif not 0 <= order.difficulty <= amounts.GRADE_COUNT:
        refuse(answer, faults.BAD_GRADE, NONE, NONE)
    elif order.difficulty and not amounts.is_grade_in(
        order.difficulty - 1, order.least_hardness, most_hardness
    ):
        refuse(answer, faults.NO_SUCH_DEAL, NONE, NONE)


@entry
def generate(
    memory: Memory,
    size: int,
    game: ApiGame,
    rules: ApiRules,
    order: records.ApiOrder,
    kept: records.ApiScale,
    rating: records.ApiRating,
    answer: ApiAnswer,
) -> int:
    """Deal into a game the first winnable deal that is as ordered, and return `WINNABLE`.

    If none of the seeds has one, return `UNKNOWN`.
    """
    _clear(rating)
    if not begin_answer(memory, size, answer) or not take_networks(memory, answer):
        return REFUSED
    most_hardness = order.most_hardness if order.most_hardness else 100.0
    _check_order(order, most_hardness, answer)
    if not passing.take_rules(memory, game, rules, answer):
        return REFUSED
    work = memory.choices
    allowance = allowance_for(memory, game)
    if not game.max_nodes:
        allowance = with_nodes(allowance, amounts.NODES_FOR_DEAL)
    seed_count = min(order.max_seeds or USUAL_SEEDS, _LAST_SEED + 1 - order.seed)
    for seed in range(order.seed, order.seed + seed_count):
        hardness.deal_seed(memory, seed, work.game)
        if wins.decide_cards(memory, work.game, allowance) != WINNABLE:
            continue
        _rate(memory, game, rules, kept, rating)
        is_in_band = order.least_hardness <= rating.hardness <= most_hardness
        if is_in_band and order.difficulty in (0, rating.difficulty):
            wins.find_win_for_deal(memory, work.game, allowance.table_bytes, work.line)
            rating.seed = seed
            rating.length = length_of(work.line)
            passing.give_game(work.game, game)
            return give_line(memory, True, WINNABLE, answer)
    _clear(rating)
    answer.nodes = memory.nodes
    return UNKNOWN
