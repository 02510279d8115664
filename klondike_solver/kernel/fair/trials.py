"""A trial: try several candidates on the same layouts, and drop those that fall behind.

A *candidate* is one way to play on from a view, such as one of its options.

The network cannot see all that the order of the stock allows, and the exact search can. That search
overrates a move that needs a lucky guess later, and the network does not. So both have a say.

A candidate is dropped once it is unlikely to beat the leader by more than a negligible amount,
which is called successive elimination. So the rounds go to the close choices, and candidates that
come to the same are settled at once.
"""

from typing import Annotated

from ...language import Array, Record, Small, Tiny, divided_up, kernel, routine, square_root
from ..board.bits import CARD_COUNT, Cards
from ..board.goal import SearchGoal
from ..board.state import Layout
from ..board.stock import UNLIMITED
from ..exact.loop import begin_search, continue_search, most_home_found
from ..exact.workspace import Workspace
from ..protocol import UNWINNABLE, WINNABLE
from .layouts import MOST_ROUNDS, Rounds, deal, layouts_in_round, next_round
from .planning import go_on_from, plan, start_from
from .workspace import FairWorkspace

MOST_CANDIDATES = 2 * CARD_COUNT + 1  # a draw, and each card to a column or home
MOST_OPTION_MOVES = 1 << 10  # an option with a longer line is left out

# How a layout is judged: by the exact search, for a win, for the most cards home or for no sure
# loss; or by a rollout. With the whole stock in reach, the network plays well and very fast.
FOR_A_WIN, FOR_CARDS_HOME, FOR_NO_LOSS, BY_ROLLOUT = range(4)

# No candidate is dropped before this many rounds, nor before this many layouts.
_FIRST_ROUNDS = 4
_FIRST_LAYOUTS = 64

_SHARE_OF_VALUE = 1 / 6  # the part of a rating that is the network's value
_SHARE_FOR_GOAL = 1 / 16  # that part for a goal short of a win, as the network knows only wins
_COST_OF_A_STEP = 0.0002  # so that of two options that come to the same, the shorter is chosen
_WORTH_OF_UNKNOWN = 0.4  # the result of a layout that the exact search does not decide
_OVERHEAD = 20  # what it costs to start on a layout, in nodes
_STANDARD_ERRORS = 2.0
_NEGLIGIBLE = 0.001  # a gain in the chance of winning
_MOST_MEMOS = 128

_ROLLOUT_BREADTH = 16

# A rollout's result is the mean of its values after each of these numbers of cards. Early values
# repeat the network's mistakes, and late ones are mostly luck.
_FIRST_COUNTED = 3
_LAST_COUNTED = 9


class Candidate(Record):
    """A way to play on, and how it has done. Its `end` has stand-ins for the unseen cards."""

    end: Layout
    redeals: int
    value: float  # the network's
    step_count: int
    length: int
    moves: Annotated[Array[Tiny], MOST_OPTION_MOVES]

    is_left: int  # it is still in the trial
    memo: int  # the index of its memo
    rounds: int
    total: float  # the sum of its results
    leader: int  # if it has been dropped, the candidate that it was behind
    rating: float  # until `settle_ratings`, a dropped candidate's mean result less its leader's


class Memo(Record):
    """The results, round by round, of the layout that a candidate ends in.

    The same option comes up again after each of its moves, so its results are kept for later
    trials. A result that is remembered is charged its nodes as if it were worked out again, so that
    remembering never changes an answer.
    """

    end: Layout
    redeals: int
    rounds: int
    results: Annotated[Array[float], MOST_ROUNDS]
    costs: Annotated[Array[Small], MOST_ROUNDS]


class Trial(Record):
    """Some candidates, and how far their trial has got."""

    rounds: Rounds
    judging: int
    is_plain: int  # no candidate is dropped, and only its results in the layouts count
    share_of_value: float
    candidate_count: int
    candidates: Annotated[Array[Candidate], MOST_CANDIDATES]
    cursor: int  # the next candidate in this round
    check_at: int  # the round after which candidates are next dropped
    nodes: int
    dropped_count: int
    dropped: Annotated[Array[int], MOST_CANDIDATES]

    # The memos are true only for these unseen cards, these rules and this goal.
    unseen: Cards
    rules: int
    goal: SearchGoal
    memo_count: int
    memos: Annotated[Array[Memo], _MOST_MEMOS]


