"""Draw a study."""

from collections import defaultdict
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from typing import Any

from ..game.errors import ResultsFileError, expect
from ..game.rules import Build, Spaces
from ..game.wording import counted
from ..studies.rows import Player
from ..studies.statistics import SOURCE, Interval, published, published_text
from ..studies.tally import Study, WinRate, label
from ..system import process
from ..system.files import StrPath, can_be_written, naming_file

_SUFFIXES = (".png", ".svg", ".pdf")
_TRUE_TYPE = 42  # the kind of font to embed in a PDF, as journals ask
_DOTS_PER_INCH = 300
_LINE_STYLES = "-", "--", "-.", ":"
_MARKERS = "osD^vPX<>*h"  # with the styles, 44 lines that differ in grey too
_GRID = {"spaces": ["any", "kings", "none"], "build": ["any", "alternate", "suit"]}
_PLAYERS: dict[str, str] = {
    Player.PERFECT: "with every card known",
    Player.FAIR: "played without seeing face-down cards",
}


def check_plot_file(path: StrPath) -> None:
    """Raise an error now, and not after hours of work, if a plot could not be written there."""
    process.require("plot")
    with naming_file(path, ResultsFileError):
        file = Path(path)
        if file.suffix.lower() not in _SUFFIXES:
            raise ResultsFileError("a plot's name must end in .png, .svg or .pdf")
        if not can_be_written(file):
            raise ResultsFileError("a file cannot be written there")


def plot(study: Study, path: StrPath) -> None:
    """Write the win rates, with their intervals, and the spread of search effort.

    If both spaces and building vary, the rates are drawn as a grid instead.
    The file's name chooses PNG, SVG or PDF. This needs the ``plot`` extra.
    """
    expect(study, Study, "a Study is needed, as win_rates returns")
    check_plot_file(path)
    if not study.done:
        raise ResultsFileError("there is nothing to plot: the study finished no deal")
    import matplotlib

    with (
        matplotlib.rc_context({"pdf.fonttype": _TRUE_TYPE, "savefig.dpi": _DOTS_PER_INCH}),
        naming_file(path, ResultsFileError),
    ):
        figure_of(study).savefig(path)


def figure_of(study: Study) -> Any:
    """A study as a figure of matplotlib's."""
    from matplotlib.figure import Figure

    if grids := _grids_in(study):
        figure = Figure((7.5, 0.5 + 4 * len(grids)), layout="constrained")
        for index, (title, results) in enumerate(grids.items(), 1):
            _draw_grid(figure.add_subplot(len(grids), 1, index), title, results)
        return _titled(figure, study)
    rows = sum(2 if result.published else 1 for result in study.results)
    figure = Figure((11, max(3.8, 1.4 + 0.3 * rows)), layout="constrained")
    has_effort = any(result.nodes for result in study.results)  # a user's own player has no nodes
    _draw_rates(figure.add_subplot(1, 2 if has_effort else 1, 1), study)
    if has_effort:
        _draw_effort(figure.add_subplot(1, 2, 2), study)
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
    return _titled(figure, study)


def _titled(figure: Any, study: Study) -> Any:
    names = dict.fromkeys(result.player for result in study.results)
    players = ", and ".join(_PLAYERS.get(name, f"by the {name} player") for name in names)
    figure.suptitle(f"{counted(study.done, 'deal')} of Klondike, {players}", wrap=True)
    return figure


def _grids_in(study: Study) -> dict[str, list[WinRate]]:
    """The results for each grid, by its title.

    There are grids only if spaces and building both vary.
    """
    grids = defaultdict(list)
    if all(len({getattr(it.rules, rule) for it in study.results}) > 1 for rule in _GRID):
        for each in study.results:
            rest = replace(each.rules, spaces=Spaces.KINGS, build=Build.ALTERNATE)
            grids[label(study, rest, each.player)].append(each)
    return grids


