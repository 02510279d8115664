"""``klondike solve``."""

import click

from klondike_solver.analysis.wording import counted, instructions
from klondike_solver.cli import board, options, output
from klondike_solver.search import solver
from klondike_solver.search.results import Limits, Result, Verdict


@click.command(short_help="Decide whether a deal can be won, and show how.")
@options.position_options
@options.limit_options
@options.json_option
def solve(given: options.Given, limits: Limits, as_json: bool) -> int:
    """Decide whether a position can be won, and show the moves.

    The position is --seed N, or a FILE (- for standard input).

    \b
    Examples:
      klondike solve --seed 2
      klondike solve game.txt --draw 1 --moves "draw AS:F"
    """
    position = given.position
    result = solver.solve(position, limits=limits)
    if as_json:
        fields = {"verdict": result.verdict, "moves": result.moves, "length": result.length}
        output.say_json(fields | vars(result) | output.rules_json(position.rules))
    else:
        output.say(f"{board.board(position)}\n\n{_headline(result)}")
        for number, instruction in enumerate(instructions(position, result.moves), 1):
            output.say(("\n" if number == 1 else "") + board.numbered(number, instruction))
    return output.LEFT_UNKNOWN if result.verdict is Verdict.UNKNOWN else 0


def _headline(result: Result) -> str:
    verdict = output.verdict_text(result.verdict, result.verdict.capitalize())
    cost = f"({counted(result.nodes, 'node')}, {output.duration(result.seconds)})"
    if result.verdict is Verdict.WINNABLE:
        meaning = f" in {counted(result.length, 'move')}, for a score of {result.score}."
    elif result.verdict is Verdict.UNWINNABLE:
        meaning = ": no line of play wins, even with every card known."
    else:
        meaning = f": {output.limit_advice(result.limit)}."
    return f"{verdict}{meaning} {click.style(cost, dim=True)}"
