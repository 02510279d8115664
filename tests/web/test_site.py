"""How an exported site starts: from a bad host, with no host at all, and after a new export."""

import contextlib
import gzip
import io
import json
import shutil
import threading
from pathlib import Path
from zipfile import ZipFile

import pytest

from benchmarks.tapping import FileHandler, Phone, hosted
from klondike_solver.exports import site
from klondike_solver.exports.site import PYODIDE_CDN, PYODIDE_FILES, PYODIDE_VERSION, export_site
from klondike_solver.web.files import app_files
from tests.support import PYODIDE, ROOT
from tests.web.test_screens import asked

pytestmark = [pytest.mark.slow, pytest.mark.thorough]

NEEDED = [
    *(Path(path).name for path in app_files() if path.endswith((".js", ".css"))),
    *PYODIDE_FILES,
    "python.zip",
]
NOTES_TIME_OF_FAILURE = """setInterval(() => {
  if (document.getElementById("failure")?.open) window.failedAt ??= performance.now();
}, 50)"""
IS_KEPT = 'body[data-kept="true"]'


@pytest.fixture(scope="module")
def game():
    return asked(action="seed", value="2")["display"]["game"]


@contextlib.contextmanager
def badly_hosted(folder, names, fault):
    """A site's address, and an event that ends the `fault` of the files with these `names`."""
    mended = threading.Event()

    class Handler(FileHandler):
        def do_GET(self):
            path = Path(self.translate_path(self.path))
            if path.is_dir():
                path /= "index.html"
            if path.name not in names or mended.is_set():
                with contextlib.suppress(OSError):  # the page may have given up
                    super().do_GET()
            elif fault == "refused":
                self.send_error(503)
            else:
                self.send_half(path)

        def send_half(self, path):
            content = path.read_bytes()
            half = content[: len(content) // 2]
            self.send_response(200)
            self.send_header("Content-Type", self.guess_type(path))
            self.send_header("Content-Length", str(len(half if fault == "short" else content)))
            self.send_header("Cache-Control", "max-age=600")
            self.end_headers()
            with contextlib.suppress(OSError):
                self.wfile.write(half)
            if fault == "stalled":
                mended.wait()

    with hosted(folder, Handler) as url:
        try:
            yield url, mended
        finally:
            mended.set()


@pytest.fixture
def new_phone(browser):
    with contextlib.ExitStack() as phones:

        def new():
            phone = Phone(browser)
            phone.page.add_init_script(NOTES_TIME_OF_FAILURE)
            phones.callback(phone.page.context.close)
            return phone

        yield new


def check_says_so_and_recovers(phone, mended):
    page = phone.page
    page.wait_for_function("() => window.failedAt", polling=100)
    assert page.evaluate("window.failedAt") < 30_000
    assert "Your game is kept" in page.inner_text("#failure")
    assert "object" not in page.inner_text("#failure")
    mended.set()
    page.tap("#try-again")
    page.wait_for_selector("#said p", timeout=60_000)
    assert page.inner_text("#title") == "Seed 2, Draw 3"
    assert page.is_hidden("#failure")
    page.close()


@pytest.mark.parametrize("name", NEEDED)
def test_each_file_is_stalled_cut_and_refused_in_turn(exported_site, new_phone, game, name):
    with badly_hosted(exported_site, [name], "stalled") as (url, ends_stall):
        waiting = new_phone()
        waiting.page.goto(f"{url}#{game}", wait_until="commit")
        for fault in "cut", "refused":
            with badly_hosted(exported_site, [name], fault) as (url, mended):
                phone = new_phone()
                phone.page.goto(f"{url}#{game}", wait_until="commit")
                check_says_so_and_recovers(phone, mended)
        check_says_so_and_recovers(waiting, ends_stall)


@pytest.mark.parametrize("name", ["app.css", "main.js", "kernel.js", "pyodide.asm.wasm"])
def test_a_file_that_is_short_on_the_host_itself(exported_site, new_phone, game, name):
    with badly_hosted(exported_site, [name], "short") as (url, mended):
        phone = new_phone()
        phone.page.goto(f"{url}#{game}", wait_until="commit")
        check_says_so_and_recovers(phone, mended)


def test_it_starts_without_the_files_that_it_can_do_without(exported_site, new_phone, game):
    names = "icon.svg", "icon.png", "service_worker.js", "klondike.webmanifest"
    with badly_hosted(exported_site, names, "refused") as (url, _):
        assert new_phone().open(f"{url}#{game}").startswith("Tap a card")


@pytest.mark.parametrize("name", ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide.asm.mjs"])
def test_a_damaged_file_from_a_cdn_is_not_kept(tmp_path, monkeypatch, new_phone, game, name):
    """The page cannot check the size of such a file, so it is Pyodide that fails."""

    class Cdn(FileHandler):
        is_mended = threading.Event()

        def do_GET(self):
            content = Path(self.translate_path(self.path)).read_bytes()
            if self.path.endswith(name) and not self.is_mended.is_set():
                content = content[: len(content) // 2]
            self.send_response(200)
            self.send_header("Access-Control-Allow-Origin", "*")
            self.send_header("Cache-Control", "max-age=600")
            self.end_headers()
            self.wfile.write(content)

    with hosted(PYODIDE, Cdn) as cdn, hosted(tmp_path / "site") as url:
        monkeypatch.setattr(site, "PYODIDE_CDN", cdn)
        export_site(tmp_path / "site", None)
        phone = new_phone()
        phone.page.goto(f"{url}#{game}")
        check_says_so_and_recovers(phone, Cdn.is_mended)


def test_a_game_that_was_being_started_is_not_lost(exported_site, new_phone):
    with badly_hosted(exported_site, ["python.zip"], "stalled") as (url, mended):
        phone = new_phone()
        phone.page.goto(f"{url}#analysis")
        phone.page.tap("[value=seed]")
        phone.page.tap("#go")
        phone.page.wait_for_selector('#how-far:text("%")')
        assert 0.5 < float(phone.page.get_attribute("#bar", "value")) < 1
        check_says_so_and_recovers(phone, mended)


def test_after_one_visit_it_works_offline_and_shows_the_board_at_once(exported_site, new_phone):
    phone = new_phone()
    page = phone.page
    with hosted(exported_site) as url:
        phone.open(f"{url}#analysis")
        phone.press("Start")
        page.wait_for_selector(IS_KEPT)
        manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
        assert manifest["errors"] == []
        assert page.request.get(url + json.loads(manifest["data"])["icons"][0]["src"]).ok
    first = page.inner_text("#title")

    deals = set()
    for _ in range(2):
        page.goto("about:blank")
        page.goto(url)
        cards, said = page.evaluate(
            "['.cards > g', '#said p'].map((it) => document.querySelectorAll(it).length)"
        )
        assert cards == 52
        assert said == 0
        assert phone.read().startswith("Tap a card")
        phone.press("New")
        phone.press("Start")
        deals.add(page.inner_text("#title"))
    assert len({first, *deals}) == 3  # so a snapshot does not keep the same random numbers
    assert phone.press("Hint").startswith("Hint: ")


def test_a_new_export_is_picked_up_whole_or_not_at_all(
    exported_site, tmp_path, monkeypatch, new_phone, game
):
    folder = shutil.copytree(exported_site, tmp_path / "site")
    phone = new_phone()
    page = phone.page
    archive = site.python_archive

    def version():
        """What the scripts and the Python each say that they are."""
        page.goto("about:blank")
        said = phone.open(f"{url}#{game}")
        return page.evaluate("window.version ?? 'old'"), "new" if "Poke" in said else "old"

    def new_archive():
        stream = io.BytesIO()
        with ZipFile(io.BytesIO(archive())) as old, ZipFile(stream, "w") as new:
            for name in old.namelist():
                new.writestr(name, old.read(name).replace(b"Tap a card to", b"Poke a card to"))
        return stream.getvalue()

    def new_files():
        files = app_files()
        files["web/static/main.js"] += b"window.version = 'new';"
        return files

    with badly_hosted(folder, faulty := [], "cut") as (url, _):
        assert version() == ("old", "old")
        page.wait_for_selector(IS_KEPT)
        monkeypatch.setattr(site, "python_archive", new_archive)
        monkeypatch.setattr(site, "app_files", new_files)
        monkeypatch.setattr("klondike_solver.web.files.app_files", new_files)
        export_site(folder, PYODIDE)

        faulty.append("python.zip")
        page.reload()
        page.wait_for_selector("#failure[open]")
        faulty.append("index.html")
        assert version() == ("old", "old")
        faulty.clear()
        assert version() == ("new", "new")
        page.wait_for_selector(IS_KEPT)
    assert version() == ("new", "new")
    kept = page.evaluate("caches.keys().then(([it]) => caches.open(it)).then((it) => it.keys())")
    assert len(kept) == len([*app_files(), *PYODIDE_FILES, "python.zip", "the page", "a snapshot"])


def test_a_damaged_snapshot_is_made_again(exported_site, new_phone, game):
    damage = """async () => {
      const cache = await caches.open((await caches.keys())[0]);
      const key = (await cache.keys()).find(({ url }) => url.includes("snapshot"));
      await cache.put(key, new Response((await (await cache.match(key)).blob()).slice(0, 100)));
    }"""
    phone = new_phone()
    with hosted(exported_site) as url:
        said = phone.open(f"{url}#{game}")
        phone.page.wait_for_selector(IS_KEPT)
    phone.page.evaluate(damage)
    phone.page.reload()
    assert phone.read() == said


def test_its_size(exported_site):
    files = filter(Path.is_file, exported_site.rglob("*"))
    assert sum(len(gzip.compress(each.read_bytes(), 4)) for each in files) < 8_000_000


def test_the_tests_pyodide_is_the_one_that_a_site_loads(exported_site):
    package = json.loads((ROOT / ".ci" / "package.json").read_text())
    assert package["devDependencies"]["pyodide"] == PYODIDE_VERSION
    assert f"/v{PYODIDE_VERSION}/" in PYODIDE_CDN
    assert {name: (PYODIDE / name).stat().st_size for name in PYODIDE_FILES} == PYODIDE_FILES
