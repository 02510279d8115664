"""Hunt for a wrong verdict, with no second solver.

Whatever can be done from a position can be done from any that leads to it. So if a position is
called lost and one that follows from it is won, a verdict is wrong. The same goes for getting more
cards home. Unlike brute force, this works on positions of any size.

A wrong loss is likeliest where a position is only just won. So each *walk* keeps to the edge
between won and lost, by swapping two cards or making a move. Whenever a step goes over the edge, it
looks at what follows from the worse position.
"""

import collections
import contextlib
import dataclasses
import itertools
import multiprocessing
import random
import time

import klondike_solver as ks
from klondike_solver.engine import exact
from tests.judging import eager_ladder
from tests.positions import (
    any_goal,
    any_rules,
    midgame,
    random_moves,
    small_position,
    with_two_cards_swapped,
)

STANDARD_GAME = ("kings", "alternate")
OTHER_GAMES = [
    (str(spaces), str(build))
    for spaces, build in itertools.product(ks.Spaces, ks.Build)
    if (spaces, build) != STANDARD_GAME
]
WIN, GOAL, MOST_HOME = QUESTIONS = "win", "goal of cards", "most cards home"

LIMITS = ks.Limits(max_nodes=5000, memory=16)  # a position that takes more is passed over
WIDTHS = [4, 6, 7, 7, 7, 7, 7, 7]  # a rule about empty columns goes wrong when none is empty
STEPS = 150  # in a walk
MOVES_BEYOND = 3
STARTS = 30  # positions that are tried for the start of a walk
WALKS_IN_BATCH = 50
SECONDS_BETWEEN_REPORTS = 60


class ContradictionError(Exception):
    """Two answers that cannot both be right."""


class Walk:
    """One seeded walk, under rules and a question that its number chooses."""

    def __init__(self, number):
        self.number = number
        self.rng = random.Random(number)
        self.game = STANDARD_GAME if number % 2 else self.rng.choice(OTHER_GAMES)
        self.question = self.rng.choice([WIN, WIN, WIN, GOAL, MOST_HOME])
        self.is_from_deal = self.rng.random() < 0.05  # and not from an endgame, which is quicker
        self.verdicts = 0

    def run(self):
        """Walk, and raise `ContradictionError` if two answers disagree."""
        is_eager = self.rng.random() < 0.25  # so that the ladder matters in easy positions too
        with eager_ladder(self.rng.randint(1, 6)) if is_eager else contextlib.nullcontext():
            for _ in range(STARTS):
                position = self._any_position()
                if self._is_worth_a_walk(position, worth := self._worth(position)):
                    self._walk_from(position, worth)
                    return

    def _any_position(self):
        spaces, build = self.game
        seed = self.rng.getrandbits(48)
        if self.is_from_deal:
            rules = dataclasses.replace(any_rules(self.rng), spaces=spaces, build=build)
            position = midgame(seed % 2**31, rules)
        else:
            position = small_position(seed, 16, 32, WIDTHS, spaces=spaces, build=build)
        return any_goal(position, self.rng) if self.question == GOAL else position

    def _is_worth_a_walk(self, position, worth):
        if worth is None or position.is_won:
            return False
        if self.question == MOST_HOME:
            return sum(position.foundations) < worth < len(ks.DECK)
        return worth == 1

    def _worth(self, position):
        """The most cards home, or else 1 for a win and 0 for a loss. None if it takes too long."""
        if self.question == MOST_HOME:
            found = exact.decide(position, LIMITS, counts_home=True)
            verdict = found.verdict
            worth = found.cards_home
        else:
            verdict = ks.decide(position, limits=LIMITS)
            worth = int(verdict is ks.Verdict.WINNABLE)
        if verdict is ks.Verdict.UNKNOWN:
            return None
        self.verdicts += 1
        return worth

    def _walk_from(self, position, worth):
        for _ in range(STEPS):
            moves = random_moves(position, self.rng, 1) if self.rng.random() < 0.15 else []
            other = position.play(*moves) if moves else with_two_cards_swapped(position, self.rng)
            its_worth = self._worth(other)
            if its_worth is None or other.is_won:
                continue
            if its_worth == worth:
                position = other
            elif its_worth < worth:
                self._look_beyond(other, its_worth)
            elif moves:
                self._report(position, worth, moves, its_worth)

    def _look_beyond(self, position, worth):
        """See that no child of a position is worth more, nor a few moves beyond it."""
        for move in position.legal_moves():
            child = position.play(move)
            beyond = random_moves(child, self.rng, MOVES_BEYOND)
            for moves, later in ([move], child), ([move, *beyond], child.play(*beyond)):
                its_worth = self._worth(later)
                if its_worth is not None and its_worth > worth:
                    self._report(position, worth, moves, its_worth)

    def _report(self, position, worth, moves, later_worth):
        if self.question == MOST_HOME:
            claims = f"gets at most {worth} cards home, and {later_worth}"
        else:
            claims = "is called lost, and won"
        raise ContradictionError(
            f"Walk {self.number}: this position {claims} after {' '.join(map(str, moves))}\n\n"
            + ks.format_position(position)
        )


def verdicts_in(walks):
    """Make these walks. Return the verdicts that they took, by game and question."""
    verdicts = collections.Counter()
    for number in walks:
        walk = Walk(number)
        walk.run()
        verdicts[*walk.game, walk.question] += walk.verdicts
    return verdicts


def hunt(wanted=30_000_000, first_walk=0):
    """Walk on every core until there have been this many verdicts, or a contradiction."""
    verdicts = collections.Counter()
    next_walk = int(first_walk)
    starts = itertools.count(next_walk, WALKS_IN_BATCH)
    batches = (range(start, start + WALKS_IN_BATCH) for start in starts)
    began = reported = time.monotonic()
    with multiprocessing.Pool() as pool:
        for found in pool.imap(verdicts_in, batches):
            verdicts += found
            next_walk += WALKS_IN_BATCH
            left = int(wanted) - verdicts.total()
            if left <= 0:
                break
            if time.monotonic() - reported > SECONDS_BETWEEN_REPORTS:
                reported = time.monotonic()
                print(f"{verdicts.total():,} agree. To go on: {left} {next_walk}", flush=True)

    seconds = time.monotonic() - began
    print(f"All agree: {verdicts.total():,} verdicts, in {seconds:.0f} s.")
    for spaces, build in STANDARD_GAME, *OTHER_GAMES:
        counts = (f"{verdicts[spaces, build, each]:>11,} {each}" for each in QUESTIONS)
        print(f"{spaces:<6}{build:<10}", *counts)
