"""A position as it is being read, with the line that each part came from."""

import re
from dataclasses import dataclass, field

from klondike_solver.deals.files.lines import SourceLine
from klondike_solver.game import validation
from klondike_solver.game.cards import CARD_PATTERN, SUITS, Card
from klondike_solver.game.errors import PositionError
from klondike_solver.game.position import Column, Position
from klondike_solver.game.rules import COLUMNS, RuleOptions, Rules, Scoring
from klondike_solver.game.scoring import starting_score

_CARD_RUN = re.compile(f"(?:{CARD_PATTERN.pattern})+")


def words_in(text: str) -> list[str]:
    """Text split at spaces, commas and semicolons."""
    return re.findall(r"[^\s,;]+", text)


def has_cards(text: str) -> bool:
    """Whether most of the words in `text` are cards."""
    words = words_in(re.sub(r"[|<>-]", " ", text))
    return 2 * sum(bool(_CARD_RUN.fullmatch(word)) for word in words) > len(words)


def cards_in(text: str) -> list[Card]:
    """The cards in `text`, with or without anything between them."""
    names = (CARD_PATTERN.findall(w) if _CARD_RUN.fullmatch(w) else [w] for w in words_in(text))
    return [Card.from_text(name) for word in names for name in word]


def spelled(cards: tuple[Card, ...]) -> str:
    """Cards with spaces between them."""
    return " ".join(map(str, cards))


def check_first_pass(position: Position, format: str) -> None:
    """Refuse to write a position whose future depends on a pass that the format cannot record."""
    if position.rules.passes is not None and position.pass_number > 1:
        raise PositionError(f"the {format} format cannot hold the passes used; use text")


@dataclass
class Draft:
    """Piles in the order that `Position` keeps them, not yet checked."""

    columns: list[Column] = field(default_factory=lambda: [Column()] * COLUMNS)
    stock: list[Card] = field(default_factory=list)
    waste: list[Card] = field(default_factory=list)
    foundations: list[int] = field(default_factory=lambda: [0] * len(SUITS))
    options: RuleOptions = field(default_factory=RuleOptions)
    pass_number: int = 1
    score: int | None = None
    places: dict[str, str] = field(default_factory=dict)

    def claim(self, part: str, line: SourceLine) -> None:
        """Note that `line` gives this part of the position, which no other line may."""
        if part in self.places:
            raise PositionError(f"{part} is already given on {self.places[part]}")
        self.places[part] = line.place

    def add_foundations(self, cards: list[Card]) -> None:
        """Add top cards, or whole foundations from the ace up, in any order."""
        if not all(card.is_known for card in cards):
            raise PositionError("a foundation's card cannot be unknown")
        for index, suit in enumerate(SUITS):
            ranks = sorted(card.rank for card in cards if card.suit == suit)
            if not ranks:
                continue
            if self.foundations[index] or (ranks[1:] and ranks != [*range(1, len(ranks) + 1)]):
                top = Card(ranks[-1], suit).symbol
                raise PositionError(f"{top} is not the only top card of its suit's foundation")
            self.foundations[index] = ranks[-1]

    def finished(self, overrides: RuleOptions) -> Position:
        """The position, under the file's rules as changed by `overrides`."""
        rules = Rules(**(self.options | overrides))
        validation.check_piles(self.columns, self.stock, self.waste, self.foundations, self.places)
        score = self.score
        if score is None or rules.scoring != self.options.get("scoring", rules.scoring):
            score = starting_score(rules, sum(self.foundations))
        try:
            validation.check_progress(rules, self.pass_number, score)
        except PositionError as error:
            is_score = score < 0 and rules.scoring is Scoring.STANDARD
            place = self.places.get("score" if is_score else "pass", "the position")
            raise PositionError(f"{place}: {error}") from None
        piles = tuple(self.columns), tuple(self.stock), tuple(self.waste), tuple(self.foundations)
        return Position(*piles, rules, self.pass_number, score)
