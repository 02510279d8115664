"""Judge ways of playing on from a view, by trying them in many layouts."""

from ...language import kernel, routine
from .. import fitted
from ..amounts import LEAST_BUDGET, MEBIBYTE
from ..board.bits import CARD_COUNT, NO_CARDS
from ..board.variant import ANY_CARD, build, spaces
from ..fair import layouts, trials
from ..fair.options import list_options
from ..fair.value import load_network
from ..fair.workspace import set_rules
from ..lines.piles import read_position, redeals_of, write_layout
from ..memory import SLICE, Memory, position_at
from ..plain.game import PlainGame
from ..plain.goals import cards_needed
from ..plain.positions import has_open_stock
from ..protocol import MOST_LISTED, NONE, ONE, SEARCHING
from ..searching import count_cards_home, count_nodes, start_from_game, use_table
from .workspace import Options

_TABLE_BYTES = 4 * MEBIBYTE  # far more than a layout's nodes can fill

# The nodes for each layout. It is better to try many than to decide each one. The chances are
# fitted to the ratings that these give, so a stronger search needs fewer nodes, or a new fit.
_NODES_TO_RATE = 300
_NODES_WITH_FEW_PASSES = 130  # where the search prunes far more, unless any card fills a space
_FEW_PASSES = 3
_NODES_TO_SHARE = 6000
_SHARE_OF_EXTRAS = 0.6  # a guess at what a player earns of the points that are not for cards home

# An option that the network puts further than this behind the best one is not tried.
_MOST_BEHIND = 0.4
_MOST_BEHIND_FOR_ROLLOUTS = 0.15


@kernel
def as_sent(fraction: float) -> float:
    """A fraction as precisely as an answer can send it, so that every caller gets the same."""
    return int(fraction * ONE) / ONE


@routine
def use_network(memory: Memory, draw: int, is_open: bool) -> None:
    """Load the network that was fitted for such games, unless it is loaded."""
    number = fitted.FOR_LIMITED_PASSES
    if is_open:
        number = fitted.FOR_DRAW_1 if draw == 1 else fitted.FOR_OTHER_DRAWS
    if memory.network != number + 1:
        load_network(memory.fair, memory.fitted[0].networks[number])
        memory.network = number + 1
        memory.trial.memo_count = 0


@routine
def _set_up_trial(memory: Memory, view: PlainGame, share_of_extras: float) -> int:
    """Read the view and the rules. Return how each layout is to be judged for a rating."""
    rules = view.rules
    start_from_game(memory, view)
    use_table(memory, _TABLE_BYTES)
    search = memory.exact.search
    search.goal.total = min(cards_needed(view, share_of_extras, memory.choices.ways), CARD_COUNT)
    search.has_long_first_run = True
    set_rules(memory.fair.search, rules.draw, rules.worry_back, int(has_open_stock(view)))
    is_standard = not spaces() | build()  # the network knows no other game
    if memory.fair.search.has_reserve and search.goal.total == CARD_COUNT and is_standard:
        return trials.BY_ROLLOUT
    if rules.passes and not rules.has_goal:
        return trials.FOR_CARDS_HOME
    return trials.FOR_A_WIN


@kernel
def _nodes_to_rate(view: PlainGame, judging: int) -> int:
    """The nodes for each of a view's layouts, when they are judged in this way."""
    has_few_passes = judging == trials.FOR_CARDS_HOME and view.rules.passes <= _FEW_PASSES
    if has_few_passes and spaces() != ANY_CARD:
        return _NODES_WITH_FEW_PASSES
    return _NODES_TO_RATE


@routine
def _read_candidates(memory: Memory, address: int, count: int) -> None:
    """Make a candidate of each of the packed positions at an address. None will be dropped."""
    trial = memory.trial
    piles = memory.line.piles
    trial.is_plain = True
    trial.candidate_count = count
    for index in range(count):
        candidate = trial.candidates[index]
        read_position(position_at(memory, address, index), piles)
        write_layout(piles, NO_CARDS, 0, candidate.end)
        candidate.redeals = redeals_of(piles)
        candidate.is_left = True


@kernel
def _find_candidates(memory: Memory, judging: int) -> None:
    """Make a candidate of each of the view's options. Only the likely ones are left in."""
    trial = memory.trial
    trial.is_plain = False
    list_options(trial, memory.fair, memory.exact, memory.line)
    most_behind = _MOST_BEHIND_FOR_ROLLOUTS if judging == trials.BY_ROLLOUT else _MOST_BEHIND
    for index in range(trial.candidate_count):
        least = trial.candidates[0].value - most_behind
        trial.candidates[index].is_left = trial.candidates[index].value >= least


