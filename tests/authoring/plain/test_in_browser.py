"""A game in pygbag's usual style, unchanged, in Chromium."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.harness import KEPT, NO_JSPI, PHONE, GamePage

GAME = "etoile-run"
NAVY, LIME, GOLD, RED = [0, 0, 128], [0, 255, 0], [255, 215, 0], [255, 0, 0]
SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
# Everything that is connected to the loudspeakers is also connected to a meter.
METER = """{
  const connect = AudioNode.prototype.connect;
  AudioNode.prototype.connect = function (target) {
    if (target instanceof AudioDestinationNode) {
      window.meter = target.context.meter ??= new AnalyserNode(target.context);
      connect.call(this, meter);
    }
    return connect.call(this, target);
  };
  window.loud = () => {
    const samples = new Float32Array(meter.fftSize);
    meter.getFloatTimeDomainData(samples);
    return meter.context.state === "running" && samples.some((sample) => Math.abs(sample) > 0.01);
  };
}"""


class Tutorial(GamePage):
    @property
    def seen(self):
        return json.loads(self.frame.evaluate("seen"))

    def run_for(self, seconds, hertz=60):
        """Gives how far each of the game's counts has gone on."""
        before = self.seen
        self.frame.evaluate("steps => advanceClock(steps)", [1000 / hertz] * round(seconds * hertz))
        after = self.seen
        return {name: after[name] - before[name] for name in after if name != "events"}

    def order(self, code):
        self.frame.evaluate("code => { window.order = code; advanceClock([17, 17]) }", code)
        assert self.frame.evaluate("order") == 0

    def pixel(self, x, y):
        return self.frame.evaluate(f"[...canvas.getContext('2d').getImageData({x}, {y}, 1, 1).data]")[:3]

    def spot(self, x, y, size=(640, 360)):
        """Where a pixel of the game is in the browser's window."""
        box = self.frame.locator("canvas").bounding_box()
        assert box["width"] / box["height"] == pytest.approx(size[0] / size[1], 0.01)
        return box["x"] + box["width"] * (x + 0.5) / size[0], box["y"] + box["height"] * (y + 0.5) / size[1]

    def details(self):
        return self.wait_for("error").frame.get_by_label("Details").input_value()


@pytest.fixture
def play(visitor):
    return lambda **options: Tutorial(visitor.open(GAME, wait="playing", manual_clock=True, **options).page)


def test_it_draws_its_images_and_fonts_and_says_that_it_is_ready(play, visitor):
    game = play()
    assert [game.pixel(5, 5), game.pixel(620, 5), game.pixel(300, 100)] == [LIME, GOLD, NAVY]
    has_ink = (
        "y => canvas.getContext('2d').getImageData(20, y, 80, 40).data.some((it, at) => at % 4 == 0 && it)"
    )
    assert all(game.page.evaluate(has_ink, y) for y in (200, 250, 300))
    assert [event["type"] for event in game.page.evaluate("heard")] == ["ready", "start"]
    assert game.page.evaluate("performance.getEntriesByName('bgc:ready').length") == 1
    assert game.page.title().startswith("Étoile Run")
    assert len(visitor.requests) == len(set(visitor.requests))

    game.button("Fullscreen").click()
    game.page.wait_for_function("document.fullscreenElement?.contains(canvas)", polling=50)
    game.run_for(0.1)
    assert game.page.evaluate("[canvas.width, canvas.height]") == [640, 360]


@pytest.mark.extended
@pytest.mark.parametrize("scripts", [[], [NO_JSPI]], ids=["JSPI", "no JSPI"])
def test_it_runs_at_its_own_speed_on_any_display_then_ends(play, scripts):
    game = play(scripts=scripts)
    assert game.page.evaluate("'Suspending' in WebAssembly") == (not scripts)
    for rate in (60, 25, None):
        game.order(f"rate = {rate}")
        for hertz in (30, 60, 120, 144):
            gone = game.run_for(1, hertz)
            assert gone["frames"] == pytest.approx(rate or 60, abs=1), (rate, hertz)
            assert gone["ticks"] == pytest.approx(1000, abs=41)
            assert gone["ms"] == (pytest.approx(1000, abs=41) if rate else 0)
            assert (gone["spawns"], gone["naps"]) == (pytest.approx(4, abs=1), pytest.approx(2, abs=1))

    assert game.page.evaluate("window.farewell") is None
    game.page.keyboard.press("q")
    game.run_for(0.1)
    game.wait_for("over")
    assert game.page.evaluate("farewell") == 2
    assert game.pixel(620, 5) == GOLD


