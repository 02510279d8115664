"""A deal as a plain list of 52 cards."""

import json
import textwrap

import pytest

import klondike_solver as ks
from klondike_solver.game.position import deck_of

DEAL = ks.deal(7)
NAMES = [*map(str, deck_of(DEAL))]
PILES = [[*map(str, pile)] for pile in [*(down + up for down, up in DEAL.columns), DEAL.stock]]


def in_rows(*sizes):
    names = iter(NAMES)
    return "\n".join(" ".join(next(names) for _ in range(size)) for size in sizes)


@pytest.mark.parametrize(
    "text",
    [
        " ".join(NAMES),
        ",".join(NAMES).lower(),
        ", ".join(card.symbol for card in deck_of(DEAL)),
        "\n".join(NAMES),
        in_rows(13, 13, 13, 13),
        in_rows(10, 10, 10, 10, 10, 2),
        json.dumps(NAMES),
        json.dumps(NAMES, indent=2),
        str(NAMES),
        "".join(NAMES),
        "|".join(NAMES),
        "\n".join(["card", *NAMES]),
        textwrap.fill(" ".join(NAMES).replace("T", "10"), 60),
        f"Deck: {' '.join(NAMES)}",
        f"My game\ndraw: 3\n{' '.join(NAMES)}",
    ],
    ids=range(15),
)
def test_it_is_dealt_as_from_deck_deals_it(text, caplog):
    assert ks.parse_position(text) == DEAL
    assert "28 are dealt by rows" in caplog.text


def test_it_may_be_a_commands_arguments_or_a_line_of_deals(klondike, tmp_path):
    assert klondike("show", *NAMES, "--json").json["position"] == ks.format_position(DEAL)
    (tmp_path / "deals").write_text(f"{' '.join(NAMES)}\n{ks.format_position(DEAL, 'digits')}")
    first, second = ks.generate(deals=tmp_path / "deals")
    assert first.position == second.position == DEAL


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ".join(NAMES[:-1]), f"line 1: a deck has 52 cards, not 51; {DEAL.stock[-1].symbol} is"),
        ("\n".join([*NAMES[:-1], NAMES[2]]), "line 52: .* is both card 3 and card 52"),
        ("\n".join([*NAMES[:9], "1Z", *NAMES[10:]]), "line 10: '1Z' is not a card"),
        (f"No splitting\n{' '.join(NAMES)}", "line 1: .* a rule that we do not play"),
        (in_rows(1, 2, 3, 4, 5, 6, 7, 24), "format that we do not read"),
        (in_rows(7, 7, 7, 7, 6, 6, 6, 6), "format that we do not read"),
        (json.dumps(PILES), "format that we do not read"),
        (json.dumps(PILES, indent=1), "format that we do not read"),
        ("; ".join(map(" ".join, PILES)), "line 1: a fresh deal has 7 face-up cards"),
        ("\n\n".join(map("\n".join, PILES)), "format that we do not read"),
        (f"v1;draw=1;pack={'/'.join(NAMES)}", "line 1: this is in a format that we do not read"),
        (f"passes=2|cards={':u,'.join(NAMES)}", "line 1: this is in a format that we do not read"),
    ],
    ids=range(12),
)
def test_what_is_not_plainly_a_deck_is_refused(text, cause):
    with pytest.raises(ks.PositionError, match=cause):
        ks.parse_position(text)
