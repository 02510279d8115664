"""Everything that a search keeps between one slice of work and the next."""

from typing import Annotated, NamedTuple

from ..board.bits import CARD_COUNT, Cards
from ..board.goal import SearchGoal
from ..board.state import KEY_BITS, Layout, Stacking, State, StoredState, key_of
from ..board.steps import MOST_AIMS, MOST_STEPS, MOST_WAITING_SUPPORTS, Step, card_of
from ..board.stock import Reach
from ..language import Array, Record, array_at, kernel, size_of
from .table import MOST_ENTRIES, Entry, TranspositionTable

_ENTRY_SIZE = size_of(Entry)

MOST_RUNGS = 42
Rungs = int  # a set of them

MOST_FRAMES = 1 << 11  # real searches stay far below; one that did not would run out of memory

# Around one step, a card comes to the tableau at most once and goes home at most once.
MOST_LINE = (MOST_FRAMES + 1) * 2 * CARD_COUNT


class Rung(Record):
    """One game of the ladder. Rung 0 is the real game, and the others are easier."""

    reserve: Cards  # the stock cards that are playable at any time. The rest obey the draw rule.
    redeals: int  # at the start of the search
    free: Cards
    usual_wait: int  # the nodes that a state must cost before it is relaxed to this rung
    easier: Rungs  # those that this rung's own states are relaxed to

    wait: int  # shorter while this rung is proving losses, and longer while it is not
    harder: int  # the rung that is waiting for this one's answer
    relaxed_depth: int  # the depth there of the state in question
    root_depth: int  # the depth here of the same state
    nodes: int


class Visit(NamedTuple):
    """A state, with the stock cards that may be played next."""

    state: State
    reach: Reach
    redeals: int


class Frame(StoredState):
    """A node on the path, and what is left to try from it."""

    free: Cards
    reach: Reach
    redeals: int
    first_step: int  # the steps to try start here,
    end_step: int  # those that have been tried, or are asleep, here,
    end_tried: int  # and the next frame's here
    tried: Cards  # the cards of the steps that have been tried
    step: Step  # the one being tried
    nodes_at_entry: int  # its rung's node count when it was entered
    first_member: int  # where its circle starts among the members
    starts_circle: int
    unasked: Rungs  # the easier rungs that it has yet to be relaxed to


class Guide(Record):
    """How a card moved in a rung's latest win."""

    step: Step
    cards_left: int  # that were still locked or in the stock. It is 0 if the card has not moved.


class Search(Record):
    """The settings of a search, and how far it has got."""

    stride: int
    worry_back: int
    max_nodes: int
    wants_line: int
    has_long_first_run: int  # has a long first run
    seed: int
    eager: int
    goal: SearchGoal
    counts_home: int  # each win raises the target, which starts as the goal's total
    free: Cards  # in a knot game, the cards outside the knot
    ordered_count: int  # and the most stock cards that obey the draw rule
    unseen: Cards  # stand-ins for unknown cards. To bring one into play counts as a win.

    all_reserve: int  # the rung that has no ordered card, and no free one
    target: int  # a state is won once this many cards are home, and meet the goal
    nodes: int
    depth: int
    rung: int
    member_count: int
    runs: int  # the first, and one for each restart
    restart_at: int
    relax_at: int  # no state on the path is due to be relaxed before this count of nodes
    line_length: int


class Workspace(Record):
    """All of the exact search's memory."""

    search: Search
    layout: Layout
    stacking: Stacking
    table: TranspositionTable
    arena: Array[Entry]
    rungs: Annotated[Array[Rung], MOST_RUNGS]
    blame: Annotated[Array[int], MOST_AIMS]  # for each card, to the tableau and home: see order.py
    guides: Annotated[Array[Guide], MOST_RUNGS * MOST_AIMS]  # for each rung, and each of those
    waiting: Annotated[Array[Cards], MOST_WAITING_SUPPORTS]
    frames: Annotated[Array[Frame], MOST_FRAMES]
    steps: Annotated[Array[Step], MOST_STEPS]
    promises: Annotated[Array[int], MOST_STEPS]  # one for each step
    members: Annotated[Array[int], MOST_STEPS]  # the keys met in each circle on the path
    line: Annotated[Array[Step], MOST_LINE]


@kernel
def lay_out_table(work: Workspace, address: int, size: int) -> None:
    work.arena = array_at(work.arena, address, min(size // _ENTRY_SIZE, MOST_ENTRIES))


@kernel
def zero_constants(work: Workspace) -> None:
    """For memory that was not zeroed: what every search reads, and none writes."""
    work.stacking.beneath[CARD_COUNT] = 0
    for aim in range(MOST_AIMS):
        work.guides[aim].cards_left = 0  # the real game has no guides


@kernel
def state_in(frame: Frame) -> State:
    return State(
        frame.locked, frame.tops, frame.loose, frame.home, frame.stock, frame.layer, frame.free
    )


@kernel
def mark_tried(work: Workspace, frame: Frame, index: int) -> Step:
    """Move one of a frame's steps to those that have been tried, and return it."""
    frame.end_step -= 1
    step = work.steps[index]
    last = frame.end_step
    work.steps[index] = work.steps[last]
    work.promises[index] = work.promises[last]
    work.steps[last] = step
    frame.tried |= 1 << card_of(step)
    return step


@kernel
def key_on(rung: int, state: State) -> int:
    """A state's key in the table, which all the rungs share."""
    return (rung + 1) << KEY_BITS | key_of(state)
