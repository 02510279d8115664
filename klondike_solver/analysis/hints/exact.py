"""Hints for a position in which every card is known."""

import dataclasses

from klondike_solver.analysis.hints.advice import Alternative, Hint
from klondike_solver.analysis.hints.perfect_player import PerfectPlayer
from klondike_solver.analysis.hints.reasons import reason_for
from klondike_solver.analysis.wording import in_words
from klondike_solver.game.moves import Move
from klondike_solver.game.position import Position
from klondike_solver.game.rules import Scoring
from klondike_solver.search.limits import Limits
from klondike_solver.search.lines.plays import all_plays, first_play, nearest_progress
from klondike_solver.search.lines.progress import opening_for_points
from klondike_solver.search.results import Verdict

_NODES_FOR_ALTERNATIVE = 2_000_000
_BEST_FIRST = [Verdict.WINNABLE, Verdict.UNKNOWN, Verdict.UNWINNABLE]


def exact_hint(position: Position, limits: Limits, for_score: bool) -> Hint:
    """The start of a win, or of getting the most cards home, and how each other move does."""
    if position.is_won:
        return Hint(mode="exact", moves=(), text="", reason="", verdict=Verdict.WINNABLE)
    player = PerfectPlayer(limits)
    verdict, most_home = player.verdict(position), None
    for_points = for_score and position.rules.scoring is Scoring.STANDARD
    if verdict is Verdict.UNWINNABLE:
        line, best = player.homeward_line(position), player.most_home(position)
        most_home = best.cards if best.is_proved else None
    elif verdict is Verdict.UNKNOWN:
        line = []
    elif for_points:
        line = player.scoring_line(position) or player.winning_line(position)
    else:
        line = player.winning_line(position)
    if not line and most_home is None:
        line = useful_line(position)
    end = position.play(*line)
    moves = opening_for_points(position, line) if for_points and end.is_won else first_play(line)
    last_play = max((at + 1 for at, move in enumerate(moves[:-1]) if move.moves_a_card), default=0)

    alternatives = [
        Alternative(
            moves=play,
            text=in_words(position, play),
            verdict=verdict
            if verdict is Verdict.UNWINNABLE
            else player.verdict(position.play(*play), _NODES_FOR_ALTERNATIVE),
        )
        for play in all_plays(position)
        if play != moves
    ]
    alternatives.sort(key=lambda each: _BEST_FIRST.index(each.verdict or Verdict.UNKNOWN))
    return Hint(
        mode="exact",
        moves=moves,
        text=in_words(position, moves),
        reason=reason_for(position.play(*moves[:last_play]), line[last_play:]) if line else "",
        verdict=verdict,
        most_home=most_home,
        score=end.score
        if for_score and (end.is_won or sum(end.foundations) == most_home)
        else None,
        alternatives=tuple(alternatives),
    )


def useful_line(position: Position) -> list[Move]:
    """When a limit hides the best line: a card turned over, or any other progress.

    No card is worried back, so these moves run out.
    """
    rules = dataclasses.replace(position.rules, worry_back=False)
    position = dataclasses.replace(position, rules=rules)
    turning = {up[0] for down, up in position.columns if down}
    turning_moves = [move for move in position.legal_moves() if move.card in turning]
    return turning_moves[:1] or nearest_progress(position)
