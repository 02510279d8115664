"""The example game, in Chromium."""

import re

import pytest

import klondike_solver as ks
from benchmarks.tapping import hosted

pytestmark = pytest.mark.slow

# It presses the button until the game is won. A finish goes on by itself, so it waits for that.
FOLLOW_HINTS = """async () => {
    const said = () => document.getElementById("message").textContent;
    for (let taps = 0; taps < 600 && !/^(Finishing|You won)/.test(said()); taps++) {
        document.getElementById("hint").click();
    }
}"""


@pytest.fixture
def page(browser, js):
    page = browser.new_page(viewport={"width": 390, "height": 844})
    errors = []
    page.on("pageerror", errors.append)
    with hosted(js) as url:
        page.goto(f"{url}example.html?seed=1")
        page.wait_for_selector("#table button")
        yield page
    page.close()
    assert errors == []


def first_deal():
    return next(ks.generate(ks.Rules(1), difficulty="medium"))


@pytest.mark.thorough
def test_its_hints_win_a_graded_deal_which_then_finishes_by_itself(page):
    deal = first_deal()
    par = ks.solve(deal.position).length
    grade = f"Deal {deal.seed} · medium, hardness {deal.hardness:g}"
    assert page.inner_text("#figures") == f"{grade} · Score 0 · Moves 0 · Par {par}"
    page.evaluate(FOLLOW_HINTS)
    assert page.inner_text("#message") == "Finishing."
    page.wait_for_selector('#message:has-text("You won")')
    assert re.fullmatch(rf"You won, in \d+ moves. Par is {par}.", page.inner_text("#message"))


def test_cards_move_by_taps_and_a_fair_hint_has_its_chance(page):
    position = first_deal().position
    while not any(move.moves_a_card for move in position.legal_moves()):
        position = position.play("draw")
        page.click('[aria-label$="stock"]')
    move = next(move for move in position.legal_moves() if move.moves_a_card)
    page.click(f'button:text-is("{move.card.symbol}")', position={"x": 9, "y": 9})
    if page.inner_text("#message") == "Tap where it should go.":
        place = f"column {move.column}" if move.column else "foundation"
        page.click(f'.lit[aria-label$="{place}"]')
    page.click('[aria-label$="stock"]')
    position = position.play(move, "draw")
    assert f"Score {position.score} " in page.inner_text("#figures")
    page.check("#fair")
    page.click("#hint")
    chance = ks.hint(position, fair=True).chance
    assert page.inner_text("#message").endswith(f": {int(100 * chance)}%.")


def test_undo_goes_back_to_the_last_winnable_move(page):
    # It taps each face-up card in turn, and then the stock, until the game is thrown away.
    page.select_option("#draw", "3")
    page.select_option("#difficulty", "expert")
    page.evaluate("Math.random = () => 0")
    page.click("#new")
    page.evaluate("""() => {
        const byId = (id) => document.getElementById(id);
        for (let turn = 0; turn < 400; turn++) {
            const cards = document.querySelectorAll(".card:not(.back), [aria-label$=stock]");
            cards[(turn * 7) % cards.length].click();
            [...document.querySelectorAll(".lit")].at(-1)?.click();
        }
        byId("hint").click();
    }""")
    assert re.search("no longer be won|No useful move", page.inner_text("#message"))
    page.click("#back")
    assert page.inner_text("#message") == "From here the game can be won."
    page.click("#hint")
    assert page.inner_text("#message").endswith("This keeps the win.")
