"""A knot in a player's words. Each sentence reports a fact about every state of its game."""

from collections.abc import Iterable, Iterator

from klondike_solver.analysis.losses.facts import Facts, Sightings, cards_in
from klondike_solver.analysis.wording import listed
from klondike_solver.game.cards import KING, Card
from klondike_solver.game.position import Position
from klondike_solver.proof.knot_game import BIT, RELATIVES

_RANKS = ["", "ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_RANKS += ["jack", "queen", "king"]
_MOST_CARDS_EXPLAINED = 7

# A cause has {} for the cards that it is about, and IS for a verb that must agree with them.
_LIES_ON = "it lies on {}"


def _the(cards: Iterable[Card]) -> str:
    return f"the {listed([card.symbol for card in cards])}"


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def _place_for(card: Card) -> str:
    if card.rank == KING:
        return "an empty column"
    return f"a {'black' if card.is_red else 'red'} {_RANKS[card.rank + 1]}"


class Story:
    """Why one knot cannot be undone."""

    def __init__(self, position: Position, facts: Facts) -> None:
        self._position, self._facts, self._game = position, facts, facts.game
        self._columns = {
            card: number
            for number, (down, up) in enumerate(position.columns, 1)
            for card in down + up
        }
        self._blockers: dict[Card, Card] = {}  # for each buried card, the one that stays on it
        for pile in self._game.piles:
            stuck = [cards_in(card)[0] for card in pile if card & facts.never_moved]
            if stuck:
                self._blockers |= dict.fromkeys(stuck[1:], stuck[0])
        blockers = list(self._blockers.values())
        in_stock = facts.never_moved & sum(self._game.ordered) & self._game.knot
        self._culprits = sorted(dict.fromkeys(blockers), key=blockers.count, reverse=True)
        self._culprits = self._culprits or cards_in(in_stock & facts.never_on_top or in_stock)
        self._to_explain: list[Card] = []

    def summary(self) -> str:
        """One short sentence."""
        if not self._culprits:
            rivals = self._rivals()
            names = listed([*map(self._named, rivals)]) if len(rivals) < 4 else _the(rivals)
            return _sentence(f"no line moves {'both' if len(rivals) == 2 else 'all of'} {names}")
        few = self._culprits[:3]
        if BIT[few[0]] & self._facts.never_on_top:
            return _sentence(f"{_the(few)} can never come to the top of the waste")
        return _sentence(f"{listed([*map(self._named, few)])} can never move")

    def paragraphs(self) -> Iterator[str]:
        """The cards that are stuck, then those that they wait for, and then what stays hidden."""
        if not self._culprits:
            yield self.summary()
            for card in self._rivals()[:_MOST_CARDS_EXPLAINED]:
                lower = cards_in(RELATIVES[card].lower & self._awaited)[-1:]
                home = f", or {_the(lower)} on its foundation" if lower else ", or to go home"
                if card.rank > 1 and BIT[card] & self._game.knot:
                    yield _sentence(f"{self._named(card)} needs {_place_for(card)}{home}")
        hidden = self._facts.never_on_top
        self._to_explain = [card for card in self._culprits if not BIT[card] & hidden]
        if hidden & self._game.knot:  # these keep the draws from shifting, or the waste covered
            for card in cards_in(self._facts.never_moved & sum(self._game.ordered) & ~hidden):
                self._mention(card)
        for count, card in enumerate(self._to_explain):  # which grows as cards are mentioned
            if count == _MOST_CARDS_EXPLAINED:
                yield _sentence(
                    f"{_the(self._to_explain[count:])} can never move to a column either"
                )
                break
            yield self._paragraph(card)
        if len(set(self._blockers.values())) > 1:
            yield _sentence(f"so {_the(self._blockers)} can never be turned over")
        if hidden & self._game.knot:
            yield _sentence(
                f"however you draw, {_the(cards_in(hidden))} can never come to the top of the waste"
            )

    @property
    def _awaited(self) -> int:
        start = self._game.start
        return start.locked | start.loose | start.stock

    def _rivals(self) -> list[Card]:
        """With nothing face down and no ordered card left, a game is won. So these must clash."""
        covering = sum(card for pile in self._game.piles for card in pile[:-1])
        in_stock = sum(self._game.ordered) & self._game.knot
        return self._facts.never_all_moved(cards_in(in_stock) + cards_in(covering))

    def _named(self, card: Card) -> str:
        if card in self._columns:
            return f"the {card.symbol} in column {self._columns[card]}"
        return f"the {card.symbol} in the {'waste' if card in self._position.waste else 'stock'}"

    def _paragraph(self, card: Card) -> str:
        seen, parents = self._facts.while_playable(card), cards_in(RELATIVES[card].parents)
        causes = [(self._why_no_place(card, each, seen), each) for each in parents]
        needs, is_stuck, ending = _place_for(card), BIT[card] & self._facts.never_moved, ""
        if lower := cards_in(RELATIVES[card].lower & ~seen.home if is_stuck else 0):
            needs += f", or the {lower[0].symbol} on its foundation"
            causes.append((self._why_not_home(card, lower[0]), lower[0]))
        elif is_stuck:
            ending = " Nor can it go home: it is always covered when its turn comes."

        grouped: dict[str, list[Card]] = {}
        for cause, other in causes:
            grouped.setdefault(cause, []).append(other)
        phrases = []
        for cause, cards in sorted(grouped.items(), key=lambda item: item[0] != _LIES_ON):
            verb = "are" if cards[1:] else "is"
            phrases.append(cause.format(_the(cards)).replace(" IS ", f" {verb} "))
        phrases += [f"no column is ever empty{self._meanwhile(card)}"] if card.rank == KING else []
        why = f"but {listed(phrases, ', and ')}"
        if list(grouped) == [_LIES_ON] and card.rank != KING:
            why = f"and it lies on {'all three' if lower else 'both'}"
        fate = "can never move" if is_stuck else "can never get to a column"
        return f"{_sentence(f'{self._named(card)} {fate}')} It needs {needs}, {why}.{ending}"

    def _why_hidden(self, card: Card, other: Card) -> str | None:
        if blocker := self._blockers.get(other):
            self._mention(blocker)
            return _LIES_ON if blocker == card else f"{{}} IS under the {blocker.symbol}"
        return "{} IS never on top of the waste" if BIT[other] & self._facts.never_on_top else None

    def _why_no_place(self, card: Card, parent: Card, seen: Sightings) -> str:
        if BIT[parent] & seen.face_up:
            return self._why_taken(card, seen)
        if cause := self._why_hidden(card, parent):
            return cause
        if BIT[parent] & self._facts.ever.face_up:
            return "{} IS never face up in a column" + self._meanwhile(card)
        if self._position.is_home(parent):
            return "{} cannot come back from home"
        self._mention(parent)
        return "{} can never get to a column"

    def _why_taken(self, card: Card, seen: Sightings) -> str:
        """A parent is face up and offers no slot. So it is the only one, and has the twin on it."""
        (twin,) = cards_in(RELATIVES[card].kind & ~BIT[card])
        taker = f"the {twin.symbol}"
        if BIT[twin] & seen.always_loose & ~self._game.start.loose:
            taker += f" (which must be played to reach the {card.symbol})"
        if RELATIVES[card].parents & ~seen.face_up:
            return f"{{}} would be taken by {taker}"
        return f"only one of {{}} could be had, and {taker} would take it"

    def _why_not_home(self, card: Card, lower: Card) -> str:
        if cause := self._why_hidden(card, lower):
            return cause
        if BIT[lower] & self._facts.ever.home:
            return "{} IS never home" + self._meanwhile(card)
        if not BIT[lower] & self._facts.never_moved:
            return "{} IS always covered when its turn comes"
        self._mention(lower)
        return "{} can never move"

    def _meanwhile(self, card: Card) -> str:
        if BIT[card] & self._game.reserve:
            return ""
        state = "face up" if card in self._columns else "on top of the waste"
        return f" while the {card.symbol} is {state}"

    def _mention(self, card: Card) -> None:
        if card not in self._to_explain:
            self._to_explain.append(card)
