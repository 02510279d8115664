"""A fair review's mistakes and luck, in words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from ..analysis.mistakes import LABELS, LEAST_COSTS, Label, Mistake
from ..analysis.review import Review
from ..engine.limits import Verdict
from ..game.game import Game
from ..game.moves import Moves
from ..game.position import Position
from ..game.wording import counted, in_words, listed, narrated, percent, win_words
from .blocks import Block, Board, MoveTable, Paragraph, cut_short

_MOST_CARDS_IN_FULL = 2

_WITH_ARTICLE: dict[Label, str] = {
    "inaccuracy": "an inaccuracy",
    "mistake": "a mistake",
    "blunder": "a blunder",
}
_PLURALS: dict[Label, str] = {
    "inaccuracy": "inaccuracies",
    "mistake": "mistakes",
    "blunder": "blunders",
}


def every_move(game: Game, found: Review, chances: Sequence[float]) -> Iterator[Block]:
    """Each move with the chance after it, and then each marked move on the board as it was seen."""
    mistakes = {each.move: each for each in found.mistakes or ()}

    def row_for(number: int) -> int:
        """Draws in a row share one row of the table, unless they are marked."""
        is_plain_draw = not game.moves[number - 1].moves_a_card and number not in mistakes
        return 0 if is_plain_draw else number

    rows = [Paragraph(percent(chances[0]), "The start")]
    for _, group in groupby(range(1, len(chances)), row_for):
        numbers = list(group)
        first = numbers[0]
        last = numbers[-1]
        words = narrated(game.positions[first - 1], game.moves[first - 1 : last])
        text = f"{first}-{last}. {words}" if last > first else f"{last}. {words}"
        if last in mistakes:
            text += f"  <- {mistakes[last].label}"
        rows.append(Paragraph(percent(chances[last]), text))
    win = win_words(game.start.rules).win
    yield MoveTable(f"Your chance to {win} after each move, from what you could see", rows)
    yield Paragraph()

    for mistake in mistakes.values():
        heading, *details = about_mistake(game, mistake)
        yield heading
        yield Paragraph()
        yield Board(_seen_before(game, mistake))
        yield from details
        yield Paragraph()


def about_mistake(game: Game, mistake: Mistake) -> list[Paragraph]:
    """A heading for a marked move, and then the move, the better one, and why that is better."""
    before = _seen_before(game, mistake)
    heading = f"Move {mistake.move} was {_WITH_ARTICLE[mistake.label]}."
    return [
        Paragraph(heading, f" It cost {_points(_whole_points(mistake.cost))}."),
        Paragraph("Played:", f" {in_words(before, [mistake.played])}", moves=[mistake.played]),
        Paragraph("Better:", f" {_in_short(before, mistake.better)}", moves=mistake.better),
        Paragraph("Why:", f" {mistake.why}"),
    ]


def remark_on(game: Game, mistake: Mistake) -> Paragraph:
    """A marked move in one paragraph, whose `moves` are the better ones."""
    better = _in_short(_seen_before(game, mistake), mistake.better)
    text = f"It cost {_points(_whole_points(mistake.cost))}. Better: {better}. {mistake.why}"
    return Paragraph(f"{mistake.label.capitalize()}.", text, moves=mistake.better)


def warning_of(before: Position, mistake: Mistake) -> Paragraph:
    """A mistake that has just been made in the position `before`, while it can be taken back."""
    played = mistake.played
    move = f"Moving the {played.card.symbol}" if played.moves_a_card else f"That {played}"
    cost = f"It cost {_points(_whole_points(mistake.cost))} of your chance."
    if mistake.cost == 1:
        cost = f"It {win_words(before.rules).lost}."
    text = f" {cost} Better: {_in_short(before, mistake.better)}. {mistake.why}"
    return Paragraph(f"{move} was {_WITH_ARTICLE[mistake.label]}.", text, Verdict.UNWINNABLE)


def _seen_before(game: Game, mistake: Mistake) -> Position:
    """The position in which a marked move was made, as the player saw it."""
    return game.seen_after(mistake.move - 1)


def _in_short(before: Position, line: Moves) -> str:
    """A line in words. A long one is given by its cards alone."""
    cards = [move.card.symbol for move in line if move.moves_a_card]
    if len(cards) <= _MOST_CARDS_IN_FULL:
        return in_words(before, line)
    return f"Play the {listed(cards, ' and then the ')}"


def summary_of(found: Review) -> list[Paragraph]:
    """What the player's moves and the cards each did to the chance, or why that is not known.

    The figures are whole percentage points that add up, so luck takes up any rounding.
    """
    if found.mistakes is None or found.luck is None or not found.chances:
        if found.limit:
            return [cut_short("The moves have not been judged: ", found.limit)]
        return [
            Paragraph(text="The moves have not been judged: no chances are known for such a game.")
        ]

    first = found.chances[0]
    last = found.chances[-1]
    marked = sum(_whole_points(each.cost) for each in found.mistakes)
    change = round(100 * last) - round(100 * first)
    given_up = round(100 * (first + found.luck - last)) if found.luck else -change
    slips = max(given_up - marked, 0)
    luck = change + marked + slips

    if luck > 0:
        fortune = f"added {_points(luck)}"
        if marked + slips > 100 * first or luck > 100 * (1 - first):
            fortune += ", by giving back chances that your play gave up"
    elif luck < 0:
        fortune = f"took away {_points(-luck)}"
    else:
        fortune = "made no difference"
    total = (
        f" {round(100 * first)}% at the start, {'plus' if luck >= 0 else 'less'} {abs(luck)} for "
        f"luck, less {marked + slips} for play, leaves {round(100 * last)}%."
    )
    return [
        Paragraph("Your play:", f" {_skill(found.mistakes, marked, slips)}"),
        Paragraph("Your luck:", f" the cards that turned {fortune}."),
        Paragraph("In all:", total),
    ]


def _skill(mistakes: Sequence[Mistake], marked: int, slips: int) -> str:
    """How many moves have each mark, the points that they cost, and those lost in smaller slips."""
    counts = Counter(each.label for each in mistakes)
    worst_first = [label for label in reversed(LABELS) if counts[label]]
    if worst_first:
        marks = listed([counted(counts[label], label, _PLURALS[label]) for label in worst_first])
        text = f"{marks}, for {_points(marked)}."
    else:
        text = f"no one move cost as much as {_points(_whole_points(LEAST_COSTS[0]))}."
    if slips:
        text += f" Smaller slips added up to {_points(slips)}."
    return text


def _whole_points(cost: float) -> int:
    """A cost in percentage points. It is rounded down, so that it agrees with its label."""
    return int(100 * cost)


def _points(count: int) -> str:
    return counted(count, "percentage point")
