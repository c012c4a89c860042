"""A game's real page, when the game needs a piece of the runtime that it did not start with."""

import base64
import io
import threading

import pytest
from PIL import Image
from playwright.sync_api import expect

from bgc_build.runtime.pygame_files import read_wheel
from bgc_build.site.output import write_site
from bgc_build.toolchain.pygame import pygame_wheel
from tests.authoring.plain.folders import SMALLEST_GAME, built, write_folder
from tests.bench.sizes import PLAIN_FIRST_DOWNLOAD, fetched_before_ready, startup_paths, weigh
from tests.browser.harness import KEPT, NO_JSPI, PATIENCE_MS, GamePage
from tests.browser.other_browsers import OtherPage
from tests.browser.test_offline import Switchable
from tests.servers import serving

# It needs one table before its first frame, and another when a key is pressed.
GAME = """
import asyncio, importlib, platform, unicodedata, pygame

async def main():
    pygame.display.set_mode((64, 48))
    platform.window.answer = unicodedata.name("☃")
    while True:
        if pygame.event.get(pygame.KEYDOWN):
            try:
                import _codecs_jp
                platform.window.answer = _codecs_jp.getcodec("euc_jp").encode("語")[0].hex()
                platform.window.year = importlib.import_module("stati" + "stics").mean([2029, 2031])
            except BaseException:
                platform.window.caught = True
        pygame.display.flip()
        await asyncio.sleep(0)

asyncio.run(main())
"""


class NeverCached(Switchable):
    """Then only the service worker can have a file when the server is off."""

    def do_GET(self):
        if self.server.stalled and self.server.stalled in self.path:
            self.server.resumed.wait()
        super().do_GET()

    def send_header(self, name, value):
        super().send_header(name, "no-store" if name.lower() == "cache-control" else value)


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    games = {"late/main.py": GAME, "small/main.py": SMALLEST_GAME}
    return built(write_folder(tmp_path_factory.mktemp("games"), games))


@pytest.fixture
def server(files, tmp_path):
    write_site(files, tmp_path / "site")
    with serving(tmp_path / "site", handler=NeverCached) as server:
        server.asked, server.off = [], False
        server.stalled, server.resumed = "", threading.Event()
        yield server
        server.resumed.set()


def test_a_small_plain_game_fits_its_byte_budget(files, visitor):
    if read_wheel(pygame_wheel()).extras:
        assert sum(weigh(files, "small")) <= PLAIN_FIRST_DOWNLOAD
    unforeseen = fetched_before_ready(visitor.open("small", wait="playing").page, visitor.url)
    unforeseen -= set(startup_paths(files, "small"))
    assert not unforeseen, "If these are pieces of the runtime, run `python3 build.py bench profile`."


@pytest.mark.extended
def test_a_piece_that_cannot_be_had_gives_the_error_screen_and_retry_recovers(visitor, server):
    [piece] = server.root.glob("runtime/python-cjk.*")
    hidden = piece.rename(piece.with_name("hidden"))
    game = visitor.open("late", wait="playing")
    game.page.keyboard.press("a")
    expect(game.wait_for("error").page.locator("#cause")).to_contain_text("could not be downloaded")
    assert sum(piece.name in path for path in server.asked) >= 2

    hidden.rename(piece)
    game.page.locator("#retry").click()
    game.wait_for("playing").page.keyboard.press("a")
    game.page.wait_for_function("answer === 'b8ec'")
    visitor.ignore_errors()


@pytest.mark.extended
def test_pieces_are_there_with_no_network(visitor, server):
    page = visitor.open("late", wait="playing", service_worker=True).page
    page.wait_for_function(KEPT)
    server.off = True
    page.reload()
    GamePage(page).wait_for("playing").page.keyboard.press("a")
    page.wait_for_function("answer === 'b8ec' && window.year === 2030")


@pytest.mark.extended
def test_so_they_are_in_firefox_and_webkit(other_browser, server):
    first = OtherPage(other_browser, f"{server.url}late/").wait_for("playing")
    first.until(KEPT)
    server.off = True
    game = OtherPage(other_browser, f"{server.url}late/?again").wait_for("playing")
    assert game.evaluate("answer") == "SNOWMAN"
    game.click("#canvas")
    game.press("a")
    game.until("answer === 'b8ec' && window.year === 2030")


@pytest.mark.extended
def test_the_library_and_the_game_are_whole_offline_after_a_deploy(visitor, server, tmp_path):
    page = visitor.open("late", wait="playing", service_worker=True).page
    page.wait_for_function(KEPT)
    newer = built(write_folder(tmp_path / "games", {"late/main.py": GAME.replace("2031", "2033")}))
    write_site(newer, server.root)
    page.goto(f"{visitor.url}notices/")
    page.evaluate("""async () => {
      const replaced = new Promise((done) => (navigator.serviceWorker.oncontrollerchange = done));
      await (await navigator.serviceWorker.ready).update();
      await replaced;
    }""")
    page.wait_for_function("navigator.serviceWorker.controller.state === 'activated'")
    server.off = True
    page.goto(f"{visitor.url}late/")
    GamePage(page).wait_for("playing").page.keyboard.press("a")
    page.wait_for_function("window.year === 2031")


@pytest.mark.extended
def test_a_part_of_the_library_that_cannot_be_had_is_no_exception_for_the_game(visitor, server):
    [part] = server.root.glob("runtime/utilities.*")
    part.unlink()
    game = visitor.open("late", wait="playing")
    game.page.keyboard.press("a")
    expect(game.wait_for("error").page.locator("#cause")).to_contain_text("could not be downloaded")
    assert game.page.evaluate("[window.caught, window.year]") == [None, None]
    visitor.ignore_errors()


@pytest.mark.extended
def test_a_game_waits_for_a_stalled_part_of_the_library_while_its_page_goes_on(visitor, server):
    server.stalled = "/utilities."
    game = visitor.open("late", wait="playing")
    game.page.keyboard.press("a")
    expect(game.page.locator("#stalled")).to_have_css("opacity", "1")
    game.button("Mute").click()
    expect(game.button("Mute")).to_have_attribute("aria-pressed", "true")
    assert game.page.evaluate("window.year") is None
    server.resumed.set()
    game.page.wait_for_function("window.year === 2030 && answer === 'b8ec'")
    expect(game.page.locator("#stalled")).to_have_css("opacity", "0")
    game.button("Pause").click()
    game.wait_for("paused")


@pytest.mark.extended
def test_without_jspi_a_page_that_is_stuck_in_a_download_shows_a_message(visitor, server):
    server.stalled = "/utilities."
    page = visitor.open("late", wait="playing", scripts=[NO_JSPI]).page
    sign = page.locator("#stalled").bounding_box()
    # The game's picture is black. Unlike a screenshot, a screencast does not wait for the page.
    devtools, colours = page.context.new_cdp_session(page), []

    def look(frame):
        picture = Image.open(io.BytesIO(base64.b64decode(frame["data"]))).convert("RGB")
        colours.append(picture.getpixel((sign["x"] + 1, sign["y"] + sign["height"] / 2)))
        devtools.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    devtools.on("Page.screencastFrame", look)
    devtools.send("Page.startScreencast", {"format": "png"})
    page.evaluate("setTimeout(() => dispatchEvent(new KeyboardEvent('keydown', { key: 'a', code: 'KeyA' })))")
    clock = page.context.new_page()
    for _ in range(PATIENCE_MS // 100):
        if any(map(any, colours)):
            break
        clock.wait_for_timeout(100)
    server.resumed.set()
    assert (any(colours[0]), any(colours[-1])) == (False, True)
    page.wait_for_function("window.year === 2030")
