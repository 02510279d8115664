"""The brute-force comparisons at full length: ``python -m tests.long_run verdicts 100000``.

``lengths 2000`` checks shortest solutions instead, ``homes 20000`` the most cards home,
``scores 2000`` the standard scores of wins that are called optimal, and ``lost-scores 2000`` those
of lost games. ``goals 20000`` checks goals of cards with limits on moves, and ``points 2000`` goals
of points. Each may be followed by the rules for spaces and building, like ``any suit``.

``statuses 2000`` checks `status`, under all the rules.

``checkers 2000`` gives so many true knots, and forged ones, to the compiled and the plain checker.

``contradictions`` needs no brute force: see `contradictions.py`. It takes 30 million verdicts under
all the rules, unless it is followed by another number, and perhaps by the first walk to make.
"""

import collections
import dataclasses
import itertools
import random
import sys

import klondike_solver as ks
from klondike_solver.engine import exact
from klondike_solver.game.scoring import Event, free_redeals, redeal_cost
from tests import brute_force, contradictions
from tests.judging import check_both_checkers, eager_ladder, kernel_says_winnable, kernel_wins
from tests.positions import any_goal, random_moves, small_position, tight_pair, under

# The fewest and most cards in a position. If any card fills a space, small ones are seldom lost.
SIZES = {("any", "alternate"): (9, 16), ("any", "suit"): (20, 24), ("any", "any"): (20, 24)}
MOST_STATES = 250
MOST_STATES_BREADTH_FIRST = 1000
MOST_STATES_FOR_CHECKERS = 20_000


def check_verdict(position):
    """Compare the kernel with brute force, and say how the position turned out."""
    try:
        expected = brute_force.is_winnable(position, MOST_STATES)
    except brute_force.TooLargeError:
        return "too large"
    assert kernel_wins(position) == expected, ks.format_position(position)
    with eager_ladder():
        assert kernel_wins(position) == expected, ks.format_position(position)
    return "won" if expected else "lost"


def check_length(position):
    """Compare a length that is called minimal with breadth-first search."""
    result = ks.solve(position, effort="shortest", limits=ks.Limits(memory=16))
    if not result.moves:
        return "no win"
    try:
        expected = brute_force.shortest_length(position, MOST_STATES_BREADTH_FIRST)
    except brute_force.TooLargeError:
        return "too large"
    assert result.length == expected, ks.format_position(position)
    assert result.minimal is True, ks.format_position(position)
    return "won"


def check_most_home(position):
    """Compare the most cards home in a lost position, and the line to them, with brute force."""
    if kernel_says_winnable(position):
        return "no loss"
    try:
        expected = brute_force.most_home(position, MOST_STATES_BREADTH_FIRST)
    except brute_force.TooLargeError:
        return "too large"
    vegas = dataclasses.replace(position.rules, scoring="vegas")
    result = ks.best_score(dataclasses.replace(position, rules=vegas))
    reached = sum(position.play(*result.moves).foundations)
    with eager_ladder():
        eagerly = exact.decide(position, ks.Limits(), counts_home=True).cards_home
    assert result.optimal, ks.format_position(position)
    assert result.cards_home == reached == eagerly == expected, ks.format_position(position)
    return "lost"


def check_score(position):
    """Compare a standard score that is called optimal with brute force.

    Without worrying back the score starts low, and mostly with no free redeal, so that the floor
    matters. With it, only a high score leaves a search small enough.
    """
    rng = random.Random(ks.format_position(position))
    if position.rules.worry_back:
        position = dataclasses.replace(position, score=rng.choice([520, 560, 700]))
    else:
        rules = dataclasses.replace(position.rules, passes=rng.choice([None, None, 4, 5]))
        score = rng.choice([0, 0, 5, 10, 15, 40])
        pass_number = rng.choice([1, 2, 3, 3, 3])
        position = dataclasses.replace(position, rules=rules, score=score, pass_number=pass_number)
    result = ks.best_score(position)
    if not (result.verdict is ks.Verdict.WINNABLE and result.optimal):
        return "no proved win"
    try:
        expected = brute_force.best_winning_score(position, result.score, MOST_STATES_BREADTH_FIRST)
    except brute_force.TooLargeError:
        return "too large"
    assert position.play(*result.moves).score == result.score == expected, ks.format_position(
        position
    )
    return "won by the floor" if _uses_floor(position, result.moves) else "won"


def check_lost_score(position):
    """Compare the score of a lost game, from a score that is often at or near the floor."""
    rng = random.Random(ks.format_position(position))
    rules = position.rules
    rules = dataclasses.replace(rules, passes=rng.choice([None, rules.passes]))
    score = rng.choice([0, 0, 5, 15, 40, 130, 600])
    pass_number = position.pass_number
    if rules.passes is None:
        pass_number = rng.choice([1, 2, 3, 3])
    position = dataclasses.replace(position, rules=rules, score=score, pass_number=pass_number)
    if kernel_says_winnable(position):
        return "no loss"
    try:
        expected = brute_force.best_score_anywhere(position, MOST_STATES_BREADTH_FIRST)
    except brute_force.TooLargeError:
        return "too large"
    result = ks.best_score(position)
    assert position.play(*result.moves).score == result.score, ks.format_position(position)
    if not result.optimal and result.score <= expected:
        return "not proved"
    assert result.score == expected, ks.format_position(position)
    if not result.moves:
        return "lost as it stands"
    return "lost by the floor" if _uses_floor(position, result.moves) else "lost"


def check_goal(position):
    """Compare a goal of cards with brute force: its verdict, its least length, and any knot."""
    return _checked_goal(any_goal(position, random.Random(ks.format_position(position))))


