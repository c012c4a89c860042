"""What the page's own controls do to a plain game, and the presses that it must not lose."""

import pytest
from playwright.sync_api import expect

from tests.browser.devices import AUDIO_PROBE, GAMEPAD, Gamepad, centre, hear_silence, hear_sound

pytestmark = pytest.mark.extended

CLOCKS = """
import datetime, time
def clocks():
    nanoseconds = time.time_ns(), time.monotonic_ns(), time.perf_counter_ns()
    dates = time.time(), datetime.datetime.now().timestamp(), time.mktime(time.localtime())
    return [*dates, *(it / 1e9 for it in nanoseconds), pygame.time.get_ticks() / 1000]
clocks()
"""
A_DAY_PASSES = "{ const now = Date.now; Date.now = () => now() + 86_400_000 }"
TAP_WITHIN_A_FRAME = """() => {
  for (const type of ["keydown", "keyup"])
    stage.dispatchEvent(new KeyboardEvent(type, { key: "x", code: "KeyX", keyCode: 88, bubbles: true }));
  for (const type of ["mousedown", "mouseup"]) canvas.dispatchEvent(new MouseEvent(type, { bubbles: true }));
}"""


def test_a_press_that_is_over_within_a_frame_is_polled_once(play):
    game = play()
    for _ in range(5):
        game.page.evaluate(TAP_WITHIN_A_FRAME)
        game.heard()
    counts = "[sum(row[place][key] for row in polled) for place, key in enumerate((120, 120, 0))]"
    assert game.run(counts) == [5, 5, 5]


def test_no_clock_counts_a_pause(play):
    game = play()
    before = game.run(CLOCKS)
    game.button("Pause").click()
    game.wait_for("paused").page.evaluate(A_DAY_PASSES)
    game.button("Resume").click()
    assert all(0 <= now - then < 3600 for then, now in zip(before, game.run("clocks()"), strict=True))


def test_tab_stays_with_a_game_that_reads_it_and_shift_tab_leaves(play):
    game = play("duel")
    game.page.keyboard.press("Tab")
    assert game.heard() == ["+tab", "-tab"]
    expect(game.page.locator("#stage")).to_be_focused()
    expect(game.page.locator("#stage")).to_have_accessible_description(
        "Tab belongs to this game. Shift+Tab leaves it."
    )
    game.page.keyboard.press("Shift+Tab")
    expect(game.button("Fullscreen")).to_be_focused()


@pytest.mark.parametrize(
    ("code", "own", "other"),
    [
        ("it = pygame.Sound('Sounds/Beep.wav'); it.play(-1)", "Effects", "Music"),
        ("it = pygame.mixer.music; it.load('Sounds/Beep.wav'); it.play(-1)", "Music", "Effects"),
    ],
)
def test_each_slider_silences_its_own_sound(play, code, own, other):
    game = play(scripts=[AUDIO_PROBE])

    def slide(label, value):
        game.button("Pause").click()
        game.page.get_by_role("slider", name=label).fill(value)
        game.button("Resume").click()

    slide(other, "0")
    game.run(f"{code}; it.set_volume(0.5)")
    hear_sound(game)
    slide(other, "50")
    slide(own, "0")
    game.page.wait_for_function("audioProbe.contexts.at(-1).state === 'running'")
    hear_silence(game)
    assert game.run("it.get_volume()") == 0.5
    slide(own, "30")
    hear_sound(game)


def test_play_again_stays_in_fullscreen_with_a_new_interpreter_and_the_same_saves(play):
    game = play()
    game.button("Fullscreen").click()
    game.page.wait_for_function("document.fullscreenElement")
    for run in range(1, 3):
        game.run("seen = True; open('runs', 'a').write('x')")
        game.page.evaluate('order = \'print("You <won>!"); pygame.quit(); exit("Bye")\'')
        expect(game.wait_for("over").page.locator("#last-words")).to_have_text("You <won>!\nBye")
        assert game.page.evaluate("[canvas.width, canvas.height]") == [320, 180]
        game.button("Play Again").click()
        game.wait_for("playing").page.keyboard.press("x")
        assert game.heard() == ["+x", "text x", "-x"]
        assert game.run("'seen' in globals(), Path('runs').read_text()") == [False, "x" * run]
        assert game.page.evaluate("document.fullscreenElement.id") == "game"


def test_a_question_keeps_the_focus_from_mute_and_a_gamepad_can_answer_it(play):
    game = play(scripts=[GAMEPAD])
    game.page.mouse.click(*centre(game.page.locator("canvas")))
    game.page.evaluate("order = 'input(\"Name?\")'")
    expect(field := game.page.get_by_label("Name?")).to_be_focused()
    game.button("Mute").click()
    expect(field).to_be_focused()
    Gamepad(game.page).press("a", "a", "down", "down", "down", "down", "a")
    game.page.wait_for_function("window.answer === '\"G\"'")
