"""A printed solution is read by its labels and its notation, so that its English may change."""

import itertools
import re
from pathlib import Path

import pytest

import klondike_solver as ks

OTHER_WORDS = [
    "Good news: it comes out in 99 steps, scoring a lot. (1,200 nodes, 3.1 ms)",
    "Why: something lies on the J♠, however you draw (ask for more)",
    "You have played on for a while; pass 2 of 3.",
]


def reworded(text):
    """With other sentences, other words for each move, and another last word."""
    lines = text.splitlines()
    sentences = itertools.cycle(OTHER_WORDS)
    deal = next(at for at, line in enumerate(lines) if line.startswith(("Deal:", "Position:")))
    first = max(at for at in range(deal) if not lines[at]) + 1
    assert first < deal
    lines[first:deal] = itertools.islice(sentences, deal - first + 1)
    text = re.sub(r"(?m)^( *[0-9-]+\.) .*\[", r"\1 Now do as it says here [", "\n".join(lines))
    return re.sub("(?m)^# .*", "# That is as far as it goes.", text)


@pytest.mark.parametrize(
    "arguments",
    [
        "--seed 2 --quick",
        "--seed 2 --best-score",
        "--seed 2 --quick --moves 8C:4,draw*8,redeal,draw",
        "--seed 20 --draw 1 --scoring vegas --best-score",
        "--seed 15",
    ],
)
@pytest.mark.slow
def test_a_solution_in_other_words_has_the_same_deal_and_moves(klondike, arguments):
    printed = klondike("solve", *arguments.split()).out
    moves = klondike("solve", *arguments.split(), "--json").json["moves"]
    Path("other").write_text(text := reworded(printed), "utf-8")
    assert not re.search("innable|Move |Stop", text)
    start = ks.parse_position(printed)
    assert ks.read_position("other") == start
    assert [*map(str, ks.parse_moves(text, start))] == moves
    replayed = klondike("replay", "other", "--json")
    assert ks.parse_position(replayed.json["position"]) == start.play(*moves)
    assert replayed.err == ""


def replayed_with(klondike, sentence):
    """What is said of a solution that has this on line 18, above its deal."""
    lines = klondike("solve", "--seed", 2, "--quick").out.splitlines()
    lines.insert(lines.index("Deal: seed 2"), sentence)
    Path("other").write_text("\n".join(lines), "utf-8")
    return klondike("replay", "other").err


def test_a_sentence_with_a_move_in_it_is_never_passed_over_in_silence(klondike):
    assert "line 18" in replayed_with(klondike, "Play 8C:4 first of all.")


@pytest.mark.parametrize(
    "sentence",
    [
        "This game is played with no worrying back.",
        "Only one redeal is allowed here.",
        "Winnable with just one pass, I think.",
        "This one took me all day.",
    ],
)
def test_nor_is_any_other_of_the_users(klondike, sentence):
    assert "line 18" in replayed_with(klondike, sentence)
