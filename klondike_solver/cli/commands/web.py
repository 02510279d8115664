"""The commands for use beyond Python: ``web`` and ``export``."""

import threading
import webbrowser
from pathlib import Path

import click

from ...system.files import name_of
from .. import options, output

_FOLDER = click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))


@click.command(short_help="Play, review or use the coach in your browser.")
@options.value("--port", "N", "The port; 0 for any.  [default: 8752]", click.IntRange(0, 65535))
@options.value("--host", "ADDRESS", "Let a phone on your network in, as with 0.0.0.0.")
@options.flag("--no-browser", "Only print the address.")
@options.json_as("Write the address as JSON, once it is listening.")
def web(port: int | None, host: str | None, no_browser: bool, as_json: bool) -> None:
    """Serve the web app until Ctrl-C is pressed. It needs no network.

    Only this computer can reach it, unless you give --host. The address then has a secret in it.

    \b
    Examples:
      klondike web
      klondike web --host 0.0.0.0
    """
    from ...web.server import Server

    with Server(host, port) as server:
        url, *others = server.urls
        if as_json:
            output.say_json({"url": url})
        else:
            output.say(f"The app is at {url}")
            for other in others:
                output.say(f"        or at {other}")
            phone = "" if host is None else "Open it on a phone on the same network. "
            output.note(f"{phone}Press Ctrl-C to stop.")
        if not no_browser:  # one that runs in the terminal does not return until it is closed
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        server.serve_forever()


@click.group(short_help="Write the solver for JavaScript or C, or the web app as a site.")
def export() -> None:
    """Write files that need no Python into the folder DIR. An earlier export there is replaced.

    \b
    Examples:
      klondike export js solver
      klondike export c solver --target aarch64-linux-android
      klondike export site public
    """


@export.command(short_help="The web app as static files, for any host.")
@_FOLDER
@options.value(
    "--pyodide",
    "DIR",
    "Copy Pyodide in from this folder, and do not load it from its CDN.",
    click.Path(exists=True, file_okay=False, path_type=Path),
)
@options.json_as()
def site(folder: Path, pyodide: Path | None, as_json: bool) -> None:
    """Write the web app as static files, for any host, such as GitHub Pages.

    To try it, run python -m http.server in DIR.
    """
    from ...exports.site import export_site

    _report(export_site(folder, pyodide), as_json)


@export.command(short_help="The solver as an ES module, with its WebAssembly and types.")
@_FOLDER
@click.option("--example", is_flag=True, help="Add a page with a game that uses it.")
@options.json_as()
def js(folder: Path, example: bool, as_json: bool) -> None:
    """Write the solver as an ES module, for a page, a worker or Node.

    To play the example, run python -m http.server in DIR, and open example.html.
    """
    from ...exports.solver import export_js

    _report(export_js(folder, example), as_json)


@export.command(short_help="The solver as an object file and a header.")
@_FOLDER
@options.value("--target", "TRIPLE", "LLVM's name for the machine.  [default: this one]")
@options.json_as()
def c(folder: Path, target: str | None, as_json: bool) -> None:
    """Write the solver as an object file and a header, for C and C++."""
    from ...exports.solver import export_c

    _report(export_c(folder, target), as_json)


def _report(files: list[Path], as_json: bool) -> None:
    if as_json:
        output.say_json({"files": files})
    else:
        rows = [{"File": name_of(it), "Bytes": f"{it.stat().st_size:,}"} for it in files]
        output.say(output.table(rows, "File"))
