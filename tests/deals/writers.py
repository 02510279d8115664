"""Fixtures in every format, made from our own deals."""

import klondike_solver as ks
from klondike_solver.game.cards import SUITS


def sigoden(position):
    def run(cards):
        return "".join(card.symbol.replace("10", "T") for card in cards)

    lines = [f"Stock: {run(position.stock[::-1])}", f"Waste: {run(position.waste)}|"]
    tops = [ks.Card(*top) for top in zip(position.foundations, SUITS, strict=True) if top[0]]
    lines += [f"Foundation{number}: {run([top])}" for number, top in enumerate(tops[::-1], 1)]
    piles = enumerate(position.columns, 1)
    lines += [f"Tableau{number}: {run(down)}|{run(up)}" for number, (down, up) in piles if up]
    return "\n".join([*lines, f"DrawCount: {position.rules.draw}", ""])


def diagram(position):
    def run(cards):
        return "".join(f"{card} " for card in cards)

    piles = [run(position.waste[::-1])]
    piles += [run(up[::-1]) + "".join(f"-{c}" for c in down[::-1]) for down, up in position.columns]
    piles.append(run(position.stock))
    for height, suit in zip(position.foundations, SUITS, strict=True):
        piles.append(run(ks.Card(rank, suit) for rank in range(height, 0, -1)))
    return (
        "".join(f"{n:2}: {pile}\n" for n, pile in enumerate(piles)) + "Minimum Moves Needed: 83\n"
    )


def written(position, name):
    read_only = {"sigoden": sigoden, "diagram": diagram}
    return read_only[name](position) if name in read_only else ks.format_position(position, name)