def _draw_grid(axes: Any, title: str, results: list[WinRate]) -> None:
    import matplotlib

    rows, columns = (
        [value for value in values if any(getattr(it.rules, rule) == value for it in results)]
        for rule, values in _GRID.items()
    )
    for each in results:
        x = columns.index(each.rules.build)
        y = rows.index(each.rules.spaces)
        shade = matplotlib.colormaps["Blues"](0.05 + 0.8 * each.rate)
        axes.bar(x, 1, 1, y - 0.5, color=shade, edgecolor="white", linewidth=2)
        look = {"ha": "center", "color": "white" if each.rate > 0.6 else "black"}
        lines = ["{:.2%} to {:.2%}".format(*each.interval)]
        if each.published:
            lines.append(f"Published: {published_text(each.rules)}")
        axes.text(x, y - 0.05, f"{each.rate:.2%}", fontsize="x-large", **look)
        axes.text(x, y + 0.05, "\n".join(lines), fontsize="small", va="top", **look)
    axes.set_xticks(range(len(columns)), columns)
    axes.set_yticks(range(len(rows)), rows)
    axes.set(xlim=(-0.5, len(columns) - 0.5), ylim=(len(rows) - 0.5, -0.5))
    axes.set(title=f"{title}: deals won, with 95% intervals", xlabel="Build", ylabel="Spaces")
    axes.spines[:].set_visible(False)


def _look(index: int) -> dict[str, str]:
    """A result's colour and marker, in both halves of the figure."""
    return {"color": f"C{index}", "marker": _MARKERS[index % len(_MARKERS)]}


def _draw_rates(axes: Any, study: Study) -> None:
    labels: list[str] = []

    def add_row(name: str, rate: float, interval: Interval | None, **look: str) -> None:
        row = len(labels)
        low, high = interval or (rate, rate)
        error = [[max(rate - low, 0)], [max(high - rate, 0)]] if interval else None
        axes.errorbar(rate, row, xerr=error, markersize=5, capsize=4, **look)
        figures = f"{rate:.2%} ({low:.2%} to {high:.2%})" if interval else f"{rate:.2%}"
        beside = {"xycoords": ("axes fraction", "data"), "va": "center", "fontsize": "small"}
        axes.annotate(figures, (1.02, row), **beside)
        labels.append(name)

    for index, result in enumerate(study.results):
        name = label(study, result.rules, result.player)
        rate, margin = published(result.rules)
        add_row(name, result.rate, result.interval, **_look(index))
        if result.published and rate and margin:
            interval = rate - margin, rate + margin
            add_row(SOURCE, rate, interval, color="dimgrey", marker="o", fillstyle="none")
    axes.set_yticks(range(len(labels)), labels)
    for text in axes.get_yticklabels():
        if text.get_text() == SOURCE:
            text.set(color="dimgrey", fontsize="small", fontstyle="italic")
    axes.set(title="Win rate, with its 95% interval", xlabel="Deals won")
    axes.xaxis.set_major_formatter(lambda rate, _: f"{100 * rate:g}%")
    axes.set_ylim(len(labels) - 0.4, -0.6)


def _draw_effort(axes: Any, study: Study) -> None:
    for index, result in enumerate(study.results):
        if result.nodes:
            left = (result.deals - done for done in accumulate(result.node_histogram))
            shares = [100 * count / result.deals for count in left if count]
            axes.plot(
                [2**bits for bits in range(len(shares))],
                shares,
                linestyle=_LINE_STYLES[index % len(_LINE_STYLES)],
                markersize=4,
                markevery=(index % 2, 2),
                label=label(study, result.rules, result.player),
                **_look(index),
            )
    axes.set(title="Search effort", xlabel="Nodes", xscale="log", yscale="log")
    axes.set_ylabel("Deals that need at least that many")
    axes.set_ylim(min(axes.get_ylim()[0], 9), 130)  # a whole decade, or the ticks are not round
    axes.yaxis.set_major_formatter("{x:g}%")
    axes.tick_params(which="minor", labelleft=False)
    axes.legend(frameon=False, fontsize="small", handlelength=3)
