"""From the home page through a run and back, with only a keyboard, only fingers, or only a gamepad."""

import re

import pytest
from playwright.sync_api import expect

from bgc_engine.rules import Input
from tests.browser.devices import BUTTONS, GAMEPAD, Fingers, Gamepad, centre
from tests.browser.harness import GAMES, PHONE, GamePage
from tests.games.definitions import run_and_bot

SEED = 3
MOST_PRESSES = 30


class OnKeys(GamePage):
    def reach(self, control):
        for _ in range(MOST_PRESSES):
            if control.evaluate("it => it === document.activeElement"):
                return
            self.step_towards(control)
        raise AssertionError(f"{control} cannot be reached.")

    def step_towards(self, control):
        follows = (
            "it => it.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_FOLLOWING"
        )
        self.page.keyboard.press("Shift+Tab" if control.evaluate(follows) else "Tab")

    def use(self, control):
        self.reach(control)
        self.page.keyboard.press("Enter")

    def pause(self):
        self.page.keyboard.press("p")

    def pick(self, number):
        self.page.keyboard.press("qweasdzxc"[number])

    def write(self, text):
        self.page.keyboard.type(text)


class ByTouch(GamePage):
    def __init__(self, page):
        super().__init__(page)
        self._fingers = Fingers(page)

    def use(self, control):
        control.tap()

    def pause(self):
        self.button("Pause").tap()

    def hold(self, way):
        if way and way != self._held:
            self._fingers.touch(centre(self.page.locator("#cross"), 0.5 + way.dx / 3, 0.5 + way.dy / 3))
        elif self._held and not way:
            self._fingers.lift()
        self._held = way

    def fire(self):
        self._fingers.touch(centre(self.button("Throw")), 1)
        self._fingers.lift(1)

    def pick(self, number):
        self.hole(number).tap()

    def write(self, text):
        self.page.get_by_role("textbox", name="Name").tap()
        self.page.keyboard.insert_text(text)


class OnGamepad(OnKeys):
    @property
    def pad(self):
        return Gamepad(self.page)

    def step_towards(self, control):
        (x, y), focus = centre(control), self.page.locator(":focus")
        from_x, from_y = centre(focus) if focus.count() else (x, 0)
        across, down = "right" if x > from_x else "left", "down" if y > from_y else "up"
        self.pad.press(across if abs(y - from_y) < 9 else down)

    def use(self, control):
        pad = self.pad
        self.reach(control)
        if control.evaluate("it => it.matches('a')"):
            with self.page.expect_navigation():
                self.page.evaluate("void gamepad.button(0, true)")
        else:
            pad.press("a")

    def pause(self):
        self.pad.press("start")

    def hold(self, way):
        for changed, is_down in ((self._held, False), (way, True)) if way != self._held else ():
            if changed:
                self.pad.send("button", BUTTONS[changed.name.lower()], is_down)
        self._held = way

    def fire(self):
        self.pad.press("a")

    def pick(self, number):
        self.use(self.hole(number))

    def write(self, text):
        for label in text[0], "Aa", *text[1:].upper(), "X", "Delete":
            self.use(self.page.locator(".letters button").filter(has_text=re.compile(f"^{label}$")))


DEVICES = {
    OnGamepad: {"scripts": [GAMEPAD]},
    OnKeys: {},
    ByTouch: {"touch": True, "viewport": PHONE[::-1]},
}


@pytest.mark.extended(except_first=True)
@pytest.mark.parametrize("game_id", sorted(GAMES, key=len, reverse=True))
@pytest.mark.parametrize("device", DEVICES)
def test_a_whole_visit(visitor, device, game_id):
    page = visitor.new_page(manual_clock=True, lucky_seed=SEED, **DEVICES[device])
    page.goto(visitor.url)
    game = device(page)
    game.use(page.locator(f'a.button[href^="{game_id}/"]'))
    game.use(game.wait_for("menu").button("Start Game"))
    twin, bot = run_and_bot(game_id, SEED)
    game.wait_for("playing").drive(twin, bot, until=lambda run: run.score)
    if game_id == "whack-a-mole":
        game.drive(twin, lambda run: Input())
    else:
        game.pause()
        game.use(game.wait_for("paused").button("End Run"))
    if game_id == "wandering-ghost":
        expect(game.button("Keep Playing")).to_be_disabled()
        game.advance_clock(46)
        game.use(game.button("End Run"))
        game.pass_guard()
        game.write("Jo")
        game.use(game.button("Save"))
        expect(page.get_by_role("cell", name="Jo", exact=True)).to_be_visible()
    else:
        game.pass_guard()
    assert page.title() != "pygame window"
    game.use(page.get_by_role("link", name="Back to Home"))
    expect(page.locator(f'[data-best="{game_id}"] b')).to_have_text(str(twin.score))
