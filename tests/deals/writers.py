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


def ksolve_board(position):
    names = ["WASTE", *(f"TABLEAU {n}" for n in range(1, 8)), "STOCK"]
    names += ["CLUBS", "DIAMONDS", "HEARTS", "SPADES"]
    piles = [line.partition(":")[2] for line in diagram(position).splitlines()]
    lines = [f"{name:9}:{pile}\n" for name, pile in zip(names, piles, strict=False)]
    return "".join(lines) + "Minimum Moves: 81\n"


def ksolve(position, talon="naloT"):
    """A fresh deal, with the suit first and no brackets."""
    step = 1 if talon == "Talon" else -1
    piles = [position.stock, *((down + up)[::step] for down, up in position.columns)]
    lines = [
        " ".join(str(card)[::-1].lower().replace("??", "?") for card in pile) for pile in piles
    ]
    return f"{talon}: " + " \n".join(lines) + " \n"


def kpat(*positions, current=-1):
    """A save with a state for each position, which moves the piles that have changed."""
    ranks = [None, "ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
    ranks += ["jack", "queen", "king"]
    suits = dict(zip(SUITS, ["clubs", "diamonds", "hearts", "spades"], strict=True))
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<kpat-game game-type="klondike" game-type-options="{positions[0].rules.draw}">',
    ]
    before = {}
    faces = {}
    for position in positions:
        piles = {"talon": position.stock[::-1], "pile": position.waste}
        piles |= {f"play{n}": down + up for n, (down, up) in enumerate(position.columns)}
        for n, (height, suit) in enumerate(zip(position.foundations[::-1], "SHDC", strict=True)):
            piles[f"target{n}"] = tuple(ks.Card(rank + 1, suit) for rank in range(height))
        hidden = {*position.stock, *(card for down, _ in position.columns for card in down)}
        lines.append('\t<state current="true">' if position is positions[current] else "\t<state>")
        for name, pile in piles.items():
            for index, card in enumerate(pile):
                face = "face-down" if card in hidden else "face-up"
                turn = "" if faces.get(card) == face else f' turn="{face}"'
                if turn or before.get(card) != (name, index):
                    names = f'suit="{suits[card.suit]}" rank="{ranks[card.rank]}"'
                    lines.append(f'\t\t<move pile="{name}" position="{index}">')
                    lines += [f"\t\t\t<card {names}{turn}/>", "\t\t</move>"]
                before[card] = (name, index)
                faces[card] = face
        lines.append("\t</state>")
    return "\n".join([*lines, "</kpat-game>", ""])


def written(position, name):
    read_only = {"sigoden": sigoden, "diagram": diagram, "kpat": kpat, "ksolve": ksolve}
    return read_only[name](position) if name in read_only else ks.format_position(position, name)
