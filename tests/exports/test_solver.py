"""The solver as a module in Node, and as an object in a C program."""

import random
import re
import subprocess
from pathlib import Path

import pytest

import klondike_solver as ks
from benchmarks.exports import game_of, in_c, in_node, library_line
from klondike_solver.exports.solver import export_c, export_js
from klondike_solver.game.position import deck_of
from tests.positions import any_rules, midgame, small_position
from tests.support import ROOT, output_of, program

pytestmark = pytest.mark.slow

DECK = [*map(str, deck_of(ks.deal(2)))]


@pytest.fixture(scope="module")
def js(tmp_path_factory):
    program("node")
    files = export_js(folder := tmp_path_factory.mktemp("js") / "solver")
    assert sum(each.stat().st_size for each in files) < 150_000
    return folder


@pytest.fixture(scope="module")
def c(tmp_path_factory):
    program("cc")
    export_c(folder := tmp_path_factory.mktemp("c") / "solver", None)
    return folder


@pytest.fixture(params=["js", "c"])
def answers(request):
    folder = request.getfixturevalue(request.param)
    return lambda games: {"js": in_node, "c": in_c}[request.param](folder, games)[0]


def test_its_verdicts_nodes_and_lines_are_the_librarys(answers):
    rng = random.Random(1)
    positions = [make(seed, any_rules(rng)) for seed in range(60) for make in (ks.deal, midgame)]
    positions += map(small_position, range(60))
    limits = [rng.choice([30, 50_000]) for _ in positions]
    lines = answers([game_of(p, maxNodes=n) for p, n in zip(positions, limits, strict=True)])
    assert lines == [*map(library_line, positions, limits)]
    assert {line.split()[0] for line in lines} == {*ks.Verdict}


def spoilt(rng):
    """A game with a card moved, copied or lost, or with a number changed."""
    game = game_of(midgame(rng.randrange(30)), maxNodes=1)
    piles = [
        game["stock"],
        game["waste"],
        *(it for each in game["columns"] for it in each.values()),
    ]
    source = rng.choice([*filter(None, piles)])
    target = rng.choice(piles)
    match rng.choice(["move"] * 5 + ["copy", "lose", "height", "draw", "pass"]):
        case "move":
            target.append(source.pop())
        case "copy":
            target.append(source[-1])
        case "lose":
            source.pop()
        case "height":
            game["foundations"][rng.randrange(4)] = rng.choice([-1, 1, 14])
        case key:
            game |= {key: rng.choice([0, 2, 25]), "passes": 9}
    return game


def is_legal(game):
    def cards(names):
        return [*map(ks.Card.from_text, names)]

    try:
        columns = [[*map(cards, each.values())] for each in game["columns"]]
        piles = columns, cards(game["stock"]), cards(game["waste"]), game["foundations"]
        return bool(ks.Position(*piles, ks.Rules(game["draw"], game["passes"]), game["pass"]))
    except ks.KlondikeError:
        return False


def test_it_refuses_just_the_positions_that_the_library_does(answers):
    rng = random.Random(2)
    games = [spoilt(rng) for _ in range(300)]
    games[0] = game_of(ks.deal(2)) | {"waste": ["5H"]}
    lines = answers(games)
    assert [not line.startswith("error") for line in lines] == [*map(is_legal, games)]
    assert lines[0] == "error waste: 5H is in the game twice"
    assert 20 < sum(map(is_legal, games)) < 200


def test_the_module_reads_a_deck_as_the_library_does_and_drops_nothing(js):
    cards = [*map(ks.Card.from_text, DECK)]
    decks = DECK, [*map(ks.DECK.index, cards)], ", ".join(it.symbol + "\ufe0f" for it in cards)
    decks += ([f" {card[::-1].lower()}" for card in DECK],)
    bad = {
        'a game with a deck has no "worry_back"': {"deck": DECK, "worry_back": False},
        'a game with a deck has no "stock"': {"deck": DECK, "stock": []},
        "draw must be a whole number": {"deck": DECK, "draw": "1"},
        "draw must be from 1 to 24": {"deck": DECK, "draw": 257},
        "passes must be a whole number": {"deck": DECK, "passes": 0},
        "worryBack must be true or false": {"deck": DECK, "worryBack": "no"},
        "a deck has 52 cards, not 51": {"deck": DECK[1:]},
        "deck: 308 is not a card": {"deck": [308, *DECK[1:]]},
        'deck: "??" is not a card': {"deck": ["??", *DECK[1:]]},
        "a game has a deck, or 7 columns": {},
        "a game with no deck must be an object": None,
        "stock: a pile has from 0 to 24": game_of(ks.deal(2)) | {"stock": DECK * 6},
    }
    lines, _ = in_node(js, [*({"deck": deck} for deck in decks), *bad.values()])
    assert lines[:4] == [library_line(ks.deal(2))] * 4
    assert [line[6 : 6 + len(cause)] for line, cause in zip(lines[4:], bad, strict=True)] == [*bad]


@pytest.mark.parametrize("language", ["js", "c"])
def test_the_manual_deals_a_winnable_game_in_ten_lines(language, request):
    folder = request.getfixturevalue(language)
    manual = (ROOT / "docs" / "embedding.md").read_text()
    source = re.search(rf"```{language}\n(.*?)```", manual, re.S)[1]
    assert len(source.splitlines()) <= 10
    (file := folder.parent / f"deal.{'mjs' if language == 'js' else 'c'}").write_text(source)
    if language == "c":
        subprocess.check_call(["cc", file, folder / "klondike.o", "-o", folder / "deal"])
    deck = output_of(["node", file] if language == "js" else [folder / "deal"])[0].split()
    deal = ks.Position.from_deck([int(each) if each.isdigit() else each for each in deck])
    assert ks.decide(deal) == "winnable"


def test_an_export_replaces_only_its_own_files(klondike, monkeypatch):
    monkeypatch.setattr("klondike_solver.compiler.targets.web_assembly", lambda *_: b"")
    Path("game").mkdir()
    Path("game/package.json").write_text("mine")
    for _ in range(2):
        files = klondike("export", "js", "game", "--json").json["files"]
    assert [Path(it).name for it in files] == ["klondike.js", "klondike.d.ts", "klondike.wasm"]
    assert Path("game/package.json").read_text() == "mine"
    Path("game/index.html").write_text("mine")
    assert "index.html that is from no export" in klondike("export", "site", "game").error
    assert "no pyodide.mjs" in klondike("export", "site", "new", "--pyodide", "game").error
    assert Path("game/index.html").read_text() == "mine"
    assert not Path("new").exists()


def test_another_target(klondike):
    assert klondike("export", "c", "out", "--target", "aarch64-linux-android").status == 0
    header = Path("out/klondike.o").read_bytes()[:20]
    assert header[:4] == b"\x7fELF"
    assert header[18] == 183
    assert "no target 'z80'" in klondike("export", "c", "out", "--target", "z80").error
    assert "cannot run on" in klondike("export", "c", "out", "--target", "nvptx64").error
