"""The command group, and how every run starts and ends."""

import contextlib
import gc
import importlib
import logging
import os
import sys
import threading
from collections import Counter
from typing import NoReturn, cast

import click

import klondike_solver

from ..game.errors import InternalError, KlondikeError
from ..system.process import how_to_get_more
from ..version import __version__
from . import output
from .errors import words_for_command

_log = logging.getLogger("klondike_solver")

_SECTIONS = {
    "For players": ["web", "coach", "hint", "solve", "explain", "review", "play"],
    "For game makers": ["generate", "grade", "batch", "export", "compile"],
    "For researchers": ["stats", "check", "bench"],
    "For anyone's files": ["show", "replay"],
}
_NAMES = sorted(name for names in _SECTIONS.values() for name in names)
_MODULES = {name: name for name in ("batch", "coach", "generate", "play", "show", "stats", "web")}
_MODULES |= {"bench": "stats", "compile": "batch", "export": "web"}  # the rest are in games.py


def _command(name: str) -> click.Command:
    """The command with this name. Its module is imported only when it is wanted."""
    module = importlib.import_module(f"{__package__}.commands.{_MODULES.get(name, 'games')}")
    return cast(click.Command, getattr(module, name))


class _Commands(click.Group):
    """The commands. Where an option is repeated and only the last counts, they say so."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return _NAMES

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _NAMES:  # so that click can suggest one
            self.commands = {name: _command(name) for name in _NAMES}
        return _command(cmd_name) if cmd_name in _NAMES else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, _NAMES))
        for title, names in _SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(f"{n:{width}}", _command(n).short_help or "") for n in names])

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if command and not ctx.resilient_parsing:
            trial = click.Context(command, ctx, resilient_parsing=True)
            *_, given = command.make_parser(trial).parse_args(list(rest))
            for option, count in Counter(given).items():
                if count > 1 and not option.multiple:
                    names = "/".join(option.opts + option.secondary_opts)
                    output.note(f"{names} is given {count} times; only the last counts.")
        return name, command, rest


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="klondike")
def klondike() -> None:
    """Decide whether a Klondike deal can be won, show how, give hints and measure win rates.

    \b
    Examples:
      klondike web
      klondike coach --undo
      klondike solve --seed 2
      klondike stats --seeds 1..10000

    Exit status: 0 answered, 1 a proof is not valid, 2 bad input, 3 a limit left something unknown,
    70 our bug, 130 interrupted, 141 the output's pipe was closed.
    """


def run(arguments: list[str] | None = None) -> int:
    """Run a command and return its exit status. Bad input gets one line, and no traceback."""
    handler = output.NoteHandler()
    _log.addHandler(handler)
    try:
        status: int | None = klondike.main(arguments, "klondike", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        output.say(error.format_message())
        return 0
    except click.ClickException as error:
        return _refuse(error.format_message())
    except KlondikeError as error:
        return _refuse(words_for_command(error))
    except OSError as error:
        return _refuse(str(error))
    except SystemExit as error:  # click ends a closed pipe with 1, which here means a false proof
        if error.code != 1:
            raise
        return output.CLOSED_PIPE
    except MemoryError:
        output.note(f"error: out of memory; lower --memory or --jobs, or {how_to_get_more()}")
        return output.BAD_INPUT
    except InternalError as error:
        position = klondike_solver.format_position(error.position)
        output.note(f"error: {error}. Please report it, with this position:\n\n{position}")
        return output.OUR_BUG
    except (click.Abort, KeyboardInterrupt):
        output.note("Interrupted.")
        return output.INTERRUPTED
    finally:
        _log.removeHandler(handler)
    return status or 0


def _refuse(message: str) -> int:
    """Show the message for bad input, and return the exit status for it."""
    output.note(f"{click.style('error:', fg='red', bold=True)} {output.harmless(message)}")
    return output.BAD_INPUT


def main() -> NoReturn:
    """Run the command as a process of its own, tuned to start and to exit quickly."""
    gc.set_threshold(200_000, 20, 20)  # importing makes many objects and little garbage
    _log.setLevel(logging.INFO)
    status = run()
    for stream in sys.stdout, sys.stderr:
        with contextlib.suppress(OSError):
            stream.flush()
    if threading.active_count() > 1:
        os._exit(status)  # a normal exit would wait for a thread that is still at work
    gc.freeze()  # spares the interpreter a last collection
    sys.exit(status)
