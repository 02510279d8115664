import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import klondike_solver as ks
from klondike_solver.engine import beam, exact
from klondike_solver.engine.limits import Clock
from klondike_solver.kernel.board.bits import number_of
from klondike_solver.kernel.board.steps import card_of
from klondike_solver.kernel.lines import full_moves
from klondike_solver.kernel.memory import SLICE
from tests.judging import kernel_memory, kernel_says_winnable, with_settings
from tests.long_run import check_length
from tests.positions import midgame, tight_pair, typed
from tests.support import ROOT

HARD = ks.deal(2738910)


@pytest.mark.parametrize("seed", range(20))
def test_a_win_replays_and_never_returns_to_a_position(seed):
    position = midgame(seed)
    result = ks.solve(position, effort="short" if seed % 4 == 0 else "quick")
    seen = [position.arrangement]
    for move in result.moves:
        position = position.play(move)
        seen.append(position.arrangement)
    assert len(set(seen)) == len(seen)
    assert position.is_won == (result.verdict is ks.Verdict.WINNABLE)
    assert result.score == position.score


def test_a_won_game_needs_no_moves():
    result = ks.solve(typed("foundations: KC KD KH KS"))
    assert result.verdict == ks.Verdict.WINNABLE
    assert result.moves == ()
    assert result.length == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("limits", "limit", "nodes"),
    [
        (ks.Limits(max_nodes=1000), ks.Limit.NODES, range(1000, 1001)),
        (ks.Limits(time_limit=1e-9), ks.Limit.TIME, range(1, SLICE + 1)),
        (ks.Limits(memory=1), ks.Limit.MEMORY, range(1 << 16, 1 << 24)),  # it fills many times
    ],
)
def test_a_limit_gives_unknown(limits, limit, nodes):
    result = ks.solve(HARD, limits=limits)
    assert result.verdict == ks.Verdict.UNKNOWN
    assert result.limit == limit
    assert result.moves == ()
    assert result.nodes in nodes


def test_another_thread_can_cancel():
    class Watched(threading.Event):
        """Holds the search at its first look at the event, until the other thread has set it."""

        def is_set(self):
            was_set = super().is_set()
            is_searching.set()
            assert self.wait(60)
            return was_set

    is_searching = threading.Event()
    cancel = Watched()
    with ThreadPoolExecutor(1) as pool:
        search = pool.submit(ks.solve, HARD, limits=ks.Limits(cancel=cancel))
        assert is_searching.wait(300)
        assert not search.done()
        cancel.set()
        result = search.result()
    assert result.verdict == ks.Verdict.UNKNOWN
    assert result.limit == ks.Limit.CANCELLED


@pytest.mark.slow
def test_threads_get_the_same_answers_and_nothing_is_printed(capfd):
    def moves(seed):
        return ks.solve(ks.deal(seed), limits=ks.Limits(max_nodes=100_000)).moves

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(moves, range(12))) == list(map(moves, range(12)))
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("draw", [1, 3])
def test_more_effort_gives_a_shorter_win_and_the_same_one_each_time(draw):
    position = ks.deal(2, ks.Rules(draw))
    short = ks.solve(position)
    assert short.length < ks.solve(position, effort="quick").length
    assert short.moves == ks.solve(position).moves


@pytest.mark.slow
@settings(max_examples=25)
@given(st.integers(0, 2**32))
def test_a_minimal_length_agrees_with_breadth_first_search(seed):
    outcomes = set(map(check_length, tight_pair(seed, kernel_says_winnable, 7, 12)))
    assume("too large" not in outcomes)
    assert "won" in outcomes


@pytest.mark.parametrize(
    ("limits", "limit"),
    [(ks.Limits(max_nodes=50_000), ks.Limit.NODES), (ks.Limits(memory=1), ks.Limit.MEMORY)],
)
def test_a_limit_on_the_shortest_win_keeps_the_best_so_far(limits, limit):
    position = ks.deal(2, ks.Rules(draw=1))
    result = ks.solve(position, effort="shortest", limits=limits)
    assert result.verdict == ks.Verdict.WINNABLE
    assert result.minimal is False
    assert result.limit == limit
    assert position.play(*result.moves).is_won


def test_unknown_cards_are_refused():
    with pytest.raises(ks.UnknownCardsError):
        ks.solve(typed("foundations: KC KD KH TS / 1: ?? ?? | KS"))


def test_the_manuals_worked_example():
    page = (ROOT / "docs" / "search.md").read_text("utf-8")
    position = ks.parse_position(page.split("```position")[1].split("```")[0])

    def cards_of(steps):
        return [str(ks.DECK[number_of(card_of(step))]) for step in steps]

    assert exact.decide(position, ks.Limits(), wants_line=True).nodes == 2
    work = kernel_memory().exact
    assert cards_of(work.line[:4]) == ["QD", "QS", "JH", "JS"]
    with with_settings(has_long_first_run=True):  # and so with no greedy line
        exact.decide(position, ks.Limits(max_nodes=1))
    assert sorted(cards_of(work.steps[: work.frames[0].end_step])) == ["JH", "KD", "QH"]


@pytest.mark.parametrize("draw", [1, 3])
def test_tidying_saves_trips_home_and_back(draw):
    saved = 0
    for seed in range(100, 200):
        if moves := ks.solve(ks.deal(seed, ks.Rules(draw)), effort="quick").moves:
            memory = kernel_memory()
            full_moves.follow(memory.line, memory.exact.line, memory.exact.search.line_length)
            full_moves.finish(memory.line)
            saved += memory.line.length - len(moves)
    assert saved > 20


def test_the_widest_sweep_keeps_enough_memory_to_reach_a_win():
    found = beam.shorter_line(
        ks.deal(2, ks.Rules(draw=1)), 200, 10**6, Clock(ks.Limits()), memory=1
    )
    assert bool(found.moves)
    assert found.is_widest is True
