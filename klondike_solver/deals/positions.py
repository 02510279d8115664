"""Read a position in whichever format it comes, and write it in a chosen one."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Unpack

from klondike_solver.deals import saved_game
from klondike_solver.deals.files.decoding import MOST_BYTES, read_small_file
from klondike_solver.deals.files.lines import SourceLine, source_lines
from klondike_solver.deals.files.paths import StrPath, naming_file
from klondike_solver.deals.formats import diagram, digits, keyed, pysol, sigoden, solvitaire, text
from klondike_solver.deals.formats.draft import Draft
from klondike_solver.deals.saved_game import SavedGame
from klondike_solver.game.errors import PositionError, quoted
from klondike_solver.game.position import Position
from klondike_solver.game.rules import RuleOptions


class Format(NamedTuple):
    """How to recognise a format, read it and perhaps write it."""

    evidence: Callable[[Sequence[SourceLine]], SourceLine | None]
    read: Callable[[Sequence[SourceLine]], Draft]
    write: Callable[[Position], str] | None = None


FORMATS = {
    "text": Format(text.evidence, text.read, text.write),
    "digits": Format(digits.evidence, digits.read, digits.write),
    "pysol": Format(pysol.evidence, pysol.read, pysol.write),
    "solvitaire": Format(solvitaire.evidence, solvitaire.read, solvitaire.write),
    "sigoden": Format(sigoden.evidence, sigoden.read),
    "diagram": Format(diagram.evidence, diagram.read),
}
WRITERS = {name: each.write for name, each in FORMATS.items() if each.write}


def parse_position(source: str, /, **rules: Unpack[RuleOptions]) -> Position:
    """Read a position from text. Rules given here, as for `Rules`, override those in the text.

    The format is detected. A saved game gives the position that it has reached.
    """
    return parse_game(source, rules).position


def read_position(path: StrPath, /, **rules: Unpack[RuleOptions]) -> Position:
    """Read a position from a file, as `parse_position` does from text."""
    with naming_file(path), open(path, "rb") as file:
        return parse_position(read_small_file(file), **rules)


def format_position(position: Position, format: str = "text") -> str:
    """A position as the text of a file. A format that cannot hold it raises `PositionError`."""
    if format not in WRITERS:
        raise PositionError(f"cannot write {quoted(format)}; choose from {', '.join(WRITERS)}")
    return WRITERS[format](position)


def parse_game(source: str, rules: RuleOptions) -> SavedGame:
    """Read a saved game, or a position as a game with no moves yet."""
    if len(source) > MOST_BYTES:
        raise PositionError("the text is over 1 MB, which is far too large")
    lines = list(source_lines(source))
    if not lines:
        raise PositionError("there is no position here: it is empty")
    if saved_game.is_saved_game(lines):
        return saved_game.read(lines, rules)
    return SavedGame(_format_of(lines).read(lines).finished(rules))


def _format_of(lines: Sequence[SourceLine]) -> Format:
    """The one format that has evidence for it. Look-alikes order their cards differently."""
    found = [(name, line) for name, each in FORMATS.items() if (line := each.evidence(lines))]
    if any(name == "solvitaire" for name, _ in found):
        return FORMATS["solvitaire"]
    if len(found) > 1:
        found.sort(key=lambda pair: pair[1])
        (name, line), (other_name, other_line) = found[:2]
        raise other_line.error(
            f"{quoted(other_line.text, 16)} belongs to the {other_name} format, but "
            f"{line.place} ({quoted(line.text, 16)}) belongs to {name}; keep to one format"
        )
    if found:
        return FORMATS[found[0][0]]
    if keyed.line_with_key(lines, ["foundations"]):  # and no columns
        return FORMATS["text"]
    if keyed.line_with_key(lines, ["stock", "waste"]):
        raise PositionError("this fits two formats, text and sigoden; add a line like 'draw: 3'")
    if keyed.line_with_key(lines, [*"1234567"]):
        raise PositionError("this fits two formats, text and diagram; add a line like 'draw: 3'")
    raise lines[0].error(f"{quoted(lines[0].text)} starts no known format ({', '.join(FORMATS)})")
