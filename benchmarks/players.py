"""Compare ways of playing without seeing face-down cards, and check the grades of deals."""

import itertools
from collections.abc import Callable

import click

import klondike_solver as ks
from klondike_solver.analysis.studies.statistics import wilson
from klondike_solver.game.view import players_view
from klondike_solver.search.exact.driver import ExactSearch
from klondike_solver.search.fair.driver import FairSearch
from klondike_solver.search.fair.sampling import winnable_shares
from klondike_solver.search.limits import Clock
from klondike_solver.search.lines.unpacking import follow

_SAMPLING_NODES = 100_000
_NO_LOOKAHEAD = ks.Limits(max_nodes=1)
_LOOKAHEAD_ONLY = ks.Limits(
    max_nodes=999_999
)  # for a game: just too few for playouts or solved layouts


def _rate(won: int, games: int) -> str:
    low, high = wilson(won, games)
    return f"{won / games:.1%} ({low:.1%} to {high:.1%})"


def _wins_by_sampling(exact: ExactSearch, position: ks.Position) -> bool:
    """Of the options that the fair player has, play the one that keeps most layouts winnable."""
    fair, clock = FairSearch(), Clock(ks.Limits())
    while len((view := players_view(position)).unknown_cards) > 1:
        lines = [follow(view, each.steps).moves for each in fair.options(view, clock)]
        if not lines:
            return False
        shares = winnable_shares(exact, view, lines, _SAMPLING_NODES, clock) if lines[1:] else [1.0]
        position = position.play(*lines[shares.index(max(shares))])
    return exact.decide(position, ks.Limits()).verdict is ks.Verdict.WINNABLE


@click.group(help=__doc__)
def main() -> None:
    """Run one of the comparisons."""


@main.command()
@click.option("--draw", default=3, show_default=True)
@click.option("--count", default=400, show_default=True, help="Seeds, from 1.")
def compare(draw: int, count: int) -> None:
    """Let each player play the same deals."""
    rules, seeds, exact = ks.Rules(draw), range(1, count + 1), ExactSearch()
    deals = [ks.deal(seed, rules) for seed in seeds]

    def fair(limits: ks.Limits) -> int:
        return ks.win_rates(rules, seeds, player="fair", limits=limits).results[0].won

    players: dict[str, Callable[[], int]] = {
        "Ordinary": lambda: sum(exact.ordinary_wins(deal, 1) for deal in deals),
        "Sampled layouts": lambda: sum(_wins_by_sampling(exact, deal) for deal in deals),
        "Fitted value": lambda: fair(_NO_LOOKAHEAD),
        "Fitted value with lookahead": lambda: fair(_LOOKAHEAD_ONLY),
        "The fair player": lambda: fair(ks.Limits()),
    }
    click.echo("| Player | Won |\n|---|---|")
    for name, wins in players.items():
        click.echo(f"| {name} | {_rate(wins(), count)} |")


@main.command()
@click.option("--count", default=200, show_default=True, help="Deals of each grade.")
def grades(count: int) -> None:
    """Let a second player, who had no part in the grading, play deals of each grade."""
    click.echo("| Draw | Grade | Share of all deals | Second player won |\n|---|---|---|---|")
    for draw, grade in itertools.product((1, 3), ks.Difficulty):
        rules = ks.Rules(draw)
        seeds = [
            each.seed for each in itertools.islice(ks.generate(rules, difficulty=grade), count)
        ]
        won = ks.win_rates(rules, seeds, player="fair", limits=_NO_LOOKAHEAD).results[0].won
        click.echo(f"| {draw} | {grade} | {count / seeds[-1]:.0%} | {_rate(won, count)} |")


if __name__ == "__main__":
    main()
