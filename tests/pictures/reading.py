"""Reading a drawn board back, from its pieces' names and places alone."""

from itertools import groupby

import klondike_solver as ks
from klondike_solver.pictures import svg


def piles_drawn(pieces):
    """What `piles_of` gives, from ``(name, x, y)`` for each card in the order drawn."""
    piles = {}
    for name, x, y in pieces:
        column = (x - svg.MARGIN) // (svg.left_of(2) - svg.left_of(1)) + 1
        if y == svg.STRIP_TOP:
            piles.setdefault("strip", []).append((x, name.removeprefix("ks-mini-")))
        else:
            pile = column if y >= svg.COLUMNS_TOP else "SWWCDHX"[column - 1]
            piles.setdefault(pile, []).append(((y, x), name.removeprefix("ks-")))
    for pile, cards in piles.items():
        places = [place for place, _ in cards]
        assert pile == "strip" or places == sorted(places), "a card is hidden by one under it"
        assert pile not in range(8) or len([*groupby(places)]) == len(places)
    piles["strip"] = sorted(piles.get("strip", []))
    return {pile: [name for _, name in cards] for pile, cards in piles.items() if cards}


def piles_of(position):
    def named(side, cards):
        return [f"{side}-{card if card.is_known else 'unknown'}" for card in cards]

    piles = {"S": named("back", position.stock[::-1]), "W": named("face", position.waste)}
    piles["strip"] = named("face", position.waste) + named("back", position.stock)
    for pile, suit in zip("CDHX", "CDHS", strict=True):
        piles[pile] = named("face", [c for c in ks.DECK if c.suit == suit and position.is_home(c)])
    for number, (down, up) in enumerate(position.columns, 1):
        piles[number] = named("back", down) + named("face", up)
    return {pile: names for pile, names in piles.items() if names}
