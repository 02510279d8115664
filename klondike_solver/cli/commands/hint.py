"""``klondike hint``."""

import click

from klondike_solver.analysis.hints import hint as analysis
from klondike_solver.analysis.hints.advice import Alternative, Hint
from klondike_solver.analysis.losses.proofs import Proof, brief_proof
from klondike_solver.analysis.wording import counted
from klondike_solver.cli import options
from klondike_solver.cli.printing import answers, board, losses, output
from klondike_solver.deals.saved_game import SavedGame
from klondike_solver.game.position import Position
from klondike_solver.search.limits import Limits
from klondike_solver.search.results import Verdict

_STANDINGS = {
    Verdict.WINNABLE: "This position can be won.",
    Verdict.UNWINNABLE: "This position is lost: no line of play wins.",
    Verdict.UNKNOWN: "Whether this position can be won is unknown: a limit was reached.",
}
_EFFECTS = {
    Verdict.WINNABLE: "keeps the win",
    Verdict.UNWINNABLE: "loses",
    Verdict.UNKNOWN: "unknown",
}


@click.command(short_help="Say what to play now.")
@options.position_options
@click.option("--fair", is_flag=True, help="Use only the cards that a player could have seen.")
@click.option("--best-score", is_flag=True, help="Play for points, and not for a short win.")
@options.limit_options
@options.json_option
def hint(game: SavedGame, fair: bool, best_score: bool, limits: Limits, as_json: bool) -> int:
    """Say what to play now, and how each other move would do.

    The position is --seed N, or a FILE (- for standard input). If any card is ??, the hint is
    fair: it is the move most likely to win, and --time-limit buys it a longer search.

    \b
    Examples:
      klondike hint --seed 2
      klondike hint --seed 2 --moves "8C:4 draw" --fair
    """
    position = game.position
    advice = analysis.hint(position, fair=fair, best_score=best_score, limits=limits)
    if best_score:
        output.note_floor(position)
    proof = brief_proof(position, advice.verdict, limits)
    if as_json:
        output.say_json(answers.hint_json(advice, position.rules) | answers.loss_json(proof))
    else:
        output.say(f"{board.board(analysis.view_for_hint(position, fair) or position)}\n")
        _say_hint(position, advice, proof)
    verdicts = [advice.verdict, *(each.verdict for each in advice.alternatives)]
    return output.LEFT_UNKNOWN if Verdict.UNKNOWN in verdicts else 0


def _say_hint(position: Position, advice: Hint, proof: Proof | None) -> None:
    if position.is_won:
        output.say(output.verdict_text(Verdict.WINNABLE, "The game is won."))
        return
    if advice.verdict:
        output.say(output.verdict_text(advice.verdict, _STANDINGS[advice.verdict]))
    losses.say_reason(proof)
    if advice.most_home is not None and advice.moves:
        output.say(
            f"At most {counted(advice.most_home, 'card')} can get home, and the hints lead there."
        )
    if not advice.moves:
        why = "the game is over" if advice.most_home is None else "no more cards can get home"
        output.say(f"No useful move is left: {why}.")
        return
    words = board.coloured(f"{advice.text}. This {advice.reason}.")
    output.say(f"{click.style('Hint:', bold=True)} {words}  {board.in_brackets(advice.moves)}")
    if advice.score is not None:
        output.say(
            f"That line ends with a score of {output.score_text(advice.score, position.rules)}."
        )
    if advice.winnable_share is not None:
        output.say(
            f"After it, {advice.winnable_share:.0%} of the possible layouts stay winnable. That is "
            "an upper bound on your chance:\nit assumes that you would then know every card."
        )
    if advice.alternatives and advice.verdict is not Verdict.UNWINNABLE:
        output.say(click.style("\nOther moves", bold=True))
        for each in advice.alternatives:
            words = f"{board.coloured(each.text)}  {board.in_brackets(each.moves)}"
            output.say(f"  {_label(each)}  {words}")
        if (advice.alternatives[0].winnable_share or 0) > (advice.winnable_share or 0):
            output.say(
                "\nA higher share can come from putting a choice off, or need a lucky guess later."
            )


def _label(alternative: Alternative) -> str:
    if alternative.winnable_share is not None:
        return f"{alternative.winnable_share:4.0%} winnable"
    verdict = alternative.verdict or Verdict.UNKNOWN
    return output.verdict_text(verdict, f"{_EFFECTS[verdict]:<13}")
