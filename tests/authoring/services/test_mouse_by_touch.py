"""Fingers as a whole mouse. Duel reads the right button, and Moon Miner does not."""

import pytest
from playwright.sync_api import expect

from tests.browser.devices import Fingers, centre
from tests.browser.harness import PHONE

pytestmark = pytest.mark.extended

# A test cannot be sure to lift a finger soon enough, so here a long press lasts until the test ends it.
HELD_BACK = """{
  const [set, clear, held] = [setTimeout, clearTimeout, new Map()];
  window.setTimeout = (action, ms, ...rest) => {
    const id = set(ms === 450 ? () => {} : action, ms, ...rest);
    if (ms === 450) held.set(id, action);
    return id;
  };
  window.clearTimeout = (id) => (held.delete(id), clear(id));
  window.holdLong = () => held.forEach((action, id) => (held.delete(id), action()));
}"""


def on_a_phone(play, game_id):
    game = play(game_id, touch=True, viewport=PHONE, scripts=[HELD_BACK])
    return game, Fingers(game.page), lambda x, y: centre(game.page.locator("canvas"), x / 320, y / 180)


def buttons(game):
    """Each press as its button, or each release as minus that, and the place to the nearest ten pixels."""
    signed = "event.button * (1 if event.type == pygame.MOUSEBUTTONDOWN else -1)"
    return game.read_events("MouseButton", f"({signed}, *(round(it, -1) for it in event.pos))")


def test_a_tap_a_long_press_two_fingers_and_a_drag(play):
    game, fingers, at = on_a_phone(play, "duel")
    expect(game.page.locator("#hints")).to_contain_text("to right-click")
    game.page.touchscreen.tap(*at(50, 50))
    assert buttons(game) == [[1, 50, 50], [-1, 50, 50]]
    fingers.touch(at(100, 50))
    game.page.evaluate("holdLong()")
    assert buttons(game) == [[3, 100, 50]]
    fingers.lift()
    assert buttons(game) == [[-3, 100, 50]]
    fingers.touch(at(150, 50))
    fingers.touch(at(200, 90), 1)
    fingers.lift(1)
    fingers.lift()
    assert buttons(game) == [[3, 150, 50], [-3, 150, 50]]
    fingers.swipe(at(50, 100), at(250, 100)[0] - at(50, 100)[0], 0)
    assert buttons(game) == [[1, 50, 100], [-1, 250, 100]]


def test_two_fingers_turn_the_wheel_and_click_nothing(play):
    game, fingers, at = on_a_phone(play, "duel")
    for y in 20, 50, 80:
        fingers.touch(at(100, y))
        fingers.touch(at(200, y), 1)
    fingers.lift(1)
    fingers.lift()
    turns = game.read_events("MouseWheel MouseButtonDown", "event.dict.get('y', event.dict.get('button'))")
    assert sorted(turns) == [1, 1, 4, 4]


def test_where_the_right_button_has_no_use_a_finger_holds_the_left_at_once(play):
    game, fingers, at = on_a_phone(play, "moon-miner")
    fingers.touch(at(100, 50))
    assert game.read_events("MouseButton Finger", "event.dict.get('touch', 'finger')") == ["finger", True]
    assert game.run("pygame.mouse.get_pressed()") == [True, False, False]


def test_with_mouse_look_a_drag_turns_and_only_a_tap_clicks(play):
    game, fingers, at = on_a_phone(play, "moon-miner")
    game.run("pygame.mouse.set_relative_mode(True); pygame.mouse.get_rel()")
    expect(game.page.get_by_text("Drag to look around")).to_have_css("display", "block")
    fingers.swipe(at(50, 50), 90, 30)
    assert buttons(game) == []
    assert game.run("pygame.mouse.get_rel()") == [90, 30]
    game.page.touchscreen.tap(*at(250, 50))
    assert [button for button, *_ in buttons(game)] == [1, -1]
