"""Playing a deal on the app's table, by the requests that its page sends."""

import json

import pytest

import klondike_solver as ks
from klondike_solver.game.game import Game, filled_in
from klondike_solver.web.screens import taps
from tests.positions import LOSING_MOVES
from tests.support import cards_named
from tests.web.test_screens import Page, asked

MISTAKES = "8S:4 9S:5 9H:3 KD:2"  # in seed 2
NEARLY_WON = "stock: 8H 9H TH\nfoundations: KC KD 6H KS\n1: KH\n2: QH\n3: JH | 7H\ndraw: "


def shown(page):
    """All that the page is sent, but for the address, which has to hold every card."""
    return json.dumps(page.display | {"game": ""}, ensure_ascii=False)


def labels(page):
    return [each["label"] for each in page.display["lists"]["Moves so far"]]


def test_a_new_deal_is_a_plain_game():
    page = Page("seed", "15")
    deal = ks.deal(15)
    hidden = [*deal.stock, *(card for down, _ in deal.columns for card in down)]
    assert not [card for card in hidden if f'{card}"' in shown(page) or card.symbol in shown(page)]
    assert "winnable" not in shown(page)
    assert "mini" not in shown(page)


@pytest.mark.slow
@pytest.mark.usefixtures("quick_thinking")
@pytest.mark.parametrize(
    ("seed", "rules", "count"),
    [
        (2, ks.Rules(3), 3),
        pytest.param(15, ks.Rules(3), 99, marks=pytest.mark.thorough),
        pytest.param(54, ks.Rules(1), 12, marks=pytest.mark.thorough),
        (22, ks.Rules(1, scoring="vegas"), 8),
        (7, ks.Rules(5, goal=ks.Goal("4 aces")), 4),
    ],
    ids=str,
)
def test_nothing_that_a_fair_game_shows_depends_on_a_hidden_card(seed, rules, count):
    def play(start):
        """Follow some hints, which may reach a dead end. Ask all that can be asked on the way."""
        page = Page("text", ks.format_position(start))
        displays = [shown(page)]

        def press(*labels):
            for label in labels:
                if (button := page.button(label)) and button["action"]:
                    page.press(label)
                    page.wait()
                    displays.append(shown(page))

        page.tap("turn")
        for _ in range(count):
            press("Explain", "Solve", "Show cards", "Hint", "Play it")
        game = taps.screen_at(page.display["game"], ks.Limits()).game
        press("Undo", "Review", "Find out", "Next mistake", "Hint", "Summary", "Back", "Close")
        return displays, game

    displays, game = play(ks.deal(seed, rules))
    seen = Game(game.start, game.moves).as_seen().start
    hidden = list(seen.unknown_cards)
    assert len(hidden) > 3
    assert any("Your play:" in each for each in displays)
    others = {filled_in(seen, hidden), filled_in(seen, reversed(hidden))} - {game.start}
    for other in others:
        assert play(other)[0] == displays


@pytest.mark.parametrize("label", ["Explain", "Solve", "Show cards"])
def test_it_asks_before_it_shows_a_hidden_card_and_the_address_keeps_the_answer(label):
    page = Page("seed", "15")
    fair = page.display
    assert page.press(label).startswith("Show the hidden cards?")
    assert page.display["sprites"] == fair["sprites"]
    assert page.display["game"] == fair["game"]
    page.press("Show them")
    assert "back-JS" in shown(page)
    taps.forget_screens()
    assert asked(action="show", game=page.display["game"])["display"]["looks"]
    assert not asked(action="show", game=fair["game"], looks=True)["display"]["looks"]
    page.press("Hide cards")
    assert page.display == fair


def test_hiding_the_cards_drops_a_solution():
    page = Page("seed", "2", looks=True)
    page.press("Solve")
    page.press("Close")
    page.press("Hide cards")
    assert page.display["game"] == Page("seed", "2").display["game"]


