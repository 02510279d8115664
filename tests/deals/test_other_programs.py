"""What KPatience, KSolve, Klondike-Solver, MinimalKlondike, Solvitaire and PySolFC write."""

import json
import re
from itertools import accumulate

import pytest

import klondike_solver as ks
from klondike_solver.deals.seeds import read_seeds
from tests.deals.writers import diagram, kpat, ksolve, ksolve_board, sigoden

DEAL = ks.deal(2)
MOVES = ks.parse_moves("8C:4 9C:5 9H:3 draw 7H:2 draw*7 redeal draw*7 AH:F", DEAL)
GAME = list(accumulate(MOVES, ks.Position.play, initial=DEAL))
DIGITS = ks.format_position(DEAL, "digits")
KLONDIKE_SOLVER = (
    f"{diagram(DEAL)}\nSolved in 9 moves. Took 2 ms.\n64 F6 65 F6 43-2 F4 DR1 W2 DR7 NEW DR7 WH\n"
)
MINIMAL_KLONDIKE = (
    f"Deal: {DIGITS}\n  A        B  C  D  E\n+5H  9S\nMoves: KI KJ IH @AG @@@@@@@ @@@@@@@AE\n"
    "(Deal Result: Solved Foundation: 1 Moves: 20)\n"
)


@pytest.mark.parametrize("current", [0, 3, 13, -1])
def test_a_kpatience_save_stands_at_its_current_state(current):
    position = ks.parse_position(kpat(*GAME, current=current))
    assert position.arrangement == GAME[current].arrangement


@pytest.mark.parametrize("draw", [1, 3])
def test_kpatience_worries_back_only_at_draw_1(draw):
    save = kpat(ks.deal(2, ks.Rules(draw)))
    assert ks.parse_position(save).rules == ks.Rules(draw, worry_back=draw == 1)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("<kpat-game", '<!DOCTYPE a [<!ENTITY b "c">]>\n<kpat-game', "line 2: a DOCTYPE"),
        ('"spades"', '"&b;"', "undefined entity"),
        ('"klondike"', '"freecell"', "line 2: game-type is 'freecell'"),
        ('"talon"', '"cell0"', "line 4: pile is 'cell0'"),
        ('position="0"', 'position="-1"', "line 4: position is '-1'"),
        ("</state>", "stray\n</state>", "'stray' has no place"),
        ("</state>", "<state/></state>", "the element 'state' has no place"),
        ("</state>", '</state><state current="true"/>', "a second current state"),
        ("</kpat-game>", "", "not valid XML"),
        ("</kpat-game>", " " * 10**6 + "</kpat-game>", "over 1 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_save_is_not_trusted(old, new, message):
    with pytest.raises(ks.PositionError, match=message):
        ks.parse_position(kpat(DEAL).replace(old, new, 1))


@pytest.mark.parametrize("talon", ["Talon", "naloT", "nolaT"])
@pytest.mark.parametrize("position", [DEAL, DEAL.view()])
def test_ksolves_layouts(talon, position):
    assert ks.parse_position(ksolve(position, talon)) == position


def test_a_backward_column_with_brackets():
    text = "naloT: KD\nFoundations: H-K C-K D-Q S-9\nJS <TS>\nQS <KS>\n" + ":\n" * 5
    assert ks.format_position(ks.parse_position(text)).splitlines()[4:6] == [
        "1: TS | JS",
        "2: KS | QS",
    ]


def test_ksolves_count_of_draws_is_named():
    with pytest.raises(ks.MoveError, match="KSolve's, whose DRn counts cards"):
        ks.parse_moves("DR3 W2 DR21 NEW", DEAL)
    with pytest.raises(ks.MoveError, match=r"stock is empty$"):
        ks.parse_moves("DR30 NEW", DEAL)


def test_solvitaires_hidden_cards_and_numbered_ranks():
    text = ks.format_position(DEAL, "solvitaire")
    hidden = re.sub(r'"\w\w?[cdhs]"', '"##"', text) + "# a comment"
    assert ks.parse_position(hidden) == DEAL.view()
    numbers = {"A": "1", "J": "11", "Q": "12", "K": "13"}
    assert ks.parse_position(re.sub("[AJQK]", lambda rank: numbers[rank[0]], text)) == DEAL


def test_sigoden_plays_draw_1_unless_it_says(caplog):
    assert ks.parse_position(sigoden(DEAL).replace("DrawCount: 3", "")).rules.draw == 1
    assert "in force are Draw 1" in caplog.text


def test_a_game_number():
    assert ks.parse_position("Game: 8721") == ks.deal(8721, ks.Rules(1), shuffle="klondike-solver")
    assert ks.solve(ks.parse_position("Game: 6330")).verdict == "winnable"
    assert ks.parse_position("Game: 6330", draw=3) == ks.parse_position("Draw 3\nGame: 6330")
    assert ks.parse_position("Game: 6330", draw=3).rules == ks.Rules(3)
    with pytest.raises(ks.PositionError, match="line 2: the deal is already given"):
        ks.parse_position("Game: 1\nGame: 2")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "draw", "worry_back"),
    [
        ("kpat", 3, False),
        ("kpat --draw 1", 1, True),
        ("kpat --worry-back", 3, True),
        ("klondike-solver", 1, True),
        ("klondike-solver --draw 3", 3, True),
    ],
)
@pytest.mark.usefixtures("rough_scales")
def test_a_programs_rules_come_with_its_numbers(options, draw, worry_back, klondike, tmp_path):
    options = ["--shuffle", *options.split()]
    (tmp_path / "saved").write_text(klondike("solve", "--seed", 1, "--quick", *options).out)
    for answer in (
        klondike("show", "--seed", 1, *options, "--json").json,
        klondike("show", "saved", "--json").json,
        klondike("generate", "--count", 1, "--seeds", "1..9", *options, "--json").json,
        klondike("stats", "--seeds", 1, *options, "--draw", draw, "--json").json["results"][0],
    ):
        assert answer["draw"] == draw
        assert answer["worry_back"] == worry_back


