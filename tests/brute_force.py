"""A referee that shares nothing with the kernel: every legal move, on the plain game."""

from collections import deque

from klondike_solver import MoveKind, Position
from klondike_solver.game.position import face_down_count


class TooLargeError(Exception):
    """The position has more states than the caller will wait for."""


def identity(position):
    """All that matters to what can happen next. The order of the columns does not."""
    piles = tuple(sorted(position.columns)), position.stock, position.waste, position.redeals_left
    if position.rules.goal.points is None:
        return piles
    return piles, position.score, min(position.pass_number, 3)


def is_winnable(position, most_states=1_000_000):
    """Search depth first, trying moves to the foundations first."""
    seen = set()
    stack = [(position, ())]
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
    done = set()
    queue = deque([(0, position)])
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


def most_home(position, most_states=1_000_000):
    """The most cards on the foundations in any position that can be reached."""
    seen = {identity(position)}
    stack = [position]
    most = 0
    while stack and most < 52:
        position = stack.pop()
        most = max(most, sum(position.foundations))
        for move in sorted(position.legal_moves(), key=lambda move: _eagerness(position, move)):
            if (key := identity(child := position.play(move))) not in seen:
                seen.add(key)
                stack.append(child)
        if len(seen) > most_states:
            raise TooLargeError
    return most


def best_winning_score(position, at_least=0, most_states=1_000_000):
    """Search each position again whenever it is reached with a higher score. None if no win.

    Only a position that cannot reach `at_least` is passed over. Without that, worrying back would
    make every search too large.
    """

    def key_of(each):
        return identity(each), min(each.pass_number, 3)  # from the third on, all redeals cost

    scores = {key_of(position): position.score}
    queue = deque([position])
    wins = []
    while queue:
        position = queue.popleft()
        if position.is_won:
            wins.append(position.score)
        elif position.score == scores[key_of(position)]:
            for child in map(position.play, position.legal_moves()):
                is_better = child.score > scores.get(key := key_of(child), -1)
                if is_better and _most_points(child) >= at_least:
                    scores[key] = child.score
                    queue.append(child)
        if len(scores) > most_states:
            raise TooLargeError
    return max(wins, default=None)


def best_score_anywhere(position, most_states=1_000_000):
    """The highest score in any position that can be reached. Nothing is passed over."""

    def key_of(each):
        return identity(each), min(each.pass_number, 3)

    scores = {key_of(position): position.score}
    queue = deque([position])
    while queue:
        position = queue.popleft()
        if position.score == scores[key_of(position)]:
            for child in map(position.play, position.legal_moves()):
                if child.score > scores.get(key := key_of(child), -1):
                    scores[key] = child.score
                    queue.append(child)
        if len(scores) > most_states:
            raise TooLargeError
    return max(scores.values())


def _most_points(position):
    """Every point that is left is earned, perhaps after the whole of home has come back at 0."""
    hidden = sum(len(down) for down, _ in position.columns) + len(position.stock + position.waste)
    on_top = position.score + 10 * (52 - sum(position.foundations))
    return max(on_top, 520 if position.rules.worry_back else 0) + 5 * hidden


def _reached(position, moves_of, most_states):
    """Every position that these moves lead to, up to a win."""
    seen = {identity(position)}
    waiting = [position]
    while waiting:
        yield (position := waiting.pop())
        for move in () if position.is_won else moves_of(position):
            if (key := identity(child := position.play(move))) not in seen:
                seen.add(key)
                waiting.append(child)
        if len(seen) > most_states:
            raise TooLargeError


def is_stuck(position, most_states=1_000_000):
    """Whether no line turns another card, gets more home than there are now, or wins."""
    return not any(
        each.is_won
        or face_down_count(each) < face_down_count(position)
        or sum(each.foundations) > sum(position.foundations)
        for each in _reached(position, Position.legal_moves, most_states)
    )


def can_finish(position, most_states=1_000_000):
    """Whether nothing is face down, and some draws, redeals and moves home win."""

    def homeward(each):
        return [move for move in each.legal_moves() if not move.column]

    reached = _reached(position, homeward, most_states)
    return not face_down_count(position) and any(each.is_won for each in reached)
