"""Take the needless moves out of a line."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence

from klondike_solver.game.errors import MoveError
from klondike_solver.game.moves import Move
from klondike_solver.game.position import Position
from klondike_solver.search.kernel.board.steps import HOMEWARD, Step
from klondike_solver.search.lines.unpacking import card_moved_by, winning_moves


def tidy_winning_moves(position: Position, steps: Sequence[Step]) -> list[Move]:
    """A win's moves, less each needless trip home and back, and each return to a position."""
    kept = without_round_trips(steps, lambda shorter: bool(winning_moves(position, shorter)))
    return without_loops(position, winning_moves(position, kept))


def without_round_trips(
    steps: Sequence[Step], still_works: Callable[[list[Step]], bool]
) -> list[Step]:
    """The steps, less each trip home and back that the line can do without."""
    kept, index = list(steps), 0
    while index < len(kept):
        for shorter in _without_round_trip(kept, index):
            with contextlib.suppress(MoveError):
                if still_works(shorter):
                    kept, index = shorter, -1
                    break
        index += 1
    return kept


def _without_round_trip(steps: list[Step], index: int) -> Iterator[list[Step]]:
    """Shorter lines to try, if the step at `index` is undone by its card's next one."""
    first = steps[index]
    for later in range(index + 1, len(steps)):
        second = steps[later]
        if card_moved_by(second) == card_moved_by(first):
            if first & HOMEWARD:
                before, between = steps[:index], steps[index + 1 : later]
                after = steps[later + 1 :]
                yield [*before, *between, *after]
                yield [*before, second, *between, *after]
                yield [*before, *between, second, *after]
            return


def without_loops(position: Position, moves: Iterable[Move]) -> list[Move]:
    """The moves, less every stretch that ends with the cards lying as they did before it."""
    kept: list[Move] = []
    seen = {position.arrangement: None}
    for move in moves:
        position = position.play(move)
        if position.arrangement in seen:
            while next(reversed(seen)) != position.arrangement:
                seen.popitem()
                kept.pop()
        else:
            seen[position.arrangement] = None
            kept.append(move)
    return kept
