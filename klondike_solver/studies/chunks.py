"""Cut a study into chunks, and work one out.

A chunk's rows depend only on what is asked, and its deals.
"""

import contextlib
import itertools
import threading
import time
from collections.abc import Callable, Iterator
from uuid import UUID
from weakref import WeakValueDictionary

from ..analysis import grades
from ..analysis.hints import play_fairly
from ..analysis.losses import is_loss_confirmed
from ..deals.sources import DealSource, Decks, positions_in
from ..engine import exact
from ..engine.hardness import ordinary_game, rating_of
from ..engine.limits import Clock, Limits, UndecidedError, Verdict
from ..engine.verdicts import decision
from ..game.cards import DECK
from ..game.errors import MoveError, errors_begun_with, expect, illegal_move_is_our_bug
from ..game.moves import Move, length_of
from ..game.position import Position, face_down_count, is_over, seen_so_far
from ..game.rules import Scoring
from . import rows
from .rows import OUTCOME_VERDICTS, Chunk, Measure, OwnPlayer, Player, Row, Rows, StudySpec, Value

MOST_IDLE_MOVES = 1000  # moves without progress, after which a game is endless

_locks: WeakValueDictionary[UUID, threading.Lock] = WeakValueDictionary()
_making_a_lock = threading.Lock()


