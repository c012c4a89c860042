import time
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from bgc_engine.rules import Input
from tests.browser.devices import centre, inputs_of
from tests.browser.harness import NO_JSPI, PHONE
from tests.games.definitions import run_and_bot

GAME = "whack-a-mole"
SEED = 7
TIMELINE = """([hertz, seconds]) => {
  const start = performance.now();
  const changes = [];
  for (let frame = 0; frame < hertz * seconds; frame++) {
    advanceClock([1000 / hertz]);
    const mole = document.querySelector("[data-hole][aria-label*=mole]");
    const seen = document.documentElement.dataset.state === "over" ? "over" : mole ? "up" : "gap";
    if (seen !== changes.at(-1)?.[0]) changes.push([seen, performance.now() - start]);
  }
  return changes;
}"""


def next_mole(game, twin):
    """Run on until a mole is up, and give its hole."""
    game.drive(twin, lambda run: Input(), until=lambda run: run.moles)
    return next(iter(twin.moles))


@pytest.mark.extended(except_first=True)
@pytest.mark.parametrize("scripts", [[], [NO_JSPI]], ids=["with JSPI", "without"])
def test_a_round_by_mouse_leaves_a_record_that_outlasts_a_reload(visitor, scripts):
    game = visitor.open(GAME, manual_clock=True, lucky_seed=SEED, scripts=scripts)
    assert game.page.evaluate("'Suspending' in WebAssembly") == (not scripts)
    assert game.page.evaluate("performance.getEntriesByName('bgc:ready').length") == 1
    twin, bot = run_and_bot(GAME, SEED)
    game.start().drive(twin, bot)
    game.pass_guard()
    expect(game.page.get_by_text("New Record!", exact=True)).to_be_visible()
    expect(game.button("Play Again")).to_be_focused()
    assert [event["score"] for event in game.events("score")] == list(range(1, twin.score + 1))
    [over] = game.events("gameover")
    assert over.pop("replay").startswith(f"{visitor.url}{GAME}/#replay=")
    assert over == {
        "source": "bgc",
        "v": 1,
        "game": GAME,
        "type": "gameover",
        "mode": "classic",
        "level": 1,
        "score": twin.score,
        "highScore": twin.score,
        "newRecord": True,
        "seed": SEED,
        "practice": False,
    }

    game.reload()
    assert game.stored("bgc_whack-a-mole_highscore") == game.stat("High Score") == str(twin.score)
    assert game.stored("bgc_whack-a-mole_plays") == "1"
    assert all(url.startswith((visitor.url, "data:")) for url in visitor.requests)


@pytest.mark.extended(except_first=True)
@pytest.mark.parametrize("hertz", [30, 60, 120, 144])
def test_a_mole_stays_one_second_and_a_round_thirty_on_any_display(visitor, hertz):
    game = visitor.open(GAME, manual_clock=True).start()
    *changes, (last, end) = game.page.evaluate(TIMELINE, [hertz, 30.5])
    assert (last, end) == ("over", pytest.approx(30_000, abs=100))
    spans = {"up": [], "gap": []}
    for (seen, since), (_, until) in pairwise(changes):
        spans[seen].append(until - since)
    assert len(spans["up"]) >= 10
    assert spans["up"] == pytest.approx([1000] * len(spans["up"]), abs=50)
    assert spans["gap"] == pytest.approx([1000] * len(spans["gap"]), abs=550)


