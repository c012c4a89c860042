"""A large game on a slow line, a cut line, a site that is deployed again, a full cache and no network."""

import ast
import shutil
import threading
import time
import zlib
from collections import Counter

import pytest
from PIL import Image

from bgc_build.site.output import write_site
from bgc_build.support.server import PagesHandler
from tests.authoring.plain.folders import built, write_folder
from tests.bench.large_game import LEVEL_BYTES, picture, write_large_game
from tests.browser.harness import KEPT, NO_JSPI, Visitor
from tests.browser.other_browsers import OtherPage, new_tab
from tests.servers import serving

LEVEL = "art/levels/5.png"
COUNT_YIELDS = """{
  const real = requestIdleCallback;
  window.yields = 0;
  window.requestIdleCallback = (...given) => (yields++, real(...given));
}"""
OTHERS = [
    pytest.param(name, marks=pytest.mark.extended) for name in ("chromium without JSPI", "firefox", "webkit")
]


class Line(PagesHandler):
    """Nothing may be cached, as in a private window whose memory is full. Later pieces can be held back."""

    def do_GET(self):
        line = self.server
        is_later = "/piece." in self.path and self.path.split(".")[-2] not in line.first
        if is_later:
            line.open.wait()
        if line.is_off or (is_later and line.is_cut):
            line.refused.append(self.path)
            self.close_connection = True
            return
        line.sent.append(self.path)
        super().do_GET()

    def send_header(self, name, value):
        super().send_header(name, "no-store" if name.lower() == "cache-control" else value)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_large_game(tmp_path_factory.mktemp("games") / "large", 6)


@pytest.fixture(scope="module")
def files(folder):
    return built(folder)


@pytest.fixture
def server(files, tmp_path):
    write_site(files, tmp_path / "site")
    [index] = [ast.literal_eval(data.decode()) for path, data in files.items() if "/pieces." in path]
    with serving(tmp_path / "site", handler=Line) as server:
        server.first = dict(index["pieces"][: index["first"]])
        server.sent, server.refused, server.is_off, server.is_cut, server.open = (
            [],
            [],
            False,
            False,
            threading.Event(),
        )
        server.open.set()
        yield server
        server.open.set()


@pytest.fixture(params=["chromium", *OTHERS])
def tab(request, playwright, server):
    if request.param.startswith("chromium"):
        visitor = request.getfixturevalue("visitor")
        yield visitor.new_page(service_worker=True, scripts=[NO_JSPI] * ("JSPI" in request.param))
        visitor.ignore_errors()
    else:
        with new_tab(request.param, playwright) as tab:
            yield tab


@pytest.fixture
def visitor(chromium, server):
    return Visitor(chromium, server.url)


def start(tab, server, query=""):
    return OtherPage(tab, server.url + query).wait_for("playing")


def order(game, code):
    """The page may block as soon as the game has this, so it gets it a moment later."""
    game.evaluate("code => { window.answer = ''; setTimeout(() => { window.order = code }, 100) }", code)


def answer(game):
    return ast.literal_eval(game.until("window.answer"))


def ask(game, code):
    order(game, code)
    return answer(game)


def checksum(path):
    return zlib.crc32(path.read_bytes())


def test_on_a_slow_line_it_starts_with_a_little_and_waits_with_its_clocks_stopped(tab, server, folder):
    server.open.clear()
    game = start(tab, server)
    assert sum(server.first.values()) < 1_000_000
    seen = ask(game, f"len(os.listdir('art/levels')), os.stat('{LEVEL}').st_size")
    assert seen == (9, (folder / LEVEL).stat().st_size)

    order(game, f"clocks(), tuple(pygame.image.load('{LEVEL}').get_at((364, 364)))[:3], clocks()")
    time.sleep(6)
    server.open.set()
    outcome = answer(game)
    assert isinstance(outcome, tuple), outcome
    before, pixel, after = outcome
    assert pixel == Image.open(folder / LEVEL).getpixel((364, 364))
    assert all(0 <= late - early < 4 for early, late in zip(before, after, strict=True))
    names = ["music/0.wav", "art/sprites/59.png", "art/title.png"]
    assert ask(game, f"[checksum(name) for name in {names}]") == [checksum(folder / name) for name in names]


@pytest.mark.extended
def test_a_waiting_game_shows_a_sign_and_can_be_paused(visitor, server):
    server.open.clear()
    game = start(visitor.new_page(), server)
    order(game, f"checksum('{LEVEL}')")
    game.until("getComputedStyle(stalled).opacity === '1'")
    game.click("#pause")
    game.wait_for("paused")
    server.open.set()
    game.until("getComputedStyle(stalled).opacity === '0'")
    visitor.close()


