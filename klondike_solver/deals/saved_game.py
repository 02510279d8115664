"""A saved game: where it began, and every move since."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from klondike_solver.deals.files.json_text import json_value
from klondike_solver.deals.files.lines import SourceLine, source_lines
from klondike_solver.deals.files.notices import Notices
from klondike_solver.deals.formats import text
from klondike_solver.deals.formats.catalogue import read_board
from klondike_solver.deals.parsing import rule_lines
from klondike_solver.deals.parsing.titles import suggestion
from klondike_solver.game.errors import KlondikeError, PositionError, quoted
from klondike_solver.game.moves import Move
from klondike_solver.game.position import Position
from klondike_solver.game.rules import RuleOptions

MARK = "klondike-solver saved game"
VERSION = 1

_KEYS = ("format", "version", "seed", "shuffle", "start", "moves", "undone")


class SavedGame(NamedTuple):
    """A game, with the moves that redo would make, and what to call it."""

    start: Position
    moves: tuple[Move, ...] = ()
    undone: tuple[Move, ...] = ()
    seed: int | None = None
    shuffle: str | None = None

    @property
    def position(self) -> Position:
        """The position that the game has reached."""
        return self.start.play(*self.moves)


def is_saved_game(lines: Sequence[SourceLine]) -> bool:
    """Whether these lines claim to be a saved game."""
    is_json = any(line.text.startswith("{") for line in lines)
    return is_json and any(f'"{MARK}"' in line.text for line in lines)


def write(game: SavedGame) -> str:
    """A game as JSON."""
    fields = {"format": MARK, "version": VERSION, "seed": game.seed, "shuffle": game.shuffle}
    start = text.write(game.start).splitlines()
    moves = {name: [*map(str, getattr(game, name))] for name in ("moves", "undone")}
    return json.dumps(fields | {"start": start} | moves, indent=1) + "\n"


def read(lines: Sequence[SourceLine], rules: RuleOptions, notices: Notices) -> SavedGame:
    """Read a game, and check every move. The given rules override the saved ones."""
    if not lines[0].text.startswith("{"):
        raise lines[0].error("a saved game starts with {; remove this line")
    fields = json_value(lines)
    version = fields.get("version")
    if version != VERSION:
        is_newer = isinstance(version, int) and version > VERSION
        cause = "needs a newer klondike-solver" if is_newer else "has no known version"
        raise PositionError(f"the saved game {cause}")
    for key in fields:
        if key not in _KEYS:
            _unknown_key(key, lines, notices)
    seed, shuffle = fields.get("seed"), fields.get("shuffle")
    try:
        if not isinstance(seed, int | None) or not isinstance(shuffle, str | None):
            raise PositionError("its seed cannot be read")
        start_lines = list(source_lines("\n".join(_strings(fields, "start"))))
        start = read_board(start_lines, rules, notices)
        moves, undone = (
            tuple(map(Move.from_text, _strings(fields, k))) for k in ("moves", "undone")
        )
        start.play(*moves, *undone)
    except KlondikeError as error:
        problem = "does not fit the given rules" if rules else "is damaged"
        raise PositionError(f"the saved game {problem}: {error}") from None
    return SavedGame(start, moves, undone, seed, shuffle)


def _unknown_key(key: str, lines: Sequence[SourceLine], notices: Notices) -> None:
    """Skip a key, such as a note. One that may be a rule, or misspelt, is refused."""
    line = next((line for line in lines if key in line.text), lines[0])
    if rule_lines.is_rule_line(SourceLine(0, key)):
        raise line.error(f"unknown key {quoted(key)}; a saved game's rules go in 'start'")
    if guess := suggestion(key, _KEYS):
        raise line.error(f"unknown key {quoted(key)}{guess}")
    notices.add(f"{line.place}: skipped the unknown key {quoted(key)}", with_rules=True)


def _strings(fields: dict[str, Any], key: str) -> list[str]:
    value = fields.get(key)
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise PositionError(f'"{key}" must be a list of strings')
    return value
