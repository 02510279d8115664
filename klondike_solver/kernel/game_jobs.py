"""The jobs on a whole game. Each reads its request, asks `choices/`, and writes the answer.

`protocol.py` has the requests and the answers.
"""

from ..language import array_at, end_of, kernel, routine
from . import amounts, protocol
from .choices import chances, fair, hardness, hints, ratings, sweeps, unseen, wins
from .choices.fair import Player
from .choices.workspace import Options
from .fair.layouts import layouts_in_round
from .fitted import PERCENTILES
from .lines import full_moves
from .memory import Memory, write_answer, write_line, write_number
from .plain.moves import Moves, extend, stop_at_goal
from .plain.positions import read_game
from .protocol import NONE, ONE, JobRequest
from .searching import Allowance


@routine
def do_job(memory: Memory, job: int, details: JobRequest, body: int, allowance: Allowance) -> None:
    """Do a job whose body, at this address, starts with a game."""
    memory.games = array_at(memory.games, body, 1)
    rest = end_of(memory.games)
    game = memory.choices.game
    line = memory.choices.line
    read_game(memory.games[0], game)
    if job <= protocol.GET_HOME:
        _search_job(memory, job, details, rest, allowance)
    elif job == protocol.WIN_FOR_DEAL:
        wins.find_win_for_deal(memory, game, allowance.table_bytes, line)
        _write_moves(memory, line)
    elif job == protocol.EXACT_HINT:
        write_answer(memory, hints.find_exact_hint(memory, game, allowance, line))
        _write_moves(memory, line)
    elif job == protocol.STATUS:
        write_answer(memory, unseen.status_of(memory, game, line))
        _write_moves(memory, line)
    elif job == protocol.PROVE_LOSS:
        write_number(memory, unseen.prove_loss(memory, game, allowance))
    elif job == protocol.SURE_LINE:
        fair.find_sure_line(memory, game, details.sure.max_moves, line)
        _write_moves(memory, line)
    elif job == protocol.SHARE:
        _share(memory, rest, details.trial.position_count, allowance.max_nodes)
    elif job == protocol.PLAY_ORDINARY:
        _play_ordinary(memory, details.ordinary)
    elif job <= protocol.RATE:
        _fair_job(memory, job, details.fair, allowance)
    elif job == protocol.CHANCE:
        _chance(memory, details.chance.rating)
    elif job == protocol.COMPARE:
        lead, margin = ratings.lead_of(memory, game, rest, allowance.max_nodes)
        write_answer(memory, protocol.CompareAnswer(int(lead * ONE), int(margin * ONE)))
    elif job == protocol.FITTED_SCALE:
        if hardness.find_fitted_scale(memory, game, memory.choices.scale):
            _write_scale(memory)
    elif job == protocol.SAMPLE:
        _sample(memory, details.sample, rest)
    else:
        _hardness(memory, rest)


@kernel
def _write_moves(memory: Memory, line: Moves) -> None:
    write_line(memory, line.moves, 0, line.length)


@kernel
def _read_line(memory: Memory, address: int, line: Moves) -> None:
    """Read the line at an address in the body: its length, and then its moves."""
    memory.moves = array_at(memory.moves, address, 1)
    memory.moves = array_at(memory.moves, address, 1 + memory.moves[0])
    line.length = 0
    extend(line, memory.moves, 1, len(memory.moves))


@routine
def _search_job(
    memory: Memory, job: int, details: JobRequest, rest: int, allowance: Allowance
) -> None:
    """Find a line, or a better one."""
    game = memory.choices.game
    line = memory.choices.line
    if job == protocol.FIND_WIN:
        status = wins.find_win(memory, game, allowance, line)
        write_answer(memory, protocol.DecideAnswer(status, memory.nodes, 0))
        _write_moves(memory, line)
        return
    if job == protocol.SWEEP:
        request = details.sweep
        manner = sweeps.STOCK_FIRST if request.plays_stock_first else sweeps.USUAL
        aim = sweeps.SweepAim(request.width, sweeps.ANY_WAY, 0, manner)
        swept = sweeps.find_shorter(memory, game, request.shorter_than, aim, allowance, line)
    elif job == protocol.SHORTEN:
        _read_line(memory, rest, line)
        swept = sweeps.shorten(memory, game, details.shorten.width, sweeps.ANY_WAY, allowance, line)
    elif job == protocol.RAISE_SCORE:
        _read_line(memory, rest, line)
        swept = sweeps.raise_score(memory, game, details.score, allowance, line)
    else:
        swept = wins.get_home(memory, game, amounts.USUAL_WIDTH, allowance, line)
    status, least_length, is_proved, is_widest = swept
    answer = protocol.SweepAnswer(status, memory.nodes, least_length, is_proved, is_widest)
    write_answer(memory, answer)
    _write_moves(memory, line)


