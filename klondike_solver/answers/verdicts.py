"""Whether a game in progress can be won, in the words that every table uses."""

from ..engine.limits import Verdict
from ..game.game import Game
from ..game.position import deck_of
from ..game.wording import win_words


def verdict_clause(game: Game, verdict: Verdict) -> str:
    """The verdict on where a game stands now, as in "this game can still be won"."""
    words = win_words(game.start.rules)
    if verdict is Verdict.UNKNOWN:
        return f"it is not known if {words.subject} can be {words.won}"
    if verdict is Verdict.UNWINNABLE:
        return f"{words.subject} can no longer be {words.won}"
    if game.moves:
        return f"{words.subject} can still be {words.won}"
    return f"{words.subject} can be {words.won}"


def never_winnable(game: Game) -> str:
    """The sentence for a game that was lost before its first move."""
    if game.start.rules.goal:
        return "The goal could never be met."
    if deck_of(game.start):
        return "This deal could never be won."
    return "The position that you started from could never be won."
