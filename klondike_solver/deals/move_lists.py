"""Read a list of moves."""

from klondike_solver.deals.decoding import source_lines
from klondike_solver.deals.formats.draft import words_in
from klondike_solver.game.moves import Move
from klondike_solver.game.position import Position


def parse_moves(source: str, position: Position) -> list[Move]:
    """Read moves that start from `position`. An unreadable or illegal one raises `MoveError`."""
    words = [word for line in source_lines(source) for word in words_in(line.text)]
    position.play(*words)
    return [Move.from_text(word) for word in words]
