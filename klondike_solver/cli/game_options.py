"""The game that a command's options name: a seed, a file or typed cards, and any moves."""

from typing import NamedTuple

import click

from ..deals.shuffles import seeded_game
from ..game.game import Game
from ..game.rules import RuleOptions


class GameOptions(NamedTuple):
    """What the options for a position say, before any of it is read."""

    file: tuple[str, ...]  # the words in the place of FILE: one name, or some typed cards
    seed: str | None
    shuffle: str
    moves: tuple[str, ...]
    moves_file: str | None
    rules: RuleOptions

    @property
    def is_given(self) -> bool:
        """Whether any option names a position or moves. Some commands can do without."""
        return bool(self.file or self.moves) or self.seed is not None or self.moves_file is not None

    def read(self, plays_solution: bool = False) -> Game:
        """Deal the seed or read the file, and play any moves.

        With `plays_solution`, a file that holds a solver's output has its solution played too,
        unless ``--moves`` or ``--moves-file`` is given.
        """
        source = click.get_current_context().get_parameter_source("shuffle")
        shuffle = self.shuffle if source is click.core.ParameterSource.COMMANDLINE else None
        self._refuse_clashes(shuffle)
        game = None if self.seed is None else seeded_game(self.seed, shuffle, self.rules)
        if game and not self.moves and self.moves_file is None:
            return game
        from . import game_files  # and with it, every format's reader

        has_moves_in_same_file = self.file == (self.moves_file,)
        if has_moves_in_same_file and (
            whole := game_files.solved_game_in(self.file[0], self.rules)
        ):
            return whole
        if self.file:
            has_other_moves = bool(self.moves or self.moves_file)
            game = game_files.game_in(self.file, self.rules, plays_solution and not has_other_moves)
        if self.moves_file is not None and game:
            game = game_files.with_moves_file(game, self.moves_file)
        elif self.moves_file is not None:
            game = game_files.solved_game_in(self.moves_file, self.rules)
        if not game:
            raise click.UsageError(
                "give a position: --seed N, a file, seven face-up cards, or - for standard input"
            )
        return game_files.with_typed_moves(game, self.moves) if self.moves else game

    def _refuse_clashes(self, shuffle: str | None) -> None:
        if self.file and self.seed is not None:
            raise click.UsageError("give a file or --seed, not both")
        if self.seed is None and shuffle is not None:
            raise click.UsageError("--shuffle goes with --seed")
        if self.moves and self.moves_file is not None:
            raise click.UsageError("give --moves or --moves-file, not both")
        if self.file == ("-",) and self.moves_file == "-":
            raise click.UsageError("standard input can give the position or the moves, not both")
