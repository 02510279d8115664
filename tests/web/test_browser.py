"""The app in a real browser: from `klondike web`, and as a static site in a subfolder."""

import json
import random

import pytest

import klondike_solver as ks
from benchmarks.coached_games import App, Straying
from benchmarks.tapping import Follower, Phone, hosted, served
from tests.web.test_screens import asked

pytestmark = pytest.mark.slow

IN_SIGHT = """() => [...document.querySelectorAll("#board, #said, nav button, #controls button")]
  .filter((each) => each.checkVisibility())
  .every((each) => {
    const { left, top, right, bottom } = each.getBoundingClientRect();
    const end = each.id === "said" ? top + 30 : bottom;
    return left >= 0 && top >= 0 && right <= innerWidth && end <= innerHeight;
  }) && document.querySelector("#board svg > rect").getBoundingClientRect().width > 220"""
FOR_THUMBS = """() => {
  const boxes = (selector) =>
    [...document.querySelectorAll(selector)].map((it) => it.getBoundingClientRect());
  const sides = boxes('[aria-label^="Change"]').flatMap((it) => [it.width, it.height]);
  const { scrollHeight, clientHeight } = document.getElementById("panel");
  return {
    lastRow: boxes("#controls > .row:last-child button").map(({ x, y }) => [x, y]),
    leastTarget: Math.min(...sides, 99),
    isCutShort: scrollHeight > clientHeight + 1 && document.getElementById("ending").hidden,
  };
}"""


@pytest.fixture(scope="module")
def web():
    with served() as url:
        yield url


@pytest.fixture(scope="module")
def site(exported_site):
    with hosted(exported_site) as url:
        yield url


@pytest.fixture
def opened(browser):
    """A phone at an address. Its page must raise no error, and ask for nothing from elsewhere."""
    phones = []
    troubles = []

    def open_page(url, size=(360, 640), **settings):
        phones.append(phone := Phone(browser, size, **settings))
        phone.page.on("pageerror", troubles.append)
        home = url.split("#")[0], "blob:"
        phone.page.on("request", lambda it: it.url.startswith(home) or troubles.append(it))
        phone.open(url)
        return phone

    yield open_page
    for phone in phones:
        phone.page.context.close()
    assert troubles == []


def fill_in_seed(phone, seed, looks=False, **rules):
    phone.tap("#to-analysis")
    if phone.page.is_visible("#new"):
        phone.press("New")
    phone.tap("[value=seed]")
    phone.page.fill("[name=seed]", str(seed))
    phone.page.evaluate("(on) => (document.querySelector('[name=looks]').checked = on)", looks)
    phone.page.evaluate("document.querySelector('details').open = true")
    for name, value in rules.items():
        phone.page.select_option(f"[name={name}]", value)


def open_seed(phone, seed, **rules):
    fill_in_seed(phone, seed, **rules)
    return phone.press("Start")


@pytest.mark.thorough
@pytest.mark.parametrize("where", ["web", "site"])
def test_a_game_is_won_through_the_coach(where, request, opened):
    phone = opened(request.getfixturevalue(where))
    has_own_ways = where == "web"
    if has_own_ways:
        phone.tap("[name=auto_home]")
    phone.press("Start")
    straying = Straying(0.2 if has_own_ways else 0, random.Random(1))
    follower = Follower(phone, App(ks.deal(7), auto_home=has_own_ways), straying)
    last_row = phone.page.evaluate(FOR_THUMBS)["lastRow"]
    while follower.step():
        found = phone.page.evaluate(FOR_THUMBS)
        assert found["lastRow"] == last_row
        assert found["leastTarget"] >= 24
        assert not found["isCutShort"], phone.said
        assert phone.page.evaluate(IN_SIGHT)
    assert follower.app.position.is_won
    assert f"score of {follower.app.position.score}.The game is won." in phone.said
    if has_own_ways:
        assert len(follower.taps_to_tell) > 5
        assert max(follower.taps_to_tell) <= 3
    phone.press("New game")
    assert phone.page.inner_text("#latest .standing") == "Won"


