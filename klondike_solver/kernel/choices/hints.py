"""The line that a hint starts: with every card known, or for a view. It must lead somewhere.

Each hint is worked out with no memory of the last. After one move of a good line, the search may
prefer another line, which undoes that move. Hints could then go round in circles.

So before a hint is given, we follow our own hints, one move at a time, until a move is *progress*:
a lasting gain, such as turning a card over. If that works, it also works from every position on the
way. If a position repeats first, the hint is instead the shortest way to progress that does no
harm, and each move along that way makes it shorter. A game has only so much progress in it, so the
hints must end.

The search for points is too slow to ask after every move. For those, `opening_for_points` in
`analysis/lines.py` makes sure of progress instead.
"""

from ...language import kernel, routine
from ..amounts import QUICK_WIDTH
from ..memory import Memory
from ..plain.game import (
    CARD_COUNT,
    PlainGame,
    card_in,
    cards_home,
    column_of,
    copy_game,
    face_down_in,
    moves_a_card,
    play,
    run_in,
)
from ..plain.goals import is_won, needs_points
from ..plain.moves import (
    Moves,
    add,
    copy_moves,
    end_of_first_play,
    extend,
    is_progress,
    list_legal_moves,
    play_all,
    put_this_pass_first,
    undoes_progress,
)
from ..plain.positions import drop_goal, fill_in, identity_of
from ..protocol import NONE, UNWINNABLE, WINNABLE, ExactHintAnswer
from ..searching import Allowance, fixed_work, is_stopped
from .fair import Player, make_plan
from .progress import (
    FOR_ANY_GAIN,
    FOR_CARDS_HOME,
    FOR_THE_WIN,
    FOR_TURNING,
    Aim,
    find_nearest_progress,
)
from .sweeps import ANY_WAY, for_sweeps, shorten
from .unseen import can_turn_a_card
from .wins import find_win, get_home
from .workspace import MOST_FOLLOWED, ChoiceWorkspace, Options

ENDGAME_NODES = 1_000_000  # for each search, when a view has nothing left to guess


@routine
def _tidy_win(memory: Memory, game: PlainGame, allowance: Allowance, line: Moves) -> None:
    """Shorten the exact search's win, and put its moves in a sensible order."""
    if line.length and not is_stopped(memory, allowance):
        shorten(memory, game, QUICK_WIDTH, ANY_WAY, for_sweeps(allowance), line)
    put_this_pass_first(game, line, memory.choices.spare)


@routine
def _find_line(memory: Memory, game: PlainGame, aim: Aim, line: Moves) -> None:
    """Find the line that a hint would start from a later position, were there no circles."""
    line.length = 0
    if aim.purpose == FOR_ANY_GAIN:  # the fair player's aim, whose allowance has its budget
        player = Player(aim.allowance.max_nodes, 0)
        make_plan(memory, game, player, memory.choices.later_options, line)
    elif is_stopped(memory, aim.allowance):
        return
    elif aim.purpose == FOR_THE_WIN:
        find_win(memory, game, aim.allowance, line)
        _tidy_win(memory, game, aim.allowance, line)
    else:
        get_home(memory, game, QUICK_WIDTH, aim.allowance, line)
        put_this_pass_first(game, line, memory.choices.spare)


@kernel
def _has_repeated(work: ChoiceWorkspace, count: int) -> bool:
    """Note the position after so many hints have been followed, and say if it came up before."""
    if count == MOST_FOLLOWED:
        return True
    identity = identity_of(work.followed)
    work.identities[count] = identity
    first = 0
    while work.identities[first] != identity:
        first += 1
    return first < count


@routine
def _follow_hints(memory: Memory, game: PlainGame, aim: Aim, first_line: Moves) -> None:
    """Fill `to_progress` with moves that end in progress, or where there is no line to follow.

    Only the first move of each line is made. If that goes round in circles, the moves are instead
    the fewest to progress that keep the aim.

    The fair player's draws cannot go round in circles, so they pass as progress. After a redeal
    they change nothing about what can be reached, so they change no rating, and each makes the
    chosen option cheaper than it was. Before it they run out, as limited passes do.
    """
    work = memory.choices
    current = work.followed
    line = work.later_line
    followed = work.to_progress
    followed.length = 0
    copy_game(game, current)
    copy_moves(first_line, line)
    while not _has_repeated(work, followed.length):
        if followed.length:
            _find_line(memory, current, aim, line)
        if not line.length:
            return
        move = line.moves[0]
        if aim.purpose == FOR_ANY_GAIN and not moves_a_card(move):
            extend(followed, line.moves, 0, end_of_first_play(line))
            return
        add(followed, move)
        if is_progress(current, move):
            return
        if undoes_progress(current, move):
            break
        play(current, move)
    find_nearest_progress(memory, game, aim, followed)


@routine
def _starts_with(line: Moves, start: Moves) -> bool:
    is_same = start.length <= line.length
    for place in range(start.length):
        is_same = is_same and line.moves[place] == start.moves[place]
    return is_same


