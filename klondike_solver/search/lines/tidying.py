"""Take the needless moves out of a line, in one pass over it."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from klondike_solver.game.cards import KING, Card
from klondike_solver.game.moves import Move
from klondike_solver.game.position import Position
from klondike_solver.search.kernel.board.cardsets import CARD_COUNT, bit_of
from klondike_solver.search.kernel.board.steps import HOMEWARD, Step
from klondike_solver.search.lines.unpacking import Line, card_moved_by


def tidy_win(position: Position, steps: Sequence[Step]) -> Line:
    """A whole win, less each needless trip home and back, and each return to a position."""
    line = without_round_trips(position, steps)
    line.finish()
    return without_loops(line)


def without_round_trips(position: Position, steps: Sequence[Step]) -> Line:
    """Follow steps, but let a card that is to come back from home wait in a column instead.

    The search sends cards home whenever it can, and fetches them when it must. Here such a card
    goes only if it turns out to be in the way.
    """
    line, waiting = Line(position), set[Card]()
    last_steps = {card_moved_by(step): index for index, step in enumerate(steps)}
    for index, step in enumerate(steps):
        card = card_moved_by(step)
        comes_back = step & HOMEWARD and last_steps[card] > index
        if card in waiting:
            waiting.remove(card)
        elif comes_back and _lies_on_a_run(line.position, card):
            waiting.add(card)
        elif comes_back and _has_room(line.position, card):
            line.take(step ^ HOMEWARD)
            waiting.add(card)
        else:
            for other in _in_the_way(line.position, step, waiting) if waiting else ():
                line.take(HOMEWARD | bit_of(other) << CARD_COUNT)
                waiting.remove(other)
            line.take(step)
    return line


def _lies_on_a_run(position: Position, card: Card) -> bool:
    return any(card in run[1:] for _, run in position.columns)


def _has_room(position: Position, card: Card) -> bool:
    return any(column.accepts(card) for column in position.columns)


def _in_the_way(position: Position, step: Step, waiting: Iterable[Card]) -> list[Card]:
    """The waiting cards that must go home before a step can be made, lowest first."""
    card = card_moved_by(step)
    if step & HOMEWARD:
        leaving = [card]
    elif _has_room(position, card):
        return []
    else:
        leaving = [other for other in waiting if _are_rivals(card, other)]
    for other in sorted(waiting, reverse=True):
        if other not in leaving and any(_goes_first(other, each) for each in leaving):
            leaving.append(other)
    return sorted({*leaving} - {card})


def _are_rivals(card: Card, other: Card) -> bool:
    return card.rank == other.rank and (card.is_red == other.is_red or card.rank == KING)


def _goes_first(card: Card, other: Card) -> bool:
    return card.fits_on(other) or (card.suit == other.suit and card.rank < other.rank)


def without_loops(line: Line) -> Line:
    """The line, less every stretch that ends with the cards lying as they did before it."""
    heights = [position.foundations for _, position in line.stops]
    if heights == sorted(heights):
        return line  # only a card that comes back from home can lead round in a loop
    kept: list[Move] = []
    lengths = {line.stops[0][1].arrangement: 0}  # for each stop on the way, the moves kept by then
    for (start, _), (end, position) in pairwise(line.stops):
        kept += line.moves[start:end]
        length = lengths.setdefault(position.arrangement, len(kept))
        if length < len(kept):
            del kept[length:]
            while next(reversed(lengths.values())) > length:
                lengths.popitem()
    if len(kept) == len(line.moves):
        return line
    shorter = Line(line.stops[0][1])
    shorter.play(*kept)
    return shorter