@pytest.mark.parametrize("where", ["web", pytest.param("site", marks=pytest.mark.thorough)])
def test_a_game_is_thrown_away_and_reviewed(where, request, opened):
    phone = opened(request.getfixturevalue(where))
    assert open_seed(phone, 54, looks=True) == "This game can be won."
    for move in (moves := ks.parse_moves("AS:F 6C:7 draw", ks.deal(54))):
        phone.play(move)
    assert ks.review(ks.deal(54), moves).losing_move == 2
    assert phone.said.startswith("This game can no longer be won. Move 2 lost it.")
    assert phone.page.locator("#lists .unwinnable").all_inner_texts() == ["✗ 2. 6♣→7"]
    assert "The 6♠ in column 6 can never move." in phone.press("Explain")
    assert "The checker has tried every line" in phone.said
    phone.tap("#said .name >> nth=0")
    assert phone.page.is_visible(".pointer")
    assert phone.press("Review").startswith("With hindsight: Move 2 of 3 lost the game.")
    assert phone.page.evaluate(IN_SIGHT)
    assert phone.page.evaluate("document.getElementById('panel').scrollTop") == 0
    assert "At move 2 you chose to move the 6♣" in phone.tap("#marks button")
    assert phone.page.is_visible(".arrow path")
    assert "This game can still be won." in phone.press("Try it")
    assert phone.page.is_visible("#marks button")
    phone.page.evaluate("window.quickTaps = true")
    phone.page.dblclick('button:visible:text-is("Close")', delay=60)
    phone.read()
    assert phone.page.is_hidden("#graph")
    phone.press("New")
    assert (
        phone.page.locator("#latest button").count() == 2
    )  # the game, and the line that was tried


@pytest.mark.thorough
@pytest.mark.parametrize("where", ["web", "site"])
def test_long_work_is_cancelled_and_the_next_question_is_answered(where, request, opened):
    phone = opened(request.getfixturevalue(where))
    fill_in_seed(phone, 428, looks=True, spaces="none", build="any")
    phone.page.tap("#go")
    phone.page.wait_for_selector('#said :text("It is not known")')
    phone.page.tap('button:text-is("Solve")')
    phone.page.wait_for_selector('#doing:text("Solving")')
    phone.press("Cancel")
    assert not phone.page.is_visible("#work")
    assert ks.decide(ks.deal(15)) == "unwinnable"
    assert ks.decide(ks.deal(15, ks.Rules(build="any"))) == "winnable"
    assert open_seed(phone, 15, looks=True, spaces="kings", build="any") == "This game can be won."


@pytest.mark.thorough
@pytest.mark.parametrize("size", [(360, 640), (844, 390), (1280, 800)], ids=str)
def test_the_board_and_its_controls_are_on_screen_together(web, opened, size):
    phone = opened(web, size)
    phone.tap("[value=set-up]")
    phone.press("Start")
    assert phone.page.evaluate(IN_SIGHT)
    open_seed(phone, 15)
    assert phone.press("Explain").startswith("Show the hidden cards?")
    assert "knot" in phone.press("Show them")
    assert phone.page.evaluate(IN_SIGHT)


def test_a_placed_card_says_where_it_is_and_a_slip_is_mended_by_tapping_it(web, opened):
    phone = opened(web)
    phone.press("Start")
    phone.pick("5H")
    phone.pick("5H")
    assert phone.said.startswith("The 5♥ is already in column 1.")
    assert phone.prompt == "Which card is face up in column 2?"
    for card in ["8S", "TS", "9H", "TH", "8C", "2C"]:
        phone.pick(card)
    phone.tap('[aria-label="Change the 2♣"]')
    phone.pick("2D")
    assert phone.said.startswith("That card is now the 2♦.")
    assert phone.page.locator('.cards [href="#ks-face-2D"]').count() == 1


def test_a_double_tap_counts_once_and_the_players_own_card_can_be_dragged(web, opened):
    session = json.dumps(ks.Coach(ks.deal(2)).session)
    phone = opened(f"{web}#{asked(action='text', value=session)['display']['game']}", (390, 844))
    phone.page.evaluate("window.quickTaps = true")
    phone.page.dblclick(".row .main")
    assert phone.read().startswith("1. ")
    phone.press("I played something else")
    phone.page.drag_and_drop('[data-card="9H"]', '[data-card="TS"]')
    phone.read()
    assert phone.press("Next").startswith("2. ")