@kernel
def _as_number(fraction: float) -> int:
    """A margin or a chance, which may be `NONE`, as an answer sends it."""
    return NONE if fraction == NONE else int(fraction * ONE)


@routine
def _fair_job(
    memory: Memory, job: int, request: protocol.FairRequest, allowance: Allowance
) -> None:
    """Ask the fair player about a view."""
    view = memory.choices.game
    line = memory.choices.line
    options = memory.choices.options
    budget = request.budget
    if job == protocol.FAIR_PLAN:
        fair.make_plan(memory, view, Player(budget, request.may_undo), options, line)
        _write_moves(memory, line)
    elif job == protocol.FAIR_LINE:
        hints.find_fair_line(memory, view, budget, options, line)
        write_number(memory, options.nodes)
        _write_moves(memory, line)
    elif job == protocol.FAIR_HINT:
        chance, is_lost, is_plan = chances.find_fair_hint(memory, view, budget, allowance, line)
        answer = protocol.FairHintAnswer(_as_number(chance), int(is_lost), int(is_plan))
        write_answer(memory, answer)
        _write_moves(memory, line)
        _write_options(memory, budget, options)
    else:
        fair.begin_options(memory, view, options)
        write_number(memory, _as_number(chances.chance_in(memory, view, budget, options)))
        _write_options(memory, budget, options)


@routine
def _write_options(memory: Memory, budget: int, options: Options) -> None:
    view = memory.choices.game
    fair.rate_options(memory, view, Player(budget, 0), options)
    write_number(memory, options.count)
    for index in range(options.count):
        option = options.options[index]
        chance = chances.chance_of_option(memory, view, budget, option.rating)
        answer = protocol.OptionAnswer(
            int(option.rating * ONE), _as_number(option.margin), _as_number(chance)
        )
        write_answer(memory, answer)
        write_line(memory, options.moves, option.start, option.end)


@kernel
def _chance(memory: Memory, rating: float) -> None:
    view = memory.choices.game
    chance = chances.chance_for(memory, view, rating)
    write_answer(memory, protocol.ChanceAnswer(_as_number(chance), chances.kind_of(view)))
    for term in chances.terms_for(view, rating):
        write_number(memory, int(term * ONE))


@kernel
def _share(memory: Memory, address: int, count: int, budget: int) -> None:
    trial = memory.trial
    ratings.try_for_no_loss(memory, memory.choices.game, address, count, budget)
    tried = trial.rounds.number * layouts_in_round(trial.rounds)
    for index in range(count):
        not_lost = int(trial.candidates[index].total)
        write_answer(memory, protocol.ShareAnswer(layouts=tried, not_lost=not_lost))


@kernel
def _play_ordinary(memory: Memory, request: protocol.OrdinaryRequest) -> None:
    game = memory.choices.game
    answer = hardness.play_ordinarily(memory, game, request.games)
    write_answer(memory, answer)
    if request.wants_line:
        full_moves.follow(memory.line, memory.exact.line, memory.exact.search.line_length)
        if answer.wins:
            full_moves.finish(memory.line)
        line = memory.choices.line
        sweeps.take_line(memory, line)
        stop_at_goal(game, line, memory.choices.spare)
        _write_moves(memory, line)


@routine
def _write_scale(memory: Memory) -> None:
    for percentile in range(PERCENTILES):
        write_number(memory, memory.choices.scale.eases[percentile])


@kernel
def _sample(memory: Memory, request: protocol.SampleRequest, address: int) -> None:
    work = memory.choices
    sample = work.sample
    sample.seeds_tried = request.seeds_tried
    sample.count = request.ease_count
    memory.words = array_at(memory.words, address, sample.count)
    for index in range(sample.count):
        sample.eases[index] = memory.words[index]
    status = hardness.make_scale(memory, work.game, request.deals, sample, work.scale)
    write_answer(memory, protocol.SampleAnswer(status, sample.seeds_tried, sample.count))
    for index in range(sample.count):
        write_number(memory, sample.eases[index])
    if status == protocol.SEARCHING:
        _write_scale(memory)


@kernel
def _hardness(memory: Memory, address: int) -> None:
    work = memory.choices
    memory.words = array_at(memory.words, address, PERCENTILES)
    for percentile in range(PERCENTILES):
        work.scale.eases[percentile] = memory.words[percentile]
    write_answer(memory, hardness.hardness_of(memory, work.game, work.scale))
