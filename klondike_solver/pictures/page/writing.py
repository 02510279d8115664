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

from ...answers.blocks import Paragraph, Playback
from ...answers.explain import KEY_TO_DOTS
from ...answers.questions import Page, how_far
from ...deals.shuffles import seed_name
from ...game.cards import DECK, Card
from ...game.game import filled_in
from ...game.moves import REDEAL
from ...game.plays import first_and_last_cards, moved_card
from ...game.position import Position, has_missed_goal
from ...game.wording import missed_goal, narrated, pass_text, percent, score_text, win_words
from .. import svg
from ..art import MarkKind
from ..svg import Scene, Sprite, drawing


def written(page: Page, words_of: Callable[[Paragraph], str]) -> str:
    """The whole page, which refers to no other file. `words_of` adds any advice to some words."""
    scenes = [[*_scenes(playback)] for playback in page.playbacks]
    needed = {sprite for playback in scenes for scene in playback for sprite in scene.values()}
    lines = [
        {
            "button": playback.button,
            "opensAt": _opening_step(playback),
            "movesBefore": playback.moves_before,
            "triedFrom": playback.tried_from,
            "steps": [*_steps(page, playback, its)],
        }
        for playback, its in zip(page.playbacks, scenes, strict=True)
    ]
    data = json.dumps(lines, separators=(",", ":"))
    names = filter(None, ["Klondike", seed_name(page.game), how_far(page.game)])
    first = page.playbacks[0]
    return string.Template(_joined("page.html")).substitute(
        style=_joined("shared.css", "page.css"),
        script=re.sub(r"(?m)^import .*\n", "", _joined("board.js", "graph.js", "page.js")),
        kind="steps" if first.moves else "still",
        title=html.escape(f"{', '.join(names)}: {first.start.rules}"),
        paragraphs=_as_html(map(words_of, page.paragraphs)),
        details=_as_html(map(words_of, page.details)),
        caption=_caption(map(words_of, first.caption), scenes[0][first.turning_point]),
        board=drawing(
            scenes[0][first.turning_point],
            svg.pieces_in(needed),
            svg.height_for(needed),
            "The board",
        ),
        data=base64.b64encode(zlib.compress(data.encode(), 9)).decode(),
    )


def _opening_step(playback: Playback) -> int:
    """The turning point or, if a marked move leads to that, the step before the move."""
    before = playback.turning_point - 1
    return before if before in playback.marks else playback.turning_point


def _as_html(texts: Iterable[str]) -> str:
    return "\n".join(f"<p>{html.escape(each)}</p>" for each in texts)


def _joined(*names: str) -> str:
    """The text of some files in this folder, one after another."""
    return "\n".join(resources.files(__package__).joinpath(it).read_text("utf-8") for it in names)


def _caption(texts: Iterable[str], scene: Scene) -> str:
    """A caption as HTML. The name of each card that has a dot in the `scene` becomes a button."""
    named = [card for card in DECK if _has_dot(scene[svg.number_of(card)])]
    paragraphs = [f"<p>{html.escape(each)}</p>" for each in texts if each]
    if named:  # the key goes near the top, so that it is not lost under a long text
        paragraphs.insert(2, f'<p class="key">{KEY_TO_DOTS}</p>')
    text = "".join(paragraphs)
    for card in named:
        button = f'<button data-card="{DECK.index(card)}">{card.symbol}</button>'
        text = text.replace(card.symbol, button)
    return text


def _has_dot(sprite: Sprite) -> bool:
    return sprite.mark is not None and sprite.mark.kind in (MarkKind.DOT, MarkKind.RING_AND_DOT)


def _scenes(playback: Playback) -> Iterator[Scene]:
    """The board at each step. It lights a knot, a better move's card, or the last to move."""
    position = filled_in(playback.start)
    unknown = playback.start.unknown_cards
    moved: list[Card] = []
    for step, move in enumerate([None, *playback.moves]):
        if move:
            moved = [moved_card(position, move)]
            position = position.play(move)
        scene = svg.scene_of(position, unknown)
        if better := playback.marks.get(step, Paragraph()).moves:
            moved = [*first_and_last_cards(position, better)]
        if step != playback.turning_point:
            yield svg.marked(scene, moved)
            continue
        named = svg.fit_for_dots(position, playback.named, unknown)
        yield svg.marked(scene, playback.knot or moved, bool(playback.knot), named)


def _mark(playback: Playback, step: int) -> dict[str, Any] | None:
    """Any mark's words at a step, and the arrow for its better move."""
    if not (mark := playback.marks.get(step)):
        return None
    arrow = None
    if mark.moves:
        position = filled_in(playback.start).play(*playback.moves[:step])
        arrow = svg.arrow_for(position, mark.moves[0], playback.start.unknown_cards)
    return {"lead": mark.lead, "text": mark.text, "arrow": arrow}


def _ending(playback: Playback, end: Position) -> str:
    """What is said at the last step."""
    if has_missed_goal(end):
        return missed_goal(end)
    if end.is_won:
        return f"{win_words(end.rules).victory}."
    return playback.ending


def _steps(page: Page, playback: Playback, scenes: Sequence[Scene]) -> Iterator[dict[str, Any]]:
    """Each step's words and figures, and the sprites that it changes. None is for one that goes."""
    position = playback.start
    number = playback.moves_before
    before = Scene()
    for step, (move, scene) in enumerate(zip([None, *playback.moves], scenes, strict=True)):
        words = "The position before it" if playback.moves_before else "The start"
        is_numbered = False
        if move:
            words = narrated(position, [move])
            position = position.play(move)
            is_numbered = page.numbers_redeals or move != REDEAL
        if is_numbered:
            number += 1
        remark = playback.remarks.get(step, Paragraph())
        chance = playback.chances[step] if playback.chances else None
        changed = (n for n in before | scene if before.get(n) != scene.get(n))
        yield {
            "number": number if is_numbered else None,
            "words": words,
            "remark": remark.lead,
            "mark": _mark(playback, step),
            "chance": chance,
            "chanceText": "" if chance is None else f"Chance {percent(chance)}",
            "ending": _ending(playback, position) if step == len(playback.moves) else "",
            "showsCaption": step == playback.turning_point and playback is page.playbacks[0],
            "score": score_text(position.score, position.rules),
            "pass": pass_text(position),
            "changes": {n: scene[n].as_json() if n in scene else None for n in changed},
        }
        before = scene
