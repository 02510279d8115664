"""The coach's screens, by the requests that the page sends."""

import json

import pytest

import klondike_solver as ks
from klondike_solver.web.screens import taps
from tests.analysis.test_auto_home import LOST_TO_THE_APP
from tests.positions import LOSING_MOVES, typed
from tests.web.test_screens import FACE_UP, Page, asked

MID_GAME = ks.deal(4).play(*["draw", "draw", "draw"])


def coach_of(page):
    return taps.screen_at(page.display["game"], ks.Limits()).coach


def page_for(coach):
    return Page("text", json.dumps(coach.session))


def lit(page):
    sprites = page.display["sprites"].values()
    return {each["art"][-2:] for each in sprites if each["mark"].startswith("ring")}


def reloaded(page):
    taps.forget_screens()
    return page.tap("show")


def test_back_goes_by_a_card_and_then_to_the_last_question():
    page = Page("coach")
    page.tap("pick", *FACE_UP, "??", "4D")
    assert page.tap("pick", "??").startswith("Only a covered card may be left out.")
    page.tap("back", "", "")
    assert page.display["picker"]["prompt"] == "Which drawn card is at the bottom?"
    page.tap("back")
    assert page.display["picker"]["prompt"] == "Which card is face up in column 7?"


@pytest.mark.slow
def test_after_a_mend_the_moves_that_have_been_made_stand():
    deal = ks.deal(2)
    page = page_for(ks.Coach(deal))
    page.tap("next", *[""] * 12)
    screen = taps.screen_at(page.display["game"], ks.Limits())
    made = screen.coach.turn.moves[: screen.shown.done]
    assert "go on with this" in page.tap("fix", "8C 8D").lower()
    assert coach_of(page).moves == ()  # as the 8♦ could not have moved
    page.display["game"] = taps.address_of(screen)
    buried = deal.play(*made).columns[6].face_down
    assert "Go on with this" in page.tap("fix", f"{buried[0]} {buried[-1]}")
    assert coach_of(page).moves == made


def test_a_card_that_is_greyed_out_is_shown_and_can_be_mended():
    page = Page("coach")
    page.tap("pick", *FACE_UP)
    assert page.tap("pick", "TS").startswith("The 10♠ is already in column 3.")
    assert lit(page) == {"TS"}
    page.press("Mend that one")
    assert page.display["picker"]["prompt"] == "What should the 10♠ be?"
    page.tap("fix", "TS TC")
    page.tap("pick", "TS")
    assert page.tap("pick", "TS").startswith("The 10♠ is already in the waste.")
    page.press("Mend that one")
    assert page.display["picker"]["prompt"] == "Which drawn card is at the bottom?"


def test_a_pile_of_cards_is_listed_for_mending():
    page = page_for(ks.Coach(ks.deal(2)))
    page.tap("list", "3")
    (row, _) = page.display["buttons"]
    down, up = ks.deal(2).columns[2]
    assert [each["label"] for each in row] == [card.symbol for card in down + up]


def test_the_players_own_move_replaces_a_step_and_back_returns_to_that_step():
    page = page_for(coach := ks.Coach(ks.deal(2), undo=True))
    step = page.tap("next", *[""] * 6)
    followed = coach.turn.moves[: taps.screen_at(page.display["game"], ks.Limits()).shown.before]
    page.press("I played something else")
    assert page.tap("play", "KS:F").startswith("K♠ is covered")
    page.tap("turn", "", "")
    assert "press Done" in reloaded(page)
    page.tap("back")
    page.press("Done")
    assert [*map(str, coach_of(page).moves)] == [*map(str, followed), "draw"]
    assert page.tap("back").endswith(step)


def test_a_player_who_has_not_undone_plays_on_from_where_they_are():
    coach = ks.Coach(ks.deal(4711), undo=True)
    coach.played(LOSING_MOVES)
    page = page_for(coach)
    assert page.said.startswith("Moving the 7♥ was a blunder. It lost the game.")
    assert page.tap("next").startswith("Go back.")
    page.tap("stray")
    page.tap("turn")
    page.tap("next")
    assert len(coach_of(page).moves) == len(coach.moves) + 1
    assert coach_of(page).turn.undo == 2


def test_a_mistake_is_taken_back_and_its_card_is_remembered():
    page = Page("coach")
    page.tap("pick", *FACE_UP)
    page.tap("stray")
    page.tap("play", "8S:4")
    assert page.tap("pick", "9S").startswith("Moving the 8♠ was a")
    assert reloaded(page).startswith("Moving the 8♠ was a")
    assert "until the 8♠ is back in column 2" in page.press("Take it back")
    assert coach_of(page).position.columns[1].face_down == (ks.Card(9, "S"),)
    assert "Moving the 8♠ was a" in page.tap("back")


@pytest.mark.usefixtures("quick_thinking")
def test_a_lost_game_ends_with_its_stuck_cards_lit_and_can_be_reviewed():
    coach = ks.Coach(undo=True)
    for cards in "3S 6S 5S QC JD 10H QS", ks.deal(19).stock, "KC":
        coach.tell(cards)
    page = page_for(coach)
    assert page.display["ending"] == "No way to win"
    assert page.display["standing"] == "lost"
    assert lit(page) == {"6S", "5S", "QC", "KC", "TH", "QS"}
    assert "Lost from the deal" in page.press("Review")
    assert len(page.display["graph"]) == 10
    assert page.tap("go", "-1").startswith("8. Draw once")
    page.display["notes"] = {}
    reloaded(page)
    assert page.display["then"]["name"] == "review"
    assert page.press("Close").startswith("This deal is lost")


