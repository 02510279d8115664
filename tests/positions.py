"""Seeded positions for the tests."""

import dataclasses
import random

import klondike_solver as ks
from klondike_solver.game.cards import DECK, RANK_NAMES, SUITS
from klondike_solver.game.rules import MOST_FACE_DOWN

# Seed 4711 can be won until the last of these.
LOSING_MOVES = (
    "AH:F KC:1 draw AC:F QD:1 QC:6 JD:6 draw*6 8C:4 4S:3 draw redeal draw*2 2D:2 TS:5 9D:5 "
    "JH:4 7H:4"
)


def any_rules(rng):
    return ks.Rules(
        draw=rng.choice([1, 1, 2, 3, 3, 4]),
        passes=rng.choice([None, None, 1, 2, 3]),
        worry_back=rng.random() < 0.6,
    )


def any_goal(position, rng):
    """The position with a goal of one to three parts, which is as a rule not yet met."""
    out = [card for card in DECK if not position.is_home(card)] or DECK
    parts = []
    for kind in rng.choices("ccrn", k=rng.choice([1, 1, 1, 2, 3])):
        rank = rng.choice(out).rank
        have = sum(height >= rank for height in position.foundations)
        name = f"{RANK_NAMES[rank]}s".replace("xs", "xes")
        parts += {
            "c": [rng.choice(out)],
            "r": [f"{rng.randint(min(have + 1, 4), 4)} {name}"],
            "n": [f"{rng.randint(53 - len(out), 52)} cards"],
        }[kind]
    return under(position, goal=parts)


def small_position(seed, fewest_cards=9, most_cards=15, widths=None, **rules):
    """An endgame under any rules, with its low cards buried. It uses one of `widths` columns."""
    rng = random.Random(seed)
    heights = [13] * 4
    weights = [rng.random() + 0.15 for _ in SUITS]
    for suit in rng.choices(range(4), weights, k=rng.randint(fewest_cards, most_cards)):
        heights[suit] = max(0, heights[suit] - 1)
    cards = [card for card in DECK if card.rank > heights[SUITS.index(card.suit)]]
    rng.shuffle(cards)

    if widths is None:
        widths = [6, 7, 7, 7] if rules.get("spaces") == "any" else [1, 2, 2, 3, 3, 4, 7, 7]
    too_many = len(cards) - MOST_FACE_DOWN - min(widths)  # to fit in the columns
    stock_size = max(rng.randint(0, min(8, len(cards) - 3)), too_many)
    stock = cards[:stock_size]
    tableau = cards[stock_size:]
    tableau.sort(key=lambda card: card.rank + rng.gauss(0, 2))
    piles = [[] for _ in range(max(rng.choice(widths), -(-len(tableau) // 7)))]
    for index, card in enumerate(tableau):
        is_filling = len(piles) == 7 and len(tableau) - index <= sum(not pile for pile in piles)
        rng.choice([p for p in piles if (not p if is_filling else len(p) < 7)]).append(card)
    columns = [ks.Column(pile[:-1], pile[-1:]) for pile in piles]
    columns += [ks.Column()] * (7 - len(columns))

    waste_size = rng.randint(0, stock_size)
    position = ks.Position(columns, stock[waste_size:], stock[:waste_size], heights, any_rules(rng))
    position = under(position, **rules)
    return position.play(*random_moves(position, rng, rng.choice([0, 0, 1, 3])))


def tight_pair(seed, is_winnable, fewest_cards=9, most_cards=15, **rules):
    """Two small positions, one swap of cards apart, which `is_winnable` tells apart."""
    rng = random.Random(seed)
    while True:
        position = small_position(rng.getrandbits(48), fewest_cards, most_cards, **rules)
        verdict = is_winnable(position)
        for _ in range(8):
            other = with_two_cards_swapped(position, rng)
            if is_winnable(other) != verdict:
                return position, other
            position = other


def with_two_cards_swapped(position, rng):
    """The position with two cards changing places. Neither is part of a run."""
    cards = [*position.stock, *position.waste]
    cards += [
        card for down, up in position.columns for card in (down + up if len(up) == 1 else down)
    ]
    pair = rng.sample(cards, min(2, len(cards)))
    swap = dict(zip(pair, reversed(pair), strict=True))
    return with_cards_mapped(position, lambda card: swap.get(card, card))


def with_cards_mapped(position, change, **other_changes):
    """The position with each card off the foundations replaced by ``change(card)``."""
    return dataclasses.replace(
        position,
        columns=[ks.Column(map(change, down), map(change, up)) for down, up in position.columns],
        stock=map(change, position.stock),
        waste=map(change, position.waste),
        **other_changes,
    )


def random_moves(position, rng, count):
    """Up to `count` legal moves in a row."""
    moves = []
    while len(moves) < count and not position.is_won and (legal := position.legal_moves()):
        moves.append(rng.choice(legal))
        position = position.play(moves[-1])
    return moves


def midgame(seed, rules=None):
    """A full deal after some random play."""
    rng = random.Random(seed)
    position = ks.deal(seed, rules or any_rules(rng))
    return position.play(*random_moves(position, rng, rng.randint(0, 60)))


def with_longest_column():
    """Six face-down cards, under a run from king to ace."""
    run = [ks.Card(rank, "HS"[rank % 2]) for rank in range(13, 0, -1)]
    rest = [card for card in DECK if card not in run and card.suit in "HS"]
    columns = [ks.Column()] * 6 + [ks.Column(rest[:6], run)]
    return ks.Position(columns, rest[6:], foundations=(13, 13, 0, 0))


def under(position, **changes):
    """The same cards under changed rules."""
    return dataclasses.replace(position, rules=dataclasses.replace(position.rules, **changes))


def typed(text):
    """A position in the text format, with slashes for line breaks."""
    return ks.parse_position(text.replace("/", "\n"))