@pytest.mark.extended
def test_downloads_give_way_to_frames_only_while_the_game_has_some(visitor, server):
    server.open.clear()
    game = start(visitor.new_page(scripts=[COUNT_YIELDS]), server)
    yields = "__import__('platform').window.yields"
    order(game, f"{yields}, checksum('{LEVEL}'), {yields}")
    game.until("getComputedStyle(stalled).opacity === '1'")
    server.open.set()
    before, _, after = answer(game)
    assert before == after
    game.until(f"yields > {after}")
    visitor.close()


@pytest.mark.extended
def test_a_cut_line_raises_nothing_and_is_resumed(tab, server, folder):
    server.is_cut = True
    game = start(tab, server)
    refused = len(server.refused)
    order(game, f"checksum('{LEVEL}')")
    while len(server.refused) < refused + 6:
        time.sleep(0.05)
    server.is_cut = False
    assert answer(game) == checksum(folder / LEVEL)


@pytest.mark.extended
def test_each_file_is_fetched_once_and_it_then_plays_offline(tab, server, folder):
    start(tab, server).until(KEPT)
    # A script or a picture that the browser fetches by itself passes the page by, before there is a worker.
    counts = Counter(path for path in server.sent if path.endswith((".bin", ".wasm", ".gz")))
    assert counts
    assert [path for path, count in counts.items() if count > 1] == []
    server.is_off = True
    game = start(tab, server, "?again")
    assert ask(game, f"checksum('{LEVEL}')") == checksum(folder / LEVEL)


def deploy(folder, tmp_path, server):
    newer = write_folder(shutil.copytree(folder, tmp_path / "large"), {LEVEL: picture(LEVEL_BYTES, "new")})
    write_site(built(newer), server.root)
    return newer


@pytest.mark.extended
def test_a_deploy_costs_only_what_changed_and_an_open_game_keeps_its_own_release(
    tab, server, folder, tmp_path
):
    game = start(tab, server)
    game.until(KEPT)
    newer = deploy(folder, tmp_path, server)
    server.sent.clear()
    game.evaluate("""() => {
      navigator.serviceWorker.oncontrollerchange = () => (window.replaced = true);
      navigator.serviceWorker.ready.then((registration) => registration.update());
    }""")
    game.until("window.replaced")
    assert ask(game, f"checksum('{LEVEL}')") == checksum(folder / LEVEL)
    assert len([path for path in server.sent if path.endswith((".bin", ".wasm", ".gz"))]) == 2

    server.is_off = True
    game = start(tab, server, "?again")
    assert ask(game, f"checksum('{LEVEL}')") == checksum(newer / LEVEL)
    kept = game.evaluate(
        "async () => (await (await caches.open(`bgc ${location.origin}/arcade/ "
        "files`)).keys()).map((it) => it.url)"
    )
    assert all((server.root / url.removeprefix(server.url)).is_file() for url in kept)


@pytest.mark.extended
def test_a_piece_that_a_deploy_has_removed_stops_the_game_and_costs_no_save(tab, server, folder, tmp_path):
    server.open.clear()
    game = start(tab, server)
    assert ask(game, "__import__('pathlib').Path('save.txt').write_text('level 5')") == 7
    newer = deploy(folder, tmp_path, server)
    order(game, f"checksum('{LEVEL}')")
    server.open.set()
    # WebKit's blocking requests fail while its driver keeps asking the page questions.
    time.sleep(4)
    game.until("cause.textContent.includes('has been updated')")
    assert game.evaluate("answer") == ""
    game = start(tab, server, "?again")
    assert ask(game, f"open('save.txt').read(), checksum('{LEVEL}')") == ("level 5", checksum(newer / LEVEL))


@pytest.mark.extended
def test_with_a_full_cache_it_plays_and_saves(tab, server, folder):
    full = "Cache.prototype.put = async () => { throw new DOMException('Full', 'QuotaExceededError') }"
    page = server.root / "index.html"
    page.write_text(page.read_text().replace("<meta", f"<script>{full}</script><meta", 1))
    game = start(tab, server)
    assert ask(game, f"checksum('{LEVEL}')") == checksum(folder / LEVEL)
    assert ask(game, "__import__('pathlib').Path('art/levels/1.png').open('ab').write(b'mine')") == 4
    game = start(tab, server, "?again")
    assert (
        ask(game, "os.stat('art/levels/1.png').st_size") == (folder / "art/levels/1.png").stat().st_size + 4
    )


@pytest.mark.extended
def test_the_cache_leaves_room_for_saves(visitor, server):
    nearly_full = "StorageManager.prototype.estimate = async () => ({ usage: 950e6, quota: 1000e6 })"
    game = start(visitor.new_page(scripts=[nearly_full]), server)
    ask(game, f"checksum('{LEVEL}')")
    assert game.evaluate("async () => (await caches.keys()).filter((name) => name.endsWith('files'))") == []
    visitor.close()
