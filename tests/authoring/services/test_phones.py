"""A keyboard game under thumbs, with a gamepad, and with a phone's own keyboard."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.devices import GAMEPAD, Fingers, Gamepad, centre
from tests.browser.harness import DESKTOP, PHONE
from tests.browser.layout import FAULTS

SCREENS = [(320, 568), (568, 320), (568, 270), PHONE, PHONE[::-1], (768, 1024), (1024, 768)]
HELD = "[it for it in 'left right up down'.split() if pygame.key.get_pressed()[pygame.key.key_code(it)]]"


def test_thumbs_that_slide_roll_and_overlap_hold_the_keys_that_are_lit(play):
    game = play(touch=True, viewport=PHONE)
    fingers, pad = Fingers(game.page), game.page.get_by_label("Direction pad")
    for across, down, keys in [(0.5, 0.1, ["up"]), (0.85, 0.15, ["right", "up"]), (1.2, 0.5, ["right"])]:
        fingers.touch(centre(pad, across, down))
        game.heard()
        assert game.run(HELD) == keys
        assert game.page.locator(".held").count() == len(keys)
    fingers.touch(centre(game.button("Space")), 1)
    fingers.touch(centre(game.button("Space"), 0.5, -0.3), 1)
    assert game.heard() == ["+space", "text  "]
    fingers.touch(centre(game.button("Shift")), 1)
    fingers.lift(1)
    assert game.heard() == ["-space", "+left shift", "-left shift"]

    fingers.touch(centre(game.button("Pause")), 1)
    fingers.lift(1)
    game.wait_for("paused").button("Resume").click()
    assert game.heard() == ["-right", "+right"]
    fingers.lift()
    assert game.heard() == ["-right"]
    game.page.keyboard.press("x")
    expect(pad).to_be_hidden()


@pytest.mark.extended
@pytest.mark.parametrize("game_id", ["moon-miner", "duel"])
def test_the_controls_fit_beside_the_picture_on_any_screen(play, game_id):
    game = play(game_id, touch=True, viewport=PHONE)
    for width, height in SCREENS:
        game.page.set_viewport_size({"width": width, "height": height})
        faults = set(game.page.evaluate(FAULTS))
        # On the smallest phone on its side, the controls leave the picture just under half the width.
        assert faults - ({"the board is small"} if width == 568 else set()) == set(), (width, height)
        assert game.page.get_by_text("Turn your phone").is_visible() == (width < 500)
    assert violations(game.page) == []


@pytest.mark.extended
@pytest.mark.parametrize("game_id", ["moon-miner", "duel"])
def test_a_player_with_a_keyboard_sees_no_touch_controls_in_any_window(play, game_id):
    game = play(game_id)
    for width, height in [*SCREENS, DESKTOP, (1920, 950)]:
        game.page.set_viewport_size({"width": width, "height": height})
        assert game.page.locator("#keys :visible, #keyboard:visible").count() == 0, (width, height)


@pytest.mark.extended
def test_a_gamepad_presses_the_same_keys(play):
    game = play(scripts=[GAMEPAD])
    pad = Gamepad(game.page)
    pad.send("stick", -0.7, 0.7)
    assert game.heard() == ["+down", "+left"]
    pad.send("stick", 0.1, 0)
    pad.press("up", "b")
    assert game.heard() == ["-down", "-left", "+up", "-up", "+left shift", "-left shift"]
    pad.press("start")
    game.wait_for("paused")
    pad.press("a")
    game.wait_for("playing")


def compose(game, *steps):
    devtools = game.page.context.new_cdp_session(game.page)
    for text in steps[:-1]:
        devtools.send("Input.imeSetComposition", {"text": text, "selectionStart": 0, "selectionEnd": 0})
    devtools.send("Input.insertText", {"text": steps[-1]})


@pytest.mark.extended
def test_an_input_method_composes_text(play):
    game = play()
    game.run("pygame.key.start_text_input(); pygame.key.set_text_input_rect((10, 10, 50, 20))")
    game.page.mouse.click(*centre(game.page.locator("canvas")))
    expect(game.page.get_by_label("Text for the game")).to_be_focused()
    game.page.keyboard.type("a")
    assert game.heard() == ["+a", "text a", "-a"]
    compose(game, "に", "にほ", "日本")
    heard = [it for it in game.heard() if it[0] not in "+-"]
    assert (heard[:2], heard[-3:]) == (["editing に", "editing にほ"], ["editing ", "text 日", "text 本"])
    game.run("pygame.key.stop_text_input()")
    expect(game.page.locator("#stage")).to_be_focused()


@pytest.mark.extended
def test_a_phones_keyboard_types_as_it_goes_and_corrects(play):
    game = play(touch=True, viewport=PHONE)
    field = game.page.get_by_label("Text for the game")
    game.button("Keyboard").tap()
    expect(field).to_be_focused()
    compose(game, "t", "te", "teh", "the🎮")
    typed = [it.removeprefix("text ") for it in game.heard() if it.startswith(("text", "+backspace"))]
    assert typed == ["t", "e", "h", "+backspace", "+backspace", "h", "e", "🎮"]

    game.page.locator("#stage").focus()
    game.run("pygame.key.start_text_input()")
    expect(field).to_be_focused()
    assert game.page.get_by_label("Direction pad").is_visible()


@pytest.mark.extended
def test_every_character_of_a_word_arrives_as_a_key_and_as_text(play):
    game = play(touch=True, viewport=PHONE)
    game.button("Keyboard").tap()
    for word in "David", "Иван", "José Ñ!":
        game.page.keyboard.insert_text(word)
        typed = game.read_events("KeyDown TextInput", "event.dict.get('unicode') or event.text")
        assert typed == [character for character in word for _ in range(2)]
    game.page.keyboard.insert_text("D")
    assert game.read_events("KeyDown", "(event.key, event.scancode, event.mod)") == [[100, 7, 1]]


@pytest.mark.extended
def test_the_keys_that_have_no_room_come_out_from_the_bar(play):
    game = play("duel", touch=True, viewport=PHONE)
    expect(game.button("F5")).to_be_hidden()
    game.button("More keys").tap()
    game.button("F5").tap()
    assert game.heard() == ["+f5", "-f5"]