@kernel
def _is_memo_of(memo: Memo, candidate: Candidate) -> bool:
    """Whether a memo holds the results for a candidate: both have the same layout and redeals."""
    one = memo.end
    other = candidate.end
    if memo.redeals != candidate.redeals or one.home != other.home:
        return False
    differences = one.waste_size ^ other.waste_size
    for place in range(len(one.locked)):
        differences |= one.locked[place] ^ other.locked[place]
    for place in range(len(one.stock)):
        differences |= one.stock[place] ^ other.stock[place]
    return not differences


@kernel
def _find_memo(trial: Trial, candidate: Candidate) -> int:
    """The index of a candidate's memo or, if it has none, of the first memo that is not in use."""
    for index in range(trial.memo_count):
        if _is_memo_of(trial.memos[index], candidate):
            return index
    return trial.memo_count


@routine
def begin_trial(trial: Trial, judging: int, rules: int, goal: SearchGoal) -> None:
    """Start a trial of the candidates that are left in, and find or make a memo for each.

    `rules` is a number that differs for each rule set. The memos are forgotten if the rules, the
    judging, the goal or the unseen cards have changed, or if they might run out of room.
    """
    unseen = trial.rounds.unseen
    rules = (rules << 2) | judging
    is_full = trial.memo_count + trial.candidate_count > _MOST_MEMOS
    old = trial.goal
    is_new_goal = old.total != goal.total or old.cards != goal.cards or old.ranks != goal.ranks
    if is_full or trial.unseen != unseen or trial.rules != rules or is_new_goal:
        trial.unseen = unseen
        trial.rules = rules
        trial.goal = goal
        trial.memo_count = 0
    is_short_of_win = judging == FOR_A_WIN and goal.total < CARD_COUNT
    trial.share_of_value = _SHARE_FOR_GOAL if is_short_of_win else _SHARE_OF_VALUE
    trial.judging = judging
    trial.cursor = 0
    trial.nodes = 0
    trial.dropped_count = 0
    first_check = max(_FIRST_ROUNDS, divided_up(_FIRST_LAYOUTS, layouts_in_round(trial.rounds)))
    trial.check_at = 0 if trial.is_plain else first_check
    for index in range(trial.candidate_count):
        candidate = trial.candidates[index]
        candidate.rounds = 0
        candidate.total = 0.0
        candidate.memo = _find_memo(trial, candidate)
        if candidate.memo == trial.memo_count:
            memo = trial.memos[candidate.memo]
            memo.end = candidate.end
            memo.redeals = candidate.redeals
            memo.rounds = 0
            trial.memo_count += 1


@kernel
def _judge_round(trial: Trial, memo: Memo, fair: FairWorkspace, exact: Workspace) -> None:
    """Judge each layout of the current round, and add the round's result and its cost to a memo."""
    layouts = layouts_in_round(trial.rounds)
    total = 0.0
    cost = 0
    fair.search.cost = 0
    for offset in range(layouts):
        deal(trial.rounds, offset, memo.end, exact.layout)
        if trial.judging == BY_ROLLOUT:
            total += roll_out(fair, exact.layout, trial.unseen)
            continue
        begin_search(exact, memo.redeals)
        status = continue_search(exact, exact.search.max_nodes)
        cost += _OVERHEAD + exact.search.nodes
        if trial.judging == FOR_CARDS_HOME:
            total += most_home_found(exact) / CARD_COUNT
        elif status != UNWINNABLE:
            is_won = status == WINNABLE or trial.judging == FOR_NO_LOSS
            total += 1.0 if is_won else _WORTH_OF_UNKNOWN
    memo.results[memo.rounds] = total if trial.judging == FOR_NO_LOSS else total / layouts
    memo.costs[memo.rounds] = cost + fair.search.cost // 2
    memo.rounds += 1


@kernel
def _result(trial: Trial, candidate: Candidate, number: int) -> float:
    """A candidate's result in round `number`.

    Unless the trial is plain, the network's value is mixed in, and each step is charged for.
    """
    result = trial.memos[candidate.memo].results[number]
    if trial.is_plain:
        return result
    result += trial.share_of_value * (candidate.value - result)
    return result - _COST_OF_A_STEP * candidate.step_count