def check_points(position):
    """The same for points: about as many as can be had, at times with cards too, or in Vegas."""
    rng = random.Random(ks.format_position(position))
    position = under(position, scoring=rng.choice(["standard"] * 5 + ["vegas"]))
    score = rng.choice([0, 0, 5, 15, 40, 130, 600])
    pass_number = position.pass_number
    if position.rules.passes is None:
        pass_number = rng.choice([1, 2, 3, 3])
    position = dataclasses.replace(position, score=score, pass_number=pass_number)
    best = ks.best_score(position, limits=ks.Limits(max_nodes=20_000)).score
    points = rng.choice([best, best + 1, best + 5, rng.randint(min(score, best), max(score, best))])
    cards = any_goal(position, rng).rules.goal if rng.random() < 0.3 else ()
    return _checked_goal(under(position, goal=[*cards, f"{points} points"]))


def _checked_goal(position):
    if position.is_won:
        return "met already"
    try:
        least = brute_force.shortest_length(position, MOST_STATES_BREADTH_FIRST)
    except brute_force.TooLargeError:
        return "too large"
    text = ks.format_position(position)
    limits = ks.Limits(memory=16)
    assert kernel_says_winnable(position) == (least is not None), text
    with eager_ladder():
        assert kernel_says_winnable(position) == (least is not None), text
    if least is None:
        found = ks.explain(position)
        assert found.verdict is ks.Verdict.UNWINNABLE, text
        assert found.sentences, text
        return "lost"
    best = ks.solve(position, effort="shortest", limits=limits)
    assert best.length == least, text
    assert best.lower_bound == least, text
    assert best.minimal is True, text
    assert position.play(*best.moves).is_won, text
    assert not position.play(*best.moves[:-1]).is_won, text
    assert ks.solve(position, max_moves=least, limits=limits).length == least, text
    assert ks.solve(position, max_moves=least - 1, limits=limits).verdict == "unwinnable", text
    return "won"


def _uses_floor(position, moves):
    for move in moves:
        cost = -Event.FOUNDATION_TO_COLUMN.points if position.is_home(move.card) else 0
        if move.kind is ks.MoveKind.REDEAL and not free_redeals(
            position.pass_number, position.rules
        ):
            cost = redeal_cost(position.rules)
        if cost > position.score:
            return True
        position = position.play(move)
    return False


COUNTED = ("won", "won by the floor", "lost", "lost by the floor")
CHECKS = {
    "verdicts": check_verdict,
    "lengths": check_length,
    "homes": check_most_home,
    "scores": check_score,
    "lost-scores": check_lost_score,
    "goals": check_goal,
    "points": check_points,
}


def main(name, count, spaces="kings", build="alternate"):
    check = CHECKS[name]
    outcomes = collections.Counter()
    sizes = SIZES.get((spaces, build), (7, 12))
    for seed in itertools.count():
        pair = tight_pair(seed, kernel_says_winnable, *sizes, spaces=spaces, build=build)
        outcomes.update(map(check, pair))
        if sum(outcomes[kind] for kind in COUNTED) >= int(count):
            print(f"All agree: {dict(outcomes)}")
            return


def status_position(seed):
    """A small position under any rules. Half have their face-down cards in the stock instead."""
    rng = random.Random(seed)
    spaces = rng.choice(["kings", "kings", "any", "none"])
    build = rng.choice(["alternate", "alternate", "suit", "any"])
    position = small_position(seed, 5, 13, spaces=spaces, build=build)
    if seed % 2:
        stock = [*position.stock, *(card for down, _ in position.columns for card in down)]
        rng.shuffle(stock)
        columns = [ks.Column((), up) for _, up in position.columns]
        position = dataclasses.replace(position, columns=columns, stock=stock)
    if rng.random() < 0.2:
        position = any_goal(position, rng)
    return position.play(*random_moves(position, rng, rng.choice([0, 2, 8])))


def check_status(position):
    """Compare `status` with brute force, and say how the position turned out."""
    try:
        is_stuck = brute_force.is_stuck(position, MOST_STATES_BREADTH_FIRST)
        can_finish = brute_force.can_finish(position)
    except brute_force.TooLargeError:
        return "too large"
    status = ks.status(position)
    text = ks.format_position(position)
    assert status.won == position.is_won, text
    assert status.stuck == is_stuck, text
    assert (status.finish is not None) == can_finish, text
    assert not any(move.column for move in status.finish or ()), text
    if status.won or status.stuck:
        return "won" if status.won else "stuck"
    return "finishes" if can_finish else "in play"


def compare_statuses(count):
    outcomes = collections.Counter()
    seeds = itertools.count()
    while outcomes.total() - outcomes["too large"] < int(count):
        outcomes[check_status(status_position(next(seeds)))] += 1
    print(f"All agree: {dict(outcomes)}")


def compare_checkers(count):
    outcomes = collections.Counter()
    seeds = itertools.count()
    while outcomes["valid"] < int(count):
        outcomes.update(check_both_checkers(next(seeds), MOST_STATES_FOR_CHECKERS))
    print(f"All agree: {dict(outcomes)}")


if __name__ == "__main__":
    if sys.argv[1:2] == ["contradictions"]:
        contradictions.hunt(*sys.argv[2:])
    elif sys.argv[1:2] == ["statuses"]:
        compare_statuses(*sys.argv[2:])
    elif sys.argv[1:2] == ["checkers"]:
        compare_checkers(*sys.argv[2:])
    else:
        main(*sys.argv[1:])
