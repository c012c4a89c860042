"""Desktop games, which never await, unchanged in a browser."""

import json
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from bgc_build.pipeline import build_site
from bgc_build.project.catalog import find_games
from bgc_build.site.output import write_site
from tests.authoring.plain.blocking_samples import ASYNC, DESKTOP, WINDOW
from tests.authoring.plain.folders import write_folder
from tests.authoring.plain.test_in_browser import (
    GOLD,
    LIME,
    METER,
    NAVY,
    RED,
    SET_HIDDEN,
    Tutorial,
)
from tests.browser.harness import KEPT, NO_JSPI, PHONE
from tests.browser.other_browsers import OtherPage, new_tab

# A suspended game goes on only once the frame's callback has returned.
RUN_FRAMES = """async (steps) => {
  for (const step of steps) {
    stall(step);
    advanceClock([]);
    await scheduler.yield();
  }
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("desktop")
    write_folder(folder / "pong", DESKTOP | {"code/game.toml": 'id = "pong"'})
    (folder / "pong/art/saves").mkdir()
    write_folder(folder / "menus", ASYNC)
    write_folder(folder / "window", {"main.py": WINDOW})
    games = [game for path in ("pong/code", "menus", "window") for game in find_games(folder / path)]
    write_site(build_site(games).files, folder / "site")
    return folder / "site"


class Desktop(Tutorial):
    def frames(self, count, hertz=60):
        self.frame.evaluate(RUN_FRAMES, [1000 / hertz] * count)

    def run_for(self, seconds, hertz=60):
        before = self.seen
        self.frames(round(seconds * hertz), hertz)
        return {name: value - before[name] for name, value in self.seen.items()}

    def order(self, code):
        self.frame.evaluate("code => { window.order = code }", code)
        self.frames(4)
        assert self.frame.evaluate("order") == 0

    def press(self, key, frames=4):
        self.page.keyboard.press(key)
        self.frames(frames)
        return self.pixel(300, 100)


@pytest.fixture
def play(visitor):
    return lambda game, **options: Desktop(
        visitor.open(game, wait="playing", manual_clock=True, **options).page
    )


def test_it_blocks_anywhere_at_its_own_speed_and_shows_a_press_in_the_next_picture(play):
    game = play("pong")
    assert game.pixel(300, 100) == LIME
    assert game.press("Space") == NAVY
    assert game.pixel(5, 5) == LIME
    assert [game.press("m"), game.press("Space")] == [RED, NAVY]
    for rate in (25, 0, 60):
        game.order(f"rate = {rate}")
        for hertz in (30, 144, 60):
            assert game.run_for(1, hertz)["frames"] == pytest.approx(rate or 60, abs=1), (rate, hertz)
    assert game.press("g", frames=1) == GOLD


@pytest.mark.extended
def test_each_kind_of_wait_lets_the_page_run(play):
    game = play("pong")
    game.press("Space")
    waits = [
        "time.sleep(1)",
        "pygame.time.delay(1000)",
        "pygame.event.clear(); pygame.event.wait(1000)",
        "late = threading.Thread(target=time.sleep, args=[1]); late.start(); late.join()",
        "beep.play(-1); threading.Timer(1, beep.stop).start()\nwhile pygame.mixer.get_busy(): pass",
        "channel = beep.play(-1); threading.Timer(1, beep.stop).start()\nwhile channel.get_busy(): pass",
    ]
    for wait in waits:
        game.order(f"screen.fill('red'); pygame.display.flip(); {wait}")
        assert (game.run_for(0.8)["frames"], game.pixel(300, 100)) == (0, RED), wait
        assert game.run_for(0.4)["frames"] > 0, wait


@pytest.mark.extended
@pytest.mark.parametrize("device", ["iPhone; CPU iPhone OS 27_0", "iPad; CPU OS 27_0"])
def test_an_iphone_with_jspi_can_suspend_it(play, device):
    """Pyodide goes by the user agent, so Chromium can show what it does for Safari."""
    agent = (
        f"Mozilla/5.0 ({device} like Mac OS X) AppleWebKit/605.1.15 Version/27.0 Mobile/15E148 Safari/604.1"
    )
    game = play("pong", user_agent=agent, viewport=PHONE, touch=True)
    assert game.press("Space") == NAVY
    game.order("time.sleep(0.01)")
    assert game.run_for(1)["frames"] == pytest.approx(60, abs=1)


@pytest.mark.extended
def test_it_pauses_hides_ends_plays_again_offline_and_shows_its_faults(play):
    game = play("pong", service_worker=True)
    game.press("Space")
    game.button("Pause").click()
    game.wait_for("paused")
    assert game.run_for(1)["frames"] == 0
    game.button("Resume").click()
    game.wait_for("playing")
    game.page.evaluate(SET_HIDDEN, True)
    assert game.run_for(1)["frames"] == 0
    game.page.evaluate(SET_HIDDEN, False)
    assert game.run_for(1)["ticks"] == pytest.approx(1000, abs=40)

    game.page.wait_for_function(KEPT)
    game.page.context.set_offline(True)
    game.press("q")
    game.button("Play Again").click()
    game.wait_for("playing").press("Space")
    game.press("x")
    details = game.details()
    assert 'File "/game/code/pong.py", line 16, in update\n    1 / 0' in details
    assert "bgc_pygbag" not in details


@pytest.mark.extended
def test_a_game_for_an_older_python_or_with_a_window_object_plays(play, site):
    game = play("window")
    assert game.pixel(300, 100) == NAVY
    assert game.press("Space") == GOLD
    game.wait_for("over")
    [poster] = site.glob("window/poster.*")
    assert Image.open(poster).convert("RGB").getpixel((300, 100)) == (0, 0, 128)


@pytest.mark.extended
def test_embedded_it_obeys_its_host_and_is_heard_until_muted(visitor, site):
    host = '<script src="embed.js"></script><bgc-game game="pong"></bgc-game>'
    (site / "host.html").write_text(f'<!doctype html><link rel="icon" href="data:,">{host}')
    page = visitor.new_page(scripts=[METER])
    page.goto(f"{visitor.url}host.html")
    page.get_by_role("button", name="Play").click()
    page.wait_for_function("heard.length == 2")
    game = Desktop(page, page.frames[1])
    game.frame.evaluate("window.order = 'beep.play(-1)'")
    page.keyboard.press("Space")
    for command, is_loud in ("resume", True), ("pause", False), ("resume", True):
        page.evaluate(f"document.querySelector('bgc-game').{command}()")
        game.frame.wait_for_function("wanted => loud() == wanted", arg=is_loud, polling=20)
    game.button("Mute").click()
    game.frame.wait_for_function("!loud()", polling=20)


@pytest.mark.extended
def test_it_gets_the_pad_and_keeps_its_files_on_a_phone(play):
    game = play("pong", viewport=PHONE, touch=True)
    for colour in NAVY, GOLD:
        game.button("G").tap()
        game.frames(4)
        assert game.pixel(300, 100) == colour
    game.order("open('../art/saves/colour', 'w').write('red')")
    game.page.reload()
    game.wait_for("playing").press("Space")
    game.order("colour = open('../art/saves/colour').read()")
    assert game.pixel(300, 100) == RED


@pytest.mark.extended
@pytest.mark.parametrize("scripts", [[], [NO_JSPI]], ids=["JSPI", "no JSPI"])
def test_a_loop_that_calls_nothing_is_stopped_at_its_line(visitor, scripts):
    game = Desktop(visitor.open("menus", wait="playing", scripts=scripts).page)
    if not scripts:
        game.page.keyboard.press("s")
        game.page.wait_for_function("window.spinning")
        game.button("Pause").click()
        game.button("Resume").click()
    game.page.evaluate("window.impatient = true")
    game.page.keyboard.press("s")
    assert re.search(r'main.py", line \d+, in spin\n.*without drawing, waiting', game.details(), re.DOTALL)


@pytest.mark.extended
def test_without_jspi_it_says_which_browsers_will_do_before_any_download(visitor):
    game = visitor.open("pong", wait="error", scripts=[NO_JSPI], viewport=PHONE, touch=True)
    expect(game.page.locator("#cause")).to_contain_text("Chrome and Edge have it from version 137")
    assert [url for url in visitor.requests if "/runtime/" in url or ".tar.gz" in url] == []


@pytest.mark.extended
def test_an_async_game_may_block_in_a_menu_and_ask_a_question(play):
    game = play("menus")
    assert game.page.evaluate("worked")
    assert [game.press("m"), game.press("Space")] == [RED, NAVY]
    game.press("i")
    for label, answer in ("Who is <there>? Name:", "Zoë"), ("Friend:", "mi"):
        expect(game.page.get_by_label(label)).to_be_focused()
        game.page.keyboard.type(answer)
        assert game.press("Enter") == NAVY
    assert game.page.evaluate("answers") == "Zoë and mi"
    assert game.press("m") == RED


@pytest.mark.extended
def test_without_jspi_an_async_game_still_has_threads_and_questions(play):
    game = play("menus", scripts=[NO_JSPI])
    assert game.page.evaluate("worked")
    game.page.on("dialog", lambda dialog: dialog.accept(dialog.message.split()[-1]))
    game.press("i")
    assert game.page.evaluate("answers") == "Name: and Friend:"


@pytest.mark.extended
def test_frames_leave_nothing_on_the_stack(play):
    """Pyodide loses 48 bytes of it at each suspendable call, and dies when it has none left."""
    spy = """Object.defineProperty(Object.prototype, "stackStop", {
      set(value) { window.stackStop_ = value }, get() { return window.stackStop_ } })"""
    game = play("menus", scripts=[spy])
    before = game.page.evaluate("stackStop_")
    game.frames(20)
    assert game.page.evaluate("stackStop_") == before > 0


@pytest.mark.extended
def test_it_plays_in_firefox(server, playwright):
    with new_tab("firefox", playwright) as tab:
        game = OtherPage(tab, f"{server.url}pong/").wait_for("playing")

        def shows(colour):
            game.until(f"canvas.getContext('2d').getImageData(300, 100, 1, 1).data.join() == '{colour},255'")

        shows("0,255,0")
        game.click("#canvas")
        for key, colour in ("a", "0,0,128"), ("m", "255,0,0"), ("a", "0,0,128"):
            game.press(key)
            shows(colour)
        order = "t = threading.Thread(target=time.sleep, args=[.1]); t.start(); t.join(); colour = 'gold'"
        game.evaluate(f"window.order = {json.dumps(order)}")
        shows("255,215,0")
        game.press("q")
        game.wait_for("over")
        assert game.evaluate("errors") == []
