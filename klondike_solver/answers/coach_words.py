"""The coach's turn in a player's words, in the parts that every screen shows."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from ..analysis.coaching.coach import Coach, after_turn, aim_of, before_turn, session_of
from ..analysis.coaching.turns import proof_in
from ..analysis.reasons import reason_for
from ..engine.limits import Verdict
from ..game.cards import DECK, UNKNOWN
from ..game.game import STOCK, Game
from ..game.moves import MoveKind, Moves
from ..game.position import Position
from ..game.rules import COLUMNS, Scoring
from ..game.scoring import needs_points
from ..game.wording import counted, listed, percent, score_text, win_words
from .blocks import Advice, Board, Paragraph, cut_short, paragraphs_of
from .mistakes import warning_of
from .questions import within

IF_GONE_HOME = "Give a card even if it went home by itself."

# By where the game is lost from.
_LOSSES = {
    "deal": "This deal is lost: no line of play {wins}, even from the start.",
    "start": "The game is lost from the position that you entered, if not before.",
    "here": "The game is lost from here.",
}
_MISSED_CHALLENGES = {  # a goal or a limit on moves, in a game that may still be winnable
    "deal": "No line of play {wins}, even from the start.",
    "start": "No line of play {wins} from the position that you entered.",
    "here": "No line of play {wins} from here.",
}
_FIRST_BOARDS = {
    "deal": "The board shows the deal, with all that you have seen.",
    "start": "The board shows the position that you entered, with all that you have seen.",
}


class TurnStep(NamedTuple):
    """One card's move or one run of draws, from a `position`, and any moves that follow unaided."""

    position: Position
    moves: Moves
    automatic: Moves
    done: int  # how many of the turn's moves have been made once this step has


class Loss(NamedTuple):
    """Why a game is lost, and the board that this is said of, with its stuck cards marked."""

    board: Board
    paragraphs: list[Paragraph]


class TurnWords(NamedTuple):
    """A turn in the parts that every screen shows, in this order."""

    warning: Paragraph | None  # of a mistake that the player has made
    gone_home: Paragraph | None  # on cards that were just told, and have gone home by themselves
    undoing: Paragraph | None  # what to take back first
    before: list[Paragraph]  # news of a win or a loss, ahead of the moves
    steps: list[TurnStep]  # A win's last cards home are summed up instead.
    after: list[Paragraph]  # how the game ends, if it does
    loss: Loss | None


def words_for_turn(coach: Coach, is_repeat: bool = False) -> TurnWords:
    """The coach's turn in words. If it `is_repeat`, the player may have acted on it already."""
    turn = coach.turn
    moves = turn.moves
    after = []
    if (last_moves := _last_moves_home(coach)) > 1:
        moves = moves[:-last_moves]
        rest = len(DECK) - sum(after_turn(coach).undo(last_moves).position.foundations)
        after.append(Paragraph(text=f"Now send the rest home: {counted(rest, 'card')}."))
    return TurnWords(
        _warning(coach),
        _gone_home(coach),
        _undoing(coach, is_repeat) if turn.undo else None,
        [*_news(coach)],
        [*_steps_of(before_turn(coach).undo(turn.undo), moves)],
        [*after, *_ending(coach)],
        _loss(coach),
    )


def _steps_of(before: Game, moves: Moves) -> Iterator[TurnStep]:
    game = before.play(*moves)
    first = len(before.moves)
    start = 0
    for done, move in enumerate(moves, 1):
        automatic = game.automatic_after(first + done)
        draws_on = done < len(moves) and not (move.moves_a_card or moves[done].moves_a_card)
        if automatic or not draws_on:
            yield TurnStep(game.positions[first + start], moves[start:done], automatic, done)
            start = done


def going_home(automatic: Moves) -> str:
    """A sentence on some automatic moves. Empty if there are none."""
    if not automatic:
        return ""
    cards = listed([move.card.symbol for move in automatic])
    return f"The {cards} {'go home by themselves' if automatic[1:] else 'goes home by itself'}."


