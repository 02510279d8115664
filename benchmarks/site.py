"""What the exported site downloads, how soon it shows, and its coach's turns beside the library's.

python -m benchmarks.site --pyodide .ci/node_modules/pyodide
"""

import gzip
import shutil
import statistics
import tempfile
from pathlib import Path

import click

import klondike_solver as ks
from benchmarks.coached_games import App, coached
from benchmarks.tables import Table
from benchmarks.tapping import Follower, Phone, chromium, hosted
from klondike_solver.exports.site import export_site
from klondike_solver.game.wording import duration

_FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0].startTime / 1000"


@click.command(help=__doc__)
@click.option("--pyodide", required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--count", default=10, show_default=True, help="Games at each draw.")
def main(pyodide: Path, count: int) -> None:
    with tempfile.TemporaryDirectory() as folder, chromium(shutil.which("chromium")) as browser:
        site = Path(folder, "site")
        files = export_site(site, pyodide)
        size = sum(len(gzip.compress(each.read_bytes(), 6)) for each in files)
        click.echo(f"All its files, gzipped: {size / 1e6:.2f} MB")
        times = "First screen", "Turn, median", "The library's", "Longest turn"
        table = Table("Rules", *times, "Won")
        with hosted(site) as url:
            for rules in ks.Rules(1), ks.Rules(3):
                paints = []
                turns: list[float] = []
                native: list[float] = []
                wins = 0
                for deal in (ks.deal(seed, rules) for seed in range(1, count + 1)):
                    phone = Phone(browser)
                    phone.open(url)
                    phone.page.select_option("[name=draw]", str(rules.draw))
                    phone.press("Start")
                    paints.append(phone.page.evaluate(_FIRST_PAINT))
                    follower = Follower(phone, App(deal))
                    while follower.step():
                        pass
                    if follower.app.position.is_won != (ks.decide(deal) == "winnable"):
                        raise click.ClickException("the coach has not won a winnable deal")
                    phone.page.context.close()
                    turns = turns + follower.turns
                    native = native + coached(deal, ks.Coach(rules, undo=True)).seconds
                    wins += follower.app.position.is_won
                medians = map(statistics.median, (paints, turns, native))
                table.row(rules, *map(duration, (*medians, max(turns))), f"{wins} of {count}")


if __name__ == "__main__":
    main()
