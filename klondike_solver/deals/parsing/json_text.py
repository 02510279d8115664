"""JSON as typed values, and saved files: each a dataclass, with a `version`."""

import contextlib
import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, get_args, get_origin

from ...game.errors import KlondikeError, PositionError, expect, quoted
from ...game.goals import Goal
from ...system.files import replacing
from .lines import Lines

Typed = TypeVar("Typed")
Json = dict[str, Any]

_NAMES: dict[Any, str] = {str: "text", int: "a whole number", float: "a number", NoneType: "null"}
_NAMES |= {bool: "true or false", list: "a list", tuple: "a list", Literal: "one of its names"}


def json_value(lines: Lines) -> Any:
    """The value that these lines spell, as lenient JSON5. A repeated key is refused."""
    import json5

    texts = {line.number: line.text for line in lines}
    text = "\n".join(texts.get(number, "") for number in range(1, max(texts) + 1))
    try:
        return json5.loads(text, allow_duplicate_keys=False)
    except RecursionError:
        raise PositionError("the JSON is nested far too deeply") from None
    except ValueError as error:
        number, cause = re.findall(r"(?:<string>:([0-9]+) )?(.*)", ascii(str(error))[1:-1])[0]
        place = f"line {number}: " if number else ""
        raise PositionError(f"{place}this is not valid JSON: {cause[:60]}") from None


def _no_switch(value: Any) -> Any:
    return str(value) if isinstance(value, bool) else value  # to Python, a bool is a number


def typed(kind: type[Typed], value: Any, *, ignores_others: bool = False) -> Typed:
    """A JSON object as a dataclass, in which each field has its type."""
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
        kinds = get_args(it) if isinstance(it := error.field_type, UnionType) else [it]
        names = dict.fromkeys(_NAMES.get(get_origin(each) or each, "an object") for each in kinds)
        cause = f"{error.field_path} must be {' or '.join(names)}, not {given[:30]}"
    except (ValueError, TypeError) as error:  # dacite stumbles on an object in place of a list
        if isinstance(error, KlondikeError):
            raise
        cause = "there is an object where a list is needed"
    raise PositionError(cause)


@contextlib.contextmanager
def reading_saved(name: str, fields: Any, trouble: str = "is damaged") -> Iterator[None]:
    """Around reading a saved file. Every format is at version 1."""
    version = fields.get("version") if isinstance(fields, dict) else None
    if version != 1:
        is_newer = isinstance(version, int) and version > 1
        cause = "needs a newer klondike-solver" if is_newer else "has no known version"
        raise PositionError(f"the {name} {cause}")
    try:
        yield
    except KlondikeError as error:
        raise PositionError(f"the {name} {trouble}: {error}") from None


def save_json(path: Path, saved: object, indent: int | None = 1) -> None:
    """Write a dataclass, all at once or not at all."""
    with replacing(path) as file:
        file.write(f"{json.dumps(saved, default=vars, indent=indent)}\n".encode())
