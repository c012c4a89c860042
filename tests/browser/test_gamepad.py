from itertools import groupby

import pytest
from playwright.sync_api import expect

from bgc_engine.rules import Direction, Input
from tests.browser.devices import GAMEPAD, Gamepad, inputs_of
from tests.browser.harness import MAZE_GAMES
from tests.engine import control_table as table
from tests.games.definitions import run_and_bot


@pytest.mark.extended
@pytest.mark.parametrize("game_id", MAZE_GAMES)
def test_one_plugged_in_during_play_steers_and_unplugging_it_pauses(visitor, game_id):
    game = visitor.open(game_id, "?seed=1", manual_clock=True, scripts=[GAMEPAD]).start()
    pad = Gamepad(game.page)
    pad.press("up")
    game.advance_clock(12)
    pad.send("stick", 0.3, 0.2)
    game.advance_clock(12)
    pad.send("stick", -0.9, 0.6)
    pad.press("a")
    game.advance_clock(12)
    pad.send("plug", False)
    game.wait_for("paused")
    pad.send("stick", 0, 0)
    pad.send("plug", True)
    pad.press("down", "right", "right")
    expect(game.button("End Run")).to_be_focused()
    pad.press("a")
    inputs = inputs_of(game.wait_for("over").events("gameover")[0])
    assert (inputs[0], inputs[23], inputs[24]) == (Input(Direction.UP), Input(), Input(Direction.LEFT, True))
    game.pass_guard()
    pad.press("a")
    game.wait_for("playing")


def test_it_chooses_a_mode_starts_a_round_and_whacks_a_mole(visitor):
    game = visitor.open("whack-a-mole", "?seed=7", manual_clock=True, scripts=[GAMEPAD])
    pad = Gamepad(game.page)
    pad.press("up", "right")
    expect(game.page.get_by_role("radio", name="Frenzy")).to_be_checked()
    expect(game.page.locator("#intro .gamepad")).to_be_visible()
    pad.press("down", "a")
    twin, _ = run_and_bot("whack-a-mole", 7, "frenzy")
    game.wait_for("playing").drive(twin, lambda run: Input(), until=lambda run: run.moles)
    row, column = divmod(next(iter(twin.moles)), 3)
    pad.press("up", "left", *["down"] * row, *["right"] * column, "a")
    game.advance_clock(1)
    assert (game.events("start")[0]["mode"], game.stat("Score")) == ("frenzy", "1")


@pytest.mark.extended
def test_it_moves_a_slider_and_goes_back(visitor):
    game = visitor.open("mr-do", scripts=[GAMEPAD])
    pad = Gamepad(game.page)
    pad.press("down", "left", "a")
    music = game.page.get_by_role("slider", name="Music")
    expect(music).to_have_value("60")
    expect(game.button("Mute all sound")).to_be_focused()
    pad.press("up", "left")
    expect(music).to_have_value("50")
    pad.press("b")
    expect(game.button("Start Game")).to_be_focused()


@pytest.mark.extended
def test_of_a_pad_that_the_browser_cannot_map_only_the_stick_and_the_face_buttons_count(visitor):
    game = visitor.open("mr-do", "?seed=1", manual_clock=True, scripts=[GAMEPAD]).start()
    # An axis that rests at one end, as a pedal's does, must not steer.
    game.page.evaluate("gamepad.unmap(), gamepad.stick(1, 0)")
    pad = Gamepad(game.page)
    pad.press("start", "up", "b")
    game.advance_clock(10)
    pad.send("stick", 0, 0)
    pad.send("stick", -1, 0)
    game.advance_clock(7)
    inputs = inputs_of(game.end_run())
    assert inputs == [Input(fire=True), *[Input()] * 9, *[Input(Direction.LEFT)] * 7]


@pytest.mark.extended
def test_keys_buttons_and_volumes_are_those_of_the_table_that_the_desktop_keeps_too(visitor):
    game = visitor.open("mr-do", "?seed=1", manual_clock=True, scripts=[GAMEPAD]).start()
    pad, keyboard = Gamepad(game.page), game.page.keyboard
    expected = table.KEYS | table.BUTTONS
    for name in expected:
        keyboard.press(name) if name in table.KEYS else pad.press(name)
        game.advance_clock(table.TICKS_A_PRESS)
    for key in table.PAUSE_KEYS:
        keyboard.press(key)
        game.wait_for("paused")
        for label, volume in table.VOLUMES.items():
            expect(game.page.get_by_role("slider", name=label)).to_have_value(str(volume))
        pad.press(table.PAUSE_BUTTON)
        game.wait_for("playing")
    assert table.first_inputs(inputs_of(game.end_run()), expected) == expected


def moves(game):
    return [
        (move, len(list(ticks)))
        for move, ticks in groupby(it.move for it in inputs_of(game.end_run()))
        if move
    ]


@pytest.mark.extended
@pytest.mark.parametrize("device", ["gamepad", "keyboard"])
def test_a_direction_that_is_held_through_a_pause_steers_again(visitor, device):
    game = visitor.open("mr-do", "?seed=1", manual_clock=True, scripts=[GAMEPAD]).start()
    pad = Gamepad(game.page)
    pad.send("stick", -1, 0) if device == "gamepad" else game.hold(Direction.LEFT)
    game.advance_clock(7)
    for state in "paused", "playing":
        pad.press("start")
        game.wait_for(state)
    game.advance_clock(60 + 14)
    assert moves(game) == [(Direction.LEFT, 21)]


@pytest.mark.extended
def test_a_stick_that_trembles_on_a_diagonal_keeps_its_way(visitor):
    game = visitor.open("mr-do", "?seed=1", manual_clock=True, scripts=[GAMEPAD]).start()
    pad = Gamepad(game.page)
    for x, y in (-0.72, -0.68), (-0.68, -0.72), (-0.72, -0.68), (-0.66, -0.74), (-0.5, -0.85):
        pad.send("stick", x, y)
        game.advance_clock(7)
    assert moves(game) == [(Direction.LEFT, 28), (Direction.UP, 7)]