def test_keys_reach_it_but_tab_and_shortcuts_stay_the_browsers(play):
    game = play()
    keyboard = game.page.keyboard
    game.page.evaluate(
        "eaten = []; addEventListener('keydown', (it) => it.defaultPrevented && eaten.push(it.key))"
    )
    keyboard.down("ArrowRight")
    assert game.run_for(0.5)["x"] == pytest.approx(30, abs=1)
    game.page.evaluate("dispatchEvent(new Event('blur'))")
    assert game.run_for(0.5)["x"] == 0
    keyboard.up("ArrowRight")

    for key in ("a", "Shift+B", "Space", "Enter", "Control+c", "F6", "Tab"):
        keyboard.press(key)
        game.run_for(0.05)
    typed = [["a", "a"], ["left shift", ""], ["b", "B"], ["space", " "], ["return", "\r"], ["left ctrl", ""]]
    assert game.seen["events"][1:7] == typed
    assert game.page.evaluate("eaten") == ["ArrowRight", "a", "Shift", "B", " ", "Enter"]
    expect(game.page.get_by_role("link", name="Embed this game")).to_be_focused()


@pytest.mark.extended
def test_clicks_land_on_target_at_any_scale_and_after_a_new_mode(play):
    game = play()
    game.page.mouse.click(*game.spot(600, 300))
    game.order("screen = pygame.display.set_mode((100, 200), pygame.FULLSCREEN)")
    game.page.set_viewport_size({"width": 700, "height": 900})
    game.page.mouse.click(*game.spot(90, 20, (100, 200)))
    game.run_for(0.05)
    assert game.seen["events"] == [pytest.approx([600, 300], abs=1), pytest.approx([90, 20], abs=1)]


@pytest.mark.extended
def test_a_tap_counts_once_and_it_needs_neither_storage_nor_sound(play):
    blocked = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('No') } })"
    game = play(viewport=PHONE, touch=True, scripts=[blocked, "delete window.AudioContext"])
    # A tap becomes a click only after the cursor has hovered for a moment of real time.
    game.page.evaluate("canvas.addEventListener('mouseup', () => { window.clicked = true })")
    game.page.touchscreen.tap(*game.spot(500, 100))
    game.page.wait_for_function("window.clicked", polling=20)
    game.run_for(0.1)
    game.order("beep.play(); seen['visits'] = storage.getItem('visits')")
    assert game.seen["events"] == [pytest.approx([500, 100], abs=3)]
    assert game.seen["visits"] == "1"


@pytest.mark.extended
def test_it_stands_still_while_paused_or_hidden(play):
    game = play()
    game.button("Pause").click()
    game.wait_for("paused")
    assert game.run_for(5)["frames"] == 0
    game.button("Resume").click()
    game.wait_for("playing")
    assert game.run_for(1)["ticks"] == pytest.approx(1000, abs=40)

    game.page.evaluate(SET_HIDDEN, True)
    assert game.run_for(5)["frames"] == 0
    game.page.evaluate(SET_HIDDEN, False)
    assert game.run_for(1)["ticks"] == pytest.approx(1000, abs=40)


@pytest.mark.extended
@pytest.mark.parametrize("scripts", [[], [NO_JSPI]], ids=["JSPI", "no JSPI"])
def test_a_wait_holds_the_picture_and_nothing_hangs_the_tab(play, scripts):
    game = play(scripts=scripts)
    game.order(
        "screen.fill('red'); pygame.display.flip(); pygame.time.wait(2000);"
        "screen.fill('lime'); pygame.display.update()"
    )
    assert game.run_for(1.8)["frames"] == 0
    assert game.pixel(300, 100) == RED
    assert game.run_for(0.4)["frames"] > 0
    assert game.pixel(300, 100) == NAVY

    music = "pygame.mixer.music"
    game.order(f"{music}.play(); {music}.fadeout(5000); {music}.load('sounds/beep.wav'); {music}.play()")
    game.order("pygame.event.clear(); assert pygame.event.wait().type == pygame.NOEVENT")
    # As on a desktop, fonts and sounds do not outlast pygame.quit.
    game.order(
        "pygame.quit(); pygame.init(); screen = pygame.display.set_mode((640, 360));"
        "fonts, beep = [], pygame.mixer.Sound('sounds/beep.wav')"
    )
    game.order("import time; time.sleep(0.01); pygame.time.delay(5); pygame.display.toggle_fullscreen()")
    assert game.run_for(0.5)["frames"] > 20

    game.order("beep.play(-1)\nwhile pygame.mixer.get_busy(): pass")
    if scripts:
        assert "never awaits, so it needs a browser with JSPI" in game.details()
    else:
        game.button("Pause").click()
        game.wait_for("paused")


