"""The checker against the plain game, and the kernel's knot game against the checker."""

import ast
import collections
import random
import threading

import pytest

import klondike_solver as ks
from klondike_solver.analysis.knots import whole_knot
from klondike_solver.engine import checker, exact
from klondike_solver.engine.checker import check_knot
from klondike_solver.engine.limits import NO_LIMITS, Clock
from tests import brute_force
from tests.judging import check_both_checkers, eager_ladder, kernel_says_winnable, smallest_knot
from tests.positions import midgame, tight_pair, typed
from tests.support import ROOT

WHOLE_PACK = ks.Knot(ks.DECK)  # whose game, for seed 15, has many millions of states


def checked(position, knot, mebibytes=16, limits=NO_LIMITS, **options):
    return check_knot(position, knot, mebibytes, Clock(limits), **options)


def valid(position, knot, most_states=3000):
    return checked(position, knot, most_states=most_states).check.valid


@pytest.mark.slow
def test_with_every_card_kept_it_agrees_with_brute_force():
    outcomes = collections.Counter()
    for seed in range(120):
        for position in tight_pair(seed, kernel_says_winnable, 7, 12):
            try:
                is_lost = not brute_force.is_winnable(position, 250)
            except brute_force.TooLargeError:
                continue
            answer = valid(position, whole_knot(position))
            assert answer in (is_lost, None), ks.format_position(position)
            outcomes[answer] += 1
    assert min(outcomes[True], outcomes[False]) > 60


@pytest.mark.slow
@pytest.mark.parametrize("seeds", [range(start, 120, 3) for start in range(3)], ids=str)
def test_no_knot_is_accepted_for_a_winnable_position(seeds):
    """Beside random knots, it is offered that of a lost position which is one swap away."""
    outcomes = collections.Counter()
    for seed in seeds:
        rng = random.Random(seed)
        lost, won = sorted(tight_pair(seed, kernel_says_winnable, 9, 22), key=kernel_says_winnable)
        trials = [(won, smallest_knot(lost))]
        for position in filter(kernel_says_winnable, [won, midgame(seed)]):
            for _ in range(3):
                cards = tuple(rng.sample(ks.DECK, rng.randint(0, 52)))
                ordered = rng.randint(0, len(position.waste + position.stock))
                trials.append((position, ks.Knot(cards, ordered)))
        outcomes.update(valid(position, knot, 1000) for position, knot in trials)
    assert outcomes[True] == 0
    assert outcomes[False] > 100


@pytest.mark.slow
def test_the_kernel_plays_the_same_knot_game():
    outcomes = collections.Counter()
    for seed in range(150):
        rng = random.Random(seed)
        position = midgame(seed)
        if kernel_says_winnable(position):
            continue
        cards, ordered = smallest_knot(position)
        most = len(position.waste + position.stock)
        fewer = tuple(rng.sample(cards, len(cards) - 1))
        for knot in ks.Knot(cards, ordered), ks.Knot(cards, most), ks.Knot(fewer, most):
            if (answer := valid(position, knot, 1000)) is not None:
                with eager_ladder():
                    verdict = exact.decide_knot(position, knot, ks.Limits()).verdict
                assert (verdict is ks.Verdict.UNWINNABLE) == answer, (knot, position)
                outcomes[answer] += 1
    assert min(outcomes[True], outcomes[False]) > 15


@pytest.mark.parametrize(
    ("cards", "ordered", "reason"),
    [
        ("5H 5H", 0, "twice"),
        ("5H AC", 0, "not known"),
        ("5H ??", 0, "not known"),
        ("5H", 1, "not known"),
        ("5H", 25, "hold 24"),
        ("5H", -1, "hold 24"),
        ("", 0, "all get home"),
    ],
)
def test_a_knot_that_does_not_fit_its_position(cards, ordered, reason):
    knot = ks.Knot(tuple(map(ks.Card.from_text, cards.split())), ordered)
    result = checked(typed("5H 8S 10S 9H 10H 8C 2D"), knot).check
    assert result.valid is False
    assert reason in result.reason


@pytest.mark.slow
def test_the_compiled_and_the_plain_checker_agree():
    outcomes = collections.Counter()
    for seed in range(60):
        outcomes.update(check_both_checkers(seed, most_states=500))
    assert outcomes["valid"] > 15
    assert outcomes["forged"] > 15


@pytest.mark.parametrize(
    ("seed", "rules", "states"),
    [
        (21, ks.Rules(3, passes=3), 237),
        (105430, ks.Rules(3), 133_572),
        (100050, ks.Rules(1, passes=1), 141_675),
    ],
)
def test_it_counts_every_state_once_in_any_memory(seed, rules, states):
    """The counts are those of the released checker, which kept each state in a Python set."""
    position = ks.deal(seed, rules)
    for mebibytes in 2, 700:
        found = checked(position, whole_knot(position), mebibytes)
        assert found.check == ks.Check(valid=True, states=states)


def test_at_each_limit_a_proof_is_not_checked():
    cancel = threading.Event()
    cancel.set()
    cut_short = {
        "memory": checked(ks.deal(15), WHOLE_PACK, mebibytes=1),
        "nodes": checked(ks.deal(15), WHOLE_PACK, most_states=50),
        "time": checked(ks.deal(15), WHOLE_PACK, 700, ks.Limits(time_limit=0.01)),
        "cancelled": checked(ks.deal(15), WHOLE_PACK, 700, ks.Limits(cancel=cancel)),
    }
    for limit, found in cut_short.items():
        assert found.limit == limit
        assert found.check.valid is None
    assert cut_short["nodes"].check.states == 50


def test_memory_that_the_system_refuses_leaves_a_proof_not_checked(monkeypatch):
    def allocate(size, first_bytes):
        if size > 1 << 20:
            raise MemoryError
        return usual(size, first_bytes)

    usual = checker.CompiledMemory
    monkeypatch.setattr(checker, "_allocate", allocate)
    found = checked(ks.deal(15), WHOLE_PACK, 700)
    assert found.limit == "memory"
    assert found.check.valid is None
    assert found.check.states > 1000


def test_a_large_check_waits_for_its_turn_only_until_its_limit(monkeypatch):
    monkeypatch.setattr(checker, "_LARGE", 1 << 20)
    monkeypatch.setattr(checker, "_large_runs", lambda _: threading.Semaphore(0))
    assert checked(ks.deal(15), smallest_knot(ks.deal(15))).check.valid  # which is not large
    assert checked(ks.deal(15), WHOLE_PACK, 2, ks.Limits(time_limit=0.1)).limit == "time"


def test_it_shares_only_the_language_and_the_plain_game_with_the_searches():
    for file in (ROOT / "klondike_solver" / "proof").glob("*.py"):
        imports = [
            n for n in ast.walk(ast.parse(file.read_text())) if isinstance(n, ast.ImportFrom)
        ]
        outside = {node.module.split(".")[0] for node in imports if node.level == 2}
        assert outside <= {"game", "language"}, file