def test_a_goal_has_no_par_while_cards_are_hidden():
    deal = ks.deal(3, ks.Rules(goal=ks.Goal("2 aces")))
    page = Page("text", ks.format_position(deal))
    page.tap("play", " ".join(map(str, ks.solve(deal).moves)))
    assert page.display["ending"] == "Goal met"
    assert "(par" not in page.wait()
    page.press("Show cards")
    page.press("Show them")
    assert "(par" in page.wait()


def test_the_moves_ahead_name_no_hidden_card():
    page = Page("seed", "2")
    page.tap("play", "8C:4 9C:5")
    page.tap("go", 0)
    assert labels(page) == ["1. 8♣→4", "2. …"]


def test_each_move_is_marked_as_the_library_decides_it():
    page = Page("seed", "4711", looks=True)
    position = ks.deal(4711)
    moves = ks.parse_moves(LOSING_MOVES, position)
    page.tap("play", " ".join(map(str, moves)))
    assert f"Move {labels(page)[-1][2:4]} lost it." in page.said
    page.tap("go", "-1")
    position = position.play(*moves[:-1])
    choices = page.display["lists"]["Moves you can make"]
    marks = {it["action"]["value"]: it["look"] for it in choices}
    assert marks == {str(it): ks.decide(position.play(it)) for it in position.legal_moves()}
    assert {*marks.values()} == {"winnable", "unwinnable"}
    assert [it[0] for it in labels(page)] == [*"✓" * 23, "✗"]


def test_a_verdict_that_is_not_found_at_a_glance_is_not_claimed(monkeypatch):
    monkeypatch.setattr("klondike_solver.web.screens.verdicts.QUICK_SECONDS", 1e-9)
    page = Page("seed", "987654", looks=True)
    assert page.said.startswith("It is not known")
    assert "✓" not in str(page.display["lists"])
    assert page.wait() == "This game can be won."


def test_a_line_that_is_replaced_can_be_had_back():
    page = Page("seed", "2")
    page.tap("turn", *[""] * 5)
    page.tap("go", 0)
    page.tap("turn")
    assert not page.display["is_branch"]
    page.tap("play", "8C:4")
    assert page.display["is_branch"]


def test_a_game_finishes_by_itself_and_ends_with_its_par_and_a_new_deal():
    page = Page("text", f"{NEARLY_WON}1")
    page.tap("turn", "", "", "")
    assert page.display["then"] is None
    page.tap("play", "7H:F")
    page.tap("play", "TH:F")  # a quick tap, which must not stop it
    said = page.wait()
    par = ks.grade(ks.parse_position(f"{NEARLY_WON}1"))
    assert page.display["ending"] == "You win"
    assert f"(par {par.best_score})" in said
    assert f"moves (par {par.length})" in said

    page.tap("go", 4)
    page.tap("turn")
    assert page.display["then"] is None
    assert page.button("Finish")
    page.tap("finish")
    page.wait()
    page.press("New deal")
    assert page.display["title"].endswith(", Draw 1")
    assert labels(page) == []


def test_a_game_that_needs_more_than_draws_and_moves_home_does_not_finish():
    page = Page("text", f"{NEARLY_WON}3", looks=True)
    page.tap("play", "7H:F")
    assert page.display["then"] is None
    assert not page.button("Finish")


@pytest.mark.usefixtures("quick_thinking")
def test_it_says_when_no_useful_move_is_left():
    page = Page("seed", "15")
    while page.button("Hint"):
        page.press("Hint")
        page.press("Play it")
    assert page.display["ending"] == "No useful move is left"
    assert page.display["standing"] == "lost"
    assert ks.status(taps.screen_at(page.display["game"], ks.Limits()).game.position).stuck
    assert page.button("New deal")
    page.press("Review")
    assert page.display["standing"] == "lost"


def test_it_says_when_a_goal_was_missed():
    page = Page("text", "goal: 300 points\nscore: 250\nfoundations: KC KD KH QS\n1: KS")
    assert page.tap("play", "KS:F").startswith("The goal was missed")
    assert page.tap("play", "KH:1").startswith("The game ended with its last card.")


