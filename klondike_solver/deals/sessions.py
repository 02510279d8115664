"""A coaching session: all that the coach has been told, and the JSON in which that is saved."""

import dataclasses
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..game.cards import UNKNOWN, Card
from ..game.errors import PositionError, errors_begun_with
from ..game.game import Game, known_cards, with_lone_card_deduced
from ..game.moves import Move, length_of
from ..game.position import Position, cards_on_show, deck_of, seen_so_far
from ..game.rules import RuleOptions, Rules, Scoring
from ..game.scoring import has_payout, needs_points
from ..system.files import Json
from .formats import text
from .formats.catalogue import read_board
from .moves.past_the_end import skipped_after_end, up_to_last_card
from .parsing.json_text import SESSION_FORMAT, json_value, reading_saved, typed
from .parsing.lines import Notices, source_lines


class Aim(NamedTuple):
    """What the player's app does, and what the player wants besides the rules' goal."""

    may_undo: bool = False
    best_score: bool = False
    max_moves: int | None = None
    auto_home: bool = False  # the app sends cards home by itself

    def counts_every_move(self, rules: Rules) -> bool:
        """Whether it depends on the whole line, as standard points do, and not just on its end."""
        is_for_points = self.best_score and rules.scoring is Scoring.STANDARD
        return is_for_points or self.max_moves is not None or needs_points(rules)

    def keeps_winnings(self, rules: Rules) -> bool:
        """Whether no card may come back from a foundation, as its cost might never be made good."""
        return has_payout(rules) and not self.may_undo

    def is_met(self, game: Game) -> bool:
        is_short = self.max_moves is None or length_of(game.moves) <= self.max_moves
        return game.position.is_won and is_short


class CoachStep(NamedTuple):
    """One turn as it was played: the moves undone, the moves made, and the cards that turned."""

    undo: int
    moves: tuple[Move, ...]
    cards: tuple[Card, ...] | None = None  # None while the last step is waiting for them
    own: bool = False  # the player chose the moves
    followed: int = 0  # how many of those, from the first, the coach had advised or been given
    taken_back: int = 0  # how many, from the last, the player has chosen to undo

    def after(self, game: Game) -> Game:
        """The game once this step has been played."""
        game = game.undo(self.undo).play(*self.moves)
        return game if self.cards is None else game.told(self.cards)

    @property
    def is_played(self) -> bool:
        """False for a last step that has only been advised."""
        return self.own or self.cards is not None


class Session(NamedTuple):
    """The position that the coach was given, what it plays for, and every step since."""

    start: Position
    aim: Aim
    has_score: bool  # or else the start's score is not the player's, and none may be shown
    steps: tuple[CoachStep, ...] = ()
    ending: CoachStep | None = None  # the coach's last turn, which asks for no card

    @property
    def played_steps(self) -> tuple[CoachStep, ...]:
        """The steps, without a last one that has only been advised."""
        return tuple(step for step in self.steps if step.is_played)

    @property
    def taken_back(self) -> int:
        """How many moves the next turn must undo, as the player is taking back a mistake."""
        return self.played_steps[-1].taken_back if self.played_steps else 0

    def with_last(self, last: CoachStep) -> "Session":
        """The session with one more step, in place of any that is waiting for its cards."""
        return self._replace(steps=(*(each for each in self.steps if each.cards is not None), last))

    def replayed(self, steps: Iterable[CoachStep]) -> Game:
        """The game that some steps make from the start."""
        game = Game(with_lone_card_deduced(self.start), auto_home=self.aim.auto_home)
        for step in steps:
            game = step.after(game)
        return game


def seems_scored(start: Position) -> bool:
    """Whether a position's score can be taken for the player's. In mid-game, 0 means none."""
    is_implied = start.rules.scoring is Scoring.VEGAS or deck_of(start) is not None
    return is_implied or start.score != 0 or needs_points(start.rules)


_COUNTS = "followed", "taken_back"  # the keys of a step that are left out if they are 0


@dataclass
class _SavedStep:
    undo: int
    moves: list[str]
    cards: list[str] | None
    own: bool
    followed: int = 0
    taken_back: int = 0


@dataclass
class _SavedEnding:
    undo: int
    moves: list[str]


@dataclass
class _SavedSession:
    format: str
    version: int
    undo: bool
    start: list[str]
    steps: list[Any]  # each is read by itself, so that an error can give its number
    best_score: bool = False
    max_moves: int | None = None
    auto_home: bool = False
    has_score: bool | None = None
    ending: _SavedEnding | None = None


def session_json(session: Session) -> Json:
    """A session as JSON. The keys after `steps` are left out unless they are needed."""
    fields: Json = {
        "format": SESSION_FORMAT,
        "version": 1,
        "undo": session.aim.may_undo,
        "start": text.write(session.start).splitlines(),
        "steps": [_step_json(step) for step in session.steps],
    }
    if session.aim.best_score:
        fields["best_score"] = True
    if session.aim.max_moves is not None:
        fields["max_moves"] = session.aim.max_moves
    if session.aim.auto_home:
        fields["auto_home"] = True
    if session.has_score != seems_scored(session.start):
        fields["has_score"] = session.has_score
    if session.ending:
        fields["ending"] = vars(_SavedEnding(session.ending.undo, _texts(session.ending.moves)))
    return fields