def test_a_game_of_kpatience_that_needs_worrying_back_is_lost(klondike):
    assert "Unwinnable" in klondike("solve", "--seed", 756, "--shuffle", "kpat").out
    assert "Winnable" in klondike("solve", "--seed", 756, "--shuffle", "kpat", "--worry-back").out


@pytest.mark.parametrize("position", [DEAL, GAME[-1]])
def test_ksolves_printed_board(position, caplog):
    assert ks.parse_position(ksolve_board(position)).arrangement == position.arrangement
    assert "does not give its draw; the rules in force are Draw 3" in caplog.text


LETTERS = "KI KJ IH @AG @@@@@@@@@@@@@@@AB"
ARROWS = f"8♣:6▸4  9♣:6▸5  9♥:4▸3  =  7♥:D▸2  {'=  ' * 15}A♥:D▸♥"


@pytest.mark.parametrize(
    "text",
    [
        LETTERS,
        ARROWS,
        f"Run in 1 ms\nMiss: 9\nSolvable in 3 moves\nR 8♣, DP 7♥,\n\n{ARROWS}\n\n{LETTERS}",
    ],
)
def test_lonelybots_moves(text):
    assert ks.parse_moves(text, DEAL) == MOVES


def test_ksolves_whole_output():
    verdict = "Minimal solution in 9 moves + 3 flips in 2 passes.\nTook 0.45 sec., 1 million moves."
    output = f"{ksolve_board(DEAL)}{verdict}\n{KLONDIKE_SOLVER.splitlines()[-1]}"
    assert ks.parse_position(output) == DEAL
    assert ks.parse_moves(output, DEAL) == MOVES


def test_lonelybots_moves_are_checked(caplog):
    with pytest.raises(ks.MoveError, match="9♣ cannot move from there"):
        ks.parse_moves("9♣:6▸4", DEAL)
    with pytest.raises(ks.MoveError, match=r"move 22 .FB, which is 5H:F. is illegal"):
        ks.parse_moves(f"{LETTERS} FB", DEAL)
    assert len(ks.parse_moves("@" * 9, DEAL)) == 10
    assert "as lonelybot's, whose redeal is an @ of its own, they are legal too" in caplog.text


COLUMNS = [down + up for down, up in DEAL.columns]
NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def rows(spell, between=" "):
    return "\n".join(between.join(map(spell, pile)) for pile in [*COLUMNS, DEAL.stock])


@pytest.mark.parametrize(
    "text",
    [
        "=== Board ===\n" + rows(lambda card: f"|•{card.symbol}•|", ""),
        f"WASTE : 7♥ 4♦\nFOUNDATIONS : ♠ ♥ ♣ ♦\nTABLEAUS :\n{rows(lambda _: '🂠')}",
        rows(lambda card: f"{card.rank} of {NAMES[card.suit]}", ", "),
        "pile,rank,suit\n" + rows(lambda card: f"1,{card.rank},{NAMES[card.suit]}", "\n"),
        "Draw: 3 cards left\n" + "".join(f"Stack {n}: {p[-1]}\n" for n, p in enumerate(COLUMNS)),
        " ".join(map(str, range(52))),
        '{"draw_count": 3, "tableau": [[{"rank": "5", "suit": "hearts"}]], "stock": []}',
        '[["5H"], ["9S", "8S"]]',
        '<?xml version="1.0"?>\n<game><pile>5H</pile></game>',
        "<!DOCTYPE html>\n<html></html>",
    ],
    ids=lambda text: text[:12],
)
def test_a_format_that_we_do_not_read_is_called_that(text):
    with pytest.raises(ks.PositionError, match=r"format that we do not read; type the cards"):
        ks.parse_position(text)


