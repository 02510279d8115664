"""Markdown tables, ready for the docs."""

import click


class Table:
    """The headings are printed at once, and each row as soon as it has been measured."""

    def __init__(self, *headings: str) -> None:
        self._width = len(headings)
        self.row(*headings)
        click.echo("|---" * self._width + "|")

    def row(self, *cells: object) -> None:
        """Print a row. Cells that are left off its end are blank."""
        if len(cells) > self._width:
            raise ValueError(f"{len(cells)} cells for {self._width} columns")
        texts = [str(cell).replace("|", r"\|") for cell in cells]
        texts += [""] * (self._width - len(cells))
        click.echo("|" + "".join(f" {text} |" if text else " |" for text in texts))
