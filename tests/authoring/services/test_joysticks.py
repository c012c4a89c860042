"""A gamepad, as `pygame.joystick` and `pygame._sdl2.controller` show it."""

import pytest

from tests.browser.devices import GAMEPAD, Gamepad

pytestmark = pytest.mark.extended

FIELDS = "[pygame.event.event_name(event.type), *map(event.dict.get, ('axis', 'button', 'value'))]"


def described(game, kinds):
    return [[it for it in row if it is not None] for row in game.read_events(kinds, FIELDS)]


def test_one_plugged_in_late_has_a_desktops_layout_and_stops_pressing_keys_once_opened(play):
    game = play(scripts=[GAMEPAD])
    assert game.run("pygame.joystick.get_count()") == 0
    pad = Gamepad(game.page)
    assert game.read_events("Joy", "event.device_index") == [0]
    counts = "stick.get_numaxes(), stick.get_numbuttons(), stick.get_numhats(), stick.get_axis(2)"
    assert game.run(f"stick = pygame.Joystick(0); {counts}") == [6, 11, 1, -1]
    pad.press("right", "start")
    pad.send("button", 7, True)
    pad.send("stick", 0, -0.5)
    assert described(game, "Joy Key") == [
        ["JoyHatMotion", [1, 0]],
        ["JoyHatMotion", [0, 0]],
        ["JoyButtonDown", 7],
        ["JoyButtonUp", 7],
        ["JoyAxisMotion", 5, 1],
        ["JoyAxisMotion", 1, -0.5],
    ]
    pad.send("button", 8, True)
    pad.press("start")
    game.wait_for("paused")
    pad.send("button", 8, False)
    pad.press("a")
    game.wait_for("playing")
    pad.send("plug", False)
    game.wait_for("paused").button("Resume").click()
    assert game.read_events("JoyDevice", "event.instance_id == stick.get_instance_id()") == [True]


def test_as_a_controller_it_has_sdls_names(play):
    game = play(scripts=[GAMEPAD])
    pad = Gamepad(game.page)
    game.run("from pygame._sdl2 import controller; controller.init(); await asyncio.sleep(0.1)")
    game.run("events.clear(); it = controller.Controller(0); 0")
    pad.press("left", "y")
    pad.send("stick", 1, 0)
    assert [row[1:] for row in described(game, "Controller")] == [[13], [13], [3], [3], [0, 32767]]
    assert game.run("it.get_axis(pygame.CONTROLLER_AXIS_LEFTX), it.get_button(13)") == [32767, False]
