"""Why a game is lost, on the screen."""

import textwrap
from collections.abc import Sequence

import click

from klondike_solver.analysis.losses.proofs import Proof
from klondike_solver.cli.printing import board, output

_WIDTH = 80


def say_reason(proof: Proof | None) -> None:
    """The one line that follows news of a loss."""
    if proof:
        more = click.style("(klondike explain says more)", dim=True)
        output.say(f"{click.style('Why:', bold=True)} {board.coloured(proof.summary)} {more}")


def say_paragraphs(paragraphs: Sequence[str]) -> None:
    """Each on lines of its own."""
    for each in paragraphs:
        output.say(board.coloured(textwrap.fill(each, _WIDTH, subsequent_indent="  ")))
