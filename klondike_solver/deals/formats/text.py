"""Our own format: a position as a person would type it."""

import re

from ...game.errors import PositionError, Remedy
from ...game.position import Column, Position, foundation_tops
from ...game.rules import COLUMNS, line_for, stated
from ...game.scoring import starting_score
from ..parsing.draft import OPENING_SIZES, Draft, line_with_key, read_keyed
from ..parsing.lines import Lines, SourceLine
from ..parsing.piles import barred_column, cards_in, has_cards, spelled

EXAMPLE = "'3: ?? ?? | 10S 9H', 'stock: 5D KC ??*22' or 'draw: 1'"

_NUMBERED = {str(number): f"column {number}" for number in OPENING_SIZES}
_COLUMN_WORDS = "column", "col", "c", "pile", "p", "t"
_NAMED = {
    **{word + key: part for key, part in _NUMBERED.items() for word in _COLUMN_WORDS},
    **{f"{word}{n}": f"foundation {n}" for n in range(1, 5) for word in ("foundation", "f")},
    **dict.fromkeys(("stock", "deck", "drawpile"), "stock"),
    **dict.fromkeys(("waste", "discard"), "waste"),
    **dict.fromkeys(("foundations", "foundation"), "foundations"),
    **dict.fromkeys(("columns", "tableau"), "the face-up cards"),
}
KEYS = _NUMBERED | _NAMED
COLUMN_KEYS = [key for key, part in KEYS.items() if part.startswith("column")]


def evidence(lines: Lines) -> SourceLine | None:
    """A line that only this format has: a column with a name or a bar, or beside a named pile."""
    columns = [line for line in lines if line_with_key([line], COLUMN_KEYS)]
    barred = next((line for line in columns if "|" in line.text), None)
    return barred or (line_with_key(lines, _NAMED) if columns else None)


def read(lines: Lines, draft: Draft) -> None:
    """Read the lines, which may come in any order."""
    rows = [line for line in lines if ":" not in line.text and has_cards(line.text)]
    if len(rows) == 1 and not evidence(lines):
        labelled = rows[0]._replace(text=f"columns: {rows[0].text.replace('|', ' ')}")
        lines = [labelled if line is rows[0] else line for line in lines]
    has_piles = any(has_cards(line.text.rpartition(":")[2]) for line in lines)
    if not (has_piles or line_with_key(lines, KEYS)):
        raise lines[0].error("this is in no known format", Remedy.TYPE_THE_PILES)
    read_keyed(lines, draft, KEYS, _read_value, EXAMPLE)
    if "the face-up cards" in draft.places and (other := line_with_key(lines, COLUMN_KEYS)):
        raise other.error(f"the columns are already given on {draft.places['the face-up cards']}")
    draft.complete_if_fresh()


def _read_value(draft: Draft, part: str, value: str) -> None:
    if part == "stock":
        draft.stock = cards_in(value)
    elif part == "waste":
        draft.waste = cards_in(value)
    elif part.startswith("foundation"):
        draft.add_foundations(cards_in(re.sub(r"(?<!\S)-[♣♦♥♠CDHS]?(?!\S)", "", value)))
    elif part.startswith("column"):
        draft.columns[int(part[-1]) - 1] = barred_column(value)
    elif len(cards := cards_in(value)) == COLUMNS:
        draft.columns = [Column((), (card,)) for card in cards]
    else:
        raise PositionError(
            f"a fresh deal has {COLUMNS} face-up cards, not {len(cards)}; "
            f"expected a line like '5H 8S 10S 9H 10H 8C 2D', or lines like {EXAMPLE}"
        )


def write(position: Position) -> str:
    """Write the position, leaving out the settings that have their default."""
    rules = position.rules
    lines = [line_for(name, value) for name, value in stated(rules).items()]
    if position.pass_number != 1:
        after_passes = 2 if "passes" in stated(rules) else 1
        lines.insert(after_passes, f"pass: {position.pass_number}")
    if position.score != starting_score(rules, sum(position.foundations)):
        lines.append(f"score: {position.score}")
    return "".join(f"{line}\n" for line in lines + pile_lines(position))


def pile_lines(position: Position) -> list[str]:
    tops = foundation_tops(position)
    piles = {"stock": position.stock, "waste": position.waste, "foundations": tops}
    lines = [f"{name}: {spelled(cards)}" for name, cards in piles.items()]
    for number, (down, up) in enumerate(position.columns, 1):
        lines.append(f"{number}: {spelled(down) + ' | ' if down else ''}{spelled(up)}")
    return [line.rstrip() for line in lines]
