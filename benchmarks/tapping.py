"""The web app in a browser, and a player who knows only what it shows."""

import contextlib
import functools
import http.server
import json
import re
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from playwright.sync_api import Page

import klondike_solver as ks
from klondike_solver.game.game import Game
from klondike_solver.game.plays import turn_of_stock

_CARD = "((?:10|[2-9AJQK])[♣♦♥♠])"
_CARD_MOVE = re.compile(rf"(?:Move|Put|Bring) the {_CARD}[^:]*?(?:column (\d)|foundation)[.:]")
_TURNS = re.compile(rf"draw (once|twice|\d+ times|to the end|until the {_CARD})|turn the waste over")
_READ = """async () => {
  while (document.body.dataset.working === "true") await new Promise((go) => setTimeout(go, 1));
  return ["said", "prompt", "cause"].map((id) => document.getElementById(id).textContent);
}"""


@contextlib.contextmanager
def served(*options: str) -> Iterator[str]:
    """The address of a ``klondike web``."""
    command = [sys.executable, "-m", "klondike_solver", "web", "--port=0", "--no-browser", "--json"]
    with subprocess.Popen([*command, *options], stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            yield json.loads(server.stdout.readline())["url"]
        finally:
            server.terminate()


class _Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        pass


@contextlib.contextmanager
def hosted(site: Path) -> Iterator[str]:
    """The address of an exported site, in a subfolder of a plain file server."""
    handler = functools.partial(_Quiet, directory=str(site.parent))
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        server.shutdown()


class Phone:
    """After each tap it waits, and reads what is `said`, any `prompt` and any `error`."""

    def __init__(self, page: Page) -> None:
        self.page, self.said, self.prompt, self.error = page, "", "", ""
        self._points: dict[str, tuple[float, float]] = {}

    def read(self) -> str:
        self.said, self.prompt, self.error = self.page.evaluate(_READ)
        return self.said

    def tap(self, selector: str, **where: Any) -> str:
        self.page.tap(selector, **where)
        return self.read()

    def press(self, label: str) -> str:
        return self.tap(f'button:visible:text-is("{label}")')

    def tap_again(self, selector: str) -> None:
        """For a button that never moves. It spares looking for it each time."""
        if selector not in self._points:
            box = self.page.locator(selector).bounding_box()
            assert box
            self._points[selector] = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.touchscreen.tap(*self._points[selector])

    def pick(self, card: ks.Card | str) -> float:
        """Tap a rank and a suit, and return the seconds that the answer took."""
        rank, suit = str(card)
        self.page.tap(f'#ranks [value="{rank}"]', force=True)
        self.page.tap(f'#suits [value="{suit}"]', force=True)
        start = time.perf_counter()
        self.read()
        return time.perf_counter() - start


class Follower:
    """Does as the coach says in a real `game`, and answers from that. It times each `turn`."""

    def __init__(self, phone: Phone, start: ks.Position) -> None:
        self.phone, self.game, self.turns = phone, Game(start), list[float]()
        self._told: set[ks.Card] = set()

    def step(self) -> bool:
        """Act on what is on show, and say whether there is more."""
        phone = self.phone
        assert not phone.error, phone.error
        self._obey(phone.said)
        if phone.prompt:
            cards = self._cards_asked()
            self._told.update(cards)
            self.turns.append([phone.pick(card) for card in cards][-1])
        elif "The game is won" in phone.said or not phone.page.is_visible(".row .main"):
            return False
        else:
            phone.tap_again(".row .main")
            phone.read()
        return True

    def _obey(self, said: str) -> None:
        if "Restart the deal" in said:
            self.game = self.game.restarted()
        elif undo := re.search(r"Undo (\d+) move", said):
            self.game = self.game.undo(int(undo[1]))
        elif move := _CARD_MOVE.search(said):
            self.game = self.game.play(f"{move[1]}:{move[2] or 'F'}")
        for turns in _TURNS.finditer(said[:1].lower() + said[1:]):
            self._turn_stock(turns[1] or "once", turns[2])

    def _turn_stock(self, how_far: str, card: str | None) -> None:
        count = {"once": 1, "twice": 2}.get(how_far) or int(re.sub(r"\D", "", how_far) or 0)
        for _ in range(24 if card or not count else count):
            self.game = self.game.play(turn_of_stock(self.game.position))
            stock, waste = self.game.position.stock, self.game.position.waste
            if waste[-1].symbol == card if card else not (count or stock):
                return

    def _cards_asked(self) -> list[ks.Card]:
        position, prompt = self.game.position, self.phone.prompt
        tops = [up[0] for _, up in position.columns if up and up[0] not in self._told]
        drawn = [card for card in position.waste if card not in self._told]
        assert ("column" in prompt) == bool(tops), prompt
        return tops or drawn
