"""What users' programs can depend on, as a list of facts.

``interface.txt`` holds the facts that have been released. At a release, add the new ones with
``python -m tests.release.interface >> tests/release/interface.txt``, and never remove one.
"""

import contextlib
import enum
import inspect
import io
import json
import os
import tempfile
from pathlib import Path
from unittest import mock

import click

import klondike_solver as ks
from klondike_solver.answers.requests import answer_to, reply_to
from klondike_solver.cli.main import klondike, run

RELEASED = Path(__file__).with_name("interface.txt")

JSON_COMMANDS = [
    "solve --seed 2 --quick",
    "hint --seed 2",
    "hint --seed 2 --fair --max-nodes 1000",
    "review --seed 2 --moves draw",
    "show --seed 2 --format pysol",
    "replay --seed 2 --moves draw",
    "stats --seeds 1..5",
    "generate --count 1",
    "bench --seeds 1..5",
    "solve --seed 15",
    "solve --seed 2 --best-score",
    "solve --seed 20 --draw 1 --scoring vegas --best-score",
    "hint --seed 15",
    "review --seed 15 --moves draw",
    "explain --seed 15",
    "explain --seed 3 --passes 1",
    "check proof.json",
    "grade --seed 2",
    "coach",
    "coach --seed 2",
    "coach --seed 15 --undo",
    "stats --seeds 1..3 --draw 1 --measure length --measure home --measure difficulty",
    "generate --count 1 --par",
    "review --seed 2 --moves 8S:4,9S:5,9H:3,KD:2",
    "review --seed 94 --moves JD:1,TS:1,QC:6,KD:1,7C:6,draw*8 --fair",
    "hint --seed 2 --fair --max-nodes 40000",
    "solve --seed 2 --goal 9C --spaces any --max-moves 110",
    "coach --goal 9C --max-moves 120",
    "stats --seeds 1..3 --player ordinary --out results.csv",
    "stats results.csv",
]
BATCH_REQUESTS = [
    '{"id": 1, "command": "decide", "seed": 2}',
    '{"command": "generate", "count": 1}',
    '{"command": "coach", "seed": 2}',
    '{"command": "decide"}',
]


def parameter_facts(name, function):
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD):
            label = "" if each.kind is each.POSITIONAL_ONLY else f" as {each.name}"
            yield f"{name} takes argument {place}{label}"
        elif each.kind is each.KEYWORD_ONLY:
            yield f"{name} takes {each.name}"
        else:
            yield f"{name} takes any {each.kind.description} arguments"
        if each.default is not each.empty:
            yield f"{name} has default {each.name}={each.default!r}"


def _own_members(cls):
    return [
        name
        for base in cls.__mro__
        if base.__module__.startswith(ks.__name__)
        for name in vars(base)
    ]


def class_facts(name, cls):
    yield from (
        f"{name} is a {base.__name__}" for base in cls.__mro__[1:-1] if base.__name__[0] != "_"
    )
    if issubclass(cls, enum.Enum):
        yield from (f"{name}.{member.name} is {member.value!r}" for member in cls)
    elif not issubclass(cls, Exception):
        yield from parameter_facts(name, cls)
        fields = getattr(cls, "__dataclass_fields__", ())
        for member in dict.fromkeys([*fields, *_own_members(cls)]):
            if not member.startswith("_"):
                yield f"{name} has {member}"
                if inspect.isroutine(method := getattr(cls, member, None)) and callable(method):
                    yield from parameter_facts(f"{name}.{member}", method)


def library_facts():
    for name in ks.__all__:
        yield f"ks has {name}"
        if inspect.isclass(value := getattr(ks, name)):
            yield from class_facts(f"ks.{name}", value)
        elif callable(value):
            yield from parameter_facts(f"ks.{name}", value)


def commands_in(group, prefix=""):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        yield prefix + name, command
        if isinstance(command, click.Group):
            yield from commands_in(command, f"{prefix}{name} ")


def flag_facts():
    for name, command in commands_in(klondike):
        for option in command.params:
            kind = "flag" if getattr(option, "is_flag", False) else "value"
            for flag in option.opts + option.secondary_opts:
                yield f"klondike {name} takes {kind} {flag}"
                for choice in getattr(option.type, "choices", ()):
                    yield f"klondike {name} takes {flag} {choice}"


def key_paths(value, path=""):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from key_paths(inner, f"{path}.{key}")
    elif isinstance(value, list) and value:
        for item in value:
            yield from key_paths(item, f"{path}[]")
    else:
        yield f"{path} as {type(value).__name__}"


def json_text(command):
    """What a command writes when its input is empty."""
    with (
        mock.patch("sys.stdin", io.TextIOWrapper(io.BytesIO(), "utf-8")),
        contextlib.redirect_stdout(io.StringIO()) as out,
    ):
        run([*command.split(), "--json"])
    return out.getvalue()


def batch_answer(request):
    return json.loads(json.dumps(reply_to(request.encode(), answer_to), default=str))


def json_facts():
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        mock.patch.dict(os.environ, KLONDIKE_DATA_DIR=folder),
    ):
        Path("proof.json").write_text(json_text("explain --seed 15"))
        answers = {command: json.loads(json_text(command)) for command in JSON_COMMANDS}
    answers |= {f"batch {request}": batch_answer(request) for request in BATCH_REQUESTS}
    return [f"{name} writes {path}" for name in answers for path in key_paths(answers[name])]


def facts():
    return [*library_facts(), *flag_facts(), *json_facts()]


if __name__ == "__main__":
    known = set(RELEASED.read_text().splitlines())
    print(*(fact for fact in facts() if fact not in known), sep="\n")
