import sys

import pytest
from click.testing import CliRunner

import klondike_solver as ks
from benchmarks import peers, speed

FAKE_LONECLI = """#!{python}
import itertools, sys
for seed in itertools.count(int(sys.argv[3])):
    print(f"Run S-{{seed}} Solved: (1-0/1 ~ 0.2<=1.0<=1.0) 99 99 95 in 0.19 ms.", flush=True)
"""


@pytest.fixture
def benchmark(monkeypatch):
    monkeypatch.setattr(speed, "RULE_SETS", [ks.Rules()])
    monkeypatch.setattr(peers, "slowness", lambda: 1.0)
    return lambda *more: CliRunner().invoke(speed.main, ["--count=5", "--pyksolve-count=0", *more])


def test_the_table_compares_us_with_the_recorded_baseline(benchmark):
    result = benchmark()
    assert result.exit_code == 0
    assert "| Draw 3 | lonelybot, recorded | 5 |" in result.output


@pytest.mark.skipif(sys.platform == "win32", reason="runs a script as a program")
def test_it_fails_if_a_live_lonelybot_disagrees(benchmark, tmp_path):
    fake = tmp_path / "lonecli"
    fake.write_text(FAKE_LONECLI.format(python=sys.executable))
    fake.chmod(0o755)
    result = benchmark("--lonecli", str(fake))
    assert result.exit_code == 1
    assert "verdicts differ from lonelybot's" in result.output
