import math
import threading
from concurrent.futures import Future

import pytest

import klondike_solver as ks
from klondike_solver.studies import statistics, workers


def test_wilson_intervals():
    assert statistics.wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)  # Newcombe, 1998
    assert statistics.wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_paired_intervals():
    """Bonett and Price's formula gives -6/23 ± 1.96 × √((10/23 - 36/529) / 23) here."""
    assert statistics.paired_interval(1, 7, 21) == pytest.approx((-0.508, -0.013), abs=5e-4)
    assert statistics.paired_interval(7, 1, 21) == pytest.approx((0.013, 0.508), abs=5e-4)
    assert statistics.paired_interval(5, 0, 5)[1] == 1


def test_unknown_deals_count_both_ways():
    exact = ks.win_rates(seeds="1..100")
    vague = ks.win_rates(seeds="1..100", limits=ks.Limits(max_nodes=100))
    assert vague.results[1].unknown
    pairs = zip(
        (*vague.results, *vague.comparisons), (*exact.results, *exact.comparisons), strict=True
    )
    for wide, narrow in pairs:
        assert wide.interval[0] <= narrow.interval[0] < narrow.interval[1] <= wide.interval[1]


def test_a_comparison_is_paired():
    study = ks.win_rates(seeds="1..300")
    first, second = study.results
    (pair,) = study.comparisons
    assert pair.only_first == first.won - second.won
    assert pair.only_second == 0
    assert pair.difference == pytest.approx(first.rate - second.rate)
    unpaired = math.hypot(*(high - low for low, high in (first.interval, second.interval)))
    assert pair.interval[1] - pair.interval[0] < unpaired


@pytest.mark.slow
def test_results_depend_on_neither_jobs_nor_verifying_nor_the_source(tmp_path):
    deals = "".join(ks.format_position(ks.deal(seed), "digits") for seed in range(1, 61))
    (tmp_path / "deals.txt").write_text(deals)
    expected = ks.win_rates(seeds=range(1, 61), jobs=1)
    assert ks.win_rates(seeds="1..60", jobs=3, verify=True) == expected
    assert ks.win_rates(deals=tmp_path / "deals.txt") == expected


@pytest.mark.parametrize("rules", [ks.Rules(1), ks.Rules(9)], ids=str)
def test_precision(rules):
    (result,) = ks.win_rates(rules, precision=3).results
    assert result.interval[1] - result.interval[0] <= 0.06
    assert result.deals < 1100


def test_every_seed_at_once_starts_and_can_be_cancelled():
    cancel = threading.Event()
    study = ks.win_rates(
        seeds="0..4294967295",
        limits=ks.Limits(cancel=cancel),
        progress=lambda so_far: so_far.done and cancel.set(),
    )
    assert 0 < study.done < study.total == 2**32


def test_a_slow_chunk_is_overtaken(monkeypatch):
    monkeypatch.setattr(workers, "OVERTAKE_AFTER", 0)
    futures = [Future() for _ in range(6)]
    for number, future in enumerate(futures[1:], 1):
        future.set_result([number])
    rows = workers.gathered_rows(workers.Workers(lambda chunk: chunk, lambda: 1), futures, None)
    assert [next(rows) for _ in range(5)] == [[1], [2], [3], [4], [5]]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "start"), [("a.png", b"\x89PNG"), ("a.svg", b"<?xml"), ("a.PDF", b"%PDF")]
)
def test_plots(tmp_path, name, start):
    ks.plot(ks.win_rates(seeds="1..20"), tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(start)


def test_mistaken_arguments_are_named(tmp_path):
    with pytest.raises(ks.SeedError, match="not 10"):
        ks.win_rates(seeds=10)
    with pytest.raises(ks.RulesError, match="like Rules"):
        ks.win_rates([1, 3])
    cancel = threading.Event()
    cancel.set()
    with pytest.raises(ks.ResultsFileError, match="nothing to plot"):
        ks.plot(ks.win_rates(limits=ks.Limits(cancel=cancel)), tmp_path / "a.png")


@pytest.mark.slow
def test_generated_deals_are_the_winnable_seeds_in_order():
    deals = list(ks.generate(seeds="1..12"))
    winnable = [s for s in range(1, 13) if ks.solve(ks.deal(s), effort="quick").moves]
    assert [each.seed for each in deals] == winnable
    assert all(ks.deal(each.seed).play(*each.moves).is_won for each in deals)


@pytest.mark.parametrize("difficulty", list(ks.Difficulty))
def test_a_grade_is_the_same_whether_or_not_it_is_asked_for(difficulty):
    rules = ks.Rules(draw=1, passes=3)
    found = next(ks.generate(rules, difficulty=difficulty))
    assert next(ks.generate(rules, [found.seed])) == found
    assert found.difficulty is difficulty
