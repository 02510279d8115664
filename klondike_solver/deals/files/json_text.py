"""JSON from a user's file."""

import json
import re
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from klondike_solver.deals.files.lines import SourceLine
from klondike_solver.game.errors import PositionError, quoted

_DEEPEST = 10


def json_value(lines: Sequence[SourceLine]) -> Any:
    """The value that these lines spell. A trailing comma is forgiven; a repeated key is not."""
    text = "\n".join(line.text for line in lines)
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in re.findall(r"[\[\]{}]", text))
    if any(depth > _DEEPEST for depth in depths):
        raise PositionError("the JSON is nested far too deeply")
    text = re.sub(r",(\s*[\]}])", r" \1", text if '"' in text else text.replace("'", '"'))
    try:
        return json.loads(text, object_pairs_hook=_with_unique_keys, parse_int=_integer)
    except json.JSONDecodeError as error:
        raise lines[error.lineno - 1].error(f"this is not valid JSON: {error.msg}") from None


def _integer(digits: str) -> int:
    if len(digits) > 100:
        raise PositionError("the JSON has a number that is far too long")
    return int(digits)


def _with_unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise PositionError(f"the key {quoted(key)} is there twice")
        fields[key] = value
    return fields
