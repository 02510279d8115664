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

from playwright.sync_api import Browser, sync_playwright

import klondike_solver as ks
from klondike_solver.game.game import Game
from klondike_solver.game.plays import turn_of_stock

_CARD = "((?:10|[2-9AJQK])[♣♦♥♠])"
_CARD_MOVE = re.compile(rf"(?:Move|Put|Bring) the {_CARD}[^:]*?(?:column (\d)|foundation)[.:]")
_TURNS = re.compile(
    rf"draw (once|twice|\d+ times|to the end|until the {_CARD})|turn the waste over"
)
_BOX = "(selector) => document.querySelector(selector).getBoundingClientRect().toJSON()"
_READ = """async () => {
  for (const end = Date.now() + 45000; document.body.dataset.working === "true"; ) {
    if (Date.now() > end) throw new Error("no answer has come");
    await new Promise((resume) => setTimeout(resume, 1));
  }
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


@contextlib.contextmanager
def chromium(path: str | None) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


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
    """A phone's browser. After each tap it reads what is `said`, any `prompt` and any `error`."""

    def __init__(self, browser: Browser, size: tuple[int, int] = (360, 640), **more: Any) -> None:
        """Open a page of this size. `more` goes to Playwright's ``new_context``."""
        more.setdefault("has_touch", True)
        more.setdefault("reduced_motion", "reduce")
        context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **more)
        self.page = context.new_page()
        self.said = self.prompt = self.error = ""

    def open(self, url: str) -> str:
        self.page.goto(url)
        return self.read()

    def read(self) -> str:
        self.said, self.prompt, self.error = map(str, self.page.evaluate(_READ))
        return self.said

    def tap(self, selector: str, **where: Any) -> str:
        self.page.tap(selector, **where)
        return self.read()

    def press(self, label: str) -> str:
        return self.tap(f'button:visible:text-is("{label}")')

    def pick(self, card: ks.Card | str) -> float:
        """Tap a rank and a suit, and return the seconds that the answer took."""
        rank = str(card)[0]
        suit = str(card)[1]
        self.touch(f'#ranks [value="{rank}"]')
        start = time.perf_counter()
        self.touch(f'#suits [value="{suit}"]')
        self.read()
        return time.perf_counter() - start

    def play(self, move: ks.Move) -> None:
        """On the analysis board: tap the card, and then its place if that was not enough."""
        if not move.moves_a_card:
            self.touch('[data-pile="stock"]')
        else:
            self.touch(f'[data-card="{move.card}"]', 0.05)
            if self.page.is_visible(".spots .chosen"):
                self.touch(f'[data-pile="{str(move)[-1]}"][data-card=""]', 0.95)
        self.read()

    def touch(self, selector: str, share_down: float = 0.5) -> None:
        """Tap at once. `tap` is slower, as it first waits for the page to be still."""
        box = self.page.evaluate(_BOX, selector)
        self.page.touchscreen.tap(
            box["x"] + box["width"] / 2, box["y"] + share_down * box["height"]
        )


class Follower:
    """Does as the coach says in a real `game`, and answers from that. It times each `turn`."""

    def __init__(self, phone: Phone, start: ks.Position) -> None:
        self.phone = phone
        self.game = Game(start)
        self.turns = list[float]()
        self._told: set[ks.Card] = set()

    def step(self) -> bool:
        """Act on what is on show, and say whether there is more."""
        phone = self.phone
        assert not phone.error, phone.error
        self._obey(phone.said.partition("Before that")[0])
        if phone.prompt:
            cards = self._cards_asked()
            self._told.update(cards)
            self.turns.append([phone.pick(card) for card in cards][-1])
        elif "The game is won" in phone.said or not phone.page.is_visible(".row .main"):
            return False
        else:
            phone.touch(".row .main")
            phone.read()
        return True

    def _obey(self, said: str) -> None:
        if "Restart the deal" in said:
            self.game = self.game.restarted()
        elif undo := re.search(r"Undo (\d+) move", said):
            self.game = self.game.undo(int(undo[1]))
        elif move := _CARD_MOVE.search(said):
            self.game = self.game.play(f"{move[1]}:{move[2] or 'F'}")
        elif "Now send the rest home" in said:
            while homeward := [m for m in self.game.position.legal_moves() if str(m).endswith("F")]:
                self.game = self.game.play(homeward[0])
        for turns in _TURNS.finditer(said.replace(". Draw", ". draw").replace(". Turn", ". turn")):
            self._turn_stock(turns[1] or "once", turns[2])

    def _turn_stock(self, how_far: str, card: str | None) -> None:
        count = {"once": 1, "twice": 2}.get(how_far) or int(re.sub(r"\D", "", how_far) or 0)
        for _ in range(24 if card or not count else count):
            self.game = self.game.play(turn_of_stock(self.game.position))
            stock = self.game.position.stock
            waste = self.game.position.waste
            if waste[-1].symbol == card if card else not (count or stock):
                return

    def _cards_asked(self) -> list[ks.Card]:
        position = self.game.position
        prompt = self.phone.prompt
        tops = [up[0] for _, up in position.columns if up and up[0] not in self._told]
        drawn = [card for card in position.waste if card not in self._told]
        assert ("column" in prompt) == bool(tops), prompt
        return tops or drawn
