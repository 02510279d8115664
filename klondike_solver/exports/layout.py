"""What klondike.js needs to know of the kernel: where its records lie, and each spelling."""

import json
import zlib
from typing import Any

from ..deals.formats.digits import CODES
from ..engine.hardness import Difficulty
from ..engine.limits import Verdict
from ..game import goals
from ..game.cards import CARD_NUMBERS, DECK, KING, RANK_NAMES, SUIT_SYMBOLS, SUITS, UNKNOWN, Card
from ..game.errors import RulesError
from ..game.moves import DRAW, REDEAL
from ..game.rules import COLUMNS, STOCK_SIZE, Build, Rules, Scoring, Spaces
from ..kernel.embedding import faults, records
from ..kernel.memory import FIXED_SIZE
from ..kernel.plain.game import Pile
from ..kernel.protocol import UNKNOWN_CARD
from ..language import divided_up, size_of

PILES = [*(f"column {index // 2 + 1}" for index in range(2 * COLUMNS)), "stock", "waste"]

# The module's memory has its constants, its stack, the records, the networks and then the solver's.
_STACK_TOP = 1 << 18
_ALIGNMENT = 64

_RECORDS = {
    "deck": records.ApiDeck,
    "game": records.ApiGame,
    "rules": records.ApiRules,
    "move": records.ApiMove,
    "score": records.ApiScore,
    "chance": records.ApiChance,
    "status": records.ApiStatus,
    "order": records.ApiOrder,
    "scale": records.ApiScale,
    "rating": records.ApiRating,
    "answer": records.ApiAnswer,
}


def layout_section(networks: bytes) -> bytes:
    """The `Layout` of klondike.js, as a custom section of WebAssembly."""
    addresses = {}
    address = _STACK_TOP
    for name, record in _RECORDS.items():
        addresses[name] = _addresses_in(record, address)
        address = _aligned(address + size_of(record))
    layout = {
        "records": addresses,
        "stackTop": _STACK_TOP,
        "networksAt": address,
        "networksSize": len(networks),
        "networksCheck": zlib.crc32(networks),
        "block": _aligned(address + len(networks)),
        "fixedSize": FIXED_SIZE,
        "pileSize": size_of(Pile),
        "cards": _card_spellings() | {str(UNKNOWN): UNKNOWN_CARD},
        "digits": {code: CARD_NUMBERS[card] for card, code in CODES.items()},
        "names": [*map(str, DECK), str(UNKNOWN)],
        "stockMoves": [str(DRAW), str(REDEAL)],
        "piles": PILES,
        "faults": faults.FAULTS,
        "noNetworks": faults.NO_NETWORKS,
        "words": {"spaces": [*Spaces], "build": [*Build], "scoring": [*Scoring]},
        "vegasPasses": [None, *map(_vegas_passes, range(1, STOCK_SIZE + 1))],
        "goals": _goal_spellings(),
        "verdicts": [None, *Verdict],
        "difficulties": [*Difficulty],
    }
    content = b"\x06layout" + json.dumps(layout, ensure_ascii=False, separators=(",", ":")).encode()
    size = len(content)
    return bytes([0, size & 127 | 128, size >> 7 & 127 | 128, size >> 14]) + content  # in LEB128


def _aligned(address: int) -> int:
    return divided_up(address, _ALIGNMENT) * _ALIGNMENT


def _addresses_in(record: Any, start: int) -> dict[str, int]:
    """Where a record starts and ends, and where each of its fields lies."""
    fields = {name: start + getattr(record, name).offset for name in record.__annotations__}
    return {"start": start, "end": start + size_of(record)} | fields


def _vegas_passes(draw: int) -> int | None:
    return Rules(draw, scoring=Scoring.VEGAS).passes


def _card_spellings() -> dict[str, int]:
    return {
        name: number
        for number, card in enumerate(DECK)
        for rank in dict.fromkeys([str(card)[0], card.symbol[:-1]])
        for suit in (card.suit, SUIT_SYMBOLS[card.suit])
        for name in (rank + suit, suit + rank)
    }


def _goal_spellings() -> dict[str, tuple[str, int, int]]:
    """Plain ways to write a part of a goal, in capitals with no spaces, and what `Goal` reads."""
    suits = [f"{suit}s" for suit in goals.SUIT_NAMES]
    ranks = [goals.Part(goals.RANK, Card(rank, SUITS[0]), 2).noun for rank in range(1, KING + 1)]
    nouns = ["card", "cards", *suits, *ranks, *RANK_NAMES[1:]]
    counts = [*map(str, range(1, len(DECK) + 1)), *goals.NUMBERS, "all"]
    texts = [*_card_spellings()]
    texts += (f"{rank} of {suit}" for rank in RANK_NAMES[1:] for suit in suits)
    texts += (f"{count} {noun}" for count in counts for noun in nouns)

    spellings = {"WIN": ("goal_cards", 0, len(DECK))}
    for text in texts:
        try:
            (part,) = goals.parts_of(goals.Goal(text))
        except RulesError:  # like "5 jacks"
            continue
        spellings[text.replace(" ", "").upper()] = _field_for(part)
    return spellings


def _field_for(part: goals.Part) -> tuple[str, int, int]:
    """The field of `ApiRules` that holds a part of a goal, its index there, and its value."""
    if part.kind == goals.CARD:
        return "goal_heights", SUITS.index(part.card.suit), part.card.rank
    if part.kind == goals.RANK:
        return "goal_of_rank", part.card.rank, part.number
    return "goal_cards", 0, part.number
