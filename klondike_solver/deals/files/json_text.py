"""JSON from a user's file."""

import re
from collections.abc import Sequence
from typing import Any

from klondike_solver.deals.files.lines import SourceLine
from klondike_solver.game.errors import PositionError


def json_value(lines: Sequence[SourceLine]) -> Any:
    """The value that these lines spell, as lenient JSON5. A repeated key is refused."""
    import json5

    try:
        return json5.loads("\n".join(line.text for line in lines), allow_duplicate_keys=False)
    except RecursionError:
        raise PositionError("the JSON is nested far too deeply") from None
    except ValueError as error:
        if place := re.fullmatch(r"<string>:([0-9]+) (.*) at column [0-9]+", str(error), re.DOTALL):
            cause = f"this is not valid JSON: {place[2].encode('unicode_escape').decode()}"
            raise lines[int(place[1]) - 1].error(cause) from None
        raise PositionError(f"the JSON cannot be read: {str(error)[:60]!a}") from None
