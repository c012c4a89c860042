"""SDL hears copies of the page's key events, and browsers differ in what they let a page copy."""

import json

import pytest

from bgc_engine.rules import Direction
from tests.browser.other_browsers import OtherPage

pytestmark = pytest.mark.extended


def test_a_plain_game_takes_keys_and_clicks_and_ends(server, other_browser):
    game = OtherPage(other_browser, f"{server.url}etoile-run/").wait_for("playing")
    game.click("#canvas")
    game.hold(Direction.RIGHT)
    game.until("JSON.parse(seen).x > 3")
    game.hold(None)
    game.press("a")
    game.press("q")
    game.wait_for("over")
    click, key = json.loads(game.evaluate("seen"))["events"][:2]
    assert (click, key) == (pytest.approx([320, 180], abs=2), ["right", ""])
    assert game.evaluate("[farewell, errors]") == [2, []]
