from itertools import groupby

import pytest
from playwright.sync_api import expect

from bgc_engine.rules import Direction
from tests.browser.devices import inputs_of
from tests.browser.harness import MAZE_GAMES

NOTE_KEYS = (
    "addEventListener('keydown', (event) => setTimeout(() => (window.taken = event.defaultPrevented)))"
)
SCROLL_BACK = """() => new Promise((done) => {
  scrollTo(0, 0);
  new IntersectionObserver((entries) => entries.at(-1).isIntersecting && done()).observe(canvas);
})"""
"""Observers are told in the order in which they were made, so by then the page's own has been."""


def moves(gameover):
    """The directions that reached the rules, each with its number of ticks."""
    inputs = inputs_of(gameover)
    return [(move, len(list(ticks))) for move, ticks in groupby(given.move for given in inputs) if move]


def test_keys_go_by_position_whatever_the_layout_or_caps_lock(visitor):
    game = visitor.open("mr-do", "?seed=1", manual_clock=True).start()
    devtools = game.page.context.new_cdp_session(game.page)
    # AZERTY, Dvorak, Caps Lock and Russian; last, the letter W where AZERTY has it.
    for code, key in ("KeyW", "z"), ("KeyD", "e"), ("KeyS", "S"), ("KeyA", "ф"), ("KeyZ", "w"):
        for kind in "keyDown", "keyUp":
            devtools.send("Input.dispatchKeyEvent", {"type": kind, "code": code, "key": key})
        game.advance_clock(10)
    assert moves(game.end_run()) == [(direction, 7) for direction in Direction]


@pytest.mark.extended
def test_browser_shortcuts_pass_through(visitor):
    game = visitor.open("mr-do", "?seed=1", manual_clock=True, scripts=[NOTE_KEYS]).start()

    def is_taken(keys):
        game.page.keyboard.press(keys)
        game.advance_clock(10)
        return game.page.evaluate("new Promise((done) => setTimeout(() => done(taken)))")

    shortcuts = ["Control+d", "Alt+ArrowUp", "Meta+s", "Control+p", "F12", "F11"]
    assert [keys for keys in shortcuts if is_taken(keys)] == []
    assert is_taken("ArrowUp")
    assert moves(game.end_run()) == [(Direction.UP, 7)]


@pytest.mark.extended
def test_a_key_that_is_down_when_focus_is_lost_does_not_stick(visitor):
    game = visitor.open("mr-do", "?seed=1", manual_clock=True).start()
    game.page.keyboard.down("ArrowLeft")
    game.advance_clock(3)
    game.page.evaluate("dispatchEvent(new Event('blur'))")
    game.wait_for("paused").button("Resume").click()
    game.wait_for("playing").advance_clock(60 + 30)
    assert moves(game.end_run()) == [(Direction.LEFT, 3)]


@pytest.mark.extended(except_first=True)
@pytest.mark.parametrize("game_id", MAZE_GAMES)
def test_every_way_to_pause_stops_the_game_and_resuming_counts_in(visitor, game_id):
    game = visitor.open(game_id, "?seed=1", manual_clock=True, viewport=(900, 320)).start()
    page, keyboard = game.page, game.page.keyboard
    page.add_style_tag(content="body { padding-bottom: 100vh }")
    ways = [
        (lambda: keyboard.press("p"), "p"),
        (lambda: keyboard.press("Escape"), "Escape"),
        (game.button("Pause").click, "Enter"),
        (lambda: page.evaluate("scrollTo(0, 9999)"), "p"),
    ]
    for pause, resume_key in ways:
        game.advance_clock(5)
        pause()
        still = game.wait_for("paused").picture()
        page.evaluate(SCROLL_BACK)
        expect(game.button("Resume")).to_be_in_viewport()
        game.advance_clock(100)
        assert game.picture() == still
        keyboard.press(resume_key)
        game.wait_for("playing").advance_clock(60)
    assert len(game.events("pause")) == len(game.events("resume")) == len(ways)
    assert len(inputs_of(game.end_run())) == 5 * len(ways)


@pytest.mark.extended
@pytest.mark.parametrize("hertz", [12, 30, 144])
def test_a_maze_game_keeps_its_speed_on_any_display(visitor, hertz):
    game = visitor.open("wandering-ghost", manual_clock=True).start()
    game.page.evaluate("hertz => advanceClock(Array(2 * hertz).fill(1000 / hertz))", hertz)
    assert len(inputs_of(game.end_run())) == 120


@pytest.mark.extended
def test_arrows_and_space_do_not_scroll_the_page_in_play(visitor):
    game = visitor.open("mr-do", viewport=(800, 500), manual_clock=True, scripts=[NOTE_KEYS]).start()
    for key in ["ArrowDown"] * 3 + ["Space"] * 3:
        game.page.keyboard.down(key)
        assert game.page.evaluate("new Promise((done) => setTimeout(() => done(taken)))")
    assert game.page.evaluate("scrollY") == 0


@pytest.mark.extended
def test_tab_reaches_every_control_with_a_visible_focus_and_leaves_the_game(visitor):
    game = visitor.open("wandering-ghost")
    game.page.get_by_role("link", name="Back to Home").focus()
    reached = []
    while "Embed this game" not in reached and len(reached) < 20:
        game.page.keyboard.press("Tab")
        name, outline = game.page.evaluate("""() => {
          const it = document.activeElement;
          const name = it.ariaLabel ?? (it.textContent || it.parentElement.textContent);
          return [name, getComputedStyle(it).outline];
        }""")
        assert "solid 3px" in outline, name
        reached.append(name)
    assert reached == [
        *("Mute", "Fullscreen", "Game board", "Normal", "Start Game", "Settings", "More"),
        *("Remix", "Embed this game"),
    ]
