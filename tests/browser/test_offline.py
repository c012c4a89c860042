"""The service worker, against servers that can be switched off and sites that can be deployed again."""

import dataclasses
import re
import shutil

import pytest
from playwright.sync_api import expect

from bgc_build.pipeline import build_site
from bgc_build.project.catalog import default_folder, find_games
from bgc_build.site.output import write_site
from bgc_build.support.server import PagesHandler
from tests.bench.sizes import fetched_before_ready
from tests.browser.harness import GAMES, KEPT, GamePage
from tests.servers import serving

HOME_KEPT = "Boolean(document.querySelector('.offline:not([hidden])'))"


class Switchable(PagesHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if self.server.off:
            self.close_connection = True
        else:
            super().do_GET()


@pytest.fixture
def server(site, tmp_path):
    with serving(shutil.copytree(site, tmp_path / "site"), handler=Switchable) as server:
        server.asked, server.off = [], False
        yield server


def visit(visitor, path=""):
    page = visitor.new_page(service_worker=True)
    page.goto(visitor.url + path)
    page.wait_for_function(KEPT if path else HOME_KEPT)
    # From here on, nothing can come from the browser's ordinary cache.
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    return page


def test_a_game_that_has_been_played_works_offline_and_the_home_page_says_which(visitor, server):
    page = visit(visitor, "whack-a-mole/")
    assert [path for path in server.asked if "/mr-do/" in path] == []
    server.off = True
    page.reload()
    GamePage(page).wait_for("menu").start()
    page.goto(f"{visitor.url}mr-do/")
    expect(page.locator("#offline-news")).to_contain_text("not kept on this device")
    expect(page.locator("[data-game=whack-a-mole]").get_by_text("Works offline")).to_be_visible()
    page.locator("[data-game=mr-do]").get_by_role("button", name="Keep offline").click()
    expect(page.locator("#offline-news")).to_contain_text("The download has stopped")
    visitor.ignore_errors()


@pytest.mark.extended
def test_the_home_page_downloads_no_game_until_it_is_asked(visitor, server):
    page = visit(visitor)
    assert [path for path in server.asked if "/game." in path] == []
    page.get_by_role("button", name="Keep every game offline").click()
    expect(page.get_by_text("Works offline").locator("visible=true")).to_have_count(len(GAMES))
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    server.off = True
    for game_id in GAMES:
        page.goto(f"{visitor.url}{game_id}/?seed=2")
        GamePage(page).wait_for("menu").start()
    page.get_by_role("link", name="Back to Home").click()
    page.wait_for_function("document.images.length && [...document.images].every((it) => it.naturalWidth)")
    visitor.ignore_errors()


@pytest.mark.extended
def test_a_language_that_has_been_used_works_offline(visitor, server):
    page = visit(visitor, "whack-a-mole/?lang=ja")
    server.off = True
    page.reload()
    GamePage(page).wait_for("menu").button("スタート").click()
    page.get_by_role("link", name="ホームへ").click()
    expect(page.get_by_role("link", name="もぐら叩きであそぶ")).to_be_visible()
    visitor.ignore_errors()


@pytest.mark.extended
@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("game_id", GAMES)
def test_pressing_start_waits_for_no_late_piece_of_the_runtime(visitor, game_id, language):
    no_late_files = """addEventListener("bgc:ready", (event) => event.stopPropagation(), true);
      XMLHttpRequest.prototype.open = (_, url) => console.error(`It waited for ${url}`)"""
    game = visitor.open(game_id, f"?lang={language}", manual_clock=True, scripts=[no_late_files])
    for mode in range(game.page.locator("#menu [type=radio]").count()):
        game.reload().page.locator("#menu [type=radio]").nth(mode).check()
        game.page.locator("#menu button").first.click()
        game.wait_for("playing").page.keyboard.down("ArrowLeft")
        game.advance_clock(300)


def test_the_site_can_be_installed(visitor):
    page = visit(visitor)
    devtools = page.context.new_cdp_session(page)
    errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
    manifest = devtools.send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["scope"]) == ([], visitor.url)


