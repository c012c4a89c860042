from itertools import groupby

import pytest
from playwright.sync_api import expect

from bgc_engine.rules import Direction
from tests.browser.devices import Fingers, centre, inputs_of
from tests.browser.harness import PHONE

ON_ITS_SIDE = PHONE[::-1]


def on_a_phone(visitor, game_id, viewport, seed=1):
    game = visitor.open(game_id, f"?seed={seed}", viewport=viewport, touch=True, manual_clock=True)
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


@pytest.mark.extended(except_first=True)
@pytest.mark.parametrize(
    ("game_id", "viewport", "transposed"),
    [("mr-do", PHONE, False), ("wandering-ghost", PHONE, True), ("wandering-ghost", ON_ITS_SIDE, False)],
)
def test_swipes_and_the_pad_steer(visitor, game_id, viewport, transposed):
    game, fingers = on_a_phone(visitor, game_id, viewport)
    for way in Direction:
        fingers.swipe(centre(game.page.locator("canvas")), 60 * way.dx, 60 * way.dy)
        # A turn that is pressed early waits for an opening, so each flick is left to run out.
        game.advance_clock(12 if game_id == "mr-do" else 150)
    for way in Direction:
        fingers.touch(centre(game.page.locator("#cross"), 0.5 + way.dx / 3, 0.5 + way.dy / 3))
        fingers.lift()
        game.advance_clock(12)
    assert directions(inputs_so_far(game)) == [way.transposed if transposed else way for way in Direction] * 2


@pytest.mark.extended
@pytest.mark.parametrize("viewport", [PHONE, ON_ITS_SIDE])
def test_the_ball_is_thrown_once_while_another_finger_keeps_moving(visitor, viewport):
    game, fingers = on_a_phone(visitor, "mr-do", viewport)
    fingers.touch(centre(game.page.locator("#cross"), 0.5, 0.1))
    game.advance_clock(10)
    fingers.touch(centre(game.button("Throw")), finger=1)
    game.advance_clock(5)
    fingers.lift(finger=1)
    game.advance_clock(15)
    fingers.lift()
    inputs = inputs_so_far(game)
    assert [given.move for given in inputs] == [Direction.UP] * 30
    assert [tick for tick, given in enumerate(inputs) if given.fire] == [10]


@pytest.mark.extended
def test_a_lone_tap_on_throw_counts_once(visitor):
    game, _ = on_a_phone(visitor, "mr-do", PHONE)
    game.button("Throw").tap()
    game.advance_clock(10)
    assert sum(given.fire for given in inputs_so_far(game)) == 1


def moves_of(game):
    return [
        (move, len(list(ticks))) for move, ticks in groupby(it.move for it in inputs_so_far(game)) if move
    ]


def lit(game):
    return int(game.page.locator("#cross").get_attribute("data-held"))


@pytest.mark.extended
@pytest.mark.parametrize("viewport", [PHONE, ON_ITS_SIDE])
def test_a_thumb_that_rolls_eases_or_slides_off_the_pad_steers_the_way_that_is_lit(visitor, viewport):
    game, fingers = on_a_phone(visitor, "mr-do", viewport)
    x, y = centre(game.page.locator("#cross"))
    up, right = Direction.UP, Direction.RIGHT
    path = [(0, -50, up), (0, -34, up), (25, -38, up), (35, -34, up), (42, -20, right), (50, 0, right)]
    path += [(34, 0, right), (12, 0, right), (5, 0, 0), (140, -30, right)]
    for dx, dy, way in path:
        fingers.touch((x + dx, y + dy))
        assert lit(game) == way
        game.advance_clock(7)
    fingers.lift()
    game.advance_clock(30)
    assert (lit(game), moves_of(game)) == (0, [(up, 28), (right, 28), (right, 7)])


@pytest.mark.extended
def test_a_thumb_that_slips_on_throw_does_not_walk_and_a_swipe_beside_it_does(visitor):
    game, fingers = on_a_phone(visitor, "mr-do", PHONE)
    x, y = centre(game.button("Throw"))
    for slip in 0, 20, 70:
        fingers.touch((x - slip, y))
        game.advance_clock(3)
    x, y = centre(game.page.locator("canvas"))
    for dx in 0, 30:
        fingers.touch((x + dx, y), finger=1)
    game.advance_clock(21)
    fingers.lift(finger=1)
    fingers.lift()
    game.advance_clock(20)
    assert moves_of(game) == [(Direction.RIGHT, 21)]


@pytest.mark.extended
def test_two_thumbs_overlap_and_hand_over_without_a_gap(visitor):
    game, fingers = on_a_phone(visitor, "mr-do", PHONE)
    pad = game.page.locator("#cross")
    fingers.touch(centre(pad, 0.1, 0.5))
    fingers.swipe(centre(game.page.locator("canvas")), -40, 0, finger=1)
    game.advance_clock(14)
    fingers.touch(centre(pad, 0.5, 0.1), finger=1)
    fingers.lift()
    game.advance_clock(14)
    assert lit(game) == Direction.UP
    fingers.lift(finger=1)
    assert moves_of(game) == [(Direction.LEFT, 14), (Direction.UP, 14)]


@pytest.mark.extended
def test_a_second_finger_pauses_and_resumes_and_the_thumb_on_the_pad_steers_again_afterwards(visitor):
    game, fingers = on_a_phone(visitor, "mr-do", PHONE)
    fingers.touch(centre(game.page.locator("#cross"), 0.1, 0.5))
    game.advance_clock(7)
    fingers.touch(centre(game.button("Pause")), finger=1)
    fingers.lift(finger=1)
    fingers.touch(centre(game.wait_for("paused").button("Resume")), finger=1)
    fingers.lift(finger=1)
    game.wait_for("playing").advance_clock(60 + 14)
    fingers.lift()
    assert moves_of(game) == [(Direction.LEFT, 21)]


@pytest.mark.extended
@pytest.mark.parametrize(("held_ticks", "carries_on"), [(0, True), (20, False)])
def test_a_flick_carries_on_and_a_swipe_that_was_held_stops(visitor, held_ticks, carries_on):
    game, fingers = on_a_phone(visitor, "wandering-ghost", ON_ITS_SIDE, seed=8)
    way, length = Direction.RIGHT, 6
    x, y = centre(game.page.locator("canvas"))
    for part in 0, 40:
        fingers.touch((x + part * way.dx, y + part * way.dy))
    game.advance_clock(held_ticks)
    fingers.lift()
    game.advance_clock(10 * length + 30)
    over = game.end_run()
    assert sum(given.move == way for given in inputs_of(over)) == (10 * length if carries_on else held_ticks)


@pytest.mark.extended
def test_turning_the_phone_pauses_and_lets_go_of_the_pad(visitor):
    game, fingers = on_a_phone(visitor, "mr-do", PHONE)
    fingers.touch(centre(game.page.locator("#cross"), 0.1, 0.5))
    game.page.set_viewport_size(dict(zip(("width", "height"), ON_ITS_SIDE, strict=True)))
    game.wait_for("paused")
    assert lit(game) == 0
