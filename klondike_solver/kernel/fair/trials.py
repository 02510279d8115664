"""Try candidate ways of playing on the same layouts, and drop those that fall behind.

The network cannot see all that the order of the stock allows, and the exact search can. That search
overrates a move that needs a lucky guess later, and the network does not. So both have a say.

A candidate is dropped once it is unlikely to beat the leader by more than a negligible amount,
which is called successive elimination. So the rounds go to the close choices, and candidates that
come to the same are settled at once.
"""

from typing import Annotated

from ..board.bits import CARD_COUNT, Cards
from ..board.goal import SearchGoal
from ..board.state import Layout
from ..board.stock import UNLIMITED
from ..exact.loop import begin_search, most_home_found, search_on
from ..exact.workspace import Workspace
from ..language import Array, Record, Small, Tiny, kernel, routine, square_root
from ..protocol import UNWINNABLE, WINNABLE
from .layouts import MOST_ROUNDS, Rounds, deal, layouts_in_round, next_round
from .planning import go_on_from, plan, start_from
from .workspace import FairWorkspace

MOST_CANDIDATES = 2 * CARD_COUNT + 1  # a draw, and each card to a column or home
MOST_OPTION_MOVES = 1 << 10  # an option with a longer line is left out

# How a layout is judged: by the exact search, for a win, for the most cards home or for no sure
# loss; or by a rollout. With the whole stock in reach, the network plays well and very fast.
FOR_A_WIN, FOR_CARDS_HOME, FOR_NO_LOSS, BY_ROLLOUT = range(4)

_FIRST_ROUNDS, _FIRST_LAYOUTS = 4, 64  # before any candidate is dropped
_SHARE_OF_VALUE = 1 / 6  # in a rating
_SHARE_FOR_GOAL = 1 / 16  # short of a win, which is all that the network knows about
_COST_OF_A_STEP = 0.0002  # so that of two options that come to the same, the shorter is chosen
_WORTH_OF_UNKNOWN = 0.4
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

    is_left: int
    memo: int
    rounds: int
    total: float
    leader: int  # if it has been dropped: the candidate that it was behind,
    rating: float  # and by how much, until the trial ends


class Memo(Record):
    """The results of a layout with stand-ins, round by round.

    An option comes up again after each of its moves. A result that is remembered is charged as if
    it were worked out, so that it never changes an answer.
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

    unseen: Cards  # what the memos hold for
    rules: int
    goal: SearchGoal
    memo_count: int
    memos: Annotated[Array[Memo], _MOST_MEMOS]


@kernel
def _is_about(memo: Memo, candidate: Candidate) -> bool:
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


@routine
def begin_trial(trial: Trial, judging: int, rules: int, goal: SearchGoal) -> None:
    """Start on the candidates that are left. `rules` is a number that differs for each rule set."""
    unseen = trial.rounds.unseen
    rules = rules << 2 | judging
    is_full = trial.memo_count + trial.candidate_count > _MOST_MEMOS
    old = trial.goal
    changes = old.total ^ goal.total | old.cards ^ goal.cards | old.ranks ^ goal.ranks
    if is_full or trial.unseen != unseen or trial.rules != rules or changes:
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
    first_check = max(_FIRST_ROUNDS, -(-_FIRST_LAYOUTS // layouts_in_round(trial.rounds)))
    trial.check_at = 0 if trial.is_plain else first_check
    for index in range(trial.candidate_count):
        candidate = trial.candidates[index]
        candidate.rounds = 0
        candidate.total = 0.0
        candidate.memo = 0
        while candidate.memo < trial.memo_count and not _is_about(
            trial.memos[candidate.memo], candidate
        ):
            candidate.memo += 1
        if candidate.memo == trial.memo_count:
            memo = trial.memos[candidate.memo]
            memo.end = candidate.end
            memo.redeals = candidate.redeals
            memo.rounds = 0
            trial.memo_count += 1


@kernel
def _work_out(trial: Trial, memo: Memo, fair: FairWorkspace, exact: Workspace) -> None:
    """Add this round's result and its cost to a memo."""
    layouts = layouts_in_round(trial.rounds)
    total = 0.0
    cost = 0
    fair.search.cost = 0
    for turn in range(layouts):
        deal(trial.rounds, turn, memo.end, exact.layout)
        if trial.judging == BY_ROLLOUT:
            total += roll_out(fair, exact.layout, trial.unseen)
            continue
        begin_search(exact, memo.redeals)
        status = search_on(exact, exact.search.max_nodes)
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
    result = trial.memos[candidate.memo].results[number]
    if trial.is_plain:
        return result
    result += trial.share_of_value * (candidate.value - result)
    return result - _COST_OF_A_STEP * candidate.step_count


@routine
def mean_and_margin(
    trial: Trial, candidate: Candidate, other: Candidate, share: float
) -> tuple[float, float]:
    """The mean of a candidate's results less a `share` of another's, and half its 95% interval."""
    mean = squares = 0.0
    for number in range(candidate.rounds):
        gain = _result(trial, candidate, number) - share * _result(trial, other, number)
        surprise = gain - mean
        mean += surprise / (number + 1)
        squares += surprise * (gain - mean)
    return mean, _STANDARD_ERRORS * square_root(
        squares / max(candidate.rounds - 1, 1) / candidate.rounds
    )


@kernel
def _drop_stragglers(trial: Trial) -> int:
    """Return how many candidates are left."""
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
        left += candidate.is_left
    return left


@kernel
def try_on(trial: Trial, fair: FairWorkspace, exact: Workspace, budget: int, most: int) -> bool:
    """Spend about `budget` nodes. Say if it is over: a round has ended, past the `most` nodes."""
    pause_at = trial.nodes + budget
    while trial.nodes < pause_at:
        if not trial.cursor:
            next_round(trial.rounds)
        candidate = trial.candidates[trial.cursor]
        if candidate.is_left:
            memo = trial.memos[candidate.memo]
            if memo.rounds == candidate.rounds:
                _work_out(trial, memo, fair, exact)
            trial.nodes += memo.costs[candidate.rounds]
            candidate.total += _result(trial, candidate, candidate.rounds)
            candidate.rounds += 1
        trial.cursor = (trial.cursor + 1) % trial.candidate_count
        if not trial.cursor:
            if trial.rounds.number == trial.check_at:
                trial.check_at += trial.check_at // 2
                if _drop_stragglers(trial) == 1:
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
    """Play on by the options of highest fitted value. The stock must be open.

    The layout decides only which card turns over, so a move that needs luck is not overrated.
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
        total += value if turned >= _FIRST_COUNTED else 0.0
    return total / (_LAST_COUNTED - _FIRST_COUNTED + 1)
