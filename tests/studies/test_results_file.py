import csv
import signal
import sys
import threading
import time

import filelock
import pytest

import klondike_solver as ks
from klondike_solver.studies import chunks, workers
from tests.support import KLONDIKE, output_of, start

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "results.csv"


@pytest.fixture
def work_done(monkeypatch):
    """The deals and rule sets that workers are given."""
    done = []
    run_chunk = chunks.run_chunk

    def spy(spec, chunk):
        done.extend((deal, index) for deal in chunk.numbers for index in chunk.cases)
        return run_chunk(spec, chunk)

    monkeypatch.setattr(workers, "run_chunk", spy)
    return done


def rows_in(path):
    return sorted(path.read_text().splitlines())


def clean_rows(tmp_path, seeds):
    ks.win_rates(seeds=seeds, out=tmp_path / "clean.csv")
    return rows_in(tmp_path / "clean.csv")


def test_the_file_records_its_settings(out):
    ks.win_rates(ks.Rules(1, 2, False), [24], shuffle="pysol", out=out)
    with out.open(newline="") as file:
        (row,) = csv.DictReader(file)
    assert list(row.values())[:7] == ["24", "1", "2", "no", "standard", "pysol", "perfect"]


def test_a_file_cut_anywhere_is_completed(out):
    expected = ks.win_rates(seeds="1..3", out=out)
    whole = out.read_bytes()
    rows = rows_in(out)
    for size in range(0, len(whole), 7):
        out.write_bytes(whole[:size])
        assert ks.win_rates(seeds="1..3", out=out) == expected
        assert rows_in(out) == rows


def test_a_wider_range_extends_and_a_narrower_one_keeps(out, work_done):
    ks.win_rates(seeds="5..10", out=out)
    assert ks.win_rates(seeds="1..12", out=out).done == 12
    assert ks.win_rates(seeds="2..3", out=out).done == 2
    assert sorted(work_done) == [(deal, index) for deal in range(1, 13) for index in (0, 1)]
    assert len(rows_in(out)) == 25


def test_only_higher_limits_retry_and_only_the_unknown_deals(out, tmp_path, work_done):
    first = ks.win_rates(seeds="1..40", out=out, limits=ks.Limits(max_nodes=60))
    work_done.clear()
    assert ks.win_rates(seeds="1..40", out=out, limits=ks.Limits(max_nodes=60)) == first
    assert not work_done
    ks.win_rates(seeds="1..40", out=out)
    assert len(work_done) == sum(result.unknown for result in first.results) > 0
    assert rows_in(out) == clean_rows(tmp_path, "1..40")


def test_a_retry_that_is_stopped_at_once_leaves_the_file_as_it_was(out, tmp_path):
    """Here every row of one rule set is to be retried, and no row of the other."""
    rule_sets = [ks.Rules(1), ks.Rules(1, passes=1)]
    seeds = [2, 3]
    enough_for_the_first = max(
        ks.solve(ks.deal(s, rule_sets[0]), effort="quick").nodes for s in seeds
    )
    limits = ks.Limits(max_nodes=enough_for_the_first + 1)
    first = ks.win_rates(rule_sets, seeds, out=out, limits=limits)
    assert [result.unknown for result in first.results] == [0, 2]
    before = out.read_bytes()
    cancel = threading.Event()
    cancel.set()
    ks.win_rates(rule_sets, seeds, out=out, limits=ks.Limits(cancel=cancel))
    assert out.read_bytes() == before
    assert ks.win_rates(rule_sets, seeds, out=out) == ks.win_rates(rule_sets, seeds)


def test_a_fair_study_resumes_only_with_the_same_budget(out):
    settings = {"seeds": "1..2", "player": "fair", "out": out}
    first = ks.win_rates(limits=ks.Limits(max_nodes=20), **settings)
    assert ks.win_rates(limits=ks.Limits(max_nodes=20), **settings) == first
    with pytest.raises(ks.ResultsFileError, match=r"other limits \(nodes 1 version 7 where"):
        ks.win_rates(**settings)