@routine
def mean_and_margin(
    trial: Trial, candidate: Candidate, other: Candidate, share: float
) -> tuple[float, float]:
    """Return the mean of a candidate's results, and half the width of that mean's 95% interval.

    From each result, `share` times the result of `other` in the same round is first taken away. So
    a share of 1 compares two candidates, and a share of 0 rates one by itself.
    """
    mean = squares = 0.0
    for number in range(candidate.rounds):
        gain = _result(trial, candidate, number) - share * _result(trial, other, number)
        deviation = gain - mean
        mean += deviation / (number + 1)
        squares += deviation * (gain - mean)
    variance = squares / max(candidate.rounds - 1, 1)
    return mean, _STANDARD_ERRORS * square_root(variance / candidate.rounds)


@kernel
def _drop_unlikely_candidates(trial: Trial) -> int:
    """Drop each candidate that is unlikely to beat the leader, and return how many are left."""
    leader = -1
    left = 0
    for index in range(trial.candidate_count):
        candidate = trial.candidates[index]
        if candidate.is_left and (leader < 0 or candidate.total > trial.candidates[leader].total):
            leader = index
    for index in range(trial.candidate_count):
        candidate = trial.candidates[index]
        if candidate.is_left and index != leader:
            gain, margin = mean_and_margin(trial, candidate, trial.candidates[leader], 1.0)
            if gain + margin <= _NEGLIGIBLE:
                candidate.is_left = False
                candidate.leader = leader
                candidate.rating = gain
                trial.dropped[trial.dropped_count] = index
                trial.dropped_count += 1
        if candidate.is_left:
            left += 1
    return left


@kernel
def continue_trial(
    trial: Trial, fair: FairWorkspace, exact: Workspace, budget: int, most: int
) -> bool:
    """Carry a trial on for about `budget` nodes, and return whether it is over.

    It is over at the end of a round, if the drops leave just one candidate, if the trial has cost
    `most` nodes, or if there are no more rounds.
    """
    pause_at = trial.nodes + budget
    while trial.nodes < pause_at:
        if not trial.cursor:
            next_round(trial.rounds)
        candidate = trial.candidates[trial.cursor]
        if candidate.is_left:
            memo = trial.memos[candidate.memo]
            if memo.rounds == candidate.rounds:
                _judge_round(trial, memo, fair, exact)
            trial.nodes += memo.costs[candidate.rounds]
            candidate.total += _result(trial, candidate, candidate.rounds)
            candidate.rounds += 1
        trial.cursor = (trial.cursor + 1) % trial.candidate_count
        if not trial.cursor:
            if trial.rounds.number == trial.check_at:
                trial.check_at += trial.check_at // 2
                if _drop_unlikely_candidates(trial) == 1:
                    return True
            if trial.nodes >= most or trial.rounds.number == trial.rounds.total:
                return True
    return False


@kernel
def settle_ratings(trial: Trial) -> None:
    """Rate each candidate. A dropped one goes by how far it was behind the leader when it left."""
    for index in range(trial.candidate_count):
        candidate = trial.candidates[index]
        if candidate.is_left:
            candidate.rating = candidate.total / candidate.rounds
    for place in range(trial.dropped_count - 1, -1, -1):
        candidate = trial.candidates[trial.dropped[place]]
        candidate.rating += trial.candidates[candidate.leader].rating


@kernel
def roll_out(work: FairWorkspace, layout: Layout, unseen: Cards) -> float:
    """Play on in a layout by the options of highest value, and return how well that goes, 0 to 1.

    The stock must be all known, and have unlimited passes. The layout decides only which card turns
    over, so a move that needs luck is not overrated.
    """
    start_from(work, layout, UNLIMITED, unseen)
    work.root.unseen &= ~work.root.tops
    is_over = False
    value = 0.0
    total = 0.0
    for turned in range(1, _LAST_COUNTED + 1):
        if not is_over:
            plan(work, 1, _ROLLOUT_BREADTH, False)
            is_over = work.search.option_count == 0
            value = work.search.end_value if is_over else work.options[0].value
            go_on_from(work, 0)
        if turned >= _FIRST_COUNTED:
            total += value
    return total / (_LAST_COUNTED - _FIRST_COUNTED + 1)
