"""The solver as a module in Node, and as an object in a C program."""

import gzip
import json
import random
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import klondike_solver as ks
from benchmarks.exported import Request, game_of, in_c, in_library, in_node, position_of
from benchmarks.exports import any_rules, positions_of
from klondike_solver.game.position import deck_of
from tests.long_run import status_position
from tests.positions import midgame, small_position, typed
from tests.support import ROOT, output_of

pytestmark = pytest.mark.slow

DECK = [*map(str, deck_of(ks.deal(2)))]


def words_of(replies):
    return [each.words for each in replies]


@pytest.fixture
def both(js, c):
    """The answers to some requests, which must be the same in Node and in C."""

    def answers(requests):
        words = words_of(in_node(js, requests))
        assert words_of(in_c(c, requests)) == words
        return words

    return answers


def script(js, source):
    """What a script prints, which starts with a `solver` and the `deck` of seed 2."""
    start = f"""
        import {{ load }} from "{(js / "klondike.js").as_uri()}";
        const solver = await load();
        const deck = solver.shuffle(2);
        const tried = (call) => {{
            try {{ return call(); }} catch (error) {{ return error.message; }}
        }};
        const say = (...values) => console.log(JSON.stringify(values));
    """
    return json.loads(output_of(["node", "--input-type=module", "-e", start + source])[0])


def test_the_module_is_small(js):
    sizes = {each.name: len(gzip.compress(each.read_bytes())) for each in js.glob("klondike.*")}
    assert sum(sizes.values()) < 700_000
    assert sum(sizes.values()) - sizes["klondike.networks"] < 150_000


def test_its_verdicts_nodes_and_lines_are_the_librarys(both):
    rng = random.Random(1)
    positions = [make(seed, any_rules(rng)) for seed in range(40) for make in (ks.deal, midgame)]
    positions += map(small_position, range(40))
    games = [game_of(each, maxNodes=rng.choice([30, 50_000])) for each in positions]
    requests = [Request(call, game) for game in games for call in ("decide", "quick")]
    requests += (Request("short", game) for game in games[::5])
    lines = both(requests)
    assert lines == words_of(in_library(requests))
    assert {line.split()[0] for line in lines} == {*ks.Verdict}


def test_its_moves_scores_and_statuses_are_the_librarys(both):
    rng = random.Random(3)
    deals = [ks.deal(seed, any_rules(rng)) for seed in range(20)]
    positions = [each for deal in deals for each in positions_of(deal, 15, rng)]
    positions += map(status_position, range(60))
    requests = [Request(call, game_of(each)) for each in positions for call in ("moves", "status")]
    assert both(requests) == words_of(in_library(requests))


@pytest.mark.thorough
def test_its_hints_are_the_librarys_and_go_round_in_no_circle(both):
    rng = random.Random(4)
    games = [game_of(ks.deal(seed, any_rules(rng)), maxNodes=20_000) for seed in range(5)]
    whole_games = [Request(call, game) for game in games for call in ("hints", "fairs")]
    first_hints = [Request(call, game) for game in games for call in ("hint", "fair")]
    first_hints.append(Request("fair", game_of(ks.deal(2).view())))
    expected = in_library(whole_games) + in_library(first_hints, hints_in_full=True)
    assert both(whole_games + first_hints) == words_of(expected)
    assert not any("circle" in each.words for each in expected)


def test_its_grades_and_deals_are_the_librarys(both):
    order = {"seed": 5, "maxSeeds": 40, "hardness": [40, 90], "difficulty": "hard"}
    requests = []
    for rules in ks.Rules(3, scoring="vegas"), ks.Rules(1, spaces="any", goal="2 aces"), ks.Rules():
        requests += (Request("grade", game_of(ks.deal(seed, rules))) for seed in (1, 2))
        requests.append(Request("generate", game_of(ks.deal(1, rules)), order))
    requests.append(Request("generate", game_of(ks.deal(1)), {"seed": 1, "maxSeeds": 1}))
    lines = both(requests)
    assert lines == words_of(in_library(requests))
    grade = ks.grade(ks.deal(2))
    assert lines[-3] == f"winnable {grade.difficulty} {grade.hardness} {grade.length}"
    assert lines[-1] == "none"


def spoilt(rng):
    """A game with a card moved, copied, hidden or lost, or with a number changed."""
    game = game_of(midgame(rng.randrange(30), any_rules(rng)))
    piles = [game["stock"], game["waste"]]
    piles += (pile for each in game["columns"] for pile in each.values())
    source = rng.choice([*filter(None, piles)])
    target = rng.choice(piles)
    match rng.choice(["move"] * 5 + ["copy", "hide", "add", "lose", "height", "draw", "pass"]):
        case "move":
            target.append(source.pop())
        case "copy":
            target.append(source[-1])
        case "hide":
            source[-1] = "??"
        case "add":
            target.insert(0, "??")
        case "lose":
            source.pop()
        case "height":
            game["foundations"][rng.randrange(4)] = rng.choice([0, 1, 14])
        case key:
            game |= {key: rng.choice([2, 25]), "passes": 9}
    return game


