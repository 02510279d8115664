"""A referee that shares nothing with the kernel: every legal move, on the plain game."""

from collections import deque

from klondike_solver import MoveKind


class TooLargeError(Exception):
    """The position has more states than the caller will wait for."""


def identity(position):
    """All that matters to what can happen next. The order of the columns does not."""
    return tuple(sorted(position.columns)), position.stock, position.waste, position.redeals_left


def is_winnable(position, most_states=1_000_000):
    """Search depth first, trying moves to the foundations first."""
    seen, stack = set(), [(position, ())]
    while stack:
        parent, moves = stack.pop()
        position = parent.play(*moves)
        if position.is_won:
            return True
        if (key := identity(position)) in seen:
            continue
        seen.add(key)
        if len(seen) > most_states:
            raise TooLargeError
        ordered = sorted(position.legal_moves(), key=lambda move: _eagerness(position, move))
        stack += [(position, (move,)) for move in ordered]
    return False


def _eagerness(position, move):
    if move.kind is MoveKind.TO_FOUNDATION:
        return 3
    if position.is_home(move.card):
        return 0
    return 2 if move.moves_a_card else 1


def shortest_length(position, most_states=1_000_000):
    """Search breadth first, with redeals free. None if there is no win."""
    done, queue = set(), deque([(0, position)])
    while queue:
        length, position = queue.popleft()
        if position.is_won:
            return length
        if (key := identity(position)) in done:
            continue
        done.add(key)
        if len(done) > most_states:
            raise TooLargeError
        for move in position.legal_moves():
            if move.kind is MoveKind.REDEAL:
                queue.appendleft((length, position.play(move)))
            else:
                queue.append((length + 1, position.play(move)))
    return None
