"""Moves, scores and counts in a player's words."""

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from .cards import DECK, Card
from .moves import DRAW, Move, MoveKind, Moves
from .position import Position
from .rules import Rules, Scoring


def in_words(position: Position, moves: Moves) -> str:
    """As in "Draw until the 7♥ shows, then put the 7♥ on the 8♠ in column 4"."""
    phrases, runs = [], [(move, len(list(repeats))) for move, repeats in groupby(moves)]
    for (move, count), (following, _) in pairwise([*runs, (DRAW, 0)]):
        after = position.play(*[move] * count)
        is_draw = move.kind is MoveKind.DRAW
        phrases.append(_draws(count, after, following) if is_draw else _phrase(position, move))
        position = after
    if len(phrases) > 1:
        phrases[-1] = f"then {phrases[-1]}"
    sentence = ", ".join(phrases)
    return sentence[:1].upper() + sentence[1:]


def narrated(position: Position, moves: Moves) -> str:
    """One card's move or a run of draws in words, with the card that it shows."""
    words, after = in_words(position, moves), position.play(*moves)
    if not moves[-1].moves_a_card:
        top = [card.symbol for card in after.waste[-1:] if card.is_known]
        return f"{words}: the {top[0]} shows" if top and top[0] not in words else words
    for (down, _), (down_after, _) in zip(position.columns, after.columns, strict=True):
        if down != down_after and down[-1].is_known:
            return f"{words}: the {down[-1].symbol} turns over"
    return words


def notation(moves: Moves) -> str:
    """Moves as they are typed, with a run of draws as ``draw*3``."""
    runs = ((move, len(list(repeats))) for move, repeats in groupby(moves))
    return " ".join(f"{move}*{count}" if count > 1 else str(move) for move, count in runs)


def heading_of(position: Position) -> str:
    """The rules, the pass and the score, as they stand over a board."""
    score = score_text(position.score, position.rules)
    return f"{position.rules}; pass {position.pass_number}; score {score}"


def winning(rules: Rules) -> str:
    """What a line does, as in "no line of play wins"."""
    return "meets the goal" if rules.goal else "wins"


def victory(rules: Rules) -> str:
    return "The goal is met" if rules.goal else "The game is won"


def missed_goal(position: Position) -> str:
    """For a game that has ended short of its goal's points."""
    score = score_text(position.score, position.rules)
    return f"The goal was missed: the game ended with its last card, at a score of {score}."


def skipped_after_end(count: int) -> str:
    return f"skipped {counted(count, 'move')} after the last card, with which a game ends"


def pass_text(position: Position) -> str:
    """As in "2", or "2 of 3" if the passes are limited."""
    passes = position.rules.passes
    return f"{position.pass_number}{'' if passes is None else f' of {passes}'}"


def cards_named(sentences: Iterable[str]) -> list[Card]:
    text = " ".join(sentences)
    return [card for card in DECK if card.symbol in text]


def score_text(score: float, rules: Rules, decimals: int = 0) -> str:
    unit = "$" if rules.scoring is Scoring.VEGAS else ""
    return f"{'-' if score < 0 else ''}{unit}{abs(score):.{decimals}f}"


def _draws(count: int, after: Position, following: Move) -> str:
    """A long run goes by where it ends, so that no one need count."""
    if count > 1 and following.kind is MoveKind.REDEAL:
        return "draw to the end of the stock"
    if count > 1 and after.waste[-1].is_known:
        return f"draw until the {after.waste[-1].symbol} shows"
    return "draw " + {1: "once", 2: "twice"}.get(count, f"{count} times")


def _phrase(position: Position, move: Move) -> str:
    if move.kind is MoveKind.REDEAL:
        return "turn the waste over"

    card, source = move.card, position.column_of(move.card)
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
    """As in "a, b and c"."""
    return last_gap.join(filter(None, [", ".join(phrases[:-1]), phrases[-1]]))


def percent(chance: float) -> str:
    """An estimate is never rounded to a certainty."""
    return "<1%" if chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:,.1f} s"


def counted(number: int, noun: str) -> str:
    """As in "1 move" and "1,200 moves"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
