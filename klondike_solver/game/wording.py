"""Moves, scores and counts in a player's words."""

from collections.abc import Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from .cards import Card
from .moves import DRAW, REDEAL, Move, MoveKind, Moves, length_of
from .position import Position
from .rules import Rules, Scoring


def in_words(position: Position, moves: Moves) -> str:
    """Moves as a sentence: "Draw until the 7♥ shows, then put the 7♥ on the 8♠ in column 4"."""
    return capitalised(as_clause(position, moves))


def as_clause(position: Position, moves: Moves) -> str:
    """Moves in words that can stand inside a sentence, like "put the 7♥ on the 8♠ in column 4"."""
    phrases = []
    for move, count, following in _runs(moves):
        after = position.play(*[move] * count)
        if move.kind is not MoveKind.DRAW:
            phrases.append(_phrase(position, move))
        elif card := _card_drawn_to(count, after, following):
            phrases.append(f"draw until the {card.symbol} shows")
        else:
            phrases.append(_draws(count, following))
        position = after
    if len(phrases) > 1:
        phrases[-1] = f"then {phrases[-1]}"
    return ", ".join(phrases)


def narrated(position: Position, moves: Moves) -> str:
    """One card's move, or one run of draws, in words. It ends with any card that this shows."""
    words = in_words(position, moves)
    after = position.play(*moves)
    if not moves[-1].moves_a_card:
        last, count, _ = _runs(moves)[-1]
        is_named_already = last == DRAW and _card_drawn_to(count, after, None)
        if after.waste and after.waste[-1].is_known and not is_named_already:
            return f"{words}: the {after.waste[-1].symbol} shows"
        return words
    for (down, _), (down_after, _) in zip(position.columns, after.columns, strict=True):
        if down != down_after and down[-1].is_known:
            return f"{words}: the {down[-1].symbol} turns over"
    return words


def _runs(moves: Moves) -> list[tuple[Move, int, Move | None]]:
    """Each move, how many times in a row it is made, and the move that follows those."""
    runs = [(move, len(list(repeats))) for move, repeats in groupby(moves)]
    following = [move for move, _ in runs[1:]]
    return [(move, count, later) for (move, count), later in zip_longest(runs, following)]


def notation(moves: Moves) -> str:
    """Moves as they are typed, with a run of draws as ``draw*3``."""
    return " ".join(
        f"{move}*{count}" if count > 1 else str(move) for move, count, _ in _runs(moves)
    )


def name_of_move(moves: Moves, place: int, numbers_redeals: bool) -> str:
    """A move by its `place` in a list, from 1, as in "move 12".

    Unless the list `numbers_redeals`, those are not counted.
    """
    if numbers_redeals:
        return f"move {place}"
    name = f"move {length_of(moves[:place])}"
    return f"the redeal after {name}" if moves[place - 1] == REDEAL else name


def heading_of(position: Position, has_score: bool = True) -> str:
    """The rules, the pass and any score, as they stand over a board."""
    heading = f"{position.rules}; pass {position.pass_number}"
    if not has_score:
        return heading
    return f"{heading}; score {score_text(position.score, position.rules)}"


class WinWords(NamedTuple):
    """The phrases that differ between winning a whole game and meeting a goal."""

    subject: str  # "this game", as in "this game can be won"
    won: str
    win: str  # as in "your chance to win"
    wins: str  # as in "no line of play wins"
    keeps: str  # what a move does that does not lose
    lose: str  # what a knot would do
    lost: str  # what a losing move did
    victory: str


_FOR_GAME = WinWords(
    subject="this game",
    won="won",
    win="win",
    wins="wins",
    keeps="keeps the win",
    lose="lose the game",
    lost="lost the game",
    victory="The game is won",
)
_FOR_GOAL = WinWords(
    subject="the goal",
    won="met",
    win="meet the goal",
    wins="meets the goal",
    keeps="keeps the goal in reach",
    lose="put the goal out of reach",
    lost="put the goal out of reach",
    victory="The goal is met",
)


def win_words(rules: Rules) -> WinWords:
    return _FOR_GOAL if rules.goal else _FOR_GAME


def missed_goal(position: Position) -> str:
    """The sentence for a game that has ended short of its goal's points."""
    score = score_text(position.score, position.rules)
    return f"The goal was missed: the game ended with its last card, at a score of {score}."


def pass_text(position: Position) -> str:
    """The number of the pass, as in "2", or "2 of 3" if the passes are limited."""
    if position.rules.passes is None:
        return str(position.pass_number)
    return f"{position.pass_number} of {position.rules.passes}"


def score_text(score: float, rules: Rules, decimals: int = 0) -> str:
    unit = "$" if rules.scoring is Scoring.VEGAS else ""
    return f"{'-' if score < 0 else ''}{unit}{abs(score):.{decimals}f}"


def _card_drawn_to(count: int, after: Position, following: Move | None) -> Card | None:
    """The card by which to describe a run of draws, so that no one need count them, if any."""
    if count > 1 and following != REDEAL and after.waste[-1].is_known:
        return after.waste[-1]
    return None


def _draws(count: int, following: Move | None) -> str:
    if count == 1:
        return "draw once"
    if following == REDEAL:
        return "draw to the end of the stock"
    return "draw twice" if count == 2 else f"draw {count} times"


def _phrase(position: Position, move: Move) -> str:
    if move.kind is MoveKind.REDEAL:
        return "turn the waste over"

    card = move.card
    source = position.column_of(move.card)
    if move.kind is MoveKind.TO_FOUNDATION:
        origin = f"column {source}" if source else "the waste"
        return f"move the {card.symbol} from {origin} to its foundation"

    target = position.columns[move.column - 1].face_up
    where = f"the {target[-1].symbol} in column" if target else "empty column"
    where += f" {move.column}"
    if source:
        run = position.columns[source - 1].face_up
        riders = len(run) - 1 - run.index(card)
        extra = {0: "", 1: " and the card on it"}.get(riders, f" and the {riders} cards on it")
        return f"move the {card.symbol}{extra} from column {source} to {where}"
    if position.is_home(card):
        return f"bring the {card.symbol} back from its foundation to {where}"
    return f"put the {card.symbol} {'on' if target else 'in'} {where}"


def listed(phrases: Sequence[str], last_gap: str = " and ") -> str:
    """Phrases as a list in a sentence, like "a, b and c"."""
    return last_gap.join(filter(None, [", ".join(phrases[:-1]), phrases[-1]]))


def percent(chance: float) -> str:
    """A chance from 0 to 1 as a whole percentage. An estimate is never rounded to a certainty."""
    if chance < 0.01:
        return "<1%"
    if 0.99 < chance < 1:
        return ">99%"
    return f"{chance:.0%}"


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:,.1f} s"


def counted(number: int, noun: str, plural: str = "") -> str:
    """As in "1 move" and "1,200 moves". Give the `plural` if it is more than an added s."""
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {plural or noun + 's'}"


def capitalised(text: str) -> str:
    """The text with a capital first letter. Unlike `str.capitalize`, it leaves the rest alone."""
    return text[:1].upper() + text[1:]


def as_sentence(clause: str) -> str:
    """A clause with a capital letter and a full stop."""
    return f"{capitalised(clause)}."
