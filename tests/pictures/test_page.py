"""The page of ``--html``, in a real browser."""

import itertools
import re
from pathlib import Path

import pytest

import klondike_solver as ks
from klondike_solver.answers.blocks import Paragraph, Playback
from klondike_solver.answers.questions import Page
from klondike_solver.cli.showing import line_of
from klondike_solver.game.game import Game
from klondike_solver.game.plays import moved_card
from klondike_solver.pictures.page.writing import written
from tests.pictures.reading import piles_drawn, piles_of
from tests.positions import LOSING_MOVES, with_longest_column
from tests.support import cards_named

LOSING = ks.parse_moves(LOSING_MOVES, ks.deal(4711))
BOXES = "(all) => all.map((it) => document.querySelector(it).getBoundingClientRect().toJSON())"
SCROLLING_BOXES = """() => [...document.querySelectorAll("main, main *")]
  .filter((it) => it instanceof HTMLElement && getComputedStyle(it).overflowY === "auto")"""
ON_SHOW = """() => {
  const table = document.querySelector("#board .cards");
  const text = (id) => document.getElementById(id).textContent;
  const cards = [...table.children].map((card) => {
    const { e, f } = table.getCTM().inverse().multiply(card.getCTM());
    const names = [...card.children].map((use) => use.href.baseVal.slice(1));
    return [names, Math.round(e), Math.round(f)];
  });
  const caption = document.getElementById("caption");
  return {
    cards, words: text("words"), score: text("score"), pass: text("pass"),
    said: document.querySelector("main").innerText,
    caption: caption.hidden ? "" : caption.innerText,
  };
}"""


@pytest.fixture
def opened(browser, klondike):
    """Open a command's page, or else page.html. It must ask for nothing, and raise no error."""
    pages = []
    troubles = []

    def open_page(*command, size=(1280, 760), motion="reduce", **settings):
        if command:
            assert klondike(*command, "--html", "page.html").status in (0, 3)
        assert Path("page.html").stat().st_size < 300_000
        size = dict(zip(["width", "height"], size, strict=True))
        pages.append(page := browser.new_page(viewport=size, reduced_motion=motion, **settings))
        page.on("pageerror", troubles.append)
        page.on("console", troubles.append)
        page.goto(Path("page.html").resolve().as_uri())
        page.on("request", lambda asked: asked.url == page.url or troubles.append(asked))
        if page.get_attribute("body", "class") == "steps":
            page.wait_for_selector("[aria-current]")
        return page

    yield open_page
    for page in pages:
        page.close()
    assert troubles == []


def check(page, position):
    shown = page.evaluate(ON_SHOW)
    assert piles_drawn((names[0], x, y) for names, x, y in shown["cards"]) == piles_of(position)
    assert shown["score"] == f"Score {position.score}"
    assert shown["pass"] == f"Pass {position.pass_number}"
    return shown["words"]


def marked(cards, mark):
    return {ks.Card.from_text(name[-2:]) for (name, *marks), *_ in cards if mark in "".join(marks)}


def check_caption(page, knot, moved=()):
    """What is said to be lit is, and each card that the caption names can be seen."""
    cards, said, caption = map(page.evaluate(ON_SHOW).get, ["cards", "said", "caption"])
    assert ("lit up" in said) == bool(knot) == bool(marked(cards, "shade"))
    assert marked(cards, "ring") == {*(knot or moved)}
    named = cards_named([caption])
    assert marked(cards, "named") == {*named}
    assert not marked(cards, "shade") & {*named}


def check_every_caption(page, start, moves, knots):
    """`knots` has the knot of each step that should show one."""
    page.keyboard.press("Home")
    check_caption(page, knots.get(0))
    for step, move in enumerate(moves, 1):
        page.keyboard.press("ArrowRight")
        check_caption(page, knots.get(step), [moved_card(start.play(*moves[: step - 1]), move)])


def knot_in(answer):
    return [*map(ks.Card.from_text, answer.json["knot"]["cards"])]


@pytest.mark.thorough
@pytest.mark.slow
def test_from_the_first_move_to_the_last_and_back_it_shows_the_plain_game(opened):
    page = opened("solve", "--seed", 2)
    moves = ks.solve(ks.deal(2)).moves
    positions = [*itertools.accumulate(moves, ks.Position.play, initial=ks.deal(2))]
    check(page, positions[0])
    for move, position in zip(moves, positions[1:], strict=True):
        page.keyboard.press("ArrowRight")
        words = check(page, position)
        assert move.card.symbol in words if move.moves_a_card else re.match("Draw|Turn", words)
    assert page.text_content("#count") == "Move 111 of 111"
    for position in reversed(positions[:-1]):
        page.keyboard.press("ArrowLeft")
        check(page, position)