@pytest.mark.thorough
def test_a_game_survives_a_reload_and_a_friends_game_does_not_replace_it(web, opened):
    phone = opened(web)
    friend = opened(web)
    open_seed(phone, 2)
    phone.play(ks.Move.from_text("8C:4"))
    said = phone.said
    phone.page.reload()
    assert phone.read() == said == phone.open(web)
    phone.press("Share")
    open_seed(friend, 15, looks=True)
    assert friend.open(phone.page.input_value("#address")) == said
    friend.press("New")
    assert friend.tap('#earlier :text("Seed 15")') == "This deal could never be won."


def test_cards_are_dragged_or_moved_by_keys_and_the_solution_plays_itself(web, opened):
    page = (phone := opened(web, (1280, 800), has_touch=True)).page
    open_seed(phone, 2)
    page.drag_and_drop('[data-card="8C"]', '[data-card="TS"]')
    assert phone.read().startswith("8♣ does not go on 10♠")
    page.drag_and_drop('[data-card="9H"]', '[data-card="TS"]')
    assert "1. Move the 9♥ from column 4 to the 10♠ in column 3" in phone.read()
    page.keyboard.press("ArrowLeft")
    assert phone.read().startswith("Tap a card to move it")
    page.focus('[data-pile="stock"]')
    for key in "ArrowDown", "ArrowRight", "ArrowDown":
        page.keyboard.press(key)
    assert page.get_attribute(":focus", "aria-label") == "eight of spades, 1 move"
    page.keyboard.press("Enter")
    assert "1. Move the 8♠ from column 2" in phone.read()
    page.keyboard.press("Control+z")
    assert phone.read().startswith("Tap a card to move it")
    page.keyboard.press("s")
    phone.read()
    page.keyboard.press("p")
    page.wait_for_selector('#lists .current:has-text("2.")')
    assert phone.press("Pause").startswith("Winnable in 111 moves")


def test_a_double_click_plays_one_card_and_a_finger_may_just_miss_a_covered_one(web, opened):
    text = """
        foundations: 6C 7D 4H
        stock: 3S 4S 5S 7S 8S TS JS QS KS 6H 7H 8H 9H TH JH QH KH 8C 9C TC JC QC KC
        1: AS | 5H
        2: 9D TD JD | QD
        3: 6S
        4: 2S | 8D 7C
        5: 9S
        6: KD
    """
    phone = opened(f"{web}#{asked(action='text', value=text)['display']['game']}")
    phone.page.evaluate("window.quickTaps = true")

    def moves():
        phone.read()
        return phone.page.locator("#lists .past button").all_inner_texts()

    phone.page.dblclick('[data-card="5H"]', position={"x": 20, "y": 10})
    assert moves() == ["1. 5♥→home"]
    phone.page.dblclick('[data-pile="stock"]')
    assert moves()[1:] == ["2. draw", "3. draw"]
    phone.page.keyboard.press("ArrowLeft")
    phone.read()
    assert phone.page.inner_text("#lists .current") == "2. draw"
    covered, top = (phone.page.locator(f'[data-card="{it}"]').bounding_box() for it in ("8D", "7C"))
    assert top["y"] - covered["y"] >= 24
    phone.page.touchscreen.tap(covered["x"] + 20, covered["y"] - 4)
    assert moves()[2:] == ["3. 8♦→5"]


def test_a_dropped_file_is_read_as_any_other_and_its_text_stays_text(web, opened):
    phone = opened(web)
    title = "My game <img src> tonight"
    no_title = "<img src=x onerror=alert()>"
    cards = ks.format_position(ks.deal(2, ks.Rules(1)))
    drop = """(bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], "game.txt"));
      document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }"""
    phone.page.evaluate(drop, [*f"{no_title}\r\n{cards}".encode("utf-16")])
    phone.page.wait_for_selector("#trouble")
    assert no_title in phone.page.inner_text("#cause")
    assert phone.page.locator("img").count() == 0
    phone.page.evaluate(drop, [*f"{title}\r\n{cards}".encode("utf-16")])
    phone.page.wait_for_selector("#game")
    assert title in phone.read()
    assert phone.page.inner_text("#title") == "Draw 1"
    assert phone.page.locator("img").count() == 0
