"""Call the kernel's own functions, as ordinary Python."""

import ctypes

import klondike_solver as ks
from klondike_solver.engine.packing import next_line, packed_game, packed_line
from klondike_solver.kernel.board.variant import use_variant
from klondike_solver.kernel.memory import FIXED_SIZE, Memory, begin_call
from klondike_solver.kernel.plain.game import PlainGame
from klondike_solver.kernel.plain.moves import Moves
from klondike_solver.kernel.plain.positions import read_game
from klondike_solver.kernel.protocol import PackedGame

_SIZE = FIXED_SIZE + (1 << 20)


def new_memory():
    memory = Memory.from_buffer(ctypes.create_string_buffer(_SIZE))
    begin_call(memory, _SIZE, 0, 0)
    return memory


def game_of(position):
    """A position as a plain game. Its variant is then the one in play."""
    rules = position.rules
    use_variant([*ks.Spaces].index(rules.spaces), [*ks.Build].index(rules.build))
    game = PlainGame()
    read_game(PackedGame.from_buffer_copy(packed_game(position)), game)
    return game


def numbers_of(moves):
    return memoryview(packed_line(moves)).cast("h").tolist()[1:]


def line_of(moves):
    line = Moves(length=len(moves))
    line.moves[: len(moves)] = numbers_of(moves)
    return line


def moves_in(line):
    return next_line(iter([line.length, *line.moves[: line.length]]))