@routine
def _avoid_circles(memory: Memory, game: PlainGame, aim: Aim, line: Moves) -> None:
    """Keep a good line if hints would follow it to progress. Otherwise go the way they do."""
    _follow_hints(memory, game, aim, line)
    followed = memory.choices.to_progress
    has_card = followed.length > 0 and moves_a_card(followed.moves[end_of_first_play(followed) - 1])
    if is_stopped(memory, aim.allowance) or not has_card:
        return  # a limit was reached on the way, so only the line is known to be good
    if not _starts_with(line, followed):
        copy_moves(followed, line)


@routine
def _hint_win(memory: Memory, game: PlainGame, allowance: Allowance, line: Moves) -> None:
    """Turn the exact search's win into the line to hint. As a rule that is a whole short win."""
    _tidy_win(memory, game, allowance, line)
    if not needs_points(game):
        _avoid_circles(memory, game, Aim(FOR_THE_WIN, CARD_COUNT, allowance), line)


@routine
def _hint_homeward(memory: Memory, game: PlainGame, allowance: Allowance, line: Moves) -> int:
    """Find the start of a line that gets the most cards home. Return how many, or `NONE`."""
    aimless = memory.choices.aimless
    end = memory.choices.spare.game
    copy_game(game, aimless)
    drop_goal(aimless)
    is_proved = get_home(memory, aimless, QUICK_WIDTH, allowance, line).is_proved
    put_this_pass_first(aimless, line, memory.choices.spare)
    if not is_proved:
        return NONE
    play_all(aimless, line, line.length, end)
    most_home = cards_home(end)
    _avoid_circles(memory, aimless, Aim(FOR_CARDS_HOME, most_home, allowance), line)
    return most_home


@routine
def _hint_any_gain(memory: Memory, game: PlainGame, purpose: int, line: Moves) -> None:
    """Find a move that turns a card over, or else the fewest moves to progress for a purpose.

    No card is worried back, so these moves run out, and never cost a card that is home.
    """
    aimless = memory.choices.aimless
    legal = memory.choices.legal
    copy_game(game, aimless)
    fill_in(aimless)
    drop_goal(aimless)
    aimless.rules.worry_back = False
    line.length = 0
    list_legal_moves(aimless, legal)
    for place in range(legal.length):
        move = legal.moves[place]
        source = column_of(aimless, card_in(move))
        is_head = source != 0 and run_in(aimless, source).cards[0] == card_in(move)
        if is_head and face_down_in(aimless, source).count:
            add(line, move)
            return
    find_nearest_progress(memory, aimless, Aim(purpose, CARD_COUNT, fixed_work(0)), line)


@routine
def hint_turning(memory: Memory, game: PlainGame, line: Moves) -> None:
    """Find the start of a way to turn a face-down card, if one worries no card back."""
    line.length = 0
    if can_turn_a_card(memory, game):
        _hint_any_gain(memory, game, FOR_TURNING, line)


@routine
def find_exact_hint(
    memory: Memory, game: PlainGame, allowance: Allowance, line: Moves
) -> ExactHintAnswer:
    """Find a line towards a win, or else towards more cards home, or else towards any progress."""
    line.length = 0
    if is_won(game):
        return ExactHintAnswer(WINNABLE, NONE)
    status = find_win(memory, game, allowance, line)
    if status == WINNABLE:
        _hint_win(memory, game, allowance, line)
        return ExactHintAnswer(status, NONE)
    most_home = _hint_homeward(memory, game, allowance, line) if status == UNWINNABLE else NONE
    if not line.length and most_home == NONE:
        _hint_any_gain(memory, game, FOR_ANY_GAIN, line)
    elif not line.length:
        hint_turning(memory, game, line)
    return ExactHintAnswer(status, most_home)


@kernel
def _hint_endgame(memory: Memory, view: PlainGame, line: Moves) -> None:
    """Find the start of a win, or else of the most cards home, when nothing is left to guess."""
    game = memory.choices.known
    allowance = fixed_work(ENDGAME_NODES)
    copy_game(view, game)
    fill_in(game)
    if find_win(memory, game, allowance, line) == WINNABLE:
        _hint_win(memory, game, allowance, line)
    else:
        _hint_homeward(memory, game, allowance, line)
    copy_game(view, game)
    for place in range(line.length):
        if not play(game, line.moves[place]):  # a deduced card must be shown first
            line.length = place
            return


@routine
def find_fair_line(
    memory: Memory, view: PlainGame, budget: int, options: Options, line: Moves
) -> bool:
    """Find what the fair player plays now, and what is meant to follow. There may be nothing.

    Return whether that is its plan, and neither an endgame nor a way out of a circle.
    """
    make_plan(memory, view, Player(budget, 0), options, line)
    if is_won(view):
        return False
    if not line.length:
        _hint_endgame(memory, view, line)
        return False
    if needs_points(view):
        return True
    _follow_hints(memory, view, Aim(FOR_ANY_GAIN, CARD_COUNT, fixed_work(budget)), line)
    followed = memory.choices.to_progress
    if followed.length and _starts_with(line, followed):
        return True
    copy_moves(followed, line)
    return False