def reason_for_step(coach: Coach, step: TurnStep) -> str:
    """Why to make one step of the turn, in a sentence."""
    ahead = coach.turn.moves[step.done - len(step.moves) :]
    line = Game(step.position, ahead, auto_home=aim_of(coach).auto_home).spelled_out().moves
    following = line[len(step.moves) :]
    if step.moves[0].moves_a_card or not following:
        return f"This {reason_for(step.position, line)}."
    if following[0].card in step.position.play(*step.moves).waste[-1:]:
        return f"This brings the {following[0].card.symbol} into reach."
    return "This gets the stock ready for later."


def chance_words(coach: Coach) -> str:
    """The turn's chance, like "64% without undo". Empty if there is none, or the game has ended."""
    turn = coach.turn
    if turn.chance is None or turn.outcome:
        return ""
    if not aim_of(coach).may_undo:
        return percent(turn.chance)
    return f"{percent(turn.chance)} without undo"


def _warning(coach: Coach) -> Paragraph | None:
    """A word on the player's mistake, with an offer to take it back unless the turn does that."""
    game = before_turn(coach)
    if not (mistake := coach.turn.mistake):
        return None
    warning = warning_of(game.positions[mistake.move - 1], mistake)
    is_undone_anyway = coach.turn.undo > len(game.moves) - mistake.move
    return warning if is_undone_anyway else warning._replace(advice=Advice.TAKE_BACK)


def _gone_home(coach: Coach) -> Paragraph | None:
    game = before_turn(coach)
    told = [card for step in session_of(coach).played_steps[-1:] for card in step.cards or ()]
    automatic = game.automatic_after(len(game.moves))
    for count, move in enumerate(automatic):
        if move.card in told:
            return Paragraph(text=going_home(automatic[count:]))
    return None


def _undoing(coach: Coach, is_repeat: bool) -> Paragraph:
    """What to undo, and why."""
    turn = coach.turn
    undone = coach.moves[-turn.undo :]
    is_take_back = turn.undo == session_of(coach).taken_back
    lead = "Take it back" if is_take_back else "Go back"
    if turn.restart:
        lead = "Restart the deal"
    lead += ", if you have not yet." if is_repeat else "."

    if is_repeat or is_take_back:
        reason = ""  # in a repeat, a card may have been put right since
    elif coach.start.rules.passes and not any(move.moves_a_card for move in coach.moves):
        reason = " Those draws were only to see the stock."
    elif turn.outcome:
        reason = " I know the cards now."
    elif coach.max_moves is not None or needs_points(coach.start.rules):
        reason = " There are more cards to find."
    else:
        reason = " No win is in sight from here."

    if turn.restart:
        how = "Play the same cards again from the beginning, and not a new game."
    elif undone == coach.moves and not is_take_back:
        how = f"Undo {counted(len(undone), 'move')}, all the way to where we began."
    else:
        how = _how_to_undo(undone, before_turn(coach).undo(turn.undo))
    return Paragraph(lead, f"{reason} {how}")


def _how_to_undo(undone: Moves, game: Game) -> str:
    """How to get back to a `game`. Programs count moves differently, so it says what will show."""
    position = game.position
    signs = []
    if card := next((move.card for move in undone if move.moves_a_card), None):
        if column := position.column_of(card):
            place = f"in column {column}"
        elif position.is_home(card):
            place = "on its foundation"
        elif card in position.waste:
            place = "on the waste"
        else:
            place = "in the stock" if card in position.stock else "face down"
        signs.append(f"the {card.symbol} is back {place}")
    if not undone[0].moves_a_card:
        if position.waste:
            signs.append(f"the {position.waste[-1].symbol} is on top of the waste")
        else:
            signs.append("the waste is empty")
    return f"Undo {counted(len(undone), 'move')}, until {listed(signs)}."


