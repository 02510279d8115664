"""Our own format: a position as a person would type it."""

from collections.abc import Sequence

from klondike_solver.deals.files.lines import SourceLine
from klondike_solver.deals.formats import keyed
from klondike_solver.deals.formats.draft import Draft, cards_in, spelled
from klondike_solver.game.cards import SUITS, Card
from klondike_solver.game.errors import PositionError, quoted
from klondike_solver.game.position import Position
from klondike_solver.game.rules import COLUMNS, Rules, Scoring
from klondike_solver.game.scoring import starting_score

_SETTINGS = ("draw", "passes", "pass", "worry-back", "scoring", "score")
_COLUMN_KEYS = [str(number) for number in range(1, COLUMNS + 1)]
_PARTS = {
    **{name.replace("-", ""): name for name in (*_SETTINGS, "stock", "waste", "foundations")},
    **{key: f"column {key}" for key in _COLUMN_KEYS},
}
_ANSWERS = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


def evidence(lines: Sequence[SourceLine]) -> SourceLine | None:
    """A line that only this format has: a setting, or a numbered column with a bar.

    Failing those, a numbered column beside a named pile.
    """
    columns = [line for line in lines if keyed.line_with_key([line], _COLUMN_KEYS)]
    barred = next((line for line in columns if "|" in line.text or "??" in line.text), None)
    named = keyed.line_with_key(lines, ["stock", "waste", "foundations"])
    settings = keyed.line_with_key(lines, [name.replace("-", "") for name in _SETTINGS])
    return settings or barred or (named if columns else None)


def read(lines: Sequence[SourceLine]) -> Draft:
    """Read the lines, which may come in any order."""
    return keyed.read_keyed(lines, _PARTS, _read_value)


def _read_value(draft: Draft, part: str, value: str) -> None:
    if part in _SETTINGS:
        _read_setting(draft, part, value.lower())
    elif part == "stock":
        draft.stock = cards_in(value)
    elif part == "waste":
        draft.waste = cards_in(value)
    elif part == "foundations":
        draft.add_foundations(cards_in(value))
    else:
        draft.columns[int(part[-1]) - 1] = keyed.barred_column(value)


def _read_setting(draft: Draft, name: str, value: str) -> None:
    if not value:
        return
    if name == "draw":
        draft.options["draw"] = keyed.whole_number(name, value)
    elif name == "passes":
        draft.options["passes"] = None if value == "unlimited" else keyed.whole_number(name, value)
    elif name == "worry-back":
        if value not in _ANSWERS:
            raise PositionError(f"worry-back must be yes or no, not {quoted(value)}")
        draft.options["worry_back"] = _ANSWERS[value]
    elif name == "scoring":
        draft.options["scoring"] = value[:30]
    elif name == "pass":
        draft.pass_number = keyed.whole_number(name, value)
    else:
        draft.score = keyed.whole_number(name, value)
    Rules(**draft.options)  # so that a bad value is reported with its line


def write(position: Position) -> str:
    """Write the position, leaving out the settings that have their default."""
    rules = position.rules
    lines = [f"draw: {rules.draw}"]
    if rules.passes is not None or rules.scoring is Scoring.VEGAS:
        lines.append(f"passes: {rules.passes or 'unlimited'}")
    if position.pass_number != 1:
        lines.append(f"pass: {position.pass_number}")
    if not rules.worry_back:
        lines.append("worry-back: no")
    if rules.scoring is Scoring.VEGAS:
        lines.append(f"scoring: {rules.scoring}")
    if position.score != starting_score(rules, sum(position.foundations)):
        lines.append(f"score: {position.score}")

    tops = tuple(Card(*top) for top in zip(position.foundations, SUITS, strict=True) if top[0])
    lines.append(f"stock: {spelled(position.stock)}")
    lines.append(f"waste: {spelled(position.waste)}")
    lines.append(f"foundations: {spelled(tops)}")
    for number, (down, up) in enumerate(position.columns, 1):
        lines.append(f"{number}: {spelled(down) + ' | ' if down else ''}{spelled(up)}")
    return "".join(line.rstrip() + "\n" for line in lines)
