"""A view's options as the candidates of a trial, with the moves that a player would make."""

from ...language import Array, kernel, routine
from ..board.bits import NO_CARDS, has
from ..board.steps import Step, card_of
from ..exact.loop import begin_search, continue_search
from ..exact.workspace import Workspace
from ..lines import full_moves
from ..lines.piles import loose_in, redeals_of, stock_of, write_layout
from ..protocol import WINNABLE
from .layouts import begin_rounds, deal, layouts_in_round, next_round
from .planning import BREADTH, DRAW_UNSEEN, plan, start_from, trace_way, write_end
from .trials import MOST_OPTION_MOVES, Trial
from .workspace import MOST_OPTIONS, FairWorkspace

_GUESSES = 6
_NODES_FOR_A_GUESS = 5000

MOST_FOUND = MOST_OPTIONS + _GUESSES


@routine
def _add_candidate(
    trial: Trial,
    fair: FairWorkspace,
    line: full_moves.Line,
    steps: Array[Step],
    end: int,
    draws_to: int,
) -> None:
    """Turn the first `end` steps into moves, and add the trial's next candidate with those moves.

    The caller has filled in that candidate's other fields. If it ends by drawing to an unseen card,
    `draws_to` is the waste's size then, and otherwise 0. It is left out if it has too many moves.
    """
    full_moves.follow_without_round_trips(line, steps, end)
    if draws_to:
        full_moves.draw_to_unseen_card(line, draws_to)
    else:
        # The search forces these moves home, but they could be undone, or made in any pass.
        can_wait = loose_in(line.start) if fair.search.worry_back else NO_CARDS
        if fair.search.has_reserve:
            can_wait |= stock_of(line.start)
        full_moves.put_off_moves_home(line, can_wait)
    full_moves.cut_loops(line)
    if line.length <= MOST_OPTION_MOVES:
        candidate = trial.candidates[trial.candidate_count]
        candidate.step_count = end
        candidate.length = line.length
        for place in range(line.length):
            candidate.moves[place] = line.moves[place]
        trial.candidate_count += 1


@kernel
def list_options(
    trial: Trial, fair: FairWorkspace, exact: Workspace, line: full_moves.Line
) -> None:
    """Make candidates of the options from the line's start, from the highest value down."""
    view = line.start
    search = fair.search
    write_layout(view, NO_CARDS, 0, fair.layout)
    is_in_step = view.waste_size == view.size or not view.waste_size % line.draw
    if is_in_step and not search.counts_cards:
        fair.layout.waste_size = 0  # just the same cards can be reached, so draws change no choice
    start_from(fair, fair.layout, redeals_of(view), view.unseen)
    plan(fair, MOST_OPTIONS, BREADTH, search.has_reserve != 0)
    trial.candidate_count = 0
    for index in range(search.option_count):
        option = fair.options[index]
        candidate = trial.candidates[trial.candidate_count]
        end = trace_way(fair, index)
        if end >= 0:
            write_end(candidate.end, fair.layout, option, search.has_reserve)
            candidate.redeals = option.redeals
            candidate.value = option.value
            draws_to = option.waste_size if option.step == DRAW_UNSEEN else 0
            _add_candidate(trial, fair, line, fair.way, end, draws_to)
    known_face_down = fair.root.locked & ~(fair.root.tops | view.unseen)
    if known_face_down and not (fair.root.stock & view.unseen):
        _add_from_guesses(trial, fair, exact, line)


@kernel
def _add_from_guesses(
    trial: Trial, fair: FairWorkspace, exact: Workspace, line: full_moves.Line
) -> None:
    """Add candidates by winning a few layouts, and following each win until an unseen card turns.

    This is needed when some face-down cards are known, as they can put the next unseen one beyond
    the search for options. The network does not judge these candidates: each gets the best value so
    far.
    """
    rounds = trial.rounds
    value = trial.candidates[0].value if trial.candidate_count else 0.5
    begin_rounds(rounds, line.start.unseen)
    exact.search.max_nodes = _NODES_FOR_A_GUESS
    exact.search.wants_line = True
    for guess in range(min(_GUESSES, rounds.total * layouts_in_round(rounds))):
        offset = guess % layouts_in_round(rounds)
        if not offset:
            next_round(rounds)
        deal(rounds, offset, fair.layout, exact.layout)
        begin_search(exact, redeals_of(line.start))
        if continue_search(exact, _NODES_FOR_A_GUESS) != WINNABLE:
            continue
        last = 0
        end = exact.search.line_length
        candidate = trial.candidates[trial.candidate_count]
        while last < end and not has(fair.search.covers, card_of(exact.line[last])):
            last += 1
        if last < end:
            waste_size = line.start.waste_size
            line.start.waste_size = fair.layout.waste_size
            full_moves.follow(line, exact.line, last + 1)
            line.start.waste_size = waste_size
            write_layout(line.piles, NO_CARDS, 0, candidate.end)
            candidate.redeals = redeals_of(line.piles)
            candidate.value = value
            _add_candidate(trial, fair, line, exact.line, last + 1, 0)