@routine
def _run_trial(memory: Memory, view: PlainGame, judging: int, nodes_each: int, budget: int) -> None:
    """Try the candidates, with `nodes_each` for each layout. If stopped, it ends its round."""
    trial = memory.trial
    rules = view.rules
    search = memory.exact.search
    search.max_nodes = nodes_each
    search.wants_line = False
    if judging == trials.FOR_CARDS_HOME:
        count_cards_home(memory)
    layouts.begin_rounds(trial.rounds, memory.line.start.unseen)
    rules_key = (spaces() << 8) | (build() << 6) | (rules.draw << 1) | rules.worry_back
    trials.begin_trial(trial, judging, rules_key, search.goal)
    most_nodes = budget
    is_over = False
    while not is_over:
        nodes_before = trial.nodes
        is_over = trials.continue_trial(trial, memory.fair, memory.exact, SLICE, most_nodes)
        count_nodes(memory, trial.nodes - nodes_before)
        if memory.stop_status != SEARCHING:
            most_nodes = 0


@routine
def add_option(options: Options, rating: float, margin: float, length: int) -> int:
    """Add an option with room for so many moves, and return where those are to start."""
    option = options.options[options.count]
    option.rating = rating
    option.margin = margin
    option.start = options.options[options.count - 1].end if options.count else 0
    option.end = option.start + length
    options.count += 1
    return option.start


@routine
def _add_candidate(
    options: Options, candidate: trials.Candidate, rating: float, margin: float
) -> None:
    start = add_option(options, as_sent(rating), margin, candidate.length)
    for place in range(candidate.length):
        options.moves[start + place] = candidate.moves[place]


@routine
def _add_tried(trial: trials.Trial, candidate: trials.Candidate, options: Options) -> None:
    margin = float(NONE)
    if trial.rounds.size < MOST_LISTED - 1:
        margin = 0.0  # every layout has been tried before the first check
    elif candidate.rounds > 1:
        _, margin = trials.mean_and_margin(trial, candidate, candidate, 0.0)
    _add_candidate(options, candidate, candidate.rating, margin)


@routine
def sort_options(options: Options) -> None:
    """Put the options in order from the best down. Those that tie keep their order."""
    each = options.options
    held = len(each) - 1
    for index in range(1, options.count):
        each[held] = each[index]
        place = index
        while place and each[place - 1].rating < each[held].rating:
            each[place] = each[place - 1]
            place -= 1
        each[place] = each[held]


@routine
def rate_by_trial(memory: Memory, view: PlainGame, budget: int, options: Options) -> None:
    """Add a view's options, rated with about `budget` nodes.

    With too few nodes to try them, each rating is just the network's value.
    """
    trial = memory.trial
    use_network(memory, view.rules.draw, has_open_stock(view))
    judging = _set_up_trial(memory, view, _SHARE_OF_EXTRAS)
    _find_candidates(memory, judging)
    if budget < LEAST_BUDGET:
        for index in range(trial.candidate_count):
            candidate = trial.candidates[index]
            _add_candidate(options, candidate, candidate.value, float(NONE))
    elif trial.candidate_count:
        _run_trial(memory, view, judging, _nodes_to_rate(view, judging), budget)
        trials.settle_ratings(trial)
        options.nodes = trial.nodes
        for index in range(trial.candidate_count):
            if trial.candidates[index].is_left:
                _add_tried(trial, trial.candidates[index], options)
        for place in range(trial.dropped_count - 1, -1, -1):
            _add_tried(trial, trial.candidates[trial.dropped[place]], options)
    sort_options(options)
    for index in range(options.count):
        options.options[index].rating = max(options.options[index].rating, 0.0)


@routine
def try_for_no_loss(memory: Memory, view: PlainGame, address: int, count: int, budget: int) -> None:
    """For each of some packed positions that follow from a view, count the layouts not lost.

    The counts are left as the totals of the trial's candidates.
    """
    _set_up_trial(memory, view, 1.0)
    _read_candidates(memory, address, count)
    _run_trial(memory, view, trials.FOR_NO_LOSS, _NODES_TO_SHARE, budget)


@routine
def lead_of(memory: Memory, view: PlainGame, address: int, budget: int) -> tuple[float, float]:
    """How far the first of two packed positions rates above the second, and that lead's margin."""
    trial = memory.trial
    use_network(memory, view.rules.draw, has_open_stock(view))
    judging = _set_up_trial(memory, view, _SHARE_OF_EXTRAS)
    _read_candidates(memory, address, 2)
    _run_trial(memory, view, judging, _nodes_to_rate(view, judging), budget)
    lead, margin = trials.mean_and_margin(trial, trial.candidates[0], trial.candidates[1], 1.0)
    has_tried_all = trial.rounds.number == trial.rounds.total
    return lead, 0.0 if has_tried_all else margin
