"""What a player sees while a game loads, and when it cannot. tests/build/runtime has more bad files."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.harness import GAMES, PATIENCE_MS, GamePage

RUNTIME = "**/runtime/python.*"


def stuck_loading(visitor, game_id, query=""):
    """A page whose largest file is held back, and the function that lets it go."""
    page, held = visitor.new_page(), []
    page.route(RUNTIME, lambda route: held.append(route))
    page.goto(f"{visitor.url}{game_id}/{query}", wait_until="domcontentloaded")
    page.wait_for_function("document.querySelector('progress').value > 0.1")
    return GamePage(page), lambda: held.pop().continue_()


def failure(game):
    game.wait_for("error")
    expect(game.button("Retry")).to_be_visible()
    expect(game.button("Start Game")).to_be_hidden()
    return game.page.get_by_role("alert").inner_text()


@pytest.mark.extended(except_first=True)
@pytest.mark.parametrize("game_id", GAMES)
def test_the_title_shows_at_once_and_an_early_start_is_kept(visitor, game_id):
    game, release = stuck_loading(visitor, game_id)
    page = game.page
    assert game.state == "loading"
    for shown in page.locator("#intro h2"), page.locator("#intro .keyboard"), page.get_by_role("progressbar"):
        expect(shown).to_be_in_viewport()
    expect(page.get_by_role("link", name="Back to Home")).to_be_visible()
    assert page.evaluate("document.querySelector('progress').value") < 0.5
    mode = page.get_by_role("radio").last
    mode.check()
    wanted = mode.evaluate("radio => radio.parentElement.textContent.toLowerCase()")
    game.button("Start Game").click()
    game.button("Start Game").click()
    release()
    game.wait_for("playing")
    assert [event["mode"] for event in game.events("start")] == [wanted]
    assert len(game.events("ready")) == 1


@pytest.mark.extended
def test_a_missing_file_is_named_and_retry_starts_the_game(visitor):
    page = visitor.new_page()
    page.route(RUNTIME, lambda route: route.fulfill(status=404))
    page.goto(f"{visitor.url}mr-do/?mode=classic")
    game = GamePage(page)
    assert "error 404" in failure(game)
    assert "error 404" in game.events("error")[0]["message"]
    page.unroute(RUNTIME)
    game.button("Retry").click()
    assert game.wait_for("menu").start().events("start")[0]["mode"] == "classic"
    visitor.ignore_errors()


@pytest.mark.extended
def test_compiled_python_is_kept_for_the_next_visit_and_a_damaged_copy_does_no_harm(visitor):
    game = visitor.open("whack-a-mole")
    store = "(await caches.open('bgc bytecode'))"

    def kept_size(other_than):
        size = f"async () => (await (await {store}.match('bytecode'))?.blob())?.size ?? 0"
        while (found := game.page.evaluate(size)) == other_than:
            assert time.monotonic() < deadline
        return found

    deadline = time.monotonic() + PATIENCE_MS / 1000
    whole = kept_size(other_than=0)
    game.reload().start()
    game.page.evaluate(f"async () => {store}.put('bytecode', new Response('junk'))")
    game.reload().start()
    assert kept_size(other_than=len("junk")) == pytest.approx(whole, rel=0.05)


def test_without_webassembly(visitor):
    assert "WebAssembly" in failure(visitor.open("mr-do", wait=None, scripts=["delete window.WebAssembly"]))


def test_without_javascript(visitor):
    assert "JavaScript" in failure(visitor.open("mr-do", wait=None, java_script_enabled=False))


def test_from_a_file_on_disk(visitor, site):
    page = visitor.new_page()
    page.goto((site / "mr-do" / "index.html").as_uri())
    assert "web server" in failure(GamePage(page))
    visitor.ignore_errors()


def test_when_python_raises_in_mid_game_the_details_can_be_copied_and_records_stay(visitor):
    records = {"bgc_mr-do_highscore": "900", "bgc_mr-do_plays": "3"}
    game = visitor.open("mr-do", storage=records, permissions=["clipboard-read", "clipboard-write"]).start()
    # The next frame's signals become a press of a direction that does not exist.
    game.page.evaluate("""() => {
      const real = JSON.stringify;
      JSON.stringify = (value) => (Array.isArray(value) ? '[[0,"press",99]]' : real(value));
    }""")
    assert "records are safe" in failure(game)
    game.button("Copy details").click()
    expect(game.button("Copied")).to_be_visible()
    details = game.page.evaluate("navigator.clipboard.readText()")
    assert "Traceback" in details
    assert "99 is not a valid Direction" in details
    assert {key: game.stored(key) for key in records} == records
    assert len(game.events("error")) == 1
