"""The commands that ask one question about one game."""

from pathlib import Path

import click

from ... import answers
from ...engine.limits import CHECKER_MEMORY, Limits
from ...engine.solving import SHORTEST_MEMORY, SHORTEST_SECONDS
from .. import options, output, showing
from ..game_options import GameOptions
from ..options import flag, stacked

_LIMITS_AND_JSON = stacked(options.limit_options(), options.json_as())
_HTML_LIMITS_AND_JSON = stacked(options.html_option, _LIMITS_AND_JSON)


@click.command(short_help="Decide whether a deal can be won, and show how.")
@options.position_options
@flag("--quick", "Give the first win found, however long.")
@flag(
    "--shortest",
    f"Look for the shortest win, by default for {SHORTEST_SECONDS:.0f} s in {SHORTEST_MEMORY} MiB. "
    "Ctrl-C gives the best so far.",
)
@flag(
    "--best-score",
    "Play for the score. In a lost game the line stops where it scores most. "
    "--time-limit buys a longer search.",
)
@options.max_moves_option
@flag("--step", "Show the board after each move, forwards or back.")
@_HTML_LIMITS_AND_JSON
def solve(
    game: GameOptions,
    quick: bool,
    shortest: bool,
    best_score: bool,
    max_moves: int | None,
    step: bool,
    html: Path | None,
    limits: Limits,
    as_json: bool,
) -> int:
    """Decide whether a position can be won, and show a short way to win it.

    The position is --seed N, or a FILE (- for standard input).

    \b
    Examples:
      klondike solve --seed 2
      klondike solve --seed 2 --html win.html
      klondike solve --seed 2 --goal "3 jacks" --max-moves 110
      klondike solve game.txt --draw 1 --shortest --time-limit 10
      klondike solve --seed 22 --draw 1 --scoring vegas --best-score
    """
    if step and as_json:
        raise click.UsageError("give --step or --json, not both")
    question = answers.SolveQuestion(game.read(), limits, quick, shortest, best_score, max_moves)
    return showing.show(question.answer(), as_json, html, step)


@click.command(short_help="Say what to play now.")
@options.position_options
@flag("--fair", "Use only the cards that a player could have seen.")
@flag("--best-score", "Play for points. Make all of a hint's moves before you ask again.")
@options.max_moves_option
@_LIMITS_AND_JSON
def hint(
    game: GameOptions,
    fair: bool,
    best_score: bool,
    max_moves: int | None,
    limits: Limits,
    as_json: bool,
) -> int:
    """Say what to play now, and how each other move would do.

    The position is --seed N, or a FILE (- for standard input). If any card is ??, the hint is
    fair: it uses every card that you have typed and guesses at the rest, and --time-limit buys it
    a longer search.

    \b
    Examples:
      klondike hint --seed 2
      klondike hint --seed 2 --moves "8C:4 draw" --fair
    """
    question = answers.HintQuestion(game.read(), limits, fair, best_score, max_moves)
    return showing.show(question.answer(), as_json)


@click.command(short_help="Say why a game is lost.")
@options.position_options
@flag("--full", "Give the reason for each card that is stuck, and not just for the first.")
@options.html_option
@options.limit_options(options.MEMORY_WITH_CHECKER)
@options.json_as()
def explain(game: GameOptions, full: bool, html: Path | None, limits: Limits, as_json: bool) -> int:
    """Show the cards that block each other in a lost game, and say how.

    The position is --seed N, or a FILE (- for standard input). It may have ?? in it.

    \b
    Examples:
      klondike explain --seed 15
      klondike explain --seed 15 --json | klondike check -
    """
    return showing.show(answers.ExplainQuestion(game.read(), limits, full).answer(), as_json, html)


@click.command(short_help="Check a proof that a game is lost.")
@click.argument("file", type=options.FILE)
@flag("--plain", "Run the checker as ordinary Python: far slower, but with no compiler to trust.")
@options.limit_options(CHECKER_MEMORY)
@options.json_as()
def check(file: str, plain: bool, limits: Limits, as_json: bool) -> int:
    """Check the knot that explain --json wrote to FILE (- for standard input).

    It tries every line of the knot's game, and uses nothing of the solver. Each state of
    that game counts as a node.

    Exit status: 0 valid, 1 not valid, 3 too large for the limits.

    \b
    Example:
      klondike explain --seed 15 --json | klondike check -
    """
    answer = answers.CheckQuestion(file, limits, plain).answer()
    return showing.show(answer, as_json) or (0 if answer.fields["valid"] else output.NOT_VALID)


@click.command(short_help="Find the move that lost a game, or mark every mistake.")
@options.position_options
@flag("--fair", "Judge every move by what the player could see, and tell skill from luck.")
@_HTML_LIMITS_AND_JSON
def review(game: GameOptions, fair: bool, html: Path | None, limits: Limits, as_json: bool) -> int:
    """Find the move that lost a game, and say whether it was a mistake or bad luck.

    The game starts from --seed N, or a FILE (- for standard input). Moves are counted from 1,
    with every draw and redeal.

    \b
    Examples:
      klondike review --seed 2 --moves "8C:4 9C:5 draw 7H:2"
      klondike review --seed 2 --moves "8S:4 draw" --fair --html review.html
    """
    question = answers.ReviewQuestion(game.read(plays_solution=True), limits, fair)
    return showing.show(question.answer(), as_json, html)


@click.command(short_help="Say how hard a deal is, and give its par.")
@options.position_options
@_LIMITS_AND_JSON
def grade(game: GameOptions, limits: Limits, as_json: bool) -> int:
    """Grade a position by how often an ordinary player wins it, and give its par.

    Par is the length of a short win, and the best score that we find. The position is --seed N, or
    a FILE (- for standard input).

    \b
    Example:
      klondike grade --seed 2 --draw 1
    """
    return showing.show(answers.GradeQuestion(game.read(), limits).answer(), as_json)


@click.command(short_help="Check moves, and give the score and the position reached.")
@options.position_options
@options.html_option
@options.json_as()
def replay(game: GameOptions, html: Path | None, as_json: bool) -> int:
    """Check that moves are legal, and give the score and the position that they reach.

    The game starts from --seed N, or a FILE (- for standard input), which may be a saved game.
    The moves may be ours, Klondike-Solver's, MinimalKlondike's, or what solve printed.

    \b
    Examples:
      klondike replay --seed 2 --moves "8C:4 draw 7H:2"
      klondike solve --seed 2 | klondike replay -
    """
    return showing.show(
        answers.ReplayQuestion(game.read(plays_solution=True)).answer(), as_json, html
    )
