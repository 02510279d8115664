import io
import re
import signal
import sys
from itertools import pairwise

import click
import pytest

import klondike_solver as ks
from klondike_solver.cli.main import klondike as group
from tests.support import KLONDIKE, output_of, start

TEXT = ks.format_position(ks.deal(2))


def test_a_win_is_the_board_the_verdict_and_numbered_moves(klondike):
    status, out, _ = klondike("solve", "--seed", 2)
    assert status == 0
    assert out.index("Foundations") < out.index("Winnable in") < out.index("\n    1. ")
    assert "\x1b" not in out
    assert not any(a.count("Draw") and b.count("Draw") for a, b in pairwise(out.splitlines()[1:]))


def test_json(klondike):
    result = klondike("solve", "--seed", 2, "--json").json
    end = ks.deal(2).play(*result["moves"])
    assert end.is_won
    assert result["score"] == end.score
    assert result["length"] == sum(move != "redeal" for move in result["moves"])
    assert result.keys() >= {"verdict", "minimal", "nodes", "seconds"}


def test_exit_statuses(klondike):
    lost = klondike("solve", "--seed", 1)
    assert lost.status == 0
    assert "Unwinnable" in lost.out
    unknown = klondike("solve", "--seed", 2, "--max-nodes", 3)
    assert unknown.status == 3
    assert "raise --max-nodes" in unknown.out


def test_standard_input_with_options_that_override_it(klondike, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(TEXT.encode())))
    result = klondike("solve", "-", "--draw", 1, "--scoring", "vegas", "--moves", "", "--json").json
    assert result["draw"] == 1
    assert result["passes"] == 1
    assert result["scoring"] == "vegas"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("solve", "give a position"),
        ("solve --seed -1", "0 to 4294967295"),
        ("solve --seed two", "like 24 or ms24, not 'two'"),
        ("solve --seed 2 --draw 25", "'25' is not a number from 1 to 24"),
        ("solve --seed 2 --passes 0", "or unlimited"),
        ("solve --seed 2 --time-limit nan", "more than 0"),
        ("solve --seed 2 --moves draw,5H:F", "move 2 (5H:F) is illegal"),
        ("solve --seed 2 twice.txt", "not both"),
        ("solve absent.txt", "absent.txt: No such file"),
        ("solve twice.txt", "twice.txt: line 5: 8♦ is also on line 2, and 5♥ is missing"),
        ("solve short.txt", "51 cards, not 52: 5♥ is missing"),
        ("stats --seeds 9..1", "runs backwards"),
        ("bench --seeds x", "not a seed"),
    ],
)
def test_bad_input_gets_one_line(klondike, tmp_path, arguments, message):
    (tmp_path / "twice.txt").write_text(TEXT.replace("5H", "8D"))
    (tmp_path / "short.txt").write_text(TEXT.replace("5H", ""))
    assert message in klondike(*arguments.split()).error


@pytest.mark.parametrize("name", group.list_commands(None))
def test_every_help_has_an_example(klondike, name):
    status, out, _ = klondike(name, "--help")
    assert status == 0
    assert f" klondike {name}" in out.partition("Example")[2]


def test_help_and_bad_input_do_not_load_the_search():
    runs = ["--help", "--version", "solve --help", "solve --seed -1", "stats --seeds x"]
    program = f"""
import sys
from klondike_solver.cli.main import run
statuses = [run(arguments.split()) for arguments in {runs}]
print(statuses, "llvmlite" in sys.modules)
"""
    assert output_of([sys.executable, "-c", program])[0].endswith("[0, 0, 0, 2, 2] False\n")


def test_a_command_imports_only_what_it_uses():
    program = """
import sys
from klondike_solver.cli.main import run
run(["solve", "--seed", "2", "--quick"])
print(*(name for name in sys.modules if name.startswith("klondike_solver")))
"""
    names = output_of([sys.executable, "-c", program])[0].splitlines()[-1]
    assert "engine.exact" in names
    assert not re.findall(
        r"formats|parsing|\.page|hints|coach|studies|kernel\.api|kernel\.jobs|web|stats", names
    )


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c():
    process = start([*KLONDIKE, "generate", "--count", 10**9])  # far too long to finish first
    assert process.stdout.readline()
    process.send_signal(signal.SIGINT)
    _, err = process.communicate(timeout=30)
    assert process.returncode == 130
    assert "Traceback" not in err


def test_a_solution_names_each_card_that_turns_over_and_numbers_all_that_it_counts(klondike):
    out = klondike("solve", "--seed", 2).out
    turned = re.findall(r"the (\S+) turns over", out)
    assert sorted(turned) == sorted(card.symbol for down, _ in ks.deal(2).columns for card in down)
    spans = re.findall(r"^ *([0-9]+)(?:-([0-9]+))?\. ", out, re.MULTILINE)
    numbers = [n for first, last in spans for n in range(int(first), int(last or first) + 1)]
    assert numbers == [*range(1, 112)]
    assert "in 111 moves" in out


def test_stepping_goes_back_and_marks_the_card_that_moved(klondike, monkeypatch):
    for stream in "stdin", "stdout":
        monkeypatch.setattr(f"sys.{stream}.isatty", lambda: True)
    monkeypatch.setattr("click.getchar", iter([" ", " ", "b", "\x1b[D", "b", "q"]).__next__)
    out = click.unstyle(klondike("solve", "--seed", 2, "--step").out)
    assert re.findall(r"\*(\S+)|(The start)", out) == [
        ("8♣", ""),
        ("9♣", ""),
        ("8♣", ""),
        ("", "The start"),
        ("", "The start"),
    ]
