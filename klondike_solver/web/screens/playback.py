"""A solution that is being played back. The page keeps it, so that it stays on show."""

import dataclasses
from dataclasses import dataclass

from ...answers.blocks import Paragraph
from ...answers.questions import Answer
from ...deals.parsing.json_text import typed
from ...game.errors import KlondikeError
from ...game.game import Game
from ...game.moves import Moves, length_of
from ...game.wording import counted
from .display import Action, Button, Display, PanelText, Tap

_SPEEDS_MS = {"1×": 650, "2×": 320, "4×": 120, "½×": 1300}


@dataclass
class Solution:
    """What Solve has said. The game's whole `line` has its moves from the step `start` on."""

    line: list[str]
    start: int
    words: list[PanelText]
    speed: str = "1×"

    def __post_init__(self) -> None:
        if self.speed not in _SPEEDS_MS:  # notes come back from the page
            raise KlondikeError("there is no such speed")

    def show(self, display: Display, game: Game, has_words: bool) -> None:
        display.notes["solution"] = dataclasses.asdict(self)
        display.wait_ms = _SPEEDS_MS[self.speed]
        display.figures += f" · Move {length_of(game.moves)} of {_length_of_list(game)}"
        if game.position.is_won:
            display.ending = "Solved"
        if has_words:
            display.paragraphs += self.words

    def speed_button(self, is_playing: bool) -> Button:
        return Button(f"Speed {self.speed}", Action("speed", "playing" if is_playing else ""), "+")


def _length_of_list(game: Game) -> int:
    return length_of(game.moves + game.undone)


def keep_solution(tap: Tap, game: Game, answer: Answer) -> None:
    """Put an answer in the tap's notes. Its moves are those that the `game` could redo.

    For a lost game, the reason is left to Explain.
    """
    words = Display()
    for block in answer.words:
        if isinstance(block, Paragraph) and (block.lead or block.text):
            words.tell([block])
            if block.aside:  # which ends the headline
                break
    if before := length_of(game.moves):
        words.say(f"With the {counted(before, 'move')} before, that makes {_length_of_list(game)}.")
    line = [*map(str, game.moves + game.undone)]
    solution = Solution(line, len(game.moves), words.paragraphs)
    tap.note("solution", dataclasses.asdict(solution))


def solution_for(tap: Tap, line: Moves) -> Solution | None:
    """The solution in a tap's notes, if the game is still on its line."""
    if not tap.notes.get("solution"):
        return None
    solution = typed(Solution, tap.notes["solution"])
    return solution if solution.line == [*map(str, line)] else None


def change_speed(tap: Tap) -> None:
    """Give the solution in a tap's notes the next speed."""
    solution = typed(Solution, tap.notes.get("solution"))
    speeds = [*_SPEEDS_MS]
    solution.speed = speeds[(speeds.index(solution.speed) + 1) % len(speeds)]
    tap.note("solution", dataclasses.asdict(solution))