@pytest.mark.slow
def test_the_buttons_the_slider_the_list_and_playing_by_itself(opened):
    moves = ["8C:4", "9C:5", "draw", "7H:2"]
    page = opened("replay", "--seed", 2, "--moves", " ".join(moves))
    for act, step in [
        (lambda: page.click("#next"), 1),
        (lambda: page.click("#last"), 4),
        (lambda: page.click("#back"), 3),
        (lambda: page.click("#first"), 0),
        (lambda: page.fill("#slider", "2"), 2),
        (lambda: page.keyboard.press("ArrowRight"), 3),
        (lambda: page.click("#moves >> text=the 7♣ turns over"), 2),
        (lambda: page.keyboard.press("ArrowDown"), 3),
    ]:
        act()
        check(page, ks.deal(2).play(*moves[:step]))
    assert page.evaluate("document.getAnimations().length") == 0
    page.keyboard.press("Space")
    page.wait_for_selector("#count >> text=Move 4 of 4")
    assert page.text_content("#play") == "Play"


@pytest.mark.slow
def test_cards_glide_and_then_lie_in_order(opened):
    page = opened("replay", "--seed", 2, "--moves", "draw*8 redeal", motion="no-preference")
    click = "document.getElementById('last').click(), document.getElementById('back').click()"
    assert page.evaluate(f"{click}, document.getAnimations().length") > 0
    page.evaluate(
        "Promise.all(document.getAnimations().map((each) => each.finished)).then(() => 0)"
    )
    check(page, ks.deal(2).play(*["draw"] * 8))


@pytest.mark.slow
def test_a_review_opens_at_its_losing_move_and_lights_the_knot_only_there(opened, klondike):
    review = ("review", "--seed", 4711, "--moves", f"{LOSING_MOVES} draw")
    start = ks.deal(4711)
    page = opened(*review)
    moves = ks.parse_moves(review[-1], start)
    assert "you chose to put the 7♥" in check(page, start.play(*moves[:-2]))
    assert page.text_content("#remark") == "This lost the game."
    assert page.is_visible(".arrow path")
    assert page.is_hidden("#graph")
    assert page.text_content("#count") == f"Move {len(moves) - 2} of {len(moves)}"
    page.keyboard.press("ArrowRight")
    check_caption(page, knot_in(klondike(*review, "--json")))
    page.keyboard.press("ArrowRight")
    check_caption(page, (), [moved_card(start.play(*moves[:-1]), moves[-1])])
    assert page.text_content("#ending") == "The moves stop here."

    for key in "m", "Tab", "Tab", "Tab", "Space":
        page.keyboard.press(key)
    assert page.text_content("#remark") == "This keeps the win."
    check(page, start.play(*moves[:-2], ks.review(start, moves).better[0]))
    page.keyboard.press("Home")
    assert page.text_content("#count").startswith("Move 0 of")
    page.keyboard.press("End")
    assert page.text_content("#ending") == "The game is won."


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "outcome", "step"),
    [
        (("--seed", 15, "--moves", "draw draw"), "lost from the deal", 0),
        (("--seed", 4711, "--moves", f"{LOSING_MOVES} draw", "--max-nodes", 380), "unknown", 25),
    ],
)
def test_any_other_review_lights_the_knot_where_it_was_proved(
    opened, klondike, game, outcome, step
):
    answer = klondike("review", *game, "--json")
    start = ks.deal(game[1])
    assert answer.json["outcome"] == outcome
    moves = ks.parse_moves(game[3], start)
    check_every_caption(opened("review", *game), start, moves, {step: knot_in(answer)})


@pytest.mark.thorough
@pytest.mark.slow
def test_the_line_of_a_lost_game_shows_its_knot_at_the_start_and_says_when_to_stop(
    opened, klondike
):
    solve = "solve", "--seed", 22, "--draw", 1, "--scoring", "vegas", "--best-score"
    page = opened(*solve)
    answer = klondike(*solve, "--json")
    moves = [*map(ks.Move.from_text, answer.json["moves"])]
    check_every_caption(
        page, ks.deal(22, ks.Rules(1, scoring="vegas")), moves, {0: knot_in(answer)}
    )
    assert page.text_content("#ending") == "Stop here."


@pytest.mark.slow
@pytest.mark.parametrize("seed", [15, 59, 107])
def test_explain_lights_up_the_knot_and_points_to_each_card_that_it_names(opened, seed):
    page = opened("explain", "--seed", seed, "--full")
    result = ks.explain(ks.deal(seed))
    check_caption(page, result.knot.cards)
    card = cards_named(result.sentences)[0]
    page.click(f"#caption button:text-is('{card.symbol}')")
    ring = page.locator(".pointer").bounding_box()
    drawn = page.locator(f"#board use[href$='-{card}']").all()
    assert any(
        ring["x"] < box["x"] + box["width"] / 2 < ring["x"] + ring["width"]
        and ring["y"] < box["y"] < ring["y"] + ring["height"]
        for box in (each.bounding_box() for each in drawn)
    )


@pytest.mark.slow
@pytest.mark.parametrize("command", ["solve", "explain"])
def test_a_verdict_after_moves_is_not_headed_as_that_of_the_deal(opened, klondike, command):
    game = command, "--seed", 2, "--draw", 1, "--passes", 2, "--moves", "draw*24 redeal draw*24"
    page = opened(*game)
    for heading in page.title(), page.text_content("h1"), klondike(*game).out:
        assert "after 49 moves; pass 2 of 2" in heading


