"""Keys that are rebound on the records page, and then pressed in the games."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.devices import inputs_of
from tests.browser.harness import GamePage
from tests.browser.test_settings import import_file, records_file, settings_page, stored
from tests.engine import control_table as table

OWN = {action: [code, code[-1]] for action, code in table.OWN_KEYS.items()}


def setting(keys):
    return {"bgc_settings": json.dumps({"v": 1, "keys": keys})}


def choose(page, action, code):
    """Gives what the page then says."""
    page.get_by_role("button", name=action.title()).click()
    page.keyboard.press(code)
    return page.locator("#key-news").text_content()


def shown_keys(page):
    return " ".join(page.locator("kbd").all_text_contents())


@pytest.mark.extended
def test_keys_are_changed_from_one_games_settings_and_hold_in_every_game(visitor):
    game = visitor.open("mr-do", "?seed=1", manual_clock=True)
    page = game.page
    game.button("Settings").click()
    page.get_by_role("link", name="Change keys").click()
    for action, code in table.OWN_KEYS.items():
        assert choose(page, action, code) == f"{action.title()} is now {code[-1]}."
    page.get_by_role("link", name="Back to the game").click()
    expect(page.locator("#intro .keyboard")).to_have_text("Arrows or I J K L move. Throw: F. O pauses.")
    game.wait_for("menu").start()
    for code in table.WITH_OWN_KEYS:
        page.keyboard.press(code)
        game.advance_clock(table.TICKS_A_PRESS)
    page.keyboard.press("KeyO")
    game.button("End Run").click()
    inputs = inputs_of(game.wait_for("over").events("gameover")[0])
    assert table.first_inputs(inputs, table.WITH_OWN_KEYS) == table.WITH_OWN_KEYS

    page.goto(f"{visitor.url}wandering-ghost/")
    expect(page.locator("#intro .keyboard")).to_have_text("Arrows or I J K L move. O pauses.")


@pytest.mark.extended
def test_whack_a_moles_holes_keep_their_keys_and_the_own_ones_aim_and_swing(visitor):
    storage = setting(OWN | {"up": ["KeyQ", "Q"]})
    game = visitor.open("whack-a-mole", manual_clock=True, storage=storage)
    expect(game.page.locator("#intro .keyboard")).to_contain_text("O gives up.")
    game.start().hole(4).focus()
    for code in "KeyQ", "KeyL", "KeyF":
        game.page.keyboard.press(code)
        game.advance_clock(1)
    game.page.keyboard.press("KeyO")
    game.button("End Run").click()
    inputs = inputs_of(game.wait_for("over").events("gameover")[0])
    assert [given.pick for given in inputs if given.pick is not None] == [0, 5]


@pytest.mark.extended
def test_a_clash_is_named_and_changes_nothing(visitor):
    page = settings_page(visitor)
    for action, code, words in table.CLASHES:
        assert words in choose(page, action, code)
        page.keyboard.press("Escape")
    assert "in Whack-a-Mole" in choose(page, "pause", "KeyQ")
    page.keyboard.press("Tab")
    assert (shown_keys(page), stored(page)) == ("W A S D Space P", {})


@pytest.mark.extended
def test_the_form_works_by_keyboard_alone_and_has_a_reset_that_spares_the_sound(visitor):
    page = settings_page(visitor, {"bgc_settings": '{"v":1,"music":5}'})
    page.get_by_role("button", name="Fire").focus()
    for codes, fire in (("Space", "Enter"), "Enter"), (("Enter", "Space"), "Space"), (("Enter", ","), ","):
        for code in codes:
            page.keyboard.press(code)
        assert shown_keys(page) == f"W A S D {fire} P"
    page.get_by_role("button", name="Reset keys").click()
    assert shown_keys(page) == "W A S D Space P"
    assert json.loads(stored(page)["bgc_settings"]) == {"v": 1, "music": 5, "keys": {}}


@pytest.mark.extended
def test_a_key_is_kept_by_its_position_and_named_by_its_letter(visitor):
    page = settings_page(visitor)
    page.get_by_role("button", name="Up").click()
    devtools = page.context.new_cdp_session(page)
    devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "code": "Semicolon", "key": "ö"})
    assert json.loads(stored(page)["bgc_settings"])["keys"]["up"] == ["Semicolon", "Ö"]


@pytest.mark.extended
def test_damaged_keys_fall_back_on_the_usual_ones_and_a_name_stays_text(visitor):
    damaged = {"up": 3, "left": ["KeyJ"], "down": None, "fire": ["Comma", "<b>F"]}
    page = settings_page(visitor, setting(damaged))
    assert shown_keys(page) == "W A S D <b>F P"
    page.goto(f"{visitor.url}mr-do/")
    expect(page.locator("#intro .keyboard")).to_contain_text("Throw: <b>F.")
    GamePage(page).start().page.keyboard.press("w")
    GamePage(page).end_run()


@pytest.mark.extended
def test_a_files_keys_are_offered_unless_they_clash(visitor):
    page = settings_page(visitor)
    offer = page.get_by_role("button", name="Use the file's keys")
    import_file(page, records_file(setting({"up": ["KeyP", "P"]})).encode())
    expect(offer).to_be_hidden()
    import_file(page, records_file(setting(OWN)).encode())
    assert stored(page) == {}
    offer.click()
    assert shown_keys(page) == "I J K L F O"


@pytest.mark.extended
def test_whack_a_moles_title_names_the_rebound_keys_that_are_not_holes(visitor):
    keys = {"up": ["KeyI", "I"], "left": ["KeyQ", "Q"], "fire": ["KeyF", "F"]}
    game = visitor.open("whack-a-mole", storage=setting(keys))
    expect(game.page.locator("#intro .keyboard")).to_contain_text("work too. Up: I. Fire: F. P gives up.")


@pytest.mark.extended
def test_on_azerty_the_form_calls_each_key_what_is_printed_on_it(visitor):
    page = visitor.new_page(scripts=["delete Navigator.prototype.keyboard"])
    page.goto(f"{visitor.url}settings/")
    page.get_by_role("button", name="Fire").click()
    devtools = page.context.new_cdp_session(page)
    devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "code": "KeyW", "key": "z"})
    expect(page.locator("#key-news")).to_contain_text("Z is already Up")
    devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "code": "KeyZ", "key": "w"})
    assert shown_keys(page) == "Z Q S D W P"