@pytest.mark.usefixtures("quick_thinking")
def test_a_goal_that_is_met_past_cards_that_were_never_given_can_be_reviewed():
    position = typed(
        "goal: AC / stock: ?? ?? ?? 2D 3D AC ??*18 / 1: 5H / 2: ?? | 8S / 3: ??*2 | TS / "
        "4: ??*3 | 9H / 5: ??*4 | TH / 6: ??*5 | 8C / 7: ??*6 | KD"
    )
    page = page_for(ks.Coach(position))
    while not page.display["ending"]:
        page.tap("next")
    assert "the goal was met" in page.press("Review")


def test_a_card_that_has_gone_home_can_be_mended_in_the_middle_of_a_turn():
    coach = ks.Coach(auto_home=True)
    coach.tell("AH 8S TS 9H TH 8C 2D")
    assert page_for(coach).tap("fix", "AH 4H").startswith("That card is now the 4♥.")


def test_automatic_moves_that_lose_can_be_switched_off():
    page = page_for(ks.Coach(typed(LOST_TO_THE_APP), undo=True, auto_home=True))
    assert "from the position that you entered" in page.said
    assert "this wins" in page.press("They are off")


def set_up(position, stock, **choices):
    """The page, with every pile of a position entered but for the cards under the waste's top."""
    page = Page("set-up", pass_number=position.pass_number, **choices)
    for number, (down, up) in enumerate(position.columns, 1):
        page.tap("pile", number)
        page.tap("count", len(down))
        for card in up:
            page.tap("add", card)
    page.tap("pile", "F")
    for top in zip(position.foundations, "CDHS", strict=True):
        if top[0]:
            page.tap("add", ks.Card(*top))
    if stock is not None:
        page.tap("pile", "stock")
        page.tap("count", stock)
    page.tap("pile", "waste")
    page.tap("add", position.waste[-1])
    return page


def test_a_game_under_way_is_set_up_by_its_stocks_count():
    position = ks.deal(2).play(*ks.solve(ks.deal(2), effort="quick").moves[:40])
    assert "count the face-down cards again" in Page("set-up").answer("start")["error"]
    assert "give its number of cards" in set_up(position, None).answer("start")["error"]
    page = set_up(position, len(position.stock), score=position.score)
    reloaded(page)
    page.tap("start")
    start = coach_of(page).start
    assert start.columns == position.view().columns
    assert start.foundations == position.foundations
    assert len(start.stock) == len(position.stock)
    assert start.waste[-1:] == position.waste[-1:]
    assert start.score == position.score
    assert start.pass_number == position.pass_number


@pytest.mark.parametrize("miscount", [-3, 2])
def test_a_wrong_count_of_the_stock_is_put_right_later(miscount):
    page = set_up(MID_GAME, len(MID_GAME.stock) + miscount)
    page.tap("start")
    page.tap("stray")
    page.tap("turn")
    page.tap("pick", *MID_GAME.stock[:3])
    page.tap("list", "stock")
    assert "does not fit" in page.answer("recount", 24)["error"]
    page.tap("recount", len(MID_GAME.stock) - 3)
    start = coach_of(page).start
    assert len(start.waste) == len(MID_GAME.waste)
    assert start.stock[:3] == MID_GAME.stock[:3]


def test_a_player_with_few_passes_is_not_told_to_use_one_up():
    for undo in False, True:
        assert "until it is empty" not in Page("set-up", undo=undo, rules={"passes": 1}).tap(
            "pile", "stock"
        )


def test_in_a_set_up_a_card_that_is_placed_is_shown_and_can_be_taken_out():
    page = Page("set-up")
    page.tap("add", "9H", "8S")
    assert page.tap("add", "2C").startswith("The 2♣ does not go on the 8♠")
    page.tap("pile", 2)
    assert page.tap("add", "9H").startswith("The 9♥ is already in column 1.")
    assert lit(page) == {"9H"}
    assert "Column 1." in page.press("Mend that one")
    assert "9H" in page.display["picker"]["cards"]


@pytest.mark.parametrize(
    ("scoring", "score", "figures"),
    [
        ("standard", None, "Pass 1"),
        ("vegas", None, "Pass 1 of 3"),
        ("standard", 0, "Score 0 · Pass 1"),
        ("standard", " 1,250 points", "Score 1250 · Pass 1"),
        *(("vegas", debt, "Score -$52 · Pass 1 of 3") for debt in ["-$52", "$-52", "($52)", -52]),
        ("vegas", "\N{MINUS SIGN} $12", "Score -$12 · Pass 1 of 3"),
    ],
)
def test_a_score_is_taken_as_an_app_writes_it_and_none_is_made_up(scoring, score, figures):
    page = set_up(MID_GAME, len(MID_GAME.stock), score=score, rules={"scoring": scoring})
    page.tap("start")
    reloaded(page)
    page.tap("stray")
    assert page.display["figures"] == figures


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"score": "-$12"}, "for dollars, choose Vegas"),
        ({"score": "1,25"}, "the score must be like"),
        ({"best_score": True, "undo": True}, "give its score"),
    ],
)
def test_a_score_that_will_not_do_is_refused_before_any_card_is_entered(choices, cause):
    assert cause in asked(action="set-up", choices=choices)["error"]


@pytest.mark.slow
def test_a_mark_of_the_review_shows_the_board_before_it_and_the_better_move():
    page = page_for(ks.Coach(ks.deal(2).view()))
    page.press("I played something else")
    page.tap("play", "8S:4")
    page.tap("pick", "9S")
    page.tap("review")
    assert page.press("Next mistake").startswith("Mistake. At move 1 you chose to move the 8♠")
    assert page.display["step"] == 0
    assert page.display["arrow"]
    assert page.press("Try it").startswith("In its place: ")
    assert page.press("My game").startswith("Mistake.")