def test_the_keyboard_alone_plays_and_a_screen_reader_hears_it(visitor):
    game = visitor.open(GAME, f"?seed={SEED}", manual_clock=True)
    keyboard, (twin, _) = game.page.keyboard, run_and_bot(GAME, SEED)
    speech = game.page.locator("[aria-live]")
    keyboard.press("Space")
    game.wait_for("playing")

    def by_arrows(hole):
        for key in ["ArrowUp", "ArrowLeft"] * 2 + ["ArrowDown"] * (hole // 3) + ["ArrowRight"] * (hole % 3):
            keyboard.press(key)
        keyboard.press("Space")

    def by_tab(hole):
        game.hole(0).focus()
        for key in ["Tab"] * hole + ["Enter"]:
            keyboard.press(key)

    for hit in (
        by_arrows,
        by_tab,
        lambda hole: keyboard.press(f"Key{'QWEASDZXC'[hole]}"),
        lambda hole: keyboard.press(f"Numpad{'789456123'[hole]}"),
    ):
        hole = next_mole(game, twin)
        label = game.hole(hole).get_attribute("aria-label")
        expect(game.page.locator("[aria-label*=mole i]")).to_have_count(1)
        expect(speech).to_contain_text(f"Mole {label.partition(' hole')[0].lower()}")
        hit(hole)
        game.advance_clock(1)
        twin.step(Input(pick=hole))
        assert "mole" not in game.hole(hole).get_attribute("aria-label")
        expect(speech).to_contain_text(f"Score {twin.score}")
    assert game.stat("Score") == "4"

    game.drive(twin, lambda run: Input(), until=lambda run: run.seconds_left == 10)
    expect(speech).to_contain_text("10 seconds left")
    expect(game.page.locator(".warn")).to_have_count(0)
    game.advance_clock(1)
    expect(game.page.locator(".warn")).to_contain_text("Time")


@pytest.mark.extended
def test_a_tap_or_a_held_key_counts_once_and_other_buttons_not_at_all(visitor):
    game = visitor.open(GAME, viewport=PHONE, touch=True, manual_clock=True).start()
    game.hole(2).tap()
    game.hole(2).tap()
    for _ in range(3):
        game.page.keyboard.down("KeyZ")
    game.hole(4).click(button="right")
    game.advance_clock(1800)
    picks = [given.pick for given in inputs_of(game.events("gameover")[0]) if given.pick is not None]
    assert picks == [2, 2, 6]
    assert game.page.evaluate("[scrollY, visualViewport.scale, getSelection().toString()]") == [0, 1, ""]


@pytest.mark.extended
def test_nothing_stops_the_clock(visitor):
    game = visitor.open(GAME, "?mode=frenzy", manual_clock=True).start()
    game.page.keyboard.press("p")
    game.page.keyboard.press("Escape")
    game.page.evaluate("dispatchEvent(new Event('blur')); advanceClock([12_000])")
    assert (game.state, game.stat("Time")) == ("playing", "18s")
    game.page.evaluate("advanceClock([60_000])")
    assert [event["mode"] for event in game.events("gameover")] == ["frenzy"]


@pytest.mark.extended
def test_a_round_can_be_given_up_and_its_points_count(visitor):
    game = visitor.open(GAME, manual_clock=True, lucky_seed=SEED).start()
    game.drive(*run_and_bot(GAME, SEED), until=lambda run: run.score == 2)
    game.button("Give up").click()
    game.button("End Run").click()
    assert game.wait_for("over").stored("bgc_whack-a-mole_highscore") == "2"


@pytest.mark.extended
def test_the_round_is_thirty_seconds_from_its_first_picture_however_long_that_took(visitor):
    game = visitor.open(GAME, manual_clock=True)
    # The picture is put on the canvas in the frame that starts the round, which here takes 400 ms.
    game.page.evaluate("""() => {
      const put = CanvasRenderingContext2D.prototype.putImageData;
      CanvasRenderingContext2D.prototype.putImageData = function (...picture) {
        CanvasRenderingContext2D.prototype.putImageData = put;
        stall(400);
        put.apply(this, picture);
      };
      window.times = [];
      for (const type of ["start", "gameover"])
        document.addEventListener(`bgc:${type}`, () => times.push(performance.now()));
    }""")
    game.start().page.evaluate("advanceClock(Array(1830).fill(1000 / 60))")
    start, end = game.page.evaluate("times")
    assert end - start == pytest.approx(30_000, abs=20)


@pytest.mark.extended
def test_the_second_click_on_start_is_no_swing_and_a_replay_has_no_flag(visitor):
    game = visitor.open("whack-a-mole", manual_clock=True)
    x, y = centre(game.button("Start Game"), 0.4)
    devtools, pressed_at = game.page.context.new_cdp_session(game.page), time.time()

    def click(seconds_later):
        for kind in "mousePressed", "mouseReleased":
            press = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}
            devtools.send("Input.dispatchMouseEvent", press | {"timestamp": pressed_at + seconds_later})
        game.wait_for("playing").advance_clock(5)

    for seconds_later in 0, 0.2, 0.9:
        click(seconds_later)
    game.advance_clock(1800)
    [over] = game.wait_for("over").events("gameover")
    assert [tick for tick, given in enumerate(inputs_of(over)) if given.pick is not None] == [10]
    game.page.goto(over["replay"])
    expect(game.button("Beat this")).to_be_visible()
    expect(game.button("Give up")).to_be_hidden()
