"""``klondike compile``."""

import logging
import time

import click

from klondike_solver.cli import options
from klondike_solver.cli.printing import output
from klondike_solver.system.loading import importing


@click.command("compile", short_help="Compile every search now.")
@options.json_option
def compile_all(as_json: bool) -> None:
    """Compile every search now, so that no later command has to wait.

    The machine code is kept in KLONDIKE_CACHE_DIR, or else in your cache folder. From then on that
    folder is only read.

    \b
    Example:
      KLONDIKE_CACHE_DIR=/opt/klondike klondike compile
    """
    start = time.perf_counter()
    with importing():
        from klondike_solver.analysis import compiling

    logging.disable(logging.INFO)  # the lines below say more than the library's own note
    try:
        for number, (name, load) in enumerate(compiling.SEARCHES.items(), 1):
            output.note(f"[{number}/{len(compiling.SEARCHES)}] {name.capitalize()}")
            load()
            directory = compiling.check_kept()
    finally:
        logging.disable(logging.NOTSET)
    seconds = time.perf_counter() - start
    if as_json:
        output.say_json({"directory": directory, "seconds": seconds})
    else:
        output.say(f"Every search is ready, after {output.duration(seconds)}, in {directory}")