def test_sound_plays_and_obeys_mute_pause_and_a_new_mixer(play):
    game = play(scripts=[METER])

    def hear(loud):
        game.page.wait_for_function(f"loud() == {str(loud).lower()}", polling=20)

    game.page.mouse.click(*game.spot(1, 1))
    game.order("pygame.mixer.music.play(-1)")
    hear(True)
    game.button("Mute").click()
    hear(False)
    game.order(
        "pygame.mixer.quit(); pygame.mixer.init(buffer=256); pygame.mixer.Sound('sounds/beep.wav').play(-1)"
    )
    game.button("Mute").click()
    hear(True)
    game.page.evaluate(SET_HIDDEN, True)
    hear(False)
    game.page.evaluate(SET_HIDDEN, False)
    hear(True)
    game.button("Pause").click()
    hear(False)


def test_a_fault_shows_the_authors_lines_and_no_others(play):
    game = play()
    game.page.keyboard.down("x")
    game.run_for(0.1)
    details = game.details()
    assert 'File "/game/parts/hero.py", line 11, in update\n    self.rect.x //= 0' in details
    assert details.count('File "') == details.count('File "/game/main.py"') + 1 == 3
    assert "ZeroDivisionError" in details
    assert len(game.events("error")) == 1


@pytest.mark.extended
def test_the_exception_is_in_sight_on_a_phone_however_long_the_traceback(play):
    game = play(viewport=PHONE, touch=True)
    game.order("def dig(n): return dig(n - 1) if n else int('<b>deep</b>')\n(lambda: dig(50))()")
    shown = game.wait_for("error").page.locator("#exception")
    expect(shown).to_have_text("ValueError: invalid literal for int() with base 10: '<b>deep</b>'")
    expect(shown).to_be_in_viewport(ratio=1)


@pytest.mark.extended
def test_its_saves_outlast_a_second_go_offline_and_clear_spares_all_others(play):
    others = {"bgc_other_highscore": "7", "someone-elses-game.save": "8"}
    game = play(service_worker=True, storage=others)
    assert (game.seen["visits"], game.stored("visits")) == (1, "1")
    game.page.wait_for_function(KEPT)
    game.page.context.set_offline(True)
    game.order("storage.level = 3; sys.exit()")
    game.button("Play Again").click()
    game.wait_for("playing")
    assert (game.seen["visits"], game.stored("level")) == (2, "3")
    for storage in "storage", "__import__('js').localStorage":
        game.order(f"{storage}.setItem('name', 'Jo'); {storage}.clear()")
        assert [game.stored(key) for key in ("visits", "level", "name")] == [None] * 3
    game.page.goto(f"{game.page.url}../notices/")
    assert {key: game.stored(key) for key in others} == others


@pytest.mark.extended
def test_embedded_it_takes_keys_and_commands_and_the_host_stays_put(visitor, site):
    host = f'<script src="embed.js"></script><bgc-game game="{GAME}"></bgc-game>'
    host += '<p style="height:300vh"><a href=#>After</a>'
    (site / "host.html").write_text(f'<!doctype html><link rel="icon" href="data:,">{host}')
    page = visitor.new_page(viewport=(600, 700))
    page.goto(f"{visitor.url}host.html")
    page.get_by_role("button", name="Play Étoile Run").click()
    page.wait_for_function("heard.length == 2")
    game = Tutorial(page, page.frames[1]).wait_for("playing")
    for key in ("ArrowDown", "Space", "PageDown"):
        page.keyboard.press(key)
    game.frame.wait_for_function("JSON.parse(seen).events.length == 3")
    assert page.evaluate("scrollY") == 0
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="After")).to_be_focused()

    page.evaluate("document.querySelector('bgc-game').pause()")
    game.wait_for("paused")
    page.evaluate("document.querySelector('bgc-game').resume()")
    page.wait_for_function("heard.map((event) => event.type) == 'ready,start,pause,resume'")


@pytest.mark.extended
def test_each_has_a_card_with_its_own_poster_and_titles_stay_text(visitor):
    title, blurb = '<b>Tom</b> & "Jerry" </title>', "</script><img src=x onerror=alert(1)> العربية 🎮"
    page = visitor.new_page()
    page.goto(visitor.url)
    expect(page.get_by_role("heading", level=2)).to_have_text(["Étoile Run", title])
    expect(page.get_by_text(blurb)).to_be_visible()
    corner = """(image) => {
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      context.drawImage(image, 0, 0);
      return [image.naturalWidth, ...context.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    }"""
    assert [image.evaluate(corner) for image in page.get_by_role("img").all()] == [[640, *LIME], [64, *RED]]

    page.get_by_role("link", name=f"Play {title}").click()
    GamePage(page).wait_for("playing")
    expect(page.get_by_role("heading", level=1)).to_have_text(title)
    assert page.title().startswith(title)
    assert page.locator("meta[name=description]").get_attribute("content") == blurb