def chunks_of(
    spec: StudySpec,
    source: DealSource,
    workers: int,
    missing: Callable[[int], tuple[int, ...]] | None = None,
) -> Iterator[Chunk]:
    """Yield the work that is left. `missing` gives the cases that a deal still needs, if not all.

    A chunk takes well under a second. They shrink towards the end, so that workers finish together.
    """
    is_slow = spec.verify or spec.measures or any(rules.passes for rules, _ in spec.cases)
    largest = max((64 if is_slow else 1024) // len(spec.cases), 4)
    largest = 1 if spec.plays_games or spec.runs_beam else largest
    everything = tuple(range(len(spec.cases)))
    left = source.count
    for numbers, decks in source.batches():
        start = 0
        runs = itertools.groupby(numbers, missing) if missing else [(everything, iter(numbers))]
        for cases, run in runs:
            run_end = start + len(list(run))
            while start < run_end:
                end = min(run_end, start + min(largest, left // (4 * workers) + 4))
                if cases:
                    yield Chunk(numbers[start:end], decks[start:end], cases)
                left = left - (end - start)
                start = end


def run_chunk(spec: StudySpec, chunk: Chunk) -> Rows:
    """A row for each deal and case, deal by deal. A cancelled chunk's rows mean nothing."""
    rule_sets = {at: spec.cases[at].rules for at in chunk.cases}
    decks = chunk.decks
    wants_more = spec.verify or spec.measures or spec.plays_games or spec.runs_beam
    if isinstance(decks, Decks) and not wants_more:
        found = {
            at: exact.decide_deals(decks.data, it, spec.limits) for at, it in rule_sets.items()
        }
        return rows.Verdicts(chunk.numbers, found)
    if isinstance(decks, Decks) and spec.only_counts_home:
        return _counted_home(spec, chunk, decks)
    done = []
    clock = Clock(Limits(cancel=spec.limits.cancel))
    columns = [positions_in(decks, rules) for rules in rule_sets.values()]
    for deal, *positions in zip(chunk.numbers, *columns, strict=True):
        for at, position in zip(rule_sets, positions, strict=True):
            work = _decided if spec.cases[at].player is Player.PERFECT else _played
            if not clock.limit_reached():
                done.append(work(spec, deal, at, position))
    return done


def _counted_home(spec: StudySpec, chunk: Chunk, decks: Decks) -> list[Row]:
    """The rows for fresh deals whose measures need only the most cards home, which is quicker."""
    columns = []
    for case in chunk.cases:
        rules = spec.cases[case].rules
        any_fresh_deal = Position.from_deck(DECK, rules)
        decisions = exact.decide_deals(decks.data, rules, spec.limits, counts_home=True)
        column = []
        for place, deal in enumerate(chunk.numbers):
            found = decisions.at(place)
            outcome = OUTCOME_VERDICTS.index(found.verdict)
            values = _measured(spec, any_fresh_deal, {}, found)
            column.append(Row(deal, case, outcome, found.nodes, found.limit, values=values))
        columns.append(column)
    return [row for rows_of_deal in zip(*columns, strict=True) for row in rows_of_deal]


def _decision(spec: StudySpec, position: Position, wants_line: bool = False) -> exact.Decision:
    """The verdict, with the most cards that can get home if a measure needs that."""
    is_payout = Measure.BEST_SCORE in spec.measures and position.rules.scoring is Scoring.VEGAS
    counts_home = is_payout or Measure.HOME in spec.measures
    if not position.rules.goal:
        return exact.decide(position, spec.limits, counts_home=counts_home, wants_line=wants_line)
    found = decision(position, spec.limits, wants_line)
    if not counts_home:
        return found
    most = exact.decide(position, spec.limits, counts_home=True)
    return found if most.limit else found._replace(cards_home=most.cards_home)


def _decided(spec: StudySpec, deal: int, case: int, position: Position) -> Row:
    """The row for a deal under the perfect player, who needs only the verdict."""
    start = time.perf_counter()
    checked = None
    found = _decision(spec, position, wants_line=spec.verify)
    known: dict[Measure, Value] = {Measure.SECONDS: round(time.perf_counter() - start, 6)}
    if spec.verify and found.verdict is Verdict.UNWINNABLE:
        checked = is_loss_confirmed(position, Clock(spec.limits))
    values = _measured(spec, position, known, found)
    return Row(
        deal,
        case,
        OUTCOME_VERDICTS.index(found.verdict),
        found.nodes,
        found.limit,
        values=values,
        is_checked=checked,
    )


def _played(spec: StudySpec, deal: int, case: int, position: Position) -> Row:
    """The row for a deal that a player plays move by move."""
    rules, name = spec.cases[case]
    nodes = 0
    is_endless = False
    if name is Player.FAIR:
        with illegal_move_is_our_bug(position):
            start = time.perf_counter()
            end, moves, nodes = play_fairly(position, spec.limits)
        length = length_of(moves)
    elif name is Player.ORDINARY:
        start = time.perf_counter()
        line, end = ordinary_game(position)
        length = length_of(line)
    else:
        # A player may keep notes on its game, so it is never asked about two at once. Each study
        # has a lock of its own, since a player may run a study itself.
        with _making_a_lock:
            lock = _locks.setdefault(spec.key, threading.Lock())
        with lock, _naming(f"the {name} player, on deal {deal} at {rules}"):
            start = time.perf_counter()
            end, length, is_endless = _play_by(spec.own_players[name], position, spec)
    known: dict[Measure, Value] = {Measure.SECONDS: round(time.perf_counter() - start, 6)}
    known |= {Measure.LENGTH: length if end.is_won else None, Measure.HOME: sum(end.foundations)}
    outcome = rows.WON if end.is_won else rows.LOST
    values = _measured(spec, position, known)
    return Row(deal, case, outcome, nodes, score=end.score, values=values, is_endless=is_endless)


@contextlib.contextmanager
def _naming(game: str) -> Iterator[None]:
    """Name a `game` in any error that a user's own player causes in it."""
    try:
        yield
    except MoveError as error:
        raise error.begun_with(f"{game}: ") from error
    except Exception as error:
        error.add_note(f"Raised by {game}.")
        raise


def _measured(
    spec: StudySpec,
    position: Position,
    known: dict[Measure, Value],
    found: exact.Decision | None = None,
) -> tuple[Value, ...]:
    """A value for each measure: the `known` one, or else the perfect player's, or else None."""
    if wanted := {*spec.measures} - {*known}:
        found = found or _decision(spec, position)
        known = _perfect_measures(position, found, wanted, spec.limits) | known
    return tuple(map(known.get, spec.measures))


def _perfect_measures(
    position: Position, found: exact.Decision, wanted: set[Measure], limits: Limits
) -> dict[Measure, Value]:
    """The `wanted` measures of a deal for a player who knows every card, where it has them."""
    if found.verdict is Verdict.UNKNOWN:
        return {}
    values: dict[Measure, Value] = {Measure.HOME: found.cards_home}
    if position.rules.scoring is Scoring.VEGAS:
        values[Measure.BEST_SCORE] = grades.best_payout(position, found.cards_home or 0)
    if found.verdict is Verdict.UNWINNABLE:
        return values

    wanted = wanted - {*values}
    if Measure.HARDNESS in wanted:
        with contextlib.suppress(UndecidedError):  # it was cancelled
            rating = rating_of(position, Limits(cancel=limits.cancel))
            values[Measure.DIFFICULTY] = rating.difficulty
            values[Measure.HARDNESS] = rating.hardness
    if wanted & {Measure.LENGTH, Measure.BEST_SCORE}:
        win = grades.short_win(position, limits)
        values[Measure.LENGTH] = win.length
        if Measure.BEST_SCORE in wanted:
            values[Measure.BEST_SCORE] = grades.par_score(position, win, limits)
    return values


def _play_by(player: OwnPlayer, position: Position, spec: StudySpec) -> tuple[Position, int, bool]:
    """The end of the game, its length, and whether it was stopped as endless.

    Progress is to turn a face-down card, play a stock card, or have more cards home than at any
    time since either of those.
    """
    moves: list[Move] = []
    best = _progress(position)
    last_progress = 0
    while not is_over(position):
        if spec.limits.cancel and spec.limits.cancel.is_set():
            break
        if len(moves) - last_progress >= MOST_IDLE_MOVES:
            return position, length_of(moves), True
        answer = player(seen_so_far(position) if spec.hides_stock else position.view())
        if answer is None:
            break
        with errors_begun_with(f"move {len(moves) + 1}: "):
            expect(answer, Move | str, "a player must return one move, or None", MoveError)
            moves.append(Move.from_text(answer) if isinstance(answer, str) else answer)
        if reason := position.why_illegal(moves[-1]):
            raise MoveError(f"move {len(moves)} ({moves[-1]}) is illegal: {reason}")
        position = position.play(moves[-1])
        if (progress := _progress(position)) > best:
            best = progress
            last_progress = len(moves)
    return position, length_of(moves), False


def _progress(position: Position) -> tuple[int, int]:
    """A measure that rises with progress: first fewer cards to turn or draw, then more home."""
    unplayed = face_down_count(position) + len(position.stock) + len(position.waste)
    return -unplayed, sum(position.foundations)