@pytest.mark.parametrize(
    ("change", "settings", "message"),
    [
        (lambda data: data, {"rules": ks.Rules(3)}, "draw 1 where this run has 3"),
        (lambda data: data, {"rules": map(ks.Rules, (1, 2, 3))}, "fewer rule sets"),
        (lambda data: data, {"shuffle": "pysol"}, "shuffle solvitaire where this run has pysol"),
        (lambda data: data, {"player": "fair"}, "other settings"),
        (lambda data: b"name,age\n", {}, "not a klondike results file"),
        (lambda data: b"\xef\xbb\xbf" + data, {}, "another program"),
        (lambda data: data.replace(b"\n", b"\r\n"), {}, "another program"),
        (lambda data: data.replace(b",", b";"), {}, "another program"),
        (lambda data: data + b"My notes", {}, "line 8: the row is not"),
        (lambda data: data + data.splitlines(True)[1], {}, "line 8: deal 1 is there twice"),
    ],
)
def test_refusals_leave_the_file_untouched(out, change, settings, message):
    ks.win_rates(seeds="1..3", out=out)
    out.write_bytes(changed := change(out.read_bytes()))
    with pytest.raises(ks.ResultsFileError, match=message):
        ks.win_rates(seeds="1..5", out=out, **settings)
    assert out.read_bytes() == changed


def test_a_file_that_another_run_is_writing(out):
    with filelock.FileLock(f"{out}.lock"), pytest.raises(ks.ResultsFileError, match="another run"):
        ks.win_rates(out=out)
    assert not out.exists()


def stopped(command, out, how):
    """Run a command until it has added more than one chunk to its file, then signal it."""
    size = max(out.stat().st_size if out.exists() else 0, 100)
    process = start(command)
    while process.poll() is None and not (out.exists() and out.stat().st_size > size + 80_000):
        time.sleep(0.01)
    process.send_signal(how)
    return *process.communicate(timeout=60), process.returncode


@pytest.mark.thorough
@pytest.mark.slow
@posix_only
def test_ctrl_c_reports_and_a_kill_loses_nothing(out, tmp_path):
    command = [*KLONDIKE, "stats", "--seeds", "1..5000", "--jobs", "1", "--out", out]
    report, message, status = stopped(command, out, signal.SIGINT)
    assert status == 130
    assert "Draw 3" in report
    assert "carries on" in message
    assert stopped(command, out, signal.SIGKILL)[2] == -signal.SIGKILL
    output_of(command)
    assert rows_in(out) == clean_rows(tmp_path, "1..5000")


@pytest.mark.slow
@posix_only
def test_a_full_disk(out, tmp_path):
    clean = clean_rows(tmp_path, "1..300")
    command = [*KLONDIKE, "stats", "--seeds", "1..300", "--out", out]
    process = start(["sh", "-c", 'ulimit -f 20; exec "$@"', "sh", *command])
    _, message = process.communicate(timeout=60)
    assert process.returncode == 2
    assert message.count("\n") == 1
    assert "rows so far" in message
    assert set(rows_in(out)) < set(clean)
    output_of(command)
    assert rows_in(out) == clean


@pytest.mark.parametrize("blank", ["\n", "\r\n\n", "  "])
def test_blank_lines_at_the_end_do_no_harm(out, tmp_path, blank):
    ks.win_rates(seeds="1..5", out=out)
    out.write_bytes(out.read_bytes() + blank.encode())
    ks.win_rates(seeds="1..8", out=out)
    assert rows_in(out) == clean_rows(tmp_path, "1..8")


def test_no_lock_file_is_left_behind(out):
    ks.win_rates(seeds="1..5", out=out)
    with pytest.raises(ks.ResultsFileError):
        ks.win_rates(ks.Rules(draw=2), out=out)
    assert list(out.parent.iterdir()) == [out]