def test_kpatiences_older_saves_are_named():
    with pytest.raises(ks.PositionError, match=r"KPatience's older format.*the kpat shuffle"):
        ks.parse_position('<?xml version="1.0"?>\n<!DOCTYPE kpat>\n<dealer id="18"></dealer>')


@pytest.mark.parametrize("size", [100, 2_000_000])
def test_a_picture_gets_advice_that_can_be_followed(size, klondike, tmp_path):
    (tmp_path / "shot.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(size))
    assert re.search("type the cards.*coach.*game's number", klondike("hint", "shot.png").error)


@pytest.mark.parametrize("claim", ["latin-1", "cp1252", "utf-16"])
def test_a_comment_does_not_choose_the_encoding(claim, tmp_path):
    (tmp_path / "game").write_bytes(f"# encoding: {claim}\n{sigoden(DEAL)}".encode())
    assert ks.read_position(tmp_path / "game") == DEAL


def test_a_labelled_deal():
    assert ks.parse_position(f"Deal: {DIGITS}") == DEAL


@pytest.mark.parametrize("output", [KLONDIKE_SOLVER, MINIMAL_KLONDIKE])
def test_a_solvers_whole_output_is_a_deal_and_moves(output, klondike, tmp_path):
    assert ks.parse_position(output) == DEAL
    assert ks.parse_moves(output, DEAL) == MOVES
    with pytest.raises(ks.MoveError, match="the board on line 1 is not that of this game"):
        ks.parse_moves(output, ks.deal(3))
    (tmp_path / "out").write_text(output)
    for arguments in ["out"], ["--moves-file", "out"], ["out", "--moves-file", "out"]:
        assert klondike("replay", *arguments, "--json").json["moves"] == [*map(str, MOVES)]


def test_pysols_ms_numbers(klondike):
    def first_card(*arguments):
        text = klondike("show", "--seed", *arguments, "--format", "text").out
        return str(ks.parse_position(text).columns[0].face_up[0])

    assert ks.deal(24, shuffle="pysol-ms") == ks.deal(24, shuffle="pysol")
    assert first_card("ms100000") == first_card("#ms100000", "--shuffle", "pysol") == "QH"
    assert first_card(100000, "--shuffle", "pysol-ms") == "QH"
    assert first_card("#100000", "--shuffle", "pysol") == "JH"
    assert "--shuffle pysol" in klondike("show", "--seed", "#123").error
    assert "PySolFC" in klondike("show", "--seed", "ms1", "--shuffle", "kpat").error


@pytest.mark.parametrize(
    "text",
    [
        "3, 4, 5,\n9\n",
        "seed\r\n3\r\n4\r\n5\r\n9",
        "3 .. 5 9 # mine\n4",
        "seed 3\nseed 4\n#2024\nSeed: 5\n9 #7",
        "[3,4,5,9]",
    ],
)
def test_a_file_of_seeds(klondike, tmp_path, text):
    (tmp_path / "seeds").write_text(text, "utf-16")
    arguments = "--seeds-file", "seeds", "--draw", 1, "--json"
    expected = klondike("stats", "--seeds", "3..5,9", "--draw", 1, "--json").json["results"]
    assert klondike("stats", *arguments).json["results"] == expected
    lines = klondike("generate", *arguments, "--count", 2).out.splitlines()
    assert [json.loads(line)["seed"] for line in lines] == [3, 4]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 2\n3 x", "seeds: line 2: 'x' is not a seed"),
        ("1\n99999999999", "line 2: seed 99999999999 is out of range"),
        ("1,000", "line 1: '000' looks like part of a number"),
        ('5\n"4,711"', 'line 2: "4,711" could be one seed or several'),
        ("ms24", "--shuffle pysol-ms"),
        ("Draw 1\n5", "line 1: 'Draw 1' does not fit"),
        ("seed,won\n5,1", "line 1: this file has several columns"),
        ("My seeds", "there are no seeds"),
    ],
)
def test_a_bad_file_of_seeds(klondike, tmp_path, text, message):
    (tmp_path / "seeds").write_text(text)
    assert message in klondike("stats", "--seeds-file", "seeds").error


def test_seeds_that_look_like_one_number_get_a_notice(klondike, tmp_path):
    (tmp_path / "seeds").write_text("5\n4,711")
    run = klondike("stats", "--seeds-file", "seeds", "--draw", 1, "--json")
    assert run.json["results"][0]["deals"] == 3
    assert "line 2: read 4,711 as several seeds; if it is one seed, write 4711" in run.err


def test_a_file_of_pysols_numbers(tmp_path):
    (tmp_path / "seeds").write_text("#123\n#ms24 # easy\n")
    assert read_seeds(tmp_path / "seeds", "pysol-ms", []) == "123,ms24"
