"""How soon an exported site is ready at a first and a second visit, beside another release's site.

python -m benchmarks.site_starts public --other old-public
"""

import contextlib
import shutil
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import click
from playwright.sync_api import Page, Playwright, sync_playwright

from benchmarks.tables import Table
from benchmarks.tapping import hosted
from klondike_solver.game.wording import duration

_SITE = click.Path(exists=True, file_okay=False, path_type=Path)
_IS_ASKING = "() => document.getElementById('prompt').textContent"
_MS_OF_PLAY = 2000  # that a visit lasts once it is ready


@contextlib.contextmanager
def _browser(playwright: Playwright, profile: str) -> Iterator[Page]:
    """A browser that has just been started, with whatever its `profile` folder has kept."""
    context = playwright.chromium.launch_persistent_context(
        profile, executable_path=shutil.which("chromium"), args=["--disable-gpu"]
    )
    with contextlib.closing(context):
        context.pages[0].wait_for_timeout(_MS_OF_PLAY)  # or its own start would be timed too
        yield context.pages[0]


def _visit(playwright: Playwright, profile: str, url: str) -> float:
    """The seconds from opening a site to the coach's first question."""
    with _browser(playwright, profile) as page:
        start = time.perf_counter()
        page.goto(f"{url}#coach")
        page.evaluate("document.getElementById('go').click()")
        page.wait_for_function(_IS_ASKING, polling=20)
        seconds = time.perf_counter() - start
        page.wait_for_timeout(_MS_OF_PLAY)
    return seconds


def _two_visits(playwright: Playwright, site: Path) -> tuple[float, float]:
    """If the site can work offline, its server is stopped before the second visit."""
    with tempfile.TemporaryDirectory() as profile, contextlib.ExitStack() as server:
        url = server.enter_context(hosted(site))
        first = _visit(playwright, profile, url)
        if (site / "service_worker.js").exists():
            server.close()
        return first, _visit(playwright, profile, url)


@click.command(help=__doc__)
@click.argument("site", type=_SITE)
@click.option("--other", required=True, type=_SITE, help="A site that another release exported.")
@click.option("--count", default=5, show_default=True, help="Visitors to each site, in turn.")
def main(site: Path, other: Path, count: int) -> None:
    with sync_playwright() as playwright:
        rounds = [[_two_visits(playwright, each) for each in (site, other)] for _ in range(count)]
    table = Table("Visit", "This site", "The other", "Share of its time")
    for visit, name in enumerate(["First", "Second"]):
        ours = statistics.median(each[0][visit] for each in rounds)
        theirs = statistics.median(each[1][visit] for each in rounds)
        table.row(name, duration(ours), duration(theirs), f"{ours / theirs:.2f}")


if __name__ == "__main__":
    main()
