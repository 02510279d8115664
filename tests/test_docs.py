"""The examples in the README and the docs are run, and their links and paths are followed."""

import io
import re
import shlex
from pathlib import Path

import pytest

import klondike_solver as ks
from tests.support import ROOT

PAGES = [*ROOT.glob("*.md"), ROOT / "data" / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))

COMMAND = re.compile(r"^\$ (?:echo '(.*)' \| )?klondike (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def check_console(block, klondike, monkeypatch):
    """Run each command. Any lines under it must be in its output, with … for what is left out."""
    for given, command, shown in COMMAND.findall(block):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(given.encode())))
        arguments, _, file = command.partition(" > ")
        status, out, err = klondike(*shlex.split(arguments))
        assert status == 0, (command, err)
        for part in re.split("[…\n]", shown):
            assert part.strip() in out
        if file:
            Path(file).write_text(out, "utf-8")


@each_page
@pytest.mark.slow
@pytest.mark.usefixtures("rough_scales")
def test_examples(page, klondike, monkeypatch):
    names = {}
    blocks = re.findall(r"^```(\w+) ?(\S*)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)
    for language, file, block in blocks:
        if language == "console":
            check_console(block, klondike, monkeypatch)
        elif language == "python":
            exec(block, names)
        elif language == "position":
            assert not ks.parse_position(block).is_won
            Path(file or "unnamed").write_text(block, "utf-8")


@each_page
def test_links(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            slugs = [heading.lower().replace(",", "").replace(" ", "-") for heading in headings]
            assert anchor in slugs


@each_page
def test_the_code_is_where_a_page_says(page):
    places = re.findall(r"(?:`(\w+)` in )?`(\w[\w/]*(?:/|\.pyi?))`", page.read_text("utf-8"))
    for name, path in places:
        found = [each for each in (ROOT / "klondike_solver" / path, ROOT / path) if each.exists()]
        assert found, path
        if name and found[0].is_file():
            assert re.search(rf"(def|class) {name}\b|\n{name} =", found[0].read_text("utf-8")), name


def test_the_picture_of_a_board_is_what_the_library_draws():
    picture = ks.to_svg(ks.deal(2).play("8C:4", "draw"), move="7H:2")
    assert (ROOT / "docs" / "board.svg").read_text() == picture
