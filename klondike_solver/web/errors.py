"""Errors in the page's own words. Its user has a form, and no options or manual."""

from ..game.errors import KlondikeError, Remedy, WrongValueError

_REMEDIES = {
    Remedy.LESS_MEMORY: "close other programs, and try again",
    Remedy.GIVE_THE_CARDS: (
        "a picture or another program's own save cannot be read, so use the coach"
    ),
    Remedy.TYPE_THE_PILES: (
        "use the coach, or type the cards with a line like '3: ?? ?? | 10S 9H' for each pile"
    ),
    Remedy.GIVE_SEED_OR_TEXT: "enter its seed instead, or use the coach",
    Remedy.SAVE_AS_KPAT: (
        "open the game in KPatience and save it again as a .kpat file, "
        "or enter its number as a seed of the kpat shuffle"
    ),
    Remedy.READ_AS_MOVES: "open a saved game or a printed solution, which has its deal too",
    Remedy.READ_AS_RULES: "open a deal, and choose its rules on the form",
    Remedy.MATCH_THE_RULES: "choose the same rules on the form, or remove this line",
}

# What each box of the form must hold, by the keys under which its value may be refused.
_MOST_MOVES = "the most moves must be a whole number of at least 0"
_BOXES = {
    "choices.score": "the score must be like 120 or -$12",
    "choices.pass_number": "the pass must be a whole number",
    "choices.max_moves": _MOST_MOVES,
    "max_moves": _MOST_MOVES,
}


def words_for_page(error: KlondikeError) -> str:
    """An error's message, for someone who has used the page."""
    if isinstance(error, WrongValueError) and error.key in _BOXES:
        return f"{error.place}{_BOXES[error.key]}, not {error.given}"
    return error.worded(_REMEDIES)
