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
from benchmarks.coached_games import OBEDIENT, App, Straying
from klondike_solver.game.plays import next_drawn, turn_of_stock

_CARD = "((?:10|[2-9AJQK])[♣♦♥♠])"
_CARD_MOVE = re.compile(rf"(?:Move|Put|Bring) the {_CARD}[^:]*?(?:column (\d)|foundation)[.:]")
_TURNS = re.compile(
    rf"draw (once|twice|\d+ times|to the end|until the {_CARD})|turn the waste over"
)
_BOX = "(selector) => document.querySelector(selector).getBoundingClientRect().toJSON()"
# The app takes two quick taps in one place for a double tap. Ours are quicker than a person's, so
# the page's clock moves on by a second at each, unless `quickTaps` is set.
_SLOW_TAPS = """{
  const now = Date.now;
  let skipped = 0;
  Date.now = () => now() + skipped;
  addEventListener("pointerdown", () => (skipped += window.quickTaps ? 0 : 1000), true);
}"""
_READ = """async () => {
  for (const end = Date.now() + 45000; document.body.dataset.working === "true"; ) {
    if (document.getElementById("failure").open) throw new Error("the app has not started");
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


class FileHandler(http.server.SimpleHTTPRequestHandler):
    """Serves files, and logs nothing."""

    def log_message(self, format: str, *args: Any) -> None:
        pass


@contextlib.contextmanager
def hosted(site: Path, kind: type[FileHandler] = FileHandler) -> Iterator[str]:
    """The address of an exported site, in a subfolder of a plain file server."""
    handler = functools.partial(kind, directory=str(site.parent))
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
        context.add_init_script(_SLOW_TAPS)
        self.page = context.new_page()
        self.said = self.prompt = self.error = ""
        self.taps = 0

    def open(self, url: str) -> str:
        self.page.goto(url)
        return self.read()

    def read(self) -> str:
        self.said, self.prompt, self.error = map(str, self.page.evaluate(_READ))
        return self.said

    def tap(self, selector: str, **where: Any) -> str:
        self.taps += 1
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
        """Make a move on the board: tap the card, and then its place if that was not enough."""
        if not move.moves_a_card:
            self.touch('[data-pile="stock"]')
        else:
            self.touch(f'[data-card="{move.card}"]', 0.05)
            if self.page.is_visible(".spots .chosen"):
                self.touch(f'[data-pile="{str(move)[-1]}"][data-card=""]', 0.95)
        self.read()

    def touch(self, selector: str, share_down: float = 0.5) -> None:
        """Tap at once. `tap` is slower, as it first waits for the page to be still."""
        self.taps += 1
        box = self.page.evaluate(_BOX, selector)
        self.page.touchscreen.tap(
            box["x"] + box["width"] / 2, box["y"] + share_down * box["height"]
        )


class Follower:
    """Does as the coach says in a real `app`, and answers from that. It times each of the `turns`.

    If it strays, it tells the coach so, and notes the `taps_to_tell` that each such move takes.
    """

    def __init__(self, phone: Phone, app: App, straying: Straying = OBEDIENT) -> None:
        self.phone = phone
        self.app = app
        self.turns: list[float] = []
        self.taps_to_tell: list[int] = []
        self._straying = straying
        self._told: set[ks.Card] = set()

    def step(self) -> bool:
        """Act on what is on show, and say whether there is more."""
        phone = self.phone
        assert not phone.error, phone.error
        said = phone.said.partition("Before that")[0]
        if re.search(r"\d\. [A-Z]", said) and self._strays():
            return True
        self._obey(said)
        if phone.page.is_visible("#ending"):
            return False
        if phone.prompt:
            self._answer()
        else:
            phone.touch(".row .main")
            phone.read()
        return True

    def _strays(self) -> bool:
        """Perhaps make some other move, in place of the one on show."""
        phone = self.phone
        if not (move := self._straying.other_move(self.app.position, None)):
            return False
        spaces = [number for number, (_, up) in enumerate(self.app.position.columns, 1) if not up]
        if move.column in spaces[1:]:  # one tap takes a king to the first
            return False
        self.app.play(move)
        taps = phone.taps
        phone.touch("#controls > .row:last-child > :nth-child(2)")
        phone.read()
        phone.play(move)
        if "press Done" in phone.said:
            phone.touch(".row .main")
            phone.read()
        self.taps_to_tell.append(phone.taps - taps)
        return True

    def _obey(self, said: str) -> None:
        app = self.app
        if "Better:" in said:  # which is about a move that has been made
            return
        if "Restart the deal" in said:
            app.undo(len(app.moves))
        elif undo := re.search(r"Undo (\d+) move", said):
            app.undo(int(undo[1]))
        elif move := _CARD_MOVE.search(said):
            app.play(ks.Move.from_text(f"{move[1]}:{move[2] or 'F'}"))
        elif "Now send the rest home" in said:
            while homeward := [m for m in app.position.legal_moves() if str(m).endswith("F")]:
                app.play(homeward[0])
        for turns in _TURNS.finditer(said.replace(". Draw", ". draw").replace(". Turn", ". turn")):
            self._turn_stock(turns[1] or "once", turns[2])

    def _turn_stock(self, how_far: str, card: str | None) -> None:
        app = self.app
        count = {"once": 1, "twice": 2}.get(how_far) or int(re.sub(r"\D", "", how_far) or 0)
        for _ in range(24 if card or not count else count):
            drawn = next_drawn(app.position)
            app.play(turn_of_stock(app.position))
            if drawn[-1].symbol == card if card else not (count or app.position.stock):
                return

    def _answer(self) -> None:
        """Give the card that is asked for. It is the first of its pile that has not been given."""
        phone = self.phone
        deal = self.app.deal
        pile = deal.stock
        if column := re.search(r"column (\d)", phone.prompt):
            down, up = deal.columns[int(column[1]) - 1]
            pile = (down + up)[::-1]
        card = next(card for card in pile if card not in self._told)
        assert card in self.app.seen, phone.prompt
        self._told.add(card)
        seconds = phone.pick(card)
        if self._told >= self.app.seen:  # so that was the question's last card
            self.turns.append(seconds)
