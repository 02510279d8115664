"""Fill in the page. Every position is worked out here, so its script knows no rule of the game."""

import base64
import html
import json
import re
import string
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib import resources
from typing import Any

from ...app.answers import Page, how_far
from ...app.words import Say, Track
from ...deals.shuffles import seed_name
from ...game.cards import DECK, SUITS, Card
from ...game.game import filled_in
from ...game.moves import REDEAL
from ...game.plays import moved_card
from ...game.position import has_missed_goal
from ...game.wording import (
    cards_named,
    missed_goal,
    narrated,
    pass_text,
    percent,
    score_text,
    victory,
)
from .. import svg
from ..svg import Sprite, drawing

Scene = dict[int, Sprite]

_KEY = "A card whose name is a button has a pink dot. Press the name to find it."


def written(page: Page, words_of: Callable[[Say], str]) -> str:
    """The whole page, which refers to no other file. `words_of` adds any advice to some words."""
    scenes = [[*_scenes(track)] for track in page.tracks]
    needed = {sprite for track in scenes for scene in track for sprite in scene.values()}
    lines = [
        {
            "button": track.button,
            "turningPoint": track.turning_point,
            "steps": [*_steps(page, track, its)],
        }
        for track, its in zip(page.tracks, scenes, strict=True)
    ]
    data = json.dumps(lines, separators=(",", ":"))
    names = filter(None, ["Klondike", seed_name(page.game), how_far(page.game)])
    first = page.tracks[0]
    return string.Template(_joined("page.html")).substitute(
        style=_joined("shared.css", "page.css"),
        script=re.sub(r"(?m)^import .*\n", "", _joined("board.js", "graph.js", "page.js")),
        kind="steps" if first.moves else "still",
        title=html.escape(f"{', '.join(names)}: {first.start.rules}"),
        paragraphs="\n".join(f"<p>{html.escape(words_of(each))}</p>" for each in page.paragraphs),
        caption=_caption(map(words_of, first.caption), scenes[0][first.turning_point]),
        board=drawing(scenes[0][first.turning_point], needed, svg.height_for(needed), "The board"),
        data=base64.b64encode(zlib.compress(data.encode(), 9)).decode(),
    )


def _joined(*names: str) -> str:
    return "\n".join(resources.files(__package__).joinpath(it).read_text("utf-8") for it in names)


def _caption(texts: Iterable[str], scene: Scene) -> str:
    """Its paragraphs, and a key to the dots. The name of a card with one is a button."""
    named = [card for number, card in enumerate(DECK) if "named" in scene[number].mark]
    paragraphs = [f"<p>{html.escape(each)}</p>" for each in texts if each]
    paragraphs.insert(2, f'<p class="key">{_KEY}</p>' * bool(named))  # not lost under a long text
    text = "".join(paragraphs)
    for card in named:
        button = f'<button data-card="{DECK.index(card)}">{card.symbol}</button>'
        text = text.replace(card.symbol, button)
    return text


def _scenes(track: Track) -> Iterator[Scene]:
    position, unknown, moved = filled_in(track.start), track.start.unknown_cards, list[Card]()
    for step, move in enumerate([None, *track.moves]):
        if move:
            position, moved = position.play(move), [moved_card(position, move)]
        caption, knot = (track.caption, track.knot) if step == track.turning_point else ((), ())
        pairs = zip(DECK, DECK[len(SUITS) :], strict=False)
        buried = [card for card, above in pairs if position.is_home(above)]
        named = {*cards_named(each.text for each in caption)} - {*unknown, *buried}
        yield svg.sprites(position, unknown, knot or moved, bool(knot), named)


def _steps(page: Page, track: Track, scenes: Sequence[Scene]) -> Iterator[dict[str, Any]]:
    """Each step's words and figures, and the sprites that it changes. None is for one that goes."""
    position, number, before = track.start, 0, Scene()
    for step, (move, scene) in enumerate(zip([None, *track.moves], scenes, strict=True)):
        words, is_numbered = "The start", False
        if move:
            words, position = narrated(position, [move]), position.play(move)
            is_numbered = page.numbers_redeals or move != REDEAL
        number += is_numbered
        ending = f"{victory(position.rules)}." if position.is_won else track.ending
        ending = missed_goal(position) if has_missed_goal(position) else ending
        remark = track.remarks.get(step, Say())
        chance = track.chances[step] if track.chances else None
        changed = (n for n in before | scene if before.get(n) != scene.get(n))
        yield {
            "number": number if is_numbered else None,
            "words": words,
            "remark": remark.lead,
            "note": remark.text,
            "chance": chance,
            "chanceText": "" if chance is None else f"Chance {percent(chance)}",
            "ending": ending if step == len(track.moves) else "",
            "showsCaption": step == track.turning_point and track is page.tracks[0],
            "score": score_text(position.score, position.rules),
            "pass": pass_text(position),
            "changes": {n: scene[n]._asdict() if n in scene else None for n in changed},
        }
        before = scene