@pytest.mark.extended
def test_a_deploy_leaves_a_game_in_progress_alone_and_the_next_visit_is_new(visitor, server, tmp_path):
    page = visit(visitor, "mr-do/")
    game = GamePage(page).wait_for("menu").start()
    foreign = ["someone else's", f"bgc {visitor.url}other/ files"]
    page.evaluate("caches.open('bgc bytecode')")
    page.evaluate("names => Promise.all(names.map((name) => caches.open(name)))", foreign)
    before = page.evaluate("caches.keys()")
    page.evaluate(
        "navigator.serviceWorker.addEventListener('controllerchange', () => (window.replaced = true))"
    )

    *others, edited = find_games(default_folder())[: len(GAMES)]
    folder = shutil.copytree(edited.folder, tmp_path / "edited")
    (folder / "rules.py").write_text((folder / "rules.py").read_text().replace("LIVES = 3", "LIVES = 9"))
    write_site(build_site([*others, dataclasses.replace(edited, folder=folder)]).files, server.root)
    server.asked.clear()

    later = GamePage(page.context.new_page())
    later.page.goto(page.url)
    assert later.wait_for("menu").stat("Lives") == "9"
    page.wait_for_function("window.replaced && navigator.serviceWorker.controller.state === 'activated'")
    after = page.evaluate("caches.keys()")
    assert after != before
    assert len(after) == len(before)
    assert set(foreign) <= set(after)
    assert [path for path in server.asked if "/runtime/" in path] == []

    assert game.stat("Lives") == "3"
    game.end_run()
    server.off = True
    assert later.reload().stat("Lives") == "9"


@pytest.mark.extended
def test_the_worker_keeps_to_its_own_files(visitor, server):
    (server.root / "guest.txt").write_text("not ours")
    page = visit(visitor)
    assert page.evaluate("navigator.serviceWorker.ready.then(({ scope }) => scope)") == visitor.url
    with page.expect_response("**/guest.txt") as guest:
        page.evaluate("fetch('guest.txt')")
    assert not guest.value.from_service_worker


@pytest.mark.extended
def test_the_home_page_fetches_the_runtime_so_that_no_game_has_to(visitor, server):
    page = visit(visitor)
    expect(page.locator("[data-game=mr-do] .offline")).to_contain_text(re.compile(r"\([12]\.\d MB"))
    fetched = [path for path in server.asked if "/runtime/" in path]
    assert len(fetched) == len(set(fetched))
    assert [path for path in fetched if "/rest." in path or "/shaping." in path] == []
    server.asked.clear()
    for game_id in GAMES[:2]:
        page.goto(f"{visitor.url}{game_id}/")
        GamePage(page).wait_for("menu")
        needed = tuple(
            path for path in fetched_before_ready(page, visitor.url) if path.startswith("runtime/")
        )
        assert [path for path in server.asked if path.endswith(needed)] == []


@pytest.mark.extended
def test_without_a_worker_a_second_game_still_starts_with_no_runtime_byte_fetched(visitor, server):
    page = visitor.open(GAMES[0]).page
    server.asked.clear()
    page.goto(f"{visitor.url}{GAMES[1]}/")
    GamePage(page).wait_for("menu")
    # What comes after the first frame may still be on its way, as the first game was left at once.
    needed = {path for path in fetched_before_ready(page, visitor.url) if path.startswith("runtime/")}
    assert server.asked
    assert needed
    assert [path for path in server.asked if path.endswith(tuple(needed))] == []


@pytest.mark.extended
def test_under_save_data_the_home_page_fetches_nothing_ahead(visitor, server):
    saving = "Object.defineProperty(NetworkInformation.prototype, 'saveData', { value: true })"
    page = visitor.new_page(service_worker=True, scripts=[saving])
    page.goto(visitor.url, wait_until="networkidle")
    expect(page.get_by_role("link", name="Play Mr. Do!")).to_be_visible()
    assert [path for path in server.asked if "/runtime/" in path] == []


@pytest.mark.extended
def test_an_address_without_its_last_slash_opens_with_no_network(visitor, server):
    page = visit(visitor, "mr-do/")
    server.off = True
    page.goto(f"{visitor.url}mr-do?seed=4")
    GamePage(page).wait_for("menu")
    assert page.url == f"{visitor.url}mr-do/?seed=4"
    visitor.ignore_errors()
