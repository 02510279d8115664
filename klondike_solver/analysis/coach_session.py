"""A coaching session: all that the coach has been told, and the JSON in which that is saved."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..deals.formats import text
from ..deals.games import parse_position
from ..deals.moves.past_the_end import skipped_after_end, up_to_last_card
from ..deals.parsing.json_text import SESSION_FORMAT, json_value, reading_saved, typed
from ..deals.parsing.lines import source_lines
from ..engine.solving import expect_max_moves
from ..game.cards import Card
from ..game.errors import PositionError, errors_begun_with
from ..game.game import Game, with_lone_card_deduced
from ..game.moves import Move
from ..game.position import Position
from ..system.files import Json
from .coach_turns import Aim

_log = logging.getLogger(__name__)


class CoachStep(NamedTuple):
    """One turn as it was played: the moves undone, the moves made, and the cards that turned."""

    undo: int
    moves: tuple[Move, ...]
    cards: tuple[Card, ...] | None = None  # None while the last step is waiting for them
    own: bool = False  # the player chose the moves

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
    steps: tuple[CoachStep, ...]


@dataclass
class _SavedStep:
    undo: int
    moves: list[str]
    cards: list[str] | None
    own: bool


@dataclass
class _SavedSession:
    format: str
    version: int
    undo: bool
    start: list[str]
    steps: list[Any]  # each is read by itself, so that an error can give its number
    best_score: bool = False
    max_moves: int | None = None


def session_json(session: Session) -> Json:
    """A session as JSON. The best score and a limit on moves are left out unless they are set."""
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
    return fields


def _step_json(step: CoachStep) -> Json:
    cards = None if step.cards is None else _texts(step.cards)
    return vars(_SavedStep(step.undo, _texts(step.moves), cards, step.own))


def _texts(items: Iterable[Move | Card]) -> list[str]:
    return [str(item) for item in items]


def session_json_in(source: str) -> Any:
    """The JSON in a text that names the format of a session, or None for any other text."""
    lines = source_lines(source)
    if any(f'"{SESSION_FORMAT}"' in line.text for line in lines):
        return json_value(lines)
    return None


def read_session(fields: Any) -> tuple[Session, Game]:
    """The session in some JSON, and its game as far as it was played. Every step is checked."""
    if not isinstance(fields, dict) or fields.get("format") != SESSION_FORMAT:
        raise PositionError("this is not a session that the coach has saved")
    with reading_saved("session", fields):
        saved = typed(_SavedSession, fields)
        start = parse_position("\n".join(saved.start))
        expect_max_moves(saved.max_moves, start.rules)
        reader = _StepReader(Game(with_lone_card_deduced(start)))
        for number, step in enumerate(saved.steps, 1):
            with errors_begun_with(f"step {number}: "):
                reader.read(step)
    if reader.moves_past_end:
        _log.warning("The session: %s.", skipped_after_end(reader.moves_past_end))
    aim = Aim(saved.undo, saved.best_score, saved.max_moves)
    return Session(start, aim, tuple(reader.steps)), reader.game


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
        moves = tuple(map(Move.from_text, saved.moves))
        step = self._within_game(CoachStep(saved.undo, moves, cards, saved.own))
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