def is_legal(game):
    try:
        return bool(position_of(game))
    except ks.KlondikeError:
        return False


def test_it_refuses_just_the_positions_that_the_library_does(both):
    rng = random.Random(2)
    games = [spoilt(rng) for _ in range(300)]
    games[0] = game_of(ks.deal(2)) | {"waste": ["5H"]}
    lines = both([Request("status", game) for game in games])
    assert [not line.startswith("error") for line in lines] == [*map(is_legal, games)]
    assert lines[0] == "error waste: 5H is in the game twice"
    assert 20 < sum(map(is_legal, games)) < 200


def test_a_fair_hint_must_know_the_cards_on_show(both):
    game = game_of(ks.deal(2).view().play("8C:4"))
    cause = "error column 6: the top card is face up, so a fair hint must know it"
    assert both([Request("fair", game)]) == [cause]


def test_the_module_reads_a_deck_as_the_library_does_and_drops_nothing(js):
    cards = [*map(ks.Card.from_text, DECK)]
    digits = ks.format_position(ks.deal(2), "digits").strip()
    decks = DECK, [*map(ks.DECK.index, cards)], ", ".join(it.symbol + "\ufe0f" for it in cards)
    decks += [f" {card[::-1].lower()}" for card in DECK], digits
    good = [*({"deck": deck} for deck in decks), {"deal": digits}, {"deck": DECK, "goal": "win"}]
    bad = {
        'a game with a deck has no "worry_back"': {"deck": DECK, "worry_back": False},
        'a game with a deck has no "stock"': {"deck": DECK, "stock": []},
        'a game with a deck has no "deal"': {"deck": DECK, "deal": digits},
        "draw must be a whole number": {"deck": DECK, "draw": "1"},
        "draw must be from 1 to 24": {"deck": DECK, "draw": 257},
        "passes must be a whole number": {"deck": DECK, "passes": 0},
        "worryBack must be true or false": {"deck": DECK, "worryBack": "no"},
        "spaces must be one of kings, any, none": {"deck": DECK, "spaces": "king"},
        "score must be a whole number from 0 up": {"deck": DECK, "score": -1},
        'the goal "500 points" is for points': {"deck": DECK, "goal": ["9C", "500 points"]},
        'the goal "$50" is for points': {"deck": DECK, "goal": "$50", "scoring": "vegas"},
        'the goal "5 jacks" is not one': {"deck": DECK, "goal": "5 jacks"},
        "a deck has 52 cards, not 51": {"deck": DECK[1:]},
        "a deal is a text of 156 digits, not 155": {"deal": digits[1:]},
        "deal: card 1 is 995": {"deal": "995" + digits[3:]},
        "deck: 308 is not a card": {"deck": [308, *DECK[1:]]},
        'deck: "??" is not a card': {"deck": ["??", *DECK[1:]]},
        "a game has a deck, or 7 columns": {},
        "a game with no deck must be an object": None,
        "stock: a pile has from 0 to 24": game_of(ks.deal(2)) | {"stock": DECK * 6},
    }
    lines = words_of(in_node(js, [Request("quick", game) for game in [*good, *bad.values()]]))
    (expected,) = words_of(in_library([Request("quick", game_of(ks.deal(2)))]))
    assert lines[: len(good)] == [expected] * len(good)
    causes = zip(lines[len(good) :], bad, strict=True)
    assert [line.removeprefix("error ")[: len(cause)] for line, cause in causes] == [*bad]


@pytest.mark.parametrize(
    "goal", ["9♣ and three jacks", ["nine of clubs", "3 Jacks"], "all aces, 5 hearts", "win; KC"]
)
def test_the_module_reads_a_goal_as_the_library_does(js, goal):
    game = game_of(ks.deal(2, ks.Rules(goal=goal)))
    (reply,) = in_node(js, [Request("quick", game | {"goal": goal})])
    assert reply.words == in_library([Request("quick", game)])[0].words


def test_play_gives_a_new_game_that_keeps_its_rules(js):
    source = """
        const start = Object.freeze({ deck, draw: 1, scoring: "vegas" });
        const game = solver.play(start, "8c:4", "Draw");
        const drawn = solver.play(game, ...Array(23).fill("draw"));
        say(game, solver.play(game), solver.legalMoves(drawn));
    """
    game, same, at_the_end = script(js, source)
    expected = game_of(ks.deal(2, ks.Rules(1, scoring="vegas")).play("8C:4", "draw"))
    assert game == same == {key: expected[key] for key in game}
    assert game.keys() >= {"draw", "scoring", "score", "pass"}
    assert "redeal" not in at_the_end  # Vegas has one pass at Draw 1


