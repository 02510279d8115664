"""Any line that is put into a good file changes the result, is refused, or gets a notice."""

import contextlib
import functools
import io
import logging
import re
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import klondike_solver as ks
from klondike_solver.cli.main import run
from klondike_solver.deals.games import save_game
from klondike_solver.deals.parsing.lines import source_line
from klondike_solver.deals.seeds import read_seeds
from klondike_solver.deals.sources import FiledDeals
from klondike_solver.game.game import Game
from tests.deals.test_other_programs import DEAL, DIGITS, KLONDIKE_SOLVER, MINIMAL_KLONDIKE, MOVES
from tests.deals.writers import written

WORDS = """draw Draw turn redeal passes pass vegas no worry back score stock: waste: Talon: 1: 8:
3. 1 3 24 5H 7H:2 ?? x | DR1 W2 @ Game: Deal: Moves: Hint: [draw] [ ] { } " , < > -
my trip Unknown: é"""
lines = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=4).map(" ".join) | st.text(
    st.characters(exclude_categories=["Cc", "Cs"]), max_size=12
)
# These are used, and rightly change nothing: an empty pile, a default, a label, a JSON5 comment.
IDLE = re.compile(
    r"(waste:|Moves:)[ ,-]*|(passes: unlimited|pass: 1|score: 0)|(?://|/\*).*", re.IGNORECASE
)


def printed(*arguments):
    with contextlib.redirect_stdout(io.StringIO()) as out:
        run([*arguments, "--seed", "2"])
    return out.getvalue()


def saved(game):
    with tempfile.TemporaryDirectory() as folder:
        save_game(path := Path(folder, "game.json"), game)
        return path.read_text()


def game(path):
    return ks.read_position(path)


def moves(path):
    return ks.parse_moves(path.read_text("utf-8"), DEAL)


def deals(path):
    return [block.decks.data for block in FiledDeals(path, [DEAL.rules]).batches()]


FORMATS = "text", "digits", "pysol", "solvitaire", "sigoden", "diagram", "kpat", "ksolve"
KINDS = {
    **{name: (game, lambda name=name: written(DEAL, name)) for name in FORMATS},
    "seven cards": (game, lambda: "5H 8S TS 9H TH 8C 2D"),
    "saved game": (game, lambda: saved(Game(DEAL, tuple(MOVES[:4])))),
    "moves": (moves, lambda: "\n".join(map(str, MOVES))),
    "moves in JSON": (moves, lambda: '{\n"moves": [\n"8C:4",\n"draw"\n]\n}'),
    "a printed solution": (moves, lambda: "\n".join(printed("solve").splitlines()[:25])),
    "a printed hint": (moves, lambda: printed("hint").partition("Other moves")[0]),
    "Klondike-Solver's output": (moves, lambda: KLONDIKE_SOLVER),
    "MinimalKlondike's output": (moves, lambda: MINIMAL_KLONDIKE),
    "deals": (deals, lambda: DIGITS * 2),
    "seeds": (lambda path: read_seeds(path, "solvitaire", [DEAL.rules]), lambda: "1, 2\n5..9"),
}


@pytest.mark.thorough
@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_an_inserted_line_never_vanishes(kind, tmp_path, caplog):
    read = KINDS[kind][0]
    original = KINDS[kind][1]().splitlines()
    path = tmp_path / "file"

    @functools.cache
    def outcome(*text):
        caplog.clear()
        path.write_text("\n".join(text), "utf-8")
        return read(path), caplog.messages

    @settings(max_examples=150)
    @given(lines, st.integers(0, len(original)) | st.sampled_from([0, len(original)]))
    def check(line, place):
        text = source_line(0, line).text
        if text and not IDLE.fullmatch(text):
            before = outcome(*original[:place], "", *original[place:])
            with contextlib.suppress(ks.KlondikeError):
                assert outcome(*original[:place], line, *original[place:]) != before

    with caplog.at_level(logging.WARNING):
        check()


@pytest.mark.parametrize(
    ("key", "message"),
    [("draw", "rules go in 'start'"), ("undon", "did you mean 'undone'"), ("note", None)],
)
def test_an_unknown_key_in_a_saved_game(key, message, caplog):
    text = saved(Game(DEAL)).replace("{", f'{{\n"{key}": 1,')
    if message:
        with pytest.raises(ks.PositionError, match=f"line 2: .*{message}"):
            ks.parse_position(text)
    else:
        assert ks.parse_position(text) == DEAL
        assert "line 2: skipped the unknown key 'note'" in caplog.text


@pytest.mark.parametrize("locale", ["C.UTF-8", "C"])
@pytest.mark.parametrize(
    "arguments",
    [
        ["--seed", 2],
        ["--seed", "ms24", "--draw", 1, "--scoring", "vegas", "--passes", "unlimited", "--step"],
        [DIGITS.strip(), "--no-worry-back", "--draw", 1],
        ["--seed", 2, "--passes", 9, "--moves", "8C:4 draw*8 redeal draw"],
    ],
)
def test_a_printed_solution_loads_by_itself(klondike, monkeypatch, locale, arguments):
    monkeypatch.setenv("LC_ALL", locale)
    Path("win").write_text(klondike("solve", *arguments, "--quick").out, "utf-8")
    arguments = [each for each in arguments if each != "--step"]
    assert klondike("show", "win", "--json").json == klondike("show", *arguments, "--json").json
    replayed = klondike("replay", "win", "--json")
    assert replayed.json["won"] is True
    assert replayed.err == ""
    Path("start").write_text(klondike("show", *arguments, "--format", "text").out)
    assert klondike("replay", "start", "--moves-file", "win").err == ""


def test_a_drawing_alone_is_no_position():
    with pytest.raises(ks.PositionError, match="write it in the text format"):
        ks.parse_position(printed("show"))


def test_nor_is_a_solution_without_its_rules():
    with pytest.raises(ks.PositionError, match="lacks its first line"):
        ks.parse_position(printed("solve").partition("\n")[2])
