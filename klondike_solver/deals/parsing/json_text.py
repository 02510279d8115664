"""JSON as typed values, and saved files: each a dataclass, with a `version`."""

import contextlib
import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, get_args, get_origin

from ...game.errors import KlondikeError, PositionError, WrongValueError, expect, quoted
from ...game.goals import Goal
from ...system.files import Json, replacing
from .lines import Lines

Typed = TypeVar("Typed")

# The "format" key of each kind of JSON file that we save for users to open again.
SAVED_GAME_FORMAT = "klondike-solver saved game"
SESSION_FORMAT = "klondike-solver coach session"

_NAMES: dict[Any, str] = {str: "text", int: "a whole number", float: "a number", NoneType: "null"}
_NAMES |= {bool: "true or false", list: "a list", tuple: "a list", Literal: "one of its names"}


class _RefusedError(Exception):
    """Why some JSON is refused although it parses.

    It is no `ValueError`, which the parser hides.
    """


def _object_from(pairs: Iterable[tuple[str, Any]]) -> Json:
    fields: Json = {}
    for key, value in pairs:
        if key in fields:
            raise _RefusedError(f"Duplicate key {json.dumps(key[:30])} found in object")
        fields[key] = value
    return fields


def _whole_number(digits: str, base: int = 0) -> int:
    """A number of JSON5. With base 0, ``0x1f`` is read too."""
    try:
        return int(digits, base)
    except ValueError:
        raise _RefusedError(f"the number {quoted(digits)} is far too long") from None


def json_value(lines: Lines) -> Any:
    """The value that these lines hold, read as lenient JSON5. A repeated key is refused."""
    import json5

    texts = {line.number: line.text for line in lines}
    text = "\n".join(texts.get(number, "") for number in range(1, max(texts) + 1))
    try:
        value, error, place = json5.parse(
            text, object_pairs_hook=_object_from, parse_int=_whole_number
        )
    except RecursionError:
        raise PositionError("the JSON is nested far too deeply") from None
    except _RefusedError as cause:
        raise PositionError(f"this is not valid JSON: {cause}") from None
    if error is None:
        return value
    found = f'"{ascii(text[place])[1:-1]}"' if place < len(text) else "end of input"
    number = text.count("\n", 0, place) + 1
    column = place - text.rfind("\n", 0, place)
    raise PositionError(
        f"line {number}: this is not valid JSON: Unexpected {found} at column {column}"
    )


def _no_switch(value: Any) -> Any:
    return str(value) if isinstance(value, bool) else value  # to Python, a bool is a number


def typed(kind: type[Typed], value: Any, *, ignores_others: bool = False) -> Typed:
    """A JSON object as a dataclass.

    A key that is missing, unknown or of the wrong type is an error.
    """
    import dacite

    expect(value, Mapping, "a JSON object is needed", PositionError)
    hooks: dict[type, Any] = {int: _no_switch, float: _no_switch, Goal: Goal}
    try:
        return dacite.from_dict(kind, value, dacite.Config(hooks, strict=not ignores_others))
    except dacite.UnexpectedDataError as error:
        cause = f"unknown key {quoted(min(error.keys))}"
    except dacite.MissingValueError as error:
        cause = f'"{error.field_path}" is missing'
    except dacite.WrongTypeError as error:
        given = json.dumps(error.value, default=str)
        wanted = error.field_type
        kinds = get_args(wanted) if isinstance(wanted, UnionType) else [wanted]
        names = dict.fromkeys(_NAMES.get(get_origin(each) or each, "an object") for each in kinds)
        raise WrongValueError(str(error.field_path), " or ".join(names), given[:30]) from None
    except (ValueError, TypeError) as error:  # dacite stumbles on an object in place of a list
        if isinstance(error, KlondikeError):
            raise
        cause = "there is an object where a list is needed"
    raise PositionError(cause)


@contextlib.contextmanager
def reading_saved(name: str, fields: Any, trouble: str = "is damaged") -> Iterator[None]:
    """Wrap the reading of a saved file's `fields`.

    Check its version, and name the file in any error.
    """
    version = fields.get("version") if isinstance(fields, dict) else None
    if version != 1:
        is_newer = isinstance(version, int) and version > 1
        cause = "needs a newer klondike-solver" if is_newer else "has no known version"
        raise PositionError(f"the {name} {cause}")
    try:
        yield
    except KlondikeError as error:
        raise error.begun_with(f"the {name} {trouble}: ", PositionError) from None


def save_json(path: Path, saved: object, indent: int | None = 1) -> None:
    """Write a dataclass, all at once or not at all."""
    with replacing(path) as file:
        file.write(f"{json.dumps(saved, default=vars, indent=indent)}\n".encode())