def test_a_bad_move_or_order_gets_its_cause(js):
    calls = {
        'solver.play({ deck }, "draw", "AS:F")': "move 2 (AS:F) is illegal: AS is not face up",
        'solver.play({ deck }, "5H:F")': "move 1 (5H:F) is illegal: 5H is not the next card",
        'solver.play({ deck }, "5H:2")': "move 1 (5H:2) is illegal: 5H does not go on the last",
        'solver.play({ deck }, "redeal")': "move 1 (redeal) is illegal: the waste is turned over",
        'solver.play({ deck }, "5H:8")': 'move 1: "5H:8" is not a move',
        'solver.play({ deck }, ["draw"])': "move 1: draw is not a move",
        "solver.hint({ deck }, { fare: true })": 'the second argument has no "fare"',
        "solver.generate({ hardness: [80, 60] })": "hardness is a band within 0 to 100",
        'solver.generate({ difficulty: "tough" })': "difficulty must be one of easy",
        'solver.generate({ difficulty: "easy", hardness: [60, 80] })': "no deal of that difficulty",
        "solver.generate({ count: 2 })": 'an order has no "count"',
    }
    said = script(js, f"say({', '.join(f'tried(() => {call})' for call in calls)})")
    causes = [*calls.values()]
    assert [line[: len(cause)] for line, cause in zip(said, causes, strict=True)] == causes


def test_missing_networks_fail_only_the_calls_that_need_them(js, tmp_path):
    (tmp_path / "other").write_bytes(gzip.compress(b"other"))
    shutil.copy(js / "klondike.networks", tmp_path / "moved")
    sources = [
        "false",
        *(json.dumps((tmp_path / it).as_uri()) for it in ("none", "other", "moved")),
    ]
    source = f"""
        const sources = [{", ".join(sources)}];
        const solvers = await Promise.all(sources.map((networks) => load({{ networks }})));
        const game = {{ deck }};
        say(...solvers.map((it) => [it.hint(game).moves, tried(() => it.grade(game).hardness)]));
    """
    hints, grades = zip(*script(js, source), strict=True)
    assert hints == (["8C:4"],) * 4
    assert grades[0] == "this call needs the networks: load was given networks: false"
    assert "klondike.networks did not load" in grades[1]
    assert "not from the same export" in grades[2]
    assert grades[3] == 96


def test_a_game_whose_ten_stays_on_the_waste_does_not_finish(both):
    position = typed("stock: 8H 9H TH / foundations: KC KD 7H KS / 1: KH / 2: QH / 3: JH")
    requests = [Request(call, game_of(position)) for call in ("decide", "status")]
    assert both(requests) == ["winnable", "0 0 0"]


def test_the_manuals_javascript_runs(js):
    manual = (ROOT / "docs" / "embedding.md").read_text()
    source = "".join(re.findall(r"```js\n(.*?)```", manual, re.S))
    (js.parent / "node_modules").mkdir()
    (js.parent / "node_modules" / "klondike").symlink_to(js)
    (file := js.parent / "manual.mjs").write_text(source)
    assert "true" in output_of(["node", file])[0].splitlines()[-1]


def test_the_manuals_c_runs(c):
    manual = (ROOT / "docs" / "embedding.md").read_text()
    (file := c.parent / "game.c").write_text(re.search(r"```c\n(.*?)```", manual, re.S)[1])
    subprocess.check_call(["cc", "-Wall", "-Werror", file, c / "klondike.o", "-o", c / "game"])
    assert output_of([c / "game"])[0].splitlines()[-1].startswith("Won")


def test_an_export_replaces_only_its_own_files(klondike, monkeypatch):
    monkeypatch.setattr("klondike_solver.compiler.targets.web_assembly", lambda *_: b"")
    monkeypatch.setattr("klondike_solver.exports.solver.fitted_bytes", lambda _: b"")
    Path("game").mkdir()
    Path("game/package.json").write_text("mine")
    for _ in range(2):
        files = klondike("export", "js", "game", "--json").json["files"]
    assert [Path(it).suffix for it in files] == [".js", ".ts", ".wasm", ".networks"]
    assert Path("game/package.json").read_text() == "mine"
    Path("game/index.html").write_text("mine")
    assert "index.html that is from no export" in klondike("export", "site", "game").error
    assert "no pyodide.mjs" in klondike("export", "site", "new", "--pyodide", "game").error
    assert Path("game/index.html").read_text() == "mine"
    assert not Path("new").exists()

    for _ in range(2):
        assert klondike("export", "js", "game", "--example").status == 0
    changed = Path("game/example.js").read_text() + "// mine"
    Path("game/example.js").write_text(changed)
    assert "example.js" in klondike("export", "js", "game", "--example").error
    assert klondike("export", "js", "game").status == 0
    assert Path("game/example.js").read_text() == changed
