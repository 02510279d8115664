"""The real interface of ``klondike play``, driven by keys and clicks."""

import asyncio
import collections
import functools
from xml.etree import ElementTree

import pytest
from textual.geometry import Size

import klondike_solver as ks
from klondike_solver.cli.play.app import PlayApp
from klondike_solver.cli.play.board import BoardWidget
from klondike_solver.cli.play.placement import Placement
from klondike_solver.cli.play.saves import Mode, Records, Saves
from klondike_solver.cli.play.session import PlaySession
from klondike_solver.game.game import STOCK, Game
from tests.positions import LOSING_MOVES, typed, with_longest_column

SEED_2 = Game(ks.deal(2), seed=2, shuffle="solvitaire")
GREEDY = "8S:4 9S:5 9H:3 KD:2 draw 7H:3 draw*5 6C:3 5H:3"
ENDGAME = Game(typed("foundations: KC KD TH QS / 1: JH | KS QH / 2: KH"))


@pytest.fixture(autouse=True)
def saves(tmp_path, monkeypatch):
    monkeypatch.setenv("KLONDIKE_DATA_DIR", str(tmp_path))
    monkeypatch.setattr("textual.pilot.wait_for_idle", lambda *_: asyncio.sleep(0))
    monkeypatch.setattr("textual.app.wait_for_idle", lambda *_: asyncio.sleep(0))
    return Saves()


def on_screen(script, game=None):
    """Start the app as the command does, run ``script(screen)``, and return the game as it ends."""
    saves = Saves()
    app = PlayApp(PlaySession(saves, game, {}))
    app.SECONDS_PER_MOVE = 0.01

    async def run():
        async with app.run_test(size=(80, 24)) as pilot:
            await script(Screen(app, pilot))

    asyncio.run(run())
    return app.session.game


class Screen:
    def __init__(self, app, pilot):
        self.app = app
        self.pilot = pilot
        self.press = pilot.press

    @property
    def text(self):
        """What is on the screen, read from a screenshot, whose runs of text each have a place."""
        rows = collections.defaultdict(str)
        for run in ElementTree.fromstring(self.app.export_screenshot()).iterfind(".//{*}g/{*}text"):
            if run.get("textLength"):
                column = round(float(run.get("x")) * len(run.text) / float(run.get("textLength")))
                rows[run.get("y")] = rows[run.get("y")].ljust(column) + run.text.rstrip("\n")
        return "\n".join(rows.values()).replace("\xa0", " ")

    async def says(self, words):
        for _ in range(3000):  # long enough to compile a kernel
            if words in " ".join(self.text.split()):
                return
            await self.pilot.pause(0.05)
        pytest.fail(self.text)

    async def click(self, card_or_pile, times=1):
        places = self.app.query_one(BoardWidget).places().places
        place = [each for each in places if card_or_pile in (each.card, each.pile)][-1]
        await self.pilot.click(BoardWidget, tuple(place.region.offset), times=times)

    async def in_menu(self, *keys):
        await self.press("n")
        await self.says("restart this deal")
        for key in keys:
            await self.press(key)
            await self.pilot.pause(0.05)

    async def by_mouse(self, move):
        if not move.moves_a_card:
            await self.click(STOCK)
        elif move.column or move.card.rank % 2:
            await self.click(move.card)
            await self.click(move.column or move.card.suit)
        else:
            await self.click(move.card, times=2)

    async def by_keys(self, move):
        source = self.app.session.game.position.column_of(move.card) or "w"
        await self.press(
            *map(str, (source, move.column or "f") if move.moves_a_card else ["space"])
        )


@functools.cache
def solution():
    return ks.solve(SEED_2.start).moves


@pytest.mark.thorough
@pytest.mark.slow
@pytest.mark.parametrize("play", [Screen.by_mouse, Screen.by_keys])
def test_a_whole_game(play):
    async def script(screen):
        for move in solution():
            await play(screen, move)
        await screen.says("You won")

    assert on_screen(script, SEED_2).moves == solution()


def test_undo_and_redo_restore_the_score_and_an_illegal_move_says_why():
    async def script(screen):
        await screen.press("6", "4")
        await screen.says("Score 5 Pass 1 Draw 3 Seed 2")
        await screen.press("u")
        await screen.says("Score 0")
        await screen.press("1", "2")
        await screen.says("5♥ does not go on 8♠")
        await screen.pilot.click("#commands", (26, 0))
        await screen.says("Score 5")

    assert on_screen(script, SEED_2).position == SEED_2.start.play("8C:4")


