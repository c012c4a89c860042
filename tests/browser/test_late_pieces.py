"""A game's real page, when the game needs a piece of the runtime that it did not start with."""

import pytest
from playwright.sync_api import expect

from bgc_build.runtime.pygame_files import read_wheel
from bgc_build.site.output import write_site
from bgc_build.toolchain.pygame import pygame_wheel
from tests.authoring.plain.folders import SMALLEST_GAME, built, write_folder
from tests.bench.sizes import PLAIN_FIRST_DOWNLOAD, fetched_before_ready, startup_paths, weigh
from tests.browser.harness import GamePage
from tests.browser.other_browsers import OtherPage
from tests.browser.test_offline import KEPT, Switchable
from tests.servers import serving

# It needs one table before its first frame, and another when a key is pressed.
GAME = """
import asyncio, platform, unicodedata, pygame

async def main():
    pygame.display.set_mode((64, 48))
    platform.window.answer = unicodedata.name("☃")
    while True:
        if pygame.event.get(pygame.KEYDOWN):
            try:
                import _codecs_jp
                platform.window.answer = _codecs_jp.getcodec("euc_jp").encode("語")[0].hex()
            except BaseException:
                pass
        pygame.display.flip()
        await asyncio.sleep(0)

asyncio.run(main())
"""


class NeverCached(Switchable):
    """Then only the service worker can have a file when the server is off."""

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
        yield server


def test_a_small_plain_game_fits_its_byte_budget(files, visitor):
    if read_wheel(pygame_wheel()).extras:
        assert sum(weigh(files, "small")) <= PLAIN_FIRST_DOWNLOAD
    unforeseen = fetched_before_ready(visitor.open("small", wait="playing").page, visitor.url)
    unforeseen -= set(startup_paths(files, "small"))
    assert not unforeseen, "If these are pieces of the runtime, run `python3 build.py bench profile`."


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


def test_pieces_are_there_with_no_network(visitor, server):
    page = visitor.open("late", wait="playing", service_worker=True).page
    page.wait_for_function(KEPT)
    server.off = True
    page.reload()
    GamePage(page).wait_for("playing").page.keyboard.press("a")
    page.wait_for_function("answer === 'b8ec'")


def test_so_they_are_in_firefox_and_webkit(other_browser, server):
    # Firefox's controller goes on saying that it is "activating".
    first = OtherPage(other_browser, f"{server.url}late/").wait_for("playing")
    first.until("Boolean(navigator.serviceWorker.controller)")
    server.off = True
    game = OtherPage(other_browser, f"{server.url}late/?again").wait_for("playing")
    assert game.evaluate("answer") == "SNOWMAN"
    game.click("#canvas")
    game.press("a")
    game.until("answer === 'b8ec'")
