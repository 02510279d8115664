"""``klondike check``."""

import click

from klondike_solver.analysis.losses import checking
from klondike_solver.analysis.losses.explanation import Explanation
from klondike_solver.analysis.wording import counted
from klondike_solver.cli import options
from klondike_solver.cli.game_input import parsed_file
from klondike_solver.cli.printing import answers, board, output
from klondike_solver.search.limits import Limits
from klondike_solver.search.results import Verdict

_STATUSES = {True: 0, False: output.NOT_VALID, None: output.LEFT_UNKNOWN}


@click.command(short_help="Check a proof that a game is lost.")
@click.argument("file", type=options.FILE)
@options.limits_with(checking.USUAL_MEMORY)
@options.json_option
def check(file: str, limits: Limits, as_json: bool) -> int:
    """Check the knot that explain --json wrote to FILE (- for standard input).

    It tries every line of the knot's game in plain Python, and uses nothing of the solver.
    Exit status: 0 valid, 1 not valid, 3 too large for the limits.

    \b
    Example:
      klondike explain --seed 15 --json | klondike check -
    """
    position, knot = parsed_file(file, checking.read_proof)
    claim = Explanation(verdict=Verdict.UNWINNABLE, position=position, knot=knot)
    result = checking.check(claim, limits=limits)
    if as_json:
        output.say_json(answers.fields_json(result, position.rules))
        return _STATUSES[result.valid]

    output.say(f"{board.board(position, knot.cards)}\n")
    states = counted(result.states, "state")
    if result.valid:
        name = click.style("Valid", fg="green", bold=True)
        output.say(f"{name}: this position is lost. The knot's game has {states}, and no win.")
    elif result.valid is None:
        name = click.style("Not finished", fg="yellow", bold=True)
        output.say(f"{name} after {states}; raise --max-nodes, --time-limit or --memory.")
    else:
        name = click.style("Not valid", fg="red", bold=True)
        output.say(f"{name}: {result.reason}. This proves nothing about the position.")
    return _STATUSES[result.valid]