def test_a_solution_stays_on_show_and_counts_as_its_list_does():
    page = Page("seed", "2", looks=True)
    headline = "Winnable in 111 moves, for a score of 680."
    assert page.press("Solve") == headline
    assert page.tap("watch", "", "").startswith(headline)
    slow = page.display["wait_ms"]
    page.press("Speed 1×")
    assert page.display["wait_ms"] < slow
    assert page.display["then"]
    assert page.press("Last").startswith(headline)
    assert page.display["figures"].endswith("Move 111 of 111")
    assert labels(page)[-1].startswith("✓ 111. ")
    assert page.display["ending"] == "Solved"
    page.press("Close")
    assert page.display["ending"] == "Solved"
    page.tap("go", 10)
    assert "With the 10 moves before, that makes " in page.press("Solve")
    assert labels(page)[-1].startswith(f"✓ {page.said.split('makes ')[1].split()[0]}")
    page.press("Last")
    page.press("First")
    assert page.display["step"] == 10


def test_a_lost_vegas_game_is_played_for_its_best_payout():
    page = Page("seed", "22", looks=True, rules={"draw": 1, "scoring": "vegas"})
    page.press("Solve")
    assert "for a score of $98." in page.press("Last")
    assert page.display["figures"].startswith("Score $98")


def test_an_explanation_marks_each_card_that_it_names_and_is_told_in_full_on_request():
    page = Page("seed", "3", looks=True, rules={"draw": 1, "passes": 1})
    assert "Confirmed: an independent checker" in page.tap("hint")
    short = page.press("Explain")
    full = page.press("Tell the rest")
    assert full.count("can never") > short.count("can never")
    assert not page.button("Tell the rest")
    sprites = page.display["sprites"].values()
    dotted = {ks.Card.from_text(it["art"][-2:]).symbol for it in sprites if "named" in it["mark"]}
    assert dotted == {*page.display["named"]}
    assert dotted == {card.symbol for card in cards_named([full])}


@pytest.mark.slow
def test_a_review_goes_from_mark_to_mark_and_survives_trying_a_line():
    page = Page("seed", "2")
    start = page.display["sprites"]
    page.tap("play", MISTAKES)
    played = labels(page)
    assert "Your play: 1 mistake and 1 inaccuracy" in page.press("Review")
    graph = page.display["graph"]
    assert [step for step, it in enumerate(graph) if it["mark"]] == [0, 2]

    assert page.press("Next mistake").startswith("Mistake. At move 1 you chose to move the 8♠")
    assert page.display["arrow"]
    assert [it["art"] for it in page.display["sprites"].values()] == [
        it["art"] for it in start.values()
    ]
    assert page.press("Try it").startswith("You are trying another line.")
    assert labels(page) == ["1. draw"]
    page.tap("turn")
    assert page.display["graph"] == graph

    taps.forget_screens()
    page.display["notes"] = {}  # as a reload does
    page.tap("show")
    page.wait()
    assert page.display["graph"] == graph
    assert page.press("Next mistake").startswith("Inaccuracy. At move 3")
    assert [it.rstrip(" ?!") for it in labels(page)] == played
    page.press("Try it")
    page.press("Close")
    assert page.display["graph"] == []
    assert page.display["is_fork"]


@pytest.mark.usefixtures("quick_thinking")
def test_a_review_has_hindsight_only_once_the_player_agrees():
    page = Page("seed", "54")
    page.tap("play", "AS:F 6C:7 draw")
    page.press("Review")
    assert "lost the game" not in shown(page)
    assert page.press("Find out").startswith("Show the hidden cards?")
    assert page.press("Show them").startswith("With hindsight: Move 2 of 3 lost the game.")
    page.press("Try that")
    assert "This game can still be won." in page.wait()
    page.press("Hide cards")
    page.wait()
    assert "lost the game" not in shown(page)


@pytest.mark.parametrize(
    ("notes", "cause"),
    [
        ({"review": {"chances": [0.5, 7]}}, "chances must be from 0 to 1"),
        ({"solution": {"line": [], "start": 0, "words": [], "speed": "9"}}, "no such speed"),
    ],
)
def test_notes_that_come_back_from_the_page_are_checked(notes, cause):
    page = Page("seed", "54")
    page.display["notes"] = notes
    assert cause in page.answer("play", "AS:F")["error"]
