"""Boards as people first type them."""

import re

import pytest

import klondike_solver as ks

DEAL = ks.deal(2)
TOPS = [str(up[0]) for _, up in DEAL.columns]
UNSEEN = ks.parse_position(ks.format_position(ks.deal(2, ks.Rules(passes=1)).view()), passes=None)


def columns(key, mark, bar=""):
    return "".join(f"{key}{n + 1}: {mark * n}{bar}{top}\n" for n, top in enumerate(TOPS))


@pytest.mark.parametrize(
    "text",
    [
        " ".join(TOPS),
        "5♥, 8♠, 10♠, 9♥, 10♥, 8♣, 2♦",
        f"My game\ndraw 3\n{' '.join(TOPS)}\nstock: 24",
        f"tableau: {' '.join(TOPS)}",
        columns("", "? ", "| ") + "stock: ??*24",
        columns("Column ", "x ") + "deck: 24 cards\nwaste: none",
        columns("col ", "?? ") + "stock: 24\nwaste: -\nfoundations: empty",
        columns("", "x", " ") + "stock: ?? * 24",
        columns("", "?", " ") + "stock: " + "?" * 24,
        columns("", "XX ") + "stock: 20*? ?x2 ?? ??",
        columns("", "?? "),
        columns("", ""),
        "".join(f"{n + 1}: {n} | {top}\n" for n, top in enumerate(TOPS)),
    ],
)
def test_first_tries(text):
    assert ks.parse_position(text) == UNSEEN


def test_known_face_down_cards_under_an_unknown_one_need_no_bar():
    position = ks.parse_position(columns("", "?? ").replace("3: ?? ??", "3: 10C ??"))
    assert ks.format_position(position).splitlines()[6] == "3: TC ?? | TS"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (columns("", "# ", "| "), "line 2: a # starts a comment; write ?? for a face-down card"),
        (columns("", "* "), "line 2: '*' is not a card; write one like 7H, 10S or AD, or ?? for"),
        (" ".join(TOPS[:6]), "7 face-up cards, not 6; expected a line like '5H 8S"),
        (columns("Spalte ", "?? "), "a line like '3: ?? ?? | 10S 9H'"),
        (columns("", "?? ") + "stock: 23", "51 cards, not 52: check the number of ??"),
        (columns("", "?? ") + "waste: 4C", "as in 'stock: ??*24'"),
        (f"columns: {' '.join(TOPS)}\n3: 4C", "line 2: the columns are already given on line 1"),
    ],
)
def test_a_refusal_shows_what_was_expected(text, message):
    with pytest.raises(ks.PositionError, match=re.escape(message)):
        ks.parse_position(text)


def test_a_position_as_the_argument(klondike):
    def shown(*arguments):
        return ks.parse_position(klondike("show", *arguments, "--format", "text").out)

    assert shown(ks.format_position(DEAL, "digits").strip()) == DEAL
    assert shown(*TOPS) == shown(" ".join(TOPS)) == UNSEEN
    assert "use --seed" in klondike("show", 2).error
    assert "give one file" in klondike("show", "a.txt", "b.txt").error


@pytest.mark.parametrize("column", ["T", "Pile ", "Column ", "c", ""])
@pytest.mark.parametrize("foundation", ["F", "Foundation "])
def test_piles_may_have_numbered_labels(column, foundation):
    empty = "".join(f"{foundation}{number}: --\n" for number in range(1, 5))
    assert ks.parse_position(f"Stock: 24\nWaste: --\n{empty}{columns(column, 'XX ')}") == UNSEEN
    homes = "".join(
        f"{foundation}{n}: {top}\n" for n, top in enumerate(["KS", "TD", "KC", "KH"], 1)
    )
    position = ks.parse_position(f"Stock: JD QD\n{homes}{column}1: KD")
    assert position.foundations == (13, 10, 13, 13)
    assert str(position.stock[0]) == "JD"
    assert position.rules == ks.Rules()