def _step_json(step: CoachStep) -> Json:
    cards = None if step.cards is None else _texts(step.cards)
    fields = step._asdict() | {"moves": _texts(step.moves), "cards": cards}
    return {key: value for key, value in fields.items() if value or key not in _COUNTS}


def _texts(items: Iterable[Move | Card]) -> list[str]:
    return [str(item) for item in items]


def session_json_in(source: str) -> Any:
    """The JSON in a text that names the format of a session, or None for any other text."""
    lines = source_lines(source)
    is_json = any(line.text.startswith("{") for line in lines)
    if is_json and any(f'"{SESSION_FORMAT}"' in line.text for line in lines):
        return json_value(lines)
    return None


def read_session(fields: Any, rules: RuleOptions, notices: Notices) -> tuple[Session, Game]:
    """The session in some JSON, and its game as far as it was played. Every step is checked.

    `rules` override the session's own.
    """
    if not isinstance(fields, dict) or fields.get("format") != SESSION_FORMAT:
        raise PositionError("this is not a session that the coach has saved")
    trouble = "does not fit the given rules" if rules else "is damaged"
    with reading_saved("session", fields, trouble):
        saved = typed(_SavedSession, fields)
        if not (lines := source_lines("\n".join(saved.start))):
            raise PositionError("its start is empty")
        start = read_board(lines, rules, notices)
        aim = Aim(saved.undo, saved.best_score, saved.max_moves, saved.auto_home)
        has_score = seems_scored(start) if saved.has_score is None else saved.has_score
        session = Session(start, aim, has_score)
        reader = _StepReader(session.replayed([]))
        for number, step in enumerate(saved.steps, 1):
            with errors_begun_with(f"step {number}: "):
                reader.read(step)
        ending = None
        if saved.ending:
            with errors_begun_with("the ending: "):
                ending = CoachStep(saved.ending.undo, _moves_from(saved.ending.moves))
                ending.after(reader.game)
    if reader.moves_past_end:
        notices.add(skipped_after_end(reader.moves_past_end))
    return session._replace(steps=tuple(reader.steps), ending=ending), reader.game


def _moves_from(texts: Iterable[str]) -> tuple[Move, ...]:
    return tuple(map(Move.from_text, texts))


class _StepReader:
    """Reads a session's steps in order, and plays each one to check it."""

    def __init__(self, game: Game) -> None:
        self.game = game  # after the steps that have been played
        self.steps: list[CoachStep] = []
        self.moves_past_end = 0  # that the session has after the last card, and the game has not

    def read(self, fields: Any) -> None:
        if self.steps and self.steps[-1].cards is None:
            raise PositionError("the step before it has no cards")
        saved = typed(_SavedStep, fields)
        cards = None if saved.cards is None else tuple(map(Card.from_text, saved.cards))
        for key in _COUNTS:
            if not 0 <= getattr(saved, key) <= len(saved.moves):
                raise PositionError(f"{key} must be from 0 to its number of moves")
        moves = _moves_from(saved.moves)
        step = CoachStep(saved.undo, moves, cards, saved.own, saved.followed, saved.taken_back)
        if not self.game.auto_home:
            step = self._within_game(step)
        after = step.after(self.game)
        self.steps.append(step)
        if step.is_played:
            self.game = after

    def _within_game(self, step: CoachStep) -> CoachStep:
        """The step without any moves after the last card, and without the undoing of such moves."""
        undone_past_end = min(max(step.undo, 0), self.moves_past_end)
        undo = step.undo - undone_past_end
        kept = up_to_last_card(self.game.undo(undo).position, step.moves)
        self.moves_past_end += len(step.moves) - len(kept) - undone_past_end
        return step._replace(undo=undo, moves=kept)


def game_in_session(fields: Any, rules: RuleOptions, notices: Notices, plays_ending: bool) -> Game:
    """The game in a session's JSON, for a question that knows nothing of coaches."""
    session, _ = read_session(fields, rules, notices)
    game = game_of(session, plays_ending)
    if session.aim.auto_home:
        notices.add("this takes no account of the cards that your app will send home by itself")
    if session.aim.max_moves is not None:
        notices.add("this takes no account of the session's limit on moves")
    if not session.has_score:
        notices.add("no score was given, so any that is shown counts from the session's start")
    told = game
    while told.moves and UNKNOWN in cards_on_show(told.position) and not game.position.is_won:
        told = told.undo()
    if told is not game:
        notices.add("the last move is left out, as the card that it turned has not been given")
    return dataclasses.replace(told, undone=())


def game_of(session: Session, plays_ending: bool) -> Game:
    """The moves that stand at a session's end, and what the player remembered at each.

    It has every card that was learned, and any automatic move is among its moves.
    """
    steps = list(session.played_steps)
    start = session.replayed(steps).start
    if plays_ending and session.ending:
        steps.append(session.ending)

    game = Game(start, auto_home=session.aim.auto_home)
    seen = known_cards(seen_so_far(start))
    remembered = [seen]
    for step in steps:
        game = game.undo(step.undo)
        del remembered[len(game.spelled_out().moves) :]
        game = game.play(*step.moves)
        remembered += [seen] * (len(game.spelled_out().moves) + 1 - len(remembered))
        seen |= known_cards(seen_so_far(game.position))
    return Game(start, game.spelled_out().moves, remembered=tuple(remembered))
