"""Everything that the exact search keeps between one slice of work and the next."""

from typing import Annotated, NamedTuple

from ...language import Array, Record, Small, kernel
from ..board.bits import CARD_COUNT, Cards
from ..board.goal import SearchGoal
from ..board.state import KEY_BITS, Layout, Stacking, State, StoredState, key_of
from ..board.steps import MOST_STEPS, MOST_WAITING_SUPPORTS, STEP_CODES, Step, card_of
from ..board.stock import Reach
from .table import TranspositionTable

MOST_RUNGS = 42
Rungs = int  # a set of them

MOST_FRAMES = 1 << 11  # real searches stay far below; one that did not would run out of memory

_MOST_MEMBERS = 2 * MOST_FRAMES

NOT_LOST = -1  # in place of a loss's obstacles

# Around one step, a card comes to the tableau at most once and goes home at most once.
MOST_LINE = (MOST_FRAMES + 1) * 2 * CARD_COUNT


class Rung(Record):
    """One game of the ladder. Rung 0 is the real game, and the others are easier."""

    reserve: Cards  # the stock cards that are playable at any time. The rest obey the draw rule.
    redeals: int  # at the start of the search
    free: Cards
    freed_when_played: Cards  # ordered cards that become free as they leave the stock
    usual_wait: int  # the nodes that a state must cost before it is relaxed to this rung
    easier: Rungs  # the rungs that this rung's own states are relaxed to

    wait: int  # shorter while this rung is proving losses, and longer while it is not
    harder: int  # the rung that is waiting for this one's answer
    relaxed_depth: int  # the depth of the relaxed state on that harder rung
    root_depth: int  # the depth of the same state on this rung
    nodes: int


class Visit(NamedTuple):
    """A node to visit: a state, the stock cards that may be played next, and the redeals left."""

    state: State
    reach: Reach
    redeals: int


class Frame(StoredState):
    """A node on the path, and what is left to try from it."""

    free: Cards
    reach: Reach  # less the places that have been struck out since it was entered
    first_reach: Reach  # as it was entered. A loss is recorded for all of this.
    redeals: int
    first_step: int  # where its steps that are yet to be tried start, in the workspace's `steps`
    end_step: int  # where those end, and its steps that have been tried or are asleep start
    end_tried: int  # where those end, and the next frame's steps start
    tried: Cards  # the cards of the steps that have been tried
    step: Step  # the one being tried
    nodes_at_entry: int  # its rung's node count when it was entered
    first_member: int  # where its circle starts among the members
    starts_circle: int
    untried_rungs: Rungs  # the easier rungs that it has yet to be relaxed to
    obstacles: Cards  # of all the losses so far, from it and below it
    stock_obstacles: Cards  # of those that have struck places out of its reach
    is_refuted: int  # one loss has shown all of its steps to lose


class Guide(Record):
    """How one card moved in an easier rung's latest win. That rung tries the same step early."""

    step: Step
    cards_left: int  # how many cards were still locked or in the stock, or 0 if it has not moved


class Search(Record):
    """The settings of a search, and how far it has got."""

    stride: int
    redeals: int
    worry_back: int
    max_nodes: int
    wants_line: int
    has_long_first_run: int  # this and the next two are as in `Tuning` in protocol.py
    seed: int
    eager: int
    goal: SearchGoal
    counts_home: int  # each win raises the target, which starts as the goal's total
    free: Cards  # in a knot game, the cards outside the knot
    ordered_count: int  # the most stock cards that obey the draw rule
    unseen: Cards  # stand-ins for unknown cards. To bring one into play counts as a win.

    all_reserve: int  # the rung that has no ordered card, and no free one
    target: int  # a state is won once this many cards are home, and meet the goal
    nodes: int
    depth: int
    rung: int
    member_count: int
    runs: int  # how many runs have begun: the first, and one for each restart
    restart_at: int
    relax_at: int  # no state on the path is due to be relaxed before this count of nodes
    line_length: int
    obstacles: Cards  # of the node that has just been found lost, or else `NOT_LOST`


class Workspace(Record):
    """All of the exact search's memory."""

    search: Search
    layout: Layout
    stacking: Stacking
    table: TranspositionTable
    rungs: Annotated[Array[Rung], MOST_RUNGS]
    guides: Annotated[Array[Guide], MOST_RUNGS * STEP_CODES]  # by rung, and then by a step's code
    waiting: Annotated[Array[Cards], MOST_WAITING_SUPPORTS]
    frames: Annotated[Array[Frame], MOST_FRAMES]
    steps: Annotated[Array[Step], MOST_STEPS]
    priorities: Annotated[Array[Small], MOST_STEPS]  # for each step that is yet to be tried
    step_obstacles: Annotated[Array[Cards], MOST_STEPS]  # for each step that has lost
    members: Annotated[Array[int], _MOST_MEMBERS]  # the keys met in each circle on the path
    line: Annotated[Array[Step], MOST_LINE]


@kernel
def zero_constants(work: Workspace) -> None:
    """Zero the fields that every search reads and none writes, for memory that was not zeroed."""
    work.stacking.beneath[CARD_COUNT] = 0
    for code in range(STEP_CODES):
        work.guides[code].cards_left = 0  # the real game has no guides


@kernel
def state_in(frame: Frame) -> State:
    """The state that a frame holds."""
    return State(
        frame.locked, frame.tops, frame.loose, frame.home, frame.stock, frame.layer, frame.free
    )


@kernel
def mark_tried(work: Workspace, frame: Frame, index: int) -> Step:
    """Move the step at `index` to those of its frame that have been tried, and return it."""
    frame.end_step -= 1
    step = work.steps[index]
    last = frame.end_step
    work.steps[index] = work.steps[last]
    work.priorities[index] = work.priorities[last]
    work.steps[last] = step
    frame.tried |= 1 << card_of(step)
    return step


@kernel
def strike_out(work: Workspace, frame: Frame, index: int, obstacles: Cards) -> None:
    """Count the step at `index` as tried, since a loss with these obstacles covers it."""
    mark_tried(work, frame, index)
    work.step_obstacles[frame.end_step] = obstacles
    frame.obstacles |= obstacles


@kernel
def key_on(rung: int, state: State) -> int:
    """A state's key in the transposition table. All rungs share that, so it has the rung too."""
    return ((rung + 1) << KEY_BITS) | key_of(state)
