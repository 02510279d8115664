"""Search the game in which cards go home by themselves.

Each line of that game is a line of the plain one, so the exact search can rule a position out, and
suggest a line from the others. This goes depth first from those suggestions. It is slow, but few
positions are left to it: nearly every plain win needs only small changes.
"""

import contextlib
import random
from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

from ..game.auto_home import automatic_moves, settled
from ..game.errors import MoveError
from ..game.moves import Move, MoveKind, to_foundation
from ..game.plays import is_for_good, with_draws
from ..game.position import Position
from .limits import Clock, Limit, UndecidedError

Line = tuple[Move, ...]

# How many positions each try may look at. A try that starts badly seldom recovers, so it pays to
# start again in another order.
_QUICK_TRIES = 300, 300, 600
_LONG_TRIES = 1000, 1000, 2000, 4000
_MOST_POSITIONS = 30_000  # for the search of every move, if no limit on nodes is given


class Target(NamedTuple):
    """What a line must achieve."""

    is_reached: Callable[[Position], bool]
    plain_line: Callable[[Position], Line | None]  # None if the plain game has no such line


class _Node(NamedTuple):
    position: Position
    line: Line  # the player's moves so far
    guide: Line  # the rest of a plain line, if one is known


class _OutOfPositionsError(Exception):
    """A try has looked at as many positions as it may."""


class AutoHomeSearch:
    """Finds the player's moves that reach a `target`, from positions with no automatic move due."""

    def __init__(self, target: Target, clock: Clock) -> None:
        self._target = target
        self._clock = clock
        self._rng = random.Random(0)
        self._found: dict[Position, Line] = {}
        self._ruled_out: set[Hashable] = set()  # by the exact search

    def line(self, start: Position, is_thorough: bool, guide: Line = ()) -> Line | None:
        """A line that reaches the target, if one is found. The `guide` is tried first.

        If it `is_thorough`, None is a proof, and a search that gives up raises `UndecidedError`.
        """
        if start in self._found:
            return self._found[start]
        for most in _QUICK_TRIES + _LONG_TRIES if is_thorough else _QUICK_TRIES:
            with contextlib.suppress(_OutOfPositionsError):
                self._search(_Node(start, (), guide), most, tries_every_move=False)
                break
            guide = ()
        if is_thorough and start not in self._found:
            most = self._clock.limits.max_nodes or _MOST_POSITIONS
            try:
                self._search(_Node(start, (), ()), most, tries_every_move=True)
            except _OutOfPositionsError:
                raise UndecidedError(Limit.NODES) from None
        return self._found.get(start)

    def _search(self, root: _Node, most: int, tries_every_move: bool) -> None:
        """Look at up to `most` positions, and note any line that is found."""
        seen = set()
        stack = [root]
        while stack:
            position, line, guide = stack.pop()
            if self._target.is_reached(position):
                self._found[root.position] = line
                return
            key = _exact_key(position) if tries_every_move else _rough_key(position)
            if key in seen or _exact_key(position) in self._ruled_out:
                continue
            seen.add(key)
            if len(seen) > most:
                raise _OutOfPositionsError
            if limit := self._clock.limit_reached():
                raise UndecidedError(limit)

            plain = guide or self._target.plain_line(position)
            if plain is None:
                self._ruled_out.add(_exact_key(position))
                continue
            plays = [*(_every_play(position) if tries_every_move else _likely_plays(position))]
            self._rng.shuffle(plays)
            plays.sort(key=lambda play: _appeal(position, play, plain))
            stack += (_after(position, line, play, plain) for play in plays)


def _exact_key(position: Position) -> Hashable:
    """All that the game's future depends on. The order of the columns is no part of that."""
    columns = frozenset(position.columns)
    return columns, position.stock, position.waste, position.redeals_left, position.rules


def _rough_key(position: Position) -> Hashable:
    """A key that ignores which parent a run lies on. That matters so seldom that tries skip it."""
    locked = frozenset((down, up[0]) for down, up in position.columns if up)
    return locked, position.foundations, position.stock, position.waste, position.redeals_left


def _every_play(position: Position) -> Iterator[Line]:
    return ((move,) for move in position.legal_moves())


def _likely_plays(position: Position) -> Iterator[Line]:
    """Every move but a shift of a run, which is made only to send the card under it home."""
    for move in position.legal_moves():
        source = position.column_of(move.card) if move.kind is MoveKind.TO_COLUMN else None
        if source is None or is_for_good(position, move):
            yield (move,)
            continue
        after = position.play(move)
        for uncovered in after.columns[source - 1].face_up[-1:]:
            if settled(after) != after:
                yield (move,)
            elif not after.why_illegal(to_foundation(uncovered)):
                yield move, to_foundation(uncovered)


def _appeal(position: Position, play: Line, guide: Line) -> int:
    """The guide's own play is tried first, then cards, then draws, and last worrying back."""
    if play == guide[: len(play)]:
        return 3
    if not play[0].moves_a_card:
        return 1
    return 0 if position.is_home(play[0].card) else 2


def _after(position: Position, line: Line, play: Line, guide: Line) -> _Node:
    """The node that a play leads to. It keeps the guide for as long as that can be followed."""
    automatic, after = automatic_moves(position.play(*play))
    rest = guide[len(play) :] if play == guide[: len(play)] else ()
    if rest and automatic:
        try:
            cards = (move for move in rest if move.moves_a_card and move not in automatic)
            rest = tuple(with_draws(after, cards)[0])
        except MoveError:
            rest = ()
    return _Node(after, line + play, rest)