def test_a_double_click_sends_a_card_home_unless_its_first_click_made_a_move():
    async def script(screen):
        await screen.click(2)
        await screen.click(1, times=2)
        await screen.says("needs J♥ before Q♥")
        await screen.click(ks.Card(13, "S"))
        await screen.click(3, times=2)

    assert on_screen(script, ENDGAME).moves == (ks.Move.from_text("KS:3"),)


def test_a_card_comes_back_from_a_foundation_by_keys():
    async def script(screen):
        await screen.press("f", "f", "3")

    assert on_screen(script, ENDGAME).moves == (ks.Move.from_text("KD:3"),)


@pytest.mark.slow
@pytest.mark.parametrize("key", "hH")
def test_a_hint_is_fair_and_marks_its_cards(key):
    advice = ks.hint(SEED_2.start, fair=True)

    async def script(screen):
        await screen.press(key)
        await screen.says(advice.text)
        assert f"{advice.moves[-1].card.symbol:─<4}*" in screen.text

    on_screen(script, SEED_2)


def test_going_back_from_a_lost_game_and_watching_the_solver():
    async def script(screen):
        await screen.press("space", "space")
        await screen.says("No useful move is left")
        await screen.press("c")
        await screen.says("can no longer be won. The ")
        await screen.press("b")
        await screen.says("Went back 1 move")
        await screen.press("s")
        await screen.says("You won")

    start = typed(
        "draw: 1 / passes: 1 / worry-back: no / foundations: KC KD TH KS / stock: JH QH / 1: KH"
    )
    assert on_screen(script, Game(start)).position.is_won


@pytest.mark.slow
def test_a_change_of_mode_deals_again_and_is_remembered(saves):
    async def script(screen):
        await screen.says("Draw 3")
        await screen.press("space", "n", "s", "w")
        await screen.pilot.pause()
        await screen.pilot.click("#draw-0")
        await screen.press("enter")
        await screen.says("which can be won")

    game = on_screen(script)
    assert game.start.rules == ks.Rules(1, scoring="vegas")
    assert game.moves == ()
    assert ks.solve(game.start, effort="quick").moves
    assert saves.mode() == Mode(game.start.rules, winnable_only=True)


def test_quitting_saves_a_game_that_resumes_and_that_other_commands_read(saves, klondike):
    async def first(screen):
        await screen.press("6", "4", "space", "u", "q")

    async def second(screen):
        await screen.says("Welcome back")
        await screen.press("r", "q")

    on_screen(first, SEED_2)
    assert on_screen(second).position == SEED_2.start.play("8C:4", "draw")
    assert klondike("replay", saves.path, "--json").json["moves"] == ["8C:4", "draw"]
    assert "Still winnable" in klondike("review", saves.path).out


@pytest.mark.parametrize(
    "damage", [lambda text: text[:200], lambda text: text.replace("8C:4", "8C:1")]
)
def test_a_damaged_save_is_set_aside(saves, tmp_path, damage):
    saves.save(SEED_2.play("8C:4"))
    saves.path.write_text(damaged := damage(saves.path.read_text()))
    on_screen(lambda screen: screen.says("could not be read"))
    assert [path.read_text() for path in tmp_path.glob("damaged-*")] == [damaged]


def test_an_unfinished_game_is_set_aside_for_another_position(saves, tmp_path):
    saves.save(SEED_2)
    on_screen(lambda screen: screen.says("unfinished game is kept"), ENDGAME)
    assert [ks.read_position(path) for path in tmp_path.glob("unfinished-*")] == [SEED_2.start]


def test_the_longest_column_is_playable_at_80_by_24():
    position = with_longest_column()
    run = position.columns[-1].face_up

    async def script(screen):
        await screen.press("1")
        assert all(card.symbol in screen.text for card in run)
        await screen.click(run[-1], times=2)

    assert on_screen(script, Game(position)).position.foundations[3] == 1
    assert all(place.region.right <= 80 for place in Placement(position, Size(80, 20)).places)


@pytest.mark.slow
def test_it_offers_to_finish_and_a_win_is_counted_once_beside_par(saves):
    async def script(screen):
        await screen.says("Nothing is left to decide")
        await screen.press("p")
        await screen.says("(par 111), with a score of")
        await screen.press("u", "r")
        await screen.says("Won 1 of 1; streak 1")
        await screen.in_menu("enter")
        await screen.press("space")
        await screen.in_menu("enter")
        await screen.in_menu()
        await screen.says("Won 1 of 2; streak 0")

    on_screen(script, SEED_2.play(*solution()[:-3]))
    assert "Won 1 of 2" in saves.records().summary(ks.Rules(), ENDGAME)


