"""What the formats made of ``key: value`` lines have in common."""

from collections.abc import Callable, Collection, Sequence

from klondike_solver.deals.files.lines import SourceLine
from klondike_solver.deals.parsing.draft import Draft
from klondike_solver.deals.parsing.titles import is_title, key_and_value, suggestion
from klondike_solver.game.errors import PositionError, quoted


def line_with_key(lines: Sequence[SourceLine], keys: Collection[str]) -> SourceLine | None:
    """The first line that has one of these keys."""
    found = (line for line in lines if ":" in line.text and key_and_value(line)[0] in keys)
    return next(found, None)


def read_keyed(
    lines: Sequence[SourceLine],
    draft: Draft,
    parts: dict[str, str],
    read_value: Callable[[Draft, str, str], None],
    example: str,
) -> None:
    """Read each line's value. `parts` names the part of the position that each key gives."""
    for line in lines:
        key, value = key_and_value(line)
        with line.named_in_errors():
            if key in parts and ":" in line.text:
                draft.claim(parts[key], line)
                read_value(draft, parts[key], value)
            elif draft.places or not is_title(line, parts):
                raise PositionError(why_not_understood(line, parts, example))
            else:
                draft.notices.skip_title(line)


def why_not_understood(line: SourceLine, keys: Collection[str], example: str) -> str:
    """What is wrong with a line that has none of these keys, and what a right one looks like."""
    expected = f"; expected a line like {example}"
    if ":" not in line.text:
        return f"{quoted(line.text)} has no colon{expected}"
    key = key_and_value(line)[0]
    if key.isdigit():
        return f"there is no pile {quoted(key)}{expected}"
    name = quoted(line.text.partition(":")[0].strip())
    return f"unknown key {name}{suggestion(key, keys) or expected}"