@pytest.mark.slow
def test_a_review_from_mid_game_does_not_blame_the_deal(opened, klondike):
    Path("game").write_text(ks.format_position(ks.deal(4711).play(*LOSING)))
    review = "review", "game", "--moves", "draw"
    for text in opened(*review).inner_text("header"), klondike(*review).out:
        assert "Lost before these moves" in text
        assert "deal" not in text


@pytest.mark.slow
def test_a_fair_review_has_a_graph_that_leads_to_each_move(opened):
    page = opened(
        "review", "--seed", 2, "--moves", "8S:4 9S:5 9H:3 KD:2", "--fair", size=(360, 640)
    )
    chances = ks.review(ks.deal(2), ["8S:4", "9S:5"], fair=True).chances
    page.click("#marks button >> nth=0")
    assert page.text_content("#remark") == "Mistake."
    assert "Better: Draw once" in page.text_content("#words")
    assert page.text_content("#count") == "Move 0 of 4"
    assert page.is_visible(".arrow path")
    page.click("text=Try it")
    assert page.text_content("#words") == "Draw once."
    assert page.is_visible("#graph")
    page.click("text=Next mistake")
    assert page.text_content("#remark") == "Inaccuracy."
    assert page.evaluate(SCROLLING_BOXES) == []
    page.click("#graph", position={"x": page.locator("#graph").bounding_box()["width"] / 2, "y": 2})
    assert page.text_content("#count") == "Move 2 of 4"
    assert page.text_content("#chance") == f"Chance {chances[2]:.0%}"
    check_fit(page, (360, 640), "#board", "#graph", "#buttons")


@pytest.mark.slow
def test_a_reload_keeps_the_place(opened):
    page = opened("review", "--seed", 4711, "--moves", LOSING_MOVES)
    page.click("text=Better line")
    page.click("#next")
    before = page.evaluate(ON_SHOW)
    page.reload()
    page.wait_for_selector("[aria-current]")
    assert sorted(page.evaluate(ON_SHOW)["cards"]) == sorted(before["cards"])
    assert page.text_content("#words") == before["words"]


def check_fit(page, size, *parts):
    """Each part is all on the screen, and none lies over another."""
    boxes = page.evaluate(BOXES, parts)
    spans = [((b["x"], b["x"] + b["width"]), (b["y"], b["y"] + b["height"])) for b in boxes]
    for span in spans:
        assert all(0 <= low < high <= most for (low, high), most in zip(span, size, strict=True))
    for one, other in itertools.combinations(spans, 2):
        assert any(a[1] <= b[0] or b[1] <= a[0] for a, b in zip(one, other, strict=True))
    assert boxes[0]["width"] > 220
    assert boxes[0]["height"] > 200


@pytest.mark.thorough
@pytest.mark.slow
@pytest.mark.parametrize("size", [(360, 560), (560, 360), (844, 390), (1280, 760)], ids=str)
def test_the_board_and_the_buttons_stay_in_sight_and_in_place(opened, size):
    Path("game").write_text(ks.format_position(with_longest_column()))
    page = opened("replay", "game", "--moves", "draw", size=size, color_scheme="dark")
    check_fit(page, size, "svg", "header", "#player")
    background = page.evaluate("getComputedStyle(document.body).backgroundColor")
    assert max(map(int, re.findall("[0-9]+", background))) < 50
    check_fit(opened("explain", "--seed", 107, size=size), size, "svg", "header")

    page = opened("review", "--seed", 4711, "--moves", LOSING_MOVES, size=size)
    places = set()
    for _ in range(8):
        check_fit(page, size, "svg", "header", "#player")
        places.add(str(page.evaluate(BOXES, ["#next"])))
        page.keyboard.press("ArrowLeft")
    assert len(places) == 1


@pytest.mark.slow
def test_text_stays_text(opened):
    text = "</script></title><img src=x onerror=alert(1)> $data &amp;"
    words = [Paragraph(text=text)]
    game = Game(ks.deal(2))
    playback = Playback(
        game.start,
        [ks.Move.from_text("draw")],
        ending=text,
        caption=words,
        remarks={0: Paragraph(text, text)},
        button=text,
    )
    Path("page.html").write_text(written(Page(game, words, [playback]), line_of), "utf-8")
    shown = map(opened().text_content, ["header p", "#lines button", "#remark", "#caption"])
    assert {*shown} == {text}


@pytest.mark.slow
def test_a_very_long_game_stays_small():
    game = Game(ks.deal(2))
    playback = Playback(game.start, ks.parse_moves("draw*8 redeal " * 170, game.start))
    assert len(written(Page(game, [], [playback]), line_of).encode()) < 300_000


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("game.txt", "ends in .html"),
        ("link.html", "a link to"),
        ("no/page.html", "cannot be written"),
        ("-", "a file's name"),
        ("--json", "a file's name"),
    ],
)
def test_a_slip_costs_no_file(klondike, name, cause):
    Path("game.txt").write_text("typed")
    Path("link.html").symlink_to("game.txt")
    assert cause in klondike("solve", "--seed", 2, "--html", name).error
    assert Path("game.txt").read_text() == "typed"
    assert len([*Path().iterdir()]) == 2
