"""A deal given by its number: ``Game: 7`` in Klondike-Solver's files, ``Deal: seed 7`` in ours."""

import re
from collections.abc import Sequence

from klondike_solver.deals.files.lines import SourceLine
from klondike_solver.deals.parsing.draft import Draft
from klondike_solver.deals.parsing.titles import is_title
from klondike_solver.deals.shuffles.catalogue import DEFAULT_SHUFFLE, shuffle_named
from klondike_solver.game.errors import quoted

_LINE = re.compile(
    r"(?:game ?:[ ,;]*(?P<game>[0-9]{1,80})|deal ?: ?seed (?P<seed>[0-9]{1,80})"
    r"(?: \((?P<shuffle>[a-z-]+)\))?)[ ,;]*"
)


def evidence(lines: Sequence[SourceLine]) -> SourceLine | None:
    """A deal's number, with only titles beside it. Above a board, it is a title itself."""
    found = next((line for line in lines if _LINE.fullmatch(line.text.lower())), None)
    return found if found and all(map(is_title, lines)) else None


def read(lines: Sequence[SourceLine], draft: Draft) -> None:
    """Shuffle the deal."""
    for line in lines:
        if not (match := _LINE.fullmatch(line.text.lower())):
            if draft.places:
                raise line.error(f"{quoted(line.text)} has no place after a deal's number")
            draft.notices.skip_title(line)
            continue
        name = "klondike-solver" if match["game"] else match["shuffle"] or DEFAULT_SHUFFLE
        with line.named_in_errors():
            draft.claim("the deal", line)
            shuffle = shuffle_named(name)
            draft.deal(shuffle.deck_of(shuffle.check(int(match["game"] or match["seed"]))))
        if match["game"]:
            draft.notices.add(
                f"{line.place}: took {match['game']} for a game number of Klondike-Solver's",
                with_rules=True,
            )


def spell(seed: int, shuffle: str | None) -> str:
    """The line that names a seed."""
    return f"Deal: seed {seed}" + ("" if shuffle in (None, DEFAULT_SHUFFLE) else f" ({shuffle})")