def _news(coach: Coach) -> Iterator[Paragraph]:
    """What the coach has found out: that the game is won, lost, or best cashed out."""
    turn = coach.turn
    position = coach.position
    wins = within(win_words(position.rules).wins, coach.max_moves)
    if turn.outcome == "won" and turn.moves:
        known = "Enough is" if position.unknown_cards else "Every card is"
        yield Paragraph(f"{known} known now, and this {wins}:", verdict=Verdict.WINNABLE)
    if turn.lost_from:
        is_challenge = position.rules.goal or coach.max_moves is not None
        loss = (_MISSED_CHALLENGES if is_challenge else _LOSSES)[turn.lost_from].format(wins=wins)
        text = " That is with cards going home by themselves." if aim_of(coach).auto_home else ""
        yield Paragraph(loss, text, Verdict.UNWINNABLE)
    if turn.outcome == "cashed out":
        yield Paragraph(
            "Cash out.", " No new card can turn unless one comes back from a foundation."
        )
    if turn.outcome == "cashed out" or turn.lost_from == "here":
        yield Paragraph(advice=Advice.ALLOW_UNDO)
    if turn.outcome in ("lost", "cashed out") and turn.moves:
        yield Paragraph(text="This gets what is still to be had:")


def _last_moves_home(coach: Coach) -> int:
    """How many moves at the end of a whole win only send cards home."""
    if coach.turn.outcome != "won" or coach.start.rules.goal:
        return 0
    backwards = reversed(coach.turn.moves)
    return len(list(takewhile(lambda move: move.kind is MoveKind.TO_FOUNDATION, backwards)))


def _ending(coach: Coach) -> Iterator[Paragraph]:
    """The score at which the game ends, if it does, and any limit that cut the turn short."""
    turn = coach.turn
    if turn.outcome:
        end = after_turn(coach).position
        score = []
        if session_of(coach).has_score:
            score.append(f"That ends with a score of {score_text(end.score, end.rules)}.")
        if turn.outcome == "won":
            yield from paragraphs_of(score)
            yield Paragraph(f"{win_words(end.rules).victory}.", verdict=Verdict.WINNABLE)
        elif turn.moves or turn.undo or end.rules.scoring is Scoring.VEGAS:
            yield Paragraph(text=" ".join(["Stop there.", *score]))
    if turn.limit:
        what = "There may be a better line" if turn.outcome else "I cannot tell how to go on"
        yield cut_short(f"{what}: ", turn.limit)
    proof = proof_in(turn)
    if aim_of(coach).auto_home and (turn.limit or (proof and proof.blames_auto_home)):
        yield Paragraph(advice=Advice.STOP_AUTO_HOME)


def _loss(coach: Coach) -> Loss | None:
    turn = coach.turn
    if not (turn.lost_from and (proof := proof_in(turn))):
        return None
    game = before_turn(coach)
    position = game.position if turn.lost_from == "here" else game.positions[0]
    first, *rest = proof.in_full.sentences
    paragraphs = [Paragraph("Why:", f" {first}"), *paragraphs_of(rest)]
    if position != after_turn(coach).position:
        caption = _FIRST_BOARDS.get(turn.lost_from, "The board is from before the last moves.")
        paragraphs.insert(0, Paragraph(text=caption))
    board = Board(position, proof.stuck, proof.in_full.named, session_of(coach).has_score)
    return Loss(board, paragraphs)


def cards_wanted(coach: Coach) -> str:
    """The question that asks for all of a turn's cards at once."""
    ask = coach.turn.ask
    columns = [place for place in ask if place != STOCK]
    drawn = ask.count(STOCK)
    if len(ask) == len(columns) == COLUMNS:
        return "Which are the seven face-up cards, from left to right?"

    parts = []
    if columns:
        parts.append(f"turned over in {listed(columns)}")
    is_top_known = UNKNOWN not in after_turn(coach).position.waste[-1:]
    if drawn and is_top_known:
        parts.append(
            f"came from the stock and {'are' if drawn > 1 else 'is'} covered (? if unseen)"
        )
    elif drawn > 1:
        parts.append("came from the stock (top one last, ? if covered)")
    elif drawn:
        parts.append("is on top of the waste")
    cards = f"{len(ask)} cards" if len(ask) > 1 else "card"
    return f"Which {cards} {', and then '.join(parts)}?"
