import re
from xml.etree import ElementTree

import pytest

import klondike_solver as ks
from tests.pictures.reading import piles_drawn, piles_of
from tests.positions import midgame, with_longest_column


def cards_in(svg):
    """Each card's pieces, and its place."""
    for card in ElementTree.fromstring(svg).find("{*}g[@class='cards']"):
        place = map(int, re.findall("[0-9]+", card.get("transform")))
        yield [piece.get("href")[1:] for piece in card], *place


def lit_in(svg):
    return {names[0][-2:] for names, *_ in cards_in(svg) if names[-1].endswith("ring")}


@pytest.mark.parametrize("seed", range(8))
def test_it_shows_the_position_and_no_card_that_is_unknown(seed):
    for position in midgame(seed), midgame(seed).view():
        svg = ks.to_svg(position)
        assert piles_drawn((names[0], x, y) for names, x, y in cards_in(svg)) == piles_of(position)
        assert set(re.findall('href="#(.*?)"', svg)) <= set(re.findall(' id="(.*?)"', svg))
        assert not any(f'-{card}"' in svg for card in position.unknown_cards)


def test_suits_are_shapes_and_the_longest_column_fits():
    svg = ks.to_svg(with_longest_column())
    root = ElementTree.fromstring(svg)
    assert not set("♣♦♥♠") & set("".join(each.text for each in root.iterfind(".//{*}text")))
    assert max(y for *_, y in cards_in(svg)) + 100 < int(root.get("height"))


def test_it_marks_a_move_or_a_knot():
    assert lit_in(ks.to_svg(ks.deal(2), move="8C:4")) == {"8C"}
    assert lit_in(ks.to_svg(ks.deal(2), move="draw")) == {"7H"}
    assert lit_in(ks.to_svg(ks.deal(15), knot=ks.explain(ks.deal(15)).knot)) == {
        "TS",
        "JS",
        "QD",
        "QH",
    }
    with pytest.raises(ks.MoveError, match="illegal"):
        ks.to_svg(ks.deal(2), move="8C:1")


def test_the_command_and_jupyter_get_the_same_picture(klondike, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    assert klondike("show", "--seed", 2, "--format", "svg").out == ks.deal(2)._repr_svg_()


def test_long_rules_have_a_line_of_their_own():
    position = ks.deal(2, ks.Rules(draw=12, passes=100, worry_back=False, scoring="vegas"))
    labels = ElementTree.fromstring(ks.to_svg(position)).findall("{*}text")
    (caption,) = (each for each in labels if "Vegas" in each.text)
    assert [each.get("y") for each in labels].count(caption.get("y")) == 1
