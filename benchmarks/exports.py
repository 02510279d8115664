"""The exported solver in Node and in a C program, beside the library, on the same deals.

python -m benchmarks.exports --count 10000
"""

import json
import statistics
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

import klondike_solver as ks
from benchmarks.tables import Table
from klondike_solver.exports.solver import export_c, export_js
from klondike_solver.game.position import deck_of
from klondike_solver.game.wording import duration

Game = dict[str, Any]

_HERE = Path(__file__).parent
_ROUNDS = 3


def game_of(position: ks.Position, **more: Any) -> Game:
    """A position as the JavaScript module takes it, with any `more` keys."""
    rules = position.rules
    game = {"draw": rules.draw, "passes": rules.passes, "worryBack": rules.worry_back} | more
    columns = [{"faceDown": _names(down), "faceUp": _names(up)} for down, up in position.columns]
    game |= {"columns": columns, "stock": _names(position.stock), "waste": _names(position.waste)}
    return game | {"foundations": [*position.foundations], "pass": position.pass_number}


def _names(cards: Sequence[ks.Card]) -> list[str]:
    return [*map(str, cards)]


def _run(command: Sequence[Any], lines: Sequence[str]) -> tuple[list[str], float]:
    text = "\n".join(lines)
    written = subprocess.check_output(command, input=text, encoding="utf-8", timeout=120)
    *answers, seconds = written.splitlines()
    return answers, float(seconds)


def in_node(folder: Path, games: Sequence[Any]) -> tuple[list[str], float]:
    """Decide games in Node.

    Return a line for each game, and the seconds that deciding them took.
    """
    program = folder / "program.mjs"
    program.write_bytes((_HERE / "exported.js").read_bytes())
    return _run(["node", program, folder], [*map(json.dumps, games)])


def in_c(folder: Path, games: Sequence[Game]) -> tuple[list[str], float]:
    """Decide games in C. Return a line for each game, and the seconds that deciding them took."""
    sources = _HERE / "exported.c", folder / "klondike.o"
    strictly = "-Wall", "-Wextra", "-Werror", "-pedantic", "-std=c99"
    subprocess.check_call(
        ["cc", "-O2", *strictly, "-I", folder, *sources, "-o", folder / "program"]
    )
    return _run([folder / "program"], [str(len(games)), *map(_in_numbers, games)])


def _in_numbers(game: Game) -> str:
    numbers = [game.get("maxNodes", 0), game["draw"], game["passes"] or 0, int(game["worryBack"])]
    numbers += game["pass"], *game["foundations"]
    piles = [pile for column in game["columns"] for pile in column.values()]
    for pile in *piles, game["stock"], game["waste"]:
        numbers += len(pile), *(ks.DECK.index(ks.Card.from_text(card)) for card in pile)
    return " ".join(map(str, numbers))


def library_line(position: ks.Position, max_nodes: int | None = None) -> str:
    """What both must write. The library has replayed its moves."""
    found = ks.solve(position, effort="quick", limits=ks.Limits(max_nodes=max_nodes))
    return " ".join(map(str, [found.verdict, found.nodes, *found.moves]))


def _library_seconds(deals: Sequence[ks.Position]) -> float:
    start = time.perf_counter()
    for deal in deals:
        ks.decide(deal)
    return time.perf_counter() - start


@click.command(help=__doc__)
@click.option("--count", default=10_000, show_default=True)
def main(count: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        for files in export_js(folder := Path(name)), export_c(folder, None):
            click.echo(", ".join(f"{each.name} {each.stat().st_size:,}" for each in files))
        table = Table("Rules", "`ks.decide`, mean", "Node, times as long", "C, times as long")
        for draw in 1, 3:
            deals = [ks.deal(seed, ks.Rules(draw)) for seed in range(1, count + 1)]
            expected = [*map(library_line, deals)]
            times = []
            decks = [{"deck": _names(deck_of(each) or ()), "draw": draw} for each in deals]
            for _ in range(_ROUNDS):
                runs = in_node(folder, decks), in_c(folder, [*map(game_of, deals)])
                if any(lines != expected for lines, _ in runs):
                    raise click.ClickException("a verdict, a count of nodes or a line differs")
                times.append([_library_seconds(deals), *(seconds for _, seconds in runs)])
            own, *others = map(statistics.median, zip(*times, strict=True))
            table.row(f"Draw {draw}", duration(own / count), *(f"{it / own:.2f}" for it in others))


if __name__ == "__main__":
    main()
