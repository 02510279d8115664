"""Cut a study into chunks, and work one out. Its rows depend only on the job and the deals."""

import contextlib
import dataclasses
import itertools
import threading
import time
from collections.abc import Iterator
from typing import Any
from uuid import UUID
from weakref import WeakValueDictionary

from ..analysis import grades
from ..analysis.hardness import difficulty_of, ordinary_win_rate
from ..analysis.hints import play_fairly
from ..analysis.losses import THOROUGH, prove_loss
from ..deals.sources import DealSource, Decks, positions_in
from ..engine import exact
from ..engine.fair import ordinary_game
from ..engine.limits import Clock, Limits, Verdict
from ..game.errors import MoveError, errors_begun_with, expect, our_own_moves
from ..game.moves import Move, length_of
from ..game.position import Position, face_down_count, is_finished
from ..game.rules import Scoring
from ..search.verdicts import decision
from . import rows
from .rows import OUTCOME_VERDICTS, Chunk, Job, Measure, OwnPlayer, Player, Row, Rows, Value

PATIENCE = 1000  # moves without progress, after which a game is endless

_locks: WeakValueDictionary[UUID, threading.Lock] = WeakValueDictionary()
_making_a_lock = threading.Lock()


def chunks_of(job: Job, source: DealSource, workers: int, missing: Any = None) -> Iterator[Chunk]:
    """The work that is left: `missing` gives a deal's variants, unless all are wanted.

    A chunk takes well under a second. They shrink towards the end, so that workers finish together.
    """
    is_slow = job.verify or job.measures or any(rules.passes for rules, _ in job.variants)
    largest = max((64 if is_slow else 1024) // len(job.variants), 4)
    largest = 1 if job.plays_games or job.runs_beam else largest
    everything, left = tuple(range(len(job.variants))), source.count
    for numbers, decks in source.batches():
        start = 0
        runs = itertools.groupby(numbers, missing) if missing else [(everything, iter(numbers))]
        for variants, run in runs:
            run_end = start + len(list(run))
            while start < run_end:
                end = min(run_end, start + min(largest, left // (4 * workers) + 4))
                if variants:
                    yield Chunk(numbers[start:end], decks[start:end], variants)
                left, start = left - (end - start), end


def run_chunk(job: Job, chunk: Chunk) -> Rows:
    """A row for each deal and variant, deal by deal. A cancelled chunk's rows mean nothing."""
    rule_sets = {at: job.variants[at].rules for at in chunk.variants}
    decks, wants_more = chunk.decks, job.verify or job.measures or job.plays_games or job.runs_beam
    if isinstance(decks, Decks) and not wants_more:
        found = {at: exact.decide_deals(decks.data, it, job.limits) for at, it in rule_sets.items()}
        return rows.Verdicts(chunk.numbers, found)
    done, clock = [], Clock(Limits(cancel=job.limits.cancel))
    columns = [positions_in(decks, rules) for rules in rule_sets.values()]
    for deal, *positions in zip(chunk.numbers, *columns, strict=True):
        for at, position in zip(rule_sets, positions, strict=True):
            work = _decided if job.variants[at].player is Player.PERFECT else _played
            done += [] if clock.limit_reached() else [work(job, deal, at, position)]
    return done


def _decision(job: Job, position: Position, wants_line: bool = False) -> exact.Decision:
    """The verdict, with the most cards that can get home if a measure needs that."""
    is_payout = Measure.BEST_SCORE in job.measures and position.rules.scoring is Scoring.VEGAS
    counts_home = is_payout or Measure.HOME in job.measures
    if not position.rules.goal:
        return exact.decide(position, job.limits, counts_home=counts_home, wants_line=wants_line)
    found = decision(position, job.limits, wants_line)
    if counts_home and not (most := exact.decide(position, job.limits, counts_home=True)).limit:
        return found._replace(cards_home=most.cards_home)
    return found


def _decided(job: Job, deal: int, variant: int, position: Position) -> Row:
    start, checked = time.perf_counter(), None
    verdict, limit, nodes, *_ = found = _decision(job, position, wants_line=job.verify)
    known: dict[Measure, Value] = {Measure.SECONDS: round(time.perf_counter() - start, 6)}
    if job.verify and verdict is Verdict.UNWINNABLE:
        clock = Clock(dataclasses.replace(job.limits, time_limit=None))
        checked = prove_loss(position, THOROUGH, clock).checked
    values = _measured(job, position, known, found)
    return Row(deal, variant, OUTCOME_VERDICTS.index(verdict), nodes, limit, None, values, checked)


def _played(job: Job, deal: int, variant: int, position: Position) -> Row:
    (rules, name), nodes, is_endless = job.variants[variant], 0, False
    if name is Player.FAIR:
        with our_own_moves(position):
            start, (end, moves, nodes) = time.perf_counter(), play_fairly(position, job.limits)
        length = length_of(moves)
    elif name is Player.ORDINARY:
        start, (line, end) = time.perf_counter(), ordinary_game(position)
        length = length_of(line)
    else:
        # A player may keep notes on its game, so it is never asked about two at once. Each study
        # has a lock of its own, since a player may run a study itself.
        with _making_a_lock:
            lock = _locks.setdefault(job.key, threading.Lock())
        with lock, _naming(f"the {name} player, on deal {deal} at {rules}"):
            start = time.perf_counter()
            end, length, is_endless = _play_by(job.own_players[name], position, job.limits)
    known: dict[Measure, Value] = {Measure.SECONDS: round(time.perf_counter() - start, 6)}
    known |= {Measure.LENGTH: length if end.is_won else None, Measure.HOME: sum(end.foundations)}
    outcome, values = rows.WON if end.is_won else rows.LOST, _measured(job, position, known)
    return Row(deal, variant, outcome, nodes, None, end.score, values, None, is_endless)


@contextlib.contextmanager
def _naming(game: str) -> Iterator[None]:
    try:
        yield
    except MoveError as error:
        raise MoveError(f"{game}: {error}") from error
    except Exception as error:
        error.add_note(f"Raised by {game}.")
        raise


def _measured(
    job: Job, position: Position, known: dict[Measure, Value], found: exact.Decision | None = None
) -> tuple[Value, ...]:
    """The job's measures: those that are `known`, or else the perfect player's, or else None."""
    wanted = {*job.measures} - {*known}
    if wanted and (found := found or _decision(job, position)).verdict is not Verdict.UNKNOWN:
        known = {Measure.HOME: found.cards_home} | known
        if position.rules.scoring is Scoring.VEGAS:
            known[Measure.BEST_SCORE] = grades.best_payout(position, found.cards_home or 0)
        wanted = (wanted - {*known}) if found.verdict is Verdict.WINNABLE else set()
        if Measure.DIFFICULTY in wanted:
            known[Measure.DIFFICULTY] = difficulty_of(ordinary_win_rate(position))
        if wanted & {Measure.LENGTH, Measure.BEST_SCORE}:
            known.setdefault(Measure.LENGTH, (win := grades.short_win(position, job.limits)).length)
        if Measure.BEST_SCORE in wanted:
            known[Measure.BEST_SCORE] = grades.par_score(position, win, job.limits)
    return tuple(map(known.get, job.measures))


def _play_by(player: OwnPlayer, position: Position, limits: Limits) -> tuple[Position, int, bool]:
    """The end of the game, its length, and whether it was stopped as endless.

    Progress is to turn a face-down card, play a stock card, or have more cards home than at any
    time since either of those.
    """
    moves: list[Move] = []
    best, last_progress = _progress(position), 0
    while not (position.is_won or is_finished(position)):
        if limits.cancel and limits.cancel.is_set():
            break
        if len(moves) - last_progress >= PATIENCE:
            return position, length_of(moves), True
        answer = player(position.view())
        if answer is None:
            break
        with errors_begun_with(f"move {len(moves) + 1}: "):
            expect(answer, Move | str, "a player must return one move, or None", MoveError)
            moves.append(Move.from_text(answer) if isinstance(answer, str) else answer)
        if reason := position.why_illegal(moves[-1]):
            raise MoveError(f"move {len(moves)} ({moves[-1]}) is illegal: {reason}")
        position = position.play(moves[-1])
        if (progress := _progress(position)) > best:
            best, last_progress = progress, len(moves)
    return position, length_of(moves), False


def _progress(position: Position) -> tuple[int, int]:
    return -face_down_count(position) - len(position.stock + position.waste), sum(
        position.foundations
    )
