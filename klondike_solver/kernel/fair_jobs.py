"""The fair player's jobs, which judge a view by trying it in many layouts.

They are called as the jobs in `jobs.py` are, and set up the exact search in the same way.
"""

from ..language import kernel, routine
from . import protocol
from .board.bits import CARD_COUNT, NO_CARDS, number_of
from .board.variant import build, spaces
from .fair import layouts, trials
from .fair.options import list_options
from .fair.value import load_network
from .fair.workspace import set_rules
from .jobs import count_cards_home, read_start, set_up_search
from .lines.piles import read_position, redeals_of, write_layout
from .memory import Memory, position_in_body, write_answer, write_line, write_number
from .protocol import PackedRules

_NODES_TO_RATE = 300  # for each layout. It is better to try many than to decide each one.
_NODES_TO_SHARE = 6000

# An option that the network puts further than this behind the best one is not tried.
_MOST_BEHIND = 0.4
_MOST_BEHIND_FOR_ROLLOUTS = 0.15


@routine
def take_network(memory: Memory) -> None:
    """Load the network in the body, and forget the results of the last one."""
    load_network(memory.fair, memory.body)
    memory.trial.memo_count = 0


@routine
def _set_up_trial(memory: Memory, request: protocol.TrialRequest) -> int:
    """Read the view and the rules. Return how each layout is to be judged for a rating."""
    rules = request.rules
    read_start(memory)
    set_up_search(memory, rules, request.goal)
    memory.exact.search.has_long_first_run = True
    set_rules(memory.fair.search, rules.draw, rules.worry_back, request.has_open_stock)
    is_standard = not spaces() | build()  # the network knows no other game
    if memory.fair.search.has_reserve and request.goal.total == CARD_COUNT and is_standard:
        return trials.BY_ROLLOUT
    if request.counts_home:
        return trials.FOR_CARDS_HOME
    return trials.FOR_A_WIN


@routine
def _read_candidates(memory: Memory, request: protocol.TrialRequest) -> None:
    """Make a candidate of each position that follows the view. None will be dropped."""
    trial = memory.trial
    piles = memory.line.piles
    trial.is_plain = True
    trial.candidate_count = request.position_count
    for index in range(request.position_count):
        candidate = trial.candidates[index]
        read_position(position_in_body(memory, index + 1), piles)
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
    least = trial.candidates[0].value - most_behind
    for index in range(trial.candidate_count):
        trial.candidates[index].is_left = trial.candidates[index].value >= least


@routine
def _begin_trial(memory: Memory, rules: PackedRules, judging: int, nodes_each: int) -> None:
    """Start to try the candidates, with `nodes_each` for the search of each layout."""
    search = memory.exact.search
    search.max_nodes = nodes_each
    search.wants_line = False
    if judging == trials.FOR_CARDS_HOME:
        count_cards_home(memory)
    layouts.begin_rounds(memory.trial.rounds, memory.line.start.unseen)
    rules_key = (spaces() << 8) | (build() << 6) | (rules.draw << 1) | rules.worry_back
    trials.begin_trial(memory.trial, judging, rules_key, search.goal)
    memory.is_started = True


@routine
def _continue_trial(memory: Memory, request: protocol.TrialRequest, budget: int) -> bool:
    """Carry the trial on, and say whether it is over. Once stopped, it only ends its round."""
    most_nodes = 0 if memory.stop_status else request.max_nodes
    return trials.continue_trial(memory.trial, memory.fair, memory.exact, budget, most_nodes)


@routine
def _write_option(memory: Memory, option: trials.Candidate, rating: float, margin: int) -> None:
    write_answer(memory, protocol.OptionAnswer(rating=int(rating * protocol.ONE), margin=margin))
    write_line(memory, option.moves, option.length)


@routine
def _write_rated_option(memory: Memory, option: trials.Candidate) -> None:
    margin = protocol.NO_MARGIN
    if memory.trial.rounds.size < protocol.MOST_LISTED - 1:
        margin = 0  # every layout has been tried before the first check
    elif option.rounds > 1:
        _, half_width = trials.mean_and_margin(memory.trial, option, option, 0.0)
        margin = int(half_width * protocol.ONE)
    _write_option(memory, option, option.rating, margin)


@routine
def rate(memory: Memory, request: protocol.TrialRequest, budget: int) -> bool:
    """Rate a view's options. With too few nodes to try them, the network's values must do."""
    trial = memory.trial
    if not memory.is_started:
        judging = _set_up_trial(memory, request)
        _find_candidates(memory, judging)
        if not trial.candidate_count or request.max_nodes < protocol.LEAST_BUDGET:
            write_answer(memory, protocol.RateAnswer(nodes=0, option_count=trial.candidate_count))
            for index in range(trial.candidate_count):
                option = trial.candidates[index]
                _write_option(memory, option, option.value, protocol.NO_MARGIN)
            return True
        _begin_trial(memory, request.rules, judging, _NODES_TO_RATE)
    if not _continue_trial(memory, request, budget):
        return False

    trials.settle_ratings(trial)
    tried = trial.dropped_count
    for index in range(trial.candidate_count):
        tried += trial.candidates[index].is_left
    write_answer(memory, protocol.RateAnswer(nodes=trial.nodes, option_count=tried))
    for index in range(trial.candidate_count):
        if trial.candidates[index].is_left:
            _write_rated_option(memory, trial.candidates[index])
    for place in range(trial.dropped_count - 1, -1, -1):
        _write_rated_option(memory, trial.candidates[trial.dropped[place]])
    return True


@routine
def share(memory: Memory, request: protocol.TrialRequest, budget: int) -> bool:
    """For each position that follows the view, count the layouts in which it is not lost."""
    trial = memory.trial
    if not memory.is_started:
        _set_up_trial(memory, request)
        _read_candidates(memory, request)
        _begin_trial(memory, request.rules, trials.FOR_NO_LOSS, _NODES_TO_SHARE)
    if not _continue_trial(memory, request, budget):
        return False

    tried = trial.rounds.number * layouts.layouts_in_round(trial.rounds)
    for index in range(trial.candidate_count):
        not_lost = int(trial.candidates[index].total)
        write_answer(memory, protocol.ShareAnswer(layouts=tried, not_lost=not_lost))
    return True


@routine
def compare(memory: Memory, request: protocol.TrialRequest, budget: int) -> bool:
    """Find how far the first position after the view rates above the second."""
    trial = memory.trial
    if not memory.is_started:
        judging = _set_up_trial(memory, request)
        _read_candidates(memory, request)
        _begin_trial(memory, request.rules, judging, _NODES_TO_RATE)
    if not _continue_trial(memory, request, budget):
        return False

    lead, margin = trials.mean_and_margin(trial, trial.candidates[0], trial.candidates[1], 1.0)
    if trial.rounds.number == trial.rounds.total:  # every layout has been tried
        margin = 0.0
    answer = protocol.CompareAnswer(
        lead=int(lead * protocol.ONE), margin=int(margin * protocol.ONE)
    )
    write_answer(memory, answer)
    return True


@routine
def guess(memory: Memory, request: protocol.GuessRequest) -> None:
    """List the view's unknown cards in each of the first layouts that a trial would use."""
    rounds = memory.trial.rounds
    read_start(memory)
    layouts.begin_rounds(rounds, memory.line.start.unseen)
    for number in range(min(request.most_layouts, rounds.total * rounds.size)):
        if not number % rounds.size:
            layouts.next_round(rounds)
        for index in range(rounds.size):
            card = layouts.card_for(rounds, number % rounds.size, rounds.cards[index])
            write_number(memory, number_of(card))