def test_a_key_plays_the_hint_which_keeps_the_win_after_going_back():
    start = ks.deal(4711)
    moves = tuple(ks.parse_moves(LOSING_MOVES, start))

    async def script(screen):
        await screen.press("b")
        await screen.says("Went back 1 move")
        await screen.press("p")
        await screen.says("Played:")

    game = on_screen(script, Game(start, moves))
    assert len(game.moves) >= len(moves)
    assert ks.decide(game.position) is ks.Verdict.WINNABLE


def test_an_untouched_lost_deal_was_never_winnable():
    async def script(screen):
        await screen.press("c")
        await screen.says("This deal could never be won.")

    on_screen(script, Game(ks.deal(15)))


@pytest.mark.slow
def test_the_menu_restarts_or_takes_a_seed_or_a_level_and_keeps_an_unfinished_game(tmp_path, saves):
    async def script(screen):
        await screen.press("6", "4")
        await screen.in_menu("r")
        await screen.says("The same deal, from the start.")
        await screen.press("space")
        await screen.in_menu("4", "7", "9", "backspace", "enter")
        await screen.says("Seed 47")
        await screen.in_menu("l", "enter")
        await screen.says("A new easy deal")

    assert ks.grade(on_screen(script, SEED_2).start).difficulty == "easy"
    kept = {*map(ks.read_position, tmp_path.glob("unfinished-*"))}
    assert kept == {SEED_2.start.play("8C:4"), SEED_2.start.play("draw")}
    assert saves.mode().difficulty == "easy"


@pytest.mark.slow
def test_the_menu_sets_spaces_and_a_goal_and_keys_move_part_of_a_run():
    async def script(screen):
        await screen.in_menu("a", "g", "2")
        await screen.press("enter")
        await screen.says("spaces any, goal 4 aces")
        await screen.press("2", "4", "2", "5", "4", "4", "2")

    assert " ".join(map(str, on_screen(script, SEED_2).moves)) == "8S:4 9S:5 8S:2"


@pytest.mark.slow
def test_the_vegas_bank_runs_on_from_game_to_game():
    async def script(screen):
        await screen.press("1", "f")
        await screen.says("Score -$47 Bank -$47")
        await screen.in_menu("enter")
        await screen.says("Score -$52 Bank -$99")

    on_screen(script, Game(ks.deal(4711, ks.Rules(scoring="vegas"))))


def test_the_solvers_win_is_not_the_players(saves):
    records = Records(1, [])
    won = SEED_2.play(*solution())
    records.note(SEED_2, is_solved=True)
    records.note(won)
    saves.save(records)
    assert saves.records().summary(ks.Rules(), won) == "Won 0 of 1; streak 0; best score 0."


def test_a_look_at_an_old_game_keeps_the_streak():
    records = Records(1, [])
    old = Game(ks.deal(15), (ks.Move.from_text("draw"),))
    assert [*map(records.note, [old, SEED_2.play(*solution()), old])] == [
        True,
        True,
        False,
    ]
    assert "Won 1 of 2; streak 1" in records.summary(ks.Rules(), ENDGAME)


@pytest.mark.slow
def test_no_command_can_be_clicked_while_the_solver_plays(saves):
    async def script(screen):
        screen.app.SECONDS_PER_MOVE = 60
        await screen.press("h")
        await screen.says("Move the")
        await screen.press("s")
        await screen.says("The solver is playing")
        await screen.pilot.click("#commands", (10, 0))

    assert on_screen(script, SEED_2).moves == ()
    assert saves.records().is_solved(SEED_2)


@pytest.mark.parametrize("size", [Size(80, 21), Size(120, 37), Size(250, 21), Size(250, 70)])
def test_cards_grow_with_the_terminal_and_stay_on_it(size):
    places = Placement(with_longest_column(), size).places
    assert all(
        place.region.right <= size.width and place.region.y < size.height for place in places
    )
    assert (places[0].region.height > 5) == (size.height > 21)


def test_a_game_that_ends_offers_its_review():
    async def script(screen):
        await screen.says("Press v for a review")
        await screen.press("v")
        await screen.says("Move 1 was a mistake.")
        await screen.press("down")
        await screen.says("Your luck:")
        await screen.press("x")
        assert "Your luck:" not in screen.text

    on_screen(script, SEED_2.play(*ks.parse_moves(GREEDY, SEED_2.start)))
