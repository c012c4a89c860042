from itertools import groupby

import pytest
from playwright.sync_api import expect

from bgc_engine.rules import Direction
from tests.browser.devices import Fingers, centre, inputs_of
from tests.browser.harness import PHONE

ON_ITS_SIDE = PHONE[::-1]


def on_a_phone(visitor, game_id, viewport):
    game = visitor.open(game_id, "?seed=1", viewport=viewport, touch=True, cranked=True)
    expect(game.page.locator("#intro .touch")).to_be_visible()
    expect(game.page.locator("#intro .keyboard")).to_be_hidden()
    game.button("Start Game").tap()
    return game.wait_for("playing"), Fingers(game.page)


def inputs_so_far(game):
    assert game.page.evaluate("[scrollY, visualViewport.scale, getSelection().toString()]") == [0, 1, ""]
    game.button("Pause").tap()
    game.button("End Run").tap()
    return inputs_of(game.wait_for("over").events("gameover")[-1])


def directions(inputs):
    return [move for move, _ in groupby(given.move for given in inputs) if move]


@pytest.mark.parametrize(
    ("game_id", "viewport", "transposed"),
    [("mr-do", PHONE, False), ("wandering-ghost", PHONE, True), ("wandering-ghost", ON_ITS_SIDE, False)],
)
def test_swipes_and_the_pad_steer(visitor, game_id, viewport, transposed):
    game, fingers = on_a_phone(visitor, game_id, viewport)
    for way in Direction:
        fingers.swipe(centre(game.page.locator("canvas")), 60 * way.dx, 60 * way.dy)
        game.crank(12)
    for way in Direction:
        fingers.touch(centre(game.page.locator("#cross"), 0.5 + way.dx / 3, 0.5 + way.dy / 3))
        fingers.lift()
        game.crank(12)
    assert directions(inputs_so_far(game)) == [way.transposed if transposed else way for way in Direction] * 2


@pytest.mark.parametrize("viewport", [PHONE, ON_ITS_SIDE])
def test_the_ball_is_thrown_once_while_another_finger_keeps_moving(visitor, viewport):
    game, fingers = on_a_phone(visitor, "mr-do", viewport)
    fingers.touch(centre(game.page.locator("#cross"), 0.5, 0.1))
    game.crank(10)
    fingers.touch(centre(game.button("Throw")), finger=1)
    game.crank(5)
    fingers.lift(finger=1)
    game.crank(15)
    fingers.lift()
    inputs = inputs_so_far(game)
    assert [given.move for given in inputs] == [Direction.UP] * 30
    assert [tick for tick, given in enumerate(inputs) if given.fire] == [10]


def test_a_lone_tap_on_throw_counts_once(visitor):
    game, _ = on_a_phone(visitor, "mr-do", PHONE)
    game.button("Throw").tap()
    game.crank(10)
    assert sum(given.fire for given in inputs_so_far(game)) == 1
